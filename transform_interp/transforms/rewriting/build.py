"""Builders for indices, slices, buffers and control flow, at the current insertion point."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from mlir import ir
from mlir.dialects import affine, arith, bufferization, linalg, memref, scf, tensor, vector

from ...analysis.linear import Atom, Linear, linear
from ...ir import ops
from ...ir.loop import Loop
from ...ir.structured import Structured

Index: TypeAlias = int | ir.Value | Linear
BUFFER_ALIGNMENT = 64


def constant(number: float, kind: ir.Type | None = None) -> ir.Value:
    kind = kind or ir.IndexType.get()
    if isinstance(kind, ir.FloatType):
        return arith.constant(kind, ir.FloatAttr.get(kind, number))
    return arith.constant(kind, ir.IntegerAttr.get(kind, int(number)))


def index(given: Index) -> ir.Value:
    folded = fold(given)
    return constant(folded) if isinstance(folded, int) else folded


def fold(given: Index) -> int | ir.Value:
    """A constant if `given` is one, else a value."""
    if not isinstance(given, Linear):
        return given
    if not given.terms:
        return given.offset
    if not given.offset and list(given.terms.values()) == [1]:
        return _atom(next(iter(given.terms)))
    return affine.apply(*_affine_map([given]))


def minimum(*candidates: Index) -> ir.Value:
    return affine.min(*_affine_map([linear(candidate) for candidate in candidates]))


def maximum(*candidates: Index) -> ir.Value:
    return affine.max(*_affine_map([linear(candidate) for candidate in candidates]))


def _affine_map(sums: list[Linear]) -> tuple[ir.AffineMap, list[ir.Value]]:
    atoms = list(dict.fromkeys(atom for sum_ in sums for atom in sum_.terms))
    results = []
    for sum_ in sums:
        expression = ir.AffineExpr.get_constant(0)
        for atom, coefficient in sum_.terms.items():
            expression = expression + ir.AffineExpr.get_dim(atoms.index(atom)) * coefficient
        results.append(expression + sum_.offset)
    return ir.AffineMap.get(len(atoms), 0, results), [_atom(atom) for atom in atoms]


def _atom(atom: Atom) -> ir.Value:
    if atom.axis is not None:
        dialect = tensor if ops.is_tensor(atom.value) else memref
        return dialect.dim(atom.value, constant(atom.axis))
    return as_indices(atom.value)


def as_indices(value: ir.Value) -> ir.Value:
    """A signed integer, or a vector of them, as an index."""
    kind = ir.IndexType.get()
    if isinstance(value.type, ir.VectorType):
        kind = ir.VectorType.get(value.type.shape, kind)
    return value if value.type == kind else arith.index_cast(kind, value)


def saturated_product(factors: Sequence[Index]) -> ir.Value:
    """One that overflows is the greatest index, so that it fails whatever test it is for."""
    word = ir.IntegerType.get_signless(64)  # upstream cannot fold this multiplication of indices
    product = constant(1, word)
    for factor in factors:
        low, high = arith.mulsi_extended(product, arith.index_cast(word, index(factor)))
        fits = compare("eq", high, arith.shrsi(low, constant(63, word)))
        product = arith.select(fits, low, constant(2**63 - 1, word))
    return as_indices(product)


def reduced(kind: str, lanes: ir.Value) -> ir.Value:
    """All the lanes of a vector of any rank, combined as `vector.reduction` names it."""
    flat = ir.VectorType.get([math.prod(lanes.type.shape)], lanes.type.element_type)
    combiner = ir.Attribute.parse(f"#vector.kind<{kind}>")
    return vector.reduction(flat.element_type, combiner, vector.shape_cast(flat, lanes))


def compare(predicate: str, left: ir.Value, right: ir.Value) -> ir.Value:
    return arith.cmpi(arith.CmpIPredicate[predicate], left, right)


def split(entries: Sequence[Index]) -> tuple[list[int], list[ir.Value]]:
    """MLIR's form of a mixed list: constants with holes, and the values that fill the holes."""
    folded = [fold(entry) for entry in entries]
    hole = ir.ShapedType.get_dynamic_size()
    static = [entry if isinstance(entry, int) else hole for entry in folded]
    return static, [entry for entry in folded if not isinstance(entry, int)]


