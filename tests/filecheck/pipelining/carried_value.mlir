// A copy that needs a loop-carried value keeps its own copy of that value in memory, and advances
// it as it runs ahead.
//
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 2)
// SCHEDULE: pipeline(loop)

!row = memref<4xf32>
!view = memref<4xf32, strided<[1], offset: ?>>
func.func @f(%x: memref<?x4xf32>, %sum: !row, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buffer = memref.alloc() : !row
  scf.for %i = %c0 to %n step %c1 iter_args(%at = %c0) -> index {
    %source = memref.subview %x[%at, 0] [1, 4] [1, 1] : memref<?x4xf32> to !view
    linalg.copy ins(%source : !view) outs(%buffer : !row)
    linalg.add ins(%sum, %buffer : !row, !row) outs(%sum : !row)
    %next = arith.addi %at, %i : index
    scf.yield %next : index
  }
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<?x4xf32>, %arg1: memref<4xf32>, %arg2: index) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<128xi8>
// CHECK-NEXT:     %0 = arith.cmpi sgt, %arg2, %c0 : index
// CHECK-NEXT:     %1 = arith.select %0, %arg2, %c0 : index
// CHECK-NEXT:     %2 = arith.cmpi ugt, %1, %c0 : index
// CHECK-NEXT:     scf.if %2 {
// CHECK-NEXT:       %view = memref.view %alloc[%c0][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %arg0[0, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1]>>
// CHECK-NEXT:       linalg.copy ins(%subview : memref<4xf32, strided<[1]>>) outs(%view : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     %3:2 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %c0, %arg5 = %c0) -> (index, index) {
// CHECK-NEXT:       %4 = arith.addi %arg3, %c1 : index
// CHECK-NEXT:       %5 = arith.cmpi ult, %4, %1 : index
// CHECK-NEXT:       %6 = scf.if %5 -> (index) {
// CHECK-NEXT:         %10 = arith.remui %4, %c2 : index
// CHECK-NEXT:         %11 = arith.muli %10, %c64 : index
// CHECK-NEXT:         %view_0 = memref.view %alloc[%11][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:         %subview = memref.subview %arg0[%arg5, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view_0 : memref<4xf32>)
// CHECK-NEXT:         %12 = arith.addi %arg5, %4 : index
// CHECK-NEXT:         scf.yield %12 : index
// CHECK-NEXT:       } else {
// CHECK-NEXT:         scf.yield %arg5 : index
// CHECK-NEXT:       }
// CHECK-NEXT:       %7 = arith.remui %arg3, %c2 : index
// CHECK-NEXT:       %8 = arith.muli %7, %c64 : index
// CHECK-NEXT:       %view = memref.view %alloc[%8][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       linalg.add ins(%arg1, %view : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:       %9 = arith.addi %arg4, %arg3 : index
// CHECK-NEXT:       scf.yield %9, %6 : index, index
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<128xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
