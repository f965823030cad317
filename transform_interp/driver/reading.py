"""Reads and checks a request's schedule, in the schedule language or the transform dialect."""

from ..language import syntax
from ..language.scripts import is_mlir
from ..schedule import params
from ..schedule.script.interpreter import read_script
from ..transforms.context import TransformContext
from . import scheduling


def read_schedule(context: TransformContext) -> syntax.Block:
    source = context.request.schedule
    if source is None or not is_mlir(source):
        return scheduling.read_schedule(context)
    program = read_script(context, source)
    params.check_names(program, context.request.params, source)
    return program
