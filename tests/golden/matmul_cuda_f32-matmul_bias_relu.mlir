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
    %0 = arith.subi %dim_1, %c1 : index
    %1 = arith.divui %0, %c16 : index
    %2 = arith.addi %1, %c1 : index
    %3 = arith.cmpi sgt, %dim_1, %c0 : index
    %4 = arith.select %3, %2, %c0 : index
    scf.for %arg3 = %c0 to %dim step %c1024 {
      %5 = affine.min #map(%arg3)[%dim]
      %subview = memref.subview %arg0[%arg3, 0] [%5, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_3 = memref.subview %alloc[%arg3, 0] [%5, %dim_0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_0 step %c64 {
        %6 = affine.min #map1(%arg4)[%dim_0]
        %subview_4 = memref.subview %arg1[0, %arg4] [%dim_2, %6] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_5 = memref.subview %subview_3[0, %arg4] [%5, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_6 = memref.subview %arg2[%arg4] [%6] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
        scf.for %arg5 = %c0 to %5 step %c128 {
          %7 = affine.min #map2(%5, %arg5)
          %subview_7 = memref.subview %subview[%arg5, 0] [%7, %dim_1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %subview_8 = memref.subview %subview_5[%arg5, 0] [%7, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          linalg.fill ins(%cst : f32) outs(%subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
          %alloc_9 = memref.alloc() {alignment = 64 : i64} : memref<24576xi8, 3>
          %alloc_10 = memref.alloc() {alignment = 64 : i64} : memref<12288xi8, 3>
          scf.execute_region no_inline {
            scf.for %arg6 = %c-2 to %c0 step %c1 {
              %8 = arith.addi %arg6, %c2 : index
              %9 = arith.cmpi ult, %8, %4 : index
              scf.if %9 {
                scf.execute_region no_inline {
                  %10 = arith.muli %8, %c16 : index
                  %11 = affine.min #map3(%10)[%dim_1]
                  %subview_11 = memref.subview %subview_7[0, %10] [%7, %11] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %subview_12 = memref.subview %subview_4[%10, 0] [%11, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %12 = arith.divui %10, %c16 : index
                  %13 = arith.remui %12, %c3 : index
                  %14 = arith.muli %13, %c8192 : index
                  %view = memref.view %alloc_9[%14][] : memref<24576xi8, 3> to memref<128x16xf32, 3>
                  %subview_13 = memref.subview %view[0, 0] [%7, %11] [1, 1] : memref<128x16xf32, 3> to memref<?x?xf32, strided<[16, 1]>, 3>
                  linalg.copy ins(%subview_11 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_13 : memref<?x?xf32, strided<[16, 1]>, 3>)
                  %15 = arith.muli %13, %c4096 : index
                  %view_14 = memref.view %alloc_10[%15][] : memref<12288xi8, 3> to memref<16x64xf32, 3>
                  %subview_15 = memref.subview %view_14[0, 0] [%11, %6] [1, 1] : memref<16x64xf32, 3> to memref<?x?xf32, strided<[64, 1]>, 3>
                  linalg.copy ins(%subview_12 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<?x?xf32, strided<[64, 1]>, 3>)
                  scf.yield
                } {transform_interp.asynchronous, transform_interp.lead = 2 : index}
              }
              nvvm.cp.async.commit.group
            }
            scf.for %arg6 = %c0 to %dim_1 step %c16 {
              %8 = arith.divui %arg6, %c16 : index
              nvvm.cp.async.wait.group 1
              gpu.barrier
              %9 = arith.addi %8, %c2 : index
              %10 = arith.cmpi ult, %9, %4 : index
              scf.if %10 {
                scf.execute_region no_inline {
                  %15 = arith.muli %9, %c16 : index
                  %16 = affine.min #map3(%15)[%dim_1]
                  %subview_14 = memref.subview %subview_7[0, %15] [%7, %16] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %subview_15 = memref.subview %subview_4[%15, 0] [%16, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %17 = arith.divui %15, %c16 : index
                  %18 = arith.remui %17, %c3 : index
                  %19 = arith.muli %18, %c8192 : index
                  %view_16 = memref.view %alloc_9[%19][] : memref<24576xi8, 3> to memref<128x16xf32, 3>
                  %subview_17 = memref.subview %view_16[0, 0] [%7, %16] [1, 1] : memref<128x16xf32, 3> to memref<?x?xf32, strided<[16, 1]>, 3>
                  linalg.copy ins(%subview_14 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_17 : memref<?x?xf32, strided<[16, 1]>, 3>)
                  %20 = arith.muli %18, %c4096 : index
                  %view_18 = memref.view %alloc_10[%20][] : memref<12288xi8, 3> to memref<16x64xf32, 3>
                  %subview_19 = memref.subview %view_18[0, 0] [%16, %6] [1, 1] : memref<16x64xf32, 3> to memref<?x?xf32, strided<[64, 1]>, 3>
                  linalg.copy ins(%subview_15 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_19 : memref<?x?xf32, strided<[64, 1]>, 3>)
                  scf.yield
                } {transform_interp.asynchronous, transform_interp.lead = 2 : index}
              }
              nvvm.cp.async.commit.group
              %11 = affine.min #map3(%arg6)[%dim_1]
              %12 = arith.remui %8, %c3 : index
              %13 = arith.muli %12, %c8192 : index
              %view = memref.view %alloc_9[%13][] : memref<24576xi8, 3> to memref<128x16xf32, 3>
              %subview_11 = memref.subview %view[0, 0] [%7, %11] [1, 1] : memref<128x16xf32, 3> to memref<?x?xf32, strided<[16, 1]>, 3>
              %14 = arith.muli %12, %c4096 : index
              %view_12 = memref.view %alloc_10[%14][] : memref<12288xi8, 3> to memref<16x64xf32, 3>
              %subview_13 = memref.subview %view_12[0, 0] [%11, %6] [1, 1] : memref<16x64xf32, 3> to memref<?x?xf32, strided<[64, 1]>, 3>
              scf.for %arg7 = %c0 to %7 step %c8 {
                %15 = affine.min #map4(%7, %arg7)
                %subview_14 = memref.subview %subview_11[%arg7, 0] [%15, %11] [1, 1] : memref<?x?xf32, strided<[16, 1]>, 3> to memref<?x?xf32, strided<[16, 1], offset: ?>, 3>
                %subview_15 = memref.subview %subview_8[%arg7, 0] [%15, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                scf.for %arg8 = %c0 to %6 step %c4 {
                  %16 = affine.min #map5(%6, %arg8)
                  %subview_16 = memref.subview %subview_13[0, %arg8] [%11, %16] [1, 1] : memref<?x?xf32, strided<[64, 1]>, 3> to memref<?x?xf32, strided<[64, 1], offset: ?>, 3>
                  %subview_17 = memref.subview %subview_15[0, %arg8] [%15, %16] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  linalg.matmul {transform_interp.registers = "vector"} ins(%subview_14, %subview_16 : memref<?x?xf32, strided<[16, 1], offset: ?>, 3>, memref<?x?xf32, strided<[64, 1], offset: ?>, 3>) outs(%subview_17 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
                } {transform_interp.mapping = "threads"}
              } {transform_interp.mapping = "threads"}
            }
            scf.yield
          }
          memref.dealloc %alloc_10 : memref<12288xi8, 3>
          memref.dealloc %alloc_9 : memref<24576xi8, 3>
          linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "parallel"]} ins(%subview_6 : memref<?xf32, strided<[1], offset: ?>>) outs(%subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>) {
          ^bb0(%in: f32, %out: f32):
            %8 = arith.addf %out, %in : f32
            %9 = arith.cmpf olt, %8, %cst : f32
            %10 = arith.select %9, %cst, %8 : f32
            linalg.yield %10 : f32
          }
        } {transform_interp.mapping = "blocks"}
      } {transform_interp.mapping = "blocks"}
    } {transform_interp.mapping = "blocks"}
    return %alloc : memref<?x?xf32>
  }
}
