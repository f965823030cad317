"""Builders for indices, slices, buffers and control flow, at the current insertion point."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

from mlir import ir
from mlir.dialects import affine, arith, bufferization, linalg, memref, scf, tensor, vector

from ...analysis.linear import Atom, Linear, linear
from ...ir import ops
from ...ir.loop import Loop
from ...ir.structured import Structured
from ...support.errors import Refusal

Index: TypeAlias = int | ir.Value | Linear
BUFFER_ALIGNMENT = 64
DYNAMIC = ir.ShapedType.get_dynamic_size()  # MLIR marks dynamic strides and offsets with it too


def constant(number: float, type_: ir.Type | None = None) -> ir.Value:
    type_ = type_ or ir.IndexType.get()
    if isinstance(type_, ir.FloatType):
        return arith.constant(type_, ir.FloatAttr.get(type_, number))
    return arith.constant(type_, ir.IntegerAttr.get(type_, int(number)))


def index(expression: Index) -> ir.Value:
    folded = fold(expression)
    return constant(folded) if isinstance(folded, int) else folded


def fold(expression: Index) -> int | ir.Value:
    """An `int` if `expression` is a constant, and otherwise a value that computes it."""
    if not isinstance(expression, Linear):
        return expression
    if not expression.terms:
        return expression.offset
    if not expression.offset and list(expression.terms.values()) == [1]:
        return _atom(next(iter(expression.terms)))
    return affine.apply(*_affine_map([expression]))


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
    """Casts a signed integer to `index`, or a vector of them to a vector of `index`."""
    type_ = ir.IndexType.get()
    if isinstance(value.type, ir.VectorType):
        type_ = ir.VectorType.get(value.type.shape, type_)
    return value if value.type == type_ else arith.index_cast(type_, value)


def saturated_product(factors: Sequence[Index]) -> ir.Value:
    """The product, or the largest index on overflow, so that it then fails any test of size."""
    i64 = ir.IntegerType.get_signless(64)  # upstream cannot fold this multiplication of indices
    product = constant(1, i64)
    for factor in factors:
        low, high = arith.mulsi_extended(product, arith.index_cast(i64, index(factor)))
        fits = compare("eq", high, arith.shrsi(low, constant(63, i64)))
        product = arith.select(fits, low, constant(2**63 - 1, i64))
    return as_indices(product)


def reduce_lanes(combiner: str, lanes: ir.Value) -> ir.Value:
    """Reduces a vector of any rank to a scalar. `combiner` is a kind of `vector.reduction`."""
    flat = ir.VectorType.get([math.prod(lanes.type.shape)], lanes.type.element_type)
    attribute = ir.Attribute.parse(f"#vector.kind<{combiner}>")
    return vector.reduction(flat.element_type, attribute, vector.shape_cast(flat, lanes))


def compare(predicate: str, left: ir.Value, right: ir.Value) -> ir.Value:
    return arith.cmpi(arith.CmpIPredicate[predicate], left, right)


def split_mixed(entries: Sequence[Index]) -> tuple[list[int], list[ir.Value]]:
    """MLIR's form of a mixed list: constants and `DYNAMIC` marks, and a value for each mark."""
    folded = [fold(entry) for entry in entries]
    static = [entry if isinstance(entry, int) else DYNAMIC for entry in folded]
    return static, [entry for entry in folded if not isinstance(entry, int)]


def _offsets(whole: ir.Value, offsets: Sequence[Index]) -> tuple[list[int], list[ir.Value]]:
    """Like `split_mixed`, but an offset past its axis stays dynamic: MLIR rejects a static one."""
    folded = zip(map(fold, offsets), whole.type.shape)
    return split_mixed([index(o) if isinstance(o, int) and o >= n >= 0 else o for o, n in folded])


def static_product(left: int, right: int) -> int:
    """Multiplies two entries of a type's shape or layout, either of which may be `DYNAMIC`."""
    return 0 if 0 in (left, right) else DYNAMIC if DYNAMIC in (left, right) else left * right


def strided_type(like: ir.Type, shape: list[int], strides: Sequence[Any], offset: int) -> ir.Type:
    """A strided memref type with the element type and memory space of `like`."""
    layout = ir.StridedLayoutAttr.get(offset, strides)
    return ir.MemRefType.get(shape, like.element_type, layout, like.memory_space)


def slice_of(
    whole: ir.Value,
    offsets: Sequence[Index],
    sizes: Sequence[Index],
    kept: Sequence[int] | None = None,
    strides: Sequence[Index] | None = None,
) -> ir.Value:
    """A slice of a tensor or a view of a buffer, with only the axes in `kept`."""
    strides = strides or [1] * len(sizes)
    static, dynamic = zip(_offsets(whole, offsets), split_mixed(sizes), split_mixed(strides))
    kept = range(len(sizes)) if kept is None else kept
    shape, type_ = [static[1][axis] for axis in kept], whole.type
    if ops.is_tensor(whole):
        result = ir.RankedTensorType.get(shape, type_.element_type, type_.encoding)
        return tensor.ExtractSliceOp(result, whole, *dynamic, *static).result
    if not ops.has_strides(type_):
        cause = f"no view can be made of a part of {type_}, whose layout has no strides"
        raise Refusal(cause, fix="stage the whole operand first, and then tile the op")
    source_strides, source_offset = type_.get_strides_and_offset()
    parts = [source_offset, *map(static_product, static[0], source_strides)]
    new_strides = [static_product(source_strides[axis], static[2][axis]) for axis in kept]
    result = strided_type(type_, shape, new_strides, DYNAMIC if DYNAMIC in parts else sum(parts))
    return memref.SubViewOp(result, whole, *dynamic, *static).result


