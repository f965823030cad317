// A staged output is copied in, updated and copied out, so it shares its spare slots: at depth 4,
// two ahead and one behind.
//
// SHOW: plan
// SCHEDULE: op = match("linalg.matvec")
// SCHEDULE: loop = tile(op, [2])
// SCHEDULE: sums = stage(op, operand=2, at=loop)
// SCHEDULE: multibuffer(sums, 4)
// SCHEDULE: pipeline(loop)

func.func @f(%a: memref<16x8xf32>, %x: memref<8xf32>, %y: memref<16xf32>) {
  linalg.matvec ins(%a, %x : memref<16x8xf32>, memref<8xf32>) outs(%y : memref<16xf32>)
  return
}

// CHECK:      stage 2: linalg.copy
// CHECK-NEXT: stage 0: linalg.matvec
// CHECK-NEXT: stage -1: linalg.copy
// CHECK-NEXT: stage -1 of iteration i waits for stage 2 of iteration i - 0
// CHECK-NEXT: stage 2 of iteration i waits for stage -1 of iteration i - 4
// CHECK-NEXT: stage 0 of iteration i waits for stage 2 of iteration i - 0
// CHECK-NEXT: stage 0 of iteration i waits for stage -1 of iteration i - 2
// CHECK-NEXT: stage 2 of iteration i waits for stage 0 of iteration i - 4
// CHECK-NEXT: stage -1 of iteration i waits for stage 0 of iteration i - 0
// CHECK-NEXT: stage 0 of iteration i waits for stage -1 of iteration i - 4
// CHECK-NEXT: ring sums: 2 ahead, 1 behind
