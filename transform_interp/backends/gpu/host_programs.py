"""Compiles consecutive ops that `on_host` marked (a "run") into a CPU program."""

import io
from collections.abc import Callable
from dataclasses import replace

from mlir import ir
from mlir.dialects import func

from ...analysis import effects
from ...ir import marks, ops
from ...ir.handles import Tracker
from ...program.device_plan import Parameter
from ...program.interface import Program
from ...program.request import Build
from ...program.targets import CPU
from ...support.errors import Refusal
from ...transforms.rewriting.loops import clone_ops
from ...transforms.rewriting.modules import needed_symbols
from .nests import has_effects
from .operands import Operands, dtype_of

_NAME = "transform_interp_host"


def host_run(siblings: list[ir.Operation], first: int) -> list[ir.Operation]:
    """The run of marked ops that starts at `first`, including any copies between them."""
    last = first
    for position, op in enumerate(siblings[first:], first):
        if marks.HOST in op.attributes:
            last = position
        elif has_effects(op) and op.name != "linalg.copy":
            break
    return siblings[first : last + 1]


def local_allocations(run: list[ir.Operation]) -> list[ir.Operation]:
    """The run's allocations that nothing outside the run uses."""

    def is_local(op: ir.Operation) -> bool:
        users = (user for view in effects.views_of(op.result) for user in ops.users(view))
        return all(u.name == "memref.dealloc" or ops.ancestor_in(op.block, u) in run for u in users)

    return [op for op in run if op.name in ops.ALLOCATIONS and is_local(op)]


def host_program(
    operands: Operands, run: list[ir.Operation], compile_: Callable[[Build], Program]
) -> tuple[Program, tuple[Parameter, ...]]:
    context, local = operands.context, local_allocations(run)
    frees = (op for op in run if op.name == "memref.dealloc")
    moved = {op for op in run if has_effects(op)}
    moved |= {op for op in frees if ops.producer(op.operands[0]) in local}
    inputs: dict[ir.Value, None] = {}  # the program's arguments, as an ordered set
    pending = [value for op in sorted(moved, key=ops.SOURCE_ORDER) for value in ops.captured(op)]
    for value in pending:
        op = ops.producer(value)
        if op is None or (op.name in ops.ALLOCATIONS and op not in local):
            inputs[value] = None
        elif op not in moved:
            if has_effects(op):
                between = ops.between(op, ops.ancestor_in(op.block, run[0]))[:-1]
                since = [access for other in between for access in effects.accesses(other)]
                operands.check_repeatable(op, since, "ops on the host")
            moved.add(op)
            pending += ops.captured(op)
    module = ir.Module.create()
    with ir.InsertionPoint(module.body), run[0].location:
        function = func.FuncOp(_NAME, ([value.type for value in inputs], []))
        with ir.InsertionPoint(function.add_entry_block()):
            in_order = sorted(moved, key=ops.SOURCE_ORDER)
            clone_ops(Tracker(), in_order, dict(zip(inputs, function.arguments)))
            func.ReturnOp([])
        for symbol in needed_symbols(function.operation, context.module):
            _claim_if_mutable(operands, symbol)
            symbol.clone()
    bytecode = io.BytesIO()
    module.operation.write_bytecode(bytecode)
    kernel = replace(context.source, bytecode=bytecode.getvalue())
    outer = context.request
    request = Build(kernel, None, {}, _NAME, outer.host, "code", CPU, outer.plugins)
    program = compile_(replace(request, dump_folder=outer.dump_folder, cpu=outer.cpu))
    assert program.code is not None
    written = program.code.convention.written
    parameters = (_parameter(operands, v, n in written, run[0]) for n, v in enumerate(inputs))
    return program, tuple(parameters)


def _claim_if_mutable(operands: Operands, symbol: ir.Operation) -> None:
    """Each program gets its own copy of a global, so only one may use a mutable one."""
    if symbol.name == "memref.global" and "constant" not in symbol.attributes:
        if symbol in operands.hosted_globals:
            cause = "separate runs of ops on the host cannot share a mutable global"
            raise Refusal(cause, fix="pass it as a memref argument", op=symbol)
        operands.hosted_globals.add(symbol)


def _parameter(operands: Operands, value: ir.Value, written: bool, op: ir.Operation) -> Parameter:
    if ops.is_memref(value):
        number = operands.number_of(value)
        return Parameter(operands.buffers[number].dtype, number, written)
    if value in operands.arguments:
        return Parameter(dtype_of(value.type, op), argument=operands.arguments.index(value))
    term = operands.term(operands.reader.size(value), op, "a loop's counter")
    return Parameter("int64", term=term)
