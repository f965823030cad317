"""The signatures that other code calls: out-parameters, and calls that were written for tensors.

A function's buffer results become trailing arguments, all of them or none:

    func.func @f(%x) -> memref<8xf32> {          func.func @f(%x, %out {bufferize.result}) {
      %new = memref.alloc()                ->      linalg.fill outs(%out)
      linalg.fill outs(%new)                       return
      return %new
"""

import math
from collections.abc import Sequence

from mlir import ir
from mlir.dialects import arith, bufferization, func, memref

from ...analysis import effects
from ...analysis.aliasing import Aliasing
from ...analysis.call_graph import CallGraph
from ...analysis.linear import sizes_of
from ...ir import ops, places
from ...ir.handles import Tracker
from ...ir.reshapes import MEMREF_RESHAPES
from ...support.errors import Refusal
from ..rewriting import build, regions
from . import views

OUT_PARAMETER = "bufferize.result"  # upstream's attribute for such an argument
_WHOLE_VIEWS = (*MEMREF_RESHAPES, "memref.cast")
_KEEP_RESULTS = "leave out out_params, or let the caller pass that buffer"


def is_writable(function: ir.Operation, number: int) -> bool:
    """Whether the user lets the function overwrite this tensor argument."""
    return getattr(argument_attribute(function, number, "bufferization.writable"), "value", False)


def argument_attribute(function: ir.Operation, number: int, key: str) -> ir.Attribute | None:
    attributes = function.attributes.get("arg_attrs")
    return attributes[number][key] if attributes and key in attributes[number] else None


def results_to_parameters(
    tracker: Tracker, module: ir.Operation, entries: Sequence[ir.Operation]
) -> None:
    """Converts every entry, and each other function whose calls can be converted with it."""
    references = [op for op in ops.walk(module) if ops.referenced_function(op) is not None]
    users_of: dict[str | None, list[ir.Operation]] = {}
    for op in references:
        if ops.module_of(op) == module:
            users_of.setdefault(ops.referenced_function(op), []).append(op)
    for function in CallGraph(module).order:
        results = function.attributes["function_type"].value.results
        if not any(isinstance(type_, ir.MemRefType | ir.UnrankedMemRefType) for type_ in results):
            continue
        name = ops.symbol_name(function)
        users = users_of.get(name, [])
        if (obstacle := _obstacle(function, users)) and function in entries:
            cause = f"the results of '{name}' cannot become out-parameters: {obstacle}"
            raise Refusal(cause, fix=_KEEP_RESULTS, op=users[0] if users else function)
        if not obstacle:
            _convert(tracker, function)
            for call in users:
                adapt_call(tracker, call, function)


def pass_in_results(tracker: Tracker, entry: ir.Operation, min_bytes: int) -> None:
    """Has the callers of each other function allocate its results, where that needs no copy and
    one has at least `min_bytes`. Their lifetimes are then known."""
    users_of: dict[str | None, list[ir.Operation]] = {}
    for op in ops.walk(entry.parent):
        users_of.setdefault(ops.referenced_function(op), []).append(op)
    for function in CallGraph(entry.parent).order:
        returns, users = _returns(function), users_of.get(ops.symbol_name(function))
        if function == entry or not users or len(returns) != 1 or places.is_unproven(returns[0]):
            continue
        buffers = [value for value in returns[0].operands if ops.is_memref(value)]
        if not all(replaceable_allocation(value, function) for value in buffers):
            continue
        types = [value.type for value in buffers]
        if not types or not all(map(ops.has_plain_layout, buffers)) or _obstacle(function, users):
            continue
        sizes = (math.prod(t.shape) * (ops.element_bytes(t.element_type) or 0) for t in types)
        if max(sizes) >= min_bytes and not any(ops.contains(function, call) for call in users):
            _convert(tracker, function)
            for call in users:
                adapt_call(tracker, call, function)


def _obstacle(function: ir.Operation, users: list[ir.Operation]) -> str:
    """Why the function and its calls cannot be converted, or ""."""
    returned = [[v for v in end.operands if ops.is_memref(v)] for end in _returns(function)]
    buffers = [value for values in returned for value in values]
    if not all(map(ops.is_ranked, buffers)):
        return "one has no rank"
    if not users:
        return ""
    if any(op.name == "func.constant" for op in users):
        return "the function's address is taken"
    if not all(value.type.has_static_shape for value in buffers):
        return "one has a dynamic size, which this call does not know"
    aliasing = Aliasing(function, set())
    for root in (root for value in buffers for root in aliasing.roots(value)):
        is_in_place = root.argument is not None and is_writable(function, root.argument)
        if root.allocation is None and not is_in_place:
            return "one may not be a new buffer, so this call would get a copy of it"
    if any(len(set(map(effects.underlying, values))) < len(values) for values in returned):
        return "two are the same buffer, so this call would get two copies of it"
    return ""


def _returns(function: ir.Operation) -> list[ir.Operation]:
    return [op for op in ops.terminators(function) if op.name == "func.return"]


