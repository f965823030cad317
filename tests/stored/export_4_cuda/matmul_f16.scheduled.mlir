#map = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 32)>
#map2 = affine_map<()[s0] -> (32, s0)>
#map3 = affine_map<(d0, d1) -> (64, d0 - d1)>
module {
  func.func @matmul_f16(%arg0: memref<?x?xf16>, %arg1: memref<?x?xf16>) -> memref<?x?xf32> {
    %c2 = arith.constant 2 : index
    %c2048 = arith.constant 2048 : index
    %c8192 = arith.constant 8192 : index
    %c64 = arith.constant 64 : index
    %c32 = arith.constant 32 : index
    %c128 = arith.constant 128 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf16>
    %dim_0 = memref.dim %arg1, %c1 : memref<?x?xf16>
    %alloc = memref.alloc(%dim, %dim_0) {alignment = 64 : i64} : memref<?x?xf32>
    %dim_1 = memref.dim %arg0, %c1 : memref<?x?xf16>
    %dim_2 = memref.dim %arg1, %c0 : memref<?x?xf16>
    %0 = arith.ceildivui %dim_1, %c32 : index
    scf.for %arg2 = %c0 to %dim step %c128 {
      %1 = affine.min #map(%arg2)[%dim]
      %subview = memref.subview %arg0[%arg2, 0] [%1, %dim_1] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
      %subview_3 = memref.subview %alloc[%arg2, 0] [%1, %dim_0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      scf.for %arg3 = %c0 to %dim_0 step %c32 {
        %2 = affine.min #map1(%arg3)[%dim_0]
        %subview_4 = memref.subview %arg1[0, %arg3] [%dim_2, %2] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
        %subview_5 = memref.subview %subview_3[0, %arg3] [%1, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        linalg.fill ins(%cst : f32) outs(%subview_5 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
        %alloc_6 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<16384xi8, 3>
        %alloc_7 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<4096xi8, 3>
        scf.execute_region {
          %3 = arith.cmpi ugt, %0, %c0 : index
          scf.if %3 {
            scf.execute_region {
              %4 = affine.min #map2()[%dim_1]
              %subview_8 = memref.subview %subview[0, 0] [%1, %4] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
              %subview_9 = memref.subview %subview_4[0, 0] [%4, %2] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
              %view = memref.view %alloc_6[%c0][] : memref<16384xi8, 3> to memref<128x32xf16, 3>
              %subview_10 = memref.subview %view[0, 0] [%1, %4] [1, 1] : memref<128x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
              linalg.copy ins(%subview_8 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_10 : memref<?x?xf16, strided<[32, 1]>, 3>)
              %view_11 = memref.view %alloc_7[%c0][] : memref<4096xi8, 3> to memref<32x32xf16, 3>
              %subview_12 = memref.subview %view_11[0, 0] [%4, %2] [1, 1] : memref<32x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
              linalg.copy ins(%subview_9 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_12 : memref<?x?xf16, strided<[32, 1]>, 3>)
              scf.yield
            } {transform_interp.asynchronous, transform_interp.lead = 1 : index, transform_interp.sealed, transform_interp.signals = 1 : i32}
          }
          scf.for %arg4 = %c0 to %dim_1 step %c32 {
            %4 = arith.divui %arg4, %c32 : index
            gpu.barrier
            %5 = arith.addi %4, %c1 : index
            %6 = arith.cmpi ult, %5, %0 : index
            scf.if %6 {
              scf.execute_region {
                %11 = arith.addi %arg4, %c32 : index
                %12 = affine.min #map1(%11)[%dim_1]
                %subview_11 = memref.subview %subview[0, %11] [%1, %12] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                %subview_12 = memref.subview %subview_4[%11, 0] [%12, %2] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                %13 = arith.remui %5, %c2 : index
                %14 = arith.muli %13, %c8192 : index
                %view_13 = memref.view %alloc_6[%14][] : memref<16384xi8, 3> to memref<128x32xf16, 3>
                %subview_14 = memref.subview %view_13[0, 0] [%1, %12] [1, 1] : memref<128x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
                linalg.copy ins(%subview_11 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_14 : memref<?x?xf16, strided<[32, 1]>, 3>)
                %15 = arith.muli %13, %c2048 : index
                %view_15 = memref.view %alloc_7[%15][] : memref<4096xi8, 3> to memref<32x32xf16, 3>
                %subview_16 = memref.subview %view_15[0, 0] [%12, %2] [1, 1] : memref<32x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
                linalg.copy ins(%subview_12 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_16 : memref<?x?xf16, strided<[32, 1]>, 3>)
                scf.yield
              } {transform_interp.asynchronous, transform_interp.lead = 1 : index, transform_interp.sealed, transform_interp.signals = 1 : i32}
            }
            nvvm.cp.async.wait.group 1 {transform_interp.signals = 1 : i32}
            %7 = affine.min #map1(%arg4)[%dim_1]
            %8 = arith.remui %4, %c2 : index
            %9 = arith.muli %8, %c8192 : index
            %view = memref.view %alloc_6[%9][] : memref<16384xi8, 3> to memref<128x32xf16, 3>
            %subview_8 = memref.subview %view[0, 0] [%1, %7] [1, 1] : memref<128x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
            %10 = arith.muli %8, %c2048 : index
            %view_9 = memref.view %alloc_7[%10][] : memref<4096xi8, 3> to memref<32x32xf16, 3>
            %subview_10 = memref.subview %view_9[0, 0] [%7, %2] [1, 1] : memref<32x32xf16, 3> to memref<?x?xf16, strided<[32, 1]>, 3>
            scf.for %arg5 = %c0 to %1 step %c64 {
              %11 = affine.min #map3(%1, %arg5)
              %subview_11 = memref.subview %subview_8[%arg5, 0] [%11, %7] [1, 1] : memref<?x?xf16, strided<[32, 1]>, 3> to memref<?x?xf16, strided<[32, 1], offset: ?>, 3>
              %subview_12 = memref.subview %subview_5[%arg5, 0] [%11, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              linalg.matmul {transform_interp.registers = "tensor core", transform_interp.stores_by_tma} ins(%subview_11, %subview_10 : memref<?x?xf16, strided<[32, 1], offset: ?>, 3>, memref<?x?xf16, strided<[32, 1]>, 3>) outs(%subview_12 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
            } {transform_interp.mapping = "warpgroups"}
          }
          scf.yield
        } {transform_interp.mbarriers = {"1" = 2 : i32}, transform_interp.sealed}
        memref.dealloc %alloc_7 : memref<4096xi8, 3>
        memref.dealloc %alloc_6 : memref<16384xi8, 3>
      } {transform_interp.mapping = "blocks"}
    } {transform_interp.mapping = "blocks"}
    return %alloc : memref<?x?xf32>
  }
}
