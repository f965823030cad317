"""The `run_sequence` statement."""

from helpers.kernels import MATMUL, MM
from helpers.running import checked, integers, refusal

RING = "k = tile(mm, [0, 0, 2])\nmultibuffer(stage(mm, operand=1, at=k), 2)\npipeline(k)"


SEQUENCES = """module attributes {transform.with_named_sequence} {
  transform.named_sequence @whole(%root: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %found = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.yield %found : !transform.any_op
  }
  transform.named_sequence @fails(%op: !transform.op<"scf.for"> {transform.readonly}) {
    transform.yield
  }
}"""


def test_upstream_sequences(tmp_path):
    (tmp_path / "up.mlir").write_text(SEQUENCES)
    (tmp_path / "s.sched").write_text(
        f'{MM}require run_sequence("up.mlir", "whole") == producer(mm, 2)\n{RING}'
    )
    assert (
        "transform"
        not in checked(MATMUL, tmp_path / "s.sched", (integers(3, 5), integers(5, 2))).ir
    )
    for call, message in [
        ('"fails", mm', "'fails' failed"),
        ('"hole"', "did you mean 'whole'"),
        ('"whole", [mm, mm]', "takes 1 handle"),
    ]:
        (tmp_path / "s.sched").write_text(f'{MM}run_sequence("up.mlir", {call})')
        assert message in str(refusal(MATMUL, tmp_path / "s.sched"))
    assert "cannot find" in str(refusal(MATMUL, 'run_sequence("absent.mlir", "x")'))
