// Written by `make golden`: schedules/matmul.sched on kernels/matmul.mlir for cpu, threads=2
#map = affine_map<(d0)[s0] -> (-d0 + s0, 16)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 1026)>
#map2 = affine_map<(d0)[s0] -> (-d0 + s0, 256)>
#map3 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map5 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map6 = affine_map<(d0, d1) -> (6, d0 - d1)>
#map7 = affine_map<(d0) -> (d0 + 1)>
#map8 = affine_map<(d0) -> (d0 + 2)>
#map9 = affine_map<(d0) -> (d0 + 3)>
#map10 = affine_map<(d0) -> (d0 + 4)>
#map11 = affine_map<(d0) -> (d0 + 5)>
#map12 = affine_map<(d0) -> (d0 + 6)>
#map13 = affine_map<(d0) -> (d0 + 7)>
#map14 = affine_map<(d0) -> (1, d0 - 1)>
#map15 = affine_map<(d0) -> (2, d0 - 1)>
#map16 = affine_map<(d0) -> (3, d0 - 1)>
#map17 = affine_map<(d0) -> (4, d0 - 1)>
#map18 = affine_map<(d0) -> (5, d0 - 1)>
#map19 = affine_map<(d0, d1) -> (d0 + d1)>
module {
  func.func @matmul(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) -> memref<?x?xf32> {
    %c272 = arith.constant 272 : index
    %c131072 = arith.constant 131072 : index
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_0 = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %c8 = arith.constant 8 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c6 = arith.constant 6 : index
    %c128 = arith.constant 128 : index
    %c256 = arith.constant 256 : index
    %c1026 = arith.constant 1026 : index
    %c16 = arith.constant 16 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_1 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_2 = memref.dim %arg1, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_2) {alignment = 64 : i64} : memref<?x?xf32>
    %0 = arith.subi %dim, %c1 : index
    %1 = arith.divui %0, %c16 : index
    %2 = arith.addi %1, %c1 : index
    %3 = arith.cmpi sgt, %dim, %c0 : index
    %4 = arith.select %3, %2, %c0 : index
    scf.parallel (%arg2) = (%c0) to (%c2) step (%c1) {
      %10 = arith.addi %arg2, %c1 : index
      %11 = arith.muli %arg2, %4 : index
      %12 = arith.divui %11, %c2 : index
      %13 = arith.muli %10, %4 : index
      %14 = arith.divui %13, %c2 : index
      %15 = arith.muli %12, %c16 : index
      %16 = arith.muli %14, %c16 : index
      %17 = arith.cmpi eq, %14, %4 : index
      %18 = arith.select %17, %dim, %16 : index
      scf.for %arg3 = %15 to %18 step %c16 {
        %19 = affine.min #map(%arg3)[%dim]
        %subview = memref.subview %alloc[%arg3, 0] [%19, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        linalg.fill ins(%cst_1 : f32) outs(%subview : memref<?x?xf32, strided<[?, 1], offset: ?>>)
      }
      scf.reduce 
    } {transform_interp.threads}
    %dim_3 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %5 = arith.subi %dim_2, %c1 : index
    %6 = arith.divui %5, %c128 : index
    %7 = arith.addi %6, %c1 : index
    %8 = arith.cmpi sgt, %dim_2, %c0 : index
    %9 = arith.select %8, %7, %c0 : index
    %alloc_4 = memref.alloc() {alignment = 64 : i64} : memref<1x1026x272xf32>
    scf.for %arg2 = %c0 to %dim step %c1026 {
      %10 = affine.min #map1(%arg2)[%dim]
      %subview = memref.subview %arg0[%arg2, 0] [%10, %dim_3] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_5 = memref.subview %alloc[%arg2, 0] [%10, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %11 = arith.subi %10, %c1 : index
      %12 = arith.divui %11, %c16 : index
      %13 = arith.addi %12, %c1 : index
      %14 = arith.cmpi sgt, %10, %c0 : index
      %15 = arith.select %14, %13, %c0 : index
      scf.for %arg3 = %c0 to %dim_3 step %c256 {
        %16 = affine.min #map2(%arg3)[%dim_3]
        %subview_6 = memref.subview %subview[0, %arg3] [%10, %16] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_7 = memref.subview %arg1[%arg3, 0] [%16, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.parallel (%arg4) = (%c0) to (%c2) step (%c1) {
          %17 = arith.addi %arg4, %c1 : index
          %18 = arith.muli %arg4, %15 : index
          %19 = arith.divui %18, %c2 : index
          %20 = arith.muli %17, %15 : index
          %21 = arith.divui %20, %c2 : index
          %22 = arith.muli %19, %c16 : index
          %23 = arith.muli %21, %c16 : index
          %24 = arith.cmpi eq, %21, %15 : index
          %25 = arith.select %24, %10, %23 : index
          scf.for %arg5 = %22 to %25 step %c16 {
            %26 = affine.min #map3(%10, %arg5)
            %subview_8 = memref.subview %subview_6[%arg5, 0] [%26, %16] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %subview_9 = memref.subview %alloc_4[0, %arg5, 0] [1, %26, %16] [1, 1, 1] : memref<1x1026x272xf32> to memref<?x?xf32, strided<[272, 1], offset: ?>>
            linalg.copy ins(%subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_9 : memref<?x?xf32, strided<[272, 1], offset: ?>>)
          }
          scf.reduce 
        } {transform_interp.threads}
        scf.parallel (%arg4) = (%c0) to (%c2) step (%c1) {
          %17 = arith.addi %arg4, %c1 : index
          %18 = arith.muli %arg4, %9 : index
          %19 = arith.divui %18, %c2 : index
          %20 = arith.muli %17, %9 : index
          %21 = arith.divui %20, %c2 : index
          %22 = arith.muli %19, %c128 : index
          %23 = arith.muli %21, %c128 : index
          %24 = arith.cmpi eq, %21, %9 : index
          %25 = arith.select %24, %dim_2, %23 : index
          %alloc_8 = memref.alloc() {alignment = 64 : i64} : memref<262144xi8>
          %26 = arith.subi %25, %22 : index
          %27 = arith.subi %26, %c1 : index
          %28 = arith.divui %27, %c128 : index
          %29 = arith.addi %28, %c1 : index
          %30 = arith.cmpi slt, %22, %25 : index
          %31 = arith.select %30, %29, %c0 : index
          %32 = arith.cmpi ugt, %31, %c0 : index
          scf.if %32 {
            %33 = affine.min #map4(%22)[%dim_2]
            %subview_9 = memref.subview %subview_7[0, %22] [%16, %33] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %view = memref.view %alloc_8[%c0][] : memref<262144xi8> to memref<8x256x16xf32>
            scf.for %arg5 = %c0 to %16 step %c8 {
              %34 = affine.min #map5(%16, %arg5)
              %subview_10 = memref.subview %subview_9[%arg5, 0] [%34, %33] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              scf.for %arg6 = %c0 to %33 step %c16 {
                %35 = affine.min #map3(%33, %arg6)
                %subview_11 = memref.subview %subview_10[0, %arg6] [%34, %35] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %36 = arith.divui %arg6, %c16 : index
                %subview_12 = memref.subview %view[%36, %arg5, 0] [1, %34, %35] [1, 1, 1] : memref<8x256x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                linalg.copy ins(%subview_11 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_12 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
              }
            }
          }
          scf.for %arg5 = %22 to %25 step %c128 {
            %33 = arith.subi %arg5, %22 : index
            %34 = arith.divui %33, %c128 : index
            %35 = arith.addi %34, %c1 : index
            %36 = arith.cmpi ult, %35, %31 : index
            scf.if %36 {
              %40 = arith.muli %35, %c128 : index
              %41 = arith.addi %22, %40 : index
              %42 = affine.min #map4(%41)[%dim_2]
              %subview_10 = memref.subview %subview_7[0, %41] [%16, %42] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %43 = arith.divui %40, %c128 : index
              %44 = arith.remui %43, %c2 : index
              %45 = arith.muli %44, %c131072 : index
              %view_11 = memref.view %alloc_8[%45][] : memref<262144xi8> to memref<8x256x16xf32>
              scf.for %arg6 = %c0 to %16 step %c8 {
                %46 = affine.min #map5(%16, %arg6)
                %subview_12 = memref.subview %subview_10[%arg6, 0] [%46, %42] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                scf.for %arg7 = %c0 to %42 step %c16 {
                  %47 = affine.min #map3(%42, %arg7)
                  %subview_13 = memref.subview %subview_12[0, %arg7] [%46, %47] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %48 = arith.divui %arg7, %c16 : index
                  %subview_14 = memref.subview %view_11[%48, %arg6, 0] [1, %46, %47] [1, 1, 1] : memref<8x256x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                  linalg.copy ins(%subview_13 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_14 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
                }
              }
            }
            %37 = affine.min #map4(%arg5)[%dim_2]
            %subview_9 = memref.subview %subview_5[0, %arg5] [%10, %37] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %38 = arith.remui %34, %c2 : index
            %39 = arith.muli %38, %c131072 : index
            %view = memref.view %alloc_8[%39][] : memref<262144xi8> to memref<8x256x16xf32>
            scf.for %arg6 = %c0 to %10 step %c6 {
              %40 = affine.min #map6(%10, %arg6)
              %subview_10 = memref.subview %subview_9[%arg6, 0] [%40, %37] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %41 = arith.cmpi eq, %40, %c6 : index
              scf.for %arg7 = %c0 to %37 step %c16 {
                %42 = affine.min #map3(%37, %arg7)
                %subview_11 = memref.subview %subview_10[0, %arg7] [%40, %42] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %43 = arith.cmpi eq, %42, %c16 : index
                %44 = arith.andi %41, %43 : i1
                scf.if %44 {
                  %45 = arith.cmpi sgt, %16, %c0 : index
                  %46 = arith.select %45, %16, %c0 : index
                  %47 = arith.remui %46, %c8 : index
                  %48 = arith.subi %46, %47 : index
                  %49 = arith.divui %arg7, %c16 : index
                  %50 = affine.apply #map7(%arg6)
                  %51 = affine.apply #map8(%arg6)
                  %52 = affine.apply #map9(%arg6)
                  %53 = affine.apply #map10(%arg6)
                  %54 = affine.apply #map11(%arg6)
                  %55:6 = scf.for %arg8 = %c0 to %48 step %c8 iter_args(%arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0, %arg13 = %cst_0, %arg14 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                    %69 = memref.load %alloc_4[%c0, %arg6, %arg8] : memref<1x1026x272xf32>
                    %70 = vector.transfer_read %view[%49, %arg8, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                    %71 = vector.broadcast %69 : f32 to vector<16xf32>
                    %72 = vector.fma %71, %70, %arg9 : vector<16xf32>
                    %73 = memref.load %alloc_4[%c0, %50, %arg8] : memref<1x1026x272xf32>
                    %74 = vector.broadcast %73 : f32 to vector<16xf32>
                    %75 = vector.fma %74, %70, %arg10 : vector<16xf32>
                    %76 = memref.load %alloc_4[%c0, %51, %arg8] : memref<1x1026x272xf32>
                    %77 = vector.broadcast %76 : f32 to vector<16xf32>
                    %78 = vector.fma %77, %70, %arg11 : vector<16xf32>
                    %79 = memref.load %alloc_4[%c0, %52, %arg8] : memref<1x1026x272xf32>
                    %80 = vector.broadcast %79 : f32 to vector<16xf32>
                    %81 = vector.fma %80, %70, %arg12 : vector<16xf32>
                    %82 = memref.load %alloc_4[%c0, %53, %arg8] : memref<1x1026x272xf32>
                    %83 = vector.broadcast %82 : f32 to vector<16xf32>
                    %84 = vector.fma %83, %70, %arg13 : vector<16xf32>
                    %85 = memref.load %alloc_4[%c0, %54, %arg8] : memref<1x1026x272xf32>
                    %86 = vector.broadcast %85 : f32 to vector<16xf32>
                    %87 = vector.fma %86, %70, %arg14 : vector<16xf32>
                    %88 = affine.apply #map7(%arg8)
                    %89 = memref.load %alloc_4[%c0, %arg6, %88] : memref<1x1026x272xf32>
                    %90 = vector.transfer_read %view[%49, %88, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                    %91 = vector.broadcast %89 : f32 to vector<16xf32>
                    %92 = vector.fma %91, %90, %72 : vector<16xf32>
                    %93 = memref.load %alloc_4[%c0, %50, %88] : memref<1x1026x272xf32>
                    %94 = vector.broadcast %93 : f32 to vector<16xf32>
                    %95 = vector.fma %94, %90, %75 : vector<16xf32>
                    %96 = memref.load %alloc_4[%c0, %51, %88] : memref<1x1026x272xf32>
                    %97 = vector.broadcast %96 : f32 to vector<16xf32>
                    %98 = vector.fma %97, %90, %78 : vector<16xf32>
                    %99 = memref.load %alloc_4[%c0, %52, %88] : memref<1x1026x272xf32>
                    %100 = vector.broadcast %99 : f32 to vector<16xf32>
                    %101 = vector.fma %100, %90, %81 : vector<16xf32>
                    %102 = memref.load %alloc_4[%c0, %53, %88] : memref<1x1026x272xf32>
                    %103 = vector.broadcast %102 : f32 to vector<16xf32>
                    %104 = vector.fma %103, %90, %84 : vector<16xf32>
                    %105 = memref.load %alloc_4[%c0, %54, %88] : memref<1x1026x272xf32>
                    %106 = vector.broadcast %105 : f32 to vector<16xf32>
                    %107 = vector.fma %106, %90, %87 : vector<16xf32>
                    %108 = affine.apply #map8(%arg8)
                    %109 = memref.load %alloc_4[%c0, %arg6, %108] : memref<1x1026x272xf32>
                    %110 = vector.transfer_read %view[%49, %108, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                    %111 = vector.broadcast %109 : f32 to vector<16xf32>
                    %112 = vector.fma %111, %110, %92 : vector<16xf32>
                    %113 = memref.load %alloc_4[%c0, %50, %108] : memref<1x1026x272xf32>
                    %114 = vector.broadcast %113 : f32 to vector<16xf32>
                    %115 = vector.fma %114, %110, %95 : vector<16xf32>
                    %116 = memref.load %alloc_4[%c0, %51, %108] : memref<1x1026x272xf32>
                    %117 = vector.broadcast %116 : f32 to vector<16xf32>
                    %118 = vector.fma %117, %110, %98 : vector<16xf32>
                    %119 = memref.load %alloc_4[%c0, %52, %108] : memref<1x1026x272xf32>
                    %120 = vector.broadcast %119 : f32 to vector<16xf32>
                    %121 = vector.fma %120, %110, %101 : vector<16xf32>
                    %122 = memref.load %alloc_4[%c0, %53, %108] : memref<1x1026x272xf32>
                    %123 = vector.broadcast %122 : f32 to vector<16xf32>
                    %124 = vector.fma %123, %110, %104 : vector<16xf32>
                    %125 = memref.load %alloc_4[%c0, %54, %108] : memref<1x1026x272xf32>
                    %126 = vector.broadcast %125 : f32 to vector<16xf32>
                    %127 = vector.fma %126, %110, %107 : vector<16xf32>
                    %128 = affine.apply #map9(%arg8)
                    %129 = memref.load %alloc_4[%c0, %arg6, %128] : memref<1x1026x272xf32>
                    %130 = vector.transfer_read %view[%49, %128, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                    %131 = vector.broadcast %129 : f32 to vector<16xf32>
                    %132 = vector.fma %131, %130, %112 : vector<16xf32>
                    %133 = memref.load %alloc_4[%c0, %50, %128] : memref<1x1026x272xf32>
                    %134 = vector.broadcast %133 : f32 to vector<16xf32>
                    %135 = vector.fma %134, %130, %115 : vector<16xf32>
                    %136 = memref.load %alloc_4[%c0, %51, %128] : memref<1x1026x272xf32>
                    %137 = vector.broadcast %136 : f32 to vector<16xf32>
                    %138 = vector.fma %137, %130, %118 : vector<16xf32>
                    %139 = memref.load %alloc_4[%c0, %52, %128] : memref<1x1026x272xf32>
                    %140 = vector.broadcast %139 : f32 to vector<16xf32>
                    %141 = vector.fma %140, %130, %121 : vector<16xf32>
                    %142 = memref.load %alloc_4[%c0, %53, %128] : memref<1x1026x272xf32>
                    %143 = vector.broadcast %142 : f32 to vector<16xf32>
                    %144 = vector.fma %143, %130, %124 : vector<16xf32>
                    %145 = memref.load %alloc_4[%c0, %54, %128] : memref<1x1026x272xf32>
                    %146 = vector.broadcast %145 : f32 to vector<16xf32>
                    %147 = vector.fma %146, %130, %127 : vector<16xf32>
                    %148 = affine.apply #map10(%arg8)
                    %149 = memref.load %alloc_4[%c0, %arg6, %148] : memref<1x1026x272xf32>
                    %150 = vector.transfer_read %view[%49, %148, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                    %151 = vector.broadcast %149 : f32 to vector<16xf32>
                    %152 = vector.fma %151, %150, %132 : vector<16xf32>
                    %153 = memref.load %alloc_4[%c0, %50, %148] : memref<1x1026x272xf32>
                    %154 = vector.broadcast %153 : f32 to vector<16xf32>
                    %155 = vector.fma %154, %150, %135 : vector<16xf32>
                    %156 = memref.load %alloc_4[%c0, %51, %148] : memref<1x1026x272xf32>
                    %157 = vector.broadcast %156 : f32 to vector<16xf32>
                    %158 = vector.fma %157, %150, %138 : vector<16xf32>
                    %159 = memref.load %alloc_4[%c0, %52, %148] : memref<1x1026x272xf32>
                    %160 = vector.broadcast %159 : f32 to vector<16xf32>
                    %161 = vector.fma %160, %150, %141 : vector<16xf32>
                    %162 = memref.load %alloc_4[%c0, %53, %148] : memref<1x1026x272xf32>
                    %163 = vector.broadcast %162 : f32 to vector<16xf32>
                    %164 = vector.fma %163, %150, %144 : vector<16xf32>
                    %165 = memref.load %alloc_4[%c0, %54, %148] : memref<1x1026x272xf32>
                    %166 = vector.broadcast %165 : f32 to vector<16xf32>
                    %167 = vector.fma %166, %150, %147 : vector<16xf32>
                    %168 = affine.apply #map11(%arg8)
                    %169 = memref.load %alloc_4[%c0, %arg6, %168] : memref<1x1026x272xf32>
                    %170 = vector.transfer_read %view[%49, %168, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                    %171 = vector.broadcast %169 : f32 to vector<16xf32>
                    %172 = vector.fma %171, %170, %152 : vector<16xf32>
                    %173 = memref.load %alloc_4[%c0, %50, %168] : memref<1x1026x272xf32>
                    %174 = vector.broadcast %173 : f32 to vector<16xf32>
                    %175 = vector.fma %174, %170, %155 : vector<16xf32>
                    %176 = memref.load %alloc_4[%c0, %51, %168] : memref<1x1026x272xf32>
                    %177 = vector.broadcast %176 : f32 to vector<16xf32>
                    %178 = vector.fma %177, %170, %158 : vector<16xf32>
                    %179 = memref.load %alloc_4[%c0, %52, %168] : memref<1x1026x272xf32>
                    %180 = vector.broadcast %179 : f32 to vector<16xf32>
                    %181 = vector.fma %180, %170, %161 : vector<16xf32>
                    %182 = memref.load %alloc_4[%c0, %53, %168] : memref<1x1026x272xf32>
                    %183 = vector.broadcast %182 : f32 to vector<16xf32>
                    %184 = vector.fma %183, %170, %164 : vector<16xf32>
                    %185 = memref.load %alloc_4[%c0, %54, %168] : memref<1x1026x272xf32>
                    %186 = vector.broadcast %185 : f32 to vector<16xf32>
                    %187 = vector.fma %186, %170, %167 : vector<16xf32>
                    %188 = affine.apply #map12(%arg8)
                    %189 = memref.load %alloc_4[%c0, %arg6, %188] : memref<1x1026x272xf32>
                    %190 = vector.transfer_read %view[%49, %188, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                    %191 = vector.broadcast %189 : f32 to vector<16xf32>
                    %192 = vector.fma %191, %190, %172 : vector<16xf32>
                    %193 = memref.load %alloc_4[%c0, %50, %188] : memref<1x1026x272xf32>
                    %194 = vector.broadcast %193 : f32 to vector<16xf32>
                    %195 = vector.fma %194, %190, %175 : vector<16xf32>
                    %196 = memref.load %alloc_4[%c0, %51, %188] : memref<1x1026x272xf32>
                    %197 = vector.broadcast %196 : f32 to vector<16xf32>
                    %198 = vector.fma %197, %190, %178 : vector<16xf32>
                    %199 = memref.load %alloc_4[%c0, %52, %188] : memref<1x1026x272xf32>
                    %200 = vector.broadcast %199 : f32 to vector<16xf32>
                    %201 = vector.fma %200, %190, %181 : vector<16xf32>
                    %202 = memref.load %alloc_4[%c0, %53, %188] : memref<1x1026x272xf32>
                    %203 = vector.broadcast %202 : f32 to vector<16xf32>
                    %204 = vector.fma %203, %190, %184 : vector<16xf32>
                    %205 = memref.load %alloc_4[%c0, %54, %188] : memref<1x1026x272xf32>
                    %206 = vector.broadcast %205 : f32 to vector<16xf32>
                    %207 = vector.fma %206, %190, %187 : vector<16xf32>
                    %208 = affine.apply #map13(%arg8)
                    %209 = memref.load %alloc_4[%c0, %arg6, %208] : memref<1x1026x272xf32>
                    %210 = vector.transfer_read %view[%49, %208, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                    %211 = vector.broadcast %209 : f32 to vector<16xf32>
                    %212 = vector.fma %211, %210, %192 : vector<16xf32>
                    %213 = memref.load %alloc_4[%c0, %50, %208] : memref<1x1026x272xf32>
                    %214 = vector.broadcast %213 : f32 to vector<16xf32>
                    %215 = vector.fma %214, %210, %195 : vector<16xf32>
                    %216 = memref.load %alloc_4[%c0, %51, %208] : memref<1x1026x272xf32>
                    %217 = vector.broadcast %216 : f32 to vector<16xf32>
                    %218 = vector.fma %217, %210, %198 : vector<16xf32>
                    %219 = memref.load %alloc_4[%c0, %52, %208] : memref<1x1026x272xf32>
                    %220 = vector.broadcast %219 : f32 to vector<16xf32>
                    %221 = vector.fma %220, %210, %201 : vector<16xf32>
                    %222 = memref.load %alloc_4[%c0, %53, %208] : memref<1x1026x272xf32>
                    %223 = vector.broadcast %222 : f32 to vector<16xf32>
                    %224 = vector.fma %223, %210, %204 : vector<16xf32>
                    %225 = memref.load %alloc_4[%c0, %54, %208] : memref<1x1026x272xf32>
                    %226 = vector.broadcast %225 : f32 to vector<16xf32>
                    %227 = vector.fma %226, %210, %207 : vector<16xf32>
                    scf.yield %212, %215, %218, %221, %224, %227 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                  }
                  %56:6 = scf.for %arg8 = %48 to %16 step %c1 iter_args(%arg9 = %55#0, %arg10 = %55#1, %arg11 = %55#2, %arg12 = %55#3, %arg13 = %55#4, %arg14 = %55#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                    %69 = arith.divui %arg8, %c272 : index
                    %70 = arith.remui %arg8, %c272 : index
                    %71 = memref.load %alloc_4[%69, %arg6, %70] : memref<1x1026x272xf32>
                    %72 = vector.transfer_read %view[%49, %arg8, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                    %73 = vector.broadcast %71 : f32 to vector<16xf32>
                    %74 = vector.fma %73, %72, %arg9 : vector<16xf32>
                    %75 = memref.load %alloc_4[%69, %50, %70] : memref<1x1026x272xf32>
                    %76 = vector.broadcast %75 : f32 to vector<16xf32>
                    %77 = vector.fma %76, %72, %arg10 : vector<16xf32>
                    %78 = memref.load %alloc_4[%69, %51, %70] : memref<1x1026x272xf32>
                    %79 = vector.broadcast %78 : f32 to vector<16xf32>
                    %80 = vector.fma %79, %72, %arg11 : vector<16xf32>
                    %81 = memref.load %alloc_4[%69, %52, %70] : memref<1x1026x272xf32>
                    %82 = vector.broadcast %81 : f32 to vector<16xf32>
                    %83 = vector.fma %82, %72, %arg12 : vector<16xf32>
                    %84 = memref.load %alloc_4[%69, %53, %70] : memref<1x1026x272xf32>
                    %85 = vector.broadcast %84 : f32 to vector<16xf32>
                    %86 = vector.fma %85, %72, %arg13 : vector<16xf32>
                    %87 = memref.load %alloc_4[%69, %54, %70] : memref<1x1026x272xf32>
                    %88 = vector.broadcast %87 : f32 to vector<16xf32>
                    %89 = vector.fma %88, %72, %arg14 : vector<16xf32>
                    scf.yield %74, %77, %80, %83, %86, %89 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                  }
                  %57 = vector.transfer_read %subview_11[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                  %58 = arith.addf %57, %56#0 : vector<16xf32>
                  %59 = vector.transfer_read %subview_11[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                  %60 = arith.addf %59, %56#1 : vector<16xf32>
                  %61 = vector.transfer_read %subview_11[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                  %62 = arith.addf %61, %56#2 : vector<16xf32>
                  %63 = vector.transfer_read %subview_11[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                  %64 = arith.addf %63, %56#3 : vector<16xf32>
                  %65 = vector.transfer_read %subview_11[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                  %66 = arith.addf %65, %56#4 : vector<16xf32>
                  %67 = vector.transfer_read %subview_11[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                  %68 = arith.addf %67, %56#5 : vector<16xf32>
                  vector.transfer_write %58, %subview_11[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %60, %subview_11[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %62, %subview_11[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %64, %subview_11[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %66, %subview_11[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %68, %subview_11[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                } else {
                  %45 = affine.min #map14(%40)
                  %46 = affine.min #map15(%40)
                  %47 = affine.min #map16(%40)
                  %48 = affine.min #map17(%40)
                  %49 = affine.min #map18(%40)
                  %50 = arith.cmpi sgt, %16, %c0 : index
                  %51 = arith.select %50, %16, %c0 : index
                  %52 = arith.remui %51, %c8 : index
                  %53 = arith.subi %51, %52 : index
                  %54 = arith.divui %arg7, %c16 : index
                  %55 = affine.apply #map19(%arg6, %45)
                  %56 = affine.apply #map19(%arg6, %46)
                  %57 = affine.apply #map19(%arg6, %47)
                  %58 = affine.apply #map19(%arg6, %48)
                  %59 = affine.apply #map19(%arg6, %49)
                  scf.for %arg8 = %c0 to %42 step %c8 {
                    %60 = affine.min #map5(%42, %arg8)
                    %61 = vector.create_mask %60 : vector<8xi1>
                    %62:6 = scf.for %arg9 = %c0 to %53 step %c8 iter_args(%arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                      %76 = memref.load %alloc_4[%c0, %arg6, %arg9] : memref<1x1026x272xf32>
                      %77 = vector.transfer_read %view[%54, %arg9, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                      %78 = vector.broadcast %76 : f32 to vector<8xf32>
                      %79 = vector.fma %78, %77, %arg10 : vector<8xf32>
                      %80 = memref.load %alloc_4[%c0, %55, %arg9] : memref<1x1026x272xf32>
                      %81 = vector.broadcast %80 : f32 to vector<8xf32>
                      %82 = vector.fma %81, %77, %arg11 : vector<8xf32>
                      %83 = memref.load %alloc_4[%c0, %56, %arg9] : memref<1x1026x272xf32>
                      %84 = vector.broadcast %83 : f32 to vector<8xf32>
                      %85 = vector.fma %84, %77, %arg12 : vector<8xf32>
                      %86 = memref.load %alloc_4[%c0, %57, %arg9] : memref<1x1026x272xf32>
                      %87 = vector.broadcast %86 : f32 to vector<8xf32>
                      %88 = vector.fma %87, %77, %arg13 : vector<8xf32>
                      %89 = memref.load %alloc_4[%c0, %58, %arg9] : memref<1x1026x272xf32>
                      %90 = vector.broadcast %89 : f32 to vector<8xf32>
                      %91 = vector.fma %90, %77, %arg14 : vector<8xf32>
                      %92 = memref.load %alloc_4[%c0, %59, %arg9] : memref<1x1026x272xf32>
                      %93 = vector.broadcast %92 : f32 to vector<8xf32>
                      %94 = vector.fma %93, %77, %arg15 : vector<8xf32>
                      %95 = affine.apply #map7(%arg9)
                      %96 = memref.load %alloc_4[%c0, %arg6, %95] : memref<1x1026x272xf32>
                      %97 = vector.transfer_read %view[%54, %95, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                      %98 = vector.broadcast %96 : f32 to vector<8xf32>
                      %99 = vector.fma %98, %97, %79 : vector<8xf32>
                      %100 = memref.load %alloc_4[%c0, %55, %95] : memref<1x1026x272xf32>
                      %101 = vector.broadcast %100 : f32 to vector<8xf32>
                      %102 = vector.fma %101, %97, %82 : vector<8xf32>
                      %103 = memref.load %alloc_4[%c0, %56, %95] : memref<1x1026x272xf32>
                      %104 = vector.broadcast %103 : f32 to vector<8xf32>
                      %105 = vector.fma %104, %97, %85 : vector<8xf32>
                      %106 = memref.load %alloc_4[%c0, %57, %95] : memref<1x1026x272xf32>
                      %107 = vector.broadcast %106 : f32 to vector<8xf32>
                      %108 = vector.fma %107, %97, %88 : vector<8xf32>
                      %109 = memref.load %alloc_4[%c0, %58, %95] : memref<1x1026x272xf32>
                      %110 = vector.broadcast %109 : f32 to vector<8xf32>
                      %111 = vector.fma %110, %97, %91 : vector<8xf32>
                      %112 = memref.load %alloc_4[%c0, %59, %95] : memref<1x1026x272xf32>
                      %113 = vector.broadcast %112 : f32 to vector<8xf32>
                      %114 = vector.fma %113, %97, %94 : vector<8xf32>
                      %115 = affine.apply #map8(%arg9)
                      %116 = memref.load %alloc_4[%c0, %arg6, %115] : memref<1x1026x272xf32>
                      %117 = vector.transfer_read %view[%54, %115, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                      %118 = vector.broadcast %116 : f32 to vector<8xf32>
                      %119 = vector.fma %118, %117, %99 : vector<8xf32>
                      %120 = memref.load %alloc_4[%c0, %55, %115] : memref<1x1026x272xf32>
                      %121 = vector.broadcast %120 : f32 to vector<8xf32>
                      %122 = vector.fma %121, %117, %102 : vector<8xf32>
                      %123 = memref.load %alloc_4[%c0, %56, %115] : memref<1x1026x272xf32>
                      %124 = vector.broadcast %123 : f32 to vector<8xf32>
                      %125 = vector.fma %124, %117, %105 : vector<8xf32>
                      %126 = memref.load %alloc_4[%c0, %57, %115] : memref<1x1026x272xf32>
                      %127 = vector.broadcast %126 : f32 to vector<8xf32>
                      %128 = vector.fma %127, %117, %108 : vector<8xf32>
                      %129 = memref.load %alloc_4[%c0, %58, %115] : memref<1x1026x272xf32>
                      %130 = vector.broadcast %129 : f32 to vector<8xf32>
                      %131 = vector.fma %130, %117, %111 : vector<8xf32>
                      %132 = memref.load %alloc_4[%c0, %59, %115] : memref<1x1026x272xf32>
                      %133 = vector.broadcast %132 : f32 to vector<8xf32>
                      %134 = vector.fma %133, %117, %114 : vector<8xf32>
                      %135 = affine.apply #map9(%arg9)
                      %136 = memref.load %alloc_4[%c0, %arg6, %135] : memref<1x1026x272xf32>
                      %137 = vector.transfer_read %view[%54, %135, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                      %138 = vector.broadcast %136 : f32 to vector<8xf32>
                      %139 = vector.fma %138, %137, %119 : vector<8xf32>
                      %140 = memref.load %alloc_4[%c0, %55, %135] : memref<1x1026x272xf32>
                      %141 = vector.broadcast %140 : f32 to vector<8xf32>
                      %142 = vector.fma %141, %137, %122 : vector<8xf32>
                      %143 = memref.load %alloc_4[%c0, %56, %135] : memref<1x1026x272xf32>
                      %144 = vector.broadcast %143 : f32 to vector<8xf32>
                      %145 = vector.fma %144, %137, %125 : vector<8xf32>
                      %146 = memref.load %alloc_4[%c0, %57, %135] : memref<1x1026x272xf32>
                      %147 = vector.broadcast %146 : f32 to vector<8xf32>
                      %148 = vector.fma %147, %137, %128 : vector<8xf32>
                      %149 = memref.load %alloc_4[%c0, %58, %135] : memref<1x1026x272xf32>
                      %150 = vector.broadcast %149 : f32 to vector<8xf32>
                      %151 = vector.fma %150, %137, %131 : vector<8xf32>
                      %152 = memref.load %alloc_4[%c0, %59, %135] : memref<1x1026x272xf32>
                      %153 = vector.broadcast %152 : f32 to vector<8xf32>
                      %154 = vector.fma %153, %137, %134 : vector<8xf32>
                      %155 = affine.apply #map10(%arg9)
                      %156 = memref.load %alloc_4[%c0, %arg6, %155] : memref<1x1026x272xf32>
                      %157 = vector.transfer_read %view[%54, %155, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                      %158 = vector.broadcast %156 : f32 to vector<8xf32>
                      %159 = vector.fma %158, %157, %139 : vector<8xf32>
                      %160 = memref.load %alloc_4[%c0, %55, %155] : memref<1x1026x272xf32>
                      %161 = vector.broadcast %160 : f32 to vector<8xf32>
                      %162 = vector.fma %161, %157, %142 : vector<8xf32>
                      %163 = memref.load %alloc_4[%c0, %56, %155] : memref<1x1026x272xf32>
                      %164 = vector.broadcast %163 : f32 to vector<8xf32>
                      %165 = vector.fma %164, %157, %145 : vector<8xf32>
                      %166 = memref.load %alloc_4[%c0, %57, %155] : memref<1x1026x272xf32>
                      %167 = vector.broadcast %166 : f32 to vector<8xf32>
                      %168 = vector.fma %167, %157, %148 : vector<8xf32>
                      %169 = memref.load %alloc_4[%c0, %58, %155] : memref<1x1026x272xf32>
                      %170 = vector.broadcast %169 : f32 to vector<8xf32>
                      %171 = vector.fma %170, %157, %151 : vector<8xf32>
                      %172 = memref.load %alloc_4[%c0, %59, %155] : memref<1x1026x272xf32>
                      %173 = vector.broadcast %172 : f32 to vector<8xf32>
                      %174 = vector.fma %173, %157, %154 : vector<8xf32>
                      %175 = affine.apply #map11(%arg9)
                      %176 = memref.load %alloc_4[%c0, %arg6, %175] : memref<1x1026x272xf32>
                      %177 = vector.transfer_read %view[%54, %175, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                      %178 = vector.broadcast %176 : f32 to vector<8xf32>
                      %179 = vector.fma %178, %177, %159 : vector<8xf32>
                      %180 = memref.load %alloc_4[%c0, %55, %175] : memref<1x1026x272xf32>
                      %181 = vector.broadcast %180 : f32 to vector<8xf32>
                      %182 = vector.fma %181, %177, %162 : vector<8xf32>
                      %183 = memref.load %alloc_4[%c0, %56, %175] : memref<1x1026x272xf32>
                      %184 = vector.broadcast %183 : f32 to vector<8xf32>
                      %185 = vector.fma %184, %177, %165 : vector<8xf32>
                      %186 = memref.load %alloc_4[%c0, %57, %175] : memref<1x1026x272xf32>
                      %187 = vector.broadcast %186 : f32 to vector<8xf32>
                      %188 = vector.fma %187, %177, %168 : vector<8xf32>
                      %189 = memref.load %alloc_4[%c0, %58, %175] : memref<1x1026x272xf32>
                      %190 = vector.broadcast %189 : f32 to vector<8xf32>
                      %191 = vector.fma %190, %177, %171 : vector<8xf32>
                      %192 = memref.load %alloc_4[%c0, %59, %175] : memref<1x1026x272xf32>
                      %193 = vector.broadcast %192 : f32 to vector<8xf32>
                      %194 = vector.fma %193, %177, %174 : vector<8xf32>
                      %195 = affine.apply #map12(%arg9)
                      %196 = memref.load %alloc_4[%c0, %arg6, %195] : memref<1x1026x272xf32>
                      %197 = vector.transfer_read %view[%54, %195, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                      %198 = vector.broadcast %196 : f32 to vector<8xf32>
                      %199 = vector.fma %198, %197, %179 : vector<8xf32>
                      %200 = memref.load %alloc_4[%c0, %55, %195] : memref<1x1026x272xf32>
                      %201 = vector.broadcast %200 : f32 to vector<8xf32>
                      %202 = vector.fma %201, %197, %182 : vector<8xf32>
                      %203 = memref.load %alloc_4[%c0, %56, %195] : memref<1x1026x272xf32>
                      %204 = vector.broadcast %203 : f32 to vector<8xf32>
                      %205 = vector.fma %204, %197, %185 : vector<8xf32>
                      %206 = memref.load %alloc_4[%c0, %57, %195] : memref<1x1026x272xf32>
                      %207 = vector.broadcast %206 : f32 to vector<8xf32>
                      %208 = vector.fma %207, %197, %188 : vector<8xf32>
                      %209 = memref.load %alloc_4[%c0, %58, %195] : memref<1x1026x272xf32>
                      %210 = vector.broadcast %209 : f32 to vector<8xf32>
                      %211 = vector.fma %210, %197, %191 : vector<8xf32>
                      %212 = memref.load %alloc_4[%c0, %59, %195] : memref<1x1026x272xf32>
                      %213 = vector.broadcast %212 : f32 to vector<8xf32>
                      %214 = vector.fma %213, %197, %194 : vector<8xf32>
                      %215 = affine.apply #map13(%arg9)
                      %216 = memref.load %alloc_4[%c0, %arg6, %215] : memref<1x1026x272xf32>
                      %217 = vector.transfer_read %view[%54, %215, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                      %218 = vector.broadcast %216 : f32 to vector<8xf32>
                      %219 = vector.fma %218, %217, %199 : vector<8xf32>
                      %220 = memref.load %alloc_4[%c0, %55, %215] : memref<1x1026x272xf32>
                      %221 = vector.broadcast %220 : f32 to vector<8xf32>
                      %222 = vector.fma %221, %217, %202 : vector<8xf32>
                      %223 = memref.load %alloc_4[%c0, %56, %215] : memref<1x1026x272xf32>
                      %224 = vector.broadcast %223 : f32 to vector<8xf32>
                      %225 = vector.fma %224, %217, %205 : vector<8xf32>
                      %226 = memref.load %alloc_4[%c0, %57, %215] : memref<1x1026x272xf32>
                      %227 = vector.broadcast %226 : f32 to vector<8xf32>
                      %228 = vector.fma %227, %217, %208 : vector<8xf32>
                      %229 = memref.load %alloc_4[%c0, %58, %215] : memref<1x1026x272xf32>
                      %230 = vector.broadcast %229 : f32 to vector<8xf32>
                      %231 = vector.fma %230, %217, %211 : vector<8xf32>
                      %232 = memref.load %alloc_4[%c0, %59, %215] : memref<1x1026x272xf32>
                      %233 = vector.broadcast %232 : f32 to vector<8xf32>
                      %234 = vector.fma %233, %217, %214 : vector<8xf32>
                      scf.yield %219, %222, %225, %228, %231, %234 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                    }
                    %63:6 = scf.for %arg9 = %53 to %16 step %c1 iter_args(%arg10 = %62#0, %arg11 = %62#1, %arg12 = %62#2, %arg13 = %62#3, %arg14 = %62#4, %arg15 = %62#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                      %76 = arith.divui %arg9, %c272 : index
                      %77 = arith.remui %arg9, %c272 : index
                      %78 = memref.load %alloc_4[%76, %arg6, %77] : memref<1x1026x272xf32>
                      %79 = vector.transfer_read %view[%54, %arg9, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                      %80 = vector.broadcast %78 : f32 to vector<8xf32>
                      %81 = vector.fma %80, %79, %arg10 : vector<8xf32>
                      %82 = memref.load %alloc_4[%76, %55, %77] : memref<1x1026x272xf32>
                      %83 = vector.broadcast %82 : f32 to vector<8xf32>
                      %84 = vector.fma %83, %79, %arg11 : vector<8xf32>
                      %85 = memref.load %alloc_4[%76, %56, %77] : memref<1x1026x272xf32>
                      %86 = vector.broadcast %85 : f32 to vector<8xf32>
                      %87 = vector.fma %86, %79, %arg12 : vector<8xf32>
                      %88 = memref.load %alloc_4[%76, %57, %77] : memref<1x1026x272xf32>
                      %89 = vector.broadcast %88 : f32 to vector<8xf32>
                      %90 = vector.fma %89, %79, %arg13 : vector<8xf32>
                      %91 = memref.load %alloc_4[%76, %58, %77] : memref<1x1026x272xf32>
                      %92 = vector.broadcast %91 : f32 to vector<8xf32>
                      %93 = vector.fma %92, %79, %arg14 : vector<8xf32>
                      %94 = memref.load %alloc_4[%76, %59, %77] : memref<1x1026x272xf32>
                      %95 = vector.broadcast %94 : f32 to vector<8xf32>
                      %96 = vector.fma %95, %79, %arg15 : vector<8xf32>
                      scf.yield %81, %84, %87, %90, %93, %96 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                    }
                    %64 = vector.transfer_read %subview_11[%c0, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                    %65 = arith.addf %64, %63#0 : vector<8xf32>
                    %66 = vector.transfer_read %subview_11[%45, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                    %67 = arith.addf %66, %63#1 : vector<8xf32>
                    %68 = vector.transfer_read %subview_11[%46, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                    %69 = arith.addf %68, %63#2 : vector<8xf32>
                    %70 = vector.transfer_read %subview_11[%47, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                    %71 = arith.addf %70, %63#3 : vector<8xf32>
                    %72 = vector.transfer_read %subview_11[%48, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                    %73 = arith.addf %72, %63#4 : vector<8xf32>
                    %74 = vector.transfer_read %subview_11[%49, %arg8], %cst_1, %61 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                    %75 = arith.addf %74, %63#5 : vector<8xf32>
                    vector.transfer_write %65, %subview_11[%c0, %arg8], %61 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %67, %subview_11[%45, %arg8], %61 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %69, %subview_11[%46, %arg8], %61 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %71, %subview_11[%47, %arg8], %61 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %73, %subview_11[%48, %arg8], %61 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %75, %subview_11[%49, %arg8], %61 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  }
                }
              }
            }
          }
          memref.dealloc %alloc_8 : memref<262144xi8>
          scf.reduce 
        } {transform_interp.threads}
      }
    }
    memref.dealloc %alloc_4 : memref<1x1026x272xf32>
    return %alloc : memref<?x?xf32>
  }
}
