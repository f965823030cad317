// Written by `make golden`: schedules/conv2d.sched on kernels/conv2d.mlir for cpu
#map = affine_map<()[s0] -> (s0 - 2)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 64)>
#map2 = affine_map<(d0)[s0] -> (-d0 + s0, 8)>
#map3 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0 - 2, 2)>
#map5 = affine_map<(d0) -> (d0 + 2)>
#map6 = affine_map<(d0)[s0] -> (-d0 + s0 - 2, 3)>
#map7 = affine_map<(d0) -> (1, d0 - 1)>
#map8 = affine_map<(d0) -> (2, d0 - 1)>
#map9 = affine_map<(d0, d1) -> (8, d0 - d1)>
module {
  func.func @conv2d(%arg0: memref<?x?x?x?xf32>, %arg1: memref<3x3x?x?xf32>) -> memref<?x?x?x?xf32> {
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_0 = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %c8 = arith.constant 8 : index
    %c16 = arith.constant 16 : index
    %c64 = arith.constant 64 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %cst_1 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?x?x?xf32>
    %dim_2 = memref.dim %arg0, %c1 : memref<?x?x?x?xf32>
    %dim_3 = memref.dim %arg0, %c2 : memref<?x?x?x?xf32>
    %dim_4 = memref.dim %arg1, %c3 : memref<3x3x?x?xf32>
    %0 = arith.subi %dim_2, %c2 : index
    %1 = arith.subi %dim_3, %c2 : index
    %alloc = memref.alloc(%dim, %0, %1, %dim_4) {alignment = 64 : i64} : memref<?x?x?x?xf32>
    %dim_5 = memref.dim %arg1, %c2 : memref<3x3x?x?xf32>
    %2 = affine.apply #map()[%dim_2]
    %3 = affine.apply #map()[%dim_3]
    %dim_6 = memref.dim %arg0, %c3 : memref<?x?x?x?xf32>
    %alloc_7 = memref.alloc(%dim_5) {alignment = 64 : i64} : memref<4x3x3x?x16xf32>
    scf.for %arg2 = %c0 to %dim_4 step %c64 {
      %4 = affine.min #map1(%arg2)[%dim_4]
      %subview = memref.subview %arg1[0, 0, 0, %arg2] [3, 3, %dim_5, %4] [1, 1, 1, 1] : memref<3x3x?x?xf32> to memref<3x3x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
      %subview_8 = memref.subview %alloc[0, 0, 0, %arg2] [%dim, %2, %3, %4] [1, 1, 1, 1] : memref<?x?x?x?xf32> to memref<?x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
      scf.for %arg3 = %c0 to %dim_5 step %c8 {
        %5 = affine.min #map2(%arg3)[%dim_5]
        %subview_9 = memref.subview %subview[0, 0, %arg3, 0] [3, 3, %5, %4] [1, 1, 1, 1] : memref<3x3x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<3x3x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %4 step %c16 {
          %6 = affine.min #map3(%4, %arg4)
          %subview_10 = memref.subview %subview_9[0, 0, 0, %arg4] [3, 3, %5, %6] [1, 1, 1, 1] : memref<3x3x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<3x3x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
          %7 = arith.divui %arg4, %c16 : index
          %subview_11 = memref.subview %alloc_7[%7, 0, 0, %arg3, 0] [1, 3, 3, %5, %6] [1, 1, 1, 1, 1] : memref<4x3x3x?x16xf32> to memref<3x3x?x?xf32, strided<[?, ?, 16, 1], offset: ?>>
          linalg.copy ins(%subview_10 : memref<3x3x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>) outs(%subview_11 : memref<3x3x?x?xf32, strided<[?, ?, 16, 1], offset: ?>>)
        }
      }
      scf.for %arg3 = %c0 to %dim step %c1 {
        %subview_9 = memref.subview %arg0[%arg3, 0, 0, 0] [1, %dim_2, %dim_3, %dim_6] [1, 1, 1, 1] : memref<?x?x?x?xf32> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
        %subview_10 = memref.subview %subview_8[%arg3, 0, 0, 0] [1, %2, %3, %4] [1, 1, 1, 1] : memref<?x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %2 step %c2 {
          %5 = affine.min #map4(%arg4)[%dim_2]
          %6 = affine.apply #map5(%5)
          %subview_11 = memref.subview %subview_9[0, %arg4, 0, 0] [1, %6, %dim_3, %dim_6] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
          %subview_12 = memref.subview %subview_10[0, %arg4, 0, 0] [1, %5, %3, %4] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
          linalg.fill ins(%cst_1 : f32) outs(%subview_12 : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>)
          %7 = arith.cmpi eq, %5, %c2 : index
          scf.for %arg5 = %c0 to %3 step %c3 {
            %8 = affine.min #map6(%arg5)[%dim_3]
            %9 = affine.apply #map5(%8)
            %subview_13 = memref.subview %subview_11[0, 0, %arg5, 0] [1, %6, %9, %dim_6] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
            %subview_14 = memref.subview %subview_12[0, 0, %arg5, 0] [1, %5, %8, %4] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
            %10 = arith.cmpi eq, %8, %c3 : index
            %11 = arith.andi %7, %10 : i1
            scf.for %arg6 = %c0 to %4 step %c16 {
              %12 = affine.min #map3(%4, %arg6)
              %subview_15 = memref.subview %subview_14[0, 0, 0, %arg6] [1, %5, %8, %12] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
              %13 = arith.cmpi eq, %12, %c16 : index
              %14 = arith.andi %11, %13 : i1
              scf.if %14 {
                %15 = arith.divui %arg6, %c16 : index
                %16:6 = scf.for %arg7 = %c0 to %c3 step %c1 iter_args(%arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0, %arg13 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_16 = memref.subview %subview_13[0, %arg7, 0, 0] [1, %5, %9, %dim_6] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                  %29:6 = scf.for %arg14 = %c0 to %c3 step %c1 iter_args(%arg15 = %arg8, %arg16 = %arg9, %arg17 = %arg10, %arg18 = %arg11, %arg19 = %arg12, %arg20 = %arg13) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                    %subview_17 = memref.subview %subview_16[0, 0, %arg14, 0] [1, %5, %8, %dim_6] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                    %30:6 = scf.for %arg21 = %c0 to %dim_6 step %c1 iter_args(%arg22 = %arg15, %arg23 = %arg16, %arg24 = %arg17, %arg25 = %arg18, %arg26 = %arg19, %arg27 = %arg20) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                      %subview_18 = memref.subview %subview_17[0, 0, 0, %arg21] [1, %5, %8, 1] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %31 = memref.load %subview_18[%c0, %c0, %c0, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %32 = vector.transfer_read %alloc_7[%15, %arg7, %arg14, %arg21, %c0], %cst_1 {in_bounds = [true]} : memref<4x3x3x?x16xf32>, vector<16xf32>
                      %33 = vector.broadcast %31 : f32 to vector<16xf32>
                      %34 = vector.fma %33, %32, %arg22 : vector<16xf32>
                      %35 = memref.load %subview_18[%c0, %c0, %c1, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %36 = vector.broadcast %35 : f32 to vector<16xf32>
                      %37 = vector.fma %36, %32, %arg23 : vector<16xf32>
                      %38 = memref.load %subview_18[%c0, %c0, %c2, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %39 = vector.broadcast %38 : f32 to vector<16xf32>
                      %40 = vector.fma %39, %32, %arg24 : vector<16xf32>
                      %41 = memref.load %subview_18[%c0, %c1, %c0, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %42 = vector.broadcast %41 : f32 to vector<16xf32>
                      %43 = vector.fma %42, %32, %arg25 : vector<16xf32>
                      %44 = memref.load %subview_18[%c0, %c1, %c1, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %45 = vector.broadcast %44 : f32 to vector<16xf32>
                      %46 = vector.fma %45, %32, %arg26 : vector<16xf32>
                      %47 = memref.load %subview_18[%c0, %c1, %c2, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %48 = vector.broadcast %47 : f32 to vector<16xf32>
                      %49 = vector.fma %48, %32, %arg27 : vector<16xf32>
                      scf.yield %34, %37, %40, %43, %46, %49 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                    }
                    scf.yield %30#0, %30#1, %30#2, %30#3, %30#4, %30#5 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                  }
                  scf.yield %29#0, %29#1, %29#2, %29#3, %29#4, %29#5 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %17 = vector.transfer_read %subview_15[%c0, %c0, %c0, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<16xf32>
                %18 = arith.addf %17, %16#0 : vector<16xf32>
                %19 = vector.transfer_read %subview_15[%c0, %c0, %c1, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<16xf32>
                %20 = arith.addf %19, %16#1 : vector<16xf32>
                %21 = vector.transfer_read %subview_15[%c0, %c0, %c2, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<16xf32>
                %22 = arith.addf %21, %16#2 : vector<16xf32>
                %23 = vector.transfer_read %subview_15[%c0, %c1, %c0, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<16xf32>
                %24 = arith.addf %23, %16#3 : vector<16xf32>
                %25 = vector.transfer_read %subview_15[%c0, %c1, %c1, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<16xf32>
                %26 = arith.addf %25, %16#4 : vector<16xf32>
                %27 = vector.transfer_read %subview_15[%c0, %c1, %c2, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<16xf32>
                %28 = arith.addf %27, %16#5 : vector<16xf32>
                vector.transfer_write %18, %subview_15[%c0, %c0, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                vector.transfer_write %20, %subview_15[%c0, %c0, %c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                vector.transfer_write %22, %subview_15[%c0, %c0, %c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                vector.transfer_write %24, %subview_15[%c0, %c1, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                vector.transfer_write %26, %subview_15[%c0, %c1, %c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                vector.transfer_write %28, %subview_15[%c0, %c1, %c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
              } else {
                %15 = affine.min #map7(%5)
                %16 = affine.min #map7(%8)
                %17 = affine.min #map8(%8)
                %18 = arith.divui %arg6, %c16 : index
                scf.for %arg7 = %c0 to %12 step %c8 {
                  %19 = affine.min #map9(%12, %arg7)
                  %20 = vector.create_mask %19 : vector<8xi1>
                  %21:6 = scf.for %arg8 = %c0 to %c3 step %c1 iter_args(%arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %subview_16 = memref.subview %subview_13[0, %arg8, 0, 0] [1, %5, %9, %dim_6] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                    %34:6 = scf.for %arg15 = %c0 to %c3 step %c1 iter_args(%arg16 = %arg9, %arg17 = %arg10, %arg18 = %arg11, %arg19 = %arg12, %arg20 = %arg13, %arg21 = %arg14) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                      %subview_17 = memref.subview %subview_16[0, 0, %arg15, 0] [1, %5, %8, %dim_6] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %35:6 = scf.for %arg22 = %c0 to %dim_6 step %c1 iter_args(%arg23 = %arg16, %arg24 = %arg17, %arg25 = %arg18, %arg26 = %arg19, %arg27 = %arg20, %arg28 = %arg21) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                        %subview_18 = memref.subview %subview_17[0, 0, 0, %arg22] [1, %5, %8, 1] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %36 = memref.load %subview_18[%c0, %c0, %c0, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %37 = vector.transfer_read %alloc_7[%18, %arg8, %arg15, %arg22, %arg7], %cst_1, %20 {in_bounds = [true]} : memref<4x3x3x?x16xf32>, vector<8xf32>
                        %38 = vector.broadcast %36 : f32 to vector<8xf32>
                        %39 = vector.fma %38, %37, %arg23 : vector<8xf32>
                        %40 = memref.load %subview_18[%c0, %c0, %16, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %41 = vector.broadcast %40 : f32 to vector<8xf32>
                        %42 = vector.fma %41, %37, %arg24 : vector<8xf32>
                        %43 = memref.load %subview_18[%c0, %c0, %17, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %44 = vector.broadcast %43 : f32 to vector<8xf32>
                        %45 = vector.fma %44, %37, %arg25 : vector<8xf32>
                        %46 = memref.load %subview_18[%c0, %15, %c0, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %47 = vector.broadcast %46 : f32 to vector<8xf32>
                        %48 = vector.fma %47, %37, %arg26 : vector<8xf32>
                        %49 = memref.load %subview_18[%c0, %15, %16, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %50 = vector.broadcast %49 : f32 to vector<8xf32>
                        %51 = vector.fma %50, %37, %arg27 : vector<8xf32>
                        %52 = memref.load %subview_18[%c0, %15, %17, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %53 = vector.broadcast %52 : f32 to vector<8xf32>
                        %54 = vector.fma %53, %37, %arg28 : vector<8xf32>
                        scf.yield %39, %42, %45, %48, %51, %54 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                      }
                      scf.yield %35#0, %35#1, %35#2, %35#3, %35#4, %35#5 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                    }
                    scf.yield %34#0, %34#1, %34#2, %34#3, %34#4, %34#5 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %22 = vector.transfer_read %subview_15[%c0, %c0, %c0, %arg7], %cst_1, %20 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<8xf32>
                  %23 = arith.addf %22, %21#0 : vector<8xf32>
                  %24 = vector.transfer_read %subview_15[%c0, %c0, %16, %arg7], %cst_1, %20 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<8xf32>
                  %25 = arith.addf %24, %21#1 : vector<8xf32>
                  %26 = vector.transfer_read %subview_15[%c0, %c0, %17, %arg7], %cst_1, %20 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<8xf32>
                  %27 = arith.addf %26, %21#2 : vector<8xf32>
                  %28 = vector.transfer_read %subview_15[%c0, %15, %c0, %arg7], %cst_1, %20 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<8xf32>
                  %29 = arith.addf %28, %21#3 : vector<8xf32>
                  %30 = vector.transfer_read %subview_15[%c0, %15, %16, %arg7], %cst_1, %20 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<8xf32>
                  %31 = arith.addf %30, %21#4 : vector<8xf32>
                  %32 = vector.transfer_read %subview_15[%c0, %15, %17, %arg7], %cst_1, %20 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<8xf32>
                  %33 = arith.addf %32, %21#5 : vector<8xf32>
                  vector.transfer_write %23, %subview_15[%c0, %c0, %c0, %arg7], %20 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                  vector.transfer_write %25, %subview_15[%c0, %c0, %16, %arg7], %20 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                  vector.transfer_write %27, %subview_15[%c0, %c0, %17, %arg7], %20 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                  vector.transfer_write %29, %subview_15[%c0, %15, %c0, %arg7], %20 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                  vector.transfer_write %31, %subview_15[%c0, %15, %16, %arg7], %20 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                  vector.transfer_write %33, %subview_15[%c0, %15, %17, %arg7], %20 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                }
              }
            }
          }
        }
      }
    }
    memref.dealloc %alloc_7 : memref<4x3x3x?x16xf32>
    return %alloc : memref<?x?x?x?xf32>
  }
}
