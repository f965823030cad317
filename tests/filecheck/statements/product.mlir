// `product` multiplies integers and the items of lists.
//
// SHOW: printed
// SCHEDULE: print(product([2, 3], 4), product([]))

func.func @f() {
  return
}

// CHECK:      <schedule>:1:1: 24 1
