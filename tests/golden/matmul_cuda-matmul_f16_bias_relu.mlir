// Written by `make golden`: schedules/matmul_cuda.sched on kernels/matmul_f16_bias_relu.mlir for cuda:sm_80
#map = affine_map<(d0)[s0] -> (-d0 + s0, 1024)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map2 = affine_map<(d0, d1) -> (128, d0 - d1)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0, 32)>
#map4 = affine_map<(d0, d1) -> (64, d0 - d1)>
#map5 = affine_map<(d0, d1) -> (d0, d1)>
#map6 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @matmul_f16_bias_relu(%arg0: memref<?x?xf16>, %arg1: memref<?x?xf16>, %arg2: memref<?xf32>) -> memref<?x?xf16> {
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c-2 = arith.constant -2 : index
    %c8192 = arith.constant 8192 : index
    %c64 = arith.constant 64 : index
    %c32 = arith.constant 32 : index
    %c128 = arith.constant 128 : index
    %c1024 = arith.constant 1024 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf16>
    %dim_0 = memref.dim %arg1, %c1 : memref<?x?xf16>
    %alloc = memref.alloc(%dim, %dim_0) {alignment = 64 : i64} : memref<?x?xf16>
    %dim_1 = memref.dim %arg0, %c1 : memref<?x?xf16>
    %dim_2 = memref.dim %arg1, %c0 : memref<?x?xf16>
    %0 = arith.ceildivui %dim_1, %c32 : index
    scf.for %arg3 = %c0 to %dim step %c1024 {
      %1 = affine.min #map(%arg3)[%dim]
      %subview = memref.subview %arg0[%arg3, 0] [%1, %dim_1] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
      %subview_3 = memref.subview %alloc[%arg3, 0] [%1, %dim_0] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_0 step %c128 {
        %2 = affine.min #map1(%arg4)[%dim_0]
        %subview_4 = memref.subview %arg1[0, %arg4] [%dim_2, %2] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
        %subview_5 = memref.subview %subview_3[0, %arg4] [%1, %2] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
        %subview_6 = memref.subview %arg2[%arg4] [%2] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
        scf.for %arg5 = %c0 to %1 step %c128 {
          %alloc_7 = memref.alloc(%dim, %dim_0) {alignment = 64 : i64} : memref<?x?xf32>
          %subview_8 = memref.subview %alloc_7[%arg3, 0] [%1, %dim_0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %subview_9 = memref.subview %subview_8[0, %arg4] [%1, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %3 = affine.min #map2(%1, %arg5)
          %subview_10 = memref.subview %subview[%arg5, 0] [%3, %dim_1] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
          %subview_11 = memref.subview %subview_9[%arg5, 0] [%3, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          linalg.fill ins(%cst : f32) outs(%subview_11 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
          %alloc_12 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<24576xi8, 3>
          %alloc_13 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<24576xi8, 3>
          scf.execute_region {
            scf.for %arg6 = %c-2 to %c0 step %c1 {
              %4 = arith.addi %arg6, %c2 : index
              %5 = arith.cmpi ult, %4, %0 : index
              scf.if %5 {
                scf.execute_region {
                  %6 = arith.muli %4, %c32 : index
                  %7 = affine.min #map3(%6)[%dim_1]
                  %subview_15 = memref.subview %subview_10[0, %6] [%3, %7] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                  %subview_16 = memref.subview %subview_4[%6, 0] [%7, %2] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                  %8 = arith.remui %4, %c3 : index
                  %9 = arith.muli %8, %c8192 : index
                  %view = memref.view %alloc_12[%9][] : memref<24576xi8, 3> to memref<128x32xf16, 3>
                  %subview_17 = memref.subview %view[0, 0] [%3, %7] [1, 1] : memref<128x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
                  linalg.copy ins(%subview_15 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_17 : memref<?x?xf16, strided<[32, 1]>, 3>)
                  %view_18 = memref.view %alloc_13[%9][] : memref<24576xi8, 3> to memref<32x128xf16, 3>
                  %subview_19 = memref.subview %view_18[0, 0] [%7, %2] [1, 1] : memref<32x128xf16, 3> to memref<?x?xf16, strided<[128, 1]>, 3>
                  linalg.copy ins(%subview_16 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_19 : memref<?x?xf16, strided<[128, 1]>, 3>)
                  scf.yield
                } {transform_interp.asynchronous, transform_interp.lead = 2 : index, transform_interp.sealed}
              }
              nvvm.cp.async.commit.group
            }
            scf.for %arg6 = %c0 to %dim_1 step %c32 {
              %4 = arith.divui %arg6, %c32 : index
              nvvm.cp.async.wait.group 1
              gpu.barrier
              %5 = arith.addi %4, %c2 : index
              %6 = arith.cmpi ult, %5, %0 : index
              scf.if %6 {
                scf.execute_region {
                  %10 = arith.addi %arg6, %c64 : index
                  %11 = affine.min #map3(%10)[%dim_1]
                  %subview_18 = memref.subview %subview_10[0, %10] [%3, %11] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                  %subview_19 = memref.subview %subview_4[%10, 0] [%11, %2] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                  %12 = arith.remui %5, %c3 : index
                  %13 = arith.muli %12, %c8192 : index
                  %view_20 = memref.view %alloc_12[%13][] : memref<24576xi8, 3> to memref<128x32xf16, 3>
                  %subview_21 = memref.subview %view_20[0, 0] [%3, %11] [1, 1] : memref<128x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
                  linalg.copy ins(%subview_18 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_21 : memref<?x?xf16, strided<[32, 1]>, 3>)
                  %view_22 = memref.view %alloc_13[%13][] : memref<24576xi8, 3> to memref<32x128xf16, 3>
                  %subview_23 = memref.subview %view_22[0, 0] [%11, %2] [1, 1] : memref<32x128xf16, 3> to memref<?x?xf16, strided<[128, 1]>, 3>
                  linalg.copy ins(%subview_19 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_23 : memref<?x?xf16, strided<[128, 1]>, 3>)
                  scf.yield
                } {transform_interp.asynchronous, transform_interp.lead = 2 : index, transform_interp.sealed}
              }
              nvvm.cp.async.commit.group
              %7 = affine.min #map3(%arg6)[%dim_1]
              %8 = arith.remui %4, %c3 : index
              %9 = arith.muli %8, %c8192 : index
              %view = memref.view %alloc_12[%9][] : memref<24576xi8, 3> to memref<128x32xf16, 3>
              %subview_15 = memref.subview %view[0, 0] [%3, %7] [1, 1] : memref<128x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
              %view_16 = memref.view %alloc_13[%9][] : memref<24576xi8, 3> to memref<32x128xf16, 3>
              %subview_17 = memref.subview %view_16[0, 0] [%7, %2] [1, 1] : memref<32x128xf16, 3> to memref<?x?xf16, strided<[128, 1]>, 3>
              scf.for %arg7 = %c0 to %3 step %c64 {
                %10 = affine.min #map4(%3, %arg7)
                %subview_18 = memref.subview %subview_15[%arg7, 0] [%10, %7] [1, 1] : memref<?x?xf16, strided<[32, 1]>, 3> to memref<?x?xf16, strided<[32, 1], offset: ?>, 3>
                %subview_19 = memref.subview %subview_11[%arg7, 0] [%10, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                scf.for %arg8 = %c0 to %2 step %c64 {
                  %11 = affine.min #map4(%2, %arg8)
                  %subview_20 = memref.subview %subview_17[0, %arg8] [%7, %11] [1, 1] : memref<?x?xf16, strided<[128, 1]>, 3> to memref<?x?xf16, strided<[128, 1], offset: ?>, 3>
                  %subview_21 = memref.subview %subview_19[0, %arg8] [%10, %11] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  linalg.matmul {transform_interp.registers = "tensor core"} ins(%subview_18, %subview_20 : memref<?x?xf16, strided<[32, 1], offset: ?>, 3>, memref<?x?xf16, strided<[128, 1], offset: ?>, 3>) outs(%subview_21 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
                } {transform_interp.mapping = "warps"}
              } {transform_interp.mapping = "warps"}
            }
            scf.yield
          } {transform_interp.sealed}
          memref.dealloc %alloc_13 : memref<24576xi8, 3>
          memref.dealloc %alloc_12 : memref<24576xi8, 3>
          %subview_14 = memref.subview %subview_5[%arg5, 0] [%3, %2] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
          linalg.generic {indexing_maps = [#map5, #map6, #map5], iterator_types = ["parallel", "parallel"]} ins(%subview_11, %subview_6 : memref<?x?xf32, strided<[?, 1], offset: ?>>, memref<?xf32, strided<[1], offset: ?>>) outs(%subview_14 : memref<?x?xf16, strided<[?, 1], offset: ?>>) {
          ^bb0(%in: f32, %in_15: f32, %out: f16):
            %4 = arith.addf %in, %in_15 : f32
            %5 = arith.maximumf %4, %cst : f32
            %6 = arith.truncf %5 : f32 to f16
            linalg.yield %6 : f16
          }
          memref.dealloc %alloc_7 : memref<?x?xf32>
        } {transform_interp.mapping = "blocks"}
      } {transform_interp.mapping = "blocks"}
    } {transform_interp.mapping = "blocks"}
    return %alloc : memref<?x?xf16>
  }
}
