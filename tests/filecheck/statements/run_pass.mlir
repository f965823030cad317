// `run_pass` runs upstream passes on the kernel: here the one that turns linalg ops into loops.
//
// SCHEDULE: run_pass("convert-linalg-to-loops")

func.func @f(%x: memref<8xf32>, %y: memref<8xf32>) {
  linalg.abs ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c8 step %c1 {
// CHECK-NEXT:       %0 = memref.load %arg0[%arg2] : memref<8xf32>
// CHECK-NEXT:       %1 = math.absf %0 : f32
// CHECK-NEXT:       memref.store %1, %arg1[%arg2] : memref<8xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
