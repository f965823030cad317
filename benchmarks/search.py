"""How near each search comes to the exhaustive best in 2% of the trials.

`record` measures every legal point of each space once, on one pinned core, and can be resumed.
`replay` runs the searches against those tables, with the noise of real trials. It exits with 1 if
the median seed of the default search is more than 2% from the best.
"""

import argparse
import re
import sys
from pathlib import Path

from search_record import PROBLEMS, Table, record
from timing import ROOT


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    recording, replaying = steps.add_parser("record"), steps.add_parser("replay")
    for step in (recording, replaying):
        step.add_argument("--space", action="append", choices=PROBLEMS, help="default: all")
        step.add_argument("--folder", type=Path, default=ROOT / "build/search")
    recording.add_argument("--minutes", type=float, default=float("inf"), help="stop after this")
    recording.add_argument("--core", type=int, help="default: the last")
    recording.add_argument("--only-compile", action="store_true", help="leave the trials for later")
    replaying.add_argument("--seeds", type=int, default=30)
    replaying.add_argument("--only", type=re.compile, default="", help="a pattern of rows")
    options = parser.parse_args()
    names = options.space or list(PROBLEMS)
    if options.step == "record":
        return not record(
            names, options.folder, options.minutes, options.core, options.only_compile
        )

    from search_replay import replay  # recording needs none of Optuna's samplers

    results = []
    for name in names:
        print(f"\n{name}")
        if not (table := Table(options.folder / name)).is_complete():
            print("this table is not complete; run `record`")
        results.append(table.is_complete() and replay(table, options.seeds, options.only))
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
