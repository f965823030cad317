// Written by `make golden`: schedules/matmul_stream.sched on kernels/matmul.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 256)>
#map2 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map3 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 6)>
#map5 = affine_map<(d0) -> (d0 + 1)>
#map6 = affine_map<(d0) -> (d0 + 2)>
#map7 = affine_map<(d0) -> (d0 + 3)>
#map8 = affine_map<(d0) -> (1, d0 - 1)>
#map9 = affine_map<(d0) -> (2, d0 - 1)>
#map10 = affine_map<(d0) -> (3, d0 - 1)>
#map11 = affine_map<(d0) -> (4, d0 - 1)>
#map12 = affine_map<(d0) -> (5, d0 - 1)>
module {
  func.func @matmul(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) -> memref<?x?xf32> {
    %c2049 = arith.constant 2049 : index
    %c64 = arith.constant 64 : index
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
    %0 = arith.subi %dim_3, %c1 : index
    %1 = arith.divui %0, %c128 : index
    %2 = arith.addi %1, %c1 : index
    %3 = arith.cmpi sgt, %dim_3, %c0 : index
    %4 = arith.select %3, %2, %c0 : index
    %5 = arith.subi %dim_2, %c1 : index
    %6 = arith.divui %5, %c256 : index
    %7 = arith.addi %6, %c1 : index
    %8 = arith.cmpi sgt, %dim_2, %c0 : index
    %9 = arith.select %8, %7, %c0 : index
    %10 = arith.muli %4, %9 : index
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<3xindex>
    scf.execute_region no_inline {
      %11 = func.call @transform_interp_thread_open() : () -> index
      scf.for %arg2 = %c-2 to %c0 step %c1 {
        %19 = arith.addi %arg2, %c2 : index
        %20 = arith.cmpi ult, %19, %10 : index
        scf.if %20 {
          %21 = scf.execute_region -> index no_inline {
            %23 = func.call @transform_interp_thread_hand_over(%11) {transform_interp.streaming} : (index) -> index
            %24 = arith.remui %19, %9 : index
            %25 = arith.muli %24, %c256 : index
            %26 = arith.divui %19, %9 : index
            %27 = arith.muli %26, %c128 : index
            %28 = affine.min #map(%27)[%dim_3]
            %subview = memref.subview %arg1[%27, 0] [%28, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %29 = affine.min #map1(%25)[%dim_2]
            %subview_7 = memref.subview %subview[0, %25] [%28, %29] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %30 = arith.remui %19, %c3 : index
            %31 = arith.muli %30, %c131072 : index
            %view = memref.view %alloc_4[%31][] : memref<393216xi8> to memref<16x128x16xf32>
            scf.for %arg3 = %c0 to %28 step %c8 {
              %32 = affine.min #map2(%28, %arg3)
              %subview_8 = memref.subview %subview_7[%arg3, 0] [%32, %29] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              scf.for %arg4 = %c0 to %29 step %c16 {
                %33 = affine.min #map3(%29, %arg4)
                %subview_9 = memref.subview %subview_8[0, %arg4] [%32, %33] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %34 = arith.divui %arg4, %c16 : index
                %subview_10 = memref.subview %view[%34, %arg3, 0] [1, %32, %33] [1, 1, 1] : memref<16x128x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                linalg.copy ins(%subview_9 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_10 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
              }
            }
            scf.yield %23 : index
          }
          %22 = arith.remui %19, %c3 : index
          memref.store %21, %alloc_5[%22] : memref<3xindex>
        }
      }
      %alloc_6 = memref.alloc(%dim) {alignment = 64 : i64} : memref<?x128xf32>
      %12 = arith.subi %dim, %c1 : index
      %13 = arith.divui %12, %c6 : index
      %14 = arith.addi %13, %c1 : index
      %15 = arith.cmpi sgt, %dim, %c0 : index
      %16 = arith.select %15, %14, %c0 : index
      %17 = arith.maxui %16, %c1 : index
      %18 = arith.subi %17, %c1 : index
      scf.for %arg2 = %c0 to %dim_3 step %c128 {
        %19 = affine.min #map(%arg2)[%dim_3]
        %subview = memref.subview %arg0[0, %arg2] [%dim, %19] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_7 = memref.subview %alloc_6[0, 0] [%dim, %19] [1, 1] : memref<?x128xf32> to memref<?x?xf32, strided<[128, 1]>>
        linalg.copy ins(%subview : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_7 : memref<?x?xf32, strided<[128, 1]>>)
        %20 = arith.divui %arg2, %c128 : index
        %21 = arith.muli %20, %9 : index
        scf.for %arg3 = %c0 to %dim_2 step %c256 {
          %22 = arith.divui %arg3, %c256 : index
          %23 = arith.addi %21, %22 : index
          %24 = arith.addi %23, %c2 : index
          %25 = arith.cmpi ult, %24, %10 : index
          scf.if %25 {
            %44 = scf.execute_region -> index no_inline {
              %46 = func.call @transform_interp_thread_hand_over(%11) {transform_interp.streaming} : (index) -> index
              %47 = arith.remui %24, %9 : index
              %48 = arith.muli %47, %c256 : index
              %49 = arith.divui %24, %9 : index
              %50 = arith.muli %49, %c128 : index
              %51 = affine.min #map(%50)[%dim_3]
              %subview_10 = memref.subview %arg1[%50, 0] [%51, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %52 = affine.min #map1(%48)[%dim_2]
              %subview_11 = memref.subview %subview_10[0, %48] [%51, %52] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %53 = arith.remui %24, %c3 : index
              %54 = arith.muli %53, %c131072 : index
              %view_12 = memref.view %alloc_4[%54][] : memref<393216xi8> to memref<16x128x16xf32>
              scf.for %arg4 = %c0 to %51 step %c8 {
                %55 = affine.min #map2(%51, %arg4)
                %subview_13 = memref.subview %subview_11[%arg4, 0] [%55, %52] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                scf.for %arg5 = %c0 to %52 step %c16 {
                  %56 = affine.min #map3(%52, %arg5)
                  %subview_14 = memref.subview %subview_13[0, %arg5] [%55, %56] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %57 = arith.divui %arg5, %c16 : index
                  %subview_15 = memref.subview %view_12[%57, %arg4, 0] [1, %55, %56] [1, 1, 1] : memref<16x128x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                  linalg.copy ins(%subview_14 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
                }
              }
              scf.yield %46 : index
            }
            %45 = arith.remui %24, %c3 : index
            memref.store %44, %alloc_5[%45] : memref<3xindex>
          }
          %26 = arith.remui %23, %c3 : index
          %27 = memref.load %alloc_5[%26] : memref<3xindex>
          func.call @transform_interp_thread_wait(%11, %27) : (index, index) -> ()
          %28 = arith.addi %23, %c1 : index
          %29 = arith.remui %28, %c3 : index
          %30 = arith.muli %29, %c131072 : index
          %subview_8 = memref.subview %alloc_4[%30] [131072] [1] : memref<393216xi8> to memref<131072xi8, strided<[1], offset: ?>>
          %31 = arith.cmpi ult, %28, %10 : index
          %32 = arith.select %31, %c2049, %c0 : index
          %33 = affine.min #map1(%arg3)[%dim_2]
          %subview_9 = memref.subview %alloc[0, %arg3] [%dim, %33] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %34 = arith.muli %26, %c131072 : index
          %view = memref.view %alloc_4[%34][] : memref<393216xi8> to memref<16x128x16xf32>
          %35 = arith.addi %32, %18 : index
          %36 = arith.divui %35, %17 : index
          %37 = arith.subi %33, %c1 : index
          %38 = arith.divui %37, %c16 : index
          %39 = arith.addi %38, %c1 : index
          %40 = arith.cmpi sgt, %33, %c0 : index
          %41 = arith.select %40, %39, %c0 : index
          %42 = arith.maxui %41, %c1 : index
          %43 = arith.subi %42, %c1 : index
          scf.for %arg4 = %c0 to %dim step %c6 {
            %44 = arith.divui %arg4, %c6 : index
            %45 = arith.muli %44, %36 : index
            %46 = arith.minui %45, %32 : index
            %47 = arith.addi %46, %36 : index
            %48 = arith.minui %47, %32 : index
            %49 = affine.min #map4(%arg4)[%dim]
            %subview_10 = memref.subview %subview_7[%arg4, 0] [%49, %19] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<?x?xf32, strided<[128, 1], offset: ?>>
            %subview_11 = memref.subview %subview_9[%arg4, 0] [%49, %33] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %50 = arith.cmpi eq, %49, %c6 : index
            %51 = arith.subi %48, %46 : index
            %52 = arith.addi %51, %43 : index
            %53 = arith.divui %52, %42 : index
            scf.for %arg5 = %c0 to %33 step %c16 {
              %54 = arith.divui %arg5, %c16 : index
              %55 = arith.muli %54, %53 : index
              %56 = arith.addi %46, %55 : index
              %57 = arith.minui %56, %48 : index
              %58 = arith.addi %57, %53 : index
              %59 = arith.minui %58, %48 : index
              %60 = affine.min #map3(%33, %arg5)
              %subview_12 = memref.subview %subview_11[0, %arg5] [%49, %60] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %61 = arith.cmpi eq, %60, %c16 : index
              %62 = arith.andi %50, %61 : i1
              scf.if %62 {
                %63 = arith.cmpi sgt, %19, %c0 : index
                %64 = arith.select %63, %19, %c0 : index
                %65 = arith.remui %64, %c4 : index
                %66 = arith.subi %64, %65 : index
                %67 = arith.subi %66, %c1 : index
                %68 = arith.divui %67, %c4 : index
                %69 = arith.addi %68, %c1 : index
                %70 = arith.cmpi sgt, %66, %c0 : index
                %71 = arith.select %70, %69, %c0 : index
                %72 = arith.maxui %71, %c1 : index
                %73 = arith.cmpi ult, %57, %59 : index
                %74 = arith.select %73, %57, %c0 : index
                %75 = arith.subi %59, %57 : index
                %76 = arith.minui %75, %72 : index
                %77 = arith.subi %c2049, %74 : index
                %78 = arith.minui %76, %77 : index
                %79 = arith.muli %74, %c64 : index
                %80 = arith.minui %79, %c131071 : index
                %81 = arith.addi %74, %78 : index
                %82 = arith.muli %81, %c64 : index
                %83 = arith.minui %82, %c131071 : index
                %84 = arith.subi %83, %80 : index
                %85 = arith.divui %84, %72 : index
                %86 = arith.addi %57, %78 : index
                scf.for %arg6 = %86 to %59 step %c1 {
                  %101 = arith.muli %arg6, %c64 : index
                  %102 = arith.minui %101, %c131071 : index
                  memref.prefetch %subview_8[%102], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                }
                %87:6 = scf.for %arg6 = %c0 to %66 step %c4 iter_args(%arg7 = %cst_0, %arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %101 = arith.divui %arg6, %c4 : index
                  %102 = arith.muli %101, %85 : index
                  %103 = arith.addi %80, %102 : index
                  memref.prefetch %subview_8[%103], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                  %subview_13 = memref.subview %subview_10[0, %arg6] [%49, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %104 = memref.load %subview_13[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %105 = vector.transfer_read %view[%54, %arg6, %c0], %cst_1 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                  %106 = vector.broadcast %104 : f32 to vector<16xf32>
                  %107 = vector.fma %106, %105, %arg7 : vector<16xf32>
                  %108 = memref.load %subview_13[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %109 = vector.broadcast %108 : f32 to vector<16xf32>
                  %110 = vector.fma %109, %105, %arg8 : vector<16xf32>
                  %111 = memref.load %subview_13[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %112 = vector.broadcast %111 : f32 to vector<16xf32>
                  %113 = vector.fma %112, %105, %arg9 : vector<16xf32>
                  %114 = memref.load %subview_13[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %115 = vector.broadcast %114 : f32 to vector<16xf32>
                  %116 = vector.fma %115, %105, %arg10 : vector<16xf32>
                  %117 = memref.load %subview_13[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %118 = vector.broadcast %117 : f32 to vector<16xf32>
                  %119 = vector.fma %118, %105, %arg11 : vector<16xf32>
                  %120 = memref.load %subview_13[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %121 = vector.broadcast %120 : f32 to vector<16xf32>
                  %122 = vector.fma %121, %105, %arg12 : vector<16xf32>
                  %123 = arith.addi %arg6, %c1 : index
                  %subview_14 = memref.subview %subview_10[0, %123] [%49, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %124 = memref.load %subview_14[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %125 = affine.apply #map5(%arg6)
                  %126 = vector.transfer_read %view[%54, %125, %c0], %cst_1 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                  %127 = vector.broadcast %124 : f32 to vector<16xf32>
                  %128 = vector.fma %127, %126, %107 : vector<16xf32>
                  %129 = memref.load %subview_14[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %130 = vector.broadcast %129 : f32 to vector<16xf32>
                  %131 = vector.fma %130, %126, %110 : vector<16xf32>
                  %132 = memref.load %subview_14[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %133 = vector.broadcast %132 : f32 to vector<16xf32>
                  %134 = vector.fma %133, %126, %113 : vector<16xf32>
                  %135 = memref.load %subview_14[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %136 = vector.broadcast %135 : f32 to vector<16xf32>
                  %137 = vector.fma %136, %126, %116 : vector<16xf32>
                  %138 = memref.load %subview_14[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %139 = vector.broadcast %138 : f32 to vector<16xf32>
                  %140 = vector.fma %139, %126, %119 : vector<16xf32>
                  %141 = memref.load %subview_14[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %142 = vector.broadcast %141 : f32 to vector<16xf32>
                  %143 = vector.fma %142, %126, %122 : vector<16xf32>
                  %144 = arith.addi %arg6, %c2 : index
                  %subview_15 = memref.subview %subview_10[0, %144] [%49, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %145 = memref.load %subview_15[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %146 = affine.apply #map6(%arg6)
                  %147 = vector.transfer_read %view[%54, %146, %c0], %cst_1 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                  %148 = vector.broadcast %145 : f32 to vector<16xf32>
                  %149 = vector.fma %148, %147, %128 : vector<16xf32>
                  %150 = memref.load %subview_15[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %151 = vector.broadcast %150 : f32 to vector<16xf32>
                  %152 = vector.fma %151, %147, %131 : vector<16xf32>
                  %153 = memref.load %subview_15[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %154 = vector.broadcast %153 : f32 to vector<16xf32>
                  %155 = vector.fma %154, %147, %134 : vector<16xf32>
                  %156 = memref.load %subview_15[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %157 = vector.broadcast %156 : f32 to vector<16xf32>
                  %158 = vector.fma %157, %147, %137 : vector<16xf32>
                  %159 = memref.load %subview_15[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %160 = vector.broadcast %159 : f32 to vector<16xf32>
                  %161 = vector.fma %160, %147, %140 : vector<16xf32>
                  %162 = memref.load %subview_15[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %163 = vector.broadcast %162 : f32 to vector<16xf32>
                  %164 = vector.fma %163, %147, %143 : vector<16xf32>
                  %165 = arith.addi %arg6, %c3 : index
                  %subview_16 = memref.subview %subview_10[0, %165] [%49, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %166 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %167 = affine.apply #map7(%arg6)
                  %168 = vector.transfer_read %view[%54, %167, %c0], %cst_1 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                  %169 = vector.broadcast %166 : f32 to vector<16xf32>
                  %170 = vector.fma %169, %168, %149 : vector<16xf32>
                  %171 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %172 = vector.broadcast %171 : f32 to vector<16xf32>
                  %173 = vector.fma %172, %168, %152 : vector<16xf32>
                  %174 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %175 = vector.broadcast %174 : f32 to vector<16xf32>
                  %176 = vector.fma %175, %168, %155 : vector<16xf32>
                  %177 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %178 = vector.broadcast %177 : f32 to vector<16xf32>
                  %179 = vector.fma %178, %168, %158 : vector<16xf32>
                  %180 = memref.load %subview_16[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %181 = vector.broadcast %180 : f32 to vector<16xf32>
                  %182 = vector.fma %181, %168, %161 : vector<16xf32>
                  %183 = memref.load %subview_16[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %184 = vector.broadcast %183 : f32 to vector<16xf32>
                  %185 = vector.fma %184, %168, %164 : vector<16xf32>
                  scf.yield %170, %173, %176, %179, %182, %185 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %88:6 = scf.for %arg6 = %66 to %19 step %c1 iter_args(%arg7 = %87#0, %arg8 = %87#1, %arg9 = %87#2, %arg10 = %87#3, %arg11 = %87#4, %arg12 = %87#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %subview_13 = memref.subview %subview_10[0, %arg6] [%49, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %101 = memref.load %subview_13[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %102 = vector.transfer_read %view[%54, %arg6, %c0], %cst_1 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                  %103 = vector.broadcast %101 : f32 to vector<16xf32>
                  %104 = vector.fma %103, %102, %arg7 : vector<16xf32>
                  %105 = memref.load %subview_13[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %106 = vector.broadcast %105 : f32 to vector<16xf32>
                  %107 = vector.fma %106, %102, %arg8 : vector<16xf32>
                  %108 = memref.load %subview_13[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %109 = vector.broadcast %108 : f32 to vector<16xf32>
                  %110 = vector.fma %109, %102, %arg9 : vector<16xf32>
                  %111 = memref.load %subview_13[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %112 = vector.broadcast %111 : f32 to vector<16xf32>
                  %113 = vector.fma %112, %102, %arg10 : vector<16xf32>
                  %114 = memref.load %subview_13[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %115 = vector.broadcast %114 : f32 to vector<16xf32>
                  %116 = vector.fma %115, %102, %arg11 : vector<16xf32>
                  %117 = memref.load %subview_13[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                  %118 = vector.broadcast %117 : f32 to vector<16xf32>
                  %119 = vector.fma %118, %102, %arg12 : vector<16xf32>
                  scf.yield %104, %107, %110, %113, %116, %119 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %89 = vector.transfer_read %subview_12[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %90 = arith.addf %89, %88#0 : vector<16xf32>
                %91 = vector.transfer_read %subview_12[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %92 = arith.addf %91, %88#1 : vector<16xf32>
                %93 = vector.transfer_read %subview_12[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %94 = arith.addf %93, %88#2 : vector<16xf32>
                %95 = vector.transfer_read %subview_12[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %96 = arith.addf %95, %88#3 : vector<16xf32>
                %97 = vector.transfer_read %subview_12[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %98 = arith.addf %97, %88#4 : vector<16xf32>
                %99 = vector.transfer_read %subview_12[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %100 = arith.addf %99, %88#5 : vector<16xf32>
                vector.transfer_write %90, %subview_12[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %92, %subview_12[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %94, %subview_12[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %96, %subview_12[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %98, %subview_12[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %100, %subview_12[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              } else {
                %63 = affine.min #map8(%49)
                %64 = affine.min #map9(%49)
                %65 = affine.min #map10(%49)
                %66 = affine.min #map11(%49)
                %67 = affine.min #map12(%49)
                %68 = arith.cmpi sgt, %19, %c0 : index
                %69 = arith.select %68, %19, %c0 : index
                %70 = arith.remui %69, %c4 : index
                %71 = arith.subi %69, %70 : index
                %72 = arith.subi %60, %c1 : index
                %73 = arith.divui %72, %c8 : index
                %74 = arith.addi %73, %c1 : index
                %75 = arith.cmpi sgt, %60, %c0 : index
                %76 = arith.select %75, %74, %c0 : index
                %77 = arith.maxui %76, %c1 : index
                %78 = arith.subi %59, %57 : index
                %79 = arith.subi %77, %c1 : index
                %80 = arith.addi %78, %79 : index
                %81 = arith.divui %80, %77 : index
                %82 = arith.subi %71, %c1 : index
                %83 = arith.divui %82, %c4 : index
                %84 = arith.addi %83, %c1 : index
                %85 = arith.cmpi sgt, %71, %c0 : index
                %86 = arith.select %85, %84, %c0 : index
                %87 = arith.maxui %86, %c1 : index
                scf.for %arg6 = %c0 to %60 step %c8 {
                  %88 = arith.divui %arg6, %c8 : index
                  %89 = arith.muli %88, %81 : index
                  %90 = arith.addi %57, %89 : index
                  %91 = arith.minui %90, %59 : index
                  %92 = arith.addi %91, %81 : index
                  %93 = arith.minui %92, %59 : index
                  %94 = affine.min #map2(%60, %arg6)
                  %95 = vector.create_mask %94 : vector<8xi1>
                  %96 = arith.cmpi ult, %91, %93 : index
                  %97 = arith.select %96, %91, %c0 : index
                  %98 = arith.subi %93, %91 : index
                  %99 = arith.minui %98, %87 : index
                  %100 = arith.subi %c2049, %97 : index
                  %101 = arith.minui %99, %100 : index
                  %102 = arith.muli %97, %c64 : index
                  %103 = arith.minui %102, %c131071 : index
                  %104 = arith.addi %97, %101 : index
                  %105 = arith.muli %104, %c64 : index
                  %106 = arith.minui %105, %c131071 : index
                  %107 = arith.subi %106, %103 : index
                  %108 = arith.divui %107, %87 : index
                  %109 = arith.addi %91, %101 : index
                  scf.for %arg7 = %109 to %93 step %c1 {
                    %124 = arith.muli %arg7, %c64 : index
                    %125 = arith.minui %124, %c131071 : index
                    memref.prefetch %subview_8[%125], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                  }
                  %110:6 = scf.for %arg7 = %c0 to %71 step %c4 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %124 = arith.divui %arg7, %c4 : index
                    %125 = arith.muli %124, %108 : index
                    %126 = arith.addi %103, %125 : index
                    memref.prefetch %subview_8[%126], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                    %subview_13 = memref.subview %subview_10[0, %arg7] [%49, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %127 = memref.load %subview_13[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %128 = vector.transfer_read %view[%54, %arg7, %arg6], %cst_1, %95 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                    %129 = vector.broadcast %127 : f32 to vector<8xf32>
                    %130 = vector.fma %129, %128, %arg8 : vector<8xf32>
                    %131 = memref.load %subview_13[%63, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %132 = vector.broadcast %131 : f32 to vector<8xf32>
                    %133 = vector.fma %132, %128, %arg9 : vector<8xf32>
                    %134 = memref.load %subview_13[%64, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %135 = vector.broadcast %134 : f32 to vector<8xf32>
                    %136 = vector.fma %135, %128, %arg10 : vector<8xf32>
                    %137 = memref.load %subview_13[%65, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %138 = vector.broadcast %137 : f32 to vector<8xf32>
                    %139 = vector.fma %138, %128, %arg11 : vector<8xf32>
                    %140 = memref.load %subview_13[%66, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %141 = vector.broadcast %140 : f32 to vector<8xf32>
                    %142 = vector.fma %141, %128, %arg12 : vector<8xf32>
                    %143 = memref.load %subview_13[%67, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %144 = vector.broadcast %143 : f32 to vector<8xf32>
                    %145 = vector.fma %144, %128, %arg13 : vector<8xf32>
                    %146 = arith.addi %arg7, %c1 : index
                    %subview_14 = memref.subview %subview_10[0, %146] [%49, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %147 = memref.load %subview_14[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %148 = affine.apply #map5(%arg7)
                    %149 = vector.transfer_read %view[%54, %148, %arg6], %cst_1, %95 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                    %150 = vector.broadcast %147 : f32 to vector<8xf32>
                    %151 = vector.fma %150, %149, %130 : vector<8xf32>
                    %152 = memref.load %subview_14[%63, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %153 = vector.broadcast %152 : f32 to vector<8xf32>
                    %154 = vector.fma %153, %149, %133 : vector<8xf32>
                    %155 = memref.load %subview_14[%64, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %156 = vector.broadcast %155 : f32 to vector<8xf32>
                    %157 = vector.fma %156, %149, %136 : vector<8xf32>
                    %158 = memref.load %subview_14[%65, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %159 = vector.broadcast %158 : f32 to vector<8xf32>
                    %160 = vector.fma %159, %149, %139 : vector<8xf32>
                    %161 = memref.load %subview_14[%66, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %162 = vector.broadcast %161 : f32 to vector<8xf32>
                    %163 = vector.fma %162, %149, %142 : vector<8xf32>
                    %164 = memref.load %subview_14[%67, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %165 = vector.broadcast %164 : f32 to vector<8xf32>
                    %166 = vector.fma %165, %149, %145 : vector<8xf32>
                    %167 = arith.addi %arg7, %c2 : index
                    %subview_15 = memref.subview %subview_10[0, %167] [%49, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %168 = memref.load %subview_15[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %169 = affine.apply #map6(%arg7)
                    %170 = vector.transfer_read %view[%54, %169, %arg6], %cst_1, %95 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                    %171 = vector.broadcast %168 : f32 to vector<8xf32>
                    %172 = vector.fma %171, %170, %151 : vector<8xf32>
                    %173 = memref.load %subview_15[%63, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %174 = vector.broadcast %173 : f32 to vector<8xf32>
                    %175 = vector.fma %174, %170, %154 : vector<8xf32>
                    %176 = memref.load %subview_15[%64, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %177 = vector.broadcast %176 : f32 to vector<8xf32>
                    %178 = vector.fma %177, %170, %157 : vector<8xf32>
                    %179 = memref.load %subview_15[%65, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %180 = vector.broadcast %179 : f32 to vector<8xf32>
                    %181 = vector.fma %180, %170, %160 : vector<8xf32>
                    %182 = memref.load %subview_15[%66, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %183 = vector.broadcast %182 : f32 to vector<8xf32>
                    %184 = vector.fma %183, %170, %163 : vector<8xf32>
                    %185 = memref.load %subview_15[%67, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %186 = vector.broadcast %185 : f32 to vector<8xf32>
                    %187 = vector.fma %186, %170, %166 : vector<8xf32>
                    %188 = arith.addi %arg7, %c3 : index
                    %subview_16 = memref.subview %subview_10[0, %188] [%49, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %189 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %190 = affine.apply #map7(%arg7)
                    %191 = vector.transfer_read %view[%54, %190, %arg6], %cst_1, %95 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                    %192 = vector.broadcast %189 : f32 to vector<8xf32>
                    %193 = vector.fma %192, %191, %172 : vector<8xf32>
                    %194 = memref.load %subview_16[%63, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %195 = vector.broadcast %194 : f32 to vector<8xf32>
                    %196 = vector.fma %195, %191, %175 : vector<8xf32>
                    %197 = memref.load %subview_16[%64, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %198 = vector.broadcast %197 : f32 to vector<8xf32>
                    %199 = vector.fma %198, %191, %178 : vector<8xf32>
                    %200 = memref.load %subview_16[%65, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %201 = vector.broadcast %200 : f32 to vector<8xf32>
                    %202 = vector.fma %201, %191, %181 : vector<8xf32>
                    %203 = memref.load %subview_16[%66, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %204 = vector.broadcast %203 : f32 to vector<8xf32>
                    %205 = vector.fma %204, %191, %184 : vector<8xf32>
                    %206 = memref.load %subview_16[%67, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %207 = vector.broadcast %206 : f32 to vector<8xf32>
                    %208 = vector.fma %207, %191, %187 : vector<8xf32>
                    scf.yield %193, %196, %199, %202, %205, %208 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %111:6 = scf.for %arg7 = %71 to %19 step %c1 iter_args(%arg8 = %110#0, %arg9 = %110#1, %arg10 = %110#2, %arg11 = %110#3, %arg12 = %110#4, %arg13 = %110#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %subview_13 = memref.subview %subview_10[0, %arg7] [%49, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %124 = memref.load %subview_13[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %125 = vector.transfer_read %view[%54, %arg7, %arg6], %cst_1, %95 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                    %126 = vector.broadcast %124 : f32 to vector<8xf32>
                    %127 = vector.fma %126, %125, %arg8 : vector<8xf32>
                    %128 = memref.load %subview_13[%63, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %129 = vector.broadcast %128 : f32 to vector<8xf32>
                    %130 = vector.fma %129, %125, %arg9 : vector<8xf32>
                    %131 = memref.load %subview_13[%64, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %132 = vector.broadcast %131 : f32 to vector<8xf32>
                    %133 = vector.fma %132, %125, %arg10 : vector<8xf32>
                    %134 = memref.load %subview_13[%65, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %135 = vector.broadcast %134 : f32 to vector<8xf32>
                    %136 = vector.fma %135, %125, %arg11 : vector<8xf32>
                    %137 = memref.load %subview_13[%66, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %138 = vector.broadcast %137 : f32 to vector<8xf32>
                    %139 = vector.fma %138, %125, %arg12 : vector<8xf32>
                    %140 = memref.load %subview_13[%67, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                    %141 = vector.broadcast %140 : f32 to vector<8xf32>
                    %142 = vector.fma %141, %125, %arg13 : vector<8xf32>
                    scf.yield %127, %130, %133, %136, %139, %142 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %112 = vector.transfer_read %subview_12[%c0, %arg6], %cst_1, %95 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %113 = arith.addf %112, %111#0 : vector<8xf32>
                  %114 = vector.transfer_read %subview_12[%63, %arg6], %cst_1, %95 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %115 = arith.addf %114, %111#1 : vector<8xf32>
                  %116 = vector.transfer_read %subview_12[%64, %arg6], %cst_1, %95 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %117 = arith.addf %116, %111#2 : vector<8xf32>
                  %118 = vector.transfer_read %subview_12[%65, %arg6], %cst_1, %95 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %119 = arith.addf %118, %111#3 : vector<8xf32>
                  %120 = vector.transfer_read %subview_12[%66, %arg6], %cst_1, %95 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %121 = arith.addf %120, %111#4 : vector<8xf32>
                  %122 = vector.transfer_read %subview_12[%67, %arg6], %cst_1, %95 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %123 = arith.addf %122, %111#5 : vector<8xf32>
                  vector.transfer_write %113, %subview_12[%c0, %arg6], %95 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %115, %subview_12[%63, %arg6], %95 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %117, %subview_12[%64, %arg6], %95 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %119, %subview_12[%65, %arg6], %95 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %121, %subview_12[%66, %arg6], %95 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %123, %subview_12[%67, %arg6], %95 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                }
              }
            }
          }
        }
      }
      func.call @transform_interp_thread_close(%11) : (index) -> ()
      memref.dealloc %alloc_6 : memref<?x128xf32>
      scf.yield
    }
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
