// `peel` leaves the main loop only full tiles, and gives the partial one a loop of at most one
// iteration.
//
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: peel(tile(op, [4]))

func.func @f(%x: memref<?xf32>, %y: memref<?xf32>) {
  linalg.abs ins(%x : memref<?xf32>) outs(%y : memref<?xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<?xf32>, %arg1: memref<?xf32>) {
// CHECK-NEXT:     %dim = memref.dim %arg1, %c0 : memref<?xf32>
// CHECK-NEXT:     %0 = arith.divui %dim, %c4 : index
// CHECK-NEXT:     %1 = arith.muli %0, %c4 : index
// CHECK-NEXT:     scf.for %arg2 = %c0 to %1 step %c4 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg2] [4] [1] : memref<?xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg1[%arg2] [4] [1] : memref<?xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.abs ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%subview_0 : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.for %arg2 = %1 to %dim step %c4 {
// CHECK-NEXT:       %2 = arith.subi %dim, %arg2 : index
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg2] [%2] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg1[%arg2] [%2] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.abs ins(%subview : memref<?xf32, strided<[1], offset: ?>>) outs(%subview_0 : memref<?xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
