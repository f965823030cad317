// A double-buffered matmul, as a script in upstream's transform dialect.
!op = !transform.any_op
!alloc = !transform.op<"memref.alloc">
!for = !transform.op<"scf.for">
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %kc = transform.tune.knob<"kc"> = 32 from options = [16, 32, 64] -> !int
    %mm = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %j, %k = transform.structured.tile_using_for %mm tile_sizes [0, 64, %kc]
        : (!op, !int) -> (!op, !op, !for)
    transform.bufferization.one_shot_bufferize %root
        {bufferize_function_boundaries = true} : (!op) -> !op

    // %tiled and %k were made on tensors, and still name their ops.
    transform.structured.promote %tiled {operands_to_promote = [1]} : (!op) -> !op
    %b = transform.structured.match ops{["memref.alloc"]} in %k : (!for) -> !alloc
    transform.memref.multibuffer %b {factor = 2} : (!alloc) -> !op
    transform.loop.pipeline %k : (!for) -> !op
    transform.yield
  }
}
