// y = w @ x, where w has 4-bit weights and a scale for each group of 32 along a row.
// A byte holds two neighbours, the first in its low half. The weight is (half - 8) * scale.
!weights = tensor<?x?x16xi8>   // row, group, byte
!scales = tensor<?x?xf32>      // row, group

func.func @gemv_int4(%x: tensor<?xf32>, %weights: !weights, %scales: !scales) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %four = arith.constant 4 : i32
  %eight = arith.constant 8 : i32
  %fifteen = arith.constant 15 : i32
  %rows = tensor.dim %weights, %c0 : !weights
  %groups = tensor.dim %weights, %c1 : !weights
  %pairs = tensor.expand_shape %x [[0, 1, 2]] output_shape [%groups, 16, 2]
      : tensor<?xf32> into tensor<?x16x2xf32>
  %empty = tensor.empty(%rows) : tensor<?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, g, b, h) -> (g, b, h)>, affine_map<(i, g, b, h) -> (i, g, b)>,
                       affine_map<(i, g, b, h) -> (i, g)>, affine_map<(i, g, b, h) -> (i)>],
      iterator_types = ["parallel", "reduction", "reduction", "reduction"]}
      ins(%pairs, %weights, %scales : tensor<?x16x2xf32>, !weights, !scales) outs(%zeros : tensor<?xf32>) {
  ^bb0(%input: f32, %byte: i8, %scale: f32, %sum: f32):
    %h = linalg.index 3 : index
    %half = arith.index_cast %h : index to i32
    %shift = arith.muli %half, %four : i32
    %both = arith.extui %byte : i8 to i32
    %shifted = arith.shrui %both, %shift : i32
    %code = arith.andi %shifted, %fifteen : i32
    %level = arith.subi %code, %eight : i32
    %unscaled = arith.sitofp %level : i32 to f32
    %weight = arith.mulf %unscaled, %scale : f32
    %product = arith.mulf %weight, %input : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  return %y : tensor<?xf32>
}
