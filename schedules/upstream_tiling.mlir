// A named sequence in upstream's transform dialect, for `run_sequence`.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tile_reduction(%matmul: !transform.any_op {transform.consumed})
      -> (!transform.any_op, !transform.any_op) {
    %tiled, %loop = transform.structured.tile_using_for %matmul tile_sizes [0, 0, 32]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield %tiled, %loop : !transform.any_op, !transform.any_op
  }
}
