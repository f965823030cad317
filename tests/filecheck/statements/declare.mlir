// `declare` lets a foreign op fill a ring ahead of the compute. The op keeps its attributes.
//
// SCHEDULE: declare("npu.load", reads=[0], writes=[1])
// SCHEDULE: declare("npu.use", reads=[0], updates=[1])
// SCHEDULE: multibuffer(match("memref.alloc"), 2)
// SCHEDULE: pipeline(match("scf.for"))

func.func @f(%x: memref<32xf32>, %sum: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c32 = arith.constant 32 : index
  %tile = memref.alloc() : memref<4xf32, 1>
  scf.for %i = %c0 to %c32 step %c4 {
    "npu.load"(%x, %tile, %i) {channel = 1} : (memref<32xf32>, memref<4xf32, 1>, index) -> ()
    "npu.use"(%tile, %sum) : (memref<4xf32, 1>, memref<4xf32>) -> ()
  }
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<32xf32>, %arg1: memref<4xf32>) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<128xi8, 1>
// CHECK-NEXT:     %view = memref.view %alloc[%c0][] : memref<128xi8, 1> to memref<4xf32, 1>
// CHECK-NEXT:     "npu.load"(%arg0, %view, %c0) {channel = 1 : i64} : (memref<32xf32>, memref<4xf32, 1>, index) -> ()
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c32 step %c4 {
// CHECK-NEXT:       %0 = arith.divui %arg2, %c4 : index
// CHECK-NEXT:       %1 = arith.addi %0, %c1 : index
// CHECK-NEXT:       %2 = arith.cmpi ult, %1, %c8 : index
// CHECK-NEXT:       scf.if %2 {
// CHECK-NEXT:         %5 = arith.addi %arg2, %c4 : index
// CHECK-NEXT:         %6 = arith.remui %1, %c2 : index
// CHECK-NEXT:         %7 = arith.muli %6, %c64 : index
// CHECK-NEXT:         %view_1 = memref.view %alloc[%7][] : memref<128xi8, 1> to memref<4xf32, 1>
// CHECK-NEXT:         "npu.load"(%arg0, %view_1, %5) {channel = 1 : i64} : (memref<32xf32>, memref<4xf32, 1>, index) -> ()
// CHECK-NEXT:       }
// CHECK-NEXT:       %3 = arith.remui %0, %c2 : index
// CHECK-NEXT:       %4 = arith.muli %3, %c64 : index
// CHECK-NEXT:       %view_0 = memref.view %alloc[%4][] : memref<128xi8, 1> to memref<4xf32, 1>
// CHECK-NEXT:       "npu.use"(%view_0, %arg1) : (memref<4xf32, 1>, memref<4xf32>) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<128xi8, 1>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