def transpose(view: ir.Value, permutation: list[int]) -> ir.Value:
    if permutation == sorted(permutation):
        return view
    strides, offset = view.type.get_strides_and_offset()
    shape = [view.type.shape[axis] for axis in permutation]
    result = strided_type(view.type, shape, [strides[axis] for axis in permutation], offset)
    return memref.transpose(result, view, ir.AffineMap.get_permutation(permutation))


def insert_slice(
    part: ir.Value, whole: ir.Value, offsets: Sequence[Index], sizes: Sequence[Index]
) -> ir.Value:
    strides = [1] * len(sizes)
    static, dynamic = zip(_offsets(whole, offsets), split_mixed(sizes), split_mixed(strides))
    return tensor.InsertSliceOp(part, whole, *dynamic, *static).result


def with_shape(type_: ir.Type, shape: Sequence[int | None]) -> ir.Type:
    """The tensor or memref type with another shape. An axis given as None keeps its size."""
    known = type_.shape if type_.has_rank else [DYNAMIC] * len(shape)
    sizes = [old if new is None else new for old, new in zip(known, shape)]
    if isinstance(type_, ir.UnrankedMemRefType):
        return ir.MemRefType.get(sizes, type_.element_type, memory_space=type_.memory_space)
    if isinstance(type_, ir.MemRefType):
        return ir.MemRefType.get(sizes, type_.element_type, type_.layout, type_.memory_space)
    return ir.RankedTensorType.get(sizes, type_.element_type)


def reinterpret(
    type_: ir.Type, base: ir.Value, offset: Index, sizes: Sequence[Index], strides: Sequence[Index]
) -> ir.Value:
    """A view of `base`. `offset`, `sizes` and `strides` are used only where `type_` is dynamic."""
    static_strides, static_offset = type_.get_strides_and_offset()
    static = [static_offset], type_.shape, static_strides
    dynamic = (
        [index(number) for number, fixed in zip(expression, part) if fixed == DYNAMIC]
        for expression, part in zip(([offset], sizes, strides), static)
    )
    return memref.ReinterpretCastOp(type_, base, *dynamic, *static).result


def cast(value: ir.Value, type_: ir.Type) -> ir.Value:
    if value.type == type_:
        return value
    return (tensor if ops.is_tensor(value) else memref).cast(type_, value)


def allocate(
    sizes: Sequence[Index],
    element: ir.Type,
    space: ir.Attribute | None,
    align: int = BUFFER_ALIGNMENT,
) -> ir.Operation:
    shape, dynamic = split_mixed(sizes)
    type_ = ir.MemRefType.get(shape, element, memory_space=space)
    return memref.AllocOp(type_, dynamic, [], alignment=align).operation


def allocate_like(
    allocation: ir.Operation,
    type_: ir.Type,
    sizes: Sequence[ir.Value],
    symbols: Sequence[ir.Value] = (),
) -> ir.Operation:
    """An allocation of `type_`, on the stack if `allocation` is, and with its attributes."""
    attributes = {name: allocation.attributes[name] for name in allocation.attributes}
    attributes["operandSegmentSizes"] = ir.DenseI32ArrayAttr.get([len(sizes), len(symbols)])
    return ir.Operation.create(allocation.name, [type_], [*sizes, *symbols], attributes).operation


def blank_tensor(sizes: Sequence[Index], element: ir.Type, space: ir.Attribute | None) -> ir.Value:
    shape, dynamic = split_mixed(sizes)
    type_ = ir.RankedTensorType.get(shape, element)
    if space is None:
        return ir.Operation.create("tensor.empty", [type_], dynamic).result
    return bufferization.AllocTensorOp(type_, dynamic, memory_space=space).result


def copy(source: ir.Value, output: ir.Value) -> ir.Operation:
    op = linalg.CopyOp([output.type] if ops.is_tensor(output) else [], [source], [output]).operation
    linalg.fill_builtin_region(op)
    return op


def fill(value: ir.Value, output: ir.Value) -> ir.Operation:
    op = linalg.FillOp([output.type] if ops.is_tensor(output) else [], [value], [output]).operation
    linalg.fill_builtin_region(op)
    return op


def quotient(number: Linear, divisor: int) -> Linear:
    """`number // divisor`, for a `number` that is not negative."""
    if all(coefficient % divisor == 0 for coefficient in number.terms.values()):
        return number.divided(divisor)
    return linear(arith.divui(index(number), constant(divisor)))


