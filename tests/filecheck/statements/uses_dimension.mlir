// `uses_dimension` also sees a dimension inside a sum.
//
// SHOW: printed
// SCHEDULE: op = match("linalg.conv_1d")
// SCHEDULE: print(uses_dimension(op, 0, 1), uses_dimension(op, 2, 1))

func.func @f(%x: memref<?xf32>, %w: memref<3xi8>, %y: memref<6xf32>) {
  linalg.conv_1d ins(%x, %w : memref<?xf32>, memref<3xi8>) outs(%y : memref<6xf32>)
  return
}

// CHECK:      <schedule>:2:1: true false
