// `print` shows values on one line, and each op of a handle with its types and its place in the
// kernel.
//
// SHOW: printed
// SCHEDULE: print(1 + 2, "text", [true, false], target.vector_bytes)
// SCHEDULE: print(match("linalg.abs"))

func.func @f(%x: memref<8xf32>, %y: memref<8xf32>) {
  linalg.abs ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)
  return
}

// CHECK:      <schedule>:1:1: 3 text [true, false] 32
// CHECK-NEXT: <schedule>:2:1: 1 op
// CHECK-NEXT:   linalg.abs at <kernel>:9:3 : memref<8xf32>, memref<8xf32>
