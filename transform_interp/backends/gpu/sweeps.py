"""Runs an op on registers: each thread emits its own iterations, one after the other.

An op that touches memory has two versions. A group whose part is whole and aligned moves vectors,
and any other tests each element. An op on registers alone needs no test, since nothing depends on
the registers past an edge. Only a reduction has to leave them out.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import partial

from mlir import ir

from ...ir import ops
from ...ir.reductions import COMBINERS
from ...ir.structured import Structured
from ...program.targets import WARP
from ...transforms.rewriting.generics import neutral
from .emitter import GLOBAL, Shuffler
from .integers import all_of
from .iterations import Iterations
from .registers import Offsets, Registers
from .shares import Operand, Share, Vectors
from .values import data_type

# Emits one iteration. It is given some operands' values, and returns those of some outputs.
Step = Callable[[Offsets, dict[int, ir.Value]], Mapping[int, ir.Value]]
_UNSAFE = ("divsi", "divui", "remsi", "remui", "remf")  # arbitrary values may fault, or take long


def load(share: Share, linalg: Structured, number: int, registers: Registers) -> None:
    def step(offsets: Offsets, given: dict[int, ir.Value]) -> dict[int, ir.Value]:
        registers.set(offsets, given[number])
        return {}

    source = _operand(share, linalg, number)
    _sweep(share, source.used, {number: source}, {}, step)
    if share.layout.renamed({d: d for d in source.used}).is_replicated:
        share.tile.values.emitter.barrier(WARP)  # one lane will store for all


def store(share: Share, linalg: Structured, number: int, registers: Registers) -> None:
    destination = _operand(share, linalg, number)

    def step(offsets: Offsets, given: dict[int, ir.Value]) -> dict[int, ir.Value]:
        return {number: registers.get(offsets)}

    _write(share, linalg, destination.used, {}, {number: destination}, step, is_total=True)


def run(share: Share, op: Iterations, registers: Mapping[int, Registers]) -> None:
    linalg, everything = op.linalg, list(range(op.linalg.rank))
    in_memory = [number for number in op.views if number not in registers]
    plain = [n for n in in_memory if n in linalg.outputs or _is_plain(linalg, n)]
    reads = {n: _operand(share, linalg, n) for n in plain if linalg.reads(n)}
    writes = {n: _operand(share, linalg, n) for n in plain if n in linalg.outputs}
    is_unsafe = any(inner.name.endswith(_UNSAFE) for inner in ops.walk(linalg.op))
    is_total = not is_unsafe and not any(map(linalg.reads, in_memory))
    held = dict(registers)
    if linalg.reductions:
        held |= {n: _partial_results(share, linalg, n, registers[n]) for n in linalg.outputs}

    def step(offsets: Offsets, given: dict[int, ir.Value]) -> dict[int, ir.Value]:
        given |= {n: held[n].get(offsets) for n in held if linalg.reads(n)}
        results = dict(zip(linalg.outputs, op.evaluate(share.coords(offsets), given)))
        for number in results.keys() & held.keys():
            held[number].set(offsets, results.pop(number))
        return results

    if is_total and not writes:
        _sweep(share, everything, {}, {}, step, tested=linalg.reductions)
    else:
        _write(share, linalg, everything, reads, writes, step, is_total)
    for number in linalg.outputs if linalg.reductions else ():
        _combine(share, linalg, number, held[number], registers[number])


def _is_plain(linalg: Structured, number: int) -> bool:
    dimensions = [subscript.dimension for subscript in linalg.subscripts[number]]
    return None not in dimensions and len(set(dimensions)) == len(dimensions)


def _operand(share: Share, linalg: Structured, number: int) -> Operand:
    view = share.tile.values.view(linalg.operands[number])
    return Operand(view, [subscript.dimension for subscript in linalg.subscripts[number]])


def _sweep(
    share: Share,
    dimensions: list[int],
    reads: Mapping[int, Operand],
    writes: Mapping[int, Operand],
    step: Step,
    tested: list[int] | None = None,
) -> None:
    """Emits `step` for each element that exists, or that does along the dimensions `tested`."""
    values, emitter = share.tile.values, share.tile.values.emitter
    has_copies = bool(writes) and share.layout.renamed({d: d for d in dimensions}).is_replicated
    is_active = True if tested is not None else share.is_active
    is_active = all_of([is_active, not has_copies or share.has_first_copy(dimensions)])
    tested = dimensions if tested is None else tested
    plans = {n: Vectors.of(share, operand) for n, operand in {**writes, **reads}.items()}
    vectors = {n: plan for n, plan in plans.items() if plan is not None and not has_copies}

    def iterate(offsets: Offsets, given: dict[int, ir.Value]) -> Mapping[int, ir.Value]:
        for number in reads.keys() - given.keys():
            position = reads[number].position(share.coords(offsets))
            given[number] = emitter.load(reads[number].view.memory, position)
        return step(offsets, given)

    def store_one(number: int, offsets: Offsets, value: ir.Value) -> None:
        position = writes[number].position(share.coords(offsets))
        emitter.store(value, writes[number].view.memory, position)

    def whole() -> None:
        orders = ([at for batch in v.batches for at in batch] for v in vectors.values())
        elements = share.elements(dimensions)
        streams = {number: _Stream(plan) for number, plan in vectors.items()}
        for offsets in next((order for order in orders if len(order) == len(elements)), elements):
            given = {n: streams[n].read(offsets) for n in reads if n in streams}
            for number, value in iterate(offsets, given).items():
                write = streams[number].write if number in streams else partial(store_one, number)
                write(offsets, value)

    def edge() -> None:
        for offsets in share.elements(dimensions):
            with values.only_if(share.exists(offsets, tested)):
                for number, value in iterate(offsets, {}).items():
                    store_one(number, offsets, value)

    with values.only_if(is_active):
        aligned = [plan.is_aligned() for plan in vectors.values()]
        values.either(all_of([share.is_full(tested), *aligned]), whole, edge)


class _Stream:
    """Loads each vector when an element of it is first needed, and stores it with its last."""

    def __init__(self, vectors: Vectors) -> None:
        self._vectors, self._batches = vectors, {at: b for b in vectors.batches for at in b}
        self._loaded: dict[Offsets, ir.Value] = {}
        self._written: dict[Offsets, ir.Value] = {}

    def read(self, offsets: Offsets) -> ir.Value:
        element = self._vectors.operand.element_at(offsets)
        if element not in self._loaded:
            batch = self._batches[element]
            self._loaded.update(zip(batch, self._vectors.load(batch)))
        return self._loaded[element]

    def write(self, offsets: Offsets, value: ir.Value) -> None:
        self._written[offsets], batch = value, self._batches[offsets]
        if all(element in self._written for element in batch):
            self._vectors.store(batch, [self._written[element] for element in batch])


def _write(
    share: Share,
    linalg: Structured,
    dimensions: list[int],
    reads: Mapping[int, Operand],
    writes: Mapping[int, Operand],
    step: Step,
    is_total: bool,
) -> None:
    """Like `_sweep`, but lets the tile's class store an op's only result as a whole.

    If `step` `is_total`, it may also run for elements that do not exist.
    """
    by_threads = partial(_sweep, share, dimensions, reads, writes, step)
    is_whole = not share.layout.renamed({d: d for d in dimensions}).is_replicated
    if not is_whole or len(writes) != 1 or len(linalg.outputs) != 1:
        return by_threads()
    ((number, operand),) = writes.items()
    if operand.view.memory.space != GLOBAL:
        return by_threads()

    in_order = share.in_tile_order()

    def values(registers: list[int]) -> list[ir.Value]:
        part = share.narrowed(elements := [in_order[register] for register in registers])
        results = _temporary(part, operand.view.memory.element, dimensions)

        def keep(offsets: Offsets, given: dict[int, ir.Value]) -> dict[int, ir.Value]:
            results.set(offsets, step(offsets, given)[number])
            return {}

        _sweep(part, dimensions, reads, {}, keep, tested=[] if is_total else None)
        return list(map(results.get, elements))

    share.tile.write(share.result(linalg, number, values), by_threads)


def _temporary(share: Share, element: ir.Type, dimensions: list[int]) -> Registers:
    emitter, count = share.tile.values.emitter, math.prod(len(share.offsets[d]) for d in dimensions)
    return Registers(emitter, emitter.private(data_type(element), count), {}, tuple(dimensions))


def _combiner_name(linalg: Structured, output: int) -> str:
    combiner = linalg.combiner(output)
    assert combiner is not None  # no other reduction runs on registers
    return combiner.name


def _partial_results(share: Share, linalg: Structured, output: int, totals: Registers) -> Registers:
    """Where each lane reduces its own elements, if lanes will then have to combine those."""
    if not any(map(share.lane_masks, linalg.reductions)):
        return totals
    partial_results = _temporary(share, totals.memory.element, list(totals.dimensions))
    start = neutral(COMBINERS[_combiner_name(linalg, output)], totals.memory.element)
    for offsets in share.elements(totals.dimensions):
        partial_results.set(offsets, start)
    return partial_results


def _combine(
    share: Share, linalg: Structured, output: int, partial_results: Registers, totals: Registers
) -> None:
    """All the lanes of a row combine the same pairs of values, so their copies stay equal."""
    emitter, name = share.tile.values.emitter, _combiner_name(linalg, output)
    masks = [mask for dimension in linalg.reductions for mask in share.lane_masks(dimension)]

    def combined(*operands: ir.Value) -> ir.Value:
        return ir.Operation.create(name, [operands[0].type], operands).result

    for offsets in share.elements(totals.dimensions) if masks else ():
        assert isinstance(emitter, Shuffler)
        value = partial_results.get(offsets)
        for mask in masks:
            value = combined(value, emitter.shuffle_xor(value, mask))
        totals.set(offsets, combined(totals.get(offsets), value))
