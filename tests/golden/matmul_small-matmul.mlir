// Written by `make golden`: schedules/matmul_small.sched on kernels/matmul.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0, 16)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 6)>
#map2 = affine_map<(d0) -> (1, d0 - 1)>
#map3 = affine_map<(d0) -> (2, d0 - 1)>
#map4 = affine_map<(d0) -> (3, d0 - 1)>
#map5 = affine_map<(d0) -> (4, d0 - 1)>
#map6 = affine_map<(d0) -> (5, d0 - 1)>
#map7 = affine_map<(d0, d1) -> (8, d0 - d1)>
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
          %9 = affine.min #map6(%2)
          scf.for %arg4 = %c0 to %0 step %c8 {
            %14 = affine.min #map7(%0, %arg4)
            %15 = vector.create_mask %14 : vector<8xi1>
            vector.transfer_write %cst_1, %subview_9[%c0, %arg4], %15 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_9[%5, %arg4], %15 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_9[%6, %arg4], %15 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_9[%7, %arg4], %15 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_9[%8, %arg4], %15 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_9[%9, %arg4], %15 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          }
          %10 = arith.cmpi sgt, %dim_6, %c0 : index
          %11 = arith.select %10, %dim_6, %c0 : index
          %12 = arith.remui %11, %c4 : index
          %13 = arith.subi %11, %12 : index
          scf.for %arg4 = %c0 to %0 step %c8 {
            %14 = affine.min #map7(%0, %arg4)
            %15 = vector.create_mask %14 : vector<8xi1>
            %16:6 = scf.for %arg5 = %c0 to %13 step %c4 iter_args(%arg6 = %cst, %arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
              %subview_10 = memref.subview %subview_8[0, %arg5] [%2, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
              %subview_11 = memref.subview %subview[%arg5, 0] [1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
              %30 = memref.load %subview_10[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %31 = vector.transfer_read %subview_11[%c0, %arg4], %cst_3, %15 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %32 = vector.broadcast %30 : f32 to vector<8xf32>
              %33 = vector.fma %32, %31, %arg6 : vector<8xf32>
              %34 = memref.load %subview_10[%5, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %35 = vector.broadcast %34 : f32 to vector<8xf32>
              %36 = vector.fma %35, %31, %arg7 : vector<8xf32>
              %37 = memref.load %subview_10[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %38 = vector.broadcast %37 : f32 to vector<8xf32>
              %39 = vector.fma %38, %31, %arg8 : vector<8xf32>
              %40 = memref.load %subview_10[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %41 = vector.broadcast %40 : f32 to vector<8xf32>
              %42 = vector.fma %41, %31, %arg9 : vector<8xf32>
              %43 = memref.load %subview_10[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %44 = vector.broadcast %43 : f32 to vector<8xf32>
              %45 = vector.fma %44, %31, %arg10 : vector<8xf32>
              %46 = memref.load %subview_10[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %47 = vector.broadcast %46 : f32 to vector<8xf32>
              %48 = vector.fma %47, %31, %arg11 : vector<8xf32>
              %49 = arith.addi %arg5, %c1 : index
              %subview_12 = memref.subview %subview_8[0, %49] [%2, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
              %subview_13 = memref.subview %subview[%49, 0] [1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
              %50 = memref.load %subview_12[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %51 = vector.transfer_read %subview_13[%c0, %arg4], %cst_3, %15 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %52 = vector.broadcast %50 : f32 to vector<8xf32>
              %53 = vector.fma %52, %51, %33 : vector<8xf32>
              %54 = memref.load %subview_12[%5, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %55 = vector.broadcast %54 : f32 to vector<8xf32>
              %56 = vector.fma %55, %51, %36 : vector<8xf32>
              %57 = memref.load %subview_12[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %58 = vector.broadcast %57 : f32 to vector<8xf32>
              %59 = vector.fma %58, %51, %39 : vector<8xf32>
              %60 = memref.load %subview_12[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %61 = vector.broadcast %60 : f32 to vector<8xf32>
              %62 = vector.fma %61, %51, %42 : vector<8xf32>
              %63 = memref.load %subview_12[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %64 = vector.broadcast %63 : f32 to vector<8xf32>
              %65 = vector.fma %64, %51, %45 : vector<8xf32>
              %66 = memref.load %subview_12[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %67 = vector.broadcast %66 : f32 to vector<8xf32>
              %68 = vector.fma %67, %51, %48 : vector<8xf32>
              %69 = arith.addi %arg5, %c2 : index
              %subview_14 = memref.subview %subview_8[0, %69] [%2, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
              %subview_15 = memref.subview %subview[%69, 0] [1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
              %70 = memref.load %subview_14[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %71 = vector.transfer_read %subview_15[%c0, %arg4], %cst_3, %15 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %72 = vector.broadcast %70 : f32 to vector<8xf32>
              %73 = vector.fma %72, %71, %53 : vector<8xf32>
              %74 = memref.load %subview_14[%5, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %75 = vector.broadcast %74 : f32 to vector<8xf32>
              %76 = vector.fma %75, %71, %56 : vector<8xf32>
              %77 = memref.load %subview_14[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %78 = vector.broadcast %77 : f32 to vector<8xf32>
              %79 = vector.fma %78, %71, %59 : vector<8xf32>
              %80 = memref.load %subview_14[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %81 = vector.broadcast %80 : f32 to vector<8xf32>
              %82 = vector.fma %81, %71, %62 : vector<8xf32>
              %83 = memref.load %subview_14[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %84 = vector.broadcast %83 : f32 to vector<8xf32>
              %85 = vector.fma %84, %71, %65 : vector<8xf32>
              %86 = memref.load %subview_14[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %87 = vector.broadcast %86 : f32 to vector<8xf32>
              %88 = vector.fma %87, %71, %68 : vector<8xf32>
              %89 = arith.addi %arg5, %c3 : index
              %subview_16 = memref.subview %subview_8[0, %89] [%2, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
              %subview_17 = memref.subview %subview[%89, 0] [1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
              %90 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %91 = vector.transfer_read %subview_17[%c0, %arg4], %cst_3, %15 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %92 = vector.broadcast %90 : f32 to vector<8xf32>
              %93 = vector.fma %92, %91, %73 : vector<8xf32>
              %94 = memref.load %subview_16[%5, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %95 = vector.broadcast %94 : f32 to vector<8xf32>
              %96 = vector.fma %95, %91, %76 : vector<8xf32>
              %97 = memref.load %subview_16[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %98 = vector.broadcast %97 : f32 to vector<8xf32>
              %99 = vector.fma %98, %91, %79 : vector<8xf32>
              %100 = memref.load %subview_16[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %101 = vector.broadcast %100 : f32 to vector<8xf32>
              %102 = vector.fma %101, %91, %82 : vector<8xf32>
              %103 = memref.load %subview_16[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %104 = vector.broadcast %103 : f32 to vector<8xf32>
              %105 = vector.fma %104, %91, %85 : vector<8xf32>
              %106 = memref.load %subview_16[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %107 = vector.broadcast %106 : f32 to vector<8xf32>
              %108 = vector.fma %107, %91, %88 : vector<8xf32>
              scf.yield %93, %96, %99, %102, %105, %108 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
            }
            %17:6 = scf.for %arg5 = %13 to %dim_6 step %c1 iter_args(%arg6 = %16#0, %arg7 = %16#1, %arg8 = %16#2, %arg9 = %16#3, %arg10 = %16#4, %arg11 = %16#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
              %subview_10 = memref.subview %subview_8[0, %arg5] [%2, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
              %subview_11 = memref.subview %subview[%arg5, 0] [1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
              %30 = memref.load %subview_10[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %31 = vector.transfer_read %subview_11[%c0, %arg4], %cst_3, %15 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %32 = vector.broadcast %30 : f32 to vector<8xf32>
              %33 = vector.fma %32, %31, %arg6 : vector<8xf32>
              %34 = memref.load %subview_10[%5, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %35 = vector.broadcast %34 : f32 to vector<8xf32>
              %36 = vector.fma %35, %31, %arg7 : vector<8xf32>
              %37 = memref.load %subview_10[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %38 = vector.broadcast %37 : f32 to vector<8xf32>
              %39 = vector.fma %38, %31, %arg8 : vector<8xf32>
              %40 = memref.load %subview_10[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %41 = vector.broadcast %40 : f32 to vector<8xf32>
              %42 = vector.fma %41, %31, %arg9 : vector<8xf32>
              %43 = memref.load %subview_10[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %44 = vector.broadcast %43 : f32 to vector<8xf32>
              %45 = vector.fma %44, %31, %arg10 : vector<8xf32>
              %46 = memref.load %subview_10[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %47 = vector.broadcast %46 : f32 to vector<8xf32>
              %48 = vector.fma %47, %31, %arg11 : vector<8xf32>
              scf.yield %33, %36, %39, %42, %45, %48 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
            }
            %18 = vector.transfer_read %subview_9[%c0, %arg4], %cst_3, %15 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %19 = arith.addf %18, %17#0 : vector<8xf32>
            %20 = vector.transfer_read %subview_9[%5, %arg4], %cst_3, %15 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %21 = arith.addf %20, %17#1 : vector<8xf32>
            %22 = vector.transfer_read %subview_9[%6, %arg4], %cst_3, %15 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %23 = arith.addf %22, %17#2 : vector<8xf32>
            %24 = vector.transfer_read %subview_9[%7, %arg4], %cst_3, %15 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %25 = arith.addf %24, %17#3 : vector<8xf32>
            %26 = vector.transfer_read %subview_9[%8, %arg4], %cst_3, %15 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %27 = arith.addf %26, %17#4 : vector<8xf32>
            %28 = vector.transfer_read %subview_9[%9, %arg4], %cst_3, %15 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %29 = arith.addf %28, %17#5 : vector<8xf32>
            vector.transfer_write %19, %subview_9[%c0, %arg4], %15 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %21, %subview_9[%5, %arg4], %15 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %23, %subview_9[%6, %arg4], %15 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %25, %subview_9[%7, %arg4], %15 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %27, %subview_9[%8, %arg4], %15 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %29, %subview_9[%9, %arg4], %15 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          }
        }
      }
    }
    return %alloc : memref<?x?xf32>
  }
}
