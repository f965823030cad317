"""Makes a kernel's inputs from `--shape` and `--arg`, and seeded random data for the rest."""

import contextlib
import math
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...program.interface import ArgumentSpec, Interface, Program
from ...program.sizes import Check, Inputs, SizeRules, Term
from ...runtime import arrays
from ...runtime.arrays import Array
from ...runtime.calls import size_inputs
from ...support.errors import ArgumentError, InputError, counted
from .fitting import LeafValues, fit, terms_of, with_values

_DEFAULT_SIZE_BY_RANK = {1: 512, 2: 512, 3: 64}
_SMALLEST_DEFAULT = 16
_LARGEST_RANDOM_INTEGER = 8


class InputMaker:
    def __init__(self, program: Program, shapes: list[str], given: dict[int, Array]) -> None:
        self.program, self.given, specs = program, given, program.arguments
        if missing := sorted(program.steering - self.given.keys()):
            number = missing[0]
            value = "FILE.npy, or =VALUE for all its elements" if specs[number].shape else "VALUE"
            raise InputError(
                f"argument {number} ({specs[number].type}) feeds loop bounds or indices, "
                f"so it cannot be random; give it with --arg {number}={value}"
            )
        self.chosen = chosen_shapes(specs, shapes, self.given)
        self.dynamic = [n for n, spec in enumerate(specs) if None in (spec.shape or ())]
        self.defaulted = [number for number in self.dynamic if number not in self.chosen]
        self.rules = _with_strides(program)
        # The sizes that can vary, as neither a type nor a file fixes them.
        self.leaves: list[Term] = [
            ("size", number, axis)
            for number in self.dynamic
            if number not in given or not given[number].ndim
            for axis, size in enumerate(specs[number].shape or ())
            if size is None
        ]

    def sizes(self, default: int | None = None, start: LeafValues | None = None) -> Inputs:
        """The given sizes, and for the rest the nearest to `preferred` that the kernel accepts."""
        rules, preferred = self.rules, self.preferred(default, start)
        inputs, free = (
            self._sizes_with(preferred),
            [leaf for leaf in preferred if leaf[1] in self.defaulted],
        )
        if not free:
            return inputs
        if (fitted := fit(rules, inputs, free)) is not None:
            return fitted
        fixed = {c: text for c, text in rules.checks.items() if not {*terms_of(rules, c)} & {*free}}
        if violation := replace(rules, checks=fixed).violation(inputs):
            raise ArgumentError(rules.explain(violation))  # no default size is involved
        violation = rules.violation(inputs)
        assert violation is not None
        raise ArgumentError(
            f"found no sizes for {numbered_arguments(self.defaulted)} that fit the kernel; "
            f"give them with --shape\nwith the defaults, {rules.explain(violation)}"
        )

    def preferred(self, default: int | None = None, start: LeafValues | None = None) -> LeafValues:
        """For each of `leaves`, its size from `--shape`, or else `start`, or else the default."""
        rank = max((len(spec.shape or ()) for spec in self.program.arguments), default=0)
        default = default or _DEFAULT_SIZE_BY_RANK.get(rank, _SMALLEST_DEFAULT)
        start = {leaf: size for leaf, size in (start or {}).items() if leaf in self.leaves}
        preferred = start | {leaf: default for leaf in self.leaves if leaf not in start}
        return {
            leaf: self.chosen[leaf[1]][leaf[2]] if leaf[1] in self.chosen else size
            for leaf, size in preferred.items()
        }

    def varied(self, preferred: LeafValues, fixed: LeafValues) -> Inputs | None:
        """Accepted sizes that have the `fixed` values. Sizes from `--shape` may change too."""
        if any(leaf not in self.leaves for leaf in fixed if leaf[0] == "size"):
            return None
        free = [leaf for leaf in preferred if leaf not in fixed]
        return fit(self.rules, self._sizes_with(preferred | fixed), free)

    def _sizes_with(self, values: LeafValues) -> Inputs:
        specs = self.program.arguments
        known: list[Any] = [spec.shape for spec in specs]
        for number, array in self.given.items():
            if array.ndim or specs[number].shape is None:
                known[number] = size_inputs([array], [specs[number]])[0]
        return with_values(tuple(known), values)

    def make(self, sizes: Inputs, seed: int) -> list[Array]:
        rng, inputs = np.random.default_rng(seed), []
        for number, (spec, size) in enumerate(zip(self.program.arguments, sizes)):
            shape, dtype = size if isinstance(size, tuple) else (), arrays.dtype_of(spec.dtypes[0])
            _check_memory(number, shape, dtype.itemsize)
            value = self.given[number] if number in self.given else _random(rng, shape, dtype)
            value = value if value.shape == shape else np.full(shape, value)
            argument = size if isinstance(size, int) else value
            inputs.append(arrays.checked(argument, spec, f"argument {number}"))
        return inputs


