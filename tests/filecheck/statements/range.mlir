// `range` leaves out its end, and may be empty.
//
// SHOW: printed
// SCHEDULE: print(range(3), range(0), range(1, 8, 3))

func.func @f() {
  return
}

// CHECK:      <schedule>:1:1: [0, 1, 2] [] [1, 4, 7]
