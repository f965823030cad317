"""Transfers as the user's own start and wait ops, on whole memrefs.

    "npu.start"(%source, %destination, %tag)         "npu.wait"(%tag)
    %token = "npu.start"(%source, %destination)      "npu.wait"(%token)

They are declared to be like `memref.dma_start` and `memref.dma_wait`, so they also run here.
"""

from collections.abc import Sequence
from itertools import takewhile

from mlir import ir
from mlir.dialects import arith

from ...analysis.linear import sizes_of
from ...ir import likes, ops
from ...program.op_model import OpModel
from ..context import TransformContext
from ..foreign.declarations import Declarations, add_model
from ..rewriting import build
from ..rewriting.variables import Variable, Variables, placeholder
from .blocks import Block, unless_empty
from .controller import Controller
from .forms import Numbered, Scope, unless_zero, views_of


def promise_ops(context: TransformContext, controller: Controller) -> None:
    """The schedule may also `declare` them, though they occur only when it has ended."""
    if controller.has_ops:
        context.state(Declarations).used.update(filter(None, [controller.start, controller.wait]))


class TaggedOps(Numbered):
    default_rank = 64

    def __init__(self, context: TransformContext, controller: Controller, scope: Scope) -> None:
        super().__init__(context, controller, scope)
        self.made: dict[str, list[ir.Operation]] = {likes.START: [], likes.WAIT: []}

    def _start(self, number: ir.Value, copy: ir.Operation, sides: list[ir.Value]) -> None:
        if self.controller.has_limits:
            super()._start(number, copy, sides)
            return
        with unless_empty(sizes_of(sides[1])):
            self._annotate(self._begin(number, sides), copy)

    def transfer(
        self, number: ir.Value, source: ir.Value, destination: ir.Value, block: Block
    ) -> ir.Operation:
        return self._begin(number, views_of(source, destination, block))

    def _begin(self, number: ir.Value, sides: list[ir.Value]) -> ir.Operation:
        return self._create(likes.START, [*sides, self.tag(number)])

    def wait(self, number: ir.Value, total: ir.Value | None) -> None:
        with unless_zero(total):
            self._create(likes.WAIT, [self.tag(number)])

    def _create(
        self, like: str, operands: list[ir.Value], results: Sequence[ir.Type] = ()
    ) -> ir.Operation:
        op = ir.Operation.create(self._name(like), list(results), operands).operation
        self._annotate(op)
        self.made[like].append(op)
        return op

    def _name(self, like: str) -> str:
        return (self.controller.start if like == likes.START else self.controller.wait) or ""

    def close(self) -> None:
        for like, made in self.made.items():
            add_model(self.context, OpModel(self._name(like), like=like), made=made)


class TokenOps(TaggedOps):
    """Each token is awaited exactly once. Until then it is in a variable, beside a flag that says
    so. There is one for each tag and each start op, so a start in a loop awaits its last token."""

    def __init__(self, context: TransformContext, controller: Controller, scope: Scope) -> None:
        super().__init__(context, controller, scope)
        self.type, self.variables = controller.token_type(), Variables(context.tracker)
        self.held: list[list[tuple[Variable, Variable]]] = []  # by start op, then by tag
        is_region = scope.first.name == "scf.execute_region"
        self.top = ops.children(ops.body(scope.first))[0] if is_region else scope.first
        with ir.InsertionPoint(self.top):
            self.top = ops.producer(build.constant(0))

    def start_all(self, number: ir.Value, copies: list[ir.Operation], within: ir.Operation) -> None:
        self.within, self.started = within, 0
        super().start_all(number, copies, within)

    def _begin(self, number: ir.Value, sides: list[ir.Value]) -> ir.Operation:
        if self.started == len(self.held):
            with ir.InsertionPoint(self.top):
                types, new = (ir.IntegerType.get_signless(1), self.type), self.variables.new
                pairs = ([new(placeholder(type_)) for type_ in types] for _ in self.scope.tags)
                self.held.append([(flag, token) for flag, token in pairs])
        held, self.started = self.held[self.started], self.started + 1
        start = self._create(likes.START, sides, [self.type])
        around = takewhile(lambda op: op != self.within, ops.ancestors(start))
        if any(op.name != "scf.if" for op in around):
            with ir.InsertionPoint(start):
                self._await(number, held)
        for (flag, token), is_its in zip(held, self._is_each_tag(number)):
            flag.set(arith.ori(flag.get(), is_its))
            token.set(arith.select(is_its, start.result, token.get()))
        return start

    def wait(self, number: ir.Value, total: ir.Value | None) -> None:
        for held in self.held:
            self._await(number, held)

    def _await(self, number: ir.Value, held: list[tuple[Variable, Variable]]) -> None:
        no = build.constant(0, ir.IntegerType.get_signless(1))
        is_held, awaited = no, held[0][1].get()
        for (flag, token), is_its in zip(held, self._is_each_tag(number)):
            is_held = arith.select(is_its, flag.get(), is_held)
            awaited = arith.select(is_its, token.get(), awaited)
            flag.set(arith.select(is_its, no, flag.get()))
        with build.only_if(is_held):
            self._create(likes.WAIT, [awaited])

    def _is_each_tag(self, number: ir.Value) -> list[ir.Value]:
        return [build.compare("eq", number, build.constant(n)) for n in range(len(self.scope.tags))]

    def close(self) -> None:
        self.variables.resolve()
        super().close()
