"""The folding of index arithmetic: what it simplifies, and that it keeps every value."""

import operator
import random
import time

import pytest
from helpers.parsed import CONTEXT, Parsed, apply, loop
from mlir import ir

from transform_interp.ir import affine, ops
from transform_interp.transforms.rewriting.folding import fold_indices


def fold(parsed):
    with CONTEXT, ir.Location.unknown():
        fold_indices(parsed.module.operation)
    assert parsed.module.operation.verify()


def expression(value):
    """The value as a formula, in which the function's arguments are a0, a1 and so on."""
    if (number := ops.constant(value)) is not None:
        return str(int(number))
    if (op := ops.producer(value)) is None:
        is_argument = ops.scope(value).name == "func.func"
        return f"a{ops.position(value)}" if is_argument else "iv"
    return f"{op.name.partition('.')[2]}({', '.join(map(expression, op.operands))})"


def lines(text, type_="index"):
    """`x = addi a c1; y = cmpi ult x a` as MLIR, with a use of the last value."""
    result = []
    for line in text.split(";"):
        name, _, op, *operands = line.split()
        operands = [o if op == "cmpi" and not n else f"%{o}" for n, o in enumerate(operands)]
        result.append(f"%{name} = arith.{op} {', '.join(operands)} : {type_}")
    return "\n".join([*result, f'"test.use"(%{name}) : ({"i1" if op == "cmpi" else type_}) -> ()'])


def folded(body, arguments="%n: index, %m: index"):
    parsed = Parsed(arguments, body)
    fold(parsed)
    [use] = [op for op in ops.walk(parsed.entry) if op.name == "test.use"]
    return expression(use.operands[0])


def nest(text, inner="m"):
    return loop("i", 0, "n", loop("j", 0, inner, lines(text)))


def if_(condition, body):
    return f"{lines(condition).rpartition(chr(10))[0]}\nscf.if %if {{\n{body}\n}}"


NEXT_TILE = "d = subi k {0}; i = divui d c32; j = addi i c1; o = muli j c32; r = addi {0} o"
FOLDS = {
    "product and quotient": (loop("i", 0, "n", lines("a = muli i c32; b = divui a c32")), "iv"),
    "signed quotient": (loop("i", 0, "n", lines("a = muli i c32; b = divsi a c32")), "iv"),
    "next tile": (loop("k", 0, "n", lines(NEXT_TILE.format("c0")), 32), "addi(iv, 32)"),
    "next tile from m": (loop("k", "m", "n", lines(NEXT_TILE.format("m")), 32), "addi(iv, 32)"),
    "next tile of any size": (
        loop("k", 0, "n", lines("i = divui k m; j = addi i c1; o = muli j m"), "m"),
        "addi(a1, iv)",
    ),
    "row": (nest("a = muli i c7; b = addi a j; r = divui b c7", 7), "iv"),
    "column": (nest("a = muli i c7; b = addi a j; r = remsi b c7; s = subi r j", 7), "0"),
    "row of any length": (nest("a = muli i m; b = addi a j; r = divui b m; s = subi r i"), "0"),
    "column of any length": (nest("a = muli i m; b = addi a j; r = remui b m; s = subi r j"), "0"),
    "joined again": (lines("q = divui n c5; r = remui n c5; a = muli q c5; b = addi a r"), "a0"),
    "additions": (lines("a = addi n c1; b = addi a m; c = addi b c2; d = subi c m"), "addi(a0, 3)"),
    "affine": (
        loop("k", 0, "n", apply("a", "(k + 8) mod 8 + k", "k") + lines("b = addi a c0"), 8),
        "iv",
    ),
    "below the bound": (loop("i", "m", "n", lines("t = cmpi slt i n")), "1"),
    "never the bound": (loop("i", 0, "n", lines("t = cmpi eq i n")), "0"),
    "a whole tile": (loop("k", 0, 96, lines("a = subi c96 k; s = minsi a c32"), 32), "32"),
    "a later iteration": (loop("i", 0, 6, lines("a = addi i c2; t = cmpi ult a c8")), "1"),
    "under a condition": (if_("if = cmpi ult n c4", lines("r = remui n c4")), "a0"),
}
STAYS = {
    "may wrap": (lines("a = muli n c32; b = divui a c32"), "divui(muli(a0, 32), 32)"),
    "may wrap in a loop": (
        loop("i", "m", "n", lines("a = muli i c32; b = divui a c32")),
        "divui(muli(iv, 32), 32)",
    ),
    "may be negative": (if_("if = cmpi slt n c4", lines("r = remui n c4")), "remui(a0, 4)"),
    "may pass the largest index": (
        lines("a = addi n c1; t = cmpi sgt a n"),
        "cmpi(addi(a0, 1), a0)",
    ),
    "may divide by zero": (
        lines("q = divui n m; r = remui n m; a = muli q m; b = addi a r"),
        "addi(muli(divui(a0, a1), a1), remui(a0, a1))",
    ),
    "the last iteration": (loop("i", 0, 7, lines("t = cmpi ult i c6")), "cmpi(iv, 6)"),
}


