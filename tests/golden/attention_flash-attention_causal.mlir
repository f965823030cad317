// Written by `make golden`: schedules/attention_flash.sched on kernels/attention_causal.mlir for cpu
#map = affine_map<()[s0] -> (s0 + 15)>
#map1 = affine_map<()[s0, s1] -> (s1, s0)>
#map2 = affine_map<(d0, d1) -> (d0, d1)>
#map3 = affine_map<(d0, d1) -> ()>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 16)>
#map5 = affine_map<(d0)[s0] -> (-d0 + s0, 8)>
#map6 = affine_map<(d0)[s0] -> (-d0 + s0, 48)>
#map7 = affine_map<(d0, d1)[s0] -> (s0, d0 + d1)>
#map8 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map9 = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map10 = affine_map<(d0, d1) -> (6, d0 - d1)>
#map11 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map12 = affine_map<(d0, d1) -> (d0 + d1)>
#map13 = affine_map<(d0) -> (1, d0 - 1)>
#map14 = affine_map<(d0) -> (2, d0 - 1)>
#map15 = affine_map<(d0) -> (3, d0 - 1)>
#map16 = affine_map<(d0) -> (4, d0 - 1)>
#map17 = affine_map<(d0, d1) -> (32, d0 - d1)>
#map18 = affine_map<(d0, d1) -> (d0 + d1 + 1)>
#map19 = affine_map<(d0, d1) -> (d0 + d1 + 2)>
#map20 = affine_map<(d0, d1) -> (d0 + d1 + 3)>
module {
  func.func @attention_causal(%arg0: memref<?x?x64xf32>, %arg1: memref<?x?x64xf32>, %arg2: memref<?x?x64xf32>) -> memref<?x?x64xf32> {
    %cst = arith.constant dense<-0.000000e+00> : vector<32xf32>
    %cst_0 = arith.constant dense<3.40282347E+38> : vector<8xf32>
    %cst_1 = arith.constant dense<0xFF800000> : vector<8xf32>
    %cst_2 = arith.constant dense<1.250000e-01> : vector<8xf32>
    %cst_3 = arith.constant dense<0xFF800000> : vector<32xf32>
    %cst_4 = arith.constant dense<1.250000e-01> : vector<32xf32>
    %cst_5 = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_6 = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %cst_7 = arith.constant 0xFF800000 : f32
    %c32 = arith.constant 32 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %c64 = arith.constant 64 : index
    %c6 = arith.constant 6 : index
    %c128 = arith.constant 128 : index
    %cst_8 = arith.constant -3.40282347E+38 : f32
    %c8 = arith.constant 8 : index
    %cst_9 = arith.constant 0x7FC00000 : f32
    %cst_10 = arith.constant 1.7014117331926443E+38 : f64
    %c16 = arith.constant 16 : index
    %c2147483647_i32 = arith.constant 2147483647 : i32
    %c0_i32 = arith.constant 0 : i32
    %c48 = arith.constant 48 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_11 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?x64xf32>
    %dim_12 = memref.dim %arg0, %c1 : memref<?x?x64xf32>
    %alloc = memref.alloc(%dim, %dim_12) {alignment = 64 : i64} : memref<?x?x64xf32>
    %dim_13 = memref.dim %arg2, %c1 : memref<?x?x64xf32>
    %dim_14 = memref.dim %arg1, %c1 : memref<?x?x64xf32>
    %0 = affine.apply #map()[%dim_14]
    %1 = arith.divui %0, %c16 : index
    %2 = affine.min #map1()[%dim_13, %dim_14]
    %3 = arith.cmpi sgt, %dim_14, %c0 : index
    %4 = vector.broadcast %3 : i1 to vector<32xi1>
    %alloc_15 = memref.alloc() {alignment = 64 : i64} : memref<i32>
    %alloc_16 = memref.alloc(%1) {alignment = 64 : i64} : memref<?x64x16xf32>
    %alloc_17 = memref.alloc(%dim_13) {alignment = 64 : i64} : memref<4x?x16xf32>
    %alloc_18 = memref.alloc() {alignment = 64 : i64} : memref<48xf32>
    %alloc_19 = memref.alloc() {alignment = 64 : i64} : memref<48xf32>
    %alloc_20 = memref.alloc() {alignment = 64 : i64} : memref<48x64xf32>
    %alloc_21 = memref.alloc() {alignment = 64 : i64} : memref<48xf32>
    %alloc_22 = memref.alloc() {alignment = 64 : i64} : memref<48x128xf32>
    %alloc_23 = memref.alloc() {alignment = 64 : i64} : memref<48x128xf32>
    %alloc_24 = memref.alloc() {alignment = 64 : i64} : memref<48xf32>
    %alloc_25 = memref.alloc() {alignment = 64 : i64} : memref<48x128xf32>
    scf.for %arg3 = %c0 to %dim step %c1 {
      %subview = memref.subview %alloc[%arg3, 0, 0] [1, %dim_12, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>>
      linalg.fill ins(%c0_i32 : i32) outs(%alloc_15 : memref<i32>)
      %subview_26 = memref.subview %arg2[%arg3, 0, 0] [1, %dim_13, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<?x64xf32, strided<[64, 1], offset: ?>>
      linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["reduction", "reduction"]} ins(%subview_26 : memref<?x64xf32, strided<[64, 1], offset: ?>>) outs(%alloc_15 : memref<i32>) {
      ^bb0(%in: f32, %out: i32):
        %9 = arith.bitcast %in : f32 to i32
        %10 = arith.andi %9, %c2147483647_i32 : i32
        %11 = arith.maxui %out, %10 : i32
        linalg.yield %11 : i32
      }
      %5 = memref.load %alloc_15[] : memref<i32>
      %6 = arith.bitcast %5 : i32 to f32
      %subview_27 = memref.subview %arg0[%arg3, 0, 0] [1, %dim_12, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<?x64xf32, strided<[64, 1], offset: ?>>
      %subview_28 = memref.subview %arg1[%arg3, 0, 0] [1, %dim_14, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<?x64xf32, strided<[64, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_14 step %c16 {
        %9 = affine.min #map4(%arg4)[%dim_14]
        %subview_30 = memref.subview %subview_28[%arg4, 0] [%9, 64] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x64xf32, strided<[64, 1], offset: ?>>
        %10 = arith.divui %arg4, %c16 : index
        %subview_31 = memref.subview %alloc_16[%10, 0, 0] [1, 64, %9] [1, 1, 1] : memref<?x64x16xf32> to memref<64x?xf32, strided<[16, 1], offset: ?>>
        %transpose = memref.transpose %subview_31 (d0, d1) -> (d1, d0) : memref<64x?xf32, strided<[16, 1], offset: ?>> to memref<?x64xf32, strided<[1, 16], offset: ?>>
        linalg.copy ins(%subview_30 : memref<?x64xf32, strided<[64, 1], offset: ?>>) outs(%transpose : memref<?x64xf32, strided<[1, 16], offset: ?>>)
      }
      %subview_29 = memref.subview %subview_26[0, 0] [%2, 64] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x64xf32, strided<[64, 1], offset: ?>>
      scf.for %arg4 = %c0 to %2 step %c8 {
        %9 = affine.min #map5(%arg4)[%2]
        %subview_30 = memref.subview %subview_29[%arg4, 0] [%9, 64] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x64xf32, strided<[64, 1], offset: ?>>
        scf.for %arg5 = %c0 to %c64 step %c16 {
          %subview_31 = memref.subview %subview_30[0, %arg5] [%9, 16] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x16xf32, strided<[64, 1], offset: ?>>
          %10 = arith.divui %arg5, %c16 : index
          %subview_32 = memref.subview %alloc_17[%10, %arg4, 0] [1, %9, 16] [1, 1, 1] : memref<4x?x16xf32> to memref<?x16xf32, strided<[16, 1], offset: ?>>
          linalg.copy ins(%subview_31 : memref<?x16xf32, strided<[64, 1], offset: ?>>) outs(%subview_32 : memref<?x16xf32, strided<[16, 1], offset: ?>>)
        }
      }
      %7 = arith.extf %6 : f32 to f64
      %8 = arith.cmpf olt, %7, %cst_10 : f64
      scf.for %arg4 = %c0 to %dim_12 step %c48 {
        %9 = affine.min #map6(%arg4)[%dim_12]
        %subview_30 = memref.subview %subview[0, %arg4, 0] [1, %9, 64] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>>
        %10 = affine.min #map7(%arg4, %9)[%dim_14]
        %11 = arith.select %8, %10, %dim_14 : index
        %12 = arith.cmpi slt, %11, %dim_14 : index
        %subview_31 = memref.subview %alloc_18[0] [%9] [1] : memref<48xf32> to memref<?xf32, strided<[1]>>
        scf.for %arg5 = %c0 to %9 step %c8 {
          %13 = affine.min #map8(%9, %arg5)
          %subview_36 = memref.subview %subview_31[%arg5] [%13] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1], offset: ?>>
          %14 = arith.cmpi eq, %13, %c8 : index
          scf.if %14 {
            %15 = arith.select %12, %cst_7, %cst_9 : f32
            %16 = vector.broadcast %15 : f32 to vector<8xf32>
            vector.transfer_write %16, %subview_36[%c0] {in_bounds = [true]} : vector<8xf32>, memref<?xf32, strided<[1], offset: ?>>
          } else {
            %15 = vector.create_mask %13 : vector<8xi1>
            %16 = arith.select %12, %cst_7, %cst_9 : f32
            %17 = vector.broadcast %16 : f32 to vector<8xf32>
            vector.transfer_write %17, %subview_36[%c0], %15 {in_bounds = [true]} : vector<8xf32>, memref<?xf32, strided<[1], offset: ?>>
          }
        }
        %subview_32 = memref.subview %alloc_19[0] [%9] [1] : memref<48xf32> to memref<?xf32, strided<[1]>>
        linalg.fill ins(%cst_11 : f32) outs(%subview_32 : memref<?xf32, strided<[1]>>)
        %subview_33 = memref.subview %alloc_20[0, 0] [%9, 64] [1, 1] : memref<48x64xf32> to memref<?x64xf32, strided<[64, 1]>>
        linalg.fill ins(%cst_11 : f32) outs(%subview_33 : memref<?x64xf32, strided<[64, 1]>>)
        %subview_34 = memref.subview %alloc_21[0] [%9] [1] : memref<48xf32> to memref<?xf32, strided<[1]>>
        linalg.fill ins(%cst_8 : f32) outs(%subview_34 : memref<?xf32, strided<[1]>>)
        %subview_35 = memref.subview %subview_27[%arg4, 0] [%9, 64] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x64xf32, strided<[64, 1], offset: ?>>
        scf.for %arg5 = %c0 to %11 step %c128 {
          %13 = affine.min #map9(%arg5)[%dim_14]
          %subview_36 = memref.subview %alloc_22[0, 0] [%9, %13] [1, 1] : memref<48x128xf32> to memref<?x?xf32, strided<[128, 1]>>
          linalg.fill ins(%cst_11 : f32) outs(%subview_36 : memref<?x?xf32, strided<[128, 1]>>)
          scf.for %arg6 = %c0 to %9 step %c6 {
            %18 = affine.min #map10(%9, %arg6)
            %subview_40 = memref.subview %subview_35[%arg6, 0] [%18, 64] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x64xf32, strided<[64, 1], offset: ?>>
            %subview_41 = memref.subview %subview_36[%arg6, 0] [%18, %13] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<?x?xf32, strided<[128, 1], offset: ?>>
            %19 = arith.cmpi eq, %18, %c6 : index
            scf.for %arg7 = %c0 to %13 step %c16 {
              %20 = affine.min #map11(%13, %arg7)
              %subview_42 = memref.subview %subview_41[0, %arg7] [%18, %20] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x?xf32, strided<[128, 1], offset: ?>>
              %21 = arith.cmpi eq, %20, %c16 : index
              %22 = arith.andi %19, %21 : i1
              scf.if %22 {
                %23 = affine.apply #map12(%arg5, %arg7)
                %24 = arith.divui %23, %c16 : index
                %25:6 = scf.for %arg8 = %c0 to %c64 step %c4 iter_args(%arg9 = %cst_6, %arg10 = %cst_6, %arg11 = %cst_6, %arg12 = %cst_6, %arg13 = %cst_6, %arg14 = %cst_6) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_43 = memref.subview %subview_40[0, %arg8] [%18, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %38 = memref.load %subview_43[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %39 = vector.transfer_read %alloc_16[%24, %arg8, %c0], %cst_11 {in_bounds = [true]} : memref<?x64x16xf32>, vector<16xf32>
                  %40 = vector.broadcast %38 : f32 to vector<16xf32>
                  %41 = vector.fma %40, %39, %arg9 : vector<16xf32>
                  %42 = memref.load %subview_43[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %43 = vector.broadcast %42 : f32 to vector<16xf32>
                  %44 = vector.fma %43, %39, %arg10 : vector<16xf32>
                  %45 = memref.load %subview_43[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %46 = vector.broadcast %45 : f32 to vector<16xf32>
                  %47 = vector.fma %46, %39, %arg11 : vector<16xf32>
                  %48 = memref.load %subview_43[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %49 = vector.broadcast %48 : f32 to vector<16xf32>
                  %50 = vector.fma %49, %39, %arg12 : vector<16xf32>
                  %51 = memref.load %subview_43[%c4, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %52 = vector.broadcast %51 : f32 to vector<16xf32>
                  %53 = vector.fma %52, %39, %arg13 : vector<16xf32>
                  %54 = memref.load %subview_43[%c5, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %55 = vector.broadcast %54 : f32 to vector<16xf32>
                  %56 = vector.fma %55, %39, %arg14 : vector<16xf32>
                  %57 = arith.addi %arg8, %c1 : index
                  %subview_44 = memref.subview %subview_40[0, %57] [%18, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %58 = memref.load %subview_44[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %59 = vector.transfer_read %alloc_16[%24, %57, %c0], %cst_11 {in_bounds = [true]} : memref<?x64x16xf32>, vector<16xf32>
                  %60 = vector.broadcast %58 : f32 to vector<16xf32>
                  %61 = vector.fma %60, %59, %41 : vector<16xf32>
                  %62 = memref.load %subview_44[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %63 = vector.broadcast %62 : f32 to vector<16xf32>
                  %64 = vector.fma %63, %59, %44 : vector<16xf32>
                  %65 = memref.load %subview_44[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %66 = vector.broadcast %65 : f32 to vector<16xf32>
                  %67 = vector.fma %66, %59, %47 : vector<16xf32>
                  %68 = memref.load %subview_44[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %69 = vector.broadcast %68 : f32 to vector<16xf32>
                  %70 = vector.fma %69, %59, %50 : vector<16xf32>
                  %71 = memref.load %subview_44[%c4, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %72 = vector.broadcast %71 : f32 to vector<16xf32>
                  %73 = vector.fma %72, %59, %53 : vector<16xf32>
                  %74 = memref.load %subview_44[%c5, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %75 = vector.broadcast %74 : f32 to vector<16xf32>
                  %76 = vector.fma %75, %59, %56 : vector<16xf32>
                  %77 = arith.addi %arg8, %c2 : index
                  %subview_45 = memref.subview %subview_40[0, %77] [%18, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %78 = memref.load %subview_45[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %79 = vector.transfer_read %alloc_16[%24, %77, %c0], %cst_11 {in_bounds = [true]} : memref<?x64x16xf32>, vector<16xf32>
                  %80 = vector.broadcast %78 : f32 to vector<16xf32>
                  %81 = vector.fma %80, %79, %61 : vector<16xf32>
                  %82 = memref.load %subview_45[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %83 = vector.broadcast %82 : f32 to vector<16xf32>
                  %84 = vector.fma %83, %79, %64 : vector<16xf32>
                  %85 = memref.load %subview_45[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %86 = vector.broadcast %85 : f32 to vector<16xf32>
                  %87 = vector.fma %86, %79, %67 : vector<16xf32>
                  %88 = memref.load %subview_45[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %89 = vector.broadcast %88 : f32 to vector<16xf32>
                  %90 = vector.fma %89, %79, %70 : vector<16xf32>
                  %91 = memref.load %subview_45[%c4, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %92 = vector.broadcast %91 : f32 to vector<16xf32>
                  %93 = vector.fma %92, %79, %73 : vector<16xf32>
                  %94 = memref.load %subview_45[%c5, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %95 = vector.broadcast %94 : f32 to vector<16xf32>
                  %96 = vector.fma %95, %79, %76 : vector<16xf32>
                  %97 = arith.addi %arg8, %c3 : index
                  %subview_46 = memref.subview %subview_40[0, %97] [%18, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %98 = memref.load %subview_46[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %99 = vector.transfer_read %alloc_16[%24, %97, %c0], %cst_11 {in_bounds = [true]} : memref<?x64x16xf32>, vector<16xf32>
                  %100 = vector.broadcast %98 : f32 to vector<16xf32>
                  %101 = vector.fma %100, %99, %81 : vector<16xf32>
                  %102 = memref.load %subview_46[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %103 = vector.broadcast %102 : f32 to vector<16xf32>
                  %104 = vector.fma %103, %99, %84 : vector<16xf32>
                  %105 = memref.load %subview_46[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %106 = vector.broadcast %105 : f32 to vector<16xf32>
                  %107 = vector.fma %106, %99, %87 : vector<16xf32>
                  %108 = memref.load %subview_46[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %109 = vector.broadcast %108 : f32 to vector<16xf32>
                  %110 = vector.fma %109, %99, %90 : vector<16xf32>
                  %111 = memref.load %subview_46[%c4, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %112 = vector.broadcast %111 : f32 to vector<16xf32>
                  %113 = vector.fma %112, %99, %93 : vector<16xf32>
                  %114 = memref.load %subview_46[%c5, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %115 = vector.broadcast %114 : f32 to vector<16xf32>
                  %116 = vector.fma %115, %99, %96 : vector<16xf32>
                  scf.yield %101, %104, %107, %110, %113, %116 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %26 = vector.transfer_read %subview_42[%c0, %c0], %cst_11 {in_bounds = [true]} : memref<?x?xf32, strided<[128, 1], offset: ?>>, vector<16xf32>
                %27 = arith.addf %26, %25#0 : vector<16xf32>
                %28 = vector.transfer_read %subview_42[%c1, %c0], %cst_11 {in_bounds = [true]} : memref<?x?xf32, strided<[128, 1], offset: ?>>, vector<16xf32>
                %29 = arith.addf %28, %25#1 : vector<16xf32>
                %30 = vector.transfer_read %subview_42[%c2, %c0], %cst_11 {in_bounds = [true]} : memref<?x?xf32, strided<[128, 1], offset: ?>>, vector<16xf32>
                %31 = arith.addf %30, %25#2 : vector<16xf32>
                %32 = vector.transfer_read %subview_42[%c3, %c0], %cst_11 {in_bounds = [true]} : memref<?x?xf32, strided<[128, 1], offset: ?>>, vector<16xf32>
                %33 = arith.addf %32, %25#3 : vector<16xf32>
                %34 = vector.transfer_read %subview_42[%c4, %c0], %cst_11 {in_bounds = [true]} : memref<?x?xf32, strided<[128, 1], offset: ?>>, vector<16xf32>
                %35 = arith.addf %34, %25#4 : vector<16xf32>
                %36 = vector.transfer_read %subview_42[%c5, %c0], %cst_11 {in_bounds = [true]} : memref<?x?xf32, strided<[128, 1], offset: ?>>, vector<16xf32>
                %37 = arith.addf %36, %25#5 : vector<16xf32>
                vector.transfer_write %27, %subview_42[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[128, 1], offset: ?>>
                vector.transfer_write %29, %subview_42[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[128, 1], offset: ?>>
                vector.transfer_write %31, %subview_42[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[128, 1], offset: ?>>
                vector.transfer_write %33, %subview_42[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[128, 1], offset: ?>>
                vector.transfer_write %35, %subview_42[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[128, 1], offset: ?>>
                vector.transfer_write %37, %subview_42[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[128, 1], offset: ?>>
              } else {
                %23 = affine.min #map13(%18)
                %24 = affine.min #map14(%18)
                %25 = affine.min #map15(%18)
                %26 = affine.min #map16(%18)
                %27 = arith.subi %18, %c1 : index
                %28 = affine.apply #map12(%arg5, %arg7)
                %29 = arith.divui %28, %c16 : index
                scf.for %arg8 = %c0 to %20 step %c8 {
                  %30 = affine.min #map8(%20, %arg8)
                  %31 = vector.create_mask %30 : vector<8xi1>
                  %32:6 = scf.for %arg9 = %c0 to %c64 step %c4 iter_args(%arg10 = %cst_5, %arg11 = %cst_5, %arg12 = %cst_5, %arg13 = %cst_5, %arg14 = %cst_5, %arg15 = %cst_5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %subview_43 = memref.subview %subview_40[0, %arg9] [%18, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %45 = memref.load %subview_43[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %46 = vector.transfer_read %alloc_16[%29, %arg9, %arg8], %cst_11, %31 {in_bounds = [true]} : memref<?x64x16xf32>, vector<8xf32>
                    %47 = vector.broadcast %45 : f32 to vector<8xf32>
                    %48 = vector.fma %47, %46, %arg10 : vector<8xf32>
                    %49 = memref.load %subview_43[%23, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %50 = vector.broadcast %49 : f32 to vector<8xf32>
                    %51 = vector.fma %50, %46, %arg11 : vector<8xf32>
                    %52 = memref.load %subview_43[%24, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %53 = vector.broadcast %52 : f32 to vector<8xf32>
                    %54 = vector.fma %53, %46, %arg12 : vector<8xf32>
                    %55 = memref.load %subview_43[%25, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %56 = vector.broadcast %55 : f32 to vector<8xf32>
                    %57 = vector.fma %56, %46, %arg13 : vector<8xf32>
                    %58 = memref.load %subview_43[%26, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %59 = vector.broadcast %58 : f32 to vector<8xf32>
                    %60 = vector.fma %59, %46, %arg14 : vector<8xf32>
                    %61 = memref.load %subview_43[%27, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %62 = vector.broadcast %61 : f32 to vector<8xf32>
                    %63 = vector.fma %62, %46, %arg15 : vector<8xf32>
                    %64 = arith.addi %arg9, %c1 : index
                    %subview_44 = memref.subview %subview_40[0, %64] [%18, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %65 = memref.load %subview_44[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %66 = vector.transfer_read %alloc_16[%29, %64, %arg8], %cst_11, %31 {in_bounds = [true]} : memref<?x64x16xf32>, vector<8xf32>
                    %67 = vector.broadcast %65 : f32 to vector<8xf32>
                    %68 = vector.fma %67, %66, %48 : vector<8xf32>
                    %69 = memref.load %subview_44[%23, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %70 = vector.broadcast %69 : f32 to vector<8xf32>
                    %71 = vector.fma %70, %66, %51 : vector<8xf32>
                    %72 = memref.load %subview_44[%24, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %73 = vector.broadcast %72 : f32 to vector<8xf32>
                    %74 = vector.fma %73, %66, %54 : vector<8xf32>
                    %75 = memref.load %subview_44[%25, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %76 = vector.broadcast %75 : f32 to vector<8xf32>
                    %77 = vector.fma %76, %66, %57 : vector<8xf32>
                    %78 = memref.load %subview_44[%26, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %79 = vector.broadcast %78 : f32 to vector<8xf32>
                    %80 = vector.fma %79, %66, %60 : vector<8xf32>
                    %81 = memref.load %subview_44[%27, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %82 = vector.broadcast %81 : f32 to vector<8xf32>
                    %83 = vector.fma %82, %66, %63 : vector<8xf32>
                    %84 = arith.addi %arg9, %c2 : index
                    %subview_45 = memref.subview %subview_40[0, %84] [%18, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %85 = memref.load %subview_45[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %86 = vector.transfer_read %alloc_16[%29, %84, %arg8], %cst_11, %31 {in_bounds = [true]} : memref<?x64x16xf32>, vector<8xf32>
                    %87 = vector.broadcast %85 : f32 to vector<8xf32>
                    %88 = vector.fma %87, %86, %68 : vector<8xf32>
                    %89 = memref.load %subview_45[%23, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %90 = vector.broadcast %89 : f32 to vector<8xf32>
                    %91 = vector.fma %90, %86, %71 : vector<8xf32>
                    %92 = memref.load %subview_45[%24, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %93 = vector.broadcast %92 : f32 to vector<8xf32>
                    %94 = vector.fma %93, %86, %74 : vector<8xf32>
                    %95 = memref.load %subview_45[%25, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %96 = vector.broadcast %95 : f32 to vector<8xf32>
                    %97 = vector.fma %96, %86, %77 : vector<8xf32>
                    %98 = memref.load %subview_45[%26, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %99 = vector.broadcast %98 : f32 to vector<8xf32>
                    %100 = vector.fma %99, %86, %80 : vector<8xf32>
                    %101 = memref.load %subview_45[%27, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %102 = vector.broadcast %101 : f32 to vector<8xf32>
                    %103 = vector.fma %102, %86, %83 : vector<8xf32>
                    %104 = arith.addi %arg9, %c3 : index
                    %subview_46 = memref.subview %subview_40[0, %104] [%18, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %105 = memref.load %subview_46[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %106 = vector.transfer_read %alloc_16[%29, %104, %arg8], %cst_11, %31 {in_bounds = [true]} : memref<?x64x16xf32>, vector<8xf32>
                    %107 = vector.broadcast %105 : f32 to vector<8xf32>
                    %108 = vector.fma %107, %106, %88 : vector<8xf32>
                    %109 = memref.load %subview_46[%23, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %110 = vector.broadcast %109 : f32 to vector<8xf32>
                    %111 = vector.fma %110, %106, %91 : vector<8xf32>
                    %112 = memref.load %subview_46[%24, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %113 = vector.broadcast %112 : f32 to vector<8xf32>
                    %114 = vector.fma %113, %106, %94 : vector<8xf32>
                    %115 = memref.load %subview_46[%25, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %116 = vector.broadcast %115 : f32 to vector<8xf32>
                    %117 = vector.fma %116, %106, %97 : vector<8xf32>
                    %118 = memref.load %subview_46[%26, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %119 = vector.broadcast %118 : f32 to vector<8xf32>
                    %120 = vector.fma %119, %106, %100 : vector<8xf32>
                    %121 = memref.load %subview_46[%27, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                    %122 = vector.broadcast %121 : f32 to vector<8xf32>
                    %123 = vector.fma %122, %106, %103 : vector<8xf32>
                    scf.yield %108, %111, %114, %117, %120, %123 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %33 = vector.transfer_read %subview_42[%c0, %arg8], %cst_11, %31 {in_bounds = [true]} : memref<?x?xf32, strided<[128, 1], offset: ?>>, vector<8xf32>
                  %34 = arith.addf %33, %32#0 : vector<8xf32>
                  %35 = vector.transfer_read %subview_42[%23, %arg8], %cst_11, %31 {in_bounds = [true]} : memref<?x?xf32, strided<[128, 1], offset: ?>>, vector<8xf32>
                  %36 = arith.addf %35, %32#1 : vector<8xf32>
                  %37 = vector.transfer_read %subview_42[%24, %arg8], %cst_11, %31 {in_bounds = [true]} : memref<?x?xf32, strided<[128, 1], offset: ?>>, vector<8xf32>
                  %38 = arith.addf %37, %32#2 : vector<8xf32>
                  %39 = vector.transfer_read %subview_42[%25, %arg8], %cst_11, %31 {in_bounds = [true]} : memref<?x?xf32, strided<[128, 1], offset: ?>>, vector<8xf32>
                  %40 = arith.addf %39, %32#3 : vector<8xf32>
                  %41 = vector.transfer_read %subview_42[%26, %arg8], %cst_11, %31 {in_bounds = [true]} : memref<?x?xf32, strided<[128, 1], offset: ?>>, vector<8xf32>
                  %42 = arith.addf %41, %32#4 : vector<8xf32>
                  %43 = vector.transfer_read %subview_42[%27, %arg8], %cst_11, %31 {in_bounds = [true]} : memref<?x?xf32, strided<[128, 1], offset: ?>>, vector<8xf32>
                  %44 = arith.addf %43, %32#5 : vector<8xf32>
                  vector.transfer_write %34, %subview_42[%c0, %arg8], %31 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[128, 1], offset: ?>>
                  vector.transfer_write %36, %subview_42[%23, %arg8], %31 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[128, 1], offset: ?>>
                  vector.transfer_write %38, %subview_42[%24, %arg8], %31 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[128, 1], offset: ?>>
                  vector.transfer_write %40, %subview_42[%25, %arg8], %31 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[128, 1], offset: ?>>
                  vector.transfer_write %42, %subview_42[%26, %arg8], %31 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[128, 1], offset: ?>>
                  vector.transfer_write %44, %subview_42[%27, %arg8], %31 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[128, 1], offset: ?>>
                }
              }
            }
          }
          %subview_37 = memref.subview %alloc_23[0, 0] [%9, %13] [1, 1] : memref<48x128xf32> to memref<?x?xf32, strided<[128, 1]>>
          scf.for %arg6 = %c0 to %9 step %c1 {
            %subview_40 = memref.subview %subview_36[%arg6, 0] [1, %13] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<1x?xf32, strided<[128, 1], offset: ?>>
            %subview_41 = memref.subview %subview_37[%arg6, 0] [1, %13] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<1x?xf32, strided<[128, 1], offset: ?>>
            scf.for %arg7 = %c0 to %13 step %c32 {
              %18 = affine.min #map17(%13, %arg7)
              %subview_42 = memref.subview %subview_40[0, %arg7] [1, %18] [1, 1] : memref<1x?xf32, strided<[128, 1], offset: ?>> to memref<1x?xf32, strided<[128, 1], offset: ?>>
              %subview_43 = memref.subview %subview_41[0, %arg7] [1, %18] [1, 1] : memref<1x?xf32, strided<[128, 1], offset: ?>> to memref<1x?xf32, strided<[128, 1], offset: ?>>
              %19 = arith.cmpi eq, %18, %c32 : index
              scf.if %19 {
                %20 = vector.transfer_read %subview_42[%c0, %c0], %cst_11 {in_bounds = [true]} : memref<1x?xf32, strided<[128, 1], offset: ?>>, vector<32xf32>
                %21 = vector.step : vector<32xindex>
                %22 = vector.broadcast %arg7 : index to vector<32xindex>
                %23 = arith.addi %21, %22 : vector<32xindex>
                %24 = vector.broadcast %arg5 : index to vector<32xindex>
                %25 = arith.addi %23, %24 : vector<32xindex>
                %26 = arith.addi %arg6, %arg4 : index
                %27 = vector.broadcast %26 : index to vector<32xindex>
                %28 = arith.cmpi sle, %25, %27 : vector<32xindex>
                %29 = arith.mulf %20, %cst_4 : vector<32xf32>
                %30 = arith.select %28, %29, %cst_3 : vector<32xi1>, vector<32xf32>
                vector.transfer_write %30, %subview_43[%c0, %c0] {in_bounds = [true]} : vector<32xf32>, memref<1x?xf32, strided<[128, 1], offset: ?>>
              } else {
                %20 = vector.step : vector<8xindex>
                %21 = vector.broadcast %arg7 : index to vector<8xindex>
                %22 = vector.broadcast %arg5 : index to vector<8xindex>
                %23 = arith.addi %arg6, %arg4 : index
                %24 = vector.broadcast %23 : index to vector<8xindex>
                scf.for %arg8 = %c0 to %18 step %c8 {
                  %25 = affine.min #map8(%18, %arg8)
                  %26 = vector.create_mask %25 : vector<8xi1>
                  %27 = vector.transfer_read %subview_42[%c0, %arg8], %cst_11, %26 {in_bounds = [true]} : memref<1x?xf32, strided<[128, 1], offset: ?>>, vector<8xf32>
                  %28 = vector.broadcast %arg8 : index to vector<8xindex>
                  %29 = arith.addi %28, %20 : vector<8xindex>
                  %30 = arith.addi %29, %21 : vector<8xindex>
                  %31 = arith.addi %30, %22 : vector<8xindex>
                  %32 = arith.cmpi sle, %31, %24 : vector<8xindex>
                  %33 = arith.mulf %27, %cst_2 : vector<8xf32>
                  %34 = arith.select %32, %33, %cst_1 : vector<8xi1>, vector<8xf32>
                  vector.transfer_write %34, %subview_43[%c0, %arg8], %26 {in_bounds = [true]} : vector<8xf32>, memref<1x?xf32, strided<[128, 1], offset: ?>>
                }
              }
            }
          }
          %14 = arith.divui %13, %c32 : index
          %15 = arith.cmpi sgt, %13, %c0 : index
          %16 = arith.select %15, %14, %c0 : index
          %17 = arith.muli %16, %c32 : index
          scf.for %arg6 = %c0 to %9 step %c1 {
            %subview_40 = memref.subview %subview_37[%arg6, 0] [1, %13] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<1x?xf32, strided<[128, 1], offset: ?>>
            %subview_41 = memref.subview %subview_31[%arg6] [1] [1] : memref<?xf32, strided<[1]>> to memref<1xf32, strided<[1], offset: ?>>
            %18 = memref.load %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
            %19 = vector.broadcast %18 : f32 to vector<32xf32>
            %20 = scf.for %arg7 = %c0 to %17 step %c32 iter_args(%arg8 = %19) -> (vector<32xf32>) {
              %subview_42 = memref.subview %subview_40[0, %arg7] [1, 32] [1, 1] : memref<1x?xf32, strided<[128, 1], offset: ?>> to memref<1x32xf32, strided<[128, 1], offset: ?>>
              %23 = vector.transfer_read %subview_42[%c0, %c0], %cst_11 {in_bounds = [true]} : memref<1x32xf32, strided<[128, 1], offset: ?>>, vector<32xf32>
              %24 = arith.maxnumf %23, %arg8 : vector<32xf32>
              scf.yield %24 : vector<32xf32>
            }
            %21 = memref.load %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
            %22 = vector.reduction <maxnumf>, %20, %21 fastmath<reassoc> : vector<32xf32> into f32
            memref.store %22, %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
            scf.for %arg7 = %17 to %13 step %c32 {
              %23 = affine.min #map17(%13, %arg7)
              %subview_42 = memref.subview %subview_40[0, %arg7] [1, %23] [1, 1] : memref<1x?xf32, strided<[128, 1], offset: ?>> to memref<1x?xf32, strided<[128, 1], offset: ?>>
              %24 = arith.cmpi eq, %23, %c32 : index
              scf.if %24 {
                %25 = memref.load %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
                %26 = vector.broadcast %25 : f32 to vector<32xf32>
                %27 = vector.transfer_read %subview_42[%c0, %c0], %cst_11 {in_bounds = [true]} : memref<1x?xf32, strided<[128, 1], offset: ?>>, vector<32xf32>
                %28 = arith.maxnumf %27, %26 : vector<32xf32>
                %29 = vector.reduction <maxnumf>, %28, %25 fastmath<reassoc> : vector<32xf32> into f32
                memref.store %29, %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
              } else {
                %25 = vector.create_mask %23 : vector<32xi1>
                %26 = memref.load %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
                %27 = vector.broadcast %26 : f32 to vector<32xf32>
                %28 = vector.transfer_read %subview_42[%c0, %c0], %cst_11, %25 {in_bounds = [true]} : memref<1x?xf32, strided<[128, 1], offset: ?>>, vector<32xf32>
                %29 = arith.maxnumf %28, %27 : vector<32xf32>
                %30 = arith.select %25, %29, %27 : vector<32xi1>, vector<32xf32>
                %31 = vector.reduction <maxnumf>, %30, %26 fastmath<reassoc> : vector<32xf32> into f32
                memref.store %31, %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
              }
            }
          }
          %subview_38 = memref.subview %alloc_24[0] [%9] [1] : memref<48xf32> to memref<?xf32, strided<[1]>>
          scf.for %arg6 = %c0 to %9 step %c8 {
            %18 = affine.min #map8(%9, %arg6)
            %subview_40 = memref.subview %subview_34[%arg6] [%18] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1], offset: ?>>
            %subview_41 = memref.subview %subview_31[%arg6] [%18] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1], offset: ?>>
            %subview_42 = memref.subview %subview_38[%arg6] [%18] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1], offset: ?>>
            %19 = arith.cmpi eq, %18, %c8 : index
            scf.if %19 {
              %20 = vector.transfer_read %subview_40[%c0], %cst_11 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %21 = vector.transfer_read %subview_41[%c0], %cst_11 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %22 = arith.cmpf ogt, %21, %20 : vector<8xf32>
              %23 = arith.select %22, %21, %20 : vector<8xi1>, vector<8xf32>
              %24 = arith.cmpf ogt, %23, %cst_0 : vector<8xf32>
              %25 = arith.select %24, %cst_0, %23 : vector<8xi1>, vector<8xf32>
              %26 = arith.subf %20, %25 : vector<8xf32>
              %27 = math.exp %26 : vector<8xf32>
              vector.transfer_write %27, %subview_42[%c0] {in_bounds = [true]} : vector<8xf32>, memref<?xf32, strided<[1], offset: ?>>
            } else {
              %20 = vector.create_mask %18 : vector<8xi1>
              %21 = vector.transfer_read %subview_40[%c0], %cst_11, %20 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %22 = vector.transfer_read %subview_41[%c0], %cst_11, %20 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %23 = arith.cmpf ogt, %22, %21 : vector<8xf32>
              %24 = arith.select %23, %22, %21 : vector<8xi1>, vector<8xf32>
              %25 = arith.cmpf ogt, %24, %cst_0 : vector<8xf32>
              %26 = arith.select %25, %cst_0, %24 : vector<8xi1>, vector<8xf32>
              %27 = arith.subf %21, %26 : vector<8xf32>
              %28 = math.exp %27 : vector<8xf32>
              vector.transfer_write %28, %subview_42[%c0], %20 {in_bounds = [true]} : vector<8xf32>, memref<?xf32, strided<[1], offset: ?>>
            }
          }
          scf.for %arg6 = %c0 to %9 step %c8 {
            %18 = affine.min #map8(%9, %arg6)
            %subview_40 = memref.subview %subview_31[%arg6] [%18] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1], offset: ?>>
            %subview_41 = memref.subview %subview_34[%arg6] [%18] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1], offset: ?>>
            %19 = arith.cmpi eq, %18, %c8 : index
            scf.if %19 {
              %20 = vector.transfer_read %subview_41[%c0], %cst_11 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %21 = vector.transfer_read %subview_40[%c0], %cst_11 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %22 = arith.cmpf ogt, %21, %20 : vector<8xf32>
              %23 = arith.select %22, %21, %20 : vector<8xi1>, vector<8xf32>
              %24 = arith.cmpf ogt, %23, %cst_0 : vector<8xf32>
              %25 = arith.select %24, %cst_0, %23 : vector<8xi1>, vector<8xf32>
              vector.transfer_write %25, %subview_41[%c0] {in_bounds = [true]} : vector<8xf32>, memref<?xf32, strided<[1], offset: ?>>
            } else {
              %20 = vector.create_mask %18 : vector<8xi1>
              %21 = vector.transfer_read %subview_41[%c0], %cst_11, %20 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %22 = vector.transfer_read %subview_40[%c0], %cst_11, %20 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %23 = arith.cmpf ogt, %22, %21 : vector<8xf32>
              %24 = arith.select %23, %22, %21 : vector<8xi1>, vector<8xf32>
              %25 = arith.cmpf ogt, %24, %cst_0 : vector<8xf32>
              %26 = arith.select %25, %cst_0, %24 : vector<8xi1>, vector<8xf32>
              vector.transfer_write %26, %subview_41[%c0], %20 {in_bounds = [true]} : vector<8xf32>, memref<?xf32, strided<[1], offset: ?>>
            }
          }
          %subview_39 = memref.subview %alloc_25[0, 0] [%9, %13] [1, 1] : memref<48x128xf32> to memref<?x?xf32, strided<[128, 1]>>
          scf.for %arg6 = %c0 to %9 step %c1 {
            %subview_40 = memref.subview %subview_37[%arg6, 0] [1, %13] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<1x?xf32, strided<[128, 1], offset: ?>>
            %subview_41 = memref.subview %subview_34[%arg6] [1] [1] : memref<?xf32, strided<[1]>> to memref<1xf32, strided<[1], offset: ?>>
            %subview_42 = memref.subview %subview_39[%arg6, 0] [1, %13] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<1x?xf32, strided<[128, 1], offset: ?>>
            scf.for %arg7 = %c0 to %13 step %c32 {
              %18 = affine.min #map17(%13, %arg7)
              %subview_43 = memref.subview %subview_40[0, %arg7] [1, %18] [1, 1] : memref<1x?xf32, strided<[128, 1], offset: ?>> to memref<1x?xf32, strided<[128, 1], offset: ?>>
              %subview_44 = memref.subview %subview_42[0, %arg7] [1, %18] [1, 1] : memref<1x?xf32, strided<[128, 1], offset: ?>> to memref<1x?xf32, strided<[128, 1], offset: ?>>
              %19 = arith.cmpi eq, %18, %c32 : index
              scf.if %19 {
                %20 = vector.transfer_read %subview_43[%c0, %c0], %cst_11 {in_bounds = [true]} : memref<1x?xf32, strided<[128, 1], offset: ?>>, vector<32xf32>
                %21 = memref.load %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
                %22 = vector.broadcast %21 : f32 to vector<32xf32>
                %23 = arith.subf %20, %22 : vector<32xf32>
                %24 = math.exp %23 : vector<32xf32>
                vector.transfer_write %24, %subview_44[%c0, %c0] {in_bounds = [true]} : vector<32xf32>, memref<1x?xf32, strided<[128, 1], offset: ?>>
              } else {
                scf.for %arg8 = %c0 to %18 step %c8 {
                  %20 = affine.min #map8(%18, %arg8)
                  %21 = vector.create_mask %20 : vector<8xi1>
                  %22 = vector.transfer_read %subview_43[%c0, %arg8], %cst_11, %21 {in_bounds = [true]} : memref<1x?xf32, strided<[128, 1], offset: ?>>, vector<8xf32>
                  %23 = memref.load %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
                  %24 = vector.broadcast %23 : f32 to vector<8xf32>
                  %25 = arith.subf %22, %24 : vector<8xf32>
                  %26 = math.exp %25 : vector<8xf32>
                  vector.transfer_write %26, %subview_44[%c0, %arg8], %21 {in_bounds = [true]} : vector<8xf32>, memref<1x?xf32, strided<[128, 1], offset: ?>>
                }
              }
            }
          }
          scf.for %arg6 = %c0 to %9 step %c8 {
            %18 = affine.min #map8(%9, %arg6)
            %subview_40 = memref.subview %subview_38[%arg6] [%18] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1], offset: ?>>
            %subview_41 = memref.subview %subview_32[%arg6] [%18] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1], offset: ?>>
            %19 = arith.cmpi eq, %18, %c8 : index
            scf.if %19 {
              %20 = vector.transfer_read %subview_41[%c0], %cst_11 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %21 = vector.transfer_read %subview_40[%c0], %cst_11 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %22 = arith.mulf %20, %21 : vector<8xf32>
              vector.transfer_write %22, %subview_41[%c0] {in_bounds = [true]} : vector<8xf32>, memref<?xf32, strided<[1], offset: ?>>
            } else {
              %20 = vector.create_mask %18 : vector<8xi1>
              %21 = vector.transfer_read %subview_41[%c0], %cst_11, %20 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %22 = vector.transfer_read %subview_40[%c0], %cst_11, %20 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %23 = arith.mulf %21, %22 : vector<8xf32>
              vector.transfer_write %23, %subview_41[%c0], %20 {in_bounds = [true]} : vector<8xf32>, memref<?xf32, strided<[1], offset: ?>>
            }
          }
          scf.for %arg6 = %c0 to %9 step %c1 {
            %subview_40 = memref.subview %subview_39[%arg6, 0] [1, %13] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<1x?xf32, strided<[128, 1], offset: ?>>
            %subview_41 = memref.subview %subview_32[%arg6] [1] [1] : memref<?xf32, strided<[1]>> to memref<1xf32, strided<[1], offset: ?>>
            %18 = scf.for %arg7 = %c0 to %17 step %c32 iter_args(%arg8 = %cst) -> (vector<32xf32>) {
              %subview_42 = memref.subview %subview_40[0, %arg7] [1, 32] [1, 1] : memref<1x?xf32, strided<[128, 1], offset: ?>> to memref<1x32xf32, strided<[128, 1], offset: ?>>
              %21 = vector.transfer_read %subview_42[%c0, %c0], %cst_11 {in_bounds = [true]} : memref<1x32xf32, strided<[128, 1], offset: ?>>, vector<32xf32>
              %22 = arith.addf %arg8, %21 : vector<32xf32>
              scf.yield %22 : vector<32xf32>
            }
            %19 = memref.load %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
            %20 = vector.reduction <add>, %18, %19 fastmath<reassoc> : vector<32xf32> into f32
            memref.store %20, %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
            scf.for %arg7 = %17 to %13 step %c32 {
              %21 = affine.min #map17(%13, %arg7)
              %subview_42 = memref.subview %subview_40[0, %arg7] [1, %21] [1, 1] : memref<1x?xf32, strided<[128, 1], offset: ?>> to memref<1x?xf32, strided<[128, 1], offset: ?>>
              %22 = arith.cmpi eq, %21, %c32 : index
              scf.if %22 {
                %23 = vector.transfer_read %subview_42[%c0, %c0], %cst_11 {in_bounds = [true]} : memref<1x?xf32, strided<[128, 1], offset: ?>>, vector<32xf32>
                %24 = memref.load %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
                %25 = vector.reduction <add>, %23, %24 fastmath<reassoc> : vector<32xf32> into f32
                memref.store %25, %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
              } else {
                %23 = vector.create_mask %21 : vector<32xi1>
                %24 = vector.transfer_read %subview_42[%c0, %c0], %cst_11, %23 {in_bounds = [true]} : memref<1x?xf32, strided<[128, 1], offset: ?>>, vector<32xf32>
                %25 = arith.select %23, %24, %cst : vector<32xi1>, vector<32xf32>
                %26 = memref.load %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
                %27 = vector.reduction <add>, %25, %26 fastmath<reassoc> : vector<32xf32> into f32
                memref.store %27, %subview_41[%c0] : memref<1xf32, strided<[1], offset: ?>>
              }
            }
          }
          scf.for %arg6 = %c0 to %9 step %c1 {
            %subview_40 = memref.subview %subview_38[%arg6] [1] [1] : memref<?xf32, strided<[1]>> to memref<1xf32, strided<[1], offset: ?>>
            %subview_41 = memref.subview %subview_33[%arg6, 0] [1, 64] [1, 1] : memref<?x64xf32, strided<[64, 1]>> to memref<1x64xf32, strided<[64, 1], offset: ?>>
            scf.for %arg7 = %c0 to %c64 step %c32 {
              %subview_42 = memref.subview %subview_41[0, %arg7] [1, 32] [1, 1] : memref<1x64xf32, strided<[64, 1], offset: ?>> to memref<1x32xf32, strided<[64, 1], offset: ?>>
              %18 = vector.transfer_read %subview_42[%c0, %c0], %cst_11 {in_bounds = [true]} : memref<1x32xf32, strided<[64, 1], offset: ?>>, vector<32xf32>
              %19 = memref.load %subview_40[%c0] : memref<1xf32, strided<[1], offset: ?>>
              %20 = vector.broadcast %19 : f32 to vector<32xf32>
              %21 = arith.mulf %18, %20 : vector<32xf32>
              vector.transfer_write %21, %subview_42[%c0, %c0] {in_bounds = [true]} : vector<32xf32>, memref<1x32xf32, strided<[64, 1], offset: ?>>
            }
          }
          scf.for %arg6 = %c0 to %9 step %c6 {
            %18 = affine.min #map10(%9, %arg6)
            %subview_40 = memref.subview %subview_39[%arg6, 0] [%18, %13] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<?x?xf32, strided<[128, 1], offset: ?>>
            %subview_41 = memref.subview %subview_33[%arg6, 0] [%18, 64] [1, 1] : memref<?x64xf32, strided<[64, 1]>> to memref<?x64xf32, strided<[64, 1], offset: ?>>
            %19 = arith.cmpi eq, %18, %c6 : index
            scf.for %arg7 = %c0 to %c64 step %c16 {
              %subview_42 = memref.subview %subview_41[0, %arg7] [%18, 16] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x16xf32, strided<[64, 1], offset: ?>>
              scf.if %19 {
                %20 = arith.select %15, %13, %c0 : index
                %21 = arith.remui %20, %c4 : index
                %22 = arith.subi %20, %21 : index
                %23 = arith.divui %arg7, %c16 : index
                %24:6 = scf.for %arg8 = %c0 to %22 step %c4 iter_args(%arg9 = %cst_6, %arg10 = %cst_6, %arg11 = %cst_6, %arg12 = %cst_6, %arg13 = %cst_6, %arg14 = %cst_6) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_43 = memref.subview %subview_40[0, %arg8] [%18, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %38 = memref.load %subview_43[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %39 = affine.apply #map12(%arg5, %arg8)
                  %40 = vector.transfer_read %alloc_17[%23, %39, %c0], %cst_11 {in_bounds = [true]} : memref<4x?x16xf32>, vector<16xf32>
                  %41 = vector.broadcast %38 : f32 to vector<16xf32>
                  %42 = vector.fma %41, %40, %arg9 : vector<16xf32>
                  %43 = memref.load %subview_43[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %44 = vector.broadcast %43 : f32 to vector<16xf32>
                  %45 = vector.fma %44, %40, %arg10 : vector<16xf32>
                  %46 = memref.load %subview_43[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %47 = vector.broadcast %46 : f32 to vector<16xf32>
                  %48 = vector.fma %47, %40, %arg11 : vector<16xf32>
                  %49 = memref.load %subview_43[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %50 = vector.broadcast %49 : f32 to vector<16xf32>
                  %51 = vector.fma %50, %40, %arg12 : vector<16xf32>
                  %52 = memref.load %subview_43[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %53 = vector.broadcast %52 : f32 to vector<16xf32>
                  %54 = vector.fma %53, %40, %arg13 : vector<16xf32>
                  %55 = memref.load %subview_43[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %56 = vector.broadcast %55 : f32 to vector<16xf32>
                  %57 = vector.fma %56, %40, %arg14 : vector<16xf32>
                  %58 = arith.addi %arg8, %c1 : index
                  %subview_44 = memref.subview %subview_40[0, %58] [%18, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %59 = memref.load %subview_44[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %60 = affine.apply #map18(%arg5, %arg8)
                  %61 = vector.transfer_read %alloc_17[%23, %60, %c0], %cst_11 {in_bounds = [true]} : memref<4x?x16xf32>, vector<16xf32>
                  %62 = vector.broadcast %59 : f32 to vector<16xf32>
                  %63 = vector.fma %62, %61, %42 : vector<16xf32>
                  %64 = memref.load %subview_44[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %65 = vector.broadcast %64 : f32 to vector<16xf32>
                  %66 = vector.fma %65, %61, %45 : vector<16xf32>
                  %67 = memref.load %subview_44[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %68 = vector.broadcast %67 : f32 to vector<16xf32>
                  %69 = vector.fma %68, %61, %48 : vector<16xf32>
                  %70 = memref.load %subview_44[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %71 = vector.broadcast %70 : f32 to vector<16xf32>
                  %72 = vector.fma %71, %61, %51 : vector<16xf32>
                  %73 = memref.load %subview_44[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %74 = vector.broadcast %73 : f32 to vector<16xf32>
                  %75 = vector.fma %74, %61, %54 : vector<16xf32>
                  %76 = memref.load %subview_44[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %77 = vector.broadcast %76 : f32 to vector<16xf32>
                  %78 = vector.fma %77, %61, %57 : vector<16xf32>
                  %79 = arith.addi %arg8, %c2 : index
                  %subview_45 = memref.subview %subview_40[0, %79] [%18, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %80 = memref.load %subview_45[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %81 = affine.apply #map19(%arg5, %arg8)
                  %82 = vector.transfer_read %alloc_17[%23, %81, %c0], %cst_11 {in_bounds = [true]} : memref<4x?x16xf32>, vector<16xf32>
                  %83 = vector.broadcast %80 : f32 to vector<16xf32>
                  %84 = vector.fma %83, %82, %63 : vector<16xf32>
                  %85 = memref.load %subview_45[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %86 = vector.broadcast %85 : f32 to vector<16xf32>
                  %87 = vector.fma %86, %82, %66 : vector<16xf32>
                  %88 = memref.load %subview_45[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %89 = vector.broadcast %88 : f32 to vector<16xf32>
                  %90 = vector.fma %89, %82, %69 : vector<16xf32>
                  %91 = memref.load %subview_45[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %92 = vector.broadcast %91 : f32 to vector<16xf32>
                  %93 = vector.fma %92, %82, %72 : vector<16xf32>
                  %94 = memref.load %subview_45[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %95 = vector.broadcast %94 : f32 to vector<16xf32>
                  %96 = vector.fma %95, %82, %75 : vector<16xf32>
                  %97 = memref.load %subview_45[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %98 = vector.broadcast %97 : f32 to vector<16xf32>
                  %99 = vector.fma %98, %82, %78 : vector<16xf32>
                  %100 = arith.addi %arg8, %c3 : index
                  %subview_46 = memref.subview %subview_40[0, %100] [%18, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %101 = memref.load %subview_46[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %102 = affine.apply #map20(%arg5, %arg8)
                  %103 = vector.transfer_read %alloc_17[%23, %102, %c0], %cst_11 {in_bounds = [true]} : memref<4x?x16xf32>, vector<16xf32>
                  %104 = vector.broadcast %101 : f32 to vector<16xf32>
                  %105 = vector.fma %104, %103, %84 : vector<16xf32>
                  %106 = memref.load %subview_46[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %107 = vector.broadcast %106 : f32 to vector<16xf32>
                  %108 = vector.fma %107, %103, %87 : vector<16xf32>
                  %109 = memref.load %subview_46[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %110 = vector.broadcast %109 : f32 to vector<16xf32>
                  %111 = vector.fma %110, %103, %90 : vector<16xf32>
                  %112 = memref.load %subview_46[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %113 = vector.broadcast %112 : f32 to vector<16xf32>
                  %114 = vector.fma %113, %103, %93 : vector<16xf32>
                  %115 = memref.load %subview_46[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %116 = vector.broadcast %115 : f32 to vector<16xf32>
                  %117 = vector.fma %116, %103, %96 : vector<16xf32>
                  %118 = memref.load %subview_46[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %119 = vector.broadcast %118 : f32 to vector<16xf32>
                  %120 = vector.fma %119, %103, %99 : vector<16xf32>
                  scf.yield %105, %108, %111, %114, %117, %120 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %25:6 = scf.for %arg8 = %22 to %13 step %c1 iter_args(%arg9 = %24#0, %arg10 = %24#1, %arg11 = %24#2, %arg12 = %24#3, %arg13 = %24#4, %arg14 = %24#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_43 = memref.subview %subview_40[0, %arg8] [%18, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %38 = memref.load %subview_43[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %39 = affine.apply #map12(%arg5, %arg8)
                  %40 = vector.transfer_read %alloc_17[%23, %39, %c0], %cst_11 {in_bounds = [true]} : memref<4x?x16xf32>, vector<16xf32>
                  %41 = vector.broadcast %38 : f32 to vector<16xf32>
                  %42 = vector.fma %41, %40, %arg9 : vector<16xf32>
                  %43 = memref.load %subview_43[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %44 = vector.broadcast %43 : f32 to vector<16xf32>
                  %45 = vector.fma %44, %40, %arg10 : vector<16xf32>
                  %46 = memref.load %subview_43[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %47 = vector.broadcast %46 : f32 to vector<16xf32>
                  %48 = vector.fma %47, %40, %arg11 : vector<16xf32>
                  %49 = memref.load %subview_43[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %50 = vector.broadcast %49 : f32 to vector<16xf32>
                  %51 = vector.fma %50, %40, %arg12 : vector<16xf32>
                  %52 = memref.load %subview_43[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %53 = vector.broadcast %52 : f32 to vector<16xf32>
                  %54 = vector.fma %53, %40, %arg13 : vector<16xf32>
                  %55 = memref.load %subview_43[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %56 = vector.broadcast %55 : f32 to vector<16xf32>
                  %57 = vector.fma %56, %40, %arg14 : vector<16xf32>
                  scf.yield %42, %45, %48, %51, %54, %57 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %26 = vector.transfer_read %subview_42[%c0, %c0], %cst_11 {in_bounds = [true]} : memref<?x16xf32, strided<[64, 1], offset: ?>>, vector<16xf32>
                %27 = arith.addf %26, %25#0 : vector<16xf32>
                %28 = vector.transfer_read %subview_42[%c1, %c0], %cst_11 {in_bounds = [true]} : memref<?x16xf32, strided<[64, 1], offset: ?>>, vector<16xf32>
                %29 = arith.addf %28, %25#1 : vector<16xf32>
                %30 = vector.transfer_read %subview_42[%c2, %c0], %cst_11 {in_bounds = [true]} : memref<?x16xf32, strided<[64, 1], offset: ?>>, vector<16xf32>
                %31 = arith.addf %30, %25#2 : vector<16xf32>
                %32 = vector.transfer_read %subview_42[%c3, %c0], %cst_11 {in_bounds = [true]} : memref<?x16xf32, strided<[64, 1], offset: ?>>, vector<16xf32>
                %33 = arith.addf %32, %25#3 : vector<16xf32>
                %34 = vector.transfer_read %subview_42[%c4, %c0], %cst_11 {in_bounds = [true]} : memref<?x16xf32, strided<[64, 1], offset: ?>>, vector<16xf32>
                %35 = arith.addf %34, %25#4 : vector<16xf32>
                %36 = vector.transfer_read %subview_42[%c5, %c0], %cst_11 {in_bounds = [true]} : memref<?x16xf32, strided<[64, 1], offset: ?>>, vector<16xf32>
                %37 = arith.addf %36, %25#5 : vector<16xf32>
                vector.transfer_write %27, %subview_42[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[64, 1], offset: ?>>
                vector.transfer_write %29, %subview_42[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[64, 1], offset: ?>>
                vector.transfer_write %31, %subview_42[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[64, 1], offset: ?>>
                vector.transfer_write %33, %subview_42[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[64, 1], offset: ?>>
                vector.transfer_write %35, %subview_42[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[64, 1], offset: ?>>
                vector.transfer_write %37, %subview_42[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[64, 1], offset: ?>>
              } else {
                %20 = affine.min #map13(%18)
                %21 = affine.min #map14(%18)
                %22 = affine.min #map15(%18)
                %23 = affine.min #map16(%18)
                %24 = arith.subi %18, %c1 : index
                %25 = arith.select %15, %13, %c0 : index
                %26 = arith.remui %25, %c4 : index
                %27 = arith.subi %25, %26 : index
                %28 = arith.divui %arg7, %c16 : index
                %29:6 = scf.for %arg8 = %c0 to %27 step %c4 iter_args(%arg9 = %cst_6, %arg10 = %cst_6, %arg11 = %cst_6, %arg12 = %cst_6, %arg13 = %cst_6, %arg14 = %cst_6) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_43 = memref.subview %subview_40[0, %arg8] [%18, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %43 = memref.load %subview_43[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %44 = affine.apply #map12(%arg5, %arg8)
                  %45 = vector.transfer_read %alloc_17[%28, %44, %c0], %cst_11 {in_bounds = [true]} : memref<4x?x16xf32>, vector<16xf32>
                  %46 = vector.broadcast %43 : f32 to vector<16xf32>
                  %47 = vector.fma %46, %45, %arg9 : vector<16xf32>
                  %48 = memref.load %subview_43[%20, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %49 = vector.broadcast %48 : f32 to vector<16xf32>
                  %50 = vector.fma %49, %45, %arg10 : vector<16xf32>
                  %51 = memref.load %subview_43[%21, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %52 = vector.broadcast %51 : f32 to vector<16xf32>
                  %53 = vector.fma %52, %45, %arg11 : vector<16xf32>
                  %54 = memref.load %subview_43[%22, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %55 = vector.broadcast %54 : f32 to vector<16xf32>
                  %56 = vector.fma %55, %45, %arg12 : vector<16xf32>
                  %57 = memref.load %subview_43[%23, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %58 = vector.broadcast %57 : f32 to vector<16xf32>
                  %59 = vector.fma %58, %45, %arg13 : vector<16xf32>
                  %60 = memref.load %subview_43[%24, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %61 = vector.broadcast %60 : f32 to vector<16xf32>
                  %62 = vector.fma %61, %45, %arg14 : vector<16xf32>
                  %63 = arith.addi %arg8, %c1 : index
                  %subview_44 = memref.subview %subview_40[0, %63] [%18, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %64 = memref.load %subview_44[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %65 = affine.apply #map18(%arg5, %arg8)
                  %66 = vector.transfer_read %alloc_17[%28, %65, %c0], %cst_11 {in_bounds = [true]} : memref<4x?x16xf32>, vector<16xf32>
                  %67 = vector.broadcast %64 : f32 to vector<16xf32>
                  %68 = vector.fma %67, %66, %47 : vector<16xf32>
                  %69 = memref.load %subview_44[%20, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %70 = vector.broadcast %69 : f32 to vector<16xf32>
                  %71 = vector.fma %70, %66, %50 : vector<16xf32>
                  %72 = memref.load %subview_44[%21, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %73 = vector.broadcast %72 : f32 to vector<16xf32>
                  %74 = vector.fma %73, %66, %53 : vector<16xf32>
                  %75 = memref.load %subview_44[%22, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %76 = vector.broadcast %75 : f32 to vector<16xf32>
                  %77 = vector.fma %76, %66, %56 : vector<16xf32>
                  %78 = memref.load %subview_44[%23, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %79 = vector.broadcast %78 : f32 to vector<16xf32>
                  %80 = vector.fma %79, %66, %59 : vector<16xf32>
                  %81 = memref.load %subview_44[%24, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %82 = vector.broadcast %81 : f32 to vector<16xf32>
                  %83 = vector.fma %82, %66, %62 : vector<16xf32>
                  %84 = arith.addi %arg8, %c2 : index
                  %subview_45 = memref.subview %subview_40[0, %84] [%18, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %85 = memref.load %subview_45[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %86 = affine.apply #map19(%arg5, %arg8)
                  %87 = vector.transfer_read %alloc_17[%28, %86, %c0], %cst_11 {in_bounds = [true]} : memref<4x?x16xf32>, vector<16xf32>
                  %88 = vector.broadcast %85 : f32 to vector<16xf32>
                  %89 = vector.fma %88, %87, %68 : vector<16xf32>
                  %90 = memref.load %subview_45[%20, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %91 = vector.broadcast %90 : f32 to vector<16xf32>
                  %92 = vector.fma %91, %87, %71 : vector<16xf32>
                  %93 = memref.load %subview_45[%21, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %94 = vector.broadcast %93 : f32 to vector<16xf32>
                  %95 = vector.fma %94, %87, %74 : vector<16xf32>
                  %96 = memref.load %subview_45[%22, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %97 = vector.broadcast %96 : f32 to vector<16xf32>
                  %98 = vector.fma %97, %87, %77 : vector<16xf32>
                  %99 = memref.load %subview_45[%23, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %100 = vector.broadcast %99 : f32 to vector<16xf32>
                  %101 = vector.fma %100, %87, %80 : vector<16xf32>
                  %102 = memref.load %subview_45[%24, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %103 = vector.broadcast %102 : f32 to vector<16xf32>
                  %104 = vector.fma %103, %87, %83 : vector<16xf32>
                  %105 = arith.addi %arg8, %c3 : index
                  %subview_46 = memref.subview %subview_40[0, %105] [%18, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %106 = memref.load %subview_46[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %107 = affine.apply #map20(%arg5, %arg8)
                  %108 = vector.transfer_read %alloc_17[%28, %107, %c0], %cst_11 {in_bounds = [true]} : memref<4x?x16xf32>, vector<16xf32>
                  %109 = vector.broadcast %106 : f32 to vector<16xf32>
                  %110 = vector.fma %109, %108, %89 : vector<16xf32>
                  %111 = memref.load %subview_46[%20, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %112 = vector.broadcast %111 : f32 to vector<16xf32>
                  %113 = vector.fma %112, %108, %92 : vector<16xf32>
                  %114 = memref.load %subview_46[%21, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %115 = vector.broadcast %114 : f32 to vector<16xf32>
                  %116 = vector.fma %115, %108, %95 : vector<16xf32>
                  %117 = memref.load %subview_46[%22, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %118 = vector.broadcast %117 : f32 to vector<16xf32>
                  %119 = vector.fma %118, %108, %98 : vector<16xf32>
                  %120 = memref.load %subview_46[%23, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %121 = vector.broadcast %120 : f32 to vector<16xf32>
                  %122 = vector.fma %121, %108, %101 : vector<16xf32>
                  %123 = memref.load %subview_46[%24, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %124 = vector.broadcast %123 : f32 to vector<16xf32>
                  %125 = vector.fma %124, %108, %104 : vector<16xf32>
                  scf.yield %110, %113, %116, %119, %122, %125 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %30:6 = scf.for %arg8 = %27 to %13 step %c1 iter_args(%arg9 = %29#0, %arg10 = %29#1, %arg11 = %29#2, %arg12 = %29#3, %arg13 = %29#4, %arg14 = %29#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_43 = memref.subview %subview_40[0, %arg8] [%18, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %43 = memref.load %subview_43[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %44 = affine.apply #map12(%arg5, %arg8)
                  %45 = vector.transfer_read %alloc_17[%28, %44, %c0], %cst_11 {in_bounds = [true]} : memref<4x?x16xf32>, vector<16xf32>
                  %46 = vector.broadcast %43 : f32 to vector<16xf32>
                  %47 = vector.fma %46, %45, %arg9 : vector<16xf32>
                  %48 = memref.load %subview_43[%20, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %49 = vector.broadcast %48 : f32 to vector<16xf32>
                  %50 = vector.fma %49, %45, %arg10 : vector<16xf32>
                  %51 = memref.load %subview_43[%21, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %52 = vector.broadcast %51 : f32 to vector<16xf32>
                  %53 = vector.fma %52, %45, %arg11 : vector<16xf32>
                  %54 = memref.load %subview_43[%22, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %55 = vector.broadcast %54 : f32 to vector<16xf32>
                  %56 = vector.fma %55, %45, %arg12 : vector<16xf32>
                  %57 = memref.load %subview_43[%23, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %58 = vector.broadcast %57 : f32 to vector<16xf32>
                  %59 = vector.fma %58, %45, %arg13 : vector<16xf32>
                  %60 = memref.load %subview_43[%24, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %61 = vector.broadcast %60 : f32 to vector<16xf32>
                  %62 = vector.fma %61, %45, %arg14 : vector<16xf32>
                  scf.yield %47, %50, %53, %56, %59, %62 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %31 = vector.transfer_read %subview_42[%c0, %c0], %cst_11 {in_bounds = [true]} : memref<?x16xf32, strided<[64, 1], offset: ?>>, vector<16xf32>
                %32 = arith.addf %31, %30#0 : vector<16xf32>
                %33 = vector.transfer_read %subview_42[%20, %c0], %cst_11 {in_bounds = [true]} : memref<?x16xf32, strided<[64, 1], offset: ?>>, vector<16xf32>
                %34 = arith.addf %33, %30#1 : vector<16xf32>
                %35 = vector.transfer_read %subview_42[%21, %c0], %cst_11 {in_bounds = [true]} : memref<?x16xf32, strided<[64, 1], offset: ?>>, vector<16xf32>
                %36 = arith.addf %35, %30#2 : vector<16xf32>
                %37 = vector.transfer_read %subview_42[%22, %c0], %cst_11 {in_bounds = [true]} : memref<?x16xf32, strided<[64, 1], offset: ?>>, vector<16xf32>
                %38 = arith.addf %37, %30#3 : vector<16xf32>
                %39 = vector.transfer_read %subview_42[%23, %c0], %cst_11 {in_bounds = [true]} : memref<?x16xf32, strided<[64, 1], offset: ?>>, vector<16xf32>
                %40 = arith.addf %39, %30#4 : vector<16xf32>
                %41 = vector.transfer_read %subview_42[%24, %c0], %cst_11 {in_bounds = [true]} : memref<?x16xf32, strided<[64, 1], offset: ?>>, vector<16xf32>
                %42 = arith.addf %41, %30#5 : vector<16xf32>
                vector.transfer_write %32, %subview_42[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[64, 1], offset: ?>>
                vector.transfer_write %34, %subview_42[%20, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[64, 1], offset: ?>>
                vector.transfer_write %36, %subview_42[%21, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[64, 1], offset: ?>>
                vector.transfer_write %38, %subview_42[%22, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[64, 1], offset: ?>>
                vector.transfer_write %40, %subview_42[%23, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[64, 1], offset: ?>>
                vector.transfer_write %42, %subview_42[%24, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[64, 1], offset: ?>>
              }
            }
          }
        }
        scf.for %arg5 = %c0 to %9 step %c1 {
          %subview_36 = memref.subview %subview_33[%arg5, 0] [1, 64] [1, 1] : memref<?x64xf32, strided<[64, 1]>> to memref<1x64xf32, strided<[64, 1], offset: ?>>
          %subview_37 = memref.subview %subview_34[%arg5] [1] [1] : memref<?xf32, strided<[1]>> to memref<1xf32, strided<[1], offset: ?>>
          %subview_38 = memref.subview %subview_31[%arg5] [1] [1] : memref<?xf32, strided<[1]>> to memref<1xf32, strided<[1], offset: ?>>
          %subview_39 = memref.subview %subview_32[%arg5] [1] [1] : memref<?xf32, strided<[1]>> to memref<1xf32, strided<[1], offset: ?>>
          %subview_40 = memref.subview %subview_30[0, %arg5, 0] [1, 1, 64] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x1x64xf32, strided<[?, 64, 1], offset: ?>>
          scf.for %arg6 = %c0 to %c64 step %c32 {
            %subview_41 = memref.subview %subview_36[0, %arg6] [1, 32] [1, 1] : memref<1x64xf32, strided<[64, 1], offset: ?>> to memref<1x32xf32, strided<[64, 1], offset: ?>>
            %subview_42 = memref.subview %subview_40[0, 0, %arg6] [1, 1, 32] [1, 1, 1] : memref<1x1x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x1x32xf32, strided<[?, 64, 1], offset: ?>>
            %13 = vector.transfer_read %subview_41[%c0, %c0], %cst_11 {in_bounds = [true]} : memref<1x32xf32, strided<[64, 1], offset: ?>>, vector<32xf32>
            %14 = memref.load %subview_37[%c0] : memref<1xf32, strided<[1], offset: ?>>
            %15 = memref.load %subview_38[%c0] : memref<1xf32, strided<[1], offset: ?>>
            %16 = memref.load %subview_39[%c0] : memref<1xf32, strided<[1], offset: ?>>
            %17 = arith.subf %14, %15 : f32
            %18 = math.exp %17 : f32
            %19 = vector.broadcast %18 : f32 to vector<32xf32>
            %20 = arith.mulf %13, %19 : vector<32xf32>
            %21 = arith.select %4, %20, %13 : vector<32xi1>, vector<32xf32>
            %22 = arith.mulf %16, %18 : f32
            %23 = arith.select %3, %22, %16 : f32
            %24 = vector.broadcast %23 : f32 to vector<32xf32>
            %25 = arith.divf %21, %24 : vector<32xf32>
            %26 = arith.select %4, %25, %13 : vector<32xi1>, vector<32xf32>
            vector.transfer_write %26, %subview_42[%c0, %c0, %c0] {in_bounds = [true]} : vector<32xf32>, memref<1x1x32xf32, strided<[?, 64, 1], offset: ?>>
          }
        }
      }
    }
    memref.dealloc %alloc_25 : memref<48x128xf32>
    memref.dealloc %alloc_24 : memref<48xf32>
    memref.dealloc %alloc_23 : memref<48x128xf32>
    memref.dealloc %alloc_22 : memref<48x128xf32>
    memref.dealloc %alloc_21 : memref<48xf32>
    memref.dealloc %alloc_20 : memref<48x64xf32>
    memref.dealloc %alloc_19 : memref<48xf32>
    memref.dealloc %alloc_18 : memref<48xf32>
    memref.dealloc %alloc_17 : memref<4x?x16xf32>
    memref.dealloc %alloc_16 : memref<?x64x16xf32>
    memref.dealloc %alloc_15 : memref<i32>
    return %alloc : memref<?x?x64xf32>
  }
}
