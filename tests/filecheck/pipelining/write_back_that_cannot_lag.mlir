// The compute reads the row that the last iteration wrote back, so the write-back stays with the
// compute. The fetch then takes all the spare slots.
//
// SHOW: plan
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 3)
// SCHEDULE: pipeline(loop)

!row = memref<4xf32>
!view = memref<4xf32, strided<[1], offset: ?>>
func.func @f(%x: memref<?x4xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buffer = memref.alloc() : !row
  scf.for %i = %c0 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    %previous = memref.subview %x[%i, 0] [1, 4] [1, 1] : memref<?x4xf32> to !view
    %line = memref.subview %x[%next, 0] [1, 4] [1, 1] : memref<?x4xf32> to !view
    linalg.copy ins(%line : !view) outs(%buffer : !row)
    linalg.add ins(%previous, %buffer : !view, !row) outs(%buffer : !row)
    linalg.copy ins(%buffer : !row) outs(%line : !view)
  }
  return
}

// CHECK:      stage 2: linalg.copy
// CHECK-NEXT: stage 0: linalg.add; linalg.copy
// CHECK-NEXT: stage 0 of iteration i waits for stage 2 of iteration i - 0
// CHECK-NEXT: stage 2 of iteration i waits for stage 0 of iteration i - 3
// CHECK-NEXT: ring buffer: 2 ahead, 0 behind
