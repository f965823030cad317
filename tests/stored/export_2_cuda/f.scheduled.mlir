#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: memref<?xf32>, %arg1: memref<?xi32>, %arg2: memref<?xf32>) -> memref<?xf32> {
    %c0_i32 = arith.constant 0 : i32
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg2, %c0 : memref<?xf32>
    %alloc = memref.alloc(%dim) {alignment = 64 : i64} : memref<?xf32>
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg1 : memref<?xi32>) outs(%alloc : memref<?xf32>) {
    ^bb0(%in: i32, %out: f32):
      %0 = arith.cmpi sge, %in, %c0_i32 : i32
      cf.assert %0, "negative index"
      %1 = arith.index_cast %in : i32 to index
      %2 = memref.load %arg0[%1] : memref<?xf32>
      linalg.yield %2 : f32
    }
    return %alloc : memref<?xf32>
  }
}
