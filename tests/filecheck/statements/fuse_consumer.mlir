// `fuse_consumer` moves a consumer into its producer's loop. An elementwise consumer updates each
// tile in place.
//
// SCHEDULE: fuse_consumer(match("linalg.sqrt"), into=tile(match("linalg.abs"), [4]))

!t = tensor<8xf32>
func.func @f(%x: !t) -> !t {
  %empty = tensor.empty() : !t
  %y = linalg.abs ins(%x : !t) outs(%empty : !t) -> !t
  %other = tensor.empty() : !t
  %z = linalg.sqrt ins(%y : !t) outs(%other : !t) -> !t
  return %z : !t
}

// CHECK:      #map = affine_map<(d0) -> (d0)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: memref<8xf32>) -> memref<8xf32> {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<8xf32>
// CHECK-NEXT:     scf.for %arg1 = %c0 to %c8 step %c4 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %alloc[%arg1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.abs ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%subview_0 : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:       linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%subview_0 : memref<4xf32, strided<[1], offset: ?>>) {
// CHECK-NEXT:       ^bb0(%out: f32):
// CHECK-NEXT:         %0 = math.sqrt %out : f32
// CHECK-NEXT:         linalg.yield %0 : f32
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:     return %alloc : memref<8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
