"""A rough count of the cycles that a scheduled kernel takes, good enough to rank schedules.

It knows what limits a loop's body (ports, latency, and registers that spill), and from which cache
each load comes, given the footprint of the loop that reuses it. Only the first and the last
iteration of each loop are looked at.
"""

import math
from dataclasses import dataclass, field
from typing import Any

from mlir import ir

from ...analysis.shapes import ShapeReader
from ...ir import op_models, ops
from ...ir.loop import Loop
from ...ir.structured import Structured, is_structured
from ...program.host import Host
from ...program.sizes import Inputs
from ...support.sources import Source

_ARITHMETIC_PORTS, _LOAD_PORTS, _ISSUE_WIDTH, _LATENCY = 2, 2, 5, 4
_LOOP_OVERHEAD = 15  # cycles to enter a loop and to leave it
_BYTES_PER_CYCLE = (math.inf, 32, 14, 5)  # from L1, L2, L3 and memory
_HIDDEN = 0.75  # of the lesser of compute and memory time
_UNKNOWN_TRIPS = 16
_MAX_SPLIT_LOOPS = 7

Nest = list[tuple[ir.Value, int]]  # induction variables and trip counts, outermost first


@dataclass
class _Block:
    """`traffic` has the bytes accessed, by the induction variables that the address follows."""

    issue: float
    traffic: dict[frozenset[ir.Value], int] = field(default_factory=dict)
    nested: list[ir.Operation] = field(default_factory=list)


