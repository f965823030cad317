// Written by `make golden`: schedules/model.sched on kernels/mlp.mlir for cpu
#map = affine_map<(d0) -> (8, d0 + 1)>
#map1 = affine_map<(d0, d1) -> (0, d0 - d1)>
#map2 = affine_map<(d0, d1) -> (0, 1, d0 - d1)>
#map3 = affine_map<(d0) -> (4, d0 + 1)>
module {
  func.func private @mlp_prepare(%arg0: memref<192x96xf32>, %arg1: memref<96x192xf32>, %arg2: memref<8x96x24xf32>, %arg3: memref<4x192x24xf32>) {
    call @region_0_prepare(%arg0, %arg2) : (memref<192x96xf32>, memref<8x96x24xf32>) -> ()
    call @region_1_prepare(%arg1, %arg3) : (memref<96x192xf32>, memref<4x192x24xf32>) -> ()
    return
  }
  func.func @mlp(%arg0: memref<64x96xf32>, %arg1: memref<192x96xf32> {transform_interp.constant}, %arg2: memref<192xf32> {transform_interp.constant}, %arg3: memref<96x192xf32> {transform_interp.constant}) -> memref<64x96xf32> {
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<8x96x24xf32>
    %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<4x192x24xf32>
    call @mlp_prepare(%arg1, %arg3, %alloc, %alloc_0) {transform_interp.precomputed = 2 : index} : (memref<192x96xf32>, memref<96x192xf32>, memref<8x96x24xf32>, memref<4x192x24xf32>) -> ()
    %0 = call @region_0(%arg0, %arg1, %arg2, %alloc) : (memref<64x96xf32>, memref<192x96xf32>, memref<192xf32>, memref<8x96x24xf32>) -> memref<64x192xf32>
    %1 = call @region_1(%0, %arg3, %arg0, %alloc_0) : (memref<64x192xf32>, memref<96x192xf32>, memref<64x96xf32>, memref<4x192x24xf32>) -> memref<64x96xf32>
    memref.dealloc %0 : memref<64x192xf32>
    memref.dealloc %alloc : memref<8x96x24xf32>
    memref.dealloc %alloc_0 : memref<4x192x24xf32>
    return %1 : memref<64x96xf32>
  }
  func.func private @region_0_prepare(%arg0: memref<192x96xf32>, %arg1: memref<8x96x24xf32>) {
    %c24 = arith.constant 24 : index
    %c192 = arith.constant 192 : index
    %c0 = arith.constant 0 : index
    scf.for %arg2 = %c0 to %c192 step %c24 {
      %subview = memref.subview %arg0[%arg2, 0] [24, 96] [1, 1] : memref<192x96xf32> to memref<24x96xf32, strided<[96, 1], offset: ?>>
      %0 = arith.divui %arg2, %c24 : index
      %subview_0 = memref.subview %arg1[%0, 0, 0] [1, 96, 24] [1, 1, 1] : memref<8x96x24xf32> to memref<96x24xf32, strided<[24, 1], offset: ?>>
      %transpose = memref.transpose %subview_0 (d0, d1) -> (d1, d0) : memref<96x24xf32, strided<[24, 1], offset: ?>> to memref<24x96xf32, strided<[1, 24], offset: ?>>
      linalg.copy ins(%subview : memref<24x96xf32, strided<[96, 1], offset: ?>>) outs(%transpose : memref<24x96xf32, strided<[1, 24], offset: ?>>)
    }
    return
  }
  func.func private @region_0(%arg0: memref<64x96xf32>, %arg1: memref<192x96xf32>, %arg2: memref<192xf32>, %arg3: memref<8x96x24xf32>) -> memref<64x192xf32> {
    %c15 = arith.constant 15 : index
    %c288 = arith.constant 288 : index
    %c23 = arith.constant 23 : index
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_0 = arith.constant dense<0.000000e+00> : vector<8xf32>
    %c96 = arith.constant 96 : index
    %c16 = arith.constant 16 : index
    %c8 = arith.constant 8 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c64 = arith.constant 64 : index
    %c24 = arith.constant 24 : index
    %c192 = arith.constant 192 : index
    %c0 = arith.constant 0 : index
    %cst_1 = arith.constant 0.000000e+00 : f32
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<64x192xf32>
    scf.for %arg4 = %c0 to %c192 step %c24 {
      %0 = arith.divui %arg4, %c24 : index
      %1 = arith.addi %0, %c1 : index
      %2 = arith.cmpi ult, %1, %c8 : index
      %3 = arith.select %2, %1, %0 : index
      %4 = affine.min #map(%3)
      %5 = affine.max #map1(%4, %3)
      %subview = memref.subview %arg3[%3, 0, 0] [%5, 96, 24] [1, 1, 1] : memref<8x96x24xf32> to memref<?x96x24xf32, strided<[2304, 24, 1], offset: ?>>
      %6 = affine.max #map2(%4, %3)
      %7 = arith.cmpi sgt, %5, %c0 : index
      %8 = arith.andi %2, %7 : i1
      %9 = arith.muli %6, %c288 : index
      %10 = arith.select %8, %9, %c0 : index
      %subview_2 = memref.subview %arg2[%arg4] [24] [1] : memref<192xf32> to memref<24xf32, strided<[1], offset: ?>>
      %subview_3 = memref.subview %alloc[0, %arg4] [64, 24] [1, 1] : memref<64x192xf32> to memref<64x24xf32, strided<[192, 1], offset: ?>>
      %11 = arith.addi %10, %c15 : index
      %12 = arith.divui %11, %c16 : index
      %13 = arith.divui %10, %c288 : index
      %14 = arith.muli %13, %c3 : index
      scf.for %arg5 = %c0 to %c64 step %c4 {
        %15 = arith.divui %arg5, %c4 : index
        %16 = arith.muli %15, %12 : index
        %subview_4 = memref.subview %subview_3[%arg5, 0] [4, 24] [1, 1] : memref<64x24xf32, strided<[192, 1], offset: ?>> to memref<4x24xf32, strided<[192, 1], offset: ?>>
        %subview_5 = memref.subview %arg0[%arg5, 0] [4, 96] [1, 1] : memref<64x96xf32> to memref<4x96xf32, strided<[96, 1], offset: ?>>
        %17:12 = scf.for %arg6 = %c0 to %c96 step %c16 iter_args(%arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
          %57 = arith.divui %arg6, %c16 : index
          %58 = arith.muli %57, %14 : index
          %59 = arith.addi %16, %58 : index
          %60 = arith.addi %59, %14 : index
          %61 = arith.addi %arg6, %c16 : index
          scf.for %arg19 = %59 to %60 step %c1 {
            %63 = arith.remui %arg19, %c3 : index
            %64 = arith.divui %arg19, %c3 : index
            %65 = arith.remui %64, %c96 : index
            %66 = arith.divui %64, %c96 : index
            %67 = arith.muli %63, %c16 : index
            %68 = arith.minui %67, %c23 : index
            memref.prefetch %subview[%66, %65, %68], read, locality<2>, data : memref<?x96x24xf32, strided<[2304, 24, 1], offset: ?>>
          }
          %62:12 = scf.for %arg19 = %arg6 to %61 step %c1 iter_args(%arg20 = %arg7, %arg21 = %arg8, %arg22 = %arg9, %arg23 = %arg10, %arg24 = %arg11, %arg25 = %arg12, %arg26 = %arg13, %arg27 = %arg14, %arg28 = %arg15, %arg29 = %arg16, %arg30 = %arg17, %arg31 = %arg18) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
            %subview_6 = memref.subview %subview_5[0, %arg19] [4, 1] [1, 1] : memref<4x96xf32, strided<[96, 1], offset: ?>> to memref<4x1xf32, strided<[96, 1], offset: ?>>
            %63 = memref.load %subview_6[%c0, %c0] : memref<4x1xf32, strided<[96, 1], offset: ?>>
            %64 = vector.transfer_read %arg3[%0, %arg19, %c0], %cst_1 {in_bounds = [true]} : memref<8x96x24xf32>, vector<8xf32>
            %65 = vector.broadcast %63 : f32 to vector<8xf32>
            %66 = vector.fma %65, %64, %arg20 : vector<8xf32>
            %67 = vector.transfer_read %arg3[%0, %arg19, %c8], %cst_1 {in_bounds = [true]} : memref<8x96x24xf32>, vector<8xf32>
            %68 = vector.fma %65, %67, %arg21 : vector<8xf32>
            %69 = vector.transfer_read %arg3[%0, %arg19, %c16], %cst_1 {in_bounds = [true]} : memref<8x96x24xf32>, vector<8xf32>
            %70 = vector.fma %65, %69, %arg22 : vector<8xf32>
            %71 = memref.load %subview_6[%c1, %c0] : memref<4x1xf32, strided<[96, 1], offset: ?>>
            %72 = vector.broadcast %71 : f32 to vector<8xf32>
            %73 = vector.fma %72, %64, %arg23 : vector<8xf32>
            %74 = vector.fma %72, %67, %arg24 : vector<8xf32>
            %75 = vector.fma %72, %69, %arg25 : vector<8xf32>
            %76 = memref.load %subview_6[%c2, %c0] : memref<4x1xf32, strided<[96, 1], offset: ?>>
            %77 = vector.broadcast %76 : f32 to vector<8xf32>
            %78 = vector.fma %77, %64, %arg26 : vector<8xf32>
            %79 = vector.fma %77, %67, %arg27 : vector<8xf32>
            %80 = vector.fma %77, %69, %arg28 : vector<8xf32>
            %81 = memref.load %subview_6[%c3, %c0] : memref<4x1xf32, strided<[96, 1], offset: ?>>
            %82 = vector.broadcast %81 : f32 to vector<8xf32>
            %83 = vector.fma %82, %64, %arg29 : vector<8xf32>
            %84 = vector.fma %82, %67, %arg30 : vector<8xf32>
            %85 = vector.fma %82, %69, %arg31 : vector<8xf32>
            scf.yield %66, %68, %70, %73, %74, %75, %78, %79, %80, %83, %84, %85 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
          }
          scf.yield %62#0, %62#1, %62#2, %62#3, %62#4, %62#5, %62#6, %62#7, %62#8, %62#9, %62#10, %62#11 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
        }
        %18 = arith.addf %17#0, %cst_0 : vector<8xf32>
        %19 = arith.addf %17#1, %cst_0 : vector<8xf32>
        %20 = arith.addf %17#2, %cst_0 : vector<8xf32>
        %21 = arith.addf %17#3, %cst_0 : vector<8xf32>
        %22 = arith.addf %17#4, %cst_0 : vector<8xf32>
        %23 = arith.addf %17#5, %cst_0 : vector<8xf32>
        %24 = arith.addf %17#6, %cst_0 : vector<8xf32>
        %25 = arith.addf %17#7, %cst_0 : vector<8xf32>
        %26 = arith.addf %17#8, %cst_0 : vector<8xf32>
        %27 = arith.addf %17#9, %cst_0 : vector<8xf32>
        %28 = arith.addf %17#10, %cst_0 : vector<8xf32>
        %29 = arith.addf %17#11, %cst_0 : vector<8xf32>
        %30 = vector.transfer_read %subview_2[%c0], %cst_1 {in_bounds = [true]} : memref<24xf32, strided<[1], offset: ?>>, vector<8xf32>
        %31 = arith.addf %18, %30 : vector<8xf32>
        %32 = arith.maximumf %31, %cst_0 : vector<8xf32>
        %33 = vector.transfer_read %subview_2[%c8], %cst_1 {in_bounds = [true]} : memref<24xf32, strided<[1], offset: ?>>, vector<8xf32>
        %34 = arith.addf %19, %33 : vector<8xf32>
        %35 = arith.maximumf %34, %cst_0 : vector<8xf32>
        %36 = vector.transfer_read %subview_2[%c16], %cst_1 {in_bounds = [true]} : memref<24xf32, strided<[1], offset: ?>>, vector<8xf32>
        %37 = arith.addf %20, %36 : vector<8xf32>
        %38 = arith.maximumf %37, %cst_0 : vector<8xf32>
        %39 = arith.addf %21, %30 : vector<8xf32>
        %40 = arith.maximumf %39, %cst_0 : vector<8xf32>
        %41 = arith.addf %22, %33 : vector<8xf32>
        %42 = arith.maximumf %41, %cst_0 : vector<8xf32>
        %43 = arith.addf %23, %36 : vector<8xf32>
        %44 = arith.maximumf %43, %cst_0 : vector<8xf32>
        %45 = arith.addf %24, %30 : vector<8xf32>
        %46 = arith.maximumf %45, %cst_0 : vector<8xf32>
        %47 = arith.addf %25, %33 : vector<8xf32>
        %48 = arith.maximumf %47, %cst_0 : vector<8xf32>
        %49 = arith.addf %26, %36 : vector<8xf32>
        %50 = arith.maximumf %49, %cst_0 : vector<8xf32>
        %51 = arith.addf %27, %30 : vector<8xf32>
        %52 = arith.maximumf %51, %cst_0 : vector<8xf32>
        %53 = arith.addf %28, %33 : vector<8xf32>
        %54 = arith.maximumf %53, %cst_0 : vector<8xf32>
        %55 = arith.addf %29, %36 : vector<8xf32>
        %56 = arith.maximumf %55, %cst_0 : vector<8xf32>
        vector.transfer_write %32, %subview_4[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %35, %subview_4[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %38, %subview_4[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %40, %subview_4[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %42, %subview_4[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %44, %subview_4[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %46, %subview_4[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %48, %subview_4[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %50, %subview_4[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %52, %subview_4[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %54, %subview_4[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %56, %subview_4[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
      }
    }
    return %alloc : memref<64x192xf32>
  }
  func.func private @region_1_prepare(%arg0: memref<96x192xf32>, %arg1: memref<4x192x24xf32>) {
    %c24 = arith.constant 24 : index
    %c96 = arith.constant 96 : index
    %c0 = arith.constant 0 : index
    scf.for %arg2 = %c0 to %c96 step %c24 {
      %subview = memref.subview %arg0[%arg2, 0] [24, 192] [1, 1] : memref<96x192xf32> to memref<24x192xf32, strided<[192, 1], offset: ?>>
      %0 = arith.divui %arg2, %c24 : index
      %subview_0 = memref.subview %arg1[%0, 0, 0] [1, 192, 24] [1, 1, 1] : memref<4x192x24xf32> to memref<192x24xf32, strided<[24, 1], offset: ?>>
      %transpose = memref.transpose %subview_0 (d0, d1) -> (d1, d0) : memref<192x24xf32, strided<[24, 1], offset: ?>> to memref<24x192xf32, strided<[1, 24], offset: ?>>
      linalg.copy ins(%subview : memref<24x192xf32, strided<[192, 1], offset: ?>>) outs(%transpose : memref<24x192xf32, strided<[1, 24], offset: ?>>)
    }
    return
  }
  func.func private @region_1(%arg0: memref<64x192xf32>, %arg1: memref<96x192xf32>, %arg2: memref<64x96xf32>, %arg3: memref<4x192x24xf32>) -> memref<64x96xf32> {
    %c9 = arith.constant 9 : index
    %c576 = arith.constant 576 : index
    %c23 = arith.constant 23 : index
    %cst = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %cst_0 = arith.constant dense<0.000000e+00> : vector<8xf32>
    %c192 = arith.constant 192 : index
    %c16 = arith.constant 16 : index
    %c8 = arith.constant 8 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c64 = arith.constant 64 : index
    %c24 = arith.constant 24 : index
    %c96 = arith.constant 96 : index
    %c0 = arith.constant 0 : index
    %cst_1 = arith.constant 0.000000e+00 : f32
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<64x96xf32>
    scf.for %arg4 = %c0 to %c96 step %c24 {
      %0 = arith.divui %arg4, %c24 : index
      %1 = arith.addi %0, %c1 : index
      %2 = arith.cmpi ult, %1, %c4 : index
      %3 = arith.select %2, %1, %0 : index
      %4 = affine.min #map3(%3)
      %5 = affine.max #map1(%4, %3)
      %subview = memref.subview %arg3[%3, 0, 0] [%5, 192, 24] [1, 1, 1] : memref<4x192x24xf32> to memref<?x192x24xf32, strided<[4608, 24, 1], offset: ?>>
      %6 = affine.max #map2(%4, %3)
      %7 = arith.cmpi sgt, %5, %c0 : index
      %8 = arith.andi %2, %7 : i1
      %9 = arith.muli %6, %c576 : index
      %10 = arith.select %8, %9, %c0 : index
      %subview_2 = memref.subview %arg2[0, %arg4] [64, 24] [1, 1] : memref<64x96xf32> to memref<64x24xf32, strided<[96, 1], offset: ?>>
      %subview_3 = memref.subview %alloc[0, %arg4] [64, 24] [1, 1] : memref<64x96xf32> to memref<64x24xf32, strided<[96, 1], offset: ?>>
      %11 = arith.divui %10, %c576 : index
      %12 = arith.muli %11, %c3 : index
      scf.for %arg5 = %c0 to %c64 step %c4 {
        %13 = arith.muli %11, %arg5 : index
        %14 = arith.muli %13, %c9 : index
        %subview_4 = memref.subview %subview_2[%arg5, 0] [4, 24] [1, 1] : memref<64x24xf32, strided<[96, 1], offset: ?>> to memref<4x24xf32, strided<[96, 1], offset: ?>>
        %subview_5 = memref.subview %subview_3[%arg5, 0] [4, 24] [1, 1] : memref<64x24xf32, strided<[96, 1], offset: ?>> to memref<4x24xf32, strided<[96, 1], offset: ?>>
        %subview_6 = memref.subview %arg0[%arg5, 0] [4, 192] [1, 1] : memref<64x192xf32> to memref<4x192xf32, strided<[192, 1], offset: ?>>
        %15:12 = scf.for %arg6 = %c0 to %c192 step %c16 iter_args(%arg7 = %cst, %arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
          %52 = arith.divui %arg6, %c16 : index
          %53 = arith.muli %52, %12 : index
          %54 = arith.addi %14, %53 : index
          %55 = arith.addi %54, %12 : index
          %56 = arith.addi %arg6, %c16 : index
          scf.for %arg19 = %54 to %55 step %c1 {
            %58 = arith.remui %arg19, %c3 : index
            %59 = arith.divui %arg19, %c3 : index
            %60 = arith.remui %59, %c192 : index
            %61 = arith.divui %59, %c192 : index
            %62 = arith.muli %58, %c16 : index
            %63 = arith.minui %62, %c23 : index
            memref.prefetch %subview[%61, %60, %63], read, locality<2>, data : memref<?x192x24xf32, strided<[4608, 24, 1], offset: ?>>
          }
          %57:12 = scf.for %arg19 = %arg6 to %56 step %c1 iter_args(%arg20 = %arg7, %arg21 = %arg8, %arg22 = %arg9, %arg23 = %arg10, %arg24 = %arg11, %arg25 = %arg12, %arg26 = %arg13, %arg27 = %arg14, %arg28 = %arg15, %arg29 = %arg16, %arg30 = %arg17, %arg31 = %arg18) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
            %subview_7 = memref.subview %subview_6[0, %arg19] [4, 1] [1, 1] : memref<4x192xf32, strided<[192, 1], offset: ?>> to memref<4x1xf32, strided<[192, 1], offset: ?>>
            %58 = memref.load %subview_7[%c0, %c0] : memref<4x1xf32, strided<[192, 1], offset: ?>>
            %59 = vector.transfer_read %arg3[%0, %arg19, %c0], %cst_1 {in_bounds = [true]} : memref<4x192x24xf32>, vector<8xf32>
            %60 = vector.broadcast %58 : f32 to vector<8xf32>
            %61 = vector.fma %60, %59, %arg20 : vector<8xf32>
            %62 = vector.transfer_read %arg3[%0, %arg19, %c8], %cst_1 {in_bounds = [true]} : memref<4x192x24xf32>, vector<8xf32>
            %63 = vector.fma %60, %62, %arg21 : vector<8xf32>
            %64 = vector.transfer_read %arg3[%0, %arg19, %c16], %cst_1 {in_bounds = [true]} : memref<4x192x24xf32>, vector<8xf32>
            %65 = vector.fma %60, %64, %arg22 : vector<8xf32>
            %66 = memref.load %subview_7[%c1, %c0] : memref<4x1xf32, strided<[192, 1], offset: ?>>
            %67 = vector.broadcast %66 : f32 to vector<8xf32>
            %68 = vector.fma %67, %59, %arg23 : vector<8xf32>
            %69 = vector.fma %67, %62, %arg24 : vector<8xf32>
            %70 = vector.fma %67, %64, %arg25 : vector<8xf32>
            %71 = memref.load %subview_7[%c2, %c0] : memref<4x1xf32, strided<[192, 1], offset: ?>>
            %72 = vector.broadcast %71 : f32 to vector<8xf32>
            %73 = vector.fma %72, %59, %arg26 : vector<8xf32>
            %74 = vector.fma %72, %62, %arg27 : vector<8xf32>
            %75 = vector.fma %72, %64, %arg28 : vector<8xf32>
            %76 = memref.load %subview_7[%c3, %c0] : memref<4x1xf32, strided<[192, 1], offset: ?>>
            %77 = vector.broadcast %76 : f32 to vector<8xf32>
            %78 = vector.fma %77, %59, %arg29 : vector<8xf32>
            %79 = vector.fma %77, %62, %arg30 : vector<8xf32>
            %80 = vector.fma %77, %64, %arg31 : vector<8xf32>
            scf.yield %61, %63, %65, %68, %69, %70, %73, %74, %75, %78, %79, %80 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
          }
          scf.yield %57#0, %57#1, %57#2, %57#3, %57#4, %57#5, %57#6, %57#7, %57#8, %57#9, %57#10, %57#11 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
        }
        %16 = arith.addf %15#0, %cst_0 : vector<8xf32>
        %17 = arith.addf %15#1, %cst_0 : vector<8xf32>
        %18 = arith.addf %15#2, %cst_0 : vector<8xf32>
        %19 = arith.addf %15#3, %cst_0 : vector<8xf32>
        %20 = arith.addf %15#4, %cst_0 : vector<8xf32>
        %21 = arith.addf %15#5, %cst_0 : vector<8xf32>
        %22 = arith.addf %15#6, %cst_0 : vector<8xf32>
        %23 = arith.addf %15#7, %cst_0 : vector<8xf32>
        %24 = arith.addf %15#8, %cst_0 : vector<8xf32>
        %25 = arith.addf %15#9, %cst_0 : vector<8xf32>
        %26 = arith.addf %15#10, %cst_0 : vector<8xf32>
        %27 = arith.addf %15#11, %cst_0 : vector<8xf32>
        %28 = vector.transfer_read %subview_4[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %29 = arith.addf %16, %28 : vector<8xf32>
        %30 = vector.transfer_read %subview_4[%c0, %c8], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %31 = arith.addf %17, %30 : vector<8xf32>
        %32 = vector.transfer_read %subview_4[%c0, %c16], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %33 = arith.addf %18, %32 : vector<8xf32>
        %34 = vector.transfer_read %subview_4[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %35 = arith.addf %19, %34 : vector<8xf32>
        %36 = vector.transfer_read %subview_4[%c1, %c8], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %37 = arith.addf %20, %36 : vector<8xf32>
        %38 = vector.transfer_read %subview_4[%c1, %c16], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %39 = arith.addf %21, %38 : vector<8xf32>
        %40 = vector.transfer_read %subview_4[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %41 = arith.addf %22, %40 : vector<8xf32>
        %42 = vector.transfer_read %subview_4[%c2, %c8], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %43 = arith.addf %23, %42 : vector<8xf32>
        %44 = vector.transfer_read %subview_4[%c2, %c16], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %45 = arith.addf %24, %44 : vector<8xf32>
        %46 = vector.transfer_read %subview_4[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %47 = arith.addf %25, %46 : vector<8xf32>
        %48 = vector.transfer_read %subview_4[%c3, %c8], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %49 = arith.addf %26, %48 : vector<8xf32>
        %50 = vector.transfer_read %subview_4[%c3, %c16], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %51 = arith.addf %27, %50 : vector<8xf32>
        vector.transfer_write %29, %subview_5[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %31, %subview_5[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %33, %subview_5[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %35, %subview_5[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %37, %subview_5[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %39, %subview_5[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %41, %subview_5[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %43, %subview_5[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %45, %subview_5[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %47, %subview_5[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %49, %subview_5[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %51, %subview_5[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
      }
    }
    return %alloc : memref<64x96xf32>
  }
}
