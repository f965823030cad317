// Written by `make golden`: schedules/matmul_cuda.sched on kernels/matmul_f16_bias_relu.mlir for cuda:sm_80
#map = affine_map<(d0)[s0] -> (-d0 + s0, 1024)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map2 = affine_map<(d0, d1) -> (128, d0 - d1)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0, 32)>
#map4 = affine_map<(d0, d1) -> (64, d0 - d1)>
#map5 = affine_map<(d0, d1) -> (d0 + d1)>
#map6 = affine_map<(d0, d1) -> (d0, d1)>
#map7 = affine_map<(d0, d1) -> (d1)>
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
    %0 = arith.subi %dim_1, %c1 : index
    %1 = arith.divui %0, %c32 : index
    %2 = arith.addi %1, %c1 : index
    %3 = arith.cmpi sgt, %dim_1, %c0 : index
    %4 = arith.select %3, %2, %c0 : index
    scf.for %arg3 = %c0 to %dim step %c1024 {
      %5 = affine.min #map(%arg3)[%dim]
      %subview = memref.subview %arg0[%arg3, 0] [%5, %dim_1] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_0 step %c128 {
        %6 = affine.min #map1(%arg4)[%dim_0]
        %subview_3 = memref.subview %arg1[0, %arg4] [%dim_2, %6] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
        %subview_4 = memref.subview %arg2[%arg4] [%6] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
        scf.for %arg5 = %c0 to %5 step %c128 {
          %alloc_5 = memref.alloc(%dim, %dim_0) {alignment = 64 : i64} : memref<?x?xf32>
          %subview_6 = memref.subview %alloc_5[%arg3, 0] [%5, %dim_0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %subview_7 = memref.subview %subview_6[0, %arg4] [%5, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %7 = affine.min #map2(%5, %arg5)
          %subview_8 = memref.subview %subview[%arg5, 0] [%7, %dim_1] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
          %subview_9 = memref.subview %subview_7[%arg5, 0] [%7, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          linalg.fill ins(%cst : f32) outs(%subview_9 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
          %alloc_10 = memref.alloc() {alignment = 64 : i64} : memref<24576xi8, 3>
          %alloc_11 = memref.alloc() {alignment = 64 : i64} : memref<24576xi8, 3>
          scf.execute_region no_inline {
            scf.for %arg6 = %c-2 to %c0 step %c1 {
              %9 = arith.addi %arg6, %c2 : index
              %10 = arith.cmpi ult, %9, %4 : index
              scf.if %10 {
                scf.execute_region no_inline {
                  %11 = arith.muli %9, %c32 : index
                  %12 = affine.min #map3(%11)[%dim_1]
                  %subview_13 = memref.subview %subview_8[0, %11] [%7, %12] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                  %subview_14 = memref.subview %subview_3[%11, 0] [%12, %6] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                  %13 = arith.divui %11, %c32 : index
                  %14 = arith.remui %13, %c3 : index
                  %15 = arith.muli %14, %c8192 : index
                  %view = memref.view %alloc_10[%15][] : memref<24576xi8, 3> to memref<128x32xf16, 3>
                  %subview_15 = memref.subview %view[0, 0] [%7, %12] [1, 1] : memref<128x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
                  linalg.copy ins(%subview_13 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<?x?xf16, strided<[32, 1]>, 3>)
                  %view_16 = memref.view %alloc_11[%15][] : memref<24576xi8, 3> to memref<32x128xf16, 3>
                  %subview_17 = memref.subview %view_16[0, 0] [%12, %6] [1, 1] : memref<32x128xf16, 3> to memref<?x?xf16, strided<[128, 1]>, 3>
                  linalg.copy ins(%subview_14 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_17 : memref<?x?xf16, strided<[128, 1]>, 3>)
                  scf.yield
                } {transform_interp.asynchronous, transform_interp.lead = 2 : index}
              }
              nvvm.cp.async.commit.group
            }
            scf.for %arg6 = %c0 to %dim_1 step %c32 {
              %9 = arith.divui %arg6, %c32 : index
              nvvm.cp.async.wait.group 1
              gpu.barrier
              %10 = arith.addi %9, %c2 : index
              %11 = arith.cmpi ult, %10, %4 : index
              scf.if %11 {
                scf.execute_region no_inline {
                  %15 = arith.muli %10, %c32 : index
                  %16 = affine.min #map3(%15)[%dim_1]
                  %subview_16 = memref.subview %subview_8[0, %15] [%7, %16] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                  %subview_17 = memref.subview %subview_3[%15, 0] [%16, %6] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                  %17 = arith.divui %15, %c32 : index
                  %18 = arith.remui %17, %c3 : index
                  %19 = arith.muli %18, %c8192 : index
                  %view_18 = memref.view %alloc_10[%19][] : memref<24576xi8, 3> to memref<128x32xf16, 3>
                  %subview_19 = memref.subview %view_18[0, 0] [%7, %16] [1, 1] : memref<128x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
                  linalg.copy ins(%subview_16 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_19 : memref<?x?xf16, strided<[32, 1]>, 3>)
                  %view_20 = memref.view %alloc_11[%19][] : memref<24576xi8, 3> to memref<32x128xf16, 3>
                  %subview_21 = memref.subview %view_20[0, 0] [%16, %6] [1, 1] : memref<32x128xf16, 3> to memref<?x?xf16, strided<[128, 1]>, 3>
                  linalg.copy ins(%subview_17 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_21 : memref<?x?xf16, strided<[128, 1]>, 3>)
                  scf.yield
                } {transform_interp.asynchronous, transform_interp.lead = 2 : index}
              }
              nvvm.cp.async.commit.group
              %12 = affine.min #map3(%arg6)[%dim_1]
              %13 = arith.remui %9, %c3 : index
              %14 = arith.muli %13, %c8192 : index
              %view = memref.view %alloc_10[%14][] : memref<24576xi8, 3> to memref<128x32xf16, 3>
              %subview_13 = memref.subview %view[0, 0] [%7, %12] [1, 1] : memref<128x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
              %view_14 = memref.view %alloc_11[%14][] : memref<24576xi8, 3> to memref<32x128xf16, 3>
              %subview_15 = memref.subview %view_14[0, 0] [%12, %6] [1, 1] : memref<32x128xf16, 3> to memref<?x?xf16, strided<[128, 1]>, 3>
              scf.for %arg7 = %c0 to %7 step %c64 {
                %15 = affine.min #map4(%7, %arg7)
                %subview_16 = memref.subview %subview_13[%arg7, 0] [%15, %12] [1, 1] : memref<?x?xf16, strided<[32, 1]>, 3> to memref<?x?xf16, strided<[32, 1], offset: ?>, 3>
                %subview_17 = memref.subview %subview_9[%arg7, 0] [%15, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                scf.for %arg8 = %c0 to %6 step %c64 {
                  %16 = affine.min #map4(%6, %arg8)
                  %subview_18 = memref.subview %subview_15[0, %arg8] [%12, %16] [1, 1] : memref<?x?xf16, strided<[128, 1]>, 3> to memref<?x?xf16, strided<[128, 1], offset: ?>, 3>
                  %subview_19 = memref.subview %subview_17[0, %arg8] [%15, %16] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  linalg.matmul {transform_interp.registers = "tensor core"} ins(%subview_16, %subview_18 : memref<?x?xf16, strided<[32, 1], offset: ?>, 3>, memref<?x?xf16, strided<[128, 1], offset: ?>, 3>) outs(%subview_19 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
                } {transform_interp.mapping = "warps"}
              } {transform_interp.mapping = "warps"}
            }
            scf.yield
          }
          memref.dealloc %alloc_11 : memref<24576xi8, 3>
          memref.dealloc %alloc_10 : memref<24576xi8, 3>
          %8 = affine.apply #map5(%arg3, %arg5)
          %subview_12 = memref.subview %alloc[%8, %arg4] [%7, %6] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
          linalg.generic {indexing_maps = [#map6, #map7, #map6], iterator_types = ["parallel", "parallel"]} ins(%subview_9, %subview_4 : memref<?x?xf32, strided<[?, 1], offset: ?>>, memref<?xf32, strided<[1], offset: ?>>) outs(%subview_12 : memref<?x?xf16, strided<[?, 1], offset: ?>>) {
          ^bb0(%in: f32, %in_13: f32, %out: f16):
            %9 = arith.addf %in, %in_13 : f32
            %10 = arith.maximumf %9, %cst : f32
            %11 = arith.truncf %10 : f32 to f16
            linalg.yield %11 : f16
          }
          memref.dealloc %alloc_5 : memref<?x?xf32>
        } {transform_interp.mapping = "blocks"}
      } {transform_interp.mapping = "blocks"}
    } {transform_interp.mapping = "blocks"}
    return %alloc : memref<?x?xf16>
  }
}
