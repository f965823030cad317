// Two 3 x 3 convolutions with a ReLU between them. Each image is larger than the scratchpad.
!image = tensor<1x52x132x16xf32>
!hidden = tensor<1x50x130x32xf32>
!result = tensor<1x48x128x16xf32>
#same = affine_map<(n, y, x, c) -> (n, y, x, c)>

func.func @net(%image: !image, %w1: tensor<3x3x16x32xf32>, %w2: tensor<3x3x32x16xf32>) -> !result {
  %zero = arith.constant 0.0 : f32
  %blank1 = tensor.empty() : !hidden
  %zeros1 = linalg.fill ins(%zero : f32) outs(%blank1 : !hidden) -> !hidden
  %sums = linalg.conv_2d_nhwc_hwcf ins(%image, %w1 : !image, tensor<3x3x16x32xf32>)
                                   outs(%zeros1 : !hidden) -> !hidden
  %hidden = linalg.generic {indexing_maps = [#same],
                            iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
                           outs(%sums : !hidden) {
  ^bb0(%sum: f32):
    %positive = arith.maximumf %sum, %zero : f32
    linalg.yield %positive : f32
  } -> !hidden
  %blank2 = tensor.empty() : !result
  %zeros2 = linalg.fill ins(%zero : f32) outs(%blank2 : !result) -> !result
  %result = linalg.conv_2d_nhwc_hwcf ins(%hidden, %w2 : !hidden, tensor<3x3x32x16xf32>)
                                     outs(%zeros2 : !result) -> !result
  return %result : !result
}
