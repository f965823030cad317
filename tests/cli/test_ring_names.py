"""Each ring of a report has a name of its own, and its own figures."""

import json

import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL, MM
from helpers.streams import SUM, fold, load, stream

STAGED = f"{MM}i, k = tile(mm, [4, 0, 4])\nb = stage(mm, operand=1, at=k)\n"


def rings(tmp_path, source, schedule):
    (tmp_path / "k.mlir").write_text(source)
    report = json.loads(
        cli("apply", str(tmp_path / "k.mlir"), "-", "--json", stdin=schedule).stdout
    )
    return [(ring["name"], ring["ahead"]) for ring in report["rings"]]


def test_two_buffers_of_one_statement(tmp_path):
    # The second buffer is only scratch for the compute, so nothing fills it ahead.
    scratch = f"linalg.copy ins(%sum : {SUM}) outs(%old_sum : {SUM})\n"
    body = load() + scratch + fold() + fold("old_sum")
    source = stream(body, before=f"%old_sum = memref.alloc() : {SUM}")
    schedule = """bufs = match("memref.alloc")
    multibuffer(bufs, 2)
    pipeline(match("scf.for"), stages=[match("linalg.copy")[0], match("linalg.generic")])"""
    assert rings(tmp_path, source, schedule) == [("bufs", 1), ("bufs (2)", 0)]


@pytest.mark.parametrize(
    "statements", ["peel(i)\nmultibuffer(b, 2)", "bufferize()\nmultibuffer(b, 2)\npeel(i)"]
)
def test_clones_of_a_ring_of_which_one_is_pipelined(tmp_path, statements):
    schedule = f"{STAGED}{statements}\npipeline(k[0])"
    assert rings(tmp_path, MATMUL, schedule) == [("b", 1), ("b (copy 2)", 0)]
