module {
  memref.global "private" constant @__constant_xf32 : memref<f32> = dense<0.000000e+00> {alignment = 64 : i64}
  func.func @f(%arg0: memref<?xi32>, %arg1: memref<?xi32>, %arg2: index) -> (memref<f32>, memref<?xi32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 1.000000e+00 : f32
    %c99_i32 = arith.constant 99 : i32
    %0 = memref.get_global @__constant_xf32 : memref<f32>
    %alloc = memref.alloc(%arg2, %arg2) {alignment = 64 : i64} : memref<?x?xf32>
    linalg.fill ins(%cst : f32) outs(%alloc : memref<?x?xf32>)
    %dim = memref.dim %arg0, %c0 : memref<?xi32>
    %alloc_0 = memref.alloc(%dim) {alignment = 64 : i64} : memref<?xi32>
    linalg.map ins(%arg0, %arg1 : memref<?xi32>, memref<?xi32>) outs(%alloc_0 : memref<?xi32>)
      (%in: i32, %in_2: i32, %init: i32) {
        %1 = arith.cmpi sle, %in, %c99_i32 : i32
        cf.assert %1, "100%s {0} or more"
        %2 = arith.divsi %in, %in_2 : i32
        linalg.yield %2 : i32
      }
    %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<f32>
    memref.copy %0, %alloc_1 : memref<f32> to memref<f32>
    linalg.reduce { arith.addf } ins(%alloc : memref<?x?xf32>) outs(%alloc_1 : memref<f32>) dimensions = [0, 1] 
    memref.dealloc %alloc : memref<?x?xf32>
    return %alloc_1, %alloc_0 : memref<f32>, memref<?xi32>
  }
}
