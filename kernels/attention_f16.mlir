// softmax(q @ transpose(k) / sqrt(128)) @ v for each head, on f16 data with f32 sums. The weights
// are rounded to f16 for the second product. In the causal entry, query i sees the keys up to i.
!heads = tensor<?x?x128xf16>
!sums = tensor<?x?x128xf32>
!scores = tensor<?x?x?xf32>
!weights = tensor<?x?x?xf16>
#cell = affine_map<(h, i, j) -> (h, i, j)>
#each = {indexing_maps = [#cell, #cell], iterator_types = ["parallel", "parallel", "parallel"]}
#query = affine_map<(h, i, j, f) -> (h, i, f)>
#key = affine_map<(h, i, j, f) -> (h, j, f)>
#score = affine_map<(h, i, j, f) -> (h, i, j)>

func.func @attention(%q: !heads, %k: !heads, %v: !heads) -> !heads {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %scale = arith.constant 0.0883883476 : f32
  %count = tensor.dim %q, %c0 : !heads
  %queries = tensor.dim %q, %c1 : !heads
  %keys = tensor.dim %k, %c1 : !heads
  %blank = tensor.empty(%count, %queries, %keys) : !scores
  %no_products = linalg.fill ins(%zero : f32) outs(%blank : !scores) -> !scores
  %products = linalg.batch_matmul indexing_maps = [#query, #key, #score]
      ins(%q, %k : !heads, !heads) outs(%no_products : !scores) -> !scores
  %scores = linalg.generic #each ins(%products : !scores) outs(%blank : !scores) {
  ^bb0(%product: f32, %unused: f32):
    %scaled = arith.mulf %product, %scale : f32
    linalg.yield %scaled : f32
  } -> !scores
  %weights = linalg.softmax dimension(2) ins(%scores : !scores) outs(%blank : !scores) -> !scores

  %narrow_blank = tensor.empty(%count, %queries, %keys) : !weights
  %narrow = linalg.generic #each ins(%weights : !scores) outs(%narrow_blank : !weights) {
  ^bb0(%weight: f32, %unused: f16):
    %rounded = arith.truncf %weight : f32 to f16
    linalg.yield %rounded : f16
  } -> !weights
  %sums_blank = tensor.empty(%count, %queries) : !sums
  %no_sums = linalg.fill ins(%zero : f32) outs(%sums_blank : !sums) -> !sums
  %sums = linalg.batch_matmul ins(%narrow, %v : !weights, !heads) outs(%no_sums : !sums) -> !sums
  %result_blank = tensor.empty(%count, %queries) : !heads
  %result = linalg.generic #each ins(%sums : !sums) outs(%result_blank : !heads) {
  ^bb0(%sum: f32, %unused: f16):
    %rounded = arith.truncf %sum : f32 to f16
    linalg.yield %rounded : f16
  } -> !heads
  return %result : !heads
}

func.func @attention_causal(%q: !heads, %k: !heads, %v: !heads) -> !heads {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %scale = arith.constant 0.0883883476 : f32
  %count = tensor.dim %q, %c0 : !heads
  %queries = tensor.dim %q, %c1 : !heads
  %keys = tensor.dim %k, %c1 : !heads
  %blank = tensor.empty(%count, %queries, %keys) : !scores
  %no_products = linalg.fill ins(%zero : f32) outs(%blank : !scores) -> !scores
  %products = linalg.batch_matmul indexing_maps = [#query, #key, #score]
      ins(%q, %k : !heads, !heads) outs(%no_products : !scores) -> !scores
  %scores = linalg.generic #each ins(%products : !scores) outs(%blank : !scores) {
  ^bb0(%product: f32, %unused: f32):
    %i = linalg.index 1 : index
    %j = linalg.index 2 : index
    %is_seen = arith.cmpi sle, %j, %i : index
    %scaled = arith.mulf %product, %scale : f32
    %kept = arith.select %is_seen, %scaled, %lowest : f32
    linalg.yield %kept : f32
  } -> !scores
  %weights = linalg.softmax dimension(2) ins(%scores : !scores) outs(%blank : !scores) -> !scores

  %narrow_blank = tensor.empty(%count, %queries, %keys) : !weights
  %narrow = linalg.generic #each ins(%weights : !scores) outs(%narrow_blank : !weights) {
  ^bb0(%weight: f32, %unused: f16):
    %rounded = arith.truncf %weight : f32 to f16
    linalg.yield %rounded : f16
  } -> !weights
  %sums_blank = tensor.empty(%count, %queries) : !sums
  %no_sums = linalg.fill ins(%zero : f32) outs(%sums_blank : !sums) -> !sums
  %sums = linalg.batch_matmul ins(%narrow, %v : !weights, !heads) outs(%no_sums : !sums) -> !sums
  %result_blank = tensor.empty(%count, %queries) : !heads
  %result = linalg.generic #each ins(%sums : !sums) outs(%result_blank : !heads) {
  ^bb0(%sum: f32, %unused: f16):
    %rounded = arith.truncf %sum : f32 to f16
    linalg.yield %rounded : f16
  } -> !heads
  return %result : !heads
}
