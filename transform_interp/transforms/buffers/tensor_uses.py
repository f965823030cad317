"""How each op uses its tensor operands, and which uses of a tensor's contents are still to come."""

from collections.abc import Iterator
from contextlib import contextmanager

from mlir import ir

from ...ir import op_models, ops
from ...ir.reshapes import TENSOR_RESHAPES
from ...ir.structured import Structured, is_structured

Use = tuple[ir.Operation, int]

RESHAPES = (*TENSOR_RESHAPES, "tensor.reshape")
VIEWS = (*RESHAPES, "tensor.extract_slice", "tensor.cast")
INSERTS = ("tensor.insert_slice", "tensor.parallel_insert_slice")
MATERIALIZE = "bufferization.materialize_in_destination"
# Ops that run one of their regions, once.
BRANCHES = ("scf.if", "scf.index_switch", "scf.execute_region", "vector.mask")

_KNOWN_DIALECTS = (
    *("affine", "arith", "bufferization", "cf", "complex", "func", "linalg", "math", "ml_program"),
    *("scf", "shape", "tensor", "ub", "vector"),
)
_SHAPE_ONLY = ("tensor.dim", "tensor.rank", "bufferization.dealloc_tensor")
_DESTINATION = {"tensor.insert": 1, "vector.transfer_write": 1, "vector.scatter": 0, MATERIALIZE: 1}


def destinations(op: ir.Operation) -> list[int]:
    """The operands that the op's results are updated versions of; none for most ops."""
    if is_structured(op):
        return list(range(len(op.operands) - len(op.results), len(op.operands)))
    return [_DESTINATION[op.name]] if op.name in _DESTINATION and len(op.results) else []


def is_opaque(op: ir.Operation) -> bool:
    """Whether the op works on tensors, and nothing here says what it would do on buffers."""
    if op.name == "func.call":
        is_unknown = any(map(ops.is_tensor, op.results)) and not ops.has_body(ops.callee_of(op))
    else:
        is_unknown = op.name.partition(".")[0] not in _KNOWN_DIALECTS
        is_unknown = is_unknown and any(map(ops.is_tensor, [*op.operands, *op.results]))
    return is_unknown and op_models.added(op) is None


class Reads:
    """The uses that depend on a tensor's contents, within one function."""

    def __init__(self, function: ir.Operation) -> None:
        self._positions = {op: number for number, op in enumerate(ops.walk(function))}
        self._reads: dict[ir.Value, list[tuple[int, Use]]] = {}
        self._other_branches: list[range] = []

    def is_read(self, tensor: ir.Value) -> bool:
        return bool(self._latest_first(tensor))

    def is_dead(self, tensor: ir.Value, op: ir.Operation) -> bool:
        """Whether all the reads come before `op` in the source."""
        reads = self._latest_first(tensor)
        return not reads or reads[0][0] < self._positions[op]

    def remaining(self, tensor: ir.Value, op: ir.Operation) -> Iterator[Use]:
        """The reads by `op`, inside it, or after it in this iteration of the loops around it."""
        now = self._positions[op]
        for position, use in self._latest_first(tensor):
            if position < now:
                return
            if not any(position in skipped for skipped in self._other_branches):
                yield use

    @contextmanager
    def in_branch(self, block: ir.Block) -> Iterator[None]:
        """While `block` is analyzed, `remaining` skips the reads in its op's other branches."""
        ends = ops.terminators(block.owner)
        first, last = self._positions[ops.terminator(block)], self._positions[ends[-1]]
        self._other_branches.append(range(first + 1, last + 1))
        yield
        self._other_branches.pop()

    def needs_contents(self, op: ir.Operation, number: int) -> bool:
        name = op.name
        if name in VIEWS and number == 0:
            return self.is_read(op.result)
        if is_structured(op):
            # An output that is written only in part keeps the rest of its contents.
            linalg = Structured(op)
            is_input = number in linalg.inputs
            return linalg.reads(number) if is_input else not linalg.overwrites(number)
        if (model := op_models.added(op)) is not None:
            return number in model.reads + model.updates
        return name not in _SHAPE_ONLY and (name, number) != (MATERIALIZE, 1)

    def _latest_first(self, tensor: ir.Value) -> list[tuple[int, Use]]:
        if tensor not in self._reads:
            uses = (use for use in ops.uses(tensor) if self.needs_contents(*use))
            numbered = ((self._positions[use[0]], use) for use in uses)
            self._reads[tensor] = sorted(numbered, key=lambda read: -read[0])
        return self._reads[tensor]
