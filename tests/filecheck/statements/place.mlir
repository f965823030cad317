// `place` keeps a tile of the result in a memory while the reduction runs, and zeroes it there.
//
// SCHEDULE: memory("spm", space=1, bytes=64)
// SCHEDULE: op = match("linalg.matvec")
// SCHEDULE: tile(op, [4, 2])
// SCHEDULE: place(op, "spm")

func.func @f(%a: tensor<8x6xf32>, %x: tensor<6xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %y = linalg.matvec ins(%a, %x : tensor<8x6xf32>, tensor<6xf32>) outs(%start : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}

// CHECK:      module {
// CHECK-NEXT:   memref.global @spm_arena : memref<16xi8, 1> = uninitialized {alignment = 64 : i64, transform_interp.arena = "spm"}
// CHECK-NEXT:   func.func @f(%arg0: memref<8x6xf32>, %arg1: memref<6xf32>) -> memref<8xf32> {
// CHECK-NEXT:     %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<8xf32>
// CHECK-NEXT:     %0 = memref.get_global @spm_arena : memref<16xi8, 1>
// CHECK-NEXT:     %view = memref.view %0[%c0][] : memref<16xi8, 1> to memref<4xf32, 1>
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c8 step %c4 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg2, 0] [4, 6] [1, 1] : memref<8x6xf32> to memref<4x6xf32, strided<[6, 1], offset: ?>>
// CHECK-NEXT:       linalg.fill ins(%cst : f32) outs(%view : memref<4xf32, 1>)
// CHECK-NEXT:       scf.for %arg3 = %c0 to %c6 step %c2 {
// CHECK-NEXT:         %subview_1 = memref.subview %subview[0, %arg3] [4, 2] [1, 1] : memref<4x6xf32, strided<[6, 1], offset: ?>> to memref<4x2xf32, strided<[6, 1], offset: ?>>
// CHECK-NEXT:         %subview_2 = memref.subview %arg1[%arg3] [2] [1] : memref<6xf32> to memref<2xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.matvec ins(%subview_1, %subview_2 : memref<4x2xf32, strided<[6, 1], offset: ?>>, memref<2xf32, strided<[1], offset: ?>>) outs(%view : memref<4xf32, 1>)
// CHECK-NEXT:       }
// CHECK-NEXT:       %subview_0 = memref.subview %alloc[%arg2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       memref.copy %view, %subview_0 : memref<4xf32, 1> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:     }
// CHECK-NEXT:     return %alloc : memref<8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
