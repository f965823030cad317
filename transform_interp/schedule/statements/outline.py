"""`outline` moves ops into a function in a separate module."""

import re

from mlir import ir

from ...analysis import effects
from ...analysis.interface import read_interface
from ...analysis.linear import destination
from ...analysis.windows import window_of
from ...ir import ops
from ...ir.handles import Handle
from ...language.kinds import Kind, Parameter
from ...runtime import native
from ...support.errors import Refusal
from ...transforms.buffers.bufferization import protect_arguments
from ...transforms.buffers.layout import Layout
from ...transforms.context import TransformContext
from ...transforms.pipelining.plan import InPipeline
from ...transforms.pipelining.ring import Ring
from ...transforms.rewriting.extraction import extract
from .declaration import statement

_NAME = Parameter("name", Kind.STRING, optional=True)


@statement("outline", Parameter("ops", Kind.HANDLE), _NAME, returns=Kind.OP)
def outline(context: TransformContext, ops: Handle, name: str = "outlined") -> Handle:
    """Moves ops into a function of their own, in a separate module, and returns the function.

    The function takes scalars and row-major arrays, in the order in which the ops first use them,
    and returns the values that are used afterwards. A slice with other strides is copied in, and
    copied back if it is written. Constants and empty tensors move with the ops, and a tile keeps
    the bounds on its sizes. Ops in different blocks get one function for each block, numbered as in
    `outlined_1`. It refuses if an op that stays behind has to run between the ops that move.

    `--outlined NAME` or `outlined=` compiles or [exports](embedding.md#one-part-of-a-kernel) the
    function alone.

    Handles: all follow their ops into the function.

    ```sched
    mm = match("linalg.matmul")
    product = outline(match("linalg.fill") + mm, name="product")
    rows = tile(mm, [8, 0, 0])
    require rows == match("scf.for", within=product)
    ```
    """
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise Refusal("'name' must be letters, digits and underscores, and not begin with a digit")
    if native.defines(native.support_libraries(), name):
        raise Refusal(f"'{name}' is a function of the C library", fix="choose another name")
    return context.tracker.handle(outline_functions(context, ops, name))


def outline_functions(context: TransformContext, handle: Handle, name: str) -> list[ir.Operation]:
    members, functions = handle.members(), []
    groups: dict[ir.Block, list[ir.Operation]] = {}
    for op in sorted(members, key=ops.SOURCE_ORDER):
        if not any(around in members for around in ops.ancestors(op)):
            _check_movable(context, op)
            groups.setdefault(op.block, []).append(op)
    for group in groups.values():
        symbols, number = ir.SymbolTable(ops.module_of(group[0])), 0
        while (unique := f"{name}_{number}" if number else name) in symbols:
            number += 1
        with context.building_for(group[0]):
            functions.append(extract(context, group, unique))
        if unique == context.request.outlined:
            _make_entry(context, functions[-1])
    return functions


def _check_movable(context: TransformContext, op: ir.Operation) -> None:
    is_terminator = ops.children(op.block)[-1] == op
    if is_terminator or op.parent.name.startswith(("builtin.module", "linalg.", "tensor.")):
        raise Refusal(f"{op.name} cannot leave its parent op", context.quote(op))
    tracker = context.tracker
    for base in (window_of(value).base for value in ops.captured(op) if ops.is_ranked(value)):
        maker = ops.producer(window_of(destination(base) or base).base)
        if maker is not None and tracker.fact(maker, Layout) is not None:
            cause = "the op uses a buffer that is stored with 'block' or 'order', not row-major"
            raise Refusal(cause, context.quote(op), fix="outline the loop at which it is staged")
    buffers = (effects.underlying(value) for value in ops.captured(op) if ops.is_memref(value))
    rings = (tracker.fact(maker, Ring) for maker in map(ops.producer, buffers) if maker)
    if any(rings) or any(tracker.fact(around, InPipeline) for around in ops.ancestors(op)):
        fix = f"write {context.call.name} before multibuffer and pipeline"
        raise Refusal(
            "the op uses a ring buffer, or is inside a pipelined loop", context.quote(op), fix=fix
        )


def _make_entry(context: TransformContext, function: ir.Operation) -> None:
    """Makes `function` the entry, whose callers are unknown. The old entry is erased later."""
    protect_arguments(context.entry)
    name = ops.symbol_name(function)
    copy = function.clone(ir.InsertionPoint.after(function)).operation  # for the old entry to call
    ir.SymbolTable.set_symbol_name(copy, f"{name}.unused")
    for other in ops.functions(context.module).values():
        ir.SymbolTable.replace_all_symbol_uses(name, f"{name}.unused", other)
    del function.attributes["sym_visibility"], function.attributes[ops.OUTLINED]
    context.entry = function
    context.interface = read_interface(function, context.source)
    # Earlier statements may have relied on its arguments being distinct buffers.
    count = len(context.interface.arguments)
    context.assumed_disjoint = {(name, a, b) for b in range(count) for a in range(b)}
