// In a steady state, slots and DMA tags come from a counter that the loop carries.
//
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: multibuffer(match("memref.alloc"), 3)
// SCHEDULE: pipeline(loop, engine="dma", peel=true)

!row = memref<4xf32>
!view = memref<4xf32, strided<[1], offset: ?>>
func.func @f(%x: memref<?x4xf32>, %sum: !row) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %x, %c0 : memref<?x4xf32>
  %buffer = memref.alloc() : !row
  scf.for %i = %c0 to %n step %c1 {
    %source = memref.subview %x[%i, 0] [1, 4] [1, 1] : memref<?x4xf32> to !view
    linalg.copy ins(%source : !view) outs(%buffer : !row)
    linalg.add ins(%sum, %buffer : !row, !row) outs(%sum : !row)
  }
  return
}

// CHECK:      #map = affine_map<()[s0] -> (s0 - 2)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: memref<?x4xf32>, %arg1: memref<4xf32>) {
// CHECK-NEXT:     %dim = memref.dim %arg0, %c0 : memref<?x4xf32>
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<192xi8>
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<3xi32>
// CHECK-NEXT:     %0 = arith.cmpi ugt, %dim, %c0 : index
// CHECK-NEXT:     scf.if %0 {
// CHECK-NEXT:       %view = memref.view %alloc[%c0][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %arg0[0, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1]>>
// CHECK-NEXT:       memref.dma_start %subview[%c0], %view[%c0], %c4, %alloc_0[%c0] : memref<4xf32, strided<[1]>>, memref<4xf32>, memref<3xi32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %1 = arith.cmpi ugt, %dim, %c1 : index
// CHECK-NEXT:     scf.if %1 {
// CHECK-NEXT:       %view = memref.view %alloc[%c64][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %arg0[1, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: 4>>
// CHECK-NEXT:       memref.dma_start %subview[%c0], %view[%c0], %c4, %alloc_0[%c1] : memref<4xf32, strided<[1], offset: 4>>, memref<4xf32>, memref<3xi32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %2 = affine.apply #map()[%dim]
// CHECK-NEXT:     %3 = arith.cmpi sgt, %2, %c0 : index
// CHECK-NEXT:     %4 = arith.select %3, %2, %c0 : index
// CHECK-NEXT:     %5 = scf.for %arg2 = %c0 to %4 step %c1 iter_args(%arg3 = %c0) -> (index) {
// CHECK-NEXT:       %6 = arith.addi %arg3, %c1 : index
// CHECK-NEXT:       %7 = arith.cmpi ult, %arg3, %c2 : index
// CHECK-NEXT:       %8 = arith.select %7, %6, %c0 : index
// CHECK-NEXT:       %9 = arith.subi %arg3, %c1 : index
// CHECK-NEXT:       %10 = arith.cmpi ult, %arg3, %c1 : index
// CHECK-NEXT:       %11 = arith.select %10, %c2, %9 : index
// CHECK-NEXT:       %12 = arith.addi %arg2, %c2 : index
// CHECK-NEXT:       %13 = arith.muli %11, %c64 : index
// CHECK-NEXT:       %view = memref.view %alloc[%13][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %arg0[%12, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       memref.dma_start %subview[%c0], %view[%c0], %c4, %alloc_0[%11] : memref<4xf32, strided<[1], offset: ?>>, memref<4xf32>, memref<3xi32>
// CHECK-NEXT:       memref.dma_wait %alloc_0[%arg3], %c4 : memref<3xi32>
// CHECK-NEXT:       %14 = arith.muli %arg3, %c64 : index
// CHECK-NEXT:       %view_1 = memref.view %alloc[%14][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:       linalg.add ins(%arg1, %view_1 : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:       scf.yield %8 : index
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.for %arg2 = %4 to %dim step %c1 {
// CHECK-NEXT:       %6 = arith.remui %arg2, %c3 : index
// CHECK-NEXT:       memref.dma_wait %alloc_0[%6], %c4 : memref<3xi32>
// CHECK-NEXT:       %7 = arith.muli %6, %c64 : index
// CHECK-NEXT:       %view = memref.view %alloc[%7][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:       linalg.add ins(%arg1, %view : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc_0 : memref<3xi32>
// CHECK-NEXT:     memref.dealloc %alloc : memref<192xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