class CostModel:
    def __init__(self, entry: ir.Operation, source: Source, host: Host) -> None:
        self.entry, self.host, self.reader = entry, host, ShapeReader(entry, source)
        self.rules = self.reader.rules()
        self._blocks: dict[ir.Block, _Block] = {}
        self._followed: dict[ir.Value, frozenset[ir.Value]] = {}

    def cycles(self, inputs: Inputs) -> float:
        self.inputs = inputs
        return self._run(ops.body(self.entry), [], {})

    def _run(self, block: ir.Block, nest: Nest, known: dict[int, Any]) -> float:
        if block not in self._blocks:
            self._blocks[block] = self._summarize(block)
        summary = self._blocks[block]
        lesser, greater = sorted([summary.issue, self._memory_cycles(summary, nest)])
        own = greater + (1 - _HIDDEN) * lesser
        return own + sum(self._nested(op, nest, known) for op in summary.nested)

    def _nested(self, op: ir.Operation, nest: Nest, known: dict[int, Any]) -> float:
        if op.name == "scf.for":
            return self._loop(Loop(op), nest, known)
        if is_structured(op):
            return self._structured(Structured(op), known)
        region = int(op.name == "scf.if" and self._value(op.operands[0], known) == 0)
        if not ops.has_body(op, region):
            return 0
        if ops.THREADS in op.attributes:  # the first thread stands for all
            known = {**known, **self._counter(ops.body(op).arguments[0], 0)}
        return self._run(ops.body(op, region), nest, known)

    def _loop(self, loop: Loop, nest: Nest, known: dict[int, Any]) -> float:
        lower, upper, step = (self._value(v, known) for v in (loop.lower, loop.upper, loop.step))
        if lower is None or upper is None or not step:
            lower, upper, step = 0, _UNKNOWN_TRIPS, 1
        if not (values := range(lower, upper, step)):
            return 1
        inner = [*nest, (loop.induction, len(values))]

        def iteration(value: int) -> float:
            return self._run(loop.body, inner, {**known, **self._counter(loop.induction, value)})

        first = iteration(values[0])
        differs = len(values) > 1 and self._blocks[loop.body].nested
        last = iteration(values[-1]) if differs and len(nest) < _MAX_SPLIT_LOOPS else first
        return _LOOP_OVERHEAD + first * (len(values) - 1) + last

    def _structured(self, linalg: Structured, known: dict[int, Any]) -> float:
        """An op that was not vectorized by the schedule; LLVM manages if nothing is reduced."""
        points = 1
        for dimension in range(linalg.rank):
            for operand, axis in linalg.sources_of(dimension)[:1]:
                term = self.reader.of(linalg.operands[operand]).shape[axis]
                size = None if term is None else self.rules.value(term, self.inputs, known)
                points *= _UNKNOWN_TRIPS if size is None else size
        return points * len(ops.children(linalg.body)) / (2 if linalg.reductions else 4)

    def _counter(self, induction: ir.Value, value: int) -> dict[int, int]:
        term = self.reader.size(induction)
        return {} if term is None else {term: value}

    def _value(self, value: ir.Value, known: dict[int, Any]) -> int | None:
        term = self.reader.size(value)
        return None if term is None else self.rules.value(term, self.inputs, known)

    def _memory_cycles(self, block: _Block, nest: Nest) -> float:
        host, cycles = self.host, 0.0
        for followed, moved in block.traffic.items():
            reusing = (n for n, (i, trips) in enumerate(nest) if trips > 1 and i not in followed)
            between = nest[max(reusing, default=-1) + 1 :]
            footprint = sum(
                size * math.prod(trips for induction, trips in between if induction in others)
                for others, size in block.traffic.items()
            )
            caches = (host.l1_bytes, host.l2_bytes, host.l3_bytes)
            cycles += moved / _BYTES_PER_CYCLE[sum(footprint > 0.75 * size for size in caches)]
        return cycles

    def _summarize(self, block: ir.Block) -> _Block:
        summary, children = _Block(0), ops.children(block)
        arithmetic = loads = stores = 0
        chain: dict[ir.Value, int] = dict.fromkeys(list(block.arguments)[1:], 0)
        for op in children:
            name = op.name
            if len(op.regions):
                summary.nested.append(op)
            elif name in op_models.LOADS_AND_STORES:
                values: list[ir.Value] = [*op.results, *op.operands]
                value, address = values[0], values[1:]
                count = self._registers(value) or 1
                loads, stores = loads + count * bool(op.results), stores + count * (not op.results)
                followed = frozenset[ir.Value]().union(*map(self._follows, address))
                summary.traffic[followed] = summary.traffic.get(followed, 0) + _bytes(value)
            elif name == "vector.fma" or name.startswith(("arith.", "math.")):
                is_data = not isinstance(op.results[0].type, ir.IndexType) and len(op.operands)
                arithmetic += (self._registers(op.results[0]) or 1) if is_data else 0
                if steps := [chain[operand] for operand in op.operands if operand in chain]:
                    chain[op.results[0]] = max(steps) + 1
        steps_in_chain = max(chain.values(), default=0)
        spills = max(self._most_live(block, children) - self.host.vector_registers, 0)
        spills *= steps_in_chain
        summary.issue = max(
            arithmetic / _ARITHMETIC_PORTS + spills,
            (loads + spills) / _LOAD_PORTS,
            stores + spills,
            steps_in_chain * _LATENCY,
            (arithmetic + loads + stores + 2) / _ISSUE_WIDTH,
        ) + 1  # fmt: skip
        return summary

    def _most_live(self, block: ir.Block, children: list[ir.Operation]) -> int:
        """The most vector registers that the block needs at once."""
        live: dict[ir.Value, int] = {}
        most = 0
        for op in reversed(children) if len(block.arguments) > 1 else []:
            for result in op.results:
                live.pop(result, None)
            live.update({v: count for v in op.operands if (count := self._held(v))})
            most = max(most, sum(live.values()))
        return most

    def _held(self, value: ir.Value) -> int:
        count = self._registers(value)
        return 1 if count and ops.producer(value, "vector.broadcast") else count

    def _registers(self, value: ir.Value) -> int:
        is_vector = isinstance(value.type, ir.VectorType)
        return -(-_bytes(value) // self.host.vector_bytes) if is_vector else 0

    def _follows(self, value: ir.Value) -> frozenset[ir.Value]:
        if value not in self._followed:
            op = ops.producer(value)
            inputs = [] if op is None else map(self._follows, op.operands)
            self._followed[value] = frozenset([value] if op is None else []).union(*inputs)
        return self._followed[value]


def _bytes(value: ir.Value) -> int:
    return ops.element_bytes(value.type) or 0
