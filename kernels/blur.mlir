// A 3 x 3 box blur in two passes: along the rows, then down the columns. It drops the border.
!image = tensor<?x?xf32>

func.func @blur(%image: !image) -> !image {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %third = arith.constant 0.333333343 : f32
  %height = tensor.dim %image, %c0 : !image
  %width = tensor.dim %image, %c1 : !image
  %rows = arith.subi %height, %c2 : index
  %columns = arith.subi %width, %c2 : index
  %wide = tensor.empty(%height, %columns) : !image
  %across_first = tensor.extract_slice %image[0, 0] [%height, %columns] [1, 1] : !image to !image
  %across = linalg.generic {iterator_types = ["parallel", "parallel"], indexing_maps = [
        affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x + 1)>,
        affine_map<(y, x) -> (y, x + 2)>, affine_map<(y, x) -> (y, x)>]}
      ins(%across_first, %image, %image : !image, !image, !image) outs(%wide : !image) {
  ^bb0(%first: f32, %second: f32, %last: f32, %unused: f32):
    %two = arith.addf %first, %second : f32
    %three = arith.addf %two, %last : f32
    %mean = arith.mulf %three, %third : f32
    linalg.yield %mean : f32
  } -> !image
  %blank = tensor.empty(%rows, %columns) : !image
  %down_first = tensor.extract_slice %across[0, 0] [%rows, %columns] [1, 1] : !image to !image
  %down = linalg.generic {iterator_types = ["parallel", "parallel"], indexing_maps = [
        affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y + 1, x)>,
        affine_map<(y, x) -> (y + 2, x)>, affine_map<(y, x) -> (y, x)>]}
      ins(%down_first, %across, %across : !image, !image, !image) outs(%blank : !image) {
  ^bb0(%first: f32, %second: f32, %last: f32, %unused: f32):
    %two = arith.addf %first, %second : f32
    %three = arith.addf %two, %last : f32
    %mean = arith.mulf %three, %third : f32
    linalg.yield %mean : f32
  } -> !image
  return %down : !image
}
