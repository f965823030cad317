"""Lists the ops as a statement appended to the schedule would find them. It runs in a worker."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from mlir import ir

from ...analysis.op_work import makes_tensor, operations_of
from ...driver import compiler
from ...driver.restarts import restarting
from ...ir import ops, patterns, places
from ...ir.handles import Handle
from ...ir.loop import LOOPS
from ...ir.structured import Structured, is_structured
from ...language import syntax
from ...program.interface import Program
from ...program.request import Build
from ...program.sizes import Inputs
from ...schedule.evaluator import Evaluator
from ...schedule.statements.match import match
from ...schedule.values import Value, plain
from ...support.errors import ArgumentError, Error, InputError, ScheduleError, suggestion
from ...support.isolation import channel
from ...support.sources import Source
from ...transforms.context import TransformContext
from ...transforms.loop_forms.written import written_name
from ...transforms.scope import searched_ops
from ..measure.inputs import InputMaker
from .result import Dimension, ListedOp, OpList
from .work import Work

_WITH_OWN_BODY = ("linalg.generic", "linalg.reduce", "linalg.map")
_NOTABLE = {
    *LOOPS,
    *ops.ALLOCATIONS,
    *("scf.if", "func.call", "bufferization.alloc_tensor", "vector.contract"),
    *("memref.copy", "memref.dma_start", "memref.dma_wait"),
}


class _Listed(BaseException):
    """Ends the compilation, since nothing later can change the list."""


@restarting
def list_ops(request: Build, shapes: list[str], only: list[str], everything: bool) -> OpList:
    """A `try` may yet fall back at bufferization, so a schedule that has one is carried through.
    Any other refusal there does not change what the statements have left."""
    found: list[OpList] = []

    class Listing(Evaluator):
        def run(self, program: syntax.Block) -> None:
            super().run(program)
            if not found:
                channel.announce("listing the ops")
                found.append(_listing(self, _inputs(self.context, shapes), only, everything))
            if not self.context.tries_at:
                raise _Listed

    schedule = request.schedule or Source("<no schedule>", "", request.kernel.folder)
    try:
        with suppress(_Listed), compiler.opened(replace(request, schedule=schedule)) as context:
            compiler.schedule(Listing(context))
    except Error:
        if not found:
            raise
    return found[0]


def _inputs(context: TransformContext, shapes: list[str]) -> Inputs:
    if not shapes:
        return ()
    kernel = Program(**{**vars(context.interface), "steering": frozenset()})
    sizes = InputMaker(kernel, shapes, {}).sizes()
    if violation := kernel.sizes.violation(sizes):
        raise ArgumentError(kernel.sizes.explain(violation))
    return sizes


def _listing(evaluator: Evaluator, inputs: Inputs, only: list[str], everything: bool) -> OpList:
    context = evaluator.context
    if isinstance(own := evaluator.globals.get("match"), syntax.Def):
        raise ScheduleError("this hides the built-in 'match', which ops needs", own.place)
    every = searched_ops(context)
    names = {op: written_name(context.tracker, op) for op in every if op.name not in ops.STAND_INS}
    findable = [op for op, name in names.items() if name and not _is_part(op)]
    structures = {op: patterns.structure_of(op) for op in findable}
    known = {*patterns.STRUCTURES, *(names[op] for op in findable)}
    for name in sorted(set(only) - known):
        raise InputError(f"--only {name}: no op has that name{suggestion(name, known)}")
    handles = _handles(evaluator.globals)
    if only:
        chosen = [op for op in findable if names[op] in only or structures[op] in only]
    else:
        chosen = [op for op in findable if everything or op in handles or _is_notable(op)]
    words = [word for op in chosen for word in (names[op], structures[op]) if word]
    matches, work = _matches(context, words), Work(context.entry, context.source, every, inputs)
    listed, depths = [], dict.fromkeys(chosen, 1)
    for op in chosen:
        around, place = list(ops.ancestors(op)), places.place_of(op.location, context.source)
        function = next((each for each in around if each.name == "func.func"), None)
        linalg = Structured(op) if is_structured(op) else None
        body = [each for each in ops.walk(op)[1:] if operations_of(each)] if linalg else []
        steps = dict.fromkeys(each.name.partition(".")[2] for each in body)
        inputs_, outputs = _operands(op, linalg)
        entry = ListedOp(
            name=names[op],
            structure=structures[op],
            match=matches[op],
            handles=handles.get(op, []),
            function=ops.symbol_name(function) if function else "",
            depth=sum(depths.get(each, 0) for each in around),
            file=place.file if place else None,
            line=place.line if place else None,
            column=place.column if place else None,
            dimensions=_dimensions(linalg, work) if linalg else [],
            ranges=work.ranges(op),
            inputs=inputs_,
            outputs=outputs,
            body=list(steps) if op.name in _WITH_OWN_BODY else [],
            callee=ops.callee_name(op) if op.name == "func.call" else None,
            arithmetic=work.arithmetic(op),
            arithmetic_per_point=sum(map(operations_of, body)) if linalg else None,
        )
        listed.append(entry)
    params = {name: plain(value) for name, value in evaluator.params.items()}
    name, total = ops.symbol_name(context.entry), work.arithmetic(context.entry)
    return OpList(name, params, listed, len(findable) - len(chosen), total)


def _is_part(op: ir.Operation) -> bool:
    """Whether the op only holds others, ends a block, or is in the body of a linalg op or a pad."""
    is_end = op.name.endswith((".yield", ".return", ".condition", ".in_parallel"))
    in_body = any(each.name.startswith(("linalg.", "tensor.")) for each in ops.ancestors(op))
    return is_end or in_body or op.name in ("func.func", "builtin.module")


def _is_notable(op: ir.Operation) -> bool:
    is_foreign = not op.context.is_registered_operation(op.name)
    return op.name in _NOTABLE or op.name.startswith("linalg.") or makes_tensor(op) or is_foreign


def _matches(context: TransformContext, words: Iterable[str]) -> dict[ir.Operation, str]:
    """The statement itself says what each name finds. A name that needs no index comes first."""
    best: dict[ir.Operation, tuple[bool, int, str]] = {}
    for word in dict.fromkeys(words):
        members = match.implementation(context, word).members()
        for number, op in enumerate(members):
            index = min(f"[{number}]", f"[{number - len(members)}]", key=len) * (len(members) > 1)
            text = f"match({syntax.literal(word)}){index}"
            candidate = bool(index), len(text), text
            best[op] = min(best.get(op, candidate), candidate)
    return {op: text for op, (*_, text) in best.items()}


def _handles(variables: dict[str, Value]) -> dict[ir.Operation, list[str]]:
    named: dict[ir.Operation, list[str]] = {}
    pending = list(variables.items())
    for name, value in pending:
        if isinstance(value, list):
            pending += [(f"{name}[{number}]", item) for number, item in enumerate(value)]
        members = value.live() if isinstance(value, Handle) else []
        for number, op in enumerate(members):
            named.setdefault(op, []).append(f"{name}[{number}]" if len(members) > 1 else name)
    return named


def _dimensions(linalg: Structured, work: Work) -> list[Dimension]:
    dimensions = []
    for number in range(linalg.rank):
        size, bound = work.extent(linalg.op, number)
        static = (linalg.operands[n].type.shape[axis] for n, axis in linalg.sources_of(number))
        size = next((each for each in static if each >= 0), size)
        at_most = (bound or None) if size is None else size
        dimensions.append(Dimension(size, at_most, number in linalg.reductions))
    return dimensions


def _operands(op: ir.Operation, linalg: Structured | None) -> tuple[list[str], list[str]]:
    operands, results = ([str(v.type) for v in values] for values in (op.operands, op.results))
    if linalg is not None:
        return operands[: linalg.outputs.start], operands[linalg.outputs.start :]
    if op.name in LOOPS or op.name in (*ops.ALLOCATIONS, "scf.if"):
        return [], results
    if op.name.startswith("linalg.") or op.name == "memref.copy":  # its destination is second
        return operands[:1], operands[1:2]
    return operands, results
