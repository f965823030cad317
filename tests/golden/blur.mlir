// Written by `make golden`: schedules/blur.sched on kernels/blur.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0 - 2, 16)>
#map1 = affine_map<(d0) -> (d0 + 1)>
#map2 = affine_map<(d0) -> (d0 + 2)>
#map3 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0 - 2, 6)>
#map5 = affine_map<(d0) -> (1, d0 + 1)>
#map6 = affine_map<(d0) -> (2, d0 + 1)>
#map7 = affine_map<(d0) -> (3, d0 + 1)>
#map8 = affine_map<(d0) -> (4, d0 + 1)>
#map9 = affine_map<(d0) -> (5, d0 + 1)>
#map10 = affine_map<(d0) -> (6, d0 + 1)>
#map11 = affine_map<(d0) -> (1, d0 - 1)>
#map12 = affine_map<(d0) -> (2, d0 - 1)>
#map13 = affine_map<(d0) -> (3, d0 - 1)>
#map14 = affine_map<(d0) -> (4, d0 - 1)>
#map15 = affine_map<(d0) -> (5, d0 - 1)>
module {
  func.func @blur(%arg0: memref<?x?xf32>) -> memref<?x?xf32> {
    %cst = arith.constant dense<0.333333343> : vector<8xf32>
    %cst_0 = arith.constant dense<0.333333343> : vector<16xf32>
    %c8 = arith.constant 8 : index
    %cst_1 = arith.constant 0.000000e+00 : f32
    %c7 = arith.constant 7 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %c16 = arith.constant 16 : index
    %c6 = arith.constant 6 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_2 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %0 = arith.subi %dim, %c2 : index
    %1 = arith.subi %dim_2, %c2 : index
    %subview = memref.subview %arg0[0, 0] [%dim, %1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1]>>
    %alloc = memref.alloc(%0, %1) {alignment = 64 : i64} : memref<?x?xf32>
    %2 = arith.divui %0, %c6 : index
    %3 = arith.cmpi sgt, %0, %c0 : index
    %4 = arith.select %3, %2, %c0 : index
    %5 = arith.muli %4, %c6 : index
    %6 = arith.divui %1, %c16 : index
    %7 = arith.cmpi sgt, %1, %c0 : index
    %8 = arith.select %7, %6, %c0 : index
    %9 = arith.muli %8, %c16 : index
    %alloc_3 = memref.alloc() {alignment = 64 : i64} : memref<8x16xf32>
    %alloc_4 = memref.alloc() {alignment = 64 : i64} : memref<8x16xf32>
    scf.for %arg1 = %c0 to %5 step %c6 {
      %subview_7 = memref.subview %alloc[%arg1, 0] [6, %1] [1, 1] : memref<?x?xf32> to memref<6x?xf32, strided<[?, 1], offset: ?>>
      scf.for %arg2 = %c0 to %9 step %c16 {
        %subview_8 = memref.subview %subview_7[0, %arg2] [6, 16] [1, 1] : memref<6x?xf32, strided<[?, 1], offset: ?>> to memref<6x16xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %subview[%arg1, %arg2] [8, 16] [1, 1] : memref<?x?xf32, strided<[?, 1]>> to memref<8x16xf32, strided<[?, 1], offset: ?>>
        %subview_10 = memref.subview %arg0[%arg1, %arg2] [8, 17] [1, 1] : memref<?x?xf32> to memref<8x17xf32, strided<[?, 1], offset: ?>>
        %subview_11 = memref.subview %arg0[%arg1, %arg2] [8, 18] [1, 1] : memref<?x?xf32> to memref<8x18xf32, strided<[?, 1], offset: ?>>
        %10 = vector.transfer_read %subview_9[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<8x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %11 = vector.transfer_read %subview_10[%c0, %c1], %cst_1 {in_bounds = [true]} : memref<8x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %12 = vector.transfer_read %subview_11[%c0, %c2], %cst_1 {in_bounds = [true]} : memref<8x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %13 = arith.addf %10, %11 : vector<16xf32>
        %14 = arith.addf %13, %12 : vector<16xf32>
        %15 = arith.mulf %14, %cst_0 : vector<16xf32>
        %16 = vector.transfer_read %subview_9[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<8x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %17 = vector.transfer_read %subview_10[%c1, %c1], %cst_1 {in_bounds = [true]} : memref<8x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %18 = vector.transfer_read %subview_11[%c1, %c2], %cst_1 {in_bounds = [true]} : memref<8x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %19 = arith.addf %16, %17 : vector<16xf32>
        %20 = arith.addf %19, %18 : vector<16xf32>
        %21 = arith.mulf %20, %cst_0 : vector<16xf32>
        %22 = vector.transfer_read %subview_9[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<8x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %23 = vector.transfer_read %subview_10[%c2, %c1], %cst_1 {in_bounds = [true]} : memref<8x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %24 = vector.transfer_read %subview_11[%c2, %c2], %cst_1 {in_bounds = [true]} : memref<8x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %25 = arith.addf %22, %23 : vector<16xf32>
        %26 = arith.addf %25, %24 : vector<16xf32>
        %27 = arith.mulf %26, %cst_0 : vector<16xf32>
        %28 = vector.transfer_read %subview_9[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<8x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %29 = vector.transfer_read %subview_10[%c3, %c1], %cst_1 {in_bounds = [true]} : memref<8x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %30 = vector.transfer_read %subview_11[%c3, %c2], %cst_1 {in_bounds = [true]} : memref<8x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %31 = arith.addf %28, %29 : vector<16xf32>
        %32 = arith.addf %31, %30 : vector<16xf32>
        %33 = arith.mulf %32, %cst_0 : vector<16xf32>
        %34 = vector.transfer_read %subview_9[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<8x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %35 = vector.transfer_read %subview_10[%c4, %c1], %cst_1 {in_bounds = [true]} : memref<8x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %36 = vector.transfer_read %subview_11[%c4, %c2], %cst_1 {in_bounds = [true]} : memref<8x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %37 = arith.addf %34, %35 : vector<16xf32>
        %38 = arith.addf %37, %36 : vector<16xf32>
        %39 = arith.mulf %38, %cst_0 : vector<16xf32>
        %40 = vector.transfer_read %subview_9[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<8x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %41 = vector.transfer_read %subview_10[%c5, %c1], %cst_1 {in_bounds = [true]} : memref<8x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %42 = vector.transfer_read %subview_11[%c5, %c2], %cst_1 {in_bounds = [true]} : memref<8x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %43 = arith.addf %40, %41 : vector<16xf32>
        %44 = arith.addf %43, %42 : vector<16xf32>
        %45 = arith.mulf %44, %cst_0 : vector<16xf32>
        %46 = vector.transfer_read %subview_9[%c6, %c0], %cst_1 {in_bounds = [true]} : memref<8x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %47 = vector.transfer_read %subview_10[%c6, %c1], %cst_1 {in_bounds = [true]} : memref<8x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %48 = vector.transfer_read %subview_11[%c6, %c2], %cst_1 {in_bounds = [true]} : memref<8x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %49 = arith.addf %46, %47 : vector<16xf32>
        %50 = arith.addf %49, %48 : vector<16xf32>
        %51 = arith.mulf %50, %cst_0 : vector<16xf32>
        %52 = vector.transfer_read %subview_9[%c7, %c0], %cst_1 {in_bounds = [true]} : memref<8x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %53 = vector.transfer_read %subview_10[%c7, %c1], %cst_1 {in_bounds = [true]} : memref<8x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %54 = vector.transfer_read %subview_11[%c7, %c2], %cst_1 {in_bounds = [true]} : memref<8x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
        %55 = arith.addf %52, %53 : vector<16xf32>
        %56 = arith.addf %55, %54 : vector<16xf32>
        %57 = arith.mulf %56, %cst_0 : vector<16xf32>
        vector.transfer_write %15, %alloc_3[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x16xf32>
        vector.transfer_write %21, %alloc_3[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x16xf32>
        vector.transfer_write %27, %alloc_3[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x16xf32>
        vector.transfer_write %33, %alloc_3[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x16xf32>
        vector.transfer_write %39, %alloc_3[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x16xf32>
        vector.transfer_write %45, %alloc_3[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x16xf32>
        vector.transfer_write %51, %alloc_3[%c6, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x16xf32>
        vector.transfer_write %57, %alloc_3[%c7, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x16xf32>
        %subview_12 = memref.subview %alloc_3[0, 0] [7, 16] [1, 1] : memref<8x16xf32> to memref<7x16xf32, strided<[16, 1]>>
        %subview_13 = memref.subview %alloc_3[0, 0] [6, 16] [1, 1] : memref<8x16xf32> to memref<6x16xf32, strided<[16, 1]>>
        %58 = vector.transfer_read %subview_13[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<6x16xf32, strided<[16, 1]>>, vector<16xf32>
        %59 = vector.transfer_read %subview_12[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<7x16xf32, strided<[16, 1]>>, vector<16xf32>
        %60 = arith.addf %58, %59 : vector<16xf32>
        %61 = arith.addf %60, %27 : vector<16xf32>
        %62 = arith.mulf %61, %cst_0 : vector<16xf32>
        %63 = vector.transfer_read %subview_13[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<6x16xf32, strided<[16, 1]>>, vector<16xf32>
        %64 = vector.transfer_read %subview_12[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<7x16xf32, strided<[16, 1]>>, vector<16xf32>
        %65 = arith.addf %63, %64 : vector<16xf32>
        %66 = arith.addf %65, %33 : vector<16xf32>
        %67 = arith.mulf %66, %cst_0 : vector<16xf32>
        %68 = vector.transfer_read %subview_13[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<6x16xf32, strided<[16, 1]>>, vector<16xf32>
        %69 = vector.transfer_read %subview_12[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<7x16xf32, strided<[16, 1]>>, vector<16xf32>
        %70 = arith.addf %68, %69 : vector<16xf32>
        %71 = arith.addf %70, %39 : vector<16xf32>
        %72 = arith.mulf %71, %cst_0 : vector<16xf32>
        %73 = vector.transfer_read %subview_13[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<6x16xf32, strided<[16, 1]>>, vector<16xf32>
        %74 = vector.transfer_read %subview_12[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<7x16xf32, strided<[16, 1]>>, vector<16xf32>
        %75 = arith.addf %73, %74 : vector<16xf32>
        %76 = arith.addf %75, %45 : vector<16xf32>
        %77 = arith.mulf %76, %cst_0 : vector<16xf32>
        %78 = vector.transfer_read %subview_13[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<6x16xf32, strided<[16, 1]>>, vector<16xf32>
        %79 = vector.transfer_read %subview_12[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<7x16xf32, strided<[16, 1]>>, vector<16xf32>
        %80 = arith.addf %78, %79 : vector<16xf32>
        %81 = arith.addf %80, %51 : vector<16xf32>
        %82 = arith.mulf %81, %cst_0 : vector<16xf32>
        %83 = vector.transfer_read %subview_13[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<6x16xf32, strided<[16, 1]>>, vector<16xf32>
        %84 = vector.transfer_read %subview_12[%c6, %c0], %cst_1 {in_bounds = [true]} : memref<7x16xf32, strided<[16, 1]>>, vector<16xf32>
        %85 = arith.addf %83, %84 : vector<16xf32>
        %86 = arith.addf %85, %57 : vector<16xf32>
        %87 = arith.mulf %86, %cst_0 : vector<16xf32>
        vector.transfer_write %62, %subview_8[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<6x16xf32, strided<[?, 1], offset: ?>>
        vector.transfer_write %67, %subview_8[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<6x16xf32, strided<[?, 1], offset: ?>>
        vector.transfer_write %72, %subview_8[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<6x16xf32, strided<[?, 1], offset: ?>>
        vector.transfer_write %77, %subview_8[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<6x16xf32, strided<[?, 1], offset: ?>>
        vector.transfer_write %82, %subview_8[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<6x16xf32, strided<[?, 1], offset: ?>>
        vector.transfer_write %87, %subview_8[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<6x16xf32, strided<[?, 1], offset: ?>>
      }
      scf.for %arg2 = %9 to %1 step %c16 {
        %10 = affine.min #map(%arg2)[%dim_2]
        %subview_8 = memref.subview %subview_7[0, %arg2] [6, %10] [1, 1] : memref<6x?xf32, strided<[?, 1], offset: ?>> to memref<6x?xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %subview[%arg1, %arg2] [8, %10] [1, 1] : memref<?x?xf32, strided<[?, 1]>> to memref<8x?xf32, strided<[?, 1], offset: ?>>
        %11 = affine.apply #map1(%10)
        %subview_10 = memref.subview %arg0[%arg1, %arg2] [8, %11] [1, 1] : memref<?x?xf32> to memref<8x?xf32, strided<[?, 1], offset: ?>>
        %12 = affine.apply #map2(%10)
        %subview_11 = memref.subview %arg0[%arg1, %arg2] [8, %12] [1, 1] : memref<?x?xf32> to memref<8x?xf32, strided<[?, 1], offset: ?>>
        %subview_12 = memref.subview %alloc_4[0, 0] [8, %10] [1, 1] : memref<8x16xf32> to memref<8x?xf32, strided<[16, 1]>>
        %13 = arith.cmpi eq, %10, %c16 : index
        scf.if %13 {
          %14 = vector.transfer_read %subview_9[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %15 = vector.transfer_read %subview_10[%c0, %c1], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %16 = vector.transfer_read %subview_11[%c0, %c2], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %17 = arith.addf %14, %15 : vector<16xf32>
          %18 = arith.addf %17, %16 : vector<16xf32>
          %19 = arith.mulf %18, %cst_0 : vector<16xf32>
          %20 = vector.transfer_read %subview_9[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %21 = vector.transfer_read %subview_10[%c1, %c1], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %22 = vector.transfer_read %subview_11[%c1, %c2], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %23 = arith.addf %20, %21 : vector<16xf32>
          %24 = arith.addf %23, %22 : vector<16xf32>
          %25 = arith.mulf %24, %cst_0 : vector<16xf32>
          %26 = vector.transfer_read %subview_9[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %27 = vector.transfer_read %subview_10[%c2, %c1], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %28 = vector.transfer_read %subview_11[%c2, %c2], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %29 = arith.addf %26, %27 : vector<16xf32>
          %30 = arith.addf %29, %28 : vector<16xf32>
          %31 = arith.mulf %30, %cst_0 : vector<16xf32>
          %32 = vector.transfer_read %subview_9[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %33 = vector.transfer_read %subview_10[%c3, %c1], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %34 = vector.transfer_read %subview_11[%c3, %c2], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %35 = arith.addf %32, %33 : vector<16xf32>
          %36 = arith.addf %35, %34 : vector<16xf32>
          %37 = arith.mulf %36, %cst_0 : vector<16xf32>
          %38 = vector.transfer_read %subview_9[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %39 = vector.transfer_read %subview_10[%c4, %c1], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %40 = vector.transfer_read %subview_11[%c4, %c2], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %41 = arith.addf %38, %39 : vector<16xf32>
          %42 = arith.addf %41, %40 : vector<16xf32>
          %43 = arith.mulf %42, %cst_0 : vector<16xf32>
          %44 = vector.transfer_read %subview_9[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %45 = vector.transfer_read %subview_10[%c5, %c1], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %46 = vector.transfer_read %subview_11[%c5, %c2], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %47 = arith.addf %44, %45 : vector<16xf32>
          %48 = arith.addf %47, %46 : vector<16xf32>
          %49 = arith.mulf %48, %cst_0 : vector<16xf32>
          %50 = vector.transfer_read %subview_9[%c6, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %51 = vector.transfer_read %subview_10[%c6, %c1], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %52 = vector.transfer_read %subview_11[%c6, %c2], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %53 = arith.addf %50, %51 : vector<16xf32>
          %54 = arith.addf %53, %52 : vector<16xf32>
          %55 = arith.mulf %54, %cst_0 : vector<16xf32>
          %56 = vector.transfer_read %subview_9[%c7, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %57 = vector.transfer_read %subview_10[%c7, %c1], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %58 = vector.transfer_read %subview_11[%c7, %c2], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %59 = arith.addf %56, %57 : vector<16xf32>
          %60 = arith.addf %59, %58 : vector<16xf32>
          %61 = arith.mulf %60, %cst_0 : vector<16xf32>
          vector.transfer_write %19, %subview_12[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x?xf32, strided<[16, 1]>>
          vector.transfer_write %25, %subview_12[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x?xf32, strided<[16, 1]>>
          vector.transfer_write %31, %subview_12[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x?xf32, strided<[16, 1]>>
          vector.transfer_write %37, %subview_12[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x?xf32, strided<[16, 1]>>
          vector.transfer_write %43, %subview_12[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x?xf32, strided<[16, 1]>>
          vector.transfer_write %49, %subview_12[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x?xf32, strided<[16, 1]>>
          vector.transfer_write %55, %subview_12[%c6, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x?xf32, strided<[16, 1]>>
          vector.transfer_write %61, %subview_12[%c7, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x?xf32, strided<[16, 1]>>
        } else {
          scf.for %arg3 = %c0 to %10 step %c8 {
            %14 = affine.min #map3(%10, %arg3)
            %15 = vector.create_mask %14 : vector<8xi1>
            %16 = vector.transfer_read %subview_9[%c0, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %17 = affine.apply #map1(%arg3)
            %18 = vector.transfer_read %subview_10[%c0, %17], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %19 = affine.apply #map2(%arg3)
            %20 = vector.transfer_read %subview_11[%c0, %19], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %21 = arith.addf %16, %18 : vector<8xf32>
            %22 = arith.addf %21, %20 : vector<8xf32>
            %23 = arith.mulf %22, %cst : vector<8xf32>
            %24 = vector.transfer_read %subview_9[%c1, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %25 = vector.transfer_read %subview_10[%c1, %17], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %26 = vector.transfer_read %subview_11[%c1, %19], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %27 = arith.addf %24, %25 : vector<8xf32>
            %28 = arith.addf %27, %26 : vector<8xf32>
            %29 = arith.mulf %28, %cst : vector<8xf32>
            %30 = vector.transfer_read %subview_9[%c2, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %31 = vector.transfer_read %subview_10[%c2, %17], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %32 = vector.transfer_read %subview_11[%c2, %19], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %33 = arith.addf %30, %31 : vector<8xf32>
            %34 = arith.addf %33, %32 : vector<8xf32>
            %35 = arith.mulf %34, %cst : vector<8xf32>
            %36 = vector.transfer_read %subview_9[%c3, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %37 = vector.transfer_read %subview_10[%c3, %17], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %38 = vector.transfer_read %subview_11[%c3, %19], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %39 = arith.addf %36, %37 : vector<8xf32>
            %40 = arith.addf %39, %38 : vector<8xf32>
            %41 = arith.mulf %40, %cst : vector<8xf32>
            %42 = vector.transfer_read %subview_9[%c4, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %43 = vector.transfer_read %subview_10[%c4, %17], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %44 = vector.transfer_read %subview_11[%c4, %19], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %45 = arith.addf %42, %43 : vector<8xf32>
            %46 = arith.addf %45, %44 : vector<8xf32>
            %47 = arith.mulf %46, %cst : vector<8xf32>
            %48 = vector.transfer_read %subview_9[%c5, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %49 = vector.transfer_read %subview_10[%c5, %17], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %50 = vector.transfer_read %subview_11[%c5, %19], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %51 = arith.addf %48, %49 : vector<8xf32>
            %52 = arith.addf %51, %50 : vector<8xf32>
            %53 = arith.mulf %52, %cst : vector<8xf32>
            %54 = vector.transfer_read %subview_9[%c6, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %55 = vector.transfer_read %subview_10[%c6, %17], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %56 = vector.transfer_read %subview_11[%c6, %19], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %57 = arith.addf %54, %55 : vector<8xf32>
            %58 = arith.addf %57, %56 : vector<8xf32>
            %59 = arith.mulf %58, %cst : vector<8xf32>
            %60 = vector.transfer_read %subview_9[%c7, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %61 = vector.transfer_read %subview_10[%c7, %17], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %62 = vector.transfer_read %subview_11[%c7, %19], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %63 = arith.addf %60, %61 : vector<8xf32>
            %64 = arith.addf %63, %62 : vector<8xf32>
            %65 = arith.mulf %64, %cst : vector<8xf32>
            vector.transfer_write %23, %subview_12[%c0, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<8x?xf32, strided<[16, 1]>>
            vector.transfer_write %29, %subview_12[%c1, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<8x?xf32, strided<[16, 1]>>
            vector.transfer_write %35, %subview_12[%c2, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<8x?xf32, strided<[16, 1]>>
            vector.transfer_write %41, %subview_12[%c3, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<8x?xf32, strided<[16, 1]>>
            vector.transfer_write %47, %subview_12[%c4, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<8x?xf32, strided<[16, 1]>>
            vector.transfer_write %53, %subview_12[%c5, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<8x?xf32, strided<[16, 1]>>
            vector.transfer_write %59, %subview_12[%c6, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<8x?xf32, strided<[16, 1]>>
            vector.transfer_write %65, %subview_12[%c7, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<8x?xf32, strided<[16, 1]>>
          }
        }
        %subview_13 = memref.subview %subview_12[0, 0] [7, %10] [1, 1] : memref<8x?xf32, strided<[16, 1]>> to memref<7x?xf32, strided<[16, 1]>>
        %subview_14 = memref.subview %subview_12[0, 0] [6, %10] [1, 1] : memref<8x?xf32, strided<[16, 1]>> to memref<6x?xf32, strided<[16, 1]>>
        scf.if %13 {
          %14 = vector.transfer_read %subview_14[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<6x?xf32, strided<[16, 1]>>, vector<16xf32>
          %15 = vector.transfer_read %subview_13[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<7x?xf32, strided<[16, 1]>>, vector<16xf32>
          %16 = vector.transfer_read %subview_12[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[16, 1]>>, vector<16xf32>
          %17 = arith.addf %14, %15 : vector<16xf32>
          %18 = arith.addf %17, %16 : vector<16xf32>
          %19 = arith.mulf %18, %cst_0 : vector<16xf32>
          %20 = vector.transfer_read %subview_14[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<6x?xf32, strided<[16, 1]>>, vector<16xf32>
          %21 = vector.transfer_read %subview_13[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<7x?xf32, strided<[16, 1]>>, vector<16xf32>
          %22 = vector.transfer_read %subview_12[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[16, 1]>>, vector<16xf32>
          %23 = arith.addf %20, %21 : vector<16xf32>
          %24 = arith.addf %23, %22 : vector<16xf32>
          %25 = arith.mulf %24, %cst_0 : vector<16xf32>
          %26 = vector.transfer_read %subview_14[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<6x?xf32, strided<[16, 1]>>, vector<16xf32>
          %27 = vector.transfer_read %subview_13[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<7x?xf32, strided<[16, 1]>>, vector<16xf32>
          %28 = vector.transfer_read %subview_12[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[16, 1]>>, vector<16xf32>
          %29 = arith.addf %26, %27 : vector<16xf32>
          %30 = arith.addf %29, %28 : vector<16xf32>
          %31 = arith.mulf %30, %cst_0 : vector<16xf32>
          %32 = vector.transfer_read %subview_14[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<6x?xf32, strided<[16, 1]>>, vector<16xf32>
          %33 = vector.transfer_read %subview_13[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<7x?xf32, strided<[16, 1]>>, vector<16xf32>
          %34 = vector.transfer_read %subview_12[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[16, 1]>>, vector<16xf32>
          %35 = arith.addf %32, %33 : vector<16xf32>
          %36 = arith.addf %35, %34 : vector<16xf32>
          %37 = arith.mulf %36, %cst_0 : vector<16xf32>
          %38 = vector.transfer_read %subview_14[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<6x?xf32, strided<[16, 1]>>, vector<16xf32>
          %39 = vector.transfer_read %subview_13[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<7x?xf32, strided<[16, 1]>>, vector<16xf32>
          %40 = vector.transfer_read %subview_12[%c6, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[16, 1]>>, vector<16xf32>
          %41 = arith.addf %38, %39 : vector<16xf32>
          %42 = arith.addf %41, %40 : vector<16xf32>
          %43 = arith.mulf %42, %cst_0 : vector<16xf32>
          %44 = vector.transfer_read %subview_14[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<6x?xf32, strided<[16, 1]>>, vector<16xf32>
          %45 = vector.transfer_read %subview_13[%c6, %c0], %cst_1 {in_bounds = [true]} : memref<7x?xf32, strided<[16, 1]>>, vector<16xf32>
          %46 = vector.transfer_read %subview_12[%c7, %c0], %cst_1 {in_bounds = [true]} : memref<8x?xf32, strided<[16, 1]>>, vector<16xf32>
          %47 = arith.addf %44, %45 : vector<16xf32>
          %48 = arith.addf %47, %46 : vector<16xf32>
          %49 = arith.mulf %48, %cst_0 : vector<16xf32>
          vector.transfer_write %19, %subview_8[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<6x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %25, %subview_8[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<6x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %31, %subview_8[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<6x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %37, %subview_8[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<6x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %43, %subview_8[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<6x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %49, %subview_8[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<6x?xf32, strided<[?, 1], offset: ?>>
        } else {
          scf.for %arg3 = %c0 to %10 step %c8 {
            %14 = affine.min #map3(%10, %arg3)
            %15 = vector.create_mask %14 : vector<8xi1>
            %16 = vector.transfer_read %subview_14[%c0, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<6x?xf32, strided<[16, 1]>>, vector<8xf32>
            %17 = vector.transfer_read %subview_13[%c1, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<7x?xf32, strided<[16, 1]>>, vector<8xf32>
            %18 = vector.transfer_read %subview_12[%c2, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[16, 1]>>, vector<8xf32>
            %19 = arith.addf %16, %17 : vector<8xf32>
            %20 = arith.addf %19, %18 : vector<8xf32>
            %21 = arith.mulf %20, %cst : vector<8xf32>
            %22 = vector.transfer_read %subview_14[%c1, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<6x?xf32, strided<[16, 1]>>, vector<8xf32>
            %23 = vector.transfer_read %subview_13[%c2, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<7x?xf32, strided<[16, 1]>>, vector<8xf32>
            %24 = vector.transfer_read %subview_12[%c3, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[16, 1]>>, vector<8xf32>
            %25 = arith.addf %22, %23 : vector<8xf32>
            %26 = arith.addf %25, %24 : vector<8xf32>
            %27 = arith.mulf %26, %cst : vector<8xf32>
            %28 = vector.transfer_read %subview_14[%c2, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<6x?xf32, strided<[16, 1]>>, vector<8xf32>
            %29 = vector.transfer_read %subview_13[%c3, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<7x?xf32, strided<[16, 1]>>, vector<8xf32>
            %30 = vector.transfer_read %subview_12[%c4, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[16, 1]>>, vector<8xf32>
            %31 = arith.addf %28, %29 : vector<8xf32>
            %32 = arith.addf %31, %30 : vector<8xf32>
            %33 = arith.mulf %32, %cst : vector<8xf32>
            %34 = vector.transfer_read %subview_14[%c3, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<6x?xf32, strided<[16, 1]>>, vector<8xf32>
            %35 = vector.transfer_read %subview_13[%c4, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<7x?xf32, strided<[16, 1]>>, vector<8xf32>
            %36 = vector.transfer_read %subview_12[%c5, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[16, 1]>>, vector<8xf32>
            %37 = arith.addf %34, %35 : vector<8xf32>
            %38 = arith.addf %37, %36 : vector<8xf32>
            %39 = arith.mulf %38, %cst : vector<8xf32>
            %40 = vector.transfer_read %subview_14[%c4, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<6x?xf32, strided<[16, 1]>>, vector<8xf32>
            %41 = vector.transfer_read %subview_13[%c5, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<7x?xf32, strided<[16, 1]>>, vector<8xf32>
            %42 = vector.transfer_read %subview_12[%c6, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[16, 1]>>, vector<8xf32>
            %43 = arith.addf %40, %41 : vector<8xf32>
            %44 = arith.addf %43, %42 : vector<8xf32>
            %45 = arith.mulf %44, %cst : vector<8xf32>
            %46 = vector.transfer_read %subview_14[%c5, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<6x?xf32, strided<[16, 1]>>, vector<8xf32>
            %47 = vector.transfer_read %subview_13[%c6, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<7x?xf32, strided<[16, 1]>>, vector<8xf32>
            %48 = vector.transfer_read %subview_12[%c7, %arg3], %cst_1, %15 {in_bounds = [true]} : memref<8x?xf32, strided<[16, 1]>>, vector<8xf32>
            %49 = arith.addf %46, %47 : vector<8xf32>
            %50 = arith.addf %49, %48 : vector<8xf32>
            %51 = arith.mulf %50, %cst : vector<8xf32>
            vector.transfer_write %21, %subview_8[%c0, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<6x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %27, %subview_8[%c1, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<6x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %33, %subview_8[%c2, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<6x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %39, %subview_8[%c3, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<6x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %45, %subview_8[%c4, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<6x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %51, %subview_8[%c5, %arg3], %15 {in_bounds = [true]} : vector<8xf32>, memref<6x?xf32, strided<[?, 1], offset: ?>>
          }
        }
      }
    }
    memref.dealloc %alloc_4 : memref<8x16xf32>
    memref.dealloc %alloc_3 : memref<8x16xf32>
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<8x16xf32>
    %alloc_6 = memref.alloc() {alignment = 64 : i64} : memref<8x16xf32>
    scf.for %arg1 = %5 to %0 step %c6 {
      %10 = affine.min #map4(%arg1)[%dim]
      %subview_7 = memref.subview %alloc[%arg1, 0] [%10, %1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %11 = affine.apply #map2(%10)
      %12 = arith.cmpi eq, %11, %c8 : index
      %13 = affine.apply #map1(%10)
      %14 = arith.cmpi eq, %10, %c6 : index
      scf.for %arg2 = %c0 to %9 step %c16 {
        %subview_8 = memref.subview %subview_7[0, %arg2] [%10, 16] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x16xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %subview[%arg1, %arg2] [%11, 16] [1, 1] : memref<?x?xf32, strided<[?, 1]>> to memref<?x16xf32, strided<[?, 1], offset: ?>>
        %subview_10 = memref.subview %arg0[%arg1, %arg2] [%11, 17] [1, 1] : memref<?x?xf32> to memref<?x17xf32, strided<[?, 1], offset: ?>>
        %subview_11 = memref.subview %arg0[%arg1, %arg2] [%11, 18] [1, 1] : memref<?x?xf32> to memref<?x18xf32, strided<[?, 1], offset: ?>>
        %subview_12 = memref.subview %alloc_5[0, 0] [%11, 16] [1, 1] : memref<8x16xf32> to memref<?x16xf32, strided<[16, 1]>>
        scf.if %12 {
          %15 = vector.transfer_read %subview_9[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %16 = vector.transfer_read %subview_10[%c0, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %17 = vector.transfer_read %subview_11[%c0, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %18 = arith.addf %15, %16 : vector<16xf32>
          %19 = arith.addf %18, %17 : vector<16xf32>
          %20 = arith.mulf %19, %cst_0 : vector<16xf32>
          %21 = vector.transfer_read %subview_9[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %22 = vector.transfer_read %subview_10[%c1, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %23 = vector.transfer_read %subview_11[%c1, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %24 = arith.addf %21, %22 : vector<16xf32>
          %25 = arith.addf %24, %23 : vector<16xf32>
          %26 = arith.mulf %25, %cst_0 : vector<16xf32>
          %27 = vector.transfer_read %subview_9[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %28 = vector.transfer_read %subview_10[%c2, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %29 = vector.transfer_read %subview_11[%c2, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %30 = arith.addf %27, %28 : vector<16xf32>
          %31 = arith.addf %30, %29 : vector<16xf32>
          %32 = arith.mulf %31, %cst_0 : vector<16xf32>
          %33 = vector.transfer_read %subview_9[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %34 = vector.transfer_read %subview_10[%c3, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %35 = vector.transfer_read %subview_11[%c3, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %36 = arith.addf %33, %34 : vector<16xf32>
          %37 = arith.addf %36, %35 : vector<16xf32>
          %38 = arith.mulf %37, %cst_0 : vector<16xf32>
          %39 = vector.transfer_read %subview_9[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %40 = vector.transfer_read %subview_10[%c4, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %41 = vector.transfer_read %subview_11[%c4, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %42 = arith.addf %39, %40 : vector<16xf32>
          %43 = arith.addf %42, %41 : vector<16xf32>
          %44 = arith.mulf %43, %cst_0 : vector<16xf32>
          %45 = vector.transfer_read %subview_9[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %46 = vector.transfer_read %subview_10[%c5, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %47 = vector.transfer_read %subview_11[%c5, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %48 = arith.addf %45, %46 : vector<16xf32>
          %49 = arith.addf %48, %47 : vector<16xf32>
          %50 = arith.mulf %49, %cst_0 : vector<16xf32>
          %51 = vector.transfer_read %subview_9[%c6, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %52 = vector.transfer_read %subview_10[%c6, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %53 = vector.transfer_read %subview_11[%c6, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %54 = arith.addf %51, %52 : vector<16xf32>
          %55 = arith.addf %54, %53 : vector<16xf32>
          %56 = arith.mulf %55, %cst_0 : vector<16xf32>
          %57 = vector.transfer_read %subview_9[%c7, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %58 = vector.transfer_read %subview_10[%c7, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %59 = vector.transfer_read %subview_11[%c7, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %60 = arith.addf %57, %58 : vector<16xf32>
          %61 = arith.addf %60, %59 : vector<16xf32>
          %62 = arith.mulf %61, %cst_0 : vector<16xf32>
          vector.transfer_write %20, %subview_12[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %26, %subview_12[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %32, %subview_12[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %38, %subview_12[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %44, %subview_12[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %50, %subview_12[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %56, %subview_12[%c6, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %62, %subview_12[%c7, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
        } else {
          %15 = affine.min #map5(%10)
          %16 = affine.min #map6(%10)
          %17 = affine.min #map7(%10)
          %18 = affine.min #map8(%10)
          %19 = affine.min #map9(%10)
          %20 = affine.min #map10(%10)
          %21 = arith.addi %10, %c1 : index
          %22 = vector.transfer_read %subview_9[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %23 = vector.transfer_read %subview_10[%c0, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %24 = vector.transfer_read %subview_11[%c0, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %25 = arith.addf %22, %23 : vector<16xf32>
          %26 = arith.addf %25, %24 : vector<16xf32>
          %27 = arith.mulf %26, %cst_0 : vector<16xf32>
          %28 = vector.transfer_read %subview_9[%15, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %29 = vector.transfer_read %subview_10[%15, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %30 = vector.transfer_read %subview_11[%15, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %31 = arith.addf %28, %29 : vector<16xf32>
          %32 = arith.addf %31, %30 : vector<16xf32>
          %33 = arith.mulf %32, %cst_0 : vector<16xf32>
          %34 = vector.transfer_read %subview_9[%16, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %35 = vector.transfer_read %subview_10[%16, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %36 = vector.transfer_read %subview_11[%16, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %37 = arith.addf %34, %35 : vector<16xf32>
          %38 = arith.addf %37, %36 : vector<16xf32>
          %39 = arith.mulf %38, %cst_0 : vector<16xf32>
          %40 = vector.transfer_read %subview_9[%17, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %41 = vector.transfer_read %subview_10[%17, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %42 = vector.transfer_read %subview_11[%17, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %43 = arith.addf %40, %41 : vector<16xf32>
          %44 = arith.addf %43, %42 : vector<16xf32>
          %45 = arith.mulf %44, %cst_0 : vector<16xf32>
          %46 = vector.transfer_read %subview_9[%18, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %47 = vector.transfer_read %subview_10[%18, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %48 = vector.transfer_read %subview_11[%18, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %49 = arith.addf %46, %47 : vector<16xf32>
          %50 = arith.addf %49, %48 : vector<16xf32>
          %51 = arith.mulf %50, %cst_0 : vector<16xf32>
          %52 = vector.transfer_read %subview_9[%19, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %53 = vector.transfer_read %subview_10[%19, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %54 = vector.transfer_read %subview_11[%19, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %55 = arith.addf %52, %53 : vector<16xf32>
          %56 = arith.addf %55, %54 : vector<16xf32>
          %57 = arith.mulf %56, %cst_0 : vector<16xf32>
          %58 = vector.transfer_read %subview_9[%20, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %59 = vector.transfer_read %subview_10[%20, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %60 = vector.transfer_read %subview_11[%20, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %61 = arith.addf %58, %59 : vector<16xf32>
          %62 = arith.addf %61, %60 : vector<16xf32>
          %63 = arith.mulf %62, %cst_0 : vector<16xf32>
          %64 = vector.transfer_read %subview_9[%21, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %65 = vector.transfer_read %subview_10[%21, %c1], %cst_1 {in_bounds = [true]} : memref<?x17xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %66 = vector.transfer_read %subview_11[%21, %c2], %cst_1 {in_bounds = [true]} : memref<?x18xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %67 = arith.addf %64, %65 : vector<16xf32>
          %68 = arith.addf %67, %66 : vector<16xf32>
          %69 = arith.mulf %68, %cst_0 : vector<16xf32>
          vector.transfer_write %27, %subview_12[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %33, %subview_12[%15, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %39, %subview_12[%16, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %45, %subview_12[%17, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %51, %subview_12[%18, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %57, %subview_12[%19, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %63, %subview_12[%20, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
          vector.transfer_write %69, %subview_12[%21, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[16, 1]>>
        }
        %subview_13 = memref.subview %subview_12[0, 0] [%13, 16] [1, 1] : memref<?x16xf32, strided<[16, 1]>> to memref<?x16xf32, strided<[16, 1]>>
        %subview_14 = memref.subview %subview_12[0, 0] [%10, 16] [1, 1] : memref<?x16xf32, strided<[16, 1]>> to memref<?x16xf32, strided<[16, 1]>>
        scf.if %14 {
          %15 = vector.transfer_read %subview_14[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %16 = vector.transfer_read %subview_13[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %17 = vector.transfer_read %subview_12[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %18 = arith.addf %15, %16 : vector<16xf32>
          %19 = arith.addf %18, %17 : vector<16xf32>
          %20 = arith.mulf %19, %cst_0 : vector<16xf32>
          %21 = vector.transfer_read %subview_14[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %22 = vector.transfer_read %subview_13[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %23 = vector.transfer_read %subview_12[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %24 = arith.addf %21, %22 : vector<16xf32>
          %25 = arith.addf %24, %23 : vector<16xf32>
          %26 = arith.mulf %25, %cst_0 : vector<16xf32>
          %27 = vector.transfer_read %subview_14[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %28 = vector.transfer_read %subview_13[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %29 = vector.transfer_read %subview_12[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %30 = arith.addf %27, %28 : vector<16xf32>
          %31 = arith.addf %30, %29 : vector<16xf32>
          %32 = arith.mulf %31, %cst_0 : vector<16xf32>
          %33 = vector.transfer_read %subview_14[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %34 = vector.transfer_read %subview_13[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %35 = vector.transfer_read %subview_12[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %36 = arith.addf %33, %34 : vector<16xf32>
          %37 = arith.addf %36, %35 : vector<16xf32>
          %38 = arith.mulf %37, %cst_0 : vector<16xf32>
          %39 = vector.transfer_read %subview_14[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %40 = vector.transfer_read %subview_13[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %41 = vector.transfer_read %subview_12[%c6, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %42 = arith.addf %39, %40 : vector<16xf32>
          %43 = arith.addf %42, %41 : vector<16xf32>
          %44 = arith.mulf %43, %cst_0 : vector<16xf32>
          %45 = vector.transfer_read %subview_14[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %46 = vector.transfer_read %subview_13[%c6, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %47 = vector.transfer_read %subview_12[%c7, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %48 = arith.addf %45, %46 : vector<16xf32>
          %49 = arith.addf %48, %47 : vector<16xf32>
          %50 = arith.mulf %49, %cst_0 : vector<16xf32>
          vector.transfer_write %20, %subview_8[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %26, %subview_8[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %32, %subview_8[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %38, %subview_8[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %44, %subview_8[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %50, %subview_8[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[?, 1], offset: ?>>
        } else {
          %15 = affine.min #map11(%10)
          %16 = affine.min #map12(%10)
          %17 = affine.min #map13(%10)
          %18 = affine.min #map14(%10)
          %19 = affine.min #map15(%10)
          %20 = vector.transfer_read %subview_14[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %21 = vector.transfer_read %subview_13[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %22 = vector.transfer_read %subview_12[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %23 = arith.addf %20, %21 : vector<16xf32>
          %24 = arith.addf %23, %22 : vector<16xf32>
          %25 = arith.mulf %24, %cst_0 : vector<16xf32>
          %26 = vector.transfer_read %subview_14[%15, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %27 = affine.apply #map1(%15)
          %28 = vector.transfer_read %subview_13[%27, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %29 = affine.apply #map2(%15)
          %30 = vector.transfer_read %subview_12[%29, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %31 = arith.addf %26, %28 : vector<16xf32>
          %32 = arith.addf %31, %30 : vector<16xf32>
          %33 = arith.mulf %32, %cst_0 : vector<16xf32>
          %34 = vector.transfer_read %subview_14[%16, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %35 = affine.apply #map1(%16)
          %36 = vector.transfer_read %subview_13[%35, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %37 = affine.apply #map2(%16)
          %38 = vector.transfer_read %subview_12[%37, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %39 = arith.addf %34, %36 : vector<16xf32>
          %40 = arith.addf %39, %38 : vector<16xf32>
          %41 = arith.mulf %40, %cst_0 : vector<16xf32>
          %42 = vector.transfer_read %subview_14[%17, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %43 = affine.apply #map1(%17)
          %44 = vector.transfer_read %subview_13[%43, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %45 = affine.apply #map2(%17)
          %46 = vector.transfer_read %subview_12[%45, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %47 = arith.addf %42, %44 : vector<16xf32>
          %48 = arith.addf %47, %46 : vector<16xf32>
          %49 = arith.mulf %48, %cst_0 : vector<16xf32>
          %50 = vector.transfer_read %subview_14[%18, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %51 = affine.apply #map1(%18)
          %52 = vector.transfer_read %subview_13[%51, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %53 = affine.apply #map2(%18)
          %54 = vector.transfer_read %subview_12[%53, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %55 = arith.addf %50, %52 : vector<16xf32>
          %56 = arith.addf %55, %54 : vector<16xf32>
          %57 = arith.mulf %56, %cst_0 : vector<16xf32>
          %58 = vector.transfer_read %subview_14[%19, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %59 = affine.apply #map1(%19)
          %60 = vector.transfer_read %subview_13[%59, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %61 = affine.apply #map2(%19)
          %62 = vector.transfer_read %subview_12[%61, %c0], %cst_1 {in_bounds = [true]} : memref<?x16xf32, strided<[16, 1]>>, vector<16xf32>
          %63 = arith.addf %58, %60 : vector<16xf32>
          %64 = arith.addf %63, %62 : vector<16xf32>
          %65 = arith.mulf %64, %cst_0 : vector<16xf32>
          vector.transfer_write %25, %subview_8[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %33, %subview_8[%15, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %41, %subview_8[%16, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %49, %subview_8[%17, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %57, %subview_8[%18, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %65, %subview_8[%19, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x16xf32, strided<[?, 1], offset: ?>>
        }
      }
      scf.for %arg2 = %9 to %1 step %c16 {
        %15 = affine.min #map(%arg2)[%dim_2]
        %subview_8 = memref.subview %subview_7[0, %arg2] [%10, %15] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %subview[%arg1, %arg2] [%11, %15] [1, 1] : memref<?x?xf32, strided<[?, 1]>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %16 = affine.apply #map1(%15)
        %subview_10 = memref.subview %arg0[%arg1, %arg2] [%11, %16] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %17 = affine.apply #map2(%15)
        %subview_11 = memref.subview %arg0[%arg1, %arg2] [%11, %17] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_12 = memref.subview %alloc_6[0, 0] [%11, %15] [1, 1] : memref<8x16xf32> to memref<?x?xf32, strided<[16, 1]>>
        %18 = arith.cmpi eq, %15, %c16 : index
        %19 = arith.andi %12, %18 : i1
        scf.if %19 {
          %21 = vector.transfer_read %subview_9[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %22 = vector.transfer_read %subview_10[%c0, %c1], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %23 = vector.transfer_read %subview_11[%c0, %c2], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %24 = arith.addf %21, %22 : vector<16xf32>
          %25 = arith.addf %24, %23 : vector<16xf32>
          %26 = arith.mulf %25, %cst_0 : vector<16xf32>
          %27 = vector.transfer_read %subview_9[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %28 = vector.transfer_read %subview_10[%c1, %c1], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %29 = vector.transfer_read %subview_11[%c1, %c2], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %30 = arith.addf %27, %28 : vector<16xf32>
          %31 = arith.addf %30, %29 : vector<16xf32>
          %32 = arith.mulf %31, %cst_0 : vector<16xf32>
          %33 = vector.transfer_read %subview_9[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %34 = vector.transfer_read %subview_10[%c2, %c1], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %35 = vector.transfer_read %subview_11[%c2, %c2], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %36 = arith.addf %33, %34 : vector<16xf32>
          %37 = arith.addf %36, %35 : vector<16xf32>
          %38 = arith.mulf %37, %cst_0 : vector<16xf32>
          %39 = vector.transfer_read %subview_9[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %40 = vector.transfer_read %subview_10[%c3, %c1], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %41 = vector.transfer_read %subview_11[%c3, %c2], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %42 = arith.addf %39, %40 : vector<16xf32>
          %43 = arith.addf %42, %41 : vector<16xf32>
          %44 = arith.mulf %43, %cst_0 : vector<16xf32>
          %45 = vector.transfer_read %subview_9[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %46 = vector.transfer_read %subview_10[%c4, %c1], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %47 = vector.transfer_read %subview_11[%c4, %c2], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %48 = arith.addf %45, %46 : vector<16xf32>
          %49 = arith.addf %48, %47 : vector<16xf32>
          %50 = arith.mulf %49, %cst_0 : vector<16xf32>
          %51 = vector.transfer_read %subview_9[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %52 = vector.transfer_read %subview_10[%c5, %c1], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %53 = vector.transfer_read %subview_11[%c5, %c2], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %54 = arith.addf %51, %52 : vector<16xf32>
          %55 = arith.addf %54, %53 : vector<16xf32>
          %56 = arith.mulf %55, %cst_0 : vector<16xf32>
          %57 = vector.transfer_read %subview_9[%c6, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %58 = vector.transfer_read %subview_10[%c6, %c1], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %59 = vector.transfer_read %subview_11[%c6, %c2], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %60 = arith.addf %57, %58 : vector<16xf32>
          %61 = arith.addf %60, %59 : vector<16xf32>
          %62 = arith.mulf %61, %cst_0 : vector<16xf32>
          %63 = vector.transfer_read %subview_9[%c7, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %64 = vector.transfer_read %subview_10[%c7, %c1], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %65 = vector.transfer_read %subview_11[%c7, %c2], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
          %66 = arith.addf %63, %64 : vector<16xf32>
          %67 = arith.addf %66, %65 : vector<16xf32>
          %68 = arith.mulf %67, %cst_0 : vector<16xf32>
          vector.transfer_write %26, %subview_12[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[16, 1]>>
          vector.transfer_write %32, %subview_12[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[16, 1]>>
          vector.transfer_write %38, %subview_12[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[16, 1]>>
          vector.transfer_write %44, %subview_12[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[16, 1]>>
          vector.transfer_write %50, %subview_12[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[16, 1]>>
          vector.transfer_write %56, %subview_12[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[16, 1]>>
          vector.transfer_write %62, %subview_12[%c6, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[16, 1]>>
          vector.transfer_write %68, %subview_12[%c7, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[16, 1]>>
        } else {
          %21 = affine.min #map5(%10)
          %22 = affine.min #map6(%10)
          %23 = affine.min #map7(%10)
          %24 = affine.min #map8(%10)
          %25 = affine.min #map9(%10)
          %26 = affine.min #map10(%10)
          %27 = arith.addi %10, %c1 : index
          scf.for %arg3 = %c0 to %15 step %c8 {
            %28 = affine.min #map3(%15, %arg3)
            %29 = vector.create_mask %28 : vector<8xi1>
            %30 = vector.transfer_read %subview_9[%c0, %arg3], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %31 = affine.apply #map1(%arg3)
            %32 = vector.transfer_read %subview_10[%c0, %31], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %33 = affine.apply #map2(%arg3)
            %34 = vector.transfer_read %subview_11[%c0, %33], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %35 = arith.addf %30, %32 : vector<8xf32>
            %36 = arith.addf %35, %34 : vector<8xf32>
            %37 = arith.mulf %36, %cst : vector<8xf32>
            %38 = vector.transfer_read %subview_9[%21, %arg3], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %39 = vector.transfer_read %subview_10[%21, %31], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %40 = vector.transfer_read %subview_11[%21, %33], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %41 = arith.addf %38, %39 : vector<8xf32>
            %42 = arith.addf %41, %40 : vector<8xf32>
            %43 = arith.mulf %42, %cst : vector<8xf32>
            %44 = vector.transfer_read %subview_9[%22, %arg3], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %45 = vector.transfer_read %subview_10[%22, %31], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %46 = vector.transfer_read %subview_11[%22, %33], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %47 = arith.addf %44, %45 : vector<8xf32>
            %48 = arith.addf %47, %46 : vector<8xf32>
            %49 = arith.mulf %48, %cst : vector<8xf32>
            %50 = vector.transfer_read %subview_9[%23, %arg3], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %51 = vector.transfer_read %subview_10[%23, %31], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %52 = vector.transfer_read %subview_11[%23, %33], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %53 = arith.addf %50, %51 : vector<8xf32>
            %54 = arith.addf %53, %52 : vector<8xf32>
            %55 = arith.mulf %54, %cst : vector<8xf32>
            %56 = vector.transfer_read %subview_9[%24, %arg3], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %57 = vector.transfer_read %subview_10[%24, %31], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %58 = vector.transfer_read %subview_11[%24, %33], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %59 = arith.addf %56, %57 : vector<8xf32>
            %60 = arith.addf %59, %58 : vector<8xf32>
            %61 = arith.mulf %60, %cst : vector<8xf32>
            %62 = vector.transfer_read %subview_9[%25, %arg3], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %63 = vector.transfer_read %subview_10[%25, %31], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %64 = vector.transfer_read %subview_11[%25, %33], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %65 = arith.addf %62, %63 : vector<8xf32>
            %66 = arith.addf %65, %64 : vector<8xf32>
            %67 = arith.mulf %66, %cst : vector<8xf32>
            %68 = vector.transfer_read %subview_9[%26, %arg3], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %69 = vector.transfer_read %subview_10[%26, %31], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %70 = vector.transfer_read %subview_11[%26, %33], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %71 = arith.addf %68, %69 : vector<8xf32>
            %72 = arith.addf %71, %70 : vector<8xf32>
            %73 = arith.mulf %72, %cst : vector<8xf32>
            %74 = vector.transfer_read %subview_9[%27, %arg3], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %75 = vector.transfer_read %subview_10[%27, %31], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %76 = vector.transfer_read %subview_11[%27, %33], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %77 = arith.addf %74, %75 : vector<8xf32>
            %78 = arith.addf %77, %76 : vector<8xf32>
            %79 = arith.mulf %78, %cst : vector<8xf32>
            vector.transfer_write %37, %subview_12[%c0, %arg3], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[16, 1]>>
            vector.transfer_write %43, %subview_12[%21, %arg3], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[16, 1]>>
            vector.transfer_write %49, %subview_12[%22, %arg3], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[16, 1]>>
            vector.transfer_write %55, %subview_12[%23, %arg3], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[16, 1]>>
            vector.transfer_write %61, %subview_12[%24, %arg3], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[16, 1]>>
            vector.transfer_write %67, %subview_12[%25, %arg3], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[16, 1]>>
            vector.transfer_write %73, %subview_12[%26, %arg3], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[16, 1]>>
            vector.transfer_write %79, %subview_12[%27, %arg3], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[16, 1]>>
          }
        }
        %subview_13 = memref.subview %subview_12[0, 0] [%13, %15] [1, 1] : memref<?x?xf32, strided<[16, 1]>> to memref<?x?xf32, strided<[16, 1]>>
        %subview_14 = memref.subview %subview_12[0, 0] [%10, %15] [1, 1] : memref<?x?xf32, strided<[16, 1]>> to memref<?x?xf32, strided<[16, 1]>>
        %20 = arith.andi %14, %18 : i1
        scf.if %20 {
          %21 = vector.transfer_read %subview_14[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %22 = vector.transfer_read %subview_13[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %23 = vector.transfer_read %subview_12[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %24 = arith.addf %21, %22 : vector<16xf32>
          %25 = arith.addf %24, %23 : vector<16xf32>
          %26 = arith.mulf %25, %cst_0 : vector<16xf32>
          %27 = vector.transfer_read %subview_14[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %28 = vector.transfer_read %subview_13[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %29 = vector.transfer_read %subview_12[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %30 = arith.addf %27, %28 : vector<16xf32>
          %31 = arith.addf %30, %29 : vector<16xf32>
          %32 = arith.mulf %31, %cst_0 : vector<16xf32>
          %33 = vector.transfer_read %subview_14[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %34 = vector.transfer_read %subview_13[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %35 = vector.transfer_read %subview_12[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %36 = arith.addf %33, %34 : vector<16xf32>
          %37 = arith.addf %36, %35 : vector<16xf32>
          %38 = arith.mulf %37, %cst_0 : vector<16xf32>
          %39 = vector.transfer_read %subview_14[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %40 = vector.transfer_read %subview_13[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %41 = vector.transfer_read %subview_12[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %42 = arith.addf %39, %40 : vector<16xf32>
          %43 = arith.addf %42, %41 : vector<16xf32>
          %44 = arith.mulf %43, %cst_0 : vector<16xf32>
          %45 = vector.transfer_read %subview_14[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %46 = vector.transfer_read %subview_13[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %47 = vector.transfer_read %subview_12[%c6, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %48 = arith.addf %45, %46 : vector<16xf32>
          %49 = arith.addf %48, %47 : vector<16xf32>
          %50 = arith.mulf %49, %cst_0 : vector<16xf32>
          %51 = vector.transfer_read %subview_14[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %52 = vector.transfer_read %subview_13[%c6, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %53 = vector.transfer_read %subview_12[%c7, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<16xf32>
          %54 = arith.addf %51, %52 : vector<16xf32>
          %55 = arith.addf %54, %53 : vector<16xf32>
          %56 = arith.mulf %55, %cst_0 : vector<16xf32>
          vector.transfer_write %26, %subview_8[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %32, %subview_8[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %38, %subview_8[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %44, %subview_8[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %50, %subview_8[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          vector.transfer_write %56, %subview_8[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
        } else {
          %21 = affine.min #map11(%10)
          %22 = affine.min #map12(%10)
          %23 = affine.min #map13(%10)
          %24 = affine.min #map14(%10)
          %25 = affine.min #map15(%10)
          %26 = affine.apply #map1(%21)
          %27 = affine.apply #map2(%21)
          %28 = affine.apply #map1(%22)
          %29 = affine.apply #map2(%22)
          %30 = affine.apply #map1(%23)
          %31 = affine.apply #map2(%23)
          %32 = affine.apply #map1(%24)
          %33 = affine.apply #map2(%24)
          %34 = affine.apply #map1(%25)
          %35 = affine.apply #map2(%25)
          scf.for %arg3 = %c0 to %15 step %c8 {
            %36 = affine.min #map3(%15, %arg3)
            %37 = vector.create_mask %36 : vector<8xi1>
            %38 = vector.transfer_read %subview_14[%c0, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %39 = vector.transfer_read %subview_13[%c1, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %40 = vector.transfer_read %subview_12[%c2, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %41 = arith.addf %38, %39 : vector<8xf32>
            %42 = arith.addf %41, %40 : vector<8xf32>
            %43 = arith.mulf %42, %cst : vector<8xf32>
            %44 = vector.transfer_read %subview_14[%21, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %45 = vector.transfer_read %subview_13[%26, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %46 = vector.transfer_read %subview_12[%27, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %47 = arith.addf %44, %45 : vector<8xf32>
            %48 = arith.addf %47, %46 : vector<8xf32>
            %49 = arith.mulf %48, %cst : vector<8xf32>
            %50 = vector.transfer_read %subview_14[%22, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %51 = vector.transfer_read %subview_13[%28, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %52 = vector.transfer_read %subview_12[%29, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %53 = arith.addf %50, %51 : vector<8xf32>
            %54 = arith.addf %53, %52 : vector<8xf32>
            %55 = arith.mulf %54, %cst : vector<8xf32>
            %56 = vector.transfer_read %subview_14[%23, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %57 = vector.transfer_read %subview_13[%30, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %58 = vector.transfer_read %subview_12[%31, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %59 = arith.addf %56, %57 : vector<8xf32>
            %60 = arith.addf %59, %58 : vector<8xf32>
            %61 = arith.mulf %60, %cst : vector<8xf32>
            %62 = vector.transfer_read %subview_14[%24, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %63 = vector.transfer_read %subview_13[%32, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %64 = vector.transfer_read %subview_12[%33, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %65 = arith.addf %62, %63 : vector<8xf32>
            %66 = arith.addf %65, %64 : vector<8xf32>
            %67 = arith.mulf %66, %cst : vector<8xf32>
            %68 = vector.transfer_read %subview_14[%25, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %69 = vector.transfer_read %subview_13[%34, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %70 = vector.transfer_read %subview_12[%35, %arg3], %cst_1, %37 {in_bounds = [true]} : memref<?x?xf32, strided<[16, 1]>>, vector<8xf32>
            %71 = arith.addf %68, %69 : vector<8xf32>
            %72 = arith.addf %71, %70 : vector<8xf32>
            %73 = arith.mulf %72, %cst : vector<8xf32>
            vector.transfer_write %43, %subview_8[%c0, %arg3], %37 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %49, %subview_8[%21, %arg3], %37 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %55, %subview_8[%22, %arg3], %37 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %61, %subview_8[%23, %arg3], %37 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %67, %subview_8[%24, %arg3], %37 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            vector.transfer_write %73, %subview_8[%25, %arg3], %37 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
          }
        }
      }
    }
    memref.dealloc %alloc_6 : memref<8x16xf32>
    memref.dealloc %alloc_5 : memref<8x16xf32>
    return %alloc : memref<?x?xf32>
  }
}
