"""Follows the first thread of a warp through SASS, to count the instructions that the warp issues.

It computes the integers and comparisons, which decide the branches, and nothing else. A value that
it does not compute is the name of the opcode that made it. A wait for an mbarrier succeeds at once,
and global memory holds zeros. A branch on other data is not taken, and is counted. One on any other
unknown value is an error.
"""

import operator
import re
from collections import Counter

import numpy as np
from sass_listing import PREDICATE, REGISTER

WORD = 0xFFFFFFFF
_LIMIT = 2_000_000
_DATA = re.compile(r"F[A-Z]|F2F|H[A-Z]|D[A-Z]|MUFU|LDS|LD$|SHFL|MOVM|ATOM|REDUX")
_COMPARE = {name: getattr(operator, name.lower()) for name in ("LT", "LE", "GT", "GE", "EQ", "NE")}
_COMBINE = {"AND": operator.and_, "OR": operator.or_, "XOR": operator.xor}


class Unknown(Exception):
    """Its argument is the opcode that made the value."""


def _signed(value, bits=32):
    return value - ((value >> bits - 1 & 1) << bits)


def _bits_of(number):
    return int(np.float32(number).view(np.uint32))


def _looked_up(table, a, b, c):
    terms = (n for n in range(8) if table >> n & 1)
    return sum(
        (a if n & 4 else ~a) & (b if n & 2 else ~b) & (c if n & 1 else ~c) & WORD for n in terms
    )


