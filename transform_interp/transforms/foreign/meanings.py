"""Replaces each op that is `like` an upstream op by that op, so that code can be generated.

    "npu.conv"(%x, %w, %y) {strides = ...}  ->  linalg.conv_1d {strides = ...} ins(%x, %w) outs(%y)

A schedule never sees the upstream op, or it could tile and fold what the user's back end expects
to find as it was. The foreign op's attributes and properties serve as the upstream op's.
"""

import re
from collections.abc import Sequence

from mlir import ir
from mlir.dialects import func, linalg

from ...ir import likes, op_models, ops, places, transfers
from ...ir.handles import Tracker
from ...ir.structured import Structured
from ...program.op_model import OpModel
from ...support.errors import Refusal, printable
from ..buffers.lifetime import place_deallocations
from ..rewriting import build, generics
from . import spelling, starts
from .spelling import Attributes

# The attributes that take part in what a named linalg op computes, by where its syntax has them.
_BEFORE, _IN_BRACES = ("kind", "indexing_maps"), ("strides", "dilations", "cast")
_AFTER = ("permutation", "dimensions")
DEFINING_ATTRIBUTES = (*_BEFORE, *_IN_BRACES, *_AFTER)


def give_meanings(tracker: Tracker, module: ir.Operation, late: bool = False) -> None:
    """With `late`, a copy that has a wait completes there, through the DMA model of `check`."""
    everything = ops.walk(module) if op_models.has_added() else []
    found = {op: model for op in everything if (model := op_models.with_meaning(op))}
    is_counted = any(transfers.kind(op) == likes.START for op in everything)
    kinds = {op: transfers.kind(op) for op in found}
    starts.tokens_to_indices(tracker, module, [op for op in found if found[op].asynchronous])
    made = []
    for op, model in found.items():
        with ir.InsertionPoint(op), op.location:
            if model.like == likes.WAIT and not (is_counted and kinds[op] == likes.WAIT):
                starts.emit_wait(op, late)
                tracker.erase(op)
                continue
            is_whole = kinds[op] == transfers.WHOLE_START
            if is_whole and starts.emit_start(op, model, late):
                tracker.erase(op)
                continue
            operands = likes.data_operands(model, op)
            new = emit_meaning(model, op, operands, [] if is_whole else list(op.results.types))
            made.append(new)
            tracker.supersede(op, new)
    if any(model.definition for model in found.values()):  # its body may hold foreign ops
        give_meanings(tracker, module, late)
    elif everything:
        _drop_unused_functions(tracker, module)
    if allocations := [op for op in made if op.name == "memref.alloc"]:
        place_deallocations(module, allocations)  # the user's own back end may need none


def _drop_unused_functions(tracker: Tracker, module: ir.Operation) -> None:
    """The caller would be asked for each function that has a model and is still declared."""
    everything = ops.walk(module)
    in_use = set(map(ops.referenced_function, everything))
    for op in [op for op in everything if op.name == "func.func" and not ops.has_body(op)]:
        if op_models.has_function(name := ops.symbol_name(op)) and name not in in_use:
            tracker.erase(op)


def why_unlike(model: OpModel, op: ir.Operation) -> str:
    """What the upstream op's verifier has against the operands and results of `op`, or ""."""
    if model.like in (None, likes.WAIT):
        return ""
    types = [value.type for value in likes.data_operands(model, op)]
    results = [] if model.asynchronous else list(op.results.types)
    scratch = ir.Module.create()
    with ir.InsertionPoint(scratch.body):
        block = func.FuncOp("f", (types, [])).add_entry_block()
    try:
        with ir.InsertionPoint(block):
            new = emit_meaning(model, op, list(block.arguments), results)
            func.ReturnOp([])
        if model.definition is None:  # that was valid, but may call the kernel's functions
            scratch.operation.verify()
    except ir.MLIRError as error:
        return printable(error.error_diagnostics[0].message)[:600]
    except Refusal as refusal:
        return refusal.cause
    given = list(new.results.types)
    return "" if given == results else f"that returns ({spelling.types_text(given)})"


def emit_meaning(
    model: OpModel, op: ir.Operation, operands: list[ir.Value], results: list[ir.Type]
) -> ir.Operation:
    like = model.like or ""
    attributes = spelling.entries(spelling.properties_of(op)) | spelling.attributes_of(op)
    attributes.pop("callee", None)
    added = getattr(attributes.pop(op_models.DESTINATIONS, None), "value", 0)
    if model.definition is not None:
        new = _from_definition(model.definition, operands)
    elif likes.is_named_linalg(like) or (like == likes.COPY and results):
        new = named_op(like.replace(likes.COPY, "linalg.copy"), operands, attributes)
    elif like.startswith(likes.ELEMENTWISE) and added:
        new = _for_each_element(like, operands[:-added], operands[-added:], attributes)
    else:
        if like in ops.ALLOCATIONS:
            attributes["operandSegmentSizes"] = ir.DenseI32ArrayAttr.get([len(operands), 0])
        elif like in ("memref.subview", "memref.reinterpret_cast") and len(results) == 1:
            attributes = dict(_as_slice(operands, results[0], attributes))
        new = ir.Operation.create(like, results, operands, attributes).operation
    for key in (key for key in attributes if key.startswith("transform_interp.")):
        new.attributes[key] = attributes[key]
    return new


