// `convert` makes the bytes of A unsigned, and starts the output from a correction.
//
// SCHEDULE: mm = match("linalg.matmul")
// SCHEDULE: convert(mm, operand=0, to="u8")

func.func @f(%a: tensor<4x8xi8>, %b: tensor<8x16xi8>, %c: tensor<4x16xi32>) -> tensor<4x16xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x8xi8>, tensor<8x16xi8>) outs(%c : tensor<4x16xi32>) -> tensor<4x16xi32>
  return %r : tensor<4x16xi32>
}

// CHECK:      #map = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-NEXT: #map1 = affine_map<(d0, d1) -> (d1)>
// CHECK-NEXT: #map2 = affine_map<(d0, d1, d2) -> (d0, d2)>
// CHECK-NEXT: #map3 = affine_map<(d0, d1, d2) -> (d2, d1)>
// CHECK-NEXT: #map4 = affine_map<(d0, d1, d2) -> (d0, d1)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: memref<4x8xi8>, %arg1: memref<8x16xi8>, %arg2: memref<4x16xi32>) -> memref<4x16xi32> {
// CHECK-NEXT:     %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:     %c128_i32 = arith.constant 128 : i32
// CHECK-NEXT:     %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<4x8xi8>
// CHECK-NEXT:     linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : memref<4x8xi8>) outs(%alloc : memref<4x8xi8>) {
// CHECK-NEXT:     ^bb0(%in: i8, %out: i8):
// CHECK-NEXT:       %0 = arith.xori %in, %c-128_i8 : i8
// CHECK-NEXT:       linalg.yield %0 : i8
// CHECK-NEXT:     }
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<16xi32>
// CHECK-NEXT:     linalg.fill ins(%c0_i32 : i32) outs(%alloc_0 : memref<16xi32>)
// CHECK-NEXT:     linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction", "parallel"]} ins(%arg1 : memref<8x16xi8>) outs(%alloc_0 : memref<16xi32>) {
// CHECK-NEXT:     ^bb0(%in: i8, %out: i32):
// CHECK-NEXT:       %0 = arith.extsi %in : i8 to i32
// CHECK-NEXT:       %1 = arith.addi %out, %0 : i32
// CHECK-NEXT:       linalg.yield %1 : i32
// CHECK-NEXT:     }
// CHECK-NEXT:     %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<4x16xi32>
// CHECK-NEXT:     memref.copy %arg2, %alloc_1 : memref<4x16xi32> to memref<4x16xi32>
// CHECK-NEXT:     linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%alloc_0 : memref<16xi32>) outs(%alloc_1 : memref<4x16xi32>) {
// CHECK-NEXT:     ^bb0(%in: i32, %out: i32):
// CHECK-NEXT:       %0 = arith.muli %in, %c128_i32 : i32
// CHECK-NEXT:       %1 = arith.subi %out, %0 : i32
// CHECK-NEXT:       linalg.yield %1 : i32
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc_0 : memref<16xi32>
// CHECK-NEXT:     linalg.generic {indexing_maps = [#map2, #map3, #map4], iterator_types = ["parallel", "parallel", "reduction"]} ins(%alloc, %arg1 : memref<4x8xi8>, memref<8x16xi8>) outs(%alloc_1 : memref<4x16xi32>) {
// CHECK-NEXT:     ^bb0(%in: i8, %in_2: i8, %out: i32):
// CHECK-NEXT:       %0 = arith.extui %in : i8 to i32
// CHECK-NEXT:       %1 = arith.extsi %in_2 : i8 to i32
// CHECK-NEXT:       %2 = arith.muli %0, %1 : i32
// CHECK-NEXT:       %3 = arith.addi %out, %2 : i32
// CHECK-NEXT:       linalg.yield %3 : i32
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<4x8xi8>
// CHECK-NEXT:     return %alloc_1 : memref<4x16xi32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
