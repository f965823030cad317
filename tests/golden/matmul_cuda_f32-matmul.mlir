// Written by `make golden`: schedules/matmul_cuda_f32.sched on kernels/matmul.mlir for cuda:sm_80
#map = affine_map<(d0)[s0] -> (-d0 + s0, 1024)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 64)>
#map2 = affine_map<(d0, d1) -> (128, d0 - d1)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0, 16)>
#map4 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map5 = affine_map<(d0, d1) -> (4, d0 - d1)>
module {
  func.func @matmul(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) -> memref<?x?xf32> {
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
    scf.for %arg2 = %c0 to %dim step %c1024 {
      %5 = affine.min #map(%arg2)[%dim]
      %subview = memref.subview %arg0[%arg2, 0] [%5, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_3 = memref.subview %alloc[%arg2, 0] [%5, %dim_0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      scf.for %arg3 = %c0 to %dim_0 step %c64 {
        %6 = affine.min #map1(%arg3)[%dim_0]
        %subview_4 = memref.subview %arg1[0, %arg3] [%dim_2, %6] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_5 = memref.subview %subview_3[0, %arg3] [%5, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %5 step %c128 {
          %7 = affine.min #map2(%5, %arg4)
          %subview_6 = memref.subview %subview[%arg4, 0] [%7, %dim_1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %subview_7 = memref.subview %subview_5[%arg4, 0] [%7, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          linalg.fill ins(%cst : f32) outs(%subview_7 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
          %alloc_8 = memref.alloc() {alignment = 64 : i64} : memref<24576xi8, 3>
          %alloc_9 = memref.alloc() {alignment = 64 : i64} : memref<12288xi8, 3>
          scf.execute_region no_inline {
            scf.for %arg5 = %c-2 to %c0 step %c1 {
              %8 = arith.addi %arg5, %c2 : index
              %9 = arith.cmpi ult, %8, %4 : index
              scf.if %9 {
                scf.execute_region no_inline {
                  %10 = arith.muli %8, %c16 : index
                  %11 = affine.min #map3(%10)[%dim_1]
                  %subview_10 = memref.subview %subview_6[0, %10] [%7, %11] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %subview_11 = memref.subview %subview_4[%10, 0] [%11, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %12 = arith.divui %10, %c16 : index
                  %13 = arith.remui %12, %c3 : index
                  %14 = arith.muli %13, %c8192 : index
                  %view = memref.view %alloc_8[%14][] : memref<24576xi8, 3> to memref<128x16xf32, 3>
                  %subview_12 = memref.subview %view[0, 0] [%7, %11] [1, 1] : memref<128x16xf32, 3> to memref<?x?xf32, strided<[16, 1]>, 3>
                  linalg.copy ins(%subview_10 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_12 : memref<?x?xf32, strided<[16, 1]>, 3>)
                  %15 = arith.muli %13, %c4096 : index
                  %view_13 = memref.view %alloc_9[%15][] : memref<12288xi8, 3> to memref<16x64xf32, 3>
                  %subview_14 = memref.subview %view_13[0, 0] [%11, %6] [1, 1] : memref<16x64xf32, 3> to memref<?x?xf32, strided<[64, 1]>, 3>
                  linalg.copy ins(%subview_11 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_14 : memref<?x?xf32, strided<[64, 1]>, 3>)
                  scf.yield
                } {transform_interp.asynchronous, transform_interp.lead = 2 : index}
              }
              nvvm.cp.async.commit.group
            }
            scf.for %arg5 = %c0 to %dim_1 step %c16 {
              %8 = arith.divui %arg5, %c16 : index
              nvvm.cp.async.wait.group 1
              gpu.barrier
              %9 = arith.addi %8, %c2 : index
              %10 = arith.cmpi ult, %9, %4 : index
              scf.if %10 {
                scf.execute_region no_inline {
                  %15 = arith.muli %9, %c16 : index
                  %16 = affine.min #map3(%15)[%dim_1]
                  %subview_13 = memref.subview %subview_6[0, %15] [%7, %16] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %subview_14 = memref.subview %subview_4[%15, 0] [%16, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %17 = arith.divui %15, %c16 : index
                  %18 = arith.remui %17, %c3 : index
                  %19 = arith.muli %18, %c8192 : index
                  %view_15 = memref.view %alloc_8[%19][] : memref<24576xi8, 3> to memref<128x16xf32, 3>
                  %subview_16 = memref.subview %view_15[0, 0] [%7, %16] [1, 1] : memref<128x16xf32, 3> to memref<?x?xf32, strided<[16, 1]>, 3>
                  linalg.copy ins(%subview_13 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_16 : memref<?x?xf32, strided<[16, 1]>, 3>)
                  %20 = arith.muli %18, %c4096 : index
                  %view_17 = memref.view %alloc_9[%20][] : memref<12288xi8, 3> to memref<16x64xf32, 3>
                  %subview_18 = memref.subview %view_17[0, 0] [%16, %6] [1, 1] : memref<16x64xf32, 3> to memref<?x?xf32, strided<[64, 1]>, 3>
                  linalg.copy ins(%subview_14 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_18 : memref<?x?xf32, strided<[64, 1]>, 3>)
                  scf.yield
                } {transform_interp.asynchronous, transform_interp.lead = 2 : index}
              }
              nvvm.cp.async.commit.group
              %11 = affine.min #map3(%arg5)[%dim_1]
              %12 = arith.remui %8, %c3 : index
              %13 = arith.muli %12, %c8192 : index
              %view = memref.view %alloc_8[%13][] : memref<24576xi8, 3> to memref<128x16xf32, 3>
              %subview_10 = memref.subview %view[0, 0] [%7, %11] [1, 1] : memref<128x16xf32, 3> to memref<?x?xf32, strided<[16, 1]>, 3>
              %14 = arith.muli %12, %c4096 : index
              %view_11 = memref.view %alloc_9[%14][] : memref<12288xi8, 3> to memref<16x64xf32, 3>
              %subview_12 = memref.subview %view_11[0, 0] [%11, %6] [1, 1] : memref<16x64xf32, 3> to memref<?x?xf32, strided<[64, 1]>, 3>
              scf.for %arg6 = %c0 to %7 step %c8 {
                %15 = affine.min #map4(%7, %arg6)
                %subview_13 = memref.subview %subview_10[%arg6, 0] [%15, %11] [1, 1] : memref<?x?xf32, strided<[16, 1]>, 3> to memref<?x?xf32, strided<[16, 1], offset: ?>, 3>
                %subview_14 = memref.subview %subview_7[%arg6, 0] [%15, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                scf.for %arg7 = %c0 to %6 step %c4 {
                  %16 = affine.min #map5(%6, %arg7)
                  %subview_15 = memref.subview %subview_12[0, %arg7] [%11, %16] [1, 1] : memref<?x?xf32, strided<[64, 1]>, 3> to memref<?x?xf32, strided<[64, 1], offset: ?>, 3>
                  %subview_16 = memref.subview %subview_14[0, %arg7] [%15, %16] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  linalg.matmul {transform_interp.registers = "vector"} ins(%subview_13, %subview_15 : memref<?x?xf32, strided<[16, 1], offset: ?>, 3>, memref<?x?xf32, strided<[64, 1], offset: ?>, 3>) outs(%subview_16 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
                } {transform_interp.mapping = "threads"}
              } {transform_interp.mapping = "threads"}
            }
            scf.yield
          }
          memref.dealloc %alloc_9 : memref<12288xi8, 3>
          memref.dealloc %alloc_8 : memref<24576xi8, 3>
        } {transform_interp.mapping = "blocks"}
      } {transform_interp.mapping = "blocks"}
    } {transform_interp.mapping = "blocks"}
    return %alloc : memref<?x?xf32>
  }
}
