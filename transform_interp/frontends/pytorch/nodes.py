"""What the planner needs to know of each node of a graph of ATen ops."""

import operator
import re
from typing import Any

import torch
from torch.fx import Node
from torch.fx.experimental.symbolic_shapes import free_unbacked_symbols
from torch.utils._pytree import tree_leaves

aten = torch.ops.aten
DTYPES = {
    getattr(torch, name): name
    for name in (
        *("bool", "uint8", "int8", "int16", "int32", "int64"),
        *("bfloat16", "float16", "float32", "float64"),
    )
}
CONSTANT = "transform_interp.constant"  # the key that marks a weight in a node's `meta`
SYMBOLIC = (torch.SymInt, torch.SymFloat, torch.SymBool)
_SIZE_ARITHMETIC = (aten.sym_size.int, operator.add, operator.sub, operator.mul, operator.floordiv)
# These see how elements are stored, which a tensor in MLIR does not say.
_READ_MEMORY = (aten.as_strided, aten.as_strided_scatter, aten.as_strided_copy)
_MOVES = (
    *(aten.clone.default, aten.cat.default, aten.copy.default, aten._to_copy.default),
    *(aten.embedding.default, aten.gather.default, aten.index.Tensor, aten.index_select.default),
    torch.ops.prims.convert_element_type.default,
)
_REDUCTIONS = (
    *(aten.sum, aten.prod, aten.cumsum, aten.cumprod, aten.linalg_vector_norm, aten.avg_pool2d),
    *(aten.amax, aten.amin, aten.max, aten.min, aten.argmax, aten.argmin),
)
_FILLS = (
    *(aten.full_like, aten.ones_like, aten.zeros_like, aten.fill, aten.zero),
    *(aten.new_full, aten.new_ones, aten.new_zeros),
)
_WRONG_ON_BOOL = (aten.clamp, aten.clamp_min, aten.clamp_max, aten.add)
_POOLS = (aten.max_pool2d_with_indices, aten.max_pool3d_with_indices)
_MISCOMPILED = {
    aten.logcumsumexp: "torch-mlir's would overflow",
    aten.adaptive_max_pool2d: "torch-mlir's would pass over a NaN",
    aten.adaptive_max_pool3d: "torch-mlir's would pass over a NaN",
}
_FRAME = re.compile(r'File "([^"]+)", line (\d+)')


def value(node: Node) -> Any:
    return node.meta.get("val")


def tensors(node: Node) -> list[torch.Tensor]:
    return [leaf for leaf in tree_leaves(value(node)) if isinstance(leaf, torch.Tensor)]


def is_aten(node: Node) -> bool:
    return isinstance(node.target, torch._ops.OpOverload)


def is_item(node: Node) -> bool:
    """Whether it picks one result of an op that has several."""
    return node.target is operator.getitem


def is_view(node: Node) -> bool:
    if is_item(node):
        return is_view(node.all_input_nodes[0])
    return getattr(node.target, "is_view", False)


def is_fill(node: Node) -> bool:
    """Whether it makes a tensor whose elements come from numbers alone."""
    is_from_nothing = not any(map(tensors, node.all_input_nodes))
    is_like = getattr(node.target, "overloadpacket", None) in _FILLS
    return isinstance(value(node), torch.Tensor) and (is_from_nothing or is_like)


def is_size(node: Node) -> bool:
    """Whether it is arithmetic on sizes that torch-mlir follows."""
    values = [value(node), *(value(a) if isinstance(a, Node) else a for a in node.args)]
    is_integer = all(isinstance(each, torch.SymInt | int | torch.Tensor) for each in values)
    return node.target in _SIZE_ARITHMETIC and is_integer and not free_unbacked_symbols(values)


def is_bookkeeping(node: Node) -> bool:
    """Whether it is no work for a kernel: a number, a check, or the update of an input."""
    return node.op != "call_function" or node.target is aten.copy_.default or not tensors(node)


