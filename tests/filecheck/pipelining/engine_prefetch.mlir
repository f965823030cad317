// The prefetch engine runs each copy just before its own compute, and prefetches its source `depth
// - 1` iterations earlier.
//
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 2)
// SCHEDULE: pipeline(loop, engine="prefetch")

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
// CHECK-NEXT:     scf.for %arg3 = %c0 to %arg2 step %c1 {
// CHECK-NEXT:       %2 = arith.remui %arg3, %c2 : index
// CHECK-NEXT:       %3 = arith.muli %2, %c64 : index
// CHECK-NEXT:       %view = memref.view %alloc[%3][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg3, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view : memref<4xf32>)
// CHECK-NEXT:       %4 = arith.addi %arg3, %c1 : index
// CHECK-NEXT:       %5 = arith.cmpi ult, %4, %1 : index
// CHECK-NEXT:       %6 = arith.select %5, %4, %arg3 : index
// CHECK-NEXT:       %subview_0 = memref.subview %arg0[%6, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<1x4xf32, strided<[4, 1], offset: ?>>
// CHECK-NEXT:       %7 = arith.select %5, %c2, %c0 : index
// CHECK-NEXT:       scf.for %arg4 = %c0 to %7 step %c1 {
// CHECK-NEXT:         %8 = arith.muli %arg4, %c16 : index
// CHECK-NEXT:         %9 = arith.minui %8, %c3 : index
// CHECK-NEXT:         memref.prefetch %subview_0[%c0, %9], read, locality<2>, data : memref<1x4xf32, strided<[4, 1], offset: ?>>
// CHECK-NEXT:       }
// CHECK-NEXT:       linalg.add ins(%arg1, %view : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<128xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
