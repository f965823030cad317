"""A thread group's move from global to shared memory, in the widest pieces that are aligned.

Each width has its own code, and a test that is the same for all the threads chooses among them.
An edge has no code of its own: a piece past it is filled with zeros where `zero_fill.py` allows
that, and skipped otherwise.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith

from ...analysis import effects
from ...analysis.bounds import alignment
from ...analysis.linear import Linear
from ...analysis.windows import window_of
from ...ir import marks, ops
from ...ir.structured import Structured
from ...transforms.rewriting import build
from .emitter import CHUNK_BYTES, SHARED, Address, ChunkCopier, View
from .integers import Bool, Int, all_of, delinearize, negated, product
from .iterations import Coords, Iterations, ThreadGroup
from .moves import Move
from .sources import Source
from .storage import padded_shape
from .values import Values
from .zero_fill import is_zero_filled, overwritten

COPIES = ("linalg.copy", "memref.copy")
_SECTOR_BYTES = 32  # the least that global memory moves
_PIECE_BYTES = (CHUNK_BYTES, 8, 4)
# How many pieces of one thread are unrolled, for the widest and for any other width.
_MAX_UNROLLED, _MAX_UNROLLED_IF_NARROW = 32, 16


def copies_asynchronously(op: ir.Operation) -> bool:
    """Whether the op becomes `cp.async`. This decides both the code and the ring's report."""
    is_marked = any(marks.ASYNCHRONOUS in each.attributes for each in (op, *ops.ancestors(op)))
    move = Move.of(op) if is_marked else None
    return move is not None and bool(_possible_lengths(move))


def holder_of(op: ir.Operation) -> ir.Operation:
    """The innermost op around `op` that is not a branch."""
    return next(around for around in ops.ancestors(op) if around.name != "scf.if")


def can_copy_by_chunks(op: ir.Operation) -> bool:
    move = Move.of(op)
    return move is not None and (bool(_possible_lengths(move)) or is_zero_filled(move.destination))


