#map = affine_map<(d0) -> (-d0 + 40, 16)>
#map1 = affine_map<(d0) -> (d0 + 1)>
#map2 = affine_map<(d0) -> (d0 + 2)>
#map3 = affine_map<(d0) -> (d0 + 3)>
#map4 = affine_map<(d0) -> (d0 + 4)>
#map5 = affine_map<(d0) -> (d0 + 5)>
#map6 = affine_map<(d0) -> (d0 + 6)>
#map7 = affine_map<(d0) -> (d0 + 7)>
#map8 = affine_map<(d0, d1) -> (4, d0 - d1)>
module {
  memref.global "private" constant @__constant_40x40xf32_1 : memref<40x40xf32> = dense_resource<transform_interp_weight_f0ffc8a74508c197d434b4a6bead6e25> {alignment = 64 : i64}
  memref.global "private" constant @__constant_40x40xf32_0 : memref<40x40xf32> = dense_resource<transform_interp_weight_e7f86220c2dbc2f45e2b09b39e68024b> {alignment = 64 : i64}
  memref.global "private" constant @__constant_40x40xf32 : memref<40x40xf32> = dense_resource<transform_interp_weight_0a9a1940d161966e53418a47fb4d2452> {alignment = 64 : i64}
  func.func private @layer_prepare(%arg0: memref<40x40xf32>, %arg1: memref<3x40x16xf32>) {
    %c16 = arith.constant 16 : index
    %c40 = arith.constant 40 : index
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<40x40xf32>
    linalg.add ins(%arg0, %arg0 : memref<40x40xf32>, memref<40x40xf32>) outs(%alloc : memref<40x40xf32>)
    scf.for %arg2 = %c0 to %c40 step %c16 {
      %0 = affine.min #map(%arg2)
      %subview = memref.subview %alloc[%arg2, 0] [%0, 40] [1, 1] : memref<40x40xf32> to memref<?x40xf32, strided<[40, 1], offset: ?>>
      %1 = arith.divui %arg2, %c16 : index
      %subview_0 = memref.subview %arg1[%1, 0, 0] [1, 40, %0] [1, 1, 1] : memref<3x40x16xf32> to memref<40x?xf32, strided<[16, 1], offset: ?>>
      linalg.transpose ins(%subview : memref<?x40xf32, strided<[40, 1], offset: ?>>) outs(%subview_0 : memref<40x?xf32, strided<[16, 1], offset: ?>>) permutation = [1, 0] 
    }
    memref.dealloc %alloc : memref<40x40xf32>
    return
  }
  func.func private @layer(%arg0: memref<8x40xf32>, %arg1: memref<40x40xf32>, %arg2: memref<8x40xf32> {bufferize.result}, %arg3: memref<3x40x16xf32>) {
    %cst = arith.constant dense<-0.000000e+00> : vector<4xf32>
    %cst_0 = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %c7 = arith.constant 7 : index
    %c6 = arith.constant 6 : index
    %c5 = arith.constant 5 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    %c40 = arith.constant 40 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %cst_1 = arith.constant 1.000000e+00 : f32
    %cst_2 = arith.constant -1.000000e+00 : f32
    %cst_3 = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<8x40xf32>
    linalg.fill ins(%cst_3 : f32) outs(%alloc : memref<8x40xf32>)
    scf.for %arg4 = %c0 to %c8 step %c4 {
      %subview = memref.subview %arg0[%arg4, 0] [4, 40] [1, 1] : memref<8x40xf32> to memref<4x40xf32, strided<[40, 1], offset: ?>>
      %subview_4 = memref.subview %alloc[%arg4, 0] [4, 40] [1, 1] : memref<8x40xf32> to memref<4x40xf32, strided<[40, 1], offset: ?>>
      scf.for %arg5 = %c0 to %c40 step %c16 {
        %0 = affine.min #map(%arg5)
        %subview_5 = memref.subview %subview_4[0, %arg5] [4, %0] [1, 1] : memref<4x40xf32, strided<[40, 1], offset: ?>> to memref<4x?xf32, strided<[40, 1], offset: ?>>
        %1 = arith.cmpi eq, %0, %c16 : index
        scf.if %1 {
          %2 = arith.divui %arg5, %c16 : index
          %3:4 = scf.for %arg6 = %c0 to %c40 step %c8 iter_args(%arg7 = %cst_0, %arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
            %subview_6 = memref.subview %subview[0, %arg6] [4, 8] [1, 1] : memref<4x40xf32, strided<[40, 1], offset: ?>> to memref<4x8xf32, strided<[40, 1], offset: ?>>
            %12 = memref.load %subview_6[%c0, %c0] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %13 = vector.transfer_read %arg3[%2, %arg6, %c0], %cst_3 {in_bounds = [true]} : memref<3x40x16xf32>, vector<16xf32>
            %14 = vector.broadcast %12 : f32 to vector<16xf32>
            %15 = vector.fma %14, %13, %arg7 : vector<16xf32>
            %16 = memref.load %subview_6[%c1, %c0] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %17 = vector.broadcast %16 : f32 to vector<16xf32>
            %18 = vector.fma %17, %13, %arg8 : vector<16xf32>
            %19 = memref.load %subview_6[%c2, %c0] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %20 = vector.broadcast %19 : f32 to vector<16xf32>
            %21 = vector.fma %20, %13, %arg9 : vector<16xf32>
            %22 = memref.load %subview_6[%c3, %c0] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %23 = vector.broadcast %22 : f32 to vector<16xf32>
            %24 = vector.fma %23, %13, %arg10 : vector<16xf32>
            %25 = memref.load %subview_6[%c0, %c1] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %26 = affine.apply #map1(%arg6)
            %27 = vector.transfer_read %arg3[%2, %26, %c0], %cst_3 {in_bounds = [true]} : memref<3x40x16xf32>, vector<16xf32>
            %28 = vector.broadcast %25 : f32 to vector<16xf32>
            %29 = vector.fma %28, %27, %15 : vector<16xf32>
            %30 = memref.load %subview_6[%c1, %c1] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %31 = vector.broadcast %30 : f32 to vector<16xf32>
            %32 = vector.fma %31, %27, %18 : vector<16xf32>
            %33 = memref.load %subview_6[%c2, %c1] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %34 = vector.broadcast %33 : f32 to vector<16xf32>
            %35 = vector.fma %34, %27, %21 : vector<16xf32>
            %36 = memref.load %subview_6[%c3, %c1] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %37 = vector.broadcast %36 : f32 to vector<16xf32>
            %38 = vector.fma %37, %27, %24 : vector<16xf32>
            %39 = memref.load %subview_6[%c0, %c2] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %40 = affine.apply #map2(%arg6)
            %41 = vector.transfer_read %arg3[%2, %40, %c0], %cst_3 {in_bounds = [true]} : memref<3x40x16xf32>, vector<16xf32>
            %42 = vector.broadcast %39 : f32 to vector<16xf32>
            %43 = vector.fma %42, %41, %29 : vector<16xf32>
            %44 = memref.load %subview_6[%c1, %c2] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %45 = vector.broadcast %44 : f32 to vector<16xf32>
            %46 = vector.fma %45, %41, %32 : vector<16xf32>
            %47 = memref.load %subview_6[%c2, %c2] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %48 = vector.broadcast %47 : f32 to vector<16xf32>
            %49 = vector.fma %48, %41, %35 : vector<16xf32>
            %50 = memref.load %subview_6[%c3, %c2] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %51 = vector.broadcast %50 : f32 to vector<16xf32>
            %52 = vector.fma %51, %41, %38 : vector<16xf32>
            %53 = memref.load %subview_6[%c0, %c3] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %54 = affine.apply #map3(%arg6)
            %55 = vector.transfer_read %arg3[%2, %54, %c0], %cst_3 {in_bounds = [true]} : memref<3x40x16xf32>, vector<16xf32>
            %56 = vector.broadcast %53 : f32 to vector<16xf32>
            %57 = vector.fma %56, %55, %43 : vector<16xf32>
            %58 = memref.load %subview_6[%c1, %c3] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %59 = vector.broadcast %58 : f32 to vector<16xf32>
            %60 = vector.fma %59, %55, %46 : vector<16xf32>
            %61 = memref.load %subview_6[%c2, %c3] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %62 = vector.broadcast %61 : f32 to vector<16xf32>
            %63 = vector.fma %62, %55, %49 : vector<16xf32>
            %64 = memref.load %subview_6[%c3, %c3] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %65 = vector.broadcast %64 : f32 to vector<16xf32>
            %66 = vector.fma %65, %55, %52 : vector<16xf32>
            %67 = memref.load %subview_6[%c0, %c4] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %68 = affine.apply #map4(%arg6)
            %69 = vector.transfer_read %arg3[%2, %68, %c0], %cst_3 {in_bounds = [true]} : memref<3x40x16xf32>, vector<16xf32>
            %70 = vector.broadcast %67 : f32 to vector<16xf32>
            %71 = vector.fma %70, %69, %57 : vector<16xf32>
            %72 = memref.load %subview_6[%c1, %c4] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %73 = vector.broadcast %72 : f32 to vector<16xf32>
            %74 = vector.fma %73, %69, %60 : vector<16xf32>
            %75 = memref.load %subview_6[%c2, %c4] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %76 = vector.broadcast %75 : f32 to vector<16xf32>
            %77 = vector.fma %76, %69, %63 : vector<16xf32>
            %78 = memref.load %subview_6[%c3, %c4] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %79 = vector.broadcast %78 : f32 to vector<16xf32>
            %80 = vector.fma %79, %69, %66 : vector<16xf32>
            %81 = memref.load %subview_6[%c0, %c5] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %82 = affine.apply #map5(%arg6)
            %83 = vector.transfer_read %arg3[%2, %82, %c0], %cst_3 {in_bounds = [true]} : memref<3x40x16xf32>, vector<16xf32>
            %84 = vector.broadcast %81 : f32 to vector<16xf32>
            %85 = vector.fma %84, %83, %71 : vector<16xf32>
            %86 = memref.load %subview_6[%c1, %c5] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %87 = vector.broadcast %86 : f32 to vector<16xf32>
            %88 = vector.fma %87, %83, %74 : vector<16xf32>
            %89 = memref.load %subview_6[%c2, %c5] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %90 = vector.broadcast %89 : f32 to vector<16xf32>
            %91 = vector.fma %90, %83, %77 : vector<16xf32>
            %92 = memref.load %subview_6[%c3, %c5] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %93 = vector.broadcast %92 : f32 to vector<16xf32>
            %94 = vector.fma %93, %83, %80 : vector<16xf32>
            %95 = memref.load %subview_6[%c0, %c6] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %96 = affine.apply #map6(%arg6)
            %97 = vector.transfer_read %arg3[%2, %96, %c0], %cst_3 {in_bounds = [true]} : memref<3x40x16xf32>, vector<16xf32>
            %98 = vector.broadcast %95 : f32 to vector<16xf32>
            %99 = vector.fma %98, %97, %85 : vector<16xf32>
            %100 = memref.load %subview_6[%c1, %c6] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %101 = vector.broadcast %100 : f32 to vector<16xf32>
            %102 = vector.fma %101, %97, %88 : vector<16xf32>
            %103 = memref.load %subview_6[%c2, %c6] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %104 = vector.broadcast %103 : f32 to vector<16xf32>
            %105 = vector.fma %104, %97, %91 : vector<16xf32>
            %106 = memref.load %subview_6[%c3, %c6] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %107 = vector.broadcast %106 : f32 to vector<16xf32>
            %108 = vector.fma %107, %97, %94 : vector<16xf32>
            %109 = memref.load %subview_6[%c0, %c7] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %110 = affine.apply #map7(%arg6)
            %111 = vector.transfer_read %arg3[%2, %110, %c0], %cst_3 {in_bounds = [true]} : memref<3x40x16xf32>, vector<16xf32>
            %112 = vector.broadcast %109 : f32 to vector<16xf32>
            %113 = vector.fma %112, %111, %99 : vector<16xf32>
            %114 = memref.load %subview_6[%c1, %c7] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %115 = vector.broadcast %114 : f32 to vector<16xf32>
            %116 = vector.fma %115, %111, %102 : vector<16xf32>
            %117 = memref.load %subview_6[%c2, %c7] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %118 = vector.broadcast %117 : f32 to vector<16xf32>
            %119 = vector.fma %118, %111, %105 : vector<16xf32>
            %120 = memref.load %subview_6[%c3, %c7] : memref<4x8xf32, strided<[40, 1], offset: ?>>
            %121 = vector.broadcast %120 : f32 to vector<16xf32>
            %122 = vector.fma %121, %111, %108 : vector<16xf32>
            scf.yield %113, %116, %119, %122 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
          }
          %4 = vector.transfer_read %subview_5[%c0, %c0], %cst_3 {in_bounds = [true]} : memref<4x?xf32, strided<[40, 1], offset: ?>>, vector<16xf32>
          %5 = arith.addf %4, %3#0 : vector<16xf32>
          %6 = vector.transfer_read %subview_5[%c1, %c0], %cst_3 {in_bounds = [true]} : memref<4x?xf32, strided<[40, 1], offset: ?>>, vector<16xf32>
          %7 = arith.addf %6, %3#1 : vector<16xf32>
          %8 = vector.transfer_read %subview_5[%c2, %c0], %cst_3 {in_bounds = [true]} : memref<4x?xf32, strided<[40, 1], offset: ?>>, vector<16xf32>
          %9 = arith.addf %8, %3#2 : vector<16xf32>
          %10 = vector.transfer_read %subview_5[%c3, %c0], %cst_3 {in_bounds = [true]} : memref<4x?xf32, strided<[40, 1], offset: ?>>, vector<16xf32>
          %11 = arith.addf %10, %3#3 : vector<16xf32>
          vector.transfer_write %5, %subview_5[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<4x?xf32, strided<[40, 1], offset: ?>>
          vector.transfer_write %7, %subview_5[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<4x?xf32, strided<[40, 1], offset: ?>>
          vector.transfer_write %9, %subview_5[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<4x?xf32, strided<[40, 1], offset: ?>>
          vector.transfer_write %11, %subview_5[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<4x?xf32, strided<[40, 1], offset: ?>>
        } else {
          %2 = arith.divui %arg5, %c16 : index
          scf.for %arg6 = %c0 to %0 step %c4 {
            %3 = affine.min #map8(%0, %arg6)
            %4 = vector.create_mask %3 : vector<4xi1>
            %5:4 = scf.for %arg7 = %c0 to %c40 step %c8 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
              %subview_6 = memref.subview %subview[0, %arg7] [4, 8] [1, 1] : memref<4x40xf32, strided<[40, 1], offset: ?>> to memref<4x8xf32, strided<[40, 1], offset: ?>>
              %14 = memref.load %subview_6[%c0, %c0] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %15 = vector.transfer_read %arg3[%2, %arg7, %arg6], %cst_3, %4 {in_bounds = [true]} : memref<3x40x16xf32>, vector<4xf32>
              %16 = vector.broadcast %14 : f32 to vector<4xf32>
              %17 = vector.fma %16, %15, %arg8 : vector<4xf32>
              %18 = memref.load %subview_6[%c1, %c0] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %19 = vector.broadcast %18 : f32 to vector<4xf32>
              %20 = vector.fma %19, %15, %arg9 : vector<4xf32>
              %21 = memref.load %subview_6[%c2, %c0] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %22 = vector.broadcast %21 : f32 to vector<4xf32>
              %23 = vector.fma %22, %15, %arg10 : vector<4xf32>
              %24 = memref.load %subview_6[%c3, %c0] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %25 = vector.broadcast %24 : f32 to vector<4xf32>
              %26 = vector.fma %25, %15, %arg11 : vector<4xf32>
              %27 = memref.load %subview_6[%c0, %c1] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %28 = affine.apply #map1(%arg7)
              %29 = vector.transfer_read %arg3[%2, %28, %arg6], %cst_3, %4 {in_bounds = [true]} : memref<3x40x16xf32>, vector<4xf32>
              %30 = vector.broadcast %27 : f32 to vector<4xf32>
              %31 = vector.fma %30, %29, %17 : vector<4xf32>
              %32 = memref.load %subview_6[%c1, %c1] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %33 = vector.broadcast %32 : f32 to vector<4xf32>
              %34 = vector.fma %33, %29, %20 : vector<4xf32>
              %35 = memref.load %subview_6[%c2, %c1] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %36 = vector.broadcast %35 : f32 to vector<4xf32>
              %37 = vector.fma %36, %29, %23 : vector<4xf32>
              %38 = memref.load %subview_6[%c3, %c1] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %39 = vector.broadcast %38 : f32 to vector<4xf32>
              %40 = vector.fma %39, %29, %26 : vector<4xf32>
              %41 = memref.load %subview_6[%c0, %c2] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %42 = affine.apply #map2(%arg7)
              %43 = vector.transfer_read %arg3[%2, %42, %arg6], %cst_3, %4 {in_bounds = [true]} : memref<3x40x16xf32>, vector<4xf32>
              %44 = vector.broadcast %41 : f32 to vector<4xf32>
              %45 = vector.fma %44, %43, %31 : vector<4xf32>
              %46 = memref.load %subview_6[%c1, %c2] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %47 = vector.broadcast %46 : f32 to vector<4xf32>
              %48 = vector.fma %47, %43, %34 : vector<4xf32>
              %49 = memref.load %subview_6[%c2, %c2] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %50 = vector.broadcast %49 : f32 to vector<4xf32>
              %51 = vector.fma %50, %43, %37 : vector<4xf32>
              %52 = memref.load %subview_6[%c3, %c2] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %53 = vector.broadcast %52 : f32 to vector<4xf32>
              %54 = vector.fma %53, %43, %40 : vector<4xf32>
              %55 = memref.load %subview_6[%c0, %c3] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %56 = affine.apply #map3(%arg7)
              %57 = vector.transfer_read %arg3[%2, %56, %arg6], %cst_3, %4 {in_bounds = [true]} : memref<3x40x16xf32>, vector<4xf32>
              %58 = vector.broadcast %55 : f32 to vector<4xf32>
              %59 = vector.fma %58, %57, %45 : vector<4xf32>
              %60 = memref.load %subview_6[%c1, %c3] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %61 = vector.broadcast %60 : f32 to vector<4xf32>
              %62 = vector.fma %61, %57, %48 : vector<4xf32>
              %63 = memref.load %subview_6[%c2, %c3] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %64 = vector.broadcast %63 : f32 to vector<4xf32>
              %65 = vector.fma %64, %57, %51 : vector<4xf32>
              %66 = memref.load %subview_6[%c3, %c3] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %67 = vector.broadcast %66 : f32 to vector<4xf32>
              %68 = vector.fma %67, %57, %54 : vector<4xf32>
              %69 = memref.load %subview_6[%c0, %c4] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %70 = affine.apply #map4(%arg7)
              %71 = vector.transfer_read %arg3[%2, %70, %arg6], %cst_3, %4 {in_bounds = [true]} : memref<3x40x16xf32>, vector<4xf32>
              %72 = vector.broadcast %69 : f32 to vector<4xf32>
              %73 = vector.fma %72, %71, %59 : vector<4xf32>
              %74 = memref.load %subview_6[%c1, %c4] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %75 = vector.broadcast %74 : f32 to vector<4xf32>
              %76 = vector.fma %75, %71, %62 : vector<4xf32>
              %77 = memref.load %subview_6[%c2, %c4] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %78 = vector.broadcast %77 : f32 to vector<4xf32>
              %79 = vector.fma %78, %71, %65 : vector<4xf32>
              %80 = memref.load %subview_6[%c3, %c4] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %81 = vector.broadcast %80 : f32 to vector<4xf32>
              %82 = vector.fma %81, %71, %68 : vector<4xf32>
              %83 = memref.load %subview_6[%c0, %c5] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %84 = affine.apply #map5(%arg7)
              %85 = vector.transfer_read %arg3[%2, %84, %arg6], %cst_3, %4 {in_bounds = [true]} : memref<3x40x16xf32>, vector<4xf32>
              %86 = vector.broadcast %83 : f32 to vector<4xf32>
              %87 = vector.fma %86, %85, %73 : vector<4xf32>
              %88 = memref.load %subview_6[%c1, %c5] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %89 = vector.broadcast %88 : f32 to vector<4xf32>
              %90 = vector.fma %89, %85, %76 : vector<4xf32>
              %91 = memref.load %subview_6[%c2, %c5] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %92 = vector.broadcast %91 : f32 to vector<4xf32>
              %93 = vector.fma %92, %85, %79 : vector<4xf32>
              %94 = memref.load %subview_6[%c3, %c5] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %95 = vector.broadcast %94 : f32 to vector<4xf32>
              %96 = vector.fma %95, %85, %82 : vector<4xf32>
              %97 = memref.load %subview_6[%c0, %c6] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %98 = affine.apply #map6(%arg7)
              %99 = vector.transfer_read %arg3[%2, %98, %arg6], %cst_3, %4 {in_bounds = [true]} : memref<3x40x16xf32>, vector<4xf32>
              %100 = vector.broadcast %97 : f32 to vector<4xf32>
              %101 = vector.fma %100, %99, %87 : vector<4xf32>
              %102 = memref.load %subview_6[%c1, %c6] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %103 = vector.broadcast %102 : f32 to vector<4xf32>
              %104 = vector.fma %103, %99, %90 : vector<4xf32>
              %105 = memref.load %subview_6[%c2, %c6] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %106 = vector.broadcast %105 : f32 to vector<4xf32>
              %107 = vector.fma %106, %99, %93 : vector<4xf32>
              %108 = memref.load %subview_6[%c3, %c6] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %109 = vector.broadcast %108 : f32 to vector<4xf32>
              %110 = vector.fma %109, %99, %96 : vector<4xf32>
              %111 = memref.load %subview_6[%c0, %c7] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %112 = affine.apply #map7(%arg7)
              %113 = vector.transfer_read %arg3[%2, %112, %arg6], %cst_3, %4 {in_bounds = [true]} : memref<3x40x16xf32>, vector<4xf32>
              %114 = vector.broadcast %111 : f32 to vector<4xf32>
              %115 = vector.fma %114, %113, %101 : vector<4xf32>
              %116 = memref.load %subview_6[%c1, %c7] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %117 = vector.broadcast %116 : f32 to vector<4xf32>
              %118 = vector.fma %117, %113, %104 : vector<4xf32>
              %119 = memref.load %subview_6[%c2, %c7] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %120 = vector.broadcast %119 : f32 to vector<4xf32>
              %121 = vector.fma %120, %113, %107 : vector<4xf32>
              %122 = memref.load %subview_6[%c3, %c7] : memref<4x8xf32, strided<[40, 1], offset: ?>>
              %123 = vector.broadcast %122 : f32 to vector<4xf32>
              %124 = vector.fma %123, %113, %110 : vector<4xf32>
              scf.yield %115, %118, %121, %124 : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
            }
            %6 = vector.transfer_read %subview_5[%c0, %arg6], %cst_3, %4 {in_bounds = [true]} : memref<4x?xf32, strided<[40, 1], offset: ?>>, vector<4xf32>
            %7 = arith.addf %6, %5#0 : vector<4xf32>
            %8 = vector.transfer_read %subview_5[%c1, %arg6], %cst_3, %4 {in_bounds = [true]} : memref<4x?xf32, strided<[40, 1], offset: ?>>, vector<4xf32>
            %9 = arith.addf %8, %5#1 : vector<4xf32>
            %10 = vector.transfer_read %subview_5[%c2, %arg6], %cst_3, %4 {in_bounds = [true]} : memref<4x?xf32, strided<[40, 1], offset: ?>>, vector<4xf32>
            %11 = arith.addf %10, %5#2 : vector<4xf32>
            %12 = vector.transfer_read %subview_5[%c3, %arg6], %cst_3, %4 {in_bounds = [true]} : memref<4x?xf32, strided<[40, 1], offset: ?>>, vector<4xf32>
            %13 = arith.addf %12, %5#3 : vector<4xf32>
            vector.transfer_write %7, %subview_5[%c0, %arg6], %4 {in_bounds = [true]} : vector<4xf32>, memref<4x?xf32, strided<[40, 1], offset: ?>>
            vector.transfer_write %9, %subview_5[%c1, %arg6], %4 {in_bounds = [true]} : vector<4xf32>, memref<4x?xf32, strided<[40, 1], offset: ?>>
            vector.transfer_write %11, %subview_5[%c2, %arg6], %4 {in_bounds = [true]} : vector<4xf32>, memref<4x?xf32, strided<[40, 1], offset: ?>>
            vector.transfer_write %13, %subview_5[%c3, %arg6], %4 {in_bounds = [true]} : vector<4xf32>, memref<4x?xf32, strided<[40, 1], offset: ?>>
          }
        }
      }
    }
    linalg.map ins(%alloc : memref<8x40xf32>) outs(%arg2 : memref<8x40xf32>)
      (%in: f32, %init: f32) {
        %0 = arith.minimumf %in, %cst_1 : f32
        %1 = arith.maximumf %0, %cst_2 : f32
        linalg.yield %1 : f32
      }
    memref.dealloc %alloc : memref<8x40xf32>
    return
  }
  func.func private @model_prepare(%arg0: memref<3x40x16xf32>, %arg1: memref<3x40x16xf32>, %arg2: memref<3x40x16xf32>) {
    %0 = memref.get_global @__constant_40x40xf32 : memref<40x40xf32>
    %1 = memref.get_global @__constant_40x40xf32_0 : memref<40x40xf32>
    %2 = memref.get_global @__constant_40x40xf32_1 : memref<40x40xf32>
    call @layer_prepare(%0, %arg0) : (memref<40x40xf32>, memref<3x40x16xf32>) -> ()
    call @layer_prepare(%1, %arg1) : (memref<40x40xf32>, memref<3x40x16xf32>) -> ()
    call @layer_prepare(%2, %arg2) : (memref<40x40xf32>, memref<3x40x16xf32>) -> ()
    return
  }
  func.func @model(%arg0: memref<8x40xf32>) -> memref<8x40xf32> {
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<3x40x16xf32>
    %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<3x40x16xf32>
    %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<3x40x16xf32>
    call @model_prepare(%alloc, %alloc_0, %alloc_1) {transform_interp.precomputed = 3 : index} : (memref<3x40x16xf32>, memref<3x40x16xf32>, memref<3x40x16xf32>) -> ()
    %0 = memref.get_global @__constant_40x40xf32 : memref<40x40xf32>
    %1 = memref.get_global @__constant_40x40xf32_0 : memref<40x40xf32>
    %2 = memref.get_global @__constant_40x40xf32_1 : memref<40x40xf32>
    %alloc_2 = memref.alloc() {alignment = 64 : i64} : memref<8x40xf32>
    call @layer(%arg0, %0, %alloc_2, %alloc) : (memref<8x40xf32>, memref<40x40xf32>, memref<8x40xf32>, memref<3x40x16xf32>) -> ()
    %alloc_3 = memref.alloc() {alignment = 64 : i64} : memref<8x40xf32>
    call @layer(%alloc_2, %1, %alloc_3, %alloc_0) : (memref<8x40xf32>, memref<40x40xf32>, memref<8x40xf32>, memref<3x40x16xf32>) -> ()
    memref.dealloc %alloc_2 : memref<8x40xf32>
    %alloc_4 = memref.alloc() {alignment = 64 : i64} : memref<8x40xf32>
    call @layer(%alloc_3, %2, %alloc_4, %alloc_1) : (memref<8x40xf32>, memref<40x40xf32>, memref<8x40xf32>, memref<3x40x16xf32>) -> ()
    memref.dealloc %alloc_3 : memref<8x40xf32>
    memref.dealloc %alloc : memref<3x40x16xf32>
    memref.dealloc %alloc_0 : memref<3x40x16xf32>
    memref.dealloc %alloc_1 : memref<3x40x16xf32>
    return %alloc_4 : memref<8x40xf32>
  }
}
