"""The order of functions, and those whose callers are not all known."""

import pytest
from helpers.parsed import Parsed

from transform_interp.analysis.call_graph import CallGraph
from transform_interp.ir import ops


def call(name):
    return f"func.call @{name}() : () -> ()\n"


@pytest.mark.parametrize(
    "in_f, in_g, in_h, order, unknown, address_taken",
    [
        (call("g"), call("h"), call("external"), "hgf", "", ""),
        (call("h") + call("g"), "", call("g"), "ghf", "", ""),
        (call("g"), call("g"), "", "gfh", "g", ""),
        (call("g"), call("h"), call("g"), "hgf", "g", ""),
        ("%pointer = func.constant @h : () -> ()", "", "", "hfg", "h", "h"),
    ],
)
def test_a_module(in_f, in_g, in_h, order, unknown, address_taken):
    others = f"func.func @g() {{\n{in_g}return\n}}\nfunc.func @h() {{\n{in_h}return\n}}\n"
    f = Parsed("", in_f, others + "func.func private @external()")
    graph = CallGraph(f.module.operation)
    groups = graph.order, graph.unknown_callers, graph.address_taken
    assert ["".join(map(ops.symbol_name, g)) for g in groups] == [order, unknown, address_taken]