def _offsets(whole: ir.Value, offsets: Sequence[Index]) -> tuple[list[int], list[ir.Value]]:
    """MLIR rejects a static offset at the end of an axis, even for an empty slice."""
    folded = zip(map(fold, offsets), whole.type.shape)
    return split([index(o) if isinstance(o, int) and o >= n >= 0 else o for o, n in folded])


def static_product(left: int, right: int) -> int:
    """Of two entries of a type's shape or layout, either of which may be dynamic."""
    hole = ir.ShapedType.get_dynamic_stride_or_offset()
    return 0 if 0 in (left, right) else hole if hole in (left, right) else left * right


def slice_of(
    whole: ir.Value,
    offsets: Sequence[Index],
    sizes: Sequence[Index],
    kept: Sequence[int] | None = None,
    strides: Sequence[Index] | None = None,
) -> ir.Value:
    """A slice of a tensor or a view of a buffer, with only the axes in `kept`."""
    steps = strides or [1] * len(sizes)
    static, dynamic = zip(_offsets(whole, offsets), split(sizes), split(steps))
    kept = range(len(sizes)) if kept is None else kept
    shape, kind = [static[1][axis] for axis in kept], whole.type
    if ops.is_tensor(whole):
        result = ir.RankedTensorType.get(shape, kind.element_type, kind.encoding)
        return tensor.ExtractSliceOp(result, whole, *dynamic, *static).result
    hole = ir.ShapedType.get_dynamic_stride_or_offset()

    source_strides, source_offset = kind.get_strides_and_offset()
    parts = [source_offset, *map(static_product, static[0], source_strides)]
    new_strides = [static_product(source_strides[axis], static[2][axis]) for axis in kept]
    layout = ir.StridedLayoutAttr.get(hole if hole in parts else sum(parts), new_strides)
    result = ir.MemRefType.get(shape, kind.element_type, layout, kind.memory_space)
    return memref.SubViewOp(result, whole, *dynamic, *static).result


def along_axis(rank: int, axis: int) -> ir.AffineMap:
    return ir.AffineMap.get(rank, 0, [ir.AffineExpr.get_dim(axis)])


def transpose(view: ir.Value, permutation: list[int]) -> ir.Value:
    if permutation == sorted(permutation):
        return view
    kind = view.type
    strides, offset = kind.get_strides_and_offset()
    layout = ir.StridedLayoutAttr.get(offset, [strides[axis] for axis in permutation])
    shape = [kind.shape[axis] for axis in permutation]
    result = ir.MemRefType.get(shape, kind.element_type, layout, kind.memory_space)
    return memref.transpose(result, view, ir.AffineMap.get_permutation(permutation))


def insert_slice(
    part: ir.Value, whole: ir.Value, offsets: Sequence[Index], sizes: Sequence[Index]
) -> ir.Value:
    static, dynamic = zip(_offsets(whole, offsets), split(sizes), split([1] * len(sizes)))
    return tensor.InsertSliceOp(part, whole, *dynamic, *static).result


def with_shape(kind: ir.Type, shape: Sequence[int | None]) -> ir.Type:
    known = kind.shape if kind.has_rank else [ir.ShapedType.get_dynamic_size()] * len(shape)
    sizes = [old if new is None else new for old, new in zip(known, shape)]
    if isinstance(kind, ir.UnrankedMemRefType):
        return ir.MemRefType.get(sizes, kind.element_type, memory_space=kind.memory_space)
    if isinstance(kind, ir.MemRefType):
        return ir.MemRefType.get(sizes, kind.element_type, kind.layout, kind.memory_space)
    return ir.RankedTensorType.get(sizes, kind.element_type)


