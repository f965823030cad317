// `enclosing_loop` gives the innermost loop around an op, and with `level=2` the next one out.
//
// SHOW: printed
// SCHEDULE: op = match("memref.store")
// SCHEDULE: print(enclosing_loop(op))
// SCHEDULE: print(enclosing_loop(op, level=2))

func.func @f(%x: f32, %y: memref<4x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      memref.store %x, %y[%i, %j] : memref<4x4xf32>
    }
  }
  return
}

// CHECK:      <schedule>:2:1: 1 op
// CHECK-NEXT:   scf.for at <kernel>:13:5
// CHECK-NEXT: <schedule>:3:1: 1 op
// CHECK-NEXT:   scf.for at <kernel>:12:3
