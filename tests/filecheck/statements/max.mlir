// `max` gives the greatest of some integers, or of a list of them.
//
// SHOW: printed
// SCHEDULE: print(max(-1, 3, 2), max([4, 5]))

func.func @f() {
  return
}

// CHECK:      <schedule>:1:1: 3 5
