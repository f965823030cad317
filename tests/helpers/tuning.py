"""A kernel that compiles quickly, and an objective whose times the tests choose."""

import json
import shutil

import transform_interp as ti
from helpers.streams import PIPE, fold, load, stream

STREAM = stream(load() + fold(), before="// fault")
RINGED = PIPE.replace("param depth = 2", "param depth = 2 in 1..3")
SHAPES = [(64, 8)]


def objective(expression):
    """A command that prints the awk `expression`, in which p["name"] is a param."""
    program = (
        'BEGIN { n = split(ARGV[1], w, /[{}":, ]+/); for (i = 2; i < n; i += 2) p[w[i]] = w[i + 1];'
        f" print {expression} }}"
    )
    return [shutil.which("awk"), program, "{params}"]


def tune(schedule=RINGED, time='1 / p["depth"]', source=STREAM, **options):
    options = {"shapes": SHAPES, "objective": time and objective(time), **options}
    return ti.tune(source, schedule, **options)


def tried(tuning, *names):
    points = [[trial.params[name] for name in names] for trial in tuning.trials]
    return sorted(tuple(point) if len(names) > 1 else point[0] for point in points)


def files(folder, schedule=RINGED):
    (folder / "k.mlir").write_text(STREAM)
    (folder / "s.sched").write_text(schedule)
    return [str(folder / "k.mlir"), str(folder / "s.sched"), "--shape", "64x8"]


def report(result):
    return json.loads(result.stdout)


EIGHT = RINGED.replace("1..3", "1..8")
