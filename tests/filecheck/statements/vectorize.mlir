// `vectorize` turns a tile into vector code. The reduction loop carries the sums in a register, and
// they are added to the output after it.
//
// SCHEDULE: op = match("linalg.vecmat")
// SCHEDULE: tile(op, [0, 1])
// SCHEDULE: vectorize(op)

func.func @f(%x: memref<3xf32>, %a: memref<3x8xf32>, %y: memref<8xf32>) {
  linalg.vecmat ins(%x, %a : memref<3xf32>, memref<3x8xf32>) outs(%y : memref<8xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<3xf32>, %arg1: memref<3x8xf32>, %arg2: memref<8xf32>) {
// CHECK-NEXT:     %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:     %cst_0 = arith.constant dense<-0.000000e+00> : vector<8xf32>
// CHECK-NEXT:     %0 = scf.for %arg3 = %c0 to %c3 step %c1 iter_args(%arg4 = %cst_0) -> (vector<8xf32>) {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg3] [1] [1] : memref<3xf32> to memref<1xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_1 = memref.subview %arg1[%arg3, 0] [1, 8] [1, 1] : memref<3x8xf32> to memref<1x8xf32, strided<[8, 1], offset: ?>>
// CHECK-NEXT:       %3 = memref.load %subview[%c0] : memref<1xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %4 = vector.transfer_read %subview_1[%c0, %c0], %cst {in_bounds = [true]} : memref<1x8xf32, strided<[8, 1], offset: ?>>, vector<8xf32>
// CHECK-NEXT:       %5 = vector.broadcast %3 : f32 to vector<8xf32>
// CHECK-NEXT:       %6 = vector.fma %5, %4, %arg4 : vector<8xf32>
// CHECK-NEXT:       scf.yield %6 : vector<8xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %1 = vector.transfer_read %arg2[%c0], %cst {in_bounds = [true]} : memref<8xf32>, vector<8xf32>
// CHECK-NEXT:     %2 = arith.addf %1, %0 : vector<8xf32>
// CHECK-NEXT:     vector.transfer_write %2, %arg2[%c0] {in_bounds = [true]} : vector<8xf32>, memref<8xf32>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
