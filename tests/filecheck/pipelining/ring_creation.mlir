// A ring is one byte buffer, and a slot is a view into it, aligned to 64 bytes. A placeholder op
// picks the slot from the iteration's number, so that later statements can find it.
//
// SHOW: unfinished IR
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 3)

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
// CHECK-NEXT:     scf.for %arg3 = %c0 to %arg2 step %c1 {
// CHECK-NEXT:       %0 = arith.subi %arg3, %c0 : index
// CHECK-NEXT:       %1 = arith.divui %0, %c1 : index
// CHECK-NEXT:       %2 = "transform_interp.slot"(%1, %c3) : (index, index) -> index
// CHECK-NEXT:       %3 = arith.muli %2, %c64 : index
// CHECK-NEXT:       %view = memref.view %alloc[%3][] : memref<192xi8> to memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg3, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view : memref<4xf32>)
// CHECK-NEXT:       linalg.add ins(%arg1, %view : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