def obstacle(node: Node) -> str | None:
    """Why the op cannot be compiled, if that is known without trying."""
    target: Any = node.target
    if not is_aten(node) or target.namespace not in ("aten", "prims"):
        return "it is not an ATen op"
    if torch.Tag.nondeterministic_seeded in target.tags:
        return "it draws from PyTorch's random numbers"
    if target._schema.is_mutable:
        return "it writes to its operand"
    if target.overloadpacket in _READ_MEMORY or target is aten.view.dtype:
        return "it depends on how its operand is stored"
    around = [node, *node.all_input_nodes]
    for tensor in (tensor for each in around for tensor in tensors(each)):
        if tensor.device.type != "cpu" or tensor.layout != torch.strided:
            return "its tensors are not dense ones on the CPU"
        if tensor.dtype not in DTYPES:
            return f"{tensor.dtype} is not supported"
    types = {tensor.dtype for each in node.all_input_nodes for tensor in tensors(each)}
    if torch.uint8 in types and not (is_view(node) or target in _MOVES or wider_types(node)):
        return "torch-mlir would take its unsigned integers for signed"
    if target in (aten.index.Tensor, aten.index_put.default):
        masks = [n for n in node.args[1] if n and value(n).dtype in (torch.bool, torch.uint8)]
        if masks:
            return "it selects by a mask"
    adds = target is aten.scatter_add.default or (
        target is aten.index_put.default and any(node.args[3:])
    )
    if adds and value(node).dtype == torch.bool:
        return "torch-mlir would make True + True false"
    if target.overloadpacket in _MISCOMPILED:
        return _MISCOMPILED[target.overloadpacket]
    if target.overloadpacket in _POOLS and any(user.args[1] == 1 for user in node.users):
        return "torch-mlir's index would pass over a NaN"
    if any(free_unbacked_symbols(tensors(each)) for each in around):
        return "its sizes depend on data"
    return None


def wider_types(node: Node) -> dict[Any, Any]:
    """The types in which the op must compute, by those of its tensors.

    PyTorch computes and sums 16-bit floats in f32. torch-mlir mostly takes a uint8 for signed,
    and a bool for a signed integer of one bit.
    """
    target: Any = node.target
    if not is_aten(node) or target in _MOVES:
        return {}
    if torch.Tag.pointwise not in target.tags and target.overloadpacket not in _REDUCTIONS:
        return {}
    if target.overloadpacket in _WRONG_ON_BOOL and tensors(node)[0].dtype == torch.bool:
        return {torch.bool: torch.int32}
    if tensors(node)[0].dtype == torch.bool:  # a comparison rounds a number to the tensor's type
        return {torch.uint8: torch.int32}
    return {torch.uint8: torch.int32, torch.float16: torch.float32, torch.bfloat16: torch.float32}


def signature(node: Node) -> str:
    """The same for two nodes of which either both can be compiled, or neither."""

    def described(operand: Node) -> object:
        return [(tensor.dtype, tensor.shape) for tensor in tensors(operand)]

    used = [user.args[1] for user in node.users if is_item(user)]
    return repr((node.target, torch.fx.map_arg((node.args, node.kwargs), described), used))


def op_name(node: Node) -> str:
    """For example "aten.sort"."""
    target: Any = node.target
    return str(target.overloadpacket) if is_aten(node) else getattr(target, "__name__", str(target))


def module_path(node: Node) -> str:
    """For example "encoder.layer.0.output", or nothing outside any submodule."""
    paths = [path for path, _ in (node.meta.get("nn_module_stack") or {}).values()]
    path = re.sub(r"\._modules\b|^L\['\w+'\]", "", paths[-1] if paths else "")
    return ".".join(re.findall(r"\w+", path))


def source_line(node: Node) -> tuple[str, int] | None:
    """The innermost line of Python that led to the op, outside PyTorch if there is one."""
    frames = [(file, int(line)) for file, line in _FRAME.findall(node.stack_trace or "")]
    outside = [frame for frame in frames if not frame[0].startswith(f"{torch.__path__[0]}/")]
    return (outside or frames)[-1] if frames else None


def memory_order(node: Node) -> tuple[int, ...] | None:
    """A tensor's axes from the largest stride to the smallest; None for a number."""
    tensor = value(node)
    if not isinstance(tensor, torch.Tensor):
        return None
    strides = [_typical(stride) for stride in tensor.stride()]
    moving = [n for n, size in enumerate(tensor.shape) if _typical(size) > 1 and strides[n]]
    ordered = iter(sorted(moving, key=lambda axis: -strides[axis]))
    return tuple(next(ordered) if axis in moving else axis for axis in range(tensor.dim()))


def _typical(size: Any) -> int:
    """The value in the call that was traced. Comparing the symbol itself would add a guard."""
    return size if isinstance(size, int) else size.node.hint or 0
