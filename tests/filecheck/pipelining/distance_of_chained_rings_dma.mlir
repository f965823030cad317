// With the DMA engine, a ring is filled at least one iteration later than its source, so that the
// first transfer has completed.
//
// SHOW: plan
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: far, near = match("memref.alloc")
// SCHEDULE: multibuffer(far, 3)
// SCHEDULE: multibuffer(near, 4)
// SCHEDULE: pipeline(loop, engine="dma")

!row = memref<4xf32>
!view = memref<4xf32, strided<[1], offset: ?>>
func.func @f(%x: memref<?x4xf32>, %sum: !row, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %far = memref.alloc() : !row
  %near = memref.alloc() : !row
  scf.for %i = %c0 to %n step %c1 {
    %source = memref.subview %x[%i, 0] [1, 4] [1, 1] : memref<?x4xf32> to !view
    linalg.copy ins(%source : !view) outs(%far : !row)
    linalg.copy ins(%far : !row) outs(%near : !row)
    linalg.add ins(%sum, %near : !row, !row) outs(%sum : !row)
  }
  return
}

// CHECK:      stage 2: linalg.copy
// CHECK-NEXT: stage 1: linalg.copy
// CHECK-NEXT: stage 0: linalg.add
// CHECK-NEXT: stage 0 of iteration i waits for stage 2 of iteration i - 0
// CHECK-NEXT: stage 0 of iteration i waits for stage 1 of iteration i - 0
// CHECK-NEXT: stage 1 of iteration i waits for stage 2 of iteration i - 0
// CHECK-NEXT: stage 2 of iteration i waits for stage 1 of iteration i - 3
// CHECK-NEXT: stage 1 of iteration i waits for stage 0 of iteration i - 4
// CHECK-NEXT: ring far: 2 ahead, 0 behind
// CHECK-NEXT: ring near: 1 ahead, 0 behind
