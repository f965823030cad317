"""Makes a CPU program of a run of the entry's ops that `on_host` marked."""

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
from .nests import acts
from .operands import Operands, dtype_of

_NAME = "transform_interp_host"


def host_run(siblings: list[ir.Operation], first: int) -> list[ir.Operation]:
    """The marked ops from `first` on. A copy between two of them stays on the host as well."""
    last = first
    for position, op in enumerate(siblings[first:], first):
        if marks.HOST in op.attributes:
            last = position
        elif acts(op) and op.name != "linalg.copy":
            break
    return siblings[first : last + 1]


def own_allocations(run: list[ir.Operation]) -> list[ir.Operation]:
    """Those that nothing outside the run uses."""

    def is_own(op: ir.Operation) -> bool:
        users = (user for view in effects.views_of(op.result) for user in ops.users(view))
        return all(
            user.name == "memref.dealloc" or ops.ancestor_in(op.block, user) in run
            for user in users
        )

    return [op for op in run if op.name in ops.ALLOCATIONS and is_own(op)]


def host_program(
    operands: Operands, run: list[ir.Operation], compile_: Callable[[Build], Program]
) -> tuple[Program, tuple[Parameter, ...]]:
    context, own = operands.context, own_allocations(run)
    frees = (op for op in run if op.name == "memref.dealloc")
    moved = {op for op in run if acts(op)} | {
        op for op in frees if ops.producer(op.operands[0]) in own
    }
    given, pending = (
        dict[ir.Value, None](),
        [value for op in sorted(moved, key=ops.SOURCE_ORDER) for value in ops.captured(op)],
    )
    for value in pending:
        op = ops.producer(value)
        if op is None or (op.name in ops.ALLOCATIONS and op not in own):
            given[value] = None
        elif op not in moved:
            if acts(op):
                _check_unchanged(operands, op, run[0])
            moved.add(op)
            pending += ops.captured(op)
    module = ir.Module.create()
    with ir.InsertionPoint(module.body), run[0].location:
        function = func.FuncOp(_NAME, ([value.type for value in given], []))
        with ir.InsertionPoint(function.add_entry_block()):
            clone_ops(
                Tracker(), sorted(moved, key=ops.SOURCE_ORDER), dict(zip(given, function.arguments))
            )
            func.ReturnOp([])
        for symbol in needed_symbols(function.operation, context.module):
            _claim_if_mutable(operands, symbol)
            symbol.clone()
    bytecode = io.BytesIO()
    module.operation.write_bytecode(bytecode)
    kernel = replace(context.source, bytecode=bytecode.getvalue())
    whole = context.request
    request = Build(
        kernel,
        None,
        {},
        _NAME,
        whole.host,
        "code",
        CPU,
        whole.plugins,
        whole.dump_folder,
        cpu=whole.cpu,
    )
    program = compile_(request)
    assert program.code is not None
    written = program.code.convention.written
    return program, tuple(
        _parameter(operands, value, n in written, run[0]) for n, value in enumerate(given)
    )


def _claim_if_mutable(operands: Operands, symbol: ir.Operation) -> None:
    """Each program gets its own copy of a global, so only one may use a mutable one."""
    if symbol.name == "memref.global" and "constant" not in symbol.attributes:
        if symbol in operands.hosted_globals:
            cause = "separate runs of ops on the host cannot share a mutable global"
            raise Refusal(cause, fix="pass it as a memref argument", op=symbol)
        operands.hosted_globals.add(symbol)


def _check_unchanged(operands: Operands, read: ir.Operation, user: ir.Operation) -> None:
    touched = effects.without_assertions(effects.accesses(read))
    between = ops.between(read, ops.ancestor_in(read.block, user))[:-1]
    since = effects.without_assertions([a for op in between for a in effects.accesses(op)])
    if any(a.writes for a in touched) or operands.context.aliasing().first_conflict(touched, since):
        raise Refusal(
            "ops on the host cannot take this op's result", fix="pass it on in a buffer", op=read
        )


def _parameter(operands: Operands, value: ir.Value, written: bool, op: ir.Operation) -> Parameter:
    if ops.is_memref(value):
        number = operands.number_of(value)
        return Parameter(operands.buffers[number].dtype, number, written)
    if value in operands.arguments:
        return Parameter(dtype_of(value.type, op), argument=operands.arguments.index(value))
    return Parameter(
        "int64", term=operands.term(operands.reader.size(value), op, "a loop's counter")
    )
