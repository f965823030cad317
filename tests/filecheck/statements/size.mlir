// `size` gives the size of an argument's axis, where -1 is the last. For a dynamic size it gives
// `unknown`.
//
// SHOW: printed
// SCHEDULE: print(size(0, 0), size(0, -1), size(0, 1, unknown=99))

func.func @f(%x: memref<3x?x5xf32>) {
  return
}

// CHECK:      <schedule>:1:1: 3 5 99
