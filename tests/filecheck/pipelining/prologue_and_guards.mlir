// A prologue loop runs the first `depth - 1` copies. There and in the main loop, a copy is guarded
// by the trip count, so that none runs for an iteration past the end.
//
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 3)
// SCHEDULE: pipeline(loop)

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
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<192xi8>
// CHECK-NEXT:     %0 = arith.cmpi sgt, %arg2, %c0 : index
// CHECK-NEXT:     %1 = arith.select %0, %arg2, %c0 : index
// CHECK-NEXT:     scf.for %arg3 = %c-2 to %c0 step %c1 {
// CHECK-NEXT:       %2 = arith.addi %arg3, %c2 : index
// CHECK-NEXT:       %3 = arith.cmpi ult, %2, %1 : index
// CHECK-NEXT:       scf.if %3 {
// CHECK-NEXT:         %4 = arith.remui %2, %c3 : index
// CHECK-NEXT:         %5 = arith.muli %4, %c64 : index
// CHECK-NEXT:         %view = memref.view %alloc[%5][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:         %subview = memref.subview %arg0[%2, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view : memref<4xf32>)
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.for %arg3 = %c0 to %arg2 step %c1 {
// CHECK-NEXT:       %2 = arith.addi %arg3, %c2 : index
// CHECK-NEXT:       %3 = arith.cmpi ult, %2, %1 : index
// CHECK-NEXT:       scf.if %3 {
// CHECK-NEXT:         %6 = arith.remui %2, %c3 : index
// CHECK-NEXT:         %7 = arith.muli %6, %c64 : index
// CHECK-NEXT:         %view_0 = memref.view %alloc[%7][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:         %subview = memref.subview %arg0[%2, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view_0 : memref<4xf32>)
// CHECK-NEXT:       }
// CHECK-NEXT:       %4 = arith.remui %arg3, %c3 : index
// CHECK-NEXT:       %5 = arith.muli %4, %c64 : index
// CHECK-NEXT:       %view = memref.view %alloc[%5][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:       linalg.add ins(%arg1, %view : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<192xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
