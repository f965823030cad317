"""Times each problem in a process of its own, with all its contenders, while nothing else runs."""

import time

from . import table
from .problems import PROBLEMS
from .session import KEPT_OUTPUT, line, short
from .supervision import FAILED, NOT_RUN, PASSED, Outcome

# A row may take this many times its share of the time, since the first of a problem compiles.
_SHARES = 2.5


def time_all(session, deadline):
    problems = dict.fromkeys(kernel["problem"] for kernel in session.kernels.values())
    rows = [(name, sizes) for name in problems for sizes in PROBLEMS[name].timed]
    if session.options.small:
        rows = [(name, PROBLEMS[name].edges[0]) for name in dict(rows)]
    for number, (problem, sizes) in enumerate(rows):
        now, part = time.monotonic(), min(_SHARES / (len(rows) - number), 1)
        _time(session, problem, sizes, now + (deadline - now) * part)


def _time(session, problem, sizes, deadline):
    """If a contender ends the process, the others are timed again without it."""
    contenders, left_out = {}, []
    while True:
        outcome = _attempt(session, problem, sizes, left_out, deadline)
        for message in (m for m in outcome.messages if "contender" in m and "step" not in m):
            contenders[name := message.pop("contender")] = message
            if "failed" in message:
                _disqualify(session, name, Outcome(FAILED, f"at {sizes}: {message['failed']}"))
        if outcome.status in (PASSED, NOT_RUN) or outcome.culprit in (None, *left_out):
            break
        left_out.append(outcome.culprit)
        contenders[outcome.culprit] = {"failed": outcome.cause}
        _disqualify(session, outcome.culprit, outcome)
    row = {"problem": problem, "sizes": sizes, "status": outcome.status, "cause": outcome.cause}
    row |= {"contenders": contenders, "final": next(iter(outcome.said("final")), {})}
    session.times.append(
        row | {"ratios": table.ratios(row), "output": outcome.output[:KEPT_OUTPUT]}
    )
    session.save(line(outcome.status, "timing", table.title(row), outcome.cause))
    for name, each in contenders.items():
        if why := each.get("failed") or each.get("not_run"):
            session.save(line("", "", f"without {name}:", short(why)))


def _attempt(session, problem, sizes, left_out, deadline):
    kernels = {
        name: table.group_of(kernel)
        for name, kernel in session.kernels.items()
        if kernel["problem"] == problem and name in session.fit_to_time
    }
    arguments = {"problem": problem, "sizes": sizes, "kernels": kernels, "left_out": left_out}
    arguments |= {"described": session.gpu, "small": session.options.small}
    return session.run("time", arguments, deadline)


def _disqualify(session, name, outcome):
    if name in session.kernels:
        session.fit_to_time.discard(name)
        session.record(name, "timing", outcome)
