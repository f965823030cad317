"""Finds how long the output of each register tile can stay in registers.

The output stays in registers across the loops in which nothing else touches it. The elementwise op
that initializes it, and those that follow and use it, are "absorbed": they run on the registers
too.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from mlir import ir

from ...analysis import effects
from ...analysis.aliasing import Aliasing
from ...analysis.effects import Access
from ...analysis.linear import Atom, Linear, linear
from ...analysis.windows import Window, is_tile_size, window_of
from ...ir import marks, ops
from ...ir.loop import Loop
from ...ir.structured import Structured, is_structured
from .nests import backward_slice, has_effects, parallel_dimensions


@dataclass
class Accumulator:
    """The output of `op`, which stays in registers throughout `region` (a loop, or `op` itself).

    `whole` is the box that all the warps or threads hold together, if their tiles form a box.
    `is_stored` is false if nothing needs that box in memory.
    """

    op: Structured
    region: ir.Operation
    whole: Window | None = None
    initializer: Structured | None = None
    followers: list[Structured] = field(default_factory=list)
    is_stored: bool = True

    @property
    def output(self) -> ir.Value:
        return self.op.operands[self.op.outputs.start]

    @property
    def output_access(self) -> Access:
        return Access(self.op.op, self.output, reads=True, writes=True)

    @property
    def absorbed(self) -> list[Structured]:
        return [*filter(None, [self.initializer]), *self.followers]

    def holds(self, buffer: ir.Value | None) -> bool:
        """Whether `buffer` is exactly the box `whole`."""
        if self.whole is None or buffer is None or not ops.is_memref(buffer):
            return False
        return (window := window_of(buffer)).same_box(self.whole) and window.kept == self.whole.kept

    def accesses(self) -> list[Access]:
        """The accesses to memory that are made on entering and leaving the region."""
        absorbed = _accesses_of(linalg.op for linalg in self.absorbed)
        others = [access for access in absorbed if not self.holds(access.buffer)]
        return [self.output_access, *others] if self.is_stored else others


def _accesses_of(operations: Iterable[ir.Operation]) -> list[Access]:
    return [access for op in operations for access in effects.accesses(op)]


def accumulators_in(launch: ir.Operation, aliasing: Aliasing) -> list[Accumulator]:
    accumulators: list[Accumulator] = []
    taken: set[ir.Operation] = set()
    for op in ops.walk(launch):
        if _is_register_tile(op):
            accumulators.append(acc := Accumulator(Structured(op), op))
            _widen(acc, launch, aliasing)
            acc.whole = _whole_box(acc)
            if acc.whole is not None and acc.region != launch:
                _absorb(acc, aliasing, taken)
    return accumulators


def _is_register_tile(op: ir.Operation) -> bool:
    mark = marks.text(op, marks.REGISTERS)
    level = marks.WARPS if mark == marks.TENSOR_CORE else marks.THREADS
    if mark is None or marks.levels_around(op)[:1] != [level]:
        return False
    linalg = Structured(op)
    subscripts = [s.dimension for s in linalg.subscripts[linalg.outputs.start]]
    plain = None not in subscripts and len(subscripts) == len(parallel_dimensions(linalg))
    return bool(linalg.reductions) and len(linalg.outputs) == 1 and plain


def _widen(acc: Accumulator, launch: ir.Operation, aliasing: Aliasing) -> None:
    """Grows the region outwards, for as long as no other access conflicts with the output."""
    op, needed = acc.op.op, [acc.output]
    around = op
    while around != launch and around.parent.name in ("scf.for", "scf.execute_region"):
        around = around.parent
        if marks.level_of(around) == marks.BLOCKS or marks.PREFETCH_DISTANCE in around.attributes:
            return
        needed += list(around.operands) if marks.level_of(around) else []
        inside = [value for value in backward_slice(needed) if ops.defined_inside(value, around)]
        others = [a for a in effects.accesses(around) if a.op != op or not a.writes]
        conflict = aliasing.first_conflict([acc.output_access], others)
        if conflict or not all(map(_is_computable_outside, inside)):
            return
        level = marks.level_of(around)
        if level is None or level != marks.level_of(around.parent):  # a nest is entered as a whole
            acc.region = around


def _is_computable_outside(value: ir.Value) -> bool:
    op = ops.producer(value)
    if op is None:
        return marks.level_of(ops.scope(value)) is not None
    return not has_effects(op) and op.name not in ops.ALLOCATIONS


def mapped_loops(acc: Accumulator) -> list[Loop]:
    """The mapped loops between the accumulator's op and its region, innermost first."""
    around = (o for o in ops.ancestors(acc.op.op) if ops.contains(acc.region, o))
    return [Loop(op) for op in around if marks.level_of(op)]


