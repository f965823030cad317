// Written by `make golden`: schedules/matmul_i8.sched on kernels/matmul_i8.mlir for cpu
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<()[s0] -> (s0 + 1)>
#map2 = affine_map<()[s0] -> (s0 + 15)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0, 2)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 16)>
#map5 = affine_map<(d0)[s0] -> (-d0 + s0, 132)>
#map6 = affine_map<(d0, d1) -> (6, d0 - d1)>
#map7 = affine_map<()[s0] -> (s0 * 2)>
#map8 = affine_map<(d0, d1, d2, d3) -> (d2)>
#map9 = affine_map<(d0, d1) -> (d0)>
#map10 = affine_map<(d0) -> (1, d0 - 1)>
#map11 = affine_map<(d0) -> (2, d0 - 1)>
#map12 = affine_map<(d0) -> (3, d0 - 1)>
#map13 = affine_map<(d0) -> (4, d0 - 1)>
#map14 = affine_map<(d0, d1) -> (8, d0 - d1)>
module {
  func.func private @matmul_i8_prepare(%arg0: memref<?x?xi8>, %arg1: memref<?x?x16x2xi16>) {
    %c16 = arith.constant 16 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg0, %c1 : memref<?x?xi8>
    %dim_0 = memref.dim %arg0, %c0 : memref<?x?xi8>
    %alloc = memref.alloc(%dim_0, %dim) {alignment = 64 : i64} : memref<?x?xi16>
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : memref<?x?xi8>) outs(%alloc : memref<?x?xi16>) {
    ^bb0(%in: i8, %out: i16):
      %4 = arith.extsi %in : i8 to i16
      linalg.yield %4 : i16
    }
    %0 = affine.apply #map1()[%dim_0]
    %1 = arith.divui %0, %c2 : index
    %2 = affine.apply #map2()[%dim]
    %3 = arith.divui %2, %c16 : index
    scf.for %arg2 = %c0 to %dim_0 step %c2 {
      %4 = affine.min #map3(%arg2)[%dim_0]
      %subview = memref.subview %alloc[%arg2, 0] [%4, %dim] [1, 1] : memref<?x?xi16> to memref<?x?xi16, strided<[?, 1], offset: ?>>
      %5 = arith.divui %arg2, %c2 : index
      scf.for %arg3 = %c0 to %dim step %c16 {
        %6 = affine.min #map4(%arg3)[%dim]
        %subview_1 = memref.subview %subview[0, %arg3] [%4, %6] [1, 1] : memref<?x?xi16, strided<[?, 1], offset: ?>> to memref<?x?xi16, strided<[?, 1], offset: ?>>
        %7 = arith.divui %arg3, %c16 : index
        %subview_2 = memref.subview %arg1[%7, %5, 0, 0] [1, 1, %6, %4] [1, 1, 1, 1] : memref<?x?x16x2xi16> to memref<?x?xi16, strided<[2, 1], offset: ?>>
        %transpose = memref.transpose %subview_2 (d0, d1) -> (d1, d0) : memref<?x?xi16, strided<[2, 1], offset: ?>> to memref<?x?xi16, strided<[1, 2], offset: ?>>
        linalg.copy ins(%subview_1 : memref<?x?xi16, strided<[?, 1], offset: ?>>) outs(%transpose : memref<?x?xi16, strided<[1, 2], offset: ?>>)
      }
    }
    memref.dealloc %alloc : memref<?x?xi16>
    return
  }
  func.func @matmul_i8(%arg0: memref<?x?xi8>, %arg1: memref<?x?xi8> {transform_interp.constant}) -> memref<?x?xi32> {
    %c16 = arith.constant 16 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg1, %c1 : memref<?x?xi8>
    %dim_0 = memref.dim %arg1, %c0 : memref<?x?xi8>
    %0 = affine.apply #map1()[%dim_0]
    %1 = arith.divui %0, %c2 : index
    %2 = affine.apply #map2()[%dim]
    %3 = arith.divui %2, %c16 : index
    %alloc = memref.alloc(%3, %1) {alignment = 64 : i64} : memref<?x?x16x2xi16>
    call @matmul_i8_prepare(%arg1, %alloc) {transform_interp.precomputed = 1 : index} : (memref<?x?xi8>, memref<?x?x16x2xi16>) -> ()
    %cst = arith.constant dense<0> : vector<8xi32>
    %cst_1 = arith.constant dense<0> : vector<16xi32>
    %c0_i16 = arith.constant 0 : i16
    %c8 = arith.constant 8 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %c6 = arith.constant 6 : index
    %c132 = arith.constant 132 : index
    %c16_2 = arith.constant 16 : index
    %c2_3 = arith.constant 2 : index
    %c0_4 = arith.constant 0 : index
    %c1_5 = arith.constant 1 : index
    %c0_i32 = arith.constant 0 : i32
    %dim_6 = memref.dim %arg0, %c0_4 : memref<?x?xi8>
    %dim_7 = memref.dim %arg1, %c1_5 : memref<?x?xi8>
    %alloc_8 = memref.alloc(%dim_6, %dim_7) {alignment = 64 : i64} : memref<?x?xi32>
    %dim_9 = memref.dim %arg1, %c0_4 : memref<?x?xi8>
    %4 = affine.apply #map1()[%dim_9]
    %5 = arith.divui %4, %c2_3 : index
    %6 = affine.apply #map2()[%dim_7]
    %7 = arith.divui %6, %c16_2 : index
    %dim_10 = memref.dim %arg0, %c1_5 : memref<?x?xi8>
    %alloc_11 = memref.alloc(%dim_10) {alignment = 64 : i64} : memref<132x?xi16>
    scf.for %arg2 = %c0_4 to %dim_6 step %c132 {
      %8 = affine.min #map5(%arg2)[%dim_6]
      %subview = memref.subview %alloc_8[%arg2, 0] [%8, %dim_7] [1, 1] : memref<?x?xi32> to memref<?x?xi32, strided<[?, 1], offset: ?>>
      %subview_12 = memref.subview %arg0[%arg2, 0] [%8, %dim_10] [1, 1] : memref<?x?xi8> to memref<?x?xi8, strided<[?, 1], offset: ?>>
      %subview_13 = memref.subview %alloc_11[0, 0] [%8, %dim_10] [1, 1] : memref<132x?xi16> to memref<?x?xi16, strided<[?, 1]>>
      linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%subview_12 : memref<?x?xi8, strided<[?, 1], offset: ?>>) outs(%subview_13 : memref<?x?xi16, strided<[?, 1]>>) {
      ^bb0(%in: i8, %out: i16):
        %9 = arith.extsi %in : i8 to i16
        linalg.yield %9 : i16
      }
      scf.for %arg3 = %c0_4 to %dim_7 step %c16_2 {
        %9 = affine.min #map4(%arg3)[%dim_7]
        %subview_14 = memref.subview %subview[0, %arg3] [%8, %9] [1, 1] : memref<?x?xi32, strided<[?, 1], offset: ?>> to memref<?x?xi32, strided<[?, 1], offset: ?>>
        %10 = arith.cmpi eq, %9, %c16_2 : index
        scf.for %arg4 = %c0_4 to %8 step %c6 {
          %11 = affine.min #map6(%8, %arg4)
          %subview_15 = memref.subview %subview_13[%arg4, 0] [%11, %dim_10] [1, 1] : memref<?x?xi16, strided<[?, 1]>> to memref<?x?xi16, strided<[?, 1], offset: ?>>
          %subview_16 = memref.subview %subview_14[%arg4, 0] [%11, %9] [1, 1] : memref<?x?xi32, strided<[?, 1], offset: ?>> to memref<?x?xi32, strided<[?, 1], offset: ?>>
          %12 = arith.cmpi eq, %11, %c6 : index
          %13 = arith.andi %12, %10 : i1
          scf.if %13 {
            vector.transfer_write %cst_1, %subview_16[%c0_4, %c0_4] {in_bounds = [true]} : vector<16xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_16[%c1_5, %c0_4] {in_bounds = [true]} : vector<16xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_16[%c2_3, %c0_4] {in_bounds = [true]} : vector<16xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_16[%c3, %c0_4] {in_bounds = [true]} : vector<16xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_16[%c4, %c0_4] {in_bounds = [true]} : vector<16xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            vector.transfer_write %cst_1, %subview_16[%c5, %c0_4] {in_bounds = [true]} : vector<16xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            %14 = vector.transfer_read %subview_16[%c0_4, %c0_4], %c0_i32 {in_bounds = [true]} : memref<?x?xi32, strided<[?, 1], offset: ?>>, vector<16xi32>
            %15 = vector.transfer_read %subview_16[%c1_5, %c0_4], %c0_i32 {in_bounds = [true]} : memref<?x?xi32, strided<[?, 1], offset: ?>>, vector<16xi32>
            %16 = vector.transfer_read %subview_16[%c2_3, %c0_4], %c0_i32 {in_bounds = [true]} : memref<?x?xi32, strided<[?, 1], offset: ?>>, vector<16xi32>
            %17 = vector.transfer_read %subview_16[%c3, %c0_4], %c0_i32 {in_bounds = [true]} : memref<?x?xi32, strided<[?, 1], offset: ?>>, vector<16xi32>
            %18 = vector.transfer_read %subview_16[%c4, %c0_4], %c0_i32 {in_bounds = [true]} : memref<?x?xi32, strided<[?, 1], offset: ?>>, vector<16xi32>
            %19 = vector.transfer_read %subview_16[%c5, %c0_4], %c0_i32 {in_bounds = [true]} : memref<?x?xi32, strided<[?, 1], offset: ?>>, vector<16xi32>
            %20 = arith.divui %dim_10, %c2_3 : index
            %21 = affine.apply #map7()[%20]
            %22 = arith.divui %arg3, %c16_2 : index
            %23:6 = scf.for %arg5 = %c0_4 to %21 step %c2_3 iter_args(%arg6 = %14, %arg7 = %15, %arg8 = %16, %arg9 = %17, %arg10 = %18, %arg11 = %19) -> (vector<16xi32>, vector<16xi32>, vector<16xi32>, vector<16xi32>, vector<16xi32>, vector<16xi32>) {
              %25 = vector.transfer_read %subview_15[%c0_4, %arg5], %c0_i16 {in_bounds = [true]} : memref<?x?xi16, strided<[?, 1], offset: ?>>, vector<2xi16>
              %26 = vector.shuffle %25, %25 [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1] : vector<2xi16>, vector<2xi16>
              %27 = arith.divui %arg5, %c2_3 : index
              %28 = vector.transfer_read %alloc[%22, %27, %c0_4, %c0_4], %c0_i16 {in_bounds = [true], permutation_map = #map8} : memref<?x?x16x2xi16>, vector<16xi16>
              %29 = vector.transfer_read %alloc[%22, %27, %c0_4, %c1_5], %c0_i16 {in_bounds = [true], permutation_map = #map8} : memref<?x?x16x2xi16>, vector<16xi16>
              %30 = vector.interleave %28, %29 : vector<16xi16> -> vector<32xi16>
              %31 = vector.shape_cast %26 : vector<32xi16> to vector<16x2xi16>
              %32 = arith.extsi %31 : vector<16x2xi16> to vector<16x2xi32>
              %33 = vector.shape_cast %30 : vector<32xi16> to vector<16x2xi16>
              %34 = arith.extsi %33 : vector<16x2xi16> to vector<16x2xi32>
              %35 = vector.contract {indexing_maps = [#map, #map, #map9], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %32, %34, %arg6 : vector<16x2xi32>, vector<16x2xi32> into vector<16xi32>
              %36 = vector.transfer_read %subview_15[%c1_5, %arg5], %c0_i16 {in_bounds = [true]} : memref<?x?xi16, strided<[?, 1], offset: ?>>, vector<2xi16>
              %37 = vector.shuffle %36, %36 [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1] : vector<2xi16>, vector<2xi16>
              %38 = vector.shape_cast %37 : vector<32xi16> to vector<16x2xi16>
              %39 = arith.extsi %38 : vector<16x2xi16> to vector<16x2xi32>
              %40 = vector.contract {indexing_maps = [#map, #map, #map9], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %39, %34, %arg7 : vector<16x2xi32>, vector<16x2xi32> into vector<16xi32>
              %41 = vector.transfer_read %subview_15[%c2_3, %arg5], %c0_i16 {in_bounds = [true]} : memref<?x?xi16, strided<[?, 1], offset: ?>>, vector<2xi16>
              %42 = vector.shuffle %41, %41 [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1] : vector<2xi16>, vector<2xi16>
              %43 = vector.shape_cast %42 : vector<32xi16> to vector<16x2xi16>
              %44 = arith.extsi %43 : vector<16x2xi16> to vector<16x2xi32>
              %45 = vector.contract {indexing_maps = [#map, #map, #map9], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %44, %34, %arg8 : vector<16x2xi32>, vector<16x2xi32> into vector<16xi32>
              %46 = vector.transfer_read %subview_15[%c3, %arg5], %c0_i16 {in_bounds = [true]} : memref<?x?xi16, strided<[?, 1], offset: ?>>, vector<2xi16>
              %47 = vector.shuffle %46, %46 [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1] : vector<2xi16>, vector<2xi16>
              %48 = vector.shape_cast %47 : vector<32xi16> to vector<16x2xi16>
              %49 = arith.extsi %48 : vector<16x2xi16> to vector<16x2xi32>
              %50 = vector.contract {indexing_maps = [#map, #map, #map9], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %49, %34, %arg9 : vector<16x2xi32>, vector<16x2xi32> into vector<16xi32>
              %51 = vector.transfer_read %subview_15[%c4, %arg5], %c0_i16 {in_bounds = [true]} : memref<?x?xi16, strided<[?, 1], offset: ?>>, vector<2xi16>
              %52 = vector.shuffle %51, %51 [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1] : vector<2xi16>, vector<2xi16>
              %53 = vector.shape_cast %52 : vector<32xi16> to vector<16x2xi16>
              %54 = arith.extsi %53 : vector<16x2xi16> to vector<16x2xi32>
              %55 = vector.contract {indexing_maps = [#map, #map, #map9], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %54, %34, %arg10 : vector<16x2xi32>, vector<16x2xi32> into vector<16xi32>
              %56 = vector.transfer_read %subview_15[%c5, %arg5], %c0_i16 {in_bounds = [true]} : memref<?x?xi16, strided<[?, 1], offset: ?>>, vector<2xi16>
              %57 = vector.shuffle %56, %56 [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1] : vector<2xi16>, vector<2xi16>
              %58 = vector.shape_cast %57 : vector<32xi16> to vector<16x2xi16>
              %59 = arith.extsi %58 : vector<16x2xi16> to vector<16x2xi32>
              %60 = vector.contract {indexing_maps = [#map, #map, #map9], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %59, %34, %arg11 : vector<16x2xi32>, vector<16x2xi32> into vector<16xi32>
              scf.yield %35, %40, %45, %50, %55, %60 : vector<16xi32>, vector<16xi32>, vector<16xi32>, vector<16xi32>, vector<16xi32>, vector<16xi32>
            }
            %24:6 = scf.for %arg5 = %21 to %dim_10 step %c1_5 iter_args(%arg6 = %23#0, %arg7 = %23#1, %arg8 = %23#2, %arg9 = %23#3, %arg10 = %23#4, %arg11 = %23#5) -> (vector<16xi32>, vector<16xi32>, vector<16xi32>, vector<16xi32>, vector<16xi32>, vector<16xi32>) {
              %25 = memref.load %subview_15[%c0_4, %arg5] : memref<?x?xi16, strided<[?, 1], offset: ?>>
              %26 = arith.remui %arg5, %c2_3 : index
              %27 = vector.transfer_read %alloc[%22, %20, %c0_4, %26], %c0_i16 {in_bounds = [true], permutation_map = #map8} : memref<?x?x16x2xi16>, vector<16xi16>
              %28 = arith.extsi %25 : i16 to i32
              %29 = arith.extsi %27 : vector<16xi16> to vector<16xi32>
              %30 = vector.broadcast %28 : i32 to vector<16xi32>
              %31 = arith.muli %30, %29 : vector<16xi32>
              %32 = arith.addi %arg6, %31 : vector<16xi32>
              %33 = memref.load %subview_15[%c1_5, %arg5] : memref<?x?xi16, strided<[?, 1], offset: ?>>
              %34 = arith.extsi %33 : i16 to i32
              %35 = vector.broadcast %34 : i32 to vector<16xi32>
              %36 = arith.muli %35, %29 : vector<16xi32>
              %37 = arith.addi %arg7, %36 : vector<16xi32>
              %38 = memref.load %subview_15[%c2_3, %arg5] : memref<?x?xi16, strided<[?, 1], offset: ?>>
              %39 = arith.extsi %38 : i16 to i32
              %40 = vector.broadcast %39 : i32 to vector<16xi32>
              %41 = arith.muli %40, %29 : vector<16xi32>
              %42 = arith.addi %arg8, %41 : vector<16xi32>
              %43 = memref.load %subview_15[%c3, %arg5] : memref<?x?xi16, strided<[?, 1], offset: ?>>
              %44 = arith.extsi %43 : i16 to i32
              %45 = vector.broadcast %44 : i32 to vector<16xi32>
              %46 = arith.muli %45, %29 : vector<16xi32>
              %47 = arith.addi %arg9, %46 : vector<16xi32>
              %48 = memref.load %subview_15[%c4, %arg5] : memref<?x?xi16, strided<[?, 1], offset: ?>>
              %49 = arith.extsi %48 : i16 to i32
              %50 = vector.broadcast %49 : i32 to vector<16xi32>
              %51 = arith.muli %50, %29 : vector<16xi32>
              %52 = arith.addi %arg10, %51 : vector<16xi32>
              %53 = memref.load %subview_15[%c5, %arg5] : memref<?x?xi16, strided<[?, 1], offset: ?>>
              %54 = arith.extsi %53 : i16 to i32
              %55 = vector.broadcast %54 : i32 to vector<16xi32>
              %56 = arith.muli %55, %29 : vector<16xi32>
              %57 = arith.addi %arg11, %56 : vector<16xi32>
              scf.yield %32, %37, %42, %47, %52, %57 : vector<16xi32>, vector<16xi32>, vector<16xi32>, vector<16xi32>, vector<16xi32>, vector<16xi32>
            }
            vector.transfer_write %24#0, %subview_16[%c0_4, %c0_4] {in_bounds = [true]} : vector<16xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            vector.transfer_write %24#1, %subview_16[%c1_5, %c0_4] {in_bounds = [true]} : vector<16xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            vector.transfer_write %24#2, %subview_16[%c2_3, %c0_4] {in_bounds = [true]} : vector<16xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            vector.transfer_write %24#3, %subview_16[%c3, %c0_4] {in_bounds = [true]} : vector<16xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            vector.transfer_write %24#4, %subview_16[%c4, %c0_4] {in_bounds = [true]} : vector<16xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            vector.transfer_write %24#5, %subview_16[%c5, %c0_4] {in_bounds = [true]} : vector<16xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
          } else {
            %14 = affine.min #map10(%11)
            %15 = affine.min #map11(%11)
            %16 = affine.min #map12(%11)
            %17 = affine.min #map13(%11)
            %18 = arith.subi %11, %c1_5 : index
            scf.for %arg5 = %c0_4 to %9 step %c8 {
              %22 = affine.min #map14(%9, %arg5)
              %23 = vector.create_mask %22 : vector<8xi1>
              vector.transfer_write %cst, %subview_16[%c0_4, %arg5], %23 {in_bounds = [true]} : vector<8xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
              vector.transfer_write %cst, %subview_16[%14, %arg5], %23 {in_bounds = [true]} : vector<8xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
              vector.transfer_write %cst, %subview_16[%15, %arg5], %23 {in_bounds = [true]} : vector<8xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
              vector.transfer_write %cst, %subview_16[%16, %arg5], %23 {in_bounds = [true]} : vector<8xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
              vector.transfer_write %cst, %subview_16[%17, %arg5], %23 {in_bounds = [true]} : vector<8xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
              vector.transfer_write %cst, %subview_16[%18, %arg5], %23 {in_bounds = [true]} : vector<8xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            }
            %19 = arith.divui %dim_10, %c2_3 : index
            %20 = affine.apply #map7()[%19]
            %21 = arith.divui %arg3, %c16_2 : index
            scf.for %arg5 = %c0_4 to %9 step %c8 {
              %22 = affine.min #map14(%9, %arg5)
              %23 = vector.create_mask %22 : vector<8xi1>
              %24 = vector.transfer_read %subview_16[%c0_4, %arg5], %c0_i32, %23 {in_bounds = [true]} : memref<?x?xi32, strided<[?, 1], offset: ?>>, vector<8xi32>
              %25 = vector.transfer_read %subview_16[%14, %arg5], %c0_i32, %23 {in_bounds = [true]} : memref<?x?xi32, strided<[?, 1], offset: ?>>, vector<8xi32>
              %26 = vector.transfer_read %subview_16[%15, %arg5], %c0_i32, %23 {in_bounds = [true]} : memref<?x?xi32, strided<[?, 1], offset: ?>>, vector<8xi32>
              %27 = vector.transfer_read %subview_16[%16, %arg5], %c0_i32, %23 {in_bounds = [true]} : memref<?x?xi32, strided<[?, 1], offset: ?>>, vector<8xi32>
              %28 = vector.transfer_read %subview_16[%17, %arg5], %c0_i32, %23 {in_bounds = [true]} : memref<?x?xi32, strided<[?, 1], offset: ?>>, vector<8xi32>
              %29 = vector.transfer_read %subview_16[%18, %arg5], %c0_i32, %23 {in_bounds = [true]} : memref<?x?xi32, strided<[?, 1], offset: ?>>, vector<8xi32>
              %30:6 = scf.for %arg6 = %c0_4 to %20 step %c2_3 iter_args(%arg7 = %24, %arg8 = %25, %arg9 = %26, %arg10 = %27, %arg11 = %28, %arg12 = %29) -> (vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>) {
                %32 = vector.transfer_read %subview_15[%c0_4, %arg6], %c0_i16 {in_bounds = [true]} : memref<?x?xi16, strided<[?, 1], offset: ?>>, vector<2xi16>
                %33 = vector.shuffle %32, %32 [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1] : vector<2xi16>, vector<2xi16>
                %34 = arith.divui %arg6, %c2_3 : index
                %35 = vector.transfer_read %alloc[%21, %34, %arg5, %c0_4], %c0_i16, %23 {in_bounds = [true], permutation_map = #map8} : memref<?x?x16x2xi16>, vector<8xi16>
                %36 = vector.transfer_read %alloc[%21, %34, %arg5, %c1_5], %c0_i16, %23 {in_bounds = [true], permutation_map = #map8} : memref<?x?x16x2xi16>, vector<8xi16>
                %37 = vector.interleave %35, %36 : vector<8xi16> -> vector<16xi16>
                %38 = vector.shape_cast %33 : vector<16xi16> to vector<8x2xi16>
                %39 = arith.extsi %38 : vector<8x2xi16> to vector<8x2xi32>
                %40 = vector.shape_cast %37 : vector<16xi16> to vector<8x2xi16>
                %41 = arith.extsi %40 : vector<8x2xi16> to vector<8x2xi32>
                %42 = vector.contract {indexing_maps = [#map, #map, #map9], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %39, %41, %arg7 : vector<8x2xi32>, vector<8x2xi32> into vector<8xi32>
                %43 = vector.transfer_read %subview_15[%14, %arg6], %c0_i16 {in_bounds = [true]} : memref<?x?xi16, strided<[?, 1], offset: ?>>, vector<2xi16>
                %44 = vector.shuffle %43, %43 [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1] : vector<2xi16>, vector<2xi16>
                %45 = vector.shape_cast %44 : vector<16xi16> to vector<8x2xi16>
                %46 = arith.extsi %45 : vector<8x2xi16> to vector<8x2xi32>
                %47 = vector.contract {indexing_maps = [#map, #map, #map9], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %46, %41, %arg8 : vector<8x2xi32>, vector<8x2xi32> into vector<8xi32>
                %48 = vector.transfer_read %subview_15[%15, %arg6], %c0_i16 {in_bounds = [true]} : memref<?x?xi16, strided<[?, 1], offset: ?>>, vector<2xi16>
                %49 = vector.shuffle %48, %48 [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1] : vector<2xi16>, vector<2xi16>
                %50 = vector.shape_cast %49 : vector<16xi16> to vector<8x2xi16>
                %51 = arith.extsi %50 : vector<8x2xi16> to vector<8x2xi32>
                %52 = vector.contract {indexing_maps = [#map, #map, #map9], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %51, %41, %arg9 : vector<8x2xi32>, vector<8x2xi32> into vector<8xi32>
                %53 = vector.transfer_read %subview_15[%16, %arg6], %c0_i16 {in_bounds = [true]} : memref<?x?xi16, strided<[?, 1], offset: ?>>, vector<2xi16>
                %54 = vector.shuffle %53, %53 [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1] : vector<2xi16>, vector<2xi16>
                %55 = vector.shape_cast %54 : vector<16xi16> to vector<8x2xi16>
                %56 = arith.extsi %55 : vector<8x2xi16> to vector<8x2xi32>
                %57 = vector.contract {indexing_maps = [#map, #map, #map9], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %56, %41, %arg10 : vector<8x2xi32>, vector<8x2xi32> into vector<8xi32>
                %58 = vector.transfer_read %subview_15[%17, %arg6], %c0_i16 {in_bounds = [true]} : memref<?x?xi16, strided<[?, 1], offset: ?>>, vector<2xi16>
                %59 = vector.shuffle %58, %58 [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1] : vector<2xi16>, vector<2xi16>
                %60 = vector.shape_cast %59 : vector<16xi16> to vector<8x2xi16>
                %61 = arith.extsi %60 : vector<8x2xi16> to vector<8x2xi32>
                %62 = vector.contract {indexing_maps = [#map, #map, #map9], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %61, %41, %arg11 : vector<8x2xi32>, vector<8x2xi32> into vector<8xi32>
                %63 = vector.transfer_read %subview_15[%18, %arg6], %c0_i16 {in_bounds = [true]} : memref<?x?xi16, strided<[?, 1], offset: ?>>, vector<2xi16>
                %64 = vector.shuffle %63, %63 [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1] : vector<2xi16>, vector<2xi16>
                %65 = vector.shape_cast %64 : vector<16xi16> to vector<8x2xi16>
                %66 = arith.extsi %65 : vector<8x2xi16> to vector<8x2xi32>
                %67 = vector.contract {indexing_maps = [#map, #map, #map9], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %66, %41, %arg12 : vector<8x2xi32>, vector<8x2xi32> into vector<8xi32>
                scf.yield %42, %47, %52, %57, %62, %67 : vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>
              }
              %31:6 = scf.for %arg6 = %20 to %dim_10 step %c1_5 iter_args(%arg7 = %30#0, %arg8 = %30#1, %arg9 = %30#2, %arg10 = %30#3, %arg11 = %30#4, %arg12 = %30#5) -> (vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>) {
                %32 = memref.load %subview_15[%c0_4, %arg6] : memref<?x?xi16, strided<[?, 1], offset: ?>>
                %33 = arith.remui %arg6, %c2_3 : index
                %34 = vector.transfer_read %alloc[%21, %19, %arg5, %33], %c0_i16, %23 {in_bounds = [true], permutation_map = #map8} : memref<?x?x16x2xi16>, vector<8xi16>
                %35 = arith.extsi %32 : i16 to i32
                %36 = arith.extsi %34 : vector<8xi16> to vector<8xi32>
                %37 = vector.broadcast %35 : i32 to vector<8xi32>
                %38 = arith.muli %37, %36 : vector<8xi32>
                %39 = arith.addi %arg7, %38 : vector<8xi32>
                %40 = memref.load %subview_15[%14, %arg6] : memref<?x?xi16, strided<[?, 1], offset: ?>>
                %41 = arith.extsi %40 : i16 to i32
                %42 = vector.broadcast %41 : i32 to vector<8xi32>
                %43 = arith.muli %42, %36 : vector<8xi32>
                %44 = arith.addi %arg8, %43 : vector<8xi32>
                %45 = memref.load %subview_15[%15, %arg6] : memref<?x?xi16, strided<[?, 1], offset: ?>>
                %46 = arith.extsi %45 : i16 to i32
                %47 = vector.broadcast %46 : i32 to vector<8xi32>
                %48 = arith.muli %47, %36 : vector<8xi32>
                %49 = arith.addi %arg9, %48 : vector<8xi32>
                %50 = memref.load %subview_15[%16, %arg6] : memref<?x?xi16, strided<[?, 1], offset: ?>>
                %51 = arith.extsi %50 : i16 to i32
                %52 = vector.broadcast %51 : i32 to vector<8xi32>
                %53 = arith.muli %52, %36 : vector<8xi32>
                %54 = arith.addi %arg10, %53 : vector<8xi32>
                %55 = memref.load %subview_15[%17, %arg6] : memref<?x?xi16, strided<[?, 1], offset: ?>>
                %56 = arith.extsi %55 : i16 to i32
                %57 = vector.broadcast %56 : i32 to vector<8xi32>
                %58 = arith.muli %57, %36 : vector<8xi32>
                %59 = arith.addi %arg11, %58 : vector<8xi32>
                %60 = memref.load %subview_15[%18, %arg6] : memref<?x?xi16, strided<[?, 1], offset: ?>>
                %61 = arith.extsi %60 : i16 to i32
                %62 = vector.broadcast %61 : i32 to vector<8xi32>
                %63 = arith.muli %62, %36 : vector<8xi32>
                %64 = arith.addi %arg12, %63 : vector<8xi32>
                scf.yield %39, %44, %49, %54, %59, %64 : vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>
              }
              vector.transfer_write %31#0, %subview_16[%c0_4, %arg5], %23 {in_bounds = [true]} : vector<8xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
              vector.transfer_write %31#1, %subview_16[%14, %arg5], %23 {in_bounds = [true]} : vector<8xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
              vector.transfer_write %31#2, %subview_16[%15, %arg5], %23 {in_bounds = [true]} : vector<8xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
              vector.transfer_write %31#3, %subview_16[%16, %arg5], %23 {in_bounds = [true]} : vector<8xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
              vector.transfer_write %31#4, %subview_16[%17, %arg5], %23 {in_bounds = [true]} : vector<8xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
              vector.transfer_write %31#5, %subview_16[%18, %arg5], %23 {in_bounds = [true]} : vector<8xi32>, memref<?x?xi32, strided<[?, 1], offset: ?>>
            }
          }
        }
      }
    }
    memref.dealloc %alloc_11 : memref<132x?xi16>
    memref.dealloc %alloc : memref<?x?x16x2xi16>
    return %alloc_8 : memref<?x?xi32>
  }
}
