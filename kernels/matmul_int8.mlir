// a @ (weights * scales): 8-bit weights, with a scale for each column.
!matrix = tensor<?x?xf32>
#cell = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>

func.func @matmul_int8(%a: !matrix, %weights: tensor<?x?xi8>, %scales: tensor<?xf32>) -> !matrix {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %a, %c0 : !matrix
  %k = tensor.dim %weights, %c0 : tensor<?x?xi8>
  %n = tensor.dim %weights, %c1 : tensor<?x?xi8>
  %blank = tensor.empty(%k, %n) : !matrix
  %b = linalg.generic {indexing_maps = [#cell, #column, #cell], iterator_types = ["parallel", "parallel"]}
      ins(%weights, %scales : tensor<?x?xi8>, tensor<?xf32>) outs(%blank : !matrix) {
  ^bb0(%weight: i8, %scale: f32, %unused: f32):
    %wide = arith.sitofp %weight : i8 to f32
    %scaled = arith.mulf %wide, %scale : f32
    linalg.yield %scaled : f32
  } -> !matrix
  %zeros_blank = tensor.empty(%m, %n) : !matrix
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_blank : !matrix) -> !matrix
  %c = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
  return %c : !matrix
}