def reinterpret(
    kind: ir.Type, base: ir.Value, offset: Index, sizes: Sequence[Index], strides: Sequence[Index]
) -> ir.Value:
    """A view of type `kind`. Each of the numbers is used only where the type leaves it open."""
    hole = ir.ShapedType.get_dynamic_size()
    static_strides, static_offset = kind.get_strides_and_offset()
    static = [static_offset], kind.shape, static_strides
    dynamic = (
        [index(number) for number, fixed in zip(given, part) if fixed == hole]
        for given, part in zip(([offset], sizes, strides), static)
    )
    return memref.ReinterpretCastOp(kind, base, *dynamic, *static).result


def cast(value: ir.Value, kind: ir.Type) -> ir.Value:
    if value.type == kind:
        return value
    return (tensor if ops.is_tensor(value) else memref).cast(kind, value)


def allocate(
    sizes: Sequence[Index],
    element: ir.Type,
    space: ir.Attribute | None,
    align: int = BUFFER_ALIGNMENT,
) -> ir.Operation:
    shape, dynamic = split(sizes)
    kind = ir.MemRefType.get(shape, element, memory_space=space)
    return memref.AllocOp(kind, dynamic, [], alignment=align).operation


def blank_tensor(sizes: Sequence[Index], element: ir.Type, space: ir.Attribute | None) -> ir.Value:
    shape, dynamic = split(sizes)
    kind = ir.RankedTensorType.get(shape, element)
    if space is None:
        return ir.Operation.create("tensor.empty", [kind], dynamic).result
    return bufferization.AllocTensorOp(kind, dynamic, memory_space=space).result


def copy(source: ir.Value, target: ir.Value) -> ir.Operation:
    op = linalg.CopyOp([target.type] if ops.is_tensor(target) else [], [source], [target])
    linalg.fill_builtin_region(op.operation)
    return op.operation


def fill(value: ir.Value, target: ir.Value) -> ir.Operation:
    op = linalg.FillOp([target.type] if ops.is_tensor(target) else [], [value], [target])
    linalg.fill_builtin_region(op.operation)
    return op.operation


def quotient(number: Linear, divisor: int) -> Linear:
    """Rounded down; `number` may not be negative."""
    if all(coefficient % divisor == 0 for coefficient in number.terms.values()):
        return number.divided(divisor)
    return linear(arith.divui(index(number), constant(divisor)))


def rounded_up(size: Linear, multiple: int) -> Linear:
    return size if multiple <= 1 else quotient(size + (multiple - 1), multiple) * multiple


def load(shaped: ir.Value, indices: Sequence[ir.Value]) -> ir.Value:
    return (tensor.extract if ops.is_tensor(shaped) else memref.load)(shaped, list(indices))


def subscripts(linalg: Structured, number: int, point: dict[int, ir.Value]) -> list[ir.Value]:
    """The indices into operand `number` at `point`, which may omit dimensions that they lack."""
    found = []
    for axis, subscript in enumerate(linalg.subscripts[number]):
        if subscript.dimension is not None:
            found.append(point[subscript.dimension])
        elif not subscript.coefficients:
            found.append(constant(subscript.offset))
        else:
            coordinates = [point.get(d, point[min(point)]) for d in range(linalg.rank)]
            found.append(affine.apply(linalg.maps[number].get_submap([axis]), coordinates))
    return found


def loop(lower: Index, upper: Index, step: Index, inits: Sequence[ir.Value] = ()) -> Loop:
    """A loop that yields its carried values unchanged. Fill it with `inside`."""
    built = Loop(scf.ForOp(index(lower), index(upper), index(step), list(inits)).operation)
    scf.YieldOp(built.carried, ip=ir.InsertionPoint(built.body))
    return built


@contextmanager
def inside(built: Loop) -> Iterator[Loop]:
    with ir.InsertionPoint(built.terminator):
        yield built


