// `operand_count` counts the inputs and the outputs.
//
// SHOW: printed
// SCHEDULE: op = match("linalg.conv_1d")
// SCHEDULE: print(operand_count(op))

func.func @f(%x: memref<?xf32>, %w: memref<3xi8>, %y: memref<6xf32>) {
  linalg.conv_1d ins(%x, %w : memref<?xf32>, memref<3xi8>) outs(%y : memref<6xf32>)
  return
}

// CHECK:      <schedule>:2:1: 3
