// `split` cuts an op in two, here at the last multiple of 4: eight elements, and then two.
//
// SCHEDULE: op = match("linalg.abs")
// SCHEDULE: split(op, 0, multiple=4)

func.func @f(%x: memref<10xf32>, %y: memref<10xf32>) {
  linalg.abs ins(%x : memref<10xf32>) outs(%y : memref<10xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<10xf32>, %arg1: memref<10xf32>) {
// CHECK-NEXT:     %subview = memref.subview %arg0[0] [8] [1] : memref<10xf32> to memref<8xf32, strided<[1]>>
// CHECK-NEXT:     %subview_0 = memref.subview %arg1[0] [8] [1] : memref<10xf32> to memref<8xf32, strided<[1]>>
// CHECK-NEXT:     linalg.abs ins(%subview : memref<8xf32, strided<[1]>>) outs(%subview_0 : memref<8xf32, strided<[1]>>)
// CHECK-NEXT:     %subview_1 = memref.subview %arg0[8] [2] [1] : memref<10xf32> to memref<2xf32, strided<[1], offset: 8>>
// CHECK-NEXT:     %subview_2 = memref.subview %arg1[8] [2] [1] : memref<10xf32> to memref<2xf32, strided<[1], offset: 8>>
// CHECK-NEXT:     linalg.abs ins(%subview_1 : memref<2xf32, strided<[1], offset: 8>>) outs(%subview_2 : memref<2xf32, strided<[1], offset: 8>>)
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
