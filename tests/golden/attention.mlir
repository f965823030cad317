// Written by `make golden`: schedules/attention.sched on kernels/attention.mlir for cpu
#map = affine_map<()[s0] -> (s0 + 15)>
#map1 = affine_map<(d0)[s0] -> (s0, d0 + 1)>
#map2 = affine_map<(d0, d1) -> (0, d0 - d1)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0, 16)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 8)>
#map5 = affine_map<(d0)[s0] -> (-d0 + s0, 24)>
#map6 = affine_map<(d0, d1) -> (6, d0 - d1)>
#map7 = affine_map<(d0) -> (d0 + 1)>
#map8 = affine_map<(d0) -> (d0 + 2)>
#map9 = affine_map<(d0) -> (d0 + 3)>
#map10 = affine_map<(d0) -> (1, d0 - 1)>
#map11 = affine_map<(d0) -> (2, d0 - 1)>
#map12 = affine_map<(d0) -> (3, d0 - 1)>
#map13 = affine_map<(d0) -> (4, d0 - 1)>
#map14 = affine_map<(d0) -> (5, d0 - 1)>
#map15 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map16 = affine_map<(d0)[s0] -> (-d0 + s0, 32)>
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
    %3 = arith.cmpi sgt, %dim_8, %c0 : index
    %4 = arith.select %3, %2, %c0 : index
    %5 = arith.muli %4, %c32 : index
    %alloc_11 = memref.alloc(%1) {alignment = 64 : i64} : memref<?x1x64x16xf32>
    %alloc_12 = memref.alloc(%dim_10) {alignment = 64 : i64} : memref<4x1x?x16xf32>
    %alloc_13 = memref.alloc(%dim_8) {alignment = 64 : i64} : memref<1x24x?xf32>
    %alloc_14 = memref.alloc(%dim_8) {alignment = 64 : i64} : memref<1x24x?xf32>
    %alloc_15 = memref.alloc() {alignment = 64 : i64} : memref<1x24xf32>
    %alloc_16 = memref.alloc() {alignment = 64 : i64} : memref<1x24x64xf32>
    %alloc_17 = memref.alloc() {alignment = 64 : i64} : memref<1x24xf32>
    scf.for %arg3 = %c0 to %dim step %c1 {
      %subview = memref.subview %alloc[%arg3, 0, 0] [1, %dim_6, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>>
      %6 = affine.min #map1(%arg3)[%dim_7]
      %7 = affine.max #map2(%6, %arg3)
      %subview_18 = memref.subview %arg1[%arg3, 0, 0] [%7, %dim_8, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_8 step %c16 {
        %10 = affine.min #map3(%arg4)[%dim_8]
        %subview_20 = memref.subview %subview_18[0, %arg4, 0] [%7, %10, 64] [1, 1, 1] : memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>>
        %11 = arith.divui %arg4, %c16 : index
        %subview_21 = memref.subview %alloc_11[%11, 0, 0, 0] [1, %7, 64, %10] [1, 1, 1, 1] : memref<?x1x64x16xf32> to memref<?x64x?xf32, strided<[1024, 16, 1], offset: ?>>
        %transpose = memref.transpose %subview_21 (d0, d1, d2) -> (d0, d2, d1) : memref<?x64x?xf32, strided<[1024, 16, 1], offset: ?>> to memref<?x?x64xf32, strided<[1024, 1, 16], offset: ?>>
        linalg.copy ins(%subview_20 : memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>>) outs(%transpose : memref<?x?x64xf32, strided<[1024, 1, 16], offset: ?>>)
      }
      %8 = affine.min #map1(%arg3)[%dim_9]
      %9 = affine.max #map2(%8, %arg3)
      %subview_19 = memref.subview %arg2[%arg3, 0, 0] [%9, %dim_10, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_10 step %c8 {
        %10 = affine.min #map4(%arg4)[%dim_10]
        %subview_20 = memref.subview %subview_19[0, %arg4, 0] [%9, %10, 64] [1, 1, 1] : memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>>
        scf.for %arg5 = %c0 to %c64 step %c16 {
          %subview_21 = memref.subview %subview_20[0, 0, %arg5] [%9, %10, 16] [1, 1, 1] : memref<?x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<?x?x16xf32, strided<[?, 64, 1], offset: ?>>
          %11 = arith.divui %arg5, %c16 : index
          %subview_22 = memref.subview %alloc_12[%11, 0, %arg4, 0] [1, %9, %10, 16] [1, 1, 1, 1] : memref<4x1x?x16xf32> to memref<?x?x16xf32, strided<[?, 16, 1], offset: ?>>
          linalg.copy ins(%subview_21 : memref<?x?x16xf32, strided<[?, 64, 1], offset: ?>>) outs(%subview_22 : memref<?x?x16xf32, strided<[?, 16, 1], offset: ?>>)
        }
      }
      scf.for %arg4 = %c0 to %dim_6 step %c24 {
        %10 = affine.min #map5(%arg4)[%dim_6]
        %subview_20 = memref.subview %subview[0, %arg4, 0] [1, %10, 64] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>>
        %subview_21 = memref.subview %alloc_13[0, 0, 0] [1, %10, %dim_8] [1, 1, 1] : memref<1x24x?xf32> to memref<1x?x?xf32, strided<[?, ?, 1]>>
        %subview_22 = memref.subview %arg0[%arg3, %arg4, 0] [1, %10, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>>
        %subview_23 = memref.subview %alloc_14[0, 0, 0] [1, %10, %dim_8] [1, 1, 1] : memref<1x24x?xf32> to memref<1x?x?xf32, strided<[?, ?, 1]>>
        linalg.fill ins(%cst_4 : f32) outs(%subview_23 : memref<1x?x?xf32, strided<[?, ?, 1]>>)
        scf.for %arg5 = %c0 to %10 step %c6 {
          %11 = affine.min #map6(%10, %arg5)
          %subview_27 = memref.subview %subview_22[0, %arg5, 0] [1, %11, 64] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>>
          %subview_28 = memref.subview %subview_23[0, %arg5, 0] [1, %11, %dim_8] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
          %12 = arith.cmpi eq, %11, %c6 : index
          scf.for %arg6 = %c0 to %dim_8 step %c16 {
            %13 = affine.min #map3(%arg6)[%dim_8]
            %subview_29 = memref.subview %subview_28[0, 0, %arg6] [1, %11, %13] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
            %14 = arith.cmpi eq, %13, %c16 : index
            %15 = arith.andi %12, %14 : i1
            scf.if %15 {
              %16 = arith.divui %arg6, %c16 : index
              %17:6 = scf.for %arg7 = %c0 to %c64 step %c4 iter_args(%arg8 = %cst_3, %arg9 = %cst_3, %arg10 = %cst_3, %arg11 = %cst_3, %arg12 = %cst_3, %arg13 = %cst_3) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                %subview_30 = memref.subview %subview_27[0, 0, %arg7] [1, %11, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %30 = memref.load %subview_30[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %31 = vector.transfer_read %alloc_11[%16, %c0, %arg7, %c0], %cst_4 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<16xf32>
                %32 = vector.broadcast %30 : f32 to vector<16xf32>
                %33 = vector.fma %32, %31, %arg8 : vector<16xf32>
                %34 = memref.load %subview_30[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %35 = vector.broadcast %34 : f32 to vector<16xf32>
                %36 = vector.fma %35, %31, %arg9 : vector<16xf32>
                %37 = memref.load %subview_30[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %38 = vector.broadcast %37 : f32 to vector<16xf32>
                %39 = vector.fma %38, %31, %arg10 : vector<16xf32>
                %40 = memref.load %subview_30[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %41 = vector.broadcast %40 : f32 to vector<16xf32>
                %42 = vector.fma %41, %31, %arg11 : vector<16xf32>
                %43 = memref.load %subview_30[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %44 = vector.broadcast %43 : f32 to vector<16xf32>
                %45 = vector.fma %44, %31, %arg12 : vector<16xf32>
                %46 = memref.load %subview_30[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %47 = vector.broadcast %46 : f32 to vector<16xf32>
                %48 = vector.fma %47, %31, %arg13 : vector<16xf32>
                %49 = arith.addi %arg7, %c1 : index
                %subview_31 = memref.subview %subview_27[0, 0, %49] [1, %11, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %50 = memref.load %subview_31[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %51 = affine.apply #map7(%arg7)
                %52 = vector.transfer_read %alloc_11[%16, %c0, %51, %c0], %cst_4 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<16xf32>
                %53 = vector.broadcast %50 : f32 to vector<16xf32>
                %54 = vector.fma %53, %52, %33 : vector<16xf32>
                %55 = memref.load %subview_31[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %56 = vector.broadcast %55 : f32 to vector<16xf32>
                %57 = vector.fma %56, %52, %36 : vector<16xf32>
                %58 = memref.load %subview_31[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %59 = vector.broadcast %58 : f32 to vector<16xf32>
                %60 = vector.fma %59, %52, %39 : vector<16xf32>
                %61 = memref.load %subview_31[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %62 = vector.broadcast %61 : f32 to vector<16xf32>
                %63 = vector.fma %62, %52, %42 : vector<16xf32>
                %64 = memref.load %subview_31[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %65 = vector.broadcast %64 : f32 to vector<16xf32>
                %66 = vector.fma %65, %52, %45 : vector<16xf32>
                %67 = memref.load %subview_31[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %68 = vector.broadcast %67 : f32 to vector<16xf32>
                %69 = vector.fma %68, %52, %48 : vector<16xf32>
                %70 = arith.addi %arg7, %c2 : index
                %subview_32 = memref.subview %subview_27[0, 0, %70] [1, %11, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %71 = memref.load %subview_32[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %72 = affine.apply #map8(%arg7)
                %73 = vector.transfer_read %alloc_11[%16, %c0, %72, %c0], %cst_4 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<16xf32>
                %74 = vector.broadcast %71 : f32 to vector<16xf32>
                %75 = vector.fma %74, %73, %54 : vector<16xf32>
                %76 = memref.load %subview_32[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %77 = vector.broadcast %76 : f32 to vector<16xf32>
                %78 = vector.fma %77, %73, %57 : vector<16xf32>
                %79 = memref.load %subview_32[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %80 = vector.broadcast %79 : f32 to vector<16xf32>
                %81 = vector.fma %80, %73, %60 : vector<16xf32>
                %82 = memref.load %subview_32[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %83 = vector.broadcast %82 : f32 to vector<16xf32>
                %84 = vector.fma %83, %73, %63 : vector<16xf32>
                %85 = memref.load %subview_32[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %86 = vector.broadcast %85 : f32 to vector<16xf32>
                %87 = vector.fma %86, %73, %66 : vector<16xf32>
                %88 = memref.load %subview_32[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %89 = vector.broadcast %88 : f32 to vector<16xf32>
                %90 = vector.fma %89, %73, %69 : vector<16xf32>
                %91 = arith.addi %arg7, %c3 : index
                %subview_33 = memref.subview %subview_27[0, 0, %91] [1, %11, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %92 = memref.load %subview_33[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %93 = affine.apply #map9(%arg7)
                %94 = vector.transfer_read %alloc_11[%16, %c0, %93, %c0], %cst_4 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<16xf32>
                %95 = vector.broadcast %92 : f32 to vector<16xf32>
                %96 = vector.fma %95, %94, %75 : vector<16xf32>
                %97 = memref.load %subview_33[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %98 = vector.broadcast %97 : f32 to vector<16xf32>
                %99 = vector.fma %98, %94, %78 : vector<16xf32>
                %100 = memref.load %subview_33[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %101 = vector.broadcast %100 : f32 to vector<16xf32>
                %102 = vector.fma %101, %94, %81 : vector<16xf32>
                %103 = memref.load %subview_33[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %104 = vector.broadcast %103 : f32 to vector<16xf32>
                %105 = vector.fma %104, %94, %84 : vector<16xf32>
                %106 = memref.load %subview_33[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %107 = vector.broadcast %106 : f32 to vector<16xf32>
                %108 = vector.fma %107, %94, %87 : vector<16xf32>
                %109 = memref.load %subview_33[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                %110 = vector.broadcast %109 : f32 to vector<16xf32>
                %111 = vector.fma %110, %94, %90 : vector<16xf32>
                scf.yield %96, %99, %102, %105, %108, %111 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
              }
              %18 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
              %19 = arith.addf %18, %17#0 : vector<16xf32>
              %20 = vector.transfer_read %subview_29[%c0, %c1, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
              %21 = arith.addf %20, %17#1 : vector<16xf32>
              %22 = vector.transfer_read %subview_29[%c0, %c2, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
              %23 = arith.addf %22, %17#2 : vector<16xf32>
              %24 = vector.transfer_read %subview_29[%c0, %c3, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
              %25 = arith.addf %24, %17#3 : vector<16xf32>
              %26 = vector.transfer_read %subview_29[%c0, %c4, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
              %27 = arith.addf %26, %17#4 : vector<16xf32>
              %28 = vector.transfer_read %subview_29[%c0, %c5, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
              %29 = arith.addf %28, %17#5 : vector<16xf32>
              vector.transfer_write %19, %subview_29[%c0, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              vector.transfer_write %21, %subview_29[%c0, %c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              vector.transfer_write %23, %subview_29[%c0, %c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              vector.transfer_write %25, %subview_29[%c0, %c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              vector.transfer_write %27, %subview_29[%c0, %c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              vector.transfer_write %29, %subview_29[%c0, %c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
            } else {
              %16 = affine.min #map10(%11)
              %17 = affine.min #map11(%11)
              %18 = affine.min #map12(%11)
              %19 = affine.min #map13(%11)
              %20 = affine.min #map14(%11)
              %21 = arith.divui %arg6, %c16 : index
              scf.for %arg7 = %c0 to %13 step %c8 {
                %22 = affine.min #map15(%13, %arg7)
                %23 = vector.create_mask %22 : vector<8xi1>
                %24:6 = scf.for %arg8 = %c0 to %c64 step %c4 iter_args(%arg9 = %cst_2, %arg10 = %cst_2, %arg11 = %cst_2, %arg12 = %cst_2, %arg13 = %cst_2, %arg14 = %cst_2) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %subview_30 = memref.subview %subview_27[0, 0, %arg8] [1, %11, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %37 = memref.load %subview_30[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %38 = vector.transfer_read %alloc_11[%21, %c0, %arg8, %arg7], %cst_4, %23 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<8xf32>
                  %39 = vector.broadcast %37 : f32 to vector<8xf32>
                  %40 = vector.fma %39, %38, %arg9 : vector<8xf32>
                  %41 = memref.load %subview_30[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %42 = vector.broadcast %41 : f32 to vector<8xf32>
                  %43 = vector.fma %42, %38, %arg10 : vector<8xf32>
                  %44 = memref.load %subview_30[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %45 = vector.broadcast %44 : f32 to vector<8xf32>
                  %46 = vector.fma %45, %38, %arg11 : vector<8xf32>
                  %47 = memref.load %subview_30[%c0, %18, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %48 = vector.broadcast %47 : f32 to vector<8xf32>
                  %49 = vector.fma %48, %38, %arg12 : vector<8xf32>
                  %50 = memref.load %subview_30[%c0, %19, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %51 = vector.broadcast %50 : f32 to vector<8xf32>
                  %52 = vector.fma %51, %38, %arg13 : vector<8xf32>
                  %53 = memref.load %subview_30[%c0, %20, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %54 = vector.broadcast %53 : f32 to vector<8xf32>
                  %55 = vector.fma %54, %38, %arg14 : vector<8xf32>
                  %56 = arith.addi %arg8, %c1 : index
                  %subview_31 = memref.subview %subview_27[0, 0, %56] [1, %11, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %57 = memref.load %subview_31[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %58 = affine.apply #map7(%arg8)
                  %59 = vector.transfer_read %alloc_11[%21, %c0, %58, %arg7], %cst_4, %23 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<8xf32>
                  %60 = vector.broadcast %57 : f32 to vector<8xf32>
                  %61 = vector.fma %60, %59, %40 : vector<8xf32>
                  %62 = memref.load %subview_31[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %63 = vector.broadcast %62 : f32 to vector<8xf32>
                  %64 = vector.fma %63, %59, %43 : vector<8xf32>
                  %65 = memref.load %subview_31[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %66 = vector.broadcast %65 : f32 to vector<8xf32>
                  %67 = vector.fma %66, %59, %46 : vector<8xf32>
                  %68 = memref.load %subview_31[%c0, %18, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %69 = vector.broadcast %68 : f32 to vector<8xf32>
                  %70 = vector.fma %69, %59, %49 : vector<8xf32>
                  %71 = memref.load %subview_31[%c0, %19, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %72 = vector.broadcast %71 : f32 to vector<8xf32>
                  %73 = vector.fma %72, %59, %52 : vector<8xf32>
                  %74 = memref.load %subview_31[%c0, %20, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %75 = vector.broadcast %74 : f32 to vector<8xf32>
                  %76 = vector.fma %75, %59, %55 : vector<8xf32>
                  %77 = arith.addi %arg8, %c2 : index
                  %subview_32 = memref.subview %subview_27[0, 0, %77] [1, %11, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %78 = memref.load %subview_32[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %79 = affine.apply #map8(%arg8)
                  %80 = vector.transfer_read %alloc_11[%21, %c0, %79, %arg7], %cst_4, %23 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<8xf32>
                  %81 = vector.broadcast %78 : f32 to vector<8xf32>
                  %82 = vector.fma %81, %80, %61 : vector<8xf32>
                  %83 = memref.load %subview_32[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %84 = vector.broadcast %83 : f32 to vector<8xf32>
                  %85 = vector.fma %84, %80, %64 : vector<8xf32>
                  %86 = memref.load %subview_32[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %87 = vector.broadcast %86 : f32 to vector<8xf32>
                  %88 = vector.fma %87, %80, %67 : vector<8xf32>
                  %89 = memref.load %subview_32[%c0, %18, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %90 = vector.broadcast %89 : f32 to vector<8xf32>
                  %91 = vector.fma %90, %80, %70 : vector<8xf32>
                  %92 = memref.load %subview_32[%c0, %19, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %93 = vector.broadcast %92 : f32 to vector<8xf32>
                  %94 = vector.fma %93, %80, %73 : vector<8xf32>
                  %95 = memref.load %subview_32[%c0, %20, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %96 = vector.broadcast %95 : f32 to vector<8xf32>
                  %97 = vector.fma %96, %80, %76 : vector<8xf32>
                  %98 = arith.addi %arg8, %c3 : index
                  %subview_33 = memref.subview %subview_27[0, 0, %98] [1, %11, 1] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %99 = memref.load %subview_33[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %100 = affine.apply #map9(%arg8)
                  %101 = vector.transfer_read %alloc_11[%21, %c0, %100, %arg7], %cst_4, %23 {in_bounds = [true]} : memref<?x1x64x16xf32>, vector<8xf32>
                  %102 = vector.broadcast %99 : f32 to vector<8xf32>
                  %103 = vector.fma %102, %101, %82 : vector<8xf32>
                  %104 = memref.load %subview_33[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %105 = vector.broadcast %104 : f32 to vector<8xf32>
                  %106 = vector.fma %105, %101, %85 : vector<8xf32>
                  %107 = memref.load %subview_33[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %108 = vector.broadcast %107 : f32 to vector<8xf32>
                  %109 = vector.fma %108, %101, %88 : vector<8xf32>
                  %110 = memref.load %subview_33[%c0, %18, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %111 = vector.broadcast %110 : f32 to vector<8xf32>
                  %112 = vector.fma %111, %101, %91 : vector<8xf32>
                  %113 = memref.load %subview_33[%c0, %19, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %114 = vector.broadcast %113 : f32 to vector<8xf32>
                  %115 = vector.fma %114, %101, %94 : vector<8xf32>
                  %116 = memref.load %subview_33[%c0, %20, %c0] : memref<1x?x1xf32, strided<[?, 64, 1], offset: ?>>
                  %117 = vector.broadcast %116 : f32 to vector<8xf32>
                  %118 = vector.fma %117, %101, %97 : vector<8xf32>
                  scf.yield %103, %106, %109, %112, %115, %118 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                }
                %25 = vector.transfer_read %subview_29[%c0, %c0, %arg7], %cst_4, %23 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %26 = arith.addf %25, %24#0 : vector<8xf32>
                %27 = vector.transfer_read %subview_29[%c0, %16, %arg7], %cst_4, %23 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %28 = arith.addf %27, %24#1 : vector<8xf32>
                %29 = vector.transfer_read %subview_29[%c0, %17, %arg7], %cst_4, %23 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %30 = arith.addf %29, %24#2 : vector<8xf32>
                %31 = vector.transfer_read %subview_29[%c0, %18, %arg7], %cst_4, %23 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %32 = arith.addf %31, %24#3 : vector<8xf32>
                %33 = vector.transfer_read %subview_29[%c0, %19, %arg7], %cst_4, %23 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %34 = arith.addf %33, %24#4 : vector<8xf32>
                %35 = vector.transfer_read %subview_29[%c0, %20, %arg7], %cst_4, %23 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %36 = arith.addf %35, %24#5 : vector<8xf32>
                vector.transfer_write %26, %subview_29[%c0, %c0, %arg7], %23 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %28, %subview_29[%c0, %16, %arg7], %23 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %30, %subview_29[%c0, %17, %arg7], %23 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %32, %subview_29[%c0, %18, %arg7], %23 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %34, %subview_29[%c0, %19, %arg7], %23 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %36, %subview_29[%c0, %20, %arg7], %23 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              }
            }
          }
        }
        %subview_24 = memref.subview %alloc_15[0, 0] [1, %10] [1, 1] : memref<1x24xf32> to memref<1x?xf32, strided<[24, 1]>>
        linalg.fill ins(%cst_5 : f32) outs(%subview_24 : memref<1x?xf32, strided<[24, 1]>>)
        scf.for %arg5 = %c0 to %10 step %c1 {
          %subview_27 = memref.subview %subview_23[0, %arg5, 0] [1, 1, %dim_8] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
          %subview_28 = memref.subview %subview_24[0, %arg5] [1, 1] [1, 1] : memref<1x?xf32, strided<[24, 1]>> to memref<1x1xf32, strided<[24, 1], offset: ?>>
          %11 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
          %12 = vector.broadcast %11 : f32 to vector<32xf32>
          %13 = scf.for %arg6 = %c0 to %5 step %c32 iter_args(%arg7 = %12) -> (vector<32xf32>) {
            %subview_29 = memref.subview %subview_27[0, 0, %arg6] [1, 1, 32] [1, 1, 1] : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x1x32xf32, strided<[?, ?, 1], offset: ?>>
            %16 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x1x32xf32, strided<[?, ?, 1], offset: ?>>, vector<32xf32>
            %17 = arith.maxnumf %arg7, %16 : vector<32xf32>
            scf.yield %17 : vector<32xf32>
          }
          %14 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
          %15 = vector.reduction <maxnumf>, %13, %14 fastmath<reassoc> : vector<32xf32> into f32
          memref.store %15, %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
          scf.for %arg6 = %5 to %dim_8 step %c32 {
            %16 = affine.min #map16(%arg6)[%dim_8]
            %subview_29 = memref.subview %subview_27[0, 0, %arg6] [1, 1, %16] [1, 1, 1] : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
            %17 = arith.cmpi eq, %16, %c32 : index
            scf.if %17 {
              %18 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
              %19 = vector.broadcast %18 : f32 to vector<32xf32>
              %20 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>, vector<32xf32>
              %21 = arith.maxnumf %19, %20 : vector<32xf32>
              %22 = vector.reduction <maxnumf>, %21, %18 fastmath<reassoc> : vector<32xf32> into f32
              memref.store %22, %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
            } else {
              %18 = vector.create_mask %16 : vector<32xi1>
              %19 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
              %20 = vector.broadcast %19 : f32 to vector<32xf32>
              %21 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4, %18 {in_bounds = [true]} : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>, vector<32xf32>
              %22 = arith.maxnumf %20, %21 : vector<32xf32>
              %23 = arith.select %18, %22, %20 : vector<32xi1>, vector<32xf32>
              %24 = vector.reduction <maxnumf>, %23, %19 fastmath<reassoc> : vector<32xf32> into f32
              memref.store %24, %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
            }
          }
        }
        scf.for %arg5 = %c0 to %10 step %c1 {
          %subview_27 = memref.subview %subview_23[0, %arg5, 0] [1, 1, %dim_8] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
          %subview_28 = memref.subview %subview_24[0, %arg5] [1, 1] [1, 1] : memref<1x?xf32, strided<[24, 1]>> to memref<1x1xf32, strided<[24, 1], offset: ?>>
          %subview_29 = memref.subview %subview_21[0, %arg5, 0] [1, 1, %dim_8] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
          scf.for %arg6 = %c0 to %dim_8 step %c32 {
            %11 = affine.min #map16(%arg6)[%dim_8]
            %subview_30 = memref.subview %subview_27[0, 0, %arg6] [1, 1, %11] [1, 1, 1] : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
            %subview_31 = memref.subview %subview_29[0, 0, %arg6] [1, 1, %11] [1, 1, 1] : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
            %12 = arith.cmpi eq, %11, %c32 : index
            scf.if %12 {
              %13 = vector.transfer_read %subview_30[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>, vector<32xf32>
              %14 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
              %15 = vector.broadcast %14 : f32 to vector<32xf32>
              %16 = arith.subf %13, %15 : vector<32xf32>
              %17 = arith.mulf %16, %cst_1 : vector<32xf32>
              %18 = math.exp %17 : vector<32xf32>
              vector.transfer_write %18, %subview_31[%c0, %c0, %c0] {in_bounds = [true]} : vector<32xf32>, memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
            } else {
              scf.for %arg7 = %c0 to %11 step %c8 {
                %13 = affine.min #map15(%11, %arg7)
                %14 = vector.create_mask %13 : vector<8xi1>
                %15 = vector.transfer_read %subview_30[%c0, %c0, %arg7], %cst_4, %14 {in_bounds = [true]} : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                %16 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
                %17 = vector.broadcast %16 : f32 to vector<8xf32>
                %18 = arith.subf %15, %17 : vector<8xf32>
                %19 = arith.mulf %18, %cst_0 : vector<8xf32>
                %20 = math.exp %19 : vector<8xf32>
                vector.transfer_write %20, %subview_31[%c0, %c0, %arg7], %14 {in_bounds = [true]} : vector<8xf32>, memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
              }
            }
          }
        }
        %subview_25 = memref.subview %alloc_16[0, 0, 0] [1, %10, 64] [1, 1, 1] : memref<1x24x64xf32> to memref<1x?x64xf32, strided<[1536, 64, 1]>>
        linalg.fill ins(%cst_4 : f32) outs(%subview_25 : memref<1x?x64xf32, strided<[1536, 64, 1]>>)
        scf.for %arg5 = %c0 to %10 step %c6 {
          %11 = affine.min #map6(%10, %arg5)
          %subview_27 = memref.subview %subview_21[0, %arg5, 0] [1, %11, %dim_8] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
          %subview_28 = memref.subview %subview_25[0, %arg5, 0] [1, %11, 64] [1, 1, 1] : memref<1x?x64xf32, strided<[1536, 64, 1]>> to memref<1x?x64xf32, strided<[1536, 64, 1], offset: ?>>
          %12 = arith.cmpi eq, %11, %c6 : index
          scf.for %arg6 = %c0 to %c64 step %c16 {
            %subview_29 = memref.subview %subview_28[0, 0, %arg6] [1, %11, 16] [1, 1, 1] : memref<1x?x64xf32, strided<[1536, 64, 1], offset: ?>> to memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
            scf.if %12 {
              %13 = arith.select %3, %dim_8, %c0 : index
              %14 = arith.remui %13, %c4 : index
              %15 = arith.subi %13, %14 : index
              %16 = arith.divui %arg6, %c16 : index
              %17:6 = scf.for %arg7 = %c0 to %15 step %c4 iter_args(%arg8 = %cst_3, %arg9 = %cst_3, %arg10 = %cst_3, %arg11 = %cst_3, %arg12 = %cst_3, %arg13 = %cst_3) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                %subview_30 = memref.subview %subview_27[0, 0, %arg7] [1, %11, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %31 = memref.load %subview_30[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %32 = vector.transfer_read %alloc_12[%16, %c0, %arg7, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %33 = vector.broadcast %31 : f32 to vector<16xf32>
                %34 = vector.fma %33, %32, %arg8 : vector<16xf32>
                %35 = memref.load %subview_30[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %36 = vector.broadcast %35 : f32 to vector<16xf32>
                %37 = vector.fma %36, %32, %arg9 : vector<16xf32>
                %38 = memref.load %subview_30[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %39 = vector.broadcast %38 : f32 to vector<16xf32>
                %40 = vector.fma %39, %32, %arg10 : vector<16xf32>
                %41 = memref.load %subview_30[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %42 = vector.broadcast %41 : f32 to vector<16xf32>
                %43 = vector.fma %42, %32, %arg11 : vector<16xf32>
                %44 = memref.load %subview_30[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %45 = vector.broadcast %44 : f32 to vector<16xf32>
                %46 = vector.fma %45, %32, %arg12 : vector<16xf32>
                %47 = memref.load %subview_30[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %48 = vector.broadcast %47 : f32 to vector<16xf32>
                %49 = vector.fma %48, %32, %arg13 : vector<16xf32>
                %50 = arith.addi %arg7, %c1 : index
                %subview_31 = memref.subview %subview_27[0, 0, %50] [1, %11, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %51 = memref.load %subview_31[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %52 = affine.apply #map7(%arg7)
                %53 = vector.transfer_read %alloc_12[%16, %c0, %52, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %54 = vector.broadcast %51 : f32 to vector<16xf32>
                %55 = vector.fma %54, %53, %34 : vector<16xf32>
                %56 = memref.load %subview_31[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %57 = vector.broadcast %56 : f32 to vector<16xf32>
                %58 = vector.fma %57, %53, %37 : vector<16xf32>
                %59 = memref.load %subview_31[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %60 = vector.broadcast %59 : f32 to vector<16xf32>
                %61 = vector.fma %60, %53, %40 : vector<16xf32>
                %62 = memref.load %subview_31[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %63 = vector.broadcast %62 : f32 to vector<16xf32>
                %64 = vector.fma %63, %53, %43 : vector<16xf32>
                %65 = memref.load %subview_31[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %66 = vector.broadcast %65 : f32 to vector<16xf32>
                %67 = vector.fma %66, %53, %46 : vector<16xf32>
                %68 = memref.load %subview_31[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %69 = vector.broadcast %68 : f32 to vector<16xf32>
                %70 = vector.fma %69, %53, %49 : vector<16xf32>
                %71 = arith.addi %arg7, %c2 : index
                %subview_32 = memref.subview %subview_27[0, 0, %71] [1, %11, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %72 = memref.load %subview_32[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %73 = affine.apply #map8(%arg7)
                %74 = vector.transfer_read %alloc_12[%16, %c0, %73, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %75 = vector.broadcast %72 : f32 to vector<16xf32>
                %76 = vector.fma %75, %74, %55 : vector<16xf32>
                %77 = memref.load %subview_32[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %78 = vector.broadcast %77 : f32 to vector<16xf32>
                %79 = vector.fma %78, %74, %58 : vector<16xf32>
                %80 = memref.load %subview_32[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %81 = vector.broadcast %80 : f32 to vector<16xf32>
                %82 = vector.fma %81, %74, %61 : vector<16xf32>
                %83 = memref.load %subview_32[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %84 = vector.broadcast %83 : f32 to vector<16xf32>
                %85 = vector.fma %84, %74, %64 : vector<16xf32>
                %86 = memref.load %subview_32[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %87 = vector.broadcast %86 : f32 to vector<16xf32>
                %88 = vector.fma %87, %74, %67 : vector<16xf32>
                %89 = memref.load %subview_32[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %90 = vector.broadcast %89 : f32 to vector<16xf32>
                %91 = vector.fma %90, %74, %70 : vector<16xf32>
                %92 = arith.addi %arg7, %c3 : index
                %subview_33 = memref.subview %subview_27[0, 0, %92] [1, %11, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %93 = memref.load %subview_33[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %94 = affine.apply #map9(%arg7)
                %95 = vector.transfer_read %alloc_12[%16, %c0, %94, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %96 = vector.broadcast %93 : f32 to vector<16xf32>
                %97 = vector.fma %96, %95, %76 : vector<16xf32>
                %98 = memref.load %subview_33[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %99 = vector.broadcast %98 : f32 to vector<16xf32>
                %100 = vector.fma %99, %95, %79 : vector<16xf32>
                %101 = memref.load %subview_33[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %102 = vector.broadcast %101 : f32 to vector<16xf32>
                %103 = vector.fma %102, %95, %82 : vector<16xf32>
                %104 = memref.load %subview_33[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %105 = vector.broadcast %104 : f32 to vector<16xf32>
                %106 = vector.fma %105, %95, %85 : vector<16xf32>
                %107 = memref.load %subview_33[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %108 = vector.broadcast %107 : f32 to vector<16xf32>
                %109 = vector.fma %108, %95, %88 : vector<16xf32>
                %110 = memref.load %subview_33[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %111 = vector.broadcast %110 : f32 to vector<16xf32>
                %112 = vector.fma %111, %95, %91 : vector<16xf32>
                scf.yield %97, %100, %103, %106, %109, %112 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
              }
              %18:6 = scf.for %arg7 = %15 to %dim_8 step %c1 iter_args(%arg8 = %17#0, %arg9 = %17#1, %arg10 = %17#2, %arg11 = %17#3, %arg12 = %17#4, %arg13 = %17#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                %subview_30 = memref.subview %subview_27[0, 0, %arg7] [1, %11, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %31 = memref.load %subview_30[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %32 = vector.transfer_read %alloc_12[%16, %c0, %arg7, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %33 = vector.broadcast %31 : f32 to vector<16xf32>
                %34 = vector.fma %33, %32, %arg8 : vector<16xf32>
                %35 = memref.load %subview_30[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %36 = vector.broadcast %35 : f32 to vector<16xf32>
                %37 = vector.fma %36, %32, %arg9 : vector<16xf32>
                %38 = memref.load %subview_30[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %39 = vector.broadcast %38 : f32 to vector<16xf32>
                %40 = vector.fma %39, %32, %arg10 : vector<16xf32>
                %41 = memref.load %subview_30[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %42 = vector.broadcast %41 : f32 to vector<16xf32>
                %43 = vector.fma %42, %32, %arg11 : vector<16xf32>
                %44 = memref.load %subview_30[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %45 = vector.broadcast %44 : f32 to vector<16xf32>
                %46 = vector.fma %45, %32, %arg12 : vector<16xf32>
                %47 = memref.load %subview_30[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %48 = vector.broadcast %47 : f32 to vector<16xf32>
                %49 = vector.fma %48, %32, %arg13 : vector<16xf32>
                scf.yield %34, %37, %40, %43, %46, %49 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
              }
              %19 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %20 = arith.addf %19, %18#0 : vector<16xf32>
              %21 = vector.transfer_read %subview_29[%c0, %c1, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %22 = arith.addf %21, %18#1 : vector<16xf32>
              %23 = vector.transfer_read %subview_29[%c0, %c2, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %24 = arith.addf %23, %18#2 : vector<16xf32>
              %25 = vector.transfer_read %subview_29[%c0, %c3, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %26 = arith.addf %25, %18#3 : vector<16xf32>
              %27 = vector.transfer_read %subview_29[%c0, %c4, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %28 = arith.addf %27, %18#4 : vector<16xf32>
              %29 = vector.transfer_read %subview_29[%c0, %c5, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %30 = arith.addf %29, %18#5 : vector<16xf32>
              vector.transfer_write %20, %subview_29[%c0, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %22, %subview_29[%c0, %c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %24, %subview_29[%c0, %c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %26, %subview_29[%c0, %c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %28, %subview_29[%c0, %c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %30, %subview_29[%c0, %c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
            } else {
              %13 = affine.min #map10(%11)
              %14 = affine.min #map11(%11)
              %15 = affine.min #map12(%11)
              %16 = affine.min #map13(%11)
              %17 = affine.min #map14(%11)
              %18 = arith.select %3, %dim_8, %c0 : index
              %19 = arith.remui %18, %c4 : index
              %20 = arith.subi %18, %19 : index
              %21 = arith.divui %arg6, %c16 : index
              %22:6 = scf.for %arg7 = %c0 to %20 step %c4 iter_args(%arg8 = %cst_3, %arg9 = %cst_3, %arg10 = %cst_3, %arg11 = %cst_3, %arg12 = %cst_3, %arg13 = %cst_3) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                %subview_30 = memref.subview %subview_27[0, 0, %arg7] [1, %11, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %36 = memref.load %subview_30[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %37 = vector.transfer_read %alloc_12[%21, %c0, %arg7, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %38 = vector.broadcast %36 : f32 to vector<16xf32>
                %39 = vector.fma %38, %37, %arg8 : vector<16xf32>
                %40 = memref.load %subview_30[%c0, %13, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %41 = vector.broadcast %40 : f32 to vector<16xf32>
                %42 = vector.fma %41, %37, %arg9 : vector<16xf32>
                %43 = memref.load %subview_30[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %44 = vector.broadcast %43 : f32 to vector<16xf32>
                %45 = vector.fma %44, %37, %arg10 : vector<16xf32>
                %46 = memref.load %subview_30[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %47 = vector.broadcast %46 : f32 to vector<16xf32>
                %48 = vector.fma %47, %37, %arg11 : vector<16xf32>
                %49 = memref.load %subview_30[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %50 = vector.broadcast %49 : f32 to vector<16xf32>
                %51 = vector.fma %50, %37, %arg12 : vector<16xf32>
                %52 = memref.load %subview_30[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %53 = vector.broadcast %52 : f32 to vector<16xf32>
                %54 = vector.fma %53, %37, %arg13 : vector<16xf32>
                %55 = arith.addi %arg7, %c1 : index
                %subview_31 = memref.subview %subview_27[0, 0, %55] [1, %11, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %56 = memref.load %subview_31[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %57 = affine.apply #map7(%arg7)
                %58 = vector.transfer_read %alloc_12[%21, %c0, %57, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %59 = vector.broadcast %56 : f32 to vector<16xf32>
                %60 = vector.fma %59, %58, %39 : vector<16xf32>
                %61 = memref.load %subview_31[%c0, %13, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %62 = vector.broadcast %61 : f32 to vector<16xf32>
                %63 = vector.fma %62, %58, %42 : vector<16xf32>
                %64 = memref.load %subview_31[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %65 = vector.broadcast %64 : f32 to vector<16xf32>
                %66 = vector.fma %65, %58, %45 : vector<16xf32>
                %67 = memref.load %subview_31[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %68 = vector.broadcast %67 : f32 to vector<16xf32>
                %69 = vector.fma %68, %58, %48 : vector<16xf32>
                %70 = memref.load %subview_31[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %71 = vector.broadcast %70 : f32 to vector<16xf32>
                %72 = vector.fma %71, %58, %51 : vector<16xf32>
                %73 = memref.load %subview_31[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %74 = vector.broadcast %73 : f32 to vector<16xf32>
                %75 = vector.fma %74, %58, %54 : vector<16xf32>
                %76 = arith.addi %arg7, %c2 : index
                %subview_32 = memref.subview %subview_27[0, 0, %76] [1, %11, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %77 = memref.load %subview_32[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %78 = affine.apply #map8(%arg7)
                %79 = vector.transfer_read %alloc_12[%21, %c0, %78, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %80 = vector.broadcast %77 : f32 to vector<16xf32>
                %81 = vector.fma %80, %79, %60 : vector<16xf32>
                %82 = memref.load %subview_32[%c0, %13, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %83 = vector.broadcast %82 : f32 to vector<16xf32>
                %84 = vector.fma %83, %79, %63 : vector<16xf32>
                %85 = memref.load %subview_32[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %86 = vector.broadcast %85 : f32 to vector<16xf32>
                %87 = vector.fma %86, %79, %66 : vector<16xf32>
                %88 = memref.load %subview_32[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %89 = vector.broadcast %88 : f32 to vector<16xf32>
                %90 = vector.fma %89, %79, %69 : vector<16xf32>
                %91 = memref.load %subview_32[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %92 = vector.broadcast %91 : f32 to vector<16xf32>
                %93 = vector.fma %92, %79, %72 : vector<16xf32>
                %94 = memref.load %subview_32[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %95 = vector.broadcast %94 : f32 to vector<16xf32>
                %96 = vector.fma %95, %79, %75 : vector<16xf32>
                %97 = arith.addi %arg7, %c3 : index
                %subview_33 = memref.subview %subview_27[0, 0, %97] [1, %11, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %98 = memref.load %subview_33[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %99 = affine.apply #map9(%arg7)
                %100 = vector.transfer_read %alloc_12[%21, %c0, %99, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %101 = vector.broadcast %98 : f32 to vector<16xf32>
                %102 = vector.fma %101, %100, %81 : vector<16xf32>
                %103 = memref.load %subview_33[%c0, %13, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %104 = vector.broadcast %103 : f32 to vector<16xf32>
                %105 = vector.fma %104, %100, %84 : vector<16xf32>
                %106 = memref.load %subview_33[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %107 = vector.broadcast %106 : f32 to vector<16xf32>
                %108 = vector.fma %107, %100, %87 : vector<16xf32>
                %109 = memref.load %subview_33[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %110 = vector.broadcast %109 : f32 to vector<16xf32>
                %111 = vector.fma %110, %100, %90 : vector<16xf32>
                %112 = memref.load %subview_33[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %113 = vector.broadcast %112 : f32 to vector<16xf32>
                %114 = vector.fma %113, %100, %93 : vector<16xf32>
                %115 = memref.load %subview_33[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %116 = vector.broadcast %115 : f32 to vector<16xf32>
                %117 = vector.fma %116, %100, %96 : vector<16xf32>
                scf.yield %102, %105, %108, %111, %114, %117 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
              }
              %23:6 = scf.for %arg7 = %20 to %dim_8 step %c1 iter_args(%arg8 = %22#0, %arg9 = %22#1, %arg10 = %22#2, %arg11 = %22#3, %arg12 = %22#4, %arg13 = %22#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                %subview_30 = memref.subview %subview_27[0, 0, %arg7] [1, %11, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %36 = memref.load %subview_30[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %37 = vector.transfer_read %alloc_12[%21, %c0, %arg7, %c0], %cst_4 {in_bounds = [true]} : memref<4x1x?x16xf32>, vector<16xf32>
                %38 = vector.broadcast %36 : f32 to vector<16xf32>
                %39 = vector.fma %38, %37, %arg8 : vector<16xf32>
                %40 = memref.load %subview_30[%c0, %13, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %41 = vector.broadcast %40 : f32 to vector<16xf32>
                %42 = vector.fma %41, %37, %arg9 : vector<16xf32>
                %43 = memref.load %subview_30[%c0, %14, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %44 = vector.broadcast %43 : f32 to vector<16xf32>
                %45 = vector.fma %44, %37, %arg10 : vector<16xf32>
                %46 = memref.load %subview_30[%c0, %15, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %47 = vector.broadcast %46 : f32 to vector<16xf32>
                %48 = vector.fma %47, %37, %arg11 : vector<16xf32>
                %49 = memref.load %subview_30[%c0, %16, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %50 = vector.broadcast %49 : f32 to vector<16xf32>
                %51 = vector.fma %50, %37, %arg12 : vector<16xf32>
                %52 = memref.load %subview_30[%c0, %17, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                %53 = vector.broadcast %52 : f32 to vector<16xf32>
                %54 = vector.fma %53, %37, %arg13 : vector<16xf32>
                scf.yield %39, %42, %45, %48, %51, %54 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
              }
              %24 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %25 = arith.addf %24, %23#0 : vector<16xf32>
              %26 = vector.transfer_read %subview_29[%c0, %13, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %27 = arith.addf %26, %23#1 : vector<16xf32>
              %28 = vector.transfer_read %subview_29[%c0, %14, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %29 = arith.addf %28, %23#2 : vector<16xf32>
              %30 = vector.transfer_read %subview_29[%c0, %15, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %31 = arith.addf %30, %23#3 : vector<16xf32>
              %32 = vector.transfer_read %subview_29[%c0, %16, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %33 = arith.addf %32, %23#4 : vector<16xf32>
              %34 = vector.transfer_read %subview_29[%c0, %17, %c0], %cst_4 {in_bounds = [true]} : memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>, vector<16xf32>
              %35 = arith.addf %34, %23#5 : vector<16xf32>
              vector.transfer_write %25, %subview_29[%c0, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %27, %subview_29[%c0, %13, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %29, %subview_29[%c0, %14, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %31, %subview_29[%c0, %15, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %33, %subview_29[%c0, %16, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
              vector.transfer_write %35, %subview_29[%c0, %17, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x16xf32, strided<[1536, 64, 1], offset: ?>>
            }
          }
        }
        %subview_26 = memref.subview %alloc_17[0, 0] [1, %10] [1, 1] : memref<1x24xf32> to memref<1x?xf32, strided<[24, 1]>>
        linalg.fill ins(%cst_4 : f32) outs(%subview_26 : memref<1x?xf32, strided<[24, 1]>>)
        scf.for %arg5 = %c0 to %10 step %c1 {
          %subview_27 = memref.subview %subview_21[0, %arg5, 0] [1, 1, %dim_8] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1]>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
          %subview_28 = memref.subview %subview_26[0, %arg5] [1, 1] [1, 1] : memref<1x?xf32, strided<[24, 1]>> to memref<1x1xf32, strided<[24, 1], offset: ?>>
          %11 = scf.for %arg6 = %c0 to %5 step %c32 iter_args(%arg7 = %cst) -> (vector<32xf32>) {
            %subview_29 = memref.subview %subview_27[0, 0, %arg6] [1, 1, 32] [1, 1, 1] : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x1x32xf32, strided<[?, ?, 1], offset: ?>>
            %14 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x1x32xf32, strided<[?, ?, 1], offset: ?>>, vector<32xf32>
            %15 = arith.addf %arg7, %14 : vector<32xf32>
            scf.yield %15 : vector<32xf32>
          }
          %12 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
          %13 = vector.reduction <add>, %11, %12 fastmath<reassoc> : vector<32xf32> into f32
          memref.store %13, %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
          scf.for %arg6 = %5 to %dim_8 step %c32 {
            %14 = affine.min #map16(%arg6)[%dim_8]
            %subview_29 = memref.subview %subview_27[0, 0, %arg6] [1, 1, %14] [1, 1, 1] : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>
            %15 = arith.cmpi eq, %14, %c32 : index
            scf.if %15 {
              %16 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>, vector<32xf32>
              %17 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
              %18 = vector.reduction <add>, %16, %17 fastmath<reassoc> : vector<32xf32> into f32
              memref.store %18, %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
            } else {
              %16 = vector.create_mask %14 : vector<32xi1>
              %17 = vector.transfer_read %subview_29[%c0, %c0, %c0], %cst_4, %16 {in_bounds = [true]} : memref<1x1x?xf32, strided<[?, ?, 1], offset: ?>>, vector<32xf32>
              %18 = arith.select %16, %17, %cst : vector<32xi1>, vector<32xf32>
              %19 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
              %20 = vector.reduction <add>, %18, %19 fastmath<reassoc> : vector<32xf32> into f32
              memref.store %20, %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
            }
          }
        }
        scf.for %arg5 = %c0 to %10 step %c1 {
          %subview_27 = memref.subview %subview_25[0, %arg5, 0] [1, 1, 64] [1, 1, 1] : memref<1x?x64xf32, strided<[1536, 64, 1]>> to memref<1x1x64xf32, strided<[1536, 64, 1], offset: ?>>
          %subview_28 = memref.subview %subview_26[0, %arg5] [1, 1] [1, 1] : memref<1x?xf32, strided<[24, 1]>> to memref<1x1xf32, strided<[24, 1], offset: ?>>
          %subview_29 = memref.subview %subview_20[0, %arg5, 0] [1, 1, 64] [1, 1, 1] : memref<1x?x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x1x64xf32, strided<[?, 64, 1], offset: ?>>
          scf.for %arg6 = %c0 to %c64 step %c32 {
            %subview_30 = memref.subview %subview_27[0, 0, %arg6] [1, 1, 32] [1, 1, 1] : memref<1x1x64xf32, strided<[1536, 64, 1], offset: ?>> to memref<1x1x32xf32, strided<[1536, 64, 1], offset: ?>>
            %subview_31 = memref.subview %subview_29[0, 0, %arg6] [1, 1, 32] [1, 1, 1] : memref<1x1x64xf32, strided<[?, 64, 1], offset: ?>> to memref<1x1x32xf32, strided<[?, 64, 1], offset: ?>>
            %11 = vector.transfer_read %subview_30[%c0, %c0, %c0], %cst_4 {in_bounds = [true]} : memref<1x1x32xf32, strided<[1536, 64, 1], offset: ?>>, vector<32xf32>
            %12 = memref.load %subview_28[%c0, %c0] : memref<1x1xf32, strided<[24, 1], offset: ?>>
            %13 = vector.broadcast %12 : f32 to vector<32xf32>
            %14 = arith.divf %11, %13 : vector<32xf32>
            vector.transfer_write %14, %subview_31[%c0, %c0, %c0] {in_bounds = [true]} : vector<32xf32>, memref<1x1x32xf32, strided<[?, 64, 1], offset: ?>>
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
