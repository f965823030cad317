// Written by `make golden`: schedules/rmsnorm_cuda.sched on kernels/rmsnorm.mlir for cuda:sm_80
#map = affine_map<(d0)[s0] -> (-d0 + s0, 2)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @rmsnorm(%arg0: memref<?x?xf32>, %arg1: memref<?xf32>) -> memref<?x?xf32> {
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 9.99999997E-7 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_1 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %0 = arith.index_cast %dim_1 : index to i32
    %1 = arith.sitofp %0 : i32 to f32
    %alloc = memref.alloc(%dim, %dim_1) {alignment = 64 : i64} : memref<?x?xf32>
    scf.for %arg2 = %c0 to %dim step %c2 {
      %2 = affine.min #map(%arg2)[%dim]
      %subview = memref.subview %arg0[%arg2, 0] [%2, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_2 = memref.subview %alloc[%arg2, 0] [%2, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %alloc_3 = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
      %subview_4 = memref.subview %alloc_3[0] [%2] [1] : memref<2xf32> to memref<?xf32, strided<[1]>>
      %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
      %subview_6 = memref.subview %alloc_5[0] [%2] [1] : memref<2xf32> to memref<?xf32, strided<[1]>>
      linalg.fill ins(%cst : f32) outs(%subview_6 : memref<?xf32, strided<[1]>>)
      linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "reduction"]} ins(%subview : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_6 : memref<?xf32, strided<[1]>>) {
      ^bb0(%in: f32, %out: f32):
        %3 = arith.mulf %in, %in : f32
        %4 = arith.addf %out, %3 : f32
        linalg.yield %4 : f32
      }
      linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel"]} ins(%subview_6 : memref<?xf32, strided<[1]>>) outs(%subview_4 : memref<?xf32, strided<[1]>>) {
      ^bb0(%in: f32, %out: f32):
        %3 = arith.divf %in, %1 : f32
        %4 = arith.addf %3, %cst_0 : f32
        %5 = math.rsqrt %4 : f32
        linalg.yield %5 : f32
      }
      memref.dealloc %alloc_5 : memref<2xf32>
      linalg.generic {indexing_maps = [#map1, #map2, #map4, #map1], iterator_types = ["parallel", "parallel"]} ins(%subview, %subview_4, %arg1 : memref<?x?xf32, strided<[?, 1], offset: ?>>, memref<?xf32, strided<[1]>>, memref<?xf32>) outs(%subview_2 : memref<?x?xf32, strided<[?, 1], offset: ?>>) {
      ^bb0(%in: f32, %in_7: f32, %in_8: f32, %out: f32):
        %3 = arith.mulf %in, %in_7 : f32
        %4 = arith.mulf %3, %in_8 : f32
        linalg.yield %4 : f32
      }
      memref.dealloc %alloc_3 : memref<2xf32>
    } {transform_interp.mapping = "blocks", transform_interp.rows = array<i32: 256, 32>}
    return %alloc : memref<?x?xf32>
  }
}
