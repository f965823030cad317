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
#map13 = affine_map<(d0) -> (1, d0 - 1)>
#map14 = affine_map<(d0) -> (2, d0 - 1)>
#map15 = affine_map<(d0) -> (3, d0 - 1)>
#map16 = affine_map<(d0) -> (4, d0 - 1)>
#map17 = affine_map<(d0, d1) -> (d0 + d1)>
module {
  func.func @matmul(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) -> memref<?x?xf32> {
    %c272 = arith.constant 272 : index
    %c131072 = arith.constant 131072 : index
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_0 = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %c7 = arith.constant 7 : index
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
    %0 = arith.ceildivui %dim_2, %c128 : index
    %1 = arith.cmpi ugt, %0, %c0 : index
    %alloc_4 = memref.alloc() {alignment = 64 : i64} : memref<1x1026x272xf32>
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<262144xi8>
    scf.for %arg2 = %c0 to %dim step %c1026 {
      %2 = affine.min #map(%arg2)[%dim]
      %subview = memref.subview %arg0[%arg2, 0] [%2, %dim_3] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_6 = memref.subview %alloc[%arg2, 0] [%2, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      scf.for %arg3 = %c0 to %dim_3 step %c256 {
        %3 = affine.min #map1(%arg3)[%dim_3]
        %subview_7 = memref.subview %subview[0, %arg3] [%2, %3] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_8 = memref.subview %arg1[%arg3, 0] [%3, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %alloc_4[0, 0, 0] [1, %2, %3] [1, 1, 1] : memref<1x1026x272xf32> to memref<?x?xf32, strided<[272, 1]>>
        linalg.copy ins(%subview_7 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_9 : memref<?x?xf32, strided<[272, 1]>>)
        scf.if %1 {
          %4 = affine.min #map2()[%dim_2]
          %subview_10 = memref.subview %subview_8[0, 0] [%3, %4] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %view = memref.view %alloc_5[%c0][] : memref<262144xi8> to memref<8x256x16xf32>
          scf.for %arg4 = %c0 to %3 step %c8 {
            %5 = affine.min #map3(%3, %arg4)
            %subview_11 = memref.subview %subview_10[%arg4, 0] [%5, %4] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            scf.for %arg5 = %c0 to %4 step %c16 {
              %6 = affine.min #map4(%arg5)[%4]
              %subview_12 = memref.subview %subview_11[0, %arg5] [%5, %6] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %7 = arith.divui %arg5, %c16 : index
              %subview_13 = memref.subview %view[%7, %arg4, 0] [1, %5, %6] [1, 1, 1] : memref<8x256x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
              linalg.copy ins(%subview_12 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_13 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
            }
          }
        }
        scf.for %arg4 = %c0 to %dim_2 step %c128 {
          %4 = arith.divui %arg4, %c128 : index
          %5 = arith.addi %4, %c1 : index
          %6 = arith.cmpi ult, %5, %0 : index
          scf.if %6 {
            %10 = arith.addi %arg4, %c128 : index
            %11 = affine.min #map5(%10)[%dim_2]
            %subview_11 = memref.subview %subview_8[0, %10] [%3, %11] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %12 = arith.remui %5, %c2 : index
            %13 = arith.muli %12, %c131072 : index
            %view_12 = memref.view %alloc_5[%13][] : memref<262144xi8> to memref<8x256x16xf32>
            scf.for %arg5 = %c0 to %3 step %c8 {
              %14 = affine.min #map3(%3, %arg5)
              %subview_13 = memref.subview %subview_11[%arg5, 0] [%14, %11] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              scf.for %arg6 = %c0 to %11 step %c16 {
                %15 = affine.min #map6(%11, %arg6)
                %subview_14 = memref.subview %subview_13[0, %arg6] [%14, %15] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %16 = arith.divui %arg6, %c16 : index
                %subview_15 = memref.subview %view_12[%16, %arg5, 0] [1, %14, %15] [1, 1, 1] : memref<8x256x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                linalg.copy ins(%subview_14 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_15 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
              }
            }
          }
          %7 = affine.min #map5(%arg4)[%dim_2]
          %subview_10 = memref.subview %subview_6[0, %arg4] [%2, %7] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %8 = arith.remui %4, %c2 : index
          %9 = arith.muli %8, %c131072 : index
          %view = memref.view %alloc_5[%9][] : memref<262144xi8> to memref<8x256x16xf32>
          scf.for %arg5 = %c0 to %2 step %c6 {
            %10 = affine.min #map7(%2, %arg5)
            %subview_11 = memref.subview %subview_10[%arg5, 0] [%10, %7] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %11 = arith.cmpi eq, %10, %c6 : index
            scf.for %arg6 = %c0 to %7 step %c16 {
              %12 = affine.min #map6(%7, %arg6)
              %subview_12 = memref.subview %subview_11[0, %arg6] [%10, %12] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %13 = arith.cmpi eq, %12, %c16 : index
              %14 = arith.andi %11, %13 : i1
              scf.if %14 {
                %15 = arith.remui %3, %c8 : index
                %16 = arith.subi %3, %15 : index
                %17 = arith.divui %arg6, %c16 : index
                %18 = affine.apply #map8(%arg5)
                %19 = affine.apply #map9(%arg5)
                %20 = affine.apply #map10(%arg5)
                %21 = affine.apply #map11(%arg5)
                %22 = affine.apply #map12(%arg5)
                %23:6 = scf.for %arg7 = %c0 to %16 step %c8 iter_args(%arg8 = %cst_0, %arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0, %arg13 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %37 = memref.load %alloc_4[%c0, %arg5, %arg7] : memref<1x1026x272xf32>
                  %38 = vector.transfer_read %view[%17, %arg7, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %39 = vector.broadcast %37 : f32 to vector<16xf32>
                  %40 = vector.fma %39, %38, %arg8 : vector<16xf32>
                  %41 = memref.load %alloc_4[%c0, %18, %arg7] : memref<1x1026x272xf32>
                  %42 = vector.broadcast %41 : f32 to vector<16xf32>
                  %43 = vector.fma %42, %38, %arg9 : vector<16xf32>
                  %44 = memref.load %alloc_4[%c0, %19, %arg7] : memref<1x1026x272xf32>
                  %45 = vector.broadcast %44 : f32 to vector<16xf32>
                  %46 = vector.fma %45, %38, %arg10 : vector<16xf32>
                  %47 = memref.load %alloc_4[%c0, %20, %arg7] : memref<1x1026x272xf32>
                  %48 = vector.broadcast %47 : f32 to vector<16xf32>
                  %49 = vector.fma %48, %38, %arg11 : vector<16xf32>
                  %50 = memref.load %alloc_4[%c0, %21, %arg7] : memref<1x1026x272xf32>
                  %51 = vector.broadcast %50 : f32 to vector<16xf32>
                  %52 = vector.fma %51, %38, %arg12 : vector<16xf32>
                  %53 = memref.load %alloc_4[%c0, %22, %arg7] : memref<1x1026x272xf32>
                  %54 = vector.broadcast %53 : f32 to vector<16xf32>
                  %55 = vector.fma %54, %38, %arg13 : vector<16xf32>
                  %56 = arith.addi %arg7, %c1 : index
                  %57 = memref.load %alloc_4[%c0, %arg5, %56] : memref<1x1026x272xf32>
                  %58 = vector.transfer_read %view[%17, %56, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %59 = vector.broadcast %57 : f32 to vector<16xf32>
                  %60 = vector.fma %59, %58, %40 : vector<16xf32>
                  %61 = memref.load %alloc_4[%c0, %18, %56] : memref<1x1026x272xf32>
                  %62 = vector.broadcast %61 : f32 to vector<16xf32>
                  %63 = vector.fma %62, %58, %43 : vector<16xf32>
                  %64 = memref.load %alloc_4[%c0, %19, %56] : memref<1x1026x272xf32>
                  %65 = vector.broadcast %64 : f32 to vector<16xf32>
                  %66 = vector.fma %65, %58, %46 : vector<16xf32>
                  %67 = memref.load %alloc_4[%c0, %20, %56] : memref<1x1026x272xf32>
                  %68 = vector.broadcast %67 : f32 to vector<16xf32>
                  %69 = vector.fma %68, %58, %49 : vector<16xf32>
                  %70 = memref.load %alloc_4[%c0, %21, %56] : memref<1x1026x272xf32>
                  %71 = vector.broadcast %70 : f32 to vector<16xf32>
                  %72 = vector.fma %71, %58, %52 : vector<16xf32>
                  %73 = memref.load %alloc_4[%c0, %22, %56] : memref<1x1026x272xf32>
                  %74 = vector.broadcast %73 : f32 to vector<16xf32>
                  %75 = vector.fma %74, %58, %55 : vector<16xf32>
                  %76 = arith.addi %arg7, %c2 : index
                  %77 = memref.load %alloc_4[%c0, %arg5, %76] : memref<1x1026x272xf32>
                  %78 = vector.transfer_read %view[%17, %76, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %79 = vector.broadcast %77 : f32 to vector<16xf32>
                  %80 = vector.fma %79, %78, %60 : vector<16xf32>
                  %81 = memref.load %alloc_4[%c0, %18, %76] : memref<1x1026x272xf32>
                  %82 = vector.broadcast %81 : f32 to vector<16xf32>
                  %83 = vector.fma %82, %78, %63 : vector<16xf32>
                  %84 = memref.load %alloc_4[%c0, %19, %76] : memref<1x1026x272xf32>
                  %85 = vector.broadcast %84 : f32 to vector<16xf32>
                  %86 = vector.fma %85, %78, %66 : vector<16xf32>
                  %87 = memref.load %alloc_4[%c0, %20, %76] : memref<1x1026x272xf32>
                  %88 = vector.broadcast %87 : f32 to vector<16xf32>
                  %89 = vector.fma %88, %78, %69 : vector<16xf32>
                  %90 = memref.load %alloc_4[%c0, %21, %76] : memref<1x1026x272xf32>
                  %91 = vector.broadcast %90 : f32 to vector<16xf32>
                  %92 = vector.fma %91, %78, %72 : vector<16xf32>
                  %93 = memref.load %alloc_4[%c0, %22, %76] : memref<1x1026x272xf32>
                  %94 = vector.broadcast %93 : f32 to vector<16xf32>
                  %95 = vector.fma %94, %78, %75 : vector<16xf32>
                  %96 = arith.addi %arg7, %c3 : index
                  %97 = memref.load %alloc_4[%c0, %arg5, %96] : memref<1x1026x272xf32>
                  %98 = vector.transfer_read %view[%17, %96, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %99 = vector.broadcast %97 : f32 to vector<16xf32>
                  %100 = vector.fma %99, %98, %80 : vector<16xf32>
                  %101 = memref.load %alloc_4[%c0, %18, %96] : memref<1x1026x272xf32>
                  %102 = vector.broadcast %101 : f32 to vector<16xf32>
                  %103 = vector.fma %102, %98, %83 : vector<16xf32>
                  %104 = memref.load %alloc_4[%c0, %19, %96] : memref<1x1026x272xf32>
                  %105 = vector.broadcast %104 : f32 to vector<16xf32>
                  %106 = vector.fma %105, %98, %86 : vector<16xf32>
                  %107 = memref.load %alloc_4[%c0, %20, %96] : memref<1x1026x272xf32>
                  %108 = vector.broadcast %107 : f32 to vector<16xf32>
                  %109 = vector.fma %108, %98, %89 : vector<16xf32>
                  %110 = memref.load %alloc_4[%c0, %21, %96] : memref<1x1026x272xf32>
                  %111 = vector.broadcast %110 : f32 to vector<16xf32>
                  %112 = vector.fma %111, %98, %92 : vector<16xf32>
                  %113 = memref.load %alloc_4[%c0, %22, %96] : memref<1x1026x272xf32>
                  %114 = vector.broadcast %113 : f32 to vector<16xf32>
                  %115 = vector.fma %114, %98, %95 : vector<16xf32>
                  %116 = arith.addi %arg7, %c4 : index
                  %117 = memref.load %alloc_4[%c0, %arg5, %116] : memref<1x1026x272xf32>
                  %118 = vector.transfer_read %view[%17, %116, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %119 = vector.broadcast %117 : f32 to vector<16xf32>
                  %120 = vector.fma %119, %118, %100 : vector<16xf32>
                  %121 = memref.load %alloc_4[%c0, %18, %116] : memref<1x1026x272xf32>
                  %122 = vector.broadcast %121 : f32 to vector<16xf32>
                  %123 = vector.fma %122, %118, %103 : vector<16xf32>
                  %124 = memref.load %alloc_4[%c0, %19, %116] : memref<1x1026x272xf32>
                  %125 = vector.broadcast %124 : f32 to vector<16xf32>
                  %126 = vector.fma %125, %118, %106 : vector<16xf32>
                  %127 = memref.load %alloc_4[%c0, %20, %116] : memref<1x1026x272xf32>
                  %128 = vector.broadcast %127 : f32 to vector<16xf32>
                  %129 = vector.fma %128, %118, %109 : vector<16xf32>
                  %130 = memref.load %alloc_4[%c0, %21, %116] : memref<1x1026x272xf32>
                  %131 = vector.broadcast %130 : f32 to vector<16xf32>
                  %132 = vector.fma %131, %118, %112 : vector<16xf32>
                  %133 = memref.load %alloc_4[%c0, %22, %116] : memref<1x1026x272xf32>
                  %134 = vector.broadcast %133 : f32 to vector<16xf32>
                  %135 = vector.fma %134, %118, %115 : vector<16xf32>
                  %136 = arith.addi %arg7, %c5 : index
                  %137 = memref.load %alloc_4[%c0, %arg5, %136] : memref<1x1026x272xf32>
                  %138 = vector.transfer_read %view[%17, %136, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %139 = vector.broadcast %137 : f32 to vector<16xf32>
                  %140 = vector.fma %139, %138, %120 : vector<16xf32>
                  %141 = memref.load %alloc_4[%c0, %18, %136] : memref<1x1026x272xf32>
                  %142 = vector.broadcast %141 : f32 to vector<16xf32>
                  %143 = vector.fma %142, %138, %123 : vector<16xf32>
                  %144 = memref.load %alloc_4[%c0, %19, %136] : memref<1x1026x272xf32>
                  %145 = vector.broadcast %144 : f32 to vector<16xf32>
                  %146 = vector.fma %145, %138, %126 : vector<16xf32>
                  %147 = memref.load %alloc_4[%c0, %20, %136] : memref<1x1026x272xf32>
                  %148 = vector.broadcast %147 : f32 to vector<16xf32>
                  %149 = vector.fma %148, %138, %129 : vector<16xf32>
                  %150 = memref.load %alloc_4[%c0, %21, %136] : memref<1x1026x272xf32>
                  %151 = vector.broadcast %150 : f32 to vector<16xf32>
                  %152 = vector.fma %151, %138, %132 : vector<16xf32>
                  %153 = memref.load %alloc_4[%c0, %22, %136] : memref<1x1026x272xf32>
                  %154 = vector.broadcast %153 : f32 to vector<16xf32>
                  %155 = vector.fma %154, %138, %135 : vector<16xf32>
                  %156 = arith.addi %arg7, %c6 : index
                  %157 = memref.load %alloc_4[%c0, %arg5, %156] : memref<1x1026x272xf32>
                  %158 = vector.transfer_read %view[%17, %156, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %159 = vector.broadcast %157 : f32 to vector<16xf32>
                  %160 = vector.fma %159, %158, %140 : vector<16xf32>
                  %161 = memref.load %alloc_4[%c0, %18, %156] : memref<1x1026x272xf32>
                  %162 = vector.broadcast %161 : f32 to vector<16xf32>
                  %163 = vector.fma %162, %158, %143 : vector<16xf32>
                  %164 = memref.load %alloc_4[%c0, %19, %156] : memref<1x1026x272xf32>
                  %165 = vector.broadcast %164 : f32 to vector<16xf32>
                  %166 = vector.fma %165, %158, %146 : vector<16xf32>
                  %167 = memref.load %alloc_4[%c0, %20, %156] : memref<1x1026x272xf32>
                  %168 = vector.broadcast %167 : f32 to vector<16xf32>
                  %169 = vector.fma %168, %158, %149 : vector<16xf32>
                  %170 = memref.load %alloc_4[%c0, %21, %156] : memref<1x1026x272xf32>
                  %171 = vector.broadcast %170 : f32 to vector<16xf32>
                  %172 = vector.fma %171, %158, %152 : vector<16xf32>
                  %173 = memref.load %alloc_4[%c0, %22, %156] : memref<1x1026x272xf32>
                  %174 = vector.broadcast %173 : f32 to vector<16xf32>
                  %175 = vector.fma %174, %158, %155 : vector<16xf32>
                  %176 = arith.addi %arg7, %c7 : index
                  %177 = memref.load %alloc_4[%c0, %arg5, %176] : memref<1x1026x272xf32>
                  %178 = vector.transfer_read %view[%17, %176, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %179 = vector.broadcast %177 : f32 to vector<16xf32>
                  %180 = vector.fma %179, %178, %160 : vector<16xf32>
                  %181 = memref.load %alloc_4[%c0, %18, %176] : memref<1x1026x272xf32>
                  %182 = vector.broadcast %181 : f32 to vector<16xf32>
                  %183 = vector.fma %182, %178, %163 : vector<16xf32>
                  %184 = memref.load %alloc_4[%c0, %19, %176] : memref<1x1026x272xf32>
                  %185 = vector.broadcast %184 : f32 to vector<16xf32>
                  %186 = vector.fma %185, %178, %166 : vector<16xf32>
                  %187 = memref.load %alloc_4[%c0, %20, %176] : memref<1x1026x272xf32>
                  %188 = vector.broadcast %187 : f32 to vector<16xf32>
                  %189 = vector.fma %188, %178, %169 : vector<16xf32>
                  %190 = memref.load %alloc_4[%c0, %21, %176] : memref<1x1026x272xf32>
                  %191 = vector.broadcast %190 : f32 to vector<16xf32>
                  %192 = vector.fma %191, %178, %172 : vector<16xf32>
                  %193 = memref.load %alloc_4[%c0, %22, %176] : memref<1x1026x272xf32>
                  %194 = vector.broadcast %193 : f32 to vector<16xf32>
                  %195 = vector.fma %194, %178, %175 : vector<16xf32>
                  scf.yield %180, %183, %186, %189, %192, %195 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %24:6 = scf.for %arg7 = %16 to %3 step %c1 iter_args(%arg8 = %23#0, %arg9 = %23#1, %arg10 = %23#2, %arg11 = %23#3, %arg12 = %23#4, %arg13 = %23#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                  %37 = arith.divui %arg7, %c272 : index
                  %38 = arith.remui %arg7, %c272 : index
                  %39 = memref.load %alloc_4[%37, %arg5, %38] : memref<1x1026x272xf32>
                  %40 = vector.transfer_read %view[%17, %arg7, %c0], %cst_1 {in_bounds = [true]} : memref<8x256x16xf32>, vector<16xf32>
                  %41 = vector.broadcast %39 : f32 to vector<16xf32>
                  %42 = vector.fma %41, %40, %arg8 : vector<16xf32>
                  %43 = memref.load %alloc_4[%37, %18, %38] : memref<1x1026x272xf32>
                  %44 = vector.broadcast %43 : f32 to vector<16xf32>
                  %45 = vector.fma %44, %40, %arg9 : vector<16xf32>
                  %46 = memref.load %alloc_4[%37, %19, %38] : memref<1x1026x272xf32>
                  %47 = vector.broadcast %46 : f32 to vector<16xf32>
                  %48 = vector.fma %47, %40, %arg10 : vector<16xf32>
                  %49 = memref.load %alloc_4[%37, %20, %38] : memref<1x1026x272xf32>
                  %50 = vector.broadcast %49 : f32 to vector<16xf32>
                  %51 = vector.fma %50, %40, %arg11 : vector<16xf32>
                  %52 = memref.load %alloc_4[%37, %21, %38] : memref<1x1026x272xf32>
                  %53 = vector.broadcast %52 : f32 to vector<16xf32>
                  %54 = vector.fma %53, %40, %arg12 : vector<16xf32>
                  %55 = memref.load %alloc_4[%37, %22, %38] : memref<1x1026x272xf32>
                  %56 = vector.broadcast %55 : f32 to vector<16xf32>
                  %57 = vector.fma %56, %40, %arg13 : vector<16xf32>
                  scf.yield %42, %45, %48, %51, %54, %57 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                }
                %25 = vector.transfer_read %subview_12[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %26 = arith.addf %25, %24#0 : vector<16xf32>
                %27 = vector.transfer_read %subview_12[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %28 = arith.addf %27, %24#1 : vector<16xf32>
                %29 = vector.transfer_read %subview_12[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %30 = arith.addf %29, %24#2 : vector<16xf32>
                %31 = vector.transfer_read %subview_12[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %32 = arith.addf %31, %24#3 : vector<16xf32>
                %33 = vector.transfer_read %subview_12[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %34 = arith.addf %33, %24#4 : vector<16xf32>
                %35 = vector.transfer_read %subview_12[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                %36 = arith.addf %35, %24#5 : vector<16xf32>
                vector.transfer_write %26, %subview_12[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %28, %subview_12[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %30, %subview_12[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %32, %subview_12[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %34, %subview_12[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                vector.transfer_write %36, %subview_12[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
              } else {
                %15 = affine.min #map13(%10)
                %16 = affine.min #map14(%10)
                %17 = affine.min #map15(%10)
                %18 = affine.min #map16(%10)
                %19 = arith.subi %10, %c1 : index
                %20 = arith.remui %3, %c8 : index
                %21 = arith.subi %3, %20 : index
                %22 = arith.divui %arg6, %c16 : index
                %23 = affine.apply #map17(%arg5, %15)
                %24 = affine.apply #map17(%arg5, %16)
                %25 = affine.apply #map17(%arg5, %17)
                %26 = affine.apply #map17(%arg5, %18)
                %27 = affine.apply #map17(%arg5, %19)
                scf.for %arg7 = %c0 to %12 step %c8 {
                  %28 = affine.min #map3(%12, %arg7)
                  %29 = vector.create_mask %28 : vector<8xi1>
                  %30:6 = scf.for %arg8 = %c0 to %21 step %c8 iter_args(%arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %44 = memref.load %alloc_4[%c0, %arg5, %arg8] : memref<1x1026x272xf32>
                    %45 = vector.transfer_read %view[%22, %arg8, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %46 = vector.broadcast %44 : f32 to vector<8xf32>
                    %47 = vector.fma %46, %45, %arg9 : vector<8xf32>
                    %48 = memref.load %alloc_4[%c0, %23, %arg8] : memref<1x1026x272xf32>
                    %49 = vector.broadcast %48 : f32 to vector<8xf32>
                    %50 = vector.fma %49, %45, %arg10 : vector<8xf32>
                    %51 = memref.load %alloc_4[%c0, %24, %arg8] : memref<1x1026x272xf32>
                    %52 = vector.broadcast %51 : f32 to vector<8xf32>
                    %53 = vector.fma %52, %45, %arg11 : vector<8xf32>
                    %54 = memref.load %alloc_4[%c0, %25, %arg8] : memref<1x1026x272xf32>
                    %55 = vector.broadcast %54 : f32 to vector<8xf32>
                    %56 = vector.fma %55, %45, %arg12 : vector<8xf32>
                    %57 = memref.load %alloc_4[%c0, %26, %arg8] : memref<1x1026x272xf32>
                    %58 = vector.broadcast %57 : f32 to vector<8xf32>
                    %59 = vector.fma %58, %45, %arg13 : vector<8xf32>
                    %60 = memref.load %alloc_4[%c0, %27, %arg8] : memref<1x1026x272xf32>
                    %61 = vector.broadcast %60 : f32 to vector<8xf32>
                    %62 = vector.fma %61, %45, %arg14 : vector<8xf32>
                    %63 = arith.addi %arg8, %c1 : index
                    %64 = memref.load %alloc_4[%c0, %arg5, %63] : memref<1x1026x272xf32>
                    %65 = vector.transfer_read %view[%22, %63, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %66 = vector.broadcast %64 : f32 to vector<8xf32>
                    %67 = vector.fma %66, %65, %47 : vector<8xf32>
                    %68 = memref.load %alloc_4[%c0, %23, %63] : memref<1x1026x272xf32>
                    %69 = vector.broadcast %68 : f32 to vector<8xf32>
                    %70 = vector.fma %69, %65, %50 : vector<8xf32>
                    %71 = memref.load %alloc_4[%c0, %24, %63] : memref<1x1026x272xf32>
                    %72 = vector.broadcast %71 : f32 to vector<8xf32>
                    %73 = vector.fma %72, %65, %53 : vector<8xf32>
                    %74 = memref.load %alloc_4[%c0, %25, %63] : memref<1x1026x272xf32>
                    %75 = vector.broadcast %74 : f32 to vector<8xf32>
                    %76 = vector.fma %75, %65, %56 : vector<8xf32>
                    %77 = memref.load %alloc_4[%c0, %26, %63] : memref<1x1026x272xf32>
                    %78 = vector.broadcast %77 : f32 to vector<8xf32>
                    %79 = vector.fma %78, %65, %59 : vector<8xf32>
                    %80 = memref.load %alloc_4[%c0, %27, %63] : memref<1x1026x272xf32>
                    %81 = vector.broadcast %80 : f32 to vector<8xf32>
                    %82 = vector.fma %81, %65, %62 : vector<8xf32>
                    %83 = arith.addi %arg8, %c2 : index
                    %84 = memref.load %alloc_4[%c0, %arg5, %83] : memref<1x1026x272xf32>
                    %85 = vector.transfer_read %view[%22, %83, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %86 = vector.broadcast %84 : f32 to vector<8xf32>
                    %87 = vector.fma %86, %85, %67 : vector<8xf32>
                    %88 = memref.load %alloc_4[%c0, %23, %83] : memref<1x1026x272xf32>
                    %89 = vector.broadcast %88 : f32 to vector<8xf32>
                    %90 = vector.fma %89, %85, %70 : vector<8xf32>
                    %91 = memref.load %alloc_4[%c0, %24, %83] : memref<1x1026x272xf32>
                    %92 = vector.broadcast %91 : f32 to vector<8xf32>
                    %93 = vector.fma %92, %85, %73 : vector<8xf32>
                    %94 = memref.load %alloc_4[%c0, %25, %83] : memref<1x1026x272xf32>
                    %95 = vector.broadcast %94 : f32 to vector<8xf32>
                    %96 = vector.fma %95, %85, %76 : vector<8xf32>
                    %97 = memref.load %alloc_4[%c0, %26, %83] : memref<1x1026x272xf32>
                    %98 = vector.broadcast %97 : f32 to vector<8xf32>
                    %99 = vector.fma %98, %85, %79 : vector<8xf32>
                    %100 = memref.load %alloc_4[%c0, %27, %83] : memref<1x1026x272xf32>
                    %101 = vector.broadcast %100 : f32 to vector<8xf32>
                    %102 = vector.fma %101, %85, %82 : vector<8xf32>
                    %103 = arith.addi %arg8, %c3 : index
                    %104 = memref.load %alloc_4[%c0, %arg5, %103] : memref<1x1026x272xf32>
                    %105 = vector.transfer_read %view[%22, %103, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %106 = vector.broadcast %104 : f32 to vector<8xf32>
                    %107 = vector.fma %106, %105, %87 : vector<8xf32>
                    %108 = memref.load %alloc_4[%c0, %23, %103] : memref<1x1026x272xf32>
                    %109 = vector.broadcast %108 : f32 to vector<8xf32>
                    %110 = vector.fma %109, %105, %90 : vector<8xf32>
                    %111 = memref.load %alloc_4[%c0, %24, %103] : memref<1x1026x272xf32>
                    %112 = vector.broadcast %111 : f32 to vector<8xf32>
                    %113 = vector.fma %112, %105, %93 : vector<8xf32>
                    %114 = memref.load %alloc_4[%c0, %25, %103] : memref<1x1026x272xf32>
                    %115 = vector.broadcast %114 : f32 to vector<8xf32>
                    %116 = vector.fma %115, %105, %96 : vector<8xf32>
                    %117 = memref.load %alloc_4[%c0, %26, %103] : memref<1x1026x272xf32>
                    %118 = vector.broadcast %117 : f32 to vector<8xf32>
                    %119 = vector.fma %118, %105, %99 : vector<8xf32>
                    %120 = memref.load %alloc_4[%c0, %27, %103] : memref<1x1026x272xf32>
                    %121 = vector.broadcast %120 : f32 to vector<8xf32>
                    %122 = vector.fma %121, %105, %102 : vector<8xf32>
                    %123 = arith.addi %arg8, %c4 : index
                    %124 = memref.load %alloc_4[%c0, %arg5, %123] : memref<1x1026x272xf32>
                    %125 = vector.transfer_read %view[%22, %123, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %126 = vector.broadcast %124 : f32 to vector<8xf32>
                    %127 = vector.fma %126, %125, %107 : vector<8xf32>
                    %128 = memref.load %alloc_4[%c0, %23, %123] : memref<1x1026x272xf32>
                    %129 = vector.broadcast %128 : f32 to vector<8xf32>
                    %130 = vector.fma %129, %125, %110 : vector<8xf32>
                    %131 = memref.load %alloc_4[%c0, %24, %123] : memref<1x1026x272xf32>
                    %132 = vector.broadcast %131 : f32 to vector<8xf32>
                    %133 = vector.fma %132, %125, %113 : vector<8xf32>
                    %134 = memref.load %alloc_4[%c0, %25, %123] : memref<1x1026x272xf32>
                    %135 = vector.broadcast %134 : f32 to vector<8xf32>
                    %136 = vector.fma %135, %125, %116 : vector<8xf32>
                    %137 = memref.load %alloc_4[%c0, %26, %123] : memref<1x1026x272xf32>
                    %138 = vector.broadcast %137 : f32 to vector<8xf32>
                    %139 = vector.fma %138, %125, %119 : vector<8xf32>
                    %140 = memref.load %alloc_4[%c0, %27, %123] : memref<1x1026x272xf32>
                    %141 = vector.broadcast %140 : f32 to vector<8xf32>
                    %142 = vector.fma %141, %125, %122 : vector<8xf32>
                    %143 = arith.addi %arg8, %c5 : index
                    %144 = memref.load %alloc_4[%c0, %arg5, %143] : memref<1x1026x272xf32>
                    %145 = vector.transfer_read %view[%22, %143, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %146 = vector.broadcast %144 : f32 to vector<8xf32>
                    %147 = vector.fma %146, %145, %127 : vector<8xf32>
                    %148 = memref.load %alloc_4[%c0, %23, %143] : memref<1x1026x272xf32>
                    %149 = vector.broadcast %148 : f32 to vector<8xf32>
                    %150 = vector.fma %149, %145, %130 : vector<8xf32>
                    %151 = memref.load %alloc_4[%c0, %24, %143] : memref<1x1026x272xf32>
                    %152 = vector.broadcast %151 : f32 to vector<8xf32>
                    %153 = vector.fma %152, %145, %133 : vector<8xf32>
                    %154 = memref.load %alloc_4[%c0, %25, %143] : memref<1x1026x272xf32>
                    %155 = vector.broadcast %154 : f32 to vector<8xf32>
                    %156 = vector.fma %155, %145, %136 : vector<8xf32>
                    %157 = memref.load %alloc_4[%c0, %26, %143] : memref<1x1026x272xf32>
                    %158 = vector.broadcast %157 : f32 to vector<8xf32>
                    %159 = vector.fma %158, %145, %139 : vector<8xf32>
                    %160 = memref.load %alloc_4[%c0, %27, %143] : memref<1x1026x272xf32>
                    %161 = vector.broadcast %160 : f32 to vector<8xf32>
                    %162 = vector.fma %161, %145, %142 : vector<8xf32>
                    %163 = arith.addi %arg8, %c6 : index
                    %164 = memref.load %alloc_4[%c0, %arg5, %163] : memref<1x1026x272xf32>
                    %165 = vector.transfer_read %view[%22, %163, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %166 = vector.broadcast %164 : f32 to vector<8xf32>
                    %167 = vector.fma %166, %165, %147 : vector<8xf32>
                    %168 = memref.load %alloc_4[%c0, %23, %163] : memref<1x1026x272xf32>
                    %169 = vector.broadcast %168 : f32 to vector<8xf32>
                    %170 = vector.fma %169, %165, %150 : vector<8xf32>
                    %171 = memref.load %alloc_4[%c0, %24, %163] : memref<1x1026x272xf32>
                    %172 = vector.broadcast %171 : f32 to vector<8xf32>
                    %173 = vector.fma %172, %165, %153 : vector<8xf32>
                    %174 = memref.load %alloc_4[%c0, %25, %163] : memref<1x1026x272xf32>
                    %175 = vector.broadcast %174 : f32 to vector<8xf32>
                    %176 = vector.fma %175, %165, %156 : vector<8xf32>
                    %177 = memref.load %alloc_4[%c0, %26, %163] : memref<1x1026x272xf32>
                    %178 = vector.broadcast %177 : f32 to vector<8xf32>
                    %179 = vector.fma %178, %165, %159 : vector<8xf32>
                    %180 = memref.load %alloc_4[%c0, %27, %163] : memref<1x1026x272xf32>
                    %181 = vector.broadcast %180 : f32 to vector<8xf32>
                    %182 = vector.fma %181, %165, %162 : vector<8xf32>
                    %183 = arith.addi %arg8, %c7 : index
                    %184 = memref.load %alloc_4[%c0, %arg5, %183] : memref<1x1026x272xf32>
                    %185 = vector.transfer_read %view[%22, %183, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %186 = vector.broadcast %184 : f32 to vector<8xf32>
                    %187 = vector.fma %186, %185, %167 : vector<8xf32>
                    %188 = memref.load %alloc_4[%c0, %23, %183] : memref<1x1026x272xf32>
                    %189 = vector.broadcast %188 : f32 to vector<8xf32>
                    %190 = vector.fma %189, %185, %170 : vector<8xf32>
                    %191 = memref.load %alloc_4[%c0, %24, %183] : memref<1x1026x272xf32>
                    %192 = vector.broadcast %191 : f32 to vector<8xf32>
                    %193 = vector.fma %192, %185, %173 : vector<8xf32>
                    %194 = memref.load %alloc_4[%c0, %25, %183] : memref<1x1026x272xf32>
                    %195 = vector.broadcast %194 : f32 to vector<8xf32>
                    %196 = vector.fma %195, %185, %176 : vector<8xf32>
                    %197 = memref.load %alloc_4[%c0, %26, %183] : memref<1x1026x272xf32>
                    %198 = vector.broadcast %197 : f32 to vector<8xf32>
                    %199 = vector.fma %198, %185, %179 : vector<8xf32>
                    %200 = memref.load %alloc_4[%c0, %27, %183] : memref<1x1026x272xf32>
                    %201 = vector.broadcast %200 : f32 to vector<8xf32>
                    %202 = vector.fma %201, %185, %182 : vector<8xf32>
                    scf.yield %187, %190, %193, %196, %199, %202 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %31:6 = scf.for %arg8 = %21 to %3 step %c1 iter_args(%arg9 = %30#0, %arg10 = %30#1, %arg11 = %30#2, %arg12 = %30#3, %arg13 = %30#4, %arg14 = %30#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                    %44 = arith.divui %arg8, %c272 : index
                    %45 = arith.remui %arg8, %c272 : index
                    %46 = memref.load %alloc_4[%44, %arg5, %45] : memref<1x1026x272xf32>
                    %47 = vector.transfer_read %view[%22, %arg8, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<8x256x16xf32>, vector<8xf32>
                    %48 = vector.broadcast %46 : f32 to vector<8xf32>
                    %49 = vector.fma %48, %47, %arg9 : vector<8xf32>
                    %50 = memref.load %alloc_4[%44, %23, %45] : memref<1x1026x272xf32>
                    %51 = vector.broadcast %50 : f32 to vector<8xf32>
                    %52 = vector.fma %51, %47, %arg10 : vector<8xf32>
                    %53 = memref.load %alloc_4[%44, %24, %45] : memref<1x1026x272xf32>
                    %54 = vector.broadcast %53 : f32 to vector<8xf32>
                    %55 = vector.fma %54, %47, %arg11 : vector<8xf32>
                    %56 = memref.load %alloc_4[%44, %25, %45] : memref<1x1026x272xf32>
                    %57 = vector.broadcast %56 : f32 to vector<8xf32>
                    %58 = vector.fma %57, %47, %arg12 : vector<8xf32>
                    %59 = memref.load %alloc_4[%44, %26, %45] : memref<1x1026x272xf32>
                    %60 = vector.broadcast %59 : f32 to vector<8xf32>
                    %61 = vector.fma %60, %47, %arg13 : vector<8xf32>
                    %62 = memref.load %alloc_4[%44, %27, %45] : memref<1x1026x272xf32>
                    %63 = vector.broadcast %62 : f32 to vector<8xf32>
                    %64 = vector.fma %63, %47, %arg14 : vector<8xf32>
                    scf.yield %49, %52, %55, %58, %61, %64 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                  }
                  %32 = vector.transfer_read %subview_12[%c0, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %33 = arith.addf %32, %31#0 : vector<8xf32>
                  %34 = vector.transfer_read %subview_12[%15, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %35 = arith.addf %34, %31#1 : vector<8xf32>
                  %36 = vector.transfer_read %subview_12[%16, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %37 = arith.addf %36, %31#2 : vector<8xf32>
                  %38 = vector.transfer_read %subview_12[%17, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %39 = arith.addf %38, %31#3 : vector<8xf32>
                  %40 = vector.transfer_read %subview_12[%18, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %41 = arith.addf %40, %31#4 : vector<8xf32>
                  %42 = vector.transfer_read %subview_12[%19, %arg7], %cst_1, %29 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                  %43 = arith.addf %42, %31#5 : vector<8xf32>
                  vector.transfer_write %33, %subview_12[%c0, %arg7], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %35, %subview_12[%15, %arg7], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %37, %subview_12[%16, %arg7], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %39, %subview_12[%17, %arg7], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %41, %subview_12[%18, %arg7], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %43, %subview_12[%19, %arg7], %29 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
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
