"""Parses the SASS that cuobjdump prints."""

import re
from functools import cached_property

PREDICATE, REGISTER = re.compile(r"!?U?P[T\d]$"), re.compile(r"[-~]?(U?R)(\d+|Z)$")
_NO_RESULT = re.compile(r"BAR|BRA|BRX|CALL|RET|EXIT|WARPSYNC|NANOSLEEP")
_ONLY_PREDICATES = re.compile(r".*SETP|U?PLOP3|FCHK")


def _kind(operand):
    return "p" if PREDICATE.match(operand) else "r" if REGISTER.match(operand) else "-"


class Instruction:
    def __init__(self, address, text):
        self.address, self.text = address, text
        guard, opcode, rest = re.match(r"(?:@(\S+) +)?(\S+) *(.*)", text).groups()
        self.guard, (self.opcode, *self.modifiers) = guard, opcode.split(".")
        operands = [each.strip().replace(".reuse", "") for each in rest.split(",") if each]
        count = self._result_count(operands)
        self.results, self.sources = operands[:count], operands[count:]
        self.register = next(filter(REGISTER.match, self.results), None)
        self.predicates = list(filter(PREDICATE.match, self.results))

    def _result_count(self, operands):
        if _NO_RESULT.match(self.opcode):
            return 0
        kinds = "".join(map(_kind, operands[:-1]))
        results = "p{0,2}" if _ONLY_PREDICATES.match(self.opcode) else "p*(rp*)?"
        return len(re.match(results, kinds)[0])

    @cached_property
    def width(self):
        """How many registers its result fills."""
        modifiers = self.modifiers
        if self.opcode == "HGMMA":
            return int(modifiers[0].split("x")[1]) // 2
        if self.opcode == "HMMA" or "128" in modifiers:
            return 4
        if self.opcode == "LDSM":
            return int(modifiers[-1]) if modifiers[-1] in ("2", "4") else 1
        is_wide = self.opcode == "CS2R" and "32" not in modifiers
        is_wide |= self.opcode == "F2I" and bool({"U64", "S64"} & {*modifiers})
        return 2 if is_wide or {"64", "WIDE"} & {*modifiers} else 1

    @cached_property
    def filled(self):
        if self.register is None or self.register.endswith("Z"):
            return []
        bank, first = REGISTER.match(self.register).groups()
        return [f"{bank}{int(first) + n}" for n in range(self.width)]


def parse(listing):
    """The instructions in cuobjdump's listing of one function, by address."""
    found = re.findall(r"^\s+/\*([0-9a-f]{4,})\*/\s+(.*?)\s*;", listing, re.M)
    return {int(at, 16): Instruction(int(at, 16), text) for at, text in found}
