"""Writes a kernel twice: as MLIR, and as the Python that gives its expected results.

    b.let(I32, f"arith.muli {u}, {v} : i32", f"{u} * {v}")

adds `%v3 = arith.muli %v1, %v2 : i32` to the one, and `v3 = v1 * v2` to the other. In the Python,
data is `np.int32`, an index or a counter is an `int`, and a memref is an array or a view of one.
"""

import random
import re
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

INDEX, I1, I32 = "index", "i1", "i32"
VECTOR, TENSOR, TENSOR_ROWS = "vector<4xi32>", "tensor<4xi32>", "tensor<?x4xi32>"
ROWS, LIST = "memref<?x4xi32>", "memref<?xi32>"
ROW = "memref<4xi32, strided<[1], offset: ?>>"
# A kernel takes those that it uses. `cases.py` says what they hold.
ARGUMENTS = {
    **dict.fromkeys(["sums", "totals", "x", "y"], ROWS),
    "t": TENSOR_ROWS,
    **dict.fromkeys(["picks", "mask", "wild", "links", "ends"], LIST),
    **dict.fromkeys(["groups", "passes", "step", "trap"], INDEX),
}
_OPERATORS = {
    **{"addi": "{} + {}", "subi": "{} - {}", "muli": "{} * {}", "andi": "{} & {}"},
    **{"xori": "{} ^ {}", "divui": "{} // {}", "remui": "{} % {}", "remsi": "{} % {}"},
    **{"minsi": "min({}, {})", "maxsi": "max({}, {})"},
}
_PREDICATES = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}


class Value(str):
    """A name such as `%v3`, with its type."""

    def __new__(cls, name, type_):
        value = super().__new__(cls, name)
        value.type = type_
        return value


@dataclass(frozen=True)
class Ring:
    """A buffer to multi-buffer, with the stages of its first and its last use."""

    handle: str
    first: int
    last: int
    is_optional: bool = False  # `stages=` gives it a ring unasked


class Draws(random.Random):
    def chance(self, percent):
        return self.randrange(100) < percent

    def weighted(self, weights):
        return self.choices(list(weights), list(weights.values()))[0]


