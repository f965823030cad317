// Written by `make golden`: schedules/model.sched on kernels/conv_block.mlir for cpu
#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1) -> (d0)>
#map2 = affine_map<(d0, d1, d2) -> (d1, d2, d0)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module {
  func.func private @conv_block_prepare(%arg0: memref<64x64x3x3xf32>, %arg1: memref<64x64x1x1xf32>, %arg2: memref<4x64x3x3x16xf32>, %arg3: memref<4x64x16xf32>) {
    call @region_0_prepare(%arg0, %arg2) : (memref<64x64x3x3xf32>, memref<4x64x3x3x16xf32>) -> ()
    %collapse_shape = memref.collapse_shape %arg1 [[0], [1, 2, 3]] : memref<64x64x1x1xf32> into memref<64x64xf32>
    call @region_1_prepare(%collapse_shape, %arg3) : (memref<64x64xf32>, memref<4x64x16xf32>) -> ()
    return
  }
  func.func @conv_block(%arg0: memref<1x64x28x28xf32>, %arg1: memref<64x64x3x3xf32> {transform_interp.constant}, %arg2: memref<64x64x1x1xf32> {transform_interp.constant}) -> memref<1x64x28x28xf32> {
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<4x64x3x3x16xf32>
    %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<4x64x16xf32>
    call @conv_block_prepare(%arg1, %arg2, %alloc, %alloc_0) {transform_interp.precomputed = 2 : index} : (memref<64x64x3x3xf32>, memref<64x64x1x1xf32>, memref<4x64x3x3x16xf32>, memref<4x64x16xf32>) -> ()
    %cst = arith.constant 0.000000e+00 : f32
    %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<1x64x30x30xf32>
    linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%alloc_1 : memref<1x64x30x30xf32>) {
    ^bb0(%out: f32):
      linalg.yield %cst : f32
    }
    %subview = memref.subview %alloc_1[0, 0, 1, 1] [1, 64, 28, 28] [1, 1, 1, 1] : memref<1x64x30x30xf32> to memref<1x64x28x28xf32, strided<[57600, 900, 30, 1], offset: 31>>
    memref.copy %arg0, %subview : memref<1x64x28x28xf32> to memref<1x64x28x28xf32, strided<[57600, 900, 30, 1], offset: 31>>
    %collapse_shape = memref.collapse_shape %alloc_1 [[0, 1], [2], [3]] : memref<1x64x30x30xf32> into memref<64x30x30xf32>
    %alloc_2 = memref.alloc() {alignment = 64 : i64} : memref<28x28x64xf32>
    call @region_0(%collapse_shape, %arg1, %alloc_2, %alloc) : (memref<64x30x30xf32>, memref<64x64x3x3xf32>, memref<28x28x64xf32>, memref<4x64x3x3x16xf32>) -> ()
    memref.dealloc %alloc_1 : memref<1x64x30x30xf32>
    %collapse_shape_3 = memref.collapse_shape %alloc_2 [[0, 1], [2]] : memref<28x28x64xf32> into memref<784x64xf32>
    %collapse_shape_4 = memref.collapse_shape %arg2 [[0], [1, 2, 3]] : memref<64x64x1x1xf32> into memref<64x64xf32>
    %collapse_shape_5 = memref.collapse_shape %arg0 [[0, 1], [2, 3]] : memref<1x64x28x28xf32> into memref<64x784xf32>
    %alloc_6 = memref.alloc() {alignment = 64 : i64} : memref<784x64xf32>
    call @region_1(%collapse_shape_3, %collapse_shape_4, %collapse_shape_5, %alloc_6, %alloc_0) : (memref<784x64xf32>, memref<64x64xf32>, memref<64x784xf32>, memref<784x64xf32>, memref<4x64x16xf32>) -> ()
    memref.dealloc %alloc_2 : memref<28x28x64xf32>
    %expand_shape = memref.expand_shape %alloc_6 [[0, 1], [2]] output_shape [28, 28, 64] : memref<784x64xf32> into memref<28x28x64xf32>
    %alloc_7 = memref.alloc() {alignment = 64 : i64} : memref<64x28x28xf32>
    call @region_2(%expand_shape, %alloc_7) : (memref<28x28x64xf32>, memref<64x28x28xf32>) -> ()
    memref.dealloc %alloc_6 : memref<784x64xf32>
    %expand_shape_8 = memref.expand_shape %alloc_7 [[0, 1], [2], [3]] output_shape [1, 64, 28, 28] : memref<64x28x28xf32> into memref<1x64x28x28xf32>
    memref.dealloc %alloc : memref<4x64x3x3x16xf32>
    memref.dealloc %alloc_0 : memref<4x64x16xf32>
    return %expand_shape_8 : memref<1x64x28x28xf32>
  }
  func.func private @region_0_prepare(%arg0: memref<64x64x3x3xf32>, %arg1: memref<4x64x3x3x16xf32>) {
    %c16 = arith.constant 16 : index
    %c64 = arith.constant 64 : index
    %c0 = arith.constant 0 : index
    scf.for %arg2 = %c0 to %c64 step %c16 {
      %subview = memref.subview %arg0[%arg2, 0, 0, 0] [16, 64, 3, 3] [1, 1, 1, 1] : memref<64x64x3x3xf32> to memref<16x64x3x3xf32, strided<[576, 9, 3, 1], offset: ?>>
      %0 = arith.divui %arg2, %c16 : index
      %subview_0 = memref.subview %arg1[%0, 0, 0, 0, 0] [1, 64, 3, 3, 16] [1, 1, 1, 1, 1] : memref<4x64x3x3x16xf32> to memref<64x3x3x16xf32, strided<[144, 48, 16, 1], offset: ?>>
      %transpose = memref.transpose %subview_0 (d0, d1, d2, d3) -> (d3, d0, d1, d2) : memref<64x3x3x16xf32, strided<[144, 48, 16, 1], offset: ?>> to memref<16x64x3x3xf32, strided<[1, 144, 48, 16], offset: ?>>
      linalg.copy ins(%subview : memref<16x64x3x3xf32, strided<[576, 9, 3, 1], offset: ?>>) outs(%transpose : memref<16x64x3x3xf32, strided<[1, 144, 48, 16], offset: ?>>)
    }
    return
  }
  func.func private @region_0(%arg0: memref<64x30x30xf32>, %arg1: memref<64x64x3x3xf32>, %arg2: memref<28x28x64xf32> {bufferize.result}, %arg3: memref<4x64x3x3x16xf32>) {
    %cst = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %cst_0 = arith.constant dense<0.000000e+00> : vector<16xf32>
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c16 = arith.constant 16 : index
    %c64 = arith.constant 64 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %c28 = arith.constant 28 : index
    %c0 = arith.constant 0 : index
    %cst_1 = arith.constant 0.000000e+00 : f32
    scf.for %arg4 = %c0 to %c28 step %c1 {
      %subview = memref.subview %arg2[%arg4, 0, 0] [1, 28, 64] [1, 1, 1] : memref<28x28x64xf32> to memref<1x28x64xf32, strided<[1792, 64, 1], offset: ?>>
      scf.for %arg5 = %c0 to %c28 step %c4 {
        %subview_2 = memref.subview %subview[0, %arg5, 0] [1, 4, 64] [1, 1, 1] : memref<1x28x64xf32, strided<[1792, 64, 1], offset: ?>> to memref<1x4x64xf32, strided<[1792, 64, 1], offset: ?>>
        %subview_3 = memref.subview %arg0[0, %arg4, %arg5] [64, 3, 6] [1, 1, 1] : memref<64x30x30xf32> to memref<64x3x6xf32, strided<[900, 30, 1], offset: ?>>
        scf.for %arg6 = %c0 to %c64 step %c16 {
          %subview_4 = memref.subview %subview_2[0, 0, %arg6] [1, 4, 16] [1, 1, 1] : memref<1x4x64xf32, strided<[1792, 64, 1], offset: ?>> to memref<1x4x16xf32, strided<[1792, 64, 1], offset: ?>>
          %0 = arith.divui %arg6, %c16 : index
          %1:4 = scf.for %arg7 = %c0 to %c64 step %c1 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
            %subview_5 = memref.subview %subview_3[%arg7, 0, 0] [1, 3, 6] [1, 1, 1] : memref<64x3x6xf32, strided<[900, 30, 1], offset: ?>> to memref<1x3x6xf32, strided<[900, 30, 1], offset: ?>>
            %10:4 = scf.for %arg12 = %c0 to %c3 step %c1 iter_args(%arg13 = %arg8, %arg14 = %arg9, %arg15 = %arg10, %arg16 = %arg11) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
              %subview_6 = memref.subview %subview_5[0, %arg12, 0] [1, 1, 6] [1, 1, 1] : memref<1x3x6xf32, strided<[900, 30, 1], offset: ?>> to memref<1x1x6xf32, strided<[900, 30, 1], offset: ?>>
              %11:4 = scf.for %arg17 = %c0 to %c3 step %c1 iter_args(%arg18 = %arg13, %arg19 = %arg14, %arg20 = %arg15, %arg21 = %arg16) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
                %subview_7 = memref.subview %subview_6[0, 0, %arg17] [1, 1, 4] [1, 1, 1] : memref<1x1x6xf32, strided<[900, 30, 1], offset: ?>> to memref<1x1x4xf32, strided<[900, 30, 1], offset: ?>>
                %12 = memref.load %subview_7[%c0, %c0, %c0] : memref<1x1x4xf32, strided<[900, 30, 1], offset: ?>>
                %13 = vector.transfer_read %arg3[%0, %arg7, %arg12, %arg17, %c0], %cst_1 {in_bounds = [true]} : memref<4x64x3x3x16xf32>, vector<16xf32>
                %14 = vector.broadcast %12 : f32 to vector<16xf32>
                %15 = vector.fma %14, %13, %arg18 : vector<16xf32>
                %16 = memref.load %subview_7[%c0, %c0, %c1] : memref<1x1x4xf32, strided<[900, 30, 1], offset: ?>>
                %17 = vector.broadcast %16 : f32 to vector<16xf32>
                %18 = vector.fma %17, %13, %arg19 : vector<16xf32>
                %19 = memref.load %subview_7[%c0, %c0, %c2] : memref<1x1x4xf32, strided<[900, 30, 1], offset: ?>>
                %20 = vector.broadcast %19 : f32 to vector<16xf32>
                %21 = vector.fma %20, %13, %arg20 : vector<16xf32>
                %22 = memref.load %subview_7[%c0, %c0, %c3] : memref<1x1x4xf32, strided<[900, 30, 1], offset: ?>>
                %23 = vector.broadcast %22 : f32 to vector<16xf32>
                %24 = vector.fma %23, %13, %arg21 : vector<16xf32>
                scf.yield %15, %18, %21, %24 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
              }
              scf.yield %11#0, %11#1, %11#2, %11#3 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
            }
            scf.yield %10#0, %10#1, %10#2, %10#3 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
          }
          %2 = arith.addf %1#0, %cst_0 : vector<16xf32>
          %3 = arith.addf %1#1, %cst_0 : vector<16xf32>
          %4 = arith.addf %1#2, %cst_0 : vector<16xf32>
          %5 = arith.addf %1#3, %cst_0 : vector<16xf32>
          %6 = arith.maximumf %2, %cst_0 : vector<16xf32>
          %7 = arith.maximumf %3, %cst_0 : vector<16xf32>
          %8 = arith.maximumf %4, %cst_0 : vector<16xf32>
          %9 = arith.maximumf %5, %cst_0 : vector<16xf32>
          vector.transfer_write %6, %subview_4[%c0, %c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x4x16xf32, strided<[1792, 64, 1], offset: ?>>
          vector.transfer_write %7, %subview_4[%c0, %c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x4x16xf32, strided<[1792, 64, 1], offset: ?>>
          vector.transfer_write %8, %subview_4[%c0, %c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x4x16xf32, strided<[1792, 64, 1], offset: ?>>
          vector.transfer_write %9, %subview_4[%c0, %c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<1x4x16xf32, strided<[1792, 64, 1], offset: ?>>
        }
      }
    }
    return
  }
  func.func private @region_1_prepare(%arg0: memref<64x64xf32>, %arg1: memref<4x64x16xf32>) {
    %c16 = arith.constant 16 : index
    %c64 = arith.constant 64 : index
    %c0 = arith.constant 0 : index
    scf.for %arg2 = %c0 to %c64 step %c16 {
      %subview = memref.subview %arg0[%arg2, 0] [16, 64] [1, 1] : memref<64x64xf32> to memref<16x64xf32, strided<[64, 1], offset: ?>>
      %0 = arith.divui %arg2, %c16 : index
      %subview_0 = memref.subview %arg1[%0, 0, 0] [1, 64, 16] [1, 1, 1] : memref<4x64x16xf32> to memref<64x16xf32, strided<[16, 1], offset: ?>>
      %transpose = memref.transpose %subview_0 (d0, d1) -> (d1, d0) : memref<64x16xf32, strided<[16, 1], offset: ?>> to memref<16x64xf32, strided<[1, 16], offset: ?>>
      linalg.copy ins(%subview : memref<16x64xf32, strided<[64, 1], offset: ?>>) outs(%transpose : memref<16x64xf32, strided<[1, 16], offset: ?>>)
    }
    return
  }
  func.func private @region_1(%arg0: memref<784x64xf32>, %arg1: memref<64x64xf32>, %arg2: memref<64x784xf32>, %arg3: memref<784x64xf32> {bufferize.result}, %arg4: memref<4x64x16xf32>) {
    %cst = arith.constant dense<-0.000000e+00> : vector<16xf32>
    %cst_0 = arith.constant dense<0.000000e+00> : vector<16xf32>
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    %c64 = arith.constant 64 : index
    %c4 = arith.constant 4 : index
    %c784 = arith.constant 784 : index
    %c0 = arith.constant 0 : index
    %cst_1 = arith.constant 0.000000e+00 : f32
    scf.for %arg5 = %c0 to %c784 step %c4 {
      %subview = memref.subview %arg2[0, %arg5] [64, 4] [1, 1] : memref<64x784xf32> to memref<64x4xf32, strided<[784, 1], offset: ?>>
      %subview_2 = memref.subview %arg3[%arg5, 0] [4, 64] [1, 1] : memref<784x64xf32> to memref<4x64xf32, strided<[64, 1], offset: ?>>
      %subview_3 = memref.subview %arg0[%arg5, 0] [4, 64] [1, 1] : memref<784x64xf32> to memref<4x64xf32, strided<[64, 1], offset: ?>>
      scf.for %arg6 = %c0 to %c64 step %c16 {
        %subview_4 = memref.subview %subview[%arg6, 0] [16, 4] [1, 1] : memref<64x4xf32, strided<[784, 1], offset: ?>> to memref<16x4xf32, strided<[784, 1], offset: ?>>
        %subview_5 = memref.subview %subview_2[0, %arg6] [4, 16] [1, 1] : memref<4x64xf32, strided<[64, 1], offset: ?>> to memref<4x16xf32, strided<[64, 1], offset: ?>>
        %0 = arith.divui %arg6, %c16 : index
        %1:4 = scf.for %arg7 = %c0 to %c64 step %c1 iter_args(%arg8 = %cst, %arg9 = %cst, %arg10 = %cst, %arg11 = %cst) -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>) {
          %subview_6 = memref.subview %subview_3[0, %arg7] [4, 1] [1, 1] : memref<4x64xf32, strided<[64, 1], offset: ?>> to memref<4x1xf32, strided<[64, 1], offset: ?>>
          %14 = memref.load %subview_6[%c0, %c0] : memref<4x1xf32, strided<[64, 1], offset: ?>>
          %15 = vector.transfer_read %arg4[%0, %arg7, %c0], %cst_1 {in_bounds = [true]} : memref<4x64x16xf32>, vector<16xf32>
          %16 = vector.broadcast %14 : f32 to vector<16xf32>
          %17 = vector.fma %16, %15, %arg8 : vector<16xf32>
          %18 = memref.load %subview_6[%c1, %c0] : memref<4x1xf32, strided<[64, 1], offset: ?>>
          %19 = vector.broadcast %18 : f32 to vector<16xf32>
          %20 = vector.fma %19, %15, %arg9 : vector<16xf32>
          %21 = memref.load %subview_6[%c2, %c0] : memref<4x1xf32, strided<[64, 1], offset: ?>>
          %22 = vector.broadcast %21 : f32 to vector<16xf32>
          %23 = vector.fma %22, %15, %arg10 : vector<16xf32>
          %24 = memref.load %subview_6[%c3, %c0] : memref<4x1xf32, strided<[64, 1], offset: ?>>
          %25 = vector.broadcast %24 : f32 to vector<16xf32>
          %26 = vector.fma %25, %15, %arg11 : vector<16xf32>
          scf.yield %17, %20, %23, %26 : vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>
        }
        %2 = arith.addf %1#0, %cst_0 : vector<16xf32>
        %3 = arith.addf %1#1, %cst_0 : vector<16xf32>
        %4 = arith.addf %1#2, %cst_0 : vector<16xf32>
        %5 = arith.addf %1#3, %cst_0 : vector<16xf32>
        %6 = vector.transfer_read %subview_4[%c0, %c0], %cst_1 {in_bounds = [true], permutation_map = #map1} : memref<16x4xf32, strided<[784, 1], offset: ?>>, vector<16xf32>
        %7 = arith.addf %2, %6 : vector<16xf32>
        %8 = vector.transfer_read %subview_4[%c0, %c1], %cst_1 {in_bounds = [true], permutation_map = #map1} : memref<16x4xf32, strided<[784, 1], offset: ?>>, vector<16xf32>
        %9 = arith.addf %3, %8 : vector<16xf32>
        %10 = vector.transfer_read %subview_4[%c0, %c2], %cst_1 {in_bounds = [true], permutation_map = #map1} : memref<16x4xf32, strided<[784, 1], offset: ?>>, vector<16xf32>
        %11 = arith.addf %4, %10 : vector<16xf32>
        %12 = vector.transfer_read %subview_4[%c0, %c3], %cst_1 {in_bounds = [true], permutation_map = #map1} : memref<16x4xf32, strided<[784, 1], offset: ?>>, vector<16xf32>
        %13 = arith.addf %5, %12 : vector<16xf32>
        vector.transfer_write %7, %subview_5[%c0, %c0] {in_bounds = [true]} : vector<16xf32>, memref<4x16xf32, strided<[64, 1], offset: ?>>
        vector.transfer_write %9, %subview_5[%c1, %c0] {in_bounds = [true]} : vector<16xf32>, memref<4x16xf32, strided<[64, 1], offset: ?>>
        vector.transfer_write %11, %subview_5[%c2, %c0] {in_bounds = [true]} : vector<16xf32>, memref<4x16xf32, strided<[64, 1], offset: ?>>
        vector.transfer_write %13, %subview_5[%c3, %c0] {in_bounds = [true]} : vector<16xf32>, memref<4x16xf32, strided<[64, 1], offset: ?>>
      }
    }
    return
  }
  func.func private @region_2(%arg0: memref<28x28x64xf32>, %arg1: memref<64x28x28xf32> {bufferize.result}) {
    linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : memref<28x28x64xf32>) outs(%arg1 : memref<64x28x28xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    }
    return
  }
}
