"""Stores a buffer whose type has a layout in a flat, row-major buffer.

Upstream lowers only row-major allocations, and a ring's slot is a row-major view of bytes. So any
other buffer becomes a view of flat storage that reaches its last element:

    %b = memref.alloc() : memref<3x5xf32, strided<[8, 1], offset: 2>>
    ->  %flat = memref.alloc() : memref<23xf32>
        %b = memref.reinterpret_cast %flat to offset: [2], sizes: [3, 5], strides: [8, 1]

A map with several results gives coordinates in a row-major array that just holds them all. No op of
MLIR makes a view with such a layout, or with `floordiv` or `mod` in it. A marked
`unrealized_conversion_cast` stands for that view, until `lower_layouts` maps each access.
"""

from dataclasses import dataclass
from functools import reduce

from mlir import ir
from mlir.dialects import affine as affine_ops
from mlir.dialects import arith, cf

from ...analysis import effects
from ...analysis.linear import Linear, linear
from ...ir import affine, layouts, op_models, ops
from ...ir.handles import Tracker
from ...ir.structured import Structured, is_structured
from ...support.errors import Refusal
from ..rewriting import build, regions
from ..rewriting.passes import run_passes
from ..rewriting.scalars import scalarize

_Interval = tuple[Linear, Linear]  # both ends included
_OF_ONE_ELEMENT = (
    *("memref.load", "memref.store", "affine.load", "affine.store"),
    *("memref.atomic_rmw", "memref.generic_atomic_rmw"),
)
_TRANSFERS_BY_ELEMENT = "func.func(lower-vector-mask),convert-vector-to-scf{full-unroll}"
_PASS_BUFFERS_ON = ("scf.", "cf.", "arith.select", "func.call", "func.return", "func.func")
_INVALID = "the buffer's layout may put two elements in one place, or one before its start"


@dataclass(frozen=True)
class LayoutMap:
    """A buffer's type, and the operands of its allocation: dynamic sizes, and then symbols.

    The methods emit whatever is not a constant at the insertion point.
    """

    type: ir.Type
    operands: list[ir.Value]

    @staticmethod
    def of(buffer: ir.Value) -> "LayoutMap":
        op = ops.producer(buffer)
        if op is not None and op.name in ops.ALLOCATIONS:
            return LayoutMap(buffer.type, list(op.operands))
        return LayoutMap(
            buffer.type, list(op.operands)[1:] if op and ops.is_layout_cast(op) else []
        )

    @property
    def sizes(self) -> list[Linear]:
        return [linear(size) for size in ops.mixed(self.type.shape, iter(self.operands))]

    @property
    def symbols(self) -> list[Linear]:
        return [linear(symbol) for symbol in self.operands[self.type.shape.count(build.DYNAMIC) :]]

    def count(self) -> Linear:
        """How many elements the flat storage needs."""
        if ops.has_strides(self.type):
            strides, offset = self.strides_and_offset()
            return sum((_highest([Linear(), s]) for s in self._spans(strides)), offset + 1)
        return reduce(_times, (high - low + 1 for low, high in self._ranges()), Linear(1))

    def flaw(self) -> Linear:
        """A number that is positive unless each element has a place of its own in the storage.

        Statements reorder the iterations of an op, which would show if two wrote to one place.
        """
        flaw = self._flaw_unless_empty()
        return _lowest([flaw, *self.sizes]) if flaw.terms or 0 in self.type.shape else flaw

    def _flaw_unless_empty(self) -> Linear:
        is_one_to_one = layouts.is_one_to_one(self.type)
        if not ops.has_strides(self.type):
            return Linear(int(not is_one_to_one))
        strides, offset = self.strides_and_offset()
        before = sum((_highest([Linear(), s * -1]) for s in self._spans(strides)), offset * -1)
        if is_one_to_one or layouts.is_static(self.type):
            return before if is_one_to_one else Linear(1)
        steps = [_highest([stride, stride * -1]) for stride in strides]
        flaws, spans = [before], self._spans(steps)
        for axis, (step, last) in enumerate(zip(steps, self._last_indices())):
            # A step must pass all that the shorter strides reach, if its axis has a second element.
            reach = Linear()
            for other in (a for a in range(len(steps)) if a != axis):
                reach += _times(spans[other], _is_positive(step - steps[other] + 1))
            flaws.append(_lowest([last, reach - step + 1]))
        return _highest(flaws)

    def position(self, indices: list[Linear]) -> Linear:
        """Where the element is in the flat storage."""
        coordinates = affine.fold(self.type.affine_map, indices + self.symbols, Linear, _combine)
        if ops.has_strides(self.type) and len(coordinates) == 1:
            return coordinates[0]
        position = Linear()
        for coordinate, (low, high) in zip(coordinates, self._ranges()):
            position = _times(position, high - low + 1) + coordinate - low
        return position

    def strides_and_offset(self) -> tuple[list[Linear], Linear]:
        """For a map without division."""
        axes = range(self.type.rank)
        offset = self.position([Linear() for _ in axes])
        return [self.position([Linear(int(a == b)) for b in axes]) - offset for a in axes], offset

    def view(self, flat: ir.Value) -> ir.Value:
        """The buffer, as a view of its flat storage."""
        if not ops.has_strides(self.type):
            mark = {ops.LAYOUT: ir.UnitAttr.get()}
            return ir.Operation.create(ops.CAST, [self.type], [flat, *self.operands], mark).result
        strides, offset = self.strides_and_offset()
        return build.reinterpret(self.type, flat, offset, self.sizes, strides)

    def _last_indices(self) -> list[Linear]:
        return [_highest([size - 1, Linear()]) for size in self.sizes]

    def _spans(self, strides: list[Linear]) -> list[Linear]:
        return list(map(_times, strides, self._last_indices()))

    def _ranges(self) -> list[_Interval]:
        """The range of each result of the map."""
        inputs = [(Linear(), last) for last in self._last_indices()]
        inputs += [(symbol, symbol) for symbol in self.symbols]
        return affine.fold(self.type.affine_map, inputs, lambda n: (Linear(n),) * 2, _on_intervals)


