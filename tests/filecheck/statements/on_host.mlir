// `on_host` outlines an op of a GPU program into a function that is marked to run on the CPU.
//
// TARGET: cuda:sm_80
// SCHEDULE: on_host(match("linalg.sqrt"))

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
// CHECK-NEXT:     linalg.abs ins(%arg0 : memref<8xf32>) outs(%alloc : memref<8xf32>)
// CHECK-NEXT:     %0 = call @on_host(%alloc) : (memref<8xf32>) -> memref<8xf32>
// CHECK-NEXT:     memref.dealloc %alloc : memref<8xf32>
// CHECK-NEXT:     return %0 : memref<8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @on_host(memref<8xf32>) -> memref<8xf32>
// CHECK-NEXT:   module @on_host.module attributes {transform_interp.outlined} {
// CHECK-NEXT:     func.func @on_host(%arg0: memref<8xf32>) -> memref<8xf32> attributes {transform_interp.host} {
// CHECK-NEXT:       %alloc = memref.alloc() {alignment = 64 : i64} : memref<8xf32>
// CHECK-NEXT:       linalg.sqrt ins(%arg0 : memref<8xf32>) outs(%alloc : memref<8xf32>)
// CHECK-NEXT:       return %alloc : memref<8xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT: }
