// Written by `make golden`: schedules/softmax_cuda.sched on kernels/softmax.mlir for cuda:sm_80
#map = affine_map<(d0)[s0] -> (-d0 + s0, 2)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @softmax(%arg0: memref<?x?xf32>) -> memref<?x?xf32> {
    %c2 = arith.constant 2 : index
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0xFFC00000 : f32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_1 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_1) {alignment = 64 : i64} : memref<?x?xf32>
    scf.for %arg1 = %c0 to %dim step %c2 {
      %0 = affine.min #map(%arg1)[%dim]
      %subview = memref.subview %alloc[%arg1, 0] [%0, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %alloc_2 = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
      %subview_3 = memref.subview %alloc_2[0] [%0] [1] : memref<2xf32> to memref<?xf32, strided<[1]>>
      linalg.fill ins(%cst : f32) outs(%subview_3 : memref<?xf32, strided<[1]>>)
      %subview_4 = memref.subview %arg0[%arg1, 0] [%0, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %alloc_5 = memref.alloc(%dim_1) {alignment = 64 : i64} : memref<2x?xf32>
      %subview_6 = memref.subview %alloc_5[0, 0] [%0, %dim_1] [1, 1] : memref<2x?xf32> to memref<?x?xf32, strided<[?, 1]>>
      %alloc_7 = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
      %subview_8 = memref.subview %alloc_7[0] [%0] [1] : memref<2xf32> to memref<?xf32, strided<[1]>>
      linalg.fill ins(%cst_0 : f32) outs(%subview_8 : memref<?xf32, strided<[1]>>)
      linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "reduction"]} ins(%subview_4 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_8 : memref<?xf32, strided<[1]>>) {
      ^bb0(%in: f32, %out: f32):
        %1 = arith.maxnumf %in, %out : f32
        linalg.yield %1 : f32
      }
      linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%subview_4, %subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>, memref<?xf32, strided<[1]>>) outs(%subview_6 : memref<?x?xf32, strided<[?, 1]>>) {
      ^bb0(%in: f32, %in_9: f32, %out: f32):
        %1 = arith.subf %in, %in_9 : f32
        %2 = math.exp %1 {transform_interp.approximate = "alone"} : f32
        linalg.yield %2 : f32
      }
      memref.dealloc %alloc_7 : memref<2xf32>
      linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "reduction"]} ins(%subview_6 : memref<?x?xf32, strided<[?, 1]>>) outs(%subview_3 : memref<?xf32, strided<[1]>>) {
      ^bb0(%in: f32, %out: f32):
        %1 = arith.addf %in, %out : f32
        linalg.yield %1 : f32
      }
      linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%subview_6, %subview_3 : memref<?x?xf32, strided<[?, 1]>>, memref<?xf32, strided<[1]>>) outs(%subview : memref<?x?xf32, strided<[?, 1], offset: ?>>) {
      ^bb0(%in: f32, %in_9: f32, %out: f32):
        %1 = arith.divf %in, %in_9 {transform_interp.approximate = "alone"} : f32
        linalg.yield %1 : f32
      }
      memref.dealloc %alloc_5 : memref<2x?xf32>
      memref.dealloc %alloc_2 : memref<2xf32>
    } {transform_interp.mapping = "blocks", transform_interp.rows = array<i32: 256, 32>}
    return %alloc : memref<?x?xf32>
  }
}
