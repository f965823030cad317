// Written by `make golden`: schedules/batch_matmul.sched on kernels/batch_matmul.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 256)>
#map2 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map3 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 6)>
#map5 = affine_map<(d0) -> (1, d0 - 1)>
#map6 = affine_map<(d0) -> (2, d0 - 1)>
#map7 = affine_map<(d0) -> (3, d0 - 1)>
#map8 = affine_map<(d0) -> (4, d0 - 1)>
module {
  func.func @batch_matmul(%arg0: memref<?x?x?xf32>, %arg1: memref<?x?x?xf32>) -> memref<?x?x?xf32> {
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_0 = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %c8 = arith.constant 8 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %c16 = arith.constant 16 : index
    %c6 = arith.constant 6 : index
    %c256 = arith.constant 256 : index
    %c128 = arith.constant 128 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %cst_1 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?x?xf32>
    %dim_2 = memref.dim %arg0, %c1 : memref<?x?x?xf32>
    %dim_3 = memref.dim %arg1, %c2 : memref<?x?x?xf32>
    %alloc = memref.alloc(%dim, %dim_2, %dim_3) {alignment = 64 : i64} : memref<?x?x?xf32>
    %dim_4 = memref.dim %arg0, %c2 : memref<?x?x?xf32>
    %dim_5 = memref.dim %arg1, %c1 : memref<?x?x?xf32>
    %alloc_6 = memref.alloc() {alignment = 64 : i64} : memref<8x1x256x16xf32>
    scf.for %arg2 = %c0 to %dim step %c1 {
      %subview = memref.subview %arg0[%arg2, 0, 0] [1, %dim_2, %dim_4] [1, 1, 1] : memref<?x?x?xf32> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
      %subview_7 = memref.subview %arg1[%arg2, 0, 0] [1, %dim_5, %dim_3] [1, 1, 1] : memref<?x?x?xf32> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
      %subview_8 = memref.subview %alloc[%arg2, 0, 0] [1, %dim_2, %dim_3] [1, 1, 1] : memref<?x?x?xf32> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
      linalg.fill ins(%cst_1 : f32) outs(%subview_8 : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>)
      scf.for %arg3 = %c0 to %dim_3 step %c128 {
        %0 = affine.min #map(%arg3)[%dim_3]
        %subview_9 = memref.subview %subview_7[0, 0, %arg3] [1, %dim_5, %0] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
        %subview_10 = memref.subview %subview_8[0, 0, %arg3] [1, %dim_2, %0] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %dim_4 step %c256 {
          %1 = affine.min #map1(%arg4)[%dim_4]
          %subview_11 = memref.subview %subview[0, 0, %arg4] [1, %dim_2, %1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
          %subview_12 = memref.subview %subview_9[0, %arg4, 0] [1, %1, %0] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
          scf.for %arg5 = %c0 to %1 step %c8 {
            %2 = affine.min #map2(%1, %arg5)
            %subview_13 = memref.subview %subview_12[0, %arg5, 0] [1, %2, %0] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
            scf.for %arg6 = %c0 to %0 step %c16 {
              %3 = affine.min #map3(%0, %arg6)
              %subview_14 = memref.subview %subview_13[0, 0, %arg6] [1, %2, %3] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              %4 = arith.divui %arg6, %c16 : index
              %subview_15 = memref.subview %alloc_6[%4, 0, %arg5, 0] [1, 1, %2, %3] [1, 1, 1, 1] : memref<8x1x256x16xf32> to memref<1x?x?xf32, strided<[4096, 16, 1], offset: ?>>
              linalg.copy ins(%subview_14 : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>) outs(%subview_15 : memref<1x?x?xf32, strided<[4096, 16, 1], offset: ?>>)
            }
          }
          scf.for %arg5 = %c0 to %dim_2 step %c6 {
            %2 = affine.min #map4(%arg5)[%dim_2]
            %subview_13 = memref.subview %subview_11[0, %arg5, 0] [1, %2, %1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
            %subview_14 = memref.subview %subview_10[0, %arg5, 0] [1, %2, %0] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
            %3 = arith.cmpi eq, %2, %c6 : index
            scf.for %arg6 = %c0 to %0 step %c16 {
              %4 = affine.min #map3(%0, %arg6)
              %subview_15 = memref.subview %subview_14[0, 0, %arg6] [1, %2, %4] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              %5 = arith.cmpi eq, %4, %c16 : index
              %6 = arith.andi %3, %5 : i1
              scf.if %6 {
                %7 = arith.remui %1, %c4 : index
                %8 = arith.subi %1, %7 : index
                %9 = arith.divui %arg6, %c16 : index
                %10:6 = scf.for %arg7 = %c0 to %8 step %c4 iter_args(%arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0, %arg13 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_16 = memref.subview %subview_13[0, 0, %arg7] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %24 = memref.load %subview_16[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %25 = vector.transfer_read %alloc_6[%9, %c0, %arg7, %c0], %cst_1 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<16xf32>
                  %26 = vector.broadcast %24 : f32 to vector<16xf32>
                  %27 = vector.fma %26, %25, %arg8 : vector<16xf32>
                  %28 = memref.load %subview_16[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %29 = vector.broadcast %28 : f32 to vector<16xf32>
                  %30 = vector.fma %29, %25, %arg9 : vector<16xf32>
                  %31 = memref.load %subview_16[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %32 = vector.broadcast %31 : f32 to vector<16xf32>
                  %33 = vector.fma %32, %25, %arg10 : vector<16xf32>
                  %34 = memref.load %subview_16[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %35 = vector.broadcast %34 : f32 to vector<16xf32>
                  %36 = vector.fma %35, %25, %arg11 : vector<16xf32>
                  %37 = memref.load %subview_16[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %38 = vector.broadcast %37 : f32 to vector<16xf32>
                  %39 = vector.fma %38, %25, %arg12 : vector<16xf32>
                  %40 = memref.load %subview_16[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %41 = vector.broadcast %40 : f32 to vector<16xf32>
                  %42 = vector.fma %41, %25, %arg13 : vector<16xf32>
                  %43 = arith.addi %arg7, %c1 : index
                  %subview_17 = memref.subview %subview_13[0, 0, %43] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %44 = memref.load %subview_17[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %45 = vector.transfer_read %alloc_6[%9, %c0, %43, %c0], %cst_1 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<16xf32>
                  %46 = vector.broadcast %44 : f32 to vector<16xf32>
                  %47 = vector.fma %46, %45, %27 : vector<16xf32>
                  %48 = memref.load %subview_17[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %49 = vector.broadcast %48 : f32 to vector<16xf32>
                  %50 = vector.fma %49, %45, %30 : vector<16xf32>
                  %51 = memref.load %subview_17[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %52 = vector.broadcast %51 : f32 to vector<16xf32>
                  %53 = vector.fma %52, %45, %33 : vector<16xf32>
                  %54 = memref.load %subview_17[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %55 = vector.broadcast %54 : f32 to vector<16xf32>
                  %56 = vector.fma %55, %45, %36 : vector<16xf32>
                  %57 = memref.load %subview_17[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %58 = vector.broadcast %57 : f32 to vector<16xf32>
                  %59 = vector.fma %58, %45, %39 : vector<16xf32>
                  %60 = memref.load %subview_17[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %61 = vector.broadcast %60 : f32 to vector<16xf32>
                  %62 = vector.fma %61, %45, %42 : vector<16xf32>
                  %63 = arith.addi %arg7, %c2 : index
                  %subview_18 = memref.subview %subview_13[0, 0, %63] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %64 = memref.load %subview_18[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %65 = vector.transfer_read %alloc_6[%9, %c0, %63, %c0], %cst_1 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<16xf32>
                  %66 = vector.broadcast %64 : f32 to vector<16xf32>
                  %67 = vector.fma %66, %65, %47 : vector<16xf32>
                  %68 = memref.load %subview_18[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %69 = vector.broadcast %68 : f32 to vector<16xf32>
                  %70 = vector.fma %69, %65, %50 : vector<16xf32>
                  %71 = memref.load %subview_18[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %72 = vector.broadcast %71 : f32 to vector<16xf32>
                  %73 = vector.fma %72, %65, %53 : vector<16xf32>
                  %74 = memref.load %subview_18[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %75 = vector.broadcast %74 : f32 to vector<16xf32>
                  %76 = vector.fma %75, %65, %56 : vector<16xf32>
                  %77 = memref.load %subview_18[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %78 = vector.broadcast %77 : f32 to vector<16xf32>
                  %79 = vector.fma %78, %65, %59 : vector<16xf32>
                  %80 = memref.load %subview_18[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %81 = vector.broadcast %80 : f32 to vector<16xf32>
                  %82 = vector.fma %81, %65, %62 : vector<16xf32>
                  %83 = arith.addi %arg7, %c3 : index
                  %subview_19 = memref.subview %subview_13[0, 0, %83] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %84 = memref.load %subview_19[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %85 = vector.transfer_read %alloc_6[%9, %c0, %83, %c0], %cst_1 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<16xf32>
                  %86 = vector.broadcast %84 : f32 to vector<16xf32>
                  %87 = vector.fma %86, %85, %67 : vector<16xf32>
                  %88 = memref.load %subview_19[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %89 = vector.broadcast %88 : f32 to vector<16xf32>
                  %90 = vector.fma %89, %85, %70 : vector<16xf32>
                  %91 = memref.load %subview_19[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %92 = vector.broadcast %91 : f32 to vector<16xf32>
                  %93 = vector.fma %92, %85, %73 : vector<16xf32>
                  %94 = memref.load %subview_19[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %95 = vector.broadcast %94 : f32 to vector<16xf32>
                  %96 = vector.fma %95, %85, %76 : vector<16xf32>
                  %97 = memref.load %subview_19[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %98 = vector.broadcast %97 : f32 to vector<16xf32>
                  %99 = vector.fma %98, %85, %79 : vector<16xf32>
                  %100 = memref.load %subview_19[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %101 = vector.broadcast %100 : f32 to vector<16xf32>
                  %102 = vector.fma %101, %85, %82 : vector<16xf32>
                  scf.yield %87, %90, %93, %96, %99, %102 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %11:6 = scf.for %arg7 = %8 to %1 step %c1 iter_args(%arg8 = %10#0, %arg9 = %10#1, %arg10 = %10#2, %arg11 = %10#3, %arg12 = %10#4, %arg13 = %10#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_16 = memref.subview %subview_13[0, 0, %arg7] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %24 = memref.load %subview_16[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %25 = vector.transfer_read %alloc_6[%9, %c0, %arg7, %c0], %cst_1 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<16xf32>
                  %26 = vector.broadcast %24 : f32 to vector<16xf32>
                  %27 = vector.fma %26, %25, %arg8 : vector<16xf32>
                  %28 = memref.load %subview_16[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %29 = vector.broadcast %28 : f32 to vector<16xf32>
                  %30 = vector.fma %29, %25, %arg9 : vector<16xf32>
                  %31 = memref.load %subview_16[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %32 = vector.broadcast %31 : f32 to vector<16xf32>
                  %33 = vector.fma %32, %25, %arg10 : vector<16xf32>
                  %34 = memref.load %subview_16[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %35 = vector.broadcast %34 : f32 to vector<16xf32>
                  %36 = vector.fma %35, %25, %arg11 : vector<16xf32>
                  %37 = memref.load %subview_16[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %38 = vector.broadcast %37 : f32 to vector<16xf32>
                  %39 = vector.fma %38, %25, %arg12 : vector<16xf32>
                  %40 = memref.load %subview_16[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %41 = vector.broadcast %40 : f32 to vector<16xf32>
                  %42 = vector.fma %41, %25, %arg13 : vector<16xf32>
                  scf.yield %27, %30, %33, %36, %39, %42 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %12 = vector.transfer_read %subview_15[%c0, %c0, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
                %13 = arith.addf %12, %11#0 : vector<16xf32>
                %14 = vector.transfer_read %subview_15[%c0, %c1, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
                %15 = arith.addf %14, %11#1 : vector<16xf32>
                %16 = vector.transfer_read %subview_15[%c0, %c2, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
                %17 = arith.addf %16, %11#2 : vector<16xf32>
                %18 = vector.transfer_read %subview_15[%c0, %c3, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
                %19 = arith.addf %18, %11#3 : vector<16xf32>
                %20 = vector.transfer_read %subview_15[%c0, %c4, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
                %21 = arith.addf %20, %11#4 : vector<16xf32>
                %22 = vector.transfer_read %subview_15[%c0, %c5, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
                %23 = arith.addf %22, %11#5 : vector<16xf32>
                vector.transfer_write %13, %subview_15[%c0, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %15, %subview_15[%c0, %c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %17, %subview_15[%c0, %c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %19, %subview_15[%c0, %c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %21, %subview_15[%c0, %c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %23, %subview_15[%c0, %c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              } else {
                %7 = affine.min #map5(%2)
                %8 = affine.min #map6(%2)
                %9 = affine.min #map7(%2)
                %10 = affine.min #map8(%2)
                %11 = arith.subi %2, %c1 : index
                %12 = arith.remui %1, %c4 : index
                %13 = arith.subi %1, %12 : index
                %14 = arith.divui %arg6, %c16 : index
                scf.for %arg7 = %c0 to %4 step %c8 {
                  %15 = affine.min #map2(%4, %arg7)
                  %16 = vector.create_mask %15 : vector<8xi1>
                  %17:6 = scf.for %arg8 = %c0 to %13 step %c4 iter_args(%arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %subview_16 = memref.subview %subview_13[0, 0, %arg8] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %31 = memref.load %subview_16[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %32 = vector.transfer_read %alloc_6[%14, %c0, %arg8, %arg7], %cst_1, %16 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<8xf32>
                    %33 = vector.broadcast %31 : f32 to vector<8xf32>
                    %34 = vector.fma %33, %32, %arg9 : vector<8xf32>
                    %35 = memref.load %subview_16[%c0, %7, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %36 = vector.broadcast %35 : f32 to vector<8xf32>
                    %37 = vector.fma %36, %32, %arg10 : vector<8xf32>
                    %38 = memref.load %subview_16[%c0, %8, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %39 = vector.broadcast %38 : f32 to vector<8xf32>
                    %40 = vector.fma %39, %32, %arg11 : vector<8xf32>
                    %41 = memref.load %subview_16[%c0, %9, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %42 = vector.broadcast %41 : f32 to vector<8xf32>
                    %43 = vector.fma %42, %32, %arg12 : vector<8xf32>
                    %44 = memref.load %subview_16[%c0, %10, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %45 = vector.broadcast %44 : f32 to vector<8xf32>
                    %46 = vector.fma %45, %32, %arg13 : vector<8xf32>
                    %47 = memref.load %subview_16[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %48 = vector.broadcast %47 : f32 to vector<8xf32>
                    %49 = vector.fma %48, %32, %arg14 : vector<8xf32>
                    %50 = arith.addi %arg8, %c1 : index
                    %subview_17 = memref.subview %subview_13[0, 0, %50] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %51 = memref.load %subview_17[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %52 = vector.transfer_read %alloc_6[%14, %c0, %50, %arg7], %cst_1, %16 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<8xf32>
                    %53 = vector.broadcast %51 : f32 to vector<8xf32>
                    %54 = vector.fma %53, %52, %34 : vector<8xf32>
                    %55 = memref.load %subview_17[%c0, %7, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %56 = vector.broadcast %55 : f32 to vector<8xf32>
                    %57 = vector.fma %56, %52, %37 : vector<8xf32>
                    %58 = memref.load %subview_17[%c0, %8, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %59 = vector.broadcast %58 : f32 to vector<8xf32>
                    %60 = vector.fma %59, %52, %40 : vector<8xf32>
                    %61 = memref.load %subview_17[%c0, %9, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %62 = vector.broadcast %61 : f32 to vector<8xf32>
                    %63 = vector.fma %62, %52, %43 : vector<8xf32>
                    %64 = memref.load %subview_17[%c0, %10, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %65 = vector.broadcast %64 : f32 to vector<8xf32>
                    %66 = vector.fma %65, %52, %46 : vector<8xf32>
                    %67 = memref.load %subview_17[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %68 = vector.broadcast %67 : f32 to vector<8xf32>
                    %69 = vector.fma %68, %52, %49 : vector<8xf32>
                    %70 = arith.addi %arg8, %c2 : index
                    %subview_18 = memref.subview %subview_13[0, 0, %70] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %71 = memref.load %subview_18[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %72 = vector.transfer_read %alloc_6[%14, %c0, %70, %arg7], %cst_1, %16 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<8xf32>
                    %73 = vector.broadcast %71 : f32 to vector<8xf32>
                    %74 = vector.fma %73, %72, %54 : vector<8xf32>
                    %75 = memref.load %subview_18[%c0, %7, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %76 = vector.broadcast %75 : f32 to vector<8xf32>
                    %77 = vector.fma %76, %72, %57 : vector<8xf32>
                    %78 = memref.load %subview_18[%c0, %8, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %79 = vector.broadcast %78 : f32 to vector<8xf32>
                    %80 = vector.fma %79, %72, %60 : vector<8xf32>
                    %81 = memref.load %subview_18[%c0, %9, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %82 = vector.broadcast %81 : f32 to vector<8xf32>
                    %83 = vector.fma %82, %72, %63 : vector<8xf32>
                    %84 = memref.load %subview_18[%c0, %10, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %85 = vector.broadcast %84 : f32 to vector<8xf32>
                    %86 = vector.fma %85, %72, %66 : vector<8xf32>
                    %87 = memref.load %subview_18[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %88 = vector.broadcast %87 : f32 to vector<8xf32>
                    %89 = vector.fma %88, %72, %69 : vector<8xf32>
                    %90 = arith.addi %arg8, %c3 : index
                    %subview_19 = memref.subview %subview_13[0, 0, %90] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %91 = memref.load %subview_19[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %92 = vector.transfer_read %alloc_6[%14, %c0, %90, %arg7], %cst_1, %16 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<8xf32>
                    %93 = vector.broadcast %91 : f32 to vector<8xf32>
                    %94 = vector.fma %93, %92, %74 : vector<8xf32>
                    %95 = memref.load %subview_19[%c0, %7, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %96 = vector.broadcast %95 : f32 to vector<8xf32>
                    %97 = vector.fma %96, %92, %77 : vector<8xf32>
                    %98 = memref.load %subview_19[%c0, %8, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %99 = vector.broadcast %98 : f32 to vector<8xf32>
                    %100 = vector.fma %99, %92, %80 : vector<8xf32>
                    %101 = memref.load %subview_19[%c0, %9, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %102 = vector.broadcast %101 : f32 to vector<8xf32>
                    %103 = vector.fma %102, %92, %83 : vector<8xf32>
                    %104 = memref.load %subview_19[%c0, %10, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %105 = vector.broadcast %104 : f32 to vector<8xf32>
                    %106 = vector.fma %105, %92, %86 : vector<8xf32>
                    %107 = memref.load %subview_19[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %108 = vector.broadcast %107 : f32 to vector<8xf32>
                    %109 = vector.fma %108, %92, %89 : vector<8xf32>
                    scf.yield %94, %97, %100, %103, %106, %109 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %18:6 = scf.for %arg8 = %13 to %1 step %c1 iter_args(%arg9 = %17#0, %arg10 = %17#1, %arg11 = %17#2, %arg12 = %17#3, %arg13 = %17#4, %arg14 = %17#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %subview_16 = memref.subview %subview_13[0, 0, %arg8] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %31 = memref.load %subview_16[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %32 = vector.transfer_read %alloc_6[%14, %c0, %arg8, %arg7], %cst_1, %16 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<8xf32>
                    %33 = vector.broadcast %31 : f32 to vector<8xf32>
                    %34 = vector.fma %33, %32, %arg9 : vector<8xf32>
                    %35 = memref.load %subview_16[%c0, %7, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %36 = vector.broadcast %35 : f32 to vector<8xf32>
                    %37 = vector.fma %36, %32, %arg10 : vector<8xf32>
                    %38 = memref.load %subview_16[%c0, %8, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %39 = vector.broadcast %38 : f32 to vector<8xf32>
                    %40 = vector.fma %39, %32, %arg11 : vector<8xf32>
                    %41 = memref.load %subview_16[%c0, %9, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %42 = vector.broadcast %41 : f32 to vector<8xf32>
                    %43 = vector.fma %42, %32, %arg12 : vector<8xf32>
                    %44 = memref.load %subview_16[%c0, %10, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %45 = vector.broadcast %44 : f32 to vector<8xf32>
                    %46 = vector.fma %45, %32, %arg13 : vector<8xf32>
                    %47 = memref.load %subview_16[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %48 = vector.broadcast %47 : f32 to vector<8xf32>
                    %49 = vector.fma %48, %32, %arg14 : vector<8xf32>
                    scf.yield %34, %37, %40, %43, %46, %49 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %19 = vector.transfer_read %subview_15[%c0, %c0, %arg7], %cst_1, %16 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                  %20 = arith.addf %19, %18#0 : vector<8xf32>
                  %21 = vector.transfer_read %subview_15[%c0, %7, %arg7], %cst_1, %16 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                  %22 = arith.addf %21, %18#1 : vector<8xf32>
                  %23 = vector.transfer_read %subview_15[%c0, %8, %arg7], %cst_1, %16 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                  %24 = arith.addf %23, %18#2 : vector<8xf32>
                  %25 = vector.transfer_read %subview_15[%c0, %9, %arg7], %cst_1, %16 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                  %26 = arith.addf %25, %18#3 : vector<8xf32>
                  %27 = vector.transfer_read %subview_15[%c0, %10, %arg7], %cst_1, %16 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                  %28 = arith.addf %27, %18#4 : vector<8xf32>
                  %29 = vector.transfer_read %subview_15[%c0, %11, %arg7], %cst_1, %16 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                  %30 = arith.addf %29, %18#5 : vector<8xf32>
                  vector.transfer_write %20, %subview_15[%c0, %c0, %arg7], %16 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                  vector.transfer_write %22, %subview_15[%c0, %7, %arg7], %16 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                  vector.transfer_write %24, %subview_15[%c0, %8, %arg7], %16 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                  vector.transfer_write %26, %subview_15[%c0, %9, %arg7], %16 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                  vector.transfer_write %28, %subview_15[%c0, %10, %arg7], %16 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                  vector.transfer_write %30, %subview_15[%c0, %11, %arg7], %16 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                }
              }
            }
          }
        }
      }
    }
    memref.dealloc %alloc_6 : memref<8x1x256x16xf32>
    return %alloc : memref<?x?x?xf32>
  }
}
