"""Gives a run of ops on registers a second version, for tiles that no edge or mask cuts.

One test comes before the run: that each tile has its full size, and that each comparison of indices
which masks elements lets all of them through. In the version for that case the sizes and those
comparisons are constants, so its selects and its tests for edges fold away:

    if rows == 128 and keys == 64 and last key <= first query:
        scores = q @ k; peak = max(scores); ...        # one basic block
    else:
        scores = q @ k; scores = key <= query ? scores : -inf; peak = max(scores that exist); ...
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from itertools import groupby

from mlir import ir
from mlir.dialects import arith

from ...analysis.bounds import constant_bound
from ...analysis.linear import Linear, linear
from ...ir import marks, ops
from ...ir.structured import Structured
from ...transforms.rewriting import build
from ...transforms.rewriting.arithmetic import splat_number
from ...transforms.rewriting.tiling import extent
from .emitter import Shuffler
from .indices import common_width
from .integers import Bool, Int, all_of, as_value
from .iterations import Iterations, ThreadGroup
from .nests import backward_slice, has_effects
from .spreads import is_anchor
from .values import Values, is_index

_Slopes = dict[int, int]  # 1 or -1, for each dimension along which a value grows or shrinks
_CASTS = ("arith.index_cast", "arith.index_castui")
_IS_RARE = "is in the version for masks and edges"
_OPPOSITES = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}


def emit_block(
    values: Values,
    block: ir.Block,
    on_registers: Collection[ir.Operation],
    emit: Callable[[ir.Operation], None],
) -> None:
    """Emits each op of the block that has effects."""

    def is_in_run(op: ir.Operation) -> bool:
        inner = [o for o in ops.walk(op) if has_effects(o) and not marks.level_of(o)]
        return marks.level_of(op) != marks.BLOCKS and all(o in on_registers for o in inner)

    for is_run, some in groupby(filter(has_effects, ops.children(block)), is_in_run):
        run = list(some)
        free = [Structured(op) for op in run if is_run and op in on_registers and not is_anchor(op)]
        is_repeated = any(o.name == "scf.for" and not marks.level_of(o) for o in _in_launch(run[0]))
        if is_repeated and any(linalg.reductions or _masks(linalg) for linalg in free):
            _emit_versions(values, run, free, emit)
        else:
            for op in run:
                emit(op)


def kept_in_place(values: Values, group: ThreadGroup) -> ThreadGroup:
    """The same group, but in the version for masks and edges its thread's number is opaque.

    LLVM and ptxas would otherwise compute each element's coordinates before the loop, and keep
    them in registers throughout. Neither moves a shuffle.
    """
    emitter = values.emitter
    if not values.known.get(_IS_RARE) or group.size.constant == 1:
        return group
    assert isinstance(emitter, Shuffler)
    return ThreadGroup(Int.of(emitter.shuffle_xor(group.member.emit(), 0)), group.size)


def _in_launch(op: ir.Operation) -> Iterator[ir.Operation]:
    return (around for around in ops.ancestors(op) if marks.levels_around(around))


def _emit_versions(
    values: Values,
    run: list[ir.Operation],
    free: list[Structured],
    emit: Callable[[ir.Operation], None],
) -> None:
    extents = (extent(linalg, d) for linalg in free for d in range(linalg.rank))
    sizes = dict(filter(None, map(_variable_size, extents)))
    masks = {test: outcome for linalg in free for test, outcome in _masks(linalg).items()}
    with values.scope():  # so that the views made here are not used with the sizes known
        is_full = [values.index(size).equals(bound) for size, bound in sizes.items()]
        is_clear = [_always(values, test, outcome) for test, outcome in masks.items()]

    def anywhere(is_rare: bool = True) -> None:
        values.known[_IS_RARE] = is_rare
        for op in run:
            emit(op)

    def interior() -> None:
        for size, bound in sizes.items():
            values.known[size, "low"] = Int(bound)
        values.known.update({test.result: as_value(outcome) for test, outcome in masks.items()})
        anywhere(is_rare=False)

    values.either(values.emitter.likely(all_of([*is_full, *is_clear])), interior, anywhere)


def _variable_size(size: Linear) -> tuple[ir.Value, int] | None:
    """The index that is this size, with its largest value."""
    atom, bound = next(iter(size.terms), None), constant_bound(size)
    is_plain = atom is not None and is_index(atom.value) and size == linear(atom.value)
    return (atom.value, bound) if atom and is_plain and bound else None


def _masks(linalg: Structured) -> dict[ir.Operation, bool]:
    """The comparisons of indices that choose a constant, each with its outcome where none does."""
    found: dict[ir.Operation, bool] = {}

    def expect(condition: ir.Value, outcome: bool) -> None:
        op = ops.producer(condition)
        if op is None or op.block != linalg.body:
            return
        if op.name == ("arith.andi" if outcome else "arith.ori"):
            for operand in op.operands:
                expect(operand, outcome)
        elif op.name == "arith.xori" and ops.constant(op.operands[1]):
            expect(op.operands[0], not outcome)
        elif op.name == "arith.cmpi" and _predicate(op)[1:] in _OPPOSITES:
            left, right = (_slopes(linalg, operand) for operand in op.operands)
            if left is not None and right is not None and (left or right):
                found.setdefault(op, outcome)

    for select in (op for op in ops.children(linalg.body) if op.name == "arith.select"):
        # The masked value is the constant one, or the larger of two, as in `seen ? 0 : -inf`.
        numbers = map(splat_number, select.operands[1:])
        first, second = (-1 if number is None else abs(number) for number in numbers)
        if first != second:
            expect(select.operands[0], first < second)
    return found


def _predicate(test: ir.Operation) -> str:
    return arith.CmpIPredicate(test.attributes["predicate"].value).name


def _slopes(linalg: Structured, value: ir.Value) -> _Slopes | None:
    """None unless the value is a fixed number, plus or minus some of the op's indices."""
    used, op = backward_slice([value]), ops.producer(value)
    if any(argument in used for argument in linalg.body.arguments):
        return None
    if op is None or not any(ops.producer(v, "linalg.index") for v in used):
        return {}
    if op.name == "linalg.index":
        return {op.attributes["dim"].value: 1}
    if op.name in _CASTS and is_index(op.operands[0]) and value.type.width >= 32:
        return _slopes(linalg, op.operands[0])
    if op.name not in ("arith.addi", "arith.subi"):
        return None
    left, right = (_slopes(linalg, operand) for operand in op.operands)
    if left is None or right is None or left.keys() & right.keys():
        return None
    return left | {d: slope if op.name == "arith.addi" else -slope for d, slope in right.items()}


