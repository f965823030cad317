"""Reads a linalg op as a formula."""

from collections.abc import Sequence
from dataclasses import replace

from mlir import ir
from mlir.dialects import arith

from ...ir import ops, patterns
from ...ir.handles import Tracker
from ...ir.structured import Structured, Subscript, is_structured
from ..rewriting import build
from . import views
from .formulas import Formula, Read, first_input, is_expressible, plain, substituted

_SCALAR_OPS = ("arith.", "math.", "complex.", "linalg.index", "affine.apply", "cf.assert")


def formula_of(tracker: Tracker, op: ir.Operation) -> Formula | None:
    """None unless the op has static sizes, linear subscripts, and one result that is used."""
    if not is_structured(op) or not len(op.results):
        return None
    linalg, used = Structured(op), [n for n, result in enumerate(op.results) if ops.uses(result)]
    if len(used) != 1 or not _is_plain(tracker, linalg):
        return None
    output, yielded = linalg.outputs[used[0]], linalg.yielded[used[0]]
    body, needed = _needed_for(linalg, yielded)
    arguments = list(linalg.body.arguments)
    if any(arguments[other] in needed for other in linalg.outputs if other != output):
        return None
    if (space := _iteration_space(linalg, output)) is None:
        return None
    extents, rank, values = space
    reduces = len(extents) > rank
    inputs = [n for n in linalg.inputs if arguments[n] in needed]
    inputs += [output] if not reduces and arguments[output] in needed else []
    index_ops = [inner for inner in body if inner.name == "linalg.index"]
    work = [inner for inner in body if inner.name != "linalg.index"]

    def compute(elements: Sequence[ir.Value], old: ir.Value, index: Sequence[ir.Value]) -> ir.Value:
        mapping = {arguments[output]: old, **{arguments[n]: e for n, e in zip(inputs, elements)}}
        mapping.update(zip((inner.result for inner in index_ops), index))
        for inner in work:
            mapping.update(zip(inner.results, build.clone(inner, mapping)))
        return mapping.get(yielded, yielded)

    formula = Formula(
        extents,
        rank,
        yielded.type,
        tuple(_read(linalg, n, values) for n in inputs),
        compute,
        _read(linalg, output, values) if reduces else None,
        tuple(values[inner.attributes["dim"].value] for inner in index_ops),
        len(work),
        linalg.combiner(output) is not None,
        reduces and patterns.structure_of(op) in ("contraction", "convolution"),
        (op,),
    )
    if not body and not reduces:
        formula = replace(formula, inputs=formula.inputs or (Read(yielded),), compute=first_input)
    return formula if is_expressible(formula) else None


def _is_plain(tracker: Tracker, linalg: Structured) -> bool:
    """Whether nothing but its formula matters: no statement has chosen a buffer for it."""
    operands = linalg.operands
    makers = [ops.producer(operands[output]) for output in linalg.outputs]
    for op in [linalg.op, *filter(None, makers)]:
        if op.name == "bufferization.alloc_tensor" or tracker.has_facts(op):
            return False
    return (
        all(views.is_static(v) or not isinstance(v.type, ir.ShapedType) for v in operands)
        and all(s.linear for subscripts in linalg.subscripts for s in subscripts)
        and all(
            op.name.startswith(_SCALAR_OPS) or op.name == "tensor.extract"
            for op in ops.children(linalg.body)[:-1]
        )
    )


def _needed_for(linalg: Structured, result: ir.Value) -> tuple[list[ir.Operation], set[ir.Value]]:
    """The body's ops, and the values, on which the result or an assertion depends."""
    body, needed = [], {result}
    for op in reversed(ops.children(linalg.body)[:-1]):
        if not len(op.results) or any(value in needed for value in op.results):
            body.append(op)
            needed.update(op.operands)
    return body[::-1], needed


def _iteration_space(
    linalg: Structured, output: int
) -> tuple[tuple[int, ...], int, list[Subscript]] | None:
    """The formula's extents and rank, and each of the op's dimensions in terms of its own."""
    operands = linalg.operands
    sources = [linalg.sources_of(d)[0] for d in range(linalg.rank)]
    extents = [operands[operand].type.shape[axis] for operand, axis in sources]
    is_unit = [Subscript({} if size == 1 else {d: 1}) for d, size in enumerate(extents)]
    written = _elements(linalg, output, is_unit)
    axes = written.dimensions
    if written.subscripts != plain(axes) or written.shape != tuple(extents[d] for d in axes):
        return None
    kept = [*axes, *(d for d, size in enumerate(extents) if size != 1 and d not in axes)]
    values = [Subscript({kept.index(d): 1} if d in kept else {}) for d in range(linalg.rank)]
    return tuple(extents[d] for d in kept), len(axes), values


def _read(linalg: Structured, number: int, values: Sequence[Subscript]) -> Read:
    operand = linalg.operands[number]
    if not ops.is_tensor(operand):
        return Read(operand)
    value = views.root(operand)
    constant = ops.producer(value, "arith.constant")
    dense = constant and constant.attributes["value"]
    is_number = isinstance(value.type.element_type, ir.IntegerType | ir.FloatType)
    if constant and isinstance(dense, ir.DenseElementsAttr) and dense.is_splat and is_number:
        with ir.InsertionPoint(constant), constant.location:
            return Read(arith.constant(value.type.element_type, dense.get_splat_value()))
    return _elements(linalg, number, values)


def _elements(linalg: Structured, number: int, values: Sequence[Subscript]) -> Read:
    operand = linalg.operands[number]
    axes = zip(operand.type.shape, linalg.subscripts[number])
    subscripts = tuple(substituted(s, values) for size, s in axes if size != 1)
    return Read(views.root(operand), views.squeezed(operand.type.shape), subscripts)
