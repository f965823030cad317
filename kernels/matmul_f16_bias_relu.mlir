// max(a @ b + bias, 0), summed in f32 and rounded to f16, for any sizes.
!halves = tensor<?x?xf16>
!sums = tensor<?x?xf32>
#cell = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>

func.func @matmul_f16_bias_relu(%a: !halves, %b: !halves, %bias: tensor<?xf32>) -> !halves {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %a, %c0 : !halves
  %n = tensor.dim %b, %c1 : !halves
  %zeros_blank = tensor.empty(%m, %n) : !sums
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_blank : !sums) -> !sums
  %product = linalg.matmul ins(%a, %b : !halves, !halves) outs(%zeros : !sums) -> !sums
  %blank = tensor.empty(%m, %n) : !halves
  %result = linalg.generic {indexing_maps = [#cell, #column, #cell], iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : !sums, tensor<?xf32>) outs(%blank : !halves) {
  ^bb0(%value: f32, %offset: f32, %unused: f16):
    %sum = arith.addf %value, %offset : f32
    %clamped = arith.maximumf %sum, %zero : f32
    %rounded = arith.truncf %clamped : f32 to f16
    linalg.yield %rounded : f16
  } -> !halves
  return %result : !halves
}
