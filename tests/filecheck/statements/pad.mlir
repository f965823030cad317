// `pad` runs an op on operands that are padded to a multiple of a size, and takes the original part
// of its result.
//
// SHOW: unfinished IR
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: pad(op, [4])

func.func @f(%x: tensor<6xf32>) -> tensor<6xf32> {
  %empty = tensor.empty() : tensor<6xf32>
  %y = linalg.abs ins(%x : tensor<6xf32>) outs(%empty : tensor<6xf32>) -> tensor<6xf32>
  return %y : tensor<6xf32>
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: tensor<6xf32>) -> tensor<6xf32> {
// CHECK-NEXT:     %0 = tensor.empty() : tensor<6xf32>
// CHECK-NEXT:     %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:     %padded = tensor.pad %arg0 low[0] high[2] {
// CHECK-NEXT:     ^bb0(%arg1: index):
// CHECK-NEXT:       tensor.yield %cst : f32
// CHECK-NEXT:     } : tensor<6xf32> to tensor<8xf32>
// CHECK-NEXT:     %cst_0 = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:     %padded_1 = tensor.pad %0 low[0] high[2] {
// CHECK-NEXT:     ^bb0(%arg1: index):
// CHECK-NEXT:       tensor.yield %cst_0 : f32
// CHECK-NEXT:     } : tensor<6xf32> to tensor<8xf32>
// CHECK-NEXT:     %1 = linalg.abs ins(%padded : tensor<8xf32>) outs(%padded_1 : tensor<8xf32>) -> tensor<8xf32>
// CHECK-NEXT:     %extracted_slice = tensor.extract_slice %1[0] [6] [1] : tensor<8xf32> to tensor<6xf32>
// CHECK-NEXT:     %2 = linalg.copy ins(%extracted_slice : tensor<6xf32>) outs(%0 : tensor<6xf32>) -> tensor<6xf32>
// CHECK-NEXT:     return %2 : tensor<6xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
