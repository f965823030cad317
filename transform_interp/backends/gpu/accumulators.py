"""Finds how long each register tile's output can stay in registers.

It stays there across the loops in which nothing else touches it. An elementwise op that gives it
its first value, and those that follow on it, then work on the registers too.
"""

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
from .nests import acts, sources


@dataclass
class Accumulator:
    """`op` keeps its output in registers throughout `region`, which may be the op itself.

    `whole` is the box that all the warps or threads hold between them, if they cover one. Unless
    `is_stored`, nothing needs that box in memory.
    """

    op: Structured
    region: ir.Operation
    whole: Window | None = None
    first: Structured | None = None
    followers: list[Structured] = field(default_factory=list)
    is_stored: bool = True

    @property
    def output(self) -> ir.Value:
        return self.op.operands[self.op.outputs.start]

    @property
    def absorbed(self) -> list[Structured]:
        return [*filter(None, [self.first]), *self.followers]

    def holds(self, buffer: ir.Value | None) -> bool:
        """Whether `buffer` is `whole`."""
        if self.whole is None or buffer is None or not ops.is_memref(buffer):
            return False
        return (window := window_of(buffer)).same_box(self.whole) and window.kept == self.whole.kept

    def accesses(self) -> list[Access]:
        """What is touched as the region begins and ends."""
        others = [
            a for op in self.absorbed for a in effects.accesses(op.op) if not self.holds(a.buffer)
        ]
        return [Access(self.op.op, self.output, True, True)] * self.is_stored + others


def accumulators_in(launch: ir.Operation, aliasing: Aliasing) -> list[Accumulator]:
    found: list[Accumulator] = []
    taken: set[ir.Operation] = set()
    for op in ops.walk(launch):
        if _is_register_tile(op):
            found.append(held := Accumulator(Structured(op), op))
            _widen(held, launch, aliasing)
            held.whole = _union(held)
            if held.whole is not None and held.region != launch:
                _absorb(held, aliasing, taken)
    return found


def _is_register_tile(op: ir.Operation) -> bool:
    kind, levels = marks.text(op, marks.REGISTERS), marks.levels_around(op)
    if kind is None or levels[:1] != [marks.WARPS if kind == marks.TENSOR_CORE else marks.THREADS]:
        return False
    linalg = Structured(op)
    subscripts = [s.dimension for s in linalg.subscripts[linalg.outputs.start]]
    parallel = [d for d in range(linalg.rank) if d not in linalg.reductions]
    plain = None not in subscripts and len(subscripts) == len(parallel)
    return bool(linalg.reductions) and len(linalg.outputs) == 1 and plain


def _widen(held: Accumulator, launch: ir.Operation, aliasing: Aliasing) -> None:
    op, needed = held.op.op, [held.output]
    own = Access(op, held.output, True, True)
    around = op
    while around != launch and around.parent.name in ("scf.for", "scf.execute_region"):
        around = around.parent
        if marks.level_of(around) == marks.BLOCKS or marks.PREFETCH_DISTANCE in around.attributes:
            return
        needed += list(around.operands) if marks.level_of(around) else []
        inside = [value for value in sources(needed) if ops.defined_inside(value, around)]
        others = [a for a in effects.accesses(around) if a.op != op or not a.writes]
        if not all(map(_is_known_outside, inside)) or aliasing.first_conflict([own], others):
            return
        level = marks.level_of(around)
        if level is None or level != marks.level_of(around.parent):  # a nest is entered as a whole
            held.region = around


def _is_known_outside(value: ir.Value) -> bool:
    op = ops.producer(value)
    if op is None:
        return marks.level_of(ops.scope(value)) is not None
    return not acts(op) and op.name not in ops.ALLOCATIONS


def mapped_loops(held: Accumulator) -> list[Loop]:
    """Those between the op and its region, innermost first."""
    around = (o for o in ops.ancestors(held.op.op) if ops.contains(held.region, o))
    return [Loop(op) for op in around if marks.level_of(op)]


def _union(held: Accumulator) -> Window | None:
    window = window_of(held.output)
    offsets, sizes = list(window.offsets), list(window.sizes)
    for loop in mapped_loops(held):
        counter = Atom(loop.induction)
        axes = [axis for axis, offset in enumerate(offsets) if counter in offset.terms]
        if len(axes) != 1 or linear(loop.lower) != Linear() or offsets[axes[0]].terms[counter] != 1:
            return None
        if axes[0] not in window.kept or not is_tile_size(sizes[axes[0]], loop):
            return None
        offsets[axes[0]] -= linear(loop.induction)
        sizes[axes[0]] = linear(loop.upper)
    return Window(window.base, offsets, sizes, window.kept)


def _absorb(held: Accumulator, aliasing: Aliasing, taken: set[ir.Operation]) -> None:
    siblings = [op for op in ops.children(held.region.block) if acts(op)]
    at = siblings.index(held.region)
    passed = effects.accesses(held.region)  # what an absorbed op must be independent of

    def absorbable(op: ir.Operation, crossed: list[Access]) -> Structured | None:
        if op in taken or not is_structured(op) or not _works_on_each_element(held, Structured(op)):
            return None
        others = [a for a in effects.accesses(op) if not held.holds(a.buffer)]
        written = [a for a in others if a.writes]
        alone = not aliasing.first_conflict(written, [a for a in others if not a.writes])
        return Structured(op) if alone and not aliasing.first_conflict(others, crossed) else None

    for earlier in range(at - 1, -1, -1):
        between = [a for op in siblings[earlier + 1 : at] for a in effects.accesses(op)]
        if aliasing.first_conflict(
            [Access(held.op.op, held.output, True, True)], effects.accesses(siblings[earlier])
        ):
            first = absorbable(siblings[earlier], passed + between)
            if first is not None and len(first.outputs) == 1 and held.holds(first.operands[-1]):
                held.first = first
            break
    for op in siblings[at + 1 :]:
        passed += [a for absorbed in held.absorbed for a in effects.accesses(absorbed.op)]
        if (follower := absorbable(op, passed)) is None:
            break
        held.followers.append(follower)
    taken.update(op.op for op in held.absorbed)
    held.is_stored = not _is_scratch(held)


def _works_on_each_element(held: Accumulator, linalg: Structured) -> bool:
    """Whether the op has one iteration for each element of the accumulator, in the same order."""
    touching = [n for n, operand in enumerate(linalg.operands) if held.holds(operand)]
    identity = ir.AffineMap.get_identity(linalg.rank)
    plain = len(effects.accesses(linalg.op)) == len(effects.own_accesses(linalg.op))
    return (
        plain
        and bool(touching)
        and not linalg.reductions
        and all(linalg.maps[n] == identity for n in touching)
    )


def _is_scratch(held: Accumulator) -> bool:
    first, buffer = held.first, effects.underlying(held.output)
    if first is None or any(held.holds(a.buffer) and a.reads for a in effects.accesses(first.op)):
        return False
    known = {held.op.op, *(op.op for op in held.absorbed)}
    users = (op for op in effects.buffer_users(buffer) if op.name != "memref.dealloc")
    reads = (a for op in known for a in effects.accesses(op) if a.buffer != held.output)
    alone = all(held.holds(a.buffer) or effects.underlying(a.buffer) != buffer for a in reads)
    return ops.producer(buffer, *ops.ALLOCATIONS) is not None and set(users) <= known and alone
