// max(a @ b + bias, 0), for any sizes.
!matrix = tensor<?x?xf32>
#cell = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>

func.func @matmul_bias_relu(%a: !matrix, %b: !matrix, %bias: tensor<?xf32>) -> !matrix {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %a, %c0 : !matrix
  %n = tensor.dim %b, %c1 : !matrix
  %zeros_blank = tensor.empty(%m, %n) : !matrix
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_blank : !matrix) -> !matrix
  %product = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
  %blank = tensor.empty(%m, %n) : !matrix
  %result = linalg.generic {indexing_maps = [#cell, #column, #cell], iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : !matrix, tensor<?xf32>) outs(%blank : !matrix) {
  ^bb0(%value: f32, %offset: f32, %unused: f32):
    %sum = arith.addf %value, %offset : f32
    %negative = arith.cmpf olt, %sum, %zero : f32
    %clamped = arith.select %negative, %zero, %sum : f32
    linalg.yield %clamped : f32
  } -> !matrix
  return %result : !matrix
}
