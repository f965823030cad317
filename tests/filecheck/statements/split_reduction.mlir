// `split_reduction` sums each part of a dimension into a result of its own, which starts at zero,
// and then adds up those results.
//
// SCHEDULE: op = match("linalg.matvec")
// SCHEDULE: split_reduction(op, 1, 2)

func.func @f(%a: memref<4x16xf32>, %x: memref<16xf32>, %y: memref<4xf32>) {
  linalg.matvec ins(%a, %x : memref<4x16xf32>, memref<16xf32>) outs(%y : memref<4xf32>)
  return
}

// CHECK:      #map = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-NEXT: #map1 = affine_map<(d0, d1) -> (d1)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: memref<4x16xf32>, %arg1: memref<16xf32>, %arg2: memref<4xf32>) {
// CHECK-NEXT:     %cst = arith.constant -0.000000e+00 : f32
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<2x4xf32>
// CHECK-NEXT:     scf.for %arg3 = %c0 to %c2 step %c1 {
// CHECK-NEXT:       %subview = memref.subview %alloc[%arg3, 0] [1, 4] [1, 1] : memref<2x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.fill ins(%cst : f32) outs(%subview : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:       %0 = arith.muli %arg3, %c8 : index
// CHECK-NEXT:       %subview_0 = memref.subview %arg0[0, %0] [4, 8] [1, 1] : memref<4x16xf32> to memref<4x8xf32, strided<[16, 1], offset: ?>>
// CHECK-NEXT:       %subview_1 = memref.subview %arg1[%0] [8] [1] : memref<16xf32> to memref<8xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.matvec ins(%subview_0, %subview_1 : memref<4x8xf32, strided<[16, 1], offset: ?>>, memref<8xf32, strided<[1], offset: ?>>) outs(%subview : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction", "parallel"]} ins(%alloc : memref<2x4xf32>) outs(%arg2 : memref<4xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:       %0 = arith.addf %in, %out : f32
// CHECK-NEXT:       linalg.yield %0 : f32
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<2x4xf32>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
