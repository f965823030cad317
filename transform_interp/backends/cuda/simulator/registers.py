"""The registers of a batch of threads: an array for each, with an element for each thread."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from ....runtime import arrays
from ....runtime.arrays import Array
from .parser import Entry

TYPE = re.compile(r"pred|[bus](8|16|32|64)|f(16|32|64)|bf16|b?f16x2")
_NUMBER = re.compile(r"-?(0|[1-9]\d*|0[xX][\da-fA-F]+)U?|0[fFdD][\da-fA-F]+")
_DTYPE_PREFIXES = {"b": "uint", "u": "uint", "s": "int", "f": "float", "bf": "bfloat"}


@cache
def dtype_of(type_: str) -> np.dtype[Any]:
    """The dtype of a PTX type. For a packed pair such as `f16x2`, that of each half."""
    if type_ == "pred":
        return np.dtype(bool)
    letters, bits = re.split(r"(?=\d)", type_.removesuffix("x2"), maxsplit=1)
    return arrays.dtype_of(_DTYPE_PREFIXES[letters] + bits)


def items(operand: str) -> list[str]:
    """The registers of `{a, b}`, or the one operand."""
    return operand.strip("{}").split(",")


class UnknownOperand(Exception):
    """Whoever runs the instruction turns this into a fault that names it."""


class Registers:
    """`active` is a mask of the lanes that a write affects, or None for all of them."""

    def __init__(self, entry: Entry, lanes: int, named: Mapping[str, Array]) -> None:
        self.entry, self.lanes = entry, lanes
        self.values: dict[str, Array] = dict(named)
        self.active: Array | None = None

    def _blank(self, name: str) -> Array:
        """An unwritten register. Its bits are all ones, unless it is a predicate."""
        bits = self.entry.widths.get(name) or self.entry.widths.get(name.rstrip("0123456789"))
        if bits is None:
            raise UnknownOperand(name)
        if bits == 1:
            return np.zeros(self.lanes, bool)
        return np.full(self.lanes, -1).astype(f"u{bits // 8}")

    def _raw(self, operand: str) -> Array:
        if operand not in self.values:
            if _NUMBER.fullmatch(operand):
                is_bits = operand[:2] in ("0f", "0d", "0F", "0D")
                number = int(operand[2:], 16) if is_bits else int(operand.rstrip("U"), 0)
                self.values[operand] = np.full(self.lanes, number % 2**64, np.uint64)
            elif "+" in operand:  # a variable's address, and an offset
                self.values[operand] = self.address(operand).astype(np.uint32)
            else:
                self.values[operand] = self._blank(operand)
        return self.values[operand]

    def is_predicate(self, operand: str) -> bool:
        return self._raw(operand).dtype == bool

    def read(self, operand: str, type_: str) -> Array:
        """A packed pair is returned as two elements for each lane."""
        if operand[0] == "!":
            return ~self.read(operand[1:], type_)
        raw, dtype = self._raw(operand), dtype_of(type_)
        if type_ == "pred":
            return raw.astype(bool, copy=False)
        size = 4 if type_.endswith("x2") else dtype.itemsize
        return raw.astype(f"u{size}", copy=False).view(dtype)

    def write(self, name: str, value: Array) -> None:
        """A narrower value is extended, with its sign if it has one."""
        if name == "_":
            return
        old = self._raw(name)
        if len(value) > self.lanes:
            value = value.view(np.uint32)
        elif value.dtype.kind not in "biu":
            value = value.view(f"u{value.dtype.itemsize}")
        value = value.astype(old.dtype, copy=False)
        self.values[name] = value if self.active is None else np.where(self.active, value, old)

    def replace(self, names: list[str], rows: Array) -> None:
        """Sets the registers of all the lanes, active or not."""
        self.values.update(zip(names, rows))

    def address(self, operand: str) -> Array:
        base, _, offset = operand.strip("[]").partition("+")
        raw = self._raw(base)
        return (raw + np.array(int(offset or "0", 0)).astype(raw.dtype)).astype(np.int64)
