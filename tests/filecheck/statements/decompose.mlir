// `decompose` expands a softmax into a fill, the maximum, the exponentials, a fill, their sum and
// the division.
//
// SHOW: unfinished IR
// SCHEDULE: decompose(match("linalg.softmax"))

func.func @f(%x: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %empty = tensor.empty() : tensor<2x8xf32>
  %y = linalg.softmax dimension(1) ins(%x : tensor<2x8xf32>) outs(%empty : tensor<2x8xf32>) -> tensor<2x8xf32>
  return %y : tensor<2x8xf32>
}

// CHECK:      #map = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-NEXT: #map1 = affine_map<(d0, d1) -> (d0)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: tensor<2x8xf32>) -> tensor<2x8xf32> {
// CHECK-NEXT:     %0 = tensor.empty() : tensor<2x8xf32>
// CHECK-NEXT:     %1 = tensor.empty() : tensor<2xf32>
// CHECK-NEXT:     %cst = arith.constant 0xFFC00000 : f32
// CHECK-NEXT:     %2 = linalg.fill ins(%cst : f32) outs(%1 : tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     %3 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<2x8xf32>) outs(%2 : tensor<2xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:       %8 = arith.maxnumf %in, %out : f32
// CHECK-NEXT:       linalg.yield %8 : f32
// CHECK-NEXT:     } -> tensor<2xf32>
// CHECK-NEXT:     %4 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %3 : tensor<2x8xf32>, tensor<2xf32>) outs(%0 : tensor<2x8xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %in_1: f32, %out: f32):
// CHECK-NEXT:       %8 = arith.subf %in, %in_1 : f32
// CHECK-NEXT:       %9 = math.exp %8 : f32
// CHECK-NEXT:       linalg.yield %9 : f32
// CHECK-NEXT:     } -> tensor<2x8xf32>
// CHECK-NEXT:     %cst_0 = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:     %5 = linalg.fill ins(%cst_0 : f32) outs(%1 : tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     %6 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%4 : tensor<2x8xf32>) outs(%5 : tensor<2xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:       %8 = arith.addf %in, %out : f32
// CHECK-NEXT:       linalg.yield %8 : f32
// CHECK-NEXT:     } -> tensor<2xf32>
// CHECK-NEXT:     %7 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%4, %6 : tensor<2x8xf32>, tensor<2xf32>) outs(%0 : tensor<2x8xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %in_1: f32, %out: f32):
// CHECK-NEXT:       %8 = arith.divf %in, %in_1 : f32
// CHECK-NEXT:       linalg.yield %8 : f32
// CHECK-NEXT:     } -> tensor<2x8xf32>
// CHECK-NEXT:     return %7 : tensor<2x8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
