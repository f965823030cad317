// `pack` copies the operands into blocks, runs the op with one more dimension for the position in a
// block, and unpacks the result.
//
// SHOW: unfinished IR
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: pack(op, [4])

func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %y = linalg.abs ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}

// CHECK:      #map = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: tensor<8xf32>) -> tensor<8xf32> {
// CHECK-NEXT:     %0 = tensor.empty() : tensor<8xf32>
// CHECK-NEXT:     %1 = tensor.empty() : tensor<2x4xf32>
// CHECK-NEXT{LITERAL}:     %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
// CHECK-NEXT:     %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded : tensor<2x4xf32>) outs(%1 : tensor<2x4xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:       linalg.yield %in : f32
// CHECK-NEXT:     } -> tensor<2x4xf32>
// CHECK-NEXT:     %3 = tensor.empty() : tensor<2x4xf32>
// CHECK-NEXT{LITERAL}:     %expanded_0 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
// CHECK-NEXT:     %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_0 : tensor<2x4xf32>) outs(%3 : tensor<2x4xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:       linalg.yield %in : f32
// CHECK-NEXT:     } -> tensor<2x4xf32>
// CHECK-NEXT:     %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%2 : tensor<2x4xf32>) outs(%4 : tensor<2x4xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:       %9 = math.absf %in : f32
// CHECK-NEXT:       linalg.yield %9 : f32
// CHECK-NEXT:     } -> tensor<2x4xf32>
// CHECK-NEXT:     %6 = tensor.empty() : tensor<2x4xf32>
// CHECK-NEXT:     %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%5 : tensor<2x4xf32>) outs(%6 : tensor<2x4xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:       linalg.yield %in : f32
// CHECK-NEXT:     } -> tensor<2x4xf32>
// CHECK-NEXT{LITERAL}:     %collapsed = tensor.collapse_shape %7 [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
// CHECK-NEXT:     %extracted_slice = tensor.extract_slice %collapsed[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
// CHECK-NEXT:     %8 = linalg.copy ins(%extracted_slice : tensor<8xf32>) outs(%0 : tensor<8xf32>) -> tensor<8xf32>
// CHECK-NEXT:     return %8 : tensor<8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