def rounded_up(size: Linear, multiple: int) -> Linear:
    return size if multiple <= 1 else quotient(size + (multiple - 1), multiple) * multiple


def load(shaped: ir.Value, indices: Sequence[ir.Value]) -> ir.Value:
    return (tensor.extract if ops.is_tensor(shaped) else memref.load)(shaped, list(indices))


def subscripts(linalg: Structured, number: int, point: dict[int, ir.Value]) -> list[ir.Value]:
    """The indices into operand `number`, given the value in `point` of each dimension it uses."""
    indices = []
    for axis, subscript in enumerate(linalg.subscripts[number]):
        if subscript.dimension is not None:
            indices.append(point[subscript.dimension])
        elif not subscript.coefficients:
            indices.append(constant(subscript.offset))
        else:
            coordinates = [point.get(d, point[min(point)]) for d in range(linalg.rank)]
            indices.append(affine.apply(linalg.maps[number].get_submap([axis]), coordinates))
    return indices


def loop(lower: Index, upper: Index, step: Index, inits: Sequence[ir.Value] = ()) -> Loop:
    """A loop that yields its carried values unchanged. Fill it with `inside`."""
    for_loop = Loop(scf.ForOp(index(lower), index(upper), index(step), list(inits)).operation)
    scf.YieldOp(for_loop.carried, ip=ir.InsertionPoint(for_loop.body))
    return for_loop


@contextmanager
def inside(for_loop: Loop) -> Iterator[Loop]:
    with ir.InsertionPoint(for_loop.terminator):
        yield for_loop


def wrap(for_loop: Loop, op: ir.Operation, first: int) -> None:
    """Moves `op` into the loop, which carries its results back to its operands from `first` on."""
    replace_uses(op.results, for_loop.op.results)
    op.move_before(for_loop.terminator)
    set_operands(op, for_loop.carried, first)
    set_operands(for_loop.terminator, list(op.results))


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
    types: Sequence[ir.Type] = (),
) -> list[ir.Value]:
    """An `scf.if` whose branches are built by the callables, which return what to yield."""
    op = scf.IfOp(condition, list(types), has_else=otherwise is not None).operation
    for region, fill in enumerate([then, otherwise] if otherwise else [then]):
        with ir.InsertionPoint(ops.body(op, region)):
            scf.YieldOp(list(fill()))
    return list(op.results)


@contextmanager
def only_if(condition: ir.Value) -> Iterator[None]:
    block = ops.body(scf.IfOp(condition, []).operation)
    with ir.InsertionPoint(scf.YieldOp([], ip=ir.InsertionPoint(block)).operation):
        yield


def sealed(fill: Callable[[], Sequence[ir.Value]], types: Sequence[ir.Type] = ()) -> ir.Operation:
    """A sealed region: an `scf.execute_region` that canonicalization does not inline."""
    op = scf.ExecuteRegionOp(list(types), no_inline=True).operation
    with ir.InsertionPoint(op.regions[0].blocks.append()):
        scf.YieldOp(list(fill()))
    return op


def enclose(op: ir.Operation) -> None:
    """Moves `op` into a sealed region of its own."""
    with ir.InsertionPoint(op):
        region = sealed(lambda: op.results, op.results.types)
    move_into(region, op)


def move_into(holder: ir.Operation, op: ir.Operation) -> None:
    """Moves `op` into the first region of `holder`, and redirects its users to `holder`."""
    end = ops.terminator(ops.body(holder))
    op.move_before(end)
    for old, new in zip(op.results, holder.results):
        old.replace_all_uses_except(new, end)


def address(view: ir.Value, indices: Sequence[ir.Value]) -> tuple[ir.Value, list[ir.Value]]:
    """The address of an element of `view`, and the view's strides, both in bytes."""
    _, offset, *sizes_and_strides = memref.ExtractStridedMetadataOp(view).results
    strides = sizes_and_strides[view.type.rank :]
    size = constant(ops.element_bytes(view.type.element_type) or 0)
    for position, stride in zip(indices, strides):
        offset = arith.addi(offset, arith.muli(position, stride))
    start = arith.addi(memref.extract_aligned_pointer_as_index(view), arith.muli(offset, size))
    return start, [arith.muli(stride, size) for stride in strides]


def move_here(op: ir.Operation) -> None:
    """Moves `op` to the insertion point."""
    point = ir.InsertionPoint.current
    if point.ref_operation is None:
        point.block.append(op)
    else:
        op.move_before(point.ref_operation)


def clone(op: ir.Operation, mapping: dict[ir.Value, ir.Value]) -> list[ir.Value]:
    """Clones `op` with its operands remapped, and returns the results. No handle names the copy."""
    copy = op.clone().operation
    remap(copy, mapping)
    return list(copy.results)


def remap(op: ir.Operation, mapping: dict[ir.Value, ir.Value]) -> None:
    """Replaces operands by `mapping`, in `op` and in every op nested in it."""
    for inner in ops.walk(op) if len(op.regions) else [op]:
        for number, operand in enumerate(inner.operands):
            if operand in mapping:
                inner.operands[number] = mapping[operand]
