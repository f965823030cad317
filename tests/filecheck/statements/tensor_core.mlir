// `tensor_core` marks a warp's contraction of inputs in shared memory, for code generation to use
// `mma.sync`.
//
// TARGET: cuda:sm_80
// SCHEDULE: op = match("contraction")
// SCHEDULE: i = tile(op, [16])
// SCHEDULE: stage(op, operand=0, at=i, space="shared")
// SCHEDULE: stage(op, operand=1, at=i, space="shared")
// SCHEDULE: map_blocks(i)
// SCHEDULE: map_warps(tile(op, [0, 16]))
// SCHEDULE: tensor_core(op)

func.func @f(%a: memref<32x16xf16>, %b: memref<16x32xf16>, %c: memref<32x32xf32>) {
  linalg.matmul ins(%a, %b : memref<32x16xf16>, memref<16x32xf16>) outs(%c : memref<32x32xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<32x16xf16>, %arg1: memref<16x32xf16>, %arg2: memref<32x32xf32>) {
// CHECK-NEXT:     scf.for %arg3 = %c0 to %c32 step %c16 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg3, 0] [16, 16] [1, 1] : memref<32x16xf16> to memref<16x16xf16, strided<[16, 1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg2[%arg3, 0] [16, 32] [1, 1] : memref<32x32xf32> to memref<16x32xf32, strided<[32, 1], offset: ?>>
// CHECK-NEXT:       %alloc = memref.alloc() {alignment = 64 : i64} : memref<16x16xf16, 3>
// CHECK-NEXT:       linalg.copy ins(%subview : memref<16x16xf16, strided<[16, 1], offset: ?>>) outs(%alloc : memref<16x16xf16, 3>)
// CHECK-NEXT:       %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<16x32xf16, 3>
// CHECK-NEXT:       linalg.copy ins(%arg1 : memref<16x32xf16>) outs(%alloc_1 : memref<16x32xf16, 3>)
// CHECK-NEXT:       scf.for %arg4 = %c0 to %c32 step %c16 {
// CHECK-NEXT:         %subview_2 = memref.subview %alloc_1[0, %arg4] [16, 16] [1, 1] : memref<16x32xf16, 3> to memref<16x16xf16, strided<[32, 1], offset: ?>, 3>
// CHECK-NEXT:         %subview_3 = memref.subview %subview_0[0, %arg4] [16, 16] [1, 1] : memref<16x32xf32, strided<[32, 1], offset: ?>> to memref<16x16xf32, strided<[32, 1], offset: ?>>
// CHECK-NEXT:         linalg.matmul {transform_interp.registers = "tensor core"} ins(%alloc, %subview_2 : memref<16x16xf16, 3>, memref<16x16xf16, strided<[32, 1], offset: ?>, 3>) outs(%subview_3 : memref<16x16xf32, strided<[32, 1], offset: ?>>)
// CHECK-NEXT:       } {transform_interp.mapping = "warps"}
// CHECK-NEXT:       memref.dealloc %alloc_1 : memref<16x32xf16, 3>
// CHECK-NEXT:       memref.dealloc %alloc : memref<16x16xf16, 3>
// CHECK-NEXT:     } {transform_interp.mapping = "blocks"}
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
