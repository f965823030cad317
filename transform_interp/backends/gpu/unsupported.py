"""The error for what a GPU target cannot compile."""

from mlir import ir

from ...support.errors import Refusal


class Unsupported(Refusal):
    """Whoever catches it quotes `op`, and blames the statement that made it if there is one."""

    def __init__(self, op: ir.Operation, cause: str, fix: str = "") -> None:
        super().__init__(cause, fix=fix)
        self.op = op
