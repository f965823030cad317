"""The comment that names a schedule's kernel: `# for KERNEL [entry NAME] [on TARGET]`."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from ..language.catalog import Catalog
from ..program.targets import Target
from ..support.errors import Place, ScheduleError, suggestion
from ..support.sources import Source

_HEADER = re.compile(
    r"\ufeff?\s*#\s*(?:\S+\.sched\s+)?for\s+(?P<kernel>\S.*?\.mlir(?:bc)?)"
    r"(?:\s+on\s+(?P<target>[\w:-]+(?:\.\w+)*)|\s+entry\s+@?(?P<entry>[\w$-]+(?:\.\w+)*))*(?!\w)"
)


@dataclass(frozen=True)
class Header:
    place: Place
    kernel: Path
    target: Target
    entry: str | None


def read_header(source: Source, roots: list[Path], catalog: Catalog) -> Header | None:
    for number, text in enumerate(source.lines, 1):
        if found := _HEADER.match(text):
            place = source.place(number, found.start("kernel") + 1)
            name = found["target"] or "cpu"
            if name not in catalog.targets:
                cause = f"there is no target '{name}'{suggestion(name, catalog.targets)}"
                note = f"the targets are: {', '.join(catalog.targets)}"
                raise ScheduleError(cause, source.place(number, found.start("target") + 1), [note])
            kernel = _find(found["kernel"], [source.folder, *roots], place)
            return Header(place, kernel, catalog.targets[name], found["entry"])
    return None


def _find(name: str, folders: list[Path], place: Place) -> Path:
    for folder in folders:
        if os.path.isfile(folder / name):
            return folder / name
    inner = Path(name).parent
    existing = filter(os.path.isdir, (folder / inner for folder in folders))
    nearby = [str(inner / path.name) for folder in existing for path in folder.glob("*.mlir")]
    cause = f"no file '{name}' beside the schedule or in the workspace"
    raise ScheduleError(cause + suggestion(name, nearby), place)
