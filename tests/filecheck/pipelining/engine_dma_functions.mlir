// With `start` and `wait`, the DMA engine declares and calls those functions, with addresses, sizes
// and strides in bytes.
//
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 2)
// SCHEDULE: pipeline(loop, engine="dma", start="begin", wait="finish")

!row = memref<4xf32>
!view = memref<4xf32, strided<[1], offset: ?>>
func.func @f(%x: memref<?x4xf32>, %sum: !row, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buffer = memref.alloc() : !row
  scf.for %i = %c0 to %n step %c1 {
    %source = memref.subview %x[%i, 0] [1, 4] [1, 1] : memref<?x4xf32> to !view
    linalg.copy ins(%source : !view) outs(%buffer : !row)
    linalg.add ins(%sum, %buffer : !row, !row) outs(%sum : !row)
  }
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<?x4xf32>, %arg1: memref<4xf32>, %arg2: index) {
// CHECK-NEXT:     %alloc = memref.alloc() {alignment = 64 : i64} : memref<128xi8>
// CHECK-NEXT:     %0 = arith.cmpi sgt, %arg2, %c0 : index
// CHECK-NEXT:     %1 = arith.select %0, %arg2, %c0 : index
// CHECK-NEXT:     %2 = arith.cmpi ugt, %1, %c0 : index
// CHECK-NEXT:     scf.if %2 {
// CHECK-NEXT:       %view = memref.view %alloc[%c0][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       %subview = memref.subview %arg0[0, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1]>>
// CHECK-NEXT:       %intptr = memref.extract_aligned_pointer_as_index %view : memref<4xf32> -> index
// CHECK-NEXT:       %intptr_0 = memref.extract_aligned_pointer_as_index %subview : memref<4xf32, strided<[1]>> -> index
// CHECK-NEXT:       func.call @begin(%c0, %intptr, %intptr_0, %c16, %c1, %c16, %c16, %c0, %c0) : (index, index, index, index, index, index, index, index, index) -> ()
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.for %arg3 = %c0 to %arg2 step %c1 {
// CHECK-NEXT:       %3 = arith.addi %arg3, %c1 : index
// CHECK-NEXT:       %4 = arith.cmpi ult, %3, %1 : index
// CHECK-NEXT:       scf.if %4 {
// CHECK-NEXT:         %7 = arith.remui %3, %c2 : index
// CHECK-NEXT:         %8 = arith.muli %7, %c64 : index
// CHECK-NEXT:         %view_0 = memref.view %alloc[%8][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:         %subview = memref.subview %arg0[%3, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:         %intptr = memref.extract_aligned_pointer_as_index %view_0 : memref<4xf32> -> index
// CHECK-NEXT:         %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %subview : memref<4xf32, strided<[1], offset: ?>> -> memref<f32>, index, index, index
// CHECK-NEXT:         %intptr_1 = memref.extract_aligned_pointer_as_index %subview : memref<4xf32, strided<[1], offset: ?>> -> index
// CHECK-NEXT:         %9 = arith.muli %offset, %c4 : index
// CHECK-NEXT:         %10 = arith.addi %intptr_1, %9 : index
// CHECK-NEXT:         func.call @begin(%7, %intptr, %10, %c16, %c1, %c16, %c16, %c0, %c0) : (index, index, index, index, index, index, index, index, index) -> ()
// CHECK-NEXT:       }
// CHECK-NEXT:       %5 = arith.remui %arg3, %c2 : index
// CHECK-NEXT:       func.call @finish(%5) : (index) -> ()
// CHECK-NEXT:       %6 = arith.muli %5, %c64 : index
// CHECK-NEXT:       %view = memref.view %alloc[%6][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:       linalg.add ins(%arg1, %view : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<128xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @begin(index, index, index, index, index, index, index, index, index)
// CHECK-NEXT:   func.func private @finish(index)
// CHECK-NEXT: }
