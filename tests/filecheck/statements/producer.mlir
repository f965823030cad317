// `producer` finds the op that computes an operand, and looks through the slices and loops that
// tiling adds. No op computes an argument.
//
// SHOW: printed
// SCHEDULE: first, second = match("elementwise")
// SCHEDULE: tile(first + second, [4])
// SCHEDULE: print(producer(second, 0))
// SCHEDULE: print(len(producer(first, 0, optional=true)))

!t = tensor<8xf32>
func.func @f(%x: !t) -> !t {
  %empty = tensor.empty() : !t
  %y = linalg.abs ins(%x : !t) outs(%empty : !t) -> !t
  %other = tensor.empty() : !t
  %z = linalg.sqrt ins(%y : !t) outs(%other : !t) -> !t
  return %z : !t
}

// CHECK:      <schedule>:3:1: 1 op
// CHECK-NEXT:   linalg.abs at <kernel>:13:8 : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT: <schedule>:4:1: 0
