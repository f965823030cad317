"""How many cores this process can keep busy, given its affinity and its cgroups' CPU quotas.

Python's own counts ignore quotas, and those of loky and Dask miss the quota of a parent cgroup.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

_PROCESS = Path("/proc/self")


def allowed_cores() -> list[int]:
    """The cores that the process may be scheduled on."""
    affinity = getattr(os, "sched_getaffinity", None)
    return sorted(affinity(0) if affinity else range(os.cpu_count() or 1))


def usable_cores() -> int:
    return min([len(allowed_cores()), *filter(None, map(_quota, _cgroup_folders()))])


def _cgroup_folders() -> Iterator[Path]:
    """The process's cgroup and those above it, as far as they are mounted. Each one limits it."""
    groups = {}
    for found in re.finditer(r"^\d+:([^:\n]*):(/.*)$", _read(_PROCESS / "cgroup"), re.MULTILINE):
        if not found[1] or "cpu" in found[1].split(","):
            groups["cgroup" if found[1] else "cgroup2"] = PurePosixPath(found[2])
    mounts = r"^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S* (\S+)$"
    for found in re.finditer(mounts, _read(_PROCESS / "mountinfo"), re.MULTILINE):
        root, point, kind, options = map(_unescaped, found.groups())
        if kind not in groups or (kind == "cgroup" and "cpu" not in options.split(",")):
            continue
        # A container mounts only its own part of the tree.
        if groups[kind].is_relative_to(root) and ".." not in groups[kind].relative_to(root).parts:
            below = groups[kind].relative_to(root)
            yield from (Path(point, group) for group in (below, *below.parents))


def _quota(folder: Path) -> int | None:
    """In cores, rounded up so that all of it can be used. "max" and -1 stand for no quota."""
    version_1 = (_read(folder / f"cpu.cfs_{name}_us") for name in ("quota", "period"))
    found = re.fullmatch(r"(\d+) ([1-9]\d*)", _read(folder / "cpu.max") or " ".join(version_1))
    return -(-int(found[1]) // int(found[2])) if found else None


def _unescaped(field: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda found: chr(int(found[1], 8)), field)


def _read(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes()).strip()
    except OSError:
        return ""
