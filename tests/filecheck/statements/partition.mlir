// `partition` gives two identical layers one function.
//
// SCHEDULE: partition()

!t = tensor<4x4xf32>
func.func @f(%x: !t, %v: !t, %w: !t) -> !t {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !t
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !t) -> !t
  %a = linalg.matmul ins(%x, %v : !t, !t) outs(%zeros : !t) -> !t
  %b = linalg.abs ins(%a : !t) outs(%empty : !t) -> !t
  %c = linalg.matmul ins(%b, %w : !t, !t) outs(%zeros : !t) -> !t
  %d = linalg.abs ins(%c : !t) outs(%empty : !t) -> !t
  return %d : !t
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<4x4xf32>, %arg1: memref<4x4xf32>, %arg2: memref<4x4xf32>) -> memref<4x4xf32> {
// CHECK-NEXT:     %0 = call @region_0(%arg0, %arg1) : (memref<4x4xf32>, memref<4x4xf32>) -> memref<4x4xf32>
// CHECK-NEXT:     %1 = call @region_0(%0, %arg2) : (memref<4x4xf32>, memref<4x4xf32>) -> memref<4x4xf32>
// CHECK-NEXT:     memref.dealloc %0 : memref<4x4xf32>
// CHECK-NEXT:     return %1 : memref<4x4xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @region_0(%arg0: memref<4x4xf32>, %arg1: memref<4x4xf32>) -> memref<4x4xf32> {
// CHECK-NEXT:     %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<4x4xf32>
// CHECK-NEXT:     linalg.fill ins(%cst : f32) outs(%alloc : memref<4x4xf32>)
// CHECK-NEXT:     linalg.matmul ins(%arg0, %arg1 : memref<4x4xf32>, memref<4x4xf32>) outs(%alloc : memref<4x4xf32>)
// CHECK-NEXT:     linalg.abs ins(%alloc : memref<4x4xf32>) outs(%alloc : memref<4x4xf32>)
// CHECK-NEXT:     return %alloc : memref<4x4xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
