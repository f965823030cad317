"""A whole kernel from a seed, with its arguments and results in each world."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from . import (  # noqa: F401 (they fill OPS)
    control_ops,
    elementwise_ops,
    front_end_ops,
    reducing_ops,
    tensor_ops,
)
from .builder import Block, Builder, Type, function_text, names_in
from .elements import I64


class Step(NamedTuple):
    text: str
    kinds: list[str]
    defined: list  # the values that later steps may use


class Call(NamedTuple):
    """Plain data, which another process can check a kernel with."""

    arguments: list  # arrays, and Python numbers
    results: list
    tolerances: list[float]


@dataclass(frozen=True)
class Graph:
    steps: list[Step]
    inputs: list  # the values that are arguments if something uses them
    results: list
    functions: list[str]
    worlds: list

    @property
    def _body(self):
        return Block(lines=[step.text for step in self.steps], results=self.results)

    @property
    def arguments(self):
        used = set(names_in(self._body.text("return")))
        return [value for value in self.inputs if value.name in used]

    @property
    def text(self):
        text = function_text("@main", self.arguments, self._body)
        for function in reversed(self.functions):  # callers come after what they call
            if f"call {function.split()[2].partition('(')[0]}(" in text:
                text = function + text
        return text

    @property
    def kinds(self):
        return [kind for step in self.steps for kind in step.kinds]

    def calls(self):
        def concrete(values, world):
            arrays = [np.asarray(world[value.name]).astype(value.element.dtype) for value in values]
            return [
                array if value.is_tensor else array.item() for value, array in zip(values, arrays)
            ]

        # Some units in the last place: a softmax rounds each term of its sum.
        tolerances = [2.0 ** (4 - value.element.bits) * value.rounded for value in self.results]
        arguments = self.arguments
        return [
            Call(concrete(arguments, w), concrete(self.results, w), tolerances) for w in self.worlds
        ]

    def without_step(self, number):
        """What it computed becomes arguments. If that leaves no result, the step before gives them."""
        step, steps = self.steps[number], self.steps[:number] + self.steps[number + 1 :]
        results = [value for value in self.results if value not in step.defined]
        earlier = [v for each in steps[:number] for v in each.defined if is_returnable(v)]
        used = [value for value in earlier if value.name in names_in(step.text)]
        results += [
            value for value in used if value not in results and len(results) < len(self.results)
        ]
        return replace(self, steps=steps, inputs=self.inputs + step.defined, results=results)

    def without_result(self, number):
        return replace(self, results=self.results[:number] + self.results[number + 1 :])


def is_returnable(value):
    return not value.undefined and value.element.dtype is not None


def graph_for(seed, only=None):
    """With `only`, every step is that entry of `OPS`."""
    g, steps = Builder(f"graph {seed}"), []

    def step(build):
        g.block, count = Block(), len(g.visible)
        build()
        if g.block.lines:
            defined = [
                value for value in dict.fromkeys(g.visible[count:]) if value not in g.arguments
            ]
            steps.append(Step("\n".join(g.block.lines), g.block.kinds, defined))

    def returnable(value):
        if value.element.dtype is not None:
            return value

        def widen():
            type_ = Type(I64, value.shape)
            g.emit(f"arith.extsi {value} : {value.type} to {type_}", type_, [value], lambda _, a: a)
            for world in g.worlds:
                g.block.run(world)

        step(widen)
        return g.visible[-1]

    count = g.pick([2, 3, 3, 4, 4, 5, 6, 7])
    while len(steps) < count:
        step(lambda: g.add_op(only))
    # Most of what nothing uses is returned, and the rest is dead code.
    lasts = [[value for value in each.defined if not value.undefined][-2:] for each in steps]
    used = names_in(
        " ".join(
            line.partition(" = ")[2] or line for each in steps for line in each.text.splitlines()
        )
    )
    results = [
        value for last in lasts for value in last if value.name not in used and g.chance(0.85)
    ]
    candidates = [value for value in g.visible if not value.undefined]
    results += [g.pick(candidates + results) for _ in range(g.pick([0, 0, 1, 1, 2]))]
    results = [returnable(value) for value in g.shuffled(results or candidates[-1:])]
    return Graph(steps, g.arguments, results, g.functions, g.worlds)
