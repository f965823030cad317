"""Makes a failing trial smaller, for as long as it fails in the same way."""

import re

from .schedules import without_line
from .trials import Trial


def _renumbered(lines, dropped):
    """The schedule as it reads if the ops in the text `dropped` came before those that it names."""

    def lowered(found):
        count = len(re.findall(rf"= {re.escape(found[1])}\b", dropped))
        number = int(found[2])
        return f'match("{found[1]}")[{number - count if number >= count else number}]'

    return [re.sub(r'match\("([\w.]+)"\)\[(\d+)\]', lowered, line) for line in lines]


def _without_statement(trial, number):
    yield trial.graph, without_line(trial.lines, number)


def _without_result(trial, number):
    yield trial.graph.without_result(number), trial.lines


def _without_step(trial, number):
    graph = trial.graph.without_step(number)
    yield graph, trial.lines
    if (lines := _renumbered(trial.lines, trial.graph.steps[number].text)) != trial.lines:
        yield graph, lines


_REDUCTIONS = [
    (_without_statement, lambda trial: len(trial.lines)),
    (_without_result, lambda trial: len(trial.graph.results)),
    (_without_step, lambda trial: len(trial.graph.steps)),
]


def shrink(trial):
    while True:
        before = trial
        for reduce, count in _REDUCTIONS:
            for number in reversed(range(count(trial))):
                for graph, lines in reduce(trial, number) if number < count(trial) else ():
                    if not graph.results or not all(v.element.dtype for v in graph.arguments):
                        continue
                    smaller = Trial(trial.seed, graph, lines).check()
                    if smaller.failure and smaller.kind == trial.kind:
                        trial = smaller
                        break
        if trial is before:
            return trial
