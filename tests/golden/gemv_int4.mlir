// Written by `make golden`: schedules/gemv_int4.sched on kernels/gemv_int4.mlir for cpu
#map = affine_map<(d0)[s0] -> (-d0 + s0, 4)>
#map1 = affine_map<(d0) -> (1, d0 - 1)>
#map2 = affine_map<(d0) -> (2, d0 - 1)>
module {
  func.func @gemv_int4(%arg0: memref<?xf32>, %arg1: memref<?x?x16xi8>, %arg2: memref<?x?xf32>) -> memref<?xf32> {
    %cst = arith.constant dense<4> : vector<8xi32>
    %cst_0 = arith.constant dense<8> : vector<8xi32>
    %cst_1 = arith.constant dense<15> : vector<8xi32>
    %cst_2 = arith.constant dense<-0.000000e+00> : vector<8xf32>
    %c0_i8 = arith.constant 0 : i8
    %c8 = arith.constant 8 : index
    %c16 = arith.constant 16 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_3 = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg1, %c0 : memref<?x?x16xi8>
    %dim_4 = memref.dim %arg1, %c1 : memref<?x?x16xi8>
    %expand_shape = memref.expand_shape %arg0 [[0, 1, 2]] output_shape [%dim_4, 16, 2] : memref<?xf32> into memref<?x16x2xf32>
    %alloc = memref.alloc(%dim) {alignment = 64 : i64} : memref<?xf32>
    linalg.fill ins(%cst_3 : f32) outs(%alloc : memref<?xf32>)
    %alloc_5 = memref.alloc(%dim_4) {alignment = 64 : i64} : memref<?x2x16xf32>
    %subview = memref.subview %alloc_5[0, 0, 0] [%dim_4, 2, 16] [1, 1, 1] : memref<?x2x16xf32> to memref<?x2x16xf32, strided<[32, 16, 1]>>
    %cast = memref.cast %subview : memref<?x2x16xf32, strided<[32, 16, 1]>> to memref<?x2x16xf32, strided<[32, 16, 1], offset: ?>>
    %transpose = memref.transpose %cast (d0, d1, d2) -> (d0, d2, d1) : memref<?x2x16xf32, strided<[32, 16, 1], offset: ?>> to memref<?x16x2xf32, strided<[32, 1, 16], offset: ?>>
    linalg.copy ins(%expand_shape : memref<?x16x2xf32>) outs(%transpose : memref<?x16x2xf32, strided<[32, 1, 16], offset: ?>>)
    %dim_6 = memref.dim %arg2, %c1 : memref<?x?xf32>
    scf.for %arg3 = %c0 to %dim step %c4 {
      %0 = affine.min #map(%arg3)[%dim]
      %subview_7 = memref.subview %arg1[%arg3, 0, 0] [%0, %dim_4, 16] [1, 1, 1] : memref<?x?x16xi8> to memref<?x?x16xi8, strided<[?, 16, 1], offset: ?>>
      %subview_8 = memref.subview %arg2[%arg3, 0] [%0, %dim_6] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      %subview_9 = memref.subview %alloc[%arg3] [%0] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
      %1 = arith.cmpi eq, %0, %c4 : index
      scf.if %1 {
        %2:4 = scf.for %arg4 = %c0 to %dim_4 step %c1 iter_args(%arg5 = %cst_2, %arg6 = %cst_2, %arg7 = %cst_2, %arg8 = %cst_2) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
          %subview_10 = memref.subview %subview_7[0, %arg4, 0] [%0, 1, 16] [1, 1, 1] : memref<?x?x16xi8, strided<[?, 16, 1], offset: ?>> to memref<?x1x16xi8, strided<[?, 16, 1], offset: ?>>
          %subview_11 = memref.subview %subview_8[0, %arg4] [%0, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
          %11:4 = scf.for %arg9 = %c0 to %c16 step %c8 iter_args(%arg10 = %arg5, %arg11 = %arg6, %arg12 = %arg7, %arg13 = %arg8) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
            %subview_12 = memref.subview %subview_10[0, 0, %arg9] [%0, 1, 8] [1, 1, 1] : memref<?x1x16xi8, strided<[?, 16, 1], offset: ?>> to memref<?x1x8xi8, strided<[?, 16, 1], offset: ?>>
            %12 = vector.transfer_read %alloc_5[%arg4, %c0, %arg9], %cst_3 {in_bounds = [true]} : memref<?x2x16xf32>, vector<8xf32>
            %13 = vector.transfer_read %subview_12[%c0, %c0, %c0], %c0_i8 {in_bounds = [true]} : memref<?x1x8xi8, strided<[?, 16, 1], offset: ?>>, vector<8xi8>
            %14 = memref.load %subview_11[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %15 = arith.extui %13 : vector<8xi8> to vector<8xi32>
            %16 = arith.andi %15, %cst_1 : vector<8xi32>
            %17 = arith.subi %16, %cst_0 : vector<8xi32>
            %18 = arith.sitofp %17 : vector<8xi32> to vector<8xf32>
            %19 = vector.broadcast %14 : f32 to vector<8xf32>
            %20 = arith.mulf %18, %19 : vector<8xf32>
            %21 = vector.fma %20, %12, %arg10 : vector<8xf32>
            %22 = vector.transfer_read %subview_12[%c1, %c0, %c0], %c0_i8 {in_bounds = [true]} : memref<?x1x8xi8, strided<[?, 16, 1], offset: ?>>, vector<8xi8>
            %23 = memref.load %subview_11[%c1, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %24 = arith.extui %22 : vector<8xi8> to vector<8xi32>
            %25 = arith.andi %24, %cst_1 : vector<8xi32>
            %26 = arith.subi %25, %cst_0 : vector<8xi32>
            %27 = arith.sitofp %26 : vector<8xi32> to vector<8xf32>
            %28 = vector.broadcast %23 : f32 to vector<8xf32>
            %29 = arith.mulf %27, %28 : vector<8xf32>
            %30 = vector.fma %29, %12, %arg11 : vector<8xf32>
            %31 = vector.transfer_read %subview_12[%c2, %c0, %c0], %c0_i8 {in_bounds = [true]} : memref<?x1x8xi8, strided<[?, 16, 1], offset: ?>>, vector<8xi8>
            %32 = memref.load %subview_11[%c2, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %33 = arith.extui %31 : vector<8xi8> to vector<8xi32>
            %34 = arith.andi %33, %cst_1 : vector<8xi32>
            %35 = arith.subi %34, %cst_0 : vector<8xi32>
            %36 = arith.sitofp %35 : vector<8xi32> to vector<8xf32>
            %37 = vector.broadcast %32 : f32 to vector<8xf32>
            %38 = arith.mulf %36, %37 : vector<8xf32>
            %39 = vector.fma %38, %12, %arg12 : vector<8xf32>
            %40 = vector.transfer_read %subview_12[%c3, %c0, %c0], %c0_i8 {in_bounds = [true]} : memref<?x1x8xi8, strided<[?, 16, 1], offset: ?>>, vector<8xi8>
            %41 = memref.load %subview_11[%c3, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %42 = arith.extui %40 : vector<8xi8> to vector<8xi32>
            %43 = arith.andi %42, %cst_1 : vector<8xi32>
            %44 = arith.subi %43, %cst_0 : vector<8xi32>
            %45 = arith.sitofp %44 : vector<8xi32> to vector<8xf32>
            %46 = vector.broadcast %41 : f32 to vector<8xf32>
            %47 = arith.mulf %45, %46 : vector<8xf32>
            %48 = vector.fma %47, %12, %arg13 : vector<8xf32>
            %49 = vector.transfer_read %alloc_5[%arg4, %c1, %arg9], %cst_3 {in_bounds = [true]} : memref<?x2x16xf32>, vector<8xf32>
            %50 = arith.shrui %15, %cst : vector<8xi32>
            %51 = arith.andi %50, %cst_1 : vector<8xi32>
            %52 = arith.subi %51, %cst_0 : vector<8xi32>
            %53 = arith.sitofp %52 : vector<8xi32> to vector<8xf32>
            %54 = arith.mulf %53, %19 : vector<8xf32>
            %55 = vector.fma %54, %49, %21 : vector<8xf32>
            %56 = arith.shrui %24, %cst : vector<8xi32>
            %57 = arith.andi %56, %cst_1 : vector<8xi32>
            %58 = arith.subi %57, %cst_0 : vector<8xi32>
            %59 = arith.sitofp %58 : vector<8xi32> to vector<8xf32>
            %60 = arith.mulf %59, %28 : vector<8xf32>
            %61 = vector.fma %60, %49, %30 : vector<8xf32>
            %62 = arith.shrui %33, %cst : vector<8xi32>
            %63 = arith.andi %62, %cst_1 : vector<8xi32>
            %64 = arith.subi %63, %cst_0 : vector<8xi32>
            %65 = arith.sitofp %64 : vector<8xi32> to vector<8xf32>
            %66 = arith.mulf %65, %37 : vector<8xf32>
            %67 = vector.fma %66, %49, %39 : vector<8xf32>
            %68 = arith.shrui %42, %cst : vector<8xi32>
            %69 = arith.andi %68, %cst_1 : vector<8xi32>
            %70 = arith.subi %69, %cst_0 : vector<8xi32>
            %71 = arith.sitofp %70 : vector<8xi32> to vector<8xf32>
            %72 = arith.mulf %71, %46 : vector<8xf32>
            %73 = vector.fma %72, %49, %48 : vector<8xf32>
            scf.yield %55, %61, %67, %73 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
          }
          scf.yield %11#0, %11#1, %11#2, %11#3 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
        }
        %3 = memref.load %subview_9[%c0] : memref<?xf32, strided<[1], offset: ?>>
        %4 = vector.reduction <add>, %2#0, %3 fastmath<reassoc> : vector<8xf32> into f32
        %5 = memref.load %subview_9[%c1] : memref<?xf32, strided<[1], offset: ?>>
        %6 = vector.reduction <add>, %2#1, %5 fastmath<reassoc> : vector<8xf32> into f32
        %7 = memref.load %subview_9[%c2] : memref<?xf32, strided<[1], offset: ?>>
        %8 = vector.reduction <add>, %2#2, %7 fastmath<reassoc> : vector<8xf32> into f32
        %9 = memref.load %subview_9[%c3] : memref<?xf32, strided<[1], offset: ?>>
        %10 = vector.reduction <add>, %2#3, %9 fastmath<reassoc> : vector<8xf32> into f32
        memref.store %4, %subview_9[%c0] : memref<?xf32, strided<[1], offset: ?>>
        memref.store %6, %subview_9[%c1] : memref<?xf32, strided<[1], offset: ?>>
        memref.store %8, %subview_9[%c2] : memref<?xf32, strided<[1], offset: ?>>
        memref.store %10, %subview_9[%c3] : memref<?xf32, strided<[1], offset: ?>>
      } else {
        %2 = affine.min #map1(%0)
        %3 = affine.min #map2(%0)
        %4 = arith.subi %0, %c1 : index
        %5:4 = scf.for %arg4 = %c0 to %dim_4 step %c1 iter_args(%arg5 = %cst_2, %arg6 = %cst_2, %arg7 = %cst_2, %arg8 = %cst_2) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
          %subview_10 = memref.subview %subview_7[0, %arg4, 0] [%0, 1, 16] [1, 1, 1] : memref<?x?x16xi8, strided<[?, 16, 1], offset: ?>> to memref<?x1x16xi8, strided<[?, 16, 1], offset: ?>>
          %subview_11 = memref.subview %subview_8[0, %arg4] [%0, 1] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x1xf32, strided<[?, 1], offset: ?>>
          %14:4 = scf.for %arg9 = %c0 to %c16 step %c8 iter_args(%arg10 = %arg5, %arg11 = %arg6, %arg12 = %arg7, %arg13 = %arg8) -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
            %subview_12 = memref.subview %subview_10[0, 0, %arg9] [%0, 1, 8] [1, 1, 1] : memref<?x1x16xi8, strided<[?, 16, 1], offset: ?>> to memref<?x1x8xi8, strided<[?, 16, 1], offset: ?>>
            %15 = vector.transfer_read %alloc_5[%arg4, %c0, %arg9], %cst_3 {in_bounds = [true]} : memref<?x2x16xf32>, vector<8xf32>
            %16 = vector.transfer_read %subview_12[%c0, %c0, %c0], %c0_i8 {in_bounds = [true]} : memref<?x1x8xi8, strided<[?, 16, 1], offset: ?>>, vector<8xi8>
            %17 = memref.load %subview_11[%c0, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %18 = arith.extui %16 : vector<8xi8> to vector<8xi32>
            %19 = arith.andi %18, %cst_1 : vector<8xi32>
            %20 = arith.subi %19, %cst_0 : vector<8xi32>
            %21 = arith.sitofp %20 : vector<8xi32> to vector<8xf32>
            %22 = vector.broadcast %17 : f32 to vector<8xf32>
            %23 = arith.mulf %21, %22 : vector<8xf32>
            %24 = vector.fma %23, %15, %arg10 : vector<8xf32>
            %25 = vector.transfer_read %subview_12[%2, %c0, %c0], %c0_i8 {in_bounds = [true]} : memref<?x1x8xi8, strided<[?, 16, 1], offset: ?>>, vector<8xi8>
            %26 = memref.load %subview_11[%2, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %27 = arith.extui %25 : vector<8xi8> to vector<8xi32>
            %28 = arith.andi %27, %cst_1 : vector<8xi32>
            %29 = arith.subi %28, %cst_0 : vector<8xi32>
            %30 = arith.sitofp %29 : vector<8xi32> to vector<8xf32>
            %31 = vector.broadcast %26 : f32 to vector<8xf32>
            %32 = arith.mulf %30, %31 : vector<8xf32>
            %33 = vector.fma %32, %15, %arg11 : vector<8xf32>
            %34 = vector.transfer_read %subview_12[%3, %c0, %c0], %c0_i8 {in_bounds = [true]} : memref<?x1x8xi8, strided<[?, 16, 1], offset: ?>>, vector<8xi8>
            %35 = memref.load %subview_11[%3, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %36 = arith.extui %34 : vector<8xi8> to vector<8xi32>
            %37 = arith.andi %36, %cst_1 : vector<8xi32>
            %38 = arith.subi %37, %cst_0 : vector<8xi32>
            %39 = arith.sitofp %38 : vector<8xi32> to vector<8xf32>
            %40 = vector.broadcast %35 : f32 to vector<8xf32>
            %41 = arith.mulf %39, %40 : vector<8xf32>
            %42 = vector.fma %41, %15, %arg12 : vector<8xf32>
            %43 = vector.transfer_read %subview_12[%4, %c0, %c0], %c0_i8 {in_bounds = [true]} : memref<?x1x8xi8, strided<[?, 16, 1], offset: ?>>, vector<8xi8>
            %44 = memref.load %subview_11[%4, %c0] : memref<?x1xf32, strided<[?, 1], offset: ?>>
            %45 = arith.extui %43 : vector<8xi8> to vector<8xi32>
            %46 = arith.andi %45, %cst_1 : vector<8xi32>
            %47 = arith.subi %46, %cst_0 : vector<8xi32>
            %48 = arith.sitofp %47 : vector<8xi32> to vector<8xf32>
            %49 = vector.broadcast %44 : f32 to vector<8xf32>
            %50 = arith.mulf %48, %49 : vector<8xf32>
            %51 = vector.fma %50, %15, %arg13 : vector<8xf32>
            %52 = vector.transfer_read %alloc_5[%arg4, %c1, %arg9], %cst_3 {in_bounds = [true]} : memref<?x2x16xf32>, vector<8xf32>
            %53 = arith.shrui %18, %cst : vector<8xi32>
            %54 = arith.andi %53, %cst_1 : vector<8xi32>
            %55 = arith.subi %54, %cst_0 : vector<8xi32>
            %56 = arith.sitofp %55 : vector<8xi32> to vector<8xf32>
            %57 = arith.mulf %56, %22 : vector<8xf32>
            %58 = vector.fma %57, %52, %24 : vector<8xf32>
            %59 = arith.shrui %27, %cst : vector<8xi32>
            %60 = arith.andi %59, %cst_1 : vector<8xi32>
            %61 = arith.subi %60, %cst_0 : vector<8xi32>
            %62 = arith.sitofp %61 : vector<8xi32> to vector<8xf32>
            %63 = arith.mulf %62, %31 : vector<8xf32>
            %64 = vector.fma %63, %52, %33 : vector<8xf32>
            %65 = arith.shrui %36, %cst : vector<8xi32>
            %66 = arith.andi %65, %cst_1 : vector<8xi32>
            %67 = arith.subi %66, %cst_0 : vector<8xi32>
            %68 = arith.sitofp %67 : vector<8xi32> to vector<8xf32>
            %69 = arith.mulf %68, %40 : vector<8xf32>
            %70 = vector.fma %69, %52, %42 : vector<8xf32>
            %71 = arith.shrui %45, %cst : vector<8xi32>
            %72 = arith.andi %71, %cst_1 : vector<8xi32>
            %73 = arith.subi %72, %cst_0 : vector<8xi32>
            %74 = arith.sitofp %73 : vector<8xi32> to vector<8xf32>
            %75 = arith.mulf %74, %49 : vector<8xf32>
            %76 = vector.fma %75, %52, %51 : vector<8xf32>
            scf.yield %58, %64, %70, %76 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
          }
          scf.yield %14#0, %14#1, %14#2, %14#3 : vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>
        }
        %6 = memref.load %subview_9[%c0] : memref<?xf32, strided<[1], offset: ?>>
        %7 = vector.reduction <add>, %5#0, %6 fastmath<reassoc> : vector<8xf32> into f32
        %8 = memref.load %subview_9[%2] : memref<?xf32, strided<[1], offset: ?>>
        %9 = vector.reduction <add>, %5#1, %8 fastmath<reassoc> : vector<8xf32> into f32
        %10 = memref.load %subview_9[%3] : memref<?xf32, strided<[1], offset: ?>>
        %11 = vector.reduction <add>, %5#2, %10 fastmath<reassoc> : vector<8xf32> into f32
        %12 = memref.load %subview_9[%4] : memref<?xf32, strided<[1], offset: ?>>
        %13 = vector.reduction <add>, %5#3, %12 fastmath<reassoc> : vector<8xf32> into f32
        memref.store %7, %subview_9[%c0] : memref<?xf32, strided<[1], offset: ?>>
        memref.store %9, %subview_9[%2] : memref<?xf32, strided<[1], offset: ?>>
        memref.store %11, %subview_9[%3] : memref<?xf32, strided<[1], offset: ?>>
        memref.store %13, %subview_9[%4] : memref<?xf32, strided<[1], offset: ?>>
      }
    }
    memref.dealloc %alloc_5 : memref<?x2x16xf32>
    return %alloc : memref<?xf32>
  }
}
