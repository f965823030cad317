// Each ring gets a stage at its own distance from the compute. Each stage has one wait for its
// data, and one for its slot to be free.
//
// SHOW: plan
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: input, output = match("memref.alloc")
// SCHEDULE: multibuffer(input, 3)
// SCHEDULE: multibuffer(output, 2)
// SCHEDULE: pipeline(loop)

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

// CHECK:      stage 2: linalg.copy
// CHECK-NEXT: stage 0: linalg.abs
// CHECK-NEXT: stage -1: linalg.copy
// CHECK-NEXT: stage 0 of iteration i waits for stage 2 of iteration i - 0
// CHECK-NEXT: stage 0 of iteration i waits for stage -1 of iteration i - 2
// CHECK-NEXT: stage 2 of iteration i waits for stage 0 of iteration i - 3
// CHECK-NEXT: stage -1 of iteration i waits for stage 0 of iteration i - 0
// CHECK-NEXT: ring input: 2 ahead, 0 behind
// CHECK-NEXT: ring output: 0 ahead, 1 behind
