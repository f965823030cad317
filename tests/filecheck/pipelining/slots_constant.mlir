// In a loop that is unrolled by the depth, slots and DMA tags are constants, and the slots' views
// are made before the loop.
//
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: multibuffer(match("memref.alloc"), 2)
// SCHEDULE: pipeline(loop, engine="dma")
// SCHEDULE: unroll(loop, 2)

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

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<?x4xf32>, %arg1: memref<4xf32>) {
// CHECK-NEXT:     %dim = memref.dim %arg0, %c0 : memref<?x4xf32>
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<128xi8>
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
// CHECK-NEXT:     %0 = arith.cmpi ugt, %dim, %c0 : index
// CHECK-NEXT:     scf.if %0 {
// CHECK-NEXT:       %view_2 = memref.view %alloc[%c0][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %arg0[0, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1]>>
// CHECK-NEXT:       memref.dma_start %subview[%c0], %view_2[%c0], %c4, %alloc_0[%c0] : memref<4xf32, strided<[1]>>, memref<4xf32>, memref<2xi32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %1 = arith.remui %dim, %c2 : index
// CHECK-NEXT:     %2 = arith.subi %dim, %1 : index
// CHECK-NEXT:     %view = memref.view %alloc[%c64][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:     %view_1 = memref.view %alloc[%c0][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:     scf.for %arg2 = %c0 to %2 step %c2 {
// CHECK-NEXT:       %3 = arith.addi %arg2, %c1 : index
// CHECK-NEXT:       %4 = arith.cmpi ult, %3, %dim : index
// CHECK-NEXT:       scf.if %4 {
// CHECK-NEXT:         %subview = memref.subview %arg0[%3, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         memref.dma_start %subview[%c0], %view[%c0], %c4, %alloc_0[%c1] : memref<4xf32, strided<[1], offset: ?>>, memref<4xf32>, memref<2xi32>
// CHECK-NEXT:       }
// CHECK-NEXT:       memref.dma_wait %alloc_0[%c0], %c4 : memref<2xi32>
// CHECK-NEXT:       linalg.add ins(%arg1, %view_1 : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:       %5 = arith.addi %arg2, %c2 : index
// CHECK-NEXT:       %6 = arith.cmpi ult, %5, %dim : index
// CHECK-NEXT:       scf.if %6 {
// CHECK-NEXT:         %subview = memref.subview %arg0[%5, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         memref.dma_start %subview[%c0], %view_1[%c0], %c4, %alloc_0[%c0] : memref<4xf32, strided<[1], offset: ?>>, memref<4xf32>, memref<2xi32>
// CHECK-NEXT:       }
// CHECK-NEXT:       memref.dma_wait %alloc_0[%c1], %c4 : memref<2xi32>
// CHECK-NEXT:       linalg.add ins(%arg1, %view : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.for %arg2 = %2 to %dim step %c1 {
// CHECK-NEXT:       %3 = arith.remui %arg2, %c2 : index
// CHECK-NEXT:       memref.dma_wait %alloc_0[%3], %c4 : memref<2xi32>
// CHECK-NEXT:       %4 = arith.muli %3, %c64 : index
// CHECK-NEXT:       %view_2 = memref.view %alloc[%4][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       linalg.add ins(%arg1, %view_2 : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc_0 : memref<2xi32>
// CHECK-NEXT:     memref.dealloc %alloc : memref<128xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
