// `pipeline` fills a ring of two slots one iteration ahead: the first copy runs before the loop,
// and each iteration copies for the next, if there is one.
//
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: i = tile(op, [4])
// SCHEDULE: multibuffer(stage(op, operand=0, at=i), 2)
// SCHEDULE: pipeline(i)

func.func @f(%x: tensor<32xf32>) -> tensor<32xf32> {
  %empty = tensor.empty() : tensor<32xf32>
  %y = linalg.abs ins(%x : tensor<32xf32>) outs(%empty : tensor<32xf32>) -> tensor<32xf32>
  return %y : tensor<32xf32>
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<32xf32>) -> memref<32xf32> {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<32xf32>
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<128xi8>
// CHECK-NEXT:     %subview = memref.subview %arg0[0] [4] [1] : memref<32xf32> to memref<4xf32, strided<[1]>>
// CHECK-NEXT:     %view = memref.view %alloc_0[%c0][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:     linalg.copy ins(%subview : memref<4xf32, strided<[1]>>) outs(%view : memref<4xf32>)
// CHECK-NEXT:     scf.for %arg1 = %c0 to %c32 step %c4 {
// CHECK-NEXT:       %0 = arith.divui %arg1, %c4 : index
// CHECK-NEXT:       %1 = arith.addi %0, %c1 : index
// CHECK-NEXT:       %2 = arith.cmpi ult, %1, %c8 : index
// CHECK-NEXT:       scf.if %2 {
// CHECK-NEXT:         %5 = arith.addi %arg1, %c4 : index
// CHECK-NEXT:         %subview_3 = memref.subview %arg0[%5] [4] [1] : memref<32xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         %6 = arith.remui %1, %c2 : index
// CHECK-NEXT:         %7 = arith.muli %6, %c64 : index
// CHECK-NEXT:         %view_4 = memref.view %alloc_0[%7][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:         linalg.copy ins(%subview_3 : memref<4xf32, strided<[1], offset: ?>>) outs(%view_4 : memref<4xf32>)
// CHECK-NEXT:       }
// CHECK-NEXT:       %subview_1 = memref.subview %alloc[%arg1] [4] [1] : memref<32xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %3 = arith.remui %0, %c2 : index
// CHECK-NEXT:       %4 = arith.muli %3, %c64 : index
// CHECK-NEXT:       %view_2 = memref.view %alloc_0[%4][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       linalg.abs ins(%view_2 : memref<4xf32>) outs(%subview_1 : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc_0 : memref<128xi8>
// CHECK-NEXT:     return %alloc : memref<32xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
