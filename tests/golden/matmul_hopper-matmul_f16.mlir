// Written by `make golden`: schedules/matmul_hopper.sched on kernels/matmul_f16.mlir for cuda:sm_90a
#map = affine_map<()[s0] -> (132, s0)>
#map1 = affine_map<(d0)[s0] -> (d0 * -8 + s0, 8)>
#map2 = affine_map<(d0) -> (1, d0)>
#map3 = affine_map<(d0)[s0] -> (-d0 + s0, 128)>
#map4 = affine_map<(d0)[s0] -> (-d0 + s0, 256)>
#map5 = affine_map<(d0)[s0] -> (-d0 + s0, 64)>
#map6 = affine_map<(d0, d1) -> (64, d0 - d1)>
module {
  func.func @matmul_f16(%arg0: memref<?x?xf16>, %arg1: memref<?x?xf16>) -> memref<?x?xf32> {
    %c4 = arith.constant 4 : index
    %c32768 = arith.constant 32768 : index
    %c16384 = arith.constant 16384 : index
    %c8 = arith.constant 8 : index
    %c2 = arith.constant 2 : index
    %c-2 = arith.constant -2 : index
    %c132 = arith.constant 132 : index
    %c64 = arith.constant 64 : index
    %c256 = arith.constant 256 : index
    %c128 = arith.constant 128 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %dim = memref.dim %arg0, %c0 : memref<?x?xf16>
    %dim_0 = memref.dim %arg1, %c1 : memref<?x?xf16>
    %alloc = memref.alloc(%dim, %dim_0) {alignment = 64 : i64} : memref<?x?xf32>
    %0 = arith.ceildivui %dim, %c128 : index
    %1 = arith.ceildivui %dim_0, %c256 : index
    %2 = arith.muli %0, %1 : index
    %3 = affine.min #map()[%2]
    %dim_1 = memref.dim %arg0, %c1 : memref<?x?xf16>
    %4 = arith.ceildivui %dim_1, %c64 : index
    scf.for %arg2 = %c0 to %3 step %c1 {
      %alloc_2 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<65536xi8, 3>
      %alloc_3 = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<131072xi8, 3>
      %5 = arith.subi %2, %arg2 : index
      %6 = arith.ceildivui %5, %c132 : index
      %7 = arith.cmpi slt, %arg2, %2 : index
      %8 = arith.select %7, %6, %c0 : index
      %9 = arith.muli %8, %4 : index
      scf.execute_region {
        gpu.barrier
        scf.for %arg3 = %c-2 to %c0 step %c1 {
          %14 = arith.addi %arg3, %c2 : index
          %15 = arith.cmpi ult, %14, %9 : index
          scf.if %15 {
            scf.execute_region {
              %16 = arith.remui %14, %4 : index
              %17 = arith.muli %16, %c64 : index
              %18 = arith.divui %14, %4 : index
              %19 = arith.muli %18, %c132 : index
              %20 = arith.addi %arg2, %19 : index
              %21 = arith.subi %2, %c1 : index
              %22 = arith.minsi %20, %21 : index
              %23 = arith.maxsi %22, %c0 : index
              %24 = arith.muli %1, %c8 : index
              %25 = arith.divui %23, %24 : index
              %26 = arith.muli %25, %c8 : index
              %27 = affine.min #map1(%25)[%0]
              %28 = affine.max #map2(%27)
              %29 = arith.remui %23, %24 : index
              %30 = arith.remui %29, %28 : index
              %31 = arith.addi %26, %30 : index
              %32 = arith.divui %29, %28 : index
              %33 = arith.subi %0, %c1 : index
              %34 = arith.minsi %31, %33 : index
              %35 = arith.maxsi %34, %c0 : index
              %36 = arith.muli %35, %c128 : index
              %37 = arith.subi %1, %c1 : index
              %38 = arith.minsi %32, %37 : index
              %39 = arith.maxsi %38, %c0 : index
              %40 = arith.muli %39, %c256 : index
              %41 = affine.min #map3(%36)[%dim]
              %subview = memref.subview %arg0[%36, 0] [%41, %dim_1] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
              %42 = affine.min #map4(%40)[%dim_0]
              %dim_5 = memref.dim %arg1, %c0 : memref<?x?xf16>
              %subview_6 = memref.subview %arg1[0, %40] [%dim_5, %42] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
              %43 = affine.min #map5(%17)[%dim_1]
              %subview_7 = memref.subview %subview[0, %17] [%41, %43] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
              %subview_8 = memref.subview %subview_6[%17, 0] [%43, %42] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
              %44 = arith.remui %14, %c4 : index
              %45 = arith.muli %44, %c16384 : index
              %view = memref.view %alloc_2[%45][] : memref<65536xi8, 3> to memref<128x64xf16, 3>
              %subview_9 = memref.subview %view[0, 0] [%41, %43] [1, 1] : memref<128x64xf16, 3> to memref<?x?xf16, strided<[64, 1]>, 3>
              linalg.copy ins(%subview_7 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_9 : memref<?x?xf16, strided<[64, 1]>, 3>)
              %46 = arith.muli %44, %c32768 : index
              %view_10 = memref.view %alloc_3[%46][] : memref<131072xi8, 3> to memref<64x256xf16, 3>
              %subview_11 = memref.subview %view_10[0, 0] [%43, %42] [1, 1] : memref<64x256xf16, 3> to memref<?x?xf16, strided<[256, 1]>, 3>
              linalg.copy ins(%subview_8 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_11 : memref<?x?xf16, strided<[256, 1]>, 3>)
              scf.yield
            } {transform_interp.asynchronous, transform_interp.lead = 2 : index, transform_interp.sealed, transform_interp.signals = 2 : i32}
          }
        }
        %10 = arith.subi %2, %c1 : index
        %11 = arith.muli %1, %c8 : index
        %12 = arith.subi %0, %c1 : index
        %13 = arith.subi %1, %c1 : index
        %dim_4 = memref.dim %arg1, %c0 : memref<?x?xf16>
        scf.for %arg3 = %arg2 to %2 step %c132 {
          %14 = arith.minsi %arg3, %10 : index
          %15 = arith.maxsi %14, %c0 : index
          %16 = arith.divui %15, %11 : index
          %17 = arith.muli %16, %c8 : index
          %18 = affine.min #map1(%16)[%0]
          %19 = affine.max #map2(%18)
          %20 = arith.remui %15, %11 : index
          %21 = arith.remui %20, %19 : index
          %22 = arith.addi %17, %21 : index
          %23 = arith.divui %20, %19 : index
          %24 = arith.minsi %22, %12 : index
          %25 = arith.maxsi %24, %c0 : index
          %26 = arith.muli %25, %c128 : index
          %27 = arith.minsi %23, %13 : index
          %28 = arith.maxsi %27, %c0 : index
          %29 = arith.muli %28, %c256 : index
          %30 = affine.min #map3(%26)[%dim]
          %subview = memref.subview %alloc[%26, 0] [%30, %dim_0] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          %31 = affine.min #map4(%29)[%dim_0]
          %subview_5 = memref.subview %subview[0, %29] [%30, %31] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
          linalg.fill ins(%cst : f32) outs(%subview_5 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
          %32 = arith.subi %arg3, %arg2 : index
          %33 = arith.divui %32, %c132 : index
          %34 = arith.muli %33, %4 : index
          scf.for %arg4 = %c0 to %dim_1 step %c64 {
            %35 = arith.divui %arg4, %c64 : index
            %36 = arith.addi %34, %35 : index
            %37 = arith.addi %36, %c2 : index
            %38 = arith.cmpi ult, %37, %9 : index
            scf.if %38 {
              scf.execute_region {
                %43 = arith.remui %37, %4 : index
                %44 = arith.muli %43, %c64 : index
                %45 = arith.divui %37, %4 : index
                %46 = arith.muli %45, %c132 : index
                %47 = arith.addi %arg2, %46 : index
                %48 = arith.minsi %47, %10 : index
                %49 = arith.maxsi %48, %c0 : index
                %50 = arith.divui %49, %11 : index
                %51 = arith.muli %50, %c8 : index
                %52 = affine.min #map1(%50)[%0]
                %53 = affine.max #map2(%52)
                %54 = arith.remui %49, %11 : index
                %55 = arith.remui %54, %53 : index
                %56 = arith.addi %51, %55 : index
                %57 = arith.divui %54, %53 : index
                %58 = arith.minsi %56, %12 : index
                %59 = arith.maxsi %58, %c0 : index
                %60 = arith.muli %59, %c128 : index
                %61 = arith.minsi %57, %13 : index
                %62 = arith.maxsi %61, %c0 : index
                %63 = arith.muli %62, %c256 : index
                %64 = affine.min #map3(%60)[%dim]
                %subview_9 = memref.subview %arg0[%60, 0] [%64, %dim_1] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                %65 = affine.min #map4(%63)[%dim_0]
                %subview_10 = memref.subview %arg1[0, %63] [%dim_4, %65] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                %66 = affine.min #map5(%44)[%dim_1]
                %subview_11 = memref.subview %subview_9[0, %44] [%64, %66] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                %subview_12 = memref.subview %subview_10[%44, 0] [%66, %65] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
                %67 = arith.remui %37, %c4 : index
                %68 = arith.muli %67, %c16384 : index
                %view_13 = memref.view %alloc_2[%68][] : memref<65536xi8, 3> to memref<128x64xf16, 3>
                %subview_14 = memref.subview %view_13[0, 0] [%64, %66] [1, 1] : memref<128x64xf16, 3> to memref<?x?xf16, strided<[64, 1]>, 3>
                linalg.copy ins(%subview_11 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_14 : memref<?x?xf16, strided<[64, 1]>, 3>)
                %69 = arith.muli %67, %c32768 : index
                %view_15 = memref.view %alloc_3[%69][] : memref<131072xi8, 3> to memref<64x256xf16, 3>
                %subview_16 = memref.subview %view_15[0, 0] [%66, %65] [1, 1] : memref<64x256xf16, 3> to memref<?x?xf16, strided<[256, 1]>, 3>
                linalg.copy ins(%subview_12 : memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_16 : memref<?x?xf16, strided<[256, 1]>, 3>)
                scf.yield
              } {transform_interp.asynchronous, transform_interp.lead = 2 : index, transform_interp.sealed, transform_interp.signals = 2 : i32}
            }
            nvvm.cp.async.wait.group 2 {transform_interp.signals = 2 : i32}
            %39 = affine.min #map5(%arg4)[%dim_1]
            %40 = arith.remui %36, %c4 : index
            %41 = arith.muli %40, %c16384 : index
            %view = memref.view %alloc_2[%41][] : memref<65536xi8, 3> to memref<128x64xf16, 3>
            %subview_6 = memref.subview %view[0, 0] [%30, %39] [1, 1] : memref<128x64xf16, 3> to memref<?x?xf16, strided<[64, 1]>, 3>
            %42 = arith.muli %40, %c32768 : index
            %view_7 = memref.view %alloc_3[%42][] : memref<131072xi8, 3> to memref<64x256xf16, 3>
            %subview_8 = memref.subview %view_7[0, 0] [%39, %31] [1, 1] : memref<64x256xf16, 3> to memref<?x?xf16, strided<[256, 1]>, 3>
            scf.for %arg5 = %c0 to %30 step %c64 {
              %43 = affine.min #map6(%30, %arg5)
              %subview_9 = memref.subview %subview_6[%arg5, 0] [%43, %39] [1, 1] : memref<?x?xf16, strided<[64, 1]>, 3> to memref<?x?xf16, strided<[64, 1], offset: ?>, 3>
              %subview_10 = memref.subview %subview_5[%arg5, 0] [%43, %31] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
              linalg.matmul {transform_interp.registers = "tensor core", transform_interp.releases_late, transform_interp.stores_by_tma} ins(%subview_9, %subview_8 : memref<?x?xf16, strided<[64, 1], offset: ?>, 3>, memref<?x?xf16, strided<[256, 1]>, 3>) outs(%subview_10 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
            } {transform_interp.mapping = "warpgroups"}
          }
        }
        scf.yield
      } {transform_interp.mbarriers = {"2" = 3 : i32}, transform_interp.producer, transform_interp.sealed}
      memref.dealloc %alloc_3 : memref<131072xi8, 3>
      memref.dealloc %alloc_2 : memref<65536xi8, 3>
    } {transform_interp.mapping = "blocks"}
    return %alloc : memref<?x?xf32>
  }
}
