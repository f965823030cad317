// `consumers` finds the ops that use a result, and looks through the slices and loops that tiling
// adds. A return is not a consumer.
//
// SHOW: printed
// SCHEDULE: first, second = match("elementwise")
// SCHEDULE: tile(first + second, [4])
// SCHEDULE: print(consumers(first))
// SCHEDULE: print(len(consumers(second, optional=true)))

!t = tensor<8xf32>
func.func @f(%x: !t) -> !t {
  %empty = tensor.empty() : !t
  %y = linalg.abs ins(%x : !t) outs(%empty : !t) -> !t
  %other = tensor.empty() : !t
  %z = linalg.sqrt ins(%y : !t) outs(%other : !t) -> !t
  return %z : !t
}

// CHECK:      <schedule>:3:1: 1 op
// CHECK-NEXT:   linalg.sqrt at <kernel>:15:8 : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT: <schedule>:4:1: 0
