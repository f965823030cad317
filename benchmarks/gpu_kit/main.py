"""Checks the exported kernels on this machine's first GPU, and times them against their peers.

Exits with 1 if a kernel fails or hangs, if a target is missed, or if the time runs out.
"""

import argparse
import json
import os
import re
import shutil
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import supervision, table
from .problems import PROBLEMS
from .supervision import FAILED, FOLDER, HUNG, NOT_RUN, PASSED, Outcome

# The parts of the budget by which each phase must end. What one leaves goes to the next.
_CHECKED_BY, _TIMED_BY, _SANITIZED_BY = 0.3, 0.85, 0.98
_SLOW = 4  # times the patience, for a task that imports PyTorch, compiles or is sanitized
_TOOLS = ("memcheck", "synccheck", "racecheck")
_SANITIZER_STATUS = 86


class Session:
    def __init__(self, options):
        self.options, self.started, self.lock = options, time.monotonic(), threading.Lock()
        kernels = json.loads((FOLDER / "kernels.json").read_text())
        self.kernels = {
            name: each for name, each in kernels.items() if re.search(options.only, name)
        }
        self.results = {"gpu": None, "checks": {name: {} for name in self.kernels}, "times": []}

    def deadline(self, part):
        return self.started + part * self.options.budget

    def save(self, *lines):
        with self.lock:
            self.results["seconds"] = round(time.monotonic() - self.started, 1)
            partial = self.options.output.with_name(self.options.output.name + ".new")
            partial.write_text(json.dumps(self.results, indent=1))
            partial.replace(self.options.output)
            print(*(f"{line}\n" for line in lines), sep="", end="", flush=True)

    def record(self, name, kind, outcome):
        entry = {"status": outcome.status, "cause": outcome.cause, "fallbacks": outcome.said("fallback")}  # fmt: skip
        if outcome.status != PASSED:
            entry["output"] = outcome.output[:4000]
        with self.lock:
            self.results["checks"][name][kind] = entry
        self.save(f"{outcome.status:<8}{kind:<10}{name}  {_short(outcome.cause)}".rstrip())

    def working(self):
        checks = self.results["checks"]
        return [name for name in self.kernels if {checks[name].get(kind, {}).get("status", PASSED) for kind in ("results", "timing")} == {PASSED}]  # fmt: skip

    def in_parallel(self, function, names):
        with ThreadPoolExecutor(self.options.jobs) as pool:
            try:
                list(pool.map(function, names))
            finally:  # on an interrupt, no kernel must be left running
                pool.shutdown(wait=False, cancel_futures=True)
                supervision.end_all()

    def probe(self):
        outcome = supervision.run("probe", {}, _SLOW * self.options.patience, self.deadline(1))
        if outcome.status != PASSED:
            raise SystemExit(f"the GPU cannot be used: {outcome.cause}")
        gpu = self.results["gpu"] = outcome.said("gpu")[0]
        packages = (f"{name} {version}" for name, version in gpu["packages"].items() if version)
        self.save(f"{gpu['name']}, sm_{gpu['capability']}; {', '.join(packages)}")

    def obstacle(self, kernel):
        gpu, chip = self.results["gpu"], kernel["target"].rpartition("_")[2]
        needed = int(chip.removesuffix("a"))
        if gpu["capability"] < needed or (chip.endswith("a") and gpu["capability"] != needed):
            return f"it is for {kernel['target']}"
        if kernel["shared_bytes"] > gpu["shared_bytes"]:
            return f"it needs {kernel['shared_bytes']:,} bytes of shared memory"
        return None

    def check_arguments(self, name, with_large):
        problem = PROBLEMS[self.kernels[name]["problem"]]
        cases = [(sizes, 0, 1) for sizes in problem.edges] + [(problem.edges[1], 4, 1)]
        cases += [(problem.large, 0, 3)] * with_large  # a race may show only in some calls
        return {"name": name, "problem": self.kernels[name]["problem"], "cases": cases}

    def check(self, name):
        if obstacle := self.obstacle(self.kernels[name]):
            return self.record(name, "results", Outcome(NOT_RUN, obstacle))
        arguments = self.check_arguments(name, with_large=not self.options.small)
        outcome = supervision.run("check", arguments, self.options.patience, self.deadline(_CHECKED_BY))  # fmt: skip
        self.record(name, "results", outcome)

    def check_arrays(self, name):
        problem = self.kernels[name]["problem"]
        arguments = {"name": name, "problem": problem, "sizes": PROBLEMS[problem].edges[1]}
        outcome = supervision.run("check_arrays", arguments, _SLOW * self.options.patience, self.deadline(_TIMED_BY))  # fmt: skip
        if reasons := outcome.said("not_run"):
            outcome = Outcome(NOT_RUN, reasons[0])
        self.record(name, "arrays", outcome)

    def sanitize(self, program, tool, name):
        # The bindings look up functions that a driver may lack, which is no fault of a kernel.
        wrapper = [program, "--tool", tool, "--report-api-errors", "no", "--print-limit", "5", "--error-exitcode", str(_SANITIZER_STATUS)]  # fmt: skip
        arguments, patience = self.check_arguments(name, with_large=False), _SLOW * self.options.patience  # fmt: skip
        outcome = supervision.run("check", arguments, patience, self.deadline(_SANITIZED_BY), wrapper)  # fmt: skip
        found = re.findall(r"^=+ (?!COMPUTE-SANITIZER)(\S.*)", outcome.output, re.M)
        if "Device not supported" in outcome.output:
            outcome.status, outcome.cause = (
                NOT_RUN,
                "compute-sanitizer does not support this device",
            )
        elif outcome.status == FAILED and found:
            outcome.cause = f"{found[0]}; {outcome.cause}"
        self.record(name, tool, outcome)

    def time_all(self):
        problems = dict.fromkeys(kernel["problem"] for kernel in self.kernels.values())
        rows = [(name, sizes) for name in problems for sizes in PROBLEMS[name].timed]
        if self.options.small:
            rows = [(name, PROBLEMS[name].edges[0]) for name in dict(rows)]
        for number, (problem, sizes) in enumerate(rows):
            left = self.deadline(_TIMED_BY) - time.monotonic()
            # A row may take more than its share, since the first of a problem compiles for all.
            self.time(problem, sizes, time.monotonic() + left * min(2.5 / (len(rows) - number), 1))

    def time(self, problem, sizes, deadline):
        """If a contender ends the process, the others are timed again without it."""
        row = {"problem": problem, "sizes": sizes, "contenders": {}, "final": {}}
        left_out = []
        while True:
            kernels = {name: table.group_of(self.kernels[name]) for name in self.working() if self.kernels[name]["problem"] == problem}  # fmt: skip
            arguments = {
                "problem": problem,
                "sizes": sizes,
                "kernels": kernels,
                "left_out": left_out,
            }
            arguments |= {"described": self.results["gpu"], "small": self.options.small}
            outcome = supervision.run("time", arguments, _SLOW * self.options.patience, deadline)
            for message in (m for m in outcome.messages if "contender" in m and "step" not in m):
                row["contenders"][name := message.pop("contender")] = message
                if name in kernels and "failed" in message:
                    self.record(name, "timing", Outcome(FAILED, f"at {sizes}: {message['failed']}"))
            if outcome.status in (PASSED, NOT_RUN) or outcome.culprit in (None, *left_out):
                break
            left_out.append(outcome.culprit)
            row["contenders"][outcome.culprit] = {"failed": outcome.cause}
            if outcome.culprit in kernels:
                self.record(outcome.culprit, "timing", outcome)
        row |= {"status": outcome.status, "cause": outcome.cause, "output": outcome.output[:4000]}
        row["final"] = next(iter(outcome.said("final")), {})
        self.results["times"].append(row | {"ratios": table.ratios(row)})
        absent = ((name, each.get("failed") or each.get("not_run")) for name, each in row["contenders"].items())  # fmt: skip
        lines = [f"{'':<18}without {name}: {_short(why)}" for name, why in absent if why]
        self.save(f"{outcome.status:<8}{'timing':<10}{problem} {'x'.join(map(str, sizes))}  {_short(outcome.cause)}".rstrip(), *lines)  # fmt: skip

    def summarize(self):
        """Returns whether all is well."""
        checks = [(name, kind, entry) for name, kinds in self.results["checks"].items() for kind, entry in kinds.items()]  # fmt: skip
        faults = [f"{e['status']} {kind} {name}: {_short(e['cause'])}" for name, kind, e in checks if e["status"] in (FAILED, HUNG)]  # fmt: skip
        counts = Counter((kind, entry["status"]) for _, kind, entry in checks)
        totals = [f"{kind}: " + ", ".join(f"{n} {status}" for (each, status), n in counts.items() if each == kind) for kind in dict(list(counts))]  # fmt: skip
        rows = self.results["times"]
        self.save("", *faults, *totals, "", *(line for row in rows for line in table.lines(row)))
        self.save(f"\n{self.results['seconds']:.0f} s; the rest is in {self.options.output}")
        is_late = any(kind == "results" and "time is up" in entry["cause"] for _, kind, entry in checks)  # fmt: skip
        is_missed = any(row["status"] != PASSED or False in (r["met"] for r in row["ratios"].values()) for row in rows)  # fmt: skip
        return not (faults or is_late or is_missed)


