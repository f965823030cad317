// Written by `make golden`: schedules/softmax.sched on kernels/softmax.mlir for cpu
#map = affine_map<()[s0] -> (s0 - 1)>
#map1 = affine_map<()[s0] -> (1, s0)>
#map2 = affine_map<(d0)[s0] -> (-d0 + s0, 32)>
#map3 = affine_map<(d0, d1) -> (8, d0 - d1)>
module {
  func.func @softmax(%arg0: memref<?x?xf32>) -> memref<?x?xf32> {
    %c4 = arith.constant 4 : index
    %c2 = arith.constant 2 : index
    %c16 = arith.constant 16 : index
    %cst = arith.constant dense<-0.000000e+00> : vector<32xf32>
    %c8 = arith.constant 8 : index
    %c32 = arith.constant 32 : index
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant 0xFFC00000 : f32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %dim_2 = memref.dim %arg0, %c1 : memref<?x?xf32>
    %alloc = memref.alloc(%dim, %dim_2) {alignment = 64 : i64} : memref<?x?xf32>
    %0 = arith.divui %dim_2, %c32 : index
    %1 = arith.muli %0, %c32 : index
    %2 = affine.apply #map()[%1]
    %3 = arith.muli %0, %c2 : index
    %4 = arith.addi %3, %c1 : index
    %5 = affine.min #map1()[%1]
    %6 = arith.cmpi sgt, %5, %c0 : index
    %alloc_3 = memref.alloc() {alignment = 64 : i64} : memref<1xf32>
    %alloc_4 = memref.alloc(%dim_2) {alignment = 64 : i64} : memref<1x?xf32>
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<1xf32>
    %7 = arith.ceildivui %dim_2, %c32 : index
    %8 = arith.maxui %7, %c1 : index
    %9 = arith.subi %8, %c1 : index
    scf.for %arg1 = %c0 to %dim step %c1 {
      %10 = arith.addi %arg1, %c1 : index
      %11 = arith.cmpi ult, %10, %dim : index
      %12 = arith.select %11, %10, %arg1 : index
      %subview = memref.subview %arg0[%12, 0] [1, %1] [1, 1] : memref<?x?xf32> to memref<1x?xf32, strided<[?, 1], offset: ?>>
      %13 = arith.andi %11, %6 : i1
      %14 = arith.select %13, %4, %c0 : index
      %subview_6 = memref.subview %alloc[%arg1, 0] [1, %dim_2] [1, 1] : memref<?x?xf32> to memref<1x?xf32, strided<[?, 1], offset: ?>>
      linalg.fill ins(%cst_0 : f32) outs(%alloc_3 : memref<1xf32>)
      %subview_7 = memref.subview %arg0[%arg1, 0] [1, %dim_2] [1, 1] : memref<?x?xf32> to memref<1x?xf32, strided<[?, 1], offset: ?>>
      linalg.fill ins(%cst_1 : f32) outs(%alloc_5 : memref<1xf32>)
      %15 = memref.load %alloc_5[%c0] : memref<1xf32>
      %16 = vector.broadcast %15 : f32 to vector<32xf32>
      %17 = scf.for %arg2 = %c0 to %1 step %c32 iter_args(%arg3 = %16) -> (vector<32xf32>) {
        %subview_8 = memref.subview %subview_7[0, %arg2] [1, 32] [1, 1] : memref<1x?xf32, strided<[?, 1], offset: ?>> to memref<1x32xf32, strided<[?, 1], offset: ?>>
        %24 = vector.transfer_read %subview_8[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<1x32xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
        %25 = arith.maxnumf %24, %arg3 : vector<32xf32>
        scf.yield %25 : vector<32xf32>
      }
      %18 = vector.reduction <maxnumf>, %17, %15 fastmath<reassoc> : vector<32xf32> into f32
      memref.store %18, %alloc_5[%c0] : memref<1xf32>
      scf.for %arg2 = %1 to %dim_2 step %c32 {
        %24 = arith.subi %dim_2, %arg2 : index
        %subview_8 = memref.subview %subview_7[0, %arg2] [1, %24] [1, 1] : memref<1x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
        %25 = vector.create_mask %24 : vector<32xi1>
        %26 = memref.load %alloc_5[%c0] : memref<1xf32>
        %27 = vector.broadcast %26 : f32 to vector<32xf32>
        %28 = vector.transfer_read %subview_8[%c0, %c0], %cst_0, %25 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
        %29 = arith.maxnumf %28, %27 : vector<32xf32>
        %30 = arith.select %25, %29, %27 : vector<32xi1>, vector<32xf32>
        %31 = vector.reduction <maxnumf>, %30, %26 fastmath<reassoc> : vector<32xf32> into f32
        memref.store %31, %alloc_5[%c0] : memref<1xf32>
      }
      %19 = arith.addi %14, %9 : index
      %20 = arith.divui %19, %8 : index
      scf.for %arg2 = %c0 to %dim_2 step %c32 {
        %24 = arith.divui %arg2, %c32 : index
        %25 = arith.muli %24, %20 : index
        %26 = arith.minui %25, %14 : index
        %27 = arith.addi %26, %20 : index
        %28 = arith.minui %27, %14 : index
        %29 = affine.min #map2(%arg2)[%dim_2]
        %subview_8 = memref.subview %subview_7[0, %arg2] [1, %29] [1, 1] : memref<1x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %alloc_4[0, %arg2] [1, %29] [1, 1] : memref<1x?xf32> to memref<1x?xf32, strided<[?, 1], offset: ?>>
        %30 = arith.cmpi eq, %29, %c32 : index
        scf.if %30 {
          scf.for %arg3 = %26 to %28 step %c1 {
            %36 = arith.muli %arg3, %c16 : index
            %37 = arith.minui %36, %2 : index
            memref.prefetch %subview[%c0, %37], read, locality<2>, data : memref<1x?xf32, strided<[?, 1], offset: ?>>
          }
          %31 = vector.transfer_read %subview_8[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
          %32 = memref.load %alloc_5[%c0] : memref<1xf32>
          %33 = vector.broadcast %32 : f32 to vector<32xf32>
          %34 = arith.subf %31, %33 : vector<32xf32>
          %35 = math.exp %34 : vector<32xf32>
          vector.transfer_write %35, %subview_9[%c0, %c0] {in_bounds = [true]} : vector<32xf32>, memref<1x?xf32, strided<[?, 1], offset: ?>>
        } else {
          %31 = arith.ceildivui %29, %c8 : index
          %32 = arith.cmpi ult, %26, %28 : index
          %33 = arith.select %32, %26, %c0 : index
          %34 = arith.remui %33, %4 : index
          %35 = arith.divui %33, %4 : index
          %36 = arith.subi %28, %26 : index
          %37 = arith.minui %36, %31 : index
          %38 = arith.subi %4, %34 : index
          %39 = arith.minui %37, %38 : index
          %40 = arith.muli %34, %c16 : index
          %41 = arith.minui %40, %2 : index
          %42 = arith.addi %34, %39 : index
          %43 = arith.muli %42, %c16 : index
          %44 = arith.minui %43, %2 : index
          %45 = arith.subi %44, %41 : index
          %46 = arith.muli %45, %c4 : index
          %47 = arith.divui %46, %31 : index
          %48 = arith.addi %26, %39 : index
          scf.for %arg3 = %48 to %28 step %c1 {
            %49 = arith.muli %arg3, %c16 : index
            %50 = arith.minui %49, %2 : index
            memref.prefetch %subview[%c0, %50], read, locality<2>, data : memref<1x?xf32, strided<[?, 1], offset: ?>>
          }
          scf.for %arg3 = %c0 to %29 step %c8 {
            %49 = arith.divui %arg3, %c8 : index
            %50 = arith.muli %49, %47 : index
            %51 = arith.divui %50, %c4 : index
            %52 = arith.addi %41, %51 : index
            memref.prefetch %subview[%35, %52], read, locality<2>, data : memref<1x?xf32, strided<[?, 1], offset: ?>>
            %53 = affine.min #map3(%29, %arg3)
            %54 = vector.create_mask %53 : vector<8xi1>
            %55 = vector.transfer_read %subview_8[%c0, %arg3], %cst_0, %54 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %56 = memref.load %alloc_5[%c0] : memref<1xf32>
            %57 = vector.broadcast %56 : f32 to vector<8xf32>
            %58 = arith.subf %55, %57 : vector<8xf32>
            %59 = math.exp %58 : vector<8xf32>
            vector.transfer_write %59, %subview_9[%c0, %arg3], %54 {in_bounds = [true]} : vector<8xf32>, memref<1x?xf32, strided<[?, 1], offset: ?>>
          }
        }
      }
      %21 = scf.for %arg2 = %c0 to %1 step %c32 iter_args(%arg3 = %cst) -> (vector<32xf32>) {
        %subview_8 = memref.subview %alloc_4[0, %arg2] [1, 32] [1, 1] : memref<1x?xf32> to memref<1x32xf32, strided<[?, 1], offset: ?>>
        %24 = vector.transfer_read %subview_8[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<1x32xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
        %25 = arith.addf %24, %arg3 : vector<32xf32>
        scf.yield %25 : vector<32xf32>
      }
      %22 = memref.load %alloc_3[%c0] : memref<1xf32>
      %23 = vector.reduction <add>, %21, %22 fastmath<reassoc> : vector<32xf32> into f32
      memref.store %23, %alloc_3[%c0] : memref<1xf32>
      scf.for %arg2 = %1 to %dim_2 step %c32 {
        %24 = arith.subi %dim_2, %arg2 : index
        %subview_8 = memref.subview %alloc_4[0, %arg2] [1, %24] [1, 1] : memref<1x?xf32> to memref<1x?xf32, strided<[?, 1], offset: ?>>
        %25 = vector.create_mask %24 : vector<32xi1>
        %26 = vector.transfer_read %subview_8[%c0, %c0], %cst_0, %25 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
        %27 = arith.select %25, %26, %cst : vector<32xi1>, vector<32xf32>
        %28 = memref.load %alloc_3[%c0] : memref<1xf32>
        %29 = vector.reduction <add>, %27, %28 fastmath<reassoc> : vector<32xf32> into f32
        memref.store %29, %alloc_3[%c0] : memref<1xf32>
      }
      scf.for %arg2 = %c0 to %dim_2 step %c32 {
        %24 = affine.min #map2(%arg2)[%dim_2]
        %subview_8 = memref.subview %alloc_4[0, %arg2] [1, %24] [1, 1] : memref<1x?xf32> to memref<1x?xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %subview_6[0, %arg2] [1, %24] [1, 1] : memref<1x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
        %25 = arith.cmpi eq, %24, %c32 : index
        scf.if %25 {
          %26 = vector.transfer_read %subview_8[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
          %27 = memref.load %alloc_3[%c0] : memref<1xf32>
          %28 = vector.broadcast %27 : f32 to vector<32xf32>
          %29 = arith.divf %26, %28 : vector<32xf32>
          vector.transfer_write %29, %subview_9[%c0, %c0] {in_bounds = [true]} : vector<32xf32>, memref<1x?xf32, strided<[?, 1], offset: ?>>
        } else {
          scf.for %arg3 = %c0 to %24 step %c8 {
            %26 = affine.min #map3(%24, %arg3)
            %27 = vector.create_mask %26 : vector<8xi1>
            %28 = vector.transfer_read %subview_8[%c0, %arg3], %cst_0, %27 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %29 = memref.load %alloc_3[%c0] : memref<1xf32>
            %30 = vector.broadcast %29 : f32 to vector<8xf32>
            %31 = arith.divf %28, %30 : vector<8xf32>
            vector.transfer_write %31, %subview_9[%c0, %arg3], %27 {in_bounds = [true]} : vector<8xf32>, memref<1x?xf32, strided<[?, 1], offset: ?>>
          }
        }
      }
    }
    memref.dealloc %alloc_5 : memref<1xf32>
    memref.dealloc %alloc_4 : memref<1x?xf32>
    memref.dealloc %alloc_3 : memref<1xf32>
    return %alloc : memref<?x?xf32>
  }
}
