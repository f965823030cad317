// Written by `make golden`: schedules/model.sched on kernels/mlp.mlir for cpu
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
    %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<64x192xf32>
    call @region_0(%arg0, %arg1, %arg2, %alloc_1, %alloc) : (memref<64x96xf32>, memref<192x96xf32>, memref<192xf32>, memref<64x192xf32>, memref<8x96x24xf32>) -> ()
    %alloc_2 = memref.alloc() {alignment = 64 : i64} : memref<64x96xf32>
    call @region_1(%alloc_1, %arg3, %arg0, %alloc_2, %alloc_0) : (memref<64x192xf32>, memref<96x192xf32>, memref<64x96xf32>, memref<64x96xf32>, memref<4x192x24xf32>) -> ()
    memref.dealloc %alloc_1 : memref<64x192xf32>
    memref.dealloc %alloc : memref<8x96x24xf32>
    memref.dealloc %alloc_0 : memref<4x192x24xf32>
    return %alloc_2 : memref<64x96xf32>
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
  func.func private @region_0(%arg0: memref<64x96xf32>, %arg1: memref<192x96xf32>, %arg2: memref<192xf32>, %arg3: memref<64x192xf32> {bufferize.result}, %arg4: memref<8x96x24xf32>) {
    %c15 = arith.constant 15 : index
    %c145 = arith.constant 145 : index
    %c2303 = arith.constant 2303 : index
    %c2304 = arith.constant 2304 : index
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
    %collapse_shape = memref.collapse_shape %arg4 [[0, 1, 2]] : memref<8x96x24xf32> into memref<18432xf32>
    scf.for %arg5 = %c0 to %c192 step %c24 {
      %0 = arith.divui %arg5, %c24 : index
      %1 = arith.addi %0, %c1 : index
      %2 = arith.cmpi ult, %1, %c8 : index
      %3 = arith.select %2, %1, %0 : index
      %4 = arith.muli %3, %c2304 : index
      %subview = memref.subview %collapse_shape[%4] [2304] [1] : memref<18432xf32> to memref<2304xf32, strided<[1], offset: ?>>
      %5 = arith.select %2, %c145, %c0 : index
      %subview_2 = memref.subview %arg2[%arg5] [24] [1] : memref<192xf32> to memref<24xf32, strided<[1], offset: ?>>
      %subview_3 = memref.subview %arg3[0, %arg5] [64, 24] [1, 1] : memref<64x192xf32> to memref<64x24xf32, strided<[192, 1], offset: ?>>
      %6 = arith.addi %5, %c15 : index
      %7 = arith.divui %6, %c16 : index
      scf.for %arg6 = %c0 to %c64 step %c4 {
        %8 = arith.divui %arg6, %c4 : index
        %9 = arith.muli %8, %7 : index
        %10 = arith.minui %9, %5 : index
        %11 = arith.addi %10, %7 : index
        %12 = arith.minui %11, %5 : index
        %subview_4 = memref.subview %subview_3[%arg6, 0] [4, 24] [1, 1] : memref<64x24xf32, strided<[192, 1], offset: ?>> to memref<4x24xf32, strided<[192, 1], offset: ?>>
        %subview_5 = memref.subview %arg0[%arg6, 0] [4, 96] [1, 1] : memref<64x96xf32> to memref<4x96xf32, strided<[96, 1], offset: ?>>
        %13 = arith.cmpi ult, %10, %12 : index
        %14 = arith.select %13, %10, %c0 : index
        %15 = arith.subi %12, %10 : index
        %16 = arith.minui %15, %c96 : index
        %17 = arith.subi %c145, %14 : index
        %18 = arith.minui %16, %17 : index
        %19 = arith.muli %14, %c16 : index
        %20 = arith.minui %19, %c2303 : index
        %21 = arith.addi %14, %18 : index
        %22 = arith.muli %21, %c16 : index
        %23 = arith.minui %22, %c2303 : index
        %24 = arith.subi %23, %20 : index
        %25 = arith.muli %24, %c4 : index
        %26 = arith.divui %25, %c96 : index
        %27 = arith.addi %10, %18 : index
        scf.for %arg7 = %27 to %12 step %c1 {
          %68 = arith.muli %arg7, %c16 : index
          %69 = arith.minui %68, %c2303 : index
          memref.prefetch %subview[%69], read, locality<2>, data : memref<2304xf32, strided<[1], offset: ?>>
        }
        %28:12 = scf.for %arg7 = %c0 to %c96 step %c1 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst, %arg19 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
          %68 = arith.muli %arg7, %26 : index
          %69 = arith.divui %68, %c4 : index
          %70 = arith.addi %20, %69 : index
          memref.prefetch %subview[%70], read, locality<2>, data : memref<2304xf32, strided<[1], offset: ?>>
          %subview_6 = memref.subview %subview_5[0, %arg7] [4, 1] [1, 1] : memref<4x96xf32, strided<[96, 1], offset: ?>> to memref<4x1xf32, strided<[96, 1], offset: ?>>
          %71 = memref.load %subview_6[%c0, %c0] : memref<4x1xf32, strided<[96, 1], offset: ?>>
          %72 = vector.transfer_read %arg4[%0, %arg7, %c0], %cst_1 {in_bounds = [true]} : memref<8x96x24xf32>, vector<8xf32>
          %73 = vector.broadcast %71 : f32 to vector<8xf32>
          %74 = vector.fma %73, %72, %arg8 : vector<8xf32>
          %75 = vector.transfer_read %arg4[%0, %arg7, %c8], %cst_1 {in_bounds = [true]} : memref<8x96x24xf32>, vector<8xf32>
          %76 = vector.fma %73, %75, %arg9 : vector<8xf32>
          %77 = vector.transfer_read %arg4[%0, %arg7, %c16], %cst_1 {in_bounds = [true]} : memref<8x96x24xf32>, vector<8xf32>
          %78 = vector.fma %73, %77, %arg10 : vector<8xf32>
          %79 = memref.load %subview_6[%c1, %c0] : memref<4x1xf32, strided<[96, 1], offset: ?>>
          %80 = vector.broadcast %79 : f32 to vector<8xf32>
          %81 = vector.fma %80, %72, %arg11 : vector<8xf32>
          %82 = vector.fma %80, %75, %arg12 : vector<8xf32>
          %83 = vector.fma %80, %77, %arg13 : vector<8xf32>
          %84 = memref.load %subview_6[%c2, %c0] : memref<4x1xf32, strided<[96, 1], offset: ?>>
          %85 = vector.broadcast %84 : f32 to vector<8xf32>
          %86 = vector.fma %85, %72, %arg14 : vector<8xf32>
          %87 = vector.fma %85, %75, %arg15 : vector<8xf32>
          %88 = vector.fma %85, %77, %arg16 : vector<8xf32>
          %89 = memref.load %subview_6[%c3, %c0] : memref<4x1xf32, strided<[96, 1], offset: ?>>
          %90 = vector.broadcast %89 : f32 to vector<8xf32>
          %91 = vector.fma %90, %72, %arg17 : vector<8xf32>
          %92 = vector.fma %90, %75, %arg18 : vector<8xf32>
          %93 = vector.fma %90, %77, %arg19 : vector<8xf32>
          scf.yield %74, %76, %78, %81, %82, %83, %86, %87, %88, %91, %92, %93 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
        }
        %29 = arith.addf %28#0, %cst_0 : vector<8xf32>
        %30 = arith.addf %28#1, %cst_0 : vector<8xf32>
        %31 = arith.addf %28#2, %cst_0 : vector<8xf32>
        %32 = arith.addf %28#3, %cst_0 : vector<8xf32>
        %33 = arith.addf %28#4, %cst_0 : vector<8xf32>
        %34 = arith.addf %28#5, %cst_0 : vector<8xf32>
        %35 = arith.addf %28#6, %cst_0 : vector<8xf32>
        %36 = arith.addf %28#7, %cst_0 : vector<8xf32>
        %37 = arith.addf %28#8, %cst_0 : vector<8xf32>
        %38 = arith.addf %28#9, %cst_0 : vector<8xf32>
        %39 = arith.addf %28#10, %cst_0 : vector<8xf32>
        %40 = arith.addf %28#11, %cst_0 : vector<8xf32>
        %41 = vector.transfer_read %subview_2[%c0], %cst_1 {in_bounds = [true]} : memref<24xf32, strided<[1], offset: ?>>, vector<8xf32>
        %42 = arith.addf %29, %41 : vector<8xf32>
        %43 = arith.maximumf %42, %cst_0 : vector<8xf32>
        %44 = vector.transfer_read %subview_2[%c8], %cst_1 {in_bounds = [true]} : memref<24xf32, strided<[1], offset: ?>>, vector<8xf32>
        %45 = arith.addf %30, %44 : vector<8xf32>
        %46 = arith.maximumf %45, %cst_0 : vector<8xf32>
        %47 = vector.transfer_read %subview_2[%c16], %cst_1 {in_bounds = [true]} : memref<24xf32, strided<[1], offset: ?>>, vector<8xf32>
        %48 = arith.addf %31, %47 : vector<8xf32>
        %49 = arith.maximumf %48, %cst_0 : vector<8xf32>
        %50 = arith.addf %32, %41 : vector<8xf32>
        %51 = arith.maximumf %50, %cst_0 : vector<8xf32>
        %52 = arith.addf %33, %44 : vector<8xf32>
        %53 = arith.maximumf %52, %cst_0 : vector<8xf32>
        %54 = arith.addf %34, %47 : vector<8xf32>
        %55 = arith.maximumf %54, %cst_0 : vector<8xf32>
        %56 = arith.addf %35, %41 : vector<8xf32>
        %57 = arith.maximumf %56, %cst_0 : vector<8xf32>
        %58 = arith.addf %36, %44 : vector<8xf32>
        %59 = arith.maximumf %58, %cst_0 : vector<8xf32>
        %60 = arith.addf %37, %47 : vector<8xf32>
        %61 = arith.maximumf %60, %cst_0 : vector<8xf32>
        %62 = arith.addf %38, %41 : vector<8xf32>
        %63 = arith.maximumf %62, %cst_0 : vector<8xf32>
        %64 = arith.addf %39, %44 : vector<8xf32>
        %65 = arith.maximumf %64, %cst_0 : vector<8xf32>
        %66 = arith.addf %40, %47 : vector<8xf32>
        %67 = arith.maximumf %66, %cst_0 : vector<8xf32>
        vector.transfer_write %43, %subview_4[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %46, %subview_4[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %49, %subview_4[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %51, %subview_4[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %53, %subview_4[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %55, %subview_4[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %57, %subview_4[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %59, %subview_4[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %61, %subview_4[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %63, %subview_4[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %65, %subview_4[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
        vector.transfer_write %67, %subview_4[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[192, 1], offset: ?>>
      }
    }
    return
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
  func.func private @region_1(%arg0: memref<64x192xf32>, %arg1: memref<96x192xf32>, %arg2: memref<64x96xf32>, %arg3: memref<64x96xf32> {bufferize.result}, %arg4: memref<4x192x24xf32>) {
    %c15 = arith.constant 15 : index
    %c289 = arith.constant 289 : index
    %c4607 = arith.constant 4607 : index
    %c4608 = arith.constant 4608 : index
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
    %collapse_shape = memref.collapse_shape %arg4 [[0, 1, 2]] : memref<4x192x24xf32> into memref<18432xf32>
    scf.for %arg5 = %c0 to %c96 step %c24 {
      %0 = arith.divui %arg5, %c24 : index
      %1 = arith.addi %0, %c1 : index
      %2 = arith.cmpi ult, %1, %c4 : index
      %3 = arith.select %2, %1, %0 : index
      %4 = arith.muli %3, %c4608 : index
      %subview = memref.subview %collapse_shape[%4] [4608] [1] : memref<18432xf32> to memref<4608xf32, strided<[1], offset: ?>>
      %5 = arith.select %2, %c289, %c0 : index
      %subview_2 = memref.subview %arg2[0, %arg5] [64, 24] [1, 1] : memref<64x96xf32> to memref<64x24xf32, strided<[96, 1], offset: ?>>
      %subview_3 = memref.subview %arg3[0, %arg5] [64, 24] [1, 1] : memref<64x96xf32> to memref<64x24xf32, strided<[96, 1], offset: ?>>
      %6 = arith.addi %5, %c15 : index
      %7 = arith.divui %6, %c16 : index
      scf.for %arg6 = %c0 to %c64 step %c4 {
        %8 = arith.divui %arg6, %c4 : index
        %9 = arith.muli %8, %7 : index
        %10 = arith.minui %9, %5 : index
        %11 = arith.addi %10, %7 : index
        %12 = arith.minui %11, %5 : index
        %subview_4 = memref.subview %subview_2[%arg6, 0] [4, 24] [1, 1] : memref<64x24xf32, strided<[96, 1], offset: ?>> to memref<4x24xf32, strided<[96, 1], offset: ?>>
        %subview_5 = memref.subview %subview_3[%arg6, 0] [4, 24] [1, 1] : memref<64x24xf32, strided<[96, 1], offset: ?>> to memref<4x24xf32, strided<[96, 1], offset: ?>>
        %subview_6 = memref.subview %arg0[%arg6, 0] [4, 192] [1, 1] : memref<64x192xf32> to memref<4x192xf32, strided<[192, 1], offset: ?>>
        %13 = arith.cmpi ult, %10, %12 : index
        %14 = arith.select %13, %10, %c0 : index
        %15 = arith.subi %12, %10 : index
        %16 = arith.minui %15, %c192 : index
        %17 = arith.subi %c289, %14 : index
        %18 = arith.minui %16, %17 : index
        %19 = arith.muli %14, %c16 : index
        %20 = arith.addi %14, %18 : index
        %21 = arith.muli %20, %c16 : index
        %22 = arith.minui %21, %c4607 : index
        %23 = arith.subi %22, %19 : index
        %24 = arith.muli %23, %c4 : index
        %25 = arith.divui %24, %c192 : index
        %26 = arith.addi %10, %18 : index
        scf.for %arg7 = %26 to %12 step %c1 {
          %64 = arith.muli %arg7, %c16 : index
          %65 = arith.minui %64, %c4607 : index
          memref.prefetch %subview[%65], read, locality<2>, data : memref<4608xf32, strided<[1], offset: ?>>
        }
        %27:12 = scf.for %arg7 = %c0 to %c192 step %c1 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst, %arg12 = %cst, %arg13 = %cst, %arg14 = %cst, %arg15 = %cst, %arg16 = %cst, %arg17 = %cst, %arg18 = %cst, %arg19 = %cst) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
          %64 = arith.muli %arg7, %25 : index
          %65 = arith.divui %64, %c4 : index
          %66 = arith.addi %19, %65 : index
          memref.prefetch %subview[%66], read, locality<2>, data : memref<4608xf32, strided<[1], offset: ?>>
          %subview_7 = memref.subview %subview_6[0, %arg7] [4, 1] [1, 1] : memref<4x192xf32, strided<[192, 1], offset: ?>> to memref<4x1xf32, strided<[192, 1], offset: ?>>
          %67 = memref.load %subview_7[%c0, %c0] : memref<4x1xf32, strided<[192, 1], offset: ?>>
          %68 = vector.transfer_read %arg4[%0, %arg7, %c0], %cst_1 {in_bounds = [true]} : memref<4x192x24xf32>, vector<8xf32>
          %69 = vector.broadcast %67 : f32 to vector<8xf32>
          %70 = vector.fma %69, %68, %arg8 : vector<8xf32>
          %71 = vector.transfer_read %arg4[%0, %arg7, %c8], %cst_1 {in_bounds = [true]} : memref<4x192x24xf32>, vector<8xf32>
          %72 = vector.fma %69, %71, %arg9 : vector<8xf32>
          %73 = vector.transfer_read %arg4[%0, %arg7, %c16], %cst_1 {in_bounds = [true]} : memref<4x192x24xf32>, vector<8xf32>
          %74 = vector.fma %69, %73, %arg10 : vector<8xf32>
          %75 = memref.load %subview_7[%c1, %c0] : memref<4x1xf32, strided<[192, 1], offset: ?>>
          %76 = vector.broadcast %75 : f32 to vector<8xf32>
          %77 = vector.fma %76, %68, %arg11 : vector<8xf32>
          %78 = vector.fma %76, %71, %arg12 : vector<8xf32>
          %79 = vector.fma %76, %73, %arg13 : vector<8xf32>
          %80 = memref.load %subview_7[%c2, %c0] : memref<4x1xf32, strided<[192, 1], offset: ?>>
          %81 = vector.broadcast %80 : f32 to vector<8xf32>
          %82 = vector.fma %81, %68, %arg14 : vector<8xf32>
          %83 = vector.fma %81, %71, %arg15 : vector<8xf32>
          %84 = vector.fma %81, %73, %arg16 : vector<8xf32>
          %85 = memref.load %subview_7[%c3, %c0] : memref<4x1xf32, strided<[192, 1], offset: ?>>
          %86 = vector.broadcast %85 : f32 to vector<8xf32>
          %87 = vector.fma %86, %68, %arg17 : vector<8xf32>
          %88 = vector.fma %86, %71, %arg18 : vector<8xf32>
          %89 = vector.fma %86, %73, %arg19 : vector<8xf32>
          scf.yield %70, %72, %74, %77, %78, %79, %82, %83, %84, %87, %88, %89 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
        }
        %28 = arith.addf %27#0, %cst_0 : vector<8xf32>
        %29 = arith.addf %27#1, %cst_0 : vector<8xf32>
        %30 = arith.addf %27#2, %cst_0 : vector<8xf32>
        %31 = arith.addf %27#3, %cst_0 : vector<8xf32>
        %32 = arith.addf %27#4, %cst_0 : vector<8xf32>
        %33 = arith.addf %27#5, %cst_0 : vector<8xf32>
        %34 = arith.addf %27#6, %cst_0 : vector<8xf32>
        %35 = arith.addf %27#7, %cst_0 : vector<8xf32>
        %36 = arith.addf %27#8, %cst_0 : vector<8xf32>
        %37 = arith.addf %27#9, %cst_0 : vector<8xf32>
        %38 = arith.addf %27#10, %cst_0 : vector<8xf32>
        %39 = arith.addf %27#11, %cst_0 : vector<8xf32>
        %40 = vector.transfer_read %subview_4[%c0, %c0], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %41 = arith.addf %28, %40 : vector<8xf32>
        %42 = vector.transfer_read %subview_4[%c0, %c8], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %43 = arith.addf %29, %42 : vector<8xf32>
        %44 = vector.transfer_read %subview_4[%c0, %c16], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %45 = arith.addf %30, %44 : vector<8xf32>
        %46 = vector.transfer_read %subview_4[%c1, %c0], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %47 = arith.addf %31, %46 : vector<8xf32>
        %48 = vector.transfer_read %subview_4[%c1, %c8], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %49 = arith.addf %32, %48 : vector<8xf32>
        %50 = vector.transfer_read %subview_4[%c1, %c16], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %51 = arith.addf %33, %50 : vector<8xf32>
        %52 = vector.transfer_read %subview_4[%c2, %c0], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %53 = arith.addf %34, %52 : vector<8xf32>
        %54 = vector.transfer_read %subview_4[%c2, %c8], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %55 = arith.addf %35, %54 : vector<8xf32>
        %56 = vector.transfer_read %subview_4[%c2, %c16], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %57 = arith.addf %36, %56 : vector<8xf32>
        %58 = vector.transfer_read %subview_4[%c3, %c0], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %59 = arith.addf %37, %58 : vector<8xf32>
        %60 = vector.transfer_read %subview_4[%c3, %c8], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %61 = arith.addf %38, %60 : vector<8xf32>
        %62 = vector.transfer_read %subview_4[%c3, %c16], %cst_1 {in_bounds = [true]} : memref<4x24xf32, strided<[96, 1], offset: ?>>, vector<8xf32>
        %63 = arith.addf %39, %62 : vector<8xf32>
        vector.transfer_write %41, %subview_5[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %43, %subview_5[%c0, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %45, %subview_5[%c0, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %47, %subview_5[%c1, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %49, %subview_5[%c1, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %51, %subview_5[%c1, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %53, %subview_5[%c2, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %55, %subview_5[%c2, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %57, %subview_5[%c2, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %59, %subview_5[%c3, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %61, %subview_5[%c3, %c8] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
        vector.transfer_write %63, %subview_5[%c3, %c16] {in_bounds = [true]} : vector<8xf32>, memref<4x24xf32, strided<[96, 1], offset: ?>>
      }
    }
    return
  }
}
