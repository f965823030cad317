#map = affine_map<(d0) -> (8, -d0 + 60)>
module attributes {transform_interp.suspended = {anchors = [{at = ["<kernel>", 2, 8], later_users = [[7, 2], [8, 2]], made_by = ["place", 5], name = "bufferization.alloc_tensor", parent = 9 : i64, position = [0, 1], shape = [8, 32], users = [[10, 1]]}, {at = ["<kernel>", 2, 8], made_by = ["tile", 4], name = "scf.for", parent = 9 : i64}, {at = ["<kernel>", 2, 8], made_by = ["tile", 4], name = "scf.for", parent = 9 : i64}, {at = ["<kernel>", 2, 8], later_users = [[7, 0]], made_by = ["stage", 6], name = "bufferization.alloc_tensor", parent = 1 : i64, position = [0, 1], shape = [8, 8], users = [[11, 1]]}, {at = ["<kernel>", 2, 8], later_users = [[8, 0]], made_by = ["stage", 6], name = "bufferization.alloc_tensor", parent = 2 : i64, position = [0, 1], shape = [8, 8], users = [[12, 1]]}, {at = ["<kernel>", 2, 8], later_users = [[7, 1]], made_by = ["stage", 7], name = "bufferization.alloc_tensor", parent = 1 : i64, position = [0, 1], shape = [8, 32], users = [[13, 1]]}, {at = ["<kernel>", 2, 8], later_users = [[8, 1]], made_by = ["stage", 7], name = "bufferization.alloc_tensor", parent = 2 : i64, position = [0, 1], shape = [8, 32], users = [[14, 1]]}, {at = ["<kernel>", 2, 8], name = "linalg.matmul", parent = 1 : i64, position = [2, 3]}, {at = ["<kernel>", 2, 8], name = "linalg.matmul", parent = 2 : i64, position = [2, 3]}, {at = ["<kernel>", 2, 8], made_by = ["tile", 4], name = "scf.for", parent = 15 : i64}, {at = ["<kernel>", 2, 8], made_by = ["place", 5], name = "linalg.copy", parent = 9 : i64, position = [0, 1]}, {at = ["<kernel>", 2, 8], made_by = ["stage", 6], name = "linalg.copy", parent = 1 : i64, position = [0, 3]}, {at = ["<kernel>", 2, 8], made_by = ["stage", 6], name = "linalg.copy", parent = 2 : i64, position = [0, 3]}, {at = ["<kernel>", 2, 8], made_by = ["stage", 7], name = "linalg.copy", parent = 1 : i64, position = [1, 3]}, {at = ["<kernel>", 2, 8], made_by = ["stage", 7], name = "linalg.copy", parent = 2 : i64, position = [1, 3]}, {at = ["<kernel>", 1, 1], name = "func.func"}], calls = [{arguments = [["name", "spm"], ["space", 1], ["bytes", 8192]], callers = [{at = {column = 1 : i64, file = "<schedule>", line = 2 : i64, text = "memory(\22spm\22, space=1, bytes=8192)"}, name = "memory", variables = [["", ""], ["space", ""], ["bytes", ""]]}], statement = "memory"}, {arguments = [["buffer", {handle = [3, 4]}], ["depth", 2], ["loop", {handle = [1]}]], callers = [{at = {column = 1 : i64, file = "<schedule>", line = 9 : i64, text = "multibuffer(left, 2, loop=k)"}, name = "multibuffer", variables = [["", "left"], ["", ""], ["loop", "k"]]}], statement = "multibuffer"}], facts = [{fields = {name = "acc", place = {column = 7 : i64, file = "<schedule>", line = 5 : i64, text = "acc = place(mm, \22spm\22)"}}, kind = "placed", ops = [0]}, {fields = {}, kind = "clones", ops = [1, 2]}, {fields = {at = {handle = [1]}, is_never_read = false, place = {column = 8 : i64, file = "<schedule>", line = 6 : i64, text = "left = stage(mm, operand=0, at=k, space=1)"}}, kind = "staged", ops = [3, 4]}, {fields = {at = {handle = [1]}, is_never_read = false, place = {column = 9 : i64, file = "<schedule>", line = 7 : i64, text = "right = stage(mm, operand=1, at=k, block=[0, 16])"}}, kind = "staged", ops = [5, 6]}, {fields = {block = [0, 16], order = [0, 1], place = {column = 9 : i64, file = "<schedule>", line = 7 : i64, text = "right = stage(mm, operand=1, at=k, block=[0, 16])"}}, kind = "layout", ops = [5, 6]}, {fields = {main = {handle = [1]}}, kind = "remainder", ops = [2]}], params = [["depth", 3]], rest = {answers = [{line = 2 : i64}, {line = 3 : i64, value = {handle = [7, 8]}}, {line = 4 : i64, value = [{handle = [9]}, {handle = [1]}]}, {line = 5 : i64, value = {handle = [0]}}, {line = 6 : i64, value = {handle = [3, 4]}}, {line = 7 : i64, value = {handle = [5, 6]}}, {line = 8 : i64, value = {handle = []}}, {line = 9 : i64}], files = [{folder = 0 : i64, name = "<schedule>", text = "param depth = 3\0Amemory(\22spm\22, space=1, bytes=8192)\0Amm = match(\22linalg.matmul\22)\0Ai, k = tile(mm, [8, 0, 8])\0Aacc = place(mm, \22spm\22)\0Aleft = stage(mm, operand=0, at=k, space=1)\0Aright = stage(mm, operand=1, at=k, block=[0, 16])\0Apeel(k)\0Amultibuffer(left, 2, loop=k)\0Abufferize()\0Amultibuffer(right, depth, loop=k)\0Apipeline(k)\0A"}], given = []}, target = "cpu", version = 1 : i64}} {
  func.func @mm(%arg0: tensor<16x60xf32>, %arg1: tensor<60x32xf32>, %arg2: tensor<16x32xf32>) -> tensor<16x32xf32> attributes {transform_interp.handle = 15 : i64} {
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    %c8 = arith.constant 8 : index
    %0 = scf.for %arg3 = %c0 to %c16 step %c8 iter_args(%arg4 = %arg2) -> (tensor<16x32xf32>) {
      %extracted_slice = tensor.extract_slice %arg0[%arg3, 0] [8, 60] [1, 1] : tensor<16x60xf32> to tensor<8x60xf32>
      %extracted_slice_0 = tensor.extract_slice %arg4[%arg3, 0] [8, 32] [1, 1] : tensor<16x32xf32> to tensor<8x32xf32>
      %c0_1 = arith.constant 0 : index
      %c60 = arith.constant 60 : index
      %c8_2 = arith.constant 8 : index
      %1 = bufferization.alloc_tensor() {memory_space = 1 : i64, transform_interp.handle = 0 : i64} : tensor<8x32xf32>
      %2 = linalg.copy {transform_interp.handle = 10 : i64} ins(%extracted_slice_0 : tensor<8x32xf32>) outs(%1 : tensor<8x32xf32>) -> tensor<8x32xf32>
      %c56 = arith.constant 56 : index
      %3 = scf.for %arg5 = %c0_1 to %c56 step %c8_2 iter_args(%arg6 = %2) -> (tensor<8x32xf32>) {
        %c8_3 = arith.constant 8 : index
        %6 = affine.min #map(%arg5)
        %extracted_slice_4 = tensor.extract_slice %extracted_slice[0, %arg5] [8, %c8_3] [1, 1] : tensor<8x60xf32> to tensor<8x?xf32>
        %extracted_slice_5 = tensor.extract_slice %arg1[%arg5, 0] [%c8_3, 32] [1, 1] : tensor<60x32xf32> to tensor<?x32xf32>
        %7 = bufferization.alloc_tensor() {memory_space = 1 : i64, transform_interp.handle = 3 : i64} : tensor<8x8xf32>
        %extracted_slice_6 = tensor.extract_slice %7[0, 0] [8, %c8_3] [1, 1] : tensor<8x8xf32> to tensor<8x?xf32>
        %8 = linalg.copy {transform_interp.handle = 11 : i64} ins(%extracted_slice_4 : tensor<8x?xf32>) outs(%extracted_slice_6 : tensor<8x?xf32>) -> tensor<8x?xf32>
        %9 = bufferization.alloc_tensor() {transform_interp.handle = 5 : i64} : tensor<8x32xf32>
        %extracted_slice_7 = tensor.extract_slice %9[0, 0] [%c8_3, 32] [1, 1] : tensor<8x32xf32> to tensor<?x32xf32>
        %10 = linalg.copy {transform_interp.handle = 13 : i64} ins(%extracted_slice_5 : tensor<?x32xf32>) outs(%extracted_slice_7 : tensor<?x32xf32>) -> tensor<?x32xf32>
        %11 = linalg.matmul {transform_interp.handle = 7 : i64} ins(%8, %10 : tensor<8x?xf32>, tensor<?x32xf32>) outs(%arg6 : tensor<8x32xf32>) -> tensor<8x32xf32>
        scf.yield %11 : tensor<8x32xf32>
      } {transform_interp.handle = 1 : i64}
      %4 = builtin.unrealized_conversion_cast %c60, %c60 : index, index to index {transform_interp.prop}
      %5 = scf.for %arg5 = %c56 to %4 step %c8_2 iter_args(%arg6 = %3) -> (tensor<8x32xf32>) {
        %6 = affine.min #map(%arg5)
        %extracted_slice_3 = tensor.extract_slice %extracted_slice[0, %arg5] [8, %6] [1, 1] : tensor<8x60xf32> to tensor<8x?xf32>
        %extracted_slice_4 = tensor.extract_slice %arg1[%arg5, 0] [%6, 32] [1, 1] : tensor<60x32xf32> to tensor<?x32xf32>
        %7 = bufferization.alloc_tensor() {memory_space = 1 : i64, transform_interp.handle = 4 : i64} : tensor<8x8xf32>
        %extracted_slice_5 = tensor.extract_slice %7[0, 0] [8, %6] [1, 1] : tensor<8x8xf32> to tensor<8x?xf32>
        %8 = linalg.copy {transform_interp.handle = 12 : i64} ins(%extracted_slice_3 : tensor<8x?xf32>) outs(%extracted_slice_5 : tensor<8x?xf32>) -> tensor<8x?xf32>
        %9 = bufferization.alloc_tensor() {transform_interp.handle = 6 : i64} : tensor<8x32xf32>
        %extracted_slice_6 = tensor.extract_slice %9[0, 0] [%6, 32] [1, 1] : tensor<8x32xf32> to tensor<?x32xf32>
        %10 = linalg.copy {transform_interp.handle = 14 : i64} ins(%extracted_slice_4 : tensor<?x32xf32>) outs(%extracted_slice_6 : tensor<?x32xf32>) -> tensor<?x32xf32>
        %11 = linalg.matmul {transform_interp.handle = 8 : i64} ins(%8, %10 : tensor<8x?xf32>, tensor<?x32xf32>) outs(%arg6 : tensor<8x32xf32>) -> tensor<8x32xf32>
        scf.yield %11 : tensor<8x32xf32>
      } {transform_interp.handle = 2 : i64}
      %inserted_slice = tensor.insert_slice %5 into %arg4[%arg3, 0] [8, 32] [1, 1] : tensor<8x32xf32> into tensor<16x32xf32>
      scf.yield %inserted_slice : tensor<16x32xf32>
    } {transform_interp.handle = 9 : i64}
    return %0 : tensor<16x32xf32>
  }
}
