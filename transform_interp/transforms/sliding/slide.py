"""Makes a staged input fetch only the rows that the previous iteration did not have.

A row is an index along the one axis on which the window moves. The shared rows pass through a
carry buffer. For a window of 3 rows that moves by 1:

    for i:                              for i:
        copy x[i:i+3] -> b                  if first: copy x[i:i+2] -> b[0:2]
        compute(b)              ->          copy x[i+2:i+3] -> b[2:3]
                                            if not first: copy carry -> b[0:2]
                                            compute(b)
                                            if not last: copy b[1:3] -> carry

`b` still holds the whole window and carries nothing, so it can be a ring, and the two fetches can
run ahead. The two moves belong to the compute. `kept_rows.py` makes one move of them in the end.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from mlir import ir
from mlir.dialects import arith

from ...analysis import dependence, effects
from ...analysis.bounds import at_most, equal, invariant_bound
from ...analysis.dependence import Dependences
from ...analysis.effects import Access
from ...analysis.linear import Atom, Linear, linear, sizes_of
from ...analysis.traps import may_trap
from ...analysis.windows import Window
from ...ir import marks, ops
from ...ir.handles import Handle
from ...ir.loop import PARALLEL_LOOPS, Loop
from ...support.errors import Refusal
from ..buffers.layout import Layout
from ..buffers.staging import window_before
from ..context import TransformContext
from ..rewriting import build, loops
from .kept_rows import CARRY, Carry, clamped, rows_of
from .read_rows import ReadRows

_LEAVE_OUT = "leave out 'slide'"
_BUFFERIZE_FIRST = "put bufferize() before the statement that did this"

Patterns = Mapping[int, Sequence[ReadRows]]  # by the buffer's axis


@dataclass(frozen=True)
class _Fetch:
    """In each iteration of `loop`, `copy` takes `window` into the buffer that `allocation` is."""

    allocation: ir.Operation
    copy: ir.Operation
    loop: Loop
    window: Window

    def offsets_at(self, induction: ir.Value) -> list[Linear]:
        counter = Atom(self.loop.induction)
        return [offset.replace(counter, linear(induction)) for offset in self.window.offsets]


@dataclass(frozen=True)
class _Motion:
    """From one iteration to the next, the window moves `distance` rows along the buffer's `axis`.
    It has at most `shared` rows in common with the one before."""

    axis: int
    distance: Linear
    is_backwards: bool
    shared: Linear


def slide_windows(context: TransformContext, buffers: Handle, at: Handle, read: Patterns) -> None:
    fetches = [_fetch_into(context, allocation, at) for allocation in buffers.live()]
    for number, fetch in enumerate(fetches):
        for other in (other for other in fetches[:number] if other.loop.op == fetch.loop.op):
            if (
                other.window.base == fetch.window.base
                and other.copy.location == fetch.copy.location
            ):
                cause = "one iteration of 'at' takes several windows, as after unroll"
                fix = "unroll after stage, with bufferize() between the two"
                raise Refusal(cause, context.quote(fetch.copy), fix=fix)
    remainders = {f.copy: rest for f in fetches if (rest := _remainder(context, f, fetches))}
    done = set()
    for fetch in fetches:
        if fetch.copy not in done:
            with context.building_for(fetch.copy):
                done.update(_slide(context, fetch, remainders.get(fetch.copy), at, read))
    for copy in done:
        context.tracker.erase(copy)


def _fetch_into(context: TransformContext, allocation: ir.Operation, at: Handle) -> _Fetch:
    """Finds the copy that fills a staged buffer, and refuses if its source may change."""
    views, quote = set(effects.views_of(allocation.result)), context.quote(allocation)
    if context.target.has_launches and not marks.is_on_host(allocation):
        raise Refusal("a window cannot slide on a GPU", quote, fix=_LEAVE_OUT)
    accesses = (
        a for op in effects.buffer_users(allocation.result) for a in effects.own_accesses(op)
    )
    writers = [access.op for access in accesses if access.writes and access.buffer in views]
    if [op.name for op in writers] != ["linalg.copy"] or writers[0].block != allocation.block:
        cause = "the copy into the buffer has been rewritten, so 'slide' cannot split it"
        raise Refusal(cause, quote, fix=_BUFFERIZE_FIRST)
    (copy,), parent = writers, allocation.parent
    if parent.name in PARALLEL_LOOPS:
        cause = "the iterations of 'at' run side by side, so none can keep rows for the next"
        raise Refusal(cause, context.quote(parent), fix="slide at a sequential loop")
    if not loops.is_or_remainder_of(context.tracker, parent, at.members()):
        cause = f"the op is inside {parent.name}, so an iteration of 'at' may fetch no rows to keep"
        raise Refusal(cause, context.quote(parent), fix=_LEAVE_OUT)
    _hoist_invariants(parent)
    window = window_before(copy.operands[0], parent)
    if ops.defined_inside(window.base, parent):
        cause = "'slide' needs a slice of something from before the loop, but the loop makes the "
        culprit = context.quote(ops.producer(window.base) or parent)
        raise Refusal(
            f"{cause}source", culprit, fix="compute it before the loop, and do not fuse it"
        )
    if hazard := _write_of_source(context, copy, [parent]):
        cause = "the loop may write the source, so the rows that it keeps could be out of date"
        raise Refusal(cause, *context.quote_hazard(*hazard), fix=_LEAVE_OUT)
    return _Fetch(allocation, copy, Loop(parent), window)


def _is_arithmetic(op: ir.Operation) -> bool:
    is_size = op.name == "memref.dim" and ops.constant(op.operands[1]) is not None
    is_index = is_size or op.name.startswith(("arith.", "affine.", "index."))
    is_scalar = all(isinstance(t, ir.IndexType | ir.IntegerType) for t in op.results.types)
    return is_index and is_scalar and not (len(op.regions) or effects.accesses(op) or may_trap(op))


def _hoist_invariants(loop: ir.Operation) -> None:
    """Hoists index arithmetic, so that whatever is left in the loop may be taken to vary."""
    for op in filter(_is_arithmetic, ops.children(ops.body(loop))[:-1]):
        if len(op.results) and not any(ops.defined_inside(v, loop) for v in op.operands):
            op.move_before(loop)


def _write_of_source(
    context: TransformContext, copy: ir.Operation, within: list[ir.Operation]
) -> tuple[Access, Access] | None:
    read, aliasing = Access(copy, copy.operands[0], reads=True, writes=False), context.aliasing()
    any_iterations = Dependences(within, dependence.anywhere)
    for other in (access for op in within for access in effects.accesses(op)):
        if aliasing.conflict(read, other) and any_iterations.may_touch_same_element(read, other):
            return read, other
    return None


def _remainder(context: TransformContext, main: _Fetch, fetches: list[_Fetch]) -> _Fetch | None:
    """The fetch of a peeled iteration, whose window follows the last one of `main`."""
    loop = main.loop
    for rest in fetches:
        peeled = context.tracker.fact(rest.loop.op, loops.Remainder)
        if not peeled or loop.op not in peeled.main.live() or rest.loop.op.block != loop.op.block:
            continue
        start, between = rest.loop.lower, ops.between(loop.op, rest.loop.op)
        continues = (
            equal(linear(start), linear(loop.upper)) and rest.window.base == main.window.base
        )
        if (
            continues
            and (rest.window.kept, rest.offsets_at(start))
            == (main.window.kept, main.offsets_at(start))
            and not any(size.varies_in(loop.op) for size in main.window.sizes)
            and not _write_of_source(context, main.copy, [loop.op, *between, rest.loop.op])
        ):
            return rest
    return None


def _motion(context: TransformContext, fetch: _Fetch) -> _Motion | None:
    """How the window moves, or None if there is nothing to gain along any one axis."""
    loop, window, quote = fetch.loop, fetch.window, context.quote(fetch.copy)
    counter, step = Atom(loop.induction), linear(loop.step)
    motions, varying = [], 0
    for axis, (offset, size) in enumerate(zip(window.offsets, window.sizes)):
        varying += offset.varies_in(loop.op) or size.varies_in(loop.op)
        rate, most = abs(offset.terms.get(counter, 0)), invariant_bound(size, loop.op)
        if rate and most is not None and not offset.replace(counter, Linear()).varies_in(loop.op):
            if axis not in window.kept:
                return None
            shared = Linear() if at_most(most, rate) else most - step * rate
            is_backwards = offset.terms[counter] < 0
            motions.append(_Motion(window.kept.index(axis), step * rate, is_backwards, shared))
    if apart := [motion for motion in motions if at_most(motion.shared, 0)]:
        return replace(apart[0], shared=Linear())
    if at_most(linear(loop.upper), linear(loop.lower) + step) and not loop.unsigned:
        return replace(motions[0], shared=Linear()) if motions else None
    if not varying:
        cause = "the window is the same in every iteration of 'at', so it does not slide"
        raise Refusal(cause, quote, fix=f"{_LEAVE_OUT}, and hoist the buffer out of the loop")
    if varying > 1:
        cause = "the window changes along several axes, and can slide along only one"
        raise Refusal(cause, quote, fix=_LEAVE_OUT)
    if not motions or any(linear(size).varies_in(loop.op) for size in fetch.allocation.operands):
        cause = "the window must move the same distance in each iteration, and have a largest size"
        raise Refusal(cause, quote, fix=_LEAVE_OUT)
    (motion,), sizes = motions, sizes_of(fetch.copy.operands[0])
    is_regular = not step.terms and not sizes[motion.axis].varies_in(loop.op)
    if motion.is_backwards and not is_regular:
        cause = "a window that moves backwards needs a constant step, and must keep its size"
        raise Refusal(cause, quote, fix=_LEAVE_OUT)
    if loop.unsigned:
        raise Refusal("'slide' needs a loop with a signed counter", context.quote(loop.op))
    return motion


def _slide(
    context: TransformContext, fetch: _Fetch, rest: _Fetch | None, at: Handle, read: Patterns
) -> list[ir.Operation]:
    """Emits the fetches and moves of a loop and its remainder. Returns the copies they replace."""
    if (motion := _motion(context, fetch)) is None:
        return []
    axis, loop, shares = motion.axis, fetch.loop, motion.shared != Linear()
    # A row that one window skips is kept as it is, so the next window must skip it too.
    steps = [motion.distance.offset, *motion.distance.terms.values()] if shares else []
    usable = (rows for rows in read.get(axis, ()) if not any(n % rows.period for n in steps))
    slider = _Slider(context, motion, next(usable, ReadRows()))
    size = sizes_of(fetch.copy.operands[0])[axis]
    if not shares:
        if slider.read == ReadRows():
            return []
        with ir.InsertionPoint(fetch.copy):
            slider.fetch(fetch, Linear(), size)
        return [fetch.copy]
    with ir.InsertionPoint(loop.op):
        carry = slider.new_carry(fetch, at)
    with ir.InsertionPoint(fetch.copy):
        earlier_size = _one_iteration_earlier(context, size, fetch)
        slider.fill(fetch, earlier_size, carry, build.compare("eq", loop.induction, loop.lower))
    with build.inside(loop):
        has_next = build.compare("ugt", arith.subi(loop.upper, loop.induction), loop.step)
        slider.save(fetch, carry, has_next)
    if rest is None or motion.is_backwards or not _same_but_for(axis, fetch, rest):
        return [fetch.copy]
    with ir.InsertionPoint(loop.op):
        carry = slider.new_carry(fetch, at)
    with build.inside(loop):
        slider.save(fetch, carry, _negated(has_next))
    with ir.InsertionPoint(rest.copy):
        counter = rest.loop.induction
        follows = build.compare("eq", counter, rest.loop.lower)
        follows = arith.andi(follows, build.compare("slt", loop.lower, loop.upper))
        slider.fill(rest, size, carry, _negated(follows))
    return [fetch.copy, rest.copy]


def _same_but_for(axis: int, *fetches: _Fetch) -> bool:
    pairs = zip(*(sizes_of(fetch.copy.operands[0]) for fetch in fetches))
    return all(number == axis or equal(*sizes) for number, sizes in enumerate(pairs))


def _one_iteration_earlier(context: TransformContext, size: Linear, fetch: _Fetch) -> Linear:
    """Emits the size that the previous window had. In the first iteration it means nothing."""
    loop = fetch.loop
    earlier = {loop.induction: arith.subi(loop.induction, loop.step)}

    def value_of(value: ir.Value) -> ir.Value:
        if value not in earlier and ops.defined_inside(value, loop.op):
            if (op := ops.producer(value)) is None or not _is_arithmetic(op):
                cause = "the window's size must follow from the counter of 'at' alone"
                raise Refusal(cause, context.quote(op or loop.op), fix=_LEAVE_OUT)
            operands = {operand: value_of(operand) for operand in op.operands}
            earlier.update(zip(op.results, build.clone(op, operands)))
        return earlier.get(value, value)

    return size.remapped({atom.value: value_of(atom.value) for atom in size.terms})


@dataclass(frozen=True)
class _Slider:
    context: TransformContext
    motion: _Motion
    read: ReadRows

    @property
    def _first_kept(self) -> int:
        return self.motion.distance.offset if self.motion.is_backwards else 0

    def new_carry(self, fetch: _Fetch, at: Handle) -> ir.Value:
        type_, sizes = fetch.allocation.result.type, sizes_of(fetch.copy.operands[0])
        sizes[self.motion.axis] = self.motion.shared
        carry = build.allocate(list(map(clamped, sizes)), type_.element_type, type_.memory_space)
        carry.attributes[CARRY] = ir.UnitAttr.get()
        self.context.tracker.note(carry, Carry(at, self.motion.axis, self._first_kept))
        return carry.result

    def fill(self, fetch: _Fetch, earlier_size: Linear, carry: ir.Value, first: ir.Value) -> None:
        """Fetches the new rows. The others come from the carry, unless this is the `first` time."""
        axis, buffer = self.motion.axis, fetch.copy.operands[1]
        size, start = sizes_of(fetch.copy.operands[0])[axis], Linear(self._first_kept)
        kept = clamped(self.motion.shared, earlier_size - self.motion.distance, size)
        with build.only_if(first):
            self.fetch(fetch, start, kept)
        self.fetch(fetch, Linear() if self.motion.is_backwards else kept, size - kept)
        with build.only_if(_negated(first)):
            build.copy(rows_of(carry, axis, 0, kept), rows_of(buffer, axis, start, kept))

    def save(self, fetch: _Fetch, carry: ir.Value, condition: ir.Value) -> None:
        axis, distance = self.motion.axis, self.motion.distance
        with build.only_if(condition):
            count = clamped(sizes_of(fetch.copy.operands[0])[axis] - distance)
            start = Linear() if self.motion.is_backwards else distance
            rows = rows_of(fetch.copy.operands[1], axis, start, count)
            build.copy(rows, rows_of(carry, axis, 0, count))

    def fetch(self, fetch: _Fetch, start: Linear, count: Linear) -> None:
        """Copies those of `count` rows of the window, from `start` on, that the op reads."""
        read, end = self.read, start + count
        if not (start.terms or end.terms) and read.has_all(range(start.offset, end.offset)):
            read = ReadRows()
        for remainder in read.remainders:
            before, until = (_rows_below(row, remainder, read.period) for row in (start, end))
            if (until - before).constant != 0:
                first = before * read.period + remainder
                with self._every(read.period, fetch, first, until - before) as views:
                    self.context.tracker.add_successor(fetch.copy, build.copy(*views))

    @contextmanager
    def _every(
        self, period: int, fetch: _Fetch, first: Linear, count: Linear
    ) -> Iterator[list[ir.Value]]:
        """The copy's operands, cut down to `count` rows that lie `period` apart."""
        axis, views = self.motion.axis, list(fetch.copy.operands)
        if period > 1 and self.context.tracker.fact(fetch.allocation, Layout) is not None:
            with build.inside(build.loop(0, count, 1)) as loop:  # panels have no strided views
                row = first + linear(loop.induction) * period
                yield [rows_of(view, axis, row, 1) for view in views]
        else:
            yield [rows_of(view, axis, first, count, period) for view in views]


def _rows_below(row: Linear, remainder: int, period: int) -> Linear:
    """How many of the rows before `row` have this remainder."""
    return build.quotient(row + (period - 1 - remainder), period)


def _negated(condition: ir.Value) -> ir.Value:
    return arith.xori(condition, build.constant(1, condition.type))
