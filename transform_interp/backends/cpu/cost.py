"""A rough count of the cycles that a scheduled kernel takes, good enough to rank schedules.

It models what limits a loop's body (execution ports, latency and register spills), and which cache
serves each load, given the footprint of the loop that reuses the data. It evaluates only the first
and the last iteration of each loop.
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
_OVERLAP = 0.75  # the part of the shorter of compute and memory time that the longer one hides
_GUESSED_TRIP_COUNT = 16
_MAX_SPLIT_DEPTH = 7  # in loops nested deeper, the last iteration is taken to be like the first

Nest = list[tuple[ir.Value, int]]  # induction variables and trip counts, outermost first
Known = dict[int, Any]  # the values of the induction variables, by their terms in the size rules


@dataclass
class _Block:
    """`traffic` has the bytes accessed, by the block arguments on which the address depends."""

    issue_cycles: float = 0
    traffic: dict[frozenset[ir.Value], int] = field(default_factory=dict)
    nested: list[ir.Operation] = field(default_factory=list)


class CostModel:
    def __init__(self, entry: ir.Operation, source: Source, host: Host) -> None:
        self.entry, self.host, self.reader = entry, host, ShapeReader(entry, source)
        self.rules = self.reader.rules()
        self._blocks: dict[ir.Block, _Block] = {}
        self._dependences: dict[ir.Value, frozenset[ir.Value]] = {}

    def cycles(self, inputs: Inputs) -> float:
        self.inputs = inputs
        return self._run(ops.body(self.entry), [], {})

    def _run(self, block: ir.Block, nest: Nest, known: Known) -> float:
        if block not in self._blocks:
            self._blocks[block] = self._summarize(block)
        summary = self._blocks[block]
        lesser, greater = sorted([summary.issue_cycles, self._memory_cycles(summary, nest)])
        nested = sum(self._nested(op, nest, known) for op in summary.nested)
        return greater + (1 - _OVERLAP) * lesser + nested

    def _nested(self, op: ir.Operation, nest: Nest, known: Known) -> float:
        if op.name == "scf.for":
            return self._loop(Loop(op), nest, known)
        if is_structured(op):
            return self._structured(Structured(op), known)
        region = int(op.name == "scf.if" and self._value(op.operands[0], known) == 0)
        if not ops.has_body(op, region):
            return 0
        if ops.THREADS in op.attributes:  # assume that every thread takes as long as the first
            known = self._with_value(known, ops.body(op).arguments[0], 0)
            ranges_each = -(-(ops.constant(op.operands[1]) or 1) // ops.thread_count(op))
            return ranges_each * self._run(ops.body(op), nest, known)
        return self._run(ops.body(op, region), nest, known)

    def _loop(self, loop: Loop, nest: Nest, known: Known) -> float:
        lower, upper, step = (self._value(v, known) for v in (loop.lower, loop.upper, loop.step))
        if lower is None or upper is None or not step:
            lower, upper, step = 0, _GUESSED_TRIP_COUNT, 1
        if not (values := range(lower, upper, step)):
            return 1
        inner = [*nest, (loop.induction, len(values))]

        def iteration(value: int) -> float:
            return self._run(loop.body, inner, self._with_value(known, loop.induction, value))

        first = iteration(values[0])
        differs = len(values) > 1 and self._blocks[loop.body].nested
        last = iteration(values[-1]) if differs and len(nest) < _MAX_SPLIT_DEPTH else first
        return _LOOP_OVERHEAD + first * (len(values) - 1) + last

    def _structured(self, linalg: Structured, known: Known) -> float:
        """The cycles of an op that is not vectorized yet. LLVM does best if it has no reduction."""
        points = 1
        for dimension in range(linalg.rank):
            for operand, axis in linalg.sources_of(dimension)[:1]:
                term = self.reader.of(linalg.operands[operand]).shape[axis]
                size = None if term is None else self.rules.value(term, self.inputs, known)
                points *= _GUESSED_TRIP_COUNT if size is None else size
        return points * len(ops.children(linalg.body)) / (2 if linalg.reductions else 4)

    def _with_value(self, known: Known, induction: ir.Value, value: int) -> Known:
        term = self.reader.size(induction)
        return known if term is None else {**known, term: value}

    def _value(self, value: ir.Value, known: Known) -> int | None:
        term = self.reader.size(value)
        return None if term is None else self.rules.value(term, self.inputs, known)

    def _memory_cycles(self, block: _Block, nest: Nest) -> float:
        host, cycles = self.host, 0.0
        for inductions, moved in block.traffic.items():
            reusing = (n for n, (i, count) in enumerate(nest) if count > 1 and i not in inductions)
            between = nest[max(reusing, default=-1) + 1 :]
            footprint = sum(
                size * math.prod(count for induction, count in between if induction in others)
                for others, size in block.traffic.items()
            )
            caches = (host.l1_bytes, host.l2_bytes, host.l3_bytes)
            cycles += moved / _BYTES_PER_CYCLE[sum(footprint > 0.75 * size for size in caches)]
        return cycles

    def _summarize(self, block: ir.Block) -> _Block:
        summary = _Block()
        arithmetic = loads = stores = 0
        # For each value, the longest chain of arithmetic that leads to it from a carried value.
        chain: dict[ir.Value, int] = dict.fromkeys(list(block.arguments)[1:], 0)
        for op in ops.children(block):
            name = op.name
            if len(op.regions):
                summary.nested.append(op)
            elif name in op_models.LOADS_AND_STORES:
                value, *address = list[ir.Value]([*op.results, *op.operands])
                count = self._registers(value) or 1
                loads, stores = loads + count * bool(op.results), stores + count * (not op.results)
                key = frozenset[ir.Value]().union(*map(self._depends_on, address))
                summary.traffic[key] = summary.traffic.get(key, 0) + _bytes(value)
            elif name in ("vector.fma", "vector.contract") or name.startswith(("arith.", "math.")):
                is_data = not isinstance(op.results[0].type, ir.IndexType) and len(op.operands)
                arithmetic += (self._registers(op.results[0]) or 1) if is_data else 0
                if lengths := [chain[operand] for operand in op.operands if operand in chain]:
                    chain[op.results[0]] = max(lengths) + 1
        longest_chain = max(chain.values(), default=0)
        spills = longest_chain * max(self._max_live(block) - self.host.vector_registers, 0)
        summary.issue_cycles = 1 + max(
            arithmetic / _ARITHMETIC_PORTS + spills,
            (loads + spills) / _LOAD_PORTS,
            stores + spills,
            longest_chain * _LATENCY,
            (arithmetic + loads + stores + 2) / _ISSUE_WIDTH,
        )
        return summary

    def _max_live(self, block: ir.Block) -> int:
        """How many vector registers a loop body needs at once; 0 if it carries no value."""
        live: dict[ir.Value, int] = {}
        peak = 0
        for op in reversed(ops.children(block)) if len(block.arguments) > 1 else []:
            for result in op.results:
                live.pop(result, None)
            for value in op.operands:
                if count := self._registers(value):
                    live[value] = 1 if ops.producer(value, "vector.broadcast") else count
            peak = max(peak, sum(live.values()))
        return peak

    def _registers(self, value: ir.Value) -> int:
        is_vector = isinstance(value.type, ir.VectorType)
        return -(-_bytes(value) // self.host.vector_bytes) if is_vector else 0

    def _depends_on(self, value: ir.Value) -> frozenset[ir.Value]:
        if value not in self._dependences:
            op = ops.producer(value)
            inputs = [] if op is None else map(self._depends_on, op.operands)
            self._dependences[value] = frozenset([value] if op is None else []).union(*inputs)
        return self._dependences[value]


def _bytes(value: ir.Value) -> int:
    return ops.element_bytes(value.type) or 0
