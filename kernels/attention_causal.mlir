// softmax(q @ transpose(k) / 8) @ v, for each head, where query i sees only the keys up to i.
!heads = tensor<?x?x64xf32>
!scores = tensor<?x?x?xf32>
#cell = affine_map<(h, i, j) -> (h, i, j)>

func.func @attention_causal(%q: !heads, %k: !heads, %v: !heads) -> !heads {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %scale = arith.constant 0.125 : f32
  %count = tensor.dim %q, %c0 : !heads
  %queries = tensor.dim %q, %c1 : !heads
  %keys = tensor.dim %k, %c1 : !heads
  %blank = tensor.empty(%count, %queries, %keys) : !scores
  %no_scores = linalg.fill ins(%zero : f32) outs(%blank : !scores) -> !scores
  %scores = linalg.batch_matmul indexing_maps = [affine_map<(h, i, j, f) -> (h, i, f)>,
        affine_map<(h, i, j, f) -> (h, j, f)>, affine_map<(h, i, j, f) -> (h, i, j)>]
      ins(%q, %k : !heads, !heads) outs(%no_scores : !scores) -> !scores

  %masked = linalg.generic {indexing_maps = [#cell, #cell], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%scores : !scores) outs(%blank : !scores) {
  ^bb0(%score: f32, %unused: f32):
    %i = linalg.index 1 : index
    %j = linalg.index 2 : index
    %is_seen = arith.cmpi sle, %j, %i : index
    %scaled = arith.mulf %score, %scale : f32
    %kept = arith.select %is_seen, %scaled, %lowest : f32
    linalg.yield %kept : f32
  } -> !scores
  %weights = linalg.softmax dimension(2) ins(%masked : !scores) outs(%blank : !scores) -> !scores

  %no_sums_blank = tensor.empty(%count, %queries) : !heads
  %no_sums = linalg.fill ins(%zero : f32) outs(%no_sums_blank : !heads) -> !heads
  %sums = linalg.batch_matmul ins(%weights, %v : !scores, !heads) outs(%no_sums : !heads) -> !heads
  return %sums : !heads
}
