// Written by `make golden`: schedules/attention_hopper.sched on kernels/attention_f16.mlir for cuda:sm_90a
#map = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map1 = affine_map<()[s0] -> (128, s0)>
#map2 = affine_map<(d0, d1) -> (64, d0 - d1)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map4 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map6 = affine_map<(d0, d1) -> (d0, d1)>
#map7 = affine_map<(d0, d1) -> (d0)>
#map8 = affine_map<(d0) -> (d0)>
#map9 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map10 = affine_map<(d0, d1) -> (0, d0, d1)>
#map11 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module {
  func.func @attention(%arg0: memref<?x?x128xf16>, %arg1: memref<?x?x128xf16>, %arg2: memref<?x?x128xf16>) -> memref<?x?x128xf16> {
    %c2 = arith.constant 2 : index
    %c32768 = arith.constant 32768 : index
    %cst = arith.constant 3.40282347E+38 : f32
    %c64 = arith.constant 64 : index
    %cst_0 = arith.constant -3.40282347E+38 : f32
    %cst_1 = arith.constant 0x7FC00000 : f32
    %c128 = arith.constant 128 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_2 = arith.constant 0.000000e+00 : f32
    %cst_3 = arith.constant 0.0883883461 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?x128xf16>
    %dim_4 = memref.dim %arg0, %c1 : memref<?x?x128xf16>
    %alloc = memref.alloc(%dim, %dim_4) {alignment = 64 : i64} : memref<?x?x128xf32>
    %alloc_5 = memref.alloc(%dim, %dim_4) {alignment = 64 : i64} : memref<?x?x128xf16>
    %dim_6 = memref.dim %arg1, %c1 : memref<?x?x128xf16>
    %dim_7 = memref.dim %arg2, %c1 : memref<?x?x128xf16>
    %0 = arith.ceildivui %dim_6, %c128 : index
    scf.for %arg3 = %c0 to %dim step %c1 {
      %subview = memref.subview %alloc[%arg3, 0, 0] [1, %dim_4, 128] [1, 1, 1] : memref<?x?x128xf32> to memref<1x?x128xf32, strided<[?, 128, 1], offset: ?>>
      %subview_8 = memref.subview %arg0[%arg3, 0, 0] [1, %dim_4, 128] [1, 1, 1] : memref<?x?x128xf16> to memref<?x128xf16, strided<[128, 1], offset: ?>>
      %subview_9 = memref.subview %arg1[%arg3, 0, 0] [1, %dim_6, 128] [1, 1, 1] : memref<?x?x128xf16> to memref<?x128xf16, strided<[128, 1], offset: ?>>
      %subview_10 = memref.subview %arg2[%arg3, 0, 0] [1, %dim_7, 128] [1, 1, 1] : memref<?x?x128xf16> to memref<?x128xf16, strided<[128, 1], offset: ?>>
      %subview_11 = memref.subview %alloc_5[%arg3, 0, 0] [1, %dim_4, 128] [1, 1, 1] : memref<?x?x128xf16> to memref<1x?x128xf16, strided<[?, 128, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_4 step %c128 {
        %1 = affine.min #map(%arg4)[%dim_4]
        %subview_12 = memref.subview %subview[0, %arg4, 0] [1, %1, 128] [1, 1, 1] : memref<1x?x128xf32, strided<[?, 128, 1], offset: ?>> to memref<1x?x128xf32, strided<[?, 128, 1], offset: ?>>
        %alloc_13 = memref.alloc() {alignment = 64 : i64} : memref<128xf32>
        %subview_14 = memref.subview %alloc_13[0] [%1] [1] : memref<128xf32> to memref<?xf32, strided<[1]>>
        linalg.fill ins(%cst_1 : f32) outs(%subview_14 : memref<?xf32, strided<[1]>>)
        %alloc_15 = memref.alloc() {alignment = 64 : i64} : memref<128xf32>
        %subview_16 = memref.subview %alloc_15[0] [%1] [1] : memref<128xf32> to memref<?xf32, strided<[1]>>
        linalg.fill ins(%cst_2 : f32) outs(%subview_16 : memref<?xf32, strided<[1]>>)
        %alloc_17 = memref.alloc() {alignment = 64 : i64} : memref<128x128xf32>
        %subview_18 = memref.subview %alloc_17[0, 0] [%1, 128] [1, 1] : memref<128x128xf32> to memref<?x128xf32, strided<[128, 1]>>
        linalg.fill ins(%cst_2 : f32) outs(%subview_18 : memref<?x128xf32, strided<[128, 1]>>)
        %alloc_19 = memref.alloc() {alignment = 64 : i64} : memref<128xf32>
        %subview_20 = memref.subview %alloc_19[0] [%1] [1] : memref<128xf32> to memref<?xf32, strided<[1]>>
        linalg.fill ins(%cst_0 : f32) outs(%subview_20 : memref<?xf32, strided<[1]>>)
        %subview_21 = memref.subview %subview_8[%arg4, 0] [%1, 128] [1, 1] : memref<?x128xf16, strided<[128, 1], offset: ?>> to memref<?x128xf16, strided<[128, 1], offset: ?>>
        %alloc_22 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<128x128xf16, 3>
        %subview_23 = memref.subview %alloc_22[0, 0] [%1, 128] [1, 1] : memref<128x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
        linalg.copy ins(%subview_21 : memref<?x128xf16, strided<[128, 1], offset: ?>>) outs(%subview_23 : memref<?x128xf16, strided<[128, 1]>, 3>)
        %alloc_24 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<65536xi8, 3>
        %alloc_25 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<65536xi8, 3>
        scf.execute_region {
          gpu.barrier
          %2 = arith.cmpi ugt, %0, %c0 : index
          scf.if %2 {
            scf.execute_region {
              %3 = affine.min #map1()[%dim_6]
              %subview_32 = memref.subview %subview_9[0, 0] [%3, 128] [1, 1] : memref<?x128xf16, strided<[128, 1], offset: ?>> to memref<?x128xf16, strided<[128, 1], offset: ?>>
              %view = memref.view %alloc_24[%c0][] : memref<65536xi8, 3> to memref<128x128xf16, 3>
              %subview_33 = memref.subview %view[0, 0] [%3, 128] [1, 1] : memref<128x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
              linalg.copy ins(%subview_32 : memref<?x128xf16, strided<[128, 1], offset: ?>>) outs(%subview_33 : memref<?x128xf16, strided<[128, 1]>, 3>)
              %subview_34 = memref.subview %subview_10[0, 0] [%3, 128] [1, 1] : memref<?x128xf16, strided<[128, 1], offset: ?>> to memref<?x128xf16, strided<[128, 1], offset: ?>>
              %view_35 = memref.view %alloc_25[%c0][] : memref<65536xi8, 3> to memref<128x128xf16, 3>
              %subview_36 = memref.subview %view_35[0, 0] [%3, 128] [1, 1] : memref<128x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
              linalg.copy ins(%subview_34 : memref<?x128xf16, strided<[128, 1], offset: ?>>) outs(%subview_36 : memref<?x128xf16, strided<[128, 1]>, 3>)
              scf.yield
            } {transform_interp.asynchronous, transform_interp.lead = 1 : index, transform_interp.sealed, transform_interp.signals = 1 : i32}
          }
          %alloc_27 = memref.alloc() {alignment = 64 : i64} : memref<128x128xf32>
          %alloc_28 = memref.alloc() {alignment = 64 : i64} : memref<128xf32>
          %alloc_29 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<128xf32>
          %alloc_30 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<128x128xf32>
          %alloc_31 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<128x128xf16>
          scf.for %arg5 = %c0 to %dim_6 step %c128 {
            %3 = arith.divui %arg5, %c128 : index
            %4 = arith.addi %3, %c1 : index
            %5 = arith.cmpi ult, %4, %0 : index
            scf.if %5 {
              scf.execute_region {
                %9 = arith.addi %arg5, %c128 : index
                %10 = affine.min #map(%9)[%dim_6]
                %subview_40 = memref.subview %subview_9[%9, 0] [%10, 128] [1, 1] : memref<?x128xf16, strided<[128, 1], offset: ?>> to memref<?x128xf16, strided<[128, 1], offset: ?>>
                %11 = arith.remui %4, %c2 : index
                %12 = arith.muli %11, %c32768 : index
                %view_41 = memref.view %alloc_24[%12][] : memref<65536xi8, 3> to memref<128x128xf16, 3>
                %subview_42 = memref.subview %view_41[0, 0] [%10, 128] [1, 1] : memref<128x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
                linalg.copy ins(%subview_40 : memref<?x128xf16, strided<[128, 1], offset: ?>>) outs(%subview_42 : memref<?x128xf16, strided<[128, 1]>, 3>)
                %subview_43 = memref.subview %subview_10[%9, 0] [%10, 128] [1, 1] : memref<?x128xf16, strided<[128, 1], offset: ?>> to memref<?x128xf16, strided<[128, 1], offset: ?>>
                %view_44 = memref.view %alloc_25[%12][] : memref<65536xi8, 3> to memref<128x128xf16, 3>
                %subview_45 = memref.subview %view_44[0, 0] [%10, 128] [1, 1] : memref<128x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
                linalg.copy ins(%subview_43 : memref<?x128xf16, strided<[128, 1], offset: ?>>) outs(%subview_45 : memref<?x128xf16, strided<[128, 1]>, 3>)
                scf.yield
              } {transform_interp.asynchronous, transform_interp.lead = 1 : index, transform_interp.sealed, transform_interp.signals = 1 : i32}
            }
            nvvm.cp.async.wait.group 1 {transform_interp.signals = 1 : i32}
            %6 = affine.min #map(%arg5)[%dim_6]
            %subview_32 = memref.subview %alloc_27[0, 0] [%1, %6] [1, 1] : memref<128x128xf32> to memref<?x?xf32, strided<[128, 1]>>
            linalg.fill ins(%cst_2 : f32) outs(%subview_32 : memref<?x?xf32, strided<[128, 1]>>)
            %7 = arith.remui %3, %c2 : index
            %8 = arith.muli %7, %c32768 : index
            %view = memref.view %alloc_24[%8][] : memref<65536xi8, 3> to memref<128x128xf16, 3>
            %subview_33 = memref.subview %view[0, 0] [%6, 128] [1, 1] : memref<128x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
            scf.for %arg6 = %c0 to %1 step %c64 {
              %9 = affine.min #map2(%1, %arg6)
              %subview_40 = memref.subview %subview_23[%arg6, 0] [%9, 128] [1, 1] : memref<?x128xf16, strided<[128, 1]>, 3> to memref<?x128xf16, strided<[128, 1], offset: ?>, 3>
              %subview_41 = memref.subview %subview_32[%arg6, 0] [%9, %6] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<?x?xf32, strided<[128, 1], offset: ?>>
              linalg.generic {indexing_maps = [#map3, #map4, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%subview_40, %subview_33 : memref<?x128xf16, strided<[128, 1], offset: ?>, 3>, memref<?x128xf16, strided<[128, 1]>, 3>) outs(%subview_41 : memref<?x?xf32, strided<[128, 1], offset: ?>>) attrs =  {transform_interp.registers = "tensor core"} {
              ^bb0(%in: f16, %in_42: f16, %out: f32):
                %10 = arith.extf %in : f16 to f32
                %11 = arith.extf %in_42 : f16 to f32
                %12 = arith.mulf %10, %11 : f32
                %13 = arith.addf %out, %12 : f32
                linalg.yield %13 : f32
              }
            } {transform_interp.mapping = "warpgroups"}
            %subview_34 = memref.subview %alloc_28[0] [%1] [1] : memref<128xf32> to memref<?xf32, strided<[1]>>
            linalg.fill ins(%cst_1 : f32) outs(%subview_34 : memref<?xf32, strided<[1]>>)
            linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "reduction"]} ins(%subview_32 : memref<?x?xf32, strided<[128, 1]>>) outs(%subview_34 : memref<?xf32, strided<[1]>>) {
            ^bb0(%in: f32, %out: f32):
              %9 = arith.maxnumf %out, %in : f32
              linalg.yield %9 : f32
            }
            linalg.generic {indexing_maps = [#map8, #map8], iterator_types = ["parallel"]} ins(%subview_34 : memref<?xf32, strided<[1]>>) outs(%subview_14 : memref<?xf32, strided<[1]>>) {
            ^bb0(%in: f32, %out: f32):
              %9 = arith.mulf %in, %cst_3 : f32
              %10 = arith.maxnumf %out, %9 : f32
              linalg.yield %10 : f32
            }
            %subview_35 = memref.subview %alloc_29[0] [%1] [1] : memref<128xf32> to memref<?xf32, strided<[1]>>
            linalg.generic {indexing_maps = [#map8, #map8, #map8], iterator_types = ["parallel"]} ins(%subview_20, %subview_14 : memref<?xf32, strided<[1]>>, memref<?xf32, strided<[1]>>) outs(%subview_35 : memref<?xf32, strided<[1]>>) {
            ^bb0(%in: f32, %in_40: f32, %out: f32):
              %9 = arith.maxnumf %in_40, %in : f32
              %10 = arith.minnumf %9, %cst : f32
              %11 = arith.subf %in, %10 : f32
              %12 = math.exp %11 {transform_interp.approximate = "alone"} : f32
              linalg.yield %12 : f32
            }
            linalg.generic {indexing_maps = [#map8, #map8], iterator_types = ["parallel"]} ins(%subview_14 : memref<?xf32, strided<[1]>>) outs(%subview_20 : memref<?xf32, strided<[1]>>) {
            ^bb0(%in: f32, %out: f32):
              %9 = arith.maxnumf %in, %out : f32
              %10 = arith.minnumf %9, %cst : f32
              linalg.yield %10 : f32
            }
            %subview_36 = memref.subview %alloc_30[0, 0] [%1, %6] [1, 1] : memref<128x128xf32> to memref<?x?xf32, strided<[128, 1]>>
            linalg.generic {indexing_maps = [#map6, #map7, #map6], iterator_types = ["parallel", "parallel"]} ins(%subview_32, %subview_20 : memref<?x?xf32, strided<[128, 1]>>, memref<?xf32, strided<[1]>>) outs(%subview_36 : memref<?x?xf32, strided<[128, 1]>>) {
            ^bb0(%in: f32, %in_40: f32, %out: f32):
              %9 = arith.mulf %in, %cst_3 : f32
              %10 = arith.subf %9, %in_40 : f32
              %11 = math.exp %10 {transform_interp.approximate = "distributed"} : f32
              linalg.yield %11 : f32
            }
            linalg.generic {indexing_maps = [#map8, #map8], iterator_types = ["parallel"]} ins(%subview_35 : memref<?xf32, strided<[1]>>) outs(%subview_16 : memref<?xf32, strided<[1]>>) {
            ^bb0(%in: f32, %out: f32):
              %9 = arith.mulf %out, %in : f32
              linalg.yield %9 : f32
            }
            linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "reduction"]} ins(%subview_36 : memref<?x?xf32, strided<[128, 1]>>) outs(%subview_16 : memref<?xf32, strided<[1]>>) {
            ^bb0(%in: f32, %out: f32):
              %9 = arith.addf %out, %in : f32
              linalg.yield %9 : f32
            }
            %subview_37 = memref.subview %alloc_31[0, 0] [%1, %6] [1, 1] : memref<128x128xf16> to memref<?x?xf16, strided<[128, 1]>>
            linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%subview_36 : memref<?x?xf32, strided<[128, 1]>>) outs(%subview_37 : memref<?x?xf16, strided<[128, 1]>>) {
            ^bb0(%in: f32, %out: f16):
              %9 = arith.truncf %in : f32 to f16
              linalg.yield %9 : f16
            }
            linalg.generic {indexing_maps = [#map7, #map6], iterator_types = ["parallel", "parallel"]} ins(%subview_35 : memref<?xf32, strided<[1]>>) outs(%subview_18 : memref<?x128xf32, strided<[128, 1]>>) {
            ^bb0(%in: f32, %out: f32):
              %9 = arith.mulf %out, %in : f32
              linalg.yield %9 : f32
            }
            %view_38 = memref.view %alloc_25[%8][] : memref<65536xi8, 3> to memref<128x128xf16, 3>
            %subview_39 = memref.subview %view_38[0, 0] [%6, 128] [1, 1] : memref<128x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
            scf.for %arg6 = %c0 to %1 step %c64 {
              %9 = affine.min #map2(%1, %arg6)
              %subview_40 = memref.subview %subview_37[%arg6, 0] [%9, %6] [1, 1] : memref<?x?xf16, strided<[128, 1]>> to memref<?x?xf16, strided<[128, 1], offset: ?>>
              %subview_41 = memref.subview %subview_18[%arg6, 0] [%9, 128] [1, 1] : memref<?x128xf32, strided<[128, 1]>> to memref<?x128xf32, strided<[128, 1], offset: ?>>
              linalg.generic {indexing_maps = [#map3, #map9, #map5], iterator_types = ["parallel", "parallel", "reduction"]} ins(%subview_40, %subview_39 : memref<?x?xf16, strided<[128, 1], offset: ?>>, memref<?x128xf16, strided<[128, 1]>, 3>) outs(%subview_41 : memref<?x128xf32, strided<[128, 1], offset: ?>>) attrs =  {transform_interp.registers = "tensor core", transform_interp.stores_by_tma} {
              ^bb0(%in: f16, %in_42: f16, %out: f32):
                %10 = arith.extf %in : f16 to f32
                %11 = arith.extf %in_42 : f16 to f32
                %12 = arith.mulf %10, %11 : f32
                %13 = arith.addf %out, %12 : f32
                linalg.yield %13 : f32
              }
            } {transform_interp.mapping = "warpgroups"}
          }
          memref.dealloc %alloc_27 : memref<128x128xf32>
          memref.dealloc %alloc_28 : memref<128xf32>
          memref.dealloc %alloc_29 : memref<128xf32>
          memref.dealloc %alloc_30 : memref<128x128xf32>
          memref.dealloc %alloc_31 : memref<128x128xf16>
          scf.yield
        } {transform_interp.mbarriers = {"1" = 2 : i32}, transform_interp.producer, transform_interp.sealed}
        memref.dealloc %alloc_25 : memref<65536xi8, 3>
        memref.dealloc %alloc_24 : memref<65536xi8, 3>
        memref.dealloc %alloc_22 : memref<128x128xf16, 3>
        linalg.generic {indexing_maps = [#map6, #map7, #map7, #map7, #map10], iterator_types = ["parallel", "parallel"]} ins(%subview_18, %subview_20, %subview_14, %subview_16 : memref<?x128xf32, strided<[128, 1]>>, memref<?xf32, strided<[1]>>, memref<?xf32, strided<[1]>>, memref<?xf32, strided<[1]>>) outs(%subview_12 : memref<1x?x128xf32, strided<[?, 128, 1], offset: ?>>) {
        ^bb0(%in: f32, %in_27: f32, %in_28: f32, %in_29: f32, %out: f32):
          %2 = arith.cmpi sgt, %dim_6, %c0 : index
          %3 = arith.subf %in_27, %in_28 : f32
          %4 = math.exp %3 {transform_interp.approximate = "alone"} : f32
          %5 = arith.mulf %in, %4 : f32
          %6 = arith.select %2, %5, %in : f32
          %7 = arith.mulf %in_29, %4 : f32
          %8 = arith.select %2, %7, %in_29 : f32
          %9 = arith.divf %6, %8 {transform_interp.approximate = "alone"} : f32
          %10 = arith.select %2, %9, %in : f32
          linalg.yield %10 : f32
        }
        memref.dealloc %alloc_19 : memref<128xf32>
        memref.dealloc %alloc_17 : memref<128x128xf32>
        memref.dealloc %alloc_15 : memref<128xf32>
        memref.dealloc %alloc_13 : memref<128xf32>
        %subview_26 = memref.subview %subview_11[0, %arg4, 0] [1, %1, 128] [1, 1, 1] : memref<1x?x128xf16, strided<[?, 128, 1], offset: ?>> to memref<1x?x128xf16, strided<[?, 128, 1], offset: ?>>
        linalg.generic {indexing_maps = [#map11, #map11], iterator_types = ["parallel", "parallel", "parallel"]} ins(%subview_12 : memref<1x?x128xf32, strided<[?, 128, 1], offset: ?>>) outs(%subview_26 : memref<1x?x128xf16, strided<[?, 128, 1], offset: ?>>) {
        ^bb0(%in: f32, %out: f16):
          %2 = arith.truncf %in : f32 to f16
          linalg.yield %2 : f16
        }
      } {transform_interp.mapping = "blocks"}
    } {transform_interp.mapping = "blocks"}
    memref.dealloc %alloc : memref<?x?x128xf32>
    return %alloc_5 : memref<?x?x128xf16>
  }
}
