// Written by `make golden`: schedules/matmul_stream.sched on kernels/matmul.mlir for cpu, threads=2
#map = affine_map<(d0)[s0, s1] -> (-d0 + s1, s0)>
#map1 = affine_map<(d0, d1) -> (128, d0 - d1)>
#map2 = affine_map<(d0)[s0] -> (-d0 + s0, 256)>
#map3 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map4 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map5 = affine_map<(d0)[s0] -> (-d0 + s0, 6)>
#map6 = affine_map<(d0) -> (1, d0 - 1)>
#map7 = affine_map<(d0) -> (2, d0 - 1)>
#map8 = affine_map<(d0) -> (3, d0 - 1)>
#map9 = affine_map<(d0) -> (4, d0 - 1)>
#map10 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map11 = affine_map<(d0, d1, d2) -> (d1, d2)>
module {
  func.func @matmul(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) -> memref<?x?xf32> {
    %c64 = arith.constant 64 : index
    %c2049 = arith.constant 2049 : index
    %c131071 = arith.constant 131071 : index
    %c131072 = arith.constant 131072 : index
    %c-2 = arith.constant -2 : index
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
    %c2 = arith.constant 2 : index
    %cst_1 = arith.constant -0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_2 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_3 = memref.dim %arg1, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_3) {alignment = 64 : i64} : memref<?x?xf32>
    linalg.fill ins(%cst_2 : f32) outs(%alloc : memref<?x?xf32>)
    %alloc_4 = memref.alloc(%dim, %dim_3) {alignment = 64 : i64} : memref<2x?x?xf32>
    %dim_5 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %0 = arith.ceildivui %dim_5, %c2 : index
    %1 = arith.ceildivui %dim_3, %c256 : index
    scf.parallel (%arg2) = (%c0) to (%c2) step (%c1) {
      %2 = arith.addi %arg2, %c1 : index
      %alloc_6 = memref.alloc() {alignment = 64 : i64} : memref<393216xi8>
      %alloc_7 = memref.alloc() {alignment = 64 : i64} : memref<3xindex>
      scf.for %arg3 = %arg2 to %2 step %c1 {
        %subview = memref.subview %alloc_4[%arg3, 0, 0] [1, %dim, %dim_3] [1, 1, 1] : memref<2x?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        linalg.fill ins(%cst_1 : f32) outs(%subview : memref<?x?xf32, strided<[?, 1], offset: ?>>)
        %3 = arith.muli %arg3, %0 : index
        %4 = affine.min #map(%3)[%0, %dim_5]
        %subview_8 = memref.subview %arg0[0, %3] [%dim, %4] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %arg1[%3, 0] [%4, %dim_3] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %5 = arith.ceildivui %4, %c128 : index
        %6 = arith.muli %5, %1 : index
        scf.execute_region {
          %7 = func.call @transform_interp_thread_open() : () -> index
          scf.for %arg4 = %c-2 to %c0 step %c1 {
            %11 = arith.addi %arg4, %c2 : index
            %12 = arith.cmpi ult, %11, %6 : index
            scf.if %12 {
              %13 = scf.execute_region -> index {
                %14 = func.call @transform_interp_thread_hand_over(%7) {transform_interp.streaming} : (index) -> index
                %15 = arith.remui %11, %1 : index
                %16 = arith.muli %15, %c256 : index
                %17 = arith.divui %11, %1 : index
                %18 = arith.muli %17, %c128 : index
                %19 = affine.min #map1(%4, %18)
                %subview_11 = memref.subview %subview_9[%18, 0] [%19, %dim_3] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %20 = affine.min #map2(%16)[%dim_3]
                %subview_12 = memref.subview %subview_11[0, %16] [%19, %20] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %21 = arith.muli %11, %c131072 : index
                %view = memref.view %alloc_6[%21][] : memref<393216xi8> to memref<16x128x16xf32>
                scf.for %arg5 = %c0 to %19 step %c8 {
                  %22 = affine.min #map3(%19, %arg5)
                  %subview_13 = memref.subview %subview_12[%arg5, 0] [%22, %20] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  scf.for %arg6 = %c0 to %20 step %c16 {
                    %23 = affine.min #map4(%20, %arg6)
                    %subview_14 = memref.subview %subview_13[0, %arg6] [%22, %23] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                    %24 = arith.divui %arg6, %c16 : index
                    %subview_15 = memref.subview %view[%24, %arg5, 0] [1, %22, %23] [1, 1, 1] : memref<16x128x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                    linalg.copy ins(%subview_14 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
                  }
                }
                scf.yield %14 : index
              } {transform_interp.sealed}
              memref.store %13, %alloc_7[%11] : memref<3xindex>
            }
          }
          %alloc_10 = memref.alloc(%dim) {alignment = 64 : i64} : memref<?x128xf32>
          %8 = arith.ceildivui %dim, %c6 : index
          %9 = arith.maxui %8, %c1 : index
          %10 = arith.subi %9, %c1 : index
          scf.for %arg4 = %c0 to %4 step %c128 {
            %11 = affine.min #map1(%4, %arg4)
            %subview_11 = memref.subview %subview_8[0, %arg4] [%dim, %11] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %subview_12 = memref.subview %alloc_10[0, 0] [%dim, %11] [1, 1] : memref<?x128xf32> to memref<?x?xf32, strided<[128, 1]>>
            linalg.copy ins(%subview_11 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_12 : memref<?x?xf32, strided<[128, 1]>>)
            %12 = arith.divui %arg4, %c128 : index
            %13 = arith.muli %12, %1 : index
            scf.for %arg5 = %c0 to %dim_3 step %c256 {
              %14 = arith.divui %arg5, %c256 : index
              %15 = arith.addi %13, %14 : index
              %16 = arith.addi %15, %c2 : index
              %17 = arith.cmpi ult, %16, %6 : index
              scf.if %17 {
                %31 = scf.execute_region -> index {
                  %33 = func.call @transform_interp_thread_hand_over(%7) {transform_interp.streaming} : (index) -> index
                  %34 = arith.remui %16, %1 : index
                  %35 = arith.muli %34, %c256 : index
                  %36 = arith.divui %16, %1 : index
                  %37 = arith.muli %36, %c128 : index
                  %38 = affine.min #map1(%4, %37)
                  %subview_15 = memref.subview %subview_9[%37, 0] [%38, %dim_3] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %39 = affine.min #map2(%35)[%dim_3]
                  %subview_16 = memref.subview %subview_15[0, %35] [%38, %39] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %40 = arith.remui %16, %c3 : index
                  %41 = arith.muli %40, %c131072 : index
                  %view_17 = memref.view %alloc_6[%41][] : memref<393216xi8> to memref<16x128x16xf32>
                  scf.for %arg6 = %c0 to %38 step %c8 {
                    %42 = affine.min #map3(%38, %arg6)
                    %subview_18 = memref.subview %subview_16[%arg6, 0] [%42, %39] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                    scf.for %arg7 = %c0 to %39 step %c16 {
                      %43 = affine.min #map4(%39, %arg7)
                      %subview_19 = memref.subview %subview_18[0, %arg7] [%42, %43] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                      %44 = arith.divui %arg7, %c16 : index
                      %subview_20 = memref.subview %view_17[%44, %arg6, 0] [1, %42, %43] [1, 1, 1] : memref<16x128x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                      linalg.copy ins(%subview_19 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_20 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
                    }
                  }
                  scf.yield %33 : index
                } {transform_interp.sealed}
                %32 = arith.remui %16, %c3 : index
                memref.store %31, %alloc_7[%32] : memref<3xindex>
              }
              %18 = arith.remui %15, %c3 : index
              %19 = memref.load %alloc_7[%18] : memref<3xindex>
              func.call @transform_interp_thread_wait(%7, %19) : (index, index) -> ()
              %20 = arith.addi %15, %c1 : index
              %21 = arith.remui %20, %c3 : index
              %22 = arith.muli %21, %c131072 : index
              %subview_13 = memref.subview %alloc_6[%22] [131072] [1] : memref<393216xi8> to memref<131072xi8, strided<[1], offset: ?>>
              %23 = arith.cmpi ult, %20, %6 : index
              %24 = arith.select %23, %c2049, %c0 : index
              %25 = affine.min #map2(%arg5)[%dim_3]
              %subview_14 = memref.subview %subview[0, %arg5] [%dim, %25] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %26 = arith.muli %18, %c131072 : index
              %view = memref.view %alloc_6[%26][] : memref<393216xi8> to memref<16x128x16xf32>
              %27 = arith.addi %24, %10 : index
              %28 = arith.divui %27, %9 : index
              %29 = arith.ceildivui %25, %c16 : index
              %30 = arith.subi %29, %c1 : index
              scf.for %arg6 = %c0 to %dim step %c6 {
                %31 = arith.divui %arg6, %c6 : index
                %32 = arith.muli %31, %28 : index
                %33 = arith.minui %32, %24 : index
                %34 = arith.addi %33, %28 : index
                %35 = arith.minui %34, %24 : index
                %36 = affine.min #map5(%arg6)[%dim]
                %subview_15 = memref.subview %subview_12[%arg6, 0] [%36, %11] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<?x?xf32, strided<[128, 1], offset: ?>>
                %subview_16 = memref.subview %subview_14[%arg6, 0] [%36, %25] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %37 = arith.cmpi eq, %36, %c6 : index
                %38 = arith.subi %35, %33 : index
                %39 = arith.addi %38, %30 : index
                %40 = arith.divui %39, %29 : index
                scf.for %arg7 = %c0 to %25 step %c16 {
                  %41 = arith.divui %arg7, %c16 : index
                  %42 = arith.muli %41, %40 : index
                  %43 = arith.addi %33, %42 : index
                  %44 = arith.minui %43, %35 : index
                  %45 = arith.addi %44, %40 : index
                  %46 = arith.minui %45, %35 : index
                  %47 = affine.min #map4(%25, %arg7)
                  %subview_17 = memref.subview %subview_16[0, %arg7] [%36, %47] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %48 = arith.cmpi eq, %47, %c16 : index
                  %49 = arith.andi %37, %48 : i1
                  scf.if %49 {
                    %50 = arith.remui %11, %c4 : index
                    %51 = arith.subi %11, %50 : index
                    %52 = arith.ceildivui %51, %c4 : index
                    %53 = arith.cmpi sgt, %51, %c0 : index
                    %54 = arith.select %53, %52, %c0 : index
                    %55 = arith.maxui %54, %c1 : index
                    %56 = arith.cmpi ult, %44, %46 : index
                    %57 = arith.select %56, %44, %c0 : index
                    %58 = arith.subi %46, %44 : index
                    %59 = arith.minui %58, %55 : index
                    %60 = arith.subi %c2049, %57 : index
                    %61 = arith.minui %59, %60 : index
                    %62 = arith.muli %57, %c64 : index
                    %63 = arith.minui %62, %c131071 : index
                    %64 = arith.addi %57, %61 : index
                    %65 = arith.muli %64, %c64 : index
                    %66 = arith.minui %65, %c131071 : index
                    %67 = arith.subi %66, %63 : index
                    %68 = arith.divui %67, %55 : index
                    %69 = arith.addi %44, %61 : index
                    scf.for %arg8 = %69 to %46 step %c1 {
                      %84 = arith.muli %arg8, %c64 : index
                      %85 = arith.minui %84, %c131071 : index
                      memref.prefetch %subview_13[%85], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                    }
                    %70:6 = scf.for %arg8 = %c0 to %51 step %c4 iter_args(%arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0, %arg13 = %cst_0, %arg14 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                      %84 = arith.divui %arg8, %c4 : index
                      %85 = arith.muli %84, %68 : index
                      %86 = arith.addi %63, %85 : index
                      memref.prefetch %subview_13[%86], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                      %subview_18 = memref.subview %subview_15[0, %arg8] [%36, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %87 = memref.load %subview_18[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %88 = vector.transfer_read %view[%41, %arg8, %c0], %cst_2 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                      %89 = vector.broadcast %87 : f32 to vector<16xf32>
                      %90 = vector.fma %89, %88, %arg9 : vector<16xf32>
                      %91 = memref.load %subview_18[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %92 = vector.broadcast %91 : f32 to vector<16xf32>
                      %93 = vector.fma %92, %88, %arg10 : vector<16xf32>
                      %94 = memref.load %subview_18[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %95 = vector.broadcast %94 : f32 to vector<16xf32>
                      %96 = vector.fma %95, %88, %arg11 : vector<16xf32>
                      %97 = memref.load %subview_18[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %98 = vector.broadcast %97 : f32 to vector<16xf32>
                      %99 = vector.fma %98, %88, %arg12 : vector<16xf32>
                      %100 = memref.load %subview_18[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %101 = vector.broadcast %100 : f32 to vector<16xf32>
                      %102 = vector.fma %101, %88, %arg13 : vector<16xf32>
                      %103 = memref.load %subview_18[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %104 = vector.broadcast %103 : f32 to vector<16xf32>
                      %105 = vector.fma %104, %88, %arg14 : vector<16xf32>
                      %106 = arith.addi %arg8, %c1 : index
                      %subview_19 = memref.subview %subview_15[0, %106] [%36, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %107 = memref.load %subview_19[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %108 = vector.transfer_read %view[%41, %106, %c0], %cst_2 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                      %109 = vector.broadcast %107 : f32 to vector<16xf32>
                      %110 = vector.fma %109, %108, %90 : vector<16xf32>
                      %111 = memref.load %subview_19[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %112 = vector.broadcast %111 : f32 to vector<16xf32>
                      %113 = vector.fma %112, %108, %93 : vector<16xf32>
                      %114 = memref.load %subview_19[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %115 = vector.broadcast %114 : f32 to vector<16xf32>
                      %116 = vector.fma %115, %108, %96 : vector<16xf32>
                      %117 = memref.load %subview_19[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %118 = vector.broadcast %117 : f32 to vector<16xf32>
                      %119 = vector.fma %118, %108, %99 : vector<16xf32>
                      %120 = memref.load %subview_19[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %121 = vector.broadcast %120 : f32 to vector<16xf32>
                      %122 = vector.fma %121, %108, %102 : vector<16xf32>
                      %123 = memref.load %subview_19[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %124 = vector.broadcast %123 : f32 to vector<16xf32>
                      %125 = vector.fma %124, %108, %105 : vector<16xf32>
                      %126 = arith.addi %arg8, %c2 : index
                      %subview_20 = memref.subview %subview_15[0, %126] [%36, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %127 = memref.load %subview_20[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %128 = vector.transfer_read %view[%41, %126, %c0], %cst_2 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                      %129 = vector.broadcast %127 : f32 to vector<16xf32>
                      %130 = vector.fma %129, %128, %110 : vector<16xf32>
                      %131 = memref.load %subview_20[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %132 = vector.broadcast %131 : f32 to vector<16xf32>
                      %133 = vector.fma %132, %128, %113 : vector<16xf32>
                      %134 = memref.load %subview_20[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %135 = vector.broadcast %134 : f32 to vector<16xf32>
                      %136 = vector.fma %135, %128, %116 : vector<16xf32>
                      %137 = memref.load %subview_20[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %138 = vector.broadcast %137 : f32 to vector<16xf32>
                      %139 = vector.fma %138, %128, %119 : vector<16xf32>
                      %140 = memref.load %subview_20[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %141 = vector.broadcast %140 : f32 to vector<16xf32>
                      %142 = vector.fma %141, %128, %122 : vector<16xf32>
                      %143 = memref.load %subview_20[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %144 = vector.broadcast %143 : f32 to vector<16xf32>
                      %145 = vector.fma %144, %128, %125 : vector<16xf32>
                      %146 = arith.addi %arg8, %c3 : index
                      %subview_21 = memref.subview %subview_15[0, %146] [%36, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %147 = memref.load %subview_21[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %148 = vector.transfer_read %view[%41, %146, %c0], %cst_2 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                      %149 = vector.broadcast %147 : f32 to vector<16xf32>
                      %150 = vector.fma %149, %148, %130 : vector<16xf32>
                      %151 = memref.load %subview_21[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %152 = vector.broadcast %151 : f32 to vector<16xf32>
                      %153 = vector.fma %152, %148, %133 : vector<16xf32>
                      %154 = memref.load %subview_21[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %155 = vector.broadcast %154 : f32 to vector<16xf32>
                      %156 = vector.fma %155, %148, %136 : vector<16xf32>
                      %157 = memref.load %subview_21[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %158 = vector.broadcast %157 : f32 to vector<16xf32>
                      %159 = vector.fma %158, %148, %139 : vector<16xf32>
                      %160 = memref.load %subview_21[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %161 = vector.broadcast %160 : f32 to vector<16xf32>
                      %162 = vector.fma %161, %148, %142 : vector<16xf32>
                      %163 = memref.load %subview_21[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %164 = vector.broadcast %163 : f32 to vector<16xf32>
                      %165 = vector.fma %164, %148, %145 : vector<16xf32>
                      scf.yield %150, %153, %156, %159, %162, %165 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                    }
                    %71:6 = scf.for %arg8 = %51 to %11 step %c1 iter_args(%arg9 = %70#0, %arg10 = %70#1, %arg11 = %70#2, %arg12 = %70#3, %arg13 = %70#4, %arg14 = %70#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                      %subview_18 = memref.subview %subview_15[0, %arg8] [%36, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %84 = memref.load %subview_18[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %85 = vector.transfer_read %view[%41, %arg8, %c0], %cst_2 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                      %86 = vector.broadcast %84 : f32 to vector<16xf32>
                      %87 = vector.fma %86, %85, %arg9 : vector<16xf32>
                      %88 = memref.load %subview_18[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %89 = vector.broadcast %88 : f32 to vector<16xf32>
                      %90 = vector.fma %89, %85, %arg10 : vector<16xf32>
                      %91 = memref.load %subview_18[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %92 = vector.broadcast %91 : f32 to vector<16xf32>
                      %93 = vector.fma %92, %85, %arg11 : vector<16xf32>
                      %94 = memref.load %subview_18[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %95 = vector.broadcast %94 : f32 to vector<16xf32>
                      %96 = vector.fma %95, %85, %arg12 : vector<16xf32>
                      %97 = memref.load %subview_18[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %98 = vector.broadcast %97 : f32 to vector<16xf32>
                      %99 = vector.fma %98, %85, %arg13 : vector<16xf32>
                      %100 = memref.load %subview_18[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %101 = vector.broadcast %100 : f32 to vector<16xf32>
                      %102 = vector.fma %101, %85, %arg14 : vector<16xf32>
                      scf.yield %87, %90, %93, %96, %99, %102 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                    }
                    %72 = vector.transfer_read %subview_17[%c0, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                    %73 = arith.addf %72, %71#0 : vector<16xf32>
                    %74 = vector.transfer_read %subview_17[%c1, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                    %75 = arith.addf %74, %71#1 : vector<16xf32>
                    %76 = vector.transfer_read %subview_17[%c2, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                    %77 = arith.addf %76, %71#2 : vector<16xf32>
                    %78 = vector.transfer_read %subview_17[%c3, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                    %79 = arith.addf %78, %71#3 : vector<16xf32>
                    %80 = vector.transfer_read %subview_17[%c4, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                    %81 = arith.addf %80, %71#4 : vector<16xf32>
                    %82 = vector.transfer_read %subview_17[%c5, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                    %83 = arith.addf %82, %71#5 : vector<16xf32>
                    vector.transfer_write %73, %subview_17[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %75, %subview_17[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %77, %subview_17[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %79, %subview_17[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %81, %subview_17[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %83, %subview_17[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  } else {
                    %50 = affine.min #map6(%36)
                    %51 = affine.min #map7(%36)
                    %52 = affine.min #map8(%36)
                    %53 = affine.min #map9(%36)
                    %54 = arith.subi %36, %c1 : index
                    %55 = arith.remui %11, %c4 : index
                    %56 = arith.subi %11, %55 : index
                    %57 = arith.ceildivui %47, %c8 : index
                    %58 = arith.subi %46, %44 : index
                    %59 = arith.subi %57, %c1 : index
                    %60 = arith.addi %58, %59 : index
                    %61 = arith.divui %60, %57 : index
                    %62 = arith.ceildivui %56, %c4 : index
                    %63 = arith.cmpi sgt, %56, %c0 : index
                    %64 = arith.select %63, %62, %c0 : index
                    %65 = arith.maxui %64, %c1 : index
                    scf.for %arg8 = %c0 to %47 step %c8 {
                      %66 = arith.divui %arg8, %c8 : index
                      %67 = arith.muli %66, %61 : index
                      %68 = arith.addi %44, %67 : index
                      %69 = arith.minui %68, %46 : index
                      %70 = arith.addi %69, %61 : index
                      %71 = arith.minui %70, %46 : index
                      %72 = affine.min #map3(%47, %arg8)
                      %73 = vector.create_mask %72 : vector<8xi1>
                      %74 = arith.cmpi ult, %69, %71 : index
                      %75 = arith.select %74, %69, %c0 : index
                      %76 = arith.subi %71, %69 : index
                      %77 = arith.minui %76, %65 : index
                      %78 = arith.subi %c2049, %75 : index
                      %79 = arith.minui %77, %78 : index
                      %80 = arith.muli %75, %c64 : index
                      %81 = arith.minui %80, %c131071 : index
                      %82 = arith.addi %75, %79 : index
                      %83 = arith.muli %82, %c64 : index
                      %84 = arith.minui %83, %c131071 : index
                      %85 = arith.subi %84, %81 : index
                      %86 = arith.divui %85, %65 : index
                      %87 = arith.addi %69, %79 : index
                      scf.for %arg9 = %87 to %71 step %c1 {
                        %102 = arith.muli %arg9, %c64 : index
                        %103 = arith.minui %102, %c131071 : index
                        memref.prefetch %subview_13[%103], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                      }
                      %88:6 = scf.for %arg9 = %c0 to %56 step %c4 iter_args(%arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                        %102 = arith.divui %arg9, %c4 : index
                        %103 = arith.muli %102, %86 : index
                        %104 = arith.addi %81, %103 : index
                        memref.prefetch %subview_13[%104], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                        %subview_18 = memref.subview %subview_15[0, %arg9] [%36, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %105 = memref.load %subview_18[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %106 = vector.transfer_read %view[%41, %arg9, %arg8], %cst_2, %73 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                        %107 = vector.broadcast %105 : f32 to vector<8xf32>
                        %108 = vector.fma %107, %106, %arg10 : vector<8xf32>
                        %109 = memref.load %subview_18[%50, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %110 = vector.broadcast %109 : f32 to vector<8xf32>
                        %111 = vector.fma %110, %106, %arg11 : vector<8xf32>
                        %112 = memref.load %subview_18[%51, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %113 = vector.broadcast %112 : f32 to vector<8xf32>
                        %114 = vector.fma %113, %106, %arg12 : vector<8xf32>
                        %115 = memref.load %subview_18[%52, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %116 = vector.broadcast %115 : f32 to vector<8xf32>
                        %117 = vector.fma %116, %106, %arg13 : vector<8xf32>
                        %118 = memref.load %subview_18[%53, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %119 = vector.broadcast %118 : f32 to vector<8xf32>
                        %120 = vector.fma %119, %106, %arg14 : vector<8xf32>
                        %121 = memref.load %subview_18[%54, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %122 = vector.broadcast %121 : f32 to vector<8xf32>
                        %123 = vector.fma %122, %106, %arg15 : vector<8xf32>
                        %124 = arith.addi %arg9, %c1 : index
                        %subview_19 = memref.subview %subview_15[0, %124] [%36, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %125 = memref.load %subview_19[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %126 = vector.transfer_read %view[%41, %124, %arg8], %cst_2, %73 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                        %127 = vector.broadcast %125 : f32 to vector<8xf32>
                        %128 = vector.fma %127, %126, %108 : vector<8xf32>
                        %129 = memref.load %subview_19[%50, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %130 = vector.broadcast %129 : f32 to vector<8xf32>
                        %131 = vector.fma %130, %126, %111 : vector<8xf32>
                        %132 = memref.load %subview_19[%51, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %133 = vector.broadcast %132 : f32 to vector<8xf32>
                        %134 = vector.fma %133, %126, %114 : vector<8xf32>
                        %135 = memref.load %subview_19[%52, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %136 = vector.broadcast %135 : f32 to vector<8xf32>
                        %137 = vector.fma %136, %126, %117 : vector<8xf32>
                        %138 = memref.load %subview_19[%53, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %139 = vector.broadcast %138 : f32 to vector<8xf32>
                        %140 = vector.fma %139, %126, %120 : vector<8xf32>
                        %141 = memref.load %subview_19[%54, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %142 = vector.broadcast %141 : f32 to vector<8xf32>
                        %143 = vector.fma %142, %126, %123 : vector<8xf32>
                        %144 = arith.addi %arg9, %c2 : index
                        %subview_20 = memref.subview %subview_15[0, %144] [%36, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %145 = memref.load %subview_20[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %146 = vector.transfer_read %view[%41, %144, %arg8], %cst_2, %73 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                        %147 = vector.broadcast %145 : f32 to vector<8xf32>
                        %148 = vector.fma %147, %146, %128 : vector<8xf32>
                        %149 = memref.load %subview_20[%50, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %150 = vector.broadcast %149 : f32 to vector<8xf32>
                        %151 = vector.fma %150, %146, %131 : vector<8xf32>
                        %152 = memref.load %subview_20[%51, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %153 = vector.broadcast %152 : f32 to vector<8xf32>
                        %154 = vector.fma %153, %146, %134 : vector<8xf32>
                        %155 = memref.load %subview_20[%52, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %156 = vector.broadcast %155 : f32 to vector<8xf32>
                        %157 = vector.fma %156, %146, %137 : vector<8xf32>
                        %158 = memref.load %subview_20[%53, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %159 = vector.broadcast %158 : f32 to vector<8xf32>
                        %160 = vector.fma %159, %146, %140 : vector<8xf32>
                        %161 = memref.load %subview_20[%54, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %162 = vector.broadcast %161 : f32 to vector<8xf32>
                        %163 = vector.fma %162, %146, %143 : vector<8xf32>
                        %164 = arith.addi %arg9, %c3 : index
                        %subview_21 = memref.subview %subview_15[0, %164] [%36, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %165 = memref.load %subview_21[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %166 = vector.transfer_read %view[%41, %164, %arg8], %cst_2, %73 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                        %167 = vector.broadcast %165 : f32 to vector<8xf32>
                        %168 = vector.fma %167, %166, %148 : vector<8xf32>
                        %169 = memref.load %subview_21[%50, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %170 = vector.broadcast %169 : f32 to vector<8xf32>
                        %171 = vector.fma %170, %166, %151 : vector<8xf32>
                        %172 = memref.load %subview_21[%51, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %173 = vector.broadcast %172 : f32 to vector<8xf32>
                        %174 = vector.fma %173, %166, %154 : vector<8xf32>
                        %175 = memref.load %subview_21[%52, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %176 = vector.broadcast %175 : f32 to vector<8xf32>
                        %177 = vector.fma %176, %166, %157 : vector<8xf32>
                        %178 = memref.load %subview_21[%53, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %179 = vector.broadcast %178 : f32 to vector<8xf32>
                        %180 = vector.fma %179, %166, %160 : vector<8xf32>
                        %181 = memref.load %subview_21[%54, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %182 = vector.broadcast %181 : f32 to vector<8xf32>
                        %183 = vector.fma %182, %166, %163 : vector<8xf32>
                        scf.yield %168, %171, %174, %177, %180, %183 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                      }
                      %89:6 = scf.for %arg9 = %56 to %11 step %c1 iter_args(%arg10 = %88#0, %arg11 = %88#1, %arg12 = %88#2, %arg13 = %88#3, %arg14 = %88#4, %arg15 = %88#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                        %subview_18 = memref.subview %subview_15[0, %arg9] [%36, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %102 = memref.load %subview_18[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %103 = vector.transfer_read %view[%41, %arg9, %arg8], %cst_2, %73 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                        %104 = vector.broadcast %102 : f32 to vector<8xf32>
                        %105 = vector.fma %104, %103, %arg10 : vector<8xf32>
                        %106 = memref.load %subview_18[%50, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %107 = vector.broadcast %106 : f32 to vector<8xf32>
                        %108 = vector.fma %107, %103, %arg11 : vector<8xf32>
                        %109 = memref.load %subview_18[%51, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %110 = vector.broadcast %109 : f32 to vector<8xf32>
                        %111 = vector.fma %110, %103, %arg12 : vector<8xf32>
                        %112 = memref.load %subview_18[%52, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %113 = vector.broadcast %112 : f32 to vector<8xf32>
                        %114 = vector.fma %113, %103, %arg13 : vector<8xf32>
                        %115 = memref.load %subview_18[%53, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %116 = vector.broadcast %115 : f32 to vector<8xf32>
                        %117 = vector.fma %116, %103, %arg14 : vector<8xf32>
                        %118 = memref.load %subview_18[%54, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %119 = vector.broadcast %118 : f32 to vector<8xf32>
                        %120 = vector.fma %119, %103, %arg15 : vector<8xf32>
                        scf.yield %105, %108, %111, %114, %117, %120 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                      }
                      %90 = vector.transfer_read %subview_17[%c0, %arg8], %cst_2, %73 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                      %91 = arith.addf %90, %89#0 : vector<8xf32>
                      %92 = vector.transfer_read %subview_17[%50, %arg8], %cst_2, %73 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                      %93 = arith.addf %92, %89#1 : vector<8xf32>
                      %94 = vector.transfer_read %subview_17[%51, %arg8], %cst_2, %73 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                      %95 = arith.addf %94, %89#2 : vector<8xf32>
                      %96 = vector.transfer_read %subview_17[%52, %arg8], %cst_2, %73 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                      %97 = arith.addf %96, %89#3 : vector<8xf32>
                      %98 = vector.transfer_read %subview_17[%53, %arg8], %cst_2, %73 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                      %99 = arith.addf %98, %89#4 : vector<8xf32>
                      %100 = vector.transfer_read %subview_17[%54, %arg8], %cst_2, %73 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                      %101 = arith.addf %100, %89#5 : vector<8xf32>
                      vector.transfer_write %91, %subview_17[%c0, %arg8], %73 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                      vector.transfer_write %93, %subview_17[%50, %arg8], %73 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                      vector.transfer_write %95, %subview_17[%51, %arg8], %73 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                      vector.transfer_write %97, %subview_17[%52, %arg8], %73 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                      vector.transfer_write %99, %subview_17[%53, %arg8], %73 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                      vector.transfer_write %101, %subview_17[%54, %arg8], %73 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    }
                  }
                }
              }
            }
          }
          func.call @transform_interp_thread_close(%7) : (index) -> ()
          memref.dealloc %alloc_10 : memref<?x128xf32>
          scf.yield
        } {transform_interp.sealed}
      }
      memref.dealloc %alloc_7 : memref<3xindex>
      memref.dealloc %alloc_6 : memref<393216xi8>
      scf.reduce 
    } {transform_interp.threads}
    linalg.generic {indexing_maps = [#map10, #map11], iterator_types = ["reduction", "parallel", "parallel"]} ins(%alloc_4 : memref<2x?x?xf32>) outs(%alloc : memref<?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %2 = arith.addf %in, %out : f32
      linalg.yield %2 : f32
    }
    memref.dealloc %alloc_4 : memref<2x?x?xf32>
    return %alloc : memref<?x?xf32>
  }
  func.func private @transform_interp_thread_open() -> index {
    %c0 = arith.constant 0 : index
    return %c0 : index
  }
  func.func private @transform_interp_thread_hand_over(%arg0: index) -> index {
    %c0 = arith.constant 0 : index
    return %c0 : index
  }
  func.func private @transform_interp_thread_wait(%arg0: index, %arg1: index) {
    return
  }
  func.func private @transform_interp_thread_close(%arg0: index) {
    return
  }
}