def _short(text):
    return " ".join(text.split())[:200]


def _sanitizer():
    folders = [os.environ.get("PATH", ""), os.path.join(os.environ.get("CUDA_HOME", "/usr/local/cuda"), "bin")]  # fmt: skip
    return shutil.which("compute-sanitizer", path=os.pathsep.join(folders))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=FOLDER / "results.json", help="it is rewritten after each step")  # fmt: skip
    parser.add_argument("--only", default="", metavar="PATTERN", help="a regular expression for the kernels' names")  # fmt: skip
    parser.add_argument("--skip", action="append", default=[], choices=["timing", "sanitizer"])
    parser.add_argument("--budget", type=float, default=480, metavar="SECONDS")
    parser.add_argument("--patience", type=float, default=15, metavar="SECONDS", help="after which a call is taken to hang")  # fmt: skip
    parser.add_argument("--jobs", type=int, default=min(4, os.cpu_count() or 1), help="checks that run at once")  # fmt: skip
    parser.add_argument("--small", action="store_true", help="only small sizes, to test the kit itself")  # fmt: skip
    session = Session(options := parser.parse_args())
    if not session.kernels:
        parser.error(f"no kernel's name matches {options.only!r}")
    options.output.parent.mkdir(parents=True, exist_ok=True)
    session.probe()
    session.in_parallel(session.check, session.kernels)
    for name in session.working()[:1]:
        session.check_arrays(name)
    if "timing" not in options.skip:
        session.time_all()
    if "sanitizer" not in options.skip and (program := _sanitizer()):
        # It may name the cause of a wrong result, but it would only wait for a kernel that hangs.
        results = {name: each["results"]["status"] for name, each in session.results["checks"].items()}  # fmt: skip
        names = [name for name, status in results.items() if status in (PASSED, FAILED)]
        jobs = [(program, tool, name) for tool in _TOOLS for name in names]
        session.in_parallel(lambda job: session.sanitize(*job), jobs)
    elif "sanitizer" not in options.skip:
        session.save("compute-sanitizer is not installed")
    return not session.summarize()