@pytest.mark.parametrize(
    ("body", "expected"), [*FOLDS.values(), *STAYS.values()], ids=[*FOLDS, *STAYS]
)
def test_what_is_folded_and_what_must_stay(body, expected):
    assert folded(body) == expected


@pytest.mark.parametrize(("upper", "expected"), [(8, "iv"), (9, "divui(muli(iv, 32), 32)")])
def test_a_narrow_product_is_divided_only_if_it_fits(upper, expected):
    numbers = {"zero": 0, "one": 1, "upper": upper, "size": 32}
    constants = "".join(f"%{name} = arith.constant {n} : i8\n" for name, n in numbers.items())
    body = lines("a = muli i size; b = divui a size", "i8")
    assert (
        folded(f"{constants}scf.for %i = %zero to %upper step %one : i8 {{\n{body}\n}}") == expected
    )


def test_a_value_that_may_be_poison_replaces_no_other():
    flagged = "%p = arith.addi %n, %m overflow<nsw> : index\n"
    parsed = Parsed(
        "%n: index, %m: index", flagged + lines("q = divui p c3; a = addi n m; b = divui a c3")
    )
    fold(parsed)
    assert ops.users(parsed["b"]) and parsed.op("b").operands[0] == parsed["a"]


def test_a_product_that_promises_not_to_wrap_is_divided():
    body = "%a = arith.muli %n, %c32 overflow<nsw> : index\n" + lines("b = divsi a c32")
    assert folded(body) == "a0"


def test_the_indices_of_affine_ops_stay_affine():
    body = (
        apply("a", "i + 1", "i")
        + apply("b", "a + 1", "a")
        + "%v = affine.load %x[%b] : memref<9xf32>"
    )
    parsed = Parsed("%x: memref<9xf32>", f"affine.for %i = 0 to 4 {{\n{body}\n}}")
    fold(parsed)
    assert parsed.op("v").operands[1] == parsed["b"]