class Builder:
    def __init__(self, seed):
        self.rng, self._numbers = Draws(seed), count(1)
        self.entry, self.lines = [], []  # pairs of MLIR and Python, either of which may be empty
        self.functions = {}  # those that the kernel calls, by name
        self.arguments, self.renamed, self._constants = {}, {}, {}
        self.sum = None  # the row that the work is folded into
        self.state = {}  # the values that loops carry and branches yield, by name
        self.forms = set()  # what the kernel is an example of
        self.stages, self.rings = [], []  # pairs of a stage and a handle; and `Ring`s
        self.statements = []  # for the schedule, before it makes the rings
        self.kept = []  # text that the scheduled IR must still have

    def pick(self, kind, weights):
        """Chooses a form, and notes it as `kind: form`. The form "" is the plain one."""
        if form := self.rng.weighted(weights):
            self.forms.add(f"{kind}: {form}")
        return form

    def has(self, *prefixes):
        return any(form.startswith(prefixes) for form in self.forms)

    def fresh(self, type_):
        return Value(f"%v{next(self._numbers)}", type_)

    def do(self, mlir, python=""):
        self.lines.append((mlir, python))

    def let(self, type_, mlir, python):
        value = self.fresh(type_)
        self.do(f"{value} = {mlir}", f"{value} = {python}")
        return value

    def assign(self, targets, sources):
        if targets:
            self.do("", f"{', '.join(targets)} = {', '.join(sources)}")

    @contextmanager
    def into(self, lines):
        """Sends the ops to another list, which `nest` can add later."""
        outer, self.lines = self.lines, lines
        yield lines
        self.lines = outer

    def nest(self, lines):
        self.lines += [(mlir and f"  {mlir}", python and f"  {python}") for mlir, python in lines]
        self.do("", "  pass")

    def handle(self, name, stage=None):
        """A new attribute for an op, and the schedule's expression for that op."""
        number = next(self._numbers)
        handle = f'match("{name}", attr="id={number}")'
        if stage is not None:
            self.stages.append((stage, handle))
        return f"id = {number}", handle

    def traced(self, name, stage=None):
        """The attribute for an op that comes next, and whose runs are logged."""
        attribute, _ = self.handle(name, stage)
        self.do("", f"ran({'copy' if 'copy' in name else attribute!r})")
        return f"{{{attribute}}}"

    def argument(self, name):
        given = self.arguments.setdefault(name, Value(f"%{name}", ARGUMENTS[name]))
        return self.renamed.get(name, given)

    def once(self, type_, mlir, python):
        """A value that is computed at the start of the kernel."""
        if mlir not in self._constants:
            with self.into(self.entry):
                self._constants[mlir] = self.let(type_, mlir, python)
        return self._constants[mlir]

    def number(self, number, type_=INDEX):
        """An index, or a counter of another type."""
        return self.once(type_, f"arith.constant {number} : {type_}", number)

    def data(self, number, type_=I32):
        if type_ == I32:  # the comment keeps it apart from an equal counter
            return self.once(I32, f"arith.constant {number} : i32 // data", f"int32({number})")
        return self.once(type_, f"arith.constant dense<{number}> : {type_}", f"full({number})")

    @property
    def rows(self):
        x = self.argument("x")
        return self.once(INDEX, f"memref.dim {x}, {self.number(0)} : {ROWS}", f"len({x})")

    def arith(self, name, left, right, attribute=""):
        right = self.number(right, left.type) if isinstance(right, int) else right
        mlir = f"arith.{name} {left}, {right} {attribute} : {left.type}"
        return self.let(left.type, mlir, _OPERATORS[name].format(left, right))

    def compare(self, predicate, left, right):
        right = self.number(right, left.type) if isinstance(right, int) else right
        python = f"{left} {_PREDICATES[predicate[-2:]]} {right}"
        return self.let(I1, f"arith.cmpi {predicate}, {left}, {right} : {left.type}", python)

    def affine(self, op, results, python, *operands):
        """`results` and `python` are in terms of `a` and `b`."""
        names = ", ".join("ab"[: len(operands)])
        mlir = f"affine.{op} affine_map<({names}) -> ({results})>({', '.join(operands)})"
        return self.let(INDEX, mlir, f"(lambda {names}: {python})({', '.join(operands)})")

    def cast(self, value, type_=INDEX, is_data=False):
        if value.type == type_:
            return value
        python = f"int32({value})" if is_data else f"int({value})"
        return self.let(type_, f"arith.index_cast {value} : {value.type} to {type_}", python)

    def load(self, buffer, *indices, attribute="", op="memref.load"):
        at = ", ".join(indices)
        mlir = f"{op} {buffer}[{at}] {attribute} : {buffer.type}"
        return self.let(I32, mlir, f"{buffer}[inside({at})]")

    def store(self, value, buffer, *indices, attribute=""):
        at = ", ".join(indices)
        mlir = f"memref.store {value}, {buffer}[{at}] {attribute} : {buffer.type}"
        self.do(mlir, f"{buffer}[inside({at})] = {value}")

    def lookup(self, name, index):
        """An index from an array."""
        return self.cast(self.load(self.argument(name), index))

    def row(self, rows, index, space=""):
        type_ = f"{ROW[:-1]}{space}>"
        mlir = f"memref.subview {rows}[{index}, 0] [1, 4] [1, 1] : {rows.type} to {type_}"
        return self.let(type_, mlir, f"{rows}[inside({index})]")

    def fold(self, new, old, attribute=""):
        """`3 * old + new`, which shows a row that is lost, repeated or moved. A memref `old` is
        updated in place."""
        maps = "indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]"
        mlir = f"""linalg.generic {{{maps}, iterator_types = ["parallel"]}} \
ins({new} : {new.type}) outs({old} : {old.type}) {attribute and f"attrs = {attribute}"} {{ \
^bb0(%new: i32, %old: i32): %scaled = arith.muli %old, {self.data(3)} : i32 \
%folded = arith.addi %scaled, %new : i32 linalg.yield %folded : i32 }}"""
        if old.type == TENSOR:
            return self.let(TENSOR, f"{mlir} -> {TENSOR}", f"3 * {old} + {new}")
        return self.do(mlir, f"{old}[:] = 3 * {old} + {new}")

    def fill(self, buffer):
        self.do(
            f"linalg.fill ins({self.data(-1)} : i32) outs({buffer} : {buffer.type})",
            f"{buffer}[:] = -1",
        )

    def branch(self, condition, then, otherwise=lambda: None):
        """Emits an `scf.if`. If `then` returns a value, so does this; `otherwise` need not."""
        before, sides = self.state, []
        for side in (then, otherwise):
            self.state = dict(before)
            with self.into([]) as lines:
                sides.append((lines, {"": side()} | self.state))
        before = {"": None} | before
        names = [n for n in before if any(values[n] != before[n] for _, values in sides)]
        results = [self.fresh(sides[0][1][name].type) for name in names]
        header = f"{defining(results)}scf.if {condition} {returning(results)} {{"
        for opening, (lines, values) in zip([(header, f"if {condition}:"), ("} else {", "else:")], sides):  # fmt: skip
            yielded = [values[n] or self.data(7, r.type) for n, r in zip(names, results)]
            with self.into(lines):
                self.leave("scf.yield", yielded, results)
            self.do(*opening)
            self.nest(lines)
        self.do("}")
        self.state = before | dict(zip(names, results))
        return self.state.pop("")

    def leave(self, terminator, values, targets):
        self.do(f"{terminator} {typed(values)}")
        self.assign(targets, values)

    def texts(self, results):
        """The kernel, and a Python function `kernel` with the same arguments."""
        self.do(f"return {typed(results)}", f"return [{', '.join(results)}]")
        arguments = [self.arguments[name] for name in ARGUMENTS if name in self.arguments]
        signature = ", ".join(f"{argument}: {argument.type}" for argument in arguments)
        mlir, python = ([f"  {pair[side]}" for pair in self.entry + self.lines if pair[side]] for side in (0, 1))  # fmt: skip
        mlir = [f"func.func @kernel({signature}) {returning(results)} {{", *mlir, "}"]
        python = "\n".join([f"def kernel({', '.join(arguments)}):", *python, ""])
        return "\n".join([*mlir, *self.functions.values(), ""]), re.sub(r"%(?=\w)", "", python)


def types(values):
    return ", ".join(value.type for value in values)


def typed(values):
    return f"{', '.join(values)} : {types(values)}" if values else ""


def defining(results):
    return f"{', '.join(results)} = " if results else ""


def returning(results):
    return f"-> ({types(results)})" if results else ""
