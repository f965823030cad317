"""Measures every legal point of a space once, into a table that search_replay.py reads.

A table is a folder. `points` has each point's features and its compiled program, `trials` has a
reading of each program, and `leaders` has the best ones again. Each file grows a record at a time.
"""

import math
import os
import pickle
import random
import statistics
import time
import timeit
from dataclasses import dataclass, replace

import numpy as np
from timing import ROOT

import transform_interp as ti
from transform_interp import api
from transform_interp.program.host import hardware
from transform_interp.support.isolation import pool
from transform_interp.tools.estimate.machine import read_machine
from transform_interp.tools.jit.fixed import specialized_for
from transform_interp.tools.measure.peaks import measure_peak
from transform_interp.tools.measure.timing import TimingRules
from transform_interp.tools.tune import tuner
from transform_interp.tools.tune.records import Failure
from transform_interp.tools.tune.workloads import format_shapes, make_workloads

LEADERS, REPEATS, NOISE_READINGS = 32, 10, 2
NEW_ANCHOR_SPEEDUP = 1.5
TRIAL = TimingRules(tuner._TRIAL_ROUNDS, tuner._TRIAL_SECONDS, False, (None, None))

# A draft leaves its tile as one op, and has the same program at any depth of an unused buffer.
ENDING = """require bytes_a + bytes_b + bytes_c <= {room}
require (buffer_a or depth_a == 1) and (buffer_b or depth_b == 1) and (buffer_c or depth_c == 1)
in_registers(mm, [4, min(tile_n, target.vector_registers // 8 * lanes_of(mm)), 1])
"""


@dataclass(frozen=True)
class Problem:
    """A draft for a scratchpad of `memory` bytes, of which its three buffers may take `room`."""

    kernel: str
    shapes: list
    memory: int
    room: int
    defaults: dict  # smaller tiles, so that the first trial fits too

    def request(self):
        """Sizes are fixed and depths end at 2, so that a table takes minutes and not hours."""
        path = ROOT / "kernels" / self.kernel
        draft = ti.draft(
            path, shapes=self.shapes, memory={"spm": self.memory}, params=self.defaults
        )
        schedule = draft.replace("in 1..4", "in 1..2") + ENDING.format(room=self.room)
        request = api.read_request(path, schedule, {"engine": "inline"}, None, "cpu")
        return specialized_for(request, format_shapes(self.shapes))


PROBLEMS = {
    "matmul": Problem("matmul.mlir", [(128, 512), (512, 512)], 32 << 10, 8 << 10, {"tile_m": 16, "tile_k": 16}),
    "layer": Problem("matmul_bias_relu.mlir", [(256, 256), (256, 1024), (1024,)], 128 << 10, 32 << 10, {"tile_m": 32, "tile_k": 32}),
}  # fmt: skip


class Log(dict):
    """A mapping that is kept in a file. A last record that was cut short is dropped."""

    def __init__(self, path):
        self.path, self.end = path, 0
        if path.exists():
            with path.open("rb") as file:
                try:
                    while True:
                        self.update([pickle.load(file)])
                        self.end = file.tell()
                except (EOFError, pickle.UnpicklingError):
                    pass

    def add(self, key, value):
        with self.path.open("ab") as file:
            file.truncate(self.end)
            self.end += file.write(pickle.dumps((key, value)))
        self[key] = value


class Table:
    def __init__(self, folder):
        self.about, self.points, self.trials, self.leaders = (
            Log(folder / name) for name in ("about", "points", "trials", "leaders")
        )

    def programs(self):
        """The legal points' programs, by the digest of their IR."""
        return {info.digest: program for info, program in self.points.values() if info}

    def is_complete(self):
        return "noise" in self.leaders


def host_model(footprint):
    """This core's peak rate, and how fast it copies as many bytes as the arguments have."""
    source, copy = np.ones(footprint, np.uint8), np.ones(footprint, np.uint8)
    seconds = min(timeit.repeat(lambda: np.copyto(copy, source), number=1, repeat=200))
    return {
        "compute": {"rate": 1e9 * measure_peak(1).gflops},
        "memory": {"main": {"bandwidth": footprint / seconds, "local": True}, "spm": {}},
    }


def in_worker(function, *arguments):
    return pool.run(f"transform_interp.tools.{function}", *arguments, show=pool.ignore)


