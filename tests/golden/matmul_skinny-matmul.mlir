// Written by `make golden`: schedules/matmul_skinny.sched on kernels/matmul.mlir for cpu
#map = affine_map<()[s0] -> (s0 - 1)>
#map1 = affine_map<()[s0] -> (s0 + 30)>
#map2 = affine_map<(d0)[s0] -> (s0, d0 + 64)>
#map3 = affine_map<(d0, d1) -> (0, d0 - d1)>
#map4 = affine_map<(d0, d1) -> (0, 1, d0 - d1)>
#map5 = affine_map<(d0)[s0] -> (s0, d0)>
#map6 = affine_map<(d0)[s0] -> (-d0 + s0, 384)>
#map7 = affine_map<(d0, d1) -> (24, d0 - d1)>
#map8 = affine_map<(d0)[s0] -> (-d0 + s0, 4)>
#map9 = affine_map<(d0) -> (1, d0 - 1)>
#map10 = affine_map<(d0) -> (2, d0 - 1)>
#map11 = affine_map<(d0, d1) -> (8, d0 - d1)>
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
    %1 = arith.muli %0, %c64 : index
    %dim_3 = memref.dim %arg1, %c0 : memref<?x?xf32>
    %2 = affine.apply #map()[%dim_1]
    %3 = affine.apply #map1()[%dim_1]
    %4 = arith.divui %3, %c16 : index
    %alloc_4 = memref.alloc(%dim) {alignment = 64 : i64} : memref<?x64xf32>
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<16x64x24xf32>
    %subview = memref.subview %alloc_4[0, 0] [%dim, 64] [1, 1] : memref<?x64xf32> to memref<?x64xf32, strided<[64, 1]>>
    %5 = arith.ceildivui %dim_1, %c384 : index
    %6 = arith.maxui %5, %c1 : index
    %7 = arith.subi %6, %c1 : index
    %8 = arith.ceildivui %dim, %c4 : index
    %9 = arith.maxui %8, %c1 : index
    %10 = arith.subi %9, %c1 : index
    scf.for %arg2 = %c0 to %1 step %c64 {
      %11 = arith.divui %arg2, %c64 : index
      %12 = arith.addi %11, %c1 : index
      %13 = arith.cmpi ult, %12, %0 : index
      %14 = arith.select %13, %12, %11 : index
      %15 = arith.muli %14, %c64 : index
      %16 = affine.min #map2(%15)[%dim_3]
      %17 = affine.max #map3(%16, %15)
      %subview_8 = memref.subview %arg1[%15, 0] [%17, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %18 = affine.max #map4(%16, %15)
      %19 = affine.min #map5(%17)[%dim_1]
      %20 = arith.cmpi sgt, %19, %c0 : index
      %21 = arith.andi %13, %20 : i1
      %22 = arith.muli %4, %18 : index
      %23 = arith.select %21, %22, %c0 : index
      %subview_9 = memref.subview %arg0[0, %arg2] [%dim, 64] [1, 1] : memref<?x?xf32> to memref<?x64xf32, strided<[?, 1], offset: ?>>
      %subview_10 = memref.subview %arg1[%arg2, 0] [64, %dim_1] [1, 1] : memref<?x?xf32> to memref<64x?xf32, strided<[?, 1], offset: ?>>
      linalg.copy ins(%subview_9 : memref<?x64xf32, strided<[?, 1], offset: ?>>) outs(%subview : memref<?x64xf32, strided<[64, 1]>>)
      %24 = arith.addi %23, %7 : index
      %25 = arith.divui %24, %6 : index
      scf.for %arg3 = %c0 to %dim_1 step %c384 {
        %26 = arith.divui %arg3, %c384 : index
        %27 = arith.muli %26, %25 : index
        %28 = arith.minui %27, %23 : index
        %29 = arith.addi %28, %25 : index
        %30 = arith.minui %29, %23 : index
        %31 = affine.min #map6(%arg3)[%dim_1]
        %subview_11 = memref.subview %subview_10[0, %arg3] [64, %31] [1, 1] : memref<64x?xf32, strided<[?, 1], offset: ?>> to memref<64x?xf32, strided<[?, 1], offset: ?>>
        %subview_12 = memref.subview %alloc[0, %arg3] [%dim, %31] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %c64 step %c8 {
          %subview_13 = memref.subview %subview_11[%arg4, 0] [8, %31] [1, 1] : memref<64x?xf32, strided<[?, 1], offset: ?>> to memref<8x?xf32, strided<[?, 1], offset: ?>>
          scf.for %arg5 = %c0 to %31 step %c24 {
            %37 = affine.min #map7(%31, %arg5)
            %subview_14 = memref.subview %subview_13[0, %arg5] [8, %37] [1, 1] : memref<8x?xf32, strided<[?, 1], offset: ?>> to memref<8x?xf32, strided<[?, 1], offset: ?>>
            %38 = arith.divui %arg5, %c24 : index
            %subview_15 = memref.subview %alloc_5[%38, %arg4, 0] [1, 8, %37] [1, 1, 1] : memref<16x64x24xf32> to memref<8x?xf32, strided<[24, 1], offset: ?>>
            linalg.copy ins(%subview_14 : memref<8x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<8x?xf32, strided<[24, 1], offset: ?>>)
          }
        }
        %32 = arith.subi %30, %28 : index
        %33 = arith.addi %32, %10 : index
        %34 = arith.divui %33, %9 : index
        %35 = arith.ceildivui %31, %c24 : index
        %36 = arith.subi %35, %c1 : index
        scf.for %arg4 = %c0 to %dim step %c4 {
          %37 = arith.divui %arg4, %c4 : index
          %38 = arith.muli %37, %34 : index
          %39 = arith.addi %28, %38 : index
          %40 = arith.minui %39, %30 : index
          %41 = arith.addi %40, %34 : index
          %42 = arith.minui %41, %30 : index
          %43 = affine.min #map8(%arg4)[%dim]
          %subview_13 = memref.subview %subview[%arg4, 0] [%43, 64] [1, 1] : memref<?x64xf32, strided<[64, 1]>> to memref<?x64xf32, strided<[64, 1], offset: ?>>
          %subview_14 = memref.subview %subview_12[%arg4, 0] [%43, %31] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %44 = arith.cmpi eq, %43, %c4 : index
          %45 = arith.subi %42, %40 : index
          %46 = arith.addi %45, %36 : index
          %47 = arith.divui %46, %35 : index
          scf.for %arg5 = %c0 to %31 step %c24 {
            %48 = arith.divui %arg5, %c24 : index
            %49 = arith.muli %48, %47 : index
            %50 = arith.addi %40, %49 : index
            %51 = arith.minui %50, %42 : index
            %52 = arith.addi %51, %47 : index
            %53 = arith.minui %52, %42 : index
            %54 = affine.min #map7(%31, %arg5)
            %subview_15 = memref.subview %subview_14[0, %arg5] [%43, %54] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %55 = arith.cmpi eq, %54, %c24 : index
            %56 = arith.andi %44, %55 : i1
            scf.if %56 {
              %57 = arith.cmpi ult, %51, %53 : index
              %58 = arith.select %57, %51, %c0 : index
              %59 = arith.remui %58, %4 : index
              %60 = arith.divui %58, %4 : index
              %61 = arith.subi %53, %51 : index
              %62 = arith.minui %61, %c32 : index
              %63 = arith.subi %4, %59 : index
              %64 = arith.minui %62, %63 : index
              %65 = arith.muli %59, %c16 : index
              %66 = arith.minui %65, %2 : index
              %67 = arith.addi %59, %64 : index
              %68 = arith.muli %67, %c16 : index
              %69 = arith.minui %68, %2 : index
              %70 = arith.subi %69, %66 : index
              %71 = arith.muli %70, %c4 : index
              %72 = arith.divui %71, %c32 : index
              %73 = arith.addi %51, %64 : index
              scf.for %arg6 = %73 to %53 step %c1 {
                %99 = arith.remui %arg6, %4 : index
                %100 = arith.divui %arg6, %4 : index
                %101 = arith.muli %99, %c16 : index
                %102 = arith.minui %101, %2 : index
                memref.prefetch %subview_8[%100, %102], read, locality<2>, data : memref<?x?xf32, strided<[?, 1], offset: ?>>
              }
              %74:12 = scf.for %arg6 = %c0 to %c64 step %c2 iter_args(%arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %99 = arith.divui %arg6, %c2 : index
                %100 = arith.muli %99, %72 : index
                %101 = arith.divui %100, %c4 : index
                %102 = arith.addi %66, %101 : index
                memref.prefetch %subview_8[%60, %102], read, locality<2>, data : memref<?x?xf32, strided<[?, 1], offset: ?>>
                %subview_16 = memref.subview %subview_13[0, %arg6] [%43, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %103 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %104 = vector.transfer_read %alloc_5[%48, %arg6, %c0], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %105 = vector.broadcast %103 : f32 to vector<8xf32>
                %106 = vector.fma %105, %104, %arg7 : vector<8xf32>
                %107 = vector.transfer_read %alloc_5[%48, %arg6, %c8], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %108 = vector.fma %105, %107, %arg8 : vector<8xf32>
                %109 = vector.transfer_read %alloc_5[%48, %arg6, %c16], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %110 = vector.fma %105, %109, %arg9 : vector<8xf32>
                %111 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %112 = vector.broadcast %111 : f32 to vector<8xf32>
                %113 = vector.fma %112, %104, %arg10 : vector<8xf32>
                %114 = vector.fma %112, %107, %arg11 : vector<8xf32>
                %115 = vector.fma %112, %109, %arg12 : vector<8xf32>
                %116 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %117 = vector.broadcast %116 : f32 to vector<8xf32>
                %118 = vector.fma %117, %104, %arg13 : vector<8xf32>
                %119 = vector.fma %117, %107, %arg14 : vector<8xf32>
                %120 = vector.fma %117, %109, %arg15 : vector<8xf32>
                %121 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %122 = vector.broadcast %121 : f32 to vector<8xf32>
                %123 = vector.fma %122, %104, %arg16 : vector<8xf32>
                %124 = vector.fma %122, %107, %arg17 : vector<8xf32>
                %125 = vector.fma %122, %109, %arg18 : vector<8xf32>
                %126 = arith.addi %arg6, %c1 : index
                %subview_17 = memref.subview %subview_13[0, %126] [%43, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %127 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %128 = vector.transfer_read %alloc_5[%48, %126, %c0], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %129 = vector.broadcast %127 : f32 to vector<8xf32>
                %130 = vector.fma %129, %128, %106 : vector<8xf32>
                %131 = vector.transfer_read %alloc_5[%48, %126, %c8], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %132 = vector.fma %129, %131, %108 : vector<8xf32>
                %133 = vector.transfer_read %alloc_5[%48, %126, %c16], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %134 = vector.fma %129, %133, %110 : vector<8xf32>
                %135 = memref.load %subview_17[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %136 = vector.broadcast %135 : f32 to vector<8xf32>
                %137 = vector.fma %136, %128, %113 : vector<8xf32>
                %138 = vector.fma %136, %131, %114 : vector<8xf32>
                %139 = vector.fma %136, %133, %115 : vector<8xf32>
                %140 = memref.load %subview_17[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %141 = vector.broadcast %140 : f32 to vector<8xf32>
                %142 = vector.fma %141, %128, %118 : vector<8xf32>
                %143 = vector.fma %141, %131, %119 : vector<8xf32>
                %144 = vector.fma %141, %133, %120 : vector<8xf32>
                %145 = memref.load %subview_17[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %146 = vector.broadcast %145 : f32 to vector<8xf32>
                %147 = vector.fma %146, %128, %123 : vector<8xf32>
                %148 = vector.fma %146, %131, %124 : vector<8xf32>
                %149 = vector.fma %146, %133, %125 : vector<8xf32>
                scf.yield %130, %132, %134, %137, %138, %139, %142, %143, %144, %147, %148, %149 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
              }
              %75 = vector.transfer_read %subview_15[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %76 = arith.addf %75, %74#0 : vector<8xf32>
              %77 = vector.transfer_read %subview_15[%c0, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %78 = arith.addf %77, %74#1 : vector<8xf32>
              %79 = vector.transfer_read %subview_15[%c0, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %80 = arith.addf %79, %74#2 : vector<8xf32>
              %81 = vector.transfer_read %subview_15[%c1, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %82 = arith.addf %81, %74#3 : vector<8xf32>
              %83 = vector.transfer_read %subview_15[%c1, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %84 = arith.addf %83, %74#4 : vector<8xf32>
              %85 = vector.transfer_read %subview_15[%c1, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %86 = arith.addf %85, %74#5 : vector<8xf32>
              %87 = vector.transfer_read %subview_15[%c2, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %88 = arith.addf %87, %74#6 : vector<8xf32>
              %89 = vector.transfer_read %subview_15[%c2, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %90 = arith.addf %89, %74#7 : vector<8xf32>
              %91 = vector.transfer_read %subview_15[%c2, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %92 = arith.addf %91, %74#8 : vector<8xf32>
              %93 = vector.transfer_read %subview_15[%c3, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %94 = arith.addf %93, %74#9 : vector<8xf32>
              %95 = vector.transfer_read %subview_15[%c3, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %96 = arith.addf %95, %74#10 : vector<8xf32>
              %97 = vector.transfer_read %subview_15[%c3, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %98 = arith.addf %97, %74#11 : vector<8xf32>
              vector.transfer_write %76, %subview_15[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %78, %subview_15[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %80, %subview_15[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %82, %subview_15[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %84, %subview_15[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %86, %subview_15[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %88, %subview_15[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %90, %subview_15[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %92, %subview_15[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %94, %subview_15[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %96, %subview_15[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %98, %subview_15[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            } else {
              %57 = affine.min #map9(%43)
              %58 = affine.min #map10(%43)
              %59 = arith.subi %43, %c1 : index
              %60 = arith.ceildivui %54, %c8 : index
              %61 = arith.subi %53, %51 : index
              %62 = arith.subi %60, %c1 : index
              %63 = arith.addi %61, %62 : index
              %64 = arith.divui %63, %60 : index
              scf.for %arg6 = %c0 to %54 step %c8 {
                %65 = arith.divui %arg6, %c8 : index
                %66 = arith.muli %65, %64 : index
                %67 = arith.addi %51, %66 : index
                %68 = arith.minui %67, %53 : index
                %69 = arith.addi %68, %64 : index
                %70 = arith.minui %69, %53 : index
                %71 = affine.min #map11(%54, %arg6)
                %72 = vector.create_mask %71 : vector<8xi1>
                %73 = arith.cmpi ult, %68, %70 : index
                %74 = arith.select %73, %68, %c0 : index
                %75 = arith.remui %74, %4 : index
                %76 = arith.divui %74, %4 : index
                %77 = arith.subi %70, %68 : index
                %78 = arith.minui %77, %c32 : index
                %79 = arith.subi %4, %75 : index
                %80 = arith.minui %78, %79 : index
                %81 = arith.muli %75, %c16 : index
                %82 = arith.minui %81, %2 : index
                %83 = arith.addi %75, %80 : index
                %84 = arith.muli %83, %c16 : index
                %85 = arith.minui %84, %2 : index
                %86 = arith.subi %85, %82 : index
                %87 = arith.muli %86, %c4 : index
                %88 = arith.divui %87, %c32 : index
                %89 = arith.addi %68, %80 : index
                scf.for %arg7 = %89 to %70 step %c1 {
                  %99 = arith.remui %arg7, %4 : index
                  %100 = arith.divui %arg7, %4 : index
                  %101 = arith.muli %99, %c16 : index
                  %102 = arith.minui %101, %2 : index
                  memref.prefetch %subview_8[%100, %102], read, locality<2>, data : memref<?x?xf32, strided<[?, 1], offset: ?>>
                }
                %90:4 = scf.for %arg7 = %c0 to %c64 step %c2 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %99 = arith.divui %arg7, %c2 : index
                  %100 = arith.muli %99, %88 : index
                  %101 = arith.divui %100, %c4 : index
                  %102 = arith.addi %82, %101 : index
                  memref.prefetch %subview_8[%76, %102], read, locality<2>, data : memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %subview_16 = memref.subview %subview_13[0, %arg7] [%43, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %103 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %104 = vector.transfer_read %alloc_5[%48, %arg7, %arg6], %cst_0, %72 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                  %105 = vector.broadcast %103 : f32 to vector<8xf32>
                  %106 = vector.fma %105, %104, %arg8 : vector<8xf32>
                  %107 = memref.load %subview_16[%57, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %108 = vector.broadcast %107 : f32 to vector<8xf32>
                  %109 = vector.fma %108, %104, %arg9 : vector<8xf32>
                  %110 = memref.load %subview_16[%58, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %111 = vector.broadcast %110 : f32 to vector<8xf32>
                  %112 = vector.fma %111, %104, %arg10 : vector<8xf32>
                  %113 = memref.load %subview_16[%59, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %114 = vector.broadcast %113 : f32 to vector<8xf32>
                  %115 = vector.fma %114, %104, %arg11 : vector<8xf32>
                  %116 = arith.addi %arg7, %c1 : index
                  %subview_17 = memref.subview %subview_13[0, %116] [%43, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %117 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %118 = vector.transfer_read %alloc_5[%48, %116, %arg6], %cst_0, %72 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                  %119 = vector.broadcast %117 : f32 to vector<8xf32>
                  %120 = vector.fma %119, %118, %106 : vector<8xf32>
                  %121 = memref.load %subview_17[%57, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %122 = vector.broadcast %121 : f32 to vector<8xf32>
                  %123 = vector.fma %122, %118, %109 : vector<8xf32>
                  %124 = memref.load %subview_17[%58, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %125 = vector.broadcast %124 : f32 to vector<8xf32>
                  %126 = vector.fma %125, %118, %112 : vector<8xf32>
                  %127 = memref.load %subview_17[%59, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %128 = vector.broadcast %127 : f32 to vector<8xf32>
                  %129 = vector.fma %128, %118, %115 : vector<8xf32>
                  scf.yield %120, %123, %126, %129 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                }
                %91 = vector.transfer_read %subview_15[%c0, %arg6], %cst_0, %72 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %92 = arith.addf %91, %90#0 : vector<8xf32>
                %93 = vector.transfer_read %subview_15[%57, %arg6], %cst_0, %72 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %94 = arith.addf %93, %90#1 : vector<8xf32>
                %95 = vector.transfer_read %subview_15[%58, %arg6], %cst_0, %72 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %96 = arith.addf %95, %90#2 : vector<8xf32>
                %97 = vector.transfer_read %subview_15[%59, %arg6], %cst_0, %72 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %98 = arith.addf %97, %90#3 : vector<8xf32>
                vector.transfer_write %92, %subview_15[%c0, %arg6], %72 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %94, %subview_15[%57, %arg6], %72 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %96, %subview_15[%58, %arg6], %72 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %98, %subview_15[%59, %arg6], %72 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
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
    scf.for %arg2 = %1 to %dim_2 step %c64 {
      %11 = arith.subi %dim_2, %arg2 : index
      %subview_8 = memref.subview %arg0[0, %arg2] [%dim, %11] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_9 = memref.subview %arg1[%arg2, 0] [%11, %dim_1] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_10 = memref.subview %alloc_6[0, 0] [%dim, %11] [1, 1] : memref<?x64xf32> to memref<?x?xf32, strided<[64, 1]>>
      linalg.copy ins(%subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_10 : memref<?x?xf32, strided<[64, 1]>>)
      scf.for %arg3 = %c0 to %dim_1 step %c384 {
        %12 = affine.min #map6(%arg3)[%dim_1]
        %subview_11 = memref.subview %subview_9[0, %arg3] [%11, %12] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_12 = memref.subview %alloc[0, %arg3] [%dim, %12] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %11 step %c8 {
          %13 = affine.min #map11(%11, %arg4)
          %subview_13 = memref.subview %subview_11[%arg4, 0] [%13, %12] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          scf.for %arg5 = %c0 to %12 step %c24 {
            %14 = affine.min #map7(%12, %arg5)
            %subview_14 = memref.subview %subview_13[0, %arg5] [%13, %14] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %15 = arith.divui %arg5, %c24 : index
            %subview_15 = memref.subview %alloc_7[%15, %arg4, 0] [1, %13, %14] [1, 1, 1] : memref<16x64x24xf32> to memref<?x?xf32, strided<[24, 1], offset: ?>>
            linalg.copy ins(%subview_14 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<?x?xf32, strided<[24, 1], offset: ?>>)
          }
        }
        scf.for %arg4 = %c0 to %dim step %c4 {
          %13 = affine.min #map8(%arg4)[%dim]
          %subview_13 = memref.subview %subview_10[%arg4, 0] [%13, %11] [1, 1] : memref<?x?xf32, strided<[64, 1]>> to memref<?x?xf32, strided<[64, 1], offset: ?>>
          %subview_14 = memref.subview %subview_12[%arg4, 0] [%13, %12] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %14 = arith.cmpi eq, %13, %c4 : index
          scf.for %arg5 = %c0 to %12 step %c24 {
            %15 = affine.min #map7(%12, %arg5)
            %subview_15 = memref.subview %subview_14[0, %arg5] [%13, %15] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %16 = arith.cmpi eq, %15, %c24 : index
            %17 = arith.andi %14, %16 : i1
            scf.if %17 {
              %18 = arith.remui %11, %c2 : index
              %19 = arith.subi %11, %18 : index
              %20 = arith.divui %arg5, %c24 : index
              %21:12 = scf.for %arg6 = %c0 to %19 step %c2 iter_args(%arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %subview_16 = memref.subview %subview_13[0, %arg6] [%13, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %47 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %48 = vector.transfer_read %alloc_7[%20, %arg6, %c0], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %49 = vector.broadcast %47 : f32 to vector<8xf32>
                %50 = vector.fma %49, %48, %arg7 : vector<8xf32>
                %51 = vector.transfer_read %alloc_7[%20, %arg6, %c8], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %52 = vector.fma %49, %51, %arg8 : vector<8xf32>
                %53 = vector.transfer_read %alloc_7[%20, %arg6, %c16], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %54 = vector.fma %49, %53, %arg9 : vector<8xf32>
                %55 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %56 = vector.broadcast %55 : f32 to vector<8xf32>
                %57 = vector.fma %56, %48, %arg10 : vector<8xf32>
                %58 = vector.fma %56, %51, %arg11 : vector<8xf32>
                %59 = vector.fma %56, %53, %arg12 : vector<8xf32>
                %60 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %61 = vector.broadcast %60 : f32 to vector<8xf32>
                %62 = vector.fma %61, %48, %arg13 : vector<8xf32>
                %63 = vector.fma %61, %51, %arg14 : vector<8xf32>
                %64 = vector.fma %61, %53, %arg15 : vector<8xf32>
                %65 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %66 = vector.broadcast %65 : f32 to vector<8xf32>
                %67 = vector.fma %66, %48, %arg16 : vector<8xf32>
                %68 = vector.fma %66, %51, %arg17 : vector<8xf32>
                %69 = vector.fma %66, %53, %arg18 : vector<8xf32>
                %70 = arith.addi %arg6, %c1 : index
                %subview_17 = memref.subview %subview_13[0, %70] [%13, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %71 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %72 = vector.transfer_read %alloc_7[%20, %70, %c0], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %73 = vector.broadcast %71 : f32 to vector<8xf32>
                %74 = vector.fma %73, %72, %50 : vector<8xf32>
                %75 = vector.transfer_read %alloc_7[%20, %70, %c8], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %76 = vector.fma %73, %75, %52 : vector<8xf32>
                %77 = vector.transfer_read %alloc_7[%20, %70, %c16], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %78 = vector.fma %73, %77, %54 : vector<8xf32>
                %79 = memref.load %subview_17[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %80 = vector.broadcast %79 : f32 to vector<8xf32>
                %81 = vector.fma %80, %72, %57 : vector<8xf32>
                %82 = vector.fma %80, %75, %58 : vector<8xf32>
                %83 = vector.fma %80, %77, %59 : vector<8xf32>
                %84 = memref.load %subview_17[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %85 = vector.broadcast %84 : f32 to vector<8xf32>
                %86 = vector.fma %85, %72, %62 : vector<8xf32>
                %87 = vector.fma %85, %75, %63 : vector<8xf32>
                %88 = vector.fma %85, %77, %64 : vector<8xf32>
                %89 = memref.load %subview_17[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %90 = vector.broadcast %89 : f32 to vector<8xf32>
                %91 = vector.fma %90, %72, %67 : vector<8xf32>
                %92 = vector.fma %90, %75, %68 : vector<8xf32>
                %93 = vector.fma %90, %77, %69 : vector<8xf32>
                scf.yield %74, %76, %78, %81, %82, %83, %86, %87, %88, %91, %92, %93 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
              }
              %22:12 = scf.for %arg6 = %19 to %11 step %c1 iter_args(%arg7 = %21#0, %arg8 = %21#1, %arg9 = %21#2, %arg10 = %21#3, %arg11 = %21#4, %arg12 = %21#5, %arg13 = %21#6, %arg14 = %21#7, %arg15 = %21#8, %arg16 = %21#9, %arg17 = %21#10, %arg18 = %21#11) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %subview_16 = memref.subview %subview_13[0, %arg6] [%13, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %47 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %48 = vector.transfer_read %alloc_7[%20, %arg6, %c0], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %49 = vector.broadcast %47 : f32 to vector<8xf32>
                %50 = vector.fma %49, %48, %arg7 : vector<8xf32>
                %51 = vector.transfer_read %alloc_7[%20, %arg6, %c8], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %52 = vector.fma %49, %51, %arg8 : vector<8xf32>
                %53 = vector.transfer_read %alloc_7[%20, %arg6, %c16], %cst_0 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                %54 = vector.fma %49, %53, %arg9 : vector<8xf32>
                %55 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %56 = vector.broadcast %55 : f32 to vector<8xf32>
                %57 = vector.fma %56, %48, %arg10 : vector<8xf32>
                %58 = vector.fma %56, %51, %arg11 : vector<8xf32>
                %59 = vector.fma %56, %53, %arg12 : vector<8xf32>
                %60 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %61 = vector.broadcast %60 : f32 to vector<8xf32>
                %62 = vector.fma %61, %48, %arg13 : vector<8xf32>
                %63 = vector.fma %61, %51, %arg14 : vector<8xf32>
                %64 = vector.fma %61, %53, %arg15 : vector<8xf32>
                %65 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %66 = vector.broadcast %65 : f32 to vector<8xf32>
                %67 = vector.fma %66, %48, %arg16 : vector<8xf32>
                %68 = vector.fma %66, %51, %arg17 : vector<8xf32>
                %69 = vector.fma %66, %53, %arg18 : vector<8xf32>
                scf.yield %50, %52, %54, %57, %58, %59, %62, %63, %64, %67, %68, %69 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
              }
              %23 = vector.transfer_read %subview_15[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %24 = arith.addf %23, %22#0 : vector<8xf32>
              %25 = vector.transfer_read %subview_15[%c0, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %26 = arith.addf %25, %22#1 : vector<8xf32>
              %27 = vector.transfer_read %subview_15[%c0, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %28 = arith.addf %27, %22#2 : vector<8xf32>
              %29 = vector.transfer_read %subview_15[%c1, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %30 = arith.addf %29, %22#3 : vector<8xf32>
              %31 = vector.transfer_read %subview_15[%c1, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %32 = arith.addf %31, %22#4 : vector<8xf32>
              %33 = vector.transfer_read %subview_15[%c1, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %34 = arith.addf %33, %22#5 : vector<8xf32>
              %35 = vector.transfer_read %subview_15[%c2, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %36 = arith.addf %35, %22#6 : vector<8xf32>
              %37 = vector.transfer_read %subview_15[%c2, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %38 = arith.addf %37, %22#7 : vector<8xf32>
              %39 = vector.transfer_read %subview_15[%c2, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %40 = arith.addf %39, %22#8 : vector<8xf32>
              %41 = vector.transfer_read %subview_15[%c3, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %42 = arith.addf %41, %22#9 : vector<8xf32>
              %43 = vector.transfer_read %subview_15[%c3, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %44 = arith.addf %43, %22#10 : vector<8xf32>
              %45 = vector.transfer_read %subview_15[%c3, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %46 = arith.addf %45, %22#11 : vector<8xf32>
              vector.transfer_write %24, %subview_15[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %26, %subview_15[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %28, %subview_15[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %30, %subview_15[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %32, %subview_15[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %34, %subview_15[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %36, %subview_15[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %38, %subview_15[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %40, %subview_15[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %42, %subview_15[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %44, %subview_15[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %46, %subview_15[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            } else {
              %18 = affine.min #map9(%13)
              %19 = affine.min #map10(%13)
              %20 = arith.subi %13, %c1 : index
              %21 = arith.remui %11, %c2 : index
              %22 = arith.subi %11, %21 : index
              %23 = arith.divui %arg5, %c24 : index
              scf.for %arg6 = %c0 to %15 step %c8 {
                %24 = affine.min #map11(%15, %arg6)
                %25 = vector.create_mask %24 : vector<8xi1>
                %26:4 = scf.for %arg7 = %c0 to %22 step %c2 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %subview_16 = memref.subview %subview_13[0, %arg7] [%13, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %36 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %37 = vector.transfer_read %alloc_7[%23, %arg7, %arg6], %cst_0, %25 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                  %38 = vector.broadcast %36 : f32 to vector<8xf32>
                  %39 = vector.fma %38, %37, %arg8 : vector<8xf32>
                  %40 = memref.load %subview_16[%18, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %41 = vector.broadcast %40 : f32 to vector<8xf32>
                  %42 = vector.fma %41, %37, %arg9 : vector<8xf32>
                  %43 = memref.load %subview_16[%19, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %44 = vector.broadcast %43 : f32 to vector<8xf32>
                  %45 = vector.fma %44, %37, %arg10 : vector<8xf32>
                  %46 = memref.load %subview_16[%20, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %47 = vector.broadcast %46 : f32 to vector<8xf32>
                  %48 = vector.fma %47, %37, %arg11 : vector<8xf32>
                  %49 = arith.addi %arg7, %c1 : index
                  %subview_17 = memref.subview %subview_13[0, %49] [%13, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %50 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %51 = vector.transfer_read %alloc_7[%23, %49, %arg6], %cst_0, %25 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                  %52 = vector.broadcast %50 : f32 to vector<8xf32>
                  %53 = vector.fma %52, %51, %39 : vector<8xf32>
                  %54 = memref.load %subview_17[%18, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %55 = vector.broadcast %54 : f32 to vector<8xf32>
                  %56 = vector.fma %55, %51, %42 : vector<8xf32>
                  %57 = memref.load %subview_17[%19, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %58 = vector.broadcast %57 : f32 to vector<8xf32>
                  %59 = vector.fma %58, %51, %45 : vector<8xf32>
                  %60 = memref.load %subview_17[%20, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %61 = vector.broadcast %60 : f32 to vector<8xf32>
                  %62 = vector.fma %61, %51, %48 : vector<8xf32>
                  scf.yield %53, %56, %59, %62 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                }
                %27:4 = scf.for %arg7 = %22 to %11 step %c1 iter_args(%arg8 = %26#0, %arg9 = %26#1, %arg10 = %26#2, %arg11 = %26#3) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %subview_16 = memref.subview %subview_13[0, %arg7] [%13, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %36 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %37 = vector.transfer_read %alloc_7[%23, %arg7, %arg6], %cst_0, %25 {in_bounds = [true]} : memref<16x64x24xf32>, vector<8xf32>
                  %38 = vector.broadcast %36 : f32 to vector<8xf32>
                  %39 = vector.fma %38, %37, %arg8 : vector<8xf32>
                  %40 = memref.load %subview_16[%18, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %41 = vector.broadcast %40 : f32 to vector<8xf32>
                  %42 = vector.fma %41, %37, %arg9 : vector<8xf32>
                  %43 = memref.load %subview_16[%19, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %44 = vector.broadcast %43 : f32 to vector<8xf32>
                  %45 = vector.fma %44, %37, %arg10 : vector<8xf32>
                  %46 = memref.load %subview_16[%20, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %47 = vector.broadcast %46 : f32 to vector<8xf32>
                  %48 = vector.fma %47, %37, %arg11 : vector<8xf32>
                  scf.yield %39, %42, %45, %48 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                }
                %28 = vector.transfer_read %subview_15[%c0, %arg6], %cst_0, %25 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %29 = arith.addf %28, %27#0 : vector<8xf32>
                %30 = vector.transfer_read %subview_15[%18, %arg6], %cst_0, %25 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %31 = arith.addf %30, %27#1 : vector<8xf32>
                %32 = vector.transfer_read %subview_15[%19, %arg6], %cst_0, %25 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %33 = arith.addf %32, %27#2 : vector<8xf32>
                %34 = vector.transfer_read %subview_15[%20, %arg6], %cst_0, %25 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %35 = arith.addf %34, %27#3 : vector<8xf32>
                vector.transfer_write %29, %subview_15[%c0, %arg6], %25 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %31, %subview_15[%18, %arg6], %25 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %33, %subview_15[%19, %arg6], %25 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %35, %subview_15[%20, %arg6], %25 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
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
