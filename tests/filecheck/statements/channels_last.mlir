// `channels_last` stores the features last, and transposes the result back.
//
// SCHEDULE: channels_last(match("convolution"))

func.func @f(%x: tensor<2x3x7xf32>, %w: tensor<4x3x2xf32>) -> tensor<2x4x6xf32> {
  %zeros = arith.constant dense<0.0> : tensor<2x4x6xf32>
  %y = linalg.conv_1d_ncw_fcw ins(%x, %w : tensor<2x3x7xf32>, tensor<4x3x2xf32>) outs(%zeros : tensor<2x4x6xf32>) -> tensor<2x4x6xf32>
  return %y : tensor<2x4x6xf32>
}

// CHECK:      #map = affine_map<(d0, d1, d2, d3, d4) -> (d0, d3, d1 + d4)>
// CHECK-NEXT: #map1 = affine_map<(d0, d1, d2, d3, d4) -> (d2, d3, d4)>
// CHECK-NEXT: #map2 = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2)>
// CHECK-NEXT: #map3 = affine_map<(d0, d1, d2) -> (d0, d2, d1)>
// CHECK-NEXT: #map4 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: memref<2x3x7xf32>, %arg1: memref<4x3x2xf32>) -> memref<2x4x6xf32> {
// CHECK-NEXT:     %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<2x6x4xf32>
// CHECK-NEXT:     linalg.fill ins(%cst : f32) outs(%alloc : memref<2x6x4xf32>)
// CHECK-NEXT:     linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%arg0, %arg1 : memref<2x3x7xf32>, memref<4x3x2xf32>) outs(%alloc : memref<2x6x4xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %in_1: f32, %out: f32):
// CHECK-NEXT:       %0 = arith.mulf %in, %in_1 : f32
// CHECK-NEXT:       %1 = arith.addf %out, %0 : f32
// CHECK-NEXT:       linalg.yield %1 : f32
// CHECK-NEXT:     }
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<2x4x6xf32>
// CHECK-NEXT:     linalg.generic {indexing_maps = [#map3, #map4], iterator_types = ["parallel", "parallel", "parallel"]} ins(%alloc : memref<2x6x4xf32>) outs(%alloc_0 : memref<2x4x6xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:       linalg.yield %in : f32
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<2x6x4xf32>
// CHECK-NEXT:     return %alloc_0 : memref<2x4x6xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
