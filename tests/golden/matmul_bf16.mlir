// Written by `make golden`: schedules/matmul_bf16.sched on kernels/matmul_bf16.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0, 1026)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 256)>
#map2 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map3 = affine_map<(d0, d1) -> (8, d0 - d1)>
#map4 = affine_map<(d0, d1) -> (d0 + d1)>
#map5 = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map6 = affine_map<(d0, d1) -> (6, d0 - d1)>
#map7 = affine_map<(d0) -> (d0 + 1)>
#map8 = affine_map<(d0) -> (d0 + 2)>
#map9 = affine_map<(d0) -> (d0 + 3)>
#map10 = affine_map<(d0) -> (d0 + 4)>
#map11 = affine_map<(d0) -> (d0 + 5)>
#map12 = affine_map<(d0) -> (1, d0 - 1)>
#map13 = affine_map<(d0) -> (2, d0 - 1)>
#map14 = affine_map<(d0) -> (3, d0 - 1)>
#map15 = affine_map<(d0) -> (4, d0 - 1)>
module {
  func.func @matmul_bf16(%arg0: memref<?x?xbf16>, %arg1: memref<?x?xbf16>) -> memref<?x?xf32> {
    %c272 = arith.constant 272 : index
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_0 = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %c7 = arith.constant 7 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c6 = arith.constant 6 : index
    %c128 = arith.constant 128 : index
    %c8 = arith.constant 8 : index
    %cst_1 = arith.constant 0.000000e+00 : bf16
    %c16 = arith.constant 16 : index
    %c256 = arith.constant 256 : index
    %c1026 = arith.constant 1026 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_2 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xbf16>
    %dim_3 = memref.dim %arg1, %c1 : memref<?x?xbf16>
    %alloc = memref.alloc(%dim, %dim_3) {alignment = 64 : i64} : memref<?x?xf32>
    linalg.fill ins(%cst_2 : f32) outs(%alloc : memref<?x?xf32>)
    %dim_4 = memref.dim %arg0, %c1 : memref<?x?xbf16>
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<1x1026x272xf32>
    %alloc_6 = memref.alloc() {alignment = 64 : i64} : memref<8x256x16xf32>
    scf.for %arg2 = %c0 to %dim step %c1026 {
      %0 = affine.min #map(%arg2)[%dim]
      %subview = memref.subview %alloc[%arg2, 0] [%0, %dim_3] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      scf.for %arg3 = %c0 to %dim_4 step %c256 {
        %1 = affine.min #map1(%arg3)[%dim_4]
        %subview_7 = memref.subview %arg1[%arg3, 0] [%1, %dim_3] [1, 1] : memref<?x?xbf16> to memref<?x?xbf16, strided<[?, 1], offset: ?>>
        %subview_8 = memref.subview %arg0[%arg2, %arg3] [%0, %1] [1, 1] : memref<?x?xbf16> to memref<?x?xbf16, strided<[?, 1], offset: ?>>
        scf.for %arg4 = %c0 to %0 step %c1 {
          %subview_9 = memref.subview %subview_8[%arg4, 0] [1, %1] [1, 1] : memref<?x?xbf16, strided<[?, 1], offset: ?>> to memref<1x?xbf16, strided<[?, 1], offset: ?>>
          scf.for %arg5 = %c0 to %1 step %c16 {
            %2 = affine.min #map2(%1, %arg5)
            %subview_10 = memref.subview %subview_9[0, %arg5] [1, %2] [1, 1] : memref<1x?xbf16, strided<[?, 1], offset: ?>> to memref<1x?xbf16, strided<[?, 1], offset: ?>>
            %3 = arith.cmpi eq, %2, %c16 : index
            scf.if %3 {
              %4 = vector.transfer_read %subview_10[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<1x?xbf16, strided<[?, 1], offset: ?>>, vector<16xbf16>
              %5 = arith.extf %4 : vector<16xbf16> to vector<16xf32>
              vector.transfer_write %5, %alloc_5[%c0, %arg4, %arg5] {in_bounds = [true]} : vector<16xf32>, memref<1x1026x272xf32>
            } else {
              scf.for %arg6 = %c0 to %2 step %c8 {
                %4 = affine.min #map3(%2, %arg6)
                %5 = vector.create_mask %4 : vector<8xi1>
                %6 = vector.transfer_read %subview_10[%c0, %arg6], %cst_1, %5 {in_bounds = [true]} : memref<1x?xbf16, strided<[?, 1], offset: ?>>, vector<8xbf16>
                %7 = arith.extf %6 : vector<8xbf16> to vector<8xf32>
                %8 = affine.apply #map4(%arg5, %arg6)
                vector.transfer_write %7, %alloc_5[%c0, %arg4, %8], %5 {in_bounds = [true]} : vector<8xf32>, memref<1x1026x272xf32>
              }
            }
          }
        }
        scf.for %arg4 = %c0 to %dim_3 step %c128 {
          %2 = affine.min #map5(%arg4)[%dim_3]
          %subview_9 = memref.subview %subview[0, %arg4] [%0, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %subview_10 = memref.subview %subview_7[0, %arg4] [%1, %2] [1, 1] : memref<?x?xbf16, strided<[?, 1], offset: ?>> to memref<?x?xbf16, strided<[?, 1], offset: ?>>
          scf.for %arg5 = %c0 to %1 step %c1 {
            %subview_11 = memref.subview %subview_10[%arg5, 0] [1, %2] [1, 1] : memref<?x?xbf16, strided<[?, 1], offset: ?>> to memref<1x?xbf16, strided<[?, 1], offset: ?>>
            scf.for %arg6 = %c0 to %2 step %c16 {
              %3 = affine.min #map2(%2, %arg6)
              %subview_12 = memref.subview %subview_11[0, %arg6] [1, %3] [1, 1] : memref<1x?xbf16, strided<[?, 1], offset: ?>> to memref<1x?xbf16, strided<[?, 1], offset: ?>>
              %4 = arith.cmpi eq, %3, %c16 : index
              scf.if %4 {
                %5 = vector.transfer_read %subview_12[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<1x?xbf16, strided<[?, 1], offset: ?>>, vector<16xbf16>
                %6 = arith.extf %5 : vector<16xbf16> to vector<16xf32>
                %7 = arith.divui %arg6, %c16 : index
                vector.transfer_write %6, %alloc_6[%7, %arg5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<8x256x16xf32>
              } else {
                %5 = arith.divui %arg6, %c16 : index
                scf.for %arg7 = %c0 to %3 step %c8 {
                  %6 = affine.min #map3(%3, %arg7)
                  %7 = vector.create_mask %6 : vector<8xi1>
                  %8 = vector.transfer_read %subview_12[%c0, %arg7], %cst_1, %7 {in_bounds = [true]} : memref<1x?xbf16, strided<[?, 1], offset: ?>>, vector<8xbf16>
                  %9 = arith.extf %8 : vector<8xbf16> to vector<8xf32>
                  vector.transfer_write %9, %alloc_6[%5, %arg5, %arg7], %7 {in_bounds = [true]} : vector<8xf32>, memref<8x256x16xf32>
                }
              }
            }
          }
          scf.for %arg5 = %c0 to %0 step %c6 {
            %3 = affine.min #map6(%0, %arg5)
            %subview_11 = memref.subview %subview_9[%arg5, 0] [%3, %2] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %4 = arith.cmpi eq, %3, %c6 : index
            scf.for %arg6 = %c0 to %2 step %c16 {
              %5 = affine.min #map2(%2, %arg6)
              %subview_12 = memref.subview %subview_11[0, %arg6] [%3, %5] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %6 = arith.cmpi eq, %5, %c16 : index
              %7 = arith.andi %4, %6 : i1
              scf.if %7 {
                %8 = arith.remui %1, %c8 : index
                %9 = arith.subi %1, %8 : index
                %10 = arith.divui %arg6, %c16 : index
                %11 = affine.apply #map7(%arg5)
                %12 = affine.apply #map8(%arg5)
                %13 = affine.apply #map9(%arg5)
                %14 = affine.apply #map10(%arg5)
                %15 = affine.apply #map11(%arg5)
                %16:6 = scf.for %arg7 = %c0 to %9 step %c8 iter_args(%arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0, %arg13 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %30 = memref.load %alloc_5[%c0, %arg5, %arg7] : memref<1x1026x272xf32>
                  %31 = vector.transfer_read %alloc_6[%10, %arg7, %c0], %cst_2 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %32 = vector.broadcast %30 : f32 to vector<16xf32>
                  %33 = vector.fma %32, %31, %arg8 : vector<16xf32>
                  %34 = memref.load %alloc_5[%c0, %11, %arg7] : memref<1x1026x272xf32>
                  %35 = vector.broadcast %34 : f32 to vector<16xf32>
                  %36 = vector.fma %35, %31, %arg9 : vector<16xf32>
                  %37 = memref.load %alloc_5[%c0, %12, %arg7] : memref<1x1026x272xf32>
                  %38 = vector.broadcast %37 : f32 to vector<16xf32>
                  %39 = vector.fma %38, %31, %arg10 : vector<16xf32>
                  %40 = memref.load %alloc_5[%c0, %13, %arg7] : memref<1x1026x272xf32>
                  %41 = vector.broadcast %40 : f32 to vector<16xf32>
                  %42 = vector.fma %41, %31, %arg11 : vector<16xf32>
                  %43 = memref.load %alloc_5[%c0, %14, %arg7] : memref<1x1026x272xf32>
                  %44 = vector.broadcast %43 : f32 to vector<16xf32>
                  %45 = vector.fma %44, %31, %arg12 : vector<16xf32>
                  %46 = memref.load %alloc_5[%c0, %15, %arg7] : memref<1x1026x272xf32>
                  %47 = vector.broadcast %46 : f32 to vector<16xf32>
                  %48 = vector.fma %47, %31, %arg13 : vector<16xf32>
                  %49 = arith.addi %arg7, %c1 : index
                  %50 = memref.load %alloc_5[%c0, %arg5, %49] : memref<1x1026x272xf32>
                  %51 = vector.transfer_read %alloc_6[%10, %49, %c0], %cst_2 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %52 = vector.broadcast %50 : f32 to vector<16xf32>
                  %53 = vector.fma %52, %51, %33 : vector<16xf32>
                  %54 = memref.load %alloc_5[%c0, %11, %49] : memref<1x1026x272xf32>
                  %55 = vector.broadcast %54 : f32 to vector<16xf32>
                  %56 = vector.fma %55, %51, %36 : vector<16xf32>
                  %57 = memref.load %alloc_5[%c0, %12, %49] : memref<1x1026x272xf32>
                  %58 = vector.broadcast %57 : f32 to vector<16xf32>
                  %59 = vector.fma %58, %51, %39 : vector<16xf32>
                  %60 = memref.load %alloc_5[%c0, %13, %49] : memref<1x1026x272xf32>
                  %61 = vector.broadcast %60 : f32 to vector<16xf32>
                  %62 = vector.fma %61, %51, %42 : vector<16xf32>
                  %63 = memref.load %alloc_5[%c0, %14, %49] : memref<1x1026x272xf32>
                  %64 = vector.broadcast %63 : f32 to vector<16xf32>
                  %65 = vector.fma %64, %51, %45 : vector<16xf32>
                  %66 = memref.load %alloc_5[%c0, %15, %49] : memref<1x1026x272xf32>
                  %67 = vector.broadcast %66 : f32 to vector<16xf32>
                  %68 = vector.fma %67, %51, %48 : vector<16xf32>
                  %69 = arith.addi %arg7, %c2 : index
                  %70 = memref.load %alloc_5[%c0, %arg5, %69] : memref<1x1026x272xf32>
                  %71 = vector.transfer_read %alloc_6[%10, %69, %c0], %cst_2 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %72 = vector.broadcast %70 : f32 to vector<16xf32>
                  %73 = vector.fma %72, %71, %53 : vector<16xf32>
                  %74 = memref.load %alloc_5[%c0, %11, %69] : memref<1x1026x272xf32>
                  %75 = vector.broadcast %74 : f32 to vector<16xf32>
                  %76 = vector.fma %75, %71, %56 : vector<16xf32>
                  %77 = memref.load %alloc_5[%c0, %12, %69] : memref<1x1026x272xf32>
                  %78 = vector.broadcast %77 : f32 to vector<16xf32>
                  %79 = vector.fma %78, %71, %59 : vector<16xf32>
                  %80 = memref.load %alloc_5[%c0, %13, %69] : memref<1x1026x272xf32>
                  %81 = vector.broadcast %80 : f32 to vector<16xf32>
                  %82 = vector.fma %81, %71, %62 : vector<16xf32>
                  %83 = memref.load %alloc_5[%c0, %14, %69] : memref<1x1026x272xf32>
                  %84 = vector.broadcast %83 : f32 to vector<16xf32>
                  %85 = vector.fma %84, %71, %65 : vector<16xf32>
                  %86 = memref.load %alloc_5[%c0, %15, %69] : memref<1x1026x272xf32>
                  %87 = vector.broadcast %86 : f32 to vector<16xf32>
                  %88 = vector.fma %87, %71, %68 : vector<16xf32>
                  %89 = arith.addi %arg7, %c3 : index
                  %90 = memref.load %alloc_5[%c0, %arg5, %89] : memref<1x1026x272xf32>
                  %91 = vector.transfer_read %alloc_6[%10, %89, %c0], %cst_2 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %92 = vector.broadcast %90 : f32 to vector<16xf32>
                  %93 = vector.fma %92, %91, %73 : vector<16xf32>
                  %94 = memref.load %alloc_5[%c0, %11, %89] : memref<1x1026x272xf32>
                  %95 = vector.broadcast %94 : f32 to vector<16xf32>
                  %96 = vector.fma %95, %91, %76 : vector<16xf32>
                  %97 = memref.load %alloc_5[%c0, %12, %89] : memref<1x1026x272xf32>
                  %98 = vector.broadcast %97 : f32 to vector<16xf32>
                  %99 = vector.fma %98, %91, %79 : vector<16xf32>
                  %100 = memref.load %alloc_5[%c0, %13, %89] : memref<1x1026x272xf32>
                  %101 = vector.broadcast %100 : f32 to vector<16xf32>
                  %102 = vector.fma %101, %91, %82 : vector<16xf32>
                  %103 = memref.load %alloc_5[%c0, %14, %89] : memref<1x1026x272xf32>
                  %104 = vector.broadcast %103 : f32 to vector<16xf32>
                  %105 = vector.fma %104, %91, %85 : vector<16xf32>
                  %106 = memref.load %alloc_5[%c0, %15, %89] : memref<1x1026x272xf32>
                  %107 = vector.broadcast %106 : f32 to vector<16xf32>
                  %108 = vector.fma %107, %91, %88 : vector<16xf32>
                  %109 = arith.addi %arg7, %c4 : index
                  %110 = memref.load %alloc_5[%c0, %arg5, %109] : memref<1x1026x272xf32>
                  %111 = vector.transfer_read %alloc_6[%10, %109, %c0], %cst_2 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %112 = vector.broadcast %110 : f32 to vector<16xf32>
                  %113 = vector.fma %112, %111, %93 : vector<16xf32>
                  %114 = memref.load %alloc_5[%c0, %11, %109] : memref<1x1026x272xf32>
                  %115 = vector.broadcast %114 : f32 to vector<16xf32>
                  %116 = vector.fma %115, %111, %96 : vector<16xf32>
                  %117 = memref.load %alloc_5[%c0, %12, %109] : memref<1x1026x272xf32>
                  %118 = vector.broadcast %117 : f32 to vector<16xf32>
                  %119 = vector.fma %118, %111, %99 : vector<16xf32>
                  %120 = memref.load %alloc_5[%c0, %13, %109] : memref<1x1026x272xf32>
                  %121 = vector.broadcast %120 : f32 to vector<16xf32>
                  %122 = vector.fma %121, %111, %102 : vector<16xf32>
                  %123 = memref.load %alloc_5[%c0, %14, %109] : memref<1x1026x272xf32>
                  %124 = vector.broadcast %123 : f32 to vector<16xf32>
                  %125 = vector.fma %124, %111, %105 : vector<16xf32>
                  %126 = memref.load %alloc_5[%c0, %15, %109] : memref<1x1026x272xf32>
                  %127 = vector.broadcast %126 : f32 to vector<16xf32>
                  %128 = vector.fma %127, %111, %108 : vector<16xf32>
                  %129 = arith.addi %arg7, %c5 : index
                  %130 = memref.load %alloc_5[%c0, %arg5, %129] : memref<1x1026x272xf32>
                  %131 = vector.transfer_read %alloc_6[%10, %129, %c0], %cst_2 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %132 = vector.broadcast %130 : f32 to vector<16xf32>
                  %133 = vector.fma %132, %131, %113 : vector<16xf32>
                  %134 = memref.load %alloc_5[%c0, %11, %129] : memref<1x1026x272xf32>
                  %135 = vector.broadcast %134 : f32 to vector<16xf32>
                  %136 = vector.fma %135, %131, %116 : vector<16xf32>
                  %137 = memref.load %alloc_5[%c0, %12, %129] : memref<1x1026x272xf32>
                  %138 = vector.broadcast %137 : f32 to vector<16xf32>
                  %139 = vector.fma %138, %131, %119 : vector<16xf32>
                  %140 = memref.load %alloc_5[%c0, %13, %129] : memref<1x1026x272xf32>
                  %141 = vector.broadcast %140 : f32 to vector<16xf32>
                  %142 = vector.fma %141, %131, %122 : vector<16xf32>
                  %143 = memref.load %alloc_5[%c0, %14, %129] : memref<1x1026x272xf32>
                  %144 = vector.broadcast %143 : f32 to vector<16xf32>
                  %145 = vector.fma %144, %131, %125 : vector<16xf32>
                  %146 = memref.load %alloc_5[%c0, %15, %129] : memref<1x1026x272xf32>
                  %147 = vector.broadcast %146 : f32 to vector<16xf32>
                  %148 = vector.fma %147, %131, %128 : vector<16xf32>
                  %149 = arith.addi %arg7, %c6 : index
                  %150 = memref.load %alloc_5[%c0, %arg5, %149] : memref<1x1026x272xf32>
                  %151 = vector.transfer_read %alloc_6[%10, %149, %c0], %cst_2 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %152 = vector.broadcast %150 : f32 to vector<16xf32>
                  %153 = vector.fma %152, %151, %133 : vector<16xf32>
                  %154 = memref.load %alloc_5[%c0, %11, %149] : memref<1x1026x272xf32>
                  %155 = vector.broadcast %154 : f32 to vector<16xf32>
                  %156 = vector.fma %155, %151, %136 : vector<16xf32>
                  %157 = memref.load %alloc_5[%c0, %12, %149] : memref<1x1026x272xf32>
                  %158 = vector.broadcast %157 : f32 to vector<16xf32>
                  %159 = vector.fma %158, %151, %139 : vector<16xf32>
                  %160 = memref.load %alloc_5[%c0, %13, %149] : memref<1x1026x272xf32>
                  %161 = vector.broadcast %160 : f32 to vector<16xf32>
                  %162 = vector.fma %161, %151, %142 : vector<16xf32>
                  %163 = memref.load %alloc_5[%c0, %14, %149] : memref<1x1026x272xf32>
                  %164 = vector.broadcast %163 : f32 to vector<16xf32>
                  %165 = vector.fma %164, %151, %145 : vector<16xf32>
                  %166 = memref.load %alloc_5[%c0, %15, %149] : memref<1x1026x272xf32>
                  %167 = vector.broadcast %166 : f32 to vector<16xf32>
                  %168 = vector.fma %167, %151, %148 : vector<16xf32>
                  %169 = arith.addi %arg7, %c7 : index
                  %170 = memref.load %alloc_5[%c0, %arg5, %169] : memref<1x1026x272xf32>
                  %171 = vector.transfer_read %alloc_6[%10, %169, %c0], %cst_2 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %172 = vector.broadcast %170 : f32 to vector<16xf32>
                  %173 = vector.fma %172, %171, %153 : vector<16xf32>
                  %174 = memref.load %alloc_5[%c0, %11, %169] : memref<1x1026x272xf32>
                  %175 = vector.broadcast %174 : f32 to vector<16xf32>
                  %176 = vector.fma %175, %171, %156 : vector<16xf32>
                  %177 = memref.load %alloc_5[%c0, %12, %169] : memref<1x1026x272xf32>
                  %178 = vector.broadcast %177 : f32 to vector<16xf32>
                  %179 = vector.fma %178, %171, %159 : vector<16xf32>
                  %180 = memref.load %alloc_5[%c0, %13, %169] : memref<1x1026x272xf32>
                  %181 = vector.broadcast %180 : f32 to vector<16xf32>
                  %182 = vector.fma %181, %171, %162 : vector<16xf32>
                  %183 = memref.load %alloc_5[%c0, %14, %169] : memref<1x1026x272xf32>
                  %184 = vector.broadcast %183 : f32 to vector<16xf32>
                  %185 = vector.fma %184, %171, %165 : vector<16xf32>
                  %186 = memref.load %alloc_5[%c0, %15, %169] : memref<1x1026x272xf32>
                  %187 = vector.broadcast %186 : f32 to vector<16xf32>
                  %188 = vector.fma %187, %171, %168 : vector<16xf32>
                  scf.yield %173, %176, %179, %182, %185, %188 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %17:6 = scf.for %arg7 = %9 to %1 step %c1 iter_args(%arg8 = %16#0, %arg9 = %16#1, %arg10 = %16#2, %arg11 = %16#3, %arg12 = %16#4, %arg13 = %16#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %30 = arith.divui %arg7, %c272 : index
                  %31 = arith.remui %arg7, %c272 : index
                  %32 = memref.load %alloc_5[%30, %arg5, %31] : memref<1x1026x272xf32>
                  %33 = vector.transfer_read %alloc_6[%10, %arg7, %c0], %cst_2 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %34 = vector.broadcast %32 : f32 to vector<16xf32>
                  %35 = vector.fma %34, %33, %arg8 : vector<16xf32>
                  %36 = memref.load %alloc_5[%30, %11, %31] : memref<1x1026x272xf32>
                  %37 = vector.broadcast %36 : f32 to vector<16xf32>
                  %38 = vector.fma %37, %33, %arg9 : vector<16xf32>
                  %39 = memref.load %alloc_5[%30, %12, %31] : memref<1x1026x272xf32>
                  %40 = vector.broadcast %39 : f32 to vector<16xf32>
                  %41 = vector.fma %40, %33, %arg10 : vector<16xf32>
                  %42 = memref.load %alloc_5[%30, %13, %31] : memref<1x1026x272xf32>
                  %43 = vector.broadcast %42 : f32 to vector<16xf32>
                  %44 = vector.fma %43, %33, %arg11 : vector<16xf32>
                  %45 = memref.load %alloc_5[%30, %14, %31] : memref<1x1026x272xf32>
                  %46 = vector.broadcast %45 : f32 to vector<16xf32>
                  %47 = vector.fma %46, %33, %arg12 : vector<16xf32>
                  %48 = memref.load %alloc_5[%30, %15, %31] : memref<1x1026x272xf32>
                  %49 = vector.broadcast %48 : f32 to vector<16xf32>
                  %50 = vector.fma %49, %33, %arg13 : vector<16xf32>
                  scf.yield %35, %38, %41, %44, %47, %50 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %18 = vector.transfer_read %subview_12[%c0, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %19 = arith.addf %18, %17#0 : vector<16xf32>
                %20 = vector.transfer_read %subview_12[%c1, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %21 = arith.addf %20, %17#1 : vector<16xf32>
                %22 = vector.transfer_read %subview_12[%c2, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %23 = arith.addf %22, %17#2 : vector<16xf32>
                %24 = vector.transfer_read %subview_12[%c3, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %25 = arith.addf %24, %17#3 : vector<16xf32>
                %26 = vector.transfer_read %subview_12[%c4, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %27 = arith.addf %26, %17#4 : vector<16xf32>
                %28 = vector.transfer_read %subview_12[%c5, %c0], %cst_2 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %29 = arith.addf %28, %17#5 : vector<16xf32>
                vector.transfer_write %19, %subview_12[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %21, %subview_12[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %23, %subview_12[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %25, %subview_12[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %27, %subview_12[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %29, %subview_12[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              } else {
                %8 = affine.min #map12(%3)
                %9 = affine.min #map13(%3)
                %10 = affine.min #map14(%3)
                %11 = affine.min #map15(%3)
                %12 = arith.subi %3, %c1 : index
                %13 = arith.remui %1, %c8 : index
                %14 = arith.subi %1, %13 : index
                %15 = arith.divui %arg6, %c16 : index
                %16 = affine.apply #map4(%arg5, %8)
                %17 = affine.apply #map4(%arg5, %9)
                %18 = affine.apply #map4(%arg5, %10)
                %19 = affine.apply #map4(%arg5, %11)
                %20 = affine.apply #map4(%arg5, %12)
                scf.for %arg7 = %c0 to %5 step %c8 {
                  %21 = affine.min #map3(%5, %arg7)
                  %22 = vector.create_mask %21 : vector<8xi1>
                  %23:6 = scf.for %arg8 = %c0 to %14 step %c8 iter_args(%arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %37 = memref.load %alloc_5[%c0, %arg5, %arg8] : memref<1x1026x272xf32>
                    %38 = vector.transfer_read %alloc_6[%15, %arg8, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %39 = vector.broadcast %37 : f32 to vector<8xf32>
                    %40 = vector.fma %39, %38, %arg9 : vector<8xf32>
                    %41 = memref.load %alloc_5[%c0, %16, %arg8] : memref<1x1026x272xf32>
                    %42 = vector.broadcast %41 : f32 to vector<8xf32>
                    %43 = vector.fma %42, %38, %arg10 : vector<8xf32>
                    %44 = memref.load %alloc_5[%c0, %17, %arg8] : memref<1x1026x272xf32>
                    %45 = vector.broadcast %44 : f32 to vector<8xf32>
                    %46 = vector.fma %45, %38, %arg11 : vector<8xf32>
                    %47 = memref.load %alloc_5[%c0, %18, %arg8] : memref<1x1026x272xf32>
                    %48 = vector.broadcast %47 : f32 to vector<8xf32>
                    %49 = vector.fma %48, %38, %arg12 : vector<8xf32>
                    %50 = memref.load %alloc_5[%c0, %19, %arg8] : memref<1x1026x272xf32>
                    %51 = vector.broadcast %50 : f32 to vector<8xf32>
                    %52 = vector.fma %51, %38, %arg13 : vector<8xf32>
                    %53 = memref.load %alloc_5[%c0, %20, %arg8] : memref<1x1026x272xf32>
                    %54 = vector.broadcast %53 : f32 to vector<8xf32>
                    %55 = vector.fma %54, %38, %arg14 : vector<8xf32>
                    %56 = arith.addi %arg8, %c1 : index
                    %57 = memref.load %alloc_5[%c0, %arg5, %56] : memref<1x1026x272xf32>
                    %58 = vector.transfer_read %alloc_6[%15, %56, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %59 = vector.broadcast %57 : f32 to vector<8xf32>
                    %60 = vector.fma %59, %58, %40 : vector<8xf32>
                    %61 = memref.load %alloc_5[%c0, %16, %56] : memref<1x1026x272xf32>
                    %62 = vector.broadcast %61 : f32 to vector<8xf32>
                    %63 = vector.fma %62, %58, %43 : vector<8xf32>
                    %64 = memref.load %alloc_5[%c0, %17, %56] : memref<1x1026x272xf32>
                    %65 = vector.broadcast %64 : f32 to vector<8xf32>
                    %66 = vector.fma %65, %58, %46 : vector<8xf32>
                    %67 = memref.load %alloc_5[%c0, %18, %56] : memref<1x1026x272xf32>
                    %68 = vector.broadcast %67 : f32 to vector<8xf32>
                    %69 = vector.fma %68, %58, %49 : vector<8xf32>
                    %70 = memref.load %alloc_5[%c0, %19, %56] : memref<1x1026x272xf32>
                    %71 = vector.broadcast %70 : f32 to vector<8xf32>
                    %72 = vector.fma %71, %58, %52 : vector<8xf32>
                    %73 = memref.load %alloc_5[%c0, %20, %56] : memref<1x1026x272xf32>
                    %74 = vector.broadcast %73 : f32 to vector<8xf32>
                    %75 = vector.fma %74, %58, %55 : vector<8xf32>
                    %76 = arith.addi %arg8, %c2 : index
                    %77 = memref.load %alloc_5[%c0, %arg5, %76] : memref<1x1026x272xf32>
                    %78 = vector.transfer_read %alloc_6[%15, %76, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %79 = vector.broadcast %77 : f32 to vector<8xf32>
                    %80 = vector.fma %79, %78, %60 : vector<8xf32>
                    %81 = memref.load %alloc_5[%c0, %16, %76] : memref<1x1026x272xf32>
                    %82 = vector.broadcast %81 : f32 to vector<8xf32>
                    %83 = vector.fma %82, %78, %63 : vector<8xf32>
                    %84 = memref.load %alloc_5[%c0, %17, %76] : memref<1x1026x272xf32>
                    %85 = vector.broadcast %84 : f32 to vector<8xf32>
                    %86 = vector.fma %85, %78, %66 : vector<8xf32>
                    %87 = memref.load %alloc_5[%c0, %18, %76] : memref<1x1026x272xf32>
                    %88 = vector.broadcast %87 : f32 to vector<8xf32>
                    %89 = vector.fma %88, %78, %69 : vector<8xf32>
                    %90 = memref.load %alloc_5[%c0, %19, %76] : memref<1x1026x272xf32>
                    %91 = vector.broadcast %90 : f32 to vector<8xf32>
                    %92 = vector.fma %91, %78, %72 : vector<8xf32>
                    %93 = memref.load %alloc_5[%c0, %20, %76] : memref<1x1026x272xf32>
                    %94 = vector.broadcast %93 : f32 to vector<8xf32>
                    %95 = vector.fma %94, %78, %75 : vector<8xf32>
                    %96 = arith.addi %arg8, %c3 : index
                    %97 = memref.load %alloc_5[%c0, %arg5, %96] : memref<1x1026x272xf32>
                    %98 = vector.transfer_read %alloc_6[%15, %96, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %99 = vector.broadcast %97 : f32 to vector<8xf32>
                    %100 = vector.fma %99, %98, %80 : vector<8xf32>
                    %101 = memref.load %alloc_5[%c0, %16, %96] : memref<1x1026x272xf32>
                    %102 = vector.broadcast %101 : f32 to vector<8xf32>
                    %103 = vector.fma %102, %98, %83 : vector<8xf32>
                    %104 = memref.load %alloc_5[%c0, %17, %96] : memref<1x1026x272xf32>
                    %105 = vector.broadcast %104 : f32 to vector<8xf32>
                    %106 = vector.fma %105, %98, %86 : vector<8xf32>
                    %107 = memref.load %alloc_5[%c0, %18, %96] : memref<1x1026x272xf32>
                    %108 = vector.broadcast %107 : f32 to vector<8xf32>
                    %109 = vector.fma %108, %98, %89 : vector<8xf32>
                    %110 = memref.load %alloc_5[%c0, %19, %96] : memref<1x1026x272xf32>
                    %111 = vector.broadcast %110 : f32 to vector<8xf32>
                    %112 = vector.fma %111, %98, %92 : vector<8xf32>
                    %113 = memref.load %alloc_5[%c0, %20, %96] : memref<1x1026x272xf32>
                    %114 = vector.broadcast %113 : f32 to vector<8xf32>
                    %115 = vector.fma %114, %98, %95 : vector<8xf32>
                    %116 = arith.addi %arg8, %c4 : index
                    %117 = memref.load %alloc_5[%c0, %arg5, %116] : memref<1x1026x272xf32>
                    %118 = vector.transfer_read %alloc_6[%15, %116, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %119 = vector.broadcast %117 : f32 to vector<8xf32>
                    %120 = vector.fma %119, %118, %100 : vector<8xf32>
                    %121 = memref.load %alloc_5[%c0, %16, %116] : memref<1x1026x272xf32>
                    %122 = vector.broadcast %121 : f32 to vector<8xf32>
                    %123 = vector.fma %122, %118, %103 : vector<8xf32>
                    %124 = memref.load %alloc_5[%c0, %17, %116] : memref<1x1026x272xf32>
                    %125 = vector.broadcast %124 : f32 to vector<8xf32>
                    %126 = vector.fma %125, %118, %106 : vector<8xf32>
                    %127 = memref.load %alloc_5[%c0, %18, %116] : memref<1x1026x272xf32>
                    %128 = vector.broadcast %127 : f32 to vector<8xf32>
                    %129 = vector.fma %128, %118, %109 : vector<8xf32>
                    %130 = memref.load %alloc_5[%c0, %19, %116] : memref<1x1026x272xf32>
                    %131 = vector.broadcast %130 : f32 to vector<8xf32>
                    %132 = vector.fma %131, %118, %112 : vector<8xf32>
                    %133 = memref.load %alloc_5[%c0, %20, %116] : memref<1x1026x272xf32>
                    %134 = vector.broadcast %133 : f32 to vector<8xf32>
                    %135 = vector.fma %134, %118, %115 : vector<8xf32>
                    %136 = arith.addi %arg8, %c5 : index
                    %137 = memref.load %alloc_5[%c0, %arg5, %136] : memref<1x1026x272xf32>
                    %138 = vector.transfer_read %alloc_6[%15, %136, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %139 = vector.broadcast %137 : f32 to vector<8xf32>
                    %140 = vector.fma %139, %138, %120 : vector<8xf32>
                    %141 = memref.load %alloc_5[%c0, %16, %136] : memref<1x1026x272xf32>
                    %142 = vector.broadcast %141 : f32 to vector<8xf32>
                    %143 = vector.fma %142, %138, %123 : vector<8xf32>
                    %144 = memref.load %alloc_5[%c0, %17, %136] : memref<1x1026x272xf32>
                    %145 = vector.broadcast %144 : f32 to vector<8xf32>
                    %146 = vector.fma %145, %138, %126 : vector<8xf32>
                    %147 = memref.load %alloc_5[%c0, %18, %136] : memref<1x1026x272xf32>
                    %148 = vector.broadcast %147 : f32 to vector<8xf32>
                    %149 = vector.fma %148, %138, %129 : vector<8xf32>
                    %150 = memref.load %alloc_5[%c0, %19, %136] : memref<1x1026x272xf32>
                    %151 = vector.broadcast %150 : f32 to vector<8xf32>
                    %152 = vector.fma %151, %138, %132 : vector<8xf32>
                    %153 = memref.load %alloc_5[%c0, %20, %136] : memref<1x1026x272xf32>
                    %154 = vector.broadcast %153 : f32 to vector<8xf32>
                    %155 = vector.fma %154, %138, %135 : vector<8xf32>
                    %156 = arith.addi %arg8, %c6 : index
                    %157 = memref.load %alloc_5[%c0, %arg5, %156] : memref<1x1026x272xf32>
                    %158 = vector.transfer_read %alloc_6[%15, %156, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %159 = vector.broadcast %157 : f32 to vector<8xf32>
                    %160 = vector.fma %159, %158, %140 : vector<8xf32>
                    %161 = memref.load %alloc_5[%c0, %16, %156] : memref<1x1026x272xf32>
                    %162 = vector.broadcast %161 : f32 to vector<8xf32>
                    %163 = vector.fma %162, %158, %143 : vector<8xf32>
                    %164 = memref.load %alloc_5[%c0, %17, %156] : memref<1x1026x272xf32>
                    %165 = vector.broadcast %164 : f32 to vector<8xf32>
                    %166 = vector.fma %165, %158, %146 : vector<8xf32>
                    %167 = memref.load %alloc_5[%c0, %18, %156] : memref<1x1026x272xf32>
                    %168 = vector.broadcast %167 : f32 to vector<8xf32>
                    %169 = vector.fma %168, %158, %149 : vector<8xf32>
                    %170 = memref.load %alloc_5[%c0, %19, %156] : memref<1x1026x272xf32>
                    %171 = vector.broadcast %170 : f32 to vector<8xf32>
                    %172 = vector.fma %171, %158, %152 : vector<8xf32>
                    %173 = memref.load %alloc_5[%c0, %20, %156] : memref<1x1026x272xf32>
                    %174 = vector.broadcast %173 : f32 to vector<8xf32>
                    %175 = vector.fma %174, %158, %155 : vector<8xf32>
                    %176 = arith.addi %arg8, %c7 : index
                    %177 = memref.load %alloc_5[%c0, %arg5, %176] : memref<1x1026x272xf32>
                    %178 = vector.transfer_read %alloc_6[%15, %176, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %179 = vector.broadcast %177 : f32 to vector<8xf32>
                    %180 = vector.fma %179, %178, %160 : vector<8xf32>
                    %181 = memref.load %alloc_5[%c0, %16, %176] : memref<1x1026x272xf32>
                    %182 = vector.broadcast %181 : f32 to vector<8xf32>
                    %183 = vector.fma %182, %178, %163 : vector<8xf32>
                    %184 = memref.load %alloc_5[%c0, %17, %176] : memref<1x1026x272xf32>
                    %185 = vector.broadcast %184 : f32 to vector<8xf32>
                    %186 = vector.fma %185, %178, %166 : vector<8xf32>
                    %187 = memref.load %alloc_5[%c0, %18, %176] : memref<1x1026x272xf32>
                    %188 = vector.broadcast %187 : f32 to vector<8xf32>
                    %189 = vector.fma %188, %178, %169 : vector<8xf32>
                    %190 = memref.load %alloc_5[%c0, %19, %176] : memref<1x1026x272xf32>
                    %191 = vector.broadcast %190 : f32 to vector<8xf32>
                    %192 = vector.fma %191, %178, %172 : vector<8xf32>
                    %193 = memref.load %alloc_5[%c0, %20, %176] : memref<1x1026x272xf32>
                    %194 = vector.broadcast %193 : f32 to vector<8xf32>
                    %195 = vector.fma %194, %178, %175 : vector<8xf32>
                    scf.yield %180, %183, %186, %189, %192, %195 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %24:6 = scf.for %arg8 = %14 to %1 step %c1 iter_args(%arg9 = %23#0, %arg10 = %23#1, %arg11 = %23#2, %arg12 = %23#3, %arg13 = %23#4, %arg14 = %23#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %37 = arith.divui %arg8, %c272 : index
                    %38 = arith.remui %arg8, %c272 : index
                    %39 = memref.load %alloc_5[%37, %arg5, %38] : memref<1x1026x272xf32>
                    %40 = vector.transfer_read %alloc_6[%15, %arg8, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %41 = vector.broadcast %39 : f32 to vector<8xf32>
                    %42 = vector.fma %41, %40, %arg9 : vector<8xf32>
                    %43 = memref.load %alloc_5[%37, %16, %38] : memref<1x1026x272xf32>
                    %44 = vector.broadcast %43 : f32 to vector<8xf32>
                    %45 = vector.fma %44, %40, %arg10 : vector<8xf32>
                    %46 = memref.load %alloc_5[%37, %17, %38] : memref<1x1026x272xf32>
                    %47 = vector.broadcast %46 : f32 to vector<8xf32>
                    %48 = vector.fma %47, %40, %arg11 : vector<8xf32>
                    %49 = memref.load %alloc_5[%37, %18, %38] : memref<1x1026x272xf32>
                    %50 = vector.broadcast %49 : f32 to vector<8xf32>
                    %51 = vector.fma %50, %40, %arg12 : vector<8xf32>
                    %52 = memref.load %alloc_5[%37, %19, %38] : memref<1x1026x272xf32>
                    %53 = vector.broadcast %52 : f32 to vector<8xf32>
                    %54 = vector.fma %53, %40, %arg13 : vector<8xf32>
                    %55 = memref.load %alloc_5[%37, %20, %38] : memref<1x1026x272xf32>
                    %56 = vector.broadcast %55 : f32 to vector<8xf32>
                    %57 = vector.fma %56, %40, %arg14 : vector<8xf32>
                    scf.yield %42, %45, %48, %51, %54, %57 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %25 = vector.transfer_read %subview_12[%c0, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %26 = arith.addf %25, %24#0 : vector<8xf32>
                  %27 = vector.transfer_read %subview_12[%8, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %28 = arith.addf %27, %24#1 : vector<8xf32>
                  %29 = vector.transfer_read %subview_12[%9, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %30 = arith.addf %29, %24#2 : vector<8xf32>
                  %31 = vector.transfer_read %subview_12[%10, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %32 = arith.addf %31, %24#3 : vector<8xf32>
                  %33 = vector.transfer_read %subview_12[%11, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %34 = arith.addf %33, %24#4 : vector<8xf32>
                  %35 = vector.transfer_read %subview_12[%12, %arg7], %cst_2, %22 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %36 = arith.addf %35, %24#5 : vector<8xf32>
                  vector.transfer_write %26, %subview_12[%c0, %arg7], %22 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %28, %subview_12[%8, %arg7], %22 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %30, %subview_12[%9, %arg7], %22 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %32, %subview_12[%10, %arg7], %22 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %34, %subview_12[%11, %arg7], %22 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %36, %subview_12[%12, %arg7], %22 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                }
              }
            }
          }
        }
      }
    }
    memref.dealloc %alloc_6 : memref<8x256x16xf32>
    memref.dealloc %alloc_5 : memref<1x1026x272xf32>
    return %alloc : memref<?x?xf32>
  }
}
