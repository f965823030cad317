// Written by `make golden`: schedules/recurrence.sched on kernels/recurrence.mlir for cpu
module {
  func.func @recurrence(%arg0: memref<?x64x64xi16>, %arg1: memref<4x16xf32>, %arg2: memref<?x?x64xf32>, %arg3: memref<64xf32>) -> memref<64xf32> {
    %c257 = arith.constant 257 : index
    %c16383 = arith.constant 16383 : index
    %c-7 = arith.constant -7 : index
    %c16384 = arith.constant 16384 : index
    %cst = arith.constant dense<1.000000e+00> : vector<64xf32>
    %cst_0 = arith.constant dense<-1.000000e+00> : vector<64xf32>
    %cst_1 = arith.constant dense<3.125000e-02> : vector<64xf32>
    %cst_2 = arith.constant dense<-0.000000e+00> : vector<64xf32>
    %cst_3 = arith.constant dense<4> : vector<1xi16>
    %c7 = arith.constant 7 : index
    %c6 = arith.constant 6 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %c0_i16 = arith.constant 0 : i16
    %cst_4 = arith.constant 0.000000e+00 : f32
    %c64 = arith.constant 64 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %dim = memref.dim %arg0, %c0 : memref<?x64x64xi16>
    %dim_5 = memref.dim %arg2, %c1 : memref<?x?x64xf32>
    %0 = arith.cmpi sgt, %dim, %c0 : index
    %1 = arith.select %0, %dim, %c0 : index
    %2 = arith.remui %1, %c2 : index
    %3 = arith.subi %1, %2 : index
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<64xf32>
    memref.copy %arg3, %alloc : memref<64xf32> to memref<64xf32>
    %alloc_6 = memref.alloc() {alignment = 64 : i64} : memref<131072xi8>
    %alloc_7 = memref.alloc() {alignment = 64 : i64} : memref<131072xi8>
    %4 = arith.subi %3, %c1 : index
    %5 = arith.divui %4, %c2 : index
    %6 = arith.addi %5, %c1 : index
    %7 = arith.cmpi sgt, %3, %c0 : index
    %8 = arith.select %7, %6, %c0 : index
    %alloc_8 = memref.alloc() {alignment = 64 : i64} : memref<8xindex>
    scf.execute_region no_inline {
      %9 = func.call @transform_interp_thread_open() : () -> index
      scf.for %arg4 = %c-7 to %c0 step %c1 {
        %14 = arith.addi %arg4, %c7 : index
        %15 = arith.cmpi ult, %14, %8 : index
        scf.if %15 {
          %16 = scf.execute_region -> index no_inline {
            %18 = func.call @transform_interp_thread_hand_over(%9) : (index) -> index
            %19 = arith.muli %14, %c2 : index
            %subview = memref.subview %arg0[%19, 0, 0] [1, 64, 64] [1, 1, 1] : memref<?x64x64xi16> to memref<64x64xi16, strided<[64, 1], offset: ?>>
            %20 = arith.divui %19, %c2 : index
            %21 = arith.remui %20, %c8 : index
            %22 = arith.muli %21, %c16384 : index
            %view = memref.view %alloc_6[%22][] : memref<131072xi8> to memref<64x64xf32>
            scf.for %arg5 = %c0 to %c64 step %c1 {
              %subview_15 = memref.subview %subview[%arg5, 0] [1, 64] [1, 1] : memref<64x64xi16, strided<[64, 1], offset: ?>> to memref<1x64xi16, strided<[64, 1], offset: ?>>
              %subview_16 = memref.subview %view[%arg5, 0] [1, 64] [1, 1] : memref<64x64xf32> to memref<1x64xf32, strided<[64, 1], offset: ?>>
              scf.for %arg6 = %c0 to %c64 step %c1 {
                %subview_17 = memref.subview %subview_15[0, %arg6] [1, 1] [1, 1] : memref<1x64xi16, strided<[64, 1], offset: ?>> to memref<1x1xi16, strided<[64, 1], offset: ?>>
                %subview_18 = memref.subview %subview_16[0, %arg6] [1, 1] [1, 1] : memref<1x64xf32, strided<[64, 1], offset: ?>> to memref<1x1xf32, strided<[64, 1], offset: ?>>
                %24 = vector.transfer_read %subview_17[%c0, %c0], %c0_i16 {in_bounds = [true]} : memref<1x1xi16, strided<[64, 1], offset: ?>>, vector<1xi16>
                %25 = arith.trunci %24 : vector<1xi16> to vector<1xi4>
                %26 = arith.index_castui %25 : vector<1xi4> to vector<1xindex>
                %27 = vector.extract %26[0] : index from vector<1xindex>
                %28 = memref.load %arg1[%c0, %27] : memref<4x16xf32>
                %29 = vector.broadcast %28 : f32 to vector<1xf32>
                %30 = arith.shrui %24, %cst_3 : vector<1xi16>
                %31 = arith.trunci %30 : vector<1xi16> to vector<1xi4>
                %32 = arith.index_castui %31 : vector<1xi4> to vector<1xindex>
                %33 = vector.extract %32[0] : index from vector<1xindex>
                %34 = memref.load %arg1[%c1, %33] : memref<4x16xf32>
                %35 = vector.broadcast %34 : f32 to vector<1xf32>
                %36 = arith.shrui %30, %cst_3 : vector<1xi16>
                %37 = arith.trunci %36 : vector<1xi16> to vector<1xi4>
                %38 = arith.index_castui %37 : vector<1xi4> to vector<1xindex>
                %39 = vector.extract %38[0] : index from vector<1xindex>
                %40 = memref.load %arg1[%c2, %39] : memref<4x16xf32>
                %41 = vector.broadcast %40 : f32 to vector<1xf32>
                %42 = arith.shrui %36, %cst_3 : vector<1xi16>
                %43 = arith.trunci %42 : vector<1xi16> to vector<1xi4>
                %44 = arith.index_castui %43 : vector<1xi4> to vector<1xindex>
                %45 = vector.extract %44[0] : index from vector<1xindex>
                %46 = memref.load %arg1[%c3, %45] : memref<4x16xf32>
                %47 = vector.broadcast %46 : f32 to vector<1xf32>
                %48 = arith.addf %29, %35 : vector<1xf32>
                %49 = arith.addf %41, %47 : vector<1xf32>
                %50 = arith.addf %48, %49 : vector<1xf32>
                vector.transfer_write %50, %subview_18[%c0, %c0] {in_bounds = [true]} : vector<1xf32>, memref<1x1xf32, strided<[64, 1], offset: ?>>
              }
            }
            %23 = arith.addi %19, %c1 : index
            %subview_13 = memref.subview %arg0[%23, 0, 0] [1, 64, 64] [1, 1, 1] : memref<?x64x64xi16> to memref<64x64xi16, strided<[64, 1], offset: ?>>
            %view_14 = memref.view %alloc_7[%22][] : memref<131072xi8> to memref<64x64xf32>
            scf.for %arg5 = %c0 to %c64 step %c1 {
              %subview_15 = memref.subview %subview_13[%arg5, 0] [1, 64] [1, 1] : memref<64x64xi16, strided<[64, 1], offset: ?>> to memref<1x64xi16, strided<[64, 1], offset: ?>>
              %subview_16 = memref.subview %view_14[%arg5, 0] [1, 64] [1, 1] : memref<64x64xf32> to memref<1x64xf32, strided<[64, 1], offset: ?>>
              scf.for %arg6 = %c0 to %c64 step %c1 {
                %subview_17 = memref.subview %subview_15[0, %arg6] [1, 1] [1, 1] : memref<1x64xi16, strided<[64, 1], offset: ?>> to memref<1x1xi16, strided<[64, 1], offset: ?>>
                %subview_18 = memref.subview %subview_16[0, %arg6] [1, 1] [1, 1] : memref<1x64xf32, strided<[64, 1], offset: ?>> to memref<1x1xf32, strided<[64, 1], offset: ?>>
                %24 = vector.transfer_read %subview_17[%c0, %c0], %c0_i16 {in_bounds = [true]} : memref<1x1xi16, strided<[64, 1], offset: ?>>, vector<1xi16>
                %25 = arith.trunci %24 : vector<1xi16> to vector<1xi4>
                %26 = arith.index_castui %25 : vector<1xi4> to vector<1xindex>
                %27 = vector.extract %26[0] : index from vector<1xindex>
                %28 = memref.load %arg1[%c0, %27] : memref<4x16xf32>
                %29 = vector.broadcast %28 : f32 to vector<1xf32>
                %30 = arith.shrui %24, %cst_3 : vector<1xi16>
                %31 = arith.trunci %30 : vector<1xi16> to vector<1xi4>
                %32 = arith.index_castui %31 : vector<1xi4> to vector<1xindex>
                %33 = vector.extract %32[0] : index from vector<1xindex>
                %34 = memref.load %arg1[%c1, %33] : memref<4x16xf32>
                %35 = vector.broadcast %34 : f32 to vector<1xf32>
                %36 = arith.shrui %30, %cst_3 : vector<1xi16>
                %37 = arith.trunci %36 : vector<1xi16> to vector<1xi4>
                %38 = arith.index_castui %37 : vector<1xi4> to vector<1xindex>
                %39 = vector.extract %38[0] : index from vector<1xindex>
                %40 = memref.load %arg1[%c2, %39] : memref<4x16xf32>
                %41 = vector.broadcast %40 : f32 to vector<1xf32>
                %42 = arith.shrui %36, %cst_3 : vector<1xi16>
                %43 = arith.trunci %42 : vector<1xi16> to vector<1xi4>
                %44 = arith.index_castui %43 : vector<1xi4> to vector<1xindex>
                %45 = vector.extract %44[0] : index from vector<1xindex>
                %46 = memref.load %arg1[%c3, %45] : memref<4x16xf32>
                %47 = vector.broadcast %46 : f32 to vector<1xf32>
                %48 = arith.addf %29, %35 : vector<1xf32>
                %49 = arith.addf %41, %47 : vector<1xf32>
                %50 = arith.addf %48, %49 : vector<1xf32>
                vector.transfer_write %50, %subview_18[%c0, %c0] {in_bounds = [true]} : vector<1xf32>, memref<1x1xf32, strided<[64, 1], offset: ?>>
              }
            }
            scf.yield %18 : index
          }
          %17 = arith.remui %14, %c8 : index
          memref.store %16, %alloc_8[%17] : memref<8xindex>
        }
      }
      %alloc_11 = memref.alloc() {alignment = 64 : i64} : memref<64xf32>
      %alloc_12 = memref.alloc() {alignment = 64 : i64} : memref<64xf32>
      %10 = arith.cmpi sgt, %dim_5, %c0 : index
      %11 = arith.select %10, %dim_5, %c0 : index
      %12 = arith.maxui %11, %c1 : index
      %13 = arith.subi %12, %c1 : index
      scf.for %arg4 = %c0 to %3 step %c2 {
        %14 = arith.divui %arg4, %c2 : index
        %15 = arith.addi %14, %c7 : index
        %16 = arith.cmpi ult, %15, %8 : index
        scf.if %16 {
          %28 = scf.execute_region -> index no_inline {
            %30 = func.call @transform_interp_thread_hand_over(%9) : (index) -> index
            %31 = arith.muli %15, %c2 : index
            %subview_15 = memref.subview %arg0[%31, 0, 0] [1, 64, 64] [1, 1, 1] : memref<?x64x64xi16> to memref<64x64xi16, strided<[64, 1], offset: ?>>
            %32 = arith.divui %31, %c2 : index
            %33 = arith.remui %32, %c8 : index
            %34 = arith.muli %33, %c16384 : index
            %view_16 = memref.view %alloc_6[%34][] : memref<131072xi8> to memref<64x64xf32>
            scf.for %arg5 = %c0 to %c64 step %c1 {
              %subview_19 = memref.subview %subview_15[%arg5, 0] [1, 64] [1, 1] : memref<64x64xi16, strided<[64, 1], offset: ?>> to memref<1x64xi16, strided<[64, 1], offset: ?>>
              %subview_20 = memref.subview %view_16[%arg5, 0] [1, 64] [1, 1] : memref<64x64xf32> to memref<1x64xf32, strided<[64, 1], offset: ?>>
              scf.for %arg6 = %c0 to %c64 step %c1 {
                %subview_21 = memref.subview %subview_19[0, %arg6] [1, 1] [1, 1] : memref<1x64xi16, strided<[64, 1], offset: ?>> to memref<1x1xi16, strided<[64, 1], offset: ?>>
                %subview_22 = memref.subview %subview_20[0, %arg6] [1, 1] [1, 1] : memref<1x64xf32, strided<[64, 1], offset: ?>> to memref<1x1xf32, strided<[64, 1], offset: ?>>
                %36 = vector.transfer_read %subview_21[%c0, %c0], %c0_i16 {in_bounds = [true]} : memref<1x1xi16, strided<[64, 1], offset: ?>>, vector<1xi16>
                %37 = arith.trunci %36 : vector<1xi16> to vector<1xi4>
                %38 = arith.index_castui %37 : vector<1xi4> to vector<1xindex>
                %39 = vector.extract %38[0] : index from vector<1xindex>
                %40 = memref.load %arg1[%c0, %39] : memref<4x16xf32>
                %41 = vector.broadcast %40 : f32 to vector<1xf32>
                %42 = arith.shrui %36, %cst_3 : vector<1xi16>
                %43 = arith.trunci %42 : vector<1xi16> to vector<1xi4>
                %44 = arith.index_castui %43 : vector<1xi4> to vector<1xindex>
                %45 = vector.extract %44[0] : index from vector<1xindex>
                %46 = memref.load %arg1[%c1, %45] : memref<4x16xf32>
                %47 = vector.broadcast %46 : f32 to vector<1xf32>
                %48 = arith.shrui %42, %cst_3 : vector<1xi16>
                %49 = arith.trunci %48 : vector<1xi16> to vector<1xi4>
                %50 = arith.index_castui %49 : vector<1xi4> to vector<1xindex>
                %51 = vector.extract %50[0] : index from vector<1xindex>
                %52 = memref.load %arg1[%c2, %51] : memref<4x16xf32>
                %53 = vector.broadcast %52 : f32 to vector<1xf32>
                %54 = arith.shrui %48, %cst_3 : vector<1xi16>
                %55 = arith.trunci %54 : vector<1xi16> to vector<1xi4>
                %56 = arith.index_castui %55 : vector<1xi4> to vector<1xindex>
                %57 = vector.extract %56[0] : index from vector<1xindex>
                %58 = memref.load %arg1[%c3, %57] : memref<4x16xf32>
                %59 = vector.broadcast %58 : f32 to vector<1xf32>
                %60 = arith.addf %41, %47 : vector<1xf32>
                %61 = arith.addf %53, %59 : vector<1xf32>
                %62 = arith.addf %60, %61 : vector<1xf32>
                vector.transfer_write %62, %subview_22[%c0, %c0] {in_bounds = [true]} : vector<1xf32>, memref<1x1xf32, strided<[64, 1], offset: ?>>
              }
            }
            %35 = arith.addi %31, %c1 : index
            %subview_17 = memref.subview %arg0[%35, 0, 0] [1, 64, 64] [1, 1, 1] : memref<?x64x64xi16> to memref<64x64xi16, strided<[64, 1], offset: ?>>
            %view_18 = memref.view %alloc_7[%34][] : memref<131072xi8> to memref<64x64xf32>
            scf.for %arg5 = %c0 to %c64 step %c1 {
              %subview_19 = memref.subview %subview_17[%arg5, 0] [1, 64] [1, 1] : memref<64x64xi16, strided<[64, 1], offset: ?>> to memref<1x64xi16, strided<[64, 1], offset: ?>>
              %subview_20 = memref.subview %view_18[%arg5, 0] [1, 64] [1, 1] : memref<64x64xf32> to memref<1x64xf32, strided<[64, 1], offset: ?>>
              scf.for %arg6 = %c0 to %c64 step %c1 {
                %subview_21 = memref.subview %subview_19[0, %arg6] [1, 1] [1, 1] : memref<1x64xi16, strided<[64, 1], offset: ?>> to memref<1x1xi16, strided<[64, 1], offset: ?>>
                %subview_22 = memref.subview %subview_20[0, %arg6] [1, 1] [1, 1] : memref<1x64xf32, strided<[64, 1], offset: ?>> to memref<1x1xf32, strided<[64, 1], offset: ?>>
                %36 = vector.transfer_read %subview_21[%c0, %c0], %c0_i16 {in_bounds = [true]} : memref<1x1xi16, strided<[64, 1], offset: ?>>, vector<1xi16>
                %37 = arith.trunci %36 : vector<1xi16> to vector<1xi4>
                %38 = arith.index_castui %37 : vector<1xi4> to vector<1xindex>
                %39 = vector.extract %38[0] : index from vector<1xindex>
                %40 = memref.load %arg1[%c0, %39] : memref<4x16xf32>
                %41 = vector.broadcast %40 : f32 to vector<1xf32>
                %42 = arith.shrui %36, %cst_3 : vector<1xi16>
                %43 = arith.trunci %42 : vector<1xi16> to vector<1xi4>
                %44 = arith.index_castui %43 : vector<1xi4> to vector<1xindex>
                %45 = vector.extract %44[0] : index from vector<1xindex>
                %46 = memref.load %arg1[%c1, %45] : memref<4x16xf32>
                %47 = vector.broadcast %46 : f32 to vector<1xf32>
                %48 = arith.shrui %42, %cst_3 : vector<1xi16>
                %49 = arith.trunci %48 : vector<1xi16> to vector<1xi4>
                %50 = arith.index_castui %49 : vector<1xi4> to vector<1xindex>
                %51 = vector.extract %50[0] : index from vector<1xindex>
                %52 = memref.load %arg1[%c2, %51] : memref<4x16xf32>
                %53 = vector.broadcast %52 : f32 to vector<1xf32>
                %54 = arith.shrui %48, %cst_3 : vector<1xi16>
                %55 = arith.trunci %54 : vector<1xi16> to vector<1xi4>
                %56 = arith.index_castui %55 : vector<1xi4> to vector<1xindex>
                %57 = vector.extract %56[0] : index from vector<1xindex>
                %58 = memref.load %arg1[%c3, %57] : memref<4x16xf32>
                %59 = vector.broadcast %58 : f32 to vector<1xf32>
                %60 = arith.addf %41, %47 : vector<1xf32>
                %61 = arith.addf %53, %59 : vector<1xf32>
                %62 = arith.addf %60, %61 : vector<1xf32>
                vector.transfer_write %62, %subview_22[%c0, %c0] {in_bounds = [true]} : vector<1xf32>, memref<1x1xf32, strided<[64, 1], offset: ?>>
              }
            }
            scf.yield %30 : index
          }
          %29 = arith.remui %15, %c8 : index
          memref.store %28, %alloc_8[%29] : memref<8xindex>
        }
        %17 = arith.remui %14, %c8 : index
        %18 = memref.load %alloc_8[%17] : memref<8xindex>
        func.call @transform_interp_thread_wait(%9, %18) : (index, index) -> ()
        %19 = arith.addi %14, %c1 : index
        %20 = arith.remui %19, %c8 : index
        %21 = arith.muli %20, %c16384 : index
        %subview = memref.subview %alloc_6[%21] [16384] [1] : memref<131072xi8> to memref<16384xi8, strided<[1], offset: ?>>
        %22 = arith.cmpi ult, %19, %8 : index
        %23 = arith.select %22, %c257, %c0 : index
        %subview_13 = memref.subview %alloc_7[%21] [16384] [1] : memref<131072xi8> to memref<16384xi8, strided<[1], offset: ?>>
        %24 = arith.muli %17, %c16384 : index
        %view = memref.view %alloc_6[%24][] : memref<131072xi8> to memref<64x64xf32>
        %25 = arith.addi %23, %13 : index
        %26 = arith.divui %25, %12 : index
        scf.for %arg5 = %c0 to %dim_5 step %c1 {
          %28 = arith.muli %arg5, %26 : index
          %29 = arith.minui %28, %23 : index
          %30 = arith.addi %29, %26 : index
          %31 = arith.minui %30, %23 : index
          %subview_15 = memref.subview %arg2[%arg4, %arg5, 0] [1, 1, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<64xf32, strided<[1], offset: ?>>
          linalg.copy ins(%subview_15 : memref<64xf32, strided<[1], offset: ?>>) outs(%alloc_11 : memref<64xf32>)
          %32 = arith.cmpi ult, %29, %31 : index
          %33 = arith.select %32, %29, %c0 : index
          %34 = arith.subi %31, %29 : index
          %35 = arith.minui %34, %c8 : index
          %36 = arith.subi %c257, %33 : index
          %37 = arith.minui %35, %36 : index
          %38 = arith.muli %33, %c64 : index
          %39 = arith.minui %38, %c16383 : index
          %40 = arith.addi %33, %37 : index
          %41 = arith.muli %40, %c64 : index
          %42 = arith.minui %41, %c16383 : index
          %43 = arith.subi %42, %39 : index
          %44 = arith.divui %43, %c8 : index
          %45 = arith.addi %29, %37 : index
          scf.for %arg6 = %45 to %31 step %c1 {
            %52 = arith.muli %arg6, %c64 : index
            %53 = arith.minui %52, %c16383 : index
            memref.prefetch %subview[%53], read, locality<2>, data : memref<16384xi8, strided<[1], offset: ?>>
          }
          scf.for %arg6 = %45 to %31 step %c1 {
            %52 = arith.muli %arg6, %c64 : index
            %53 = arith.minui %52, %c16383 : index
            memref.prefetch %subview_13[%53], read, locality<2>, data : memref<16384xi8, strided<[1], offset: ?>>
          }
          %46 = scf.for %arg6 = %c0 to %c64 step %c8 iter_args(%arg7 = %cst_2) -> (vector<64xf32>) {
            %52 = arith.divui %arg6, %c8 : index
            %53 = arith.muli %52, %44 : index
            %54 = arith.addi %39, %53 : index
            memref.prefetch %subview_13[%54], read, locality<2>, data : memref<16384xi8, strided<[1], offset: ?>>
            memref.prefetch %subview[%54], read, locality<2>, data : memref<16384xi8, strided<[1], offset: ?>>
            %subview_16 = memref.subview %alloc[%arg6] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: ?>>
            %subview_17 = memref.subview %view[%arg6, 0] [8, 64] [1, 1] : memref<64x64xf32> to memref<8x64xf32, strided<[64, 1], offset: ?>>
            %55 = memref.load %subview_16[%c0] : memref<8xf32, strided<[1], offset: ?>>
            %56 = vector.transfer_read %subview_17[%c0, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %57 = vector.broadcast %55 : f32 to vector<64xf32>
            %58 = vector.fma %57, %56, %arg7 : vector<64xf32>
            %59 = memref.load %subview_16[%c1] : memref<8xf32, strided<[1], offset: ?>>
            %60 = vector.transfer_read %subview_17[%c1, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %61 = vector.broadcast %59 : f32 to vector<64xf32>
            %62 = vector.fma %61, %60, %58 : vector<64xf32>
            %63 = memref.load %subview_16[%c2] : memref<8xf32, strided<[1], offset: ?>>
            %64 = vector.transfer_read %subview_17[%c2, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %65 = vector.broadcast %63 : f32 to vector<64xf32>
            %66 = vector.fma %65, %64, %62 : vector<64xf32>
            %67 = memref.load %subview_16[%c3] : memref<8xf32, strided<[1], offset: ?>>
            %68 = vector.transfer_read %subview_17[%c3, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %69 = vector.broadcast %67 : f32 to vector<64xf32>
            %70 = vector.fma %69, %68, %66 : vector<64xf32>
            %71 = memref.load %subview_16[%c4] : memref<8xf32, strided<[1], offset: ?>>
            %72 = vector.transfer_read %subview_17[%c4, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %73 = vector.broadcast %71 : f32 to vector<64xf32>
            %74 = vector.fma %73, %72, %70 : vector<64xf32>
            %75 = memref.load %subview_16[%c5] : memref<8xf32, strided<[1], offset: ?>>
            %76 = vector.transfer_read %subview_17[%c5, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %77 = vector.broadcast %75 : f32 to vector<64xf32>
            %78 = vector.fma %77, %76, %74 : vector<64xf32>
            %79 = memref.load %subview_16[%c6] : memref<8xf32, strided<[1], offset: ?>>
            %80 = vector.transfer_read %subview_17[%c6, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %81 = vector.broadcast %79 : f32 to vector<64xf32>
            %82 = vector.fma %81, %80, %78 : vector<64xf32>
            %83 = memref.load %subview_16[%c7] : memref<8xf32, strided<[1], offset: ?>>
            %84 = vector.transfer_read %subview_17[%c7, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %85 = vector.broadcast %83 : f32 to vector<64xf32>
            %86 = vector.fma %85, %84, %82 : vector<64xf32>
            scf.yield %86 : vector<64xf32>
          }
          %47 = vector.transfer_read %alloc_11[%c0], %cst_4 {in_bounds = [true]} : memref<64xf32>, vector<64xf32>
          %48 = arith.addf %47, %46 : vector<64xf32>
          %49 = arith.mulf %48, %cst_1 : vector<64xf32>
          %50 = arith.maximumf %49, %cst_0 : vector<64xf32>
          %51 = arith.minimumf %50, %cst : vector<64xf32>
          vector.transfer_write %51, %alloc[%c0] {in_bounds = [true]} : vector<64xf32>, memref<64xf32>
        }
        %27 = arith.addi %arg4, %c1 : index
        %view_14 = memref.view %alloc_7[%24][] : memref<131072xi8> to memref<64x64xf32>
        scf.for %arg5 = %c0 to %dim_5 step %c1 {
          %subview_15 = memref.subview %arg2[%27, %arg5, 0] [1, 1, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<64xf32, strided<[1], offset: ?>>
          linalg.copy ins(%subview_15 : memref<64xf32, strided<[1], offset: ?>>) outs(%alloc_12 : memref<64xf32>)
          %28 = scf.for %arg6 = %c0 to %c64 step %c8 iter_args(%arg7 = %cst_2) -> (vector<64xf32>) {
            %subview_16 = memref.subview %alloc[%arg6] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: ?>>
            %subview_17 = memref.subview %view_14[%arg6, 0] [8, 64] [1, 1] : memref<64x64xf32> to memref<8x64xf32, strided<[64, 1], offset: ?>>
            %34 = memref.load %subview_16[%c0] : memref<8xf32, strided<[1], offset: ?>>
            %35 = vector.transfer_read %subview_17[%c0, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %36 = vector.broadcast %34 : f32 to vector<64xf32>
            %37 = vector.fma %36, %35, %arg7 : vector<64xf32>
            %38 = memref.load %subview_16[%c1] : memref<8xf32, strided<[1], offset: ?>>
            %39 = vector.transfer_read %subview_17[%c1, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %40 = vector.broadcast %38 : f32 to vector<64xf32>
            %41 = vector.fma %40, %39, %37 : vector<64xf32>
            %42 = memref.load %subview_16[%c2] : memref<8xf32, strided<[1], offset: ?>>
            %43 = vector.transfer_read %subview_17[%c2, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %44 = vector.broadcast %42 : f32 to vector<64xf32>
            %45 = vector.fma %44, %43, %41 : vector<64xf32>
            %46 = memref.load %subview_16[%c3] : memref<8xf32, strided<[1], offset: ?>>
            %47 = vector.transfer_read %subview_17[%c3, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %48 = vector.broadcast %46 : f32 to vector<64xf32>
            %49 = vector.fma %48, %47, %45 : vector<64xf32>
            %50 = memref.load %subview_16[%c4] : memref<8xf32, strided<[1], offset: ?>>
            %51 = vector.transfer_read %subview_17[%c4, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %52 = vector.broadcast %50 : f32 to vector<64xf32>
            %53 = vector.fma %52, %51, %49 : vector<64xf32>
            %54 = memref.load %subview_16[%c5] : memref<8xf32, strided<[1], offset: ?>>
            %55 = vector.transfer_read %subview_17[%c5, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %56 = vector.broadcast %54 : f32 to vector<64xf32>
            %57 = vector.fma %56, %55, %53 : vector<64xf32>
            %58 = memref.load %subview_16[%c6] : memref<8xf32, strided<[1], offset: ?>>
            %59 = vector.transfer_read %subview_17[%c6, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %60 = vector.broadcast %58 : f32 to vector<64xf32>
            %61 = vector.fma %60, %59, %57 : vector<64xf32>
            %62 = memref.load %subview_16[%c7] : memref<8xf32, strided<[1], offset: ?>>
            %63 = vector.transfer_read %subview_17[%c7, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %64 = vector.broadcast %62 : f32 to vector<64xf32>
            %65 = vector.fma %64, %63, %61 : vector<64xf32>
            scf.yield %65 : vector<64xf32>
          }
          %29 = vector.transfer_read %alloc_12[%c0], %cst_4 {in_bounds = [true]} : memref<64xf32>, vector<64xf32>
          %30 = arith.addf %29, %28 : vector<64xf32>
          %31 = arith.mulf %30, %cst_1 : vector<64xf32>
          %32 = arith.maximumf %31, %cst_0 : vector<64xf32>
          %33 = arith.minimumf %32, %cst : vector<64xf32>
          vector.transfer_write %33, %alloc[%c0] {in_bounds = [true]} : vector<64xf32>, memref<64xf32>
        }
      }
      func.call @transform_interp_thread_close(%9) : (index) -> ()
      memref.dealloc %alloc_11 : memref<64xf32>
      memref.dealloc %alloc_12 : memref<64xf32>
      scf.yield
    }
    memref.dealloc %alloc_8 : memref<8xindex>
    memref.dealloc %alloc_7 : memref<131072xi8>
    memref.dealloc %alloc_6 : memref<131072xi8>
    %alloc_9 = memref.alloc() {alignment = 64 : i64} : memref<64x64xf32>
    %alloc_10 = memref.alloc() {alignment = 64 : i64} : memref<64xf32>
    scf.for %arg4 = %3 to %dim step %c1 {
      %subview = memref.subview %arg0[%arg4, 0, 0] [1, 64, 64] [1, 1, 1] : memref<?x64x64xi16> to memref<64x64xi16, strided<[64, 1], offset: ?>>
      scf.for %arg5 = %c0 to %c64 step %c1 {
        %subview_11 = memref.subview %subview[%arg5, 0] [1, 64] [1, 1] : memref<64x64xi16, strided<[64, 1], offset: ?>> to memref<1x64xi16, strided<[64, 1], offset: ?>>
        %subview_12 = memref.subview %alloc_9[%arg5, 0] [1, 64] [1, 1] : memref<64x64xf32> to memref<1x64xf32, strided<[64, 1], offset: ?>>
        scf.for %arg6 = %c0 to %c64 step %c1 {
          %subview_13 = memref.subview %subview_11[0, %arg6] [1, 1] [1, 1] : memref<1x64xi16, strided<[64, 1], offset: ?>> to memref<1x1xi16, strided<[64, 1], offset: ?>>
          %subview_14 = memref.subview %subview_12[0, %arg6] [1, 1] [1, 1] : memref<1x64xf32, strided<[64, 1], offset: ?>> to memref<1x1xf32, strided<[64, 1], offset: ?>>
          %9 = vector.transfer_read %subview_13[%c0, %c0], %c0_i16 {in_bounds = [true]} : memref<1x1xi16, strided<[64, 1], offset: ?>>, vector<1xi16>
          %10 = arith.trunci %9 : vector<1xi16> to vector<1xi4>
          %11 = arith.index_castui %10 : vector<1xi4> to vector<1xindex>
          %12 = vector.extract %11[0] : index from vector<1xindex>
          %13 = memref.load %arg1[%c0, %12] : memref<4x16xf32>
          %14 = vector.broadcast %13 : f32 to vector<1xf32>
          %15 = arith.shrui %9, %cst_3 : vector<1xi16>
          %16 = arith.trunci %15 : vector<1xi16> to vector<1xi4>
          %17 = arith.index_castui %16 : vector<1xi4> to vector<1xindex>
          %18 = vector.extract %17[0] : index from vector<1xindex>
          %19 = memref.load %arg1[%c1, %18] : memref<4x16xf32>
          %20 = vector.broadcast %19 : f32 to vector<1xf32>
          %21 = arith.shrui %15, %cst_3 : vector<1xi16>
          %22 = arith.trunci %21 : vector<1xi16> to vector<1xi4>
          %23 = arith.index_castui %22 : vector<1xi4> to vector<1xindex>
          %24 = vector.extract %23[0] : index from vector<1xindex>
          %25 = memref.load %arg1[%c2, %24] : memref<4x16xf32>
          %26 = vector.broadcast %25 : f32 to vector<1xf32>
          %27 = arith.shrui %21, %cst_3 : vector<1xi16>
          %28 = arith.trunci %27 : vector<1xi16> to vector<1xi4>
          %29 = arith.index_castui %28 : vector<1xi4> to vector<1xindex>
          %30 = vector.extract %29[0] : index from vector<1xindex>
          %31 = memref.load %arg1[%c3, %30] : memref<4x16xf32>
          %32 = vector.broadcast %31 : f32 to vector<1xf32>
          %33 = arith.addf %14, %20 : vector<1xf32>
          %34 = arith.addf %26, %32 : vector<1xf32>
          %35 = arith.addf %33, %34 : vector<1xf32>
          vector.transfer_write %35, %subview_14[%c0, %c0] {in_bounds = [true]} : vector<1xf32>, memref<1x1xf32, strided<[64, 1], offset: ?>>
        }
      }
      scf.for %arg5 = %c0 to %dim_5 step %c1 {
        %subview_11 = memref.subview %arg2[%arg4, %arg5, 0] [1, 1, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<64xf32, strided<[1], offset: ?>>
        linalg.copy ins(%subview_11 : memref<64xf32, strided<[1], offset: ?>>) outs(%alloc_10 : memref<64xf32>)
        %9 = scf.for %arg6 = %c0 to %c64 step %c8 iter_args(%arg7 = %cst_2) -> (vector<64xf32>) {
          %subview_12 = memref.subview %alloc[%arg6] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: ?>>
          %subview_13 = memref.subview %alloc_9[%arg6, 0] [8, 64] [1, 1] : memref<64x64xf32> to memref<8x64xf32, strided<[64, 1], offset: ?>>
          %15 = memref.load %subview_12[%c0] : memref<8xf32, strided<[1], offset: ?>>
          %16 = vector.transfer_read %subview_13[%c0, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %17 = vector.broadcast %15 : f32 to vector<64xf32>
          %18 = vector.fma %17, %16, %arg7 : vector<64xf32>
          %19 = memref.load %subview_12[%c1] : memref<8xf32, strided<[1], offset: ?>>
          %20 = vector.transfer_read %subview_13[%c1, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %21 = vector.broadcast %19 : f32 to vector<64xf32>
          %22 = vector.fma %21, %20, %18 : vector<64xf32>
          %23 = memref.load %subview_12[%c2] : memref<8xf32, strided<[1], offset: ?>>
          %24 = vector.transfer_read %subview_13[%c2, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %25 = vector.broadcast %23 : f32 to vector<64xf32>
          %26 = vector.fma %25, %24, %22 : vector<64xf32>
          %27 = memref.load %subview_12[%c3] : memref<8xf32, strided<[1], offset: ?>>
          %28 = vector.transfer_read %subview_13[%c3, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %29 = vector.broadcast %27 : f32 to vector<64xf32>
          %30 = vector.fma %29, %28, %26 : vector<64xf32>
          %31 = memref.load %subview_12[%c4] : memref<8xf32, strided<[1], offset: ?>>
          %32 = vector.transfer_read %subview_13[%c4, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %33 = vector.broadcast %31 : f32 to vector<64xf32>
          %34 = vector.fma %33, %32, %30 : vector<64xf32>
          %35 = memref.load %subview_12[%c5] : memref<8xf32, strided<[1], offset: ?>>
          %36 = vector.transfer_read %subview_13[%c5, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %37 = vector.broadcast %35 : f32 to vector<64xf32>
          %38 = vector.fma %37, %36, %34 : vector<64xf32>
          %39 = memref.load %subview_12[%c6] : memref<8xf32, strided<[1], offset: ?>>
          %40 = vector.transfer_read %subview_13[%c6, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %41 = vector.broadcast %39 : f32 to vector<64xf32>
          %42 = vector.fma %41, %40, %38 : vector<64xf32>
          %43 = memref.load %subview_12[%c7] : memref<8xf32, strided<[1], offset: ?>>
          %44 = vector.transfer_read %subview_13[%c7, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %45 = vector.broadcast %43 : f32 to vector<64xf32>
          %46 = vector.fma %45, %44, %42 : vector<64xf32>
          scf.yield %46 : vector<64xf32>
        }
        %10 = vector.transfer_read %alloc_10[%c0], %cst_4 {in_bounds = [true]} : memref<64xf32>, vector<64xf32>
        %11 = arith.addf %10, %9 : vector<64xf32>
        %12 = arith.mulf %11, %cst_1 : vector<64xf32>
        %13 = arith.maximumf %12, %cst_0 : vector<64xf32>
        %14 = arith.minimumf %13, %cst : vector<64xf32>
        vector.transfer_write %14, %alloc[%c0] {in_bounds = [true]} : vector<64xf32>, memref<64xf32>
      }
    }
    memref.dealloc %alloc_10 : memref<64xf32>
    memref.dealloc %alloc_9 : memref<64x64xf32>
    return %alloc : memref<64xf32>
  }
  func.func private @transform_interp_thread_open() -> index {
    %c0 = arith.constant 0 : index
    return %c0 : index
  }
  func.func private @transform_interp_thread_hand_over(%arg0: index) -> index {
    %c0 = arith.constant 0 : index
    return %c0 : index
  }
  func.func private @transform_interp_thread_wait(%arg0: index, %arg1: index) {
    return
  }
  func.func private @transform_interp_thread_close(%arg0: index) {
    return
  }
}
