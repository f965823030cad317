// Written by `make golden`: schedules/matmul_vulkan.sched on kernels/matmul.mlir for vulkan
#map = affine_map<(d0)[s0] -> (-d0 + s0, 32)>
#map1 = affine_map<()[s0] -> (8, s0)>
#map2 = affine_map<(d0)[s0] -> (-d0 + s0, 8)>
#map3 = affine_map<(d0, d1) -> (4, d0 - d1)>
module {
  func.func @matmul(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) -> memref<?x?xf32> {
    %c2 = arith.constant 2 : index
    %c1024 = arith.constant 1024 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %c32 = arith.constant 32 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_0 = memref.dim %arg1, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_0) {alignment = 64 : i64} : memref<?x?xf32>
    %dim_1 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %dim_2 = memref.dim %arg1, %c0 : memref<?x?xf32>
    %0 = arith.ceildivui %dim_1, %c8 : index
    scf.for %arg2 = %c0 to %dim step %c32 {
      %1 = affine.min #map(%arg2)[%dim]
      %subview = memref.subview %arg0[%arg2, 0] [%1, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_3 = memref.subview %alloc[%arg2, 0] [%1, %dim_0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      scf.for %arg3 = %c0 to %dim_0 step %c32 {
        %2 = affine.min #map(%arg3)[%dim_0]
        %subview_4 = memref.subview %arg1[0, %arg3] [%dim_2, %2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_5 = memref.subview %subview_3[0, %arg3] [%1, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %1 step %c32 {
          %subview_6 = memref.subview %subview[%arg4, 0] [%1, %dim_1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %subview_7 = memref.subview %subview_5[%arg4, 0] [%1, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          linalg.fill ins(%cst : f32) outs(%subview_7 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
          %alloc_8 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<2048xi8, 3>
          %alloc_9 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<2048xi8, 3>
          scf.execute_region {
            %3 = arith.cmpi ugt, %0, %c0 : index
            scf.if %3 {
              scf.execute_region {
                %4 = affine.min #map1()[%dim_1]
                %subview_10 = memref.subview %subview_6[0, 0] [%1, %4] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %subview_11 = memref.subview %subview_4[0, 0] [%4, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %view = memref.view %alloc_8[%c0][] : memref<2048xi8, 3> to memref<32x8xf32, 3>
                %subview_12 = memref.subview %view[0, 0] [%1, %4] [1, 1] : memref<32x8xf32, 3> to memref<?x?xf32, strided<[8, 1]>, 3>
                linalg.copy ins(%subview_10 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_12 : memref<?x?xf32, strided<[8, 1]>, 3>)
                %view_13 = memref.view %alloc_9[%c0][] : memref<2048xi8, 3> to memref<8x32xf32, 3>
                %subview_14 = memref.subview %view_13[0, 0] [%4, %2] [1, 1] : memref<8x32xf32, 3> to memref<?x?xf32, strided<[32, 1]>, 3>
                linalg.copy ins(%subview_11 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_14 : memref<?x?xf32, strided<[32, 1]>, 3>)
                scf.yield
              } {transform_interp.lead = 1 : index, transform_interp.sealed}
            }
            scf.for %arg5 = %c0 to %dim_1 step %c8 {
              %4 = arith.divui %arg5, %c8 : index
              gpu.barrier
              %5 = arith.addi %4, %c1 : index
              %6 = arith.cmpi ult, %5, %0 : index
              scf.if %6 {
                scf.execute_region {
                  %10 = arith.addi %arg5, %c8 : index
                  %11 = affine.min #map2(%10)[%dim_1]
                  %subview_13 = memref.subview %subview_6[0, %10] [%1, %11] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %subview_14 = memref.subview %subview_4[%10, 0] [%11, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %12 = arith.remui %5, %c2 : index
                  %13 = arith.muli %12, %c1024 : index
                  %view_15 = memref.view %alloc_8[%13][] : memref<2048xi8, 3> to memref<32x8xf32, 3>
                  %subview_16 = memref.subview %view_15[0, 0] [%1, %11] [1, 1] : memref<32x8xf32, 3> to memref<?x?xf32, strided<[8, 1]>, 3>
                  linalg.copy ins(%subview_13 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_16 : memref<?x?xf32, strided<[8, 1]>, 3>)
                  %view_17 = memref.view %alloc_9[%13][] : memref<2048xi8, 3> to memref<8x32xf32, 3>
                  %subview_18 = memref.subview %view_17[0, 0] [%11, %2] [1, 1] : memref<8x32xf32, 3> to memref<?x?xf32, strided<[32, 1]>, 3>
                  linalg.copy ins(%subview_14 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_18 : memref<?x?xf32, strided<[32, 1]>, 3>)
                  scf.yield
                } {transform_interp.lead = 1 : index, transform_interp.sealed}
              }
              %7 = affine.min #map2(%arg5)[%dim_1]
              %8 = arith.remui %4, %c2 : index
              %9 = arith.muli %8, %c1024 : index
              %view = memref.view %alloc_8[%9][] : memref<2048xi8, 3> to memref<32x8xf32, 3>
              %subview_10 = memref.subview %view[0, 0] [%1, %7] [1, 1] : memref<32x8xf32, 3> to memref<?x?xf32, strided<[8, 1]>, 3>
              %view_11 = memref.view %alloc_9[%9][] : memref<2048xi8, 3> to memref<8x32xf32, 3>
              %subview_12 = memref.subview %view_11[0, 0] [%7, %2] [1, 1] : memref<8x32xf32, 3> to memref<?x?xf32, strided<[32, 1]>, 3>
              scf.for %arg6 = %c0 to %1 step %c4 {
                %10 = affine.min #map3(%1, %arg6)
                %subview_13 = memref.subview %subview_10[%arg6, 0] [%10, %7] [1, 1] : memref<?x?xf32, strided<[8, 1]>, 3> to memref<?x?xf32, strided<[8, 1], offset: ?>, 3>
                %subview_14 = memref.subview %subview_7[%arg6, 0] [%10, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                scf.for %arg7 = %c0 to %2 step %c4 {
                  %11 = affine.min #map3(%2, %arg7)
                  %subview_15 = memref.subview %subview_12[0, %arg7] [%7, %11] [1, 1] : memref<?x?xf32, strided<[32, 1]>, 3> to memref<?x?xf32, strided<[32, 1], offset: ?>, 3>
                  %subview_16 = memref.subview %subview_14[0, %arg7] [%10, %11] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  linalg.matmul {transform_interp.registers = "vector"} ins(%subview_13, %subview_15 : memref<?x?xf32, strided<[8, 1], offset: ?>, 3>, memref<?x?xf32, strided<[32, 1], offset: ?>, 3>) outs(%subview_16 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
                } {transform_interp.mapping = "threads"}
              } {transform_interp.mapping = "threads"}
            }
            scf.yield
          } {transform_interp.sealed}
          memref.dealloc %alloc_9 : memref<2048xi8, 3>
          memref.dealloc %alloc_8 : memref<2048xi8, 3>
        } {transform_interp.mapping = "blocks"}
      } {transform_interp.mapping = "blocks"}
    } {transform_interp.mapping = "blocks"}
    return %alloc : memref<?x?xf32>
  }
}
