"""Rewrites the scans and scatters of torch-mlir's `tm_tensor` dialect as loops on tensors.

Upstream MLIR cannot parse these ops, so this works on text. The op's region stays where it is, as
the body of the innermost loop, and every line keeps its number:

    %r = tm_tensor.scatter ... {     ->   %r = scf.for ... {
    ^bb0(%new: f32, %old: f32):      ->   %new = tensor.extract ...  %old = tensor.extract ...
      %s = arith.addf %old, %new            %s = arith.addf %old, %new
      tm_tensor.yield %s : f32       ->     %t = tensor.insert %s ...  scf.yield %t
    } -> tensor<4xf32>               ->   }
"""

import re
from itertools import count

_LOCATION = r"(?:[ ]loc\([^\n]*\))?"
_OP = re.compile(
    r"(?P<results>%[^\s=]+)\s*=\s*tm_tensor\.(?P<name>scan|scatter)\b(?P<options>[^\n]*?)"
    r"ins\((?P<ins>[^:\n]*):(?P<in_types>[^)\n]*)\)\s*outs\((?P<outs>[^:\n]*):"
    r"(?P<out_types>[^)\n]*)\)\s*\{[ ]*\n"
    r"\s*\^\w+\((?P<first>%[^\s:]+):[^\n]*?,\s*(?P<second>%[^\s:]+):[^\n]*\n"
    r"(?P<body>(?:(?![ ]*tm_tensor\.)[^\n]*\n)*)"
    r"[ ]*tm_tensor\.yield\s+(?P<value>%[^\s:]+)[^\n]*\n"
    rf"\s*\}}\s*->\s*\(?tensor<[^>\n]*>(?:,\s*tensor<[^>\n]*>)?\)?(?P<location>{_LOCATION})"
)


def as_loops(text: str) -> str:
    """An op that is not spelled as torch-mlir prints it is left for the parser to report."""
    numbers = count()

    def rewritten(match: re.Match[str]) -> str:
        nest = _Nest(match, f"%tm_tensor{next(numbers)}_")
        try:
            return _scan(nest) if match["name"] == "scan" else _scatter(nest)
        except (ValueError, IndexError):
            return match[0]

    return _OP.sub(rewritten, text) if "tm_tensor." in text else text


class _Nest:
    """Writes the ops that replace one match. Each is given the location of the original."""

    def __init__(self, match: re.Match[str], prefix: str) -> None:
        self.match, self._prefix, self._numbers = match, prefix, count()
        self._text = ""
        self._open: list[tuple[str, str]] = []  # each loop's results and their types
        self.ins, self.outs = self._operands("ins", "in"), self._operands("outs", "out")

    def _operands(self, values: str, types: str) -> list[tuple[str, str]]:
        lists = (self.match[name].split(",") for name in (values, f"{types}_types"))
        return [(value.strip(), type_.strip()) for value, type_ in zip(*lists)]

    def option(self, pattern: str) -> str:
        if (found := re.search(pattern, self.match["options"])) is None:
            raise ValueError(pattern)
        return found[1]

    def name(self) -> str:
        return f"{self._prefix}{next(self._numbers)}"

    def op(self, text: str, name: str | None = None) -> str:
        name = name or self.name()
        self._text += f"{name} = {text}{self.match['location']} "
        return name

    def index(self, value: int) -> str:
        return self.op(f"arith.constant {value} : index")

    def size(self, tensor: tuple[str, str], axis: int) -> str:
        return self.op(f"tensor.dim {tensor[0]}, {self.index(axis)} : {tensor[1]}")

    def read(self, tensor: tuple[str, str], at: list[str], name: str | None = None) -> str:
        return self.op(f"tensor.extract {tensor[0]}[{', '.join(at)}] : {tensor[1]}", name)

    def written(self, value: str, tensor: tuple[str, str], at: list[str]) -> str:
        return self.op(f"tensor.insert {value} into {tensor[0]}[{', '.join(at)}] : {tensor[1]}")

    def loops(self, sizes: list[str]) -> tuple[list[str], list[tuple[str, str]]]:
        """Opens loops that carry the outputs. Returns their counters, and the carried tensors."""
        zero, one, counters, carried = self.index(0), self.index(1), [], self.outs
        types = ", ".join(type_ for _, type_ in carried)
        for size in sizes:
            name, inner = self.name(), [(self.name(), type_) for _, type_ in carried]
            results = f"{name}:{len(carried)}" if self._open else self.match["results"]
            pairs = ", ".join(f"{new} = {old}" for (new, _), (old, _) in zip(inner, carried))
            counters.append(self.name())
            self._text += f"{results} = scf.for {counters[-1]} = {zero} to {size} step {one} "
            self._text += f"iter_args({pairs}) -> ({types}) {{ "
            self._open.append((", ".join(f"{name}#{n}" for n in range(len(inner))), types))
            carried = inner
        return counters, carried

    def body(self) -> str:
        self._text += f"\n\n{self.match['body']}"
        return self.match["value"]

    def closed(self, values: list[str]) -> str:
        yielded = ", ".join(values)
        self._text += "\n"
        for results, types in reversed(self._open):
            self._text += f" scf.yield {yielded} : {types} }}{self.match['location']}"
            yielded = results
        return self._text


