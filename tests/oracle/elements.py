"""Element types, and how NumPy models them.

Floats are whole numbers in float64, small enough to be exact in their own type. Integers of every
width are sign-extended into int64, so a true i1 is -1.
"""

from dataclasses import dataclass

import ml_dtypes
import numpy as np


class Unfit(Exception):
    """This step cannot be built here, or its values would not be exact. It is dropped."""


def require(condition):
    if not condition:
        raise Unfit


@dataclass(frozen=True)
class Element:
    name: str
    kind: str  # "int", "float" or "complex"
    bits: int  # of an integer, or of the significand of a float
    dtype: object = None  # None for a width that no array has

    def __str__(self):
        return self.name

    @property
    def is_number(self):
        """Named linalg ops give i1 another arithmetic, and do not take index."""
        return self.name not in ("i1", "index")

    @property
    def part(self):
        return ELEMENTS[self.name.removeprefix("complex<").removesuffix(">")]

    def model(self, array):
        """Wraps integers around, and refuses floats that this type would round."""
        if self.kind == "int":
            spare = 64 - self.bits
            return np.asarray(np.asarray(array, np.int64) << spare >> spare)
        array = np.asarray(array, np.float64 if self.kind == "float" else np.complex128)
        self.require_exact(array)
        return array

    def require_exact(self, array):
        require(self.kind == "int" or np.abs(array).max(initial=0) <= 2.0**self.bits)

    def unsigned(self, array):
        return np.asarray(array).astype(np.uint64) & np.uint64(2**self.bits - 1)

    def literal(self, number):
        if self.name == "i1":
            return "true" if number else "false"
        if self.kind == "complex":
            return f"({number.real:.1f}, {number.imag:.1f})"
        return f"{number:.1f}" if self.kind == "float" else str(number)


ELEMENTS = {
    element.name: element
    for element in [
        Element("f16", "float", 11, np.float16),
        Element("bf16", "float", 8, ml_dtypes.bfloat16),
        Element("f32", "float", 24, np.float32),
        Element("f64", "float", 50, np.float64),  # with room to see a sum leave the exact range
        Element("complex<f32>", "complex", 24, np.complex64),
        Element("complex<f64>", "complex", 50, np.complex128),
        Element("i1", "int", 1, np.bool_),
        Element("index", "int", 64, np.int64),
        *(Element(f"i{bits}", "int", bits, np.dtype(f"int{bits}")) for bits in (8, 16, 32, 64)),
        *(Element(f"i{bits}", "int", bits) for bits in (2, 4, 7, 12, 24, 48)),
    ]
}
I1, I32, I64, INDEX, F32 = (ELEMENTS[name] for name in ("i1", "i32", "i64", "index", "f32"))
