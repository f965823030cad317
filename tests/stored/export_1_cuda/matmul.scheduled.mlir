#map = affine_map<(d0)[s0] -> (-d0 + s0, 8)>
module {
  func.func @matmul(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) -> memref<?x?xf32> {
    %c8 = arith.constant 8 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_0 = memref.dim %arg1, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_0) {alignment = 64 : i64} : memref<?x?xf32>
    linalg.fill ins(%cst : f32) outs(%alloc : memref<?x?xf32>)
    %dim_1 = memref.dim %arg0, %c1 : memref<?x?xf32>
    scf.for %arg2 = %c0 to %dim_1 step %c8 {
      %0 = affine.min #map(%arg2)[%dim_1]
      %subview = memref.subview %arg0[0, %arg2] [%dim, %0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_2 = memref.subview %arg1[%arg2, 0] [%0, %dim_0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      scf.for %arg3 = %c0 to %dim step %c8 {
        %1 = affine.min #map(%arg3)[%dim]
        %subview_3 = memref.subview %subview[%arg3, 0] [%1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_4 = memref.subview %alloc[%arg3, 0] [%1, %dim_0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %dim_0 step %c8 {
          %2 = affine.min #map(%arg4)[%dim_0]
          %subview_5 = memref.subview %subview_2[0, %arg4] [%0, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %subview_6 = memref.subview %subview_4[0, %arg4] [%1, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          linalg.matmul ins(%subview_3, %subview_5 : memref<?x?xf32, strided<[?, 1], offset: ?>>, memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_6 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
        } {transform_interp.mapping = "blocks"}
      } {transform_interp.mapping = "blocks"}
    }
    return %alloc : memref<?x?xf32>
  }
}
