// `run_sequence` runs a named sequence of the transform dialect, and returns the handles that it
// yields. This one tiles the reduction by 32, and its loop is then unrolled.
//
// SCHEDULE: tiled, loop = run_sequence("upstream_tiling.mlir", "tile_reduction", match("linalg.matmul"))
// SCHEDULE: unroll(loop, 2)

func.func @f(%a: memref<2x128xf32>, %b: memref<128x2xf32>, %c: memref<2x2xf32>) {
  linalg.matmul ins(%a, %b : memref<2x128xf32>, memref<128x2xf32>) outs(%c : memref<2x2xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<2x128xf32>, %arg1: memref<128x2xf32>, %arg2: memref<2x2xf32>) {
// CHECK-NEXT:     scf.for %arg3 = %c0 to %c128 step %c64 {
// CHECK-NEXT:       %subview = memref.subview %arg0[0, %arg3] [2, 32] [1, 1] : memref<2x128xf32> to memref<2x32xf32, strided<[128, 1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg1[%arg3, 0] [32, 2] [1, 1] : memref<128x2xf32> to memref<32x2xf32, strided<[2, 1], offset: ?>>
// CHECK-NEXT:       linalg.matmul ins(%subview, %subview_0 : memref<2x32xf32, strided<[128, 1], offset: ?>>, memref<32x2xf32, strided<[2, 1], offset: ?>>) outs(%arg2 : memref<2x2xf32>)
// CHECK-NEXT:       %0 = arith.addi %arg3, %c32 : index
// CHECK-NEXT:       %subview_1 = memref.subview %arg0[0, %0] [2, 32] [1, 1] : memref<2x128xf32> to memref<2x32xf32, strided<[128, 1], offset: ?>>
// CHECK-NEXT:       %subview_2 = memref.subview %arg1[%0, 0] [32, 2] [1, 1] : memref<128x2xf32> to memref<32x2xf32, strided<[2, 1], offset: ?>>
// CHECK-NEXT:       linalg.matmul ins(%subview_1, %subview_2 : memref<2x32xf32, strided<[128, 1], offset: ?>>, memref<32x2xf32, strided<[2, 1], offset: ?>>) outs(%arg2 : memref<2x2xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
