// `min` gives the least of some integers, or of a list of them.
//
// SHOW: printed
// SCHEDULE: print(min(3, -1, 2), min([5, 4]))

func.func @f() {
  return
}

// CHECK:      <schedule>:1:1: -1 4
