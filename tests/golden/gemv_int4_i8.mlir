// Written by `make golden`: schedules/gemv_int4_i8.sched on kernels/gemv_int4_i8.mlir for cpu
#map = affine_map<()[s0] -> (s0 + 15)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 16)>
#map2 = affine_map<(d0, d1, d2) -> (d1)>
#map3 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d3)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
#map5 = affine_map<(d0, d1) -> (d0)>
#map6 = affine_map<(d0, d1) -> (8, d0 - d1)>
module {
  func.func private @gemv_int4_i8_prepare(%arg0: memref<?x?x16xi8>, %arg1: memref<?x?xf32>, %arg2: memref<?x?x4x16x1x4xi8>, %arg3: memref<?x?x16xf32>) {
    %c16 = arith.constant 16 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg0, %c0 : memref<?x?x16xi8>
    %dim_0 = memref.dim %arg0, %c1 : memref<?x?x16xi8>
    %0 = affine.apply #map()[%dim]
    %1 = arith.divui %0, %c16 : index
    scf.for %arg4 = %c0 to %dim step %c16 {
      %4 = affine.min #map1(%arg4)[%dim]
      %subview = memref.subview %arg0[%arg4, 0, 0] [%4, %dim_0, 16] [1, 1, 1] : memref<?x?x16xi8> to memref<?x?x16xi8, strided<[?, 16, 1], offset: ?>>
      %5 = arith.divui %arg4, %c16 : index
      scf.for %arg5 = %c0 to %dim_0 step %c1 {
        %subview_3 = memref.subview %subview[0, %arg5, 0] [%4, 1, 16] [1, 1, 1] : memref<?x?x16xi8, strided<[?, 16, 1], offset: ?>> to memref<?x1x16xi8, strided<[?, 16, 1], offset: ?>>
        scf.for %arg6 = %c0 to %c16 step %c4 {
          %subview_4 = memref.subview %subview_3[0, 0, %arg6] [%4, 1, 4] [1, 1, 1] : memref<?x1x16xi8, strided<[?, 16, 1], offset: ?>> to memref<?x1x4xi8, strided<[?, 16, 1], offset: ?>>
          %6 = arith.divui %arg6, %c4 : index
          %subview_5 = memref.subview %arg2[%5, %arg5, %6, 0, 0, 0] [1, 1, 1, %4, 1, 4] [1, 1, 1, 1, 1, 1] : memref<?x?x4x16x1x4xi8> to memref<?x1x4xi8, strided<[4, 4, 1], offset: ?>>
          linalg.copy ins(%subview_4 : memref<?x1x4xi8, strided<[?, 16, 1], offset: ?>>) outs(%subview_5 : memref<?x1x4xi8, strided<[4, 4, 1], offset: ?>>)
        }
      }
    }
    %dim_1 = memref.dim %arg1, %c0 : memref<?x?xf32>
    %2 = affine.apply #map()[%dim_1]
    %3 = arith.divui %2, %c16 : index
    %dim_2 = memref.dim %arg1, %c1 : memref<?x?xf32>
    scf.for %arg4 = %c0 to %dim_1 step %c16 {
      %4 = affine.min #map1(%arg4)[%dim_1]
      %subview = memref.subview %arg1[%arg4, 0] [%4, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %5 = arith.divui %arg4, %c16 : index
      %subview_3 = memref.subview %arg3[%5, 0, 0] [1, %dim_2, %4] [1, 1, 1] : memref<?x?x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
      %transpose = memref.transpose %subview_3 (d0, d1) -> (d1, d0) : memref<?x?xf32, strided<[16, 1], offset: ?>> to memref<?x?xf32, strided<[1, 16], offset: ?>>
      linalg.copy ins(%subview : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%transpose : memref<?x?xf32, strided<[1, 16], offset: ?>>)
    }
    return
  }
  func.func @gemv_int4_i8(%arg0: memref<?xf32>, %arg1: memref<?x?x16xi8> {transform_interp.constant}, %arg2: memref<?x?xf32> {transform_interp.constant}) -> memref<?xf32> {
    %c16 = arith.constant 16 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg1, %c0 : memref<?x?x16xi8>
    %dim_0 = memref.dim %arg1, %c1 : memref<?x?x16xi8>
    %0 = affine.apply #map()[%dim]
    %1 = arith.divui %0, %c16 : index
    %alloc = memref.alloc(%1, %dim_0) {alignment = 64 : i64} : memref<?x?x4x16x1x4xi8>
    %dim_1 = memref.dim %arg2, %c0 : memref<?x?xf32>
    %2 = affine.apply #map()[%dim_1]
    %3 = arith.divui %2, %c16 : index
    %dim_2 = memref.dim %arg2, %c1 : memref<?x?xf32>
    %alloc_3 = memref.alloc(%3, %dim_2) {alignment = 64 : i64} : memref<?x?x16xf32>
    call @gemv_int4_i8_prepare(%arg1, %arg2, %alloc, %alloc_3) {transform_interp.precomputed = 2 : index} : (memref<?x?x16xi8>, memref<?x?xf32>, memref<?x?x4x16x1x4xi8>, memref<?x?x16xf32>) -> ()
    %cst = arith.constant dense<4> : vector<32xi8>
    %cst_4 = arith.constant dense<8> : vector<32xi8>
    %cst_5 = arith.constant dense<15> : vector<32xi8>
    %cst_6 = arith.constant dense<4> : vector<64xi8>
    %cst_7 = arith.constant dense<8> : vector<64xi8>
    %cst_8 = arith.constant dense<15> : vector<64xi8>
    %cst_9 = arith.constant dense<0> : vector<8xi32>
    %cst_10 = arith.constant dense<0> : vector<16xi32>
    %cst_11 = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %cst_12 = arith.constant dense<0.000000e+00> : vector<16xf32>
    %cst_13 = arith.constant dense<1.270000e+02> : vector<2xf32>
    %c16_14 = arith.constant 16 : index
    %c0_i8 = arith.constant 0 : i8
    %c15 = arith.constant 15 : index
    %c14 = arith.constant 14 : index
    %c13 = arith.constant 13 : index
    %c12 = arith.constant 12 : index
    %c11 = arith.constant 11 : index
    %c10 = arith.constant 10 : index
    %c9 = arith.constant 9 : index
    %c8 = arith.constant 8 : index
    %c7 = arith.constant 7 : index
    %c6 = arith.constant 6 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c0_15 = arith.constant 0 : index
    %c1_16 = arith.constant 1 : index
    %cst_17 = arith.constant 0.000000e+00 : f32
    %cst_18 = arith.constant 1.000000e-30 : f32
    %c0_i32 = arith.constant 0 : i32
    %dim_19 = memref.dim %arg1, %c0_15 : memref<?x?x16xi8>
    %dim_20 = memref.dim %arg1, %c1_16 : memref<?x?x16xi8>
    %expand_shape = memref.expand_shape %arg0 [[0, 1, 2]] output_shape [%dim_20, 16, 2] : memref<?xf32> into memref<?x16x2xf32>
    %alloc_21 = memref.alloc(%dim_20) {alignment = 64 : i64} : memref<?xf32>
    linalg.fill ins(%cst_18 : f32) outs(%alloc_21 : memref<?xf32>)
    scf.for %arg3 = %c0_15 to %dim_20 step %c1_16 {
      %subview = memref.subview %expand_shape[%arg3, 0, 0] [1, 16, 2] [1, 1, 1] : memref<?x16x2xf32> to memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>
      %subview_28 = memref.subview %alloc_21[%arg3] [1] [1] : memref<?xf32> to memref<1xf32, strided<[1], offset: ?>>
      %8 = memref.load %subview_28[%c0_15] : memref<1xf32, strided<[1], offset: ?>>
      %9 = vector.broadcast %8 : f32 to vector<2xf32>
      %10 = vector.transfer_read %subview[%c0_15, %c0_15, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %11 = math.absf %10 : vector<2xf32>
      %12 = arith.divf %11, %cst_13 : vector<2xf32>
      %13 = arith.maximumf %9, %12 : vector<2xf32>
      %14 = vector.transfer_read %subview[%c0_15, %c1_16, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %15 = math.absf %14 : vector<2xf32>
      %16 = arith.divf %15, %cst_13 : vector<2xf32>
      %17 = arith.maximumf %13, %16 : vector<2xf32>
      %18 = vector.transfer_read %subview[%c0_15, %c2, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %19 = math.absf %18 : vector<2xf32>
      %20 = arith.divf %19, %cst_13 : vector<2xf32>
      %21 = arith.maximumf %17, %20 : vector<2xf32>
      %22 = vector.transfer_read %subview[%c0_15, %c3, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %23 = math.absf %22 : vector<2xf32>
      %24 = arith.divf %23, %cst_13 : vector<2xf32>
      %25 = arith.maximumf %21, %24 : vector<2xf32>
      %26 = vector.transfer_read %subview[%c0_15, %c4, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %27 = math.absf %26 : vector<2xf32>
      %28 = arith.divf %27, %cst_13 : vector<2xf32>
      %29 = arith.maximumf %25, %28 : vector<2xf32>
      %30 = vector.transfer_read %subview[%c0_15, %c5, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %31 = math.absf %30 : vector<2xf32>
      %32 = arith.divf %31, %cst_13 : vector<2xf32>
      %33 = arith.maximumf %29, %32 : vector<2xf32>
      %34 = vector.transfer_read %subview[%c0_15, %c6, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %35 = math.absf %34 : vector<2xf32>
      %36 = arith.divf %35, %cst_13 : vector<2xf32>
      %37 = arith.maximumf %33, %36 : vector<2xf32>
      %38 = vector.transfer_read %subview[%c0_15, %c7, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %39 = math.absf %38 : vector<2xf32>
      %40 = arith.divf %39, %cst_13 : vector<2xf32>
      %41 = arith.maximumf %37, %40 : vector<2xf32>
      %42 = vector.transfer_read %subview[%c0_15, %c8, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %43 = math.absf %42 : vector<2xf32>
      %44 = arith.divf %43, %cst_13 : vector<2xf32>
      %45 = arith.maximumf %41, %44 : vector<2xf32>
      %46 = vector.transfer_read %subview[%c0_15, %c9, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %47 = math.absf %46 : vector<2xf32>
      %48 = arith.divf %47, %cst_13 : vector<2xf32>
      %49 = arith.maximumf %45, %48 : vector<2xf32>
      %50 = vector.transfer_read %subview[%c0_15, %c10, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %51 = math.absf %50 : vector<2xf32>
      %52 = arith.divf %51, %cst_13 : vector<2xf32>
      %53 = arith.maximumf %49, %52 : vector<2xf32>
      %54 = vector.transfer_read %subview[%c0_15, %c11, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %55 = math.absf %54 : vector<2xf32>
      %56 = arith.divf %55, %cst_13 : vector<2xf32>
      %57 = arith.maximumf %53, %56 : vector<2xf32>
      %58 = vector.transfer_read %subview[%c0_15, %c12, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %59 = math.absf %58 : vector<2xf32>
      %60 = arith.divf %59, %cst_13 : vector<2xf32>
      %61 = arith.maximumf %57, %60 : vector<2xf32>
      %62 = vector.transfer_read %subview[%c0_15, %c13, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %63 = math.absf %62 : vector<2xf32>
      %64 = arith.divf %63, %cst_13 : vector<2xf32>
      %65 = arith.maximumf %61, %64 : vector<2xf32>
      %66 = vector.transfer_read %subview[%c0_15, %c14, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %67 = math.absf %66 : vector<2xf32>
      %68 = arith.divf %67, %cst_13 : vector<2xf32>
      %69 = arith.maximumf %65, %68 : vector<2xf32>
      %70 = vector.transfer_read %subview[%c0_15, %c15, %c0_15], %cst_17 {in_bounds = [true]} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<2xf32>
      %71 = math.absf %70 : vector<2xf32>
      %72 = arith.divf %71, %cst_13 : vector<2xf32>
      %73 = arith.maximumf %69, %72 : vector<2xf32>
      %74 = vector.reduction <maximumf>, %73, %8 fastmath<reassoc> : vector<2xf32> into f32
      memref.store %74, %subview_28[%c0_15] : memref<1xf32, strided<[1], offset: ?>>
    }
    %alloc_22 = memref.alloc(%dim_20) {alignment = 64 : i64} : memref<?x2x16xi8>
    scf.for %arg3 = %c0_15 to %dim_20 step %c1_16 {
      %subview = memref.subview %expand_shape[%arg3, 0, 0] [1, 16, 2] [1, 1, 1] : memref<?x16x2xf32> to memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>
      %subview_28 = memref.subview %alloc_21[%arg3] [1] [1] : memref<?xf32> to memref<1xf32, strided<[1], offset: ?>>
      %8 = vector.transfer_read %subview[%c0_15, %c0_15, %c0_15], %cst_17 {in_bounds = [true], permutation_map = #map2} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<16xf32>
      %9 = memref.load %subview_28[%c0_15] : memref<1xf32, strided<[1], offset: ?>>
      %10 = vector.broadcast %9 : f32 to vector<16xf32>
      %11 = arith.divf %8, %10 : vector<16xf32>
      %12 = math.roundeven %11 : vector<16xf32>
      %13 = arith.cmpf ord, %12, %12 : vector<16xf32>
      %14 = arith.select %13, %12, %cst_12 : vector<16xi1>, vector<16xf32>
      %15 = arith.fptosi %14 : vector<16xf32> to vector<16xi8>
      %16 = vector.transfer_read %subview[%c0_15, %c0_15, %c1_16], %cst_17 {in_bounds = [true], permutation_map = #map2} : memref<1x16x2xf32, strided<[32, 2, 1], offset: ?>>, vector<16xf32>
      %17 = arith.divf %16, %10 : vector<16xf32>
      %18 = math.roundeven %17 : vector<16xf32>
      %19 = arith.cmpf ord, %18, %18 : vector<16xf32>
      %20 = arith.select %19, %18, %cst_12 : vector<16xi1>, vector<16xf32>
      %21 = arith.fptosi %20 : vector<16xf32> to vector<16xi8>
      vector.transfer_write %15, %alloc_22[%arg3, %c0_15, %c0_15] {in_bounds = [true]} : vector<16xi8>, memref<?x2x16xi8>
      vector.transfer_write %21, %alloc_22[%arg3, %c1_16, %c0_15] {in_bounds = [true]} : vector<16xi8>, memref<?x2x16xi8>
    }
    %4 = affine.apply #map()[%dim_19]
    %5 = arith.divui %4, %c16_14 : index
    %alloc_23 = memref.alloc(%dim_19) {alignment = 64 : i64} : memref<?xf32>
    linalg.fill ins(%cst_17 : f32) outs(%alloc_23 : memref<?xf32>)
    %dim_24 = memref.dim %arg2, %c0_15 : memref<?x?xf32>
    %6 = affine.apply #map()[%dim_24]
    %7 = arith.divui %6, %c16_14 : index
    %dim_25 = memref.dim %arg2, %c1_16 : memref<?x?xf32>
    %alloc_26 = memref.alloc() {alignment = 64 : i64} : memref<1x16xi32>
    %alloc_27 = memref.alloc() {alignment = 64 : i64} : memref<1x16xi32>
    scf.for %arg3 = %c0_15 to %dim_19 step %c16_14 {
      %8 = affine.min #map1(%arg3)[%dim_19]
      %subview = memref.subview %alloc_23[%arg3] [%8] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
      %9 = arith.cmpi eq, %8, %c16_14 : index
      scf.if %9 {
        %10 = arith.divui %arg3, %c16_14 : index
        %11 = scf.for %arg4 = %c0_15 to %dim_20 step %c1_16 iter_args(%arg5 = %cst_11) -> (vector<16xf32>) {
          %subview_28 = memref.subview %alloc_21[%arg4] [1] [1] : memref<?xf32> to memref<1xf32, strided<[1], offset: ?>>
          %subview_29 = memref.subview %alloc_26[0, 0] [1, %8] [1, 1] : memref<1x16xi32> to memref<1x?xi32, strided<[16, 1]>>
          vector.transfer_write %cst_10, %subview_29[%c0_15, %c0_15] {in_bounds = [true]} : vector<16xi32>, memref<1x?xi32, strided<[16, 1]>>
          %14 = vector.transfer_read %subview_29[%c0_15, %c0_15], %c0_i32 {in_bounds = [true]} : memref<1x?xi32, strided<[16, 1]>>, vector<16xi32>
          %15 = vector.transfer_read %alloc_22[%arg4, %c0_15, %c0_15], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
          %16 = vector.shuffle %15, %15 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
          %17 = vector.transfer_read %alloc[%10, %arg4, %c0_15, %c0_15, %c0_15, %c0_15], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %18 = vector.transfer_read %alloc[%10, %arg4, %c0_15, %c0_15, %c0_15, %c1_16], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %19 = vector.transfer_read %alloc[%10, %arg4, %c0_15, %c0_15, %c0_15, %c2], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %20 = vector.transfer_read %alloc[%10, %arg4, %c0_15, %c0_15, %c0_15, %c3], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %21 = vector.interleave %17, %19 : vector<16xi8> -> vector<32xi8>
          %22 = vector.interleave %18, %20 : vector<16xi8> -> vector<32xi8>
          %23 = vector.interleave %21, %22 : vector<32xi8> -> vector<64xi8>
          %24 = arith.andi %23, %cst_8 : vector<64xi8>
          %25 = arith.subi %24, %cst_7 : vector<64xi8>
          %26 = vector.shape_cast %25 : vector<64xi8> to vector<16x4xi8>
          %27 = arith.extsi %26 : vector<16x4xi8> to vector<16x4xi32>
          %28 = vector.shape_cast %16 : vector<64xi8> to vector<16x4xi8>
          %29 = arith.extsi %28 : vector<16x4xi8> to vector<16x4xi32>
          %30 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %27, %29, %14 : vector<16x4xi32>, vector<16x4xi32> into vector<16xi32>
          %31 = vector.transfer_read %alloc_22[%arg4, %c1_16, %c0_15], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
          %32 = vector.shuffle %31, %31 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
          %33 = arith.shrui %23, %cst_6 : vector<64xi8>
          %34 = arith.andi %33, %cst_8 : vector<64xi8>
          %35 = arith.subi %34, %cst_7 : vector<64xi8>
          %36 = vector.shape_cast %35 : vector<64xi8> to vector<16x4xi8>
          %37 = arith.extsi %36 : vector<16x4xi8> to vector<16x4xi32>
          %38 = vector.shape_cast %32 : vector<64xi8> to vector<16x4xi8>
          %39 = arith.extsi %38 : vector<16x4xi8> to vector<16x4xi32>
          %40 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %37, %39, %30 : vector<16x4xi32>, vector<16x4xi32> into vector<16xi32>
          %41 = vector.transfer_read %alloc_22[%arg4, %c0_15, %c4], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
          %42 = vector.shuffle %41, %41 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
          %43 = vector.transfer_read %alloc[%10, %arg4, %c1_16, %c0_15, %c0_15, %c0_15], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %44 = vector.transfer_read %alloc[%10, %arg4, %c1_16, %c0_15, %c0_15, %c1_16], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %45 = vector.transfer_read %alloc[%10, %arg4, %c1_16, %c0_15, %c0_15, %c2], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %46 = vector.transfer_read %alloc[%10, %arg4, %c1_16, %c0_15, %c0_15, %c3], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %47 = vector.interleave %43, %45 : vector<16xi8> -> vector<32xi8>
          %48 = vector.interleave %44, %46 : vector<16xi8> -> vector<32xi8>
          %49 = vector.interleave %47, %48 : vector<32xi8> -> vector<64xi8>
          %50 = arith.andi %49, %cst_8 : vector<64xi8>
          %51 = arith.subi %50, %cst_7 : vector<64xi8>
          %52 = vector.shape_cast %51 : vector<64xi8> to vector<16x4xi8>
          %53 = arith.extsi %52 : vector<16x4xi8> to vector<16x4xi32>
          %54 = vector.shape_cast %42 : vector<64xi8> to vector<16x4xi8>
          %55 = arith.extsi %54 : vector<16x4xi8> to vector<16x4xi32>
          %56 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %53, %55, %40 : vector<16x4xi32>, vector<16x4xi32> into vector<16xi32>
          %57 = vector.transfer_read %alloc_22[%arg4, %c1_16, %c4], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
          %58 = vector.shuffle %57, %57 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
          %59 = arith.shrui %49, %cst_6 : vector<64xi8>
          %60 = arith.andi %59, %cst_8 : vector<64xi8>
          %61 = arith.subi %60, %cst_7 : vector<64xi8>
          %62 = vector.shape_cast %61 : vector<64xi8> to vector<16x4xi8>
          %63 = arith.extsi %62 : vector<16x4xi8> to vector<16x4xi32>
          %64 = vector.shape_cast %58 : vector<64xi8> to vector<16x4xi8>
          %65 = arith.extsi %64 : vector<16x4xi8> to vector<16x4xi32>
          %66 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %63, %65, %56 : vector<16x4xi32>, vector<16x4xi32> into vector<16xi32>
          %67 = vector.transfer_read %alloc_22[%arg4, %c0_15, %c8], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
          %68 = vector.shuffle %67, %67 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
          %69 = vector.transfer_read %alloc[%10, %arg4, %c2, %c0_15, %c0_15, %c0_15], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %70 = vector.transfer_read %alloc[%10, %arg4, %c2, %c0_15, %c0_15, %c1_16], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %71 = vector.transfer_read %alloc[%10, %arg4, %c2, %c0_15, %c0_15, %c2], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %72 = vector.transfer_read %alloc[%10, %arg4, %c2, %c0_15, %c0_15, %c3], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %73 = vector.interleave %69, %71 : vector<16xi8> -> vector<32xi8>
          %74 = vector.interleave %70, %72 : vector<16xi8> -> vector<32xi8>
          %75 = vector.interleave %73, %74 : vector<32xi8> -> vector<64xi8>
          %76 = arith.andi %75, %cst_8 : vector<64xi8>
          %77 = arith.subi %76, %cst_7 : vector<64xi8>
          %78 = vector.shape_cast %77 : vector<64xi8> to vector<16x4xi8>
          %79 = arith.extsi %78 : vector<16x4xi8> to vector<16x4xi32>
          %80 = vector.shape_cast %68 : vector<64xi8> to vector<16x4xi8>
          %81 = arith.extsi %80 : vector<16x4xi8> to vector<16x4xi32>
          %82 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %79, %81, %66 : vector<16x4xi32>, vector<16x4xi32> into vector<16xi32>
          %83 = vector.transfer_read %alloc_22[%arg4, %c1_16, %c8], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
          %84 = vector.shuffle %83, %83 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
          %85 = arith.shrui %75, %cst_6 : vector<64xi8>
          %86 = arith.andi %85, %cst_8 : vector<64xi8>
          %87 = arith.subi %86, %cst_7 : vector<64xi8>
          %88 = vector.shape_cast %87 : vector<64xi8> to vector<16x4xi8>
          %89 = arith.extsi %88 : vector<16x4xi8> to vector<16x4xi32>
          %90 = vector.shape_cast %84 : vector<64xi8> to vector<16x4xi8>
          %91 = arith.extsi %90 : vector<16x4xi8> to vector<16x4xi32>
          %92 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %89, %91, %82 : vector<16x4xi32>, vector<16x4xi32> into vector<16xi32>
          %93 = vector.transfer_read %alloc_22[%arg4, %c0_15, %c12], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
          %94 = vector.shuffle %93, %93 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
          %95 = vector.transfer_read %alloc[%10, %arg4, %c3, %c0_15, %c0_15, %c0_15], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %96 = vector.transfer_read %alloc[%10, %arg4, %c3, %c0_15, %c0_15, %c1_16], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %97 = vector.transfer_read %alloc[%10, %arg4, %c3, %c0_15, %c0_15, %c2], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %98 = vector.transfer_read %alloc[%10, %arg4, %c3, %c0_15, %c0_15, %c3], %c0_i8 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<16xi8>
          %99 = vector.interleave %95, %97 : vector<16xi8> -> vector<32xi8>
          %100 = vector.interleave %96, %98 : vector<16xi8> -> vector<32xi8>
          %101 = vector.interleave %99, %100 : vector<32xi8> -> vector<64xi8>
          %102 = arith.andi %101, %cst_8 : vector<64xi8>
          %103 = arith.subi %102, %cst_7 : vector<64xi8>
          %104 = vector.shape_cast %103 : vector<64xi8> to vector<16x4xi8>
          %105 = arith.extsi %104 : vector<16x4xi8> to vector<16x4xi32>
          %106 = vector.shape_cast %94 : vector<64xi8> to vector<16x4xi8>
          %107 = arith.extsi %106 : vector<16x4xi8> to vector<16x4xi32>
          %108 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %105, %107, %92 : vector<16x4xi32>, vector<16x4xi32> into vector<16xi32>
          %109 = vector.transfer_read %alloc_22[%arg4, %c1_16, %c12], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
          %110 = vector.shuffle %109, %109 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
          %111 = arith.shrui %101, %cst_6 : vector<64xi8>
          %112 = arith.andi %111, %cst_8 : vector<64xi8>
          %113 = arith.subi %112, %cst_7 : vector<64xi8>
          %114 = vector.shape_cast %113 : vector<64xi8> to vector<16x4xi8>
          %115 = arith.extsi %114 : vector<16x4xi8> to vector<16x4xi32>
          %116 = vector.shape_cast %110 : vector<64xi8> to vector<16x4xi8>
          %117 = arith.extsi %116 : vector<16x4xi8> to vector<16x4xi32>
          %118 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %115, %117, %108 : vector<16x4xi32>, vector<16x4xi32> into vector<16xi32>
          vector.transfer_write %118, %subview_29[%c0_15, %c0_15] {in_bounds = [true]} : vector<16xi32>, memref<1x?xi32, strided<[16, 1]>>
          %119 = vector.transfer_read %subview_29[%c0_15, %c0_15], %c0_i32 {in_bounds = [true]} : memref<1x?xi32, strided<[16, 1]>>, vector<16xi32>
          %120 = vector.transfer_read %alloc_3[%10, %arg4, %c0_15], %cst_17 {in_bounds = [true]} : memref<?x?x16xf32>, vector<16xf32>
          %121 = memref.load %subview_28[%c0_15] : memref<1xf32, strided<[1], offset: ?>>
          %122 = arith.sitofp %119 : vector<16xi32> to vector<16xf32>
          %123 = vector.broadcast %121 : f32 to vector<16xf32>
          %124 = arith.mulf %120, %123 : vector<16xf32>
          %125 = vector.fma %122, %124, %arg5 : vector<16xf32>
          scf.yield %125 : vector<16xf32>
        }
        %12 = vector.transfer_read %subview[%c0_15], %cst_17 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<16xf32>
        %13 = arith.addf %12, %11 : vector<16xf32>
        vector.transfer_write %13, %subview[%c0_15] {in_bounds = [true]} : vector<16xf32>, memref<?xf32, strided<[1], offset: ?>>
      } else {
        %10 = vector.create_mask %8 : vector<16xi1>
        %11 = arith.divui %arg3, %c16_14 : index
        %12 = scf.for %arg4 = %c0_15 to %dim_20 step %c1_16 iter_args(%arg5 = %cst_11) -> (vector<16xf32>) {
          %subview_28 = memref.subview %alloc_21[%arg4] [1] [1] : memref<?xf32> to memref<1xf32, strided<[1], offset: ?>>
          %subview_29 = memref.subview %alloc_27[0, 0] [1, %8] [1, 1] : memref<1x16xi32> to memref<1x?xi32, strided<[16, 1]>>
          scf.for %arg6 = %c0_15 to %8 step %c8 {
            %22 = affine.min #map6(%8, %arg6)
            %23 = vector.create_mask %22 : vector<8xi1>
            vector.transfer_write %cst_9, %subview_29[%c0_15, %arg6], %23 {in_bounds = [true]} : vector<8xi32>, memref<1x?xi32, strided<[16, 1]>>
          }
          scf.for %arg6 = %c0_15 to %8 step %c8 {
            %22 = affine.min #map6(%8, %arg6)
            %23 = vector.create_mask %22 : vector<8xi1>
            %24 = vector.transfer_read %subview_29[%c0_15, %arg6], %c0_i32, %23 {in_bounds = [true]} : memref<1x?xi32, strided<[16, 1]>>, vector<8xi32>
            %25 = vector.transfer_read %alloc_22[%arg4, %c0_15, %c0_15], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
            %26 = vector.shuffle %25, %25 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
            %27 = vector.transfer_read %alloc[%11, %arg4, %c0_15, %arg6, %c0_15, %c0_15], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %28 = vector.transfer_read %alloc[%11, %arg4, %c0_15, %arg6, %c0_15, %c1_16], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %29 = vector.transfer_read %alloc[%11, %arg4, %c0_15, %arg6, %c0_15, %c2], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %30 = vector.transfer_read %alloc[%11, %arg4, %c0_15, %arg6, %c0_15, %c3], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %31 = vector.interleave %27, %29 : vector<8xi8> -> vector<16xi8>
            %32 = vector.interleave %28, %30 : vector<8xi8> -> vector<16xi8>
            %33 = vector.interleave %31, %32 : vector<16xi8> -> vector<32xi8>
            %34 = arith.andi %33, %cst_5 : vector<32xi8>
            %35 = arith.subi %34, %cst_4 : vector<32xi8>
            %36 = vector.shape_cast %35 : vector<32xi8> to vector<8x4xi8>
            %37 = arith.extsi %36 : vector<8x4xi8> to vector<8x4xi32>
            %38 = vector.shape_cast %26 : vector<32xi8> to vector<8x4xi8>
            %39 = arith.extsi %38 : vector<8x4xi8> to vector<8x4xi32>
            %40 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %37, %39, %24 : vector<8x4xi32>, vector<8x4xi32> into vector<8xi32>
            %41 = vector.transfer_read %alloc_22[%arg4, %c1_16, %c0_15], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
            %42 = vector.shuffle %41, %41 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
            %43 = arith.shrui %33, %cst : vector<32xi8>
            %44 = arith.andi %43, %cst_5 : vector<32xi8>
            %45 = arith.subi %44, %cst_4 : vector<32xi8>
            %46 = vector.shape_cast %45 : vector<32xi8> to vector<8x4xi8>
            %47 = arith.extsi %46 : vector<8x4xi8> to vector<8x4xi32>
            %48 = vector.shape_cast %42 : vector<32xi8> to vector<8x4xi8>
            %49 = arith.extsi %48 : vector<8x4xi8> to vector<8x4xi32>
            %50 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %47, %49, %40 : vector<8x4xi32>, vector<8x4xi32> into vector<8xi32>
            %51 = vector.transfer_read %alloc_22[%arg4, %c0_15, %c4], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
            %52 = vector.shuffle %51, %51 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
            %53 = vector.transfer_read %alloc[%11, %arg4, %c1_16, %arg6, %c0_15, %c0_15], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %54 = vector.transfer_read %alloc[%11, %arg4, %c1_16, %arg6, %c0_15, %c1_16], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %55 = vector.transfer_read %alloc[%11, %arg4, %c1_16, %arg6, %c0_15, %c2], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %56 = vector.transfer_read %alloc[%11, %arg4, %c1_16, %arg6, %c0_15, %c3], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %57 = vector.interleave %53, %55 : vector<8xi8> -> vector<16xi8>
            %58 = vector.interleave %54, %56 : vector<8xi8> -> vector<16xi8>
            %59 = vector.interleave %57, %58 : vector<16xi8> -> vector<32xi8>
            %60 = arith.andi %59, %cst_5 : vector<32xi8>
            %61 = arith.subi %60, %cst_4 : vector<32xi8>
            %62 = vector.shape_cast %61 : vector<32xi8> to vector<8x4xi8>
            %63 = arith.extsi %62 : vector<8x4xi8> to vector<8x4xi32>
            %64 = vector.shape_cast %52 : vector<32xi8> to vector<8x4xi8>
            %65 = arith.extsi %64 : vector<8x4xi8> to vector<8x4xi32>
            %66 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %63, %65, %50 : vector<8x4xi32>, vector<8x4xi32> into vector<8xi32>
            %67 = vector.transfer_read %alloc_22[%arg4, %c1_16, %c4], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
            %68 = vector.shuffle %67, %67 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
            %69 = arith.shrui %59, %cst : vector<32xi8>
            %70 = arith.andi %69, %cst_5 : vector<32xi8>
            %71 = arith.subi %70, %cst_4 : vector<32xi8>
            %72 = vector.shape_cast %71 : vector<32xi8> to vector<8x4xi8>
            %73 = arith.extsi %72 : vector<8x4xi8> to vector<8x4xi32>
            %74 = vector.shape_cast %68 : vector<32xi8> to vector<8x4xi8>
            %75 = arith.extsi %74 : vector<8x4xi8> to vector<8x4xi32>
            %76 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %73, %75, %66 : vector<8x4xi32>, vector<8x4xi32> into vector<8xi32>
            %77 = vector.transfer_read %alloc_22[%arg4, %c0_15, %c8], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
            %78 = vector.shuffle %77, %77 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
            %79 = vector.transfer_read %alloc[%11, %arg4, %c2, %arg6, %c0_15, %c0_15], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %80 = vector.transfer_read %alloc[%11, %arg4, %c2, %arg6, %c0_15, %c1_16], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %81 = vector.transfer_read %alloc[%11, %arg4, %c2, %arg6, %c0_15, %c2], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %82 = vector.transfer_read %alloc[%11, %arg4, %c2, %arg6, %c0_15, %c3], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %83 = vector.interleave %79, %81 : vector<8xi8> -> vector<16xi8>
            %84 = vector.interleave %80, %82 : vector<8xi8> -> vector<16xi8>
            %85 = vector.interleave %83, %84 : vector<16xi8> -> vector<32xi8>
            %86 = arith.andi %85, %cst_5 : vector<32xi8>
            %87 = arith.subi %86, %cst_4 : vector<32xi8>
            %88 = vector.shape_cast %87 : vector<32xi8> to vector<8x4xi8>
            %89 = arith.extsi %88 : vector<8x4xi8> to vector<8x4xi32>
            %90 = vector.shape_cast %78 : vector<32xi8> to vector<8x4xi8>
            %91 = arith.extsi %90 : vector<8x4xi8> to vector<8x4xi32>
            %92 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %89, %91, %76 : vector<8x4xi32>, vector<8x4xi32> into vector<8xi32>
            %93 = vector.transfer_read %alloc_22[%arg4, %c1_16, %c8], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
            %94 = vector.shuffle %93, %93 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
            %95 = arith.shrui %85, %cst : vector<32xi8>
            %96 = arith.andi %95, %cst_5 : vector<32xi8>
            %97 = arith.subi %96, %cst_4 : vector<32xi8>
            %98 = vector.shape_cast %97 : vector<32xi8> to vector<8x4xi8>
            %99 = arith.extsi %98 : vector<8x4xi8> to vector<8x4xi32>
            %100 = vector.shape_cast %94 : vector<32xi8> to vector<8x4xi8>
            %101 = arith.extsi %100 : vector<8x4xi8> to vector<8x4xi32>
            %102 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %99, %101, %92 : vector<8x4xi32>, vector<8x4xi32> into vector<8xi32>
            %103 = vector.transfer_read %alloc_22[%arg4, %c0_15, %c12], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
            %104 = vector.shuffle %103, %103 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
            %105 = vector.transfer_read %alloc[%11, %arg4, %c3, %arg6, %c0_15, %c0_15], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %106 = vector.transfer_read %alloc[%11, %arg4, %c3, %arg6, %c0_15, %c1_16], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %107 = vector.transfer_read %alloc[%11, %arg4, %c3, %arg6, %c0_15, %c2], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %108 = vector.transfer_read %alloc[%11, %arg4, %c3, %arg6, %c0_15, %c3], %c0_i8, %23 {in_bounds = [true], permutation_map = #map3} : memref<?x?x4x16x1x4xi8>, vector<8xi8>
            %109 = vector.interleave %105, %107 : vector<8xi8> -> vector<16xi8>
            %110 = vector.interleave %106, %108 : vector<8xi8> -> vector<16xi8>
            %111 = vector.interleave %109, %110 : vector<16xi8> -> vector<32xi8>
            %112 = arith.andi %111, %cst_5 : vector<32xi8>
            %113 = arith.subi %112, %cst_4 : vector<32xi8>
            %114 = vector.shape_cast %113 : vector<32xi8> to vector<8x4xi8>
            %115 = arith.extsi %114 : vector<8x4xi8> to vector<8x4xi32>
            %116 = vector.shape_cast %104 : vector<32xi8> to vector<8x4xi8>
            %117 = arith.extsi %116 : vector<8x4xi8> to vector<8x4xi32>
            %118 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %115, %117, %102 : vector<8x4xi32>, vector<8x4xi32> into vector<8xi32>
            %119 = vector.transfer_read %alloc_22[%arg4, %c1_16, %c12], %c0_i8 {in_bounds = [true]} : memref<?x2x16xi8>, vector<4xi8>
            %120 = vector.shuffle %119, %119 [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3] : vector<4xi8>, vector<4xi8>
            %121 = arith.shrui %111, %cst : vector<32xi8>
            %122 = arith.andi %121, %cst_5 : vector<32xi8>
            %123 = arith.subi %122, %cst_4 : vector<32xi8>
            %124 = vector.shape_cast %123 : vector<32xi8> to vector<8x4xi8>
            %125 = arith.extsi %124 : vector<8x4xi8> to vector<8x4xi32>
            %126 = vector.shape_cast %120 : vector<32xi8> to vector<8x4xi8>
            %127 = arith.extsi %126 : vector<8x4xi8> to vector<8x4xi32>
            %128 = vector.contract {indexing_maps = [#map4, #map4, #map5], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %125, %127, %118 : vector<8x4xi32>, vector<8x4xi32> into vector<8xi32>
            vector.transfer_write %128, %subview_29[%c0_15, %arg6], %23 {in_bounds = [true]} : vector<8xi32>, memref<1x?xi32, strided<[16, 1]>>
          }
          %15 = vector.transfer_read %subview_29[%c0_15, %c0_15], %c0_i32, %10 {in_bounds = [true]} : memref<1x?xi32, strided<[16, 1]>>, vector<16xi32>
          %16 = vector.transfer_read %alloc_3[%11, %arg4, %c0_15], %cst_17, %10 {in_bounds = [true]} : memref<?x?x16xf32>, vector<16xf32>
          %17 = memref.load %subview_28[%c0_15] : memref<1xf32, strided<[1], offset: ?>>
          %18 = arith.sitofp %15 : vector<16xi32> to vector<16xf32>
          %19 = vector.broadcast %17 : f32 to vector<16xf32>
          %20 = arith.mulf %16, %19 : vector<16xf32>
          %21 = vector.fma %18, %20, %arg5 : vector<16xf32>
          scf.yield %21 : vector<16xf32>
        }
        %13 = vector.transfer_read %subview[%c0_15], %cst_17, %10 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<16xf32>
        %14 = arith.addf %13, %12 : vector<16xf32>
        vector.transfer_write %14, %subview[%c0_15], %10 {in_bounds = [true]} : vector<16xf32>, memref<?xf32, strided<[1], offset: ?>>
      }
    }
    memref.dealloc %alloc_27 : memref<1x16xi32>
    memref.dealloc %alloc_26 : memref<1x16xi32>
    memref.dealloc %alloc_22 : memref<?x2x16xi8>
    memref.dealloc %alloc_21 : memref<?xf32>
    memref.dealloc %alloc : memref<?x?x4x16x1x4xi8>
    memref.dealloc %alloc_3 : memref<?x?x16xf32>
    return %alloc_23 : memref<?xf32>
  }
}
