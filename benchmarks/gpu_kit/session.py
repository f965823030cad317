"""One run of the kit: its kernels, its budget, and its results, which are saved after each step."""

import json
import re
import threading
import time
from collections import Counter, defaultdict

from . import supervision, table
from .supervision import FAILED, FOLDER, HUNG, OUT_OF_TIME, PASSED

SLOW = 4  # times the patience, for a task that imports PyTorch, compiles or is sanitized
KEPT_OUTPUT = 4000  # characters


def short(text):
    return " ".join(text.split())[:200]


def line(status, kind, name, cause):
    return f"{status:<8}{kind:<10}{name}  {short(cause)}".rstrip()


class Session:
    """`fit_to_time` has the kernels that were right on whole tiles and on a large problem."""

    def __init__(self, options):
        self.options, self.started, self.lock = options, time.monotonic(), threading.RLock()
        index = json.loads((FOLDER / "kernels.json").read_text())
        self.kernels = {name: index[name] for name in index if re.search(options.only, name)}
        self.gpu, self.checks, self.times = None, {name: {} for name in self.kernels}, []
        self.fit_to_time = set()

    def deadline(self, part):
        """The time at which that part of the budget is spent."""
        return self.started + part * self.options.budget

    def run(self, task, arguments, deadline, slowness=SLOW, wrapper=()):
        return supervision.run(task, arguments, slowness * self.options.patience, deadline, wrapper)

    def save(self, *lines):
        with self.lock:
            results = {"gpu": self.gpu, "checks": self.checks, "times": self.times}
            results["seconds"] = round(time.monotonic() - self.started, 1)
            partial = self.options.output.with_name(self.options.output.name + ".new")
            partial.write_text(json.dumps(results, indent=1))
            partial.replace(self.options.output)
            print(*(f"{each}\n" for each in lines), sep="", end="", flush=True)

    def record(self, name, kind, outcome):
        entry = {"status": outcome.status, "cause": outcome.cause}
        entry |= {"fallbacks": outcome.said("fallback"), "output": outcome.output[:KEPT_OUTPUT]}
        with self.lock:
            self.checks[name][kind] = entry
            is_news = outcome.cause != OUT_OF_TIME
            self.save(*[line(outcome.status, kind, name, outcome.cause)] * is_news)

    def summarize(self):
        """Returns whether all is well."""
        faults, counts, is_late = [], defaultdict(Counter), False
        for name, checks in self.checks.items():
            for kind, entry in checks.items():
                counts[kind][entry["status"]] += 1
                is_late |= kind == "results" and entry["cause"].endswith(OUT_OF_TIME)
                if entry["status"] in (FAILED, HUNG):
                    faults.append(line(entry["status"], kind, name, entry["cause"]))
        self.save("", *faults)
        for kind, statuses in counts.items():
            self.save(f"{kind}: " + ", ".join(f"{n} {status}" for status, n in statuses.items()))
        self.save("", *(each for row in self.times for each in table.lines(row)))
        self.save(f"\n{time.monotonic() - self.started:.0f} s; see {self.options.output}")
        verdicts = [ratio["met"] for row in self.times for ratio in row["ratios"].values()]
        are_timed = all(row["status"] == PASSED for row in self.times)
        return are_timed and False not in verdicts and not faults and not is_late
