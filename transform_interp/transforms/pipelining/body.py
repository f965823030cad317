"""A loop's body as a list of ops, with the memory and the values that each op depends on."""

from collections.abc import Callable, Collection, Iterable

from mlir import ir

from ...analysis import dependence, effects
from ...analysis.aliasing import Aliasing
from ...analysis.dependence import Dependences
from ...analysis.effects import Access
from ...ir import op_models, ops, transfers
from ...ir.loop import Loop

_COPIES = ("linalg.copy", "memref.copy", "linalg.transpose", *transfers.ALL)

IsGiven = Callable[[ir.Value], bool]  # whether a search for what computes a value stops there


class LoopBody:
    """The top-level ops of a loop's body. An op is identified by its position in `ops`.

    An `scf.if` that is `opened` stands only for its test, and is followed in `ops` by the ops of
    its branches, so that those can go to different stages.

    For a nest, which lists its loops outermost first, `ops` also has the ops between the loops,
    and `inner_positions` is the range that belongs to the innermost loop.
    """

    def __init__(
        self, nest: list[Loop], aliasing: Aliasing, opened: Collection[ir.Operation] = ()
    ) -> None:
        self.nest, self.loop, self.aliasing, self.opened = nest, nest[-1], aliasing, opened
        self.ops = inner_ops = self._listed(ops.children(self.loop.body))
        for inner in reversed(nest[1:]):
            siblings = ops.children(inner.op.block)
            at = siblings.index(inner.op)
            self.ops = siblings[:at] + self.ops + siblings[at + 1 :]
        self._position = {op: position for position, op in enumerate(self.ops)}
        start = self._position[inner_ops[0]]
        self.inner_positions = range(start, start + len(inner_ops))
        self.accesses = [[] if op in opened else effects.accesses(op) for op in self.ops]
        self._inputs = [list(op.operands) if op in opened else ops.captured(op) for op in self.ops]
        # The values that the nest carries, the innermost loop's first, and what each may be.
        self.carried = [value for loop in reversed(nest) for value in loop.carried]
        self._carried: dict[ir.Value, int] = {}
        self._sources: list[list[ir.Value]] = []
        for loop in reversed(nest):
            for value, result, *sources in zip(
                loop.carried, loop.op.results, loop.inits, loop.yielded
            ):
                self._carried[value] = self._carried[result] = len(self._sources)
                self._sources.append(sources)
        for inner in nest[1:]:  # a loop's operands are needed wherever its end is
            self._inputs[self._position[inner.terminator]] += inner.op.operands
        # Ops that write memory must run exactly once; the others can be recomputed in any stage.
        once = (transfers.ASYNC_COMMIT, *transfers.WHOLE)
        self.writers = {p for op, p in self._position.items() if transfers.kind(op) in once}
        self.by_allocation: dict[ir.Operation, list[tuple[int, Access]]] = {}
        for position, access in self.accesses_at(range(len(self.ops))):
            if access.writes:
                self.writers.add(position)
            if (allocation := self.allocation(access)) is not None:
                self.by_allocation.setdefault(allocation, []).append((position, access))
        # An op with no result, such as a terminator or a prefetch, is there for its own sake.
        self.roots = self.writers | {
            position for op, position in self._position.items() if not len(op.results)
        } - {self._position[op] for op in opened}

    def _listed(self, siblings: list[ir.Operation]) -> list[ir.Operation]:
        listed = []
        for op in siblings:
            listed.append(op)
            for block in ops.blocks(op) if op in self.opened else []:
                listed += self._listed(ops.children(block)[:-1])
        return listed

    def accesses_at(self, positions: Iterable[int]) -> list[tuple[int, Access]]:
        """The accesses of the ops at `positions`, each with its position."""
        return [(position, access) for position in positions for access in self.accesses[position]]

    def allocation(self, access: Access) -> ir.Operation | None:
        """The local allocation that the access is sure to touch, if there is one."""
        roots = self.aliasing.roots(access.buffer)
        return next(iter(roots)).allocation if len(roots) == 1 else None

    def may_meet(self, first: Access, second: Access) -> bool:
        """Whether the two accesses may conflict on an element, in one iteration."""
        within = Dependences([self.ops[p] for p in self.inner_positions], dependence.anywhere)
        return self.aliasing.conflict(first, second) and within.may_touch_same_element(
            first, second
        )

    def position(self, op: ir.Operation) -> int | None:
        """The position of the op of the innermost loop that is, or contains, `op`."""
        listed = (self._position.get(around) for around in (op, *ops.ancestors(op)))
        position = next((position for position in listed if position is not None), None)
        return position if position is not None and position in self.inner_positions else None

    def defined_at(self, value: ir.Value) -> int | None:
        """The position of the op whose result `value` is."""
        return self._position.get(ops.producer(value))

    def only_copies(self, position: int) -> bool:
        """Whether the op writes only what it has read, however it was tiled or vectorized."""
        return all(_is_copy(access.op) for access in self.accesses[position] if access.writes)

    def allocates(self, position: int) -> bool:
        return any(op.name in ops.ALLOCATIONS for op in ops.walk(self.ops[position]))

    def is_carried(self, value: ir.Value) -> bool:
        """Whether a loop of the nest carries the value, or returns it."""
        return value in self._carried

    def closure(
        self, positions: Iterable[int], is_given: IsGiven | None = None
    ) -> tuple[dict[int, int], set[int]]:
        """The backward slice of some ops: its positions, and the numbers of its carried values.

        Each position maps to the position of an op that uses its result, for error messages.
        """
        needed: dict[int, int] = {}
        pending = [use for p in positions for use in self._take(needed, p, p)]
        return self._follow(needed, pending, is_given)

    def closure_of(
        self, values: Iterable[ir.Value], is_given: IsGiven | None = None
    ) -> tuple[set[int], set[int]]:
        """The positions of the ops, and the numbers of the carried values, that `values` need."""
        needed, carried = self._follow({}, [(0, value) for value in values], is_given)
        return set(needed), carried

    def _take(self, needed: dict[int, int], position: int, user: int) -> list[tuple[int, ir.Value]]:
        """Adds an op and the branches around it to `needed`, and returns the values they use."""
        if position in needed:
            return []
        needed[position], parent = user, self.ops[position].parent
        tests = self._take(needed, self._position[parent], user) if parent in self.opened else []
        return tests + [(user, value) for value in self._inputs[position]]

    def _follow(
        self, needed: dict[int, int], pending: list[tuple[int, ir.Value]], is_given: IsGiven | None
    ) -> tuple[dict[int, int], set[int]]:
        carried: set[int] = set()
        seen: set[ir.Value] = set()
        while pending:
            user, value = pending.pop()
            if value in seen:
                continue
            seen.add(value)
            position, number = self.defined_at(value), self._carried.get(value)
            if number is not None:
                carried.add(number)
            if is_given is not None and is_given(value):
                continue
            if number is not None:
                pending += [(user, source) for source in self._sources[number]]
            elif position is not None:
                pending += self._take(needed, position, user)
                ends = ops.terminators(op) if (op := self.ops[position]) in self.opened else []
                pending += [(user, end.operands[ops.position(value)]) for end in ends]
        return needed, carried


def _is_copy(op: ir.Operation) -> bool:
    if op.name in op_models.STORES:
        return ops.producer(op.operands[0], *op_models.LOADS) is not None
    if (model := op_models.added(op)) is None or model.like is not None:
        return (model.like if model else op.name) in _COPIES
    if len(model.reads) != 1 or len(model.accessed) != 2:
        return False
    # With no meaning to go by, an op that leads from one level of memory to another is a copy.
    return len({nearness(op.operands[number]) for number in model.accessed}) > 1


def nearness(view: ir.Value) -> tuple[int, bool]:
    """Greater for a faster memory and, within one, for a local buffer."""
    is_local = ops.producer(effects.underlying(view), *ops.ALLOCATIONS) is not None
    return transfers.space_number(view), is_local