def wrap(built: Loop, op: ir.Operation, first: int) -> None:
    """Move `op` into the loop, which carries its results back to its operands from `first` on."""
    replace_uses(op.results, built.op.results)
    op.move_before(built.terminator)
    set_operands(op, built.carried, first)
    set_operands(built.terminator, list(op.results))


def set_operands(op: ir.Operation, values: Sequence[ir.Value], first: int = 0) -> None:
    for number, value in enumerate(values, first):
        op.operands[number] = value


def replace_uses(olds: Iterable[ir.Value], news: Iterable[ir.Value]) -> None:
    for old, new in zip(olds, news):
        old.replace_all_uses_with(new)


def redirect(uses: Sequence[tuple[ir.Operation, int]], value: ir.Value) -> None:
    for user, number in uses:
        user.operands[number] = value


def branch(
    condition: ir.Value,
    then: Callable[[], Sequence[ir.Value]],
    otherwise: Callable[[], Sequence[ir.Value]] | None = None,
    kinds: Sequence[ir.Type] = (),
) -> list[ir.Value]:
    """An `scf.if` whose branches are built by the callables, which return what to yield."""
    op = scf.IfOp(condition, list(kinds), has_else=otherwise is not None).operation
    for region, fill in enumerate([then, otherwise] if otherwise else [then]):
        with ir.InsertionPoint(ops.body(op, region)):
            scf.YieldOp(list(fill()))
    return list(op.results)


@contextmanager
def only_if(condition: ir.Value) -> Iterator[None]:
    block = ops.body(scf.IfOp(condition, []).operation)
    with ir.InsertionPoint(scf.YieldOp([], ip=ir.InsertionPoint(block)).operation):
        yield


def sealed(fill: Callable[[], Sequence[ir.Value]], kinds: Sequence[ir.Type] = ()) -> ir.Operation:
    """An `scf.execute_region` that clean-ups do not dissolve."""
    op = scf.ExecuteRegionOp(list(kinds), no_inline=True).operation
    with ir.InsertionPoint(op.regions[0].blocks.append()):
        scf.YieldOp(list(fill()))
    return op


def enclose(op: ir.Operation) -> None:
    """Move `op` into a sealed region of its own."""
    with ir.InsertionPoint(op):
        region = sealed(lambda: op.results, op.results.types)
    take_over(region, op)


def take_over(holder: ir.Operation, op: ir.Operation) -> None:
    """Move `op` into the first region of `holder`, whose results then take the place of its own."""
    end = ops.terminator(ops.body(holder))
    op.move_before(end)
    for old, new in zip(op.results, holder.results):
        old.replace_all_uses_except(new, end)


def address(view: ir.Value, indices: Sequence[ir.Value]) -> tuple[ir.Value, list[ir.Value]]:
    """Where an element is, and the strides of `view`, in bytes."""
    _, offset, *rest = memref.ExtractStridedMetadataOp(view).results
    strides, size = rest[view.type.rank :], constant(ops.element_bytes(view.type.element_type) or 0)
    for position, stride in zip(indices, strides):
        offset = arith.addi(offset, arith.muli(position, stride))
    start = arith.addi(memref.extract_aligned_pointer_as_index(view), arith.muli(offset, size))
    return start, [arith.muli(stride, size) for stride in strides]


def place(op: ir.Operation) -> None:
    """Move `op` to the insertion point."""
    point = ir.InsertionPoint.current
    if point.ref_operation is None:
        point.block.append(op)
    else:
        op.move_before(point.ref_operation)


def clone(op: ir.Operation, mapping: dict[ir.Value, ir.Value]) -> list[ir.Value]:
    """The results of a copy of `op` that uses `mapping`, and that no handle names."""
    copy = op.clone().operation
    remap(copy, mapping)
    return list(copy.results)


def remap(op: ir.Operation, mapping: dict[ir.Value, ir.Value]) -> None:
    """Replace operands throughout `op`."""
    for inner in ops.walk(op) if len(op.regions) else [op]:
        for number, operand in enumerate(inner.operands):
            if operand in mapping:
                inner.operands[number] = mapping[operand]
