// Like gemv_int4.mlir, but each group of x is first rounded to 8 bits, with a scale of its own.
// The sums within a group are then exact integers.
!weights = tensor<?x?x16xi8>   // row, group, byte
!scales = tensor<?x?xf32>      // row, group
!pairs = tensor<?x16x2xf32>    // group, byte, half
!rounded = tensor<?x16x2xi8>
#all = affine_map<(g, b, h) -> (g, b, h)>
#group = affine_map<(g, b, h) -> (g)>

func.func @gemv_int4_i8(%x: tensor<?xf32>, %weights: !weights, %scales: !scales) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %top = arith.constant 127.0 : f32
  %tiny = arith.constant 1.0e-30 : f32
  %no_sum = arith.constant 0 : i32
  %four = arith.constant 4 : i8
  %eight = arith.constant 8 : i8
  %fifteen = arith.constant 15 : i8
  %rows = tensor.dim %weights, %c0 : !weights
  %groups = tensor.dim %weights, %c1 : !weights
  %pairs = tensor.expand_shape %x [[0, 1, 2]] output_shape [%groups, 16, 2] : tensor<?xf32> into !pairs

  %no_steps = tensor.empty(%groups) : tensor<?xf32>
  %least = linalg.fill ins(%tiny : f32) outs(%no_steps : tensor<?xf32>) -> tensor<?xf32>
  %steps = linalg.generic {indexing_maps = [#all, #group], iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%pairs : !pairs) outs(%least : tensor<?xf32>) {
  ^bb0(%input: f32, %step: f32):
    %magnitude = math.absf %input : f32
    %needed = arith.divf %magnitude, %top : f32
    %larger = arith.maximumf %step, %needed : f32
    linalg.yield %larger : f32
  } -> tensor<?xf32>
  %no_bytes = tensor.empty(%groups) : !rounded
  %rounded = linalg.generic {indexing_maps = [#all, #group, #all], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%pairs, %steps : !pairs, tensor<?xf32>) outs(%no_bytes : !rounded) {
  ^bb0(%input: f32, %step: f32, %unused: i8):
    %ratio = arith.divf %input, %step : f32
    %nearest = math.roundeven %ratio : f32
    %is_number = arith.cmpf ord, %nearest, %nearest : f32   // if not, the step passes that on
    %safe = arith.select %is_number, %nearest, %zero : f32
    %byte = arith.fptosi %safe : f32 to i8
    linalg.yield %byte : i8
  } -> !rounded

  %no_sums = tensor.empty(%groups, %rows) : tensor<?x?xi32>
  %zero_sums = linalg.fill ins(%no_sum : i32) outs(%no_sums : tensor<?x?xi32>) -> tensor<?x?xi32>
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, g, b, h) -> (g, b, h)>, affine_map<(i, g, b, h) -> (i, g, b)>,
                       affine_map<(i, g, b, h) -> (g, i)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%rounded, %weights : !rounded, !weights) outs(%zero_sums : tensor<?x?xi32>) {
  ^bb0(%input: i8, %byte: i8, %sum: i32):
    %h = linalg.index 3 : index
    %half = arith.index_cast %h : index to i8
    %shift = arith.muli %half, %four : i8
    %shifted = arith.shrui %byte, %shift : i8
    %code = arith.andi %shifted, %fifteen : i8
    %level = arith.subi %code, %eight : i8
    %left = arith.extsi %level : i8 to i32
    %right = arith.extsi %input : i8 to i32
    %product = arith.muli %left, %right : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  } -> tensor<?x?xi32>

  %empty = tensor.empty(%rows) : tensor<?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, g) -> (g, i)>, affine_map<(i, g) -> (i, g)>,
                       affine_map<(i, g) -> (g)>, affine_map<(i, g) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%sums, %scales, %steps : tensor<?x?xi32>, !scales, tensor<?xf32>) outs(%zeros : tensor<?xf32>) {
  ^bb0(%sum: i32, %scale: f32, %step: f32, %total: f32):
    %unscaled = arith.sitofp %sum : i32 to f32
    %both = arith.mulf %scale, %step : f32
    %product = arith.mulf %unscaled, %both : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  return %y : tensor<?xf32>
}
