"""Reads what a caller must know of a function, before any schedule has touched it."""

from collections.abc import Sequence
from dataclasses import replace

from mlir import ir

from ..ir import argument_specs, ops, places
from ..program.interface import Interface
from ..program.request import Specialized
from ..support.sources import Source
from .shapes import ShapeReader
from .steering import steering_arguments


def read_interface(
    function: ir.Operation, source: Source, fixed: Sequence[Specialized] = ()
) -> Interface:
    """Also marks the ops that the checks before a call leave to tests at run time."""
    reader = ShapeReader(function, source)
    for op in reader.unproven:
        places.mark_unproven(op)
    sizes, steering = reader.rules(), steering_arguments(function)
    arguments, results = argument_specs.specs(function)
    values = {n: fact.value.hex() for n, fact in enumerate(fixed) if fact.value is not None}
    arguments = tuple(replace(spec, value=values.get(n)) for n, spec in enumerate(arguments))
    return Interface(ops.symbol_name(function), arguments, results, sizes, frozenset(steering))