def _toward_zero(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


BINARY = {
    **{"addi": operator.add, "subi": operator.sub, "muli": operator.mul, "mod": operator.mod},
    **{"divui": operator.floordiv, "remui": operator.mod, "floordivsi": operator.floordiv},
    **{"divsi": _toward_zero, "remsi": lambda a, b: a - b * _toward_zero(a, b)},
    **dict.fromkeys(["ceildivui", "ceildivsi"], lambda a, b: -(-a // b)),
    **{"minsi": min, "minui": min, "maxsi": max, "maxui": max, "andi": operator.and_},
}
PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
WIDTHS = {"i4": 4, "i8": 8, "index": 64}


class Stop(Exception):
    """The program's behaviour is undefined from here on, or it has run long enough."""


def wrapped(number, width, unsigned=False):
    half = 0 if unsigned else 1 << width - 1
    return (number + half) % (1 << width) - half


def interpreter(function):
    """A function that runs the IR with Python's integers, and returns what `test.use` saw."""

    def width(value):
        return getattr(value.type, "width", 64)

    def step(op):
        name, inputs = op.name.partition(".")[2], [slots[v] for v in op.operands]
        size = width(op.operands[-1]) if inputs else 0
        unsigned = name.endswith("ui") or "unsignedCmp" in op.attributes
        if name == "cmpi":
            predicate = PREDICATES[op.attributes["predicate"].value]
            unsigned, compute = predicate[0] == "u", getattr(operator, predicate[-2:])
        elif name == "constant":
            number = ops.constant(op.result)
            compute = lambda: number  # noqa: E731
        elif op.name in affine.ARITHMETIC:
            map_, pick = op.attributes["map"].value, max if name == "max" else min
            compute = lambda *xs: pick(affine.fold(map_, xs, int, _affine_step))  # noqa: E731
        elif name in ("for", "if"):
            blocks = [steps(block) for block in ops.blocks(op)]
            induction = slots[ops.body(op).arguments[0]] if name == "for" else None

            def compute(*xs):
                if name == "if":
                    return run(blocks[not xs[0]])
                if xs[2] <= 0:
                    raise Stop
                for values[induction] in range(*xs):
                    run(blocks[0])
        else:
            others = {"use": seen.append, "select": lambda c, a, b: a if c else b}
            compute = BINARY.get(name) or others.get(name, int)
        output = [(slots[value], width(value)) for value in op.results]
        return compute, inputs, size, unsigned, output

    def steps(block):
        return [step(op) for op in ops.children(block)[:-1]]

    def run(block):
        if len(seen) > 150:
            raise Stop
        for compute, inputs, size, unsigned, output in block:
            try:
                result = compute(*(wrapped(values[n], size, unsigned) for n in inputs))
            except ZeroDivisionError:
                raise Stop from None
            for slot, bits in output:
                values[slot] = wrapped(result, bits)

    def call(*arguments):
        seen.clear()
        values.update(enumerate(arguments))
        try:
            run(program)
        except Stop:
            return list(seen), False
        return list(seen), True

    defined = [value for op in ops.walk(function) for value in ops.defined_values(op)]
    slots, values, seen = {value: n for n, value in enumerate(defined)}, {}, []
    program = steps(ops.body(function))
    return call


def _affine_step(name, a, b):
    return wrapped(BINARY[name](a, b), 64)


class RandomProgram:
    """Loops, conditions and arithmetic that favours recent values and a few related constants."""

    def __init__(self, seed):
        self.random, self.lines = random.Random(seed), []
        self.type = self.random.choice(list(WIDTHS))
        self.unit = self.random.choice([2, 3, 4])
        self.block({type_: ["%a", "%b"] if type_ == self.type else [] for type_ in WIDTHS}, 0)

    def define(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def constant(self, type_, positive=False):
        numbers = [1, 2, self.unit, self.unit, self.unit, 7]
        numbers += (
            [] if positive else [0, 0, -1, -self.unit, 2 * self.unit, 2 ** (WIDTHS[type_] - 2)]
        )
        return self.define(
            f"arith.constant {wrapped(self.random.choice(numbers), WIDTHS[type_])} : {type_}"
        )

    def value(self, known, type_, constants=0.1):
        if not known[type_] or self.random.random() < constants:
            return self.constant(type_)
        return self.random.choice(known[type_][-self.random.choice([1, 2, 4, 99]) :])

    def test(self, known, type_, left=None, right=None):
        left, right = left or self.value(known, type_), right or self.value(known, type_, 0.4)
        return self.define(
            f"arith.cmpi {self.random.choice(PREDICATES)}, {left}, {right} : {type_}"
        )

    def block(self, known, depth):
        known, choice = {type_: list(values) for type_, values in known.items()}, self.random.choice
        for _ in range(self.random.randint(3, 9)):
            type_ = choice([self.type] * 5 + list(WIDTHS))
            left, right = self.value(known, type_), self.value(known, type_, 0.6)
            kind = choice(
                ["for", "if"] * (depth < 2) + ["cast", "select", "affine", "steps"] + ["op"] * 7
            )
            if kind == "for":
                step = (
                    self.constant(type_, True)
                    if self.random.random() < 0.8
                    else self.value(known, type_)
                )
                name, sign = f"%i{len(self.lines)}", choice(["", "", "", "unsigned "])
                self.lines.append(
                    f"scf.for {sign}{name} = {right} to {left} step {step} : {type_} {{"
                )
                self.lines.append(f'"test.use"({name}) : ({type_}) -> ()')
                self.block({**known, type_: [*known[type_], left, name]}, depth + 1)
                self.lines.append("}")
            elif kind == "if":
                tests = [self.test(known, type_) for _ in range(2)]
                both = self.define(f"arith.andi {tests[0]}, {tests[1]} : i1")
                self.lines.append(f"scf.if {choice([*tests, both])} {{")
                for end in ("} else {", "}"):
                    self.block(known, depth + 1)
                    self.lines.append(end)
            else:
                type_, text = self.op(known, kind, type_, left, right)
                known[type_].append(self.define(text))
                self.lines.append(f'"test.use"({known[type_][-1]}) : ({type_}) -> ()')

    def op(self, known, kind, type_, left, right):
        choice, unit = self.random.choice, self.unit
        if kind == "cast":
            to = choice([other for other in WIDTHS if other != type_])
            names = ["extsi", "extui"] if WIDTHS[to] > WIDTHS[type_] else ["trunci"]
            name = choice(["index_cast", "index_castui"] if "index" in (to, type_) else names)
            return to, f"arith.{name} {left} : {type_} to {to}"
        if kind == "select":
            test = self.test(known, type_, *choice([(), (left, right)]))
            return type_, f"arith.select {test}, {left}, {right} : {type_}"
        if kind == "steps":  # the end of a steady state: some whole steps after `right`, or none
            size, zero = (self.define(f"arith.constant {n} : {type_}") for n in (unit, 0))
            count = self.define(f"arith.remsi {left}, {self.constant(type_, True)} : {type_}")
            span = self.define(f"arith.muli {count}, {size} : {type_}")
            end = self.define(f"arith.addi {right}, {span} : {type_}")
            test = self.define(
                f"arith.cmpi {choice(['sgt', 'sgt', 'ne'])}, {count}, {zero} : {type_}"
            )
            return type_, f"arith.select {test}, {end}, {right} : {type_}"
        if kind == "affine" and type_ == "index":
            parts = [f"(x * {unit} + y) {name} {unit}" for name in ("mod", "floordiv", "ceildiv")]
            parts += ["x - y", "x + 1", "y", str(unit)]
            name = choice(["apply", "min", "max"])
            results = ", ".join(self.random.sample(parts, 1 if name == "apply" else 2))
            return type_, f"affine.{name} affine_map<(x, y) -> ({results})>({left}, {right})"
        name = choice(
            [*sorted(BINARY.keys() - {"mod"}), *["addi", "subi", "muli"] * 4, "divui", "remui"]
        )
        return type_, f"arith.{name} {left}, {right} : {type_}"


def is_changed_and_right(seed):
    program = RandomProgram(seed)
    parsed = Parsed(f"%a: {program.type}, %b: {program.type}", "\n".join(program.lines))
    before, text = interpreter(parsed.entry), str(parsed.module)
    fold(parsed)
    after, width = interpreter(parsed.entry), WIDTHS[program.type]
    half = 1 << width - 1
    numbers = [*range(-3, 6), half - 1, half - 2, -half, half // 2 + 1]
    numbers = range(-half, half) if width == 4 else numbers
    for arguments in ((a, b) for a in numbers for b in numbers):
        (expected, ended), (actual, _) = before(*arguments), after(*arguments)
        assert actual[: None if ended else len(expected)] == expected, (seed, arguments, text)
    return str(parsed.module) != text


@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 300), marks=pytest.mark.slow)])
def test_random_arithmetic_keeps_its_values(seeds):
    assert sum(map(is_changed_and_right, seeds)) > len(seeds) / 2


@pytest.mark.slow
def test_the_time_is_in_proportion_to_the_ops():
    def seconds(count):
        steps = [
            f"s{n} = minsi v{n} n; q{n} = divui s{n} c3; v{n + 1} = addi q{n} i"
            for n in range(count)
        ]
        parsed = Parsed("%n: index", loop("i", 0, "n", lines(";".join(["v0 = addi i c1", *steps]))))
        start = time.process_time()
        fold(parsed)
        return time.process_time() - start

    assert seconds(800) < 16 * seconds(100)
