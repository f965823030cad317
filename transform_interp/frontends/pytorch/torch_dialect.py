"""Writes ATen ops as text in torch-mlir's `torch` dialect.

torch-mlir's own importer would load a second LLVM into the user's process, which ends the process
if a kernel is already loaded. The dialect mirrors each op's schema, so little is needed:

    aten.sum.dim_IntList(x, [1])  ->  "torch.aten.sum.dim_IntList"(%x, %list, %false, %none)
"""

import operator
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.fx import Node

from ...support.errors import KernelError
from . import nodes, reshapes

aten = torch.ops.aten
# Each type's name in MLIR, and its number in PyTorch's ScalarType.
_ELEMENTS = {
    torch.uint8: ("ui8", 0),
    torch.int8: ("si8", 1),
    torch.int16: ("si16", 2),
    torch.int32: ("si32", 3),
    torch.int64: ("si64", 4),
    torch.float16: ("f16", 5),
    torch.float32: ("f32", 6),
    torch.float64: ("f64", 7),
    torch.bool: ("i1", 11),
    torch.bfloat16: ("bf16", 15),
}
_BOOL, _INT, _FLOAT = "!torch.bool", "!torch.int", "!torch.float"
_NUMBERS = {torch.SymBool: _BOOL, torch.SymInt: _INT, torch.SymFloat: _FLOAT}
_LISTS = {"int": "int", "bool": "bool", "float": "float", "Tensor": "vtensor"}
_ON_SIZES = {
    aten.sym_size.int: aten.size.int,
    operator.add: aten.add.int,
    operator.sub: aten.sub.int,
    operator.mul: aten.mul.int,
    operator.floordiv: aten.floordiv.int,
}
_WITH_NUMBER = {
    aten.add.Tensor: aten.add.Scalar,
    aten.sub.Tensor: aten.sub.Scalar,
    aten.mul.Tensor: aten.mul.Scalar,
    aten.div.Tensor: aten.div.Scalar,
    aten.div.Tensor_mode: aten.div.Scalar_mode,
}


@dataclass(frozen=True)
class Operand:
    name: str
    type: str


def type_of(value: Any, order: Sequence[int] | None = None, dtype: Any = None) -> str:
    """The type of a traced value. `order` permutes a tensor's axes; `dtype` replaces its own."""
    if isinstance(value, torch.Tensor):
        sizes = [str(size) if isinstance(size, int) else "?" for size in value.shape]
        shape = ",".join(sizes if order is None else [sizes[axis] for axis in order])
        return f"!torch.vtensor<[{shape}],{_ELEMENTS[dtype or value.dtype][0]}>"
    if type(value) not in _NUMBERS:
        raise KernelError(f"torch-mlir has no type for {type(value).__name__}")
    return _NUMBERS[type(value)]


