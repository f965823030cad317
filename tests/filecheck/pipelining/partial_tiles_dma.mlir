// The next tile's offset is `k + 32`, and a DMA wait computes the size of its tile again. In the
// steady state that tile is a whole one, so the size is a constant.
//
// SCHEDULE: add = match("linalg.add")
// SCHEDULE: k = tile(add, [32])
// SCHEDULE: multibuffer(stage(add, operand=0, at=k), 2)
// SCHEDULE: pipeline(k, engine="dma", peel=true)
// KEEP: arith|affine|scf|dma_wait|alloc\(

!all = memref<?xf32>
func.func @f(%x: !all, %sum: !all) {
  linalg.add ins(%x, %sum : !all, !all) outs(%sum : !all)
  return
}

// CHECK:      #map = affine_map<()[s0] -> (32, s0)>
// CHECK-NEXT: #map1 = affine_map<()[s0] -> (s0 - 1)>
// CHECK-NEXT: #map2 = affine_map<(d0)[s0] -> (-d0 + s0, 32)>
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<256xi8>
// CHECK-NEXT:     %0 = arith.ceildivui %dim, %c32 : index
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
// CHECK-NEXT:     %1 = arith.cmpi ugt, %0, %c0 : index
// CHECK-NEXT:     scf.if %1 {
// CHECK-NEXT:       %7 = affine.min #map()[%dim]
// CHECK-NEXT:       %8 = arith.cmpi sgt, %7, %c0 : index
// CHECK-NEXT:       scf.if %8 {
// CHECK-NEXT:     %2 = affine.apply #map1()[%0]
// CHECK-NEXT:     %3 = arith.muli %2, %c32 : index
// CHECK-NEXT:     %4 = arith.cmpi sgt, %2, %c0 : index
// CHECK-NEXT:     %5 = arith.select %4, %3, %c0 : index
// CHECK-NEXT:     %6 = scf.for %arg2 = %c0 to %5 step %c32 iter_args(%arg3 = %c0) -> (index) {
// CHECK-NEXT:       %7 = arith.subi %c1, %arg3 : index
// CHECK-NEXT:       %8 = arith.addi %arg2, %c32 : index
// CHECK-NEXT:       %9 = affine.min #map2(%8)[%dim]
// CHECK-NEXT:       %10 = arith.muli %7, %c128 : index
// CHECK-NEXT:       memref.dma_wait %alloc_0[%arg3], %c32 : memref<2xi32>
// CHECK-NEXT:       %11 = arith.muli %arg3, %c128 : index
// CHECK-NEXT:       scf.yield %7 : index
// CHECK-NEXT:     scf.for %arg2 = %5 to %dim step %c32 {
// CHECK-NEXT:       %7 = arith.divui %arg2, %c32 : index
// CHECK-NEXT:       %8 = arith.remui %7, %c2 : index
// CHECK-NEXT:       %9 = arith.subi %dim, %arg2 : index
// CHECK-NEXT:       memref.dma_wait %alloc_0[%8], %9 : memref<2xi32>
// CHECK-NEXT:       %10 = arith.muli %8, %c128 : index
