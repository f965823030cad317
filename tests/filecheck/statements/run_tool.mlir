// `run_tool` passes the module through a tool, here `mlir-opt --canonicalize --cse`. The tool
// removes the unused constant and prints no locations, and the handle still names the second op.
//
// SCHEDULE: second = match("linalg.abs")[1]
// SCHEDULE: run_tool("ours")
// SCHEDULE: tile(second, [4])
// SHOW: unfinished IR

func.func @f(%x: memref<8xf32>, %y: memref<8xf32>) {
  %unused = arith.constant 1.0 : f32
  linalg.abs ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)
  linalg.abs ins(%y : memref<8xf32>) outs(%x : memref<8xf32>)
  return
}

// CHECK:      module {
// CHECK-NEXT:   func.func @f(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
// CHECK-NEXT:     linalg.abs ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
// CHECK-NEXT:     scf.for %arg2 = %c0 to %c8 step %c4 {
// CHECK-NEXT:       %subview = memref.subview %arg1[%arg2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       %subview_0 = memref.subview %arg0[%arg2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT:       linalg.abs ins(%subview : memref<4xf32, strided<[1], offset: ?>>) outs(%subview_0 : memref<4xf32, strided<[1], offset: ?>>)
// CHECK-NEXT:     }
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
