// softmax(q @ transpose(k) / 8) @ v, for each head. Heads have 64 features, and any length.
!heads = tensor<?x?x64xf32>
!scores = tensor<?x?x?xf32>
!rows = tensor<?x?xf32>
#cell = affine_map<(h, i, j) -> (h, i, j)>
#row = affine_map<(h, i, j) -> (h, i)>

func.func @attention(%q: !heads, %k: !heads, %v: !heads) -> !heads {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %scale = arith.constant 0.125 : f32
  %count = tensor.dim %q, %c0 : !heads
  %queries = tensor.dim %q, %c1 : !heads
  %keys = tensor.dim %k, %c1 : !heads
  %no_scores_blank = tensor.empty(%count, %queries, %keys) : !scores
  %no_scores = linalg.fill ins(%zero : f32) outs(%no_scores_blank : !scores) -> !scores
  %scores = linalg.batch_matmul indexing_maps = [affine_map<(h, i, j, f) -> (h, i, f)>,
        affine_map<(h, i, j, f) -> (h, j, f)>, affine_map<(h, i, j, f) -> (h, i, j)>]
      ins(%q, %k : !heads, !heads) outs(%no_scores : !scores) -> !scores

  %peaks_blank = tensor.empty(%count, %queries) : !rows
  %floor = linalg.fill ins(%lowest : f32) outs(%peaks_blank : !rows) -> !rows
  %peaks = linalg.reduce { arith.maxnumf } ins(%scores : !scores) outs(%floor : !rows) dimensions = [2]
  %weights_blank = tensor.empty(%count, %queries, %keys) : !scores
  %weights = linalg.generic {indexing_maps = [#cell, #row, #cell], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%scores, %peaks : !scores, !rows) outs(%weights_blank : !scores) {
  ^bb0(%score: f32, %peak: f32, %unused: f32):
    %below = arith.subf %score, %peak : f32
    %scaled = arith.mulf %below, %scale : f32
    %weight = math.exp %scaled : f32
    linalg.yield %weight : f32
  } -> !scores
  %no_totals_blank = tensor.empty(%count, %queries) : !rows
  %no_totals = linalg.fill ins(%zero : f32) outs(%no_totals_blank : !rows) -> !rows
  %totals = linalg.reduce { arith.addf } ins(%weights : !scores) outs(%no_totals : !rows) dimensions = [2]

  %no_sums_blank = tensor.empty(%count, %queries) : !heads
  %no_sums = linalg.fill ins(%zero : f32) outs(%no_sums_blank : !heads) -> !heads
  %sums = linalg.batch_matmul ins(%weights, %v : !scores, !heads) outs(%no_sums : !heads) -> !heads
  %blank = tensor.empty(%count, %queries) : !heads
  %result = linalg.generic {indexing_maps = [#cell, #row, #cell], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%sums, %totals : !heads, !rows) outs(%blank : !heads) {
  ^bb0(%sum: f32, %total: f32, %unused: f32):
    %mean = arith.divf %sum, %total : f32
    linalg.yield %mean : f32
  } -> !heads
  return %result : !heads
}
