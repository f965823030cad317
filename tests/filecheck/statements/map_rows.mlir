// `map_rows` maps a loop to blocks, and notes how many threads they have and what each holds.
//
// TARGET: cuda:sm_80
// SCHEDULE: map_rows(tile(match("linalg.reduce"), [4]), threads=128)

func.func @f(%x: memref<32x?xf32>, %sums: memref<32xf32>) {
  linalg.reduce { arith.addf } ins(%x : memref<32x?xf32>) outs(%sums : memref<32xf32>) dimensions = [1]
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<32x?xf32>, %arg1: memref<32xf32>) {
// CHECK-NEXT:     %dim = memref.dim %arg0, %c1 : memref<32x?xf32>
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c32 step %c4 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg2, 0] [4, %dim] [1, 1] : memref<32x?xf32> to memref<4x?xf32, strided<[?, 1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg1[%arg2] [4] [1] : memref<32xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.reduce { arith.addf } ins(%subview : memref<4x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_0 : memref<4xf32, strided<[1], offset: ?>>) dimensions = [1]
// CHECK-NEXT:     } {transform_interp.mapping = "blocks", transform_interp.rows = array<i32: 128, 32>}
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
