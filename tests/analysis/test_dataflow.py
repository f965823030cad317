"""Producers and consumers, through views and loops."""

import pytest
from helpers.parsed import Parsed

from transform_interp.analysis import dataflow

T, M = "tensor<4xf32>", "memref<4xf32>"
ON_TENSORS = f"""%empty = bufferization.alloc_tensor() {{memory_space = 3}} : {T}
%first = linalg.fill ins(%x : f32) outs(%empty : {T}) -> {T}
%loop = scf.for %i = %c0 to %c4 step %c1 iter_args(%carried = %first) -> {T} {{
  %second = linalg.exp ins(%carried : {T}) outs(%t : {T}) -> {T}
  scf.yield %second : {T}
}}
%view = tensor.cast %loop : {T} to tensor<?xf32>
%size = tensor.dim %view, %c0 : tensor<?xf32>
%third = tensor.extract %view[%c0] : tensor<?xf32>"""
ON_BUFFERS = f"""linalg.fill ins(%x : f32) outs(%a : {M}) // first
memref.copy %a, %b : {M} to {M} // second
%view = memref.cast %b : {M} to memref<?xf32>
%third = memref.load %view[%c0] : memref<?xf32>
memref.store %x, %b[%c0] : {M} // later"""
ARGUMENTS = f"%x: f32, %t: {T}, %a: {M}, %b: {M}"


@pytest.mark.parametrize("body", [ON_TENSORS, ON_BUFFERS], ids=["tensors", "buffers"])
def test_a_chain_of_three_ops(body):
    f = Parsed(ARGUMENTS, body)
    first, second, third = map(f.op, ["first", "second", "third"])
    assert [dataflow.consumers(op) for op in (first, second, third)] == [[second], [third], []]
    producers = [dataflow.producers(op, op.operands[0]) for op in (first, second, third)]
    assert producers == [[], [first], [second]]


def test_a_memory_space_is_that_of_the_destination():
    f = Parsed(ARGUMENTS, ON_TENSORS)
    assert dataflow.memory_space(f["carried"]).value == 3
    assert dataflow.memory_space(f["second"]) is None
