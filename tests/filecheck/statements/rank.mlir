// `rank` gives the number of axes of an argument.
//
// SHOW: printed
// SCHEDULE: print(rank(0), rank(1))

func.func @f(%x: memref<3x?x5xf32>, %y: memref<f32>) {
  return
}

// CHECK:      <schedule>:1:1: 3 0
