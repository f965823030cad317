"""A schedule as a list of lines, with one statement on each."""

import re

from transform_interp.support.errors import ScheduleError

_NEVER_SAID = ("internal error", "MLIR rejected", "crashed", "took longer", "transform_interp.")


def is_fair_refusal(error):
    is_located = isinstance(error, ScheduleError) and error.line >= 1 and error.column >= 1
    return is_located and not any(words in str(error) for words in _NEVER_SAID)


def without_line(lines, number):
    """Also drops the lines that need a variable which is gone."""
    kept, gone = [], set()
    for position, line in enumerate(lines):
        if position == number or gone & set(re.findall(r"\bv\d+\b", line)):
            gone.update(re.findall(r"^(v\d+) =", line))
        else:
            kept.append(line)
    return kept


def statements_in(lines):
    """The name of each statement, and of each engine."""
    text = "\n".join(lines)
    engines = re.findall(r'engine="(\w+)"', text) + ["dma model"] * text.count("start=")
    return re.findall(r"^(?:v\d+ = )?(\w+)\(", text, re.M) + [f"engine {name}" for name in engines]