def _rank(tensor: tuple[str, str]) -> int:
    return len(re.findall(r"(?<=[<x])(?:\d+|\?)(?=x)", tensor[1]))


def _element(tensor: tuple[str, str]) -> str:
    return re.sub(r"^tensor<(?:(?:\d+|\?)x)*|>$", "", tensor[1])


def _scan(nest: _Nest) -> str:
    """The second output holds the running value. An inclusive scan starts at the first element."""
    (source,), axis = nest.ins, int(nest.option(r"dimension\((\d+)\)"))
    is_inclusive = nest.option(r"inclusive\((\w+)\)") == "true"
    at, (result, running) = nest.loops([nest.size(source, n) for n in range(_rank(source))])
    row = at[:axis] + at[axis + 1 :]
    so_far = nest.read(running, row, nest.match["first"])
    element = nest.read(source, at, nest.match["second"])
    value = nest.body()
    if is_inclusive:
        is_first = nest.op(f"arith.cmpi eq, {at[axis]}, {nest.index(0)} : index")
        value = nest.op(f"arith.select {is_first}, {element}, {value} : {_element(source)}")
    stored = value if is_inclusive else so_far
    return nest.closed([nest.written(stored, result, at), nest.written(value, running, row)])


def _scatter(nest: _Nest) -> str:
    """Row n of the indices says where slice n of the updates starts, along the mapped axes."""
    updates, indices = nest.ins
    axes = [int(axis) for axis in nest.option(r"array<i64: ([\d, ]+)>").split(",")]
    at, (result,) = nest.loops([nest.size(updates, n) for n in range(_rank(updates))])
    zero = nest.index(0)
    place = [zero] * (_rank(result) + 1 - len(at)) + at[1:]
    for column, axis in enumerate(axes):
        start = nest.read(indices, [at[0], nest.index(column)])
        start = nest.op(f"arith.index_cast {start} : {_element(indices)} to index")
        # torch-mlir passes on the negative indices of index_put, which count from the end.
        from_end = nest.op(f"arith.addi {start}, {nest.size(nest.outs[0], axis)} : index")
        is_negative = nest.op(f"arith.cmpi slt, {start}, {zero} : index")
        start = nest.op(f"arith.select {is_negative}, {from_end}, {start} : index")
        place[axis] = nest.op(f"arith.addi {start}, {place[axis]} : index")
    nest.read(updates, at, nest.match["first"])
    nest.read(result, place, nest.match["second"])
    return nest.closed([nest.written(nest.body(), result, place)])
