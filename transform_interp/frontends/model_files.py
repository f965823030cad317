"""Reads the PyTorch model that a command names: `model.py:function`, or a `.pt2` file."""

import re
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..support.errors import Error, InputError, printable, suggestion

_NAMED = re.compile(r"(?P<file>.*\.py)(:(?P<function>.*))?|(?P<exported>.*\.pt2)")
_RETURN = "return (model, inputs), where inputs is a tuple or a dict of keywords"


def file_of(name: str) -> str | None:
    """None if `name` is not that of a model."""
    named = _NAMED.fullmatch(name)
    return named and (named["file"] or named["exported"])


def read_model(name: str) -> tuple[Any, Any]:
    """The model and its inputs. Either kind of file may run any code."""
    named, file = _NAMED.fullmatch(name), file_of(name) or ""
    assert named is not None
    if not Path(file).is_file():
        raise InputError(f"{file}: there is no such file")
    if find_spec("torch") is None:
        raise InputError("a model needs PyTorch\nfix: pip install 'transform-interp[models]'")
    if named["exported"]:
        import torch

        with blaming(file, "cannot be read by torch.export.load"):
            return torch.export.load(file), ()
    if not (function := named["function"]):
        raise InputError(f"write {file}:FUNCTION, and have that function {_RETURN}")
    sys.path.insert(0, str(Path(file).resolve().parent))  # as when Python runs the file
    with blaming(file, "failed"):
        defined = runpy.run_path(file, run_name=Path(file).stem)
        if not callable(defined.get(function)):
            raise InputError(f"{file} has no function '{function}'{suggestion(function, defined)}")
        made = defined[function]()
    if not isinstance(made, tuple) or len(made) != 2:
        raise InputError(f"{name} must {_RETURN}")
    return made


@contextmanager
def blaming(file: str, verb: str) -> Iterator[None]:
    """Reports an exception in the user's code at its line, and keeps its prints out of a report."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except Error:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f":{frame.lineno}" for frame in frames if frame.filename == file]
        cause = printable(f"{type(error).__name__}: {error}".partition("\n")[0])
        raise InputError(f"{file}{''.join(lines[-1:])}: {verb}: {cause}") from error
