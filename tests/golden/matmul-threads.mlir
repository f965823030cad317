// Written by `make golden`: schedules/matmul.sched on kernels/matmul.mlir for cpu, threads=2
#map = affine_map<(d0)[s0] -> (-d0 + s0, 16)>
#map1 = affine_map<(d0)[s0] -> (-d0 + s0, 1026)>
#map2 = affine_map<(d0)[s0] -> (-d0 + s0, 512)>
#map3 = affine_map<(d0, d1) -> (16, d0 - d1)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 32)>
#map5 = affine_map<(d0, d1) -> (8, d0 - d1)>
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
#map16 = affine_map<(d0, d1) -> (d0 + d1)>
module {
  func.func @matmul(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) -> memref<?x?xf32> {
    %c528 = arith.constant 528 : index
    %c65536 = arith.constant 65536 : index
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_0 = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %c7 = arith.constant 7 : index
    %c8 = arith.constant 8 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c6 = arith.constant 6 : index
    %c32 = arith.constant 32 : index
    %c512 = arith.constant 512 : index
    %c1026 = arith.constant 1026 : index
    %c16 = arith.constant 16 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_1 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_2 = memref.dim %arg1, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_2) {alignment = 64 : i64} : memref<?x?xf32>
    %0 = arith.ceildivui %dim, %c16 : index
    scf.parallel (%arg2) = (%c0) to (%c2) step (%c1) {
      %2 = arith.addi %arg2, %c1 : index
      %3 = arith.muli %arg2, %0 : index
      %4 = arith.divui %3, %c2 : index
      %5 = arith.muli %2, %0 : index
      %6 = arith.divui %5, %c2 : index
      %7 = arith.muli %4, %c16 : index
      %8 = arith.muli %6, %c16 : index
      %9 = arith.cmpi eq, %6, %0 : index
      %10 = arith.select %9, %dim, %8 : index
      scf.for %arg3 = %7 to %10 step %c16 {
        %11 = affine.min #map(%arg3)[%dim]
        %subview = memref.subview %alloc[%arg3, 0] [%11, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        linalg.fill ins(%cst_1 : f32) outs(%subview : memref<?x?xf32, strided<[?, 1], offset: ?>>)
      }
      scf.reduce 
    } {transform_interp.threads}
    %dim_3 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %1 = arith.ceildivui %dim_2, %c32 : index
    %alloc_4 = memref.alloc() {alignment = 64 : i64} : memref<1x1026x528xf32>
    scf.for %arg2 = %c0 to %dim step %c1026 {
      %2 = affine.min #map1(%arg2)[%dim]
      %subview = memref.subview %arg0[%arg2, 0] [%2, %dim_3] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_5 = memref.subview %alloc[%arg2, 0] [%2, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %3 = arith.ceildivui %2, %c16 : index
      scf.for %arg3 = %c0 to %dim_3 step %c512 {
        %4 = affine.min #map2(%arg3)[%dim_3]
        %subview_6 = memref.subview %subview[0, %arg3] [%2, %4] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %subview_7 = memref.subview %arg1[%arg3, 0] [%4, %dim_2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.parallel (%arg4) = (%c0) to (%c2) step (%c1) {
          %5 = arith.addi %arg4, %c1 : index
          %6 = arith.muli %arg4, %3 : index
          %7 = arith.divui %6, %c2 : index
          %8 = arith.muli %5, %3 : index
          %9 = arith.divui %8, %c2 : index
          %10 = arith.muli %7, %c16 : index
          %11 = arith.muli %9, %c16 : index
          %12 = arith.cmpi eq, %9, %3 : index
          %13 = arith.select %12, %2, %11 : index
          scf.for %arg5 = %10 to %13 step %c16 {
            %14 = affine.min #map3(%2, %arg5)
            %subview_8 = memref.subview %subview_6[%arg5, 0] [%14, %4] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %subview_9 = memref.subview %alloc_4[0, %arg5, 0] [1, %14, %4] [1, 1, 1] : memref<1x1026x528xf32> to memref<?x?xf32, strided<[528, 1], offset: ?>>
            linalg.copy ins(%subview_8 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_9 : memref<?x?xf32, strided<[528, 1], offset: ?>>)
          }
          scf.reduce 
        } {transform_interp.threads}
        scf.parallel (%arg4) = (%c0) to (%c32) step (%c1) {
          %5 = arith.addi %arg4, %c1 : index
          %6 = arith.muli %arg4, %1 : index
          %7 = arith.divui %6, %c32 : index
          %8 = arith.muli %5, %1 : index
          %9 = arith.divui %8, %c32 : index
          %10 = arith.muli %7, %c32 : index
          %11 = arith.muli %9, %c32 : index
          %12 = arith.cmpi eq, %9, %1 : index
          %13 = arith.select %12, %dim_2, %11 : index
          %alloc_8 = memref.alloc() {alignment = 64 : i64} : memref<131072xi8>
          %14 = arith.subi %13, %10 : index
          %15 = arith.ceildivui %14, %c32 : index
          %16 = arith.cmpi slt, %10, %13 : index
          %17 = arith.select %16, %15, %c0 : index
          %18 = arith.cmpi ugt, %17, %c0 : index
          scf.if %18 {
            %19 = affine.min #map4(%10)[%dim_2]
            %subview_9 = memref.subview %subview_7[0, %10] [%4, %19] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %view = memref.view %alloc_8[%c0][] : memref<131072xi8> to memref<2x512x16xf32>
            scf.for %arg5 = %c0 to %4 step %c8 {
              %20 = affine.min #map5(%4, %arg5)
              %subview_10 = memref.subview %subview_9[%arg5, 0] [%20, %19] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              scf.for %arg6 = %c0 to %19 step %c16 {
                %21 = affine.min #map3(%19, %arg6)
                %subview_11 = memref.subview %subview_10[0, %arg6] [%20, %21] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %22 = arith.divui %arg6, %c16 : index
                %subview_12 = memref.subview %view[%22, %arg5, 0] [1, %20, %21] [1, 1, 1] : memref<2x512x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                linalg.copy ins(%subview_11 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_12 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
              }
            }
          }
          scf.for %arg5 = %10 to %13 step %c32 {
            %19 = arith.subi %arg5, %10 : index
            %20 = arith.divui %19, %c32 : index
            %21 = arith.addi %20, %c1 : index
            %22 = arith.cmpi ult, %21, %17 : index
            scf.if %22 {
              %26 = arith.addi %arg5, %c32 : index
              %27 = affine.min #map4(%26)[%dim_2]
              %subview_10 = memref.subview %subview_7[0, %26] [%4, %27] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %28 = arith.remui %21, %c2 : index
              %29 = arith.muli %28, %c65536 : index
              %view_11 = memref.view %alloc_8[%29][] : memref<131072xi8> to memref<2x512x16xf32>
              scf.for %arg6 = %c0 to %4 step %c8 {
                %30 = affine.min #map5(%4, %arg6)
                %subview_12 = memref.subview %subview_10[%arg6, 0] [%30, %27] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                scf.for %arg7 = %c0 to %27 step %c16 {
                  %31 = affine.min #map3(%27, %arg7)
                  %subview_13 = memref.subview %subview_12[0, %arg7] [%30, %31] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                  %32 = arith.divui %arg7, %c16 : index
                  %subview_14 = memref.subview %view_11[%32, %arg6, 0] [1, %30, %31] [1, 1, 1] : memref<2x512x16xf32> to memref<?x?xf32, strided<[16, 1], offset: ?>>
                  linalg.copy ins(%subview_13 : memref<?x?xf32, strided<[?, 1], offset: ?>>) outs(%subview_14 : memref<?x?xf32, strided<[16, 1], offset: ?>>)
                }
              }
            }
            %23 = affine.min #map4(%arg5)[%dim_2]
            %subview_9 = memref.subview %subview_5[0, %arg5] [%2, %23] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
            %24 = arith.remui %20, %c2 : index
            %25 = arith.muli %24, %c65536 : index
            %view = memref.view %alloc_8[%25][] : memref<131072xi8> to memref<2x512x16xf32>
            scf.for %arg6 = %c0 to %2 step %c6 {
              %26 = affine.min #map6(%2, %arg6)
              %subview_10 = memref.subview %subview_9[%arg6, 0] [%26, %23] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              %27 = arith.cmpi eq, %26, %c6 : index
              scf.for %arg7 = %c0 to %23 step %c16 {
                %28 = affine.min #map3(%23, %arg7)
                %subview_11 = memref.subview %subview_10[0, %arg7] [%26, %28] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
                %29 = arith.cmpi eq, %28, %c16 : index
                %30 = arith.andi %27, %29 : i1
                scf.if %30 {
                  %31 = arith.remui %4, %c8 : index
                  %32 = arith.subi %4, %31 : index
                  %33 = arith.divui %arg7, %c16 : index
                  %34 = affine.apply #map7(%arg6)
                  %35 = affine.apply #map8(%arg6)
                  %36 = affine.apply #map9(%arg6)
                  %37 = affine.apply #map10(%arg6)
                  %38 = affine.apply #map11(%arg6)
                  %39:6 = scf.for %arg8 = %c0 to %32 step %c8 iter_args(%arg9 = %cst_0, %arg10 = %cst_0, %arg11 = %cst_0, %arg12 = %cst_0, %arg13 = %cst_0, %arg14 = %cst_0) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                    %53 = memref.load %alloc_4[%c0, %arg6, %arg8] : memref<1x1026x528xf32>
                    %54 = vector.transfer_read %view[%33, %arg8, %c0], %cst_1 {in_bounds = [true]} : memref<2x512x16xf32>, vector<16xf32>
                    %55 = vector.broadcast %53 : f32 to vector<16xf32>
                    %56 = vector.fma %55, %54, %arg9 : vector<16xf32>
                    %57 = memref.load %alloc_4[%c0, %34, %arg8] : memref<1x1026x528xf32>
                    %58 = vector.broadcast %57 : f32 to vector<16xf32>
                    %59 = vector.fma %58, %54, %arg10 : vector<16xf32>
                    %60 = memref.load %alloc_4[%c0, %35, %arg8] : memref<1x1026x528xf32>
                    %61 = vector.broadcast %60 : f32 to vector<16xf32>
                    %62 = vector.fma %61, %54, %arg11 : vector<16xf32>
                    %63 = memref.load %alloc_4[%c0, %36, %arg8] : memref<1x1026x528xf32>
                    %64 = vector.broadcast %63 : f32 to vector<16xf32>
                    %65 = vector.fma %64, %54, %arg12 : vector<16xf32>
                    %66 = memref.load %alloc_4[%c0, %37, %arg8] : memref<1x1026x528xf32>
                    %67 = vector.broadcast %66 : f32 to vector<16xf32>
                    %68 = vector.fma %67, %54, %arg13 : vector<16xf32>
                    %69 = memref.load %alloc_4[%c0, %38, %arg8] : memref<1x1026x528xf32>
                    %70 = vector.broadcast %69 : f32 to vector<16xf32>
                    %71 = vector.fma %70, %54, %arg14 : vector<16xf32>
                    %72 = arith.addi %arg8, %c1 : index
                    %73 = memref.load %alloc_4[%c0, %arg6, %72] : memref<1x1026x528xf32>
                    %74 = vector.transfer_read %view[%33, %72, %c0], %cst_1 {in_bounds = [true]} : memref<2x512x16xf32>, vector<16xf32>
                    %75 = vector.broadcast %73 : f32 to vector<16xf32>
                    %76 = vector.fma %75, %74, %56 : vector<16xf32>
                    %77 = memref.load %alloc_4[%c0, %34, %72] : memref<1x1026x528xf32>
                    %78 = vector.broadcast %77 : f32 to vector<16xf32>
                    %79 = vector.fma %78, %74, %59 : vector<16xf32>
                    %80 = memref.load %alloc_4[%c0, %35, %72] : memref<1x1026x528xf32>
                    %81 = vector.broadcast %80 : f32 to vector<16xf32>
                    %82 = vector.fma %81, %74, %62 : vector<16xf32>
                    %83 = memref.load %alloc_4[%c0, %36, %72] : memref<1x1026x528xf32>
                    %84 = vector.broadcast %83 : f32 to vector<16xf32>
                    %85 = vector.fma %84, %74, %65 : vector<16xf32>
                    %86 = memref.load %alloc_4[%c0, %37, %72] : memref<1x1026x528xf32>
                    %87 = vector.broadcast %86 : f32 to vector<16xf32>
                    %88 = vector.fma %87, %74, %68 : vector<16xf32>
                    %89 = memref.load %alloc_4[%c0, %38, %72] : memref<1x1026x528xf32>
                    %90 = vector.broadcast %89 : f32 to vector<16xf32>
                    %91 = vector.fma %90, %74, %71 : vector<16xf32>
                    %92 = arith.addi %arg8, %c2 : index
                    %93 = memref.load %alloc_4[%c0, %arg6, %92] : memref<1x1026x528xf32>
                    %94 = vector.transfer_read %view[%33, %92, %c0], %cst_1 {in_bounds = [true]} : memref<2x512x16xf32>, vector<16xf32>
                    %95 = vector.broadcast %93 : f32 to vector<16xf32>
                    %96 = vector.fma %95, %94, %76 : vector<16xf32>
                    %97 = memref.load %alloc_4[%c0, %34, %92] : memref<1x1026x528xf32>
                    %98 = vector.broadcast %97 : f32 to vector<16xf32>
                    %99 = vector.fma %98, %94, %79 : vector<16xf32>
                    %100 = memref.load %alloc_4[%c0, %35, %92] : memref<1x1026x528xf32>
                    %101 = vector.broadcast %100 : f32 to vector<16xf32>
                    %102 = vector.fma %101, %94, %82 : vector<16xf32>
                    %103 = memref.load %alloc_4[%c0, %36, %92] : memref<1x1026x528xf32>
                    %104 = vector.broadcast %103 : f32 to vector<16xf32>
                    %105 = vector.fma %104, %94, %85 : vector<16xf32>
                    %106 = memref.load %alloc_4[%c0, %37, %92] : memref<1x1026x528xf32>
                    %107 = vector.broadcast %106 : f32 to vector<16xf32>
                    %108 = vector.fma %107, %94, %88 : vector<16xf32>
                    %109 = memref.load %alloc_4[%c0, %38, %92] : memref<1x1026x528xf32>
                    %110 = vector.broadcast %109 : f32 to vector<16xf32>
                    %111 = vector.fma %110, %94, %91 : vector<16xf32>
                    %112 = arith.addi %arg8, %c3 : index
                    %113 = memref.load %alloc_4[%c0, %arg6, %112] : memref<1x1026x528xf32>
                    %114 = vector.transfer_read %view[%33, %112, %c0], %cst_1 {in_bounds = [true]} : memref<2x512x16xf32>, vector<16xf32>
                    %115 = vector.broadcast %113 : f32 to vector<16xf32>
                    %116 = vector.fma %115, %114, %96 : vector<16xf32>
                    %117 = memref.load %alloc_4[%c0, %34, %112] : memref<1x1026x528xf32>
                    %118 = vector.broadcast %117 : f32 to vector<16xf32>
                    %119 = vector.fma %118, %114, %99 : vector<16xf32>
                    %120 = memref.load %alloc_4[%c0, %35, %112] : memref<1x1026x528xf32>
                    %121 = vector.broadcast %120 : f32 to vector<16xf32>
                    %122 = vector.fma %121, %114, %102 : vector<16xf32>
                    %123 = memref.load %alloc_4[%c0, %36, %112] : memref<1x1026x528xf32>
                    %124 = vector.broadcast %123 : f32 to vector<16xf32>
                    %125 = vector.fma %124, %114, %105 : vector<16xf32>
                    %126 = memref.load %alloc_4[%c0, %37, %112] : memref<1x1026x528xf32>
                    %127 = vector.broadcast %126 : f32 to vector<16xf32>
                    %128 = vector.fma %127, %114, %108 : vector<16xf32>
                    %129 = memref.load %alloc_4[%c0, %38, %112] : memref<1x1026x528xf32>
                    %130 = vector.broadcast %129 : f32 to vector<16xf32>
                    %131 = vector.fma %130, %114, %111 : vector<16xf32>
                    %132 = arith.addi %arg8, %c4 : index
                    %133 = memref.load %alloc_4[%c0, %arg6, %132] : memref<1x1026x528xf32>
                    %134 = vector.transfer_read %view[%33, %132, %c0], %cst_1 {in_bounds = [true]} : memref<2x512x16xf32>, vector<16xf32>
                    %135 = vector.broadcast %133 : f32 to vector<16xf32>
                    %136 = vector.fma %135, %134, %116 : vector<16xf32>
                    %137 = memref.load %alloc_4[%c0, %34, %132] : memref<1x1026x528xf32>
                    %138 = vector.broadcast %137 : f32 to vector<16xf32>
                    %139 = vector.fma %138, %134, %119 : vector<16xf32>
                    %140 = memref.load %alloc_4[%c0, %35, %132] : memref<1x1026x528xf32>
                    %141 = vector.broadcast %140 : f32 to vector<16xf32>
                    %142 = vector.fma %141, %134, %122 : vector<16xf32>
                    %143 = memref.load %alloc_4[%c0, %36, %132] : memref<1x1026x528xf32>
                    %144 = vector.broadcast %143 : f32 to vector<16xf32>
                    %145 = vector.fma %144, %134, %125 : vector<16xf32>
                    %146 = memref.load %alloc_4[%c0, %37, %132] : memref<1x1026x528xf32>
                    %147 = vector.broadcast %146 : f32 to vector<16xf32>
                    %148 = vector.fma %147, %134, %128 : vector<16xf32>
                    %149 = memref.load %alloc_4[%c0, %38, %132] : memref<1x1026x528xf32>
                    %150 = vector.broadcast %149 : f32 to vector<16xf32>
                    %151 = vector.fma %150, %134, %131 : vector<16xf32>
                    %152 = arith.addi %arg8, %c5 : index
                    %153 = memref.load %alloc_4[%c0, %arg6, %152] : memref<1x1026x528xf32>
                    %154 = vector.transfer_read %view[%33, %152, %c0], %cst_1 {in_bounds = [true]} : memref<2x512x16xf32>, vector<16xf32>
                    %155 = vector.broadcast %153 : f32 to vector<16xf32>
                    %156 = vector.fma %155, %154, %136 : vector<16xf32>
                    %157 = memref.load %alloc_4[%c0, %34, %152] : memref<1x1026x528xf32>
                    %158 = vector.broadcast %157 : f32 to vector<16xf32>
                    %159 = vector.fma %158, %154, %139 : vector<16xf32>
                    %160 = memref.load %alloc_4[%c0, %35, %152] : memref<1x1026x528xf32>
                    %161 = vector.broadcast %160 : f32 to vector<16xf32>
                    %162 = vector.fma %161, %154, %142 : vector<16xf32>
                    %163 = memref.load %alloc_4[%c0, %36, %152] : memref<1x1026x528xf32>
                    %164 = vector.broadcast %163 : f32 to vector<16xf32>
                    %165 = vector.fma %164, %154, %145 : vector<16xf32>
                    %166 = memref.load %alloc_4[%c0, %37, %152] : memref<1x1026x528xf32>
                    %167 = vector.broadcast %166 : f32 to vector<16xf32>
                    %168 = vector.fma %167, %154, %148 : vector<16xf32>
                    %169 = memref.load %alloc_4[%c0, %38, %152] : memref<1x1026x528xf32>
                    %170 = vector.broadcast %169 : f32 to vector<16xf32>
                    %171 = vector.fma %170, %154, %151 : vector<16xf32>
                    %172 = arith.addi %arg8, %c6 : index
                    %173 = memref.load %alloc_4[%c0, %arg6, %172] : memref<1x1026x528xf32>
                    %174 = vector.transfer_read %view[%33, %172, %c0], %cst_1 {in_bounds = [true]} : memref<2x512x16xf32>, vector<16xf32>
                    %175 = vector.broadcast %173 : f32 to vector<16xf32>
                    %176 = vector.fma %175, %174, %156 : vector<16xf32>
                    %177 = memref.load %alloc_4[%c0, %34, %172] : memref<1x1026x528xf32>
                    %178 = vector.broadcast %177 : f32 to vector<16xf32>
                    %179 = vector.fma %178, %174, %159 : vector<16xf32>
                    %180 = memref.load %alloc_4[%c0, %35, %172] : memref<1x1026x528xf32>
                    %181 = vector.broadcast %180 : f32 to vector<16xf32>
                    %182 = vector.fma %181, %174, %162 : vector<16xf32>
                    %183 = memref.load %alloc_4[%c0, %36, %172] : memref<1x1026x528xf32>
                    %184 = vector.broadcast %183 : f32 to vector<16xf32>
                    %185 = vector.fma %184, %174, %165 : vector<16xf32>
                    %186 = memref.load %alloc_4[%c0, %37, %172] : memref<1x1026x528xf32>
                    %187 = vector.broadcast %186 : f32 to vector<16xf32>
                    %188 = vector.fma %187, %174, %168 : vector<16xf32>
                    %189 = memref.load %alloc_4[%c0, %38, %172] : memref<1x1026x528xf32>
                    %190 = vector.broadcast %189 : f32 to vector<16xf32>
                    %191 = vector.fma %190, %174, %171 : vector<16xf32>
                    %192 = arith.addi %arg8, %c7 : index
                    %193 = memref.load %alloc_4[%c0, %arg6, %192] : memref<1x1026x528xf32>
                    %194 = vector.transfer_read %view[%33, %192, %c0], %cst_1 {in_bounds = [true]} : memref<2x512x16xf32>, vector<16xf32>
                    %195 = vector.broadcast %193 : f32 to vector<16xf32>
                    %196 = vector.fma %195, %194, %176 : vector<16xf32>
                    %197 = memref.load %alloc_4[%c0, %34, %192] : memref<1x1026x528xf32>
                    %198 = vector.broadcast %197 : f32 to vector<16xf32>
                    %199 = vector.fma %198, %194, %179 : vector<16xf32>
                    %200 = memref.load %alloc_4[%c0, %35, %192] : memref<1x1026x528xf32>
                    %201 = vector.broadcast %200 : f32 to vector<16xf32>
                    %202 = vector.fma %201, %194, %182 : vector<16xf32>
                    %203 = memref.load %alloc_4[%c0, %36, %192] : memref<1x1026x528xf32>
                    %204 = vector.broadcast %203 : f32 to vector<16xf32>
                    %205 = vector.fma %204, %194, %185 : vector<16xf32>
                    %206 = memref.load %alloc_4[%c0, %37, %192] : memref<1x1026x528xf32>
                    %207 = vector.broadcast %206 : f32 to vector<16xf32>
                    %208 = vector.fma %207, %194, %188 : vector<16xf32>
                    %209 = memref.load %alloc_4[%c0, %38, %192] : memref<1x1026x528xf32>
                    %210 = vector.broadcast %209 : f32 to vector<16xf32>
                    %211 = vector.fma %210, %194, %191 : vector<16xf32>
                    scf.yield %196, %199, %202, %205, %208, %211 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                  }
                  %40:6 = scf.for %arg8 = %32 to %4 step %c1 iter_args(%arg9 = %39#0, %arg10 = %39#1, %arg11 = %39#2, %arg12 = %39#3, %arg13 = %39#4, %arg14 = %39#5) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                    %53 = arith.divui %arg8, %c528 : index
                    %54 = arith.remui %arg8, %c528 : index
                    %55 = memref.load %alloc_4[%53, %arg6, %54] : memref<1x1026x528xf32>
                    %56 = vector.transfer_read %view[%33, %arg8, %c0], %cst_1 {in_bounds = [true]} : memref<2x512x16xf32>, vector<16xf32>
                    %57 = vector.broadcast %55 : f32 to vector<16xf32>
                    %58 = vector.fma %57, %56, %arg9 : vector<16xf32>
                    %59 = memref.load %alloc_4[%53, %34, %54] : memref<1x1026x528xf32>
                    %60 = vector.broadcast %59 : f32 to vector<16xf32>
                    %61 = vector.fma %60, %56, %arg10 : vector<16xf32>
                    %62 = memref.load %alloc_4[%53, %35, %54] : memref<1x1026x528xf32>
                    %63 = vector.broadcast %62 : f32 to vector<16xf32>
                    %64 = vector.fma %63, %56, %arg11 : vector<16xf32>
                    %65 = memref.load %alloc_4[%53, %36, %54] : memref<1x1026x528xf32>
                    %66 = vector.broadcast %65 : f32 to vector<16xf32>
                    %67 = vector.fma %66, %56, %arg12 : vector<16xf32>
                    %68 = memref.load %alloc_4[%53, %37, %54] : memref<1x1026x528xf32>
                    %69 = vector.broadcast %68 : f32 to vector<16xf32>
                    %70 = vector.fma %69, %56, %arg13 : vector<16xf32>
                    %71 = memref.load %alloc_4[%53, %38, %54] : memref<1x1026x528xf32>
                    %72 = vector.broadcast %71 : f32 to vector<16xf32>
                    %73 = vector.fma %72, %56, %arg14 : vector<16xf32>
                    scf.yield %58, %61, %64, %67, %70, %73 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
                  }
                  %41 = vector.transfer_read %subview_11[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                  %42 = arith.addf %41, %40#0 : vector<16xf32>
                  %43 = vector.transfer_read %subview_11[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                  %44 = arith.addf %43, %40#1 : vector<16xf32>
                  %45 = vector.transfer_read %subview_11[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                  %46 = arith.addf %45, %40#2 : vector<16xf32>
                  %47 = vector.transfer_read %subview_11[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                  %48 = arith.addf %47, %40#3 : vector<16xf32>
                  %49 = vector.transfer_read %subview_11[%c4, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                  %50 = arith.addf %49, %40#4 : vector<16xf32>
                  %51 = vector.transfer_read %subview_11[%c5, %c0], %cst_1 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<16xf32>
                  %52 = arith.addf %51, %40#5 : vector<16xf32>
                  vector.transfer_write %42, %subview_11[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %44, %subview_11[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %46, %subview_11[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %48, %subview_11[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %50, %subview_11[%c4, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  vector.transfer_write %52, %subview_11[%c5, %c0] {in_bounds = [true]} : vector<16xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                } else {
                  %31 = affine.min #map12(%26)
                  %32 = affine.min #map13(%26)
                  %33 = affine.min #map14(%26)
                  %34 = affine.min #map15(%26)
                  %35 = arith.subi %26, %c1 : index
                  %36 = arith.remui %4, %c8 : index
                  %37 = arith.subi %4, %36 : index
                  %38 = arith.divui %arg7, %c16 : index
                  %39 = affine.apply #map16(%arg6, %31)
                  %40 = affine.apply #map16(%arg6, %32)
                  %41 = affine.apply #map16(%arg6, %33)
                  %42 = affine.apply #map16(%arg6, %34)
                  %43 = affine.apply #map16(%arg6, %35)
                  scf.for %arg8 = %c0 to %28 step %c8 {
                    %44 = affine.min #map5(%28, %arg8)
                    %45 = vector.create_mask %44 : vector<8xi1>
                    %46:6 = scf.for %arg9 = %c0 to %37 step %c8 iter_args(%arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                      %60 = memref.load %alloc_4[%c0, %arg6, %arg9] : memref<1x1026x528xf32>
                      %61 = vector.transfer_read %view[%38, %arg9, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<2x512x16xf32>, vector<8xf32>
                      %62 = vector.broadcast %60 : f32 to vector<8xf32>
                      %63 = vector.fma %62, %61, %arg10 : vector<8xf32>
                      %64 = memref.load %alloc_4[%c0, %39, %arg9] : memref<1x1026x528xf32>
                      %65 = vector.broadcast %64 : f32 to vector<8xf32>
                      %66 = vector.fma %65, %61, %arg11 : vector<8xf32>
                      %67 = memref.load %alloc_4[%c0, %40, %arg9] : memref<1x1026x528xf32>
                      %68 = vector.broadcast %67 : f32 to vector<8xf32>
                      %69 = vector.fma %68, %61, %arg12 : vector<8xf32>
                      %70 = memref.load %alloc_4[%c0, %41, %arg9] : memref<1x1026x528xf32>
                      %71 = vector.broadcast %70 : f32 to vector<8xf32>
                      %72 = vector.fma %71, %61, %arg13 : vector<8xf32>
                      %73 = memref.load %alloc_4[%c0, %42, %arg9] : memref<1x1026x528xf32>
                      %74 = vector.broadcast %73 : f32 to vector<8xf32>
                      %75 = vector.fma %74, %61, %arg14 : vector<8xf32>
                      %76 = memref.load %alloc_4[%c0, %43, %arg9] : memref<1x1026x528xf32>
                      %77 = vector.broadcast %76 : f32 to vector<8xf32>
                      %78 = vector.fma %77, %61, %arg15 : vector<8xf32>
                      %79 = arith.addi %arg9, %c1 : index
                      %80 = memref.load %alloc_4[%c0, %arg6, %79] : memref<1x1026x528xf32>
                      %81 = vector.transfer_read %view[%38, %79, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<2x512x16xf32>, vector<8xf32>
                      %82 = vector.broadcast %80 : f32 to vector<8xf32>
                      %83 = vector.fma %82, %81, %63 : vector<8xf32>
                      %84 = memref.load %alloc_4[%c0, %39, %79] : memref<1x1026x528xf32>
                      %85 = vector.broadcast %84 : f32 to vector<8xf32>
                      %86 = vector.fma %85, %81, %66 : vector<8xf32>
                      %87 = memref.load %alloc_4[%c0, %40, %79] : memref<1x1026x528xf32>
                      %88 = vector.broadcast %87 : f32 to vector<8xf32>
                      %89 = vector.fma %88, %81, %69 : vector<8xf32>
                      %90 = memref.load %alloc_4[%c0, %41, %79] : memref<1x1026x528xf32>
                      %91 = vector.broadcast %90 : f32 to vector<8xf32>
                      %92 = vector.fma %91, %81, %72 : vector<8xf32>
                      %93 = memref.load %alloc_4[%c0, %42, %79] : memref<1x1026x528xf32>
                      %94 = vector.broadcast %93 : f32 to vector<8xf32>
                      %95 = vector.fma %94, %81, %75 : vector<8xf32>
                      %96 = memref.load %alloc_4[%c0, %43, %79] : memref<1x1026x528xf32>
                      %97 = vector.broadcast %96 : f32 to vector<8xf32>
                      %98 = vector.fma %97, %81, %78 : vector<8xf32>
                      %99 = arith.addi %arg9, %c2 : index
                      %100 = memref.load %alloc_4[%c0, %arg6, %99] : memref<1x1026x528xf32>
                      %101 = vector.transfer_read %view[%38, %99, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<2x512x16xf32>, vector<8xf32>
                      %102 = vector.broadcast %100 : f32 to vector<8xf32>
                      %103 = vector.fma %102, %101, %83 : vector<8xf32>
                      %104 = memref.load %alloc_4[%c0, %39, %99] : memref<1x1026x528xf32>
                      %105 = vector.broadcast %104 : f32 to vector<8xf32>
                      %106 = vector.fma %105, %101, %86 : vector<8xf32>
                      %107 = memref.load %alloc_4[%c0, %40, %99] : memref<1x1026x528xf32>
                      %108 = vector.broadcast %107 : f32 to vector<8xf32>
                      %109 = vector.fma %108, %101, %89 : vector<8xf32>
                      %110 = memref.load %alloc_4[%c0, %41, %99] : memref<1x1026x528xf32>
                      %111 = vector.broadcast %110 : f32 to vector<8xf32>
                      %112 = vector.fma %111, %101, %92 : vector<8xf32>
                      %113 = memref.load %alloc_4[%c0, %42, %99] : memref<1x1026x528xf32>
                      %114 = vector.broadcast %113 : f32 to vector<8xf32>
                      %115 = vector.fma %114, %101, %95 : vector<8xf32>
                      %116 = memref.load %alloc_4[%c0, %43, %99] : memref<1x1026x528xf32>
                      %117 = vector.broadcast %116 : f32 to vector<8xf32>
                      %118 = vector.fma %117, %101, %98 : vector<8xf32>
                      %119 = arith.addi %arg9, %c3 : index
                      %120 = memref.load %alloc_4[%c0, %arg6, %119] : memref<1x1026x528xf32>
                      %121 = vector.transfer_read %view[%38, %119, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<2x512x16xf32>, vector<8xf32>
                      %122 = vector.broadcast %120 : f32 to vector<8xf32>
                      %123 = vector.fma %122, %121, %103 : vector<8xf32>
                      %124 = memref.load %alloc_4[%c0, %39, %119] : memref<1x1026x528xf32>
                      %125 = vector.broadcast %124 : f32 to vector<8xf32>
                      %126 = vector.fma %125, %121, %106 : vector<8xf32>
                      %127 = memref.load %alloc_4[%c0, %40, %119] : memref<1x1026x528xf32>
                      %128 = vector.broadcast %127 : f32 to vector<8xf32>
                      %129 = vector.fma %128, %121, %109 : vector<8xf32>
                      %130 = memref.load %alloc_4[%c0, %41, %119] : memref<1x1026x528xf32>
                      %131 = vector.broadcast %130 : f32 to vector<8xf32>
                      %132 = vector.fma %131, %121, %112 : vector<8xf32>
                      %133 = memref.load %alloc_4[%c0, %42, %119] : memref<1x1026x528xf32>
                      %134 = vector.broadcast %133 : f32 to vector<8xf32>
                      %135 = vector.fma %134, %121, %115 : vector<8xf32>
                      %136 = memref.load %alloc_4[%c0, %43, %119] : memref<1x1026x528xf32>
                      %137 = vector.broadcast %136 : f32 to vector<8xf32>
                      %138 = vector.fma %137, %121, %118 : vector<8xf32>
                      %139 = arith.addi %arg9, %c4 : index
                      %140 = memref.load %alloc_4[%c0, %arg6, %139] : memref<1x1026x528xf32>
                      %141 = vector.transfer_read %view[%38, %139, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<2x512x16xf32>, vector<8xf32>
                      %142 = vector.broadcast %140 : f32 to vector<8xf32>
                      %143 = vector.fma %142, %141, %123 : vector<8xf32>
                      %144 = memref.load %alloc_4[%c0, %39, %139] : memref<1x1026x528xf32>
                      %145 = vector.broadcast %144 : f32 to vector<8xf32>
                      %146 = vector.fma %145, %141, %126 : vector<8xf32>
                      %147 = memref.load %alloc_4[%c0, %40, %139] : memref<1x1026x528xf32>
                      %148 = vector.broadcast %147 : f32 to vector<8xf32>
                      %149 = vector.fma %148, %141, %129 : vector<8xf32>
                      %150 = memref.load %alloc_4[%c0, %41, %139] : memref<1x1026x528xf32>
                      %151 = vector.broadcast %150 : f32 to vector<8xf32>
                      %152 = vector.fma %151, %141, %132 : vector<8xf32>
                      %153 = memref.load %alloc_4[%c0, %42, %139] : memref<1x1026x528xf32>
                      %154 = vector.broadcast %153 : f32 to vector<8xf32>
                      %155 = vector.fma %154, %141, %135 : vector<8xf32>
                      %156 = memref.load %alloc_4[%c0, %43, %139] : memref<1x1026x528xf32>
                      %157 = vector.broadcast %156 : f32 to vector<8xf32>
                      %158 = vector.fma %157, %141, %138 : vector<8xf32>
                      %159 = arith.addi %arg9, %c5 : index
                      %160 = memref.load %alloc_4[%c0, %arg6, %159] : memref<1x1026x528xf32>
                      %161 = vector.transfer_read %view[%38, %159, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<2x512x16xf32>, vector<8xf32>
                      %162 = vector.broadcast %160 : f32 to vector<8xf32>
                      %163 = vector.fma %162, %161, %143 : vector<8xf32>
                      %164 = memref.load %alloc_4[%c0, %39, %159] : memref<1x1026x528xf32>
                      %165 = vector.broadcast %164 : f32 to vector<8xf32>
                      %166 = vector.fma %165, %161, %146 : vector<8xf32>
                      %167 = memref.load %alloc_4[%c0, %40, %159] : memref<1x1026x528xf32>
                      %168 = vector.broadcast %167 : f32 to vector<8xf32>
                      %169 = vector.fma %168, %161, %149 : vector<8xf32>
                      %170 = memref.load %alloc_4[%c0, %41, %159] : memref<1x1026x528xf32>
                      %171 = vector.broadcast %170 : f32 to vector<8xf32>
                      %172 = vector.fma %171, %161, %152 : vector<8xf32>
                      %173 = memref.load %alloc_4[%c0, %42, %159] : memref<1x1026x528xf32>
                      %174 = vector.broadcast %173 : f32 to vector<8xf32>
                      %175 = vector.fma %174, %161, %155 : vector<8xf32>
                      %176 = memref.load %alloc_4[%c0, %43, %159] : memref<1x1026x528xf32>
                      %177 = vector.broadcast %176 : f32 to vector<8xf32>
                      %178 = vector.fma %177, %161, %158 : vector<8xf32>
                      %179 = arith.addi %arg9, %c6 : index
                      %180 = memref.load %alloc_4[%c0, %arg6, %179] : memref<1x1026x528xf32>
                      %181 = vector.transfer_read %view[%38, %179, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<2x512x16xf32>, vector<8xf32>
                      %182 = vector.broadcast %180 : f32 to vector<8xf32>
                      %183 = vector.fma %182, %181, %163 : vector<8xf32>
                      %184 = memref.load %alloc_4[%c0, %39, %179] : memref<1x1026x528xf32>
                      %185 = vector.broadcast %184 : f32 to vector<8xf32>
                      %186 = vector.fma %185, %181, %166 : vector<8xf32>
                      %187 = memref.load %alloc_4[%c0, %40, %179] : memref<1x1026x528xf32>
                      %188 = vector.broadcast %187 : f32 to vector<8xf32>
                      %189 = vector.fma %188, %181, %169 : vector<8xf32>
                      %190 = memref.load %alloc_4[%c0, %41, %179] : memref<1x1026x528xf32>
                      %191 = vector.broadcast %190 : f32 to vector<8xf32>
                      %192 = vector.fma %191, %181, %172 : vector<8xf32>
                      %193 = memref.load %alloc_4[%c0, %42, %179] : memref<1x1026x528xf32>
                      %194 = vector.broadcast %193 : f32 to vector<8xf32>
                      %195 = vector.fma %194, %181, %175 : vector<8xf32>
                      %196 = memref.load %alloc_4[%c0, %43, %179] : memref<1x1026x528xf32>
                      %197 = vector.broadcast %196 : f32 to vector<8xf32>
                      %198 = vector.fma %197, %181, %178 : vector<8xf32>
                      %199 = arith.addi %arg9, %c7 : index
                      %200 = memref.load %alloc_4[%c0, %arg6, %199] : memref<1x1026x528xf32>
                      %201 = vector.transfer_read %view[%38, %199, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<2x512x16xf32>, vector<8xf32>
                      %202 = vector.broadcast %200 : f32 to vector<8xf32>
                      %203 = vector.fma %202, %201, %183 : vector<8xf32>
                      %204 = memref.load %alloc_4[%c0, %39, %199] : memref<1x1026x528xf32>
                      %205 = vector.broadcast %204 : f32 to vector<8xf32>
                      %206 = vector.fma %205, %201, %186 : vector<8xf32>
                      %207 = memref.load %alloc_4[%c0, %40, %199] : memref<1x1026x528xf32>
                      %208 = vector.broadcast %207 : f32 to vector<8xf32>
                      %209 = vector.fma %208, %201, %189 : vector<8xf32>
                      %210 = memref.load %alloc_4[%c0, %41, %199] : memref<1x1026x528xf32>
                      %211 = vector.broadcast %210 : f32 to vector<8xf32>
                      %212 = vector.fma %211, %201, %192 : vector<8xf32>
                      %213 = memref.load %alloc_4[%c0, %42, %199] : memref<1x1026x528xf32>
                      %214 = vector.broadcast %213 : f32 to vector<8xf32>
                      %215 = vector.fma %214, %201, %195 : vector<8xf32>
                      %216 = memref.load %alloc_4[%c0, %43, %199] : memref<1x1026x528xf32>
                      %217 = vector.broadcast %216 : f32 to vector<8xf32>
                      %218 = vector.fma %217, %201, %198 : vector<8xf32>
                      scf.yield %203, %206, %209, %212, %215, %218 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                    }
                    %47:6 = scf.for %arg9 = %37 to %4 step %c1 iter_args(%arg10 = %46#0, %arg11 = %46#1, %arg12 = %46#2, %arg13 = %46#3, %arg14 = %46#4, %arg15 = %46#5) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
                      %60 = arith.divui %arg9, %c528 : index
                      %61 = arith.remui %arg9, %c528 : index
                      %62 = memref.load %alloc_4[%60, %arg6, %61] : memref<1x1026x528xf32>
                      %63 = vector.transfer_read %view[%38, %arg9, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<2x512x16xf32>, vector<8xf32>
                      %64 = vector.broadcast %62 : f32 to vector<8xf32>
                      %65 = vector.fma %64, %63, %arg10 : vector<8xf32>
                      %66 = memref.load %alloc_4[%60, %39, %61] : memref<1x1026x528xf32>
                      %67 = vector.broadcast %66 : f32 to vector<8xf32>
                      %68 = vector.fma %67, %63, %arg11 : vector<8xf32>
                      %69 = memref.load %alloc_4[%60, %40, %61] : memref<1x1026x528xf32>
                      %70 = vector.broadcast %69 : f32 to vector<8xf32>
                      %71 = vector.fma %70, %63, %arg12 : vector<8xf32>
                      %72 = memref.load %alloc_4[%60, %41, %61] : memref<1x1026x528xf32>
                      %73 = vector.broadcast %72 : f32 to vector<8xf32>
                      %74 = vector.fma %73, %63, %arg13 : vector<8xf32>
                      %75 = memref.load %alloc_4[%60, %42, %61] : memref<1x1026x528xf32>
                      %76 = vector.broadcast %75 : f32 to vector<8xf32>
                      %77 = vector.fma %76, %63, %arg14 : vector<8xf32>
                      %78 = memref.load %alloc_4[%60, %43, %61] : memref<1x1026x528xf32>
                      %79 = vector.broadcast %78 : f32 to vector<8xf32>
                      %80 = vector.fma %79, %63, %arg15 : vector<8xf32>
                      scf.yield %65, %68, %71, %74, %77, %80 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
                    }
                    %48 = vector.transfer_read %subview_11[%c0, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                    %49 = arith.addf %48, %47#0 : vector<8xf32>
                    %50 = vector.transfer_read %subview_11[%31, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                    %51 = arith.addf %50, %47#1 : vector<8xf32>
                    %52 = vector.transfer_read %subview_11[%32, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                    %53 = arith.addf %52, %47#2 : vector<8xf32>
                    %54 = vector.transfer_read %subview_11[%33, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                    %55 = arith.addf %54, %47#3 : vector<8xf32>
                    %56 = vector.transfer_read %subview_11[%34, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                    %57 = arith.addf %56, %47#4 : vector<8xf32>
                    %58 = vector.transfer_read %subview_11[%35, %arg8], %cst_1, %45 {in_bounds = [true]} : memref<?x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
                    %59 = arith.addf %58, %47#5 : vector<8xf32>
                    vector.transfer_write %49, %subview_11[%c0, %arg8], %45 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %51, %subview_11[%31, %arg8], %45 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %53, %subview_11[%32, %arg8], %45 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %55, %subview_11[%33, %arg8], %45 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %57, %subview_11[%34, %arg8], %45 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                    vector.transfer_write %59, %subview_11[%35, %arg8], %45 {in_bounds = [true]} : vector<8xf32>, memref<?x?xf32, strided<[?, 1], offset: ?>>
                  }
                }
              }
            }
          }
          memref.dealloc %alloc_8 : memref<131072xi8>
          scf.reduce 
        } {transform_interp.shared_by = 2 : index, transform_interp.threads}
      }
    }
    memref.dealloc %alloc_4 : memref<1x1026x528xf32>
    return %alloc : memref<?x?xf32>
  }
}
