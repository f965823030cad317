// `map_warps` marks a loop in a block, so that each iteration goes to one warp.
//
// TARGET: cuda:sm_80
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: map_blocks(tile(op, [64]))
// SCHEDULE: map_warps(tile(op, [32]))

func.func @f(%x: memref<256xf32>, %y: memref<256xf32>) {
  linalg.abs ins(%x : memref<256xf32>) outs(%y : memref<256xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<256xf32>, %arg1: memref<256xf32>) {
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c256 step %c64 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg2] [64] [1] : memref<256xf32> to memref<64xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg1[%arg2] [64] [1] : memref<256xf32> to memref<64xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       scf.for %arg3 = %c0 to %c64 step %c32 {
// CHECK-NEXT:         %subview_1 = memref.subview %subview[%arg3] [32] [1] : memref<64xf32, strided<[1], offset: ?>> to memref<32xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         %subview_2 = memref.subview %subview_0[%arg3] [32] [1] : memref<64xf32, strided<[1], offset: ?>> to memref<32xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.abs ins(%subview_1 : memref<32xf32, strided<[1], offset: ?>>) outs(%subview_2 : memref<32xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:       } {transform_interp.mapping = "warps"}
// CHECK-NEXT:     } {transform_interp.mapping = "blocks"}
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
