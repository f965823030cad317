"""A loop's body as a list of ops, with the memory and the values that each op depends on."""

from collections.abc import Iterable

from mlir import ir

from ...analysis import effects
from ...analysis.aliasing import Aliasing
from ...analysis.effects import Access
from ...ir import op_models, ops
from ...ir.loop import Loop

_COPIES = ("linalg.copy", "memref.copy", "linalg.transpose")


class LoopBody:
    """The top-level ops of a loop's body. An op is identified by its position in `ops`.

    For a nest, which lists its loops outermost first, `ops` also has the ops between the loops,
    and `inner_positions` is the range that belongs to the innermost loop.
    """

    def __init__(self, nest: list[Loop], aliasing: Aliasing) -> None:
        self.nest, self.loop, self.aliasing = nest, nest[-1], aliasing
        self.ops = inner_ops = ops.children(self.loop.body)
        for inner in reversed(nest[1:]):
            siblings = ops.children(inner.op.block)
            at = siblings.index(inner.op)
            self.ops = siblings[:at] + self.ops + siblings[at + 1 :]
        self._position = {op: position for position, op in enumerate(self.ops)}
        start = self._position[inner_ops[0]]
        self.inner_positions = range(start, start + len(inner_ops))
        self.accesses = [effects.accesses(op) for op in self.ops]
        self._inputs = [ops.captured(op) for op in self.ops]
        self._carried = {value: number for number, value in enumerate(self.loop.carried)}
        self._yielded = self.loop.yielded
        self.terminators = {self._position[loop.terminator] for loop in nest}
        for inner in nest[1:]:  # a loop's initial values are needed wherever its results are
            self._inputs[self._position[inner.terminator]] += inner.inits
        # Ops that write memory must run exactly once; the others can be recomputed in any stage.
        self.writers: set[int] = set()
        self.by_allocation: dict[ir.Operation, list[tuple[int, Access]]] = {}
        for position, access in self.accesses_at(range(len(self.ops))):
            if access.writes:
                self.writers.add(position)
            if (allocation := self.allocation(access)) is not None:
                self.by_allocation.setdefault(allocation, []).append((position, access))

    def accesses_at(self, positions: Iterable[int]) -> list[tuple[int, Access]]:
        """The accesses of the ops at `positions`, each with its position."""
        return [(position, access) for position in positions for access in self.accesses[position]]

    def allocation(self, access: Access) -> ir.Operation | None:
        """The local allocation that the access is sure to touch, if there is one."""
        roots = self.aliasing.roots(access.buffer)
        return next(iter(roots)).allocation if len(roots) == 1 else None

    def position(self, op: ir.Operation) -> int | None:
        """The position of the op of the innermost loop that is, or contains, `op`."""
        top_level = ops.ancestor_in(self.loop.body, op)
        return None if top_level is None else self._position[top_level]

    def only_copies(self, position: int) -> bool:
        """Whether the op writes only what it has read, however it was tiled or vectorized."""
        return all(_is_copy(access.op) for access in self.accesses[position] if access.writes)

    def can_run_for_any_iteration(self, position: int) -> bool:
        """Whether the op's inputs follow from the induction variables of the nest alone."""
        carried = {value for loop in self.nest for value in (*loop.carried, *loop.op.results)}
        between_loops = [] if position in self.inner_positions else ops.walk(self.ops[position])
        allocates = any(op.name in ops.ALLOCATIONS for op in between_loops)
        return not allocates and carried.isdisjoint(self._inputs[position])

    def closure(self, positions: Iterable[int]) -> tuple[dict[int, int], set[int]]:
        """The backward slice of some ops: its positions, and the numbers of its carried values.

        Each position maps to the position of an op that uses its result, for error messages.
        """
        needed = {position: position for position in positions}
        return self._follow(needed, [(p, value) for p in needed for value in self._inputs[p]])

    def closure_of(self, values: Iterable[ir.Value]) -> tuple[set[int], set[int]]:
        """The positions of the ops, and the numbers of the carried values, that `values` need."""
        needed, carried = self._follow({}, [(0, value) for value in values])
        return set(needed), carried

    def _follow(
        self, needed: dict[int, int], pending: list[tuple[int, ir.Value]]
    ) -> tuple[dict[int, int], set[int]]:
        carried: set[int] = set()
        while pending:
            user, value = pending.pop()
            position, number = self._position.get(ops.producer(value)), self._carried.get(value)
            if position is not None and position not in needed:
                needed[position] = user
                pending += [(user, used) for used in self._inputs[position]]
            elif number is not None and number not in carried:
                carried.add(number)
                pending.append((user, self._yielded[number]))
        return needed, carried


def _is_copy(op: ir.Operation) -> bool:
    if op.name in op_models.STORES:
        return ops.producer(op.operands[0], *op_models.LOADS) is not None
    return op.name in _COPIES
