#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {transform_interp.suspended = {anchors = [{at = ["<kernel>", 2, 12], name = "linalg.matmul", parent = 1 : i64, position = [0, 1]}, {at = ["<kernel>", 1, 1], name = "func.func"}], calls = [{arguments = [["op", {handle = [0]}], ["name", "npu.op"]], callers = [{at = {column = 1 : i64, file = "<schedule>", line = 2 : i64, text = "tensorize(op, \22npu.op\22)"}, name = "tensorize", variables = [["", "op"], ["", ""]]}], statement = "tensorize"}], facts = [{fields = {accesses = "(d0, d1), (d2, d1), (d0, d2)", attributes = [["indexing_maps", "[affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>]"]], name = "linalg.matmul"}, kind = "original", ops = [0]}], out_params = true, target = "cpu", version = 1 : i64}} {
  func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<4x4xf32>, %arg2: tensor<4x4xf32>) -> tensor<4x4xf32> attributes {transform_interp.handle = 1 : i64} {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg2 : tensor<4x4xf32>) attrs =  {transform_interp.handle = 0 : i64} {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = arith.mulf %in, %in_0 : f32
      %2 = arith.addf %out, %1 : f32
      linalg.yield %2 : f32
    } -> tensor<4x4xf32>
    return %0 : tensor<4x4xf32>
  }
}