class Function:
    """`values` has the operand for each node so far. New ops are located at the node `origin`."""

    def __init__(self) -> None:
        self.values: dict[Node, Any] = {}
        self.origin: Node | None = None
        self._arguments: list[Operand] = []
        self._lines: list[str] = []
        self._locations: dict[str, int] = {}

    def argument(self, type_: str) -> Operand:
        self._arguments.append(Operand(f"%arg{len(self._arguments)}", type_))
        return self._arguments[-1]

    def add(self, node: Node) -> None:
        self.origin, value = node, nodes.value(node)
        if nodes.is_item(node):
            self.values[node] = self.values[node.all_input_nodes[0]][node.args[1]]
            return
        wider = nodes.wider_types(node)

        def widened(operand: Node) -> Any:
            known = nodes.value(operand)
            if getattr(known, "dtype", None) not in wider:
                return self.values[operand]
            return self._converted(self.values[operand], known, wider[known.dtype])

        arguments, options = torch.fx.map_arg((node.args, node.kwargs), widened)
        if options.get("dtype") in wider:
            options = {**options, "dtype": wider[options["dtype"]]}
        op = _ON_SIZES.get(node.target, node.target)
        if op in _WITH_NUMBER and not _is_tensor(arguments[1]):
            op = _WITH_NUMBER[op]
        if op is aten.empty_strided.default:  # a tensor in MLIR has no strides
            op, arguments = aten.empty.memory_format, arguments[:1]
        if op is aten.view.default and "?" in arguments[0].type and "?" in type_of(value):
            self.values[node] = self._view(node, *arguments)
            return
        is_single = not isinstance(value, list | tuple)
        wanted = [value] if is_single else value
        dtypes = [wider.get(getattr(each, "dtype", None)) for each in wanted]
        types = [type_of(each, dtype=dtype) for each, dtype in zip(wanted, dtypes)]
        if is_single or len(op._schema.returns) > 1:
            results = self.call(op, arguments, options, types)
        else:
            items = self.call(op, arguments, options, ["!torch.list<vtensor>"])
            results = self._op("prim.ListUnpack", items, types)
        results = [
            result if dtype is None else self._converted(result, each, each.dtype)
            for result, each, dtype in zip(results, wanted, dtypes)
        ]
        if nodes.is_fill(node):
            results = [self._hidden(results[0], value)]
        self.values[node] = results[0] if is_single else results

    def call(
        self, op: Any, arguments: Sequence[Any], options: dict[str, Any], types: list[str]
    ) -> list[Operand]:
        parameters = op._schema.arguments
        given = {**dict(zip((each.name for each in parameters), arguments)), **options}
        if "kernel_size" in given and not given.get("stride"):  # torch-mlir may take it for 1
            given["stride"] = given["kernel_size"]
        operands = [
            self._operand(_in_full(given.get(each.name, each.default_value), each), each.type)
            for each in parameters
        ]
        return self._op(str(op).removesuffix(".default"), operands, types)

    def text(self, results: list[Operand]) -> str:
        arguments = ", ".join(f"{each.name}: {each.type} loc(unknown)" for each in self._arguments)
        names, types = _listed(results)
        return "\n".join(
            [
                *(f"#l{number} = loc({text})" for text, number in self._locations.items()),
                f"func.func @main({arguments}) -> ({types}) {{",
                *self._lines,
                f"return {names} : {types} loc(unknown)",
                "} loc(unknown)",
            ]
        )

    def _converted(self, operand: Operand, like: torch.Tensor, dtype: torch.dtype) -> Operand:
        convert = torch.ops.prims.convert_element_type.default
        return self.call(convert, (operand, dtype), {}, [type_of(like, dtype=dtype)])[0]

    def _hidden(self, operand: Operand, like: torch.Tensor) -> Operand:
        """Keeps a constant from torch-mlir's folders, for which `ones(3) * -2` is 2**64.

        It passes through a pad that adds nothing, which `lowering.py` removes afterwards.
        """
        element, zeros = _signless(like.dtype), [0] * like.dim()
        plain = reshapes.tensor_type(like.shape, element)
        value = self._emit(f"torch_c.to_builtin_tensor {operand.name} : {operand.type} -> {plain}")
        zero = self._emit(f"arith.constant {0.0 if like.is_floating_point() else 0} : {element}")
        indices = ", ".join(f"%axis{axis}: index" for axis in range(like.dim()))
        body = f"{{ ^bb0({indices}): tensor.yield {zero} : {element} }}"
        value = self._emit(
            f"tensor.pad {value} nofold low{zeros} high{zeros} {body} : {plain} to {plain}"
        )
        result = self._emit(f"torch_c.from_builtin_tensor {value} : {plain} -> {operand.type}")
        return Operand(result, operand.type)

    def _view(self, node: Node, source: Operand, sizes: list[Any]) -> Operand:
        old, new = nodes.value(node.all_input_nodes[0]), nodes.value(node)
        element = _signless(new.dtype)
        before, after = (reshapes.tensor_type(each.shape, element) for each in (old, new))

        def index(size: Any) -> str | None:
            if not isinstance(size, Operand):
                return None if size == -1 else self._emit(f"arith.constant {size} : index")
            wide = self._emit(f"torch_c.to_i64 {size.name}")
            return self._emit(f"arith.index_cast {wide} : i64 to index")

        value = self._emit(f"torch_c.to_builtin_tensor {source.name} : {source.type} -> {before}")
        indices = list(map(index, sizes))
        value = reshapes.reshape(self._emit, value, element, old.shape, new.shape, indices)
        result = self._emit(f"torch_c.from_builtin_tensor {value} : {after} -> {type_of(new)}")
        return Operand(result, type_of(new))

    def _emit(self, op: str, results: int = 1) -> str:
        name = f"%v{len(self._lines)}"
        location = self._locations.setdefault(_location(self.origin), len(self._locations))
        self._lines.append(f"{name}:{results} = {op} loc(#l{location})")
        return name

    def _op(
        self, name: str, operands: list[Operand], types: list[str], attribute: str = ""
    ) -> list[Operand]:
        used, used_types = _listed(operands)
        properties = f" <{{value = {attribute}}}>" if attribute else ""
        op = f'"torch.{name}"({used}){properties} : ({used_types}) -> ({", ".join(types)})'
        results = self._emit(op, len(types))
        return [Operand(f"{results}#{number}", type_) for number, type_ in enumerate(types)]

    def _operand(self, given: Any, wanted: Any) -> Operand:
        if given is not None and wanted.kind() == "OptionalType":
            wanted = wanted.getElementType()
        if isinstance(given, list | tuple):
            element = wanted.getElementType()
            items = [self._operand(item, element) for item in given]
            name = _LISTS.get(str(element), "optional<vtensor>")
            return self._op("prim.ListConstruct", items, [f"!torch.list<{name}>"])[0]
        if isinstance(given, int) and wanted.kind() in ("FloatType", "IntType", "NumberType"):
            given = float(given) if wanted.kind() == "FloatType" else int(given)
        operand = given if isinstance(given, Operand) else self._constant(given)
        if wanted.kind() != "TensorType" or _is_tensor(operand):
            return operand
        element = {_BOOL: "i1", _INT: "si64", _FLOAT: "f64"}[operand.type]
        return self._op("prim.NumToTensor.Scalar", [operand], [f"!torch.vtensor<[],{element}>"])[0]

    def _constant(self, value: Any) -> Operand:
        # A tensor's layout means nothing in MLIR, and a region has only dense tensors on the CPU.
        if value is None or isinstance(value, torch.memory_format | torch.layout | torch.device):
            kind, attribute = "none", ""
        elif isinstance(value, bool):
            kind, attribute = "bool", str(value).lower()
        elif isinstance(value, int) or value in _ELEMENTS:
            kind, attribute = "int", f"{_ELEMENTS[value][1] if value in _ELEMENTS else value} : i64"
        elif isinstance(value, float):
            kind, attribute = "float", f"0x{struct.pack('>d', value).hex()} : f64"
        elif isinstance(value, str):
            kind, attribute = "str", _quoted(value)
        else:
            raise KernelError(f"torch-mlir has no constant for {value!r}")
        return self._op(f"constant.{kind}", [], [f"!torch.{kind}"], attribute)[0]


