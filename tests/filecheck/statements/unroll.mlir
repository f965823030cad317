// `unroll` runs two iterations in each trip. The fifth is left to a remainder.
//
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: unroll(tile(op, [4]), 2)

func.func @f(%x: memref<20xf32>, %y: memref<20xf32>) {
  linalg.abs ins(%x : memref<20xf32>) outs(%y : memref<20xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<20xf32>, %arg1: memref<20xf32>) {
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c16 step %c8 {
// CHECK-NEXT:       %subview_1 = memref.subview %arg0[%arg2] [4] [1] : memref<20xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_2 = memref.subview %arg1[%arg2] [4] [1] : memref<20xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.abs ins(%subview_1 : memref<4xf32, strided<[1], offset: ?>>) outs(%subview_2 : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:       %0 = arith.addi %arg2, %c4 : index
// CHECK-NEXT:       %subview_3 = memref.subview %arg0[%0] [4] [1] : memref<20xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_4 = memref.subview %arg1[%0] [4] [1] : memref<20xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.abs ins(%subview_3 : memref<4xf32, strided<[1], offset: ?>>) outs(%subview_4 : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     %subview = memref.subview %arg0[16] [4] [1] : memref<20xf32> to memref<4xf32, strided<[1], offset: 16>>
// CHECK-NEXT:     %subview_0 = memref.subview %arg1[16] [4] [1] : memref<20xf32> to memref<4xf32, strided<[1], offset: 16>>
// CHECK-NEXT:     linalg.abs ins(%subview : memref<4xf32, strided<[1], offset: 16>>) outs(%subview_0 : memref<4xf32, strided<[1], offset: 16>>)
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
