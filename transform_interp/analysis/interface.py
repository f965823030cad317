"""Reads what a caller must know of a function, before any schedule has touched it."""

from mlir import ir

from ..payload import ops, ports
from ..runtime.interface import Interface
from ..sources import Source
from .shapes import ShapeReader
from .steering import steering_arguments


def read_interface(function: ir.Operation, source: Source) -> Interface:
    sizes, steering = ShapeReader(function, source).rules(), steering_arguments(function)
    return Interface(ops.symbol_name(function), *ports.ports(function), sizes, frozenset(steering))
