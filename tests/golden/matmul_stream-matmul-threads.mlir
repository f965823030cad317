// Written by `make golden`: schedules/matmul_stream.sched on kernels/matmul.mlir for cpu, threads=2
#map = affine_map<(d0)[s0] -> (s0, d0)>
#map1 = affine_map<(d0)[s0, s1] -> (-d0 + s1, s0)>
#map2 = affine_map<(d0, d1) -> (128, d0 - d1)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0, 256)>
#map4 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map5 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map6 = affine_map<(d0)[s0] -> (-d0 + s0, 6)>
#map7 = affine_map<(d0) -> (d0 + 1)>
#map8 = affine_map<(d0) -> (d0 + 2)>
#map9 = affine_map<(d0) -> (d0 + 3)>
#map10 = affine_map<(d0) -> (1, d0 - 1)>
#map11 = affine_map<(d0) -> (2, d0 - 1)>
#map12 = affine_map<(d0) -> (3, d0 - 1)>
#map13 = affine_map<(d0) -> (4, d0 - 1)>
#map14 = affine_map<(d0) -> (5, d0 - 1)>
#map15 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map16 = affine_map<(d0, d1, d2) -> (d1, d2)>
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
    %c16 = arith.constant 16 : index
    %c6 = arith.constant 6 : index
    %c256 = arith.constant 256 : index
    %c128 = arith.constant 128 : index
    %cst_1 = arith.constant -0.000000e+00 : f32
    %c2 = arith.constant 2 : index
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
    %1 = arith.subi %dim_3, %c1 : index
    %2 = arith.divui %1, %c256 : index
    %3 = arith.addi %2, %c1 : index
    %4 = arith.cmpi sgt, %dim_3, %c0 : index
    %5 = arith.select %4, %3, %c0 : index
    scf.parallel (%arg2) = (%c0) to (%c2) step (%c1) {
      %6 = arith.addi %arg2, %c1 : index
      %7 = arith.muli %arg2, %c2 : index
      %8 = arith.divui %7, %c2 : index
      %9 = arith.muli %6, %c2 : index
      %10 = arith.divui %9, %c2 : index
      %alloc_6 = memref.alloc() {alignment = 64 : i64} : memref<393216xi8>
      %alloc_7 = memref.alloc() {alignment = 64 : i64} : memref<3xindex>
      scf.for %arg3 = %8 to %10 step %c1 {
        %subview = memref.subview %alloc_4[%arg3, 0, 0] [1, %dim, %dim_3] [1, 1, 1] : memref<2x?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        linalg.fill ins(%cst_1 : f32) outs(%subview : memref<?x?xf32, strided<[?, 1], offset: ?>>)
        %11 = arith.muli %arg3, %0 : index
        %12 = affine.min #map(%11)[%dim_5]
        %13 = affine.min #map1(%12)[%0, %dim_5]
        %subview_8 = memref.subview %arg0[0, %12] [%dim, %13] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %arg1[%12, 0] [%13, %dim_3] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %14 = arith.subi %13, %c1 : index
        %15 = arith.divui %14, %c128 : index
        %16 = arith.addi %15, %c1 : index
        %17 = arith.cmpi sgt, %13, %c0 : index
        %18 = arith.select %17, %16, %c0 : index
        %19 = arith.muli %18, %5 : index
        scf.execute_region no_inline {
          %20 = func.call @transform_interp_thread_open() : () -> index
          scf.for %arg4 = %c-2 to %c0 step %c1 {
            %28 = arith.addi %arg4, %c2 : index
            %29 = arith.cmpi ult, %28, %19 : index
            scf.if %29 {
              %30 = scf.execute_region -> index no_inline {
                %32 = func.call @transform_interp_thread_hand_over(%20) {transform_interp.streaming} : (index) -> index
                %33 = arith.remui %28, %5 : index
                %34 = arith.muli %33, %c256 : index
                %35 = arith.divui %28, %5 : index
                %36 = arith.muli %35, %c128 : index
                %37 = affine.min #map2(%13, %36)
                %subview_11 = memref.subview %subview_9[%36, 0] [%37, %dim_3] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %38 = affine.min #map3(%34)[%dim_3]
                %subview_12 = memref.subview %subview_11[0, %34] [%37, %38] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %39 = arith.remui %28, %c3 : index
                %40 = arith.muli %39, %c131072 : index
                %view = memref.view %alloc_6[%40][] : memref<393216xi8> to memref<16x128x16xf32>
                scf.for %arg5 = %c0 to %37 step %c8 {
                  %41 = affine.min #map4(%37, %arg5)
                  %subview_13 = memref.subview %subview_12[%arg5, 0] [%41, %38] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  scf.for %arg6 = %c0 to %38 step %c16 {
                    %42 = affine.min #map5(%38, %arg6)
                    %subview_14 = memref.subview %subview_13[0, %arg6] [%41, %42] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                    %43 = arith.divui %arg6, %c16 : index
                    %subview_15 = memref.subview %view[%43, %arg5, 0] [1, %41, %42] [1, 1, 1] : memref<16x128x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                    linalg.copy ins(%subview_14 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
                  }
                }
                scf.yield %32 : index
              }
              %31 = arith.remui %28, %c3 : index
              memref.store %30, %alloc_7[%31] : memref<3xindex>
            }
          }
          %alloc_10 = memref.alloc(%dim) {alignment = 64 : i64} : memref<?x128xf32>
          %21 = arith.subi %dim, %c1 : index
          %22 = arith.divui %21, %c6 : index
          %23 = arith.addi %22, %c1 : index
          %24 = arith.cmpi sgt, %dim, %c0 : index
          %25 = arith.select %24, %23, %c0 : index
          %26 = arith.maxui %25, %c1 : index
          %27 = arith.subi %26, %c1 : index
          scf.for %arg4 = %c0 to %13 step %c128 {
            %28 = affine.min #map2(%13, %arg4)
            %subview_11 = memref.subview %subview_8[0, %arg4] [%dim, %28] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %subview_12 = memref.subview %alloc_10[0, 0] [%dim, %28] [1, 1] : memref<?x128xf32> to memref<?x?xf32, strided<[128, 1]>>
            linalg.copy ins(%subview_11 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_12 : memref<?x?xf32, strided<[128, 1]>>)
            %29 = arith.divui %arg4, %c128 : index
            %30 = arith.muli %29, %5 : index
            scf.for %arg5 = %c0 to %dim_3 step %c256 {
              %31 = arith.divui %arg5, %c256 : index
              %32 = arith.addi %30, %31 : index
              %33 = arith.addi %32, %c2 : index
              %34 = arith.cmpi ult, %33, %19 : index
              scf.if %34 {
                %53 = scf.execute_region -> index no_inline {
                  %55 = func.call @transform_interp_thread_hand_over(%20) {transform_interp.streaming} : (index) -> index
                  %56 = arith.remui %33, %5 : index
                  %57 = arith.muli %56, %c256 : index
                  %58 = arith.divui %33, %5 : index
                  %59 = arith.muli %58, %c128 : index
                  %60 = affine.min #map2(%13, %59)
                  %subview_15 = memref.subview %subview_9[%59, 0] [%60, %dim_3] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %61 = affine.min #map3(%57)[%dim_3]
                  %subview_16 = memref.subview %subview_15[0, %57] [%60, %61] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %62 = arith.remui %33, %c3 : index
                  %63 = arith.muli %62, %c131072 : index
                  %view_17 = memref.view %alloc_6[%63][] : memref<393216xi8> to memref<16x128x16xf32>
                  scf.for %arg6 = %c0 to %60 step %c8 {
                    %64 = affine.min #map4(%60, %arg6)
                    %subview_18 = memref.subview %subview_16[%arg6, 0] [%64, %61] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                    scf.for %arg7 = %c0 to %61 step %c16 {
                      %65 = affine.min #map5(%61, %arg7)
                      %subview_19 = memref.subview %subview_18[0, %arg7] [%64, %65] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                      %66 = arith.divui %arg7, %c16 : index
                      %subview_20 = memref.subview %view_17[%66, %arg6, 0] [1, %64, %65] [1, 1, 1] : memref<16x128x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                      linalg.copy ins(%subview_19 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_20 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
                    }
                  }
                  scf.yield %55 : index
                }
                %54 = arith.remui %33, %c3 : index
                memref.store %53, %alloc_7[%54] : memref<3xindex>
              }
              %35 = arith.remui %32, %c3 : index
              %36 = memref.load %alloc_7[%35] : memref<3xindex>
              func.call @transform_interp_thread_wait(%20, %36) : (index, index) -> ()
              %37 = arith.addi %32, %c1 : index
              %38 = arith.remui %37, %c3 : index
              %39 = arith.muli %38, %c131072 : index
              %subview_13 = memref.subview %alloc_6[%39] [131072] [1] : memref<393216xi8> to memref<131072xi8, strided<[1], offset: ?>>
              %40 = arith.cmpi ult, %37, %19 : index
              %41 = arith.select %40, %c2049, %c0 : index
              %42 = affine.min #map3(%arg5)[%dim_3]
              %subview_14 = memref.subview %subview[0, %arg5] [%dim, %42] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %43 = arith.muli %35, %c131072 : index
              %view = memref.view %alloc_6[%43][] : memref<393216xi8> to memref<16x128x16xf32>
              %44 = arith.addi %41, %27 : index
              %45 = arith.divui %44, %26 : index
              %46 = arith.subi %42, %c1 : index
              %47 = arith.divui %46, %c16 : index
              %48 = arith.addi %47, %c1 : index
              %49 = arith.cmpi sgt, %42, %c0 : index
              %50 = arith.select %49, %48, %c0 : index
              %51 = arith.maxui %50, %c1 : index
              %52 = arith.subi %51, %c1 : index
              scf.for %arg6 = %c0 to %dim step %c6 {
                %53 = arith.divui %arg6, %c6 : index
                %54 = arith.muli %53, %45 : index
                %55 = arith.minui %54, %41 : index
                %56 = arith.addi %55, %45 : index
                %57 = arith.minui %56, %41 : index
                %58 = affine.min #map6(%arg6)[%dim]
                %subview_15 = memref.subview %subview_12[%arg6, 0] [%58, %28] [1, 1] : memref<?x?xf32, strided<[128, 1]>> to memref<?x?xf32, strided<[128, 1], offset: ?>>
                %subview_16 = memref.subview %subview_14[%arg6, 0] [%58, %42] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %59 = arith.cmpi eq, %58, %c6 : index
                %60 = arith.subi %57, %55 : index
                %61 = arith.addi %60, %52 : index
                %62 = arith.divui %61, %51 : index
                scf.for %arg7 = %c0 to %42 step %c16 {
                  %63 = arith.divui %arg7, %c16 : index
                  %64 = arith.muli %63, %62 : index
                  %65 = arith.addi %55, %64 : index
                  %66 = arith.minui %65, %57 : index
                  %67 = arith.addi %66, %62 : index
                  %68 = arith.minui %67, %57 : index
                  %69 = affine.min #map5(%42, %arg7)
                  %subview_17 = memref.subview %subview_16[0, %arg7] [%58, %69] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %70 = arith.cmpi eq, %69, %c16 : index
                  %71 = arith.andi %59, %70 : i1
                  scf.if %71 {
                    %72 = arith.cmpi sgt, %28, %c0 : index
                    %73 = arith.select %72, %28, %c0 : index
                    %74 = arith.remui %73, %c4 : index
                    %75 = arith.subi %73, %74 : index
                    %76 = arith.subi %75, %c1 : index
                    %77 = arith.divui %76, %c4 : index
                    %78 = arith.addi %77, %c1 : index
                    %79 = arith.cmpi sgt, %75, %c0 : index
                    %80 = arith.select %79, %78, %c0 : index
                    %81 = arith.maxui %80, %c1 : index
                    %82 = arith.cmpi ult, %66, %68 : index
                    %83 = arith.select %82, %66, %c0 : index
                    %84 = arith.subi %68, %66 : index
                    %85 = arith.minui %84, %81 : index
                    %86 = arith.subi %c2049, %83 : index
                    %87 = arith.minui %85, %86 : index
                    %88 = arith.muli %83, %c64 : index
                    %89 = arith.minui %88, %c131071 : index
                    %90 = arith.addi %83, %87 : index
                    %91 = arith.muli %90, %c64 : index
                    %92 = arith.minui %91, %c131071 : index
                    %93 = arith.subi %92, %89 : index
                    %94 = arith.divui %93, %81 : index
                    %95 = arith.addi %66, %87 : index
                    scf.for %arg8 = %95 to %68 step %c1 {
                      %110 = arith.muli %arg8, %c64 : index
                      %111 = arith.minui %110, %c131071 : index
                      memref.prefetch %subview_13[%111], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                    }
                    %96:6 = scf.for %arg8 = %c0 to %75 step %c4 iter_args(%arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0, %arg13 = %cst_0, %arg14 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                      %110 = arith.divui %arg8, %c4 : index
                      %111 = arith.muli %110, %94 : index
                      %112 = arith.addi %89, %111 : index
                      memref.prefetch %subview_13[%112], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                      %subview_18 = memref.subview %subview_15[0, %arg8] [%58, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %113 = memref.load %subview_18[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %114 = vector.transfer_read %view[%63, %arg8, %c0], %cst_2 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                      %115 = vector.broadcast %113 : f32 to vector<16xf32>
                      %116 = vector.fma %115, %114, %arg9 : vector<16xf32>
                      %117 = memref.load %subview_18[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %118 = vector.broadcast %117 : f32 to vector<16xf32>
                      %119 = vector.fma %118, %114, %arg10 : vector<16xf32>
                      %120 = memref.load %subview_18[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %121 = vector.broadcast %120 : f32 to vector<16xf32>
                      %122 = vector.fma %121, %114, %arg11 : vector<16xf32>
                      %123 = memref.load %subview_18[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %124 = vector.broadcast %123 : f32 to vector<16xf32>
                      %125 = vector.fma %124, %114, %arg12 : vector<16xf32>
                      %126 = memref.load %subview_18[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %127 = vector.broadcast %126 : f32 to vector<16xf32>
                      %128 = vector.fma %127, %114, %arg13 : vector<16xf32>
                      %129 = memref.load %subview_18[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %130 = vector.broadcast %129 : f32 to vector<16xf32>
                      %131 = vector.fma %130, %114, %arg14 : vector<16xf32>
                      %132 = arith.addi %arg8, %c1 : index
                      %subview_19 = memref.subview %subview_15[0, %132] [%58, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %133 = memref.load %subview_19[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %134 = affine.apply #map7(%arg8)
                      %135 = vector.transfer_read %view[%63, %134, %c0], %cst_2 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                      %136 = vector.broadcast %133 : f32 to vector<16xf32>
                      %137 = vector.fma %136, %135, %116 : vector<16xf32>
                      %138 = memref.load %subview_19[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %139 = vector.broadcast %138 : f32 to vector<16xf32>
                      %140 = vector.fma %139, %135, %119 : vector<16xf32>
                      %141 = memref.load %subview_19[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %142 = vector.broadcast %141 : f32 to vector<16xf32>
                      %143 = vector.fma %142, %135, %122 : vector<16xf32>
                      %144 = memref.load %subview_19[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %145 = vector.broadcast %144 : f32 to vector<16xf32>
                      %146 = vector.fma %145, %135, %125 : vector<16xf32>
                      %147 = memref.load %subview_19[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %148 = vector.broadcast %147 : f32 to vector<16xf32>
                      %149 = vector.fma %148, %135, %128 : vector<16xf32>
                      %150 = memref.load %subview_19[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %151 = vector.broadcast %150 : f32 to vector<16xf32>
                      %152 = vector.fma %151, %135, %131 : vector<16xf32>
                      %153 = arith.addi %arg8, %c2 : index
                      %subview_20 = memref.subview %subview_15[0, %153] [%58, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %154 = memref.load %subview_20[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %155 = affine.apply #map8(%arg8)
                      %156 = vector.transfer_read %view[%63, %155, %c0], %cst_2 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                      %157 = vector.broadcast %154 : f32 to vector<16xf32>
                      %158 = vector.fma %157, %156, %137 : vector<16xf32>
                      %159 = memref.load %subview_20[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %160 = vector.broadcast %159 : f32 to vector<16xf32>
                      %161 = vector.fma %160, %156, %140 : vector<16xf32>
                      %162 = memref.load %subview_20[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %163 = vector.broadcast %162 : f32 to vector<16xf32>
                      %164 = vector.fma %163, %156, %143 : vector<16xf32>
                      %165 = memref.load %subview_20[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %166 = vector.broadcast %165 : f32 to vector<16xf32>
                      %167 = vector.fma %166, %156, %146 : vector<16xf32>
                      %168 = memref.load %subview_20[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %169 = vector.broadcast %168 : f32 to vector<16xf32>
                      %170 = vector.fma %169, %156, %149 : vector<16xf32>
                      %171 = memref.load %subview_20[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %172 = vector.broadcast %171 : f32 to vector<16xf32>
                      %173 = vector.fma %172, %156, %152 : vector<16xf32>
                      %174 = arith.addi %arg8, %c3 : index
                      %subview_21 = memref.subview %subview_15[0, %174] [%58, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %175 = memref.load %subview_21[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %176 = affine.apply #map9(%arg8)
                      %177 = vector.transfer_read %view[%63, %176, %c0], %cst_2 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                      %178 = vector.broadcast %175 : f32 to vector<16xf32>
                      %179 = vector.fma %178, %177, %158 : vector<16xf32>
                      %180 = memref.load %subview_21[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %181 = vector.broadcast %180 : f32 to vector<16xf32>
                      %182 = vector.fma %181, %177, %161 : vector<16xf32>
                      %183 = memref.load %subview_21[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %184 = vector.broadcast %183 : f32 to vector<16xf32>
                      %185 = vector.fma %184, %177, %164 : vector<16xf32>
                      %186 = memref.load %subview_21[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %187 = vector.broadcast %186 : f32 to vector<16xf32>
                      %188 = vector.fma %187, %177, %167 : vector<16xf32>
                      %189 = memref.load %subview_21[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %190 = vector.broadcast %189 : f32 to vector<16xf32>
                      %191 = vector.fma %190, %177, %170 : vector<16xf32>
                      %192 = memref.load %subview_21[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %193 = vector.broadcast %192 : f32 to vector<16xf32>
                      %194 = vector.fma %193, %177, %173 : vector<16xf32>
                      scf.yield %179, %182, %185, %188, %191, %194 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                    }
                    %97:6 = scf.for %arg8 = %75 to %28 step %c1 iter_args(%arg9 = %96#0, %arg10 = %96#1, %arg11 = %96#2, %arg12 = %96#3, %arg13 = %96#4, %arg14 = %96#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                      %subview_18 = memref.subview %subview_15[0, %arg8] [%58, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %110 = memref.load %subview_18[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %111 = vector.transfer_read %view[%63, %arg8, %c0], %cst_2 {in_bounds = [true]} : memref<16x128x16xf32>, vector<16xf32>
                      %112 = vector.broadcast %110 : f32 to vector<16xf32>
                      %113 = vector.fma %112, %111, %arg9 : vector<16xf32>
                      %114 = memref.load %subview_18[%c1, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %115 = vector.broadcast %114 : f32 to vector<16xf32>
                      %116 = vector.fma %115, %111, %arg10 : vector<16xf32>
                      %117 = memref.load %subview_18[%c2, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %118 = vector.broadcast %117 : f32 to vector<16xf32>
                      %119 = vector.fma %118, %111, %arg11 : vector<16xf32>
                      %120 = memref.load %subview_18[%c3, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %121 = vector.broadcast %120 : f32 to vector<16xf32>
                      %122 = vector.fma %121, %111, %arg12 : vector<16xf32>
                      %123 = memref.load %subview_18[%c4, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %124 = vector.broadcast %123 : f32 to vector<16xf32>
                      %125 = vector.fma %124, %111, %arg13 : vector<16xf32>
                      %126 = memref.load %subview_18[%c5, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                      %127 = vector.broadcast %126 : f32 to vector<16xf32>
                      %128 = vector.fma %127, %111, %arg14 : vector<16xf32>
                      scf.yield %113, %116, %119, %122, %125, %128 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                    }
                    %98 = vector.transfer_read %subview_17[%c0, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                    %99 = arith.addf %98, %97#0 : vector<16xf32>
                    %100 = vector.transfer_read %subview_17[%c1, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                    %101 = arith.addf %100, %97#1 : vector<16xf32>
                    %102 = vector.transfer_read %subview_17[%c2, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                    %103 = arith.addf %102, %97#2 : vector<16xf32>
                    %104 = vector.transfer_read %subview_17[%c3, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                    %105 = arith.addf %104, %97#3 : vector<16xf32>
                    %106 = vector.transfer_read %subview_17[%c4, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                    %107 = arith.addf %106, %97#4 : vector<16xf32>
                    %108 = vector.transfer_read %subview_17[%c5, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                    %109 = arith.addf %108, %97#5 : vector<16xf32>
                    vector.transfer_write %99, %subview_17[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %101, %subview_17[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %103, %subview_17[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %105, %subview_17[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %107, %subview_17[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %109, %subview_17[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  } else {
                    %72 = affine.min #map10(%58)
                    %73 = affine.min #map11(%58)
                    %74 = affine.min #map12(%58)
                    %75 = affine.min #map13(%58)
                    %76 = affine.min #map14(%58)
                    %77 = arith.cmpi sgt, %28, %c0 : index
                    %78 = arith.select %77, %28, %c0 : index
                    %79 = arith.remui %78, %c4 : index
                    %80 = arith.subi %78, %79 : index
                    %81 = arith.subi %69, %c1 : index
                    %82 = arith.divui %81, %c8 : index
                    %83 = arith.addi %82, %c1 : index
                    %84 = arith.cmpi sgt, %69, %c0 : index
                    %85 = arith.select %84, %83, %c0 : index
                    %86 = arith.maxui %85, %c1 : index
                    %87 = arith.subi %68, %66 : index
                    %88 = arith.subi %86, %c1 : index
                    %89 = arith.addi %87, %88 : index
                    %90 = arith.divui %89, %86 : index
                    %91 = arith.subi %80, %c1 : index
                    %92 = arith.divui %91, %c4 : index
                    %93 = arith.addi %92, %c1 : index
                    %94 = arith.cmpi sgt, %80, %c0 : index
                    %95 = arith.select %94, %93, %c0 : index
                    %96 = arith.maxui %95, %c1 : index
                    scf.for %arg8 = %c0 to %69 step %c8 {
                      %97 = arith.divui %arg8, %c8 : index
                      %98 = arith.muli %97, %90 : index
                      %99 = arith.addi %66, %98 : index
                      %100 = arith.minui %99, %68 : index
                      %101 = arith.addi %100, %90 : index
                      %102 = arith.minui %101, %68 : index
                      %103 = affine.min #map4(%69, %arg8)
                      %104 = vector.create_mask %103 : vector<8xi1>
                      %105 = arith.cmpi ult, %100, %102 : index
                      %106 = arith.select %105, %100, %c0 : index
                      %107 = arith.subi %102, %100 : index
                      %108 = arith.minui %107, %96 : index
                      %109 = arith.subi %c2049, %106 : index
                      %110 = arith.minui %108, %109 : index
                      %111 = arith.muli %106, %c64 : index
                      %112 = arith.minui %111, %c131071 : index
                      %113 = arith.addi %106, %110 : index
                      %114 = arith.muli %113, %c64 : index
                      %115 = arith.minui %114, %c131071 : index
                      %116 = arith.subi %115, %112 : index
                      %117 = arith.divui %116, %96 : index
                      %118 = arith.addi %100, %110 : index
                      scf.for %arg9 = %118 to %102 step %c1 {
                        %133 = arith.muli %arg9, %c64 : index
                        %134 = arith.minui %133, %c131071 : index
                        memref.prefetch %subview_13[%134], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                      }
                      %119:6 = scf.for %arg9 = %c0 to %80 step %c4 iter_args(%arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                        %133 = arith.divui %arg9, %c4 : index
                        %134 = arith.muli %133, %117 : index
                        %135 = arith.addi %112, %134 : index
                        memref.prefetch %subview_13[%135], read, locality<2>, data : memref<131072xi8, strided<[1], offset: ?>>
                        %subview_18 = memref.subview %subview_15[0, %arg9] [%58, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %136 = memref.load %subview_18[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %137 = vector.transfer_read %view[%63, %arg9, %arg8], %cst_2, %104 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                        %138 = vector.broadcast %136 : f32 to vector<8xf32>
                        %139 = vector.fma %138, %137, %arg10 : vector<8xf32>
                        %140 = memref.load %subview_18[%72, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %141 = vector.broadcast %140 : f32 to vector<8xf32>
                        %142 = vector.fma %141, %137, %arg11 : vector<8xf32>
                        %143 = memref.load %subview_18[%73, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %144 = vector.broadcast %143 : f32 to vector<8xf32>
                        %145 = vector.fma %144, %137, %arg12 : vector<8xf32>
                        %146 = memref.load %subview_18[%74, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %147 = vector.broadcast %146 : f32 to vector<8xf32>
                        %148 = vector.fma %147, %137, %arg13 : vector<8xf32>
                        %149 = memref.load %subview_18[%75, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %150 = vector.broadcast %149 : f32 to vector<8xf32>
                        %151 = vector.fma %150, %137, %arg14 : vector<8xf32>
                        %152 = memref.load %subview_18[%76, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %153 = vector.broadcast %152 : f32 to vector<8xf32>
                        %154 = vector.fma %153, %137, %arg15 : vector<8xf32>
                        %155 = arith.addi %arg9, %c1 : index
                        %subview_19 = memref.subview %subview_15[0, %155] [%58, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %156 = memref.load %subview_19[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %157 = affine.apply #map7(%arg9)
                        %158 = vector.transfer_read %view[%63, %157, %arg8], %cst_2, %104 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                        %159 = vector.broadcast %156 : f32 to vector<8xf32>
                        %160 = vector.fma %159, %158, %139 : vector<8xf32>
                        %161 = memref.load %subview_19[%72, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %162 = vector.broadcast %161 : f32 to vector<8xf32>
                        %163 = vector.fma %162, %158, %142 : vector<8xf32>
                        %164 = memref.load %subview_19[%73, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %165 = vector.broadcast %164 : f32 to vector<8xf32>
                        %166 = vector.fma %165, %158, %145 : vector<8xf32>
                        %167 = memref.load %subview_19[%74, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %168 = vector.broadcast %167 : f32 to vector<8xf32>
                        %169 = vector.fma %168, %158, %148 : vector<8xf32>
                        %170 = memref.load %subview_19[%75, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %171 = vector.broadcast %170 : f32 to vector<8xf32>
                        %172 = vector.fma %171, %158, %151 : vector<8xf32>
                        %173 = memref.load %subview_19[%76, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %174 = vector.broadcast %173 : f32 to vector<8xf32>
                        %175 = vector.fma %174, %158, %154 : vector<8xf32>
                        %176 = arith.addi %arg9, %c2 : index
                        %subview_20 = memref.subview %subview_15[0, %176] [%58, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %177 = memref.load %subview_20[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %178 = affine.apply #map8(%arg9)
                        %179 = vector.transfer_read %view[%63, %178, %arg8], %cst_2, %104 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                        %180 = vector.broadcast %177 : f32 to vector<8xf32>
                        %181 = vector.fma %180, %179, %160 : vector<8xf32>
                        %182 = memref.load %subview_20[%72, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %183 = vector.broadcast %182 : f32 to vector<8xf32>
                        %184 = vector.fma %183, %179, %163 : vector<8xf32>
                        %185 = memref.load %subview_20[%73, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %186 = vector.broadcast %185 : f32 to vector<8xf32>
                        %187 = vector.fma %186, %179, %166 : vector<8xf32>
                        %188 = memref.load %subview_20[%74, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %189 = vector.broadcast %188 : f32 to vector<8xf32>
                        %190 = vector.fma %189, %179, %169 : vector<8xf32>
                        %191 = memref.load %subview_20[%75, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %192 = vector.broadcast %191 : f32 to vector<8xf32>
                        %193 = vector.fma %192, %179, %172 : vector<8xf32>
                        %194 = memref.load %subview_20[%76, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %195 = vector.broadcast %194 : f32 to vector<8xf32>
                        %196 = vector.fma %195, %179, %175 : vector<8xf32>
                        %197 = arith.addi %arg9, %c3 : index
                        %subview_21 = memref.subview %subview_15[0, %197] [%58, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %198 = memref.load %subview_21[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %199 = affine.apply #map9(%arg9)
                        %200 = vector.transfer_read %view[%63, %199, %arg8], %cst_2, %104 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                        %201 = vector.broadcast %198 : f32 to vector<8xf32>
                        %202 = vector.fma %201, %200, %181 : vector<8xf32>
                        %203 = memref.load %subview_21[%72, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %204 = vector.broadcast %203 : f32 to vector<8xf32>
                        %205 = vector.fma %204, %200, %184 : vector<8xf32>
                        %206 = memref.load %subview_21[%73, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %207 = vector.broadcast %206 : f32 to vector<8xf32>
                        %208 = vector.fma %207, %200, %187 : vector<8xf32>
                        %209 = memref.load %subview_21[%74, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %210 = vector.broadcast %209 : f32 to vector<8xf32>
                        %211 = vector.fma %210, %200, %190 : vector<8xf32>
                        %212 = memref.load %subview_21[%75, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %213 = vector.broadcast %212 : f32 to vector<8xf32>
                        %214 = vector.fma %213, %200, %193 : vector<8xf32>
                        %215 = memref.load %subview_21[%76, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %216 = vector.broadcast %215 : f32 to vector<8xf32>
                        %217 = vector.fma %216, %200, %196 : vector<8xf32>
                        scf.yield %202, %205, %208, %211, %214, %217 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                      }
                      %120:6 = scf.for %arg9 = %80 to %28 step %c1 iter_args(%arg10 = %119#0, %arg11 = %119#1, %arg12 = %119#2, %arg13 = %119#3, %arg14 = %119#4, %arg15 = %119#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                        %subview_18 = memref.subview %subview_15[0, %arg9] [%58, 1] [1, 1] : memref<?x?xf32, strided<[128, 1], offset: ?>> to memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %133 = memref.load %subview_18[%c0, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %134 = vector.transfer_read %view[%63, %arg9, %arg8], %cst_2, %104 {in_bounds = [true]} : memref<16x128x16xf32>, vector<8xf32>
                        %135 = vector.broadcast %133 : f32 to vector<8xf32>
                        %136 = vector.fma %135, %134, %arg10 : vector<8xf32>
                        %137 = memref.load %subview_18[%72, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %138 = vector.broadcast %137 : f32 to vector<8xf32>
                        %139 = vector.fma %138, %134, %arg11 : vector<8xf32>
                        %140 = memref.load %subview_18[%73, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %141 = vector.broadcast %140 : f32 to vector<8xf32>
                        %142 = vector.fma %141, %134, %arg12 : vector<8xf32>
                        %143 = memref.load %subview_18[%74, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %144 = vector.broadcast %143 : f32 to vector<8xf32>
                        %145 = vector.fma %144, %134, %arg13 : vector<8xf32>
                        %146 = memref.load %subview_18[%75, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %147 = vector.broadcast %146 : f32 to vector<8xf32>
                        %148 = vector.fma %147, %134, %arg14 : vector<8xf32>
                        %149 = memref.load %subview_18[%76, %c0] : memref<?x1xf32, strided<[128, 1], offset: ?>>
                        %150 = vector.broadcast %149 : f32 to vector<8xf32>
                        %151 = vector.fma %150, %134, %arg15 : vector<8xf32>
                        scf.yield %136, %139, %142, %145, %148, %151 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                      }
                      %121 = vector.transfer_read %subview_17[%c0, %arg8], %cst_2, %104 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                      %122 = arith.addf %121, %120#0 : vector<8xf32>
                      %123 = vector.transfer_read %subview_17[%72, %arg8], %cst_2, %104 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                      %124 = arith.addf %123, %120#1 : vector<8xf32>
                      %125 = vector.transfer_read %subview_17[%73, %arg8], %cst_2, %104 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                      %126 = arith.addf %125, %120#2 : vector<8xf32>
                      %127 = vector.transfer_read %subview_17[%74, %arg8], %cst_2, %104 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                      %128 = arith.addf %127, %120#3 : vector<8xf32>
                      %129 = vector.transfer_read %subview_17[%75, %arg8], %cst_2, %104 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                      %130 = arith.addf %129, %120#4 : vector<8xf32>
                      %131 = vector.transfer_read %subview_17[%76, %arg8], %cst_2, %104 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                      %132 = arith.addf %131, %120#5 : vector<8xf32>
                      vector.transfer_write %122, %subview_17[%c0, %arg8], %104 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                      vector.transfer_write %124, %subview_17[%72, %arg8], %104 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                      vector.transfer_write %126, %subview_17[%73, %arg8], %104 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                      vector.transfer_write %128, %subview_17[%74, %arg8], %104 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                      vector.transfer_write %130, %subview_17[%75, %arg8], %104 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                      vector.transfer_write %132, %subview_17[%76, %arg8], %104 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    }
                  }
                }
              }
            }
          }
          func.call @transform_interp_thread_close(%20) : (index) -> ()
          memref.dealloc %alloc_10 : memref<?x128xf32>
          scf.yield
        }
      }
      memref.dealloc %alloc_7 : memref<3xindex>
      memref.dealloc %alloc_6 : memref<393216xi8>
      scf.reduce 
    } {transform_interp.threads}
    linalg.generic {indexing_maps = [#map15, #map16], iterator_types = ["reduction", "parallel", "parallel"]} ins(%alloc_4 : memref<2x?x?xf32>) outs(%alloc : memref<?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %6 = arith.addf %in, %out : f32
      linalg.yield %6 : f32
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
