// `fuse_reductions` takes a maximum and the sum of exponentials that needs it in one loop. The sum so
// far is rescaled whenever the maximum grows.
//
// SCHEDULE: peak, total = match("reduction")
// SCHEDULE: fuse_reductions(total, [4])

#all = affine_map<(j) -> (j)>
#one = affine_map<(j) -> ()>
func.func @f(%x: tensor<16xf32>, %floor: tensor<f32>, %start: tensor<f32>) -> tensor<f32> {
  %peak = linalg.reduce { arith.maximumf } ins(%x : tensor<16xf32>) outs(%floor : tensor<f32>) dimensions = [0]
  %total = linalg.generic {indexing_maps = [#all, #one, #one], iterator_types = ["reduction"]}
      ins(%x, %peak : tensor<16xf32>, tensor<f32>) outs(%start : tensor<f32>) {
  ^bb0(%value: f32, %largest: f32, %so_far: f32):
    %below = arith.subf %value, %largest : f32
    %power = math.exp %below : f32
    %sum = arith.addf %so_far, %power : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %total : tensor<f32>
}

// CHECK:      #map = affine_map<() -> ()>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0)>
// CHECK-NEXT: #map2 = affine_map<(d0) -> ()>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: memref<16xf32>, %arg1: memref<f32>, %arg2: memref<f32>) -> memref<f32> {
// CHECK-NEXT:     %cst = arith.constant 3.40282347E+38 : f32
// CHECK-NEXT:     %cst_0 = arith.constant -3.40282347E+38 : f32
// CHECK-NEXT:     %cst_1 = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<f32>
// CHECK-NEXT:     %alloc_2 = memref.alloc() {alignment = 64 : i64} : memref<f32>
// CHECK-NEXT:     linalg.generic {indexing_maps = [#map, #map], iterator_types = []} ins(%arg1 : memref<f32>) outs(%alloc_2 : memref<f32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:       linalg.yield %in : f32
// CHECK-NEXT:     }
// CHECK-NEXT:     %alloc_3 = memref.alloc() {alignment = 64 : i64} : memref<f32>
// CHECK-NEXT:     linalg.fill ins(%cst_1 : f32) outs(%alloc_3 : memref<f32>)
// CHECK-NEXT:     %alloc_4 = memref.alloc() {alignment = 64 : i64} : memref<f32>
// CHECK-NEXT:     linalg.fill ins(%cst_0 : f32) outs(%alloc_4 : memref<f32>)
// CHECK-NEXT:     %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<f32>
// CHECK-NEXT:     %alloc_6 = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
// CHECK-NEXT:     scf.for %arg3 = %c0 to %c16 step %c4 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg3] [4] [1] : memref<16xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["reduction"]} ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%alloc_2 : memref<f32>) {
// CHECK-NEXT:       ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:         %0 = arith.maximumf %out, %in : f32
// CHECK-NEXT:         linalg.yield %0 : f32
// CHECK-NEXT:       }
// CHECK-NEXT:       linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = []} ins(%alloc_4, %alloc_2 : memref<f32>, memref<f32>) outs(%alloc_5 : memref<f32>) {
// CHECK-NEXT:       ^bb0(%in: f32, %in_7: f32, %out: f32):
// CHECK-NEXT:         %0 = arith.cmpf ogt, %in_7, %in : f32
// CHECK-NEXT:         %1 = arith.select %0, %in_7, %in : f32
// CHECK-NEXT:         %2 = arith.cmpf ogt, %1, %cst : f32
// CHECK-NEXT:         %3 = arith.select %2, %cst, %1 : f32
// CHECK-NEXT:         %4 = arith.subf %in, %3 : f32
// CHECK-NEXT:         %5 = math.exp %4 : f32
// CHECK-NEXT:         linalg.yield %5 : f32
// CHECK-NEXT:       }
// CHECK-NEXT:       linalg.generic {indexing_maps = [#map, #map], iterator_types = []} ins(%alloc_2 : memref<f32>) outs(%alloc_4 : memref<f32>) {
// CHECK-NEXT:       ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:         %0 = arith.cmpf ogt, %in, %out : f32
// CHECK-NEXT:         %1 = arith.select %0, %in, %out : f32
// CHECK-NEXT:         %2 = arith.cmpf ogt, %1, %cst : f32
// CHECK-NEXT:         %3 = arith.select %2, %cst, %1 : f32
// CHECK-NEXT:         linalg.yield %3 : f32
// CHECK-NEXT:       }
// CHECK-NEXT:       linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel"]} ins(%subview, %alloc_4 : memref<4xf32, strided<[1], offset: ?>>, memref<f32>) outs(%alloc_6 : memref<4xf32>) {
// CHECK-NEXT:       ^bb0(%in: f32, %in_7: f32, %out: f32):
// CHECK-NEXT:         %0 = arith.subf %in, %in_7 : f32
// CHECK-NEXT:         %1 = math.exp %0 : f32
// CHECK-NEXT:         linalg.yield %1 : f32
// CHECK-NEXT:       }
// CHECK-NEXT:       linalg.generic {indexing_maps = [#map, #map], iterator_types = []} ins(%alloc_5 : memref<f32>) outs(%alloc_3 : memref<f32>) {
// CHECK-NEXT:       ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:         %0 = arith.mulf %out, %in : f32
// CHECK-NEXT:         linalg.yield %0 : f32
// CHECK-NEXT:       }
// CHECK-NEXT:       linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["reduction"]} ins(%alloc_6 : memref<4xf32>) outs(%alloc_3 : memref<f32>) {
// CHECK-NEXT:       ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:         %0 = arith.addf %out, %in : f32
// CHECK-NEXT:         linalg.yield %0 : f32
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc_6 : memref<4xf32>
// CHECK-NEXT:     memref.dealloc %alloc_5 : memref<f32>
// CHECK-NEXT:     linalg.generic {indexing_maps = [#map, #map, #map, #map, #map], iterator_types = []} ins(%arg2, %alloc_3, %alloc_4, %alloc_2 : memref<f32>, memref<f32>, memref<f32>, memref<f32>) outs(%alloc : memref<f32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %in_7: f32, %in_8: f32, %in_9: f32, %out: f32):
// CHECK-NEXT:       %0 = arith.subf %in_8, %in_9 : f32
// CHECK-NEXT:       %1 = math.exp %0 : f32
// CHECK-NEXT:       %2 = arith.mulf %in_7, %1 : f32
// CHECK-NEXT:       %3 = arith.addf %in, %2 : f32
// CHECK-NEXT:       linalg.yield %3 : f32
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc_4 : memref<f32>
// CHECK-NEXT:     memref.dealloc %alloc_3 : memref<f32>
// CHECK-NEXT:     memref.dealloc %alloc_2 : memref<f32>
// CHECK-NEXT:     return %alloc : memref<f32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
