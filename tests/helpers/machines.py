"""Small machine models, in nanoseconds, and a stream whose time is easy to derive by hand."""

from unittest import mock

import pytest

import transform_interp as ti
from helpers.streams import fold, load, stream
from transform_interp.tools.estimate import simulation, values, walk

NS = 1e-9
ROW, TILE = 32, "memref<8xi32, 1>"  # a row has 32 bytes, and folding it takes 16 operations
STREAM = stream(load(kind=TILE) + fold(kind=TILE), alloc=f"%buf = memref.alloc() : {TILE}")
RINGED = """param depth = 2 in 1..8
param engine = "dma"
buf = match("memref.alloc")
multibuffer(buf, depth)
if engine == "dma" { dma(buf) }
pipeline(match("scf.for"), engine=engine)
"""


def machine(move=32, work=16, latency=0, cores=2, **tables):
    """On it, a row takes `move` ns to cross main memory, and `work` ns to fold."""
    main = {"bandwidth": ROW / move / NS, "latency": latency * NS, "local": True}
    compute = {"rate": 16 / work / NS, "cores": cores}
    return {"compute": compute, "memory": {"main": main, "1": {}}, **tables}


def estimated(model, rows=100, source=STREAM, schedule=RINGED, **options):
    options = {"shapes": [(rows, 8)], "depths": False, **options}
    return ti.estimate(source, schedule, machine=model, **options)


def ns(count):
    return pytest.approx(count * NS, rel=1e-9, abs=1e-18)


def without_skipping():
    """In a process that compiles by itself, every iteration is then walked and simulated."""
    one_repeat = mock.patch.object(walk, "Symbol", lambda level, count: values.Symbol(level, 1))
    return one_repeat, mock.patch.object(simulation.Simulation, "_skip", lambda *_: 0)
