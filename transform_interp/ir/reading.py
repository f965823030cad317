"""Parses a kernel and picks its entry function."""

import math

from mlir import ir

from ..language.scripts import holds_script
from ..support import limits
from ..support.errors import KernelError, suggestion
from ..support.sources import Source
from . import marks, ops, places, spaces


def _parse(source: Source) -> ir.Module:
    text = source.text
    if "memory_space" not in text:  # otherwise, bufferization would be the first to reject it
        try:
            return ir.Module.parse(source.bytecode or text)
        except ir.MLIRError as error:
            if "unsupported memory space" not in str(error):
                raise
    return ir.Module.parse(source.bytecode or spaces.quoted(text))


def parse_kernel(source: Source) -> ir.Module:
    try:
        module = _parse(source)
    except ir.MLIRError as error:
        raise KernelError(f"invalid MLIR: {places.diagnostics(error, source)}") from None
    depths: dict[ir.Operation, int] = {}
    for op in ops.walk(module.operation)[1:]:
        for type_ in op.results.types:
            limit = limits.KERNEL_VECTOR_ELEMENTS
            if isinstance(type_, ir.VectorType) and math.prod(type_.shape) > limit:
                cause = f"{type_} is over the limit of {limit:,} elements"
                raise KernelError(f"{cause}\n{places.quote(op, source)}")
        if len(op.regions):
            depths[op] = depths.get(op.parent, 0) + 1
            if depths[op] > limits.REGION_NESTING:
                cause = f"regions nest deeper than the limit of {limits.REGION_NESTING}"
                raise KernelError(f"{cause}\n{places.quote(op, source)}")
    return module


def embedded_scripts(module: ir.Operation) -> list[ir.Operation]:
    """The ops that make up a transform script, without any kernel that is in the same module."""
    found = []
    for op in ops.children(ops.body(module)):
        if op.name.startswith("transform."):
            found.append(op)
        elif op.name == "builtin.module" and (inner := embedded_scripts(op)):
            found += inner if ops.functions(op) else [op]
    return found


def choose_entry(module: ir.Operation, name: str | None, source: Source) -> ir.Operation:
    defined = {key: op for key, op in ops.functions(module).items() if ops.has_body(op)}
    if not defined:
        advice = "; give the kernel first, and then this script" if holds_script(source) else ""
        raise KernelError(f"{source.name}: the kernel defines no function{advice}")
    if name is not None:
        name = name if name in defined else name.removeprefix("@")
        if name in defined:
            return defined[name]
        advice = suggestion(name, defined) or f"; it has {', '.join(defined)}"
        raise KernelError(f"{source.name}: the kernel has no function '{name}'{advice}")
    public = [key for key, op in defined.items() if _is_public(op)]
    if len(public) != 1:
        problem = "several public functions" if public else "no public function"
        raise KernelError(
            f"{source.name}: the entry is ambiguous, as the kernel has {problem}; "
            f"choose one of {', '.join(public or defined)} with --entry or entry="
        )
    return defined[public[0]]


def _is_public(function: ir.Operation) -> bool:
    return marks.text(function, "sym_visibility") in (None, "public")
