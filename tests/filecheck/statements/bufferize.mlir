// `bufferize` turns tensors into buffers. A tensor argument is never written, so the op updates a
// copy of it.
//
// SHOW: unfinished IR
// SCHEDULE: bufferize()

!t = tensor<8xf32>
func.func @f(%x: !t, %y: !t) -> !t {
  %r = linalg.generic {iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]} ins(%x : !t) outs(%y : !t) {
  ^bb0(%new: f32, %old: f32):
    %sum = arith.addf %new, %old : f32
    linalg.yield %sum : f32
  } -> !t
  return %r : !t
}

// CHECK:      #map = affine_map<(d0) -> (d0)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: memref<8xf32>, %arg1: memref<8xf32>) -> memref<8xf32> {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<8xf32>
// CHECK-NEXT:     memref.copy %arg1, %alloc : memref<8xf32> to memref<8xf32>
// CHECK-NEXT:     linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : memref<8xf32>) outs(%alloc : memref<8xf32>) {
// CHECK-NEXT:     ^bb0(%in: f32, %out: f32):
// CHECK-NEXT:       %0 = arith.addf %in, %out : f32
// CHECK-NEXT:       linalg.yield %0 : f32
// CHECK-NEXT:     }
// CHECK-NEXT:     return %alloc : memref<8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
