// `bind` gives the second argument another descriptor set and binding. The first keeps its default,
// set 0 and binding 0.
//
// TARGET: vulkan
// SHOW: SPIR-V
// KEEP: bind\(
// SCHEDULE: bind(argument=1, set=2, binding=5)

func.func @f(%x: memref<64xf32>, %y: memref<64xf32>) {
  linalg.abs ins(%x : memref<64xf32>) outs(%y : memref<64xf32>)
  return
}

// CHECK:        spirv.GlobalVariable @ti_f_0_arg_0 bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
// CHECK-NEXT:   spirv.GlobalVariable @ti_f_0_arg_1 bind(2, 5) : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
// CHECK-NEXT:   spirv.GlobalVariable @ti_f_0_arg_2 bind(0, 2) : !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0])>, StorageBuffer>
