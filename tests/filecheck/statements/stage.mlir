// `stage` gives an iteration's part of an operand a buffer of its own. An input is copied in, and
// an output that the op overwrites is only copied out.
//
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: i = tile(op, [4])
// SCHEDULE: stage(op, operand=0, at=i, space=3)
// SCHEDULE: stage(op, operand=1, at=i)

func.func @f(%x: memref<8xf32>, %y: memref<8xf32>) {
  linalg.abs ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<4xf32, 3>
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c8 step %c4 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_1 = memref.subview %arg1[%arg2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%alloc : memref<4xf32, 3>)
// CHECK-NEXT:       linalg.abs ins(%alloc : memref<4xf32, 3>) outs(%alloc_0 : memref<4xf32>)
// CHECK-NEXT:       linalg.copy ins(%alloc_0 : memref<4xf32>) outs(%subview_1 : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc_0 : memref<4xf32>
// CHECK-NEXT:     memref.dealloc %alloc : memref<4xf32, 3>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
