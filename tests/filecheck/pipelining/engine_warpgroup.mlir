// With a producer warpgroup, the loop has no barrier: each start is a signal to the producer.
//
// TARGET: cuda:sm_90a
// SCHEDULE: op = match("linalg.matvec")
// SCHEDULE: map_blocks(tile(op, [32]))
// SCHEDULE: k = tile(op, [0, 32])
// SCHEDULE: multibuffer(stage(op, operand=1, at=k, space="shared"), 3)
// SCHEDULE: pipeline(k, engine="warpgroup")

func.func @f(%a: memref<64x128xf32>, %x: memref<128xf32>, %y: memref<64xf32>) {
  linalg.matvec ins(%a, %x : memref<64x128xf32>, memref<128xf32>) outs(%y : memref<64xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<64x128xf32>, %arg1: memref<128xf32>, %arg2: memref<64xf32>) {
// CHECK-NEXT:     scf.for %arg3 = %c0 to %c64 step %c32 {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg3, 0] [32, 128] [1, 1] : memref<64x128xf32> to memref<32x128xf32, strided<[128, 1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg2[%arg3] [32] [1] : memref<64xf32> to memref<32xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %alloc = memref.alloc() {alignment = 64 : i64, transform_interp.refilled} : memref<384xi8, 3>
// CHECK-NEXT:       scf.execute_region {
// CHECK-NEXT:         gpu.barrier
// CHECK-NEXT:         scf.for %arg4 = %c-2 to %c0 step %c1 {
// CHECK-NEXT:           %0 = arith.addi %arg4, %c2 : index
// CHECK-NEXT:           scf.execute_region {
// CHECK-NEXT:             %1 = arith.muli %0, %c32 : index
// CHECK-NEXT:             %subview_1 = memref.subview %arg1[%1] [32] [1] : memref<128xf32> to memref<32xf32, strided<[1], offset: ?>>
// CHECK-NEXT:             %2 = arith.remui %0, %c3 : index
// CHECK-NEXT:             %3 = arith.muli %2, %c128 : index
// CHECK-NEXT:             %view = memref.view %alloc[%3][] : memref<384xi8, 3> to memref<32xf32, 3>
// CHECK-NEXT:             linalg.copy ins(%subview_1 : memref<32xf32, strided<[1], offset: ?>>) outs(%view : memref<32xf32, 3>)
// CHECK-NEXT:             scf.yield
// CHECK-NEXT:           } {transform_interp.asynchronous, transform_interp.lead = 2 : index, transform_interp.sealed, transform_interp.signals = 2 : i32}
// CHECK-NEXT:         }
// CHECK-NEXT:         scf.for %arg4 = %c0 to %c128 step %c32 {
// CHECK-NEXT:           %0 = arith.divui %arg4, %c32 : index
// CHECK-NEXT:           %1 = arith.addi %0, %c2 : index
// CHECK-NEXT:           %2 = arith.cmpi ult, %1, %c4 : index
// CHECK-NEXT:           scf.if %2 {
// CHECK-NEXT:             scf.execute_region {
// CHECK-NEXT:               %5 = arith.addi %arg4, %c64 : index
// CHECK-NEXT:               %subview_2 = memref.subview %arg1[%5] [32] [1] : memref<128xf32> to memref<32xf32, strided<[1], offset: ?>>
// CHECK-NEXT:               %6 = arith.remui %1, %c3 : index
// CHECK-NEXT:               %7 = arith.muli %6, %c128 : index
// CHECK-NEXT:               %view_3 = memref.view %alloc[%7][] : memref<384xi8, 3> to memref<32xf32, 3>
// CHECK-NEXT:               linalg.copy ins(%subview_2 : memref<32xf32, strided<[1], offset: ?>>) outs(%view_3 : memref<32xf32, 3>)
// CHECK-NEXT:               scf.yield
// CHECK-NEXT:             } {transform_interp.asynchronous, transform_interp.lead = 2 : index, transform_interp.sealed, transform_interp.signals = 2 : i32}
// CHECK-NEXT:           }
// CHECK-NEXT:           nvvm.cp.async.wait.group 2 {transform_interp.signals = 2 : i32}
// CHECK-NEXT:           %subview_1 = memref.subview %subview[0, %arg4] [32, 32] [1, 1] : memref<32x128xf32, strided<[128, 1], offset: ?>> to memref<32x32xf32, strided<[128, 1], offset: ?>>
// CHECK-NEXT:           %3 = arith.remui %0, %c3 : index
// CHECK-NEXT:           %4 = arith.muli %3, %c128 : index
// CHECK-NEXT:           %view = memref.view %alloc[%4][] : memref<384xi8, 3> to memref<32xf32, 3>
// CHECK-NEXT:           linalg.matvec ins(%subview_1, %view : memref<32x32xf32, strided<[128, 1], offset: ?>>, memref<32xf32, 3>) outs(%subview_0 : memref<32xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:         }
// CHECK-NEXT:         scf.yield
// CHECK-NEXT:       } {transform_interp.mbarriers = {"2" = 3 : i32}, transform_interp.producer, transform_interp.sealed}
// CHECK-NEXT:       memref.dealloc %alloc : memref<384xi8, 3>
// CHECK-NEXT:     } {transform_interp.mapping = "blocks"}
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
