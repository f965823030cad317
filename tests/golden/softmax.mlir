// Written by `make golden`: schedules/softmax.sched on kernels/softmax.mlir for cpu
#map = affine_map<()[s0, s1] -> (s1 * 32, s0)>
#map1 = affine_map<()[s0] -> (0, s0)>
#map2 = affine_map<()[s0] -> (s0 - 1)>
#map3 = affine_map<()[s0] -> (s0 + 30)>
#map4 = affine_map<()[s0] -> (1, s0)>
#map5 = affine_map<(d0)[s0] -> (-d0 + s0, 32)>
#map6 = affine_map<(d0, d1) -> (8, d0 - d1)>
module {
  func.func @softmax(%arg0: memref<?x?xf32>) -> memref<?x?xf32> {
    %c4 = arith.constant 4 : index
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
    %0 = arith.cmpi sgt, %dim, %c0 : index
    %1 = arith.select %0, %dim, %c0 : index
    %2 = arith.divui %dim_2, %c32 : index
    %3 = arith.cmpi sgt, %dim_2, %c0 : index
    %4 = arith.select %3, %2, %c0 : index
    %5 = affine.min #map()[%dim_2, %4]
    %6 = affine.max #map1()[%5]
    %7 = affine.apply #map2()[%6]
    %8 = affine.apply #map3()[%6]
    %9 = arith.divui %8, %c16 : index
    %10 = affine.max #map4()[%9]
    %11 = affine.min #map4()[%6]
    %12 = arith.cmpi sgt, %11, %c0 : index
    %13 = arith.muli %4, %c32 : index
    %alloc_3 = memref.alloc() {alignment = 64 : i64} : memref<1xf32>
    %alloc_4 = memref.alloc(%dim_2) {alignment = 64 : i64} : memref<1x?xf32>
    %alloc_5 = memref.alloc() {alignment = 64 : i64} : memref<1xf32>
    %14 = arith.subi %dim_2, %c1 : index
    %15 = arith.divui %14, %c32 : index
    %16 = arith.addi %15, %c1 : index
    %17 = arith.select %3, %16, %c0 : index
    %18 = arith.maxui %17, %c1 : index
    %19 = arith.subi %18, %c1 : index
    scf.for %arg1 = %c0 to %dim step %c1 {
      %20 = arith.addi %arg1, %c1 : index
      %21 = arith.cmpi ult, %20, %1 : index
      %22 = arith.select %21, %20, %arg1 : index
      %subview = memref.subview %arg0[%22, 0] [1, %6] [1, 1] : memref<?x?xf32> to memref<1x?xf32, strided<[?, 1], offset: ?>>
      %23 = arith.andi %21, %12 : i1
      %24 = arith.select %23, %10, %c0 : index
      %subview_6 = memref.subview %alloc[%arg1, 0] [1, %dim_2] [1, 1] : memref<?x?xf32> to memref<1x?xf32, strided<[?, 1], offset: ?>>
      linalg.fill ins(%cst_0 : f32) outs(%alloc_3 : memref<1xf32>)
      %subview_7 = memref.subview %arg0[%arg1, 0] [1, %dim_2] [1, 1] : memref<?x?xf32> to memref<1x?xf32, strided<[?, 1], offset: ?>>
      linalg.fill ins(%cst_1 : f32) outs(%alloc_5 : memref<1xf32>)
      %25 = memref.load %alloc_5[%c0] : memref<1xf32>
      %26 = vector.broadcast %25 : f32 to vector<32xf32>
      %27 = scf.for %arg2 = %c0 to %13 step %c32 iter_args(%arg3 = %26) -> (vector<32xf32>) {
        %subview_8 = memref.subview %subview_7[0, %arg2] [1, 32] [1, 1] : memref<1x?xf32, strided<[?, 1], offset: ?>> to memref<1x32xf32, strided<[?, 1], offset: ?>>
        %34 = vector.transfer_read %subview_8[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<1x32xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
        %35 = arith.maxnumf %34, %arg3 : vector<32xf32>
        scf.yield %35 : vector<32xf32>
      }
      %28 = vector.reduction <maxnumf>, %27, %25 fastmath<reassoc> : vector<32xf32> into f32
      memref.store %28, %alloc_5[%c0] : memref<1xf32>
      scf.for %arg2 = %13 to %dim_2 step %c32 {
        %34 = affine.min #map5(%arg2)[%dim_2]
        %subview_8 = memref.subview %subview_7[0, %arg2] [1, %34] [1, 1] : memref<1x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
        %35 = arith.cmpi eq, %34, %c32 : index
        scf.if %35 {
          %36 = memref.load %alloc_5[%c0] : memref<1xf32>
          %37 = vector.broadcast %36 : f32 to vector<32xf32>
          %38 = vector.transfer_read %subview_8[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
          %39 = arith.maxnumf %38, %37 : vector<32xf32>
          %40 = vector.reduction <maxnumf>, %39, %36 fastmath<reassoc> : vector<32xf32> into f32
          memref.store %40, %alloc_5[%c0] : memref<1xf32>
        } else {
          %36 = vector.create_mask %34 : vector<32xi1>
          %37 = memref.load %alloc_5[%c0] : memref<1xf32>
          %38 = vector.broadcast %37 : f32 to vector<32xf32>
          %39 = vector.transfer_read %subview_8[%c0, %c0], %cst_0, %36 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
          %40 = arith.maxnumf %39, %38 : vector<32xf32>
          %41 = arith.select %36, %40, %38 : vector<32xi1>, vector<32xf32>
          %42 = vector.reduction <maxnumf>, %41, %37 fastmath<reassoc> : vector<32xf32> into f32
          memref.store %42, %alloc_5[%c0] : memref<1xf32>
        }
      }
      %29 = arith.addi %24, %19 : index
      %30 = arith.divui %29, %18 : index
      scf.for %arg2 = %c0 to %dim_2 step %c32 {
        %34 = arith.divui %arg2, %c32 : index
        %35 = arith.muli %34, %30 : index
        %36 = arith.minui %35, %24 : index
        %37 = arith.addi %36, %30 : index
        %38 = arith.minui %37, %24 : index
        %39 = affine.min #map5(%arg2)[%dim_2]
        %subview_8 = memref.subview %subview_7[0, %arg2] [1, %39] [1, 1] : memref<1x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %alloc_4[0, %arg2] [1, %39] [1, 1] : memref<1x?xf32> to memref<1x?xf32, strided<[?, 1], offset: ?>>
        %40 = arith.cmpi eq, %39, %c32 : index
        scf.if %40 {
          scf.for %arg3 = %36 to %38 step %c1 {
            %46 = arith.remui %arg3, %10 : index
            %47 = arith.divui %arg3, %10 : index
            %48 = arith.muli %46, %c16 : index
            %49 = arith.minui %48, %7 : index
            memref.prefetch %subview[%47, %49], read, locality<2>, data : memref<1x?xf32, strided<[?, 1], offset: ?>>
          }
          %41 = vector.transfer_read %subview_8[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
          %42 = memref.load %alloc_5[%c0] : memref<1xf32>
          %43 = vector.broadcast %42 : f32 to vector<32xf32>
          %44 = arith.subf %41, %43 : vector<32xf32>
          %45 = math.exp %44 : vector<32xf32>
          vector.transfer_write %45, %subview_9[%c0, %c0] {in_bounds = [true]} : vector<32xf32>, memref<1x?xf32, strided<[?, 1], offset: ?>>
        } else {
          %41 = arith.subi %39, %c1 : index
          %42 = arith.divui %41, %c8 : index
          %43 = arith.addi %42, %c1 : index
          %44 = arith.cmpi sgt, %39, %c0 : index
          %45 = arith.select %44, %43, %c0 : index
          %46 = arith.maxui %45, %c1 : index
          %47 = arith.cmpi ult, %36, %38 : index
          %48 = arith.select %47, %36, %c0 : index
          %49 = arith.remui %48, %10 : index
          %50 = arith.divui %48, %10 : index
          %51 = arith.subi %38, %36 : index
          %52 = arith.minui %51, %46 : index
          %53 = arith.subi %10, %49 : index
          %54 = arith.minui %52, %53 : index
          %55 = arith.muli %49, %c16 : index
          %56 = arith.minui %55, %7 : index
          %57 = arith.addi %49, %54 : index
          %58 = arith.muli %57, %c16 : index
          %59 = arith.minui %58, %7 : index
          %60 = arith.subi %59, %56 : index
          %61 = arith.muli %60, %c4 : index
          %62 = arith.divui %61, %46 : index
          %63 = arith.addi %36, %54 : index
          scf.for %arg3 = %63 to %38 step %c1 {
            %64 = arith.remui %arg3, %10 : index
            %65 = arith.divui %arg3, %10 : index
            %66 = arith.muli %64, %c16 : index
            %67 = arith.minui %66, %7 : index
            memref.prefetch %subview[%65, %67], read, locality<2>, data : memref<1x?xf32, strided<[?, 1], offset: ?>>
          }
          scf.for %arg3 = %c0 to %39 step %c8 {
            %64 = arith.divui %arg3, %c8 : index
            %65 = arith.muli %64, %62 : index
            %66 = arith.divui %65, %c4 : index
            %67 = arith.addi %56, %66 : index
            memref.prefetch %subview[%50, %67], read, locality<2>, data : memref<1x?xf32, strided<[?, 1], offset: ?>>
            %68 = affine.min #map6(%39, %arg3)
            %69 = vector.create_mask %68 : vector<8xi1>
            %70 = vector.transfer_read %subview_8[%c0, %arg3], %cst_0, %69 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %71 = memref.load %alloc_5[%c0] : memref<1xf32>
            %72 = vector.broadcast %71 : f32 to vector<8xf32>
            %73 = arith.subf %70, %72 : vector<8xf32>
            %74 = math.exp %73 : vector<8xf32>
            vector.transfer_write %74, %subview_9[%c0, %arg3], %69 {in_bounds = [true]} : vector<8xf32>, memref<1x?xf32, strided<[?, 1], offset: ?>>
          }
        }
      }
      %31 = scf.for %arg2 = %c0 to %13 step %c32 iter_args(%arg3 = %cst) -> (vector<32xf32>) {
        %subview_8 = memref.subview %alloc_4[0, %arg2] [1, 32] [1, 1] : memref<1x?xf32> to memref<1x32xf32, strided<[?, 1], offset: ?>>
        %34 = vector.transfer_read %subview_8[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<1x32xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
        %35 = arith.addf %34, %arg3 : vector<32xf32>
        scf.yield %35 : vector<32xf32>
      }
      %32 = memref.load %alloc_3[%c0] : memref<1xf32>
      %33 = vector.reduction <add>, %31, %32 fastmath<reassoc> : vector<32xf32> into f32
      memref.store %33, %alloc_3[%c0] : memref<1xf32>
      scf.for %arg2 = %13 to %dim_2 step %c32 {
        %34 = affine.min #map5(%arg2)[%dim_2]
        %subview_8 = memref.subview %alloc_4[0, %arg2] [1, %34] [1, 1] : memref<1x?xf32> to memref<1x?xf32, strided<[?, 1], offset: ?>>
        %35 = arith.cmpi eq, %34, %c32 : index
        scf.if %35 {
          %36 = vector.transfer_read %subview_8[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
          %37 = memref.load %alloc_3[%c0] : memref<1xf32>
          %38 = vector.reduction <add>, %36, %37 fastmath<reassoc> : vector<32xf32> into f32
          memref.store %38, %alloc_3[%c0] : memref<1xf32>
        } else {
          %36 = vector.create_mask %34 : vector<32xi1>
          %37 = vector.transfer_read %subview_8[%c0, %c0], %cst_0, %36 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
          %38 = arith.select %36, %37, %cst : vector<32xi1>, vector<32xf32>
          %39 = memref.load %alloc_3[%c0] : memref<1xf32>
          %40 = vector.reduction <add>, %38, %39 fastmath<reassoc> : vector<32xf32> into f32
          memref.store %40, %alloc_3[%c0] : memref<1xf32>
        }
      }
      scf.for %arg2 = %c0 to %dim_2 step %c32 {
        %34 = affine.min #map5(%arg2)[%dim_2]
        %subview_8 = memref.subview %alloc_4[0, %arg2] [1, %34] [1, 1] : memref<1x?xf32> to memref<1x?xf32, strided<[?, 1], offset: ?>>
        %subview_9 = memref.subview %subview_6[0, %arg2] [1, %34] [1, 1] : memref<1x?xf32, strided<[?, 1], offset: ?>> to memref<1x?xf32, strided<[?, 1], offset: ?>>
        %35 = arith.cmpi eq, %34, %c32 : index
        scf.if %35 {
          %36 = vector.transfer_read %subview_8[%c0, %c0], %cst_0 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<32xf32>
          %37 = memref.load %alloc_3[%c0] : memref<1xf32>
          %38 = vector.broadcast %37 : f32 to vector<32xf32>
          %39 = arith.divf %36, %38 : vector<32xf32>
          vector.transfer_write %39, %subview_9[%c0, %c0] {in_bounds = [true]} : vector<32xf32>, memref<1x?xf32, strided<[?, 1], offset: ?>>
        } else {
          scf.for %arg3 = %c0 to %34 step %c8 {
            %36 = affine.min #map6(%34, %arg3)
            %37 = vector.create_mask %36 : vector<8xi1>
            %38 = vector.transfer_read %subview_8[%c0, %arg3], %cst_0, %37 {in_bounds = [true]} : memref<1x?xf32, strided<[?, 1], offset: ?>>, vector<8xf32>
            %39 = memref.load %alloc_3[%c0] : memref<1xf32>
            %40 = vector.broadcast %39 : f32 to vector<8xf32>
            %41 = arith.divf %38, %40 : vector<8xf32>
            vector.transfer_write %41, %subview_9[%c0, %arg3], %37 {in_bounds = [true]} : vector<8xf32>, memref<1x?xf32, strided<[?, 1], offset: ?>>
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
