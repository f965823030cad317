// An epilogue loop runs the write-backs that are left after the last iteration. The guard compares
// as unsigned, so it also skips iterations before the first.
//
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 3)
// SCHEDULE: pipeline(loop)

!row = memref<4xf32>
!view = memref<4xf32, strided<[1], offset: ?>>
func.func @f(%x: memref<?x4xf32>, %y: memref<?x4xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buffer = memref.alloc() : !row
  scf.for %i = %c0 to %n step %c1 {
    %source = memref.subview %x[%i, 0] [1, 4] [1, 1] : memref<?x4xf32> to !view
    %target = memref.subview %y[%i, 0] [1, 4] [1, 1] : memref<?x4xf32> to !view
    linalg.abs ins(%source : !view) outs(%buffer : !row)
    linalg.copy ins(%buffer : !row) outs(%target : !view)
  }
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<?x4xf32>, %arg1: memref<?x4xf32>, %arg2: index) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<192xi8>
// CHECK-NEXT:     %0 = arith.cmpi sgt, %arg2, %c0 : index
// CHECK-NEXT:     %1 = arith.select %0, %arg2, %c0 : index
// CHECK-NEXT:     scf.for %arg3 = %c0 to %arg2 step %c1 {
// CHECK-NEXT:       %3 = arith.addi %arg3, %c-3 : index
// CHECK-NEXT:       %4 = arith.cmpi ult, %3, %1 : index
// CHECK-NEXT:       scf.if %4 {
// CHECK-NEXT:         %7 = arith.remui %3, %c3 : index
// CHECK-NEXT:         %8 = arith.muli %7, %c64 : index
// CHECK-NEXT:         %view_0 = memref.view %alloc[%8][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:         %subview_1 = memref.subview %arg1[%3, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.copy ins(%view_0 : memref<4xf32>) outs(%subview_1 : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:       }
// CHECK-NEXT:       %5 = arith.remui %arg3, %c3 : index
// CHECK-NEXT:       %6 = arith.muli %5, %c64 : index
// CHECK-NEXT:       %view = memref.view %alloc[%6][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg3, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.abs ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     %2 = arith.addi %1, %c3 : index
// CHECK-NEXT:     scf.for %arg3 = %1 to %2 step %c1 {
// CHECK-NEXT:       %3 = arith.addi %arg3, %c-3 : index
// CHECK-NEXT:       %4 = arith.cmpi ult, %3, %1 : index
// CHECK-NEXT:       scf.if %4 {
// CHECK-NEXT:         %5 = arith.remui %3, %c3 : index
// CHECK-NEXT:         %6 = arith.muli %5, %c64 : index
// CHECK-NEXT:         %view = memref.view %alloc[%6][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:         %subview = memref.subview %arg1[%3, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.copy ins(%view : memref<4xf32>) outs(%subview : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<192xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
