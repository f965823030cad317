"""Which values are the same in every call."""

import pytest
from helpers.parsed import Parsed

from transform_interp.analysis.constants import Constants

T, M = "tensor<4xf32>", "memref<4xf32>"
MARK = "{transform_interp.constant}"
PARSED = Parsed(
    f"%x: {T}, %w: {T} {MARK}, %y: {M}, %v: {M} {MARK}",
    f"""%squared = arith.mulf %w, %w : {T}
    %mixed = arith.mulf %x, %squared : {T}
    %overwritten = linalg.copy ins(%w : {T}) outs(%x : {T}) -> {T}
    %folded = func.call @g(%w, %squared) : ({T}, {T}) -> {T}
    %layer = func.call @g(%x, %w) : ({T}, {T}) -> {T}
    %unknown = "my.random"() : () -> {T}
    %table = memref.get_global @table : {M}
    %state = memref.get_global @state : {M}
    %packed = memref.alloc() : {M}
    memref.copy %v, %packed : {M} to {M}
    %reused = memref.alloc() : {M}
    memref.copy %packed, %reused : {M} to {M}
    memref.copy %y, %reused : {M} to {M}""",
    f"""func.func private @g(%sometimes: {T}, %always: {T}) -> {T} {{
    %sum = arith.addf %sometimes, %always : {T}
    return %sum : {T}
    }}
    memref.global constant @table : {M} = dense<1.0>
    memref.global @state : {M} = dense<1.0>""",
)


@pytest.mark.parametrize(
    "name", ["w", "v", "squared", "overwritten", "folded", "table", "packed", "always"]
)
def test_constant(name):
    assert Constants().is_constant(PARSED[name])


@pytest.mark.parametrize(
    "name", ["x", "y", "mixed", "layer", "unknown", "state", "reused", "sometimes", "sum"]
)
def test_varying(name):
    assert not Constants().is_constant(PARSED[name])
