// `hoist` moves the copy of the vector, which is the same in every iteration, before the loop.
//
// SCHEDULE: op = match("linalg.matvec")
// SCHEDULE: i = tile(op, [2])
// SCHEDULE: hoist(stage(op, operand=1, at=i), out_of=i)

func.func @f(%a: memref<4x8xf32>, %x: memref<8xf32>, %y: memref<4xf32>) {
  linalg.matvec ins(%a, %x : memref<4x8xf32>, memref<8xf32>) outs(%y : memref<4xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<4x8xf32>, %arg1: memref<8xf32>, %arg2: memref<4xf32>) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<8xf32>
// CHECK-NEXT:     linalg.copy ins(%arg1 : memref<8xf32>) outs(%alloc : memref<8xf32>)
// CHECK-NEXT:     scf.for %arg3 = %c0 to %c4 step %c2 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg3, 0] [2, 8] [1, 1] : memref<4x8xf32> to memref<2x8xf32, strided<[8, 1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg2[%arg3] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.matvec ins(%subview, %alloc : memref<2x8xf32, strided<[8, 1], offset: ?>>, memref<8xf32>) outs(%subview_0 : memref<2xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<8xf32>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
