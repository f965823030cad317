"""Emits the tests that a launch makes as it runs.

A thread that fails one writes the launch's fault record and goes on, without the access or with a
divisor of 1. A trap would ruin the caller's context, and leaving could strand others at a
barrier.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from mlir import ir
from mlir.dialects import arith

from ...ir import marks, ops, places
from ...ir.structured import is_structured
from ...program import faults
from ...program.faults import FaultSite
from ...runtime.gpu import fault_record
from ...support.sources import Source
from ...transforms.rewriting import build
from .machine import Machine, Memory
from .numbers import Int, Truth, i32
from .ranges import ANY, Range

DIVISIONS = ("divsi", "divui", "remsi", "remui", "floordivsi", "ceildivsi", "ceildivui")


def assertion_cause(op: ir.Operation) -> str:
    return faults.failed_assertion(op.attributes["msg"].value)


class Faults:
    def __init__(self, machine: Machine, source: Source) -> None:
        self.machine, self.source = machine, source
        self.sites: list[FaultSite] = []
        self._level = marks.BLOCKS  # whose threads all run the current code alike
        self._flags: dict[str, Memory] = {}  # whether a test has failed in code of each level

    @contextmanager
    def at_level(self, level: str) -> Iterator[None]:
        outer, self._level = self._level, level
        yield
        self._level = outer

    def require(self, holds: Truth, op: ir.Operation, cause: str, *numbers: ir.Value) -> Truth:
        """Reports `cause`, which may quote the numbers, unless it `holds`. Returns `holds`."""
        if holds is True:
            return True
        if (site := places.fault_site(op, self.source, cause)) not in self.sites:
            self.sites.append(site)
        machine, words = self.machine, [Int(self.sites.index(site)).emit()]
        with build.only_if(_negated(holds)):
            machine.store(Int(1).emit(), self._flag(self._level), Int())
            record = machine.fault_record()
            earlier = machine.set_atomically(record, record.position(Int(fault_record.CLAIMED)))
            with build.only_if(build.compare("eq", earlier, Int().emit())):
                words += [word for number in numbers for word in _words(number)]
                for position, word in enumerate(words, fault_record.SITE):
                    machine.store(word, record, record.position(Int(position)))
        return holds

    def none_so_far(self) -> ir.Value:
        """Threads that have to meet at the current code's barriers all get the same answer."""
        levels = marks.LEVELS[: marks.LEVELS.index(self._level) + 1]
        flags = (self.machine.load(self._flag(level), Int()) for level in levels)
        return build.compare("eq", reduce(arith.ori, flags), Int().emit())

    def safe_divisor(
        self, op: ir.Operation, name: str, a: ir.Value, b: ir.Value, range_: Range = ANY
    ) -> ir.Value:
        """For the `arith` op with this name: `b`, or 1 where dividing by it is undefined."""
        if name not in DIVISIONS or _is_the_schedules(op):
            return b
        kind, known = b.type, ops.constant(b)
        range_ = range_ if known is None else Range(known, known)
        one, safe = build.constant(1, kind), b
        if 0 in range_:
            is_valid = build.compare("ne", b, build.constant(0, kind))
            self.require(is_valid, op, faults.DIVISION_BY_ZERO)
            safe = arith.select(is_valid, safe, one)
        if name.endswith("si") and -1 in range_:
            least = build.constant(-(1 << kind.width - 1), kind)
            is_valid = arith.ori(
                build.compare("ne", a, least), build.compare("ne", b, build.constant(-1, kind))
            )
            if name != "remsi":  # whose result, 0, does not overflow
                self.require(is_valid, op, faults.DIVISION_OVERFLOW)
            safe = arith.select(is_valid, safe, one)
        return safe

    def _flag(self, level: str) -> Memory:
        if level not in self._flags:
            flag = self._flags[level] = self.machine.private(i32(), 1)
            with ir.InsertionPoint.after(ops.producer(flag.handle)):
                self.machine.store(Int().emit(), flag, Int())
        return self._flags[level]


def _is_the_schedules(op: ir.Operation) -> bool:
    """A statement divides only by the trip count of a loop that is running."""
    return places.is_made(op) and not any(map(is_structured, (op, *ops.ancestors(op))))


def _negated(truth: Truth) -> ir.Value:
    true = build.constant(1, ir.IntegerType.get_signless(1))
    return true if truth is False else arith.xori(truth, true)


def _words(number: ir.Value) -> list[ir.Value]:
    """Of the number as 64 bits, the low word first."""
    if number.type.width == 64:
        high = arith.shrui(number, build.constant(32, number.type))
        return [arith.trunci(i32(), number), arith.trunci(i32(), high)]
    low = number if number.type == i32() else arith.extsi(i32(), number)
    return [low, arith.shrsi(low, Int(31).emit())]
