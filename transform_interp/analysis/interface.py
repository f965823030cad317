"""Reads what a caller must know of a function, before any schedule has touched it."""

from collections.abc import Sequence
from dataclasses import replace

from mlir import ir

from ..ir import argument_specs, ops, places
from ..program.interface import Interface
from ..program.request import Specialized
from ..support.sources import Source
from .index_arguments import index_arguments
from .shapes import ShapeReader


def read_interface(
    function: ir.Operation, source: Source, fixed: Sequence[Specialized] = ()
) -> Interface:
    """The function's interface. Also marks the ops that need guards, since the checks before a
    call do not cover them."""
    reader = ShapeReader(function, source)
    for op in reader.unproven:
        places.mark_unproven(op)
    sizes, indices = reader.rules(), frozenset(index_arguments(function))
    arguments, results = argument_specs.specs(function)
    values = {n: fact.value.hex() for n, fact in enumerate(fixed) if fact.value is not None}
    arguments = tuple(replace(spec, value=values.get(n)) for n, spec in enumerate(arguments))
    return Interface(ops.symbol_name(function), arguments, results, sizes, indices)
