"""What each op does with a buffer, also through calls."""

from enum import IntEnum

from mlir import ir

from ..ir import ops, transfers
from ..ir.structured import is_structured
from . import effects


class Use(IntEnum):
    READ, WRITE, FREE = range(3)
    ESCAPE = 3  # the buffer may go on under another name


class Uses:
    """Remembers what each function does with each argument, so callees must no longer change."""

    def __init__(self) -> None:
        self._of_argument: dict[ir.Value, Use] = {}

    def of(self, buffer: ir.Value) -> list[tuple[ir.Operation, Use]]:
        """The ops that use the buffer or a view of it, other than for a view or a size."""
        return [
            (op, self.by(op, number))
            for view in effects.views_of(buffer)
            for op, number in ops.uses(view)
            if not effects.is_inspection(op)
            and not (
                effects.makes_view(op, number) and op.name != "memref.extract_strided_metadata"
            )
        ]

    def is_only_read(self, buffer: ir.Value) -> bool:
        return all(use == Use.READ for _, use in self.of(buffer))

    def by(self, op: ir.Operation, number: int) -> Use:
        """What the op does with this operand."""
        if op.name == "memref.dealloc":
            return Use.FREE
        if op.name == "func.call" and ops.has_body(callee := ops.callee_of(op)):
            argument = ops.body(callee).arguments[number]
            if argument not in self._of_argument:
                self._of_argument[argument] = Use.ESCAPE  # for a recursive call
                worst = max((use for _, use in self.of(argument)), default=Use.READ)
                self._of_argument[argument] = Use.ESCAPE if worst == Use.FREE else worst
            return self._of_argument[argument]
        accesses = effects.own_accesses(op)
        is_stored = op.name in ("memref.store", "affine.store") and number == 0
        is_known = is_structured(op) or (accesses and all(a.buffer is not None for a in accesses))
        is_passed_on = any(map(ops.is_memref, op.results)) or transfers.kind(op) in transfers.ALL
        if is_passed_on or not is_known or is_stored:
            return Use.ESCAPE
        is_written = any(a.writes and a.buffer == op.operands[number] for a in accesses)
        return Use.WRITE if is_written else Use.READ
