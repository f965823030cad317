"""Runs compiled kernels under valgrind's memcheck, with the system's allocator.

One Python process under valgrind links them all, and forks for each. Only errors in code that has
no file behind it count, which is the kernels and the thread runtime, or in blocks that it allocated.
"""

import os
import pickle
import platform
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from .running import Runner

# Valgrind knows neither AVX-512 nor AMD's SSE4a.
VALGRIND_CPU = "x86-64-v3" if platform.machine() == "x86_64" else None
_OPTIONS = [
    "--xml=yes",
    "--leak-check=no",
    "--fair-sched=yes",
    "--error-limit=no",
    "--redzone-size=128",
    "--num-callers=8",
    "--vex-guest-max-insns=25",  # longer runs of vector code exhaust its translator's memory
    "--read-inline-info=no",
]
_HELPERS = ("vgpreload", "libc.so", "libm.so", "libgcc", "libmlir_")  # what our code calls


def faults_under_valgrind(cases):
    """For each pair of a program and its calls: what went wrong, or None."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "cases").write_bytes(pickle.dumps(cases))
        command = [
            "valgrind",
            *_OPTIONS,
            f"--xml-file={folder}/%p.xml",
            sys.executable,
            "-m",
            __name__,
            name,
        ]
        paths = os.pathsep.join(map(os.path.abspath, sys.path))
        subprocess.run(
            command,
            env={**os.environ, "PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
            check=True,
        )
        outcomes = pickle.loads((folder / "outcomes").read_bytes())
        return [_first_error(folder / f"{child}.xml") or fault for child, fault in outcomes]


def _is_ours(stack):
    files = (frame.findtext("obj") for frame in stack.iter("frame"))
    return next((f for f in files if f is None or not any(h in f for h in _HELPERS)), "") is None


def _first_error(path):
    # A child's file has no single root, so each error is read by itself.
    for text in path.read_text().split("<error>")[1:]:
        error = ElementTree.fromstring(f"<error>{text.partition('</error>')[0]}</error>")
        if any(map(_is_ours, error.iter("stack"))):
            what = [
                error.findtext("what") or error.findtext("xwhat/text"),
                error.findtext("auxwhat"),
            ]
            return "\n".join([f"valgrind: {error.findtext('kind')}", *filter(None, what)])
    return None


def _serve(folder):
    outcomes = []
    for program, calls in pickle.loads((folder / "cases").read_bytes()):
        runner = Runner(program, guarded=False)
        fault = runner.fault(calls)
        outcomes.append((runner.child, fault))
    (folder / "outcomes").write_bytes(pickle.dumps(outcomes))
    os._exit(0)  # unloading takes long here


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
