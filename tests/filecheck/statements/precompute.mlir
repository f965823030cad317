// `precompute` splits a function that two calls share. Each call gets a buffer of its own, and one
// marked call fills them all.
//
// SCHEDULE: precompute(constant=[1, 2])

func.func private @layer(%x: memref<8xf32>, %w: memref<8xf32>) {
  %t = memref.alloc() : memref<8xf32>
  linalg.exp ins(%w : memref<8xf32>) outs(%t : memref<8xf32>)
  linalg.mul ins(%x, %t : memref<8xf32>, memref<8xf32>) outs(%x : memref<8xf32>)
  return
}

func.func @f(%x: memref<8xf32>, %v: memref<8xf32>, %w: memref<8xf32>) {
  call @layer(%x, %v) : (memref<8xf32>, memref<8xf32>) -> ()
  call @layer(%x, %w) : (memref<8xf32>, memref<8xf32>) -> ()
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func private @layer_prepare(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
// CHECK-NEXT:     linalg.exp ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @layer(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<8xf32>) {
// CHECK-NEXT:     linalg.mul ins(%arg0, %arg2 : memref<8xf32>, memref<8xf32>) outs(%arg0 : memref<8xf32>)
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @f_prepare(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<8xf32>, %arg3: memref<8xf32>) {
// CHECK-NEXT:     call @layer_prepare(%arg0, %arg2) : (memref<8xf32>, memref<8xf32>) -> ()
// CHECK-NEXT:     call @layer_prepare(%arg1, %arg3) : (memref<8xf32>, memref<8xf32>) -> ()
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func @f(%arg0: memref<8xf32>, %arg1: memref<8xf32> {transform_interp.constant}, %arg2: memref<8xf32> {transform_interp.constant}) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<8xf32>
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<8xf32>
// CHECK-NEXT:     call @f_prepare(%arg1, %arg2, %alloc, %alloc_0) {transform_interp.precomputed = 2 : index} : (memref<8xf32>, memref<8xf32>, memref<8xf32>, memref<8xf32>) -> ()
// CHECK-NEXT:     call @layer(%arg0, %arg1, %alloc) : (memref<8xf32>, memref<8xf32>, memref<8xf32>) -> ()
// CHECK-NEXT:     call @layer(%arg0, %arg2, %alloc_0) : (memref<8xf32>, memref<8xf32>, memref<8xf32>) -> ()
// CHECK-NEXT:     memref.dealloc %alloc : memref<8xf32>
// CHECK-NEXT:     memref.dealloc %alloc_0 : memref<8xf32>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
