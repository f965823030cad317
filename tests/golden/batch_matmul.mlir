// Written by `make golden`: schedules/batch_matmul.sched on kernels/batch_matmul.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 256)>
#map2 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map3 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 6)>
#map5 = affine_map<(d0) -> (d0 + 1)>
#map6 = affine_map<(d0) -> (d0 + 2)>
#map7 = affine_map<(d0) -> (d0 + 3)>
#map8 = affine_map<(d0) -> (1, d0 - 1)>
#map9 = affine_map<(d0) -> (2, d0 - 1)>
#map10 = affine_map<(d0) -> (3, d0 - 1)>
#map11 = affine_map<(d0) -> (4, d0 - 1)>
#map12 = affine_map<(d0) -> (5, d0 - 1)>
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
                %7 = arith.cmpi sgt, %1, %c0 : index
                %8 = arith.select %7, %1, %c0 : index
                %9 = arith.remui %8, %c4 : index
                %10 = arith.subi %8, %9 : index
                %11 = arith.divui %arg6, %c16 : index
                %12:6 = scf.for %arg7 = %c0 to %10 step %c4 iter_args(%arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0, %arg13 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_16 = memref.subview %subview_13[0, 0, %arg7] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %26 = memref.load %subview_16[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %27 = vector.transfer_read %alloc_6[%11, %c0, %arg7, %c0], %cst_1 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<16xf32>
                  %28 = vector.broadcast %26 : f32 to vector<16xf32>
                  %29 = vector.fma %28, %27, %arg8 : vector<16xf32>
                  %30 = memref.load %subview_16[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %31 = vector.broadcast %30 : f32 to vector<16xf32>
                  %32 = vector.fma %31, %27, %arg9 : vector<16xf32>
                  %33 = memref.load %subview_16[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %34 = vector.broadcast %33 : f32 to vector<16xf32>
                  %35 = vector.fma %34, %27, %arg10 : vector<16xf32>
                  %36 = memref.load %subview_16[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %37 = vector.broadcast %36 : f32 to vector<16xf32>
                  %38 = vector.fma %37, %27, %arg11 : vector<16xf32>
                  %39 = memref.load %subview_16[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %40 = vector.broadcast %39 : f32 to vector<16xf32>
                  %41 = vector.fma %40, %27, %arg12 : vector<16xf32>
                  %42 = memref.load %subview_16[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %43 = vector.broadcast %42 : f32 to vector<16xf32>
                  %44 = vector.fma %43, %27, %arg13 : vector<16xf32>
                  %45 = arith.addi %arg7, %c1 : index
                  %subview_17 = memref.subview %subview_13[0, 0, %45] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %46 = memref.load %subview_17[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %47 = affine.apply #map5(%arg7)
                  %48 = vector.transfer_read %alloc_6[%11, %c0, %47, %c0], %cst_1 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<16xf32>
                  %49 = vector.broadcast %46 : f32 to vector<16xf32>
                  %50 = vector.fma %49, %48, %29 : vector<16xf32>
                  %51 = memref.load %subview_17[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %52 = vector.broadcast %51 : f32 to vector<16xf32>
                  %53 = vector.fma %52, %48, %32 : vector<16xf32>
                  %54 = memref.load %subview_17[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %55 = vector.broadcast %54 : f32 to vector<16xf32>
                  %56 = vector.fma %55, %48, %35 : vector<16xf32>
                  %57 = memref.load %subview_17[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %58 = vector.broadcast %57 : f32 to vector<16xf32>
                  %59 = vector.fma %58, %48, %38 : vector<16xf32>
                  %60 = memref.load %subview_17[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %61 = vector.broadcast %60 : f32 to vector<16xf32>
                  %62 = vector.fma %61, %48, %41 : vector<16xf32>
                  %63 = memref.load %subview_17[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %64 = vector.broadcast %63 : f32 to vector<16xf32>
                  %65 = vector.fma %64, %48, %44 : vector<16xf32>
                  %66 = arith.addi %arg7, %c2 : index
                  %subview_18 = memref.subview %subview_13[0, 0, %66] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %67 = memref.load %subview_18[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %68 = affine.apply #map6(%arg7)
                  %69 = vector.transfer_read %alloc_6[%11, %c0, %68, %c0], %cst_1 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<16xf32>
                  %70 = vector.broadcast %67 : f32 to vector<16xf32>
                  %71 = vector.fma %70, %69, %50 : vector<16xf32>
                  %72 = memref.load %subview_18[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %73 = vector.broadcast %72 : f32 to vector<16xf32>
                  %74 = vector.fma %73, %69, %53 : vector<16xf32>
                  %75 = memref.load %subview_18[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %76 = vector.broadcast %75 : f32 to vector<16xf32>
                  %77 = vector.fma %76, %69, %56 : vector<16xf32>
                  %78 = memref.load %subview_18[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %79 = vector.broadcast %78 : f32 to vector<16xf32>
                  %80 = vector.fma %79, %69, %59 : vector<16xf32>
                  %81 = memref.load %subview_18[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %82 = vector.broadcast %81 : f32 to vector<16xf32>
                  %83 = vector.fma %82, %69, %62 : vector<16xf32>
                  %84 = memref.load %subview_18[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %85 = vector.broadcast %84 : f32 to vector<16xf32>
                  %86 = vector.fma %85, %69, %65 : vector<16xf32>
                  %87 = arith.addi %arg7, %c3 : index
                  %subview_19 = memref.subview %subview_13[0, 0, %87] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %88 = memref.load %subview_19[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %89 = affine.apply #map7(%arg7)
                  %90 = vector.transfer_read %alloc_6[%11, %c0, %89, %c0], %cst_1 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<16xf32>
                  %91 = vector.broadcast %88 : f32 to vector<16xf32>
                  %92 = vector.fma %91, %90, %71 : vector<16xf32>
                  %93 = memref.load %subview_19[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %94 = vector.broadcast %93 : f32 to vector<16xf32>
                  %95 = vector.fma %94, %90, %74 : vector<16xf32>
                  %96 = memref.load %subview_19[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %97 = vector.broadcast %96 : f32 to vector<16xf32>
                  %98 = vector.fma %97, %90, %77 : vector<16xf32>
                  %99 = memref.load %subview_19[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %100 = vector.broadcast %99 : f32 to vector<16xf32>
                  %101 = vector.fma %100, %90, %80 : vector<16xf32>
                  %102 = memref.load %subview_19[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %103 = vector.broadcast %102 : f32 to vector<16xf32>
                  %104 = vector.fma %103, %90, %83 : vector<16xf32>
                  %105 = memref.load %subview_19[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %106 = vector.broadcast %105 : f32 to vector<16xf32>
                  %107 = vector.fma %106, %90, %86 : vector<16xf32>
                  scf.yield %92, %95, %98, %101, %104, %107 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %13:6 = scf.for %arg7 = %10 to %1 step %c1 iter_args(%arg8 = %12#0, %arg9 = %12#1, %arg10 = %12#2, %arg11 = %12#3, %arg12 = %12#4, %arg13 = %12#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_16 = memref.subview %subview_13[0, 0, %arg7] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %26 = memref.load %subview_16[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %27 = vector.transfer_read %alloc_6[%11, %c0, %arg7, %c0], %cst_1 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<16xf32>
                  %28 = vector.broadcast %26 : f32 to vector<16xf32>
                  %29 = vector.fma %28, %27, %arg8 : vector<16xf32>
                  %30 = memref.load %subview_16[%c0, %c1, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %31 = vector.broadcast %30 : f32 to vector<16xf32>
                  %32 = vector.fma %31, %27, %arg9 : vector<16xf32>
                  %33 = memref.load %subview_16[%c0, %c2, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %34 = vector.broadcast %33 : f32 to vector<16xf32>
                  %35 = vector.fma %34, %27, %arg10 : vector<16xf32>
                  %36 = memref.load %subview_16[%c0, %c3, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %37 = vector.broadcast %36 : f32 to vector<16xf32>
                  %38 = vector.fma %37, %27, %arg11 : vector<16xf32>
                  %39 = memref.load %subview_16[%c0, %c4, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %40 = vector.broadcast %39 : f32 to vector<16xf32>
                  %41 = vector.fma %40, %27, %arg12 : vector<16xf32>
                  %42 = memref.load %subview_16[%c0, %c5, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                  %43 = vector.broadcast %42 : f32 to vector<16xf32>
                  %44 = vector.fma %43, %27, %arg13 : vector<16xf32>
                  scf.yield %29, %32, %35, %38, %41, %44 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %14 = vector.transfer_read %subview_15[%c0, %c0, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
                %15 = arith.addf %14, %13#0 : vector<16xf32>
                %16 = vector.transfer_read %subview_15[%c0, %c1, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
                %17 = arith.addf %16, %13#1 : vector<16xf32>
                %18 = vector.transfer_read %subview_15[%c0, %c2, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
                %19 = arith.addf %18, %13#2 : vector<16xf32>
                %20 = vector.transfer_read %subview_15[%c0, %c3, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
                %21 = arith.addf %20, %13#3 : vector<16xf32>
                %22 = vector.transfer_read %subview_15[%c0, %c4, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
                %23 = arith.addf %22, %13#4 : vector<16xf32>
                %24 = vector.transfer_read %subview_15[%c0, %c5, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<16xf32>
                %25 = arith.addf %24, %13#5 : vector<16xf32>
                vector.transfer_write %15, %subview_15[%c0, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %17, %subview_15[%c0, %c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %19, %subview_15[%c0, %c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %21, %subview_15[%c0, %c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %23, %subview_15[%c0, %c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                vector.transfer_write %25, %subview_15[%c0, %c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
              } else {
                %7 = affine.min #map8(%2)
                %8 = affine.min #map9(%2)
                %9 = affine.min #map10(%2)
                %10 = affine.min #map11(%2)
                %11 = affine.min #map12(%2)
                %12 = arith.cmpi sgt, %1, %c0 : index
                %13 = arith.select %12, %1, %c0 : index
                %14 = arith.remui %13, %c4 : index
                %15 = arith.subi %13, %14 : index
                %16 = arith.divui %arg6, %c16 : index
                scf.for %arg7 = %c0 to %4 step %c8 {
                  %17 = affine.min #map2(%4, %arg7)
                  %18 = vector.create_mask %17 : vector<8xi1>
                  %19:6 = scf.for %arg8 = %c0 to %15 step %c4 iter_args(%arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %subview_16 = memref.subview %subview_13[0, 0, %arg8] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %33 = memref.load %subview_16[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %34 = vector.transfer_read %alloc_6[%16, %c0, %arg8, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<8xf32>
                    %35 = vector.broadcast %33 : f32 to vector<8xf32>
                    %36 = vector.fma %35, %34, %arg9 : vector<8xf32>
                    %37 = memref.load %subview_16[%c0, %7, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %38 = vector.broadcast %37 : f32 to vector<8xf32>
                    %39 = vector.fma %38, %34, %arg10 : vector<8xf32>
                    %40 = memref.load %subview_16[%c0, %8, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %41 = vector.broadcast %40 : f32 to vector<8xf32>
                    %42 = vector.fma %41, %34, %arg11 : vector<8xf32>
                    %43 = memref.load %subview_16[%c0, %9, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %44 = vector.broadcast %43 : f32 to vector<8xf32>
                    %45 = vector.fma %44, %34, %arg12 : vector<8xf32>
                    %46 = memref.load %subview_16[%c0, %10, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %47 = vector.broadcast %46 : f32 to vector<8xf32>
                    %48 = vector.fma %47, %34, %arg13 : vector<8xf32>
                    %49 = memref.load %subview_16[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %50 = vector.broadcast %49 : f32 to vector<8xf32>
                    %51 = vector.fma %50, %34, %arg14 : vector<8xf32>
                    %52 = arith.addi %arg8, %c1 : index
                    %subview_17 = memref.subview %subview_13[0, 0, %52] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %53 = memref.load %subview_17[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %54 = affine.apply #map5(%arg8)
                    %55 = vector.transfer_read %alloc_6[%16, %c0, %54, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<8xf32>
                    %56 = vector.broadcast %53 : f32 to vector<8xf32>
                    %57 = vector.fma %56, %55, %36 : vector<8xf32>
                    %58 = memref.load %subview_17[%c0, %7, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %59 = vector.broadcast %58 : f32 to vector<8xf32>
                    %60 = vector.fma %59, %55, %39 : vector<8xf32>
                    %61 = memref.load %subview_17[%c0, %8, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %62 = vector.broadcast %61 : f32 to vector<8xf32>
                    %63 = vector.fma %62, %55, %42 : vector<8xf32>
                    %64 = memref.load %subview_17[%c0, %9, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %65 = vector.broadcast %64 : f32 to vector<8xf32>
                    %66 = vector.fma %65, %55, %45 : vector<8xf32>
                    %67 = memref.load %subview_17[%c0, %10, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %68 = vector.broadcast %67 : f32 to vector<8xf32>
                    %69 = vector.fma %68, %55, %48 : vector<8xf32>
                    %70 = memref.load %subview_17[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %71 = vector.broadcast %70 : f32 to vector<8xf32>
                    %72 = vector.fma %71, %55, %51 : vector<8xf32>
                    %73 = arith.addi %arg8, %c2 : index
                    %subview_18 = memref.subview %subview_13[0, 0, %73] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %74 = memref.load %subview_18[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %75 = affine.apply #map6(%arg8)
                    %76 = vector.transfer_read %alloc_6[%16, %c0, %75, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<8xf32>
                    %77 = vector.broadcast %74 : f32 to vector<8xf32>
                    %78 = vector.fma %77, %76, %57 : vector<8xf32>
                    %79 = memref.load %subview_18[%c0, %7, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %80 = vector.broadcast %79 : f32 to vector<8xf32>
                    %81 = vector.fma %80, %76, %60 : vector<8xf32>
                    %82 = memref.load %subview_18[%c0, %8, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %83 = vector.broadcast %82 : f32 to vector<8xf32>
                    %84 = vector.fma %83, %76, %63 : vector<8xf32>
                    %85 = memref.load %subview_18[%c0, %9, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %86 = vector.broadcast %85 : f32 to vector<8xf32>
                    %87 = vector.fma %86, %76, %66 : vector<8xf32>
                    %88 = memref.load %subview_18[%c0, %10, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %89 = vector.broadcast %88 : f32 to vector<8xf32>
                    %90 = vector.fma %89, %76, %69 : vector<8xf32>
                    %91 = memref.load %subview_18[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %92 = vector.broadcast %91 : f32 to vector<8xf32>
                    %93 = vector.fma %92, %76, %72 : vector<8xf32>
                    %94 = arith.addi %arg8, %c3 : index
                    %subview_19 = memref.subview %subview_13[0, 0, %94] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %95 = memref.load %subview_19[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %96 = affine.apply #map7(%arg8)
                    %97 = vector.transfer_read %alloc_6[%16, %c0, %96, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<8xf32>
                    %98 = vector.broadcast %95 : f32 to vector<8xf32>
                    %99 = vector.fma %98, %97, %78 : vector<8xf32>
                    %100 = memref.load %subview_19[%c0, %7, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %101 = vector.broadcast %100 : f32 to vector<8xf32>
                    %102 = vector.fma %101, %97, %81 : vector<8xf32>
                    %103 = memref.load %subview_19[%c0, %8, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %104 = vector.broadcast %103 : f32 to vector<8xf32>
                    %105 = vector.fma %104, %97, %84 : vector<8xf32>
                    %106 = memref.load %subview_19[%c0, %9, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %107 = vector.broadcast %106 : f32 to vector<8xf32>
                    %108 = vector.fma %107, %97, %87 : vector<8xf32>
                    %109 = memref.load %subview_19[%c0, %10, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %110 = vector.broadcast %109 : f32 to vector<8xf32>
                    %111 = vector.fma %110, %97, %90 : vector<8xf32>
                    %112 = memref.load %subview_19[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %113 = vector.broadcast %112 : f32 to vector<8xf32>
                    %114 = vector.fma %113, %97, %93 : vector<8xf32>
                    scf.yield %99, %102, %105, %108, %111, %114 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %20:6 = scf.for %arg8 = %15 to %1 step %c1 iter_args(%arg9 = %19#0, %arg10 = %19#1, %arg11 = %19#2, %arg12 = %19#3, %arg13 = %19#4, %arg14 = %19#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %subview_16 = memref.subview %subview_13[0, 0, %arg8] [1, %2, 1] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %33 = memref.load %subview_16[%c0, %c0, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %34 = vector.transfer_read %alloc_6[%16, %c0, %arg8, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<8x1x256x16xf32>, vector<8xf32>
                    %35 = vector.broadcast %33 : f32 to vector<8xf32>
                    %36 = vector.fma %35, %34, %arg9 : vector<8xf32>
                    %37 = memref.load %subview_16[%c0, %7, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %38 = vector.broadcast %37 : f32 to vector<8xf32>
                    %39 = vector.fma %38, %34, %arg10 : vector<8xf32>
                    %40 = memref.load %subview_16[%c0, %8, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %41 = vector.broadcast %40 : f32 to vector<8xf32>
                    %42 = vector.fma %41, %34, %arg11 : vector<8xf32>
                    %43 = memref.load %subview_16[%c0, %9, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %44 = vector.broadcast %43 : f32 to vector<8xf32>
                    %45 = vector.fma %44, %34, %arg12 : vector<8xf32>
                    %46 = memref.load %subview_16[%c0, %10, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %47 = vector.broadcast %46 : f32 to vector<8xf32>
                    %48 = vector.fma %47, %34, %arg13 : vector<8xf32>
                    %49 = memref.load %subview_16[%c0, %11, %c0] : memref<1x?x1xf32, strided<[?, ?, 1], offset: ?>>
                    %50 = vector.broadcast %49 : f32 to vector<8xf32>
                    %51 = vector.fma %50, %34, %arg14 : vector<8xf32>
                    scf.yield %36, %39, %42, %45, %48, %51 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %21 = vector.transfer_read %subview_15[%c0, %c0, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                  %22 = arith.addf %21, %20#0 : vector<8xf32>
                  %23 = vector.transfer_read %subview_15[%c0, %7, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                  %24 = arith.addf %23, %20#1 : vector<8xf32>
                  %25 = vector.transfer_read %subview_15[%c0, %8, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                  %26 = arith.addf %25, %20#2 : vector<8xf32>
                  %27 = vector.transfer_read %subview_15[%c0, %9, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                  %28 = arith.addf %27, %20#3 : vector<8xf32>
                  %29 = vector.transfer_read %subview_15[%c0, %10, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                  %30 = arith.addf %29, %20#4 : vector<8xf32>
                  %31 = vector.transfer_read %subview_15[%c0, %11, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>, vector<8xf32>
                  %32 = arith.addf %31, %20#5 : vector<8xf32>
                  vector.transfer_write %22, %subview_15[%c0, %c0, %arg7], %18 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                  vector.transfer_write %24, %subview_15[%c0, %7, %arg7], %18 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                  vector.transfer_write %26, %subview_15[%c0, %8, %arg7], %18 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                  vector.transfer_write %28, %subview_15[%c0, %9, %arg7], %18 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                  vector.transfer_write %30, %subview_15[%c0, %10, %arg7], %18 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
                  vector.transfer_write %32, %subview_15[%c0, %11, %arg7], %18 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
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
