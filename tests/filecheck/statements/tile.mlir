// `tile` makes a loop for each non-zero size, nested as `order` says. A size that does not divide
// its dimension gives a smaller last tile.
//
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: tile(op, [2, 4], order=[1, 0])

func.func @f(%x: memref<4x10xf32>, %y: memref<4x10xf32>) {
  linalg.abs ins(%x : memref<4x10xf32>) outs(%y : memref<4x10xf32>)
  return
}

// CHECK:      #map = affine_map<(d0) -> (-d0 + 10, 4)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: memref<4x10xf32>, %arg1: memref<4x10xf32>) {
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c10 step %c4 {
// CHECK-NEXT:       %0 = affine.min #map(%arg2)
// CHECK-NEXT:       %subview = memref.subview %arg0[0, %arg2] [4, %0] [1, 1] : memref<4x10xf32> to memref<4x?xf32, strided<[10, 1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg1[0, %arg2] [4, %0] [1, 1] : memref<4x10xf32> to memref<4x?xf32, strided<[10, 1], offset: ?>>
// CHECK-NEXT:       scf.for %arg3 = %c0 to %c4 step %c2 {
// CHECK-NEXT:         %subview_1 = memref.subview %subview[%arg3, 0] [2, %0] [1, 1] : memref<4x?xf32, strided<[10, 1], offset: ?>> to memref<2x?xf32, strided<[10, 1], offset: ?>>
// CHECK-NEXT:         %subview_2 = memref.subview %subview_0[%arg3, 0] [2, %0] [1, 1] : memref<4x?xf32, strided<[10, 1], offset: ?>> to memref<2x?xf32, strided<[10, 1], offset: ?>>
// CHECK-NEXT:         linalg.abs ins(%subview_1 : memref<2x?xf32, strided<[10, 1], offset: ?>>) outs(%subview_2 : memref<2x?xf32, strided<[10, 1], offset: ?>>)
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
