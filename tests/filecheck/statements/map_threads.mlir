// `map_threads` marks a loop in a block, so that each iteration goes to one thread.
//
// TARGET: cuda:sm_80
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: map_blocks(tile(op, [64]))
// SCHEDULE: map_threads(tile(op, [2]))

func.func @f(%x: memref<256xf32>, %y: memref<256xf32>) {
  linalg.abs ins(%x : memref<256xf32>) outs(%y : memref<256xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<256xf32>, %arg1: memref<256xf32>) {
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c256 step %c64 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg2] [64] [1] : memref<256xf32> to memref<64xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg1[%arg2] [64] [1] : memref<256xf32> to memref<64xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       scf.for %arg3 = %c0 to %c64 step %c2 {
// CHECK-NEXT:         %subview_1 = memref.subview %subview[%arg3] [2] [1] : memref<64xf32, strided<[1], offset: ?>> to memref<2xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         %subview_2 = memref.subview %subview_0[%arg3] [2] [1] : memref<64xf32, strided<[1], offset: ?>> to memref<2xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.abs ins(%subview_1 : memref<2xf32, strided<[1], offset: ?>>) outs(%subview_2 : memref<2xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:       } {transform_interp.mapping = "threads"}
// CHECK-NEXT:     } {transform_interp.mapping = "blocks"}
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