def _whole_box(acc: Accumulator) -> Window | None:
    window = window_of(acc.output)
    offsets, sizes = list(window.offsets), list(window.sizes)
    for loop in mapped_loops(acc):
        counter = Atom(loop.induction)
        axes = [axis for axis, offset in enumerate(offsets) if counter in offset.terms]
        if len(axes) != 1 or linear(loop.lower) != Linear() or offsets[axes[0]].terms[counter] != 1:
            return None
        if axes[0] not in window.kept or not is_tile_size(sizes[axes[0]], loop):
            return None
        offsets[axes[0]] -= linear(loop.induction)
        sizes[axes[0]] = linear(loop.upper)
    return Window(window.base, offsets, sizes, window.kept)


def _absorb(acc: Accumulator, aliasing: Aliasing, taken: set[ir.Operation]) -> None:
    """Finds the initializer and the followers, among the ops that no accumulator has `taken`."""
    siblings = [op for op in ops.children(acc.region.block) if has_effects(op)]
    position = siblings.index(acc.region)
    crossed = effects.accesses(acc.region)  # what an absorbed op must be independent of

    def is_absorbable(op: ir.Operation, crossed: list[Access]) -> bool:
        if op in taken or not is_structured(op) or not _is_elementwise_on(acc, Structured(op)):
            return False
        others = [a for a in effects.accesses(op) if not acc.holds(a.buffer)]
        writes, reads = [a for a in others if a.writes], [a for a in others if not a.writes]
        conflict = aliasing.first_conflict
        return not conflict(writes, reads) and not conflict(others, crossed)

    for earlier, op in reversed(list(enumerate(siblings[:position]))):
        if aliasing.first_conflict([acc.output_access], effects.accesses(op)):
            if is_absorbable(op, crossed + _accesses_of(siblings[earlier + 1 : position])):
                linalg = Structured(op)
                if len(linalg.outputs) == 1 and acc.holds(linalg.operands[-1]):
                    acc.initializer = linalg
            break
    for op in siblings[position + 1 :]:
        crossed += _accesses_of(linalg.op for linalg in acc.absorbed)
        if not is_absorbable(op, crossed):
            break
        acc.followers.append(Structured(op))
    taken.update(linalg.op for linalg in acc.absorbed)
    acc.is_stored = not _is_scratch(acc)


def _is_elementwise_on(acc: Accumulator, linalg: Structured) -> bool:
    """Whether the op has one iteration for each element of the accumulator, in the same order."""
    maps = [map_ for map_, operand in zip(linalg.maps, linalg.operands) if acc.holds(operand)]
    identity = ir.AffineMap.get_identity(linalg.rank)
    is_pure = len(effects.accesses(linalg.op)) == len(effects.own_accesses(linalg.op))
    return is_pure and not linalg.reductions and bool(maps) and all(m == identity for m in maps)


def _is_scratch(acc: Accumulator) -> bool:
    """Whether the output is a temporary that only the op and the absorbed ops use."""
    first, buffer = acc.initializer, effects.underlying(acc.output)
    if first is None or any(acc.holds(a.buffer) and a.reads for a in effects.accesses(first.op)):
        return False
    members = {acc.op.op, *(op.op for op in acc.absorbed)}
    users = (op for op in effects.buffer_users(buffer) if op.name != "memref.dealloc")
    operands = (a.buffer for a in _accesses_of(members) if a.buffer != acc.output)
    only_the_box = all(acc.holds(v) or effects.underlying(v) != buffer for v in operands)
    return (
        ops.producer(buffer, *ops.ALLOCATIONS) is not None
        and set(users) <= members
        and only_the_box
    )
