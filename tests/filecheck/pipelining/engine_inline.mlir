// The inline engine runs the copies in the computing thread: each fetch as early, and each
// write-back as late, as the plan allows.
//
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: input, output = match("memref.alloc")
// SCHEDULE: multibuffer(input, 2)
// SCHEDULE: multibuffer(output, 2)
// SCHEDULE: pipeline(loop, engine="inline")

!row = memref<4xf32>
!view = memref<4xf32, strided<[1], offset: ?>>
func.func @f(%x: memref<?x4xf32>, %y: memref<?x4xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %input = memref.alloc() : !row
  %output = memref.alloc() : !row
  scf.for %i = %c0 to %n step %c1 {
    %source = memref.subview %x[%i, 0] [1, 4] [1, 1] : memref<?x4xf32> to !view
    %target = memref.subview %y[%i, 0] [1, 4] [1, 1] : memref<?x4xf32> to !view
    linalg.copy ins(%source : !view) outs(%input : !row)
    linalg.abs ins(%input : !row) outs(%output : !row)
    linalg.copy ins(%output : !row) outs(%target : !view)
  }
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<?x4xf32>, %arg1: memref<?x4xf32>, %arg2: index) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<128xi8>
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<128xi8>
// CHECK-NEXT:     %0 = arith.cmpi sgt, %arg2, %c0 : index
// CHECK-NEXT:     %1 = arith.select %0, %arg2, %c0 : index
// CHECK-NEXT:     %2 = arith.cmpi ugt, %1, %c0 : index
// CHECK-NEXT:     scf.if %2 {
// CHECK-NEXT:       %view = memref.view %alloc[%c0][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %arg0[0, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1]>>
// CHECK-NEXT:       linalg.copy ins(%subview : memref<4xf32, strided<[1]>>) outs(%view : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.for %arg3 = %c0 to %arg2 step %c1 {
// CHECK-NEXT:       %4 = arith.addi %arg3, %c1 : index
// CHECK-NEXT:       %5 = arith.cmpi ult, %4, %1 : index
// CHECK-NEXT:       scf.if %5 {
// CHECK-NEXT:         %10 = arith.remui %4, %c2 : index
// CHECK-NEXT:         %11 = arith.muli %10, %c64 : index
// CHECK-NEXT:         %view_2 = memref.view %alloc[%11][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:         %subview = memref.subview %arg0[%4, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view_2 : memref<4xf32>)
// CHECK-NEXT:       }
// CHECK-NEXT:       %6 = arith.addi %arg3, %c-2 : index
// CHECK-NEXT:       %7 = arith.cmpi ult, %6, %1 : index
// CHECK-NEXT:       scf.if %7 {
// CHECK-NEXT:         %10 = arith.remui %6, %c2 : index
// CHECK-NEXT:         %11 = arith.muli %10, %c64 : index
// CHECK-NEXT:         %view_2 = memref.view %alloc_0[%11][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:         %subview = memref.subview %arg1[%6, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.copy ins(%view_2 : memref<4xf32>) outs(%subview : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:       }
// CHECK-NEXT:       %8 = arith.remui %arg3, %c2 : index
// CHECK-NEXT:       %9 = arith.muli %8, %c64 : index
// CHECK-NEXT:       %view = memref.view %alloc_0[%9][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       %view_1 = memref.view %alloc[%9][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       linalg.abs ins(%view_1 : memref<4xf32>) outs(%view : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<128xi8>
// CHECK-NEXT:     %3 = arith.addi %1, %c2 : index
// CHECK-NEXT:     scf.for %arg3 = %1 to %3 step %c1 {
// CHECK-NEXT:       %4 = arith.addi %arg3, %c-2 : index
// CHECK-NEXT:       %5 = arith.cmpi ult, %4, %1 : index
// CHECK-NEXT:       scf.if %5 {
// CHECK-NEXT:         %6 = arith.remui %4, %c2 : index
// CHECK-NEXT:         %7 = arith.muli %6, %c64 : index
// CHECK-NEXT:         %view = memref.view %alloc_0[%7][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:         %subview = memref.subview %arg1[%4, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.copy ins(%view : memref<4xf32>) outs(%subview : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc_0 : memref<128xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
