"""Generates variants of attention, each op both as MLIR and as NumPy in f64.

Axes are letters: `b` and `h` are the batch and the heads, `i` and `j` the queries and the keys, and
`f` and `d` the features of keys and of values. `g` is `b` and `h` collapsed into one.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

LOWEST = float(np.finfo(np.float32).min)
CONSTANTS = """%zero = arith.constant 0.0 : f32
%one = arith.constant 1.0 : f32
%half = arith.constant 0.5 : f32
%four = arith.constant 4.0 : f32
%ninf = arith.constant 0xFF800000 : f32
%nan = arith.constant 0x7FC00000 : f32
%lowest = arith.constant 0xFF7FFFFF : f32
%true = arith.constant true
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%c3 = arith.constant 3 : index
%c4 = arith.constant 4 : index
%c5 = arith.constant 5 : index"""
DTYPES = {"i1": bool, "i32": np.int32, "f16": np.float16, "f32": np.float32}
ORDER = "bhijfd"  # NumPy's values have all of these axes, some of size 1


@dataclass
class Tensor:
    name: str
    axes: str
    value: Callable[[dict], np.ndarray]
    element: str = "f32"


class Graph:
    """`sizes` has the axes that are static. The body of an op reads `%0`, `%1` and so on, `%acc`,
    and each axis by its letter, and defines `%r`."""

    def __init__(self, sizes, rng=None):
        self.sizes, self.rng = sizes, rng
        self.arguments, self.lines, self.measured = [], [], set()

    def type(self, axes, element="f32"):
        return f"tensor<{''.join(f'{self.sizes.get(a, chr(63))}x' for a in axes)}{element}>"

    def layout(self, axes):
        shuffles = self.rng and self.rng.random() < 0.3
        return "".join(self.rng.sample(axes, len(axes))) if shuffles else axes

    def argument(self, name, axes, element="f32"):
        axes = self.layout(axes)
        self.arguments.append(tensor := Tensor(f"%{name}", axes, lambda data: data[name], element))
        for n, axis in enumerate(axes):
            if axis not in self.measured:
                self.measured.add(axis)
                self.lines.append(
                    f"%n{axis} = tensor.dim %{name}, %c{n} : {self.type(axes, element)}"
                )
        return tensor

    def line(self, text):
        self.lines.append(f"%t{len(self.lines)} = {text}")
        return f"%t{len(self.lines) - 1}"

    def blank(self, axes, element="f32", initial=None):
        type_ = self.type(axes, element)
        sizes = ", ".join(f"%n{axis}" for axis in axes if axis not in self.sizes)
        name = self.line(f"tensor.empty({sizes}) : {type_}")
        fill = f"linalg.fill ins({initial} : {element}) outs({name} : {type_}) -> {type_}"
        return self.line(fill) if initial else name

    def op(self, inputs, axes, body, function, element="f32", initial=None, shuffle=True):
        axes = self.layout(axes) if shuffle else axes
        space = list(dict.fromkeys(axes + "".join(tensor.axes for tensor in inputs)))
        self.space = "".join(space)
        maps = [f"affine_map<({', '.join(space)}) -> ({', '.join(a)})>" for a in [*(t.axes for t in inputs), axes]]  # fmt: skip
        kinds = ", ".join('"parallel"' if axis in axes else '"reduction"' for axis in space)
        names = ", ".join(tensor.name for tensor in inputs)
        types = ", ".join(self.type(tensor.axes, tensor.element) for tensor in inputs)
        scalars = [f"%{n}: {tensor.element}" for n, tensor in enumerate(inputs)]
        used = [(n, a) for n, a in enumerate(space) if f"%{a}," in body or f"%{a} " in body]
        indices = "".join(f"%{axis} = linalg.index {n} : index\n" for n, axis in used)
        type_ = self.type(axes, element)
        name = self.line(f"""linalg.generic {{indexing_maps = [{", ".join(maps)}], iterator_types = [{kinds}]}}
            {f"ins({names} : {types})" * bool(inputs)} outs({self.blank(axes, element, initial)} : {type_}) {{
            ^bb0({", ".join([*scalars, f"%acc: {element}"])}):
            {indices}{body.replace("; ", chr(10))}
            linalg.yield %r : {element}
            }} -> {type_}""")  # fmt: skip

        def value(data):
            if name not in data:
                data[name] = function(*(tensor.value(data) for tensor in inputs or [POSITIONS]))
            return data[name]

        return Tensor(name, axes, value, element)

    def map(self, inputs, body, function, element="f32"):
        present = "".join(tensor.axes for tensor in inputs)
        return self.op(
            inputs, "".join(a for a in "g" + ORDER if a in present), body, function, element
        )

    def reduce(self, x, body, function, initial, element="f32"):
        along = lambda array: function(array, axis=ORDER.index("j"), keepdims=True)  # noqa: E731
        return self.op([x], x.axes.replace("j", ""), body, along, element, initial)

    def total(self, x):
        return self.reduce(x, "%r = arith.addf %0, %acc : f32", np.sum, "%zero")

    def contract(self, left, right, axes, over):
        body = "%p = arith.mulf %0, %1 : f32; %r = arith.addf %acc, %p : f32"
        if left.element != "f32":
            wide = "".join(f"%w{n} = arith.extf %{n} : {left.element} to f32; " for n in (0, 1))
            body = wide + body.replace("%0, %1", "%w0, %w1")
        summed = lambda a, b: (a * b).sum(ORDER.index(over), keepdims=True)  # noqa: E731
        return self.op([left, right], axes, body, summed, initial="%zero")

    def rounded(self, x):
        """NumPy's value is not rounded, since `fuse_reductions` may round at another scale."""
        return self.map([x], "%r = arith.truncf %0 : f32 to f16", lambda a: a, "f16")

    def reshape(self, x, collapse):
        """Joins `b` and `h` into `g`, or splits that again."""
        wide = "bh" + "".join(axis for axis in x.axes if axis not in "bhg")
        narrow = "g" + wide[2:]
        if x.axes != (source := wide if collapse else narrow):
            x = self.op([x], source, "%r = arith.mulf %0, %one : f32", lambda a: a, shuffle=False)
        groups = str([[0, 1], *([n] for n in range(2, len(wide)))])
        if collapse:
            text = f"collapse_shape {x.name} {groups} : {self.type(wide)} into {self.type(narrow)}"
        else:
            shape = ", ".join(str(self.sizes.get(axis, f"%n{axis}")) for axis in wide)
            text = f"expand_shape {x.name} {groups} output_shape [{shape}] "
            text += f": {self.type(narrow)} into {self.type(wide)}"
        return Tensor(self.line(f"tensor.{text}"), narrow if collapse else wide, x.value)

    def source(self, *results):
        arguments = ", ".join(f"{t.name}: {self.type(t.axes, t.element)}" for t in self.arguments)
        types = ", ".join(self.type(t.axes, t.element) for t in results)
        returned = f"return {', '.join(t.name for t in results)} : {types}"
        lines = [
            f"func.func @f({arguments}) -> ({types}) {{",
            CONSTANTS,
            *self.lines,
            returned,
            "}",
        ]
        return "\n".join(lines)

    def data(self, sizes, rng):
        """Small whole numbers, so that the scores are exact."""
        data = {"sizes": sizes}
        for tensor in self.arguments:
            shape = [sizes[axis] if axis in tensor.axes else 1 for axis in ORDER]
            values = rng.integers(-2, 3, shape).astype(float)
            data[tensor.name[1:]] = values > -1 if tensor.element == "i1" else values
        return data

    def arrays(self, data):
        return [laid_out(t, data).astype(DTYPES[t.element], order="C") for t in self.arguments]