def _in_full(given: Any, parameter: Any) -> Any:
    """One item stands for all of a list such as `int[2] padding`."""
    is_short = isinstance(given, list | tuple) and len(given) == 1 and parameter.N
    return list(given) * parameter.N if is_short and parameter.name != "dim" else given


def _signless(dtype: torch.dtype) -> str:
    return _ELEMENTS[dtype][0].lstrip("su")


def _is_tensor(value: Any) -> bool:
    return isinstance(value, Operand) and value.type.startswith("!torch.vtensor")


def _listed(operands: list[Operand]) -> tuple[str, str]:
    return ", ".join(each.name for each in operands), ", ".join(each.type for each in operands)


def _quoted(text: str) -> str:
    escaped = (
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:02X}"
        for byte in text.encode(errors="replace")
    )
    return f'"{"".join(escaped)}"'


def _location(node: Node | None) -> str:
    """For example "encoder.dense"("aten.addmm"("model.py":12:0))."""
    if node is None or node.op != "call_function":
        return "unknown"
    if "location" not in node.meta:
        line = nodes.source_line(node)
        text = f"{_quoted(line[0])}:{line[1]}:0" if line else "unknown"
        origin = getattr(node.meta.get("original_aten"), "overloadpacket", None)
        for name in filter(None, [origin or nodes.op_name(node), nodes.module_path(node)]):
            text = f"{_quoted(str(name))}({text})"
        node.meta["location"] = text
    return node.meta["location"]
