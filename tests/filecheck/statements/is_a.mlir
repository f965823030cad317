// `is_a` takes the names that `match` takes.
//
// SHOW: printed
// SCHEDULE: op = match("linalg.conv_1d")
// SCHEDULE: print(is_a(op, "convolution"), is_a(op, "linalg.conv_1d"), is_a(op, "contraction"))

func.func @f(%x: memref<?xf32>, %w: memref<3xi8>, %y: memref<6xf32>) {
  linalg.conv_1d ins(%x, %w : memref<?xf32>, memref<3xi8>) outs(%y : memref<6xf32>)
  return
}

// CHECK:      <schedule>:2:1: true true false
