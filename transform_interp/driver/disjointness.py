"""What the callers of a scheduled module must guarantee, as no code of ours checks their calls."""

from itertools import product

from mlir import ir

from ..analysis.aliasing import UNKNOWN, Aliasing, Assumed
from ..analysis.effects import Access
from ..ir import ops, symbols
from ..program.interface import THREAD_PREFIX, Disjoint
from ..support.errors import Refusal
from ..transforms.buffers.boundaries import OUT_PARAMETER, argument_attribute, is_writable
from ..transforms.context import TransformContext
from ..transforms.scope import Scope


def disjoint_pairs(
    context: TransformContext, module: ir.Operation, unseen: list[ir.Operation]
) -> Disjoint:
    """`unseen` has the functions of `module` that the schedule's proofs did not see."""
    functions, assumed = symbols.definitions(module), set(context.assumed_disjoint)
    calls = [op for other in unseen for op in ops.walk(other) if op.name == "func.call"]
    aliasing = Aliasing(next(iter(functions.values())), assumed, module=module)
    entries = symbols.entries(module)
    for function in entries:
        assumed |= _of_bufferization(context, function)
    resolver = symbols.Resolver()
    for call in calls:
        _check_call(context, call, symbols.qualified_name(resolver.callee(call)), aliasing)
    pairs: Disjoint = {symbols.qualified_name(function): [] for function in entries}
    for name, first, second in sorted(assumed, key=lambda a: (a[1], isinstance(a[2], str), a[2])):
        if name in pairs and not _is_constant(functions[name].parent, second):
            pairs[name].append((first, second))
    return {name: found for name, found in pairs.items() if THREAD_PREFIX not in name}


def _is_constant(module: ir.Operation, other: int | str) -> bool:
    """Nothing may write a constant global, so an argument that is written cannot be one."""
    symbol = symbols.Resolver()[module].get(other[1:]) if isinstance(other, str) else None
    return symbol is not None and "constant" in symbol.attributes


def _check_call(
    context: TransformContext, call: ir.Operation, name: str, aliasing: Aliasing
) -> None:
    """The proofs did not see this call. Its caller inherits their assumptions, or breaks one."""
    for function, first, second in context.assumed_disjoint:
        if function != name:
            continue
        if isinstance(second, str):
            overlaps = aliasing.may_be_global(call.operands[first], second[1:])
        elif all(
            ops.producer(call.operands[n], "bufferization.to_buffer") for n in (first, second)
        ):
            overlaps = False  # whoever bufferizes the caller copies a tensor that is written
        else:
            pair = [Access(call, call.operands[n], True, True) for n in (first, second)]
            is_known = all(UNKNOWN not in aliasing.roots(access.buffer) for access in pair)
            overlaps = aliasing.conflict(*pair) and is_known
        if overlaps:
            cause = (
                f"the schedule needs arguments {first} and {second} of '{name}' not to overlap, "
            )
            fix = "pass distinct buffers, or leave out the statement that reorders their accesses"
            raise Refusal(f"{cause}but in this call they may", fix=fix, op=call)


def _of_bufferization(context: TransformContext, function: ir.Operation) -> set[Assumed]:
    """A tensor keeps its value, so it may overlap nothing that is written. An out-parameter and a
    tensor that is updated in place may overlap nothing at all."""
    name = symbols.qualified_name(function)
    buffers = {n for n, value in enumerate(ops.body(function).arguments) if ops.is_memref(value)}
    tensors = buffers & set(context.state(Scope).tensor_arguments.get(name, ()))
    outputs = {n for n in buffers if argument_attribute(function, n, OUT_PARAMETER) is not None}
    may_change = {n for n in buffers if n not in tensors or is_writable(function, n)}
    written = Aliasing(function, set()).written_among(may_change if tensors else set())
    pairs = [*product(written, tensors), *product(outputs | (written & tensors), buffers)]
    return {(name, min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}
