// Written by `make golden`: schedules/matmul.sched on kernels/matmul.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0, 1026)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 256)>
#map2 = affine_map<()[s0] -> (128, s0)>
#map3 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 16)>
#map5 = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map6 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map7 = affine_map<(d0, d1) -> (6, d0 - d1)>
#map8 = affine_map<(d0) -> (d0 + 1)>
#map9 = affine_map<(d0) -> (d0 + 2)>
#map10 = affine_map<(d0) -> (d0 + 3)>
#map11 = affine_map<(d0) -> (d0 + 4)>
#map12 = affine_map<(d0) -> (d0 + 5)>
#map13 = affine_map<(d0) -> (d0 + 6)>
#map14 = affine_map<(d0) -> (d0 + 7)>
#map15 = affine_map<(d0) -> (1, d0 - 1)>
#map16 = affine_map<(d0) -> (2, d0 - 1)>
#map17 = affine_map<(d0) -> (3, d0 - 1)>
#map18 = affine_map<(d0) -> (4, d0 - 1)>
#map19 = affine_map<(d0) -> (5, d0 - 1)>
#map20 = affine_map<(d0, d1) -> (d0 + d1)>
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
    %c16 = arith.constant 16 : index
    %c6 = arith.constant 6 : index
    %c128 = arith.constant 128 : index
    %c256 = arith.constant 256 : index
    %c1026 = arith.constant 1026 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_1 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_2 = memref.dim %arg1, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_2) {alignment = 64 : i64} : memref<?x?xf32>
    linalg.fill ins(%cst_1 : f32) outs(%alloc : memref<?x?xf32>)
    %dim_3 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %0 = arith.subi %dim_2, %c1 : index
    %1 = arith.divui %0, %c128 : index
    %2 = arith.addi %1, %c1 : index
    %3 = arith.cmpi sgt, %dim_2, %c0 : index
    %4 = arith.select %3, %2, %c0 : index
    %5 = arith.cmpi ugt, %4, %c0 : index
    %alloc_4 = memref.alloc() {alignment = 64 : i64} : memref<1x1026x272xf32>
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<262144xi8>
    scf.for %arg2 = %c0 to %dim step %c1026 {
      %6 = affine.min #map(%arg2)[%dim]
      %subview = memref.subview %arg0[%arg2, 0] [%6, %dim_3] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_6 = memref.subview %alloc[%arg2, 0] [%6, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      scf.for %arg3 = %c0 to %dim_3 step %c256 {
        %7 = affine.min #map1(%arg3)[%dim_3]
        %subview_7 = memref.subview %subview[0, %arg3] [%6, %7] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_8 = memref.subview %arg1[%arg3, 0] [%7, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %alloc_4[0, 0, 0] [1, %6, %7] [1, 1, 1] : memref<1x1026x272xf32> to memref<?x?xf32, strided<[272, 1]>>
        linalg.copy ins(%subview_7 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_9 : memref<?x?xf32, strided<[272, 1]>>)
        scf.if %5 {
          %8 = affine.min #map2()[%dim_2]
          %subview_10 = memref.subview %subview_8[0, 0] [%7, %8] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %view = memref.view %alloc_5[%c0][] : memref<262144xi8> to memref<8x256x16xf32>
          scf.for %arg4 = %c0 to %7 step %c8 {
            %9 = affine.min #map3(%7, %arg4)
            %subview_11 = memref.subview %subview_10[%arg4, 0] [%9, %8] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            scf.for %arg5 = %c0 to %8 step %c16 {
              %10 = affine.min #map4(%arg5)[%8]
              %subview_12 = memref.subview %subview_11[0, %arg5] [%9, %10] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %11 = arith.divui %arg5, %c16 : index
              %subview_13 = memref.subview %view[%11, %arg4, 0] [1, %9, %10] [1, 1, 1] : memref<8x256x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
              linalg.copy ins(%subview_12 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_13 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
            }
          }
        }
        scf.for %arg4 = %c0 to %dim_2 step %c128 {
          %8 = arith.divui %arg4, %c128 : index
          %9 = arith.addi %8, %c1 : index
          %10 = arith.cmpi ult, %9, %4 : index
          scf.if %10 {
            %14 = arith.muli %9, %c128 : index
            %15 = affine.min #map5(%14)[%dim_2]
            %subview_11 = memref.subview %subview_8[0, %14] [%7, %15] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %16 = arith.divui %14, %c128 : index
            %17 = arith.remui %16, %c2 : index
            %18 = arith.muli %17, %c131072 : index
            %view_12 = memref.view %alloc_5[%18][] : memref<262144xi8> to memref<8x256x16xf32>
            scf.for %arg5 = %c0 to %7 step %c8 {
              %19 = affine.min #map3(%7, %arg5)
              %subview_13 = memref.subview %subview_11[%arg5, 0] [%19, %15] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              scf.for %arg6 = %c0 to %15 step %c16 {
                %20 = affine.min #map6(%15, %arg6)
                %subview_14 = memref.subview %subview_13[0, %arg6] [%19, %20] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %21 = arith.divui %arg6, %c16 : index
                %subview_15 = memref.subview %view_12[%21, %arg5, 0] [1, %19, %20] [1, 1, 1] : memref<8x256x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                linalg.copy ins(%subview_14 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
              }
            }
          }
          %11 = affine.min #map5(%arg4)[%dim_2]
          %subview_10 = memref.subview %subview_6[0, %arg4] [%6, %11] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %12 = arith.remui %8, %c2 : index
          %13 = arith.muli %12, %c131072 : index
          %view = memref.view %alloc_5[%13][] : memref<262144xi8> to memref<8x256x16xf32>
          scf.for %arg5 = %c0 to %6 step %c6 {
            %14 = affine.min #map7(%6, %arg5)
            %subview_11 = memref.subview %subview_10[%arg5, 0] [%14, %11] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %15 = arith.cmpi eq, %14, %c6 : index
            scf.for %arg6 = %c0 to %11 step %c16 {
              %16 = affine.min #map6(%11, %arg6)
              %subview_12 = memref.subview %subview_11[0, %arg6] [%14, %16] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %17 = arith.cmpi eq, %16, %c16 : index
              %18 = arith.andi %15, %17 : i1
              scf.if %18 {
                %19 = arith.cmpi sgt, %7, %c0 : index
                %20 = arith.select %19, %7, %c0 : index
                %21 = arith.remui %20, %c8 : index
                %22 = arith.subi %20, %21 : index
                %23 = arith.divui %arg6, %c16 : index
                %24 = affine.apply #map8(%arg5)
                %25 = affine.apply #map9(%arg5)
                %26 = affine.apply #map10(%arg5)
                %27 = affine.apply #map11(%arg5)
                %28 = affine.apply #map12(%arg5)
                %29:6 = scf.for %arg7 = %c0 to %22 step %c8 iter_args(%arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0, %arg13 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %43 = memref.load %alloc_4[%c0, %arg5, %arg7] : memref<1x1026x272xf32>
                  %44 = vector.transfer_read %view[%23, %arg7, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %45 = vector.broadcast %43 : f32 to vector<16xf32>
                  %46 = vector.fma %45, %44, %arg8 : vector<16xf32>
                  %47 = memref.load %alloc_4[%c0, %24, %arg7] : memref<1x1026x272xf32>
                  %48 = vector.broadcast %47 : f32 to vector<16xf32>
                  %49 = vector.fma %48, %44, %arg9 : vector<16xf32>
                  %50 = memref.load %alloc_4[%c0, %25, %arg7] : memref<1x1026x272xf32>
                  %51 = vector.broadcast %50 : f32 to vector<16xf32>
                  %52 = vector.fma %51, %44, %arg10 : vector<16xf32>
                  %53 = memref.load %alloc_4[%c0, %26, %arg7] : memref<1x1026x272xf32>
                  %54 = vector.broadcast %53 : f32 to vector<16xf32>
                  %55 = vector.fma %54, %44, %arg11 : vector<16xf32>
                  %56 = memref.load %alloc_4[%c0, %27, %arg7] : memref<1x1026x272xf32>
                  %57 = vector.broadcast %56 : f32 to vector<16xf32>
                  %58 = vector.fma %57, %44, %arg12 : vector<16xf32>
                  %59 = memref.load %alloc_4[%c0, %28, %arg7] : memref<1x1026x272xf32>
                  %60 = vector.broadcast %59 : f32 to vector<16xf32>
                  %61 = vector.fma %60, %44, %arg13 : vector<16xf32>
                  %62 = affine.apply #map8(%arg7)
                  %63 = memref.load %alloc_4[%c0, %arg5, %62] : memref<1x1026x272xf32>
                  %64 = vector.transfer_read %view[%23, %62, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %65 = vector.broadcast %63 : f32 to vector<16xf32>
                  %66 = vector.fma %65, %64, %46 : vector<16xf32>
                  %67 = memref.load %alloc_4[%c0, %24, %62] : memref<1x1026x272xf32>
                  %68 = vector.broadcast %67 : f32 to vector<16xf32>
                  %69 = vector.fma %68, %64, %49 : vector<16xf32>
                  %70 = memref.load %alloc_4[%c0, %25, %62] : memref<1x1026x272xf32>
                  %71 = vector.broadcast %70 : f32 to vector<16xf32>
                  %72 = vector.fma %71, %64, %52 : vector<16xf32>
                  %73 = memref.load %alloc_4[%c0, %26, %62] : memref<1x1026x272xf32>
                  %74 = vector.broadcast %73 : f32 to vector<16xf32>
                  %75 = vector.fma %74, %64, %55 : vector<16xf32>
                  %76 = memref.load %alloc_4[%c0, %27, %62] : memref<1x1026x272xf32>
                  %77 = vector.broadcast %76 : f32 to vector<16xf32>
                  %78 = vector.fma %77, %64, %58 : vector<16xf32>
                  %79 = memref.load %alloc_4[%c0, %28, %62] : memref<1x1026x272xf32>
                  %80 = vector.broadcast %79 : f32 to vector<16xf32>
                  %81 = vector.fma %80, %64, %61 : vector<16xf32>
                  %82 = affine.apply #map9(%arg7)
                  %83 = memref.load %alloc_4[%c0, %arg5, %82] : memref<1x1026x272xf32>
                  %84 = vector.transfer_read %view[%23, %82, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %85 = vector.broadcast %83 : f32 to vector<16xf32>
                  %86 = vector.fma %85, %84, %66 : vector<16xf32>
                  %87 = memref.load %alloc_4[%c0, %24, %82] : memref<1x1026x272xf32>
                  %88 = vector.broadcast %87 : f32 to vector<16xf32>
                  %89 = vector.fma %88, %84, %69 : vector<16xf32>
                  %90 = memref.load %alloc_4[%c0, %25, %82] : memref<1x1026x272xf32>
                  %91 = vector.broadcast %90 : f32 to vector<16xf32>
                  %92 = vector.fma %91, %84, %72 : vector<16xf32>
                  %93 = memref.load %alloc_4[%c0, %26, %82] : memref<1x1026x272xf32>
                  %94 = vector.broadcast %93 : f32 to vector<16xf32>
                  %95 = vector.fma %94, %84, %75 : vector<16xf32>
                  %96 = memref.load %alloc_4[%c0, %27, %82] : memref<1x1026x272xf32>
                  %97 = vector.broadcast %96 : f32 to vector<16xf32>
                  %98 = vector.fma %97, %84, %78 : vector<16xf32>
                  %99 = memref.load %alloc_4[%c0, %28, %82] : memref<1x1026x272xf32>
                  %100 = vector.broadcast %99 : f32 to vector<16xf32>
                  %101 = vector.fma %100, %84, %81 : vector<16xf32>
                  %102 = affine.apply #map10(%arg7)
                  %103 = memref.load %alloc_4[%c0, %arg5, %102] : memref<1x1026x272xf32>
                  %104 = vector.transfer_read %view[%23, %102, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %105 = vector.broadcast %103 : f32 to vector<16xf32>
                  %106 = vector.fma %105, %104, %86 : vector<16xf32>
                  %107 = memref.load %alloc_4[%c0, %24, %102] : memref<1x1026x272xf32>
                  %108 = vector.broadcast %107 : f32 to vector<16xf32>
                  %109 = vector.fma %108, %104, %89 : vector<16xf32>
                  %110 = memref.load %alloc_4[%c0, %25, %102] : memref<1x1026x272xf32>
                  %111 = vector.broadcast %110 : f32 to vector<16xf32>
                  %112 = vector.fma %111, %104, %92 : vector<16xf32>
                  %113 = memref.load %alloc_4[%c0, %26, %102] : memref<1x1026x272xf32>
                  %114 = vector.broadcast %113 : f32 to vector<16xf32>
                  %115 = vector.fma %114, %104, %95 : vector<16xf32>
                  %116 = memref.load %alloc_4[%c0, %27, %102] : memref<1x1026x272xf32>
                  %117 = vector.broadcast %116 : f32 to vector<16xf32>
                  %118 = vector.fma %117, %104, %98 : vector<16xf32>
                  %119 = memref.load %alloc_4[%c0, %28, %102] : memref<1x1026x272xf32>
                  %120 = vector.broadcast %119 : f32 to vector<16xf32>
                  %121 = vector.fma %120, %104, %101 : vector<16xf32>
                  %122 = affine.apply #map11(%arg7)
                  %123 = memref.load %alloc_4[%c0, %arg5, %122] : memref<1x1026x272xf32>
                  %124 = vector.transfer_read %view[%23, %122, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %125 = vector.broadcast %123 : f32 to vector<16xf32>
                  %126 = vector.fma %125, %124, %106 : vector<16xf32>
                  %127 = memref.load %alloc_4[%c0, %24, %122] : memref<1x1026x272xf32>
                  %128 = vector.broadcast %127 : f32 to vector<16xf32>
                  %129 = vector.fma %128, %124, %109 : vector<16xf32>
                  %130 = memref.load %alloc_4[%c0, %25, %122] : memref<1x1026x272xf32>
                  %131 = vector.broadcast %130 : f32 to vector<16xf32>
                  %132 = vector.fma %131, %124, %112 : vector<16xf32>
                  %133 = memref.load %alloc_4[%c0, %26, %122] : memref<1x1026x272xf32>
                  %134 = vector.broadcast %133 : f32 to vector<16xf32>
                  %135 = vector.fma %134, %124, %115 : vector<16xf32>
                  %136 = memref.load %alloc_4[%c0, %27, %122] : memref<1x1026x272xf32>
                  %137 = vector.broadcast %136 : f32 to vector<16xf32>
                  %138 = vector.fma %137, %124, %118 : vector<16xf32>
                  %139 = memref.load %alloc_4[%c0, %28, %122] : memref<1x1026x272xf32>
                  %140 = vector.broadcast %139 : f32 to vector<16xf32>
                  %141 = vector.fma %140, %124, %121 : vector<16xf32>
                  %142 = affine.apply #map12(%arg7)
                  %143 = memref.load %alloc_4[%c0, %arg5, %142] : memref<1x1026x272xf32>
                  %144 = vector.transfer_read %view[%23, %142, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %145 = vector.broadcast %143 : f32 to vector<16xf32>
                  %146 = vector.fma %145, %144, %126 : vector<16xf32>
                  %147 = memref.load %alloc_4[%c0, %24, %142] : memref<1x1026x272xf32>
                  %148 = vector.broadcast %147 : f32 to vector<16xf32>
                  %149 = vector.fma %148, %144, %129 : vector<16xf32>
                  %150 = memref.load %alloc_4[%c0, %25, %142] : memref<1x1026x272xf32>
                  %151 = vector.broadcast %150 : f32 to vector<16xf32>
                  %152 = vector.fma %151, %144, %132 : vector<16xf32>
                  %153 = memref.load %alloc_4[%c0, %26, %142] : memref<1x1026x272xf32>
                  %154 = vector.broadcast %153 : f32 to vector<16xf32>
                  %155 = vector.fma %154, %144, %135 : vector<16xf32>
                  %156 = memref.load %alloc_4[%c0, %27, %142] : memref<1x1026x272xf32>
                  %157 = vector.broadcast %156 : f32 to vector<16xf32>
                  %158 = vector.fma %157, %144, %138 : vector<16xf32>
                  %159 = memref.load %alloc_4[%c0, %28, %142] : memref<1x1026x272xf32>
                  %160 = vector.broadcast %159 : f32 to vector<16xf32>
                  %161 = vector.fma %160, %144, %141 : vector<16xf32>
                  %162 = affine.apply #map13(%arg7)
                  %163 = memref.load %alloc_4[%c0, %arg5, %162] : memref<1x1026x272xf32>
                  %164 = vector.transfer_read %view[%23, %162, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %165 = vector.broadcast %163 : f32 to vector<16xf32>
                  %166 = vector.fma %165, %164, %146 : vector<16xf32>
                  %167 = memref.load %alloc_4[%c0, %24, %162] : memref<1x1026x272xf32>
                  %168 = vector.broadcast %167 : f32 to vector<16xf32>
                  %169 = vector.fma %168, %164, %149 : vector<16xf32>
                  %170 = memref.load %alloc_4[%c0, %25, %162] : memref<1x1026x272xf32>
                  %171 = vector.broadcast %170 : f32 to vector<16xf32>
                  %172 = vector.fma %171, %164, %152 : vector<16xf32>
                  %173 = memref.load %alloc_4[%c0, %26, %162] : memref<1x1026x272xf32>
                  %174 = vector.broadcast %173 : f32 to vector<16xf32>
                  %175 = vector.fma %174, %164, %155 : vector<16xf32>
                  %176 = memref.load %alloc_4[%c0, %27, %162] : memref<1x1026x272xf32>
                  %177 = vector.broadcast %176 : f32 to vector<16xf32>
                  %178 = vector.fma %177, %164, %158 : vector<16xf32>
                  %179 = memref.load %alloc_4[%c0, %28, %162] : memref<1x1026x272xf32>
                  %180 = vector.broadcast %179 : f32 to vector<16xf32>
                  %181 = vector.fma %180, %164, %161 : vector<16xf32>
                  %182 = affine.apply #map14(%arg7)
                  %183 = memref.load %alloc_4[%c0, %arg5, %182] : memref<1x1026x272xf32>
                  %184 = vector.transfer_read %view[%23, %182, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %185 = vector.broadcast %183 : f32 to vector<16xf32>
                  %186 = vector.fma %185, %184, %166 : vector<16xf32>
                  %187 = memref.load %alloc_4[%c0, %24, %182] : memref<1x1026x272xf32>
                  %188 = vector.broadcast %187 : f32 to vector<16xf32>
                  %189 = vector.fma %188, %184, %169 : vector<16xf32>
                  %190 = memref.load %alloc_4[%c0, %25, %182] : memref<1x1026x272xf32>
                  %191 = vector.broadcast %190 : f32 to vector<16xf32>
                  %192 = vector.fma %191, %184, %172 : vector<16xf32>
                  %193 = memref.load %alloc_4[%c0, %26, %182] : memref<1x1026x272xf32>
                  %194 = vector.broadcast %193 : f32 to vector<16xf32>
                  %195 = vector.fma %194, %184, %175 : vector<16xf32>
                  %196 = memref.load %alloc_4[%c0, %27, %182] : memref<1x1026x272xf32>
                  %197 = vector.broadcast %196 : f32 to vector<16xf32>
                  %198 = vector.fma %197, %184, %178 : vector<16xf32>
                  %199 = memref.load %alloc_4[%c0, %28, %182] : memref<1x1026x272xf32>
                  %200 = vector.broadcast %199 : f32 to vector<16xf32>
                  %201 = vector.fma %200, %184, %181 : vector<16xf32>
                  scf.yield %186, %189, %192, %195, %198, %201 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %30:6 = scf.for %arg7 = %22 to %7 step %c1 iter_args(%arg8 = %29#0, %arg9 = %29#1, %arg10 = %29#2, %arg11 = %29#3, %arg12 = %29#4, %arg13 = %29#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %43 = arith.divui %arg7, %c272 : index
                  %44 = arith.remui %arg7, %c272 : index
                  %45 = memref.load %alloc_4[%43, %arg5, %44] : memref<1x1026x272xf32>
                  %46 = vector.transfer_read %view[%23, %arg7, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %47 = vector.broadcast %45 : f32 to vector<16xf32>
                  %48 = vector.fma %47, %46, %arg8 : vector<16xf32>
                  %49 = memref.load %alloc_4[%43, %24, %44] : memref<1x1026x272xf32>
                  %50 = vector.broadcast %49 : f32 to vector<16xf32>
                  %51 = vector.fma %50, %46, %arg9 : vector<16xf32>
                  %52 = memref.load %alloc_4[%43, %25, %44] : memref<1x1026x272xf32>
                  %53 = vector.broadcast %52 : f32 to vector<16xf32>
                  %54 = vector.fma %53, %46, %arg10 : vector<16xf32>
                  %55 = memref.load %alloc_4[%43, %26, %44] : memref<1x1026x272xf32>
                  %56 = vector.broadcast %55 : f32 to vector<16xf32>
                  %57 = vector.fma %56, %46, %arg11 : vector<16xf32>
                  %58 = memref.load %alloc_4[%43, %27, %44] : memref<1x1026x272xf32>
                  %59 = vector.broadcast %58 : f32 to vector<16xf32>
                  %60 = vector.fma %59, %46, %arg12 : vector<16xf32>
                  %61 = memref.load %alloc_4[%43, %28, %44] : memref<1x1026x272xf32>
                  %62 = vector.broadcast %61 : f32 to vector<16xf32>
                  %63 = vector.fma %62, %46, %arg13 : vector<16xf32>
                  scf.yield %48, %51, %54, %57, %60, %63 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %31 = vector.transfer_read %subview_12[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %32 = arith.addf %31, %30#0 : vector<16xf32>
                %33 = vector.transfer_read %subview_12[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %34 = arith.addf %33, %30#1 : vector<16xf32>
                %35 = vector.transfer_read %subview_12[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %36 = arith.addf %35, %30#2 : vector<16xf32>
                %37 = vector.transfer_read %subview_12[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %38 = arith.addf %37, %30#3 : vector<16xf32>
                %39 = vector.transfer_read %subview_12[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %40 = arith.addf %39, %30#4 : vector<16xf32>
                %41 = vector.transfer_read %subview_12[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %42 = arith.addf %41, %30#5 : vector<16xf32>
                vector.transfer_write %32, %subview_12[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %34, %subview_12[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %36, %subview_12[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %38, %subview_12[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %40, %subview_12[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %42, %subview_12[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              } else {
                %19 = affine.min #map15(%14)
                %20 = affine.min #map16(%14)
                %21 = affine.min #map17(%14)
                %22 = affine.min #map18(%14)
                %23 = affine.min #map19(%14)
                %24 = arith.cmpi sgt, %7, %c0 : index
                %25 = arith.select %24, %7, %c0 : index
                %26 = arith.remui %25, %c8 : index
                %27 = arith.subi %25, %26 : index
                %28 = arith.divui %arg6, %c16 : index
                %29 = affine.apply #map20(%arg5, %19)
                %30 = affine.apply #map20(%arg5, %20)
                %31 = affine.apply #map20(%arg5, %21)
                %32 = affine.apply #map20(%arg5, %22)
                %33 = affine.apply #map20(%arg5, %23)
                scf.for %arg7 = %c0 to %16 step %c8 {
                  %34 = affine.min #map3(%16, %arg7)
                  %35 = vector.create_mask %34 : vector<8xi1>
                  %36:6 = scf.for %arg8 = %c0 to %27 step %c8 iter_args(%arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %50 = memref.load %alloc_4[%c0, %arg5, %arg8] : memref<1x1026x272xf32>
                    %51 = vector.transfer_read %view[%28, %arg8, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %52 = vector.broadcast %50 : f32 to vector<8xf32>
                    %53 = vector.fma %52, %51, %arg9 : vector<8xf32>
                    %54 = memref.load %alloc_4[%c0, %29, %arg8] : memref<1x1026x272xf32>
                    %55 = vector.broadcast %54 : f32 to vector<8xf32>
                    %56 = vector.fma %55, %51, %arg10 : vector<8xf32>
                    %57 = memref.load %alloc_4[%c0, %30, %arg8] : memref<1x1026x272xf32>
                    %58 = vector.broadcast %57 : f32 to vector<8xf32>
                    %59 = vector.fma %58, %51, %arg11 : vector<8xf32>
                    %60 = memref.load %alloc_4[%c0, %31, %arg8] : memref<1x1026x272xf32>
                    %61 = vector.broadcast %60 : f32 to vector<8xf32>
                    %62 = vector.fma %61, %51, %arg12 : vector<8xf32>
                    %63 = memref.load %alloc_4[%c0, %32, %arg8] : memref<1x1026x272xf32>
                    %64 = vector.broadcast %63 : f32 to vector<8xf32>
                    %65 = vector.fma %64, %51, %arg13 : vector<8xf32>
                    %66 = memref.load %alloc_4[%c0, %33, %arg8] : memref<1x1026x272xf32>
                    %67 = vector.broadcast %66 : f32 to vector<8xf32>
                    %68 = vector.fma %67, %51, %arg14 : vector<8xf32>
                    %69 = affine.apply #map8(%arg8)
                    %70 = memref.load %alloc_4[%c0, %arg5, %69] : memref<1x1026x272xf32>
                    %71 = vector.transfer_read %view[%28, %69, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %72 = vector.broadcast %70 : f32 to vector<8xf32>
                    %73 = vector.fma %72, %71, %53 : vector<8xf32>
                    %74 = memref.load %alloc_4[%c0, %29, %69] : memref<1x1026x272xf32>
                    %75 = vector.broadcast %74 : f32 to vector<8xf32>
                    %76 = vector.fma %75, %71, %56 : vector<8xf32>
                    %77 = memref.load %alloc_4[%c0, %30, %69] : memref<1x1026x272xf32>
                    %78 = vector.broadcast %77 : f32 to vector<8xf32>
                    %79 = vector.fma %78, %71, %59 : vector<8xf32>
                    %80 = memref.load %alloc_4[%c0, %31, %69] : memref<1x1026x272xf32>
                    %81 = vector.broadcast %80 : f32 to vector<8xf32>
                    %82 = vector.fma %81, %71, %62 : vector<8xf32>
                    %83 = memref.load %alloc_4[%c0, %32, %69] : memref<1x1026x272xf32>
                    %84 = vector.broadcast %83 : f32 to vector<8xf32>
                    %85 = vector.fma %84, %71, %65 : vector<8xf32>
                    %86 = memref.load %alloc_4[%c0, %33, %69] : memref<1x1026x272xf32>
                    %87 = vector.broadcast %86 : f32 to vector<8xf32>
                    %88 = vector.fma %87, %71, %68 : vector<8xf32>
                    %89 = affine.apply #map9(%arg8)
                    %90 = memref.load %alloc_4[%c0, %arg5, %89] : memref<1x1026x272xf32>
                    %91 = vector.transfer_read %view[%28, %89, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %92 = vector.broadcast %90 : f32 to vector<8xf32>
                    %93 = vector.fma %92, %91, %73 : vector<8xf32>
                    %94 = memref.load %alloc_4[%c0, %29, %89] : memref<1x1026x272xf32>
                    %95 = vector.broadcast %94 : f32 to vector<8xf32>
                    %96 = vector.fma %95, %91, %76 : vector<8xf32>
                    %97 = memref.load %alloc_4[%c0, %30, %89] : memref<1x1026x272xf32>
                    %98 = vector.broadcast %97 : f32 to vector<8xf32>
                    %99 = vector.fma %98, %91, %79 : vector<8xf32>
                    %100 = memref.load %alloc_4[%c0, %31, %89] : memref<1x1026x272xf32>
                    %101 = vector.broadcast %100 : f32 to vector<8xf32>
                    %102 = vector.fma %101, %91, %82 : vector<8xf32>
                    %103 = memref.load %alloc_4[%c0, %32, %89] : memref<1x1026x272xf32>
                    %104 = vector.broadcast %103 : f32 to vector<8xf32>
                    %105 = vector.fma %104, %91, %85 : vector<8xf32>
                    %106 = memref.load %alloc_4[%c0, %33, %89] : memref<1x1026x272xf32>
                    %107 = vector.broadcast %106 : f32 to vector<8xf32>
                    %108 = vector.fma %107, %91, %88 : vector<8xf32>
                    %109 = affine.apply #map10(%arg8)
                    %110 = memref.load %alloc_4[%c0, %arg5, %109] : memref<1x1026x272xf32>
                    %111 = vector.transfer_read %view[%28, %109, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %112 = vector.broadcast %110 : f32 to vector<8xf32>
                    %113 = vector.fma %112, %111, %93 : vector<8xf32>
                    %114 = memref.load %alloc_4[%c0, %29, %109] : memref<1x1026x272xf32>
                    %115 = vector.broadcast %114 : f32 to vector<8xf32>
                    %116 = vector.fma %115, %111, %96 : vector<8xf32>
                    %117 = memref.load %alloc_4[%c0, %30, %109] : memref<1x1026x272xf32>
                    %118 = vector.broadcast %117 : f32 to vector<8xf32>
                    %119 = vector.fma %118, %111, %99 : vector<8xf32>
                    %120 = memref.load %alloc_4[%c0, %31, %109] : memref<1x1026x272xf32>
                    %121 = vector.broadcast %120 : f32 to vector<8xf32>
                    %122 = vector.fma %121, %111, %102 : vector<8xf32>
                    %123 = memref.load %alloc_4[%c0, %32, %109] : memref<1x1026x272xf32>
                    %124 = vector.broadcast %123 : f32 to vector<8xf32>
                    %125 = vector.fma %124, %111, %105 : vector<8xf32>
                    %126 = memref.load %alloc_4[%c0, %33, %109] : memref<1x1026x272xf32>
                    %127 = vector.broadcast %126 : f32 to vector<8xf32>
                    %128 = vector.fma %127, %111, %108 : vector<8xf32>
                    %129 = affine.apply #map11(%arg8)
                    %130 = memref.load %alloc_4[%c0, %arg5, %129] : memref<1x1026x272xf32>
                    %131 = vector.transfer_read %view[%28, %129, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %132 = vector.broadcast %130 : f32 to vector<8xf32>
                    %133 = vector.fma %132, %131, %113 : vector<8xf32>
                    %134 = memref.load %alloc_4[%c0, %29, %129] : memref<1x1026x272xf32>
                    %135 = vector.broadcast %134 : f32 to vector<8xf32>
                    %136 = vector.fma %135, %131, %116 : vector<8xf32>
                    %137 = memref.load %alloc_4[%c0, %30, %129] : memref<1x1026x272xf32>
                    %138 = vector.broadcast %137 : f32 to vector<8xf32>
                    %139 = vector.fma %138, %131, %119 : vector<8xf32>
                    %140 = memref.load %alloc_4[%c0, %31, %129] : memref<1x1026x272xf32>
                    %141 = vector.broadcast %140 : f32 to vector<8xf32>
                    %142 = vector.fma %141, %131, %122 : vector<8xf32>
                    %143 = memref.load %alloc_4[%c0, %32, %129] : memref<1x1026x272xf32>
                    %144 = vector.broadcast %143 : f32 to vector<8xf32>
                    %145 = vector.fma %144, %131, %125 : vector<8xf32>
                    %146 = memref.load %alloc_4[%c0, %33, %129] : memref<1x1026x272xf32>
                    %147 = vector.broadcast %146 : f32 to vector<8xf32>
                    %148 = vector.fma %147, %131, %128 : vector<8xf32>
                    %149 = affine.apply #map12(%arg8)
                    %150 = memref.load %alloc_4[%c0, %arg5, %149] : memref<1x1026x272xf32>
                    %151 = vector.transfer_read %view[%28, %149, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %152 = vector.broadcast %150 : f32 to vector<8xf32>
                    %153 = vector.fma %152, %151, %133 : vector<8xf32>
                    %154 = memref.load %alloc_4[%c0, %29, %149] : memref<1x1026x272xf32>
                    %155 = vector.broadcast %154 : f32 to vector<8xf32>
                    %156 = vector.fma %155, %151, %136 : vector<8xf32>
                    %157 = memref.load %alloc_4[%c0, %30, %149] : memref<1x1026x272xf32>
                    %158 = vector.broadcast %157 : f32 to vector<8xf32>
                    %159 = vector.fma %158, %151, %139 : vector<8xf32>
                    %160 = memref.load %alloc_4[%c0, %31, %149] : memref<1x1026x272xf32>
                    %161 = vector.broadcast %160 : f32 to vector<8xf32>
                    %162 = vector.fma %161, %151, %142 : vector<8xf32>
                    %163 = memref.load %alloc_4[%c0, %32, %149] : memref<1x1026x272xf32>
                    %164 = vector.broadcast %163 : f32 to vector<8xf32>
                    %165 = vector.fma %164, %151, %145 : vector<8xf32>
                    %166 = memref.load %alloc_4[%c0, %33, %149] : memref<1x1026x272xf32>
                    %167 = vector.broadcast %166 : f32 to vector<8xf32>
                    %168 = vector.fma %167, %151, %148 : vector<8xf32>
                    %169 = affine.apply #map13(%arg8)
                    %170 = memref.load %alloc_4[%c0, %arg5, %169] : memref<1x1026x272xf32>
                    %171 = vector.transfer_read %view[%28, %169, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %172 = vector.broadcast %170 : f32 to vector<8xf32>
                    %173 = vector.fma %172, %171, %153 : vector<8xf32>
                    %174 = memref.load %alloc_4[%c0, %29, %169] : memref<1x1026x272xf32>
                    %175 = vector.broadcast %174 : f32 to vector<8xf32>
                    %176 = vector.fma %175, %171, %156 : vector<8xf32>
                    %177 = memref.load %alloc_4[%c0, %30, %169] : memref<1x1026x272xf32>
                    %178 = vector.broadcast %177 : f32 to vector<8xf32>
                    %179 = vector.fma %178, %171, %159 : vector<8xf32>
                    %180 = memref.load %alloc_4[%c0, %31, %169] : memref<1x1026x272xf32>
                    %181 = vector.broadcast %180 : f32 to vector<8xf32>
                    %182 = vector.fma %181, %171, %162 : vector<8xf32>
                    %183 = memref.load %alloc_4[%c0, %32, %169] : memref<1x1026x272xf32>
                    %184 = vector.broadcast %183 : f32 to vector<8xf32>
                    %185 = vector.fma %184, %171, %165 : vector<8xf32>
                    %186 = memref.load %alloc_4[%c0, %33, %169] : memref<1x1026x272xf32>
                    %187 = vector.broadcast %186 : f32 to vector<8xf32>
                    %188 = vector.fma %187, %171, %168 : vector<8xf32>
                    %189 = affine.apply #map14(%arg8)
                    %190 = memref.load %alloc_4[%c0, %arg5, %189] : memref<1x1026x272xf32>
                    %191 = vector.transfer_read %view[%28, %189, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %192 = vector.broadcast %190 : f32 to vector<8xf32>
                    %193 = vector.fma %192, %191, %173 : vector<8xf32>
                    %194 = memref.load %alloc_4[%c0, %29, %189] : memref<1x1026x272xf32>
                    %195 = vector.broadcast %194 : f32 to vector<8xf32>
                    %196 = vector.fma %195, %191, %176 : vector<8xf32>
                    %197 = memref.load %alloc_4[%c0, %30, %189] : memref<1x1026x272xf32>
                    %198 = vector.broadcast %197 : f32 to vector<8xf32>
                    %199 = vector.fma %198, %191, %179 : vector<8xf32>
                    %200 = memref.load %alloc_4[%c0, %31, %189] : memref<1x1026x272xf32>
                    %201 = vector.broadcast %200 : f32 to vector<8xf32>
                    %202 = vector.fma %201, %191, %182 : vector<8xf32>
                    %203 = memref.load %alloc_4[%c0, %32, %189] : memref<1x1026x272xf32>
                    %204 = vector.broadcast %203 : f32 to vector<8xf32>
                    %205 = vector.fma %204, %191, %185 : vector<8xf32>
                    %206 = memref.load %alloc_4[%c0, %33, %189] : memref<1x1026x272xf32>
                    %207 = vector.broadcast %206 : f32 to vector<8xf32>
                    %208 = vector.fma %207, %191, %188 : vector<8xf32>
                    scf.yield %193, %196, %199, %202, %205, %208 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %37:6 = scf.for %arg8 = %27 to %7 step %c1 iter_args(%arg9 = %36#0, %arg10 = %36#1, %arg11 = %36#2, %arg12 = %36#3, %arg13 = %36#4, %arg14 = %36#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %50 = arith.divui %arg8, %c272 : index
                    %51 = arith.remui %arg8, %c272 : index
                    %52 = memref.load %alloc_4[%50, %arg5, %51] : memref<1x1026x272xf32>
                    %53 = vector.transfer_read %view[%28, %arg8, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %54 = vector.broadcast %52 : f32 to vector<8xf32>
                    %55 = vector.fma %54, %53, %arg9 : vector<8xf32>
                    %56 = memref.load %alloc_4[%50, %29, %51] : memref<1x1026x272xf32>
                    %57 = vector.broadcast %56 : f32 to vector<8xf32>
                    %58 = vector.fma %57, %53, %arg10 : vector<8xf32>
                    %59 = memref.load %alloc_4[%50, %30, %51] : memref<1x1026x272xf32>
                    %60 = vector.broadcast %59 : f32 to vector<8xf32>
                    %61 = vector.fma %60, %53, %arg11 : vector<8xf32>
                    %62 = memref.load %alloc_4[%50, %31, %51] : memref<1x1026x272xf32>
                    %63 = vector.broadcast %62 : f32 to vector<8xf32>
                    %64 = vector.fma %63, %53, %arg12 : vector<8xf32>
                    %65 = memref.load %alloc_4[%50, %32, %51] : memref<1x1026x272xf32>
                    %66 = vector.broadcast %65 : f32 to vector<8xf32>
                    %67 = vector.fma %66, %53, %arg13 : vector<8xf32>
                    %68 = memref.load %alloc_4[%50, %33, %51] : memref<1x1026x272xf32>
                    %69 = vector.broadcast %68 : f32 to vector<8xf32>
                    %70 = vector.fma %69, %53, %arg14 : vector<8xf32>
                    scf.yield %55, %58, %61, %64, %67, %70 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %38 = vector.transfer_read %subview_12[%c0, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %39 = arith.addf %38, %37#0 : vector<8xf32>
                  %40 = vector.transfer_read %subview_12[%19, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %41 = arith.addf %40, %37#1 : vector<8xf32>
                  %42 = vector.transfer_read %subview_12[%20, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %43 = arith.addf %42, %37#2 : vector<8xf32>
                  %44 = vector.transfer_read %subview_12[%21, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %45 = arith.addf %44, %37#3 : vector<8xf32>
                  %46 = vector.transfer_read %subview_12[%22, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %47 = arith.addf %46, %37#4 : vector<8xf32>
                  %48 = vector.transfer_read %subview_12[%23, %arg7], %cst_1, %35 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %49 = arith.addf %48, %37#5 : vector<8xf32>
                  vector.transfer_write %39, %subview_12[%c0, %arg7], %35 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %41, %subview_12[%19, %arg7], %35 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %43, %subview_12[%20, %arg7], %35 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %45, %subview_12[%21, %arg7], %35 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %47, %subview_12[%22, %arg7], %35 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %49, %subview_12[%23, %arg7], %35 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                }
              }
            }
          }
        }
      }
    }
    memref.dealloc %alloc_5 : memref<262144xi8>
    memref.dealloc %alloc_4 : memref<1x1026x272xf32>
    return %alloc : memref<?x?xf32>
  }
}