def _positions(data):
    i, j = (np.arange(data["sizes"][axis]) for axis in "ij")
    return i.reshape(1, 1, -1, 1, 1, 1), j.reshape(1, 1, 1, -1, 1, 1)


POSITIONS = Tensor("", "ij", _positions)


def laid_out(tensor, data):
    with np.errstate(all="ignore"):
        value = tensor.value(data)
    shape = [data["sizes"][axis] if axis in tensor.axes else 1 for axis in ORDER]
    return np.einsum(f"{ORDER}->{tensor.axes}", np.broadcast_to(value, shape))


# For each mask on indices: the ops that say whether a key is seen, and the same in NumPy.
INDEX_MASKS = {
    "causal": ("%r = arith.cmpi sle, %j, %i : index", lambda i, j: j <= i),
    "strict": ("%r = arith.cmpi ugt, %i, %j : index", lambda i, j: j < i),
    "future": ("%r = arith.cmpi sge, %j, %i : index", lambda i, j: j >= i),
    "cached": (
        "%e = arith.subi %nj, %ni : index; %p = arith.addi %i, %e : index; "
        "%x = arith.index_cast %p : index to i64; %y = arith.index_cast %j : index to i64; "
        "%r = arith.cmpi sge, %x, %y : i64",
        lambda i, j: j <= i + j.size - i.size,
    ),
    "window": (
        "%p = arith.addi %j, %c5 : index; %x = arith.cmpi sgt, %p, %i : index; "
        "%y = arith.cmpi sle, %j, %i : index; %r = arith.andi %x, %y : i1",
        lambda i, j: (j + 5 > i) & (j <= i),
    ),
    "prefix": (
        "%x = arith.cmpi slt, %j, %c5 : index; %y = arith.cmpi sle, %j, %i : index; "
        "%r = arith.ori %x, %y : i1",
        lambda i, j: (j < 5) | (j <= i),
    ),
}
_SELECT = "%r = arith.select %0, %1, {} : f32"
_DIVIDE = "%r = arith.divf %0, %1 : f32"
_MULTIPLY = "%r = arith.mulf %0, %1 : f32"
_MAXIMA = {
    "maximumf": ("%r = arith.maximumf %0, %acc : f32", np.maximum, -np.inf, "%ninf"),
    "maxnumf": ("%r = arith.maxnumf %acc, %0 : f32", np.fmax, np.nan, "%nan"),
    "floor": ("%r = arith.maximumf %0, %acc : f32", np.maximum, 0.0, "%zero"),
    "select": (
        "%t = arith.cmpf ogt, %0, %acc : f32; %r = arith.select %t, %0, %acc : f32",
        *(np.fmax, -np.inf, "%ninf"),
    ),
}
_POWERS = {
    "exp": ("%x = arith.subf %0, %1 : f32; %r = math.exp %x : f32", lambda x, m: np.exp(x - m)),
    "exp2": ("%x = arith.subf %0, %1 : f32; %r = math.exp2 %x : f32", lambda x, m: np.exp2(x - m)),
    "scaled": (
        "%x = arith.mulf %half, %0 : f32; %y = arith.mulf %1, %half : f32; "
        "%z = arith.subf %x, %y : f32; %r = math.exp %z : f32",
        lambda x, m: np.exp(x / 2 - m / 2),
    ),
    "negated": (
        "%x = arith.subf %1, %0 : f32; %y = arith.negf %x : f32; "
        "%z = arith.divf %y, %four : f32; %r = math.exp %z : f32",
        lambda x, m: np.exp((x - m) / 4),
    ),
}


