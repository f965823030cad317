// Written by `make golden`: schedules/recurrence.sched on kernels/recurrence.mlir for cpu, streaming=true
module {
  func.func @recurrence(%arg0: memref<?x64x64xi16>, %arg1: memref<4x16xf32>, %arg2: memref<?x?x64xf32>, %arg3: memref<64xf32>) -> memref<64xf32> {
    %c257 = arith.constant 257 : index
    %c16383 = arith.constant 16383 : index
    %c14 = arith.constant 14 : index
    %c15 = arith.constant 15 : index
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
    %0 = arith.remui %dim, %c2 : index
    %1 = arith.subi %dim, %0 : index
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<64xf32>
    memref.copy %arg3, %alloc : memref<64xf32> to memref<64xf32>
    %alloc_6 = memref.alloc() {alignment = 64 : i64} : memref<131072xi8>
    %alloc_7 = memref.alloc() {alignment = 64 : i64} : memref<131072xi8>
    %2 = arith.ceildivui %1, %c2 : index
    %3 = arith.cmpi sgt, %1, %c0 : index
    %4 = arith.select %3, %2, %c0 : index
    %alloc_8 = memref.alloc() {alignment = 64 : i64} : memref<8xindex>
    scf.execute_region {
      %5 = func.call @transform_interp_thread_open() : () -> index
      scf.for %arg4 = %c-7 to %c0 step %c1 {
        %8 = arith.addi %arg4, %c7 : index
        %9 = arith.cmpi ult, %8, %4 : index
        scf.if %9 {
          %10 = scf.execute_region -> index {
            %11 = func.call @transform_interp_thread_hand_over(%5) {transform_interp.streaming} : (index) -> index
            %12 = arith.muli %8, %c2 : index
            %subview = memref.subview %arg0[%12, 0, 0] [1, 64, 64] [1, 1, 1] : memref<?x64x64xi16> to memref<64x64xi16, strided<[64, 1], offset: ?>>
            %alloc_14 = memref.alloc() {alignment = 64 : i64} : memref<64x64xf32>
            scf.for %arg5 = %c0 to %c64 step %c1 {
              %subview_18 = memref.subview %subview[%arg5, 0] [1, 64] [1, 1] : memref<64x64xi16, strided<[64, 1], offset: ?>> to memref<1x64xi16, strided<[64, 1], offset: ?>>
              %subview_19 = memref.subview %alloc_14[%arg5, 0] [1, 64] [1, 1] : memref<64x64xf32> to memref<1x64xf32, strided<[64, 1], offset: ?>>
              scf.for %arg6 = %c0 to %c64 step %c1 {
                %subview_20 = memref.subview %subview_18[0, %arg6] [1, 1] [1, 1] : memref<1x64xi16, strided<[64, 1], offset: ?>> to memref<1x1xi16, strided<[64, 1], offset: ?>>
                %subview_21 = memref.subview %subview_19[0, %arg6] [1, 1] [1, 1] : memref<1x64xf32, strided<[64, 1], offset: ?>> to memref<1x1xf32, strided<[64, 1], offset: ?>>
                %16 = vector.transfer_read %subview_20[%c0, %c0], %c0_i16 {in_bounds = [true]} : memref<1x1xi16, strided<[64, 1], offset: ?>>, vector<1xi16>
                %17 = arith.trunci %16 : vector<1xi16> to vector<1xi4>
                %18 = arith.index_castui %17 : vector<1xi4> to vector<1xindex>
                %19 = vector.extract %18[0] : index from vector<1xindex>
                %20 = memref.load %arg1[%c0, %19] : memref<4x16xf32>
                %21 = vector.broadcast %20 : f32 to vector<1xf32>
                %22 = arith.shrui %16, %cst_3 : vector<1xi16>
                %23 = arith.trunci %22 : vector<1xi16> to vector<1xi4>
                %24 = arith.index_castui %23 : vector<1xi4> to vector<1xindex>
                %25 = vector.extract %24[0] : index from vector<1xindex>
                %26 = memref.load %arg1[%c1, %25] : memref<4x16xf32>
                %27 = vector.broadcast %26 : f32 to vector<1xf32>
                %28 = arith.shrui %22, %cst_3 : vector<1xi16>
                %29 = arith.trunci %28 : vector<1xi16> to vector<1xi4>
                %30 = arith.index_castui %29 : vector<1xi4> to vector<1xindex>
                %31 = vector.extract %30[0] : index from vector<1xindex>
                %32 = memref.load %arg1[%c2, %31] : memref<4x16xf32>
                %33 = vector.broadcast %32 : f32 to vector<1xf32>
                %34 = arith.shrui %28, %cst_3 : vector<1xi16>
                %35 = arith.trunci %34 : vector<1xi16> to vector<1xi4>
                %36 = arith.index_castui %35 : vector<1xi4> to vector<1xindex>
                %37 = vector.extract %36[0] : index from vector<1xindex>
                %38 = memref.load %arg1[%c3, %37] : memref<4x16xf32>
                %39 = vector.broadcast %38 : f32 to vector<1xf32>
                %40 = arith.addf %21, %27 : vector<1xf32>
                %41 = arith.addf %33, %39 : vector<1xf32>
                %42 = arith.addf %40, %41 : vector<1xf32>
                vector.transfer_write %42, %subview_21[%c0, %c0] {in_bounds = [true]} : vector<1xf32>, memref<1x1xf32, strided<[64, 1], offset: ?>>
              }
            }
            %13 = arith.muli %8, %c16384 : index
            %view = memref.view %alloc_6[%13][] : memref<131072xi8> to memref<64x64xf32>
            linalg.copy ins(%alloc_14 : memref<64x64xf32>) outs(%view : memref<64x64xf32>)
            %14 = arith.muli %arg4, %c2 : index
            %15 = arith.addi %14, %c15 : index
            %subview_15 = memref.subview %arg0[%15, 0, 0] [1, 64, 64] [1, 1, 1] : memref<?x64x64xi16> to memref<64x64xi16, strided<[64, 1], offset: ?>>
            %alloc_16 = memref.alloc() {alignment = 64 : i64} : memref<64x64xf32>
            scf.for %arg5 = %c0 to %c64 step %c1 {
              %subview_18 = memref.subview %subview_15[%arg5, 0] [1, 64] [1, 1] : memref<64x64xi16, strided<[64, 1], offset: ?>> to memref<1x64xi16, strided<[64, 1], offset: ?>>
              %subview_19 = memref.subview %alloc_16[%arg5, 0] [1, 64] [1, 1] : memref<64x64xf32> to memref<1x64xf32, strided<[64, 1], offset: ?>>
              scf.for %arg6 = %c0 to %c64 step %c1 {
                %subview_20 = memref.subview %subview_18[0, %arg6] [1, 1] [1, 1] : memref<1x64xi16, strided<[64, 1], offset: ?>> to memref<1x1xi16, strided<[64, 1], offset: ?>>
                %subview_21 = memref.subview %subview_19[0, %arg6] [1, 1] [1, 1] : memref<1x64xf32, strided<[64, 1], offset: ?>> to memref<1x1xf32, strided<[64, 1], offset: ?>>
                %16 = vector.transfer_read %subview_20[%c0, %c0], %c0_i16 {in_bounds = [true]} : memref<1x1xi16, strided<[64, 1], offset: ?>>, vector<1xi16>
                %17 = arith.trunci %16 : vector<1xi16> to vector<1xi4>
                %18 = arith.index_castui %17 : vector<1xi4> to vector<1xindex>
                %19 = vector.extract %18[0] : index from vector<1xindex>
                %20 = memref.load %arg1[%c0, %19] : memref<4x16xf32>
                %21 = vector.broadcast %20 : f32 to vector<1xf32>
                %22 = arith.shrui %16, %cst_3 : vector<1xi16>
                %23 = arith.trunci %22 : vector<1xi16> to vector<1xi4>
                %24 = arith.index_castui %23 : vector<1xi4> to vector<1xindex>
                %25 = vector.extract %24[0] : index from vector<1xindex>
                %26 = memref.load %arg1[%c1, %25] : memref<4x16xf32>
                %27 = vector.broadcast %26 : f32 to vector<1xf32>
                %28 = arith.shrui %22, %cst_3 : vector<1xi16>
                %29 = arith.trunci %28 : vector<1xi16> to vector<1xi4>
                %30 = arith.index_castui %29 : vector<1xi4> to vector<1xindex>
                %31 = vector.extract %30[0] : index from vector<1xindex>
                %32 = memref.load %arg1[%c2, %31] : memref<4x16xf32>
                %33 = vector.broadcast %32 : f32 to vector<1xf32>
                %34 = arith.shrui %28, %cst_3 : vector<1xi16>
                %35 = arith.trunci %34 : vector<1xi16> to vector<1xi4>
                %36 = arith.index_castui %35 : vector<1xi4> to vector<1xindex>
                %37 = vector.extract %36[0] : index from vector<1xindex>
                %38 = memref.load %arg1[%c3, %37] : memref<4x16xf32>
                %39 = vector.broadcast %38 : f32 to vector<1xf32>
                %40 = arith.addf %21, %27 : vector<1xf32>
                %41 = arith.addf %33, %39 : vector<1xf32>
                %42 = arith.addf %40, %41 : vector<1xf32>
                vector.transfer_write %42, %subview_21[%c0, %c0] {in_bounds = [true]} : vector<1xf32>, memref<1x1xf32, strided<[64, 1], offset: ?>>
              }
            }
            %view_17 = memref.view %alloc_7[%13][] : memref<131072xi8> to memref<64x64xf32>
            linalg.copy ins(%alloc_16 : memref<64x64xf32>) outs(%view_17 : memref<64x64xf32>)
            memref.dealloc %alloc_14 : memref<64x64xf32>
            memref.dealloc %alloc_16 : memref<64x64xf32>
            scf.yield %11 : index
          } {transform_interp.sealed}
          memref.store %10, %alloc_8[%8] : memref<8xindex>
        }
      }
      %alloc_12 = memref.alloc() {alignment = 64 : i64} : memref<64xf32>
      %alloc_13 = memref.alloc() {alignment = 64 : i64} : memref<64xf32>
      %6 = arith.maxui %dim_5, %c1 : index
      %7 = arith.subi %6, %c1 : index
      scf.for %arg4 = %c0 to %1 step %c2 {
        %8 = arith.divui %arg4, %c2 : index
        %9 = arith.addi %8, %c7 : index
        %10 = arith.cmpi ult, %9, %4 : index
        scf.if %10 {
          %22 = scf.execute_region -> index {
            %24 = func.call @transform_interp_thread_hand_over(%5) {transform_interp.streaming} : (index) -> index
            %25 = arith.addi %arg4, %c14 : index
            %subview_16 = memref.subview %arg0[%25, 0, 0] [1, 64, 64] [1, 1, 1] : memref<?x64x64xi16> to memref<64x64xi16, strided<[64, 1], offset: ?>>
            %alloc_17 = memref.alloc() {alignment = 64 : i64} : memref<64x64xf32>
            scf.for %arg5 = %c0 to %c64 step %c1 {
              %subview_22 = memref.subview %subview_16[%arg5, 0] [1, 64] [1, 1] : memref<64x64xi16, strided<[64, 1], offset: ?>> to memref<1x64xi16, strided<[64, 1], offset: ?>>
              %subview_23 = memref.subview %alloc_17[%arg5, 0] [1, 64] [1, 1] : memref<64x64xf32> to memref<1x64xf32, strided<[64, 1], offset: ?>>
              scf.for %arg6 = %c0 to %c64 step %c1 {
                %subview_24 = memref.subview %subview_22[0, %arg6] [1, 1] [1, 1] : memref<1x64xi16, strided<[64, 1], offset: ?>> to memref<1x1xi16, strided<[64, 1], offset: ?>>
                %subview_25 = memref.subview %subview_23[0, %arg6] [1, 1] [1, 1] : memref<1x64xf32, strided<[64, 1], offset: ?>> to memref<1x1xf32, strided<[64, 1], offset: ?>>
                %29 = vector.transfer_read %subview_24[%c0, %c0], %c0_i16 {in_bounds = [true]} : memref<1x1xi16, strided<[64, 1], offset: ?>>, vector<1xi16>
                %30 = arith.trunci %29 : vector<1xi16> to vector<1xi4>
                %31 = arith.index_castui %30 : vector<1xi4> to vector<1xindex>
                %32 = vector.extract %31[0] : index from vector<1xindex>
                %33 = memref.load %arg1[%c0, %32] : memref<4x16xf32>
                %34 = vector.broadcast %33 : f32 to vector<1xf32>
                %35 = arith.shrui %29, %cst_3 : vector<1xi16>
                %36 = arith.trunci %35 : vector<1xi16> to vector<1xi4>
                %37 = arith.index_castui %36 : vector<1xi4> to vector<1xindex>
                %38 = vector.extract %37[0] : index from vector<1xindex>
                %39 = memref.load %arg1[%c1, %38] : memref<4x16xf32>
                %40 = vector.broadcast %39 : f32 to vector<1xf32>
                %41 = arith.shrui %35, %cst_3 : vector<1xi16>
                %42 = arith.trunci %41 : vector<1xi16> to vector<1xi4>
                %43 = arith.index_castui %42 : vector<1xi4> to vector<1xindex>
                %44 = vector.extract %43[0] : index from vector<1xindex>
                %45 = memref.load %arg1[%c2, %44] : memref<4x16xf32>
                %46 = vector.broadcast %45 : f32 to vector<1xf32>
                %47 = arith.shrui %41, %cst_3 : vector<1xi16>
                %48 = arith.trunci %47 : vector<1xi16> to vector<1xi4>
                %49 = arith.index_castui %48 : vector<1xi4> to vector<1xindex>
                %50 = vector.extract %49[0] : index from vector<1xindex>
                %51 = memref.load %arg1[%c3, %50] : memref<4x16xf32>
                %52 = vector.broadcast %51 : f32 to vector<1xf32>
                %53 = arith.addf %34, %40 : vector<1xf32>
                %54 = arith.addf %46, %52 : vector<1xf32>
                %55 = arith.addf %53, %54 : vector<1xf32>
                vector.transfer_write %55, %subview_25[%c0, %c0] {in_bounds = [true]} : vector<1xf32>, memref<1x1xf32, strided<[64, 1], offset: ?>>
              }
            }
            %26 = arith.remui %9, %c8 : index
            %27 = arith.muli %26, %c16384 : index
            %view_18 = memref.view %alloc_6[%27][] : memref<131072xi8> to memref<64x64xf32>
            linalg.copy ins(%alloc_17 : memref<64x64xf32>) outs(%view_18 : memref<64x64xf32>)
            %28 = arith.addi %arg4, %c15 : index
            %subview_19 = memref.subview %arg0[%28, 0, 0] [1, 64, 64] [1, 1, 1] : memref<?x64x64xi16> to memref<64x64xi16, strided<[64, 1], offset: ?>>
            %alloc_20 = memref.alloc() {alignment = 64 : i64} : memref<64x64xf32>
            scf.for %arg5 = %c0 to %c64 step %c1 {
              %subview_22 = memref.subview %subview_19[%arg5, 0] [1, 64] [1, 1] : memref<64x64xi16, strided<[64, 1], offset: ?>> to memref<1x64xi16, strided<[64, 1], offset: ?>>
              %subview_23 = memref.subview %alloc_20[%arg5, 0] [1, 64] [1, 1] : memref<64x64xf32> to memref<1x64xf32, strided<[64, 1], offset: ?>>
              scf.for %arg6 = %c0 to %c64 step %c1 {
                %subview_24 = memref.subview %subview_22[0, %arg6] [1, 1] [1, 1] : memref<1x64xi16, strided<[64, 1], offset: ?>> to memref<1x1xi16, strided<[64, 1], offset: ?>>
                %subview_25 = memref.subview %subview_23[0, %arg6] [1, 1] [1, 1] : memref<1x64xf32, strided<[64, 1], offset: ?>> to memref<1x1xf32, strided<[64, 1], offset: ?>>
                %29 = vector.transfer_read %subview_24[%c0, %c0], %c0_i16 {in_bounds = [true]} : memref<1x1xi16, strided<[64, 1], offset: ?>>, vector<1xi16>
                %30 = arith.trunci %29 : vector<1xi16> to vector<1xi4>
                %31 = arith.index_castui %30 : vector<1xi4> to vector<1xindex>
                %32 = vector.extract %31[0] : index from vector<1xindex>
                %33 = memref.load %arg1[%c0, %32] : memref<4x16xf32>
                %34 = vector.broadcast %33 : f32 to vector<1xf32>
                %35 = arith.shrui %29, %cst_3 : vector<1xi16>
                %36 = arith.trunci %35 : vector<1xi16> to vector<1xi4>
                %37 = arith.index_castui %36 : vector<1xi4> to vector<1xindex>
                %38 = vector.extract %37[0] : index from vector<1xindex>
                %39 = memref.load %arg1[%c1, %38] : memref<4x16xf32>
                %40 = vector.broadcast %39 : f32 to vector<1xf32>
                %41 = arith.shrui %35, %cst_3 : vector<1xi16>
                %42 = arith.trunci %41 : vector<1xi16> to vector<1xi4>
                %43 = arith.index_castui %42 : vector<1xi4> to vector<1xindex>
                %44 = vector.extract %43[0] : index from vector<1xindex>
                %45 = memref.load %arg1[%c2, %44] : memref<4x16xf32>
                %46 = vector.broadcast %45 : f32 to vector<1xf32>
                %47 = arith.shrui %41, %cst_3 : vector<1xi16>
                %48 = arith.trunci %47 : vector<1xi16> to vector<1xi4>
                %49 = arith.index_castui %48 : vector<1xi4> to vector<1xindex>
                %50 = vector.extract %49[0] : index from vector<1xindex>
                %51 = memref.load %arg1[%c3, %50] : memref<4x16xf32>
                %52 = vector.broadcast %51 : f32 to vector<1xf32>
                %53 = arith.addf %34, %40 : vector<1xf32>
                %54 = arith.addf %46, %52 : vector<1xf32>
                %55 = arith.addf %53, %54 : vector<1xf32>
                vector.transfer_write %55, %subview_25[%c0, %c0] {in_bounds = [true]} : vector<1xf32>, memref<1x1xf32, strided<[64, 1], offset: ?>>
              }
            }
            %view_21 = memref.view %alloc_7[%27][] : memref<131072xi8> to memref<64x64xf32>
            linalg.copy ins(%alloc_20 : memref<64x64xf32>) outs(%view_21 : memref<64x64xf32>)
            memref.dealloc %alloc_17 : memref<64x64xf32>
            memref.dealloc %alloc_20 : memref<64x64xf32>
            scf.yield %24 : index
          } {transform_interp.sealed}
          %23 = arith.remui %9, %c8 : index
          memref.store %22, %alloc_8[%23] : memref<8xindex>
        }
        %11 = arith.remui %8, %c8 : index
        %12 = memref.load %alloc_8[%11] : memref<8xindex>
        func.call @transform_interp_thread_wait(%5, %12) : (index, index) -> ()
        %13 = arith.addi %8, %c1 : index
        %14 = arith.remui %13, %c8 : index
        %15 = arith.muli %14, %c16384 : index
        %subview = memref.subview %alloc_6[%15] [16384] [1] : memref<131072xi8> to memref<16384xi8, strided<[1], offset: ?>>
        %16 = arith.cmpi ult, %13, %4 : index
        %17 = arith.select %16, %c257, %c0 : index
        %subview_14 = memref.subview %alloc_7[%15] [16384] [1] : memref<131072xi8> to memref<16384xi8, strided<[1], offset: ?>>
        %18 = arith.muli %11, %c16384 : index
        %view = memref.view %alloc_6[%18][] : memref<131072xi8> to memref<64x64xf32>
        %19 = arith.addi %17, %7 : index
        %20 = arith.divui %19, %6 : index
        scf.for %arg5 = %c0 to %dim_5 step %c1 {
          %22 = arith.muli %arg5, %20 : index
          %23 = arith.minui %22, %17 : index
          %24 = arith.addi %23, %20 : index
          %25 = arith.minui %24, %17 : index
          %subview_16 = memref.subview %arg2[%arg4, %arg5, 0] [1, 1, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<64xf32, strided<[1], offset: ?>>
          linalg.copy ins(%subview_16 : memref<64xf32, strided<[1], offset: ?>>) outs(%alloc_12 : memref<64xf32>)
          %26 = arith.cmpi ult, %23, %25 : index
          %27 = arith.select %26, %23, %c0 : index
          %28 = arith.subi %25, %23 : index
          %29 = arith.minui %28, %c8 : index
          %30 = arith.subi %c257, %27 : index
          %31 = arith.minui %29, %30 : index
          %32 = arith.muli %27, %c64 : index
          %33 = arith.minui %32, %c16383 : index
          %34 = arith.addi %27, %31 : index
          %35 = arith.muli %34, %c64 : index
          %36 = arith.minui %35, %c16383 : index
          %37 = arith.subi %36, %33 : index
          %38 = arith.divui %37, %c8 : index
          %39 = arith.addi %23, %31 : index
          scf.for %arg6 = %39 to %25 step %c1 {
            %46 = arith.muli %arg6, %c64 : index
            %47 = arith.minui %46, %c16383 : index
            memref.prefetch %subview[%47], read, locality<2>, data : memref<16384xi8, strided<[1], offset: ?>>
          }
          scf.for %arg6 = %39 to %25 step %c1 {
            %46 = arith.muli %arg6, %c64 : index
            %47 = arith.minui %46, %c16383 : index
            memref.prefetch %subview_14[%47], read, locality<2>, data : memref<16384xi8, strided<[1], offset: ?>>
          }
          %40 = scf.for %arg6 = %c0 to %c64 step %c8 iter_args(%arg7 = %cst_2) -> (vector<64xf32>) {
            %46 = arith.divui %arg6, %c8 : index
            %47 = arith.muli %46, %38 : index
            %48 = arith.addi %33, %47 : index
            memref.prefetch %subview_14[%48], read, locality<2>, data : memref<16384xi8, strided<[1], offset: ?>>
            memref.prefetch %subview[%48], read, locality<2>, data : memref<16384xi8, strided<[1], offset: ?>>
            %subview_17 = memref.subview %alloc[%arg6] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: ?>>
            %subview_18 = memref.subview %view[%arg6, 0] [8, 64] [1, 1] : memref<64x64xf32> to memref<8x64xf32, strided<[64, 1], offset: ?>>
            %49 = memref.load %subview_17[%c0] : memref<8xf32, strided<[1], offset: ?>>
            %50 = vector.transfer_read %subview_18[%c0, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %51 = vector.broadcast %49 : f32 to vector<64xf32>
            %52 = vector.fma %51, %50, %arg7 : vector<64xf32>
            %53 = memref.load %subview_17[%c1] : memref<8xf32, strided<[1], offset: ?>>
            %54 = vector.transfer_read %subview_18[%c1, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %55 = vector.broadcast %53 : f32 to vector<64xf32>
            %56 = vector.fma %55, %54, %52 : vector<64xf32>
            %57 = memref.load %subview_17[%c2] : memref<8xf32, strided<[1], offset: ?>>
            %58 = vector.transfer_read %subview_18[%c2, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %59 = vector.broadcast %57 : f32 to vector<64xf32>
            %60 = vector.fma %59, %58, %56 : vector<64xf32>
            %61 = memref.load %subview_17[%c3] : memref<8xf32, strided<[1], offset: ?>>
            %62 = vector.transfer_read %subview_18[%c3, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %63 = vector.broadcast %61 : f32 to vector<64xf32>
            %64 = vector.fma %63, %62, %60 : vector<64xf32>
            %65 = memref.load %subview_17[%c4] : memref<8xf32, strided<[1], offset: ?>>
            %66 = vector.transfer_read %subview_18[%c4, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %67 = vector.broadcast %65 : f32 to vector<64xf32>
            %68 = vector.fma %67, %66, %64 : vector<64xf32>
            %69 = memref.load %subview_17[%c5] : memref<8xf32, strided<[1], offset: ?>>
            %70 = vector.transfer_read %subview_18[%c5, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %71 = vector.broadcast %69 : f32 to vector<64xf32>
            %72 = vector.fma %71, %70, %68 : vector<64xf32>
            %73 = memref.load %subview_17[%c6] : memref<8xf32, strided<[1], offset: ?>>
            %74 = vector.transfer_read %subview_18[%c6, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %75 = vector.broadcast %73 : f32 to vector<64xf32>
            %76 = vector.fma %75, %74, %72 : vector<64xf32>
            %77 = memref.load %subview_17[%c7] : memref<8xf32, strided<[1], offset: ?>>
            %78 = vector.transfer_read %subview_18[%c7, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %79 = vector.broadcast %77 : f32 to vector<64xf32>
            %80 = vector.fma %79, %78, %76 : vector<64xf32>
            scf.yield %80 : vector<64xf32>
          }
          %41 = vector.transfer_read %alloc_12[%c0], %cst_4 {in_bounds = [true]} : memref<64xf32>, vector<64xf32>
          %42 = arith.addf %41, %40 : vector<64xf32>
          %43 = arith.mulf %42, %cst_1 : vector<64xf32>
          %44 = arith.maximumf %43, %cst_0 : vector<64xf32>
          %45 = arith.minimumf %44, %cst : vector<64xf32>
          vector.transfer_write %45, %alloc[%c0] {in_bounds = [true]} : vector<64xf32>, memref<64xf32>
        }
        %21 = arith.addi %arg4, %c1 : index
        %view_15 = memref.view %alloc_7[%18][] : memref<131072xi8> to memref<64x64xf32>
        scf.for %arg5 = %c0 to %dim_5 step %c1 {
          %subview_16 = memref.subview %arg2[%21, %arg5, 0] [1, 1, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<64xf32, strided<[1], offset: ?>>
          linalg.copy ins(%subview_16 : memref<64xf32, strided<[1], offset: ?>>) outs(%alloc_13 : memref<64xf32>)
          %22 = scf.for %arg6 = %c0 to %c64 step %c8 iter_args(%arg7 = %cst_2) -> (vector<64xf32>) {
            %subview_17 = memref.subview %alloc[%arg6] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: ?>>
            %subview_18 = memref.subview %view_15[%arg6, 0] [8, 64] [1, 1] : memref<64x64xf32> to memref<8x64xf32, strided<[64, 1], offset: ?>>
            %28 = memref.load %subview_17[%c0] : memref<8xf32, strided<[1], offset: ?>>
            %29 = vector.transfer_read %subview_18[%c0, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %30 = vector.broadcast %28 : f32 to vector<64xf32>
            %31 = vector.fma %30, %29, %arg7 : vector<64xf32>
            %32 = memref.load %subview_17[%c1] : memref<8xf32, strided<[1], offset: ?>>
            %33 = vector.transfer_read %subview_18[%c1, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %34 = vector.broadcast %32 : f32 to vector<64xf32>
            %35 = vector.fma %34, %33, %31 : vector<64xf32>
            %36 = memref.load %subview_17[%c2] : memref<8xf32, strided<[1], offset: ?>>
            %37 = vector.transfer_read %subview_18[%c2, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %38 = vector.broadcast %36 : f32 to vector<64xf32>
            %39 = vector.fma %38, %37, %35 : vector<64xf32>
            %40 = memref.load %subview_17[%c3] : memref<8xf32, strided<[1], offset: ?>>
            %41 = vector.transfer_read %subview_18[%c3, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %42 = vector.broadcast %40 : f32 to vector<64xf32>
            %43 = vector.fma %42, %41, %39 : vector<64xf32>
            %44 = memref.load %subview_17[%c4] : memref<8xf32, strided<[1], offset: ?>>
            %45 = vector.transfer_read %subview_18[%c4, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %46 = vector.broadcast %44 : f32 to vector<64xf32>
            %47 = vector.fma %46, %45, %43 : vector<64xf32>
            %48 = memref.load %subview_17[%c5] : memref<8xf32, strided<[1], offset: ?>>
            %49 = vector.transfer_read %subview_18[%c5, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %50 = vector.broadcast %48 : f32 to vector<64xf32>
            %51 = vector.fma %50, %49, %47 : vector<64xf32>
            %52 = memref.load %subview_17[%c6] : memref<8xf32, strided<[1], offset: ?>>
            %53 = vector.transfer_read %subview_18[%c6, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %54 = vector.broadcast %52 : f32 to vector<64xf32>
            %55 = vector.fma %54, %53, %51 : vector<64xf32>
            %56 = memref.load %subview_17[%c7] : memref<8xf32, strided<[1], offset: ?>>
            %57 = vector.transfer_read %subview_18[%c7, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
            %58 = vector.broadcast %56 : f32 to vector<64xf32>
            %59 = vector.fma %58, %57, %55 : vector<64xf32>
            scf.yield %59 : vector<64xf32>
          }
          %23 = vector.transfer_read %alloc_13[%c0], %cst_4 {in_bounds = [true]} : memref<64xf32>, vector<64xf32>
          %24 = arith.addf %23, %22 : vector<64xf32>
          %25 = arith.mulf %24, %cst_1 : vector<64xf32>
          %26 = arith.maximumf %25, %cst_0 : vector<64xf32>
          %27 = arith.minimumf %26, %cst : vector<64xf32>
          vector.transfer_write %27, %alloc[%c0] {in_bounds = [true]} : vector<64xf32>, memref<64xf32>
        }
      }
      func.call @transform_interp_thread_close(%5) : (index) -> ()
      memref.dealloc %alloc_12 : memref<64xf32>
      memref.dealloc %alloc_13 : memref<64xf32>
      scf.yield
    } {transform_interp.sealed}
    memref.dealloc %alloc_8 : memref<8xindex>
    memref.dealloc %alloc_7 : memref<131072xi8>
    memref.dealloc %alloc_6 : memref<131072xi8>
    %alloc_9 = memref.alloc() {alignment = 64 : i64} : memref<64x64xf32>
    %alloc_10 = memref.alloc() {alignment = 64 : i64} : memref<64x64xf32>
    %alloc_11 = memref.alloc() {alignment = 64 : i64} : memref<64xf32>
    scf.for %arg4 = %1 to %dim step %c1 {
      %subview = memref.subview %arg0[%arg4, 0, 0] [1, 64, 64] [1, 1, 1] : memref<?x64x64xi16> to memref<64x64xi16, strided<[64, 1], offset: ?>>
      scf.for %arg5 = %c0 to %c64 step %c1 {
        %subview_12 = memref.subview %subview[%arg5, 0] [1, 64] [1, 1] : memref<64x64xi16, strided<[64, 1], offset: ?>> to memref<1x64xi16, strided<[64, 1], offset: ?>>
        %subview_13 = memref.subview %alloc_9[%arg5, 0] [1, 64] [1, 1] : memref<64x64xf32> to memref<1x64xf32, strided<[64, 1], offset: ?>>
        scf.for %arg6 = %c0 to %c64 step %c1 {
          %subview_14 = memref.subview %subview_12[0, %arg6] [1, 1] [1, 1] : memref<1x64xi16, strided<[64, 1], offset: ?>> to memref<1x1xi16, strided<[64, 1], offset: ?>>
          %subview_15 = memref.subview %subview_13[0, %arg6] [1, 1] [1, 1] : memref<1x64xf32, strided<[64, 1], offset: ?>> to memref<1x1xf32, strided<[64, 1], offset: ?>>
          %5 = vector.transfer_read %subview_14[%c0, %c0], %c0_i16 {in_bounds = [true]} : memref<1x1xi16, strided<[64, 1], offset: ?>>, vector<1xi16>
          %6 = arith.trunci %5 : vector<1xi16> to vector<1xi4>
          %7 = arith.index_castui %6 : vector<1xi4> to vector<1xindex>
          %8 = vector.extract %7[0] : index from vector<1xindex>
          %9 = memref.load %arg1[%c0, %8] : memref<4x16xf32>
          %10 = vector.broadcast %9 : f32 to vector<1xf32>
          %11 = arith.shrui %5, %cst_3 : vector<1xi16>
          %12 = arith.trunci %11 : vector<1xi16> to vector<1xi4>
          %13 = arith.index_castui %12 : vector<1xi4> to vector<1xindex>
          %14 = vector.extract %13[0] : index from vector<1xindex>
          %15 = memref.load %arg1[%c1, %14] : memref<4x16xf32>
          %16 = vector.broadcast %15 : f32 to vector<1xf32>
          %17 = arith.shrui %11, %cst_3 : vector<1xi16>
          %18 = arith.trunci %17 : vector<1xi16> to vector<1xi4>
          %19 = arith.index_castui %18 : vector<1xi4> to vector<1xindex>
          %20 = vector.extract %19[0] : index from vector<1xindex>
          %21 = memref.load %arg1[%c2, %20] : memref<4x16xf32>
          %22 = vector.broadcast %21 : f32 to vector<1xf32>
          %23 = arith.shrui %17, %cst_3 : vector<1xi16>
          %24 = arith.trunci %23 : vector<1xi16> to vector<1xi4>
          %25 = arith.index_castui %24 : vector<1xi4> to vector<1xindex>
          %26 = vector.extract %25[0] : index from vector<1xindex>
          %27 = memref.load %arg1[%c3, %26] : memref<4x16xf32>
          %28 = vector.broadcast %27 : f32 to vector<1xf32>
          %29 = arith.addf %10, %16 : vector<1xf32>
          %30 = arith.addf %22, %28 : vector<1xf32>
          %31 = arith.addf %29, %30 : vector<1xf32>
          vector.transfer_write %31, %subview_15[%c0, %c0] {in_bounds = [true]} : vector<1xf32>, memref<1x1xf32, strided<[64, 1], offset: ?>>
        }
      }
      linalg.copy ins(%alloc_9 : memref<64x64xf32>) outs(%alloc_10 : memref<64x64xf32>)
      scf.for %arg5 = %c0 to %dim_5 step %c1 {
        %subview_12 = memref.subview %arg2[%arg4, %arg5, 0] [1, 1, 64] [1, 1, 1] : memref<?x?x64xf32> to memref<64xf32, strided<[1], offset: ?>>
        linalg.copy ins(%subview_12 : memref<64xf32, strided<[1], offset: ?>>) outs(%alloc_11 : memref<64xf32>)
        %5 = scf.for %arg6 = %c0 to %c64 step %c8 iter_args(%arg7 = %cst_2) -> (vector<64xf32>) {
          %subview_13 = memref.subview %alloc[%arg6] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: ?>>
          %subview_14 = memref.subview %alloc_10[%arg6, 0] [8, 64] [1, 1] : memref<64x64xf32> to memref<8x64xf32, strided<[64, 1], offset: ?>>
          %11 = memref.load %subview_13[%c0] : memref<8xf32, strided<[1], offset: ?>>
          %12 = vector.transfer_read %subview_14[%c0, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %13 = vector.broadcast %11 : f32 to vector<64xf32>
          %14 = vector.fma %13, %12, %arg7 : vector<64xf32>
          %15 = memref.load %subview_13[%c1] : memref<8xf32, strided<[1], offset: ?>>
          %16 = vector.transfer_read %subview_14[%c1, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %17 = vector.broadcast %15 : f32 to vector<64xf32>
          %18 = vector.fma %17, %16, %14 : vector<64xf32>
          %19 = memref.load %subview_13[%c2] : memref<8xf32, strided<[1], offset: ?>>
          %20 = vector.transfer_read %subview_14[%c2, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %21 = vector.broadcast %19 : f32 to vector<64xf32>
          %22 = vector.fma %21, %20, %18 : vector<64xf32>
          %23 = memref.load %subview_13[%c3] : memref<8xf32, strided<[1], offset: ?>>
          %24 = vector.transfer_read %subview_14[%c3, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %25 = vector.broadcast %23 : f32 to vector<64xf32>
          %26 = vector.fma %25, %24, %22 : vector<64xf32>
          %27 = memref.load %subview_13[%c4] : memref<8xf32, strided<[1], offset: ?>>
          %28 = vector.transfer_read %subview_14[%c4, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %29 = vector.broadcast %27 : f32 to vector<64xf32>
          %30 = vector.fma %29, %28, %26 : vector<64xf32>
          %31 = memref.load %subview_13[%c5] : memref<8xf32, strided<[1], offset: ?>>
          %32 = vector.transfer_read %subview_14[%c5, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %33 = vector.broadcast %31 : f32 to vector<64xf32>
          %34 = vector.fma %33, %32, %30 : vector<64xf32>
          %35 = memref.load %subview_13[%c6] : memref<8xf32, strided<[1], offset: ?>>
          %36 = vector.transfer_read %subview_14[%c6, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %37 = vector.broadcast %35 : f32 to vector<64xf32>
          %38 = vector.fma %37, %36, %34 : vector<64xf32>
          %39 = memref.load %subview_13[%c7] : memref<8xf32, strided<[1], offset: ?>>
          %40 = vector.transfer_read %subview_14[%c7, %c0], %cst_4 {in_bounds = [true]} : memref<8x64xf32, strided<[64, 1], offset: ?>>, vector<64xf32>
          %41 = vector.broadcast %39 : f32 to vector<64xf32>
          %42 = vector.fma %41, %40, %38 : vector<64xf32>
          scf.yield %42 : vector<64xf32>
        }
        %6 = vector.transfer_read %alloc_11[%c0], %cst_4 {in_bounds = [true]} : memref<64xf32>, vector<64xf32>
        %7 = arith.addf %6, %5 : vector<64xf32>
        %8 = arith.mulf %7, %cst_1 : vector<64xf32>
        %9 = arith.maximumf %8, %cst_0 : vector<64xf32>
        %10 = arith.minimumf %9, %cst : vector<64xf32>
        vector.transfer_write %10, %alloc[%c0] {in_bounds = [true]} : vector<64xf32>, memref<64xf32>
      }
    }
    memref.dealloc %alloc_11 : memref<64xf32>
    memref.dealloc %alloc_10 : memref<64x64xf32>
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
