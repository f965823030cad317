// At the end of the schedule, the placeholder that picks a slot becomes a remainder by the depth.
// It counts iterations, whatever the loop's lower bound and step.
//
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 3)

!row = memref<4xf32>
!view = memref<4xf32, strided<[1], offset: ?>>
func.func @f(%x: memref<?x4xf32>, %sum: !row, %n: index) {
  %c5 = arith.constant 5 : index
  %c2 = arith.constant 2 : index
  %buffer = memref.alloc() : !row
  scf.for %i = %c5 to %n step %c2 {
    %source = memref.subview %x[%i, 0] [1, 4] [1, 1] : memref<?x4xf32> to !view
    linalg.copy ins(%source : !view) outs(%buffer : !row)
    linalg.add ins(%sum, %buffer : !row, !row) outs(%sum : !row)
  }
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<?x4xf32>, %arg1: memref<4xf32>, %arg2: index) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<192xi8>
// CHECK-NEXT:     scf.for %arg3 = %c5 to %arg2 step %c2 {
// CHECK-NEXT:       %0 = arith.subi %arg3, %c5 : index
// CHECK-NEXT:       %1 = arith.divui %0, %c2 : index
// CHECK-NEXT:       %2 = arith.remui %1, %c3 : index
// CHECK-NEXT:       %3 = arith.muli %2, %c64 : index
// CHECK-NEXT:       %view = memref.view %alloc[%3][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg3, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view : memref<4xf32>)
// CHECK-NEXT:       linalg.add ins(%arg1, %view : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<192xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