def index_mask(graph, name):
    body, function = INDEX_MASKS[name]
    return graph.op([], "ij", body, lambda positions: function(*positions), "i1")


def maximum(graph, x, name="maximumf"):
    body, function, initial, constant = _MAXIMA[name]
    return graph.reduce(
        x, body, lambda a, **how: function.reduce(a, initial=initial, **how), constant
    )


def powers(graph, x, peak, name="exp"):
    return graph.map([x, peak], *_POWERS[name])


def softmax(graph, x):
    type_, blank = graph.type(x.axes), graph.blank(x.axes)
    text = f"linalg.softmax dimension({x.axes.index('j')}) ins({x.name} : {type_})"

    def value(data):
        scores, along = x.value(data), {"axis": ORDER.index("j"), "keepdims": True}
        weights = np.exp(scores - scores.max(initial=-np.inf, **along))
        return weights / weights.sum(**along)

    return Tensor(graph.line(f"{text} outs({blank} : {type_}) -> {type_}"), x.axes, value)


@dataclass
class Case:
    graph: Graph
    results: list[Tensor]
    schedule: str
    sizes: dict[str, int]
    choices: dict[str, object]


def variant(seed, element="f32", **fixed):
    """`fixed` overrides some of the seed's choices. `element` is that of the products' inputs."""
    rng, choices = random.Random(seed), {}

    def choose(name, *options):
        choices[name] = fixed.get(name, rng.choice(options))
        return choices[name]

    sizes = {"b": choose("b", 1, 2), "h": choose("h", 1, 3), "i": choose("i", 1, 8, 19)}
    sizes |= {"j": choose("j", 2, 16, 21), "f": choose("f", 1, 4, 5), "d": choose("d", 3, 8)}
    static = {axis: sizes[axis] for axis in choose("static", "", "hfd", "bhfd", ORDER)}
    graph = Graph(static | ({"g": sizes["b"] * sizes["h"]} if "b" in static else {}), rng)
    shared = choose("keys", "bh", "bh", "b")  # with "b", all heads share their keys and values
    q, k = graph.argument("q", "bhif", element), graph.argument("k", shared + "jf", element)
    v = graph.argument("v", shared + "jd", element)
    collapses = choose("collapses", False, True) and shared == "bh"
    graph.lines.append("%ng = arith.muli %nb, %nh : index")

    def contract(left, right, axes, over):
        if collapses:
            left, right = graph.reshape(left, True), graph.reshape(right, True)
        pair = rng.sample([left, right], 2)
        product = graph.contract(*pair, ("g" if collapses else "bh") + axes, over)
        space = graph.space
        return graph.reshape(product, False) if collapses else product, product, space

    x = contract(q, k, "ij", "f")[0]
    if choose("scale", False, True):
        x = graph.map([x], "%r = arith.mulf %0, %half : f32", lambda a: a / 2)
    if axes := choose("bias", "", "", "bj", "hij"):
        x = graph.map([x, graph.argument("bias", axes)], "%r = arith.addf %1, %0 : f32", np.add)
    seen, kind = None, choose("mask", None, "given", *INDEX_MASKS)
    if kind:
        seen = graph.argument("mask", "bij", "i1") if kind == "given" else index_mask(graph, kind)
    how = choose("masking", "select", "add", "lowest", "both") if seen else None
    unmasked = x
    if how == "add":
        body = "%r = arith.select %0, %zero, %ninf : f32"
        penalty = graph.map([seen], body, lambda s: np.where(s, 0, -np.inf))
        x = graph.map([x, penalty], "%r = arith.addf %0, %1 : f32", np.add)
    elif how:
        name, low = ("%lowest", LOWEST) if how == "lowest" else ("%ninf", -np.inf)
        x = graph.map([seen, x], _SELECT.format(name), lambda s, a: np.where(s, a, low))
    form = choose("form", "softmax", "before", "reciprocal", "after", "logarithm", "safe")
    results, total = [], None
    if form == "softmax":
        weights = softmax(graph, x)
    else:
        # With a floor, all terms may underflow, and their logarithm is then -inf.
        maxima = [name for name in _MAXIMA if (name, form) != ("floor", "logarithm")]
        peak = maximum(graph, x, choose("maximum", *maxima))
        if choose("clamp", False, False, True):
            body = "%t = arith.cmpf oeq, %0, %ninf : f32; %r = arith.select %t, %zero, %0 : f32"
            peak = graph.map([peak], body, lambda m: np.where(m == -np.inf, 0, m))
        power = "exp" if form == "logarithm" else choose("power", *_POWERS)
        weights = powers(graph, unmasked if how == "both" else x, peak, power)
        if how == "both":
            weights = graph.map(
                [seen, weights], _SELECT.format("%zero"), lambda s, w: np.where(s, w, 0)
            )
        total = graph.total(weights)
        body = "%x = math.log %1 : f32; %r = arith.addf %0, %x : f32"
        if form == "logarithm" or choose("returns_logarithm", False, False, True):
            results.append(graph.map([peak, total], body, lambda m, t: m + np.log(t)))
    if form in ("before", "safe"):
        weights = graph.map([weights, total], _DIVIDE, np.divide)
    elif form == "reciprocal":
        inverse = graph.map([total], "%r = arith.divf %one, %0 : f32", np.reciprocal)
        weights = graph.map([inverse, weights], _MULTIPLY, np.multiply)
    elif form == "logarithm":
        weights = powers(graph, x, results[0])
    if form == "safe":
        body = "%r = arith.cmpf oeq, %0, %ninf : f32"
        hidden = graph.map([x], body, lambda a: a == -np.inf, "i1")
        empty = graph.reduce(hidden, "%r = arith.andi %0, %acc : i1", np.all, "%true", "i1")
        body = "%r = arith.select %0, %zero, %1 : f32"
        weights = graph.map([empty, weights], body, lambda e, w: np.where(e, 0, w))
    if choose("dropout", False, False, False, True):
        weights = graph.map([weights, graph.argument("kept", "bhij")], _MULTIPLY, np.multiply)
    if choose("returns_weights", *[False] * 5, True):
        results.append(weights)
    weights = weights if element == "f32" else graph.rounded(weights)
    result, last, space = contract(weights, v, "id", "j")
    if form == "after":
        result = graph.map([result, total], _DIVIDE, np.divide)
    steps = {"i": choose("rows", 0, 1, 4, 4, 6), "j": choose("block", 1, 4, 4, 8, 32), "d": 0}
    steps |= dict.fromkeys("bhg", choose("heads", 0, 1, 1, 1, 2))
    position = next(n for n, line in enumerate(graph.lines) if line.startswith(f"{last.name} ="))
    graph.lines[position] = graph.lines[position].replace("iterator_types", "last, iterator_types")
    schedule = (
        f'fuse_reductions(match("linalg.generic", attr="last"), {[steps[a] for a in space]})\n'
    )
    if choose("vectorizes", False, True) and steps["i"] > 1 and steps["b"] == 1:
        schedule = f'import "online.sched"\nloops = {schedule}'
        loop = [axis for axis in space if steps[axis]].index("i")
        is_innermost = loop == sum(axis in "bhg" for axis in space)
        schedule += f"vectorize_rows(loops[{loop}], 1)\nparallel(loops[{loop}], 2)\n" * is_innermost
    return Case(graph, [result, *results], schedule, sizes, choices)


def datasets(case, seed):
    """Ordinary data, large scores, infinities and NaN, and other sizes where they are dynamic."""
    rng, graph = np.random.default_rng(seed), case.graph
    yield graph.data(case.sizes, rng)
    # Far below a floor, the weights underflow in f32 but not in f64.
    if case.choices.get("maximum") != "floor":
        data = graph.data(case.sizes, rng)
        data["q"] *= 1 if case.choices["form"] == "logarithm" else 4096
        yield data
    for name in ("q", "k", "v", "bias"):
        for special in (-np.inf, np.inf, np.nan):
            if name in (data := graph.data(case.sizes, rng)):
                data[name].flat[rng.integers(0, data[name].size, 2)] = special
                yield data
    if "bias" in (data := graph.data(case.sizes, rng)):
        data["bias"][..., : case.sizes["j"] * 2 // 3, :, :] = -np.inf
        data["bias"][0, 0, 0] = -np.inf
        yield data
    for other in ({"i": 7, "j": 0}, {"i": 0}, {"i": 11, "j": 1}, {"b": 3, "i": 33, "j": 13}):
        if not any(axis in graph.sizes for axis in other):
            yield graph.data(case.sizes | other, rng)
