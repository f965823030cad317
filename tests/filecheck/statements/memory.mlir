// `memory` turns the buffers in its space into views of one arena. The two here are never live
// together, so they share bytes.
//
// SCHEDULE: memory("spm", space=1, bytes=64, align=16)
// SCHEDULE: for op in match("linalg.abs") {
// SCHEDULE:   stage(op, operand=0, at=tile(op, [4]), space=1)
// SCHEDULE: }

func.func @f(%x: memref<8xf32>, %y: memref<8xf32>, %z: memref<8xf32>) {
  linalg.abs ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)
  linalg.abs ins(%y : memref<8xf32>) outs(%z : memref<8xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   memref.global @spm_arena : memref<16xi8, 1> = uninitialized {alignment = 16 : i64, transform_interp.arena = "spm"}
// CHECK-NEXT:   func.func @f(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<8xf32>) {
// CHECK-NEXT:     %0 = memref.get_global @spm_arena : memref<16xi8, 1>
// CHECK-NEXT:     %view = memref.view %0[%c0][] : memref<16xi8, 1> to memref<4xf32, 1>
// CHECK-NEXT:     scf.for %arg3 = %c0 to %c8 step %c4 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg3] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg1[%arg3] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view : memref<4xf32, 1>)
// CHECK-NEXT:       linalg.abs ins(%view : memref<4xf32, 1>) outs(%subview_0 : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.for %arg3 = %c0 to %c8 step %c4 {
// CHECK-NEXT:       %subview = memref.subview %arg1[%arg3] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg2[%arg3] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view : memref<4xf32, 1>)
// CHECK-NEXT:       linalg.abs ins(%view : memref<4xf32, 1>) outs(%subview_0 : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
