// A switched recurrent system. Segment t has its own 64 x 64 matrix, in which a weight is
// the sum of entries from four codebooks. For each input x of the segment,
//     state = clamp((state @ matrix + x) / 32, -1, 1).
// Each update needs the whole previous state, so the updates cannot run in parallel.
#each = affine_map<(i) -> (i)>
#cell = affine_map<(i, j) -> (i, j)>

func.func @recurrence(%codes: tensor<?x64x64xi16>, %codebooks: tensor<4x16xf32>,
                      %inputs: tensor<?x?x64xf32>, %initial: tensor<64xf32>) -> tensor<64xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %four = arith.constant 4 : i16
  %gain = arith.constant 0.03125 : f32
  %low = arith.constant -1.0 : f32
  %high = arith.constant 1.0 : f32
  %segments = tensor.dim %codes, %c0 : tensor<?x64x64xi16>
  %steps = tensor.dim %inputs, %c1 : tensor<?x?x64xf32>
  %final = scf.for %t = %c0 to %segments step %c1 iter_args(%entering = %initial) -> tensor<64xf32> {
    %tile = tensor.extract_slice %codes[%t, 0, 0] [1, 64, 64] [1, 1, 1]
        : tensor<?x64x64xi16> to tensor<64x64xi16>
    %blank = tensor.empty() : tensor<64x64xf32>
    %matrix = linalg.generic {indexing_maps = [#cell, #cell], iterator_types = ["parallel", "parallel"]}
        ins(%tile : tensor<64x64xi16>) outs(%blank : tensor<64x64xf32>) attrs = {decode} {
    ^bb0(%code: i16, %unused: f32):
      %digit0 = arith.trunci %code : i16 to i4
      %entry0 = arith.index_castui %digit0 : i4 to index
      %term0 = tensor.extract %codebooks[%c0, %entry0] : tensor<4x16xf32>
      %shifted1 = arith.shrui %code, %four : i16
      %digit1 = arith.trunci %shifted1 : i16 to i4
      %entry1 = arith.index_castui %digit1 : i4 to index
      %term1 = tensor.extract %codebooks[%c1, %entry1] : tensor<4x16xf32>
      %shifted2 = arith.shrui %shifted1, %four : i16
      %digit2 = arith.trunci %shifted2 : i16 to i4
      %entry2 = arith.index_castui %digit2 : i4 to index
      %term2 = tensor.extract %codebooks[%c2, %entry2] : tensor<4x16xf32>
      %shifted3 = arith.shrui %shifted2, %four : i16
      %digit3 = arith.trunci %shifted3 : i16 to i4
      %entry3 = arith.index_castui %digit3 : i4 to index
      %term3 = tensor.extract %codebooks[%c3, %entry3] : tensor<4x16xf32>
      %coarse = arith.addf %term0, %term1 : f32
      %fine = arith.addf %term2, %term3 : f32
      %weight = arith.addf %coarse, %fine : f32
      linalg.yield %weight : f32
    } -> tensor<64x64xf32>
    %leaving = scf.for %s = %c0 to %steps step %c1 iter_args(%state = %entering) -> tensor<64xf32> {
      %x = tensor.extract_slice %inputs[%t, %s, 0] [1, 1, 64] [1, 1, 1]
          : tensor<?x?x64xf32> to tensor<64xf32>
      %scratch = tensor.empty() : tensor<64xf32>
      %driven = linalg.copy ins(%x : tensor<64xf32>) outs(%scratch : tensor<64xf32>) -> tensor<64xf32>
      %sum = linalg.vecmat ins(%state, %matrix : tensor<64xf32>, tensor<64x64xf32>)
          outs(%driven : tensor<64xf32>) -> tensor<64xf32>
      %next = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
          ins(%sum : tensor<64xf32>) outs(%state : tensor<64xf32>) attrs = {clamp} {
      ^bb0(%value: f32, %unused: f32):
        %damped = arith.mulf %value, %gain : f32
        %floored = arith.maximumf %damped, %low : f32
        %clamped = arith.minimumf %floored, %high : f32
        linalg.yield %clamped : f32
      } -> tensor<64xf32>
      scf.yield %next : tensor<64xf32>
    }
    scf.yield %leaving : tensor<64xf32>
  }
  return %final : tensor<64xf32>
}
