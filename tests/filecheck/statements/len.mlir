// `len` counts the items of a list, the characters of a string, or the ops that a handle names now.
//
// SHOW: printed
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: print(len([7, 8, 9]), len("ring"), len(op))
// SCHEDULE: unroll(tile(op, [4]), 2)
// SCHEDULE: print(len(op))

func.func @f(%x: memref<8xf32>, %y: memref<8xf32>) {
  linalg.abs ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)
  return
}

// CHECK:      <schedule>:2:1: 3 4 1
// CHECK-NEXT: <schedule>:4:1: 2
