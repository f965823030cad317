// RMSNorm: each row is divided by the root of the mean of its squares, and multiplied by weights.
!matrix = tensor<?x?xf32>
!vector = tensor<?xf32>
#element = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>
#each = affine_map<(i) -> (i)>

func.func @rmsnorm(%x: !matrix, %weights: !vector) -> !matrix {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %epsilon = arith.constant 1.0e-6 : f32
  %rows = tensor.dim %x, %c0 : !matrix
  %columns = tensor.dim %x, %c1 : !matrix
  %count = arith.index_cast %columns : index to i32
  %length = arith.sitofp %count : i32 to f32
  %per_row = tensor.empty(%rows) : !vector
  %zeros = linalg.fill ins(%zero : f32) outs(%per_row : !vector) -> !vector
  %sums = linalg.generic {indexing_maps = [#element, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : !matrix) outs(%zeros : !vector) {
  ^bb0(%v: f32, %sum: f32):
    %square = arith.mulf %v, %v : f32
    %more = arith.addf %sum, %square : f32
    linalg.yield %more : f32
  } -> !vector
  %scales = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%sums : !vector) outs(%per_row : !vector) {
  ^bb0(%sum: f32, %unused: f32):
    %mean = arith.divf %sum, %length : f32
    %positive = arith.addf %mean, %epsilon : f32
    %scale = math.rsqrt %positive : f32
    linalg.yield %scale : f32
  } -> !vector
  %blank = tensor.empty(%rows, %columns) : !matrix
  %result = linalg.generic {indexing_maps = [#element, #row, #column, #element], iterator_types = ["parallel", "parallel"]}
      ins(%x, %scales, %weights : !matrix, !vector, !vector) outs(%blank : !matrix) {
  ^bb0(%v: f32, %scale: f32, %weight: f32, %unused: f32):
    %normal = arith.mulf %v, %scale : f32
    %weighted = arith.mulf %normal, %weight : f32
    linalg.yield %weighted : f32
  } -> !matrix
  return %result : !matrix
}
