// `unroll_and_jam` runs two iterations of the outer loop side by side, in one copy of the inner
// loop.
//
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: i, j = tile(op, [1, 4])
// SCHEDULE: unroll_and_jam(i, 2)

func.func @f(%x: memref<4x8xf32>, %y: memref<4x8xf32>) {
  linalg.abs ins(%x : memref<4x8xf32>) outs(%y : memref<4x8xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<4x8xf32>, %arg1: memref<4x8xf32>) {
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c4 step %c2 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg2, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<1x8xf32, strided<[8, 1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg1[%arg2, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<1x8xf32, strided<[8, 1], offset: ?>>
// CHECK-NEXT:       %0 = arith.addi %arg2, %c1 : index
// CHECK-NEXT:       %subview_1 = memref.subview %arg0[%0, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<1x8xf32, strided<[8, 1], offset: ?>>
// CHECK-NEXT:       %subview_2 = memref.subview %arg1[%0, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<1x8xf32, strided<[8, 1], offset: ?>>
// CHECK-NEXT:       scf.for %arg3 = %c0 to %c8 step %c4 {
// CHECK-NEXT:         %subview_3 = memref.subview %subview[0, %arg3] [1, 4] [1, 1] : memref<1x8xf32, strided<[8, 1], offset: ?>> to memref<1x4xf32, strided<[8, 1], offset: ?>>
// CHECK-NEXT:         %subview_4 = memref.subview %subview_0[0, %arg3] [1, 4] [1, 1] : memref<1x8xf32, strided<[8, 1], offset: ?>> to memref<1x4xf32, strided<[8, 1], offset: ?>>
// CHECK-NEXT:         linalg.abs ins(%subview_3 : memref<1x4xf32, strided<[8, 1], offset: ?>>) outs(%subview_4 : memref<1x4xf32, strided<[8, 1], offset: ?>>)
// CHECK-NEXT:         %subview_5 = memref.subview %subview_1[0, %arg3] [1, 4] [1, 1] : memref<1x8xf32, strided<[8, 1], offset: ?>> to memref<1x4xf32, strided<[8, 1], offset: ?>>
// CHECK-NEXT:         %subview_6 = memref.subview %subview_2[0, %arg3] [1, 4] [1, 1] : memref<1x8xf32, strided<[8, 1], offset: ?>> to memref<1x4xf32, strided<[8, 1], offset: ?>>
// CHECK-NEXT:         linalg.abs ins(%subview_5 : memref<1x4xf32, strided<[8, 1], offset: ?>>) outs(%subview_6 : memref<1x4xf32, strided<[8, 1], offset: ?>>)
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
