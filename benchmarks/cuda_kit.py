"""Writes the test kit: a folder in which `python run.py` checks and times every bundled CUDA schedule.

The machine with the GPU needs only NumPy, cuda-bindings, PyTorch and Triton.
docs/gpu-performance.md describes what it does there.
"""

import argparse
import itertools
import json
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from timing import ROOT

INDEX = "kernels.json"
RUN = '"""See `python run.py --help`."""\n\nfrom gpu_kit.main import main\n\nraise SystemExit(main())\n'


class Builds(NamedTuple):
    """`choices` are settings of the schedule's parameters. An empty one has the defaults."""

    schedule: str
    kernel: str
    chip: str
    choices: list[str]
    entry: str | None = None


_HOPPER_MATMULS = [
    *("", "engine=tma", "blocks=0 engine=tma", "depth=3", "store=threads", "group=16"),
    *("bm=256 bn=128", "bn=128 depth=5", "bn=128 depth=3 blocks=264 engine=tma store=threads"),
    # With one slot, only other blocks on the same multiprocessor can hide the copies.
    *("depth=1 bk=128", "depth=1 bk=128 blocks=0 engine=tma", "depth=1 bn=128 bk=128 blocks=0 engine=tma"),
    *("depth=1 bn=128 blocks=0 engine=tma", "depth=1 bm=64 blocks=0 engine=tma"),
]  # fmt: skip
_HOPPER_ATTENTION = [
    "",
    "engine=tma",
    "bn=64 depth=4",
    "bm=192 bn=64 depth=3",
    "bm=64 bn=64 engine=tma",
]
_ROWS = ["", "rows=1 threads=128", "rows=1 elements=16", "rows=4 threads=512"]
CATALOG = [
    Builds("matmul_cuda", "matmul_f16", "sm_80", ["", "bn=256 bk=64", "depth=1 bk=64"]),
    Builds("matmul_hopper", "matmul_f16", "sm_90a", _HOPPER_MATMULS),
    Builds("attention_hopper", "attention_f16", "sm_90a", _HOPPER_ATTENTION, "attention"),
    Builds("attention_hopper", "attention_f16", "sm_90a", _HOPPER_ATTENTION, "attention_causal"),
    Builds("attention_cuda", "attention_f16", "sm_80", ["", "bm=64"], "attention"),
    Builds("attention_cuda", "attention_f16", "sm_80", ["", "bm=64"], "attention_causal"),
    Builds("softmax_cuda", "softmax", "sm_80", _ROWS),
    Builds("rmsnorm_cuda", "rmsnorm", "sm_80", _ROWS),
    Builds("matmul_hopper", "matmul_f16_bias_relu", "sm_90a", [""]),
    Builds("matmul_cuda", "matmul_f16_bias_relu", "sm_80", [""]),
    Builds("matmul_cuda_split", "matmul_f16", "sm_80", [""]),
    Builds("matmul_cuda_split", "matmul_f16_bias_relu", "sm_80", [""]),
    Builds("matmul_cuda_f32", "matmul", "sm_80", [""]),
    Builds("matmul_cuda_f32", "matmul_bias_relu", "sm_80", [""]),
]


def builds_by_name():
    """Every schedule's first choice comes before any second one, in case the time runs out."""
    ranks = itertools.zip_longest(*([(b, choice) for choice in b.choices] for b in CATALOG))
    return {
        "-".join([builds.schedule, builds.entry or builds.kernel, *choice.split()]): (
            builds,
            choice,
        )
        for builds, choice in filter(None, itertools.chain(*ranks))
    }


def export(builds, choice, folder):
    """Returns what the kit needs to know of the kernel."""
    import transform_interp as ti

    files = ROOT / f"kernels/{builds.kernel}.mlir", ROOT / f"schedules/{builds.schedule}.sched"
    settings = (setting.split("=") for setting in choice.split())
    params = {name: int(value) if value.isdigit() else value for name, value in settings}
    ti.export(*files, folder, params=params, entry=builds.entry, target=f"cuda:{builds.chip}")
    text = (folder / "manifest.json").read_text()
    manifest = json.loads(text)
    return {
        "schedule": builds.schedule,
        "problem": manifest["kernel"],
        "target": manifest["target"],
        "params": manifest["params"],
        "shared_bytes": max(map(int, re.findall(r'"shared_bytes": (\d+)', text))),
    }


def write(folder, only=""):
    """Returns the names of the kernels that could not be built."""
    import transform_interp as ti

    if folder.exists() and any(folder.iterdir()) and not (folder / INDEX).exists():
        raise SystemExit(f"{folder} holds other files than a kit; name a new or an empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / INDEX).write_text("{}")
    for name in ("kernels", "gpu_kit", "transform_interp"):
        shutil.rmtree(folder / name, ignore_errors=True)
    for package in (ROOT / "transform_interp", ROOT / "benchmarks/gpu_kit"):
        shutil.copytree(
            package, folder / package.name, ignore=shutil.ignore_patterns("__pycache__")
        )
    (folder / "run.py").write_text(RUN)
    kernels, refused = {}, []
    for name, build in builds_by_name().items():
        if re.search(only, name):
            try:
                kernels[name] = export(*build, folder / "kernels" / name)
                (folder / INDEX).write_text(json.dumps(kernels, indent=1))
                print(name, flush=True)
            except ti.Error as error:
                refused.append(name)
                print(f"FAILED {name}: {error}", flush=True)
    size = sum(path.stat().st_size for path in folder.rglob("*"))
    print(f"{len(kernels)} kernels, {size / 1e6:.0f} MB; on a GPU, run: python {folder / 'run.py'}")
    return refused


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "build/cuda_kit")
    parser.add_argument(
        "--only", default="", metavar="PATTERN", help="a regular expression for the kernels' names"
    )
    options = parser.parse_args()
    return bool(write(options.folder, options.only))


if __name__ == "__main__":
    sys.exit(main())
