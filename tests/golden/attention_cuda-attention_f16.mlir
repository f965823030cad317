// Written by `make golden`: schedules/attention_cuda.sched on kernels/attention_f16.mlir for cuda:sm_80
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, d1)>
#map3 = affine_map<(d0, d1) -> (d0)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map5 = affine_map<(d0, d1)[s0] -> (s0, d0 + d1)>
#map6 = affine_map<(d0) -> (d0)>
#map7 = affine_map<()[s0] -> (64, s0)>
#map8 = affine_map<(d0)[s0] -> (-d0 + s0, 64)>
#map9 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map10 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map11 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map12 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map13 = affine_map<(d0, d1) -> (0, d0, d1)>
module {
  func.func @attention_causal(%arg0: memref<?x?x128xf16>, %arg1: memref<?x?x128xf16>, %arg2: memref<?x?x128xf16>) -> memref<?x?x128xf16> {
    %c2 = arith.constant 2 : index
    %c16384 = arith.constant 16384 : index
    %cst = arith.constant 3.40282347E+38 : f32
    %c16 = arith.constant 16 : index
    %c64 = arith.constant 64 : index
    %cst_0 = arith.constant -3.40282347E+38 : f32
    %cst_1 = arith.constant 0x7FC00000 : f32
    %cst_2 = arith.constant 1.7014117331926443E+38 : f64
    %cst_3 = arith.constant 3.275200e+04 : f64
    %c128 = arith.constant 128 : index
    %c32767_i16 = arith.constant 32767 : i16
    %c0_i16 = arith.constant 0 : i16
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_4 = arith.constant 0.000000e+00 : f32
    %cst_5 = arith.constant 0xFF800000 : f32
    %cst_6 = arith.constant 0.0883883461 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?x128xf16>
    %dim_7 = memref.dim %arg0, %c1 : memref<?x?x128xf16>
    %alloc = memref.alloc(%dim, %dim_7) {alignment = 64 : i64} : memref<?x?x128xf32>
    %dim_8 = memref.dim %arg1, %c1 : memref<?x?x128xf16>
    %alloc_9 = memref.alloc(%dim, %dim_8) {alignment = 64 : i64} : memref<?x?xi16>
    linalg.fill ins(%c0_i16 : i16) outs(%alloc_9 : memref<?x?xi16>)
    linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg2 : memref<?x?x128xf16>) outs(%alloc_9 : memref<?x?xi16>) {
    ^bb0(%in: f16, %out: i16):
      %0 = arith.bitcast %in : f16 to i16
      %1 = arith.andi %0, %c32767_i16 : i16
      %2 = arith.maxui %out, %1 : i16
      linalg.yield %2 : i16
    }
    %alloc_10 = memref.alloc(%dim) {alignment = 64 : i64} : memref<?xi16>
    linalg.fill ins(%c0_i16 : i16) outs(%alloc_10 : memref<?xi16>)
    linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "reduction"]} ins(%alloc_9 : memref<?x?xi16>) outs(%alloc_10 : memref<?xi16>) {
    ^bb0(%in: i16, %out: i16):
      %0 = arith.maxui %out, %in : i16
      linalg.yield %0 : i16
    }
    memref.dealloc %alloc_9 : memref<?x?xi16>
    %alloc_11 = memref.alloc(%dim, %dim_7) {alignment = 64 : i64} : memref<?x?x128xf16>
    %dim_12 = memref.dim %arg2, %c1 : memref<?x?x128xf16>
    scf.for %arg3 = %c0 to %dim step %c1 {
      %subview = memref.subview %alloc[%arg3, 0, 0] [1, %dim_7, 128] [1, 1, 1] : memref<?x?x128xf32> to memref<1x?x128xf32, strided<[?, 128, 1], offset: ?>>
      %subview_13 = memref.subview %arg0[%arg3, 0, 0] [1, %dim_7, 128] [1, 1, 1] : memref<?x?x128xf16> to memref<?x128xf16, strided<[128, 1], offset: ?>>
      %subview_14 = memref.subview %arg1[%arg3, 0, 0] [1, %dim_8, 128] [1, 1, 1] : memref<?x?x128xf16> to memref<?x128xf16, strided<[128, 1], offset: ?>>
      %subview_15 = memref.subview %arg2[%arg3, 0, 0] [1, %dim_12, 128] [1, 1, 1] : memref<?x?x128xf16> to memref<?x128xf16, strided<[128, 1], offset: ?>>
      %subview_16 = memref.subview %alloc_11[%arg3, 0, 0] [1, %dim_7, 128] [1, 1, 1] : memref<?x?x128xf16> to memref<1x?x128xf16, strided<[?, 128, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_7 step %c128 {
        %0 = affine.min #map4(%arg4)[%dim_7]
        %subview_17 = memref.subview %subview[0, %arg4, 0] [1, %0, 128] [1, 1, 1] : memref<1x?x128xf32, strided<[?, 128, 1], offset: ?>> to memref<1x?x128xf32, strided<[?, 128, 1], offset: ?>>
        %1 = memref.load %alloc_10[%arg3] : memref<?xi16>
        %2 = arith.bitcast %1 : i16 to f16
        %3 = arith.extf %2 : f16 to f64
        %4 = arith.cmpf olt, %3, %cst_3 : f64
        %5 = arith.cmpf olt, %3, %cst_2 : f64
        %6 = arith.andi %4, %5 : i1
        %7 = affine.min #map5(%arg4, %0)[%dim_8]
        %8 = arith.select %6, %7, %dim_8 : index
        %9 = arith.cmpi slt, %8, %dim_8 : index
        %alloc_18 = memref.alloc() {alignment = 64 : i64} : memref<128xf32>
        %subview_19 = memref.subview %alloc_18[0] [%0] [1] : memref<128xf32> to memref<?xf32, strided<[1]>>
        linalg.generic {indexing_maps = [#map6], iterator_types = ["parallel"]} outs(%subview_19 : memref<?xf32, strided<[1]>>) {
        ^bb0(%out: f32):
          %11 = arith.select %9, %cst_5, %cst_1 : f32
          linalg.yield %11 : f32
        }
        %alloc_20 = memref.alloc() {alignment = 64 : i64} : memref<128xf32>
        %subview_21 = memref.subview %alloc_20[0] [%0] [1] : memref<128xf32> to memref<?xf32, strided<[1]>>
        linalg.fill ins(%cst_4 : f32) outs(%subview_21 : memref<?xf32, strided<[1]>>)
        %alloc_22 = memref.alloc() {alignment = 64 : i64} : memref<128x128xf32>
        %subview_23 = memref.subview %alloc_22[0, 0] [%0, 128] [1, 1] : memref<128x128xf32> to memref<?x128xf32, strided<[128, 1]>>
        linalg.fill ins(%cst_4 : f32) outs(%subview_23 : memref<?x128xf32, strided<[128, 1]>>)
        %alloc_24 = memref.alloc() {alignment = 64 : i64} : memref<128xf32>
        %subview_25 = memref.subview %alloc_24[0] [%0] [1] : memref<128xf32> to memref<?xf32, strided<[1]>>
        linalg.fill ins(%cst_0 : f32) outs(%subview_25 : memref<?xf32, strided<[1]>>)
        %subview_26 = memref.subview %subview_13[%arg4, 0] [%0, 128] [1, 1] : memref<?x128xf16, strided<[128, 1], offset: ?>> to memref<?x128xf16, strided<[128, 1], offset: ?>>
        %alloc_27 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<128x128xf16, 3>
        %subview_28 = memref.subview %alloc_27[0, 0] [%0, 128] [1, 1] : memref<128x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
        linalg.copy ins(%subview_26 : memref<?x128xf16, strided<[128, 1], offset: ?>>) outs(%subview_28 : memref<?x128xf16, strided<[128, 1]>, 3>)
        %alloc_29 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<32768xi8, 3>
        %alloc_30 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<32768xi8, 3>
        %10 = arith.ceildivui %8, %c64 : index
        scf.execute_region {
          %11 = arith.cmpi ugt, %10, %c0 : index
          scf.if %11 {
            scf.execute_region {
              %12 = affine.min #map7()[%dim_8]
              %subview_38 = memref.subview %subview_14[0, 0] [%12, 128] [1, 1] : memref<?x128xf16, strided<[128, 1], offset: ?>> to memref<?x128xf16, strided<[128, 1], offset: ?>>
              %view = memref.view %alloc_29[%c0][] : memref<32768xi8, 3> to memref<64x128xf16, 3>
              %subview_39 = memref.subview %view[0, 0] [%12, 128] [1, 1] : memref<64x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
              linalg.copy ins(%subview_38 : memref<?x128xf16, strided<[128, 1], offset: ?>>) outs(%subview_39 : memref<?x128xf16, strided<[128, 1]>, 3>)
              %subview_40 = memref.subview %subview_15[0, 0] [%12, 128] [1, 1] : memref<?x128xf16, strided<[128, 1], offset: ?>> to memref<?x128xf16, strided<[128, 1], offset: ?>>
              %view_41 = memref.view %alloc_30[%c0][] : memref<32768xi8, 3> to memref<64x128xf16, 3>
              %subview_42 = memref.subview %view_41[0, 0] [%12, 128] [1, 1] : memref<64x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
              linalg.copy ins(%subview_40 : memref<?x128xf16, strided<[128, 1], offset: ?>>) outs(%subview_42 : memref<?x128xf16, strided<[128, 1]>, 3>)
              scf.yield
            } {transform_interp.asynchronous, transform_interp.lead = 1 : index, transform_interp.sealed}
          }
          nvvm.cp.async.commit.group
          %alloc_32 = memref.alloc() {alignment = 64 : i64} : memref<128x64xf32>
          %alloc_33 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<128x64xf32>
          %alloc_34 = memref.alloc() {alignment = 64 : i64} : memref<128xf32>
          %alloc_35 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<128xf32>
          %alloc_36 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<128x64xf32>
          %alloc_37 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<128x64xf16>
          scf.for %arg5 = %c0 to %8 step %c64 {
            %12 = arith.divui %arg5, %c64 : index
            nvvm.cp.async.wait.group 0
            gpu.barrier
            %13 = arith.addi %12, %c1 : index
            %14 = arith.cmpi ult, %13, %10 : index
            scf.if %14 {
              scf.execute_region {
                %18 = arith.addi %arg5, %c64 : index
                %19 = affine.min #map8(%18)[%dim_8]
                %subview_47 = memref.subview %subview_14[%18, 0] [%19, 128] [1, 1] : memref<?x128xf16, strided<[128, 1], offset: ?>> to memref<?x128xf16, strided<[128, 1], offset: ?>>
                %20 = arith.remui %13, %c2 : index
                %21 = arith.muli %20, %c16384 : index
                %view_48 = memref.view %alloc_29[%21][] : memref<32768xi8, 3> to memref<64x128xf16, 3>
                %subview_49 = memref.subview %view_48[0, 0] [%19, 128] [1, 1] : memref<64x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
                linalg.copy ins(%subview_47 : memref<?x128xf16, strided<[128, 1], offset: ?>>) outs(%subview_49 : memref<?x128xf16, strided<[128, 1]>, 3>)
                %subview_50 = memref.subview %subview_15[%18, 0] [%19, 128] [1, 1] : memref<?x128xf16, strided<[128, 1], offset: ?>> to memref<?x128xf16, strided<[128, 1], offset: ?>>
                %view_51 = memref.view %alloc_30[%21][] : memref<32768xi8, 3> to memref<64x128xf16, 3>
                %subview_52 = memref.subview %view_51[0, 0] [%19, 128] [1, 1] : memref<64x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
                linalg.copy ins(%subview_50 : memref<?x128xf16, strided<[128, 1], offset: ?>>) outs(%subview_52 : memref<?x128xf16, strided<[128, 1]>, 3>)
                scf.yield
              } {transform_interp.asynchronous, transform_interp.lead = 1 : index, transform_interp.sealed}
            }
            nvvm.cp.async.commit.group
            %15 = affine.min #map8(%arg5)[%dim_8]
            %subview_38 = memref.subview %alloc_32[0, 0] [%0, %15] [1, 1] : memref<128x64xf32> to memref<?x?xf32, strided<[64, 1]>>
            linalg.fill ins(%cst_4 : f32) outs(%subview_38 : memref<?x?xf32, strided<[64, 1]>>)
            %16 = arith.remui %12, %c2 : index
            %17 = arith.muli %16, %c16384 : index
            %view = memref.view %alloc_29[%17][] : memref<32768xi8, 3> to memref<64x128xf16, 3>
            %subview_39 = memref.subview %view[0, 0] [%15, 128] [1, 1] : memref<64x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
            scf.for %arg6 = %c0 to %0 step %c16 {
              %18 = affine.min #map9(%0, %arg6)
              %subview_47 = memref.subview %subview_28[%arg6, 0] [%18, 128] [1, 1] : memref<?x128xf16, strided<[128, 1]>, 3> to memref<?x128xf16, strided<[128, 1], offset: ?>, 3>
              %subview_48 = memref.subview %subview_38[%arg6, 0] [%18, %15] [1, 1] : memref<?x?xf32, strided<[64, 1]>> to memref<?x?xf32, strided<[64, 1], offset: ?>>
              linalg.generic {indexing_maps = [#map10, #map11, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%subview_47, %subview_39 : memref<?x128xf16, strided<[128, 1], offset: ?>, 3>, memref<?x128xf16, strided<[128, 1]>, 3>) outs(%subview_48 : memref<?x?xf32, strided<[64, 1], offset: ?>>) attrs =  {transform_interp.registers = "tensor core"} {
              ^bb0(%in: f16, %in_49: f16, %out: f32):
                %19 = arith.extf %in : f16 to f32
                %20 = arith.extf %in_49 : f16 to f32
                %21 = arith.mulf %19, %20 : f32
                %22 = arith.addf %out, %21 : f32
                linalg.yield %22 : f32
              }
            } {transform_interp.mapping = "warps"}
            %subview_40 = memref.subview %alloc_33[0, 0] [%0, %15] [1, 1] : memref<128x64xf32> to memref<?x?xf32, strided<[64, 1]>>
            linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%subview_38 : memref<?x?xf32, strided<[64, 1]>>) outs(%subview_40 : memref<?x?xf32, strided<[64, 1]>>) {
            ^bb0(%in: f32, %out: f32):
              %18 = linalg.index 1 : index
              %19 = arith.addi %18, %arg5 : index
              %20 = linalg.index 0 : index
              %21 = arith.addi %20, %arg4 : index
              %22 = arith.cmpi sle, %19, %21 : index
              %23 = arith.select %22, %in, %cst_5 : f32
              linalg.yield %23 : f32
            }
            %subview_41 = memref.subview %alloc_34[0] [%0] [1] : memref<128xf32> to memref<?xf32, strided<[1]>>
            linalg.fill ins(%cst_1 : f32) outs(%subview_41 : memref<?xf32, strided<[1]>>)
            linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "reduction"]} ins(%subview_40 : memref<?x?xf32, strided<[64, 1]>>) outs(%subview_41 : memref<?xf32, strided<[1]>>) {
            ^bb0(%in: f32, %out: f32):
              %18 = arith.maxnumf %out, %in : f32
              linalg.yield %18 : f32
            }
            linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel"]} ins(%subview_41 : memref<?xf32, strided<[1]>>) outs(%subview_19 : memref<?xf32, strided<[1]>>) {
            ^bb0(%in: f32, %out: f32):
              %18 = arith.mulf %in, %cst_6 : f32
              %19 = arith.maxnumf %out, %18 : f32
              linalg.yield %19 : f32
            }
            %subview_42 = memref.subview %alloc_35[0] [%0] [1] : memref<128xf32> to memref<?xf32, strided<[1]>>
            linalg.generic {indexing_maps = [#map6, #map6, #map6], iterator_types = ["parallel"]} ins(%subview_25, %subview_19 : memref<?xf32, strided<[1]>>, memref<?xf32, strided<[1]>>) outs(%subview_42 : memref<?xf32, strided<[1]>>) {
            ^bb0(%in: f32, %in_47: f32, %out: f32):
              %18 = arith.maxnumf %in_47, %in : f32
              %19 = arith.minnumf %18, %cst : f32
              %20 = arith.subf %in, %19 : f32
              %21 = math.exp %20 {transform_interp.approximate = "alone"} : f32
              linalg.yield %21 : f32
            }
            linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel"]} ins(%subview_19 : memref<?xf32, strided<[1]>>) outs(%subview_25 : memref<?xf32, strided<[1]>>) {
            ^bb0(%in: f32, %out: f32):
              %18 = arith.maxnumf %in, %out : f32
              %19 = arith.minnumf %18, %cst : f32
              linalg.yield %19 : f32
            }
            %subview_43 = memref.subview %alloc_36[0, 0] [%0, %15] [1, 1] : memref<128x64xf32> to memref<?x?xf32, strided<[64, 1]>>
            linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel"]} ins(%subview_40, %subview_25 : memref<?x?xf32, strided<[64, 1]>>, memref<?xf32, strided<[1]>>) outs(%subview_43 : memref<?x?xf32, strided<[64, 1]>>) {
            ^bb0(%in: f32, %in_47: f32, %out: f32):
              %18 = arith.mulf %in, %cst_6 : f32
              %19 = arith.subf %18, %in_47 : f32
              %20 = math.exp %19 {transform_interp.approximate = "distributed"} : f32
              linalg.yield %20 : f32
            }
            linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel"]} ins(%subview_42 : memref<?xf32, strided<[1]>>) outs(%subview_21 : memref<?xf32, strided<[1]>>) {
            ^bb0(%in: f32, %out: f32):
              %18 = arith.mulf %out, %in : f32
              linalg.yield %18 : f32
            }
            linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "reduction"]} ins(%subview_43 : memref<?x?xf32, strided<[64, 1]>>) outs(%subview_21 : memref<?xf32, strided<[1]>>) {
            ^bb0(%in: f32, %out: f32):
              %18 = arith.addf %out, %in : f32
              linalg.yield %18 : f32
            }
            %subview_44 = memref.subview %alloc_37[0, 0] [%0, %15] [1, 1] : memref<128x64xf16> to memref<?x?xf16, strided<[64, 1]>>
            linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%subview_43 : memref<?x?xf32, strided<[64, 1]>>) outs(%subview_44 : memref<?x?xf16, strided<[64, 1]>>) {
            ^bb0(%in: f32, %out: f16):
              %18 = arith.truncf %in : f32 to f16
              linalg.yield %18 : f16
            }
            linalg.generic {indexing_maps = [#map3, #map2], iterator_types = ["parallel", "parallel"]} ins(%subview_42 : memref<?xf32, strided<[1]>>) outs(%subview_23 : memref<?x128xf32, strided<[128, 1]>>) {
            ^bb0(%in: f32, %out: f32):
              %18 = arith.mulf %out, %in : f32
              linalg.yield %18 : f32
            }
            %view_45 = memref.view %alloc_30[%17][] : memref<32768xi8, 3> to memref<64x128xf16, 3>
            %subview_46 = memref.subview %view_45[0, 0] [%15, 128] [1, 1] : memref<64x128xf16, 3> to memref<?x128xf16, strided<[128, 1]>, 3>
            scf.for %arg6 = %c0 to %0 step %c16 {
              %18 = affine.min #map9(%0, %arg6)
              %subview_47 = memref.subview %subview_44[%arg6, 0] [%18, %15] [1, 1] : memref<?x?xf16, strided<[64, 1]>> to memref<?x?xf16, strided<[64, 1], offset: ?>>
              %subview_48 = memref.subview %subview_23[%arg6, 0] [%18, 128] [1, 1] : memref<?x128xf32, strided<[128, 1]>> to memref<?x128xf32, strided<[128, 1], offset: ?>>
              linalg.generic {indexing_maps = [#map10, #map12, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%subview_47, %subview_46 : memref<?x?xf16, strided<[64, 1], offset: ?>>, memref<?x128xf16, strided<[128, 1]>, 3>) outs(%subview_48 : memref<?x128xf32, strided<[128, 1], offset: ?>>) attrs =  {transform_interp.registers = "tensor core"} {
              ^bb0(%in: f16, %in_49: f16, %out: f32):
                %19 = arith.extf %in : f16 to f32
                %20 = arith.extf %in_49 : f16 to f32
                %21 = arith.mulf %19, %20 : f32
                %22 = arith.addf %out, %21 : f32
                linalg.yield %22 : f32
              }
            } {transform_interp.mapping = "warps"}
          }
          memref.dealloc %alloc_32 : memref<128x64xf32>
          memref.dealloc %alloc_33 : memref<128x64xf32>
          memref.dealloc %alloc_34 : memref<128xf32>
          memref.dealloc %alloc_35 : memref<128xf32>
          memref.dealloc %alloc_36 : memref<128x64xf32>
          memref.dealloc %alloc_37 : memref<128x64xf16>
          scf.yield
        } {transform_interp.sealed}
        memref.dealloc %alloc_30 : memref<32768xi8, 3>
        memref.dealloc %alloc_29 : memref<32768xi8, 3>
        memref.dealloc %alloc_27 : memref<128x128xf16, 3>
        linalg.generic {indexing_maps = [#map2, #map3, #map3, #map3, #map13], iterator_types = ["parallel", "parallel"]} ins(%subview_23, %subview_25, %subview_19, %subview_21 : memref<?x128xf32, strided<[128, 1]>>, memref<?xf32, strided<[1]>>, memref<?xf32, strided<[1]>>, memref<?xf32, strided<[1]>>) outs(%subview_17 : memref<1x?x128xf32, strided<[?, 128, 1], offset: ?>>) {
        ^bb0(%in: f32, %in_32: f32, %in_33: f32, %in_34: f32, %out: f32):
          %11 = arith.cmpi sgt, %dim_8, %c0 : index
          %12 = arith.subf %in_32, %in_33 : f32
          %13 = math.exp %12 {transform_interp.approximate = "alone"} : f32
          %14 = arith.mulf %in, %13 : f32
          %15 = arith.select %11, %14, %in : f32
          %16 = arith.mulf %in_34, %13 : f32
          %17 = arith.select %11, %16, %in_34 : f32
          %18 = arith.divf %15, %17 {transform_interp.approximate = "alone"} : f32
          %19 = arith.select %11, %18, %in : f32
          linalg.yield %19 : f32
        }
        memref.dealloc %alloc_24 : memref<128xf32>
        memref.dealloc %alloc_22 : memref<128x128xf32>
        memref.dealloc %alloc_20 : memref<128xf32>
        memref.dealloc %alloc_18 : memref<128xf32>
        %subview_31 = memref.subview %subview_16[0, %arg4, 0] [1, %0, 128] [1, 1, 1] : memref<1x?x128xf16, strided<[?, 128, 1], offset: ?>> to memref<1x?x128xf16, strided<[?, 128, 1], offset: ?>>
        linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%subview_17 : memref<1x?x128xf32, strided<[?, 128, 1], offset: ?>>) outs(%subview_31 : memref<1x?x128xf16, strided<[?, 128, 1], offset: ?>>) {
        ^bb0(%in: f32, %out: f16):
          %11 = arith.truncf %in : f32 to f16
          linalg.yield %11 : f16
        }
      } {transform_interp.mapping = "blocks"}
    } {transform_interp.mapping = "blocks"}
    memref.dealloc %alloc_10 : memref<?xi16>
    memref.dealloc %alloc : memref<?x?x128xf32>
    return %alloc_11 : memref<?x?x128xf16>
  }
}
