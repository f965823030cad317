// A residual block in NCHW, as a front end exports it: a 3 x 3 convolution, then a 1 x 1 one.
!image = tensor<1x64x28x28xf32>
func.func @conv_block(%x: !image,
                      %w1: tensor<64x64x3x3xf32> {transform_interp.constant},
                      %w2: tensor<64x64x1x1xf32> {transform_interp.constant}) -> !image {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !image
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !image) -> !image
  %padded = tensor.pad %x low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %h: index, %w: index):
    tensor.yield %zero : f32
  } : !image to tensor<1x64x30x30xf32>
  %first = linalg.conv_2d_nchw_fchw ins(%padded, %w1 : tensor<1x64x30x30xf32>, tensor<64x64x3x3xf32>)
                                    outs(%zeros : !image) -> !image
  %hidden = linalg.max ins(%first, %zeros : !image, !image) outs(%empty : !image) -> !image
  %second = linalg.conv_2d_nchw_fchw ins(%hidden, %w2 : !image, tensor<64x64x1x1xf32>)
                                     outs(%zeros : !image) -> !image
  %y = linalg.add ins(%second, %x : !image, !image) outs(%empty : !image) -> !image
  return %y : !image
}