def _always(values: Values, test: ir.Operation, outcome: bool) -> Bool:
    """Whether the comparison has this outcome in every iteration of its linalg op."""
    linalg, (sign, relation) = Structured(test.parent), (_predicate(test)[0], _predicate(test)[1:])
    relation = relation if outcome else _OPPOSITES[relation]
    lasts = [(size - 1).maximum(0) for size in Iterations(values, linalg).extents]

    def extreme(side: ir.Value, direction: int) -> ir.Value:
        slopes = _slopes(linalg, side) or {}
        with values.scope():
            for op in (op for op in ops.children(linalg.body) if op.name == "linalg.index"):
                dimension = op.attributes["dim"].value
                is_last = slopes.get(dimension) == direction
                values.known[op.result] = lasts[dimension] if is_last else Int()
            if not is_index(side):
                return values.data(side)
            return common_width(*map(values.indices.of, test.operands))[side != test.operands[0]]

    lower, upper = test.operands if relation[0] == "l" else reversed(list(test.operands))
    ends = [extreme(side, direction) for side in (lower, upper) for direction in (-1, 1)]
    # The first and the last test fail if a side wraps around within the tile.
    predicates = f"{sign}le", f"{sign}l{relation[1]}", f"{sign}le"
    return all_of([build.compare(*entry) for entry in zip(predicates, ends, ends[1:])])
