// `tensorize` replaces a tile by a foreign op on the same buffers, in their memory spaces.
//
// SCHEDULE: op = match("linalg.matvec")
// SCHEDULE: k = tile(op, [0, 2])
// SCHEDULE: stage(op, operand=1, at=k, space=1)
// SCHEDULE: tensorize(op, "npu.matvec")

func.func @f(%a: memref<8x6xf32>, %x: memref<6xf32>, %y: memref<8xf32>) {
  linalg.matvec ins(%a, %x : memref<8x6xf32>, memref<6xf32>) outs(%y : memref<8xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<8x6xf32>, %arg1: memref<6xf32>, %arg2: memref<8xf32>) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xf32, 1>
// CHECK-NEXT:     scf.for %arg3 = %c0 to %c6 step %c2 {
// CHECK-NEXT:       %subview = memref.subview %arg0[0, %arg3] [8, 2] [1, 1] : memref<8x6xf32> to memref<8x2xf32, strided<[6, 1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg1[%arg3] [2] [1] : memref<6xf32> to memref<2xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.copy ins(%subview_0 : memref<2xf32, strided<[1], offset: ?>>) outs(%alloc : memref<2xf32, 1>)
// CHECK-NEXT:       "npu.matvec"(%subview, %alloc, %arg2) : (memref<8x2xf32, strided<[6, 1], offset: ?>>, memref<2xf32, 1>, memref<8xf32>) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<2xf32, 1>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
