"""The result of `ops` in the terminal: a line for each op."""

import re
from collections import Counter
from itertools import groupby
from pathlib import PurePath

from rich.text import Text

from ...support.errors import counted
from ...tools.ops.result import Dimension, ListedOp, OpList
from . import code, terminal, wording

_HEADING = ["line", "op", "match", "handles", "dimensions", "arithmetic", "operands"]
_MAX_BODY, _MAX_HANDLES, _MAX_OPERANDS = 3, 2, 5
_SHAPED = re.compile(r"(?:tensor|memref|vector)<((?:[\d?*]+x)*)(\w+(?:<\w+>)?)")


def print_ops(result: OpList, kernel_file: str) -> None:
    kinds = Counter(op.structure or op.name for op in result.ops)
    listed = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
    facts = [("kernel", result.kernel), ("params", wording.settings(result.params))]
    facts += [("ops", listed or "none are listed"), ("total", _total(result))]
    terminal.print_rows([fact for fact in facts if fact[1]])
    rows: list[list[str | Text] | Text] = []
    has_several = len({op.function for op in result.ops}) > 1
    for function, group in groupby(result.ops, lambda op: op.function):
        rows += [Text(f"@{function}", "bold")] if has_several else []
        rows += [_row(op, result.arithmetic, kernel_file) for op in group]
    notes = []
    if any(dimension.reduction for op in result.ops for dimension in op.dimensions):
        notes.append("r marks a reduction.")
    if result.left_out:
        notes.append(f"{counted(result.left_out, 'other op')} left out; --all lists every op.")
    if rows:
        print()
        terminal.print_columns(_HEADING, rows)
    if notes:
        terminal.console().print(Text("\n" + " ".join(notes), "dim"))


def _total(result: OpList) -> str:
    if result.arithmetic is None:
        return "the arithmetic depends on the inputs; --shape gives their sizes"
    return f"{result.arithmetic:,} arithmetic operations in a call"


def _some(items: list[str], limit: int) -> str:
    return ", ".join(items[:limit]) + ", ..." * (len(items) > limit)


def _row(op: ListedOp, total: int | None, kernel_file: str) -> list[str | Text]:
    file = "" if op.file in (None, kernel_file) else f"{PurePath(op.file or '').name}:"
    detail = f" @{op.callee}" if op.callee else f" ({_some(op.body, _MAX_BODY)})" * bool(op.body)
    ranges = [[_size(n) for n in (r.lower, r.upper, r.step)] for r in op.ranges]
    dimensions = ", ".join(map(_dimension, op.dimensions))
    return [
        f"{file}{op.line or ''}",
        "  " * op.depth + op.name + detail,
        code.in_terminal(op.match),
        _some(op.handles, _MAX_HANDLES),
        f"[{dimensions}]" if dimensions else ", ".join("{} to {} by {}".format(*r) for r in ranges),
        _arithmetic(op, total),
        "" if op.ranges else _operands(op),
    ]


def _size(size: int | None) -> str:
    return "?" if size is None else str(size)


def _dimension(dimension: Dimension) -> str:
    is_bounded = dimension.size is None and dimension.at_most is not None
    return "<=" * is_bounded + _size(dimension.at_most) + "r" * dimension.reduction


def _arithmetic(op: ListedOp, total: int | None) -> str:
    if op.arithmetic is None:
        return f"{op.arithmetic_per_point} a point" if op.arithmetic_per_point else "?"
    if not op.arithmetic:
        return ""
    scales = (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"), (1, "")
    scale, unit = next(pair for pair in scales if op.arithmetic >= 0.9995 * pair[0])
    share = op.arithmetic / total if total else 0
    return f"{op.arithmetic / scale:.3g}{unit}" + f" ({share:.0%})" * (share >= 0.005)


def _operands(op: ListedOp) -> str:
    """Shapes without layouts or indices. An element type that all share is written once."""
    inputs = [text for text in op.inputs if text != "index" or op.dimensions]
    types = {text: _SHAPED.match(text) for text in (*inputs, *op.outputs)}
    elements = {found[2] if found else text for text, found in types.items()}
    shared = elements.pop() if len(elements) == 1 and any(types.values()) else ""

    def short(text: str) -> str:
        found = types[text]
        if shared:
            return (found[1][:-1] or "()") if found else "scalar"
        return found[1] + found[2] if found else text

    sides = (_some(list(map(short, side)), _MAX_OPERANDS) for side in (inputs, op.outputs))
    return f"{' -> '.join(filter(None, sides))} {shared}"
