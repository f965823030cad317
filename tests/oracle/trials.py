"""One seed from start to end: a graph, a schedule for it, and both builds against NumPy."""

import itertools
import re
from dataclasses import dataclass, field, replace

import transform_interp as ti
from transform_interp import api
from transform_interp.backends.cpu.export.machines import request_for_cpu
from transform_interp.backends.llvm_tools import run_tool
from transform_interp.program.interface import THREAD_PREFIX
from transform_interp.runtime.native import support_libraries
from transform_interp.support.isolation import pool

from .graphs import Graph, graph_for
from .running import Runner
from .schedules import is_fair_refusal, without_line


def _loadable(program):
    """Code for a named CPU is made for an export, and calls that library's heap functions."""
    renames = [f"--redefine-sym=transform_interp_{n}={n}" for n in ("malloc", "calloc", "free")]
    renamed = run_tool("llvm-objcopy", *renames, "-", "-", given=program.code.object_file)
    code = replace(program.code, object_file=renamed, libraries=support_libraries())
    return replace(program, code=code)


@dataclass
class Trial:
    """`lines` are the schedule: the accepted statements, or those that `failure` comes with."""

    seed: int
    graph: Graph
    lines: list[str] = field(default_factory=list)
    failure: str | None = None
    program: object = None
    cpu: str | None = None  # to compile for, in place of this machine's

    @property
    def kind(self):
        """The failure without what is particular to this graph."""
        first, *rest = self.failure.splitlines()
        if re.search("MLIR rejected|crashed|cannot compile the kernel:$", first):
            first += "".join(" " + line for line in rest if re.search("error|said| op ", line))
        first = re.sub(r"<\w+>(:\d+:\d+)?: |it said: .*(?=Assertion)", "", first)
        return re.sub(r"(tensor|memref|vector)<[^ ]*|(?<![a-z])\d+", "_", first)[:200]

    @property
    def has_threads(self):
        return any(name.startswith(THREAD_PREFIX) for name in self.program.code.imports)

    def _request(self):
        schedule = "\n".join([*self.lines, ""]) if self.lines else None
        request = api.read_request(self.graph.text, schedule, None, None, "cpu")
        return request_for_cpu(request, self.cpu) if self.cpu else request

    def _fail(self, cause):
        cause = f"{type(cause).__name__}: {cause}" if isinstance(cause, Exception) else cause
        self.failure = cause and f"{'scheduled' if self.lines else 'unscheduled'}: {cause}"

    def grow(self, seed, threads=False):
        tried = [""]
        try:
            job = "oracle.growing:grow", self._request(), seed, threads
            self.lines = pool.run(*job, show=tried.append)
        except ti.Error as error:
            self.lines = tried[-1].splitlines()
            self._fail(error)

    def build(self):
        """Drops each statement that is refused."""
        while not self.failure:
            try:
                program = api.build(self._request(), pool.ignore)
                self.program = _loadable(program) if self.cpu else program
                break
            except ti.Error as error:
                if is_fair_refusal(error):
                    self.lines = without_line(self.lines, error.line - 1)
                else:
                    self._fail(error)

    def run(self):
        try:
            if not self.failure:
                self._fail(Runner(self.program).fault(self.graph.calls()))
        except ti.Error as error:
            self._fail(error)

    def check(self):
        self.build()
        self.run()
        return self


def threaded(seed, cpu=None):
    """A built trial whose code uses threads. Not every graph has a loop for them, so it tries several."""
    for attempt in itertools.count():
        trial = Trial(seed, graph_for(f"{seed}.{attempt}"), cpu=cpu)
        trial.grow(f"{seed}.{attempt}", True)
        if trial.failure or re.search(r'parallel\(|"thread"', "\n".join(trial.lines)):
            trial.build()
            if trial.failure or trial.has_threads:
                return trial


def trial_for(seed, threads=False, cpu=None):
    if threads:
        trial = threaded(seed, cpu)
        trial.run()
        return trial
    trial = Trial(seed, graph_for(seed), cpu=cpu).check()
    if not trial.failure:
        trial.grow(seed)
    return trial.check() if trial.lines else trial
