"""Parses a kernel and picks its entry function."""

import math
from dataclasses import replace

from mlir import ir

from ..language import releases, tm_tensor
from ..language.scripts import holds_script
from ..support import limits
from ..support.errors import KernelError, suggestion
from ..support.sources import Source
from . import marks, ops, places, spaces, symbols


def _parse(source: Source) -> ir.Module:
    text = source.text
    if "memory_space" not in text:  # otherwise, bufferization would be the first to reject it
        try:
            return ir.Module.parse(source.bytecode or text)
        except ir.MLIRError as error:
            if "unsupported memory space" not in str(error):
                raise
    return ir.Module.parse(source.bytecode or spaces.quoted(text))


def _respelled(text: str) -> str:
    return releases.upgraded(tm_tensor.as_loops(text))


def parse_any_release(source: Source) -> tuple[ir.Module, Source]:
    """The module, and the source in today's spelling."""
    try:
        return _parse(source), source
    except ir.MLIRError:
        if source.bytecode or (text := _respelled(source.text)) == source.text:
            raise
    return _parse(source := replace(source, text=text)), source


def why_unparsable(error: ir.MLIRError, source: Source) -> str:
    blame = releases.explanation(str(error), source.text, source.bytecode)
    return "\n".join(filter(None, [places.diagnostics(error, source), blame]))


def parse_kernel(source: Source) -> ir.Module:
    """Reads text of MLIR 19 and later, or bytecode."""
    try:
        module, _ = parse_any_release(source)
    except ir.MLIRError as error:
        raise KernelError(f"invalid MLIR: {why_unparsable(error, source)}") from None
    depths: dict[ir.Operation, int] = {}
    for op in ops.walk(module.operation)[1:]:
        for type_ in op.results.types:
            limit = limits.KERNEL_VECTOR_ELEMENTS
            if isinstance(type_, ir.VectorType) and math.prod(type_.shape) > limit:
                cause = f"{type_} is over the limit of {limit:,} elements"
                raise KernelError(f"{cause}\n{places.quote(op, source)}")
        if op.parent.name.startswith("linalg.") and op.location == ir.Location.unknown():
            op.location = op.parent.location  # a named op's body is not written, so it has none
        if len(op.regions):
            restore_seal(op)
            depths[op] = depths.get(op.parent, 0) + 1
            if depths[op] > limits.REGION_NESTING:
                cause = f"regions nest deeper than the limit of {limits.REGION_NESTING}"
                raise KernelError(f"{cause}\n{places.quote(op, source)}")
    return module


def restore_seal(op: ir.Operation) -> None:
    if marks.SEALED in op.attributes:
        del op.attributes[marks.SEALED]
        op.attributes[marks.NO_INLINE] = ir.UnitAttr.get()


def embedded_scripts(module: ir.Operation) -> list[ir.Operation]:
    """The ops that make up a transform script, without any kernel that is in the same module."""
    found = []
    for op in ops.children(ops.body(module)):
        if op.name.startswith("transform."):
            found.append(op)
        elif op.name == "builtin.module" and (inner := embedded_scripts(op)):
            found += inner if ops.functions(op) else [op]
    return found


def choose_entry(
    module: ir.Operation, name: str | None, source: Source, any_will_do: bool = False
) -> ir.Operation:
    """The function called `name`, which may be qualified as in `outer::f`, or else the public one.

    If that is ambiguous and `any_will_do`, it is the first that may be called from outside.
    """
    if not (defined := symbols.definitions(module)):
        advice = "; give the kernel first, and then this script" if holds_script(source) else ""
        raise KernelError(f"{source.name}: the kernel defines no function{advice}")
    if name is not None:
        name = name if name in defined else name.removeprefix("@").replace("::@", "::")
        found = [name] if name in defined else [key for key in defined if key.endswith(f"::{name}")]
        if len(found) == 1:
            return defined[found[0]]
        if found:
            raise KernelError(f"{source.name}: '{name}' is ambiguous; write {' or '.join(found)}")
        advice = suggestion(name, defined) or f"; it has {', '.join(defined)}"
        raise KernelError(f"{source.name}: the kernel has no function '{name}'{advice}")
    public = [key for key, op in defined.items() if symbols.is_public(op)]
    public = [key for key in public if defined[key].parent == module] or public
    if any_will_do and not public:
        return [*symbols.entries(module), *defined.values()][0]
    if len(public) != 1 and not any_will_do:
        problem = "several public functions" if public else "no public function"
        raise KernelError(
            f"{source.name}: the entry is ambiguous, as the kernel has {problem}; "
            f"choose one of {', '.join(public or defined)} with --entry or entry="
        )
    return defined[public[0]]