def _convert(tracker: Tracker, function: ir.Operation) -> None:
    block, returns = ops.body(function), _returns(function)
    types, empty = function.attributes["function_type"].value.results, ir.DictAttr.get({})
    of_arguments = list(function.attributes.get("arg_attrs") or [empty] * len(block.arguments))
    of_results = list(function.attributes.get("res_attrs") or [empty] * len(types))
    kept = [n for n, type_ in enumerate(types) if not isinstance(type_, ir.MemRefType)]
    for number, type_ in enumerate(types):
        if number in kept:
            continue
        own = of_results[number]
        named = {own[n].name: own[n].attr for n in range(len(own))}
        of_arguments.append(ir.DictAttr.get({**named, OUT_PARAMETER: ir.UnitAttr.get()}))
        is_alone = len(returns) == 1 and type_.memory_space is None
        allocation = is_alone and replaceable_allocation(returns[0].operands[number], function)
        if allocation:
            with allocation.location:
                take_from_caller(allocation, type_, block)
            tracker.erase(allocation)
            continue
        plain = ir.MemRefType.get(type_.shape, type_.element_type, memory_space=type_.memory_space)
        buffer = block.add_argument(plain, function.location)
        for end in returns:
            memref.CopyOp(end.operands[number], buffer, ip=ir.InsertionPoint(end), loc=end.location)
    for end in returns:
        with ir.InsertionPoint(end), end.location:
            tracker.replace(end, [func.ReturnOp([end.operands[n] for n in kept]).operation])
    regions.set_signature(function, block.arguments.types, [types[n] for n in kept])
    function.attributes["arg_attrs"] = ir.ArrayAttr.get(of_arguments)
    if any(len(of_results[n]) for n in kept):
        function.attributes["res_attrs"] = ir.ArrayAttr.get([of_results[n] for n in kept])


def replaceable_allocation(result: ir.Value, function: ir.Operation) -> ir.Operation | None:
    """The allocation behind `result`, if a buffer from the caller can take its place."""
    while (view := ops.producer(result, *_WHOLE_VIEWS)) is not None:
        result = view.operands[0]
    allocation = ops.producer(result, "memref.alloc")
    if allocation is None or allocation.block != ops.body(function):
        return None
    freed = any(op.name == "memref.dealloc" for op in effects.buffer_users(result))
    plain = ops.has_plain_layout(result) and result.type.memory_space is None
    return allocation if plain and not freed else None


def take_from_caller(allocation: ir.Operation, result_type: ir.Type, block: ir.Block) -> None:
    """Replaces the uses of `allocation` by a new last argument of `block`."""
    plain_type = ir.MemRefType.get(result_type.shape, result_type.element_type)
    buffer = block.add_argument(plain_type, allocation.location)
    with ir.InsertionPoint(allocation):
        if plain_type != allocation.result.type:
            sizes = [build.index(size) for size in sizes_of(allocation.result)]
            strides = [build.constant(1)] * len(sizes)
            for axis in reversed(range(len(sizes) - 1)):
                strides[axis] = arith.muli(strides[axis + 1], sizes[axis + 1])
            buffer = build.reinterpret(allocation.result.type, buffer, 0, sizes, strides)
    allocation.result.replace_all_uses_with(buffer)


def adapt_call(tracker: Tracker, call: ir.Operation, callee: ir.Operation) -> None:
    """Makes a call fit its callee, which may have been bufferized or given out-parameters."""
    type_, operands = callee.attributes["function_type"].value, list(call.operands)
    if ([value.type for value in operands], list(call.results.types)) == (
        type_.inputs,
        type_.results,
    ):
        return
    with ir.InsertionPoint(call), call.location:
        # The writable ones go first. A tensor that is also passed to be read then gets a copy.
        for number in sorted(range(len(operands)), key=lambda n: not is_writable(callee, n)):
            value, wanted = operands[number], type_.inputs[number]
            if ops.is_tensor(value) and value.type != wanted:
                only_reads = ops.has_body(callee) and not is_writable(callee, number)
                operands[number] = bufferization.to_buffer(wanted, value, read_only=only_reads)
            elif value.type != wanted:
                operands[number] = _cast(value, wanted, call)
        outputs = [_output(wanted, call) for wanted in type_.inputs[len(operands) :]]
        new = regions.recreated(call, type_.results, operands + outputs)
        returned, written = iter(list(new.results)), iter(outputs)
        for result in call.results:
            is_shaped = ops.is_tensor(result) or ops.is_memref(result)
            value = next(written if outputs and is_shaped else returned)
            if ops.is_tensor(result) and not ops.is_tensor(value):
                value = bufferization.to_tensor(result.type, value, restrict=True, writable=True)
            result.replace_all_uses_with(_cast(value, result.type, call))
    tracker.replace(call, [new])


def _output(type_: ir.Type, call: ir.Operation) -> ir.Value:
    if not type_.has_static_shape:
        cause = f"the results of '{ops.callee_name(call)}' cannot become out-parameters: "
        cause += "one has a dynamic size, which this call does not know"
        raise Refusal(cause, fix=_KEEP_RESULTS, op=call)
    return build.allocate(type_.shape, type_.element_type, type_.memory_space).result


def _cast(value: ir.Value, type_: ir.Type, call: ir.Operation) -> ir.Value:
    if value.type == type_:
        return value
    if not (ops.is_ranked(value) and ops.is_strided(value) and ops.has_strides(type_)):
        cause = f"the schedule changed a type of '{ops.callee_name(call)}' that this call uses"
        raise Refusal(cause, fix="schedule the caller too, or use a strided layout", op=call)
    return views.converted(value, type_)
