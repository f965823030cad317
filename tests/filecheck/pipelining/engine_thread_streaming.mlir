// With `streaming=true`, the thread engine marks its copies for stores that go past the caches.
// From depth 3, the compute also prefetches the next slot.
//
// KEEP: scf\.|call|linalg|prefetch|streaming
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 3)
// SCHEDULE: pipeline(loop, engine="thread", streaming=true)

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

// CHECK:          scf.execute_region {
// CHECK-NEXT:       %2 = func.call @transform_interp_thread_open() : () -> index
// CHECK-NEXT:       scf.for %arg3 = %c-2 to %c0 step %c1 {
// CHECK-NEXT:         scf.if %4 {
// CHECK-NEXT:           %5 = scf.execute_region -> index {
// CHECK-NEXT:             %6 = func.call @transform_interp_thread_hand_over(%2) {transform_interp.streaming} : (index) -> index
// CHECK-NEXT:             linalg.copy ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%view : memref<4xf32>)
// CHECK-NEXT:             scf.yield %6 : index
// CHECK-NEXT:       scf.for %arg3 = %c0 to %arg2 step %c1 {
// CHECK-NEXT:         scf.if %4 {
// CHECK-NEXT:           %13 = scf.execute_region -> index {
// CHECK-NEXT:             %15 = func.call @transform_interp_thread_hand_over(%2) {transform_interp.streaming} : (index) -> index
// CHECK-NEXT:             linalg.copy ins(%subview_2 : memref<4xf32, strided<[1], offset: ?>>) outs(%view_1 : memref<4xf32>)
// CHECK-NEXT:             scf.yield %15 : index
// CHECK-NEXT:         func.call @transform_interp_thread_wait(%2, %6) : (index, index) -> ()
// CHECK-NEXT:         scf.for %arg4 = %c0 to %11 step %c1 {
// CHECK-NEXT:           memref.prefetch %subview[%14], read, locality<2>, data : memref<64xi8, strided<[1], offset: ?>>
// CHECK-NEXT:         linalg.add ins(%arg1, %view : memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
// CHECK-NEXT:       func.call @transform_interp_thread_close(%2) : (index) -> ()
// CHECK-NEXT:       scf.yield
