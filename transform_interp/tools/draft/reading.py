"""Reads a kernel's structure. It runs in a worker."""

import re
from collections import defaultdict
from dataclasses import replace

from mlir import ir

from ...analysis import dataflow
from ...analysis.bounds import constant_bound
from ...analysis.constants import Constants
from ...analysis.linear import size_of
from ...driver import compiler
from ...ir import ops, patterns, places
from ...ir.reshapes import TENSOR_RESHAPES
from ...ir.structured import Structured, Subscript, is_structured
from ...program.request import Build
from ...transforms.context import TransformContext
from ...transforms.rewriting.tiling import extent
from ...transforms.scope import searched_ops
from .structure import OUTSIDE, Op, Operand, OwnLoop, Structure

_SOFTMAX = "linalg.softmax"
_SEQUENTIAL_LOOPS = ("scf.for", "affine.for", "scf.while")
_LOOPS = (*_SEQUENTIAL_LOOPS, "scf.forall", "scf.parallel", "affine.parallel")
_COPIES = ("memref.copy", "linalg.copy")


def read_structure(request: Build) -> Structure:
    with compiler.opened(replace(request, emit="mlir", dump_folder=None)) as context:
        return _Reader(context).structure()


class _Reader:
    def __init__(self, context: TransformContext) -> None:
        self.context, self.all = context, searched_ops(context)
        self.named: dict[str, list[ir.Operation]] = defaultdict(list)
        for op in self.all:
            self.named[op.name].append(op)
        linalg = [op for op in self.all if _is_schedulable(op)]
        self.numbers = {op: number for number, op in enumerate(linalg)}
        self.blocks: list[ir.Block] = []

    def structure(self) -> Structure:
        loops = [self._loop(op) for op in self.all if op.name in _SEQUENTIAL_LOOPS]
        counts = {name: len(found) for name, found in self.named.items()}
        return Structure([*map(self._op, self.numbers)], [x for x in loops if x.buffers], counts)

    def _match(self, op: ir.Operation) -> tuple[str, int]:
        return op.name, self.named[op.name].index(op)

    def _op(self, op: ir.Operation) -> Op:
        if op.name == _SOFTMAX:
            rank = op.operands[0].type.rank
            extents = [size_of(op.operands[0], axis) for axis in range(rank)]
            subscripts = [[Subscript({d: 1}) for d in range(rank)]] * 2
            kind, reductions, inputs = "softmax", [op.attributes["dimension"].value], 1
        else:
            linalg = Structured(op)
            extents = [extent(linalg, d) for d in range(linalg.rank)]
            subscripts, reductions, inputs = (
                linalg.subscripts,
                linalg.reductions,
                len(linalg.inputs),
            )
            kind = "fill" if op.name == "linalg.fill" else patterns.structure_of(op) or "other"
        operands = [self._operand(op, *pair) for pair in enumerate(subscripts)]
        users = [self.numbers.get(user, OUTSIDE) for user in dataflow.consumers(op)]
        if any(user.name == "func.return" for value in op.results for user in ops.users(value)):
            users.append(OUTSIDE)
        if op.block not in self.blocks:
            self.blocks.append(op.block)
        return Op(
            self.numbers[op],
            *self._match(op),
            label=self._label(op),
            kind=kind,
            sizes=[constant_bound(size) for size in extents],
            reductions=reductions,
            inputs=operands[:inputs],
            outputs=operands[inputs:],
            users=sorted(set(users)),
            block=self.blocks.index(op.block),
            is_in_loop=any(outer.name in _LOOPS for outer in ops.ancestors(op)),
            on_tensors=len(op.results) > 0,
            gathers=any(each.name in ("tensor.extract", "memref.load") for each in ops.walk(op)),
        )

    def _label(self, op: ir.Operation) -> str:
        place = places.place_of(op.location, self.context.source)
        named = place and re.search(r"%([A-Za-z]\w*)(:\d+)? *= *$", place.text[: place.column - 1])
        return named[1] if named and named[1].isascii() else ""

    def _operand(self, op: ir.Operation, number: int, subscripts: list[Subscript]) -> Operand:
        value = op.operands[number]
        element = value.type.element_type if ops.is_ranked(value) else value.type
        makers = [] if ops.producer(value, *TENSOR_RESHAPES) else dataflow.producers(op, value)
        arguments = list(ops.body(self.context.entry).arguments)
        return Operand(
            element=str(element),
            bytes=ops.element_bytes(element) or 8,
            subscripts=[subscript.coefficients for subscript in subscripts],
            axes=[subscript.dimension for subscript in subscripts],
            is_linear=[subscript.linear for subscript in subscripts],
            producer=self.numbers.get(makers[0]) if len(makers) == 1 else None,
            argument=arguments.index(value) if value in arguments else None,
            is_constant=self.context.state(Constants).is_constant(value),
            is_read=op.name == _SOFTMAX or Structured(op).reads(number),
        )

    def _loop(self, loop: ir.Operation) -> OwnLoop:
        """On buffers, a loop fills the allocations that it copies to. On tensors, it fills the
        results that need nothing from the loop but its counter, and that a reduction reads."""
        filled = []
        for op in (op for block in ops.blocks(loop) for op in ops.children(block)):
            if op.name in _COPIES and not op.results:
                filled.append(ops.producer(op.operands[1], *ops.ALLOCATIONS))
            elif op.results and op in self.numbers and self._may_run_ahead(op, loop):
                filled.append(op)
        buffers = [self._match(op) for op in dict.fromkeys(filled) if op is not None]
        return OwnLoop(*self._match(loop), buffers)

    def _may_run_ahead(self, op: ir.Operation, loop: ir.Operation) -> bool:
        if patterns.structure_of(op) != "elementwise":
            return False
        reached = list(op.operands)
        for value in reached:
            if not ops.is_tensor(value) or not ops.defined_inside(value, loop):
                continue
            if (maker := ops.producer(value)) is None or maker.regions:
                return False
            reached += maker.operands
        return any(
            is_structured(user) and Structured(user).reductions and user.block != op.block
            for user in dataflow.consumers(op)
        )


def _is_schedulable(op: ir.Operation) -> bool:
    if op.name == _SOFTMAX:
        return all(map(ops.is_ranked, op.operands))
    return is_structured(op) and len(Structured(op).outputs) > 0
