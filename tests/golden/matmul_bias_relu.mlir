// Written by `make golden`: schedules/matmul_bias_relu.sched on kernels/matmul_bias_relu.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0, 72)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 8)>
#map2 = affine_map<(d0, d1) -> (24, d0 - d1)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0, 4)>
#map4 = affine_map<(d0) -> (1, d0 - 1)>
#map5 = affine_map<(d0) -> (2, d0 - 1)>
#map6 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map7 = affine_map<(d0, d1) -> (d0 + d1)>
module {
  func.func @matmul_bias_relu(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?xf32>) -> memref<?x?xf32> {
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_0 = arith.constant dense<0.000000e+00> : vector<8xf32>
    %c16 = arith.constant 16 : index
    %c8 = arith.constant 8 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c24 = arith.constant 24 : index
    %c4 = arith.constant 4 : index
    %c72 = arith.constant 72 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_1 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_2 = memref.dim %arg1, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_2) {alignment = 64 : i64} : memref<?x?xf32>
    %dim_3 = memref.dim %arg1, %c0 : memref<?x?xf32>
    %dim_4 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %alloc_5 = memref.alloc(%dim_3) {alignment = 64 : i64} : memref<3x?x24xf32>
    scf.for %arg3 = %c0 to %dim_2 step %c72 {
      %0 = affine.min #map(%arg3)[%dim_2]
      %subview = memref.subview %arg1[0, %arg3] [%dim_3, %0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_6 = memref.subview %alloc[0, %arg3] [%dim, %0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      scf.for %arg4 = %c0 to %dim_3 step %c8 {
        %1 = affine.min #map1(%arg4)[%dim_3]
        %subview_7 = memref.subview %subview[%arg4, 0] [%1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.for %arg5 = %c0 to %0 step %c24 {
          %2 = affine.min #map2(%0, %arg5)
          %subview_8 = memref.subview %subview_7[0, %arg5] [%1, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %3 = arith.divui %arg5, %c24 : index
          %subview_9 = memref.subview %alloc_5[%3, %arg4, 0] [1, %1, %2] [1, 1, 1] : memref<3x?x24xf32> to memref<?x?xf32, strided<[24, 1], offset: ?>>
          linalg.copy ins(%subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_9 : memref<?x?xf32, strided<[24, 1], offset: ?>>)
        }
      }
      scf.for %arg4 = %c0 to %dim step %c4 {
        %1 = affine.min #map3(%arg4)[%dim]
        %subview_7 = memref.subview %arg0[%arg4, 0] [%1, %dim_4] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_8 = memref.subview %subview_6[%arg4, 0] [%1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %2 = arith.cmpi eq, %1, %c4 : index
        scf.for %arg5 = %c0 to %0 step %c24 {
          %3 = affine.min #map2(%0, %arg5)
          %subview_9 = memref.subview %subview_8[0, %arg5] [%1, %3] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %4 = arith.cmpi eq, %3, %c24 : index
          %5 = arith.andi %2, %4 : i1
          scf.if %5 {
            vector.transfer_write %cst_0, %subview_9[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_9[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_9[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_9[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_9[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_9[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_9[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_9[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_9[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_9[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_9[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_9[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            %7 = arith.divui %arg5, %c24 : index
            %8:12 = scf.for %arg6 = %c0 to %dim_4 step %c1 iter_args(%arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
              %subview_11 = memref.subview %subview_7[0, %arg6] [%1, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
              %33 = memref.load %subview_11[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %34 = vector.transfer_read %alloc_5[%7, %arg6, %c0], %cst_1 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
              %35 = vector.broadcast %33 : f32 to vector<8xf32>
              %36 = vector.fma %35, %34, %arg7 : vector<8xf32>
              %37 = vector.transfer_read %alloc_5[%7, %arg6, %c8], %cst_1 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
              %38 = vector.fma %35, %37, %arg8 : vector<8xf32>
              %39 = vector.transfer_read %alloc_5[%7, %arg6, %c16], %cst_1 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
              %40 = vector.fma %35, %39, %arg9 : vector<8xf32>
              %41 = memref.load %subview_11[%c1, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %42 = vector.broadcast %41 : f32 to vector<8xf32>
              %43 = vector.fma %42, %34, %arg10 : vector<8xf32>
              %44 = vector.fma %42, %37, %arg11 : vector<8xf32>
              %45 = vector.fma %42, %39, %arg12 : vector<8xf32>
              %46 = memref.load %subview_11[%c2, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %47 = vector.broadcast %46 : f32 to vector<8xf32>
              %48 = vector.fma %47, %34, %arg13 : vector<8xf32>
              %49 = vector.fma %47, %37, %arg14 : vector<8xf32>
              %50 = vector.fma %47, %39, %arg15 : vector<8xf32>
              %51 = memref.load %subview_11[%c3, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %52 = vector.broadcast %51 : f32 to vector<8xf32>
              %53 = vector.fma %52, %34, %arg16 : vector<8xf32>
              %54 = vector.fma %52, %37, %arg17 : vector<8xf32>
              %55 = vector.fma %52, %39, %arg18 : vector<8xf32>
              scf.yield %36, %38, %40, %43, %44, %45, %48, %49, %50, %53, %54, %55 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
            }
            %9 = vector.transfer_read %subview_9[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %10 = arith.addf %9, %8#0 : vector<8xf32>
            %11 = vector.transfer_read %subview_9[%c0, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %12 = arith.addf %11, %8#1 : vector<8xf32>
            %13 = vector.transfer_read %subview_9[%c0, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %14 = arith.addf %13, %8#2 : vector<8xf32>
            %15 = vector.transfer_read %subview_9[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %16 = arith.addf %15, %8#3 : vector<8xf32>
            %17 = vector.transfer_read %subview_9[%c1, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %18 = arith.addf %17, %8#4 : vector<8xf32>
            %19 = vector.transfer_read %subview_9[%c1, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %20 = arith.addf %19, %8#5 : vector<8xf32>
            %21 = vector.transfer_read %subview_9[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %22 = arith.addf %21, %8#6 : vector<8xf32>
            %23 = vector.transfer_read %subview_9[%c2, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %24 = arith.addf %23, %8#7 : vector<8xf32>
            %25 = vector.transfer_read %subview_9[%c2, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %26 = arith.addf %25, %8#8 : vector<8xf32>
            %27 = vector.transfer_read %subview_9[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %28 = arith.addf %27, %8#9 : vector<8xf32>
            %29 = vector.transfer_read %subview_9[%c3, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %30 = arith.addf %29, %8#10 : vector<8xf32>
            %31 = vector.transfer_read %subview_9[%c3, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %32 = arith.addf %31, %8#11 : vector<8xf32>
            vector.transfer_write %10, %subview_9[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %12, %subview_9[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %14, %subview_9[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %16, %subview_9[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %18, %subview_9[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %20, %subview_9[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %22, %subview_9[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %24, %subview_9[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %26, %subview_9[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %28, %subview_9[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %30, %subview_9[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %32, %subview_9[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          } else {
            %7 = affine.min #map4(%1)
            %8 = affine.min #map5(%1)
            %9 = arith.subi %1, %c1 : index
            scf.for %arg6 = %c0 to %3 step %c8 {
              %13 = affine.min #map6(%3, %arg6)
              %14 = vector.create_mask %13 : vector<8xi1>
              vector.transfer_write %cst_0, %subview_9[%c0, %arg6], %14 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %cst_0, %subview_9[%7, %arg6], %14 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %cst_0, %subview_9[%8, %arg6], %14 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %cst_0, %subview_9[%9, %arg6], %14 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            }
            %10 = arith.remui %dim_4, %c4 : index
            %11 = arith.subi %dim_4, %10 : index
            %12 = arith.divui %arg5, %c24 : index
            scf.for %arg6 = %c0 to %3 step %c8 {
              %13 = affine.min #map6(%3, %arg6)
              %14 = vector.create_mask %13 : vector<8xi1>
              %15:4 = scf.for %arg7 = %c0 to %11 step %c4 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %subview_11 = memref.subview %subview_7[0, %arg7] [%1, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
                %25 = memref.load %subview_11[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %26 = vector.transfer_read %alloc_5[%12, %arg7, %arg6], %cst_1, %14 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
                %27 = vector.broadcast %25 : f32 to vector<8xf32>
                %28 = vector.fma %27, %26, %arg8 : vector<8xf32>
                %29 = memref.load %subview_11[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %30 = vector.broadcast %29 : f32 to vector<8xf32>
                %31 = vector.fma %30, %26, %arg9 : vector<8xf32>
                %32 = memref.load %subview_11[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %33 = vector.broadcast %32 : f32 to vector<8xf32>
                %34 = vector.fma %33, %26, %arg10 : vector<8xf32>
                %35 = memref.load %subview_11[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %36 = vector.broadcast %35 : f32 to vector<8xf32>
                %37 = vector.fma %36, %26, %arg11 : vector<8xf32>
                %38 = arith.addi %arg7, %c1 : index
                %subview_12 = memref.subview %subview_7[0, %38] [%1, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
                %39 = memref.load %subview_12[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %40 = vector.transfer_read %alloc_5[%12, %38, %arg6], %cst_1, %14 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
                %41 = vector.broadcast %39 : f32 to vector<8xf32>
                %42 = vector.fma %41, %40, %28 : vector<8xf32>
                %43 = memref.load %subview_12[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %44 = vector.broadcast %43 : f32 to vector<8xf32>
                %45 = vector.fma %44, %40, %31 : vector<8xf32>
                %46 = memref.load %subview_12[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %47 = vector.broadcast %46 : f32 to vector<8xf32>
                %48 = vector.fma %47, %40, %34 : vector<8xf32>
                %49 = memref.load %subview_12[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %50 = vector.broadcast %49 : f32 to vector<8xf32>
                %51 = vector.fma %50, %40, %37 : vector<8xf32>
                %52 = arith.addi %arg7, %c2 : index
                %subview_13 = memref.subview %subview_7[0, %52] [%1, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
                %53 = memref.load %subview_13[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %54 = vector.transfer_read %alloc_5[%12, %52, %arg6], %cst_1, %14 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
                %55 = vector.broadcast %53 : f32 to vector<8xf32>
                %56 = vector.fma %55, %54, %42 : vector<8xf32>
                %57 = memref.load %subview_13[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %58 = vector.broadcast %57 : f32 to vector<8xf32>
                %59 = vector.fma %58, %54, %45 : vector<8xf32>
                %60 = memref.load %subview_13[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %61 = vector.broadcast %60 : f32 to vector<8xf32>
                %62 = vector.fma %61, %54, %48 : vector<8xf32>
                %63 = memref.load %subview_13[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %64 = vector.broadcast %63 : f32 to vector<8xf32>
                %65 = vector.fma %64, %54, %51 : vector<8xf32>
                %66 = arith.addi %arg7, %c3 : index
                %subview_14 = memref.subview %subview_7[0, %66] [%1, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
                %67 = memref.load %subview_14[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %68 = vector.transfer_read %alloc_5[%12, %66, %arg6], %cst_1, %14 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
                %69 = vector.broadcast %67 : f32 to vector<8xf32>
                %70 = vector.fma %69, %68, %56 : vector<8xf32>
                %71 = memref.load %subview_14[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %72 = vector.broadcast %71 : f32 to vector<8xf32>
                %73 = vector.fma %72, %68, %59 : vector<8xf32>
                %74 = memref.load %subview_14[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %75 = vector.broadcast %74 : f32 to vector<8xf32>
                %76 = vector.fma %75, %68, %62 : vector<8xf32>
                %77 = memref.load %subview_14[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %78 = vector.broadcast %77 : f32 to vector<8xf32>
                %79 = vector.fma %78, %68, %65 : vector<8xf32>
                scf.yield %70, %73, %76, %79 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
              }
              %16:4 = scf.for %arg7 = %11 to %dim_4 step %c1 iter_args(%arg8 = %15#0, %arg9 = %15#1, %arg10 = %15#2, %arg11 = %15#3) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %subview_11 = memref.subview %subview_7[0, %arg7] [%1, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
                %25 = memref.load %subview_11[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %26 = vector.transfer_read %alloc_5[%12, %arg7, %arg6], %cst_1, %14 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
                %27 = vector.broadcast %25 : f32 to vector<8xf32>
                %28 = vector.fma %27, %26, %arg8 : vector<8xf32>
                %29 = memref.load %subview_11[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %30 = vector.broadcast %29 : f32 to vector<8xf32>
                %31 = vector.fma %30, %26, %arg9 : vector<8xf32>
                %32 = memref.load %subview_11[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %33 = vector.broadcast %32 : f32 to vector<8xf32>
                %34 = vector.fma %33, %26, %arg10 : vector<8xf32>
                %35 = memref.load %subview_11[%9, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %36 = vector.broadcast %35 : f32 to vector<8xf32>
                %37 = vector.fma %36, %26, %arg11 : vector<8xf32>
                scf.yield %28, %31, %34, %37 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
              }
              %17 = vector.transfer_read %subview_9[%c0, %arg6], %cst_1, %14 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %18 = arith.addf %17, %16#0 : vector<8xf32>
              %19 = vector.transfer_read %subview_9[%7, %arg6], %cst_1, %14 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %20 = arith.addf %19, %16#1 : vector<8xf32>
              %21 = vector.transfer_read %subview_9[%8, %arg6], %cst_1, %14 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %22 = arith.addf %21, %16#2 : vector<8xf32>
              %23 = vector.transfer_read %subview_9[%9, %arg6], %cst_1, %14 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %24 = arith.addf %23, %16#3 : vector<8xf32>
              vector.transfer_write %18, %subview_9[%c0, %arg6], %14 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %20, %subview_9[%7, %arg6], %14 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %22, %subview_9[%8, %arg6], %14 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %24, %subview_9[%9, %arg6], %14 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            }
          }
          %6 = affine.apply #map7(%arg3, %arg5)
          %subview_10 = memref.subview %arg2[%6] [%3] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
          scf.if %5 {
            %7 = vector.transfer_read %subview_9[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %8 = vector.transfer_read %subview_9[%c0, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %9 = vector.transfer_read %subview_9[%c0, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %10 = vector.transfer_read %subview_9[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %11 = vector.transfer_read %subview_9[%c1, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %12 = vector.transfer_read %subview_9[%c1, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %13 = vector.transfer_read %subview_9[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %14 = vector.transfer_read %subview_9[%c2, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %15 = vector.transfer_read %subview_9[%c2, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %16 = vector.transfer_read %subview_9[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %17 = vector.transfer_read %subview_9[%c3, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %18 = vector.transfer_read %subview_9[%c3, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %19 = vector.transfer_read %subview_10[%c0], %cst_1 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
            %20 = arith.addf %7, %19 : vector<8xf32>
            %21 = arith.cmpf olt, %20, %cst_0 : vector<8xf32>
            %22 = arith.select %21, %cst_0, %20 : vector<8xi1>, vector<8xf32>
            %23 = vector.transfer_read %subview_10[%c8], %cst_1 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
            %24 = arith.addf %8, %23 : vector<8xf32>
            %25 = arith.cmpf olt, %24, %cst_0 : vector<8xf32>
            %26 = arith.select %25, %cst_0, %24 : vector<8xi1>, vector<8xf32>
            %27 = vector.transfer_read %subview_10[%c16], %cst_1 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
            %28 = arith.addf %9, %27 : vector<8xf32>
            %29 = arith.cmpf olt, %28, %cst_0 : vector<8xf32>
            %30 = arith.select %29, %cst_0, %28 : vector<8xi1>, vector<8xf32>
            %31 = arith.addf %10, %19 : vector<8xf32>
            %32 = arith.cmpf olt, %31, %cst_0 : vector<8xf32>
            %33 = arith.select %32, %cst_0, %31 : vector<8xi1>, vector<8xf32>
            %34 = arith.addf %11, %23 : vector<8xf32>
            %35 = arith.cmpf olt, %34, %cst_0 : vector<8xf32>
            %36 = arith.select %35, %cst_0, %34 : vector<8xi1>, vector<8xf32>
            %37 = arith.addf %12, %27 : vector<8xf32>
            %38 = arith.cmpf olt, %37, %cst_0 : vector<8xf32>
            %39 = arith.select %38, %cst_0, %37 : vector<8xi1>, vector<8xf32>
            %40 = arith.addf %13, %19 : vector<8xf32>
            %41 = arith.cmpf olt, %40, %cst_0 : vector<8xf32>
            %42 = arith.select %41, %cst_0, %40 : vector<8xi1>, vector<8xf32>
            %43 = arith.addf %14, %23 : vector<8xf32>
            %44 = arith.cmpf olt, %43, %cst_0 : vector<8xf32>
            %45 = arith.select %44, %cst_0, %43 : vector<8xi1>, vector<8xf32>
            %46 = arith.addf %15, %27 : vector<8xf32>
            %47 = arith.cmpf olt, %46, %cst_0 : vector<8xf32>
            %48 = arith.select %47, %cst_0, %46 : vector<8xi1>, vector<8xf32>
            %49 = arith.addf %16, %19 : vector<8xf32>
            %50 = arith.cmpf olt, %49, %cst_0 : vector<8xf32>
            %51 = arith.select %50, %cst_0, %49 : vector<8xi1>, vector<8xf32>
            %52 = arith.addf %17, %23 : vector<8xf32>
            %53 = arith.cmpf olt, %52, %cst_0 : vector<8xf32>
            %54 = arith.select %53, %cst_0, %52 : vector<8xi1>, vector<8xf32>
            %55 = arith.addf %18, %27 : vector<8xf32>
            %56 = arith.cmpf olt, %55, %cst_0 : vector<8xf32>
            %57 = arith.select %56, %cst_0, %55 : vector<8xi1>, vector<8xf32>
            vector.transfer_write %22, %subview_9[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %26, %subview_9[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %30, %subview_9[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %33, %subview_9[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %36, %subview_9[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %39, %subview_9[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %42, %subview_9[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %45, %subview_9[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %48, %subview_9[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %51, %subview_9[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %54, %subview_9[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %57, %subview_9[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          } else {
            %7 = affine.min #map4(%1)
            %8 = affine.min #map5(%1)
            %9 = arith.subi %1, %c1 : index
            scf.for %arg6 = %c0 to %3 step %c8 {
              %10 = affine.min #map6(%3, %arg6)
              %11 = vector.create_mask %10 : vector<8xi1>
              %12 = vector.transfer_read %subview_9[%c0, %arg6], %cst_1, %11 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %13 = vector.transfer_read %subview_9[%7, %arg6], %cst_1, %11 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %14 = vector.transfer_read %subview_9[%8, %arg6], %cst_1, %11 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %15 = vector.transfer_read %subview_9[%9, %arg6], %cst_1, %11 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %16 = vector.transfer_read %subview_10[%arg6], %cst_1, %11 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %17 = arith.addf %12, %16 : vector<8xf32>
              %18 = arith.cmpf olt, %17, %cst_0 : vector<8xf32>
              %19 = arith.select %18, %cst_0, %17 : vector<8xi1>, vector<8xf32>
              %20 = arith.addf %13, %16 : vector<8xf32>
              %21 = arith.cmpf olt, %20, %cst_0 : vector<8xf32>
              %22 = arith.select %21, %cst_0, %20 : vector<8xi1>, vector<8xf32>
              %23 = arith.addf %14, %16 : vector<8xf32>
              %24 = arith.cmpf olt, %23, %cst_0 : vector<8xf32>
              %25 = arith.select %24, %cst_0, %23 : vector<8xi1>, vector<8xf32>
              %26 = arith.addf %15, %16 : vector<8xf32>
              %27 = arith.cmpf olt, %26, %cst_0 : vector<8xf32>
              %28 = arith.select %27, %cst_0, %26 : vector<8xi1>, vector<8xf32>
              vector.transfer_write %19, %subview_9[%c0, %arg6], %11 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %22, %subview_9[%7, %arg6], %11 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %25, %subview_9[%8, %arg6], %11 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %28, %subview_9[%9, %arg6], %11 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            }
          }
        }
      }
    }
    memref.dealloc %alloc_5 : memref<3x?x24xf32>
    return %alloc : memref<?x?xf32>
  }
}
