// `multibuffer` turns a buffer into a ring, and iteration `n` takes slot `n % depth`. On tensors it
// waits for the bufferization.
//
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: multibuffer(stage(op, operand=0, at=tile(op, [4])), 3)

func.func @f(%x: tensor<32xf32>) -> tensor<32xf32> {
  %empty = tensor.empty() : tensor<32xf32>
  %y = linalg.abs ins(%x : tensor<32xf32>) outs(%empty : tensor<32xf32>) -> tensor<32xf32>
  return %y : tensor<32xf32>
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<32xf32>) -> memref<32xf32> {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<32xf32>
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<192xi8>
// CHECK-NEXT:     scf.for %arg1 = %c0 to %c32 step %c4 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg1] [4] [1] : memref<32xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_1 = memref.subview %alloc[%arg1] [4] [1] : memref<32xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %0 = arith.divui %arg1, %c4 : index
// CHECK-NEXT:       %1 = arith.remui %0, %c3 : index
// CHECK-NEXT:       %2 = arith.muli %1, %c64 : index
// CHECK-NEXT:       %view = memref.view %alloc_0[%2][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:       linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view : memref<4xf32>)
// CHECK-NEXT:       linalg.abs ins(%view : memref<4xf32>) outs(%subview_1 : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc_0 : memref<192xi8>
// CHECK-NEXT:     return %alloc : memref<32xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
