// Written by `make golden`: schedules/matmul_int8.sched on kernels/matmul_int8.mlir for cpu
#map = affine_map<()[s0] -> (s0 - 1)>
#map1 = affine_map<()[s0] -> (s0 + 126)>
#map2 = affine_map<(d0)[s0] -> (s0, d0 + 64)>
#map3 = affine_map<(d0, d1) -> (0, d0 - d1)>
#map4 = affine_map<(d0, d1) -> (0, 1, d0 - d1)>
#map5 = affine_map<(d0)[s0] -> (s0, d0)>
#map6 = affine_map<(d0)[s0] -> (-d0 + s0, 96)>
#map7 = affine_map<(d0, d1) -> (24, d0 - d1)>
#map8 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map9 = affine_map<(d0)[s0] -> (-d0 + s0, 4)>
#map10 = affine_map<(d0) -> (1, d0 - 1)>
#map11 = affine_map<(d0) -> (2, d0 - 1)>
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
    %1 = arith.muli %0, %c64 : index
    %dim_3 = memref.dim %arg1, %c0 : memref<?x?xi8>
    %2 = affine.apply #map()[%dim_1]
    %3 = affine.apply #map1()[%dim_1]
    %4 = arith.divui %3, %c64 : index
    %alloc_4 = memref.alloc(%dim) {alignment = 64 : i64} : memref<?x64xf32>
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<4x64x24xf32>
    %subview = memref.subview %alloc_4[0, 0] [%dim, 64] [1, 1] : memref<?x64xf32> to memref<?x64xf32, strided<[64, 1]>>
    %5 = arith.ceildivui %dim_1, %c96 : index
    %6 = arith.maxui %5, %c1 : index
    %7 = arith.subi %6, %c1 : index
    %8 = arith.ceildivui %dim, %c4 : index
    %9 = arith.maxui %8, %c1 : index
    %10 = arith.subi %9, %c1 : index
    scf.for %arg3 = %c0 to %1 step %c64 {
      %11 = arith.divui %arg3, %c64 : index
      %12 = arith.addi %11, %c1 : index
      %13 = arith.cmpi ult, %12, %0 : index
      %14 = arith.select %13, %12, %11 : index
      %15 = arith.muli %14, %c64 : index
      %16 = affine.min #map2(%15)[%dim_3]
      %17 = affine.max #map3(%16, %15)
      %subview_8 = memref.subview %arg1[%15, 0] [%17, %dim_1] [1, 1] : memref<?x?xi8> to memref<?x?xi8, strided<[?, 1], offset: ?>>
      %18 = affine.max #map4(%16, %15)
      %19 = affine.min #map5(%17)[%dim_1]
      %20 = arith.cmpi sgt, %19, %c0 : index
      %21 = arith.andi %13, %20 : i1
      %22 = arith.muli %4, %18 : index
      %23 = arith.select %21, %22, %c0 : index
      %subview_9 = memref.subview %arg0[0, %arg3] [%dim, 64] [1, 1] : memref<?x?xf32> to memref<?x64xf32, strided<[?, 1], offset: ?>>
      linalg.copy ins(%subview_9 : memref<?x64xf32, strided<[?, 1], offset: ?>>) outs(%subview : memref<?x64xf32, strided<[64, 1]>>)
      %24 = arith.addi %23, %7 : index
      %25 = arith.divui %24, %6 : index
      scf.for %arg4 = %c0 to %dim_1 step %c96 {
        %26 = arith.divui %arg4, %c96 : index
        %27 = arith.muli %26, %25 : index
        %28 = arith.minui %27, %23 : index
        %29 = arith.addi %28, %25 : index
        %30 = arith.minui %29, %23 : index
        %31 = affine.min #map6(%arg4)[%dim_1]
        %subview_10 = memref.subview %alloc[0, %arg4] [%dim, %31] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_11 = memref.subview %arg1[%arg3, %arg4] [64, %31] [1, 1] : memref<?x?xi8> to memref<64x?xi8, strided<[?, 1], offset: ?>>
        %subview_12 = memref.subview %arg2[%arg4] [%31] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
        scf.for %arg5 = %c0 to %31 step %c24 {
          %37 = affine.min #map7(%31, %arg5)
          %subview_13 = memref.subview %subview_11[0, %arg5] [64, %37] [1, 1] : memref<64x?xi8, strided<[?, 1], offset: ?>> to memref<64x?xi8, strided<[?, 1], offset: ?>>
          %subview_14 = memref.subview %subview_12[%arg5] [%37] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
          %38 = arith.cmpi eq, %37, %c24 : index
          scf.for %arg6 = %c0 to %c64 step %c1 {
            %subview_15 = memref.subview %subview_13[%arg6, 0] [1, %37] [1, 1] : memref<64x?xi8, strided<[?, 1], offset: ?>> to memref<1x?xi8, strided<[?, 1], offset: ?>>
            scf.if %38 {
              %39 = vector.transfer_read %subview_15[%c0, %c0], %c0_i8 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
              %40 = vector.transfer_read %subview_14[%c0], %cst_0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %41 = arith.sitofp %39 : vector<8xi8> to vector<8xf32>
              %42 = arith.mulf %41, %40 : vector<8xf32>
              %43 = vector.transfer_read %subview_15[%c0, %c8], %c0_i8 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
              %44 = vector.transfer_read %subview_14[%c8], %cst_0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %45 = arith.sitofp %43 : vector<8xi8> to vector<8xf32>
              %46 = arith.mulf %45, %44 : vector<8xf32>
              %47 = vector.transfer_read %subview_15[%c0, %c16], %c0_i8 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
              %48 = vector.transfer_read %subview_14[%c16], %cst_0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %49 = arith.sitofp %47 : vector<8xi8> to vector<8xf32>
              %50 = arith.mulf %49, %48 : vector<8xf32>
              %51 = arith.divui %arg5, %c24 : index
              vector.transfer_write %42, %alloc_5[%51, %arg6, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
              vector.transfer_write %46, %alloc_5[%51, %arg6, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
              vector.transfer_write %50, %alloc_5[%51, %arg6, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
            } else {
              %39 = arith.divui %arg5, %c24 : index
              scf.for %arg7 = %c0 to %37 step %c8 {
                %40 = affine.min #map8(%37, %arg7)
                %41 = vector.create_mask %40 : vector<8xi1>
                %42 = vector.transfer_read %subview_15[%c0, %arg7], %c0_i8, %41 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
                %43 = vector.transfer_read %subview_14[%arg7], %cst_0, %41 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
                %44 = arith.sitofp %42 : vector<8xi8> to vector<8xf32>
                %45 = arith.mulf %44, %43 : vector<8xf32>
                vector.transfer_write %45, %alloc_5[%39, %arg6, %arg7], %41 {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
              }
            }
          }
        }
        %32 = arith.subi %30, %28 : index
        %33 = arith.addi %32, %10 : index
        %34 = arith.divui %33, %9 : index
        %35 = arith.ceildivui %31, %c24 : index
        %36 = arith.subi %35, %c1 : index
        scf.for %arg5 = %c0 to %dim step %c4 {
          %37 = arith.divui %arg5, %c4 : index
          %38 = arith.muli %37, %34 : index
          %39 = arith.addi %28, %38 : index
          %40 = arith.minui %39, %30 : index
          %41 = arith.addi %40, %34 : index
          %42 = arith.minui %41, %30 : index
          %43 = affine.min #map9(%arg5)[%dim]
          %subview_13 = memref.subview %subview[%arg5, 0] [%43, 64] [1, 1] : memref<?x64xf32, strided<[64, 1]>> to memref<?x64xf32, strided<[64, 1], offset: ?>>
          %subview_14 = memref.subview %subview_10[%arg5, 0] [%43, %31] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %44 = arith.cmpi eq, %43, %c4 : index
          %45 = arith.subi %42, %40 : index
          %46 = arith.addi %45, %36 : index
          %47 = arith.divui %46, %35 : index
          scf.for %arg6 = %c0 to %31 step %c24 {
            %48 = arith.divui %arg6, %c24 : index
            %49 = arith.muli %48, %47 : index
            %50 = arith.addi %40, %49 : index
            %51 = arith.minui %50, %42 : index
            %52 = arith.addi %51, %47 : index
            %53 = arith.minui %52, %42 : index
            %54 = affine.min #map7(%31, %arg6)
            %subview_15 = memref.subview %subview_14[0, %arg6] [%43, %54] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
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
              %65 = arith.muli %59, %c64 : index
              %66 = arith.minui %65, %2 : index
              %67 = arith.addi %59, %64 : index
              %68 = arith.muli %67, %c64 : index
              %69 = arith.minui %68, %2 : index
              %70 = arith.subi %69, %66 : index
              %71 = arith.divui %70, %c32 : index
              %72 = arith.addi %51, %64 : index
              scf.for %arg7 = %72 to %53 step %c1 {
                %98 = arith.remui %arg7, %4 : index
                %99 = arith.divui %arg7, %4 : index
                %100 = arith.muli %98, %c64 : index
                %101 = arith.minui %100, %2 : index
                memref.prefetch %subview_8[%99, %101], read, locality<2>, data : memref<?x?xi8, strided<[?, 1], offset: ?>>
              }
              %73:12 = scf.for %arg7 = %c0 to %c64 step %c2 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst, %arg19 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %98 = arith.divui %arg7, %c2 : index
                %99 = arith.muli %98, %71 : index
                %100 = arith.addi %66, %99 : index
                memref.prefetch %subview_8[%60, %100], read, locality<2>, data : memref<?x?xi8, strided<[?, 1], offset: ?>>
                %subview_16 = memref.subview %subview_13[0, %arg7] [%43, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %101 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %102 = vector.transfer_read %alloc_5[%48, %arg7, %c0], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %103 = vector.broadcast %101 : f32 to vector<8xf32>
                %104 = vector.fma %103, %102, %arg8 : vector<8xf32>
                %105 = vector.transfer_read %alloc_5[%48, %arg7, %c8], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %106 = vector.fma %103, %105, %arg9 : vector<8xf32>
                %107 = vector.transfer_read %alloc_5[%48, %arg7, %c16], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %108 = vector.fma %103, %107, %arg10 : vector<8xf32>
                %109 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %110 = vector.broadcast %109 : f32 to vector<8xf32>
                %111 = vector.fma %110, %102, %arg11 : vector<8xf32>
                %112 = vector.fma %110, %105, %arg12 : vector<8xf32>
                %113 = vector.fma %110, %107, %arg13 : vector<8xf32>
                %114 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %115 = vector.broadcast %114 : f32 to vector<8xf32>
                %116 = vector.fma %115, %102, %arg14 : vector<8xf32>
                %117 = vector.fma %115, %105, %arg15 : vector<8xf32>
                %118 = vector.fma %115, %107, %arg16 : vector<8xf32>
                %119 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %120 = vector.broadcast %119 : f32 to vector<8xf32>
                %121 = vector.fma %120, %102, %arg17 : vector<8xf32>
                %122 = vector.fma %120, %105, %arg18 : vector<8xf32>
                %123 = vector.fma %120, %107, %arg19 : vector<8xf32>
                %124 = arith.addi %arg7, %c1 : index
                %subview_17 = memref.subview %subview_13[0, %124] [%43, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %125 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %126 = vector.transfer_read %alloc_5[%48, %124, %c0], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %127 = vector.broadcast %125 : f32 to vector<8xf32>
                %128 = vector.fma %127, %126, %104 : vector<8xf32>
                %129 = vector.transfer_read %alloc_5[%48, %124, %c8], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %130 = vector.fma %127, %129, %106 : vector<8xf32>
                %131 = vector.transfer_read %alloc_5[%48, %124, %c16], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %132 = vector.fma %127, %131, %108 : vector<8xf32>
                %133 = memref.load %subview_17[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %134 = vector.broadcast %133 : f32 to vector<8xf32>
                %135 = vector.fma %134, %126, %111 : vector<8xf32>
                %136 = vector.fma %134, %129, %112 : vector<8xf32>
                %137 = vector.fma %134, %131, %113 : vector<8xf32>
                %138 = memref.load %subview_17[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %139 = vector.broadcast %138 : f32 to vector<8xf32>
                %140 = vector.fma %139, %126, %116 : vector<8xf32>
                %141 = vector.fma %139, %129, %117 : vector<8xf32>
                %142 = vector.fma %139, %131, %118 : vector<8xf32>
                %143 = memref.load %subview_17[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %144 = vector.broadcast %143 : f32 to vector<8xf32>
                %145 = vector.fma %144, %126, %121 : vector<8xf32>
                %146 = vector.fma %144, %129, %122 : vector<8xf32>
                %147 = vector.fma %144, %131, %123 : vector<8xf32>
                scf.yield %128, %130, %132, %135, %136, %137, %140, %141, %142, %145, %146, %147 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
              }
              %74 = vector.transfer_read %subview_15[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %75 = arith.addf %74, %73#0 : vector<8xf32>
              %76 = vector.transfer_read %subview_15[%c0, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %77 = arith.addf %76, %73#1 : vector<8xf32>
              %78 = vector.transfer_read %subview_15[%c0, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %79 = arith.addf %78, %73#2 : vector<8xf32>
              %80 = vector.transfer_read %subview_15[%c1, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %81 = arith.addf %80, %73#3 : vector<8xf32>
              %82 = vector.transfer_read %subview_15[%c1, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %83 = arith.addf %82, %73#4 : vector<8xf32>
              %84 = vector.transfer_read %subview_15[%c1, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %85 = arith.addf %84, %73#5 : vector<8xf32>
              %86 = vector.transfer_read %subview_15[%c2, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %87 = arith.addf %86, %73#6 : vector<8xf32>
              %88 = vector.transfer_read %subview_15[%c2, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %89 = arith.addf %88, %73#7 : vector<8xf32>
              %90 = vector.transfer_read %subview_15[%c2, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %91 = arith.addf %90, %73#8 : vector<8xf32>
              %92 = vector.transfer_read %subview_15[%c3, %c0], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %93 = arith.addf %92, %73#9 : vector<8xf32>
              %94 = vector.transfer_read %subview_15[%c3, %c8], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %95 = arith.addf %94, %73#10 : vector<8xf32>
              %96 = vector.transfer_read %subview_15[%c3, %c16], %cst_0 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
              %97 = arith.addf %96, %73#11 : vector<8xf32>
              vector.transfer_write %75, %subview_15[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %77, %subview_15[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %79, %subview_15[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %81, %subview_15[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %83, %subview_15[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %85, %subview_15[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %87, %subview_15[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %89, %subview_15[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %91, %subview_15[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %93, %subview_15[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %95, %subview_15[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              vector.transfer_write %97, %subview_15[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
            } else {
              %57 = affine.min #map10(%43)
              %58 = affine.min #map11(%43)
              %59 = arith.subi %43, %c1 : index
              %60 = arith.ceildivui %54, %c8 : index
              %61 = arith.subi %53, %51 : index
              %62 = arith.subi %60, %c1 : index
              %63 = arith.addi %61, %62 : index
              %64 = arith.divui %63, %60 : index
              scf.for %arg7 = %c0 to %54 step %c8 {
                %65 = arith.divui %arg7, %c8 : index
                %66 = arith.muli %65, %64 : index
                %67 = arith.addi %51, %66 : index
                %68 = arith.minui %67, %53 : index
                %69 = arith.addi %68, %64 : index
                %70 = arith.minui %69, %53 : index
                %71 = affine.min #map8(%54, %arg7)
                %72 = vector.create_mask %71 : vector<8xi1>
                %73 = arith.cmpi ult, %68, %70 : index
                %74 = arith.select %73, %68, %c0 : index
                %75 = arith.remui %74, %4 : index
                %76 = arith.divui %74, %4 : index
                %77 = arith.subi %70, %68 : index
                %78 = arith.minui %77, %c32 : index
                %79 = arith.subi %4, %75 : index
                %80 = arith.minui %78, %79 : index
                %81 = arith.muli %75, %c64 : index
                %82 = arith.minui %81, %2 : index
                %83 = arith.addi %75, %80 : index
                %84 = arith.muli %83, %c64 : index
                %85 = arith.minui %84, %2 : index
                %86 = arith.subi %85, %82 : index
                %87 = arith.divui %86, %c32 : index
                %88 = arith.addi %68, %80 : index
                scf.for %arg8 = %88 to %70 step %c1 {
                  %98 = arith.remui %arg8, %4 : index
                  %99 = arith.divui %arg8, %4 : index
                  %100 = arith.muli %98, %c64 : index
                  %101 = arith.minui %100, %2 : index
                  memref.prefetch %subview_8[%99, %101], read, locality<2>, data : memref<?x?xi8, strided<[?, 1], offset: ?>>
                }
                %89:4 = scf.for %arg8 = %c0 to %c64 step %c2 iter_args(%arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %98 = arith.divui %arg8, %c2 : index
                  %99 = arith.muli %98, %87 : index
                  %100 = arith.addi %82, %99 : index
                  memref.prefetch %subview_8[%76, %100], read, locality<2>, data : memref<?x?xi8, strided<[?, 1], offset: ?>>
                  %subview_16 = memref.subview %subview_13[0, %arg8] [%43, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %101 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %102 = vector.transfer_read %alloc_5[%48, %arg8, %arg7], %cst_0, %72 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                  %103 = vector.broadcast %101 : f32 to vector<8xf32>
                  %104 = vector.fma %103, %102, %arg9 : vector<8xf32>
                  %105 = memref.load %subview_16[%57, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %106 = vector.broadcast %105 : f32 to vector<8xf32>
                  %107 = vector.fma %106, %102, %arg10 : vector<8xf32>
                  %108 = memref.load %subview_16[%58, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %109 = vector.broadcast %108 : f32 to vector<8xf32>
                  %110 = vector.fma %109, %102, %arg11 : vector<8xf32>
                  %111 = memref.load %subview_16[%59, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %112 = vector.broadcast %111 : f32 to vector<8xf32>
                  %113 = vector.fma %112, %102, %arg12 : vector<8xf32>
                  %114 = arith.addi %arg8, %c1 : index
                  %subview_17 = memref.subview %subview_13[0, %114] [%43, 1] [1, 1] : memref<?x64xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %115 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %116 = vector.transfer_read %alloc_5[%48, %114, %arg7], %cst_0, %72 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                  %117 = vector.broadcast %115 : f32 to vector<8xf32>
                  %118 = vector.fma %117, %116, %104 : vector<8xf32>
                  %119 = memref.load %subview_17[%57, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %120 = vector.broadcast %119 : f32 to vector<8xf32>
                  %121 = vector.fma %120, %116, %107 : vector<8xf32>
                  %122 = memref.load %subview_17[%58, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %123 = vector.broadcast %122 : f32 to vector<8xf32>
                  %124 = vector.fma %123, %116, %110 : vector<8xf32>
                  %125 = memref.load %subview_17[%59, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %126 = vector.broadcast %125 : f32 to vector<8xf32>
                  %127 = vector.fma %126, %116, %113 : vector<8xf32>
                  scf.yield %118, %121, %124, %127 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                }
                %90 = vector.transfer_read %subview_15[%c0, %arg7], %cst_0, %72 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %91 = arith.addf %90, %89#0 : vector<8xf32>
                %92 = vector.transfer_read %subview_15[%57, %arg7], %cst_0, %72 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %93 = arith.addf %92, %89#1 : vector<8xf32>
                %94 = vector.transfer_read %subview_15[%58, %arg7], %cst_0, %72 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %95 = arith.addf %94, %89#2 : vector<8xf32>
                %96 = vector.transfer_read %subview_15[%59, %arg7], %cst_0, %72 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %97 = arith.addf %96, %89#3 : vector<8xf32>
                vector.transfer_write %91, %subview_15[%c0, %arg7], %72 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %93, %subview_15[%57, %arg7], %72 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %95, %subview_15[%58, %arg7], %72 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %97, %subview_15[%59, %arg7], %72 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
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
    scf.for %arg3 = %1 to %dim_2 step %c64 {
      %11 = arith.subi %dim_2, %arg3 : index
      %subview_8 = memref.subview %arg0[0, %arg3] [%dim, %11] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_9 = memref.subview %alloc_6[0, 0] [%dim, %11] [1, 1] : memref<?x64xf32> to memref<?x?xf32, strided<[64, 1]>>
      linalg.copy ins(%subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_9 : memref<?x?xf32, strided<[64, 1]>>)
      scf.for %arg4 = %c0 to %dim_1 step %c96 {
        %12 = affine.min #map6(%arg4)[%dim_1]
        %subview_10 = memref.subview %alloc[0, %arg4] [%dim, %12] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_11 = memref.subview %arg1[%arg3, %arg4] [%11, %12] [1, 1] : memref<?x?xi8> to memref<?x?xi8, strided<[?, 1], offset: ?>>
        %subview_12 = memref.subview %arg2[%arg4] [%12] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
        scf.for %arg5 = %c0 to %12 step %c24 {
          %13 = affine.min #map7(%12, %arg5)
          %subview_13 = memref.subview %subview_11[0, %arg5] [%11, %13] [1, 1] : memref<?x?xi8, strided<[?, 1], offset: ?>> to memref<?x?xi8, strided<[?, 1], offset: ?>>
          %subview_14 = memref.subview %subview_12[%arg5] [%13] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
          %14 = arith.cmpi eq, %13, %c24 : index
          scf.for %arg6 = %c0 to %11 step %c1 {
            %subview_15 = memref.subview %subview_13[%arg6, 0] [1, %13] [1, 1] : memref<?x?xi8, strided<[?, 1], offset: ?>> to memref<1x?xi8, strided<[?, 1], offset: ?>>
            scf.if %14 {
              %15 = vector.transfer_read %subview_15[%c0, %c0], %c0_i8 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
              %16 = vector.transfer_read %subview_14[%c0], %cst_0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %17 = arith.sitofp %15 : vector<8xi8> to vector<8xf32>
              %18 = arith.mulf %17, %16 : vector<8xf32>
              %19 = vector.transfer_read %subview_15[%c0, %c8], %c0_i8 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
              %20 = vector.transfer_read %subview_14[%c8], %cst_0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %21 = arith.sitofp %19 : vector<8xi8> to vector<8xf32>
              %22 = arith.mulf %21, %20 : vector<8xf32>
              %23 = vector.transfer_read %subview_15[%c0, %c16], %c0_i8 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
              %24 = vector.transfer_read %subview_14[%c16], %cst_0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
              %25 = arith.sitofp %23 : vector<8xi8> to vector<8xf32>
              %26 = arith.mulf %25, %24 : vector<8xf32>
              %27 = arith.divui %arg5, %c24 : index
              vector.transfer_write %18, %alloc_7[%27, %arg6, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
              vector.transfer_write %22, %alloc_7[%27, %arg6, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
              vector.transfer_write %26, %alloc_7[%27, %arg6, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
            } else {
              %15 = arith.divui %arg5, %c24 : index
              scf.for %arg7 = %c0 to %13 step %c8 {
                %16 = affine.min #map8(%13, %arg7)
                %17 = vector.create_mask %16 : vector<8xi1>
                %18 = vector.transfer_read %subview_15[%c0, %arg7], %c0_i8, %17 {in_bounds = [true]} : memref<1x?xi8, strided<[?, 1], offset: ?>>, vector<8xi8>
                %19 = vector.transfer_read %subview_14[%arg7], %cst_0, %17 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<8xf32>
                %20 = arith.sitofp %18 : vector<8xi8> to vector<8xf32>
                %21 = arith.mulf %20, %19 : vector<8xf32>
                vector.transfer_write %21, %alloc_7[%15, %arg6, %arg7], %17 {in_bounds = [true]} : vector<8xf32>, memref<4x64x24xf32>
              }
            }
          }
        }
        scf.for %arg5 = %c0 to %dim step %c4 {
          %13 = affine.min #map9(%arg5)[%dim]
          %subview_13 = memref.subview %subview_9[%arg5, 0] [%13, %11] [1, 1] : memref<?x?xf32, strided<[64, 1]>> to memref<?x?xf32, strided<[64, 1], offset: ?>>
          %subview_14 = memref.subview %subview_10[%arg5, 0] [%13, %12] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %14 = arith.cmpi eq, %13, %c4 : index
          scf.for %arg6 = %c0 to %12 step %c24 {
            %15 = affine.min #map7(%12, %arg6)
            %subview_15 = memref.subview %subview_14[0, %arg6] [%13, %15] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %16 = arith.cmpi eq, %15, %c24 : index
            %17 = arith.andi %14, %16 : i1
            scf.if %17 {
              %18 = arith.remui %11, %c2 : index
              %19 = arith.subi %11, %18 : index
              %20 = arith.divui %arg6, %c24 : index
              %21:12 = scf.for %arg7 = %c0 to %19 step %c2 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst, %arg19 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %subview_16 = memref.subview %subview_13[0, %arg7] [%13, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %47 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %48 = vector.transfer_read %alloc_7[%20, %arg7, %c0], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %49 = vector.broadcast %47 : f32 to vector<8xf32>
                %50 = vector.fma %49, %48, %arg8 : vector<8xf32>
                %51 = vector.transfer_read %alloc_7[%20, %arg7, %c8], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %52 = vector.fma %49, %51, %arg9 : vector<8xf32>
                %53 = vector.transfer_read %alloc_7[%20, %arg7, %c16], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %54 = vector.fma %49, %53, %arg10 : vector<8xf32>
                %55 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %56 = vector.broadcast %55 : f32 to vector<8xf32>
                %57 = vector.fma %56, %48, %arg11 : vector<8xf32>
                %58 = vector.fma %56, %51, %arg12 : vector<8xf32>
                %59 = vector.fma %56, %53, %arg13 : vector<8xf32>
                %60 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %61 = vector.broadcast %60 : f32 to vector<8xf32>
                %62 = vector.fma %61, %48, %arg14 : vector<8xf32>
                %63 = vector.fma %61, %51, %arg15 : vector<8xf32>
                %64 = vector.fma %61, %53, %arg16 : vector<8xf32>
                %65 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %66 = vector.broadcast %65 : f32 to vector<8xf32>
                %67 = vector.fma %66, %48, %arg17 : vector<8xf32>
                %68 = vector.fma %66, %51, %arg18 : vector<8xf32>
                %69 = vector.fma %66, %53, %arg19 : vector<8xf32>
                %70 = arith.addi %arg7, %c1 : index
                %subview_17 = memref.subview %subview_13[0, %70] [%13, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %71 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %72 = vector.transfer_read %alloc_7[%20, %70, %c0], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %73 = vector.broadcast %71 : f32 to vector<8xf32>
                %74 = vector.fma %73, %72, %50 : vector<8xf32>
                %75 = vector.transfer_read %alloc_7[%20, %70, %c8], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %76 = vector.fma %73, %75, %52 : vector<8xf32>
                %77 = vector.transfer_read %alloc_7[%20, %70, %c16], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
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
              %22:12 = scf.for %arg7 = %19 to %11 step %c1 iter_args(%arg8 = %21#0, %arg9 = %21#1, %arg10 = %21#2, %arg11 = %21#3, %arg12 = %21#4, %arg13 = %21#5, %arg14 = %21#6, %arg15 = %21#7, %arg16 = %21#8, %arg17 = %21#9, %arg18 = %21#10, %arg19 = %21#11) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                %subview_16 = memref.subview %subview_13[0, %arg7] [%13, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                %47 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %48 = vector.transfer_read %alloc_7[%20, %arg7, %c0], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %49 = vector.broadcast %47 : f32 to vector<8xf32>
                %50 = vector.fma %49, %48, %arg8 : vector<8xf32>
                %51 = vector.transfer_read %alloc_7[%20, %arg7, %c8], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %52 = vector.fma %49, %51, %arg9 : vector<8xf32>
                %53 = vector.transfer_read %alloc_7[%20, %arg7, %c16], %cst_0 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                %54 = vector.fma %49, %53, %arg10 : vector<8xf32>
                %55 = memref.load %subview_16[%c1, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %56 = vector.broadcast %55 : f32 to vector<8xf32>
                %57 = vector.fma %56, %48, %arg11 : vector<8xf32>
                %58 = vector.fma %56, %51, %arg12 : vector<8xf32>
                %59 = vector.fma %56, %53, %arg13 : vector<8xf32>
                %60 = memref.load %subview_16[%c2, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %61 = vector.broadcast %60 : f32 to vector<8xf32>
                %62 = vector.fma %61, %48, %arg14 : vector<8xf32>
                %63 = vector.fma %61, %51, %arg15 : vector<8xf32>
                %64 = vector.fma %61, %53, %arg16 : vector<8xf32>
                %65 = memref.load %subview_16[%c3, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                %66 = vector.broadcast %65 : f32 to vector<8xf32>
                %67 = vector.fma %66, %48, %arg17 : vector<8xf32>
                %68 = vector.fma %66, %51, %arg18 : vector<8xf32>
                %69 = vector.fma %66, %53, %arg19 : vector<8xf32>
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
              %18 = affine.min #map10(%13)
              %19 = affine.min #map11(%13)
              %20 = arith.subi %13, %c1 : index
              %21 = arith.remui %11, %c2 : index
              %22 = arith.subi %11, %21 : index
              %23 = arith.divui %arg6, %c24 : index
              scf.for %arg7 = %c0 to %15 step %c8 {
                %24 = affine.min #map8(%15, %arg7)
                %25 = vector.create_mask %24 : vector<8xi1>
                %26:4 = scf.for %arg8 = %c0 to %22 step %c2 iter_args(%arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %subview_16 = memref.subview %subview_13[0, %arg8] [%13, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %36 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %37 = vector.transfer_read %alloc_7[%23, %arg8, %arg7], %cst_0, %25 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                  %38 = vector.broadcast %36 : f32 to vector<8xf32>
                  %39 = vector.fma %38, %37, %arg9 : vector<8xf32>
                  %40 = memref.load %subview_16[%18, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %41 = vector.broadcast %40 : f32 to vector<8xf32>
                  %42 = vector.fma %41, %37, %arg10 : vector<8xf32>
                  %43 = memref.load %subview_16[%19, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %44 = vector.broadcast %43 : f32 to vector<8xf32>
                  %45 = vector.fma %44, %37, %arg11 : vector<8xf32>
                  %46 = memref.load %subview_16[%20, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %47 = vector.broadcast %46 : f32 to vector<8xf32>
                  %48 = vector.fma %47, %37, %arg12 : vector<8xf32>
                  %49 = arith.addi %arg8, %c1 : index
                  %subview_17 = memref.subview %subview_13[0, %49] [%13, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %50 = memref.load %subview_17[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %51 = vector.transfer_read %alloc_7[%23, %49, %arg7], %cst_0, %25 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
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
                %27:4 = scf.for %arg8 = %22 to %11 step %c1 iter_args(%arg9 = %26#0, %arg10 = %26#1, %arg11 = %26#2, %arg12 = %26#3) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                  %subview_16 = memref.subview %subview_13[0, %arg8] [%13, 1] [1, 1] : memref<?x?xf32, strided<[64, 1], offset: ?>> to memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %36 = memref.load %subview_16[%c0, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %37 = vector.transfer_read %alloc_7[%23, %arg8, %arg7], %cst_0, %25 {in_bounds = [true]} : memref<4x64x24xf32>, vector<8xf32>
                  %38 = vector.broadcast %36 : f32 to vector<8xf32>
                  %39 = vector.fma %38, %37, %arg9 : vector<8xf32>
                  %40 = memref.load %subview_16[%18, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %41 = vector.broadcast %40 : f32 to vector<8xf32>
                  %42 = vector.fma %41, %37, %arg10 : vector<8xf32>
                  %43 = memref.load %subview_16[%19, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %44 = vector.broadcast %43 : f32 to vector<8xf32>
                  %45 = vector.fma %44, %37, %arg11 : vector<8xf32>
                  %46 = memref.load %subview_16[%20, %c0] : memref<?x1xf32, strided<[64, 1], offset: ?>>
                  %47 = vector.broadcast %46 : f32 to vector<8xf32>
                  %48 = vector.fma %47, %37, %arg12 : vector<8xf32>
                  scf.yield %39, %42, %45, %48 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                }
                %28 = vector.transfer_read %subview_15[%c0, %arg7], %cst_0, %25 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %29 = arith.addf %28, %27#0 : vector<8xf32>
                %30 = vector.transfer_read %subview_15[%18, %arg7], %cst_0, %25 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %31 = arith.addf %30, %27#1 : vector<8xf32>
                %32 = vector.transfer_read %subview_15[%19, %arg7], %cst_0, %25 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %33 = arith.addf %32, %27#2 : vector<8xf32>
                %34 = vector.transfer_read %subview_15[%20, %arg7], %cst_0, %25 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                %35 = arith.addf %34, %27#3 : vector<8xf32>
                vector.transfer_write %29, %subview_15[%c0, %arg7], %25 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %31, %subview_15[%18, %arg7], %25 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %33, %subview_15[%19, %arg7], %25 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %35, %subview_15[%20, %arg7], %25 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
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
