// `dma` starts each transfer where its copy was, and awaits it before the first use.
//
// SCHEDULE: op = match("linalg.matvec")
// SCHEDULE: i = tile(op, [4])
// SCHEDULE: x = stage(op, operand=1, at=i, space=1)
// SCHEDULE: hoist(x, out_of=i)
// SCHEDULE: a = stage(op, operand=0, at=i, space=1)
// SCHEDULE: y = stage(op, operand=2, at=i, space=1)
// SCHEDULE: dma(x + a + y, start="npu.start", wait="npu.wait", channels=2)

func.func @f(%a: memref<8x6xf32>, %x: memref<6xf32>, %y: memref<8xf32>) {
  linalg.matvec ins(%a, %x : memref<8x6xf32>, memref<6xf32>) outs(%y : memref<8xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<8x6xf32>, %arg1: memref<6xf32>, %arg2: memref<8xf32>) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<6xf32, 1>
// CHECK-NEXT:     "npu.start"(%arg1, %alloc, %c0) {channel = 0 : i64} : (memref<6xf32>, memref<6xf32, 1>, index) -> ()
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<4x6xf32, 1>
// CHECK-NEXT:     %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<4xf32, 1>
// CHECK-NEXT:     "npu.wait"(%c0) {channel = 0 : i64} : (index) -> ()
// CHECK-NEXT:     %0 = scf.for %arg3 = %c0 to %c8 step %c4 iter_args(%arg4 = %c0) -> (index) {
// CHECK-NEXT:       %subview = memref.subview %arg0[%arg3, 0] [4, 6] [1, 1] : memref<8x6xf32> to memref<4x6xf32, strided<[6, 1], offset: ?>>
// CHECK-NEXT:       %subview_2 = memref.subview %arg2[%arg3] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       "npu.start"(%subview, %alloc_0, %c1) {channel = 1 : i64} : (memref<4x6xf32, strided<[6, 1], offset: ?>>, memref<4x6xf32, 1>, index) -> ()
// CHECK-NEXT:       %2 = arith.cmpi ne, %arg4, %c0 : index
// CHECK-NEXT:       scf.if %2 {
// CHECK-NEXT:         "npu.wait"(%c3) {channel = 0 : i64} : (index) -> ()
// CHECK-NEXT:       }
// CHECK-NEXT:       "npu.start"(%subview_2, %alloc_1, %c2) {channel = 0 : i64} : (memref<4xf32, strided<[1], offset: ?>>, memref<4xf32, 1>, index) -> ()
// CHECK-NEXT:       "npu.wait"(%c1) {channel = 1 : i64} : (index) -> ()
// CHECK-NEXT:       "npu.wait"(%c2) {channel = 0 : i64} : (index) -> ()
// CHECK-NEXT:       linalg.matvec ins(%alloc_0, %alloc : memref<4x6xf32, 1>, memref<6xf32, 1>) outs(%alloc_1 : memref<4xf32, 1>)
// CHECK-NEXT:       "npu.start"(%alloc_1, %subview_2, %c3) {channel = 0 : i64} : (memref<4xf32, 1>, memref<4xf32, strided<[1], offset: ?>>, index) -> ()
// CHECK-NEXT:       scf.yield %c4 : index
// CHECK-NEXT:     }
// CHECK-NEXT:     %1 = arith.cmpi ne, %0, %c0 : index
// CHECK-NEXT:     scf.if %1 {
// CHECK-NEXT:       "npu.wait"(%c3) {channel = 0 : i64} : (index) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc_1 : memref<4xf32, 1>
// CHECK-NEXT:     memref.dealloc %alloc_0 : memref<4x6xf32, 1>
// CHECK-NEXT:     memref.dealloc %alloc : memref<6xf32, 1>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
