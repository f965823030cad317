"""The time from a keystroke to the static mistakes, as a client of `transform-interp lsp` sees it.

It types a statement, one character at a time, at the end of bundled schedules, so most keystrokes
leave a syntax error. Exits with 1 if the slowest twentieth of them take over 100 ms, or if the
server has loaded MLIR.
"""

import statistics
import sys
import time
from pathlib import Path

from timing import ROOT

sys.path.append(str(ROOT / "tests"))
from helpers.editor import Editor

MAX_SECONDS = 0.1
TYPED = 'rows = tile(match("linalg.matmul"), [8, 0, 0], order=[0, 1, 2])'


def keystrokes(editor, name):
    text = "# for kernels/mlp.mlir\n" + (ROOT / "schedules" / name).read_text()
    for count in range(len(TYPED) + 1):
        start = time.perf_counter()
        editor.type(text + TYPED[:count], "schedules/unsaved.sched").diagnostics()
        yield time.perf_counter() - start


def main():
    start, editor, is_met = time.perf_counter(), Editor(ROOT), True
    print(f"starting the server: {time.perf_counter() - start:.1f} s")
    for name in "matmul.sched", "model.sched", "layers.sched", "tiles.sched":
        first, *times = keystrokes(editor, name)
        slow = statistics.quantiles(times, n=20)[-1]
        is_met &= slow <= MAX_SECONDS
        figures = {
            "opening": first,
            "median": statistics.median(times),
            "95%": slow,
            "max": max(times),
        }
        print(
            f"{name:14}",
            *(f"{label} {1000 * seconds:.0f} ms" for label, seconds in figures.items()),
            sep="  ",
        )
    has_mlir = "/mlir/" in Path(f"/proc/{editor.process.pid}/maps").read_text()
    print(f"MLIR in the server: {'yes' if has_mlir else 'no'}")
    editor.quit()
    return int(has_mlir or not is_met)


if __name__ == "__main__":
    sys.exit(main())
