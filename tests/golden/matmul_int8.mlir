// Written by `make golden`: schedules/matmul_int8.sched on kernels/matmul_int8.mlir for cpu
#map = affine_map<()[s0] -> (s0 - 1)>
#map1 = affine_map<()[s0] -> (s0 + 126)>
#map2 = affine_map<()[s0] -> (1, s0)>
#map3 = affine_map<(d0)[s0] -> (s0, d0 + 64)>
#map4 = affine_map<(d0, d1) -> (0, d0 - d1)>
#map5 = affine_map<(d0, d1) -> (0, 1, d0 - d1)>
#map6 = affine_map<(d0)[s0] -> (s0, d0)>
#map7 = affine_map<(d0)[s0] -> (-d0 + s0, 96)>
#map8 = affine_map<(d0, d1) -> (24, d0 - d1)>
#map9 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map10 = affine_map<(d0)[s0] -> (-d0 + s0, 4)>
#map11 = affine_map<(d0) -> (d0 + 1)>
#map12 = affine_map<(d0) -> (1, d0 - 1)>
#map13 = affine_map<(d0) -> (2, d0 - 1)>
#map14 = affine_map<(d0) -> (3, d0 - 1)>
#map15 = affine_map<(d0)[s0] -> (-d0 + s0, 64)>
module {
  func.func @matmul_int8(%arg0: memref<?x?xf32>, %arg1: memref<?x?xi8>, %arg2: memref<?xf32>) -> memref<?x?xf32> {
    %c32 = arith.constant 32 : index
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c0_i8 = arith.constant 0 : i8
    %c16 = arith.constant 16 : index
    %c8 = arith.constant 8 : index
    %c24 = arith.constant 24 : index
    %c96 = arith.constant 96 : index
    %c64 = arith.constant 64 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_1 = memref.dim %arg1, %c1 : memref<?x?xi8>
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
    %dim_3 = memref.dim %arg1, %c0 : memref<?x?xi8>
    %9 = affine.apply #map()[%dim_1]
    %10 = affine.apply #map1()[%dim_1]
    %11 = arith.divui %10, %c64 : index
    %12 = affine.max #map2()[%11]
    %alloc_4 = memref.alloc(%dim) {alignment = 64 : i64} : memref<?x64xf32>
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<4x64x24xf32>
    %subview = memref.subview %alloc_4[0, 0] [%dim, 64] [1, 1] : memref<?x64xf32> to memref<?x64xf32, strided<[64, 1]>>
    %13 = arith.subi %dim_1, %c1 : index
    %14 = arith.divui %13, %c96 : index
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
    scf.for %arg3 = %c0 to %3 step %c64 {
      %27 = arith.divui %arg3, %c64 : index
      %28 = arith.addi %27, %c1 : index
      %29 = arith.cmpi ult, %28, %8 : index
      %30 = arith.select %29, %28, %27 : index
      %31 = arith.muli %30, %c64 : index
      %32 = affine.min #map3(%31)[%dim_3]
      %33 = affine.max #map4(%32, %31)
      %subview_8 = memref.subview %arg1[%31, 0] [%33, %dim_1] [1, 1] : memref<?x?xi8> to memref<?x?xi8, strided<[?, 1], offset: ?>>
      %34 = affine.max #map5(%32, %31)
      %35 = affine.min #map6(%33)[%dim_1]
      %36 = arith.cmpi sgt, %35, %c0 : index
      %37 = arith.andi %29, %36 : i1
      %38 = arith.muli %12, %34 : index
      %39 = arith.select %37, %38, %c0 : index
      %subview_9 = memref.subview %arg0[0, %arg3] [%dim, 64] [1, 1] : memref<?x?xf32> to memref<?x64xf32, strided<[?, 1], offset: ?>>
      linalg.copy ins(%subview_9 : memref<?x64xf32, strided<[?, 1], offset: ?>>) outs(%subview : memref<?x64xf32, strided<[64, 1]>>)
      %40 = arith.addi %39, %19 : index
      %41 = arith.divui %40, %18 : index
      scf.for %arg4 = %c0 to %dim_1 step %c96 {
        %42 = arith.divui %arg4, %c96 : index
        %43 = arith.muli %42, %41 : index
        %44 = arith.minui %43, %39 : index
        %45 = arith.addi %44, %41 : index
        %46 = arith.minui %45, %39 : index
        %47 = affine.min #map7(%arg4)[%dim_1]
        %subview_10 = memref.subview %alloc[0, %arg4] [%dim, %47] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_11 = memref.subview %arg1[%arg3, %arg4] [64, %47] [1, 1] : memref<?x?xi8> to memref<64x?xi8, strided<[?, 1], offset: ?>>
        %subview_12 = memref.subview %arg2[%arg4] [%47] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
        scf.for %arg5 = %c0 to %47 step %c24 {
          %58 = affine.min #map8(%47, %arg5)
          %subview_13 = memref.subview %subview_11[0, %arg5] [64, %58] [1, 1] : memref<64x?xi8, strided<[?, 1], offset: ?>> to memref<64x?xi8, strided<[?, 1], offset: ?>>
          %subview_14 = memref.subview %subview_12[%arg5] [%58] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
          %59 = arith.cmpi eq, %58, %c24 : index
          scf.for %arg6 = %c0 to %c64 step %c1 {
            %subview_15 = memref.subview %subview_13[%arg6, 0] [1, %58] [1, 1] : memref<64x?xi8, strided<[?, 1], offset: ?>> to memref<1x?xi8, strided<[?, 1], offset: ?>>
            scf.if %59 {
              %60 = vector.transfer_read %subview_15[%c0, %c0], %c0_i8 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
              %61 = vector.transfer_read %subview_14[%c0], %cst_0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %62 = arith.sitofp %60 : vector<8xi8> to vector<8xf32>
              %63 = arith.mulf %62, %61 : vector<8xf32>
              %64 = vector.transfer_read %subview_15[%c0, %c8], %c0_i8 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
              %65 = vector.transfer_read %subview_14[%c8], %cst_0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %66 = arith.sitofp %64 : vector<8xi8> to vector<8xf32>
              %67 = arith.mulf %66, %65 : vector<8xf32>
              %68 = vector.transfer_read %subview_15[%c0, %c16], %c0_i8 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
              %69 = vector.transfer_read %subview_14[%c16], %cst_0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %70 = arith.sitofp %68 : vector<8xi8> to vector<8xf32>
              %71 = arith.mulf %70, %69 : vector<8xf32>
              %72 = arith.divui %arg5, %c24 : index
              vector.transfer_write %63, %alloc_5[%72, %arg6, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
              vector.transfer_write %67, %alloc_5[%72, %arg6, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
              vector.transfer_write %71, %alloc_5[%72, %arg6, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
            } else {
              %60 = arith.divui %arg5, %c24 : index
              scf.for %arg7 = %c0 to %58 step %c8 {
                %61 = affine.min #map9(%58, %arg7)
                %62 = vector.create_mask %61 : vector<8xi1>
                %63 = vector.transfer_read %subview_15[%c0, %arg7], %c0_i8, %62 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
                %64 = vector.transfer_read %subview_14[%arg7], %cst_0, %62 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
                %65 = arith.sitofp %63 : vector<8xi8> to vector<8xf32>
                %66 = arith.mulf %65, %64 : vector<8xf32>
                vector.transfer_write %66, %alloc_5[%60, %arg6, %arg7], %62 {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
              }
            }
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
        scf.for %arg5 = %c0 to %dim step %c4 {
          %58 = arith.divui %arg5, %c4 : index
          %59 = arith.muli %58, %50 : index
          %60 = arith.addi %44, %59 : index
          %61 = arith.minui %60, %46 : index
          %62 = arith.addi %61, %50 : index
          %63 = arith.minui %62, %46 : index
          %64 = affine.min #map10(%arg5)[%dim]
          %subview_13 = memref.subview %subview[%arg5, 0] [%64, 64] [1, 1] : memref<?x64xf32, strided<[64, 1]>> to memref<?x64xf32, strided<[64, 1], offset: ?>>
          %subview_14 = memref.subview %subview_10[%arg5, 0] [%64, %47] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %65 = arith.cmpi eq, %64, %c4 : index
          %66 = arith.subi %63, %61 : index
          %67 = arith.addi %66, %57 : index
          %68 = arith.divui %67, %56 : index
          scf.for %arg6 = %c0 to %47 step %c24 {
            %69 = arith.divui %arg6, %c24 : index
            %70 = arith.muli %69, %68 : index
            %71 = arith.addi %61, %70 : index
            %72 = arith.minui %71, %63 : index
            %73 = arith.addi %72, %68 : index
            %74 = arith.minui %73, %63 : index
            %75 = affine.min #map8(%47, %arg6)
            %subview_15 = memref.subview %subview_14[0, %arg6] [%64, %75] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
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
              %86 = arith.muli %80, %c64 : index
              %87 = arith.minui %86, %9 : index
              %88 = arith.addi %80, %85 : index
              %89 = arith.muli %88, %c64 : index
              %90 = arith.minui %89, %9 : index
              %91 = arith.subi %90, %87 : index
              %92 = arith.divui %91, %c32 : index
              %93 = arith.addi %72, %85 : index
              scf.for %arg7 = %93 to %74 step %c1 {
                %119 = arith.remui %arg7, %12 : index
                %120 = arith.divui %arg7, %12 : index
                %121 = arith.muli %119, %c64 : index
                %122 = arith.minui %121, %9 : index
                memref.prefetch %subview_8[%120, %122], read, locality<2>, data : memref<?x?xi8, strided<[?, 1], offset: ?>>
              }
              %94:12 = scf.for %arg7 = %c0 to %c64 step %c2 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst, %arg19 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %119 = arith.divui %arg7, %c2 : index
                %120 = arith.muli %119, %92 : index
                %121 = arith.addi %87, %120 : index
                memref.prefetch %subview_8[%81, %121], read, locality<2>, data : memref<?x?xi8, strided<[?, 1], offset: ?>>
                %subview_16 = memref.subview %subview_13[0, %arg7] [%64, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %122 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %123 = vector.transfer_read %alloc_5[%69, %arg7, %c0], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %124 = vector.broadcast %122 : f32 to vector<8xf32>
                %125 = vector.fma %124, %123, %arg8 : vector<8xf32>
                %126 = vector.transfer_read %alloc_5[%69, %arg7, %c8], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %127 = vector.fma %124, %126, %arg9 : vector<8xf32>
                %128 = vector.transfer_read %alloc_5[%69, %arg7, %c16], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %129 = vector.fma %124, %128, %arg10 : vector<8xf32>
                %130 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %131 = vector.broadcast %130 : f32 to vector<8xf32>
                %132 = vector.fma %131, %123, %arg11 : vector<8xf32>
                %133 = vector.fma %131, %126, %arg12 : vector<8xf32>
                %134 = vector.fma %131, %128, %arg13 : vector<8xf32>
                %135 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %136 = vector.broadcast %135 : f32 to vector<8xf32>
                %137 = vector.fma %136, %123, %arg14 : vector<8xf32>
                %138 = vector.fma %136, %126, %arg15 : vector<8xf32>
                %139 = vector.fma %136, %128, %arg16 : vector<8xf32>
                %140 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %141 = vector.broadcast %140 : f32 to vector<8xf32>
                %142 = vector.fma %141, %123, %arg17 : vector<8xf32>
                %143 = vector.fma %141, %126, %arg18 : vector<8xf32>
                %144 = vector.fma %141, %128, %arg19 : vector<8xf32>
                %145 = arith.addi %arg7, %c1 : index
                %subview_17 = memref.subview %subview_13[0, %145] [%64, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %146 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %147 = affine.apply #map11(%arg7)
                %148 = vector.transfer_read %alloc_5[%69, %147, %c0], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %149 = vector.broadcast %146 : f32 to vector<8xf32>
                %150 = vector.fma %149, %148, %125 : vector<8xf32>
                %151 = vector.transfer_read %alloc_5[%69, %147, %c8], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %152 = vector.fma %149, %151, %127 : vector<8xf32>
                %153 = vector.transfer_read %alloc_5[%69, %147, %c16], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %154 = vector.fma %149, %153, %129 : vector<8xf32>
                %155 = memref.load %subview_17[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %156 = vector.broadcast %155 : f32 to vector<8xf32>
                %157 = vector.fma %156, %148, %132 : vector<8xf32>
                %158 = vector.fma %156, %151, %133 : vector<8xf32>
                %159 = vector.fma %156, %153, %134 : vector<8xf32>
                %160 = memref.load %subview_17[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %161 = vector.broadcast %160 : f32 to vector<8xf32>
                %162 = vector.fma %161, %148, %137 : vector<8xf32>
                %163 = vector.fma %161, %151, %138 : vector<8xf32>
                %164 = vector.fma %161, %153, %139 : vector<8xf32>
                %165 = memref.load %subview_17[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %166 = vector.broadcast %165 : f32 to vector<8xf32>
                %167 = vector.fma %166, %148, %142 : vector<8xf32>
                %168 = vector.fma %166, %151, %143 : vector<8xf32>
                %169 = vector.fma %166, %153, %144 : vector<8xf32>
                scf.yield %150, %152, %154, %157, %158, %159, %162, %163, %164, %167, %168, %169 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
              }
              %95 = vector.transfer_read %subview_15[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %96 = arith.addf %95, %94#0 : vector<8xf32>
              %97 = vector.transfer_read %subview_15[%c0, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %98 = arith.addf %97, %94#1 : vector<8xf32>
              %99 = vector.transfer_read %subview_15[%c0, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %100 = arith.addf %99, %94#2 : vector<8xf32>
              %101 = vector.transfer_read %subview_15[%c1, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %102 = arith.addf %101, %94#3 : vector<8xf32>
              %103 = vector.transfer_read %subview_15[%c1, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %104 = arith.addf %103, %94#4 : vector<8xf32>
              %105 = vector.transfer_read %subview_15[%c1, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %106 = arith.addf %105, %94#5 : vector<8xf32>
              %107 = vector.transfer_read %subview_15[%c2, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %108 = arith.addf %107, %94#6 : vector<8xf32>
              %109 = vector.transfer_read %subview_15[%c2, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %110 = arith.addf %109, %94#7 : vector<8xf32>
              %111 = vector.transfer_read %subview_15[%c2, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %112 = arith.addf %111, %94#8 : vector<8xf32>
              %113 = vector.transfer_read %subview_15[%c3, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %114 = arith.addf %113, %94#9 : vector<8xf32>
              %115 = vector.transfer_read %subview_15[%c3, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %116 = arith.addf %115, %94#10 : vector<8xf32>
              %117 = vector.transfer_read %subview_15[%c3, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %118 = arith.addf %117, %94#11 : vector<8xf32>
              vector.transfer_write %96, %subview_15[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %98, %subview_15[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %100, %subview_15[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %102, %subview_15[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %104, %subview_15[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %106, %subview_15[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %108, %subview_15[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %110, %subview_15[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %112, %subview_15[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %114, %subview_15[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %116, %subview_15[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %118, %subview_15[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            } else {
              %78 = affine.min #map12(%64)
              %79 = affine.min #map13(%64)
              %80 = affine.min #map14(%64)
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
              scf.for %arg7 = %c0 to %75 step %c8 {
                %91 = arith.divui %arg7, %c8 : index
                %92 = arith.muli %91, %90 : index
                %93 = arith.addi %72, %92 : index
                %94 = arith.minui %93, %74 : index
                %95 = arith.addi %94, %90 : index
                %96 = arith.minui %95, %74 : index
                %97 = affine.min #map9(%75, %arg7)
                %98 = vector.create_mask %97 : vector<8xi1>
                %99 = arith.cmpi ult, %94, %96 : index
                %100 = arith.select %99, %94, %c0 : index
                %101 = arith.remui %100, %12 : index
                %102 = arith.divui %100, %12 : index
                %103 = arith.subi %96, %94 : index
                %104 = arith.minui %103, %c32 : index
                %105 = arith.subi %12, %101 : index
                %106 = arith.minui %104, %105 : index
                %107 = arith.muli %101, %c64 : index
                %108 = arith.minui %107, %9 : index
                %109 = arith.addi %101, %106 : index
                %110 = arith.muli %109, %c64 : index
                %111 = arith.minui %110, %9 : index
                %112 = arith.subi %111, %108 : index
                %113 = arith.divui %112, %c32 : index
                %114 = arith.addi %94, %106 : index
                scf.for %arg8 = %114 to %96 step %c1 {
                  %124 = arith.remui %arg8, %12 : index
                  %125 = arith.divui %arg8, %12 : index
                  %126 = arith.muli %124, %c64 : index
                  %127 = arith.minui %126, %9 : index
                  memref.prefetch %subview_8[%125, %127], read, locality<2>, data : memref<?x?xi8, strided<[?, 1], offset: ?>>
                }
                %115:4 = scf.for %arg8 = %c0 to %c64 step %c2 iter_args(%arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %124 = arith.divui %arg8, %c2 : index
                  %125 = arith.muli %124, %113 : index
                  %126 = arith.addi %108, %125 : index
                  memref.prefetch %subview_8[%102, %126], read, locality<2>, data : memref<?x?xi8, strided<[?, 1], offset: ?>>
                  %subview_16 = memref.subview %subview_13[0, %arg8] [%64, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %127 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %128 = vector.transfer_read %alloc_5[%69, %arg8, %arg7], %cst_0, %98 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                  %129 = vector.broadcast %127 : f32 to vector<8xf32>
                  %130 = vector.fma %129, %128, %arg9 : vector<8xf32>
                  %131 = memref.load %subview_16[%78, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %132 = vector.broadcast %131 : f32 to vector<8xf32>
                  %133 = vector.fma %132, %128, %arg10 : vector<8xf32>
                  %134 = memref.load %subview_16[%79, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %135 = vector.broadcast %134 : f32 to vector<8xf32>
                  %136 = vector.fma %135, %128, %arg11 : vector<8xf32>
                  %137 = memref.load %subview_16[%80, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %138 = vector.broadcast %137 : f32 to vector<8xf32>
                  %139 = vector.fma %138, %128, %arg12 : vector<8xf32>
                  %140 = arith.addi %arg8, %c1 : index
                  %subview_17 = memref.subview %subview_13[0, %140] [%64, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %141 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %142 = affine.apply #map11(%arg8)
                  %143 = vector.transfer_read %alloc_5[%69, %142, %arg7], %cst_0, %98 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                  %144 = vector.broadcast %141 : f32 to vector<8xf32>
                  %145 = vector.fma %144, %143, %130 : vector<8xf32>
                  %146 = memref.load %subview_17[%78, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %147 = vector.broadcast %146 : f32 to vector<8xf32>
                  %148 = vector.fma %147, %143, %133 : vector<8xf32>
                  %149 = memref.load %subview_17[%79, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %150 = vector.broadcast %149 : f32 to vector<8xf32>
                  %151 = vector.fma %150, %143, %136 : vector<8xf32>
                  %152 = memref.load %subview_17[%80, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %153 = vector.broadcast %152 : f32 to vector<8xf32>
                  %154 = vector.fma %153, %143, %139 : vector<8xf32>
                  scf.yield %145, %148, %151, %154 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                }
                %116 = vector.transfer_read %subview_15[%c0, %arg7], %cst_0, %98 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %117 = arith.addf %116, %115#0 : vector<8xf32>
                %118 = vector.transfer_read %subview_15[%78, %arg7], %cst_0, %98 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %119 = arith.addf %118, %115#1 : vector<8xf32>
                %120 = vector.transfer_read %subview_15[%79, %arg7], %cst_0, %98 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %121 = arith.addf %120, %115#2 : vector<8xf32>
                %122 = vector.transfer_read %subview_15[%80, %arg7], %cst_0, %98 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %123 = arith.addf %122, %115#3 : vector<8xf32>
                vector.transfer_write %117, %subview_15[%c0, %arg7], %98 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %119, %subview_15[%78, %arg7], %98 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %121, %subview_15[%79, %arg7], %98 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %123, %subview_15[%80, %arg7], %98 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              }
            }
          }
        }
      }
    }
    memref.dealloc %alloc_5 : memref<4x64x24xf32>
    memref.dealloc %alloc_4 : memref<?x64xf32>
    %alloc_6 = memref.alloc(%dim) {alignment = 64 : i64} : memref<?x64xf32>
    %alloc_7 = memref.alloc() {alignment = 64 : i64} : memref<4x64x24xf32>
    scf.for %arg3 = %3 to %dim_2 step %c64 {
      %27 = affine.min #map15(%arg3)[%dim_2]
      %subview_8 = memref.subview %arg0[0, %arg3] [%dim, %27] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_9 = memref.subview %alloc_6[0, 0] [%dim, %27] [1, 1] : memref<?x64xf32> to memref<?x?xf32, strided<[64, 1]>>
      linalg.copy ins(%subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_9 : memref<?x?xf32, strided<[64, 1]>>)
      scf.for %arg4 = %c0 to %dim_1 step %c96 {
        %28 = affine.min #map7(%arg4)[%dim_1]
        %subview_10 = memref.subview %alloc[0, %arg4] [%dim, %28] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_11 = memref.subview %arg1[%arg3, %arg4] [%27, %28] [1, 1] : memref<?x?xi8> to memref<?x?xi8, strided<[?, 1], offset: ?>>
        %subview_12 = memref.subview %arg2[%arg4] [%28] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
        scf.for %arg5 = %c0 to %28 step %c24 {
          %29 = affine.min #map8(%28, %arg5)
          %subview_13 = memref.subview %subview_11[0, %arg5] [%27, %29] [1, 1] : memref<?x?xi8, strided<[?, 1], offset: ?>> to memref<?x?xi8, strided<[?, 1], offset: ?>>
          %subview_14 = memref.subview %subview_12[%arg5] [%29] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
          %30 = arith.cmpi eq, %29, %c24 : index
          scf.for %arg6 = %c0 to %27 step %c1 {
            %subview_15 = memref.subview %subview_13[%arg6, 0] [1, %29] [1, 1] : memref<?x?xi8, strided<[?, 1], offset: ?>> to memref<1x?xi8, strided<[?, 1], offset: ?>>
            scf.if %30 {
              %31 = vector.transfer_read %subview_15[%c0, %c0], %c0_i8 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
              %32 = vector.transfer_read %subview_14[%c0], %cst_0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %33 = arith.sitofp %31 : vector<8xi8> to vector<8xf32>
              %34 = arith.mulf %33, %32 : vector<8xf32>
              %35 = vector.transfer_read %subview_15[%c0, %c8], %c0_i8 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
              %36 = vector.transfer_read %subview_14[%c8], %cst_0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %37 = arith.sitofp %35 : vector<8xi8> to vector<8xf32>
              %38 = arith.mulf %37, %36 : vector<8xf32>
              %39 = vector.transfer_read %subview_15[%c0, %c16], %c0_i8 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
              %40 = vector.transfer_read %subview_14[%c16], %cst_0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %41 = arith.sitofp %39 : vector<8xi8> to vector<8xf32>
              %42 = arith.mulf %41, %40 : vector<8xf32>
              %43 = arith.divui %arg5, %c24 : index
              vector.transfer_write %34, %alloc_7[%43, %arg6, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
              vector.transfer_write %38, %alloc_7[%43, %arg6, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
              vector.transfer_write %42, %alloc_7[%43, %arg6, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
            } else {
              %31 = arith.divui %arg5, %c24 : index
              scf.for %arg7 = %c0 to %29 step %c8 {
                %32 = affine.min #map9(%29, %arg7)
                %33 = vector.create_mask %32 : vector<8xi1>
                %34 = vector.transfer_read %subview_15[%c0, %arg7], %c0_i8, %33 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
                %35 = vector.transfer_read %subview_14[%arg7], %cst_0, %33 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
                %36 = arith.sitofp %34 : vector<8xi8> to vector<8xf32>
                %37 = arith.mulf %36, %35 : vector<8xf32>
                vector.transfer_write %37, %alloc_7[%31, %arg6, %arg7], %33 {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
              }
            }
          }
        }
        scf.for %arg5 = %c0 to %dim step %c4 {
          %29 = affine.min #map10(%arg5)[%dim]
          %subview_13 = memref.subview %subview_9[%arg5, 0] [%29, %27] [1, 1] : memref<?x?xf32, strided<[64, 1]>> to memref<?x?xf32, strided<[64, 1], offset: ?>>
          %subview_14 = memref.subview %subview_10[%arg5, 0] [%29, %28] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %30 = arith.cmpi eq, %29, %c4 : index
          scf.for %arg6 = %c0 to %28 step %c24 {
            %31 = affine.min #map8(%28, %arg6)
            %subview_15 = memref.subview %subview_14[0, %arg6] [%29, %31] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %32 = arith.cmpi eq, %31, %c24 : index
            %33 = arith.andi %30, %32 : i1
            scf.if %33 {
              %34 = arith.cmpi sgt, %27, %c0 : index
              %35 = arith.select %34, %27, %c0 : index
              %36 = arith.remui %35, %c2 : index
              %37 = arith.subi %35, %36 : index
              %38 = arith.divui %arg6, %c24 : index
              %39:12 = scf.for %arg7 = %c0 to %37 step %c2 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst, %arg19 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %subview_16 = memref.subview %subview_13[0, %arg7] [%29, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %65 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %66 = vector.transfer_read %alloc_7[%38, %arg7, %c0], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %67 = vector.broadcast %65 : f32 to vector<8xf32>
                %68 = vector.fma %67, %66, %arg8 : vector<8xf32>
                %69 = vector.transfer_read %alloc_7[%38, %arg7, %c8], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %70 = vector.fma %67, %69, %arg9 : vector<8xf32>
                %71 = vector.transfer_read %alloc_7[%38, %arg7, %c16], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %72 = vector.fma %67, %71, %arg10 : vector<8xf32>
                %73 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %74 = vector.broadcast %73 : f32 to vector<8xf32>
                %75 = vector.fma %74, %66, %arg11 : vector<8xf32>
                %76 = vector.fma %74, %69, %arg12 : vector<8xf32>
                %77 = vector.fma %74, %71, %arg13 : vector<8xf32>
                %78 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %79 = vector.broadcast %78 : f32 to vector<8xf32>
                %80 = vector.fma %79, %66, %arg14 : vector<8xf32>
                %81 = vector.fma %79, %69, %arg15 : vector<8xf32>
                %82 = vector.fma %79, %71, %arg16 : vector<8xf32>
                %83 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %84 = vector.broadcast %83 : f32 to vector<8xf32>
                %85 = vector.fma %84, %66, %arg17 : vector<8xf32>
                %86 = vector.fma %84, %69, %arg18 : vector<8xf32>
                %87 = vector.fma %84, %71, %arg19 : vector<8xf32>
                %88 = arith.addi %arg7, %c1 : index
                %subview_17 = memref.subview %subview_13[0, %88] [%29, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %89 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %90 = affine.apply #map11(%arg7)
                %91 = vector.transfer_read %alloc_7[%38, %90, %c0], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %92 = vector.broadcast %89 : f32 to vector<8xf32>
                %93 = vector.fma %92, %91, %68 : vector<8xf32>
                %94 = vector.transfer_read %alloc_7[%38, %90, %c8], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %95 = vector.fma %92, %94, %70 : vector<8xf32>
                %96 = vector.transfer_read %alloc_7[%38, %90, %c16], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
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
              %40:12 = scf.for %arg7 = %37 to %27 step %c1 iter_args(%arg8 = %39#0, %arg9 = %39#1, %arg10 = %39#2, %arg11 = %39#3, %arg12 = %39#4, %arg13 = %39#5, %arg14 = %39#6, %arg15 = %39#7, %arg16 = %39#8, %arg17 = %39#9, %arg18 = %39#10, %arg19 = %39#11) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %subview_16 = memref.subview %subview_13[0, %arg7] [%29, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %65 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %66 = vector.transfer_read %alloc_7[%38, %arg7, %c0], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %67 = vector.broadcast %65 : f32 to vector<8xf32>
                %68 = vector.fma %67, %66, %arg8 : vector<8xf32>
                %69 = vector.transfer_read %alloc_7[%38, %arg7, %c8], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %70 = vector.fma %67, %69, %arg9 : vector<8xf32>
                %71 = vector.transfer_read %alloc_7[%38, %arg7, %c16], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %72 = vector.fma %67, %71, %arg10 : vector<8xf32>
                %73 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %74 = vector.broadcast %73 : f32 to vector<8xf32>
                %75 = vector.fma %74, %66, %arg11 : vector<8xf32>
                %76 = vector.fma %74, %69, %arg12 : vector<8xf32>
                %77 = vector.fma %74, %71, %arg13 : vector<8xf32>
                %78 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %79 = vector.broadcast %78 : f32 to vector<8xf32>
                %80 = vector.fma %79, %66, %arg14 : vector<8xf32>
                %81 = vector.fma %79, %69, %arg15 : vector<8xf32>
                %82 = vector.fma %79, %71, %arg16 : vector<8xf32>
                %83 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %84 = vector.broadcast %83 : f32 to vector<8xf32>
                %85 = vector.fma %84, %66, %arg17 : vector<8xf32>
                %86 = vector.fma %84, %69, %arg18 : vector<8xf32>
                %87 = vector.fma %84, %71, %arg19 : vector<8xf32>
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
              %34 = affine.min #map12(%29)
              %35 = affine.min #map13(%29)
              %36 = affine.min #map14(%29)
              %37 = arith.cmpi sgt, %27, %c0 : index
              %38 = arith.select %37, %27, %c0 : index
              %39 = arith.remui %38, %c2 : index
              %40 = arith.subi %38, %39 : index
              %41 = arith.divui %arg6, %c24 : index
              scf.for %arg7 = %c0 to %31 step %c8 {
                %42 = affine.min #map9(%31, %arg7)
                %43 = vector.create_mask %42 : vector<8xi1>
                %44:4 = scf.for %arg8 = %c0 to %40 step %c2 iter_args(%arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %subview_16 = memref.subview %subview_13[0, %arg8] [%29, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %54 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %55 = vector.transfer_read %alloc_7[%41, %arg8, %arg7], %cst_0, %43 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                  %56 = vector.broadcast %54 : f32 to vector<8xf32>
                  %57 = vector.fma %56, %55, %arg9 : vector<8xf32>
                  %58 = memref.load %subview_16[%34, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %59 = vector.broadcast %58 : f32 to vector<8xf32>
                  %60 = vector.fma %59, %55, %arg10 : vector<8xf32>
                  %61 = memref.load %subview_16[%35, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %62 = vector.broadcast %61 : f32 to vector<8xf32>
                  %63 = vector.fma %62, %55, %arg11 : vector<8xf32>
                  %64 = memref.load %subview_16[%36, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %65 = vector.broadcast %64 : f32 to vector<8xf32>
                  %66 = vector.fma %65, %55, %arg12 : vector<8xf32>
                  %67 = arith.addi %arg8, %c1 : index
                  %subview_17 = memref.subview %subview_13[0, %67] [%29, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %68 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %69 = affine.apply #map11(%arg8)
                  %70 = vector.transfer_read %alloc_7[%41, %69, %arg7], %cst_0, %43 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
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
                %45:4 = scf.for %arg8 = %40 to %27 step %c1 iter_args(%arg9 = %44#0, %arg10 = %44#1, %arg11 = %44#2, %arg12 = %44#3) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %subview_16 = memref.subview %subview_13[0, %arg8] [%29, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %54 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %55 = vector.transfer_read %alloc_7[%41, %arg8, %arg7], %cst_0, %43 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                  %56 = vector.broadcast %54 : f32 to vector<8xf32>
                  %57 = vector.fma %56, %55, %arg9 : vector<8xf32>
                  %58 = memref.load %subview_16[%34, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %59 = vector.broadcast %58 : f32 to vector<8xf32>
                  %60 = vector.fma %59, %55, %arg10 : vector<8xf32>
                  %61 = memref.load %subview_16[%35, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %62 = vector.broadcast %61 : f32 to vector<8xf32>
                  %63 = vector.fma %62, %55, %arg11 : vector<8xf32>
                  %64 = memref.load %subview_16[%36, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %65 = vector.broadcast %64 : f32 to vector<8xf32>
                  %66 = vector.fma %65, %55, %arg12 : vector<8xf32>
                  scf.yield %57, %60, %63, %66 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                }
                %46 = vector.transfer_read %subview_15[%c0, %arg7], %cst_0, %43 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %47 = arith.addf %46, %45#0 : vector<8xf32>
                %48 = vector.transfer_read %subview_15[%34, %arg7], %cst_0, %43 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %49 = arith.addf %48, %45#1 : vector<8xf32>
                %50 = vector.transfer_read %subview_15[%35, %arg7], %cst_0, %43 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %51 = arith.addf %50, %45#2 : vector<8xf32>
                %52 = vector.transfer_read %subview_15[%36, %arg7], %cst_0, %43 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %53 = arith.addf %52, %45#3 : vector<8xf32>
                vector.transfer_write %47, %subview_15[%c0, %arg7], %43 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %49, %subview_15[%34, %arg7], %43 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %51, %subview_15[%35, %arg7], %43 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %53, %subview_15[%36, %arg7], %43 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              }
            }
          }
        }
      }
    }
    memref.dealloc %alloc_7 : memref<4x64x24xf32>
    memref.dealloc %alloc_6 : memref<?x64xf32>
    return %alloc : memref<?x?xf32>
  }
}
