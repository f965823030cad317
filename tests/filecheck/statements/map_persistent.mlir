// `map_persistent` makes a nest into a loop over a few blocks, and one over each block's tiles.
//
// TARGET: cuda:sm_80
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: map_persistent(tile(op, [16, 16]), blocks=5)

func.func @f(%x: memref<64x48xf32>, %y: memref<64x48xf32>) {
  linalg.abs ins(%x : memref<64x48xf32>) outs(%y : memref<64x48xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<64x48xf32>, %arg1: memref<64x48xf32>) {
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c5 step %c1 {
// CHECK-NEXT:       scf.for %arg3 = %arg2 to %c12 step %c5 {
// CHECK-NEXT:         %0 = arith.divui %arg3, %c3 : index
// CHECK-NEXT:         %1 = arith.remui %arg3, %c3 : index
// CHECK-NEXT:         %2 = arith.muli %0, %c16 : index
// CHECK-NEXT:         %3 = arith.muli %1, %c16 : index
// CHECK-NEXT:         %subview = memref.subview %arg0[%2, 0] [16, 48] [1, 1] : memref<64x48xf32> to memref<16x48xf32, strided<[48, 1], offset: ?>>
// CHECK-NEXT:         %subview_0 = memref.subview %arg1[%2, 0] [16, 48] [1, 1] : memref<64x48xf32> to memref<16x48xf32, strided<[48, 1], offset: ?>>
// CHECK-NEXT:         %subview_1 = memref.subview %subview[0, %3] [16, 16] [1, 1] : memref<16x48xf32, strided<[48, 1], offset: ?>> to memref<16x16xf32, strided<[48, 1], offset: ?>>
// CHECK-NEXT:         %subview_2 = memref.subview %subview_0[0, %3] [16, 16] [1, 1] : memref<16x48xf32, strided<[48, 1], offset: ?>> to memref<16x16xf32, strided<[48, 1], offset: ?>>
// CHECK-NEXT:         linalg.abs ins(%subview_1 : memref<16x16xf32, strided<[48, 1], offset: ?>>) outs(%subview_2 : memref<16x16xf32, strided<[48, 1], offset: ?>>)
// CHECK-NEXT:       }
// CHECK-NEXT:     } {transform_interp.mapping = "blocks"}
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
