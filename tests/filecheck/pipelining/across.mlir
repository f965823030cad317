// With `across`, iterations are numbered through both loops. There is one prologue, before the
// outer loop, and the last iteration of the inner loop fetches for its next run.
//
// SCHEDULE: outer, inner = match("scf.for")
// SCHEDULE: multibuffer(match("memref.alloc"), 2)
// SCHEDULE: pipeline(inner, across=outer)

!row = memref<4xf32>
!view = memref<4xf32, strided<[1], offset: ?>>
func.func @f(%x: memref<5x3x4xf32>, %sum: !row) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %buffer = memref.alloc() : !row
  scf.for %i = %c0 to %c5 step %c1 {
    scf.for %j = %c0 to %c3 step %c1 {
      %source = memref.subview %x[%i, %j, 0] [1, 1, 4] [1, 1, 1] : memref<5x3x4xf32> to !view
      linalg.copy ins(%source : !view) outs(%buffer : !row)
      linalg.add ins(%sum, %buffer : !row, !row) outs(%sum : !row)
    }
  }
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<5x3x4xf32>, %arg1: memref<4xf32>) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<128xi8>
// CHECK-NEXT:     %view = memref.view %alloc[%c0][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:     %subview = memref.subview %arg0[0, 0, 0] [1, 1, 4] [1, 1, 1] : memref<5x3x4xf32> to memref<4xf32, strided<[1]>>
// CHECK-NEXT:     linalg.copy ins(%subview : memref<4xf32, strided<[1]>>) outs(%view : memref<4xf32>)
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c5 step %c1 {
// CHECK-NEXT:       %0 = arith.muli %arg2, %c3 : index
// CHECK-NEXT:       scf.for %arg3 = %c0 to %c3 step %c1 {
// CHECK-NEXT:         %1 = arith.addi %0, %arg3 : index
// CHECK-NEXT:         %2 = arith.addi %1, %c1 : index
// CHECK-NEXT:         %3 = arith.cmpi ult, %2, %c15 : index
// CHECK-NEXT:         scf.if %3 {
// CHECK-NEXT:           %6 = arith.remui %2, %c3 : index
// CHECK-NEXT:           %7 = arith.divui %2, %c3 : index
// CHECK-NEXT:           %8 = arith.remui %2, %c2 : index
// CHECK-NEXT:           %9 = arith.muli %8, %c64 : index
// CHECK-NEXT:           %view_1 = memref.view %alloc[%9][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:           %subview_2 = memref.subview %arg0[%7, %6, 0] [1, 1, 4] [1, 1, 1] : memref<5x3x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:           linalg.copy ins(%subview_2 : memref<4xf32, strided<[1], offset: ?>>) outs(%view_1 : memref<4xf32>)
// CHECK-NEXT:         }
// CHECK-NEXT:         %4 = arith.remui %1, %c2 : index
// CHECK-NEXT:         %5 = arith.muli %4, %c64 : index
// CHECK-NEXT:         %view_0 = memref.view %alloc[%5][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:         linalg.add ins(%arg1, %view_0 : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<128xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
