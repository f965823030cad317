// Written by `make golden`: schedules/matmul_cuda_split.sched on kernels/matmul_f16_bias_relu.mlir for cuda:sm_80
#map = affine_map<()[s0] -> (s0 * 32)>
#map1 = affine_map<(d0)[s0] -> (s0, d0)>
#map2 = affine_map<(d0)[s0, s1] -> (-d0 + s1, s0 * 32)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map4 = affine_map<(d0, d1) -> (32, d0 - d1)>
#map5 = affine_map<(d0, d1) -> (64, d0 - d1)>
#map6 = affine_map<(d0)[s0] -> (-d0 + s0, 8)>
#map7 = affine_map<(d0, d1) -> (4, d0 - d1)>
#map8 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map9 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map10 = affine_map<(d0, d1) -> (d0, d1)>
#map11 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @matmul_f16_bias_relu(%arg0: memref<?x?xf16>, %arg1: memref<?x?xf16>, %arg2: memref<?xf32>) -> memref<?x?xf16> {
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c-2 = arith.constant -2 : index
    %c8192 = arith.constant 8192 : index
    %c8 = arith.constant 8 : index
    %c64 = arith.constant 64 : index
    %c32 = arith.constant 32 : index
    %c4 = arith.constant 4 : index
    %c128 = arith.constant 128 : index
    %cst = arith.constant -0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf16>
    %dim_1 = memref.dim %arg1, %c1 : memref<?x?xf16>
    %alloc = memref.alloc(%dim, %dim_1) {alignment = 64 : i64} : memref<4x?x?xf32>
    %dim_2 = memref.dim %arg0, %c1 : memref<?x?xf16>
    %0 = arith.ceildivui %dim_2, %c128 : index
    %1 = affine.apply #map()[%0]
    scf.for %arg3 = %c0 to %c4 step %c1 {
      %subview = memref.subview %alloc[%arg3, 0, 0] [1, %dim, %dim_1] [1, 1, 1] : memref<4x?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %2 = arith.muli %arg3, %1 : index
      %3 = affine.min #map1(%2)[%dim_2]
      %4 = affine.min #map2(%3)[%0, %dim_2]
      %subview_4 = memref.subview %arg0[0, %3] [%dim, %4] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
      %subview_5 = memref.subview %arg1[%3, 0] [%4, %dim_1] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
      %5 = arith.ceildivui %4, %c32 : index
      scf.for %arg4 = %c0 to %dim step %c128 {
        %6 = affine.min #map3(%arg4)[%dim]
        %subview_6 = memref.subview %subview_4[%arg4, 0] [%6, %4] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
        %subview_7 = memref.subview %subview[%arg4, 0] [%6, %dim_1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.for %arg5 = %c0 to %dim_1 step %c128 {
          %7 = affine.min #map3(%arg5)[%dim_1]
          %subview_8 = memref.subview %subview_5[0, %arg5] [%4, %7] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
          %subview_9 = memref.subview %subview_7[0, %arg5] [%6, %7] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          linalg.fill ins(%cst : f32) outs(%subview_9 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
          %alloc_10 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<24576xi8, 3>
          %alloc_11 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<24576xi8, 3>
          scf.execute_region {
            scf.for %arg6 = %c-2 to %c0 step %c1 {
              %8 = arith.addi %arg6, %c2 : index
              %9 = arith.cmpi ult, %8, %5 : index
              scf.if %9 {
                scf.execute_region {
                  %10 = arith.muli %8, %c32 : index
                  %11 = affine.min #map4(%4, %10)
                  %subview_12 = memref.subview %subview_6[0, %10] [%6, %11] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                  %subview_13 = memref.subview %subview_8[%10, 0] [%11, %7] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                  %12 = arith.remui %8, %c3 : index
                  %13 = arith.muli %12, %c8192 : index
                  %view = memref.view %alloc_10[%13][] : memref<24576xi8, 3> to memref<128x32xf16, 3>
                  %subview_14 = memref.subview %view[0, 0] [%6, %11] [1, 1] : memref<128x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
                  linalg.copy ins(%subview_12 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_14 : memref<?x?xf16, strided<[32, 1]>, 3>)
                  %view_15 = memref.view %alloc_11[%13][] : memref<24576xi8, 3> to memref<32x128xf16, 3>
                  %subview_16 = memref.subview %view_15[0, 0] [%11, %7] [1, 1] : memref<32x128xf16, 3> to memref<?x?xf16, strided<[128, 1]>, 3>
                  linalg.copy ins(%subview_13 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_16 : memref<?x?xf16, strided<[128, 1]>, 3>)
                  scf.yield
                } {transform_interp.asynchronous, transform_interp.lead = 2 : index, transform_interp.sealed}
              }
              nvvm.cp.async.commit.group
            }
            scf.for %arg6 = %c0 to %4 step %c32 {
              %8 = arith.divui %arg6, %c32 : index
              nvvm.cp.async.wait.group 1
              gpu.barrier
              %9 = arith.addi %8, %c2 : index
              %10 = arith.cmpi ult, %9, %5 : index
              scf.if %10 {
                scf.execute_region {
                  %14 = arith.addi %arg6, %c64 : index
                  %15 = affine.min #map4(%4, %14)
                  %subview_15 = memref.subview %subview_6[0, %14] [%6, %15] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                  %subview_16 = memref.subview %subview_8[%14, 0] [%15, %7] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                  %16 = arith.remui %9, %c3 : index
                  %17 = arith.muli %16, %c8192 : index
                  %view_17 = memref.view %alloc_10[%17][] : memref<24576xi8, 3> to memref<128x32xf16, 3>
                  %subview_18 = memref.subview %view_17[0, 0] [%6, %15] [1, 1] : memref<128x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
                  linalg.copy ins(%subview_15 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_18 : memref<?x?xf16, strided<[32, 1]>, 3>)
                  %view_19 = memref.view %alloc_11[%17][] : memref<24576xi8, 3> to memref<32x128xf16, 3>
                  %subview_20 = memref.subview %view_19[0, 0] [%15, %7] [1, 1] : memref<32x128xf16, 3> to memref<?x?xf16, strided<[128, 1]>, 3>
                  linalg.copy ins(%subview_16 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_20 : memref<?x?xf16, strided<[128, 1]>, 3>)
                  scf.yield
                } {transform_interp.asynchronous, transform_interp.lead = 2 : index, transform_interp.sealed}
              }
              nvvm.cp.async.commit.group
              %11 = affine.min #map4(%4, %arg6)
              %12 = arith.remui %8, %c3 : index
              %13 = arith.muli %12, %c8192 : index
              %view = memref.view %alloc_10[%13][] : memref<24576xi8, 3> to memref<128x32xf16, 3>
              %subview_12 = memref.subview %view[0, 0] [%6, %11] [1, 1] : memref<128x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
              %view_13 = memref.view %alloc_11[%13][] : memref<24576xi8, 3> to memref<32x128xf16, 3>
              %subview_14 = memref.subview %view_13[0, 0] [%11, %7] [1, 1] : memref<32x128xf16, 3> to memref<?x?xf16, strided<[128, 1]>, 3>
              scf.for %arg7 = %c0 to %6 step %c64 {
                %14 = affine.min #map5(%6, %arg7)
                %subview_15 = memref.subview %subview_12[%arg7, 0] [%14, %11] [1, 1] : memref<?x?xf16, strided<[32, 1]>, 3> to memref<?x?xf16, strided<[32, 1], offset: ?>, 3>
                %subview_16 = memref.subview %subview_9[%arg7, 0] [%14, %7] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                scf.for %arg8 = %c0 to %7 step %c64 {
                  %15 = affine.min #map5(%7, %arg8)
                  %subview_17 = memref.subview %subview_14[0, %arg8] [%11, %15] [1, 1] : memref<?x?xf16, strided<[128, 1]>, 3> to memref<?x?xf16, strided<[128, 1], offset: ?>, 3>
                  %subview_18 = memref.subview %subview_16[0, %arg8] [%14, %15] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  linalg.matmul {transform_interp.registers = "tensor core"} ins(%subview_15, %subview_17 : memref<?x?xf16, strided<[32, 1], offset: ?>, 3>, memref<?x?xf16, strided<[128, 1], offset: ?>, 3>) outs(%subview_18 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
                } {transform_interp.mapping = "warps"}
              } {transform_interp.mapping = "warps"}
            }
            scf.yield
          } {transform_interp.sealed}
          memref.dealloc %alloc_11 : memref<24576xi8, 3>
          memref.dealloc %alloc_10 : memref<24576xi8, 3>
        } {transform_interp.mapping = "blocks"}
      } {transform_interp.mapping = "blocks"}
    } {transform_interp.mapping = "blocks"}
    %alloc_3 = memref.alloc(%dim, %dim_1) {alignment = 64 : i64} : memref<?x?xf16>
    scf.for %arg3 = %c0 to %dim step %c8 {
      %2 = affine.min #map6(%arg3)[%dim]
      %subview = memref.subview %alloc[0, %arg3, 0] [4, %2, %dim_1] [1, 1, 1] : memref<4x?x?xf32> to memref<4x?x?xf32, strided<[?, ?, 1], offset: ?>>
      %subview_4 = memref.subview %alloc_3[%arg3, 0] [%2, %dim_1] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_1 step %c128 {
        %alloc_5 = memref.alloc(%dim, %dim_1) {alignment = 64 : i64} : memref<?x?xf32>
        %subview_6 = memref.subview %alloc_5[%arg3, 0] [%2, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %3 = affine.min #map3(%arg4)[%dim_1]
        %subview_7 = memref.subview %subview[0, 0, %arg4] [4, %2, %3] [1, 1, 1] : memref<4x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<4x?x?xf32, strided<[?, ?, 1], offset: ?>>
        %subview_8 = memref.subview %subview_6[0, %arg4] [%2, %3] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        linalg.fill ins(%cst_0 : f32) outs(%subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
        scf.for %arg5 = %c0 to %2 step %c1 {
          %subview_11 = memref.subview %subview_7[0, %arg5, 0] [4, 1, %3] [1, 1, 1] : memref<4x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<4x1x?xf32, strided<[?, ?, 1], offset: ?>>
          %subview_12 = memref.subview %subview_8[%arg5, 0] [1, %3] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
          scf.for %arg6 = %c0 to %3 step %c4 {
            %4 = affine.min #map7(%3, %arg6)
            %subview_13 = memref.subview %subview_11[0, 0, %arg6] [4, 1, %4] [1, 1, 1] : memref<4x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<4x1x?xf32, strided<[?, ?, 1], offset: ?>>
            %subview_14 = memref.subview %subview_12[0, %arg6] [1, %4] [1, 1] : memref<1x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
            linalg.generic {indexing_maps = [#map8, #map9], iterator_types = ["reduction", "parallel", "parallel"]} ins(%subview_13 : memref<4x1x?xf32, strided<[?, ?, 1], offset: ?>>) outs(%subview_14 : memref<1x?xf32, strided<[?, 1], offset: ?>>) attrs =  {transform_interp.registers = "vector"} {
            ^bb0(%in: f32, %out: f32):
              %5 = arith.addf %in, %out : f32
              linalg.yield %5 : f32
            }
          } {transform_interp.mapping = "threads"}
        } {transform_interp.mapping = "threads"}
        %subview_9 = memref.subview %subview_4[0, %arg4] [%2, %3] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
        %subview_10 = memref.subview %arg2[%arg4] [%3] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
        linalg.generic {indexing_maps = [#map10, #map11, #map10], iterator_types = ["parallel", "parallel"]} ins(%subview_8, %subview_10 : memref<?x?xf32, strided<[?, 1], offset: ?>>, memref<?xf32, strided<[1], offset: ?>>) outs(%subview_9 : memref<?x?xf16, strided<[?, 1], offset: ?>>) {
        ^bb0(%in: f32, %in_11: f32, %out: f16):
          %4 = arith.addf %in, %in_11 : f32
          %5 = arith.maximumf %4, %cst_0 : f32
          %6 = arith.truncf %5 : f32 to f16
          linalg.yield %6 : f16
        }
        memref.dealloc %alloc_5 : memref<?x?xf32>
      } {transform_interp.mapping = "blocks"}
    } {transform_interp.mapping = "blocks"}
    memref.dealloc %alloc : memref<4x?x?xf32>
    return %alloc_3 : memref<?x?xf16>
  }
}
