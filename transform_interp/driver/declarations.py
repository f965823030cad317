"""Gives foreign ops their meanings, also in the reference build, which has no schedule."""

from mlir import ir

from ..ir import op_models, ops, transfers
from ..program.op_model import OpModel
from ..schedule.evaluator import CutShort, Evaluator
from ..schedule.statements.bufferize import bufferize
from ..schedule.statements.declaration import Statement
from ..schedule.values import Value
from ..support.errors import ScheduleError
from ..transforms.context import TransformContext
from ..transforms.foreign.declarations import Declarations, times_named
from ..transforms.foreign.meanings import give_meanings
from ..transforms.instrumenting.transfer_model import declare_model
from .scheduling import read_schedule, run_statements


def lower_foreign_ops(context: TransformContext) -> None:
    if not op_models.has_added():
        return
    kinds = set(map(transfers.kind, ops.walk(context.module)))
    late = context.request.is_instrumented and context.request.checking == "as scheduled"
    if late := late and not kinds.isdisjoint(transfers.WHOLE):
        declare_model(context)
    context.phase(give_meanings, context.tracker, context.module, late)


def unknown_names(module: ir.Operation) -> set[str]:
    """The ops and functions that may yet be given a meaning."""
    lacking = (op for op in ops.walk(module) if op_models.with_meaning(op) is None)
    return {op_models.name_of(op) for op in lacking if op_models.is_foreign(op)}


def declarations_of(context: TransformContext) -> tuple[OpModel, ...]:
    """Runs the context's schedule until each foreign op has a meaning, or to its end."""
    program, evaluator = read_schedule(context), _UntilDeclared(context)
    try:
        evaluator.stop_if_done()
        run_statements(evaluator, program)
        evaluator.stop_if_done()
        bufferize.implementation(context)  # `tensorize` declares only then
    except CutShort:
        pass
    except ScheduleError:  # when tuning, the defaults need not apply
        undeclared = (op for op in ops.walk(context.module) if op_models.is_unknown(op))
        if any(op.name != "func.call" for op in undeclared):
            raise
    return tuple(context.state(Declarations).models.values())


class _UntilDeclared(Evaluator):
    def __init__(self, context: TransformContext) -> None:
        super().__init__(context)
        # A function that the schedule does not name is simply called.
        self.wanted = {
            name
            for name in unknown_names(context.module)
            if name[0] != "@" or context.request.may_resume or times_named(context, name)
        }

    def stop_if_done(self) -> None:
        models = self.context.state(Declarations).models
        if all(name in models and models[name].like for name in self.wanted):
            raise CutShort

    def call_builtin(self, statement: Statement, arguments: list[tuple[str, Value]]) -> Value:
        self.stop_if_done()
        is_print = statement.signature.name == "print"  # the scheduled build shows that
        return None if is_print else super().call_builtin(statement, arguments)
