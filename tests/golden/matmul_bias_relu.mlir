// Written by `make golden`: schedules/matmul_bias_relu.sched on kernels/matmul_bias_relu.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0, 72)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 8)>
#map2 = affine_map<(d0, d1) -> (24, d0 - d1)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0, 4)>
#map4 = affine_map<(d0) -> (1, d0 - 1)>
#map5 = affine_map<(d0) -> (2, d0 - 1)>
#map6 = affine_map<(d0, d1) -> (8, d0 - d1)>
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
        %subview_8 = memref.subview %subview[%arg4, 0] [%1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.for %arg5 = %c0 to %0 step %c24 {
          %2 = affine.min #map2(%0, %arg5)
          %subview_9 = memref.subview %subview_8[0, %arg5] [%1, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %3 = arith.divui %arg5, %c24 : index
          %subview_10 = memref.subview %alloc_5[%3, %arg4, 0] [1, %1, %2] [1, 1, 1] : memref<3x?x24xf32> to memref<?x?xf32, strided<[24, 1], offset: ?>>
          linalg.copy ins(%subview_9 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_10 : memref<?x?xf32, strided<[24, 1], offset: ?>>)
        }
      }
      %subview_7 = memref.subview %arg2[%arg3] [%0] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
      scf.for %arg4 = %c0 to %dim step %c4 {
        %1 = affine.min #map3(%arg4)[%dim]
        %subview_8 = memref.subview %arg0[%arg4, 0] [%1, %dim_4] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %subview_6[%arg4, 0] [%1, %0] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %2 = arith.cmpi eq, %1, %c4 : index
        scf.for %arg5 = %c0 to %0 step %c24 {
          %3 = affine.min #map2(%0, %arg5)
          %subview_10 = memref.subview %subview_9[0, %arg5] [%1, %3] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %4 = arith.cmpi eq, %3, %c24 : index
          %5 = arith.andi %2, %4 : i1
          scf.if %5 {
            vector.transfer_write %cst_0, %subview_10[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_10[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_10[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_10[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_10[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_10[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_10[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_10[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_10[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_10[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_10[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_0, %subview_10[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            %6 = arith.divui %arg5, %c24 : index
            %7:12 = scf.for %arg6 = %c0 to %dim_4 step %c1 iter_args(%arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
              %subview_12 = memref.subview %subview_8[0, %arg6] [%1, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
              %32 = memref.load %subview_12[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %33 = vector.transfer_read %alloc_5[%6, %arg6, %c0], %cst_1 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
              %34 = vector.broadcast %32 : f32 to vector<8xf32>
              %35 = vector.fma %34, %33, %arg7 : vector<8xf32>
              %36 = vector.transfer_read %alloc_5[%6, %arg6, %c8], %cst_1 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
              %37 = vector.fma %34, %36, %arg8 : vector<8xf32>
              %38 = vector.transfer_read %alloc_5[%6, %arg6, %c16], %cst_1 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
              %39 = vector.fma %34, %38, %arg9 : vector<8xf32>
              %40 = memref.load %subview_12[%c1, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %41 = vector.broadcast %40 : f32 to vector<8xf32>
              %42 = vector.fma %41, %33, %arg10 : vector<8xf32>
              %43 = vector.fma %41, %36, %arg11 : vector<8xf32>
              %44 = vector.fma %41, %38, %arg12 : vector<8xf32>
              %45 = memref.load %subview_12[%c2, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %46 = vector.broadcast %45 : f32 to vector<8xf32>
              %47 = vector.fma %46, %33, %arg13 : vector<8xf32>
              %48 = vector.fma %46, %36, %arg14 : vector<8xf32>
              %49 = vector.fma %46, %38, %arg15 : vector<8xf32>
              %50 = memref.load %subview_12[%c3, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
              %51 = vector.broadcast %50 : f32 to vector<8xf32>
              %52 = vector.fma %51, %33, %arg16 : vector<8xf32>
              %53 = vector.fma %51, %36, %arg17 : vector<8xf32>
              %54 = vector.fma %51, %38, %arg18 : vector<8xf32>
              scf.yield %35, %37, %39, %42, %43, %44, %47, %48, %49, %52, %53, %54 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
            }
            %8 = vector.transfer_read %subview_10[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %9 = arith.addf %8, %7#0 : vector<8xf32>
            %10 = vector.transfer_read %subview_10[%c0, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %11 = arith.addf %10, %7#1 : vector<8xf32>
            %12 = vector.transfer_read %subview_10[%c0, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %13 = arith.addf %12, %7#2 : vector<8xf32>
            %14 = vector.transfer_read %subview_10[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %15 = arith.addf %14, %7#3 : vector<8xf32>
            %16 = vector.transfer_read %subview_10[%c1, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %17 = arith.addf %16, %7#4 : vector<8xf32>
            %18 = vector.transfer_read %subview_10[%c1, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %19 = arith.addf %18, %7#5 : vector<8xf32>
            %20 = vector.transfer_read %subview_10[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %21 = arith.addf %20, %7#6 : vector<8xf32>
            %22 = vector.transfer_read %subview_10[%c2, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %23 = arith.addf %22, %7#7 : vector<8xf32>
            %24 = vector.transfer_read %subview_10[%c2, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %25 = arith.addf %24, %7#8 : vector<8xf32>
            %26 = vector.transfer_read %subview_10[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %27 = arith.addf %26, %7#9 : vector<8xf32>
            %28 = vector.transfer_read %subview_10[%c3, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %29 = arith.addf %28, %7#10 : vector<8xf32>
            %30 = vector.transfer_read %subview_10[%c3, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %31 = arith.addf %30, %7#11 : vector<8xf32>
            vector.transfer_write %9, %subview_10[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %11, %subview_10[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %13, %subview_10[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %15, %subview_10[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %17, %subview_10[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %19, %subview_10[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %21, %subview_10[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %23, %subview_10[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %25, %subview_10[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %27, %subview_10[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %29, %subview_10[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %31, %subview_10[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          } else {
            %6 = affine.min #map4(%1)
            %7 = affine.min #map5(%1)
            %8 = arith.subi %1, %c1 : index
            scf.for %arg6 = %c0 to %3 step %c8 {
              %12 = affine.min #map6(%3, %arg6)
              %13 = vector.create_mask %12 : vector<8xi1>
              vector.transfer_write %cst_0, %subview_10[%c0, %arg6], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %cst_0, %subview_10[%6, %arg6], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %cst_0, %subview_10[%7, %arg6], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %cst_0, %subview_10[%8, %arg6], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            }
            %9 = arith.remui %dim_4, %c4 : index
            %10 = arith.subi %dim_4, %9 : index
            %11 = arith.divui %arg5, %c24 : index
            scf.for %arg6 = %c0 to %3 step %c8 {
              %12 = affine.min #map6(%3, %arg6)
              %13 = vector.create_mask %12 : vector<8xi1>
              %14:4 = scf.for %arg7 = %c0 to %10 step %c4 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %subview_12 = memref.subview %subview_8[0, %arg7] [%1, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
                %24 = memref.load %subview_12[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %25 = vector.transfer_read %alloc_5[%11, %arg7, %arg6], %cst_1, %13 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
                %26 = vector.broadcast %24 : f32 to vector<8xf32>
                %27 = vector.fma %26, %25, %arg8 : vector<8xf32>
                %28 = memref.load %subview_12[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %29 = vector.broadcast %28 : f32 to vector<8xf32>
                %30 = vector.fma %29, %25, %arg9 : vector<8xf32>
                %31 = memref.load %subview_12[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %32 = vector.broadcast %31 : f32 to vector<8xf32>
                %33 = vector.fma %32, %25, %arg10 : vector<8xf32>
                %34 = memref.load %subview_12[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %35 = vector.broadcast %34 : f32 to vector<8xf32>
                %36 = vector.fma %35, %25, %arg11 : vector<8xf32>
                %37 = arith.addi %arg7, %c1 : index
                %subview_13 = memref.subview %subview_8[0, %37] [%1, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
                %38 = memref.load %subview_13[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %39 = vector.transfer_read %alloc_5[%11, %37, %arg6], %cst_1, %13 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
                %40 = vector.broadcast %38 : f32 to vector<8xf32>
                %41 = vector.fma %40, %39, %27 : vector<8xf32>
                %42 = memref.load %subview_13[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %43 = vector.broadcast %42 : f32 to vector<8xf32>
                %44 = vector.fma %43, %39, %30 : vector<8xf32>
                %45 = memref.load %subview_13[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %46 = vector.broadcast %45 : f32 to vector<8xf32>
                %47 = vector.fma %46, %39, %33 : vector<8xf32>
                %48 = memref.load %subview_13[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %49 = vector.broadcast %48 : f32 to vector<8xf32>
                %50 = vector.fma %49, %39, %36 : vector<8xf32>
                %51 = arith.addi %arg7, %c2 : index
                %subview_14 = memref.subview %subview_8[0, %51] [%1, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
                %52 = memref.load %subview_14[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %53 = vector.transfer_read %alloc_5[%11, %51, %arg6], %cst_1, %13 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
                %54 = vector.broadcast %52 : f32 to vector<8xf32>
                %55 = vector.fma %54, %53, %41 : vector<8xf32>
                %56 = memref.load %subview_14[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %57 = vector.broadcast %56 : f32 to vector<8xf32>
                %58 = vector.fma %57, %53, %44 : vector<8xf32>
                %59 = memref.load %subview_14[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %60 = vector.broadcast %59 : f32 to vector<8xf32>
                %61 = vector.fma %60, %53, %47 : vector<8xf32>
                %62 = memref.load %subview_14[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %63 = vector.broadcast %62 : f32 to vector<8xf32>
                %64 = vector.fma %63, %53, %50 : vector<8xf32>
                %65 = arith.addi %arg7, %c3 : index
                %subview_15 = memref.subview %subview_8[0, %65] [%1, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
                %66 = memref.load %subview_15[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %67 = vector.transfer_read %alloc_5[%11, %65, %arg6], %cst_1, %13 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
                %68 = vector.broadcast %66 : f32 to vector<8xf32>
                %69 = vector.fma %68, %67, %55 : vector<8xf32>
                %70 = memref.load %subview_15[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %71 = vector.broadcast %70 : f32 to vector<8xf32>
                %72 = vector.fma %71, %67, %58 : vector<8xf32>
                %73 = memref.load %subview_15[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %74 = vector.broadcast %73 : f32 to vector<8xf32>
                %75 = vector.fma %74, %67, %61 : vector<8xf32>
                %76 = memref.load %subview_15[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %77 = vector.broadcast %76 : f32 to vector<8xf32>
                %78 = vector.fma %77, %67, %64 : vector<8xf32>
                scf.yield %69, %72, %75, %78 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
              }
              %15:4 = scf.for %arg7 = %10 to %dim_4 step %c1 iter_args(%arg8 = %14#0, %arg9 = %14#1, %arg10 = %14#2, %arg11 = %14#3) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %subview_12 = memref.subview %subview_8[0, %arg7] [%1, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
                %24 = memref.load %subview_12[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %25 = vector.transfer_read %alloc_5[%11, %arg7, %arg6], %cst_1, %13 {in_bounds = [true]} : memref<3x?x24xf32>, vector<8xf32>
                %26 = vector.broadcast %24 : f32 to vector<8xf32>
                %27 = vector.fma %26, %25, %arg8 : vector<8xf32>
                %28 = memref.load %subview_12[%6, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %29 = vector.broadcast %28 : f32 to vector<8xf32>
                %30 = vector.fma %29, %25, %arg9 : vector<8xf32>
                %31 = memref.load %subview_12[%7, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %32 = vector.broadcast %31 : f32 to vector<8xf32>
                %33 = vector.fma %32, %25, %arg10 : vector<8xf32>
                %34 = memref.load %subview_12[%8, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
                %35 = vector.broadcast %34 : f32 to vector<8xf32>
                %36 = vector.fma %35, %25, %arg11 : vector<8xf32>
                scf.yield %27, %30, %33, %36 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
              }
              %16 = vector.transfer_read %subview_10[%c0, %arg6], %cst_1, %13 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %17 = arith.addf %16, %15#0 : vector<8xf32>
              %18 = vector.transfer_read %subview_10[%6, %arg6], %cst_1, %13 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %19 = arith.addf %18, %15#1 : vector<8xf32>
              %20 = vector.transfer_read %subview_10[%7, %arg6], %cst_1, %13 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %21 = arith.addf %20, %15#2 : vector<8xf32>
              %22 = vector.transfer_read %subview_10[%8, %arg6], %cst_1, %13 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %23 = arith.addf %22, %15#3 : vector<8xf32>
              vector.transfer_write %17, %subview_10[%c0, %arg6], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %19, %subview_10[%6, %arg6], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %21, %subview_10[%7, %arg6], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %23, %subview_10[%8, %arg6], %13 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            }
          }
          %subview_11 = memref.subview %subview_7[%arg5] [%3] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
          scf.if %5 {
            %6 = vector.transfer_read %subview_10[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %7 = vector.transfer_read %subview_10[%c0, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %8 = vector.transfer_read %subview_10[%c0, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %9 = vector.transfer_read %subview_10[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %10 = vector.transfer_read %subview_10[%c1, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %11 = vector.transfer_read %subview_10[%c1, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %12 = vector.transfer_read %subview_10[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %13 = vector.transfer_read %subview_10[%c2, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %14 = vector.transfer_read %subview_10[%c2, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %15 = vector.transfer_read %subview_10[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %16 = vector.transfer_read %subview_10[%c3, %c8], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %17 = vector.transfer_read %subview_10[%c3, %c16], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %18 = vector.transfer_read %subview_11[%c0], %cst_1 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
            %19 = arith.addf %6, %18 : vector<8xf32>
            %20 = arith.cmpf olt, %19, %cst_0 : vector<8xf32>
            %21 = arith.select %20, %cst_0, %19 : vector<8xi1>, vector<8xf32>
            %22 = vector.transfer_read %subview_11[%c8], %cst_1 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
            %23 = arith.addf %7, %22 : vector<8xf32>
            %24 = arith.cmpf olt, %23, %cst_0 : vector<8xf32>
            %25 = arith.select %24, %cst_0, %23 : vector<8xi1>, vector<8xf32>
            %26 = vector.transfer_read %subview_11[%c16], %cst_1 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
            %27 = arith.addf %8, %26 : vector<8xf32>
            %28 = arith.cmpf olt, %27, %cst_0 : vector<8xf32>
            %29 = arith.select %28, %cst_0, %27 : vector<8xi1>, vector<8xf32>
            %30 = arith.addf %9, %18 : vector<8xf32>
            %31 = arith.cmpf olt, %30, %cst_0 : vector<8xf32>
            %32 = arith.select %31, %cst_0, %30 : vector<8xi1>, vector<8xf32>
            %33 = arith.addf %10, %22 : vector<8xf32>
            %34 = arith.cmpf olt, %33, %cst_0 : vector<8xf32>
            %35 = arith.select %34, %cst_0, %33 : vector<8xi1>, vector<8xf32>
            %36 = arith.addf %11, %26 : vector<8xf32>
            %37 = arith.cmpf olt, %36, %cst_0 : vector<8xf32>
            %38 = arith.select %37, %cst_0, %36 : vector<8xi1>, vector<8xf32>
            %39 = arith.addf %12, %18 : vector<8xf32>
            %40 = arith.cmpf olt, %39, %cst_0 : vector<8xf32>
            %41 = arith.select %40, %cst_0, %39 : vector<8xi1>, vector<8xf32>
            %42 = arith.addf %13, %22 : vector<8xf32>
            %43 = arith.cmpf olt, %42, %cst_0 : vector<8xf32>
            %44 = arith.select %43, %cst_0, %42 : vector<8xi1>, vector<8xf32>
            %45 = arith.addf %14, %26 : vector<8xf32>
            %46 = arith.cmpf olt, %45, %cst_0 : vector<8xf32>
            %47 = arith.select %46, %cst_0, %45 : vector<8xi1>, vector<8xf32>
            %48 = arith.addf %15, %18 : vector<8xf32>
            %49 = arith.cmpf olt, %48, %cst_0 : vector<8xf32>
            %50 = arith.select %49, %cst_0, %48 : vector<8xi1>, vector<8xf32>
            %51 = arith.addf %16, %22 : vector<8xf32>
            %52 = arith.cmpf olt, %51, %cst_0 : vector<8xf32>
            %53 = arith.select %52, %cst_0, %51 : vector<8xi1>, vector<8xf32>
            %54 = arith.addf %17, %26 : vector<8xf32>
            %55 = arith.cmpf olt, %54, %cst_0 : vector<8xf32>
            %56 = arith.select %55, %cst_0, %54 : vector<8xi1>, vector<8xf32>
            vector.transfer_write %21, %subview_10[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %25, %subview_10[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %29, %subview_10[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %32, %subview_10[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %35, %subview_10[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %38, %subview_10[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %41, %subview_10[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %44, %subview_10[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %47, %subview_10[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %50, %subview_10[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %53, %subview_10[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %56, %subview_10[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          } else {
            %6 = affine.min #map4(%1)
            %7 = affine.min #map5(%1)
            %8 = arith.subi %1, %c1 : index
            scf.for %arg6 = %c0 to %3 step %c8 {
              %9 = affine.min #map6(%3, %arg6)
              %10 = vector.create_mask %9 : vector<8xi1>
              %11 = vector.transfer_read %subview_10[%c0, %arg6], %cst_1, %10 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %12 = vector.transfer_read %subview_10[%6, %arg6], %cst_1, %10 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %13 = vector.transfer_read %subview_10[%7, %arg6], %cst_1, %10 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %14 = vector.transfer_read %subview_10[%8, %arg6], %cst_1, %10 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %15 = vector.transfer_read %subview_11[%arg6], %cst_1, %10 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %16 = arith.addf %11, %15 : vector<8xf32>
              %17 = arith.cmpf olt, %16, %cst_0 : vector<8xf32>
              %18 = arith.select %17, %cst_0, %16 : vector<8xi1>, vector<8xf32>
              %19 = arith.addf %12, %15 : vector<8xf32>
              %20 = arith.cmpf olt, %19, %cst_0 : vector<8xf32>
              %21 = arith.select %20, %cst_0, %19 : vector<8xi1>, vector<8xf32>
              %22 = arith.addf %13, %15 : vector<8xf32>
              %23 = arith.cmpf olt, %22, %cst_0 : vector<8xf32>
              %24 = arith.select %23, %cst_0, %22 : vector<8xi1>, vector<8xf32>
              %25 = arith.addf %14, %15 : vector<8xf32>
              %26 = arith.cmpf olt, %25, %cst_0 : vector<8xf32>
              %27 = arith.select %26, %cst_0, %25 : vector<8xi1>, vector<8xf32>
              vector.transfer_write %18, %subview_10[%c0, %arg6], %10 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %21, %subview_10[%6, %arg6], %10 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %24, %subview_10[%7, %arg6], %10 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %27, %subview_10[%8, %arg6], %10 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            }
          }
        }
      }
    }
    memref.dealloc %alloc_5 : memref<3x?x24xf32>
    return %alloc : memref<?x?xf32>
  }
}
