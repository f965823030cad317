// `map_warpgroups` marks a loop in a block, so that each iteration goes to 128 threads.
//
// TARGET: cuda:sm_90a
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: map_blocks(tile(op, [256]))
// SCHEDULE: map_warpgroups(tile(op, [128]))

func.func @f(%x: memref<512xf32>, %y: memref<512xf32>) {
  linalg.abs ins(%x : memref<512xf32>) outs(%y : memref<512xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<512xf32>, %arg1: memref<512xf32>) {
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c512 step %c256 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg2] [256] [1] : memref<512xf32> to memref<256xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg1[%arg2] [256] [1] : memref<512xf32> to memref<256xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       scf.for %arg3 = %c0 to %c256 step %c128 {
// CHECK-NEXT:         %subview_1 = memref.subview %subview[%arg3] [128] [1] : memref<256xf32, strided<[1], offset: ?>> to memref<128xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         %subview_2 = memref.subview %subview_0[%arg3] [128] [1] : memref<256xf32, strided<[1], offset: ?>> to memref<128xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.abs ins(%subview_1 : memref<128xf32, strided<[1], offset: ?>>) outs(%subview_2 : memref<128xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:       } {transform_interp.mapping = "warpgroups"}
// CHECK-NEXT:     } {transform_interp.mapping = "blocks"}
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
