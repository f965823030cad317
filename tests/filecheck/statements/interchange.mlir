// `interchange` of two loops swaps them, and of an op and a list reorders the op's dimensions.
//
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: i, j = tile(op, [2, 3])
// SCHEDULE: interchange(i, j)
// SCHEDULE: interchange(op, [1, 0])

func.func @f(%x: memref<4x9xf32>, %y: memref<4x9xf32>) {
  linalg.abs ins(%x : memref<4x9xf32>) outs(%y : memref<4x9xf32>)
  return
}

// CHECK:      #map = affine_map<(d0, d1) -> (d1, d0)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: memref<4x9xf32>, %arg1: memref<4x9xf32>) {
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c9 step %c3 {
// CHECK-NEXT:       scf.for %arg3 = %c0 to %c4 step %c2 {
// CHECK-NEXT:         %subview = memref.subview %arg0[%arg3, 0] [2, 9] [1, 1] : memref<4x9xf32> to memref<2x9xf32, strided<[9, 1], offset: ?>>
// CHECK-NEXT:         %subview_0 = memref.subview %arg1[%arg3, 0] [2, 9] [1, 1] : memref<4x9xf32> to memref<2x9xf32, strided<[9, 1], offset: ?>>
// CHECK-NEXT:         %subview_1 = memref.subview %subview[0, %arg2] [2, 3] [1, 1] : memref<2x9xf32, strided<[9, 1], offset: ?>> to memref<2x3xf32, strided<[9, 1], offset: ?>>
// CHECK-NEXT:         %subview_2 = memref.subview %subview_0[0, %arg2] [2, 3] [1, 1] : memref<2x9xf32, strided<[9, 1], offset: ?>> to memref<2x3xf32, strided<[9, 1], offset: ?>>
// CHECK-NEXT:         linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%subview_1 : memref<2x3xf32, strided<[9, 1], offset: ?>>) outs(%subview_2 : memref<2x3xf32, strided<[9, 1], offset: ?>>) {
// CHECK-NEXT:         ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:           %0 = math.absf %in : f32
// CHECK-NEXT:           linalg.yield %0 : f32
// CHECK-NEXT:         }
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