def parse_arguments(program: Interface, texts: list[str]) -> dict[int, Array]:
    """The values of `--arg`, by argument."""
    return dict(_parse_argument(text, program.arguments) for text in texts)


def _parse_argument(text: str, specs: tuple[ArgumentSpec, ...]) -> tuple[int, Array]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*=(.+)", text)
    if match is None:
        raise InputError(f"--arg {text}: write N=VALUE, as in --arg 2=16 or --arg 0=a.npy")
    number, value = int(match[1]), match[2].strip()
    if number >= len(specs):
        raise InputError(f"--arg {text}: the kernel has {counted(len(specs), 'argument')}, from 0")
    spec, what = specs[number], f"argument {number}"
    if (scalar := _number(value)) is not None:
        return number, arrays.checked(scalar, ArgumentSpec(spec.type, spec.dtypes, None), what)
    try:
        with open(value, "rb") as stream:
            array = np.lib.format.read_array(stream, allow_pickle=False)
    except (OSError, ValueError, EOFError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"--arg {text}: not a number or a readable .npy file: {reason}") from None
    if spec.dtypes == ("bfloat16",) and array.dtype.str[1:] in ("V2", "f4"):
        wanted = arrays.dtype_of("bfloat16")  # .npy has no name for it
        array = array.view(wanted) if array.dtype.kind == "V" else array.astype(wanted)
    return number, arrays.checked(array, spec, f"{what} ({value})")


def _number(text: str) -> float | None:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    for parse in (int, float):
        with contextlib.suppress(ValueError):
            return parse(text)
    return None


def chosen_shapes(
    specs: tuple[ArgumentSpec, ...], shapes: list[str], given: dict[int, Array]
) -> dict[int, tuple[int, ...]]:
    chosen = {number: array.shape for number, array in given.items() if array.ndim}
    dynamic = [n for n, spec in enumerate(specs) if spec.unranked or None in (spec.shape or ())]
    unshaped = [number for number in dynamic if number not in chosen]
    if shapes and len(shapes) not in (len(unshaped), len(dynamic)):
        listing = ", ".join(f"{number} ({specs[number].type})" for number in unshaped) or "none"
        raise InputError(
            f"{counted(len(shapes), 'shape')} given; give one for each dynamically shaped "
            f"argument, in order: {listing}"
        )
    for number, text in zip(unshaped if len(shapes) == len(unshaped) else dynamic, shapes):
        if not re.fullmatch(r"[0-9]{1,18}([xX,][0-9]{1,18})*", text.strip()):
            raise InputError(f"--shape {text}: write sizes joined by x, as in --shape 64x128")
        shape, wanted = tuple(map(int, re.split("[xX,]", text))), specs[number].shape or ()
        wanted = shape if specs[number].unranked else wanted
        if len(shape) != len(wanted) or any(w not in (None, s) for w, s in zip(wanted, shape)):
            raise InputError(f"--shape {text} does not fit argument {number}, {specs[number].type}")
        if chosen.setdefault(number, shape) != shape:
            raise InputError(f"--shape {text} is not the shape of the file for argument {number}")
    return chosen


def numbered_arguments(numbers: Sequence[int]) -> str:
    return f"argument{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


def _with_strides(program: Interface) -> SizeRules:
    """The kernel's size checks, plus checks that each axis fits in the next larger stride."""
    terms, checks = list(program.sizes.terms), dict(program.sizes.checks)
    for number, spec in enumerate(program.arguments):
        strides = {axis: abs(stride) for axis, stride in enumerate(spec.strides or ()) if stride}
        for axis, stride in strides.items():
            if spec.shape and spec.shape[axis] is None and max(strides.values()) > stride:
                room = min(other for other in strides.values() if other > stride) // stride
                terms += [("size", number, axis), ("constant", room)]
                wording = f"{{left}} must be at most {{right}} for the strides of {spec.type}"
                checks[Check((), False, len(terms) - 2, len(terms) - 1)] = wording
    return replace(program.sizes, terms=tuple(terms), checks=checks)


def _check_memory(number: int, shape: tuple[int, ...], item_bytes: int) -> None:
    needed = math.prod(max(size, 1) for size in shape) * item_bytes
    if needed > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 4:
        raise InputError(f"argument {number} needs {needed:,} bytes, over a quarter of the memory")


def _random(rng: np.random.Generator, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    if dtype.kind == "b":
        return np.asarray(rng.integers(0, 2, shape, dtype=bool))
    if dtype.kind in "iu":
        magnitudes = rng.integers(1, _LARGEST_RANDOM_INTEGER + 1, shape, np.int8)  # no zero divisor
        signs = 1 - 2 * rng.integers(0, 2, shape, np.int8) * (dtype.kind == "i")
        return np.asarray(magnitudes * signs).astype(dtype)
    return np.asarray(rng.random(shape, np.float32) * 2 - 1).astype(dtype)
