// `is_constant` follows a marked argument through the ops that compute from it alone.
//
// SHOW: printed
// SCHEDULE: op = match("linalg.add")
// SCHEDULE: print(is_constant(op, 0), is_constant(op, 1))

func.func @f(%x: tensor<8xf32>, %w: tensor<8xf32> {transform_interp.constant}) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %abs = linalg.abs ins(%w : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %sum = linalg.add ins(%x, %abs : tensor<8xf32>, tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  return %sum : tensor<8xf32>
}

// CHECK:      <schedule>:2:1: false true
