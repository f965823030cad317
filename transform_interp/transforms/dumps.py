"""Writes the IR after each statement and each phase, and verifies it, when the user asks."""

import itertools
import re
from pathlib import Path

from mlir import ir

from ..ir import ops
from ..program.request import Build
from ..support.errors import CompilerFailure, InputError
from ..support.files import write_atomically
from .rewriting.passes import why_invalid


class Dumps:
    """One compilation's files. They get a new folder, as one command may compile several times."""

    def __init__(self, parent: Path, request: Build, entry: ir.Operation) -> None:
        self.source, self.count = request.kernel, 0
        kind = "scheduled" if request.is_scheduled else "unscheduled"
        for number in itertools.count():
            self.folder = parent / _file_name(f"{ops.symbol_name(entry)[:60]} {kind} {number}")
            try:
                self.folder.mkdir(parents=True)
                break
            except FileExistsError:
                continue
            except OSError as error:
                raise InputError(f"{parent}: cannot dump the IR there: {error.strerror}") from None

    def write(self, after: str, module: ir.Operation) -> None:
        path = self.folder / f"{self.count:04}-{_file_name(after)}.mlir"
        self.count += 1
        write_atomically(path, module.get_asm().encode())
        if details := why_invalid(module, self.source):
            raise CompilerFailure(f"the IR is invalid after {after}: {details}\nsee {path}")


def _file_name(text: str) -> str:
    return re.sub(r"\W+", "-", text, flags=re.ASCII).strip("-_")
