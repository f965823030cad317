// Two linear layers with a ReLU between them, as a front end exports them.
func.func @mlp(%x: tensor<64x96xf32>,
               %w1: tensor<192x96xf32> {transform_interp.constant},
               %b1: tensor<192xf32> {transform_interp.constant},
               %w2: tensor<96x192xf32> {transform_interp.constant}) -> tensor<64x96xf32> {
  %zero = arith.constant 0.0 : f32
  %wide = tensor.empty() : tensor<64x192xf32>
  %narrow = tensor.empty() : tensor<64x96xf32>

  %e1 = tensor.empty() : tensor<96x192xf32>
  %t1 = linalg.transpose ins(%w1 : tensor<192x96xf32>) outs(%e1 : tensor<96x192xf32>) permutation = [1, 0]
  %z1 = linalg.fill ins(%zero : f32) outs(%wide : tensor<64x192xf32>) -> tensor<64x192xf32>
  %p1 = linalg.matmul ins(%x, %t1 : tensor<64x96xf32>, tensor<96x192xf32>)
                      outs(%z1 : tensor<64x192xf32>) -> tensor<64x192xf32>
  %bias = linalg.broadcast ins(%b1 : tensor<192xf32>) outs(%wide : tensor<64x192xf32>) dimensions = [0]
  %sum = linalg.add ins(%p1, %bias : tensor<64x192xf32>, tensor<64x192xf32>)
                    outs(%wide : tensor<64x192xf32>) -> tensor<64x192xf32>
  %hidden = linalg.max ins(%sum, %z1 : tensor<64x192xf32>, tensor<64x192xf32>)
                       outs(%wide : tensor<64x192xf32>) -> tensor<64x192xf32>

  %e2 = tensor.empty() : tensor<192x96xf32>
  %t2 = linalg.transpose ins(%w2 : tensor<96x192xf32>) outs(%e2 : tensor<192x96xf32>) permutation = [1, 0]
  %z2 = linalg.fill ins(%zero : f32) outs(%narrow : tensor<64x96xf32>) -> tensor<64x96xf32>
  %p2 = linalg.matmul ins(%hidden, %t2 : tensor<64x192xf32>, tensor<192x96xf32>)
                      outs(%z2 : tensor<64x96xf32>) -> tensor<64x96xf32>
  %y = linalg.add ins(%p2, %x : tensor<64x96xf32>, tensor<64x96xf32>)
                  outs(%narrow : tensor<64x96xf32>) -> tensor<64x96xf32>
  return %y : tensor<64x96xf32>
}
