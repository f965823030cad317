// `approximate` marks the functions that have a fast instruction, and makes a generic of a named op.
//
// TARGET: cuda:sm_80
// SCHEDULE: approximate(match("linalg.exp"))

func.func @f(%x: memref<32xf32>, %y: memref<32xf32>) {
  linalg.exp ins(%x : memref<32xf32>) outs(%y : memref<32xf32>)
  return
}

// CHECK:      #map = affine_map<(d0) -> (d0)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: memref<32xf32>, %arg1: memref<32xf32>) {
// CHECK-NEXT:     linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : memref<32xf32>) outs(%arg1 : memref<32xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:       %0 = math.exp %in {transform_interp.approximate = "alone"} : f32
// CHECK-NEXT:       linalg.yield %0 : f32
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
