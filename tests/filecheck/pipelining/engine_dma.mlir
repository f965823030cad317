// The DMA engine starts a tagged transfer for each copy, and waits for the tag before the compute
// uses the slot. Each iteration in flight has its own tag.
//
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 2)
// SCHEDULE: pipeline(loop, engine="dma")

!row = memref<4xf32>
!view = memref<4xf32, strided<[1], offset: ?>>
func.func @f(%x: memref<?x4xf32>, %sum: !row, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buffer = memref.alloc() : !row
  scf.for %i = %c0 to %n step %c1 {
    %source = memref.subview %x[%i, 0] [1, 4] [1, 1] : memref<?x4xf32> to !view
    linalg.copy ins(%source : !view) outs(%buffer : !row)
    linalg.add ins(%sum, %buffer : !row, !row) outs(%sum : !row)
  }
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<?x4xf32>, %arg1: memref<4xf32>, %arg2: index) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<128xi8>
// CHECK-NEXT:     %0 = arith.cmpi sgt, %arg2, %c0 : index
// CHECK-NEXT:     %1 = arith.select %0, %arg2, %c0 : index
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
// CHECK-NEXT:     %2 = arith.cmpi ugt, %1, %c0 : index
// CHECK-NEXT:     scf.if %2 {
// CHECK-NEXT:       %view = memref.view %alloc[%c0][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %arg0[0, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1]>>
// CHECK-NEXT:       memref.dma_start %subview[%c0], %view[%c0], %c4, %alloc_0[%c0] : memref<4xf32, strided<[1]>>, memref<4xf32>, memref<2xi32>
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.for %arg3 = %c0 to %arg2 step %c1 {
// CHECK-NEXT:       %3 = arith.addi %arg3, %c1 : index
// CHECK-NEXT:       %4 = arith.cmpi ult, %3, %1 : index
// CHECK-NEXT:       scf.if %4 {
// CHECK-NEXT:         %7 = arith.remui %3, %c2 : index
// CHECK-NEXT:         %8 = arith.muli %7, %c64 : index
// CHECK-NEXT:         %view_1 = memref.view %alloc[%8][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:         %subview = memref.subview %arg0[%3, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         memref.dma_start %subview[%c0], %view_1[%c0], %c4, %alloc_0[%7] : memref<4xf32, strided<[1], offset: ?>>, memref<4xf32>, memref<2xi32>
// CHECK-NEXT:       }
// CHECK-NEXT:       %5 = arith.remui %arg3, %c2 : index
// CHECK-NEXT:       memref.dma_wait %alloc_0[%5], %c4 : memref<2xi32>
// CHECK-NEXT:       %6 = arith.muli %5, %c64 : index
// CHECK-NEXT:       %view = memref.view %alloc[%6][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       linalg.add ins(%arg1, %view : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc_0 : memref<2xi32>
// CHECK-NEXT:     memref.dealloc %alloc : memref<128xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
