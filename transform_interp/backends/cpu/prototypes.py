"""C declarations of the functions that a kernel calls and does not define, for its header."""

from mlir import ir

from ...ir import ops
from ...transforms.context import TransformContext
from ...transforms.dma.forms import DmaUsage
from ...transforms.foreign.declarations import Declarations

_SCALARS = {
    **{"index": "int64_t", "i1": "bool", "f32": "float", "f64": "double"},
    **{f"i{bits}": f"int{bits}_t" for bits in (8, 16, 32, 64)},
}
_ADDRESSES = {"target": "char *", "source": "const char *"}


def prototypes(context: TransformContext) -> tuple[tuple[str, str], ...]:
    """Each function's name and declaration. One whose types C cannot express is left out."""
    dma, found = context.state(DmaUsage).arguments, []
    for name, function in ops.functions(context.module).items():
        is_plain = not ops.has_body(function) and "llvm.emit_c_interface" not in function.attributes
        if not (is_plain and name.isascii() and name.isidentifier()):
            continue
        if name in dma:
            listed = ", ".join(_ADDRESSES.get(each, "intptr_t ") + each for each in dma[name])
            found.append((name, f"void {name}({listed});"))
        elif declaration := _declaration(name, function.attributes["function_type"].value):
            found.append((name, declaration))
    return tuple(found)


def replaced_functions(context: TransformContext) -> tuple[str, ...]:
    """The functions that the code never calls, since it has the ops that they are like."""
    declared = context.state(Declarations)
    like = (name for name, model in declared.models.items() if model.like and name in declared.used)
    return tuple(name[1:] for name in like if name.startswith("@"))


def _declaration(name: str, signature: ir.FunctionType) -> str | None:
    results = [_SCALARS.get(str(type_)) for type_ in signature.results] or ["void"]
    groups = [_parameters(f"arg{n}", type_) for n, type_ in enumerate(signature.inputs)]
    if len(results) > 1 or results[0] is None or not all(groups):
        return None
    listed = ",".join(f"\n    {', '.join(group)}" for group in groups)
    return f"{results[0]} {name}({listed or 'void'});"


def _parameters(name: str, type_: ir.Type) -> list[str]:
    """In MLIR's convention, a memref is two pointers, an offset, its sizes and its strides."""
    if not isinstance(type_, ir.MemRefType):
        return [f"{_SCALARS[str(type_)]} {name}"] if str(type_) in _SCALARS else []
    element = _SCALARS.get(str(type_.element_type), "void")
    numbers = [f"{kind}{axis}" for kind in ("size", "stride") for axis in range(type_.rank)]
    pointers = [f"{element} *{name}_{kind}" for kind in ("allocated", "aligned")]
    return pointers + [f"int64_t {name}_{kind}" for kind in ("offset", *numbers)]
