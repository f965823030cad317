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
    for match in re.finditer(r"(?m)^\d+:([^:\n]*):(/.*)$", read_system_file(_PROCESS / "cgroup")):
        if not match[1] or "cpu" in match[1].split(","):
            groups["cgroup" if match[1] else "cgroup2"] = PurePosixPath(match[2])
    mounts = r"^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S* (\S+)$"
    for match in re.finditer(mounts, read_system_file(_PROCESS / "mountinfo"), re.MULTILINE):
        root, point, kind, options = map(_unescaped, match.groups())
        if kind not in groups or (kind == "cgroup" and "cpu" not in options.split(",")):
            continue
        # A container mounts only its own part of the tree.
        if groups[kind].is_relative_to(root) and ".." not in groups[kind].relative_to(root).parts:
            below = groups[kind].relative_to(root)
            yield from (Path(point, group) for group in (below, *below.parents))


def _quota(folder: Path) -> int | None:
    """The cgroup's CPU quota in cores, rounded up. None for "max" and -1, which mean none."""
    version_1 = (read_system_file(folder / f"cpu.cfs_{name}_us") for name in ("quota", "period"))
    quota_and_period = read_system_file(folder / "cpu.max") or " ".join(version_1)
    match = re.fullmatch(r"(\d+) ([1-9]\d*)", quota_and_period)
    return -(-int(match[1]) // int(match[2])) if match else None


def _unescaped(field: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda match: chr(int(match[1], 8)), field)


def read_system_file(path: Path) -> str:
    """The text of a file under /proc or /sys, or "" on a system that lacks it."""
    try:
        return os.fsdecode(path.read_bytes()).strip()
    except OSError:
        return ""
