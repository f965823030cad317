// Written by `make golden`: schedules/matmul_skinny.sched on kernels/matmul.mlir for cpu
#map = affine_map<()[s0] -> (s0 - 1)>
#map1 = affine_map<()[s0] -> (s0 + 30)>
#map2 = affine_map<()[s0] -> (1, s0)>
#map3 = affine_map<(d0)[s0] -> (s0, d0 + 64)>
#map4 = affine_map<(d0, d1) -> (0, d0 - d1)>
#map5 = affine_map<(d0, d1) -> (0, 1, d0 - d1)>
#map6 = affine_map<(d0)[s0] -> (s0, d0)>
#map7 = affine_map<(d0)[s0] -> (-d0 + s0, 384)>
#map8 = affine_map<(d0, d1) -> (24, d0 - d1)>
#map9 = affine_map<(d0)[s0] -> (-d0 + s0, 4)>
#map10 = affine_map<(d0) -> (d0 + 1)>
#map11 = affine_map<(d0) -> (1, d0 - 1)>
#map12 = affine_map<(d0) -> (2, d0 - 1)>
#map13 = affine_map<(d0) -> (3, d0 - 1)>
#map14 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map15 = affine_map<(d0)[s0] -> (-d0 + s0, 64)>
module {
  func.func @matmul(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) -> memref<?x?xf32> {
    %c32 = arith.constant 32 : index
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %c16 = arith.constant 16 : index
    %c8 = arith.constant 8 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c24 = arith.constant 24 : index
    %c4 = arith.constant 4 : index
    %c384 = arith.constant 384 : index
    %c64 = arith.constant 64 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_1 = memref.dim %arg1, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_1) {alignment = 64 : i64} : memref<?x?xf32>
    linalg.fill ins(%cst_0 : f32) outs(%alloc : memref<?x?xf32>)
    %dim_2 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %0 = arith.divui %dim_2, %c64 : index
    %1 = arith.cmpi sgt, %dim_2, %c0 : index
    %2 = arith.select %1, %0, %c0 : index
    %3 = arith.muli %2, %c64 : index
    %4 = arith.subi %3, %c1 : index
    %5 = arith.divui %4, %c64 : index
    %6 = arith.addi %5, %c1 : index
    %7 = arith.cmpi sgt, %3, %c0 : index
    %8 = arith.select %7, %6, %c0 : index
    %dim_3 = memref.dim %arg1, %c0 : memref<?x?xf32>
    %9 = affine.apply #map()[%dim_1]
    %10 = affine.apply #map1()[%dim_1]
    %11 = arith.divui %10, %c16 : index
    %12 = affine.max #map2()[%11]
    %alloc_4 = memref.alloc(%dim) {alignment = 64 : i64} : memref<?x64xf32>
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<16x64x24xf32>
    %subview = memref.subview %alloc_4[0, 0] [%dim, 64] [1, 1] : memref<?x64xf32> to memref<?x64xf32, strided<[64, 1]>>
    %13 = arith.subi %dim_1, %c1 : index
    %14 = arith.divui %13, %c384 : index
    %15 = arith.addi %14, %c1 : index
    %16 = arith.cmpi sgt, %dim_1, %c0 : index
    %17 = arith.select %16, %15, %c0 : index
    %18 = arith.maxui %17, %c1 : index
    %19 = arith.subi %18, %c1 : index
    %20 = arith.subi %dim, %c1 : index
    %21 = arith.divui %20, %c4 : index
    %22 = arith.addi %21, %c1 : index
    %23 = arith.cmpi sgt, %dim, %c0 : index
    %24 = arith.select %23, %22, %c0 : index
    %25 = arith.maxui %24, %c1 : index
    %26 = arith.subi %25, %c1 : index
    scf.for %arg2 = %c0 to %3 step %c64 {
      %27 = arith.divui %arg2, %c64 : index
      %28 = arith.addi %27, %c1 : index
      %29 = arith.cmpi ult, %28, %8 : index
      %30 = arith.select %29, %28, %27 : index
      %31 = arith.muli %30, %c64 : index
      %32 = affine.min #map3(%31)[%dim_3]
      %33 = affine.max #map4(%32, %31)
      %subview_8 = memref.subview %arg1[%31, 0] [%33, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %34 = affine.max #map5(%32, %31)
      %35 = affine.min #map6(%33)[%dim_1]
      %36 = arith.cmpi sgt, %35, %c0 : index
      %37 = arith.andi %29, %36 : i1
      %38 = arith.muli %12, %34 : index
      %39 = arith.select %37, %38, %c0 : index
      %subview_9 = memref.subview %arg0[0, %arg2] [%dim, 64] [1, 1] : memref<?x?xf32> to memref<?x64xf32, strided<[?, 1], offset: ?>>
      %subview_10 = memref.subview %arg1[%arg2, 0] [64, %dim_1] [1, 1] : memref<?x?xf32> to memref<64x?xf32, strided<[?, 1], offset: ?>>
      linalg.copy ins(%subview_9 : memref<?x64xf32, strided<[?, 1], offset: ?>>) outs(%subview : memref<?x64xf32, strided<[64, 1]>>)
      %40 = arith.addi %39, %19 : index
      %41 = arith.divui %40, %18 : index
      scf.for %arg3 = %c0 to %dim_1 step %c384 {
        %42 = arith.divui %arg3, %c384 : index
        %43 = arith.muli %42, %41 : index
        %44 = arith.minui %43, %39 : index
        %45 = arith.addi %44, %41 : index
        %46 = arith.minui %45, %39 : index
        %47 = affine.min #map7(%arg3)[%dim_1]
        %subview_11 = memref.subview %subview_10[0, %arg3] [64, %47] [1, 1] : memref<64x?xf32, strided<[?, 1], offset: ?>> to memref<64x?xf32, strided<[?, 1], offset: ?>>
        %subview_12 = memref.subview %alloc[0, %arg3] [%dim, %47] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %c64 step %c8 {
          %subview_13 = memref.subview %subview_11[%arg4, 0] [8, %47] [1, 1] : memref<64x?xf32, strided<[?, 1], offset: ?>> to memref<8x?xf32, strided<[?, 1], offset: ?>>
          scf.for %arg5 = %c0 to %47 step %c24 {
            %58 = affine.min #map8(%47, %arg5)
            %subview_14 = memref.subview %subview_13[0, %arg5] [8, %58] [1, 1] : memref<8x?xf32, strided<[?, 1], offset: ?>> to memref<8x?xf32, strided<[?, 1], offset: ?>>
            %59 = arith.divui %arg5, %c24 : index
            %subview_15 = memref.subview %alloc_5[%59, %arg4, 0] [1, 8, %58] [1, 1, 1] : memref<16x64x24xf32> to memref<8x?xf32, strided<[24, 1], offset: ?>>
            linalg.copy ins(%subview_14 : memref<8x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<8x?xf32, strided<[24, 1], offset: ?>>)
          }
        }
        %48 = arith.subi %46, %44 : index
        %49 = arith.addi %48, %26 : index
        %50 = arith.divui %49, %25 : index
        %51 = arith.subi %47, %c1 : index
        %52 = arith.divui %51, %c24 : index
        %53 = arith.addi %52, %c1 : index
        %54 = arith.cmpi sgt, %47, %c0 : index
        %55 = arith.select %54, %53, %c0 : index
        %56 = arith.maxui %55, %c1 : index
        %57 = arith.subi %56, %c1 : index
        scf.for %arg4 = %c0 to %dim step %c4 {
          %58 = arith.divui %arg4, %c4 : index
          %59 = arith.muli %58, %50 : index
          %60 = arith.addi %44, %59 : index
          %61 = arith.minui %60, %46 : index
          %62 = arith.addi %61, %50 : index
          %63 = arith.minui %62, %46 : index
          %64 = affine.min #map9(%arg4)[%dim]
          %subview_13 = memref.subview %subview[%arg4, 0] [%64, 64] [1, 1] : memref<?x64xf32, strided<[64, 1]>> to memref<?x64xf32, strided<[64, 1], offset: ?>>
          %subview_14 = memref.subview %subview_12[%arg4, 0] [%64, %47] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %65 = arith.cmpi eq, %64, %c4 : index
          %66 = arith.subi %63, %61 : index
          %67 = arith.addi %66, %57 : index
          %68 = arith.divui %67, %56 : index
          scf.for %arg5 = %c0 to %47 step %c24 {
            %69 = arith.divui %arg5, %c24 : index
            %70 = arith.muli %69, %68 : index
            %71 = arith.addi %61, %70 : index
            %72 = arith.minui %71, %63 : index
            %73 = arith.addi %72, %68 : index
            %74 = arith.minui %73, %63 : index
            %75 = affine.min #map8(%47, %arg5)
            %subview_15 = memref.subview %subview_14[0, %arg5] [%64, %75] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %76 = arith.cmpi eq, %75, %c24 : index
            %77 = arith.andi %65, %76 : i1
            scf.if %77 {
              %78 = arith.cmpi ult, %72, %74 : index
              %79 = arith.select %78, %72, %c0 : index
              %80 = arith.remui %79, %12 : index
              %81 = arith.divui %79, %12 : index
              %82 = arith.subi %74, %72 : index
              %83 = arith.minui %82, %c32 : index
              %84 = arith.subi %12, %80 : index
              %85 = arith.minui %83, %84 : index
              %86 = arith.muli %80, %c16 : index
              %87 = arith.minui %86, %9 : index
              %88 = arith.addi %80, %85 : index
              %89 = arith.muli %88, %c16 : index
              %90 = arith.minui %89, %9 : index
              %91 = arith.subi %90, %87 : index
              %92 = arith.muli %91, %c4 : index
              %93 = arith.divui %92, %c32 : index
              %94 = arith.addi %72, %85 : index
              scf.for %arg6 = %94 to %74 step %c1 {
                %120 = arith.remui %arg6, %12 : index
                %121 = arith.divui %arg6, %12 : index
                %122 = arith.muli %120, %c16 : index
                %123 = arith.minui %122, %9 : index
                memref.prefetch %subview_8[%121, %123], read, locality<2>, data : memref<?x?xf32, strided<[?, 1], offset: ?>>
              }
              %95:12 = scf.for %arg6 = %c0 to %c64 step %c2 iter_args(%arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %120 = arith.divui %arg6, %c2 : index
                %121 = arith.muli %120, %93 : index
                %122 = arith.divui %121, %c4 : index
                %123 = arith.addi %87, %122 : index
                memref.prefetch %subview_8[%81, %123], read, locality<2>, data : memref<?x?xf32, strided<[?, 1], offset: ?>>
                %subview_16 = memref.subview %subview_13[0, %arg6] [%64, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %124 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %125 = vector.transfer_read %alloc_5[%69, %arg6, %c0], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %126 = vector.broadcast %124 : f32 to vector<8xf32>
                %127 = vector.fma %126, %125, %arg7 : vector<8xf32>
                %128 = vector.transfer_read %alloc_5[%69, %arg6, %c8], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %129 = vector.fma %126, %128, %arg8 : vector<8xf32>
                %130 = vector.transfer_read %alloc_5[%69, %arg6, %c16], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %131 = vector.fma %126, %130, %arg9 : vector<8xf32>
                %132 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %133 = vector.broadcast %132 : f32 to vector<8xf32>
                %134 = vector.fma %133, %125, %arg10 : vector<8xf32>
                %135 = vector.fma %133, %128, %arg11 : vector<8xf32>
                %136 = vector.fma %133, %130, %arg12 : vector<8xf32>
                %137 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %138 = vector.broadcast %137 : f32 to vector<8xf32>
                %139 = vector.fma %138, %125, %arg13 : vector<8xf32>
                %140 = vector.fma %138, %128, %arg14 : vector<8xf32>
                %141 = vector.fma %138, %130, %arg15 : vector<8xf32>
                %142 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %143 = vector.broadcast %142 : f32 to vector<8xf32>
                %144 = vector.fma %143, %125, %arg16 : vector<8xf32>
                %145 = vector.fma %143, %128, %arg17 : vector<8xf32>
                %146 = vector.fma %143, %130, %arg18 : vector<8xf32>
                %147 = arith.addi %arg6, %c1 : index
                %subview_17 = memref.subview %subview_13[0, %147] [%64, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %148 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %149 = affine.apply #map10(%arg6)
                %150 = vector.transfer_read %alloc_5[%69, %149, %c0], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %151 = vector.broadcast %148 : f32 to vector<8xf32>
                %152 = vector.fma %151, %150, %127 : vector<8xf32>
                %153 = vector.transfer_read %alloc_5[%69, %149, %c8], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %154 = vector.fma %151, %153, %129 : vector<8xf32>
                %155 = vector.transfer_read %alloc_5[%69, %149, %c16], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %156 = vector.fma %151, %155, %131 : vector<8xf32>
                %157 = memref.load %subview_17[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %158 = vector.broadcast %157 : f32 to vector<8xf32>
                %159 = vector.fma %158, %150, %134 : vector<8xf32>
                %160 = vector.fma %158, %153, %135 : vector<8xf32>
                %161 = vector.fma %158, %155, %136 : vector<8xf32>
                %162 = memref.load %subview_17[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %163 = vector.broadcast %162 : f32 to vector<8xf32>
                %164 = vector.fma %163, %150, %139 : vector<8xf32>
                %165 = vector.fma %163, %153, %140 : vector<8xf32>
                %166 = vector.fma %163, %155, %141 : vector<8xf32>
                %167 = memref.load %subview_17[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %168 = vector.broadcast %167 : f32 to vector<8xf32>
                %169 = vector.fma %168, %150, %144 : vector<8xf32>
                %170 = vector.fma %168, %153, %145 : vector<8xf32>
                %171 = vector.fma %168, %155, %146 : vector<8xf32>
                scf.yield %152, %154, %156, %159, %160, %161, %164, %165, %166, %169, %170, %171 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
              }
              %96 = vector.transfer_read %subview_15[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %97 = arith.addf %96, %95#0 : vector<8xf32>
              %98 = vector.transfer_read %subview_15[%c0, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %99 = arith.addf %98, %95#1 : vector<8xf32>
              %100 = vector.transfer_read %subview_15[%c0, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %101 = arith.addf %100, %95#2 : vector<8xf32>
              %102 = vector.transfer_read %subview_15[%c1, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %103 = arith.addf %102, %95#3 : vector<8xf32>
              %104 = vector.transfer_read %subview_15[%c1, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %105 = arith.addf %104, %95#4 : vector<8xf32>
              %106 = vector.transfer_read %subview_15[%c1, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %107 = arith.addf %106, %95#5 : vector<8xf32>
              %108 = vector.transfer_read %subview_15[%c2, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %109 = arith.addf %108, %95#6 : vector<8xf32>
              %110 = vector.transfer_read %subview_15[%c2, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %111 = arith.addf %110, %95#7 : vector<8xf32>
              %112 = vector.transfer_read %subview_15[%c2, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %113 = arith.addf %112, %95#8 : vector<8xf32>
              %114 = vector.transfer_read %subview_15[%c3, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %115 = arith.addf %114, %95#9 : vector<8xf32>
              %116 = vector.transfer_read %subview_15[%c3, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %117 = arith.addf %116, %95#10 : vector<8xf32>
              %118 = vector.transfer_read %subview_15[%c3, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %119 = arith.addf %118, %95#11 : vector<8xf32>
              vector.transfer_write %97, %subview_15[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %99, %subview_15[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %101, %subview_15[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %103, %subview_15[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %105, %subview_15[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %107, %subview_15[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %109, %subview_15[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %111, %subview_15[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %113, %subview_15[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %115, %subview_15[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %117, %subview_15[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %119, %subview_15[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            } else {
              %78 = affine.min #map11(%64)
              %79 = affine.min #map12(%64)
              %80 = affine.min #map13(%64)
              %81 = arith.subi %75, %c1 : index
              %82 = arith.divui %81, %c8 : index
              %83 = arith.addi %82, %c1 : index
              %84 = arith.cmpi sgt, %75, %c0 : index
              %85 = arith.select %84, %83, %c0 : index
              %86 = arith.maxui %85, %c1 : index
              %87 = arith.subi %74, %72 : index
              %88 = arith.subi %86, %c1 : index
              %89 = arith.addi %87, %88 : index
              %90 = arith.divui %89, %86 : index
              scf.for %arg6 = %c0 to %75 step %c8 {
                %91 = arith.divui %arg6, %c8 : index
                %92 = arith.muli %91, %90 : index
                %93 = arith.addi %72, %92 : index
                %94 = arith.minui %93, %74 : index
                %95 = arith.addi %94, %90 : index
                %96 = arith.minui %95, %74 : index
                %97 = affine.min #map14(%75, %arg6)
                %98 = vector.create_mask %97 : vector<8xi1>
                %99 = arith.cmpi ult, %94, %96 : index
                %100 = arith.select %99, %94, %c0 : index
                %101 = arith.remui %100, %12 : index
                %102 = arith.divui %100, %12 : index
                %103 = arith.subi %96, %94 : index
                %104 = arith.minui %103, %c32 : index
                %105 = arith.subi %12, %101 : index
                %106 = arith.minui %104, %105 : index
                %107 = arith.muli %101, %c16 : index
                %108 = arith.minui %107, %9 : index
                %109 = arith.addi %101, %106 : index
                %110 = arith.muli %109, %c16 : index
                %111 = arith.minui %110, %9 : index
                %112 = arith.subi %111, %108 : index
                %113 = arith.muli %112, %c4 : index
                %114 = arith.divui %113, %c32 : index
                %115 = arith.addi %94, %106 : index
                scf.for %arg7 = %115 to %96 step %c1 {
                  %125 = arith.remui %arg7, %12 : index
                  %126 = arith.divui %arg7, %12 : index
                  %127 = arith.muli %125, %c16 : index
                  %128 = arith.minui %127, %9 : index
                  memref.prefetch %subview_8[%126, %128], read, locality<2>, data : memref<?x?xf32, strided<[?, 1], offset: ?>>
                }
                %116:4 = scf.for %arg7 = %c0 to %c64 step %c2 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %125 = arith.divui %arg7, %c2 : index
                  %126 = arith.muli %125, %114 : index
                  %127 = arith.divui %126, %c4 : index
                  %128 = arith.addi %108, %127 : index
                  memref.prefetch %subview_8[%102, %128], read, locality<2>, data : memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %subview_16 = memref.subview %subview_13[0, %arg7] [%64, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %129 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %130 = vector.transfer_read %alloc_5[%69, %arg7, %arg6], %cst_0, %98 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                  %131 = vector.broadcast %129 : f32 to vector<8xf32>
                  %132 = vector.fma %131, %130, %arg8 : vector<8xf32>
                  %133 = memref.load %subview_16[%78, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %134 = vector.broadcast %133 : f32 to vector<8xf32>
                  %135 = vector.fma %134, %130, %arg9 : vector<8xf32>
                  %136 = memref.load %subview_16[%79, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %137 = vector.broadcast %136 : f32 to vector<8xf32>
                  %138 = vector.fma %137, %130, %arg10 : vector<8xf32>
                  %139 = memref.load %subview_16[%80, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %140 = vector.broadcast %139 : f32 to vector<8xf32>
                  %141 = vector.fma %140, %130, %arg11 : vector<8xf32>
                  %142 = arith.addi %arg7, %c1 : index
                  %subview_17 = memref.subview %subview_13[0, %142] [%64, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %143 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %144 = affine.apply #map10(%arg7)
                  %145 = vector.transfer_read %alloc_5[%69, %144, %arg6], %cst_0, %98 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                  %146 = vector.broadcast %143 : f32 to vector<8xf32>
                  %147 = vector.fma %146, %145, %132 : vector<8xf32>
                  %148 = memref.load %subview_17[%78, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %149 = vector.broadcast %148 : f32 to vector<8xf32>
                  %150 = vector.fma %149, %145, %135 : vector<8xf32>
                  %151 = memref.load %subview_17[%79, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %152 = vector.broadcast %151 : f32 to vector<8xf32>
                  %153 = vector.fma %152, %145, %138 : vector<8xf32>
                  %154 = memref.load %subview_17[%80, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %155 = vector.broadcast %154 : f32 to vector<8xf32>
                  %156 = vector.fma %155, %145, %141 : vector<8xf32>
                  scf.yield %147, %150, %153, %156 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                }
                %117 = vector.transfer_read %subview_15[%c0, %arg6], %cst_0, %98 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %118 = arith.addf %117, %116#0 : vector<8xf32>
                %119 = vector.transfer_read %subview_15[%78, %arg6], %cst_0, %98 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %120 = arith.addf %119, %116#1 : vector<8xf32>
                %121 = vector.transfer_read %subview_15[%79, %arg6], %cst_0, %98 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %122 = arith.addf %121, %116#2 : vector<8xf32>
                %123 = vector.transfer_read %subview_15[%80, %arg6], %cst_0, %98 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %124 = arith.addf %123, %116#3 : vector<8xf32>
                vector.transfer_write %118, %subview_15[%c0, %arg6], %98 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %120, %subview_15[%78, %arg6], %98 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %122, %subview_15[%79, %arg6], %98 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %124, %subview_15[%80, %arg6], %98 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              }
            }
          }
        }
      }
    }
    memref.dealloc %alloc_5 : memref<16x64x24xf32>
    memref.dealloc %alloc_4 : memref<?x64xf32>
    %alloc_6 = memref.alloc(%dim) {alignment = 64 : i64} : memref<?x64xf32>
    %alloc_7 = memref.alloc() {alignment = 64 : i64} : memref<16x64x24xf32>
    scf.for %arg2 = %3 to %dim_2 step %c64 {
      %27 = affine.min #map15(%arg2)[%dim_2]
      %subview_8 = memref.subview %arg0[0, %arg2] [%dim, %27] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_9 = memref.subview %arg1[%arg2, 0] [%27, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_10 = memref.subview %alloc_6[0, 0] [%dim, %27] [1, 1] : memref<?x64xf32> to memref<?x?xf32, strided<[64, 1]>>
      linalg.copy ins(%subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_10 : memref<?x?xf32, strided<[64, 1]>>)
      scf.for %arg3 = %c0 to %dim_1 step %c384 {
        %28 = affine.min #map7(%arg3)[%dim_1]
        %subview_11 = memref.subview %subview_9[0, %arg3] [%27, %28] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_12 = memref.subview %alloc[0, %arg3] [%dim, %28] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %27 step %c8 {
          %29 = affine.min #map14(%27, %arg4)
          %subview_13 = memref.subview %subview_11[%arg4, 0] [%29, %28] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          scf.for %arg5 = %c0 to %28 step %c24 {
            %30 = affine.min #map8(%28, %arg5)
            %subview_14 = memref.subview %subview_13[0, %arg5] [%29, %30] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %31 = arith.divui %arg5, %c24 : index
            %subview_15 = memref.subview %alloc_7[%31, %arg4, 0] [1, %29, %30] [1, 1, 1] : memref<16x64x24xf32> to memref<?x?xf32, strided<[24, 1], offset: ?>>
            linalg.copy ins(%subview_14 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<?x?xf32, strided<[24, 1], offset: ?>>)
          }
        }
        scf.for %arg4 = %c0 to %dim step %c4 {
          %29 = affine.min #map9(%arg4)[%dim]
          %subview_13 = memref.subview %subview_10[%arg4, 0] [%29, %27] [1, 1] : memref<?x?xf32, strided<[64, 1]>> to memref<?x?xf32, strided<[64, 1], offset: ?>>
          %subview_14 = memref.subview %subview_12[%arg4, 0] [%29, %28] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %30 = arith.cmpi eq, %29, %c4 : index
          scf.for %arg5 = %c0 to %28 step %c24 {
            %31 = affine.min #map8(%28, %arg5)
            %subview_15 = memref.subview %subview_14[0, %arg5] [%29, %31] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %32 = arith.cmpi eq, %31, %c24 : index
            %33 = arith.andi %30, %32 : i1
            scf.if %33 {
              %34 = arith.cmpi sgt, %27, %c0 : index
              %35 = arith.select %34, %27, %c0 : index
              %36 = arith.remui %35, %c2 : index
              %37 = arith.subi %35, %36 : index
              %38 = arith.divui %arg5, %c24 : index
              %39:12 = scf.for %arg6 = %c0 to %37 step %c2 iter_args(%arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %subview_16 = memref.subview %subview_13[0, %arg6] [%29, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %65 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %66 = vector.transfer_read %alloc_7[%38, %arg6, %c0], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %67 = vector.broadcast %65 : f32 to vector<8xf32>
                %68 = vector.fma %67, %66, %arg7 : vector<8xf32>
                %69 = vector.transfer_read %alloc_7[%38, %arg6, %c8], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %70 = vector.fma %67, %69, %arg8 : vector<8xf32>
                %71 = vector.transfer_read %alloc_7[%38, %arg6, %c16], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %72 = vector.fma %67, %71, %arg9 : vector<8xf32>
                %73 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %74 = vector.broadcast %73 : f32 to vector<8xf32>
                %75 = vector.fma %74, %66, %arg10 : vector<8xf32>
                %76 = vector.fma %74, %69, %arg11 : vector<8xf32>
                %77 = vector.fma %74, %71, %arg12 : vector<8xf32>
                %78 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %79 = vector.broadcast %78 : f32 to vector<8xf32>
                %80 = vector.fma %79, %66, %arg13 : vector<8xf32>
                %81 = vector.fma %79, %69, %arg14 : vector<8xf32>
                %82 = vector.fma %79, %71, %arg15 : vector<8xf32>
                %83 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %84 = vector.broadcast %83 : f32 to vector<8xf32>
                %85 = vector.fma %84, %66, %arg16 : vector<8xf32>
                %86 = vector.fma %84, %69, %arg17 : vector<8xf32>
                %87 = vector.fma %84, %71, %arg18 : vector<8xf32>
                %88 = arith.addi %arg6, %c1 : index
                %subview_17 = memref.subview %subview_13[0, %88] [%29, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %89 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %90 = affine.apply #map10(%arg6)
                %91 = vector.transfer_read %alloc_7[%38, %90, %c0], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %92 = vector.broadcast %89 : f32 to vector<8xf32>
                %93 = vector.fma %92, %91, %68 : vector<8xf32>
                %94 = vector.transfer_read %alloc_7[%38, %90, %c8], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %95 = vector.fma %92, %94, %70 : vector<8xf32>
                %96 = vector.transfer_read %alloc_7[%38, %90, %c16], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %97 = vector.fma %92, %96, %72 : vector<8xf32>
                %98 = memref.load %subview_17[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %99 = vector.broadcast %98 : f32 to vector<8xf32>
                %100 = vector.fma %99, %91, %75 : vector<8xf32>
                %101 = vector.fma %99, %94, %76 : vector<8xf32>
                %102 = vector.fma %99, %96, %77 : vector<8xf32>
                %103 = memref.load %subview_17[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %104 = vector.broadcast %103 : f32 to vector<8xf32>
                %105 = vector.fma %104, %91, %80 : vector<8xf32>
                %106 = vector.fma %104, %94, %81 : vector<8xf32>
                %107 = vector.fma %104, %96, %82 : vector<8xf32>
                %108 = memref.load %subview_17[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %109 = vector.broadcast %108 : f32 to vector<8xf32>
                %110 = vector.fma %109, %91, %85 : vector<8xf32>
                %111 = vector.fma %109, %94, %86 : vector<8xf32>
                %112 = vector.fma %109, %96, %87 : vector<8xf32>
                scf.yield %93, %95, %97, %100, %101, %102, %105, %106, %107, %110, %111, %112 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
              }
              %40:12 = scf.for %arg6 = %37 to %27 step %c1 iter_args(%arg7 = %39#0, %arg8 = %39#1, %arg9 = %39#2, %arg10 = %39#3, %arg11 = %39#4, %arg12 = %39#5, %arg13 = %39#6, %arg14 = %39#7, %arg15 = %39#8, %arg16 = %39#9, %arg17 = %39#10, %arg18 = %39#11) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %subview_16 = memref.subview %subview_13[0, %arg6] [%29, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %65 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %66 = vector.transfer_read %alloc_7[%38, %arg6, %c0], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %67 = vector.broadcast %65 : f32 to vector<8xf32>
                %68 = vector.fma %67, %66, %arg7 : vector<8xf32>
                %69 = vector.transfer_read %alloc_7[%38, %arg6, %c8], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %70 = vector.fma %67, %69, %arg8 : vector<8xf32>
                %71 = vector.transfer_read %alloc_7[%38, %arg6, %c16], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %72 = vector.fma %67, %71, %arg9 : vector<8xf32>
                %73 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %74 = vector.broadcast %73 : f32 to vector<8xf32>
                %75 = vector.fma %74, %66, %arg10 : vector<8xf32>
                %76 = vector.fma %74, %69, %arg11 : vector<8xf32>
                %77 = vector.fma %74, %71, %arg12 : vector<8xf32>
                %78 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %79 = vector.broadcast %78 : f32 to vector<8xf32>
                %80 = vector.fma %79, %66, %arg13 : vector<8xf32>
                %81 = vector.fma %79, %69, %arg14 : vector<8xf32>
                %82 = vector.fma %79, %71, %arg15 : vector<8xf32>
                %83 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %84 = vector.broadcast %83 : f32 to vector<8xf32>
                %85 = vector.fma %84, %66, %arg16 : vector<8xf32>
                %86 = vector.fma %84, %69, %arg17 : vector<8xf32>
                %87 = vector.fma %84, %71, %arg18 : vector<8xf32>
                scf.yield %68, %70, %72, %75, %76, %77, %80, %81, %82, %85, %86, %87 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
              }
              %41 = vector.transfer_read %subview_15[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %42 = arith.addf %41, %40#0 : vector<8xf32>
              %43 = vector.transfer_read %subview_15[%c0, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %44 = arith.addf %43, %40#1 : vector<8xf32>
              %45 = vector.transfer_read %subview_15[%c0, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %46 = arith.addf %45, %40#2 : vector<8xf32>
              %47 = vector.transfer_read %subview_15[%c1, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %48 = arith.addf %47, %40#3 : vector<8xf32>
              %49 = vector.transfer_read %subview_15[%c1, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %50 = arith.addf %49, %40#4 : vector<8xf32>
              %51 = vector.transfer_read %subview_15[%c1, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %52 = arith.addf %51, %40#5 : vector<8xf32>
              %53 = vector.transfer_read %subview_15[%c2, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %54 = arith.addf %53, %40#6 : vector<8xf32>
              %55 = vector.transfer_read %subview_15[%c2, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %56 = arith.addf %55, %40#7 : vector<8xf32>
              %57 = vector.transfer_read %subview_15[%c2, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %58 = arith.addf %57, %40#8 : vector<8xf32>
              %59 = vector.transfer_read %subview_15[%c3, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %60 = arith.addf %59, %40#9 : vector<8xf32>
              %61 = vector.transfer_read %subview_15[%c3, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %62 = arith.addf %61, %40#10 : vector<8xf32>
              %63 = vector.transfer_read %subview_15[%c3, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %64 = arith.addf %63, %40#11 : vector<8xf32>
              vector.transfer_write %42, %subview_15[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %44, %subview_15[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %46, %subview_15[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %48, %subview_15[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %50, %subview_15[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %52, %subview_15[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %54, %subview_15[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %56, %subview_15[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %58, %subview_15[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %60, %subview_15[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %62, %subview_15[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %64, %subview_15[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            } else {
              %34 = affine.min #map11(%29)
              %35 = affine.min #map12(%29)
              %36 = affine.min #map13(%29)
              %37 = arith.cmpi sgt, %27, %c0 : index
              %38 = arith.select %37, %27, %c0 : index
              %39 = arith.remui %38, %c2 : index
              %40 = arith.subi %38, %39 : index
              %41 = arith.divui %arg5, %c24 : index
              scf.for %arg6 = %c0 to %31 step %c8 {
                %42 = affine.min #map14(%31, %arg6)
                %43 = vector.create_mask %42 : vector<8xi1>
                %44:4 = scf.for %arg7 = %c0 to %40 step %c2 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %subview_16 = memref.subview %subview_13[0, %arg7] [%29, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %54 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %55 = vector.transfer_read %alloc_7[%41, %arg7, %arg6], %cst_0, %43 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                  %56 = vector.broadcast %54 : f32 to vector<8xf32>
                  %57 = vector.fma %56, %55, %arg8 : vector<8xf32>
                  %58 = memref.load %subview_16[%34, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %59 = vector.broadcast %58 : f32 to vector<8xf32>
                  %60 = vector.fma %59, %55, %arg9 : vector<8xf32>
                  %61 = memref.load %subview_16[%35, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %62 = vector.broadcast %61 : f32 to vector<8xf32>
                  %63 = vector.fma %62, %55, %arg10 : vector<8xf32>
                  %64 = memref.load %subview_16[%36, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %65 = vector.broadcast %64 : f32 to vector<8xf32>
                  %66 = vector.fma %65, %55, %arg11 : vector<8xf32>
                  %67 = arith.addi %arg7, %c1 : index
                  %subview_17 = memref.subview %subview_13[0, %67] [%29, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %68 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %69 = affine.apply #map10(%arg7)
                  %70 = vector.transfer_read %alloc_7[%41, %69, %arg6], %cst_0, %43 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                  %71 = vector.broadcast %68 : f32 to vector<8xf32>
                  %72 = vector.fma %71, %70, %57 : vector<8xf32>
                  %73 = memref.load %subview_17[%34, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %74 = vector.broadcast %73 : f32 to vector<8xf32>
                  %75 = vector.fma %74, %70, %60 : vector<8xf32>
                  %76 = memref.load %subview_17[%35, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %77 = vector.broadcast %76 : f32 to vector<8xf32>
                  %78 = vector.fma %77, %70, %63 : vector<8xf32>
                  %79 = memref.load %subview_17[%36, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %80 = vector.broadcast %79 : f32 to vector<8xf32>
                  %81 = vector.fma %80, %70, %66 : vector<8xf32>
                  scf.yield %72, %75, %78, %81 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                }
                %45:4 = scf.for %arg7 = %40 to %27 step %c1 iter_args(%arg8 = %44#0, %arg9 = %44#1, %arg10 = %44#2, %arg11 = %44#3) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %subview_16 = memref.subview %subview_13[0, %arg7] [%29, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %54 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %55 = vector.transfer_read %alloc_7[%41, %arg7, %arg6], %cst_0, %43 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                  %56 = vector.broadcast %54 : f32 to vector<8xf32>
                  %57 = vector.fma %56, %55, %arg8 : vector<8xf32>
                  %58 = memref.load %subview_16[%34, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %59 = vector.broadcast %58 : f32 to vector<8xf32>
                  %60 = vector.fma %59, %55, %arg9 : vector<8xf32>
                  %61 = memref.load %subview_16[%35, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %62 = vector.broadcast %61 : f32 to vector<8xf32>
                  %63 = vector.fma %62, %55, %arg10 : vector<8xf32>
                  %64 = memref.load %subview_16[%36, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %65 = vector.broadcast %64 : f32 to vector<8xf32>
                  %66 = vector.fma %65, %55, %arg11 : vector<8xf32>
                  scf.yield %57, %60, %63, %66 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                }
                %46 = vector.transfer_read %subview_15[%c0, %arg6], %cst_0, %43 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %47 = arith.addf %46, %45#0 : vector<8xf32>
                %48 = vector.transfer_read %subview_15[%34, %arg6], %cst_0, %43 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %49 = arith.addf %48, %45#1 : vector<8xf32>
                %50 = vector.transfer_read %subview_15[%35, %arg6], %cst_0, %43 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %51 = arith.addf %50, %45#2 : vector<8xf32>
                %52 = vector.transfer_read %subview_15[%36, %arg6], %cst_0, %43 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %53 = arith.addf %52, %45#3 : vector<8xf32>
                vector.transfer_write %47, %subview_15[%c0, %arg6], %43 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %49, %subview_15[%34, %arg6], %43 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %51, %subview_15[%35, %arg6], %43 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %53, %subview_15[%36, %arg6], %43 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              }
            }
          }
        }
      }
    }
    memref.dealloc %alloc_7 : memref<16x64x24xf32>
    memref.dealloc %alloc_6 : memref<?x64xf32>
    return %alloc : memref<?x?xf32>
  }
}
