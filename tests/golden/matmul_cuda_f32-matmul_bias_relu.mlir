// Written by `make golden`: schedules/matmul_cuda_f32.sched on kernels/matmul_bias_relu.mlir for cuda:sm_80
#map = affine_map<(d0)[s0] -> (-d0 + s0, 1024)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 64)>
#map2 = affine_map<(d0, d1) -> (128, d0 - d1)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0, 16)>
#map4 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map5 = affine_map<(d0, d1) -> (4, d0 - d1)>
#map6 = affine_map<(d0, d1) -> (d1)>
#map7 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @matmul_bias_relu(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?xf32>) -> memref<?x?xf32> {
    %c32 = arith.constant 32 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c-2 = arith.constant -2 : index
    %c4096 = arith.constant 4096 : index
    %c8192 = arith.constant 8192 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %c16 = arith.constant 16 : index
    %c128 = arith.constant 128 : index
    %c64 = arith.constant 64 : index
    %c1024 = arith.constant 1024 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_0 = memref.dim %arg1, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_0) {alignment = 64 : i64} : memref<?x?xf32>
    %dim_1 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %dim_2 = memref.dim %arg1, %c0 : memref<?x?xf32>
    %0 = arith.ceildivui %dim_1, %c16 : index
    scf.for %arg3 = %c0 to %dim step %c1024 {
      %1 = affine.min #map(%arg3)[%dim]
      %subview = memref.subview %arg0[%arg3, 0] [%1, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_3 = memref.subview %alloc[%arg3, 0] [%1, %dim_0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_0 step %c64 {
        %2 = affine.min #map1(%arg4)[%dim_0]
        %subview_4 = memref.subview %arg1[0, %arg4] [%dim_2, %2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_5 = memref.subview %subview_3[0, %arg4] [%1, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_6 = memref.subview %arg2[%arg4] [%2] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
        scf.for %arg5 = %c0 to %1 step %c128 {
          %3 = affine.min #map2(%1, %arg5)
          %subview_7 = memref.subview %subview[%arg5, 0] [%3, %dim_1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %subview_8 = memref.subview %subview_5[%arg5, 0] [%3, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          linalg.fill ins(%cst : f32) outs(%subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
          %alloc_9 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<24576xi8, 3>
          %alloc_10 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<12288xi8, 3>
          scf.execute_region {
            scf.for %arg6 = %c-2 to %c0 step %c1 {
              %4 = arith.addi %arg6, %c2 : index
              %5 = arith.cmpi ult, %4, %0 : index
              scf.if %5 {
                scf.execute_region {
                  %6 = arith.muli %4, %c16 : index
                  %7 = affine.min #map3(%6)[%dim_1]
                  %subview_11 = memref.subview %subview_7[0, %6] [%3, %7] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %subview_12 = memref.subview %subview_4[%6, 0] [%7, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %8 = arith.remui %4, %c3 : index
                  %9 = arith.muli %8, %c8192 : index
                  %view = memref.view %alloc_9[%9][] : memref<24576xi8, 3> to memref<128x16xf32, 3>
                  %subview_13 = memref.subview %view[0, 0] [%3, %7] [1, 1] : memref<128x16xf32, 3> to memref<?x?xf32, strided<[16, 1]>, 3>
                  linalg.copy ins(%subview_11 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_13 : memref<?x?xf32, strided<[16, 1]>, 3>)
                  %10 = arith.muli %8, %c4096 : index
                  %view_14 = memref.view %alloc_10[%10][] : memref<12288xi8, 3> to memref<16x64xf32, 3>
                  %subview_15 = memref.subview %view_14[0, 0] [%7, %2] [1, 1] : memref<16x64xf32, 3> to memref<?x?xf32, strided<[64, 1]>, 3>
                  linalg.copy ins(%subview_12 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<?x?xf32, strided<[64, 1]>, 3>)
                  scf.yield
                } {transform_interp.asynchronous, transform_interp.lead = 2 : index, transform_interp.sealed}
              }
              nvvm.cp.async.commit.group
            }
            scf.for %arg6 = %c0 to %dim_1 step %c16 {
              %4 = arith.divui %arg6, %c16 : index
              nvvm.cp.async.wait.group 1
              gpu.barrier
              %5 = arith.addi %4, %c2 : index
              %6 = arith.cmpi ult, %5, %0 : index
              scf.if %6 {
                scf.execute_region {
                  %11 = arith.addi %arg6, %c32 : index
                  %12 = affine.min #map3(%11)[%dim_1]
                  %subview_14 = memref.subview %subview_7[0, %11] [%3, %12] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %subview_15 = memref.subview %subview_4[%11, 0] [%12, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %13 = arith.remui %5, %c3 : index
                  %14 = arith.muli %13, %c8192 : index
                  %view_16 = memref.view %alloc_9[%14][] : memref<24576xi8, 3> to memref<128x16xf32, 3>
                  %subview_17 = memref.subview %view_16[0, 0] [%3, %12] [1, 1] : memref<128x16xf32, 3> to memref<?x?xf32, strided<[16, 1]>, 3>
                  linalg.copy ins(%subview_14 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_17 : memref<?x?xf32, strided<[16, 1]>, 3>)
                  %15 = arith.muli %13, %c4096 : index
                  %view_18 = memref.view %alloc_10[%15][] : memref<12288xi8, 3> to memref<16x64xf32, 3>
                  %subview_19 = memref.subview %view_18[0, 0] [%12, %2] [1, 1] : memref<16x64xf32, 3> to memref<?x?xf32, strided<[64, 1]>, 3>
                  linalg.copy ins(%subview_15 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_19 : memref<?x?xf32, strided<[64, 1]>, 3>)
                  scf.yield
                } {transform_interp.asynchronous, transform_interp.lead = 2 : index, transform_interp.sealed}
              }
              nvvm.cp.async.commit.group
              %7 = affine.min #map3(%arg6)[%dim_1]
              %8 = arith.remui %4, %c3 : index
              %9 = arith.muli %8, %c8192 : index
              %view = memref.view %alloc_9[%9][] : memref<24576xi8, 3> to memref<128x16xf32, 3>
              %subview_11 = memref.subview %view[0, 0] [%3, %7] [1, 1] : memref<128x16xf32, 3> to memref<?x?xf32, strided<[16, 1]>, 3>
              %10 = arith.muli %8, %c4096 : index
              %view_12 = memref.view %alloc_10[%10][] : memref<12288xi8, 3> to memref<16x64xf32, 3>
              %subview_13 = memref.subview %view_12[0, 0] [%7, %2] [1, 1] : memref<16x64xf32, 3> to memref<?x?xf32, strided<[64, 1]>, 3>
              scf.for %arg7 = %c0 to %3 step %c8 {
                %11 = affine.min #map4(%3, %arg7)
                %subview_14 = memref.subview %subview_11[%arg7, 0] [%11, %7] [1, 1] : memref<?x?xf32, strided<[16, 1]>, 3> to memref<?x?xf32, strided<[16, 1], offset: ?>, 3>
                %subview_15 = memref.subview %subview_8[%arg7, 0] [%11, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                scf.for %arg8 = %c0 to %2 step %c4 {
                  %12 = affine.min #map5(%2, %arg8)
                  %subview_16 = memref.subview %subview_13[0, %arg8] [%7, %12] [1, 1] : memref<?x?xf32, strided<[64, 1]>, 3> to memref<?x?xf32, strided<[64, 1], offset: ?>, 3>
                  %subview_17 = memref.subview %subview_15[0, %arg8] [%11, %12] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  linalg.matmul {transform_interp.registers = "vector"} ins(%subview_14, %subview_16 : memref<?x?xf32, strided<[16, 1], offset: ?>, 3>, memref<?x?xf32, strided<[64, 1], offset: ?>, 3>) outs(%subview_17 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
                } {transform_interp.mapping = "threads"}
              } {transform_interp.mapping = "threads"}
            }
            scf.yield
          } {transform_interp.sealed}
          memref.dealloc %alloc_10 : memref<12288xi8, 3>
          memref.dealloc %alloc_9 : memref<24576xi8, 3>
          linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "parallel"]} ins(%subview_6 : memref<?xf32, strided<[1], offset: ?>>) outs(%subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>) {
          ^bb0(%in: f32, %out: f32):
            %4 = arith.addf %out, %in : f32
            %5 = arith.cmpf olt, %4, %cst : f32
            %6 = arith.select %5, %cst, %4 : f32
            linalg.yield %6 : f32
          }
        } {transform_interp.mapping = "blocks"}
      } {transform_interp.mapping = "blocks"}
    } {transform_interp.mapping = "blocks"}
    return %alloc : memref<?x?xf32>
  }
}
