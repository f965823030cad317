// `dimensions` gives the dimension of each axis, and -1 for the window.
//
// SHOW: printed
// SCHEDULE: op = match("linalg.conv_1d")
// SCHEDULE: print(dimensions(op, 0), dimensions(op, 1), dimensions(op, 2))

func.func @f(%x: memref<?xf32>, %w: memref<3xi8>, %y: memref<6xf32>) {
  linalg.conv_1d ins(%x, %w : memref<?xf32>, memref<3xi8>) outs(%y : memref<6xf32>)
  return
}

// CHECK:      <schedule>:2:1: [-1] [1] [0]
