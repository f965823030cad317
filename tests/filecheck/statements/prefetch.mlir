// `prefetch` asks the caches for what the loop will read two iterations later, with no ring and no
// copy.
//
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: prefetch(tile(op, [16]), argument=0, distance=2)

func.func @f(%x: memref<128xf32>, %y: memref<128xf32>) {
  linalg.abs ins(%x : memref<128xf32>) outs(%y : memref<128xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<128xf32>, %arg1: memref<128xf32>) {
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c128 step %c16 {
// CHECK-NEXT:       %0 = arith.divui %arg2, %c16 : index
// CHECK-NEXT:       %1 = arith.addi %0, %c2 : index
// CHECK-NEXT:       %2 = arith.cmpi ult, %1, %c8 : index
// CHECK-NEXT:       %3 = arith.select %2, %1, %0 : index
// CHECK-NEXT:       %4 = arith.muli %3, %c16 : index
// CHECK-NEXT:       %subview = memref.subview %arg0[%4] [16] [1] : memref<128xf32> to memref<16xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %5 = arith.select %2, %c2, %c0 : index
// CHECK-NEXT:       scf.for %arg3 = %c0 to %5 step %c1 {
// CHECK-NEXT:         %6 = arith.muli %arg3, %c16 : index
// CHECK-NEXT:         %7 = arith.minui %6, %c15 : index
// CHECK-NEXT:         memref.prefetch %subview[%7], read, locality<2>, data : memref<16xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       }
// CHECK-NEXT:       %subview_0 = memref.subview %arg0[%arg2] [16] [1] : memref<128xf32> to memref<16xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_1 = memref.subview %arg1[%arg2] [16] [1] : memref<128xf32> to memref<16xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.abs ins(%subview_0 : memref<16xf32, strided<[1], offset: ?>>) outs(%subview_1 : memref<16xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