class Recorder:
    def __init__(self, name, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.name, self.table, problem = name, Table(folder), PROBLEMS[name]
        about = self.table.about
        if "problem" not in about:
            about.add("request", problem.request())
            about.add("space", in_worker("tune.dry_run:list_space", about["request"]))
            about.add("model", host_model(4 * sum(map(math.prod, problem.shapes))))
            about.add("problem", (repr(problem), hardware()))
        if about["problem"] != (repr(problem), hardware()):
            raise SystemExit(f"{folder} is for another problem or machine; remove it")
        self.space, self.machine = about["space"], read_machine(about["model"])
        self.request = replace(about["request"], imports=self.space.imports)
        self.reference = api.build(self.request.unscheduled())
        self.workloads = make_workloads(self.reference, [], {}, 0)

    def compile(self, deadline):
        """Nothing is timed here, so another core may be busy."""
        points = list(self.space.points)
        random.Random(0).shuffle(points)
        for point in self._pending("compiled", [self.space.defaults, *points], self.table.points):
            if time.monotonic() > deadline:
                return False
            request = replace(self.request, params=self.request.params | self.space.params(point))
            try:
                arguments = request, self.workloads, self.machine
                built = pool.run("search_compile:inspect_and_build", *arguments, show=pool.ignore)
                self.table.points.add(point, built)
            except (ti.ScheduleError, ti.KernelError) as error:
                self.table.points.add(point, (None, str(error)))
        return True

    def measure(self, deadline):
        """As in `tune`, a trial is interleaved with an anchor, and a clear loser is dropped early."""
        programs, trials = self.table.programs(), self.table.trials
        for digest in self._pending("timed", programs, trials):
            if time.monotonic() > deadline:
                return False
            anchor = self._anchor()
            if anchor is None:
                rounds = self._rounds([programs[digest]], TRIAL)
                trials.add(digest, rounds and statistics.median(own for (own,) in rounds))
            else:
                # One lucky reading must not cut short the trials of all the good points after it.
                to_beat = sorted(filter(None, trials.values()))[:5][-1] / trials[anchor]
                ratio = self._ratio(programs[digest], programs[anchor], to_beat)
                trials.add(digest, ratio and ratio * trials[anchor])
        return True

    def confirm(self):
        """Times the leaders together, and then as single trials, whose errors are a trial's noise."""
        programs, trials, log = self.table.programs(), self.table.trials, self.table.leaders
        if self.table.is_complete():
            return
        anchor = self._anchor()
        leaders = sorted(filter(trials.get, trials), key=trials.get)[:LEADERS]
        together = [programs[digest] for digest in (*leaders, anchor)]
        rules = replace(TRIAL, rounds=(12, 12))
        repeats = np.log([self._rounds(together, rules) for _ in range(REPEATS)])
        pace = np.median(repeats - np.median(repeats, axis=2, keepdims=True), axis=1).mean(axis=0)
        ratios = dict(zip(leaders, np.exp(pace[:-1] - pace[-1]).tolist()))
        log.add("seconds", {digest: ratio * trials[anchor] for digest, ratio in ratios.items()})
        errors = [
            math.log(self._ratio(programs[digest], programs[anchor], None) / ratios[digest])
            for digest in leaders * NOISE_READINGS
        ]
        log.add("noise", [error - statistics.median(errors) for error in errors])

    def _anchor(self):
        anchor, trials = None, self.table.trials
        for digest in filter(trials.get, trials):
            if anchor is None or trials[anchor] > NEW_ANCHOR_SPEEDUP * trials[digest]:
                anchor = digest
        return anchor

    def _ratio(self, program, anchor, to_beat):
        rounds = self._rounds([program, anchor], replace(TRIAL, to_beat=to_beat))
        return rounds and statistics.median(own / other for own, other in rounds)

    def _rounds(self, programs, rules):
        """Each round's time for each program, or None if one failed."""
        arguments = programs, self.reference, self.workloads, rules
        outcome = in_worker("measure.timing:time_interleaved", *arguments)
        if isinstance(outcome, Failure):
            print(f"{programs[outcome.index].params}: {outcome.status}: {outcome.reason}")
            return None
        return [[seconds for (seconds,) in times] for times in outcome.seconds]

    def _pending(self, verb, keys, done):
        keys, start = dict.fromkeys(keys), time.monotonic()
        for count, key in enumerate([key for key in keys if key not in done], 1):
            yield key
            if count % 100 == 0 or len(done) == len(keys):
                each = (time.monotonic() - start) / count
                print(
                    f"{self.name}: {len(done)} of {len(keys)} {verb}, {each:.2f} s each", flush=True
                )


def record(names, folder, minutes, core, only_compile):
    """Returns whether everything was done in time."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0)) if core is None else core})
    deadline = time.monotonic() + 60 * minutes
    for name in names:
        recorder = Recorder(name, folder / name)
        if not recorder.compile(deadline) or not (only_compile or recorder.measure(deadline)):
            print(f"{name}: out of time; the same command resumes")
            return False
        if not only_compile:
            recorder.confirm()
    return True
