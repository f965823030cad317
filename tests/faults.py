"""Jobs for a worker that make `canonicalize` fail inside MLIR, or hang in native code."""

import ctypes
import importlib

from mlir import ir

from transform_interp import compiler


def _abort(*_):
    return ir.Attribute.parse("18446744073709551616999 : i128").value  # fails an assertion


def _hang(*_):
    ctypes.PyDLL(None).sleep(600)  # holds the GIL, as MLIR does


def build_with_fault(fault, *arguments):
    statement = importlib.import_module("transform_interp.statements.canonicalize")
    statement.clean_up = {"abort": _abort, "hang": _hang}[fault]
    return compiler.build(*arguments)
