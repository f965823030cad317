"""Writes the test kit of cuda_kit.py to --folder, unless it is there, and then runs it."""

import argparse
import subprocess
import sys
from pathlib import Path

import cuda_kit
from timing import ROOT


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to the kit.")
    parser.add_argument("--folder", type=Path, default=ROOT / "build/cuda_matmul")
    parser.add_argument("--export-only", action="store_true", help="write it anew, and stop")
    options, others = parser.parse_known_args()
    if options.export_only:
        return bool(cuda_kit.write(options.folder))
    if not (options.folder / cuda_kit.INDEX).exists():
        cuda_kit.write(options.folder)
    return subprocess.run([sys.executable, options.folder / "run.py", *others]).returncode


if __name__ == "__main__":
    sys.exit(main())
