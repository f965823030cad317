// `parallel` wraps a loop in a marked loop over the threads, each of which takes one contiguous
// range of its iterations.
//
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: parallel(tile(op, [4]), 2)

func.func @f(%x: memref<24xf32>, %y: memref<24xf32>) {
  linalg.abs ins(%x : memref<24xf32>) outs(%y : memref<24xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<24xf32>, %arg1: memref<24xf32>) {
// CHECK-NEXT:     scf.parallel (%arg2) = (%c0) to (%c2) step (%c1) {
// CHECK-NEXT:       %0 = arith.muli %arg2, %c12 : index
// CHECK-NEXT:       %1 = arith.addi %0, %c12 : index
// CHECK-NEXT:       scf.for %arg3 = %0 to %1 step %c4 {
// CHECK-NEXT:         %subview = memref.subview %arg0[%arg3] [4] [1] : memref<24xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         %subview_0 = memref.subview %arg1[%arg3] [4] [1] : memref<24xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.abs ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%subview_0 : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:       }
// CHECK-NEXT:       scf.reduce
// CHECK-NEXT:     } {transform_interp.threads}
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