class Thread:
    """`constants` has the bytes of constant bank 0. After `run`, `issued` counts the instructions,
    `effective` those of them whose guard held, and `guesses` the branches on data."""

    def __init__(self, code, constants, block, thread):
        self.code, self.constants, self.values = code, constants, {"PT": 1, "UPT": 1}
        self.values |= {"SR_TID.X": thread, "SR_CTAID.X": block}
        self.issued, self.effective, self.guesses = Counter(), Counter(), 0

    def run(self):
        at = 0
        for _ in range(_LIMIT):
            self.issued[op := self.code[at]] += 1
            at += 16
            try:
                if op.guard and not self.read(op.guard):
                    continue
                self.effective[op] += 1
                if op.opcode == "EXIT":
                    return self
                if op.opcode in ("BRA", "BRX", "CALL", "RET"):
                    at = self._target(op, at)
                elif op.results or op.opcode in ("STL", "R2P"):
                    self._execute(op)
            except Unknown as unknown:
                self._give_up(op, *unknown.args)
        raise RuntimeError(f"the thread does not end; it is at {op.address:#x}: {op.text}")

    def _give_up(self, op, origin):
        if op.opcode in ("BRA", "BRX", "CALL", "RET", "EXIT"):
            if not _DATA.match(origin):
                raise RuntimeError(
                    f"{op.address:#x}: {op.text} depends on {origin}, which {__name__}.py does not model"
                )
            self.guesses += 1
        self._write(op, [origin] * op.width, [origin] * 2)

    def _target(self, op, following):
        if op.opcode == "RET":
            return self.read(op.sources[0].split()[0])
        if op.opcode == "BRX":
            raise Unknown("BRX")
        *conditions, target = op.sources
        is_taken = "DIV" not in op.modifiers and all(
            map(self.read, filter(PREDICATE.match, conditions))
        )
        return int(target, 16) if is_taken else following

    def _execute(self, op):
        """An opcode and its uniform form, which begins with U, share a method."""
        if (compute := getattr(self, op.opcode.removeprefix("U"), None)) is None:
            raise Unknown(op.opcode)
        value = compute(op.modifiers, *op.sources)
        value, *truths = value if isinstance(value, tuple) else (value,)
        words = [value >> 32 * n & WORD for n in range(op.width)] if op.register else []
        self._write(op, words, truths)

    def _write(self, op, words, truths):
        self.values.update(zip(op.filled, words))
        self.values.update((p, t) for p, t in zip(op.predicates, truths) if not p.endswith("T"))

    def read(self, operand, bits=32):
        """A negated operand is its complement plus one, unreduced, so that a sum carries."""
        if operand[0] in "!~-" and operand[1] != "0":
            value, ones = self.read(operand[1:], bits), (1 << bits) - 1
            return {"!": 1 - value, "~": value ^ ones, "-": (value ^ ones) + 1}[operand[0]]
        if operand[0] in "-0123456789":
            if "x" not in operand:
                raise Unknown("FLOAT")
            return int(operand, 16) % (1 << bits)
        if operand.startswith("c[0x0]"):
            at = sum(map(self.read, operand[7:-1].split("+"))) & WORD
            return int.from_bytes(self.constants[at : at + bits // 8], "little")
        if operand[0] in "c|":
            raise Unknown("FLOAT")
        if isinstance(value := self.values.get(operand, 0), str):
            raise Unknown(value)
        if bits == 64 and (register := REGISTER.match(operand)) and register[2] != "Z":
            return value | self.read(f"{register[1]}{int(register[2]) + 1}") << 32
        return value

    def _number(self, modifiers, operand):
        value = self.read(operand) & WORD
        return value if "U32" in modifiers else _signed(value)

    def _sum(self, total, bits=32):
        return total, int(total >> bits >= 1), int(total >> bits >= 2)

    def MOV(self, modifiers, source, *_):
        return self.read(source, 64 if "64" in modifiers else 32)

    LDC = S2R = S2UR = CS2R = MOV

    def R2UR(self, modifiers, source):
        return self.read(source), 0

    def IADD3(self, modifiers, *sources):
        return self._sum(sum(map(self.read, sources)))

    VIADD = IADD3

    def IMAD(self, modifiers, a, b, c, carry="!PT"):
        product = self._number(modifiers, a) * self._number(modifiers, b)
        if not {"WIDE", "HI"} & {*modifiers}:
            return self._sum((product & WORD) + self.read(c) + self.read(carry))
        total, *carries = self._sum(product % 2**64 + self.read(c, 64) + self.read(carry), 64)
        return total >> 32 * ("HI" in modifiers), *carries

    def LEA(self, modifiers, low, addend, *rest):
        value, rest = self.read(low.lstrip("-~")), list(rest)
        if "SX32" in modifiers:
            value = _signed(value)
        elif "HI" in modifiers:
            value |= self.read(rest.pop(0)) << 32
        shifted = value << self.read(rest.pop(0)) >> 32 * ("HI" in modifiers) & WORD
        shifted = {"-": (shifted ^ WORD) + 1, "~": shifted ^ WORD}.get(low[0], shifted)
        return self._sum(shifted + self.read(addend) + sum(map(self.read, rest)))

    def SHF(self, modifiers, low, count, high):
        most = 64 if {"U64", "S64"} & {*modifiers} else 32
        count = self.read(count) % most if "W" in modifiers else min(self.read(count), most)
        pair = self.read(high) << 32 | self.read(low)
        pair = _signed(pair, 64) if {"S32", "S64"} & {*modifiers} else pair
        return (pair << count if "L" in modifiers else pair >> count) >> 32 * ("HI" in modifiers)

    def LOP3(self, modifiers, a, b, c, table, other):
        value = _looked_up(*map(self.read, (table, a, b, c)))
        return value, _COMBINE["AND" if "PAND" in modifiers else "OR"](value != 0, self.read(other))

    def PLOP3(self, modifiers, a, b, c, *tables):
        truths = [self.read(p.removesuffix(".SIGN")) >> 31 * p.endswith(".SIGN") for p in (a, b, c)]
        return None, *(_looked_up(self.read(table), *truths) & 1 for table in tables)

    def ISETP(self, modifiers, a, b, other="PT", low_words=None):
        a, b = self._number(modifiers, a), self._number(modifiers, b)
        holds = self.read(low_words) if low_words and a == b else _COMPARE[modifiers[0]](a, b)
        combine = next(_COMBINE[name] for name in modifiers if name in _COMBINE)
        return None, combine(holds, self.read(other)), combine(not holds, self.read(other))

    def FSETP(self, modifiers, a, b, *rest):
        """Also for pairs of halves, of which it compares the low ones. Neither may be NaN."""
        is_half = len(rest) > 1 or ".H" in a
        a, b = (self._float(operand, np.float16 if is_half else np.float32) for operand in (a, b))
        if (compare := _COMPARE.get(modifiers[0].removesuffix("U"))) is None or np.isnan(a + b):
            raise Unknown("FSETP")
        combine = next(_COMBINE[name] for name in modifiers if name in _COMBINE)
        holds, other = bool(compare(a, b)), self.read(rest[-1])
        return None, combine(holds, other), combine(holds == is_half, other)

    HSETP2 = FSETP

    def _float(self, operand, dtype):
        if not (register := re.search(r"U?R(\d+|Z)|c\[.*\]", operand)):
            return float(operand.replace("QNAN", "NAN"))
        number = float(np.uint32([self.read(register[0])]).view(dtype)[0])
        return (abs(number) if "|" in operand else number) * (-1 if operand[0] == "-" else 1)

    def SEL(self, modifiers, a, b, first):
        return self.read(a if self.read(first) else b)

    def IMNMX(self, modifiers, *sources):
        numbers = [self._number(modifiers, source) for source in sources[:-1]]
        return self._extreme(modifiers, numbers, sources[-1])

    VIMNMX = VIMNMX3 = IMNMX

    def VIADDMNMX(self, modifiers, a, b, c, least):
        total = self._number(modifiers, hex(self.read(a) + self.read(b)))
        return self._extreme(modifiers, [total, self._number(modifiers, c)], least)

    def _extreme(self, modifiers, numbers, least):
        value = (min if self.read(least) else max)(numbers)
        return max(value, 0) if "RELU" in modifiers else value

    def IABS(self, modifiers, source):
        return abs(self._number(modifiers, source))

    def SGXT(self, modifiers, source, bits):
        bits = min(self.read(bits), 32)
        value = self.read(source) % (1 << bits)
        return value if "U32" in modifiers or not bits else _signed(value, bits)

    def BMSK(self, modifiers, first, count):
        return (1 << min(self.read(count), 32)) - 1 << min(self.read(first), 32)

    def PRMT(self, modifiers, a, choices, b):
        data = (self.read(b) << 32 | self.read(a)).to_bytes(8, "little")
        picks = [self.read(choices) >> 4 * n & 15 for n in range(4)]
        return int.from_bytes(
            [data[p & 7] // 128 * 255 if p & 8 else data[p] for p in picks], "little"
        )

    def P2R(self, modifiers, bank, others, mask):
        shift, mask = 8 * int(modifiers[0][1]) if modifiers else 0, self.read(mask)
        truths = sum(self.read(f"{bank[:-1]}{n}") << n for n in range(7) if mask >> n & 1)
        return self.read(others) & ~(mask << shift) | truths << shift

    P2UR = P2R

    def R2P(self, modifiers, bank, source, mask="0x7f"):
        name, _, byte = source.partition(".B")
        value = self.values.get(name, 0)
        for n in (n for n in range(7) if self.read(mask) >> n & 1):
            truth = value if isinstance(value, str) else value >> 8 * int(byte or 0) + n & 1
            self.values[f"{bank[:-1]}{n}"] = truth

    # Integer division starts from a reciprocal in f32, and corrects it.
    def I2F(self, modifiers, source):
        wide = {"U64", "S64"} & {*modifiers}
        number = self.read(source, 64) if wide else self._number(modifiers, source)
        return _bits_of(number) + ("RP" in modifiers and int(np.float32(number)) < number)

    def MUFU(self, modifiers, source):
        number = float(np.uint32(self.read(source) & WORD).view(np.float32))
        if modifiers != ["RCP"] or not 1 <= number < 2**64:
            raise Unknown("MUFU")
        return _bits_of(1 / number)

    def F2I(self, modifiers, source):
        return int(np.nan_to_num(np.uint32(self.read(source) & WORD).view(np.float32)))

    def HFMA2(self, modifiers, *sources):
        """ptxas sets a register to a constant with it."""
        if sources[:2] != ("-RZ", "RZ") or len(sources) != 4:
            raise Unknown("HFMA2")
        return int(np.float16([float(half) for half in sources[:1:-1]]).view(np.uint32)[0])

    def SHFL(self, modifiers, source, lane, *_):
        if modifiers != ["IDX"] or self.read(lane):
            raise Unknown("SHFL")
        return self.read(source), 1

    def VOTE(self, modifiers, truth):
        return -self.read(truth), self.read(truth)

    VOTEU = VOTE

    def ELECT(self, modifiers, *_):
        """The thread is elected, and gets at once what it waits for."""
        return 0, 1

    SYNCS = SETMAXREG = ELECT

    def LDG(self, modifiers, *_):
        return 0

    def STL(self, modifiers, address, source):
        first, count = self._local(address), 4 if "128" in modifiers else 1 + ("64" in modifiers)
        for n in range(count):
            name = source if source == "RZ" else f"R{int(source[1:]) + n}"
            self.values[first + 4 * n] = self.values.get(name, 0)

    def LDL(self, modifiers, address):
        first, count = self._local(address), 4 if "128" in modifiers else 1 + ("64" in modifiers)
        words = [self.values.get(first + 4 * n, 0) for n in range(count)]
        if origins := [word for word in words if isinstance(word, str)]:
            raise Unknown(origins[0])
        return sum(word << 32 * n for n, word in enumerate(words))

    def _local(self, address):
        return sum(map(self.read, address[1:-1].split("+"))) & WORD
