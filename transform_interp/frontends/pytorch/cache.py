"""Keeps exported graphs in the disk cache, so that a second process need not export them."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import metadata
from typing import Any, TypeVar

import torch
from torch.fx import GraphModule, Node

from ...tools.jit import disk

Value = TypeVar("Value")
_KNOWN_MODULES = ("torch", "operator", "_operator", "math", "builtins")


def load(key: object) -> Any:
    return disk.load((key, _versions()), disk.default_folder())


def store(key: object, value: object) -> None:
    disk.store((key, _versions()), value, disk.default_folder())


def remembered(key: object, compute: Callable[[], Value]) -> Value:
    if (value := load(key)) is None:
        store(key, value := compute())
    return value


@cache
def _versions() -> tuple[str, ...]:
    return str(torch.__version__), torch.version.git_version, metadata.version("torch-mlir")


def key_of(module: GraphModule, inputs: Sequence[Any]) -> object | None:
    """All that tracing Dynamo's graph depends on; or None if that cannot be told.

    Tracing with symbolic sizes also adds guards, which a stored plan would not.
    """
    graph = module.graph
    placeholders = graph.find_nodes(op="placeholder")
    examples = [node.meta.get("example_value") for node in placeholders]
    if not all(map(_is_known, graph.nodes)) or not all(map(_is_plain, inputs, examples)):
        return None
    storages: dict[int, int] = {}
    described = [
        (
            (type(x), x.dtype, x.device, x.shape, x.stride(), x.storage_offset()),
            (x.requires_grad, x.is_neg(), x.is_conj()),
            storages.setdefault(x.untyped_storage().data_ptr(), len(storages)),
            node.meta.get("tensor_dict", {}).get("_dynamo_static_input_type"),
        )
        for x, node in zip(inputs, placeholders)
    ]
    places = [(node.stack_trace, _modules(node)) for node in graph.nodes]
    modes = torch.is_grad_enabled(), torch.is_inference_mode_enabled(), torch.get_default_dtype()
    return "plan", module.code, described, places, modes


def _modules(node: Node) -> list[str]:
    return [path for path, _ in (node.meta.get("nn_module_stack") or {}).values()]


def _is_known(node: Node) -> bool:
    """Whether its name says what it does. A user's function or op may have been edited since."""
    if node.op != "call_function":
        return node.op in ("placeholder", "call_method", "output")
    module = getattr(node.target, "__module__", None) or ""
    is_op = module.startswith(("torch._ops", "torch.ops"))
    return module.endswith(".aten") if is_op else module.partition(".")[0] in _KNOWN_MODULES


def _is_plain(given: Any, example: Any) -> bool:
    if type(given) not in (torch.Tensor, torch.nn.Parameter) or given.layout != torch.strided:
        return False
    return isinstance(example, torch.Tensor) and not example._has_symbolic_sizes_strides
