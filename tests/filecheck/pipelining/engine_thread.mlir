// The thread engine hands each copy over to another thread, and waits for it before the compute
// uses its slot.
//
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 2)
// SCHEDULE: pipeline(loop, engine="thread")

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
// CHECK-NEXT:     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<2xindex>
// CHECK-NEXT:     scf.execute_region {
// CHECK-NEXT:       %2 = func.call @transform_interp_thread_open() : () -> index
// CHECK-NEXT:       %3 = arith.cmpi ugt, %1, %c0 : index
// CHECK-NEXT:       scf.if %3 {
// CHECK-NEXT:         %4 = scf.execute_region -> index {
// CHECK-NEXT:           %5 = func.call @transform_interp_thread_hand_over(%2) : (index) -> index
// CHECK-NEXT:           %view = memref.view %alloc[%c0][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:           %subview = memref.subview %arg0[0, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1]>>
// CHECK-NEXT:           linalg.copy ins(%subview : memref<4xf32, strided<[1]>>) outs(%view : memref<4xf32>)
// CHECK-NEXT:           scf.yield %5 : index
// CHECK-NEXT:         } {transform_interp.sealed}
// CHECK-NEXT:         memref.store %4, %alloc_0[%c0] : memref<2xindex>
// CHECK-NEXT:       }
// CHECK-NEXT:       scf.for %arg3 = %c0 to %arg2 step %c1 {
// CHECK-NEXT:         %4 = arith.addi %arg3, %c1 : index
// CHECK-NEXT:         %5 = arith.cmpi ult, %4, %1 : index
// CHECK-NEXT:         scf.if %5 {
// CHECK-NEXT:           %9 = scf.execute_region -> index {
// CHECK-NEXT:             %11 = func.call @transform_interp_thread_hand_over(%2) : (index) -> index
// CHECK-NEXT:             %12 = arith.remui %4, %c2 : index
// CHECK-NEXT:             %13 = arith.muli %12, %c64 : index
// CHECK-NEXT:             %view_1 = memref.view %alloc[%13][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:             %subview = memref.subview %arg0[%4, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:             linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view_1 : memref<4xf32>)
// CHECK-NEXT:             scf.yield %11 : index
// CHECK-NEXT:           } {transform_interp.sealed}
// CHECK-NEXT:           %10 = arith.remui %4, %c2 : index
// CHECK-NEXT:           memref.store %9, %alloc_0[%10] : memref<2xindex>
// CHECK-NEXT:         }
// CHECK-NEXT:         %6 = arith.remui %arg3, %c2 : index
// CHECK-NEXT:         %7 = memref.load %alloc_0[%6] : memref<2xindex>
// CHECK-NEXT:         func.call @transform_interp_thread_wait(%2, %7) : (index, index) -> ()
// CHECK-NEXT:         %8 = arith.muli %6, %c64 : index
// CHECK-NEXT:         %view = memref.view %alloc[%8][] : memref<128xi8> to memref<4xf32>
// CHECK-NEXT:         linalg.add ins(%arg1, %view : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:       }
// CHECK-NEXT:       func.call @transform_interp_thread_close(%2) : (index) -> ()
// CHECK-NEXT:       scf.yield
// CHECK-NEXT:     } {transform_interp.sealed}
// CHECK-NEXT:     memref.dealloc %alloc_0 : memref<2xindex>
// CHECK-NEXT:     memref.dealloc %alloc : memref<128xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @transform_interp_thread_open() -> index {
// CHECK-NEXT:     return %c0 : index
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @transform_interp_thread_hand_over(%arg0: index) -> index {
// CHECK-NEXT:     return %c0 : index
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @transform_interp_thread_wait(%arg0: index, %arg1: index) {
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @transform_interp_thread_close(%arg0: index) {
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
