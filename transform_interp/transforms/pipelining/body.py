"""A loop's body as a list of steps, with the memory and the values that each depends on."""

from collections.abc import Iterable

from mlir import ir

from ...analysis import effects
from ...analysis.aliasing import Aliasing
from ...analysis.effects import Access
from ...ir import op_models, ops
from ...ir.loop import Loop

_COPIES = ("linalg.copy", "memref.copy", "linalg.transpose")


class LoopBody:
    """Steps are numbered in source order. In a nest, the ops between its loops are steps too."""

    def __init__(self, nest: list[Loop], aliasing: Aliasing) -> None:
        self.nest, self.loop, self.aliasing = nest, nest[-1], aliasing
        self.ops = ops.children(self.loop.body)
        self.inner_positions = range(len(self.ops))
        for outer, inner in zip(nest[-2::-1], nest[::-1]):
            siblings = ops.children(outer.body)
            at = siblings.index(inner.op)
            self.ops = siblings[:at] + self.ops + siblings[at + 1 :]
            self.inner_positions = range(
                self.inner_positions.start + at, self.inner_positions.stop + at
            )
        self.accesses = [effects.accesses(op) for op in self.ops]
        self._position = {op: position for position, op in enumerate(self.ops)}
        self._uses = [ops.captured(op) for op in self.ops]
        self._carried = {value: number for number, value in enumerate(self.loop.carried)}
        self._yielded = self.loop.yielded
        self.terminators = {self._position[loop.terminator] for loop in nest}
        for inner in nest[1:]:  # its initial values are needed wherever its results are
            self._uses[self._position[inner.terminator]] += inner.inits
        # Steps that write must run exactly once; the others can be recomputed in any stage.
        self.writers = {n for n, found in enumerate(self.accesses) if any(a.writes for a in found)}
        self.by_allocation: dict[ir.Operation, list[tuple[int, Access]]] = {}
        for step, found in enumerate(self.accesses):
            for access in found:
                if (allocation := self.allocation(access)) is not None:
                    self.by_allocation.setdefault(allocation, []).append((step, access))

    def allocation(self, access: Access) -> ir.Operation | None:
        """The local allocation that the access is sure to touch."""
        roots = self.aliasing.roots(access.buffer)
        return next(iter(roots)).allocation if len(roots) == 1 else None

    def position(self, op: ir.Operation) -> int | None:
        """The step of the innermost loop that is, or holds, `op`."""
        holder = ops.ancestor_in(self.loop.body, op)
        return None if holder is None else self._position[holder]

    def only_copies(self, step: int) -> bool:
        """Whether the step writes only what it has read, however it was tiled or vectorized."""
        return all(_is_copy(access.op) for access in self.accesses[step] if access.writes)

    def can_run_for_any_iteration(self, step: int) -> bool:
        """Whether the step's inputs follow from the induction variables of the nest alone."""
        carried = {value for loop in self.nest for value in (*loop.carried, *loop.op.results)}
        allocates = step not in self.inner_positions and any(
            op.name in ops.ALLOCATIONS for op in ops.walk(self.ops[step])
        )
        return not allocates and carried.isdisjoint(self._uses[step])

    def closure(self, steps: Iterable[int]) -> tuple[dict[int, int], set[int]]:
        """The steps whose values `steps` need, each with a step that needs it, and the carried
        values that they need."""
        needed = {step: step for step in steps}
        return self._follow(
            needed, [(step, value) for step in needed for value in self._uses[step]]
        )

    def closure_of(self, values: Iterable[ir.Value]) -> tuple[set[int], set[int]]:
        """The steps, and the carried values, from which `values` are computed."""
        needed, carried = self._follow({}, [(0, value) for value in values])
        return set(needed), carried

    def _follow(
        self, needed: dict[int, int], pending: list[tuple[int, ir.Value]]
    ) -> tuple[dict[int, int], set[int]]:
        carried: set[int] = set()
        while pending:
            user, value = pending.pop()
            op = ops.producer(value)
            if op is None:
                number = self._carried.get(value)
                if number is not None and number not in carried:
                    carried.add(number)
                    pending.append((user, self._yielded[number]))
            elif (step := self._position.get(op)) is not None and step not in needed:
                needed[step] = user
                pending += [(user, used) for used in self._uses[step]]
        return needed, carried


def _is_copy(op: ir.Operation) -> bool:
    return op.name in _COPIES or (
        op.name in op_models.STORES and ops.producer(op.operands[0], *op_models.LOADS) is not None
    )
