// Written by `make golden`: schedules/matmul_small.sched on kernels/matmul.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0, 16)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 6)>
#map2 = affine_map<(d0) -> (1, d0 - 1)>
#map3 = affine_map<(d0) -> (2, d0 - 1)>
#map4 = affine_map<(d0) -> (3, d0 - 1)>
#map5 = affine_map<(d0) -> (4, d0 - 1)>
#map6 = affine_map<(d0, d1) -> (8, d0 - d1)>
module {
  func.func @matmul(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) -> memref<?x?xf32> {
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_0 = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %cst_1 = arith.constant dense<0.000000e+00> : vector<8xf32>
    %cst_2 = arith.constant dense<0.000000e+00> : vector<16xf32>
    %c8 = arith.constant 8 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c6 = arith.constant 6 : index
    %c16 = arith.constant 16 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_3 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_4 = memref.dim %arg1, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_4) {alignment = 64 : i64} : memref<?x?xf32>
    %dim_5 = memref.dim %arg1, %c0 : memref<?x?xf32>
    %dim_6 = memref.dim %arg0, %c1 : memref<?x?xf32>
    scf.for %arg2 = %c0 to %dim_4 step %c16 {
      %0 = affine.min #map(%arg2)[%dim_4]
      %subview = memref.subview %arg1[0, %arg2] [%dim_5, %0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_7 = memref.subview %alloc[0, %arg2] [%dim, %0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %1 = arith.cmpi eq, %0, %c16 : index
      scf.for %arg3 = %c0 to %dim step %c6 {
        %2 = affine.min #map1(%arg3)[%dim]
        %subview_8 = memref.subview %arg0[%arg3, 0] [%2, %dim_6] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %subview_7[%arg3, 0] [%2, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %3 = arith.cmpi eq, %2, %c6 : index
        %4 = arith.andi %3, %1 : i1
        scf.if %4 {
          vector.transfer_write %cst_2, %subview_9[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %cst_2, %subview_9[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %cst_2, %subview_9[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %cst_2, %subview_9[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %cst_2, %subview_9[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %cst_2, %subview_9[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          %5:6 = scf.for %arg4 = %c0 to %dim_6 step %c1 iter_args(%arg5 = %cst_0, %arg6 = %cst_0, %arg7 = %cst_0, %arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
            %subview_10 = memref.subview %subview_8[0, %arg4] [%2, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
            %subview_11 = memref.subview %subview[%arg4, 0] [1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
            %18 = memref.load %subview_10[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %19 = vector.transfer_read %subview_11[%c0, %c0], %cst_3 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
            %20 = vector.broadcast %18 : f32 to vector<16xf32>
            %21 = vector.fma %20, %19, %arg5 : vector<16xf32>
            %22 = memref.load %subview_10[%c1, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %23 = vector.broadcast %22 : f32 to vector<16xf32>
            %24 = vector.fma %23, %19, %arg6 : vector<16xf32>
            %25 = memref.load %subview_10[%c2, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %26 = vector.broadcast %25 : f32 to vector<16xf32>
            %27 = vector.fma %26, %19, %arg7 : vector<16xf32>
            %28 = memref.load %subview_10[%c3, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %29 = vector.broadcast %28 : f32 to vector<16xf32>
            %30 = vector.fma %29, %19, %arg8 : vector<16xf32>
            %31 = memref.load %subview_10[%c4, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %32 = vector.broadcast %31 : f32 to vector<16xf32>
            %33 = vector.fma %32, %19, %arg9 : vector<16xf32>
            %34 = memref.load %subview_10[%c5, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %35 = vector.broadcast %34 : f32 to vector<16xf32>
            %36 = vector.fma %35, %19, %arg10 : vector<16xf32>
            scf.yield %21, %24, %27, %30, %33, %36 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
          }
          %6 = vector.transfer_read %subview_9[%c0, %c0], %cst_3 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %7 = arith.addf %6, %5#0 : vector<16xf32>
          %8 = vector.transfer_read %subview_9[%c1, %c0], %cst_3 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %9 = arith.addf %8, %5#1 : vector<16xf32>
          %10 = vector.transfer_read %subview_9[%c2, %c0], %cst_3 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %11 = arith.addf %10, %5#2 : vector<16xf32>
          %12 = vector.transfer_read %subview_9[%c3, %c0], %cst_3 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %13 = arith.addf %12, %5#3 : vector<16xf32>
          %14 = vector.transfer_read %subview_9[%c4, %c0], %cst_3 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %15 = arith.addf %14, %5#4 : vector<16xf32>
          %16 = vector.transfer_read %subview_9[%c5, %c0], %cst_3 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %17 = arith.addf %16, %5#5 : vector<16xf32>
          vector.transfer_write %7, %subview_9[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %9, %subview_9[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %11, %subview_9[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %13, %subview_9[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %15, %subview_9[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %17, %subview_9[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
        } else {
          %5 = affine.min #map2(%2)
          %6 = affine.min #map3(%2)
          %7 = affine.min #map4(%2)
          %8 = affine.min #map5(%2)
          %9 = arith.subi %2, %c1 : index
          scf.for %arg4 = %c0 to %0 step %c8 {
            %12 = affine.min #map6(%0, %arg4)
            %13 = vector.create_mask %12 : vector<8xi1>
            vector.transfer_write %cst_1, %subview_9[%c0, %arg4], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_9[%5, %arg4], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_9[%6, %arg4], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_9[%7, %arg4], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_9[%8, %arg4], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_9[%9, %arg4], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          }
          %10 = arith.remui %dim_6, %c4 : index
          %11 = arith.subi %dim_6, %10 : index
          scf.for %arg4 = %c0 to %0 step %c8 {
            %12 = affine.min #map6(%0, %arg4)
            %13 = vector.create_mask %12 : vector<8xi1>
            %14:6 = scf.for %arg5 = %c0 to %11 step %c4 iter_args(%arg6 = %cst, %arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
              %subview_10 = memref.subview %subview_8[0, %arg5] [%2, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
              %subview_11 = memref.subview %subview[%arg5, 0] [1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
              %28 = memref.load %subview_10[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %29 = vector.transfer_read %subview_11[%c0, %arg4], %cst_3, %13 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %30 = vector.broadcast %28 : f32 to vector<8xf32>
              %31 = vector.fma %30, %29, %arg6 : vector<8xf32>
              %32 = memref.load %subview_10[%5, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %33 = vector.broadcast %32 : f32 to vector<8xf32>
              %34 = vector.fma %33, %29, %arg7 : vector<8xf32>
              %35 = memref.load %subview_10[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %36 = vector.broadcast %35 : f32 to vector<8xf32>
              %37 = vector.fma %36, %29, %arg8 : vector<8xf32>
              %38 = memref.load %subview_10[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %39 = vector.broadcast %38 : f32 to vector<8xf32>
              %40 = vector.fma %39, %29, %arg9 : vector<8xf32>
              %41 = memref.load %subview_10[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %42 = vector.broadcast %41 : f32 to vector<8xf32>
              %43 = vector.fma %42, %29, %arg10 : vector<8xf32>
              %44 = memref.load %subview_10[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %45 = vector.broadcast %44 : f32 to vector<8xf32>
              %46 = vector.fma %45, %29, %arg11 : vector<8xf32>
              %47 = arith.addi %arg5, %c1 : index
              %subview_12 = memref.subview %subview_8[0, %47] [%2, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
              %subview_13 = memref.subview %subview[%47, 0] [1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
              %48 = memref.load %subview_12[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %49 = vector.transfer_read %subview_13[%c0, %arg4], %cst_3, %13 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %50 = vector.broadcast %48 : f32 to vector<8xf32>
              %51 = vector.fma %50, %49, %31 : vector<8xf32>
              %52 = memref.load %subview_12[%5, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %53 = vector.broadcast %52 : f32 to vector<8xf32>
              %54 = vector.fma %53, %49, %34 : vector<8xf32>
              %55 = memref.load %subview_12[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %56 = vector.broadcast %55 : f32 to vector<8xf32>
              %57 = vector.fma %56, %49, %37 : vector<8xf32>
              %58 = memref.load %subview_12[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %59 = vector.broadcast %58 : f32 to vector<8xf32>
              %60 = vector.fma %59, %49, %40 : vector<8xf32>
              %61 = memref.load %subview_12[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %62 = vector.broadcast %61 : f32 to vector<8xf32>
              %63 = vector.fma %62, %49, %43 : vector<8xf32>
              %64 = memref.load %subview_12[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %65 = vector.broadcast %64 : f32 to vector<8xf32>
              %66 = vector.fma %65, %49, %46 : vector<8xf32>
              %67 = arith.addi %arg5, %c2 : index
              %subview_14 = memref.subview %subview_8[0, %67] [%2, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
              %subview_15 = memref.subview %subview[%67, 0] [1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
              %68 = memref.load %subview_14[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %69 = vector.transfer_read %subview_15[%c0, %arg4], %cst_3, %13 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %70 = vector.broadcast %68 : f32 to vector<8xf32>
              %71 = vector.fma %70, %69, %51 : vector<8xf32>
              %72 = memref.load %subview_14[%5, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %73 = vector.broadcast %72 : f32 to vector<8xf32>
              %74 = vector.fma %73, %69, %54 : vector<8xf32>
              %75 = memref.load %subview_14[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %76 = vector.broadcast %75 : f32 to vector<8xf32>
              %77 = vector.fma %76, %69, %57 : vector<8xf32>
              %78 = memref.load %subview_14[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %79 = vector.broadcast %78 : f32 to vector<8xf32>
              %80 = vector.fma %79, %69, %60 : vector<8xf32>
              %81 = memref.load %subview_14[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %82 = vector.broadcast %81 : f32 to vector<8xf32>
              %83 = vector.fma %82, %69, %63 : vector<8xf32>
              %84 = memref.load %subview_14[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %85 = vector.broadcast %84 : f32 to vector<8xf32>
              %86 = vector.fma %85, %69, %66 : vector<8xf32>
              %87 = arith.addi %arg5, %c3 : index
              %subview_16 = memref.subview %subview_8[0, %87] [%2, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
              %subview_17 = memref.subview %subview[%87, 0] [1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
              %88 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %89 = vector.transfer_read %subview_17[%c0, %arg4], %cst_3, %13 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %90 = vector.broadcast %88 : f32 to vector<8xf32>
              %91 = vector.fma %90, %89, %71 : vector<8xf32>
              %92 = memref.load %subview_16[%5, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %93 = vector.broadcast %92 : f32 to vector<8xf32>
              %94 = vector.fma %93, %89, %74 : vector<8xf32>
              %95 = memref.load %subview_16[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %96 = vector.broadcast %95 : f32 to vector<8xf32>
              %97 = vector.fma %96, %89, %77 : vector<8xf32>
              %98 = memref.load %subview_16[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %99 = vector.broadcast %98 : f32 to vector<8xf32>
              %100 = vector.fma %99, %89, %80 : vector<8xf32>
              %101 = memref.load %subview_16[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %102 = vector.broadcast %101 : f32 to vector<8xf32>
              %103 = vector.fma %102, %89, %83 : vector<8xf32>
              %104 = memref.load %subview_16[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %105 = vector.broadcast %104 : f32 to vector<8xf32>
              %106 = vector.fma %105, %89, %86 : vector<8xf32>
              scf.yield %91, %94, %97, %100, %103, %106 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
            }
            %15:6 = scf.for %arg5 = %11 to %dim_6 step %c1 iter_args(%arg6 = %14#0, %arg7 = %14#1, %arg8 = %14#2, %arg9 = %14#3, %arg10 = %14#4, %arg11 = %14#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
              %subview_10 = memref.subview %subview_8[0, %arg5] [%2, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
              %subview_11 = memref.subview %subview[%arg5, 0] [1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
              %28 = memref.load %subview_10[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %29 = vector.transfer_read %subview_11[%c0, %arg4], %cst_3, %13 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %30 = vector.broadcast %28 : f32 to vector<8xf32>
              %31 = vector.fma %30, %29, %arg6 : vector<8xf32>
              %32 = memref.load %subview_10[%5, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %33 = vector.broadcast %32 : f32 to vector<8xf32>
              %34 = vector.fma %33, %29, %arg7 : vector<8xf32>
              %35 = memref.load %subview_10[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %36 = vector.broadcast %35 : f32 to vector<8xf32>
              %37 = vector.fma %36, %29, %arg8 : vector<8xf32>
              %38 = memref.load %subview_10[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %39 = vector.broadcast %38 : f32 to vector<8xf32>
              %40 = vector.fma %39, %29, %arg9 : vector<8xf32>
              %41 = memref.load %subview_10[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %42 = vector.broadcast %41 : f32 to vector<8xf32>
              %43 = vector.fma %42, %29, %arg10 : vector<8xf32>
              %44 = memref.load %subview_10[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %45 = vector.broadcast %44 : f32 to vector<8xf32>
              %46 = vector.fma %45, %29, %arg11 : vector<8xf32>
              scf.yield %31, %34, %37, %40, %43, %46 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
            }
            %16 = vector.transfer_read %subview_9[%c0, %arg4], %cst_3, %13 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %17 = arith.addf %16, %15#0 : vector<8xf32>
            %18 = vector.transfer_read %subview_9[%5, %arg4], %cst_3, %13 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %19 = arith.addf %18, %15#1 : vector<8xf32>
            %20 = vector.transfer_read %subview_9[%6, %arg4], %cst_3, %13 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %21 = arith.addf %20, %15#2 : vector<8xf32>
            %22 = vector.transfer_read %subview_9[%7, %arg4], %cst_3, %13 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %23 = arith.addf %22, %15#3 : vector<8xf32>
            %24 = vector.transfer_read %subview_9[%8, %arg4], %cst_3, %13 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %25 = arith.addf %24, %15#4 : vector<8xf32>
            %26 = vector.transfer_read %subview_9[%9, %arg4], %cst_3, %13 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %27 = arith.addf %26, %15#5 : vector<8xf32>
            vector.transfer_write %17, %subview_9[%c0, %arg4], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %19, %subview_9[%5, %arg4], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %21, %subview_9[%6, %arg4], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %23, %subview_9[%7, %arg4], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %25, %subview_9[%8, %arg4], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %27, %subview_9[%9, %arg4], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          }
        }
      }
    }
    return %alloc : memref<?x?xf32>
  }
}