def piece_lengths(element: ir.Type) -> list[int]:
    """The numbers of elements that one instruction can copy, the most first."""
    size = ops.element_bytes(element) or 1
    return [piece // size for piece in _PIECE_BYTES if piece % size == 0]


def is_aligned(values: Values, view: View, length: int) -> Bool:
    """Whether each row of the view begins at a multiple of `length` elements."""
    assert isinstance(values.emitter, ChunkCopier)
    size = length * (ops.element_bytes(view.memory.element) or 1)
    rows = (stride for stride, count in zip(view.strides[:-1], view.sizes) if count.constant != 1)
    terms = [(term % length).equals(0) for term in (view.offset, *rows)]
    return length == 1 or all_of([values.emitter.is_aligned(view.memory, size), *terms])


def _possible_lengths(move: Move) -> list[int]:
    """The lengths of piece that nothing known when compiling rules out."""

    def is_possible(length: int) -> bool:
        if move.factors is None or move.bounds[move.dimensions[-1]] < length:
            return False
        buffers = move.element.source, move.destination
        divides = all(f % length == 0 for f in move.factors if isinstance(f, int))
        return divides and all(_may_be_aligned(buffer, length) for buffer in buffers)

    lengths = piece_lengths(move.destination.type.element_type)
    return [length for length in lengths if length == 1 or is_possible(length)]


def _may_be_aligned(buffer: ir.Value, length: int) -> bool:
    """The rows that tensor cores read are padded, so they are aligned whatever their type says."""
    strides = buffer.type.get_strides_and_offset()[0][:-1]
    rows = [stride for stride, count in zip(strides, buffer.type.shape) if count != 1]
    dynamic, column = ir.ShapedType.get_dynamic_stride_or_offset(), window_of(buffer).offsets[-1]
    granularity = math.gcd(alignment(Linear(0, column.terms)), length)
    is_padded = padded_shape(effects.underlying(buffer)) is not None
    rows_fit = is_padded or all(stride == dynamic or stride % length == 0 for stride in rows)
    return rows_fit and column.offset % granularity == 0


def copy_by_chunks(copy: Iterations, group: ThreadGroup, asynchronous: bool) -> None:
    move = Move.of(copy.linalg.op)
    assert move is not None
    _Copier(move, copy, group, asynchronous).emit()


def zero_padding(values: Values, linalg: Structured, group: ThreadGroup) -> None:
    """For an op that is no move, zeros the rest of a buffer that it fills for tensor cores."""
    output = overwritten(linalg.op)
    if output is None or (padded := padded_shape(effects.underlying(output))) is None:
        return
    if not is_zero_filled(output) or (view := values.view(output)).memory.space != SHARED:
        return
    shape = [Int(padded[axis]) for axis in window_of(output).kept]
    if (is_whole := all_of(list(map(Int.equals, view.sizes, shape)))) is True:
        return
    with (
        values.only_if(negated(is_whole)),
        values.counting(group.member, product(shape), group.size) as number,
    ):
        indices = delinearize(number, shape)
        with values.only_if(negated(all_of(list(map(Int.less, indices, view.sizes))))):
            zero = build.constant(0, view.memory.element)
            values.emitter.store(zero, view.memory, view.position(indices))


@dataclass(frozen=True)
class _Form:
    """One way to move a tile. If it `splits`, a row may end inside a piece."""

    length: int
    max_unrolled: int = 0
    splits: bool = False
    is_usual: bool = False  # then what does not vary in the loops around it may stay in registers


class _Copier:
    def __init__(
        self, move: Move, copy: Iterations, group: ThreadGroup, asynchronous: bool
    ) -> None:
        assert isinstance(copy.values.emitter, ChunkCopier)
        self.move, self.copy, self.group, self.asynchronous = move, copy, group, asynchronous
        self.values, self.emitter = copy.values, copy.values.emitter
        self.output = copy.linalg.outputs.start
        self.fills = is_zero_filled(move.destination)
        self.padded = padded_shape(effects.underlying(move.destination)) if self.fills else None
        self.sizes = list(move.bounds)  # of the box that is written, for each loop dimension
        for dimension, axis in zip(move.dimensions, window_of(move.destination).kept):
            self.sizes[dimension] = self.padded[axis] if self.padded else self.sizes[dimension]
        # Neighbouring threads read neighbouring addresses, even if the move transposes.
        along = (d for d in reversed(move.dimensions) if move.factors_along(d) is not None)
        self.column = next(along, move.dimensions[-1])
        self.order = [*(d for d in move.dimensions if d != self.column), self.column]

    def emit(self) -> None:
        if not (lengths := _possible_lengths(self.move)):
            return self._by_element()
        widest, *others = lengths
        is_short = self.move.is_plain and self.asynchronous  # a piece takes a few instructions
        forms = [_Form(widest, _MAX_UNROLLED, is_usual=True)]
        if is_short and self.fills and widest > 1 and self.sizes[self.column] % widest == 0:
            forms.append(_Form(widest, splits=True))
        forms += [_Form(length, _MAX_UNROLLED_IF_NARROW if is_short else 0) for length in others]
        self._first_that_fits(forms)

    def _first_that_fits(self, forms: list[_Form]) -> None:
        if not forms:
            return self._by_element()
        form, *others = forms
        fits = self.emitter.likely(self._fits(form))
        self.values.either(
            fits, lambda: self._by_piece(form), lambda: self._first_that_fits(others)
        )

    def _fits(self, form: _Form) -> Bool:
        values, move, length = self.values, self.move, form.length
        if length == 1:
            return True
        terms = list(map(values.index, move.factors or []))
        terms += [] if form.splits else [self.copy.extents[self.column]]
        views = map(values.view, (move.element.source, move.destination))
        aligned = [is_aligned(values, view, length) for view in views]
        return all_of([*aligned, *((term % length).equals(0) for term in terms)])

    def _by_piece(self, form: _Form) -> None:
        length, source = form.length, Source(self.move, self.copy)

        def piece(coords: Coords) -> None:
            with self._written(coords) as is_inside:
                address, is_read = source.locate(coords, length, is_inside)
                destination = self._destination(coords)
                if not self.asynchronous:
                    return self.emitter.copy_piece_now(address, destination, length, is_read)
                read = Int(length)
                if form.splits:
                    read = read.minimum(self.copy.extents[self.column] - coords[self.column])
                self.emitter.copy_piece(address, destination, length, _or_zero(read, is_read))

        self._for_each_piece(form, piece)

    def _by_element(self) -> None:
        """Where rows are padded, a thread loads a whole chunk before it stores any of it."""
        memory, source = self.copy.views[self.output].memory, Source(self.move, self.copy)
        has_chunks = self.padded and self.column == self.move.dimensions[-1]
        has_chunks = has_chunks and self.copy.views[self.output].strides[-1].constant == 1
        length = memory.chunk_elements if has_chunks else 1

        def piece(coords: Coords) -> None:
            with self._written(coords) as is_inside:
                elements = []
                for step in range(length):
                    moved = [at + step * (d == self.column) for d, at in enumerate(coords)]
                    in_row = not step or moved[self.column].less(self.copy.extents[self.column])
                    elements.append(source.load(moved, all_of([is_inside, in_row])))
                self.emitter.store_vector(elements, *self._destination(coords))

        self._for_each_piece(_Form(length), piece)

    @contextmanager
    def _written(self, coords: Coords) -> Iterator[Bool]:
        """For the code that writes a piece. Gives whether the piece is inside the op's extents."""
        axes = ((coords[d], self.copy.extents[d], self.sizes[d]) for d in self.order)
        is_inside = _all_less([(at, end) for at, end, size in axes if end.constant != size])
        with self.values.only_if(self.fills or is_inside):
            yield is_inside if self.fills else True

    def _destination(self, coords: Coords) -> Address:
        view = self.copy.views[self.output]
        return view.memory, view.position(self.copy.subscripts(self.output, coords))

    def _digits(self, length: int) -> list[tuple[int, int, int]]:
        """How the pieces are numbered: a dimension, a count and a step for each digit."""
        *rows, column = self.order
        digits, view = [(d, self.sizes[d], 1) for d in rows], self.copy.views[self.output]
        run = _SECTOR_BYTES // (ops.element_bytes(view.memory.element) or 1)
        transposes = view.strides[self.move.dimensions.index(column)].constant != 1
        if not transposes or not rows or self.sizes[column] % run:
            return [*digits, (column, self.sizes[column] // length, length)]
        # A warp reads a sector from each of a few rows, and so it also writes short runs.
        return [(column, self.sizes[column] // run, run), *digits, (column, run, 1)]

    def _for_each_piece(self, form: _Form, piece: Callable[[Coords], None]) -> None:
        """Calls `piece` with the coordinates at which each of this thread's pieces begins."""
        length, member = form.length, self.group.member
        if not form.is_usual:
            member = self.emitter.unhoisted(member)
        elif member.offset:  # what follows needs constant parts that are not negative
            member = Int.of(member.emit())
        digits = self._digits(length)
        counts = [count for _, count, _ in digits]
        total, threads = math.prod(counts), self.group.size.offset

        def coords_of(number: Int) -> Coords:
            coords = [Int()] * len(self.order)
            for (d, _, step), at in zip(digits, delinearize(number, list(map(Int, counts)))):
                coords[d] += at * step
            return coords

        if total > form.max_unrolled * threads:
            # All the threads make as many trips. Otherwise ptxas treats the loops around this one
            # as divergent too, and keeps their counters in each thread.
            with (
                self.values.counting(0, total, threads) as first,
                self.values.only_if(total % threads == 0 or (member + first).less(total)),
            ):
                return piece(coords_of(member + first))
        own, is_regular = coords_of(member), _never_carries(threads, counts)
        for start in range(0, total, threads):
            if is_regular:
                coords = [at + step for at, step in zip(own, coords_of(Int(start)))]
            else:
                coords = coords_of(member + start)
            with self.values.only_if(start + threads <= total or member.less(total - start)):
                piece(coords)


def _all_less(pairs: list[tuple[Int, Int]]) -> Bool:
    """Whether each index is below its end.

    A thread's pieces usually differ only in the constant part of the first index. In this form
    each of them then costs one comparison, of that constant with a value that they share.
    """
    if not pairs:
        return True
    (at, end), *others = pairs
    limit = _or_zero(end - Int(0, at.value), all_of([index.less(size) for index, size in others]))
    return Int(at.offset).less(limit)


def _or_zero(number: Int, condition: Bool) -> Int:
    if isinstance(condition, bool):
        return number if condition else Int()
    return Int.of(arith.select(condition, number.emit(), Int().emit()))


def _never_carries(threads: int, counts: list[int]) -> bool:
    """Whether all threads step from piece to piece as thread 0 does, in a box of `counts`."""
    for count in counts[:0:-1]:
        if threads % count:
            return count % threads == 0
        threads //= count
    return True
