// `canonicalize` folds the addition of zero, and keeps a loop of one iteration that a variable
// names.
//
// SHOW: unfinished IR
// SCHEDULE: loop = match("scf.for")
// SCHEDULE: canonicalize()

func.func @f(%x: i32, %y: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  scf.for %i = %c0 to %c1 step %c1 {
    %same = arith.addi %x, %zero : i32
    memref.store %same, %y[%i] : memref<1xi32>
  }
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: i32, %arg1: memref<1xi32>) {
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c1 step %c1 {
// CHECK-NEXT:       memref.store %arg0, %arg1[%arg2] : memref<1xi32>
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
