// Written by `make golden`: schedules/conv2d.sched on kernels/conv2d.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0, 64)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 8)>
#map2 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0 - 2, 2)>
#map4 = affine_map<(d0) -> (d0 + 2)>
#map5 = affine_map<(d0)[s0] -> (-d0 + s0 - 2, 3)>
#map6 = affine_map<(d0) -> (1, d0 - 1)>
#map7 = affine_map<(d0, d1) -> (8, d0 - d1)>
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
    %dim_6 = memref.dim %arg0, %c3 : memref<?x?x?x?xf32>
    %alloc_7 = memref.alloc(%dim_5) {alignment = 64 : i64} : memref<4x3x3x?x16xf32>
    scf.for %arg2 = %c0 to %dim_4 step %c64 {
      %2 = affine.min #map(%arg2)[%dim_4]
      %subview = memref.subview %arg1[0, 0, 0, %arg2] [3, 3, %dim_5, %2] [1, 1, 1, 1] : memref<3x3x?x?xf32> to memref<3x3x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
      %subview_8 = memref.subview %alloc[0, 0, 0, %arg2] [%dim, %0, %1, %2] [1, 1, 1, 1] : memref<?x?x?x?xf32> to memref<?x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
      scf.for %arg3 = %c0 to %dim_5 step %c8 {
        %3 = affine.min #map1(%arg3)[%dim_5]
        %subview_9 = memref.subview %subview[0, 0, %arg3, 0] [3, 3, %3, %2] [1, 1, 1, 1] : memref<3x3x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<3x3x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %2 step %c16 {
          %4 = affine.min #map2(%2, %arg4)
          %subview_10 = memref.subview %subview_9[0, 0, 0, %arg4] [3, 3, %3, %4] [1, 1, 1, 1] : memref<3x3x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<3x3x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
          %5 = arith.divui %arg4, %c16 : index
          %subview_11 = memref.subview %alloc_7[%5, 0, 0, %arg3, 0] [1, 3, 3, %3, %4] [1, 1, 1, 1, 1] : memref<4x3x3x?x16xf32> to memref<3x3x?x?xf32, strided<[?, ?, 16, 1], offset: ?>>
          linalg.copy ins(%subview_10 : memref<3x3x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>) outs(%subview_11 : memref<3x3x?x?xf32, strided<[?, ?, 16, 1], offset: ?>>)
        }
      }
      scf.for %arg3 = %c0 to %dim step %c1 {
        %subview_9 = memref.subview %arg0[%arg3, 0, 0, 0] [1, %dim_2, %dim_3, %dim_6] [1, 1, 1, 1] : memref<?x?x?x?xf32> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
        %subview_10 = memref.subview %subview_8[%arg3, 0, 0, 0] [1, %0, %1, %2] [1, 1, 1, 1] : memref<?x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %0 step %c2 {
          %3 = affine.min #map3(%arg4)[%dim_2]
          %4 = affine.apply #map4(%3)
          %subview_11 = memref.subview %subview_9[0, %arg4, 0, 0] [1, %4, %dim_3, %dim_6] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
          %subview_12 = memref.subview %subview_10[0, %arg4, 0, 0] [1, %3, %1, %2] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
          linalg.fill ins(%cst_1 : f32) outs(%subview_12 : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>)
          %5 = arith.cmpi eq, %3, %c2 : index
          scf.for %arg5 = %c0 to %1 step %c3 {
            %6 = affine.min #map5(%arg5)[%dim_3]
            %7 = affine.apply #map4(%6)
            %subview_13 = memref.subview %subview_11[0, 0, %arg5, 0] [1, %4, %7, %dim_6] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
            %subview_14 = memref.subview %subview_12[0, 0, %arg5, 0] [1, %3, %6, %2] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
            %8 = arith.cmpi eq, %6, %c3 : index
            %9 = arith.andi %5, %8 : i1
            scf.for %arg6 = %c0 to %2 step %c16 {
              %10 = affine.min #map2(%2, %arg6)
              %subview_15 = memref.subview %subview_14[0, 0, 0, %arg6] [1, %3, %6, %10] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
              %11 = arith.cmpi eq, %10, %c16 : index
              %12 = arith.andi %9, %11 : i1
              scf.if %12 {
                %13 = arith.divui %arg6, %c16 : index
                %14:6 = scf.for %arg7 = %c0 to %c3 step %c1 iter_args(%arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0, %arg13 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_16 = memref.subview %subview_13[0, %arg7, 0, 0] [1, %3, %7, %dim_6] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                  %27:6 = scf.for %arg14 = %c0 to %c3 step %c1 iter_args(%arg15 = %arg8, %arg16 = %arg9, %arg17 = %arg10, %arg18 = %arg11, %arg19 = %arg12, %arg20 = %arg13) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                    %subview_17 = memref.subview %subview_16[0, 0, %arg14, 0] [1, %3, %6, %dim_6] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                    %28:6 = scf.for %arg21 = %c0 to %dim_6 step %c1 iter_args(%arg22 = %arg15, %arg23 = %arg16, %arg24 = %arg17, %arg25 = %arg18, %arg26 = %arg19, %arg27 = %arg20) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                      %subview_18 = memref.subview %subview_17[0, 0, 0, %arg21] [1, %3, %6, 1] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %29 = memref.load %subview_18[%c0, %c0, %c0, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %30 = vector.transfer_read %alloc_7[%13, %arg7, %arg14, %arg21, %c0], %cst_1 {in_bounds = [true]} : memref<4x3x3x?x16xf32>, vector<16xf32>
                      %31 = vector.broadcast %29 : f32 to vector<16xf32>
                      %32 = vector.fma %31, %30, %arg22 : vector<16xf32>
                      %33 = memref.load %subview_18[%c0, %c0, %c1, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %34 = vector.broadcast %33 : f32 to vector<16xf32>
                      %35 = vector.fma %34, %30, %arg23 : vector<16xf32>
                      %36 = memref.load %subview_18[%c0, %c0, %c2, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %37 = vector.broadcast %36 : f32 to vector<16xf32>
                      %38 = vector.fma %37, %30, %arg24 : vector<16xf32>
                      %39 = memref.load %subview_18[%c0, %c1, %c0, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %40 = vector.broadcast %39 : f32 to vector<16xf32>
                      %41 = vector.fma %40, %30, %arg25 : vector<16xf32>
                      %42 = memref.load %subview_18[%c0, %c1, %c1, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %43 = vector.broadcast %42 : f32 to vector<16xf32>
                      %44 = vector.fma %43, %30, %arg26 : vector<16xf32>
                      %45 = memref.load %subview_18[%c0, %c1, %c2, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %46 = vector.broadcast %45 : f32 to vector<16xf32>
                      %47 = vector.fma %46, %30, %arg27 : vector<16xf32>
                      scf.yield %32, %35, %38, %41, %44, %47 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                    }
                    scf.yield %28#0, %28#1, %28#2, %28#3, %28#4, %28#5 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                  }
                  scf.yield %27#0, %27#1, %27#2, %27#3, %27#4, %27#5 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %15 = vector.transfer_read %subview_15[%c0, %c0, %c0, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<16xf32>
                %16 = arith.addf %15, %14#0 : vector<16xf32>
                %17 = vector.transfer_read %subview_15[%c0, %c0, %c1, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<16xf32>
                %18 = arith.addf %17, %14#1 : vector<16xf32>
                %19 = vector.transfer_read %subview_15[%c0, %c0, %c2, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<16xf32>
                %20 = arith.addf %19, %14#2 : vector<16xf32>
                %21 = vector.transfer_read %subview_15[%c0, %c1, %c0, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<16xf32>
                %22 = arith.addf %21, %14#3 : vector<16xf32>
                %23 = vector.transfer_read %subview_15[%c0, %c1, %c1, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<16xf32>
                %24 = arith.addf %23, %14#4 : vector<16xf32>
                %25 = vector.transfer_read %subview_15[%c0, %c1, %c2, %c0], %cst_1 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<16xf32>
                %26 = arith.addf %25, %14#5 : vector<16xf32>
                vector.transfer_write %16, %subview_15[%c0, %c0, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                vector.transfer_write %18, %subview_15[%c0, %c0, %c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                vector.transfer_write %20, %subview_15[%c0, %c0, %c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                vector.transfer_write %22, %subview_15[%c0, %c1, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                vector.transfer_write %24, %subview_15[%c0, %c1, %c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                vector.transfer_write %26, %subview_15[%c0, %c1, %c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
              } else {
                %13 = arith.subi %3, %c1 : index
                %14 = affine.min #map6(%6)
                %15 = arith.subi %6, %c1 : index
                %16 = arith.divui %arg6, %c16 : index
                scf.for %arg7 = %c0 to %10 step %c8 {
                  %17 = affine.min #map7(%10, %arg7)
                  %18 = vector.create_mask %17 : vector<8xi1>
                  %19:6 = scf.for %arg8 = %c0 to %c3 step %c1 iter_args(%arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %subview_16 = memref.subview %subview_13[0, %arg8, 0, 0] [1, %3, %7, %dim_6] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                    %32:6 = scf.for %arg15 = %c0 to %c3 step %c1 iter_args(%arg16 = %arg9, %arg17 = %arg10, %arg18 = %arg11, %arg19 = %arg12, %arg20 = %arg13, %arg21 = %arg14) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                      %subview_17 = memref.subview %subview_16[0, 0, %arg15, 0] [1, %3, %6, %dim_6] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                      %33:6 = scf.for %arg22 = %c0 to %dim_6 step %c1 iter_args(%arg23 = %arg16, %arg24 = %arg17, %arg25 = %arg18, %arg26 = %arg19, %arg27 = %arg20, %arg28 = %arg21) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                        %subview_18 = memref.subview %subview_17[0, 0, 0, %arg22] [1, %3, %6, 1] [1, 1, 1, 1] : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %34 = memref.load %subview_18[%c0, %c0, %c0, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %35 = vector.transfer_read %alloc_7[%16, %arg8, %arg15, %arg22, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<4x3x3x?x16xf32>, vector<8xf32>
                        %36 = vector.broadcast %34 : f32 to vector<8xf32>
                        %37 = vector.fma %36, %35, %arg23 : vector<8xf32>
                        %38 = memref.load %subview_18[%c0, %c0, %14, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %39 = vector.broadcast %38 : f32 to vector<8xf32>
                        %40 = vector.fma %39, %35, %arg24 : vector<8xf32>
                        %41 = memref.load %subview_18[%c0, %c0, %15, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %42 = vector.broadcast %41 : f32 to vector<8xf32>
                        %43 = vector.fma %42, %35, %arg25 : vector<8xf32>
                        %44 = memref.load %subview_18[%c0, %13, %c0, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %45 = vector.broadcast %44 : f32 to vector<8xf32>
                        %46 = vector.fma %45, %35, %arg26 : vector<8xf32>
                        %47 = memref.load %subview_18[%c0, %13, %14, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %48 = vector.broadcast %47 : f32 to vector<8xf32>
                        %49 = vector.fma %48, %35, %arg27 : vector<8xf32>
                        %50 = memref.load %subview_18[%c0, %13, %15, %c0] : memref<1x?x?x1xf32, strided<[?, ?, ?, 1], offset: ?>>
                        %51 = vector.broadcast %50 : f32 to vector<8xf32>
                        %52 = vector.fma %51, %35, %arg28 : vector<8xf32>
                        scf.yield %37, %40, %43, %46, %49, %52 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                      }
                      scf.yield %33#0, %33#1, %33#2, %33#3, %33#4, %33#5 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                    }
                    scf.yield %32#0, %32#1, %32#2, %32#3, %32#4, %32#5 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %20 = vector.transfer_read %subview_15[%c0, %c0, %c0, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<8xf32>
                  %21 = arith.addf %20, %19#0 : vector<8xf32>
                  %22 = vector.transfer_read %subview_15[%c0, %c0, %14, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<8xf32>
                  %23 = arith.addf %22, %19#1 : vector<8xf32>
                  %24 = vector.transfer_read %subview_15[%c0, %c0, %15, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<8xf32>
                  %25 = arith.addf %24, %19#2 : vector<8xf32>
                  %26 = vector.transfer_read %subview_15[%c0, %13, %c0, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<8xf32>
                  %27 = arith.addf %26, %19#3 : vector<8xf32>
                  %28 = vector.transfer_read %subview_15[%c0, %13, %14, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<8xf32>
                  %29 = arith.addf %28, %19#4 : vector<8xf32>
                  %30 = vector.transfer_read %subview_15[%c0, %13, %15, %arg7], %cst_1, %18 {in_bounds = [true]} : memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>, vector<8xf32>
                  %31 = arith.addf %30, %19#5 : vector<8xf32>
                  vector.transfer_write %21, %subview_15[%c0, %c0, %c0, %arg7], %18 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                  vector.transfer_write %23, %subview_15[%c0, %c0, %14, %arg7], %18 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                  vector.transfer_write %25, %subview_15[%c0, %c0, %15, %arg7], %18 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                  vector.transfer_write %27, %subview_15[%c0, %13, %c0, %arg7], %18 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                  vector.transfer_write %29, %subview_15[%c0, %13, %14, %arg7], %18 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
                  vector.transfer_write %31, %subview_15[%c0, %13, %15, %arg7], %18 {in_bounds = [true]} : vector<8xf32>, memref<1x?x?x?xf32, strided<[?, ?, ?, 1], offset: ?>>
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
