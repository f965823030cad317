// `sizes` gives the iteration sizes or an operand's shape, and for a tile the upper bounds.
//
// SHOW: printed
// SCHEDULE: op = match("linalg.conv_1d")
// SCHEDULE: print(sizes(op), sizes(op, operand=0))
// SCHEDULE: tile(op, [4])
// SCHEDULE: print(sizes(op), sizes(op, operand=0))

func.func @f(%x: memref<?xf32>, %w: memref<3xi8>, %y: memref<6xf32>) {
  linalg.conv_1d ins(%x, %w : memref<?xf32>, memref<3xi8>) outs(%y : memref<6xf32>)
  return
}

// CHECK:      <schedule>:2:1: [6, 3] [-1]
// CHECK-NEXT: <schedule>:4:1: [4, 3] [6]
