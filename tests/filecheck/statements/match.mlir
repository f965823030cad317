// `match` finds ops by name or by what they compute, in source order. `within` and `attr` narrow
// the search.
//
// SHOW: printed
// SCHEDULE: print(match("elementwise"))
// SCHEDULE: print(match("linalg.sqrt", attr="last"))
// SCHEDULE: print(match("elementwise", within=tile(match("linalg.abs"), [4])))
// SCHEDULE: print(len(match("contraction", optional=true)))

!t = tensor<8xf32>
func.func @f(%x: !t) -> !t {
  %empty = tensor.empty() : !t
  %y = linalg.abs ins(%x : !t) outs(%empty : !t) -> !t
  %other = tensor.empty() : !t
  %z = linalg.sqrt {last} ins(%y : !t) outs(%other : !t) -> !t
  return %z : !t
}

// CHECK:      <schedule>:1:1: 2 ops
// CHECK-NEXT:   linalg.abs at <kernel>:13:8 : tensor<8xf32>, tensor<8xf32>
// CHECK-NEXT:   linalg.sqrt at <kernel>:15:8 : tensor<8xf32>, tensor<8xf32>
// CHECK-NEXT: <schedule>:2:1: 1 op
// CHECK-NEXT:   linalg.sqrt at <kernel>:15:8 : tensor<8xf32>, tensor<8xf32>
// CHECK-NEXT: <schedule>:3:1: 1 op
// CHECK-NEXT:   linalg.abs at <kernel>:13:8 : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT: <schedule>:4:1: 0
