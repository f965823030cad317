// The distinct values of x, in ascending order. The size of the result depends on the data.
func.func @unique(%x: tensor<?xi64>) -> tensor<?xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xi64>
  %sorted = func.call @heapsort(%x) : (tensor<?xi64>) -> tensor<?xi64>

  // Move each new value down, next to the last one that was kept.
  %first = arith.minui %n, %c1 : index
  %packed, %count = scf.for %i = %c1 to %n step %c1
      iter_args(%t = %sorted, %kept = %first) -> (tensor<?xi64>, index) {
    %last = arith.subi %kept, %c1 : index
    %previous = tensor.extract %t[%last] : tensor<?xi64>
    %value = tensor.extract %t[%i] : tensor<?xi64>
    %is_new = arith.cmpi ne, %value, %previous : i64
    %place = arith.select %is_new, %kept, %last : index
    %moved = tensor.insert %value into %t[%place] : tensor<?xi64>
    %now_kept = arith.addi %place, %c1 : index
    scf.yield %moved, %now_kept : tensor<?xi64>, index
  }
  %distinct = tensor.extract_slice %packed[0] [%count] [1] : tensor<?xi64> to tensor<?xi64>
  %empty = tensor.empty(%count) : tensor<?xi64>
  %result = linalg.copy ins(%distinct : tensor<?xi64>) outs(%empty : tensor<?xi64>) -> tensor<?xi64>
  return %result : tensor<?xi64>
}

func.func private @heapsort(%x: tensor<?xi64>) -> tensor<?xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xi64>
  %heap = scf.for %i = %c1 to %n step %c1 iter_args(%t = %x) -> tensor<?xi64> {
    %after = arith.subi %n, %i : index
    %root = arith.subi %after, %c1 : index
    %sifted = func.call @sift_down(%t, %root, %n) : (tensor<?xi64>, index, index) -> tensor<?xi64>
    scf.yield %sifted : tensor<?xi64>
  }
  %sorted = scf.for %i = %c1 to %n step %c1 iter_args(%t = %heap) -> tensor<?xi64> {
    %end = arith.subi %n, %i : index
    %swapped = func.call @swap(%t, %c0, %end) : (tensor<?xi64>, index, index) -> tensor<?xi64>
    %sifted = func.call @sift_down(%swapped, %c0, %end) : (tensor<?xi64>, index, index) -> tensor<?xi64>
    scf.yield %sifted : tensor<?xi64>
  }
  return %sorted : tensor<?xi64>
}

// Heap sort's sift-down: moves the value at `root` down until no child before `end` is larger.
func.func private @sift_down(%x: tensor<?xi64>, %root: index, %end: index) -> tensor<?xi64> {
  %c1 = arith.constant 1 : index
  %last = arith.subi %end, %c1 : index
  %sifted, %at, %child = scf.while (%t = %x, %parent = %root)
      : (tensor<?xi64>, index) -> (tensor<?xi64>, index, index) {
    %twice = arith.addi %parent, %parent : index
    %first = arith.addi %twice, %c1 : index
    %second = arith.addi %first, %c1 : index
    %left = arith.minui %first, %last : index
    %right = arith.minui %second, %last : index
    %left_value = tensor.extract %t[%left] : tensor<?xi64>
    %right_value = tensor.extract %t[%right] : tensor<?xi64>
    %right_is_larger = arith.cmpi sgt, %right_value, %left_value : i64
    %larger = arith.select %right_is_larger, %right, %left : index
    %larger_value = arith.maxsi %left_value, %right_value : i64
    %value = tensor.extract %t[%parent] : tensor<?xi64>
    %has_child = arith.cmpi ult, %first, %end : index
    %is_smaller = arith.cmpi slt, %value, %larger_value : i64
    %sinks = arith.andi %has_child, %is_smaller : i1
    scf.condition(%sinks) %t, %parent, %larger : tensor<?xi64>, index, index
  } do {
  ^bb0(%t: tensor<?xi64>, %parent: index, %larger: index):
    %swapped = func.call @swap(%t, %parent, %larger) : (tensor<?xi64>, index, index) -> tensor<?xi64>
    scf.yield %swapped, %larger : tensor<?xi64>, index
  }
  return %sifted : tensor<?xi64>
}

func.func private @swap(%x: tensor<?xi64>, %i: index, %j: index) -> tensor<?xi64> {
  %at_i = tensor.extract %x[%i] : tensor<?xi64>
  %at_j = tensor.extract %x[%j] : tensor<?xi64>
  %half = tensor.insert %at_j into %x[%i] : tensor<?xi64>
  %swapped = tensor.insert %at_i into %half[%j] : tensor<?xi64>
  return %swapped : tensor<?xi64>
}
