// `outline` moves an op into a function in a separate module, and leaves a call and a declaration.
//
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: outline(op, name="magnitude")

func.func @f(%x: memref<8xf32>, %y: memref<8xf32>) {
  linalg.abs ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
// CHECK-NEXT:     call @magnitude(%arg0, %arg1) : (memref<8xf32>, memref<8xf32>) -> ()
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @magnitude(memref<8xf32>, memref<8xf32>)
// CHECK-NEXT:   module @magnitude.module attributes {transform_interp.outlined} {
// CHECK-NEXT:     func.func @magnitude(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
// CHECK-NEXT:       linalg.abs ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
// CHECK-NEXT:       return
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT: }
