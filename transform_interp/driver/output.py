"""Hands a module back to the user: its text, and what its callers must guarantee."""

import json
import re
from dataclasses import replace

from ..ir import places, symbols
from ..program.interface import Program
from ..transforms.context import TransformContext
from ..transforms.rewriting.modules import separate_outlined
from ..transforms.rewriting.portability import Printer
from ..transforms.scope import Scope
from .disjointness import disjoint_pairs


def with_text(context: TransformContext, program: Program) -> Program:
    """`program` with its `ir`. For `apply`, also with the locations and the assumptions."""
    request, copy = context.request, context.module.clone(False).operation
    others = context.state(Scope).outside.put_back(copy, copying=True)
    if request.module is not None and not request.until:
        program = replace(program, disjoint=disjoint_pairs(context, copy, others))
    for module in () if request.until else symbols.modules(copy):  # or upstream could not bufferize
        separate_outlined(module)
    printer = Printer(copy, context.source, request.options.mlir_version)
    program = replace(program, ir=printer.text())
    if request.module is None:
        return program
    if not request.until:
        places.drop_marks(copy)
    return replace(program, located_ir=_with_file_name(printer.text(locations=True), context))


def _with_file_name(text: str, context: TransformContext) -> str:
    """MLIR calls the text that it parses "-". So did the user's, if their locations have that."""
    if context.source.bytecode or '"-":' in context.source.text:
        return text
    name = json.dumps(context.source.name, ensure_ascii=False)
    return re.sub(r'(?<!\\)"-"(?=:\d+:\d)', lambda _: name, text)
