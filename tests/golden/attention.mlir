// Written by `make golden`: schedules/attention.sched on kernels/attention.mlir for cpu
#map = affine_map<()[s0] -> (s0 + 15)>
#map1 = affine_map<(d0)[s0] -> (s0, d0 + 1)>
#map2 = affine_map<(d0, d1) -> (0, d0 - d1)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0, 16)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 8)>
#map5 = affine_map<(d0)[s0] -> (-d0 + s0, 24)>
#map6 = affine_map<(d0, d1) -> (6, d0 - d1)>
#map7 = affine_map<(d0) -> (1, d0 - 1)>
#map8 = affine_map<(d0) -> (2, d0 - 1)>
#map9 = affine_map<(d0) -> (3, d0 - 1)>
#map10 = affine_map<(d0) -> (4, d0 - 1)>
#map11 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map12 = affine_map<(d0)[s0] -> (-d0 + s0, 32)>
module {
  func.func @attention(%arg0: memref<?x?x64xf32>, %arg1: memref<?x?x64xf32>, %arg2: memref<?x?x64xf32>) -> memref<?x?x64xf32> {
    %cst = arith.constant dense<-0.000000e+00> : vector<32xf32>
    %cst_0 = arith.constant dense<1.250000e-01> : vector<8xf32>
    %cst_1 = arith.constant dense<1.250000e-01> : vector<32xf32>
    %cst_2 = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_3 = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %c32 = arith.constant 32 : index
    %c8 = arith.constant 8 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %c64 = arith.constant 64 : index
    %c6 = arith.constant 6 : index
    %c2 = arith.constant 2 : index
    %c16 = arith.constant 16 : index
    %c24 = arith.constant 24 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_4 = arith.constant 0.000000e+00 : f32
    %cst_5 = arith.constant 0xFF800000 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?x64xf32>
    %dim_6 = memref.dim %arg0, %c1 : memref<?x?x64xf32>
    %alloc = memref.alloc(%dim, %dim_6) {alignment = 64 : i64} : memref<?x?x64xf32>
    %dim_7 = memref.dim %arg1, %c0 : memref<?x?x64xf32>
    %dim_8 = memref.dim %arg1, %c1 : memref<?x?x64xf32>
    %0 = affine.apply #map()[%dim_8]
    %1 = arith.divui %0, %c16 : index
    %dim_9 = memref.dim %arg2, %c0 : memref<?x?x64xf32>
    %dim_10 = memref.dim %arg2, %c1 : memref<?x?x64xf32>
    %2 = arith.divui %dim_8, %c32 : index
    %3 = arith.muli %2, %c32 : index
    %alloc_11 = memref.alloc(%1) {alignment = 64 : i64} : memref<?x1x64x16xf32>
    %alloc_12 = memref.alloc(%dim_10) {alignment = 64 : i64} : memref<4x1x?x16xf32>
    %alloc_13 = memref.alloc(%dim_8) {alignment = 64 : i64} : memref<1x24x?xf32>
    %alloc_14 = memref.alloc(%dim_8) {alignment = 64 : i64} : memref<1x24x?xf32>
    %alloc_15 = memref.alloc() {alignment = 64 : i64} : memref<1x24xf32>
    %alloc_16 = memref.alloc() {alignment = 64 : i64} : memref<1x24x64xf32>
    %alloc_17 = memref.alloc() {alignment = 64 : i64} : memref<1x24xf32>
    scf.for %arg3 = %c0 to %dim step %c1 {
      %subview = memref.subview %alloc[%arg3, 0, 0] [1, %dim_6, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>>
      %4 = affine.min #map1(%arg3)[%dim_7]
      %5 = affine.max #map2(%4, %arg3)
      %subview_18 = memref.subview %arg1[%arg3, 0, 0] [%5, %dim_8, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_8 step %c16 {
        %8 = affine.min #map3(%arg4)[%dim_8]
        %subview_20 = memref.subview %subview_18[0, %arg4, 0] [%5, %8, 64] [1, 1, 1] : memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>>
        %9 = arith.divui %arg4, %c16 : index
        %subview_21 = memref.subview %alloc_11[%9, 0, 0, 0] [1, %5, 64, %8] [1, 1, 1, 1] : memref<?x1x64x16xf32> to memref<?x64x?xf32, strided<[1024, 16, 1], offset: ?>>
        %transpose = memref.transpose %subview_21 (d0, d1, d2) -> (d0, d2, d1) : memref<?x64x?xf32, strided<[1024, 16, 1], offset: ?>> to memref<?x?x64xf32, strided<[1024, 1, 16], offset: ?>>
        linalg.copy ins(%subview_20 : memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>>) outs(%transpose : memref<?x?x64xf32, strided<[1024, 1, 16], offset: ?>>)
      }
      %6 = affine.min #map1(%arg3)[%dim_9]
      %7 = affine.max #map2(%6, %arg3)
      %subview_19 = memref.subview %arg2[%arg3, 0, 0] [%7, %dim_10, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_10 step %c8 {
        %8 = affine.min #map4(%arg4)[%dim_10]
        %subview_20 = memref.subview %subview_19[0, %arg4, 0] [%7, %8, 64] [1, 1, 1] : memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>>
        scf.for %arg5 = %c0 to %c64 step %c16 {
          %subview_21 = memref.subview %subview_20[0, 0, %arg5] [%7, %8, 16] [1, 1, 1] : memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<?x?x16xf32, strided<[?, 64, 1], offset: ?>>
          %9 = arith.divui %arg5, %c16 : index
          %subview_22 = memref.subview %alloc_12[%9, 0, %arg4, 0] [1, %7, %8, 16] [1, 1, 1, 1] : memref<4x1x?x16xf32> to memref<?x?x16xf32, strided<[?, 16, 1], offset: ?>>
          linalg.copy ins(%subview_21 : memref<?x?x16xf32, strided<[?, 64, 1], offset: ?>>) outs(%subview_22 : memref<?x?x16xf32, strided<[?, 16, 1], offset: ?>>)
        }
      }
      scf.for %arg4 = %c0 to %dim_6 step %c24 {
        %8 = affine.min #map5(%arg4)[%dim_6]
        %subview_20 = memref.subview %subview[0, %arg4, 0] [1, %8, 64] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>>
        %subview_21 = memref.subview %alloc_13[0, 0, 0] [1, %8, %dim_8] [1, 1, 1] : memref<1x24x?xf32> to memref<1x?x?xf32, strided<[?, ?, 1]>>
        %subview_22 = memref.subview %arg0[%arg3, %arg4, 0] [1, %8, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>>
        %subview_23 = memref.subview %alloc_14[0, 0, 0] [1, %8, %dim_8] [1, 1, 1] : memref<1x24x?xf32> to memref<1x?x?xf32, strided<[?, ?, 1]>>
        linalg.fill ins(%cst_4 : f32) outs(%subview_23 : memref<1x?x?xf32, strided<[?, ?, 1]>>)
        scf.for %arg5 = %c0 to %8 step %c6 {
          %9 = affine.min #map6(%8, %arg5)
          %subview_27 = memref.subview %subview_22[0, %arg5, 0] [1, %9, 64] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>>
          %subview_28 = memref.subview %subview_23[0, %arg5, 0] [1, %9, %dim_8] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
          %10 = arith.cmpi eq, %9, %c6 : index
          scf.for %arg6 = %c0 to %dim_8 step %c16 {
            %11 = affine.min #map3(%arg6)[%dim_8]
            %subview_29 = memref.subview %subview_28[0, 0, %arg6] [1, %9, %11] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
            %12 = arith.cmpi eq, %11, %c16 : index
            %13 = arith.andi %10, %12 : i1
            scf.if %13 {
              %14 = arith.divui %arg6, %c16 : index
              %15:6 = scf.for %arg7 = %c0 to %c64 step %c4 iter_args(%arg8 = %cst_3, %arg9 = %cst_3, %arg10 = %cst_3, %arg11 = %cst_3, %arg12 = %cst_3, %arg13 = %cst_3) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                %subview_30 = memref.subview %subview_27[0, 0, %arg7] [1, %9, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %28 = memref.load %subview_30[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %29 = vector.transfer_read %alloc_11[%14, %c0, %arg7, %c0], %cst_4 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<16xf32>
                %30 = vector.broadcast %28 : f32 to vector<16xf32>
                %31 = vector.fma %30, %29, %arg8 : vector<16xf32>
                %32 = memref.load %subview_30[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %33 = vector.broadcast %32 : f32 to vector<16xf32>
                %34 = vector.fma %33, %29, %arg9 : vector<16xf32>
                %35 = memref.load %subview_30[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %36 = vector.broadcast %35 : f32 to vector<16xf32>
                %37 = vector.fma %36, %29, %arg10 : vector<16xf32>
                %38 = memref.load %subview_30[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %39 = vector.broadcast %38 : f32 to vector<16xf32>
                %40 = vector.fma %39, %29, %arg11 : vector<16xf32>
                %41 = memref.load %subview_30[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %42 = vector.broadcast %41 : f32 to vector<16xf32>
                %43 = vector.fma %42, %29, %arg12 : vector<16xf32>
                %44 = memref.load %subview_30[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %45 = vector.broadcast %44 : f32 to vector<16xf32>
                %46 = vector.fma %45, %29, %arg13 : vector<16xf32>
                %47 = arith.addi %arg7, %c1 : index
                %subview_31 = memref.subview %subview_27[0, 0, %47] [1, %9, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %48 = memref.load %subview_31[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %49 = vector.transfer_read %alloc_11[%14, %c0, %47, %c0], %cst_4 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<16xf32>
                %50 = vector.broadcast %48 : f32 to vector<16xf32>
                %51 = vector.fma %50, %49, %31 : vector<16xf32>
                %52 = memref.load %subview_31[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %53 = vector.broadcast %52 : f32 to vector<16xf32>
                %54 = vector.fma %53, %49, %34 : vector<16xf32>
                %55 = memref.load %subview_31[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %56 = vector.broadcast %55 : f32 to vector<16xf32>
                %57 = vector.fma %56, %49, %37 : vector<16xf32>
                %58 = memref.load %subview_31[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %59 = vector.broadcast %58 : f32 to vector<16xf32>
                %60 = vector.fma %59, %49, %40 : vector<16xf32>
                %61 = memref.load %subview_31[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %62 = vector.broadcast %61 : f32 to vector<16xf32>
                %63 = vector.fma %62, %49, %43 : vector<16xf32>
                %64 = memref.load %subview_31[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %65 = vector.broadcast %64 : f32 to vector<16xf32>
                %66 = vector.fma %65, %49, %46 : vector<16xf32>
                %67 = arith.addi %arg7, %c2 : index
                %subview_32 = memref.subview %subview_27[0, 0, %67] [1, %9, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %68 = memref.load %subview_32[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %69 = vector.transfer_read %alloc_11[%14, %c0, %67, %c0], %cst_4 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<16xf32>
                %70 = vector.broadcast %68 : f32 to vector<16xf32>
                %71 = vector.fma %70, %69, %51 : vector<16xf32>
                %72 = memref.load %subview_32[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %73 = vector.broadcast %72 : f32 to vector<16xf32>
                %74 = vector.fma %73, %69, %54 : vector<16xf32>
                %75 = memref.load %subview_32[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %76 = vector.broadcast %75 : f32 to vector<16xf32>
                %77 = vector.fma %76, %69, %57 : vector<16xf32>
                %78 = memref.load %subview_32[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %79 = vector.broadcast %78 : f32 to vector<16xf32>
                %80 = vector.fma %79, %69, %60 : vector<16xf32>
                %81 = memref.load %subview_32[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %82 = vector.broadcast %81 : f32 to vector<16xf32>
                %83 = vector.fma %82, %69, %63 : vector<16xf32>
                %84 = memref.load %subview_32[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %85 = vector.broadcast %84 : f32 to vector<16xf32>
                %86 = vector.fma %85, %69, %66 : vector<16xf32>
                %87 = arith.addi %arg7, %c3 : index
                %subview_33 = memref.subview %subview_27[0, 0, %87] [1, %9, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %88 = memref.load %subview_33[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %89 = vector.transfer_read %alloc_11[%14, %c0, %87, %c0], %cst_4 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<16xf32>
                %90 = vector.broadcast %88 : f32 to vector<16xf32>
                %91 = vector.fma %90, %89, %71 : vector<16xf32>
                %92 = memref.load %subview_33[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %93 = vector.broadcast %92 : f32 to vector<16xf32>
                %94 = vector.fma %93, %89, %74 : vector<16xf32>
                %95 = memref.load %subview_33[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %96 = vector.broadcast %95 : f32 to vector<16xf32>
                %97 = vector.fma %96, %89, %77 : vector<16xf32>
                %98 = memref.load %subview_33[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %99 = vector.broadcast %98 : f32 to vector<16xf32>
                %100 = vector.fma %99, %89, %80 : vector<16xf32>
                %101 = memref.load %subview_33[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %102 = vector.broadcast %101 : f32 to vector<16xf32>
                %103 = vector.fma %102, %89, %83 : vector<16xf32>
                %104 = memref.load %subview_33[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %105 = vector.broadcast %104 : f32 to vector<16xf32>
                %106 = vector.fma %105, %89, %86 : vector<16xf32>
                scf.yield %91, %94, %97, %100, %103, %106 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
              }
              %16 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
              %17 = arith.addf %16, %15#0 : vector<16xf32>
              %18 = vector.transfer_read %subview_29[%c0, %c1, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
              %19 = arith.addf %18, %15#1 : vector<16xf32>
              %20 = vector.transfer_read %subview_29[%c0, %c2, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
              %21 = arith.addf %20, %15#2 : vector<16xf32>
              %22 = vector.transfer_read %subview_29[%c0, %c3, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
              %23 = arith.addf %22, %15#3 : vector<16xf32>
              %24 = vector.transfer_read %subview_29[%c0, %c4, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
              %25 = arith.addf %24, %15#4 : vector<16xf32>
              %26 = vector.transfer_read %subview_29[%c0, %c5, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
              %27 = arith.addf %26, %15#5 : vector<16xf32>
              vector.transfer_write %17, %subview_29[%c0, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              vector.transfer_write %19, %subview_29[%c0, %c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              vector.transfer_write %21, %subview_29[%c0, %c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              vector.transfer_write %23, %subview_29[%c0, %c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              vector.transfer_write %25, %subview_29[%c0, %c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              vector.transfer_write %27, %subview_29[%c0, %c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
            } else {
              %14 = affine.min #map7(%9)
              %15 = affine.min #map8(%9)
              %16 = affine.min #map9(%9)
              %17 = affine.min #map10(%9)
              %18 = arith.subi %9, %c1 : index
              %19 = arith.divui %arg6, %c16 : index
              scf.for %arg7 = %c0 to %11 step %c8 {
                %20 = affine.min #map11(%11, %arg7)
                %21 = vector.create_mask %20 : vector<8xi1>
                %22:6 = scf.for %arg8 = %c0 to %c64 step %c4 iter_args(%arg9 = %cst_2, %arg10 = %cst_2, %arg11 = %cst_2, %arg12 = %cst_2, %arg13 = %cst_2, %arg14 = %cst_2) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %subview_30 = memref.subview %subview_27[0, 0, %arg8] [1, %9, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %35 = memref.load %subview_30[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %36 = vector.transfer_read %alloc_11[%19, %c0, %arg8, %arg7], %cst_4, %21 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<8xf32>
                  %37 = vector.broadcast %35 : f32 to vector<8xf32>
                  %38 = vector.fma %37, %36, %arg9 : vector<8xf32>
                  %39 = memref.load %subview_30[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %40 = vector.broadcast %39 : f32 to vector<8xf32>
                  %41 = vector.fma %40, %36, %arg10 : vector<8xf32>
                  %42 = memref.load %subview_30[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %43 = vector.broadcast %42 : f32 to vector<8xf32>
                  %44 = vector.fma %43, %36, %arg11 : vector<8xf32>
                  %45 = memref.load %subview_30[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %46 = vector.broadcast %45 : f32 to vector<8xf32>
                  %47 = vector.fma %46, %36, %arg12 : vector<8xf32>
                  %48 = memref.load %subview_30[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %49 = vector.broadcast %48 : f32 to vector<8xf32>
                  %50 = vector.fma %49, %36, %arg13 : vector<8xf32>
                  %51 = memref.load %subview_30[%c0, %18, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %52 = vector.broadcast %51 : f32 to vector<8xf32>
                  %53 = vector.fma %52, %36, %arg14 : vector<8xf32>
                  %54 = arith.addi %arg8, %c1 : index
                  %subview_31 = memref.subview %subview_27[0, 0, %54] [1, %9, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %55 = memref.load %subview_31[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %56 = vector.transfer_read %alloc_11[%19, %c0, %54, %arg7], %cst_4, %21 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<8xf32>
                  %57 = vector.broadcast %55 : f32 to vector<8xf32>
                  %58 = vector.fma %57, %56, %38 : vector<8xf32>
                  %59 = memref.load %subview_31[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %60 = vector.broadcast %59 : f32 to vector<8xf32>
                  %61 = vector.fma %60, %56, %41 : vector<8xf32>
                  %62 = memref.load %subview_31[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %63 = vector.broadcast %62 : f32 to vector<8xf32>
                  %64 = vector.fma %63, %56, %44 : vector<8xf32>
                  %65 = memref.load %subview_31[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %66 = vector.broadcast %65 : f32 to vector<8xf32>
                  %67 = vector.fma %66, %56, %47 : vector<8xf32>
                  %68 = memref.load %subview_31[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %69 = vector.broadcast %68 : f32 to vector<8xf32>
                  %70 = vector.fma %69, %56, %50 : vector<8xf32>
                  %71 = memref.load %subview_31[%c0, %18, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %72 = vector.broadcast %71 : f32 to vector<8xf32>
                  %73 = vector.fma %72, %56, %53 : vector<8xf32>
                  %74 = arith.addi %arg8, %c2 : index
                  %subview_32 = memref.subview %subview_27[0, 0, %74] [1, %9, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %75 = memref.load %subview_32[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %76 = vector.transfer_read %alloc_11[%19, %c0, %74, %arg7], %cst_4, %21 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<8xf32>
                  %77 = vector.broadcast %75 : f32 to vector<8xf32>
                  %78 = vector.fma %77, %76, %58 : vector<8xf32>
                  %79 = memref.load %subview_32[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %80 = vector.broadcast %79 : f32 to vector<8xf32>
                  %81 = vector.fma %80, %76, %61 : vector<8xf32>
                  %82 = memref.load %subview_32[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %83 = vector.broadcast %82 : f32 to vector<8xf32>
                  %84 = vector.fma %83, %76, %64 : vector<8xf32>
                  %85 = memref.load %subview_32[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %86 = vector.broadcast %85 : f32 to vector<8xf32>
                  %87 = vector.fma %86, %76, %67 : vector<8xf32>
                  %88 = memref.load %subview_32[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %89 = vector.broadcast %88 : f32 to vector<8xf32>
                  %90 = vector.fma %89, %76, %70 : vector<8xf32>
                  %91 = memref.load %subview_32[%c0, %18, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %92 = vector.broadcast %91 : f32 to vector<8xf32>
                  %93 = vector.fma %92, %76, %73 : vector<8xf32>
                  %94 = arith.addi %arg8, %c3 : index
                  %subview_33 = memref.subview %subview_27[0, 0, %94] [1, %9, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %95 = memref.load %subview_33[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %96 = vector.transfer_read %alloc_11[%19, %c0, %94, %arg7], %cst_4, %21 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<8xf32>
                  %97 = vector.broadcast %95 : f32 to vector<8xf32>
                  %98 = vector.fma %97, %96, %78 : vector<8xf32>
                  %99 = memref.load %subview_33[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %100 = vector.broadcast %99 : f32 to vector<8xf32>
                  %101 = vector.fma %100, %96, %81 : vector<8xf32>
                  %102 = memref.load %subview_33[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %103 = vector.broadcast %102 : f32 to vector<8xf32>
                  %104 = vector.fma %103, %96, %84 : vector<8xf32>
                  %105 = memref.load %subview_33[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %106 = vector.broadcast %105 : f32 to vector<8xf32>
                  %107 = vector.fma %106, %96, %87 : vector<8xf32>
                  %108 = memref.load %subview_33[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %109 = vector.broadcast %108 : f32 to vector<8xf32>
                  %110 = vector.fma %109, %96, %90 : vector<8xf32>
                  %111 = memref.load %subview_33[%c0, %18, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %112 = vector.broadcast %111 : f32 to vector<8xf32>
                  %113 = vector.fma %112, %96, %93 : vector<8xf32>
                  scf.yield %98, %101, %104, %107, %110, %113 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                }
                %23 = vector.transfer_read %subview_29[%c0, %c0, %arg7], %cst_4, %21 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %24 = arith.addf %23, %22#0 : vector<8xf32>
                %25 = vector.transfer_read %subview_29[%c0, %14, %arg7], %cst_4, %21 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %26 = arith.addf %25, %22#1 : vector<8xf32>
                %27 = vector.transfer_read %subview_29[%c0, %15, %arg7], %cst_4, %21 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %28 = arith.addf %27, %22#2 : vector<8xf32>
                %29 = vector.transfer_read %subview_29[%c0, %16, %arg7], %cst_4, %21 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %30 = arith.addf %29, %22#3 : vector<8xf32>
                %31 = vector.transfer_read %subview_29[%c0, %17, %arg7], %cst_4, %21 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %32 = arith.addf %31, %22#4 : vector<8xf32>
                %33 = vector.transfer_read %subview_29[%c0, %18, %arg7], %cst_4, %21 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %34 = arith.addf %33, %22#5 : vector<8xf32>
                vector.transfer_write %24, %subview_29[%c0, %c0, %arg7], %21 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %26, %subview_29[%c0, %14, %arg7], %21 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %28, %subview_29[%c0, %15, %arg7], %21 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %30, %subview_29[%c0, %16, %arg7], %21 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %32, %subview_29[%c0, %17, %arg7], %21 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %34, %subview_29[%c0, %18, %arg7], %21 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              }
            }
          }
        }
        %subview_24 = memref.subview %alloc_15[0, 0] [1, %8] [1, 1] : memref<1x24xf32> to memref<1x?xf32, strided<[24, 1]>>
        linalg.fill ins(%cst_5 : f32) outs(%subview_24 : memref<1x?xf32, strided<[24, 1]>>)
        scf.for %arg5 = %c0 to %8 step %c1 {
          %subview_27 = memref.subview %subview_23[0, %arg5, 0] [1, 1, %dim_8] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
          %subview_28 = memref.subview %subview_24[0, %arg5] [1, 1] [1, 1] : memref<1x?xf32, strided<[24, 1]>> to memref<1x1xf32, strided<[24, 1], offset: ?>>
          %9 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
          %10 = vector.broadcast %9 : f32 to vector<32xf32>
          %11 = scf.for %arg6 = %c0 to %3 step %c32 iter_args(%arg7 = %10) -> (vector<32xf32>) {
            %subview_29 = memref.subview %subview_27[0, 0, %arg6] [1, 1, 32] [1, 1, 1] : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x1x32xf32, strided<[?, ?, 1], offset: ?>>
            %14 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x1x32xf32, strided<[?, ?, 1], offset: ?>>, vector<32xf32>
            %15 = arith.maxnumf %arg7, %14 : vector<32xf32>
            scf.yield %15 : vector<32xf32>
          }
          %12 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
          %13 = vector.reduction <maxnumf>, %11, %12 fastmath<reassoc> : vector<32xf32> into f32
          memref.store %13, %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
          scf.for %arg6 = %3 to %dim_8 step %c32 {
            %14 = arith.subi %dim_8, %arg6 : index
            %subview_29 = memref.subview %subview_27[0, 0, %arg6] [1, 1, %14] [1, 1, 1] : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
            %15 = vector.create_mask %14 : vector<32xi1>
            %16 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
            %17 = vector.broadcast %16 : f32 to vector<32xf32>
            %18 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4, %15 {in_bounds = [true]} : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>, vector<32xf32>
            %19 = arith.maxnumf %17, %18 : vector<32xf32>
            %20 = arith.select %15, %19, %17 : vector<32xi1>, vector<32xf32>
            %21 = vector.reduction <maxnumf>, %20, %16 fastmath<reassoc> : vector<32xf32> into f32
            memref.store %21, %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
          }
        }
        scf.for %arg5 = %c0 to %8 step %c1 {
          %subview_27 = memref.subview %subview_23[0, %arg5, 0] [1, 1, %dim_8] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
          %subview_28 = memref.subview %subview_24[0, %arg5] [1, 1] [1, 1] : memref<1x?xf32, strided<[24, 1]>> to memref<1x1xf32, strided<[24, 1], offset: ?>>
          %subview_29 = memref.subview %subview_21[0, %arg5, 0] [1, 1, %dim_8] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
          scf.for %arg6 = %c0 to %dim_8 step %c32 {
            %9 = affine.min #map12(%arg6)[%dim_8]
            %subview_30 = memref.subview %subview_27[0, 0, %arg6] [1, 1, %9] [1, 1, 1] : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
            %subview_31 = memref.subview %subview_29[0, 0, %arg6] [1, 1, %9] [1, 1, 1] : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
            %10 = arith.cmpi eq, %9, %c32 : index
            scf.if %10 {
              %11 = vector.transfer_read %subview_30[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>, vector<32xf32>
              %12 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
              %13 = vector.broadcast %12 : f32 to vector<32xf32>
              %14 = arith.subf %11, %13 : vector<32xf32>
              %15 = arith.mulf %14, %cst_1 : vector<32xf32>
              %16 = math.exp %15 : vector<32xf32>
              vector.transfer_write %16, %subview_31[%c0, %c0, %c0] {in_bounds = [true]} : vector<32xf32>, memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
            } else {
              scf.for %arg7 = %c0 to %9 step %c8 {
                %11 = affine.min #map11(%9, %arg7)
                %12 = vector.create_mask %11 : vector<8xi1>
                %13 = vector.transfer_read %subview_30[%c0, %c0, %arg7], %cst_4, %12 {in_bounds = [true]} : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %14 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
                %15 = vector.broadcast %14 : f32 to vector<8xf32>
                %16 = arith.subf %13, %15 : vector<8xf32>
                %17 = arith.mulf %16, %cst_0 : vector<8xf32>
                %18 = math.exp %17 : vector<8xf32>
                vector.transfer_write %18, %subview_31[%c0, %c0, %arg7], %12 {in_bounds = [true]} : vector<8xf32>, memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
              }
            }
          }
        }
        %subview_25 = memref.subview %alloc_16[0, 0, 0] [1, %8, 64] [1, 1, 1] : memref<1x24x64xf32> to memref<1x?x64xf32, strided<[1536, 64, 1]>>
        linalg.fill ins(%cst_4 : f32) outs(%subview_25 : memref<1x?x64xf32, strided<[1536, 64, 1]>>)
        scf.for %arg5 = %c0 to %8 step %c6 {
          %9 = affine.min #map6(%8, %arg5)
          %subview_27 = memref.subview %subview_21[0, %arg5, 0] [1, %9, %dim_8] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
          %subview_28 = memref.subview %subview_25[0, %arg5, 0] [1, %9, 64] [1, 1, 1] : memref<1x?x64xf32, strided<[1536, 64, 1]>> to memref<1x?x64xf32, strided<[1536, 64, 1], offset: ?>>
          %10 = arith.cmpi eq, %9, %c6 : index
          scf.for %arg6 = %c0 to %c64 step %c16 {
            %subview_29 = memref.subview %subview_28[0, 0, %arg6] [1, %9, 16] [1, 1, 1] : memref<1x?x64xf32, strided<[1536, 64, 1], offset: ?>> to memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
            scf.if %10 {
              %11 = arith.remui %dim_8, %c4 : index
              %12 = arith.subi %dim_8, %11 : index
              %13 = arith.divui %arg6, %c16 : index
              %14:6 = scf.for %arg7 = %c0 to %12 step %c4 iter_args(%arg8 = %cst_3, %arg9 = %cst_3, %arg10 = %cst_3, %arg11 = %cst_3, %arg12 = %cst_3, %arg13 = %cst_3) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                %subview_30 = memref.subview %subview_27[0, 0, %arg7] [1, %9, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %28 = memref.load %subview_30[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %29 = vector.transfer_read %alloc_12[%13, %c0, %arg7, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %30 = vector.broadcast %28 : f32 to vector<16xf32>
                %31 = vector.fma %30, %29, %arg8 : vector<16xf32>
                %32 = memref.load %subview_30[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %33 = vector.broadcast %32 : f32 to vector<16xf32>
                %34 = vector.fma %33, %29, %arg9 : vector<16xf32>
                %35 = memref.load %subview_30[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %36 = vector.broadcast %35 : f32 to vector<16xf32>
                %37 = vector.fma %36, %29, %arg10 : vector<16xf32>
                %38 = memref.load %subview_30[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %39 = vector.broadcast %38 : f32 to vector<16xf32>
                %40 = vector.fma %39, %29, %arg11 : vector<16xf32>
                %41 = memref.load %subview_30[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %42 = vector.broadcast %41 : f32 to vector<16xf32>
                %43 = vector.fma %42, %29, %arg12 : vector<16xf32>
                %44 = memref.load %subview_30[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %45 = vector.broadcast %44 : f32 to vector<16xf32>
                %46 = vector.fma %45, %29, %arg13 : vector<16xf32>
                %47 = arith.addi %arg7, %c1 : index
                %subview_31 = memref.subview %subview_27[0, 0, %47] [1, %9, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %48 = memref.load %subview_31[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %49 = vector.transfer_read %alloc_12[%13, %c0, %47, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %50 = vector.broadcast %48 : f32 to vector<16xf32>
                %51 = vector.fma %50, %49, %31 : vector<16xf32>
                %52 = memref.load %subview_31[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %53 = vector.broadcast %52 : f32 to vector<16xf32>
                %54 = vector.fma %53, %49, %34 : vector<16xf32>
                %55 = memref.load %subview_31[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %56 = vector.broadcast %55 : f32 to vector<16xf32>
                %57 = vector.fma %56, %49, %37 : vector<16xf32>
                %58 = memref.load %subview_31[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %59 = vector.broadcast %58 : f32 to vector<16xf32>
                %60 = vector.fma %59, %49, %40 : vector<16xf32>
                %61 = memref.load %subview_31[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %62 = vector.broadcast %61 : f32 to vector<16xf32>
                %63 = vector.fma %62, %49, %43 : vector<16xf32>
                %64 = memref.load %subview_31[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %65 = vector.broadcast %64 : f32 to vector<16xf32>
                %66 = vector.fma %65, %49, %46 : vector<16xf32>
                %67 = arith.addi %arg7, %c2 : index
                %subview_32 = memref.subview %subview_27[0, 0, %67] [1, %9, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %68 = memref.load %subview_32[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %69 = vector.transfer_read %alloc_12[%13, %c0, %67, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %70 = vector.broadcast %68 : f32 to vector<16xf32>
                %71 = vector.fma %70, %69, %51 : vector<16xf32>
                %72 = memref.load %subview_32[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %73 = vector.broadcast %72 : f32 to vector<16xf32>
                %74 = vector.fma %73, %69, %54 : vector<16xf32>
                %75 = memref.load %subview_32[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %76 = vector.broadcast %75 : f32 to vector<16xf32>
                %77 = vector.fma %76, %69, %57 : vector<16xf32>
                %78 = memref.load %subview_32[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %79 = vector.broadcast %78 : f32 to vector<16xf32>
                %80 = vector.fma %79, %69, %60 : vector<16xf32>
                %81 = memref.load %subview_32[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %82 = vector.broadcast %81 : f32 to vector<16xf32>
                %83 = vector.fma %82, %69, %63 : vector<16xf32>
                %84 = memref.load %subview_32[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %85 = vector.broadcast %84 : f32 to vector<16xf32>
                %86 = vector.fma %85, %69, %66 : vector<16xf32>
                %87 = arith.addi %arg7, %c3 : index
                %subview_33 = memref.subview %subview_27[0, 0, %87] [1, %9, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %88 = memref.load %subview_33[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %89 = vector.transfer_read %alloc_12[%13, %c0, %87, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %90 = vector.broadcast %88 : f32 to vector<16xf32>
                %91 = vector.fma %90, %89, %71 : vector<16xf32>
                %92 = memref.load %subview_33[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %93 = vector.broadcast %92 : f32 to vector<16xf32>
                %94 = vector.fma %93, %89, %74 : vector<16xf32>
                %95 = memref.load %subview_33[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %96 = vector.broadcast %95 : f32 to vector<16xf32>
                %97 = vector.fma %96, %89, %77 : vector<16xf32>
                %98 = memref.load %subview_33[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %99 = vector.broadcast %98 : f32 to vector<16xf32>
                %100 = vector.fma %99, %89, %80 : vector<16xf32>
                %101 = memref.load %subview_33[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %102 = vector.broadcast %101 : f32 to vector<16xf32>
                %103 = vector.fma %102, %89, %83 : vector<16xf32>
                %104 = memref.load %subview_33[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %105 = vector.broadcast %104 : f32 to vector<16xf32>
                %106 = vector.fma %105, %89, %86 : vector<16xf32>
                scf.yield %91, %94, %97, %100, %103, %106 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
              }
              %15:6 = scf.for %arg7 = %12 to %dim_8 step %c1 iter_args(%arg8 = %14#0, %arg9 = %14#1, %arg10 = %14#2, %arg11 = %14#3, %arg12 = %14#4, %arg13 = %14#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                %subview_30 = memref.subview %subview_27[0, 0, %arg7] [1, %9, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %28 = memref.load %subview_30[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %29 = vector.transfer_read %alloc_12[%13, %c0, %arg7, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %30 = vector.broadcast %28 : f32 to vector<16xf32>
                %31 = vector.fma %30, %29, %arg8 : vector<16xf32>
                %32 = memref.load %subview_30[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %33 = vector.broadcast %32 : f32 to vector<16xf32>
                %34 = vector.fma %33, %29, %arg9 : vector<16xf32>
                %35 = memref.load %subview_30[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %36 = vector.broadcast %35 : f32 to vector<16xf32>
                %37 = vector.fma %36, %29, %arg10 : vector<16xf32>
                %38 = memref.load %subview_30[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %39 = vector.broadcast %38 : f32 to vector<16xf32>
                %40 = vector.fma %39, %29, %arg11 : vector<16xf32>
                %41 = memref.load %subview_30[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %42 = vector.broadcast %41 : f32 to vector<16xf32>
                %43 = vector.fma %42, %29, %arg12 : vector<16xf32>
                %44 = memref.load %subview_30[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %45 = vector.broadcast %44 : f32 to vector<16xf32>
                %46 = vector.fma %45, %29, %arg13 : vector<16xf32>
                scf.yield %31, %34, %37, %40, %43, %46 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
              }
              %16 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %17 = arith.addf %16, %15#0 : vector<16xf32>
              %18 = vector.transfer_read %subview_29[%c0, %c1, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %19 = arith.addf %18, %15#1 : vector<16xf32>
              %20 = vector.transfer_read %subview_29[%c0, %c2, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %21 = arith.addf %20, %15#2 : vector<16xf32>
              %22 = vector.transfer_read %subview_29[%c0, %c3, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %23 = arith.addf %22, %15#3 : vector<16xf32>
              %24 = vector.transfer_read %subview_29[%c0, %c4, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %25 = arith.addf %24, %15#4 : vector<16xf32>
              %26 = vector.transfer_read %subview_29[%c0, %c5, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %27 = arith.addf %26, %15#5 : vector<16xf32>
              vector.transfer_write %17, %subview_29[%c0, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %19, %subview_29[%c0, %c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %21, %subview_29[%c0, %c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %23, %subview_29[%c0, %c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %25, %subview_29[%c0, %c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %27, %subview_29[%c0, %c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
            } else {
              %11 = affine.min #map7(%9)
              %12 = affine.min #map8(%9)
              %13 = affine.min #map9(%9)
              %14 = affine.min #map10(%9)
              %15 = arith.subi %9, %c1 : index
              %16 = arith.remui %dim_8, %c4 : index
              %17 = arith.subi %dim_8, %16 : index
              %18 = arith.divui %arg6, %c16 : index
              %19:6 = scf.for %arg7 = %c0 to %17 step %c4 iter_args(%arg8 = %cst_3, %arg9 = %cst_3, %arg10 = %cst_3, %arg11 = %cst_3, %arg12 = %cst_3, %arg13 = %cst_3) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                %subview_30 = memref.subview %subview_27[0, 0, %arg7] [1, %9, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %33 = memref.load %subview_30[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %34 = vector.transfer_read %alloc_12[%18, %c0, %arg7, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %35 = vector.broadcast %33 : f32 to vector<16xf32>
                %36 = vector.fma %35, %34, %arg8 : vector<16xf32>
                %37 = memref.load %subview_30[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %38 = vector.broadcast %37 : f32 to vector<16xf32>
                %39 = vector.fma %38, %34, %arg9 : vector<16xf32>
                %40 = memref.load %subview_30[%c0, %12, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %41 = vector.broadcast %40 : f32 to vector<16xf32>
                %42 = vector.fma %41, %34, %arg10 : vector<16xf32>
                %43 = memref.load %subview_30[%c0, %13, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %44 = vector.broadcast %43 : f32 to vector<16xf32>
                %45 = vector.fma %44, %34, %arg11 : vector<16xf32>
                %46 = memref.load %subview_30[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %47 = vector.broadcast %46 : f32 to vector<16xf32>
                %48 = vector.fma %47, %34, %arg12 : vector<16xf32>
                %49 = memref.load %subview_30[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %50 = vector.broadcast %49 : f32 to vector<16xf32>
                %51 = vector.fma %50, %34, %arg13 : vector<16xf32>
                %52 = arith.addi %arg7, %c1 : index
                %subview_31 = memref.subview %subview_27[0, 0, %52] [1, %9, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %53 = memref.load %subview_31[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %54 = vector.transfer_read %alloc_12[%18, %c0, %52, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %55 = vector.broadcast %53 : f32 to vector<16xf32>
                %56 = vector.fma %55, %54, %36 : vector<16xf32>
                %57 = memref.load %subview_31[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %58 = vector.broadcast %57 : f32 to vector<16xf32>
                %59 = vector.fma %58, %54, %39 : vector<16xf32>
                %60 = memref.load %subview_31[%c0, %12, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %61 = vector.broadcast %60 : f32 to vector<16xf32>
                %62 = vector.fma %61, %54, %42 : vector<16xf32>
                %63 = memref.load %subview_31[%c0, %13, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %64 = vector.broadcast %63 : f32 to vector<16xf32>
                %65 = vector.fma %64, %54, %45 : vector<16xf32>
                %66 = memref.load %subview_31[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %67 = vector.broadcast %66 : f32 to vector<16xf32>
                %68 = vector.fma %67, %54, %48 : vector<16xf32>
                %69 = memref.load %subview_31[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %70 = vector.broadcast %69 : f32 to vector<16xf32>
                %71 = vector.fma %70, %54, %51 : vector<16xf32>
                %72 = arith.addi %arg7, %c2 : index
                %subview_32 = memref.subview %subview_27[0, 0, %72] [1, %9, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %73 = memref.load %subview_32[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %74 = vector.transfer_read %alloc_12[%18, %c0, %72, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %75 = vector.broadcast %73 : f32 to vector<16xf32>
                %76 = vector.fma %75, %74, %56 : vector<16xf32>
                %77 = memref.load %subview_32[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %78 = vector.broadcast %77 : f32 to vector<16xf32>
                %79 = vector.fma %78, %74, %59 : vector<16xf32>
                %80 = memref.load %subview_32[%c0, %12, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %81 = vector.broadcast %80 : f32 to vector<16xf32>
                %82 = vector.fma %81, %74, %62 : vector<16xf32>
                %83 = memref.load %subview_32[%c0, %13, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %84 = vector.broadcast %83 : f32 to vector<16xf32>
                %85 = vector.fma %84, %74, %65 : vector<16xf32>
                %86 = memref.load %subview_32[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %87 = vector.broadcast %86 : f32 to vector<16xf32>
                %88 = vector.fma %87, %74, %68 : vector<16xf32>
                %89 = memref.load %subview_32[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %90 = vector.broadcast %89 : f32 to vector<16xf32>
                %91 = vector.fma %90, %74, %71 : vector<16xf32>
                %92 = arith.addi %arg7, %c3 : index
                %subview_33 = memref.subview %subview_27[0, 0, %92] [1, %9, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %93 = memref.load %subview_33[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %94 = vector.transfer_read %alloc_12[%18, %c0, %92, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %95 = vector.broadcast %93 : f32 to vector<16xf32>
                %96 = vector.fma %95, %94, %76 : vector<16xf32>
                %97 = memref.load %subview_33[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %98 = vector.broadcast %97 : f32 to vector<16xf32>
                %99 = vector.fma %98, %94, %79 : vector<16xf32>
                %100 = memref.load %subview_33[%c0, %12, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %101 = vector.broadcast %100 : f32 to vector<16xf32>
                %102 = vector.fma %101, %94, %82 : vector<16xf32>
                %103 = memref.load %subview_33[%c0, %13, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %104 = vector.broadcast %103 : f32 to vector<16xf32>
                %105 = vector.fma %104, %94, %85 : vector<16xf32>
                %106 = memref.load %subview_33[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %107 = vector.broadcast %106 : f32 to vector<16xf32>
                %108 = vector.fma %107, %94, %88 : vector<16xf32>
                %109 = memref.load %subview_33[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %110 = vector.broadcast %109 : f32 to vector<16xf32>
                %111 = vector.fma %110, %94, %91 : vector<16xf32>
                scf.yield %96, %99, %102, %105, %108, %111 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
              }
              %20:6 = scf.for %arg7 = %17 to %dim_8 step %c1 iter_args(%arg8 = %19#0, %arg9 = %19#1, %arg10 = %19#2, %arg11 = %19#3, %arg12 = %19#4, %arg13 = %19#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                %subview_30 = memref.subview %subview_27[0, 0, %arg7] [1, %9, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %33 = memref.load %subview_30[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %34 = vector.transfer_read %alloc_12[%18, %c0, %arg7, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %35 = vector.broadcast %33 : f32 to vector<16xf32>
                %36 = vector.fma %35, %34, %arg8 : vector<16xf32>
                %37 = memref.load %subview_30[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %38 = vector.broadcast %37 : f32 to vector<16xf32>
                %39 = vector.fma %38, %34, %arg9 : vector<16xf32>
                %40 = memref.load %subview_30[%c0, %12, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %41 = vector.broadcast %40 : f32 to vector<16xf32>
                %42 = vector.fma %41, %34, %arg10 : vector<16xf32>
                %43 = memref.load %subview_30[%c0, %13, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %44 = vector.broadcast %43 : f32 to vector<16xf32>
                %45 = vector.fma %44, %34, %arg11 : vector<16xf32>
                %46 = memref.load %subview_30[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %47 = vector.broadcast %46 : f32 to vector<16xf32>
                %48 = vector.fma %47, %34, %arg12 : vector<16xf32>
                %49 = memref.load %subview_30[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %50 = vector.broadcast %49 : f32 to vector<16xf32>
                %51 = vector.fma %50, %34, %arg13 : vector<16xf32>
                scf.yield %36, %39, %42, %45, %48, %51 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
              }
              %21 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %22 = arith.addf %21, %20#0 : vector<16xf32>
              %23 = vector.transfer_read %subview_29[%c0, %11, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %24 = arith.addf %23, %20#1 : vector<16xf32>
              %25 = vector.transfer_read %subview_29[%c0, %12, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %26 = arith.addf %25, %20#2 : vector<16xf32>
              %27 = vector.transfer_read %subview_29[%c0, %13, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %28 = arith.addf %27, %20#3 : vector<16xf32>
              %29 = vector.transfer_read %subview_29[%c0, %14, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %30 = arith.addf %29, %20#4 : vector<16xf32>
              %31 = vector.transfer_read %subview_29[%c0, %15, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %32 = arith.addf %31, %20#5 : vector<16xf32>
              vector.transfer_write %22, %subview_29[%c0, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %24, %subview_29[%c0, %11, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %26, %subview_29[%c0, %12, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %28, %subview_29[%c0, %13, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %30, %subview_29[%c0, %14, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %32, %subview_29[%c0, %15, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
            }
          }
        }
        %subview_26 = memref.subview %alloc_17[0, 0] [1, %8] [1, 1] : memref<1x24xf32> to memref<1x?xf32, strided<[24, 1]>>
        linalg.fill ins(%cst_4 : f32) outs(%subview_26 : memref<1x?xf32, strided<[24, 1]>>)
        scf.for %arg5 = %c0 to %8 step %c1 {
          %subview_27 = memref.subview %subview_21[0, %arg5, 0] [1, 1, %dim_8] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
          %subview_28 = memref.subview %subview_26[0, %arg5] [1, 1] [1, 1] : memref<1x?xf32, strided<[24, 1]>> to memref<1x1xf32, strided<[24, 1], offset: ?>>
          %9 = scf.for %arg6 = %c0 to %3 step %c32 iter_args(%arg7 = %cst) -> (vector<32xf32>) {
            %subview_29 = memref.subview %subview_27[0, 0, %arg6] [1, 1, 32] [1, 1, 1] : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x1x32xf32, strided<[?, ?, 1], offset: ?>>
            %12 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x1x32xf32, strided<[?, ?, 1], offset: ?>>, vector<32xf32>
            %13 = arith.addf %arg7, %12 : vector<32xf32>
            scf.yield %13 : vector<32xf32>
          }
          %10 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
          %11 = vector.reduction <add>, %9, %10 fastmath<reassoc> : vector<32xf32> into f32
          memref.store %11, %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
          scf.for %arg6 = %3 to %dim_8 step %c32 {
            %12 = arith.subi %dim_8, %arg6 : index
            %subview_29 = memref.subview %subview_27[0, 0, %arg6] [1, 1, %12] [1, 1, 1] : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
            %13 = vector.create_mask %12 : vector<32xi1>
            %14 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4, %13 {in_bounds = [true]} : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>, vector<32xf32>
            %15 = arith.select %13, %14, %cst : vector<32xi1>, vector<32xf32>
            %16 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
            %17 = vector.reduction <add>, %15, %16 fastmath<reassoc> : vector<32xf32> into f32
            memref.store %17, %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
          }
        }
        scf.for %arg5 = %c0 to %8 step %c1 {
          %subview_27 = memref.subview %subview_25[0, %arg5, 0] [1, 1, 64] [1, 1, 1] : memref<1x?x64xf32, strided<[1536, 64, 1]>> to memref<1x1x64xf32, strided<[1536, 64, 1], offset: ?>>
          %subview_28 = memref.subview %subview_26[0, %arg5] [1, 1] [1, 1] : memref<1x?xf32, strided<[24, 1]>> to memref<1x1xf32, strided<[24, 1], offset: ?>>
          %subview_29 = memref.subview %subview_20[0, %arg5, 0] [1, 1, 64] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x1x64xf32, strided<[?, 64, 1], offset: ?>>
          scf.for %arg6 = %c0 to %c64 step %c32 {
            %subview_30 = memref.subview %subview_27[0, 0, %arg6] [1, 1, 32] [1, 1, 1] : memref<1x1x64xf32, strided<[1536, 64, 1], offset: ?>> to memref<1x1x32xf32, strided<[1536, 64, 1], offset: ?>>
            %subview_31 = memref.subview %subview_29[0, 0, %arg6] [1, 1, 32] [1, 1, 1] : memref<1x1x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x1x32xf32, strided<[?, 64, 1], offset: ?>>
            %9 = vector.transfer_read %subview_30[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x1x32xf32, strided<[1536, 64, 1], offset: ?>>, vector<32xf32>
            %10 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
            %11 = vector.broadcast %10 : f32 to vector<32xf32>
            %12 = arith.divf %9, %11 : vector<32xf32>
            vector.transfer_write %12, %subview_31[%c0, %c0, %c0] {in_bounds = [true]} : vector<32xf32>, memref<1x1x32xf32, strided<[?, 64, 1], offset: ?>>
          }
        }
      }
    }
    memref.dealloc %alloc_17 : memref<1x24xf32>
    memref.dealloc %alloc_16 : memref<1x24x64xf32>
    memref.dealloc %alloc_15 : memref<1x24xf32>
    memref.dealloc %alloc_14 : memref<1x24x?xf32>
    memref.dealloc %alloc_13 : memref<1x24x?xf32>
    memref.dealloc %alloc_12 : memref<4x1x?x16xf32>
    memref.dealloc %alloc_11 : memref<?x1x64x16xf32>
    return %alloc : memref<?x?x64xf32>
  }
}
