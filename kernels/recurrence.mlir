// A switched recurrent system. Segment t has its own 64 x 64 matrix, in which a weight is
// the sum of entries from two codebooks. For each input x of the segment,
//     state = clamp((state @ matrix + x) / 16, -1, 1).
// Every step needs the whole state of the one before, so the steps cannot be shared among threads.
#each = affine_map<(i) -> (i)>
#cell = affine_map<(i, j) -> (i, j)>

func.func @recurrence(%codes: tensor<?x64x64xi16>, %codebooks: tensor<2x256xf32>,
                      %inputs: tensor<?x?x64xf32>, %initial: tensor<64xf32>) -> tensor<64xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %eight = arith.constant 8 : i16
  %gain = arith.constant 0.0625 : f32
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
      %shifted = arith.shrui %code, %eight : i16
      %high_byte = arith.trunci %shifted : i16 to i8
      %low_byte = arith.trunci %code : i16 to i8
      %first = arith.index_castui %high_byte : i8 to index
      %second = arith.index_castui %low_byte : i8 to index
      %coarse = tensor.extract %codebooks[%c0, %first] : tensor<2x256xf32>
      %residual = tensor.extract %codebooks[%c1, %second] : tensor<2x256xf32>
      %weight = arith.addf %coarse, %residual : f32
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
