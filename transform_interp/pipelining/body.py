"""A loop's body as a list of steps, with the memory and the values that each depends on."""

from collections.abc import Iterable

from mlir import ir

from ..analysis import effects
from ..analysis.aliasing import Aliasing
from ..analysis.effects import Access
from ..payload import ops
from ..payload.loop import Loop


class LoopBody:
    """Steps are numbered by position. The last one is the terminator."""

    def __init__(self, loop: Loop, aliasing: Aliasing) -> None:
        self.loop, self.aliasing = loop, aliasing
        self.ops = ops.children(loop.body)
        self.accesses = [effects.accesses(op) for op in self.ops]
        self._position = {op: position for position, op in enumerate(self.ops)}
        self._uses = [ops.captured(op) for op in self.ops]
        self._carried = {value: number for number, value in enumerate(loop.carried)}
        self._yielded = loop.yielded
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
        holder = ops.ancestor_in(self.loop.body, op)
        return None if holder is None else self._position[holder]

    def closure(self, steps: Iterable[int]) -> tuple[dict[int, int], set[int]]:
        """The steps whose values `steps` need, each with a step that needs it, and the carried
        values that they need."""
        needed = {step: step for step in steps}
        carried: set[int] = set()
        pending = [(step, value) for step in needed for value in self._uses[step]]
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
