// `distance` overrides the `depth - 1` of every ring. A slot is still reused only after `depth`
// iterations.
//
// SHOW: plan
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 4)
// SCHEDULE: pipeline(loop, distance=1)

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

// CHECK:      stage 1: linalg.copy
// CHECK-NEXT: stage 0: linalg.add
// CHECK-NEXT: stage 0 of iteration i waits for stage 1 of iteration i - 0
// CHECK-NEXT: stage 1 of iteration i waits for stage 0 of iteration i - 4
// CHECK-NEXT: ring buffer: 1 ahead, 0 behind
