// If a buffer's size is known only at run time, the size of a slot is computed before the loop and
// rounded up to 64 bytes.
//
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: buffer = match("memref.alloc")
// SCHEDULE: multibuffer(buffer, 2)

!row = memref<?xf32>
func.func @f(%x: !row, %sum: !row, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %x, %c0 : !row
  %buffer = memref.alloc(%size) : !row
  scf.for %i = %c0 to %n step %c1 {
    linalg.copy ins(%x : !row) outs(%buffer : !row)
    linalg.add ins(%sum, %buffer : !row, !row) outs(%sum : !row)
  }
  return
}

// CHECK:      #map = affine_map<()[s0] -> (s0 * 128)>
// CHECK-NEXT: #map1 = affine_map<()[s0] -> (s0 * 64)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: memref<?xf32>, %arg1: memref<?xf32>, %arg2: index) {
// CHECK-NEXT:     %dim = memref.dim %arg0, %c0 : memref<?xf32>
// CHECK-NEXT:     %0 = arith.muli %dim, %c4 : index
// CHECK-NEXT:     %1 = arith.addi %0, %c63 : index
// CHECK-NEXT:     %2 = arith.divui %1, %c64 : index
// CHECK-NEXT:     %3 = affine.apply #map()[%2]
// CHECK-NEXT:     %alloc = memref.alloc(%3) {alignment = 64 : i64} : memref<?xi8>
// CHECK-NEXT:     %4 = affine.apply #map1()[%2]
// CHECK-NEXT:     scf.for %arg3 = %c0 to %arg2 step %c1 {
// CHECK-NEXT:       %5 = arith.remui %arg3, %c2 : index
// CHECK-NEXT:       %6 = arith.muli %5, %4 : index
// CHECK-NEXT:       %view = memref.view %alloc[%6][%dim] : memref<?xi8> to memref<?xf32>
// CHECK-NEXT:       linalg.copy ins(%arg0 : memref<?xf32>) outs(%view : memref<?xf32>)
// CHECK-NEXT:       linalg.add ins(%arg1, %view : memref<?xf32>, memref<?xf32>) outs(%arg1 : memref<?xf32>)
// CHECK-NEXT:     }
// CHECK-NEXT:     memref.dealloc %alloc : memref<?xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
