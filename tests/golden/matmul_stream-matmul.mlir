// Written by `make golden`: schedules/matmul_stream.sched on kernels/matmul.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 256)>
#map2 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map3 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 6)>
#map5 = affine_map<(d0) -> (1, d0 - 1)>
#map6 = affine_map<(d0) -> (2, d0 - 1)>
#map7 = affine_map<(d0) -> (3, d0 - 1)>
#map8 = affine_map<(d0) -> (4, d0 - 1)>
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
    %c2 = arith.constant 2 : index
    %c16 = arith.constant 16 : index
    %c6 = arith.constant 6 : index
    %c256 = arith.constant 256 : index
    %c128 = arith.constant 128 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_1 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_2 = memref.dim %arg1, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_2) {alignment = 64 : i64} : memref<?x?xf32>
    linalg.fill ins(%cst_1 : f32) outs(%alloc : memref<?x?xf32>)
    %dim_3 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %alloc_4 = memref.alloc() {alignment = 64 : i64} : memref<393216xi8>
    %0 = arith.ceildivui %dim_3, %c128 : index
    %1 = arith.ceildivui %dim_2, %c256 : index
    %2 = arith.muli %0, %1 : index
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<3xindex>
    scf.execute_region {
      %3 = func.call @transform_interp_thread_open() : () -> index
      scf.for %arg2 = %c-2 to %c0 step %c1 {
        %7 = arith.addi %arg2, %c2 : index
        %8 = arith.cmpi ult, %7, %2 : index
        scf.if %8 {
          %9 = scf.execute_region -> index {
            %10 = func.call @transform_interp_thread_hand_over(%3) {transform_interp.streaming} : (index) -> index
            %11 = arith.remui %7, %1 : index
            %12 = arith.muli %11, %c256 : index
            %13 = arith.divui %7, %1 : index
            %14 = arith.muli %13, %c128 : index
            %15 = affine.min #map(%14)[%dim_3]
            %subview = memref.subview %arg1[%14, 0] [%15, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %16 = affine.min #map1(%12)[%dim_2]
            %subview_7 = memref.subview %subview[0, %12] [%15, %16] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %17 = arith.muli %7, %c131072 : index
            %view = memref.view %alloc_4[%17][] : memref<393216xi8> to memref<16x128x16xf32>
            scf.for %arg3 = %c0 to %15 step %c8 {
              %18 = affine.min #map2(%15, %arg3)
              %subview_8 = memref.subview %subview_7[%arg3, 0] [%18, %16] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              scf.for %arg4 = %c0 to %16 step %c16 {
                %19 = affine.min #map3(%16, %arg4)
                %subview_9 = memref.subview %subview_8[0, %arg4] [%18, %19] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %20 = arith.divui %arg4, %c16 : index
                %subview_10 = memref.subview %view[%20, %arg3, 0] [1, %18, %19] [1, 1, 1] : memref<16x128x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                linalg.copy ins(%subview_9 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_10 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
              }
            }
            scf.yield %10 : index
          } {transform_interp.sealed}
          memref.store %9, %alloc_5[%7] : memref<3xindex>
        }
      }
      %alloc_6 = memref.alloc(%dim) {alignment = 64 : i64} : memref<?x128xf32>
      %4 = arith.ceildivui %dim, %c6 : index
      %5 = arith.maxui %4, %c1 : index
      %6 = arith.subi %5, %c1 : index
      scf.for %arg2 = %c0 to %dim_3 step %c128 {
        %7 = affine.min #map(%arg2)[%dim_3]
        %subview = memref.subview %arg0[0, %arg2] [%dim, %7] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_7 = memref.subview %alloc_6[0, 0] [%dim, %7] [1, 1] : memref<?x128xf32> to memref<?x?xf32, strided<[128, 1]>>
        linalg.copy ins(%subview : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_7 : memref<?x?xf32, strided<[128, 1]>>)
        %8 = arith.divui %arg2, %c128 : index
        %9 = arith.muli %8, %1 : index
        scf.for %arg3 = %c0 to %dim_2 step %c256 {
          %10 = arith.divui %arg3, %c256 : index
          %11 = arith.addi %9, %10 : index
          %12 = arith.addi %11, %c2 : index
          %13 = arith.cmpi ult, %12, %2 : index
          scf.if %13 {
            %27 = scf.execute_region -> index {
              %29 = func.call @transform_interp_thread_hand_over(%3) {transform_interp.streaming} : (index) -> index
              %30 = arith.remui %12, %1 : index
              %31 = arith.muli %30, %c256 : index
              %32 = arith.divui %12, %1 : index
              %33 = arith.muli %32, %c128 : index
              %34 = affine.min #map(%33)[%dim_3]
              %subview_10 = memref.subview %arg1[%33, 0] [%34, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %35 = affine.min #map1(%31)[%dim_2]
              %subview_11 = memref.subview %subview_10[0, %31] [%34, %35] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %36 = arith.remui %12, %c3 : index
              %37 = arith.muli %36, %c131072 : index
              %view_12 = memref.view %alloc_4[%37][] : memref<393216xi8> to memref<16x128x16xf32>
              scf.for %arg4 = %c0 to %34 step %c8 {
                %38 = affine.min #map2(%34, %arg4)
                %subview_13 = memref.subview %subview_11[%arg4, 0] [%38, %35] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                scf.for %arg5 = %c0 to %35 step %c16 {
                  %39 = affine.min #map3(%35, %arg5)
                  %subview_14 = memref.subview %subview_13[0, %arg5] [%38, %39] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %40 = arith.divui %arg5, %c16 : index
                  %subview_15 = memref.subview %view_12[%40, %arg4, 0] [1, %38, %39] [1, 1, 1] : memref<16x128x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                  linalg.copy ins(%subview_14 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
                }
              }
              scf.yield %29 : index
            } {transform_interp.sealed}
            %28 = arith.remui %12, %c3 : index
            memref.store %27, %alloc_5[%28] : memref<3xindex>
          }
          %14 = arith.remui %11, %c3 : index
          %15 = memref.load %alloc_5[%14] : memref<3xindex>
          func.call @transform_interp_thread_wait(%3, %15) : (index, index) -> ()
          %16 = arith.addi %11, %c1 : index
          %17 = arith.remui %16, %c3 : index
          %18 = arith.muli %17, %c131072 : index
          %subview_8 = memref.subview %alloc_4[%18] [131072] [1] : memref<393216xi8> to memref<131072xi8, strided<[1], offset: ?>>
          %19 = arith.cmpi ult, %16, %2 : index
          %20 = arith.select %19, %c2049, %c0 : index
          %21 = affine.min #map1(%arg3)[%dim_2]
          %subview_9 = memref.subview %alloc[0, %arg3] [%dim, %21] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %22 = arith.muli %14, %c131072 : index
          %view = memref.view %alloc_4[%22][] : memref<393216xi8> to memref<16x128x16xf32>
          %23 = arith.addi %20, %6 : index
          %24 = arith.divui %23, %5 : index
          %25 = arith.ceildivui %21, %c16 : index
          %26 = arith.subi %25, %c1 : index
          scf.for %arg4 = %c0 to %dim step %c6 {
            %27 = arith.divui %arg4, %c6 : index
            %28 = arith.muli %27, %24 : index
            %29 = arith.minui %28, %20 : index
            %30 = arith.addi %29, %24 : index
            %31 = arith.minui %30, %20 : index
            %32 = affine.min #map4(%arg4)[%dim]
            %subview_10 = memref.subview %subview_7[%arg4, 0] [%32, %7] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<?x?xf32, strided<[128, 1], offset: ?>>
            %subview_11 = memref.subview %subview_9[%arg4, 0] [%32, %21] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %33 = arith.cmpi eq, %32, %c6 : index
            %34 = arith.subi %31, %29 : index
            %35 = arith.addi %34, %26 : index
            %36 = arith.divui %35, %25 : index
            scf.for %arg5 = %c0 to %21 step %c16 {
              %37 = arith.divui %arg5, %c16 : index
              %38 = arith.muli %37, %36 : index
              %39 = arith.addi %29, %38 : index
              %40 = arith.minui %39, %31 : index
              %41 = arith.addi %40, %36 : index
              %42 = arith.minui %41, %31 : index
              %43 = affine.min #map3(%21, %arg5)
              %subview_12 = memref.subview %subview_11[0, %arg5] [%32, %43] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %44 = arith.cmpi eq, %43, %c16 : index
              %45 = arith.andi %33, %44 : i1
              scf.if %45 {
                %46 = arith.remui %7, %c4 : index
                %47 = arith.subi %7, %46 : index
                %48 = arith.ceildivui %47, %c4 : index
                %49 = arith.cmpi sgt, %47, %c0 : index
                %50 = arith.select %49, %48, %c0 : index
                %51 = arith.maxui %50, %c1 : index
                %52 = arith.cmpi ult, %40, %42 : index
                %53 = arith.select %52, %40, %c0 : index
                %54 = arith.subi %42, %40 : index
                %55 = arith.minui %54, %51 : index
                %56 = arith.subi %c2049, %53 : index
                %57 = arith.minui %55, %56 : index
                %58 = arith.muli %53, %c64 : index
                %59 = arith.minui %58, %c131071 : index
                %60 = arith.addi %53, %57 : index
                %61 = arith.muli %60, %c64 : index
                %62 = arith.minui %61, %c131071 : index
                %63 = arith.subi %62, %59 : index
                %64 = arith.divui %63, %51 : index
                %65 = arith.addi %40, %57 : index
                scf.for %arg6 = %65 to %42 step %c1 {
                  %80 = arith.muli %arg6, %c64 : index
                  %81 = arith.minui %80, %c131071 : index
                  memref.prefetch %subview_8[%81], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                }
                %66:6 = scf.for %arg6 = %c0 to %47 step %c4 iter_args(%arg7 = %cst_0, %arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %80 = arith.divui %arg6, %c4 : index
                  %81 = arith.muli %80, %64 : index
                  %82 = arith.addi %59, %81 : index
                  memref.prefetch %subview_8[%82], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                  %subview_13 = memref.subview %subview_10[0, %arg6] [%32, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %83 = memref.load %subview_13[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %84 = vector.transfer_read %view[%37, %arg6, %c0], %cst_1 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                  %85 = vector.broadcast %83 : f32 to vector<16xf32>
                  %86 = vector.fma %85, %84, %arg7 : vector<16xf32>
                  %87 = memref.load %subview_13[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %88 = vector.broadcast %87 : f32 to vector<16xf32>
                  %89 = vector.fma %88, %84, %arg8 : vector<16xf32>
                  %90 = memref.load %subview_13[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %91 = vector.broadcast %90 : f32 to vector<16xf32>
                  %92 = vector.fma %91, %84, %arg9 : vector<16xf32>
                  %93 = memref.load %subview_13[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %94 = vector.broadcast %93 : f32 to vector<16xf32>
                  %95 = vector.fma %94, %84, %arg10 : vector<16xf32>
                  %96 = memref.load %subview_13[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %97 = vector.broadcast %96 : f32 to vector<16xf32>
                  %98 = vector.fma %97, %84, %arg11 : vector<16xf32>
                  %99 = memref.load %subview_13[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %100 = vector.broadcast %99 : f32 to vector<16xf32>
                  %101 = vector.fma %100, %84, %arg12 : vector<16xf32>
                  %102 = arith.addi %arg6, %c1 : index
                  %subview_14 = memref.subview %subview_10[0, %102] [%32, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %103 = memref.load %subview_14[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %104 = vector.transfer_read %view[%37, %102, %c0], %cst_1 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                  %105 = vector.broadcast %103 : f32 to vector<16xf32>
                  %106 = vector.fma %105, %104, %86 : vector<16xf32>
                  %107 = memref.load %subview_14[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %108 = vector.broadcast %107 : f32 to vector<16xf32>
                  %109 = vector.fma %108, %104, %89 : vector<16xf32>
                  %110 = memref.load %subview_14[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %111 = vector.broadcast %110 : f32 to vector<16xf32>
                  %112 = vector.fma %111, %104, %92 : vector<16xf32>
                  %113 = memref.load %subview_14[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %114 = vector.broadcast %113 : f32 to vector<16xf32>
                  %115 = vector.fma %114, %104, %95 : vector<16xf32>
                  %116 = memref.load %subview_14[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %117 = vector.broadcast %116 : f32 to vector<16xf32>
                  %118 = vector.fma %117, %104, %98 : vector<16xf32>
                  %119 = memref.load %subview_14[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %120 = vector.broadcast %119 : f32 to vector<16xf32>
                  %121 = vector.fma %120, %104, %101 : vector<16xf32>
                  %122 = arith.addi %arg6, %c2 : index
                  %subview_15 = memref.subview %subview_10[0, %122] [%32, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %123 = memref.load %subview_15[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %124 = vector.transfer_read %view[%37, %122, %c0], %cst_1 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                  %125 = vector.broadcast %123 : f32 to vector<16xf32>
                  %126 = vector.fma %125, %124, %106 : vector<16xf32>
                  %127 = memref.load %subview_15[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %128 = vector.broadcast %127 : f32 to vector<16xf32>
                  %129 = vector.fma %128, %124, %109 : vector<16xf32>
                  %130 = memref.load %subview_15[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %131 = vector.broadcast %130 : f32 to vector<16xf32>
                  %132 = vector.fma %131, %124, %112 : vector<16xf32>
                  %133 = memref.load %subview_15[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %134 = vector.broadcast %133 : f32 to vector<16xf32>
                  %135 = vector.fma %134, %124, %115 : vector<16xf32>
                  %136 = memref.load %subview_15[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %137 = vector.broadcast %136 : f32 to vector<16xf32>
                  %138 = vector.fma %137, %124, %118 : vector<16xf32>
                  %139 = memref.load %subview_15[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %140 = vector.broadcast %139 : f32 to vector<16xf32>
                  %141 = vector.fma %140, %124, %121 : vector<16xf32>
                  %142 = arith.addi %arg6, %c3 : index
                  %subview_16 = memref.subview %subview_10[0, %142] [%32, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %143 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %144 = vector.transfer_read %view[%37, %142, %c0], %cst_1 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                  %145 = vector.broadcast %143 : f32 to vector<16xf32>
                  %146 = vector.fma %145, %144, %126 : vector<16xf32>
                  %147 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %148 = vector.broadcast %147 : f32 to vector<16xf32>
                  %149 = vector.fma %148, %144, %129 : vector<16xf32>
                  %150 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %151 = vector.broadcast %150 : f32 to vector<16xf32>
                  %152 = vector.fma %151, %144, %132 : vector<16xf32>
                  %153 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %154 = vector.broadcast %153 : f32 to vector<16xf32>
                  %155 = vector.fma %154, %144, %135 : vector<16xf32>
                  %156 = memref.load %subview_16[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %157 = vector.broadcast %156 : f32 to vector<16xf32>
                  %158 = vector.fma %157, %144, %138 : vector<16xf32>
                  %159 = memref.load %subview_16[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %160 = vector.broadcast %159 : f32 to vector<16xf32>
                  %161 = vector.fma %160, %144, %141 : vector<16xf32>
                  scf.yield %146, %149, %152, %155, %158, %161 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %67:6 = scf.for %arg6 = %47 to %7 step %c1 iter_args(%arg7 = %66#0, %arg8 = %66#1, %arg9 = %66#2, %arg10 = %66#3, %arg11 = %66#4, %arg12 = %66#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_13 = memref.subview %subview_10[0, %arg6] [%32, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %80 = memref.load %subview_13[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %81 = vector.transfer_read %view[%37, %arg6, %c0], %cst_1 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                  %82 = vector.broadcast %80 : f32 to vector<16xf32>
                  %83 = vector.fma %82, %81, %arg7 : vector<16xf32>
                  %84 = memref.load %subview_13[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %85 = vector.broadcast %84 : f32 to vector<16xf32>
                  %86 = vector.fma %85, %81, %arg8 : vector<16xf32>
                  %87 = memref.load %subview_13[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %88 = vector.broadcast %87 : f32 to vector<16xf32>
                  %89 = vector.fma %88, %81, %arg9 : vector<16xf32>
                  %90 = memref.load %subview_13[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %91 = vector.broadcast %90 : f32 to vector<16xf32>
                  %92 = vector.fma %91, %81, %arg10 : vector<16xf32>
                  %93 = memref.load %subview_13[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %94 = vector.broadcast %93 : f32 to vector<16xf32>
                  %95 = vector.fma %94, %81, %arg11 : vector<16xf32>
                  %96 = memref.load %subview_13[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %97 = vector.broadcast %96 : f32 to vector<16xf32>
                  %98 = vector.fma %97, %81, %arg12 : vector<16xf32>
                  scf.yield %83, %86, %89, %92, %95, %98 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %68 = vector.transfer_read %subview_12[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %69 = arith.addf %68, %67#0 : vector<16xf32>
                %70 = vector.transfer_read %subview_12[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %71 = arith.addf %70, %67#1 : vector<16xf32>
                %72 = vector.transfer_read %subview_12[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %73 = arith.addf %72, %67#2 : vector<16xf32>
                %74 = vector.transfer_read %subview_12[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %75 = arith.addf %74, %67#3 : vector<16xf32>
                %76 = vector.transfer_read %subview_12[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %77 = arith.addf %76, %67#4 : vector<16xf32>
                %78 = vector.transfer_read %subview_12[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %79 = arith.addf %78, %67#5 : vector<16xf32>
                vector.transfer_write %69, %subview_12[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %71, %subview_12[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %73, %subview_12[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %75, %subview_12[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %77, %subview_12[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %79, %subview_12[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              } else {
                %46 = affine.min #map5(%32)
                %47 = affine.min #map6(%32)
                %48 = affine.min #map7(%32)
                %49 = affine.min #map8(%32)
                %50 = arith.subi %32, %c1 : index
                %51 = arith.remui %7, %c4 : index
                %52 = arith.subi %7, %51 : index
                %53 = arith.ceildivui %43, %c8 : index
                %54 = arith.subi %42, %40 : index
                %55 = arith.subi %53, %c1 : index
                %56 = arith.addi %54, %55 : index
                %57 = arith.divui %56, %53 : index
                %58 = arith.ceildivui %52, %c4 : index
                %59 = arith.cmpi sgt, %52, %c0 : index
                %60 = arith.select %59, %58, %c0 : index
                %61 = arith.maxui %60, %c1 : index
                scf.for %arg6 = %c0 to %43 step %c8 {
                  %62 = arith.divui %arg6, %c8 : index
                  %63 = arith.muli %62, %57 : index
                  %64 = arith.addi %40, %63 : index
                  %65 = arith.minui %64, %42 : index
                  %66 = arith.addi %65, %57 : index
                  %67 = arith.minui %66, %42 : index
                  %68 = affine.min #map2(%43, %arg6)
                  %69 = vector.create_mask %68 : vector<8xi1>
                  %70 = arith.cmpi ult, %65, %67 : index
                  %71 = arith.select %70, %65, %c0 : index
                  %72 = arith.subi %67, %65 : index
                  %73 = arith.minui %72, %61 : index
                  %74 = arith.subi %c2049, %71 : index
                  %75 = arith.minui %73, %74 : index
                  %76 = arith.muli %71, %c64 : index
                  %77 = arith.minui %76, %c131071 : index
                  %78 = arith.addi %71, %75 : index
                  %79 = arith.muli %78, %c64 : index
                  %80 = arith.minui %79, %c131071 : index
                  %81 = arith.subi %80, %77 : index
                  %82 = arith.divui %81, %61 : index
                  %83 = arith.addi %65, %75 : index
                  scf.for %arg7 = %83 to %67 step %c1 {
                    %98 = arith.muli %arg7, %c64 : index
                    %99 = arith.minui %98, %c131071 : index
                    memref.prefetch %subview_8[%99], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                  }
                  %84:6 = scf.for %arg7 = %c0 to %52 step %c4 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %98 = arith.divui %arg7, %c4 : index
                    %99 = arith.muli %98, %82 : index
                    %100 = arith.addi %77, %99 : index
                    memref.prefetch %subview_8[%100], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                    %subview_13 = memref.subview %subview_10[0, %arg7] [%32, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %101 = memref.load %subview_13[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %102 = vector.transfer_read %view[%37, %arg7, %arg6], %cst_1, %69 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                    %103 = vector.broadcast %101 : f32 to vector<8xf32>
                    %104 = vector.fma %103, %102, %arg8 : vector<8xf32>
                    %105 = memref.load %subview_13[%46, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %106 = vector.broadcast %105 : f32 to vector<8xf32>
                    %107 = vector.fma %106, %102, %arg9 : vector<8xf32>
                    %108 = memref.load %subview_13[%47, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %109 = vector.broadcast %108 : f32 to vector<8xf32>
                    %110 = vector.fma %109, %102, %arg10 : vector<8xf32>
                    %111 = memref.load %subview_13[%48, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %112 = vector.broadcast %111 : f32 to vector<8xf32>
                    %113 = vector.fma %112, %102, %arg11 : vector<8xf32>
                    %114 = memref.load %subview_13[%49, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %115 = vector.broadcast %114 : f32 to vector<8xf32>
                    %116 = vector.fma %115, %102, %arg12 : vector<8xf32>
                    %117 = memref.load %subview_13[%50, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %118 = vector.broadcast %117 : f32 to vector<8xf32>
                    %119 = vector.fma %118, %102, %arg13 : vector<8xf32>
                    %120 = arith.addi %arg7, %c1 : index
                    %subview_14 = memref.subview %subview_10[0, %120] [%32, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %121 = memref.load %subview_14[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %122 = vector.transfer_read %view[%37, %120, %arg6], %cst_1, %69 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                    %123 = vector.broadcast %121 : f32 to vector<8xf32>
                    %124 = vector.fma %123, %122, %104 : vector<8xf32>
                    %125 = memref.load %subview_14[%46, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %126 = vector.broadcast %125 : f32 to vector<8xf32>
                    %127 = vector.fma %126, %122, %107 : vector<8xf32>
                    %128 = memref.load %subview_14[%47, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %129 = vector.broadcast %128 : f32 to vector<8xf32>
                    %130 = vector.fma %129, %122, %110 : vector<8xf32>
                    %131 = memref.load %subview_14[%48, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %132 = vector.broadcast %131 : f32 to vector<8xf32>
                    %133 = vector.fma %132, %122, %113 : vector<8xf32>
                    %134 = memref.load %subview_14[%49, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %135 = vector.broadcast %134 : f32 to vector<8xf32>
                    %136 = vector.fma %135, %122, %116 : vector<8xf32>
                    %137 = memref.load %subview_14[%50, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %138 = vector.broadcast %137 : f32 to vector<8xf32>
                    %139 = vector.fma %138, %122, %119 : vector<8xf32>
                    %140 = arith.addi %arg7, %c2 : index
                    %subview_15 = memref.subview %subview_10[0, %140] [%32, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %141 = memref.load %subview_15[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %142 = vector.transfer_read %view[%37, %140, %arg6], %cst_1, %69 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                    %143 = vector.broadcast %141 : f32 to vector<8xf32>
                    %144 = vector.fma %143, %142, %124 : vector<8xf32>
                    %145 = memref.load %subview_15[%46, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %146 = vector.broadcast %145 : f32 to vector<8xf32>
                    %147 = vector.fma %146, %142, %127 : vector<8xf32>
                    %148 = memref.load %subview_15[%47, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %149 = vector.broadcast %148 : f32 to vector<8xf32>
                    %150 = vector.fma %149, %142, %130 : vector<8xf32>
                    %151 = memref.load %subview_15[%48, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %152 = vector.broadcast %151 : f32 to vector<8xf32>
                    %153 = vector.fma %152, %142, %133 : vector<8xf32>
                    %154 = memref.load %subview_15[%49, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %155 = vector.broadcast %154 : f32 to vector<8xf32>
                    %156 = vector.fma %155, %142, %136 : vector<8xf32>
                    %157 = memref.load %subview_15[%50, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %158 = vector.broadcast %157 : f32 to vector<8xf32>
                    %159 = vector.fma %158, %142, %139 : vector<8xf32>
                    %160 = arith.addi %arg7, %c3 : index
                    %subview_16 = memref.subview %subview_10[0, %160] [%32, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %161 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %162 = vector.transfer_read %view[%37, %160, %arg6], %cst_1, %69 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                    %163 = vector.broadcast %161 : f32 to vector<8xf32>
                    %164 = vector.fma %163, %162, %144 : vector<8xf32>
                    %165 = memref.load %subview_16[%46, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %166 = vector.broadcast %165 : f32 to vector<8xf32>
                    %167 = vector.fma %166, %162, %147 : vector<8xf32>
                    %168 = memref.load %subview_16[%47, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %169 = vector.broadcast %168 : f32 to vector<8xf32>
                    %170 = vector.fma %169, %162, %150 : vector<8xf32>
                    %171 = memref.load %subview_16[%48, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %172 = vector.broadcast %171 : f32 to vector<8xf32>
                    %173 = vector.fma %172, %162, %153 : vector<8xf32>
                    %174 = memref.load %subview_16[%49, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %175 = vector.broadcast %174 : f32 to vector<8xf32>
                    %176 = vector.fma %175, %162, %156 : vector<8xf32>
                    %177 = memref.load %subview_16[%50, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %178 = vector.broadcast %177 : f32 to vector<8xf32>
                    %179 = vector.fma %178, %162, %159 : vector<8xf32>
                    scf.yield %164, %167, %170, %173, %176, %179 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %85:6 = scf.for %arg7 = %52 to %7 step %c1 iter_args(%arg8 = %84#0, %arg9 = %84#1, %arg10 = %84#2, %arg11 = %84#3, %arg12 = %84#4, %arg13 = %84#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %subview_13 = memref.subview %subview_10[0, %arg7] [%32, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %98 = memref.load %subview_13[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %99 = vector.transfer_read %view[%37, %arg7, %arg6], %cst_1, %69 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                    %100 = vector.broadcast %98 : f32 to vector<8xf32>
                    %101 = vector.fma %100, %99, %arg8 : vector<8xf32>
                    %102 = memref.load %subview_13[%46, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %103 = vector.broadcast %102 : f32 to vector<8xf32>
                    %104 = vector.fma %103, %99, %arg9 : vector<8xf32>
                    %105 = memref.load %subview_13[%47, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %106 = vector.broadcast %105 : f32 to vector<8xf32>
                    %107 = vector.fma %106, %99, %arg10 : vector<8xf32>
                    %108 = memref.load %subview_13[%48, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %109 = vector.broadcast %108 : f32 to vector<8xf32>
                    %110 = vector.fma %109, %99, %arg11 : vector<8xf32>
                    %111 = memref.load %subview_13[%49, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %112 = vector.broadcast %111 : f32 to vector<8xf32>
                    %113 = vector.fma %112, %99, %arg12 : vector<8xf32>
                    %114 = memref.load %subview_13[%50, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %115 = vector.broadcast %114 : f32 to vector<8xf32>
                    %116 = vector.fma %115, %99, %arg13 : vector<8xf32>
                    scf.yield %101, %104, %107, %110, %113, %116 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %86 = vector.transfer_read %subview_12[%c0, %arg6], %cst_1, %69 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %87 = arith.addf %86, %85#0 : vector<8xf32>
                  %88 = vector.transfer_read %subview_12[%46, %arg6], %cst_1, %69 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %89 = arith.addf %88, %85#1 : vector<8xf32>
                  %90 = vector.transfer_read %subview_12[%47, %arg6], %cst_1, %69 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %91 = arith.addf %90, %85#2 : vector<8xf32>
                  %92 = vector.transfer_read %subview_12[%48, %arg6], %cst_1, %69 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %93 = arith.addf %92, %85#3 : vector<8xf32>
                  %94 = vector.transfer_read %subview_12[%49, %arg6], %cst_1, %69 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %95 = arith.addf %94, %85#4 : vector<8xf32>
                  %96 = vector.transfer_read %subview_12[%50, %arg6], %cst_1, %69 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %97 = arith.addf %96, %85#5 : vector<8xf32>
                  vector.transfer_write %87, %subview_12[%c0, %arg6], %69 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %89, %subview_12[%46, %arg6], %69 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %91, %subview_12[%47, %arg6], %69 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %93, %subview_12[%48, %arg6], %69 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %95, %subview_12[%49, %arg6], %69 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %97, %subview_12[%50, %arg6], %69 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                }
              }
            }
          }
        }
      }
      func.call @transform_interp_thread_close(%3) : (index) -> ()
      memref.dealloc %alloc_6 : memref<?x128xf32>
      scf.yield
    } {transform_interp.sealed}
    memref.dealloc %alloc_5 : memref<3xindex>
    memref.dealloc %alloc_4 : memref<393216xi8>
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