def _as_slice(operands: list[ir.Value], result: ir.Type, given: Attributes) -> Attributes:
    """Without upstream's attributes, the operands are the leading offsets, and then the result's
    dynamic sizes. A result of lower rank drops the leading axes."""
    if not (operands and ops.is_ranked(operands[0]) and isinstance(result, ir.MemRefType)):
        return given
    rank, dynamic = operands[0].type.rank, build.DYNAMIC
    count = len(operands) - 1 - result.shape.count(dynamic)
    offsets, sizes = [dynamic] * count + [0] * (rank - count), [1] * (rank - result.rank)
    usual = {"offsets": offsets, "sizes": sizes + result.shape, "strides": [1] * rank}
    lists = {f"static_{key}": ir.DenseI64ArrayAttr.get(value) for key, value in usual.items()}
    lists |= {k: given[k] for k in lists if isinstance(given.get(k), ir.DenseI64ArrayAttr)}
    counts = [1, *(list(each).count(dynamic) for each in lists.values())]
    return {**given, **lists, "operandSegmentSizes": ir.DenseI32ArrayAttr.get(counts)}


def named_op(name: str, operands: list[ir.Value], attributes: Attributes) -> ir.Operation:
    """The parser reports operands that do not fit, where the builder of the body would abort."""
    if len(operands) < 2 or not ops.is_ranked(operands[-1]):
        raise Refusal(f"{name} takes its inputs, and then an output")
    before, braced, after = (
        [f"{key} = {_spelled(key, attributes[key])}" for key in keys if key in attributes]
        for keys in (_BEFORE, _IN_BRACES, _AFTER)
    )
    *inputs, output = (value.type for value in operands)
    text = f"{name} {' '.join(before)} " + (f"{{{', '.join(braced)}}}" if braced else "")
    text += f" ins({spelling.names(len(inputs))} : {spelling.types_text(inputs)})"
    text += f" outs(%a{len(inputs)} : {output}) {' '.join(after)}"
    returns = ops.is_tensor(operands[-1]) and not after  # those with an `_AFTER` imply the type
    return spelling.parsed(f"{text} -> {output}" if returns else text, operands)


def _spelled(key: str, attribute: ir.Attribute) -> str:
    if key == "kind":  # it may have been spelled for an older MLIR
        return re.sub(r"\b(?:un|bin|tern)ary_fn<", "elementwise_kind<", str(attribute))
    is_list = key in _AFTER and isinstance(attribute, ir.DenseI64ArrayAttr)
    return str(list(attribute) if is_list else attribute)


def _for_each_element(
    name: str, inputs: list[ir.Value], outputs: list[ir.Value], attributes: Attributes
) -> ir.Operation:
    operands, rank = [*inputs, *outputs], outputs[0].type.rank
    maps = [generics.projection(rank, range(rank * ops.is_ranked(value))) for value in operands]
    generic = generics.without_body(inputs, outputs, maps)
    types = [v.type.element_type if ops.is_ranked(v) else v.type for v in operands]
    block = generic.regions[0].blocks.append(*types)
    with ir.InsertionPoint(block):
        scalars = list(block.arguments)[: len(inputs)]
        linalg.YieldOp(ir.Operation.create(name, types[len(inputs) :], scalars, attributes).results)
    return generic


def definition_of(op: ir.Operation, captured: Sequence[ir.Value]) -> str:
    """A function that does what the linalg op does, to operands of any sizes and layouts.

    It takes the op's operands and then `captured`. Any other value from outside is a constant.
    """
    values = [*op.operands, *captured]
    scratch = ir.Module.create()
    with ir.InsertionPoint(scratch.body):
        function = func.FuncOp(
            "transform_interp.meaning", ([_general(value) for value in values], [])
        )
    with ir.InsertionPoint(function.add_entry_block()):
        arguments, copy = list(function.arguments), Structured(op.clone().operation)
        new = generics.rebuilt(Tracker(), copy, arguments[: len(op.operands)], copy.maps)
        copy.op.erase()
        func.ReturnOp([])
    for key in set(new.attributes) - {"indexing_maps", "iterator_types", "operandSegmentSizes"}:
        del new.attributes[key]
    mapping = dict(zip(captured, arguments[len(op.operands) :]))
    with ir.InsertionPoint.at_block_begin(ops.body(new)):
        for value in (v for v in ops.captured(new) if v not in (*arguments, *captured)):
            (mapping[value],) = build.clone(ops.producer(value), {})
    build.remap(new, mapping)
    callees = {ops.callee_of(inner) for inner in ops.walk(op) if inner.name == "func.call"}
    with ir.InsertionPoint(scratch.body):  # the text must be valid by itself
        for callee in sorted(callees, key=ops.symbol_name):
            type_ = callee.attributes["function_type"].value
            func.FuncOp(ops.symbol_name(callee), type_, visibility="private")
    return scratch.operation.get_asm(use_local_scope=True, assume_verified=True)


def _general(value: ir.Value) -> ir.Type:
    if not ops.is_ranked(value):
        return value.type
    return ir.MemRefType.get([build.DYNAMIC] * value.type.rank, value.type.element_type)


def _from_definition(definition: str, operands: list[ir.Value]) -> ir.Operation:
    module = ir.Module.parse(definition)
    block = ops.body(ops.children(module.body)[0])
    if list(map(_general, operands)) != list(block.arguments.types):
        raise Refusal(f"that takes ({spelling.types_text(block.arguments.types)})")
    old = Structured(ops.children(block)[0])
    new = generics.rebuilt(Tracker(), old, operands[: len(old.maps)], old.maps)
    build.remap(new, dict(zip(block.arguments, operands)))
    spelling.relocate(new)
    return new


def guard_later(model: OpModel, op: ir.Operation) -> None:
    """The kernel's sizes were read without the op's meaning, so nothing has proven them."""
    if model.like is not None and any(map(likes.is_shaped, op.operands)):
        places.mark_unproven(op)
