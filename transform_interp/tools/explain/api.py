"""`ti.explain`."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ... import api
from ...program.explanation import EVERY_LINE, Explanation
from ...program.tools import Tools
from ...support.errors import InputError
from ...support.isolation import pool
from ..measure.run import RunOptions
from ..tune.workloads import checked_arguments, format_shapes
from .explain import explain as make_explanation

_TIMEOUT = 60


def explain(
    source: Any,
    schedule: str | os.PathLike[str] | None = None,
    *,
    shapes: Sequence[Any] = (),
    arguments: Mapping[int, Any] | Sequence[Any] = (),
    params: Mapping[str, object] | None = None,
    entry: str | None = None,
    target: str = "cpu",
    timing: bool = True,
    diffs: bool = False,
    tools: Tools | None = None,
) -> Explanation:
    """Say what each statement of `schedule` does, and how each pipeline spends its time.

    Print the result, or show it in a notebook. With `timing`, the kernel runs on `arguments`, which
    are values by position, and on random inputs of these `shapes`. `diffs` adds each statement's
    change to the IR. A refused schedule is explained up to the refusal, which is then `.error`.
    """
    if not isinstance(timing, bool) or not isinstance(diffs, bool):
        raise InputError(f"timing and diffs must be True or False, not {timing!r} and {diffs!r}")
    request = api.read_request(source, schedule, params, entry, target, tools)
    given = {}
    if not isinstance(arguments, Mapping | Sequence) or arguments:
        interface = pool.run(f"{__package__}.recorder:interface_of", request)
        given = checked_arguments(interface, arguments)
    with tempfile.TemporaryDirectory() as folder:  # the kernel runs in a worker, which reads these
        values = []
        for number, array in given.items():
            np.save(path := Path(folder, f"{number}.npy"), array)
            values.append(f"{number}={path if array.ndim else array.item()}")
        options = RunOptions(format_shapes(shapes), values, 0, (None, None), _TIMEOUT)
        return make_explanation(request, options, timing, print, EVERY_LINE if diffs else None)
