"""Turns the entry's arguments that a safetensors file gives into constants."""

import re

from mlir import ir
from mlir.dialects import arith, memref

from ...analysis.uses import Use, Uses
from ...ir import argument_specs, ops, places
from ...support.errors import KernelError, Refusal
from ...support.sources import Source
from ...support.weights.file import Tensor
from . import build, regions

NAME = "transform_interp.name"  # an argument's attribute, for a name that `%name` cannot spell


def bind_weights(entry: ir.Operation, source: Source) -> None:
    weights, block = source.weights, ops.body(entry)
    if weights is None or not weights.tensors:
        return
    count = len(block.arguments)
    attributes = list(entry.attributes.get("arg_attrs") or [ir.DictAttr.get({})] * count)
    for number in (n for n in weights.numbered if not 0 <= n < count):
        raise Refusal(f"there is no argument {number} to take a weight", op=entry)
    names: dict[int, str] = {}
    for number, (argument, own) in enumerate(zip(block.arguments, attributes)):
        stated = getattr(own[NAME], "value", None) if NAME in own else None
        name = weights.numbered.get(number) or stated or _spelled(argument, source)
        if name is not None and name in weights.tensors:
            names[number] = name
    if not names:
        example = next(iter(weights.tensors))
        cause = f"no argument is named after a tensor of {weights.origin}, such as '{example}'"
        fix = f"write %{example}, or give that argument's number and the tensor's name"
        raise Refusal(cause, fix=fix, op=entry)
    if any(ops.referenced_function(op) == ops.symbol_name(entry) for op in ops.walk(entry.parent)):
        raise Refusal("the entry cannot take weights, as the kernel itself calls it", op=entry)
    for number, name in reversed(names.items()):
        argument, tensor = block.arguments[number], weights.tensors[name]
        if problem := _mismatch(argument, tensor):
            cause = f"argument {number} cannot be '{name}' of {weights.origin}: {problem}"
            raise KernelError(f"{cause}\n{places.quote(entry, source)}")
        with ir.InsertionPoint.at_block_begin(block), argument.location:
            argument.replace_all_uses_with(build.cast(_constant(argument, tensor), argument.type))
        block.erase_argument(number)
    regions.set_signature(
        entry, block.arguments.types, entry.attributes["function_type"].value.results
    )
    kept = [own for number, own in enumerate(attributes) if number not in names]
    if any(map(len, kept)):
        entry.attributes["arg_attrs"] = ir.ArrayAttr.get(kept)


def _spelled(argument: ir.Value, source: Source) -> str | None:
    """The argument's name in the text, without the `%`."""
    place = places.place_of(argument.location, source)
    found = place and re.match(r"%([\w$.-]+)", place.text[place.column - 1 :])
    return found[1] if found else None


def _mismatch(argument: ir.Value, tensor: Tensor) -> str:
    type_ = argument.type
    fits = ops.is_ranked(argument) and tensor.dtype in argument_specs.dtypes_of(type_.element_type)
    fits = fits and type_.rank == len(tensor.shape)
    if not fits or any(0 <= own != given for own, given in zip(type_.shape, tensor.shape)):
        return f"that is {tensor.dtype} of shape {tensor.shape}, and the argument is {type_}"
    if ops.is_memref(argument) and (not ops.has_plain_layout(argument) or type_.memory_space):
        return "it has a layout or a memory space"
    is_written = ops.is_memref(argument) and any(u == Use.WRITE for _, u in Uses().of(argument))
    return "the kernel writes it" if is_written else ""


def _constant(argument: ir.Value, tensor: Tensor) -> ir.Value:
    type_ = ir.RankedTensorType.get(tensor.shape, argument.type.element_type)
    contents = ir.Attribute.parse(f"dense_resource<{tensor.symbol}> : {type_}")
    if ops.is_tensor(argument):
        return arith.ConstantOp(type_, contents).result
    buffer, module = ir.MemRefType.get(type_.shape, type_.element_type), ops.scope(argument).parent
    with ir.InsertionPoint.at_block_begin(ops.body(module)):
        name = f"{tensor.symbol}_{ops.position(argument)}"
        memref.GlobalOp(
            name, buffer, sym_visibility="private", initial_value=contents, constant=True
        )
    return memref.get_global(buffer, name)
