// A 3 x 3 convolution with stride 1 and no padding: NHWC images, and an HWCF filter.
!image = tensor<?x?x?x?xf32>
!filter = tensor<3x3x?x?xf32>

func.func @conv2d(%images: !image, %filter: !filter) -> !image {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %count = tensor.dim %images, %c0 : !image
  %height = tensor.dim %images, %c1 : !image
  %width = tensor.dim %images, %c2 : !image
  %features = tensor.dim %filter, %c3 : !filter
  %rows = arith.subi %height, %c2 : index
  %columns = arith.subi %width, %c2 : index
  %zeros_blank = tensor.empty(%count, %rows, %columns, %features) : !image
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_blank : !image) -> !image
  %result = linalg.conv_2d_nhwc_hwcf ins(%images, %filter : !image, !filter) outs(%zeros : !image) -> !image
  return %result : !image
}
