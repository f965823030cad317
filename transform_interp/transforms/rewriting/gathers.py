"""Reads and sets the subscripts of a generic's operand, also where no indexing map can hold them.

An indexing map cannot use a value, such as where a tile starts. The body then loads the element
itself. The slice stays an operand, with 0 for those subscripts, so that statements can name it:

    linalg.generic {indexing_maps = [(i, j) -> (0, j), ...]} ins(%slice) ... {
      %row = affine.apply (i, j)[phase] -> ((i + phase) floordiv 2)
      %element = tensor.extract %slice[%row, %j]

A smaller tile may have static subscripts again, and then gets its indexing map back.
"""

from dataclasses import dataclass

from mlir import ir
from mlir.dialects import affine as affine_ops
from mlir.dialects import linalg as linalg_ops

from ...analysis.linear import Linear, linear
from ...ir import affine, ops
from ...ir.structured import Structured, is_structured
from . import build, subscripts
from .subscripts import Domain, Expression

_LOADS = ("tensor.extract", "memref.load")


@dataclass(frozen=True)
class Gather:
    """A load in the body that stands for an input, and the ops that compute its indices."""

    load: ir.Operation
    arithmetic: list[ir.Operation]


def gathers_of(linalg: Structured) -> dict[int, Gather]:
    """The gather of each input that has one."""
    found: dict[int, Gather] = {}
    for number in (n for n in linalg.inputs if not linalg.reads(n)):
        taken = [gather.load for gather in found.values()]
        for load in _loads(linalg, linalg.operands[number]):
            indices = list(load.operands)[1:]
            arithmetic = _arithmetic(linalg, indices)
            agrees = all(
                not s.coefficients or (s.dimension is not None and s.dimension == _counter(index))
                for s, index in zip(linalg.subscripts[number], indices)
            )
            if agrees and arithmetic is not None and load not in taken:
                found[number] = Gather(load, arithmetic)
                break
    return found


def is_gather(op: ir.Operation) -> bool:
    if op.name not in _LOADS or not is_structured(op.parent):
        return False
    return any(gather.load == op for gather in gathers_of(Structured(op.parent)).values())


def _loads(linalg: Structured, value: ir.Value) -> list[ir.Operation]:
    return [op for op in ops.children(linalg.body) if op.name in _LOADS and op.operands[0] == value]


def _counter(index: ir.Value) -> int | None:
    op = ops.producer(index, "linalg.index")
    return None if op is None else op.attributes["dim"].value


def _arithmetic(linalg: Structured, indices: list[ir.Value]) -> list[ir.Operation] | None:
    """The body's ops that compute `indices`, in order, if they are all affine."""
    needed, found = set(indices), []
    for op in reversed(ops.children(linalg.body)):
        if needed.intersection(op.results):
            if op.name not in ("linalg.index", "affine.apply", "arith.constant"):
                return None
            needed.update(op.operands)
            found.append(op)
    return None if needed.intersection(linalg.body.arguments) else found[::-1]


def read(
    linalg: Structured, number: int, gather: Gather | None, point: list[Expression], domain: Domain
) -> list[Expression]:
    """The subscripts of an operand, with `point` in place of the dimensions."""
    if gather is None:
        return affine.fold(linalg.maps[number], point, subscripts.constant, domain.combine)
    known: dict[ir.Value, Expression] = {}

    def value_of(index: ir.Value) -> Expression:
        return known.get(index) or Expression(linear(index))

    for op in gather.arithmetic:
        if (counter := _counter(op.result)) is not None:
            known[op.result] = point[counter]
        elif op.name == "affine.apply":
            map_, inputs = op.attributes["map"].value, list(map(value_of, op.operands))
            (known[op.result],) = affine.fold(map_, inputs, subscripts.constant, domain.combine)
    return list(map(value_of, list(gather.load.operands)[1:]))


def remove(linalg: Structured, number: int, gather: Gather) -> None:
    """Makes the body use the operand's element again. `write` must then give it subscripts."""
    gather.load.result.replace_all_uses_with(linalg.body.arguments[number])
    gather.load.erase()


def remove_arithmetic(linalg: Structured, removed: list[Gather]) -> None:
    candidates = {op for gather in removed for op in gather.arithmetic}
    for op in reversed(ops.children(linalg.body)):
        if op in candidates and ops.is_unused(op):
            op.erase()


def write(linalg: Structured, number: int, indices: list[Expression]) -> None:
    """Gives an operand these subscripts. Only those of an input may depend on values."""
    rank, atoms = linalg.rank, list(dict.fromkeys(a for index in indices for a in index.atoms))
    if atoms:
        symbols = [build.index(Linear(0, {atom: 1})) for atom in atoms]
        with ir.InsertionPoint.at_block_begin(linalg.body):
            used = sorted({d for index in indices for d in index.dimensions})
            counters = {d: linalg_ops.IndexOp(d).result for d in used}
            values = []
            for index in indices:
                if index.dimension is None:
                    map_ = ir.AffineMap.get(rank, len(atoms), [index.affine(atoms)])
                    own = {d: counters[d] for d in index.dimensions}
                    point = [own.get(d, symbols[0]) for d in range(rank)]
                    values.append(affine_ops.apply(map_, [*point, *symbols]))
                else:
                    values.append(counters[index.dimension])
            element = build.load(linalg.operands[number], values)
        linalg.body.arguments[number].replace_all_uses_with(element)
        indices = [subscripts.constant(0) if i.dimension is None else i for i in indices]
    maps = list(linalg.maps)
    maps[number] = ir.AffineMap.get(rank, 0, [index.affine() for index in indices])
    linalg.set_maps(maps)


def set_operand(op: ir.Operation, number: int, value: ir.Value) -> None:
    """Replaces an operand by an equal value, also in its gather."""
    if is_structured(op) and (gather := gathers_of(Structured(op)).get(number)):
        gather.load.operands[0] = value
    op.operands[number] = value
