// `im2col` turns a convolution into an op that gathers its windows, and a contraction of those with
// the filter.
//
// SHOW: unfinished IR
// SCHEDULE: im2col(match("convolution"))

func.func @f(%x: tensor<8xf32>, %w: tensor<3xf32>, %y: tensor<6xf32>) -> tensor<6xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<8xf32>, tensor<3xf32>) outs(%y : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK:      #map = affine_map<(d0, d1) -> (d0 + d1)>
// CHECK-NEXT: #map1 = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-NEXT: #map2 = affine_map<(d0, d1) -> (d1)>
// CHECK-NEXT: #map3 = affine_map<(d0, d1) -> (d0)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: tensor<8xf32>, %arg1: tensor<3xf32>, %arg2: tensor<6xf32>) -> tensor<6xf32> {
// CHECK-NEXT:     %0 = tensor.empty() : tensor<6x3xf32>
// CHECK-NEXT:     %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<8xf32>) outs(%0 : tensor<6x3xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:       linalg.yield %in : f32
// CHECK-NEXT:     } -> tensor<6x3xf32>
// CHECK-NEXT:     %2 = linalg.generic {indexing_maps = [#map1, #map2, #map3], iterator_types = ["parallel", "reduction"]} ins(%1, %arg1 : tensor<6x3xf32>, tensor<3xf32>) outs(%arg2 : tensor<6xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %in_0: f32, %out: f32):
// CHECK-NEXT:       %3 = arith.mulf %in, %in_0 : f32
// CHECK-NEXT:       %4 = arith.addf %out, %3 : f32
// CHECK-NEXT:       linalg.yield %4 : f32
// CHECK-NEXT:     } -> tensor<6xf32>
// CHECK-NEXT:     return %2 : tensor<6xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
