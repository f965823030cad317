// `fuse` moves a producer into its consumer's loop, where it computes only the tile that the
// iteration uses.
//
// SCHEDULE: fuse(match("linalg.abs"), into=tile(match("linalg.sqrt"), [4]))

!t = tensor<8xf32>
func.func @f(%x: !t) -> !t {
  %empty = tensor.empty() : !t
  %y = linalg.abs ins(%x : !t) outs(%empty : !t) -> !t
  %other = tensor.empty() : !t
  %z = linalg.sqrt ins(%y : !t) outs(%other : !t) -> !t
  return %z : !t
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<8xf32>) -> memref<8xf32> {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<8xf32>
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
// CHECK-NEXT:     scf.for %arg1 = %c0 to %c8 step %c4 {
// CHECK-NEXT:       %subview = memref.subview %alloc[%arg1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_1 = memref.subview %arg0[%arg1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.abs ins(%subview_1 : memref<4xf32, strided<[1], offset: ?>>) outs(%alloc_0 : memref<4xf32>)
// CHECK-NEXT:       linalg.sqrt ins(%alloc_0 : memref<4xf32>) outs(%subview : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc_0 : memref<4xf32>
// CHECK-NEXT:     return %alloc : memref<8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
