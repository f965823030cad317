"""Emits the guards of a launch, and the code that reports their faults.

A thread that fails a guard writes the launch's fault record and goes on, skipping the access or
dividing by 1. A trap would ruin the caller's CUDA context, and returning early could leave other
threads waiting at a barrier.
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
from .emitter import Memory, TargetEmitter
from .integers import Bool, Int, i32, negated
from .ranges import ANY, Range

DIVISIONS = ("divsi", "divui", "remsi", "remui", "floordivsi", "ceildivsi", "ceildivui")


def assertion_cause(op: ir.Operation) -> str:
    return faults.failed_assertion(op.attributes["msg"].value)


class Faults:
    def __init__(self, emitter: TargetEmitter, source: Source) -> None:
        self.emitter, self.source = emitter, source
        self.sites: list[FaultSite] = []
        self._level = marks.BLOCKS  # all threads of one block or warp run this code uniformly
        self._flags: dict[str, Memory] = {}  # for each level, whether a guard has failed there

    @contextmanager
    def at_level(self, level: str) -> Iterator[None]:
        outer, self._level = self._level, level
        yield
        self._level = outer

    def require(self, holds: Bool, op: ir.Operation, cause: str, *numbers: ir.Value) -> Bool:
        """Reports `cause`, which may quote `numbers`, unless `holds` is true. Returns `holds`."""
        if holds is True:
            return True
        if (site := places.fault_site(op, self.source, cause)) not in self.sites:
            self.sites.append(site)
        emitter, words = self.emitter, [Int(self.sites.index(site)).emit()]
        with build.only_if(negated(holds)):
            emitter.store(Int(1).emit(), self._flag(self._level), Int())
            record = emitter.fault_record()
            earlier = emitter.set_atomically(record, record.position(Int(fault_record.CLAIMED)))
            with build.only_if(build.compare("eq", earlier, Int().emit())):
                words += [word for number in numbers for word in _words(number)]
                for position, word in enumerate(words, fault_record.SITE):
                    emitter.store(word, record, record.position(Int(position)))
        return holds

    def none_so_far(self) -> ir.Value:
        """Whether no guard has failed. Threads that meet at barriers here get the same answer."""
        levels = marks.LEVELS[: marks.LEVELS.index(self._level) + 1]
        flags = (self.emitter.load(self._flag(level), Int()) for level in levels)
        return build.compare("eq", reduce(arith.ori, flags), Int().emit())

    def safe_divisor(
        self, op: ir.Operation, name: str, a: ir.Value, b: ir.Value, range_: Range = ANY
    ) -> ir.Value:
        """The divisor for the `arith` op `name`: `b`, or 1 where dividing by `b` is undefined."""
        if name not in DIVISIONS or _is_from_a_statement(op):
            return b
        type_, known = b.type, ops.constant(b)
        range_ = range_ if known is None else Range(known, known)
        one, safe = build.constant(1, type_), b
        if 0 in range_:
            is_valid = build.compare("ne", b, build.constant(0, type_))
            self.require(is_valid, op, faults.DIVISION_BY_ZERO)
            safe = arith.select(is_valid, safe, one)
        if name.endswith("si") and -1 in range_:
            minimum = build.constant(-(1 << type_.width - 1), type_)
            differs = build.compare("ne", a, minimum)
            is_valid = arith.ori(differs, build.compare("ne", b, build.constant(-1, type_)))
            if name != "remsi":  # whose result, 0, does not overflow
                self.require(is_valid, op, faults.DIVISION_OVERFLOW)
            safe = arith.select(is_valid, safe, one)
        return safe

    def _flag(self, level: str) -> Memory:
        if level not in self._flags:
            flag = self._flags[level] = self.emitter.private(i32(), 1)
            with ir.InsertionPoint.after(ops.producer(flag.handle)):
                self.emitter.store(Int().emit(), flag, Int())
        return self._flags[level]


def _is_from_a_statement(op: ir.Operation) -> bool:
    """Such a division is safe: a statement divides only by the trip count of a running loop."""
    return places.is_built_by_statement(op) and not any(
        map(is_structured, (op, *ops.ancestors(op)))
    )


def _words(number: ir.Value) -> list[ir.Value]:
    """The number as 64 bits, in two words with the low one first."""
    if number.type.width == 64:
        high = arith.shrui(number, build.constant(32, number.type))
        return [arith.trunci(i32(), number), arith.trunci(i32(), high)]
    low = number if number.type == i32() else arith.extsi(i32(), number)
    return [low, arith.shrsi(low, Int(31).emit())]