def _times(left: Linear, right: Linear) -> Linear:
    if left.terms and right.terms:
        return linear(arith.muli(build.index(left), build.index(right)))
    return right * left.offset if right.terms else left * right.offset


def _combine(operator: str, left: Linear, right: Linear) -> Linear:
    if operator in ("addi", "muli"):
        return left + right if operator == "addi" else _times(left, right)
    if operator == "ceildivsi":
        left += right - 1
    if left.terms or right.terms or right.offset <= 0:
        quotient = linear(arith.floordivsi(build.index(left), build.index(right)))
    else:
        quotient = Linear(left.offset // right.offset)
    return left - _times(quotient, right) if operator == "mod" else quotient


def _on_intervals(operator: str, left: _Interval, right: _Interval) -> _Interval:
    if operator == "addi":
        return left[0] + right[0], left[1] + right[1]
    if operator == "mod":
        return Linear(), right[1] - 1
    corners = [_combine(operator, one, other) for one in left for other in right]
    return _lowest(corners), _highest(corners)


def _lowest(candidates: list[Linear]) -> Linear:
    if any(candidate.terms for candidate in candidates):
        return linear(build.minimum(*candidates))
    return Linear(min(candidate.offset for candidate in candidates))


def _highest(candidates: list[Linear]) -> Linear:
    return _lowest([candidate * -1 for candidate in candidates]) * -1


def _is_positive(number: Linear) -> Linear:
    return _lowest([_highest([number, Linear()]), Linear(1)])


def require_no_flaw(flaw: Linear, allocation: ir.Operation) -> None:
    """Refuses a constant `LayoutMap.flaw` that is positive, and asserts that any other is not."""
    if flaw.constant is not None and flaw.constant > 0:
        raise Refusal(_INVALID, fix="give it larger strides, or a larger offset", op=allocation)
    if flaw.terms:
        cf.assert_(build.compare("sle", build.index(flaw), build.constant(0)), _INVALID)


def has_addresses(buffer: ir.Value) -> bool:
    """Whether the buffer is strided, or a layout cast tells where its storage is."""
    op = ops.producer(buffer)
    return ops.is_strided(buffer) or (op is not None and ops.is_layout_cast(op))


def element_view(buffer: ir.Value, indices: list[ir.Value]) -> ir.Value:
    """A view of rank 0 of one element of a buffer that `has_addresses`."""
    if ops.is_strided(buffer):
        return build.slice_of(buffer, indices, [1] * len(indices), [])
    position = LayoutMap.of(buffer).position([linear(index) for index in indices])
    return build.slice_of(buffer.owner.operands[0], [position], [1], [])


def permutations_to_strides(tracker: Tracker, module: ir.Operation) -> None:
    """Respells an allocation's layout such as `(i, j) -> (j, i)` as strides, which can be sliced.

    Every element stays where it is. The type stays if a user, such as a call, depends on it.
    """
    for op in ops.walk(module):
        if op.name not in ops.ALLOCATIONS or ops.is_strided(op.result):
            continue
        type_ = op.result.type
        inputs = [False] * type_.affine_map.n_inputs
        divides = affine.fold(type_.affine_map, inputs, lambda _: False, _divides)
        if any(divides) or not all(map(_takes_any_layout, ops.users(op.result))):
            continue
        with ir.InsertionPoint(op), op.location:
            layout = LayoutMap.of(op.result)
            strides, offset = layout.strides_and_offset()
            (static_offset, *static), symbols = build.split_mixed([offset, *strides])
            strided = build.strided_type(type_, type_.shape, static, static_offset)
            sizes = layout.operands[: type_.shape.count(build.DYNAMIC)]
            tracker.supersede(op, build.allocate_like(op, strided, sizes, symbols))


def _divides(operator: str, left: bool, right: bool) -> bool:
    return left or right or operator not in ("addi", "muli")


def _takes_any_layout(op: ir.Operation) -> bool:
    is_indexed = isinstance(op_models.of(op), op_models.Indexed)
    whole = ("memref.copy", "memref.dealloc")
    return is_indexed or is_structured(op) or effects.is_inspection(op) or op.name in whole


def lower_layouts(module: ir.Operation) -> None:
    """Leaves only row-major allocations and strided views, for a backend."""
    transfers = (op for op in ops.walk(module) if op.name.startswith("vector.transfer_"))
    if not all(ops.is_strided(v) for op in transfers for v in op.operands if ops.is_memref(v)):
        run_passes(module, _TRANSFERS_BY_ELEMENT)
    buffers = (value for op in ops.walk(module) for value in ops.defined_values(op))
    with_layout = [v for v in buffers if isinstance(v.type, ir.MemRefType)]
    with_layout = [v for v in with_layout if not ops.has_plain_layout(v)]
    mapped = []
    for buffer in with_layout:
        if (op := ops.producer(buffer, *ops.ALLOCATIONS)) is not None:
            buffer = _flatten(op)
        mapped += [] if ops.is_strided(buffer) else [buffer]
    for buffer in mapped:
        _expand_whole_accesses(buffer)
    for buffer in mapped:
        _map_accesses(buffer)
    for function in ops.functions(module).values() if mapped else ():
        signature = function.attributes["function_type"].value
        regions.set_signature(function, *map(_stored_types, (signature.inputs, signature.results)))


def _flatten(allocation: ir.Operation) -> ir.Value:
    layout = LayoutMap.of(allocation.result)
    with ir.InsertionPoint(allocation), allocation.location:
        require_no_flaw(layout.flaw(), allocation)
        shape, sizes = build.split_mixed([layout.count()])
        flat = build.allocate_like(allocation, flat_type(layout.type, shape), sizes).result
        view = layout.view(flat)
    allocation.result.replace_all_uses_with(view)
    allocation.erase()
    return view


def flat_type(like: ir.Type, shape: list[int]) -> ir.Type:
    return ir.MemRefType.get(shape, like.element_type, memory_space=like.memory_space)


def _stored_types(types: list[ir.Type]) -> list[ir.Type]:
    """Replaces each type that is not strided, and that alone says where its elements are."""
    return [
        flat_type(type_, [LayoutMap(type_, []).count().offset])
        if isinstance(type_, ir.MemRefType)
        and not ops.has_strides(type_)
        and layouts.is_static(type_)
        else type_
        for type_ in types
    ]


def _expand_whole_accesses(buffer: ir.Value) -> None:
    for op in ops.users(buffer):
        if op.name == "memref.copy":
            with ir.InsertionPoint(op), op.location:
                build.copy(*op.operands)
            op.erase()
    for op in ops.users(buffer):
        if is_structured(op) and Structured(op).rank:
            with op.location:
                scalarize(Tracker(), op)


def _map_accesses(buffer: ir.Value) -> None:
    """Makes `buffer` its flat storage, and each index a position in that."""
    layout, maker = LayoutMap.of(buffer), ops.producer(buffer) or ops.scope(buffer)
    is_cast, is_static = ops.is_layout_cast(maker), layouts.is_static(buffer.type)
    if not is_cast and not (is_static and maker.name.startswith(_PASS_BUFFERS_ON)):
        raise _cannot_map(maker, buffer)
    for op in ops.users(buffer):
        with ir.InsertionPoint(op), op.location:
            if op.name in _OF_ONE_ELEMENT and effects.own_accesses(op)[0].buffer == buffer:
                _map_access(op, buffer, layout)
            elif op.name == "memref.dim" and (axis := ops.constant(op.operands[1])) is not None:
                op.result.replace_all_uses_with(build.index(layout.sizes[axis]))
                op.erase()
            elif op.name.endswith(".prefetch"):
                op.erase()
            elif op.name != "memref.dealloc":
                is_foreign = op.name == "func.call" and not ops.has_body(ops.callee_of(op))
                if is_foreign or not (is_static and op.name.startswith(_PASS_BUFFERS_ON)):
                    raise _cannot_map(op, buffer)
    if is_cast:
        with ir.InsertionPoint(maker), maker.location:
            flat = maker.operands[0]
            flat = build.cast(flat, _stored_types([buffer.type])[0]) if is_static else flat
        buffer.replace_all_uses_with(flat)
        maker.erase()
    else:
        buffer.set_type(_stored_types([buffer.type])[0])


def _map_access(op: ir.Operation, buffer: ir.Value, layout: LayoutMap) -> None:
    operands = list(op.operands)
    first = operands.index(buffer) + 1
    indices = operands[first:]
    if is_affine := op.name.startswith("affine."):
        map_ = op.attributes["map"].value
        indices = [affine_ops.apply(map_.get_submap([a]), indices) for a in range(layout.type.rank)]
    operands[first:] = [build.index(layout.position([linear(index) for index in indices]))]
    if is_affine:
        name = op.name.replace("affine", "memref")
        new = ir.Operation.create(name, op.results.types, operands).operation
    else:
        new = regions.recreated(op, op.results.types, operands)
    Tracker().supersede(op, new)


def _cannot_map(op: ir.Operation, buffer: ir.Value) -> Refusal:
    cause = f"{op.name} cannot be compiled on {buffer.type}, whose layout has no strides"
    return Refusal(cause, fix="copy the buffer to a strided one for this op", op=op)
