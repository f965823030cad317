// An iteration starts the next fetch, waits for its own fetch and for the write-back that last used
// its slot, computes, and starts its own write-back.
//
// KEEP: scf\.|call|linalg|addi %arg|^ *}
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: input, output = match("memref.alloc")
// SCHEDULE: multibuffer(input, 2)
// SCHEDULE: multibuffer(output, 2)
// SCHEDULE: pipeline(loop, engine="dma", start="start", wait="wait")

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

// CHECK:          scf.if %2 {
// CHECK-NEXT:       func.call @start(%c0, %intptr, %intptr_1, %c16, %c1, %c16, %c16, %c0, %c0) : (index, index, index, index, index, index, index, index, index) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.for %arg3 = %c0 to %arg2 step %c1 {
// CHECK-NEXT:       %4 = arith.addi %arg3, %c1 : index
// CHECK-NEXT:       scf.if %5 {
// CHECK-NEXT:         func.call @start(%14, %intptr_5, %17, %c16, %c1, %c16, %c16, %c0, %c0) : (index, index, index, index, index, index, index, index, index) -> ()
// CHECK-NEXT:       }
// CHECK-NEXT:       func.call @wait(%6) : (index) -> ()
// CHECK-NEXT:       %7 = arith.addi %arg3, %c-2 : index
// CHECK-NEXT:       scf.if %8 {
// CHECK-NEXT:         func.call @wait(%15) : (index) -> ()
// CHECK-NEXT:       }
// CHECK-NEXT:       linalg.abs ins(%view_1 : memref<4xf32>) outs(%view : memref<4xf32>)
// CHECK-NEXT:       func.call @start(%13, %12, %intptr_2, %c16, %c1, %c16, %c16, %c0, %c0) : (index, index, index, index, index, index, index, index, index) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.for %arg3 = %1 to %3 step %c1 {
// CHECK-NEXT:       %4 = arith.addi %arg3, %c-2 : index
// CHECK-NEXT:       scf.if %5 {
// CHECK-NEXT:         func.call @wait(%7) : (index) -> ()
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT: }
