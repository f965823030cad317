"""Estimates against times that are derived by hand."""

import pytest
from helpers.kernels import MATMUL
from helpers.machines import NS, RINGED, ROW, TILE, estimated, machine, ns
from helpers.streams import LINE, fold, line, load, stream

import transform_interp as ti

N = 120
TWO_TILES = f"%buf = memref.alloc() : {TILE}\n%other = memref.alloc() : {TILE}"
BOTH = 'buf, other = match("memref.alloc")\nmultibuffer(buf, 2)\nmultibuffer(other, 2)\n'
PIPELINE = 'pipeline(match("scf.for"), engine="dma")'


@pytest.mark.parametrize(
    ("move", "work", "latency", "depth", "engine", "time"),
    [
        (10, 30, 5, 1, "inline", N * (5 + 10 + 30)),
        (10, 30, 5, 3, "inline", N * (5 + 10 + 30)),
        (10, 30, 5, 1, "dma", N * (10 + 5 + 30)),
        (10, 30, 5, 2, "dma", 10 + 5 + N * 30),  # compute-bound
        (30, 10, 5, 2, "dma", N * 30 + 5 + 10),  # copy-bound
        # Latency-bound: a slot comes round once in each copy, latency and compute.
        (2, 10, 500, 2, "dma", N // 2 * (2 + 500 + 10) + 10),
        (2, 10, 500, 5, "dma", N // 5 * (2 + 500 + 10) + 4 * 10),
        (10, 30, 5, 2, "thread", 5 + 10 + N * 30),
        (30, 10, 5, 4, "thread", N * (5 + 30) + 10),  # a thread cannot hide its own latency
    ],
)
def test_a_stream(move, work, latency, depth, engine, time):
    result = estimated(machine(move, work, latency), N, params={"depth": depth, "engine": engine})
    assert result.seconds == ns(time) and result.compute == ns(N * work)
    assert result.stall + result.copy == ns(time - N * work)
    assert (result.bytes, result.transfers) == (N * ROW, N)
    assert (result.buffers["buf"].bytes_in, result.buffers["argument 1"].bytes_out) == (
        N * ROW,
    ) * 2


@pytest.mark.parametrize("rows", [0, 1, 2, 3, 10**12])
def test_any_number_of_iterations(rows):
    result = estimated(machine(30, 10, 5), rows, params={"depth": 3})
    assert result.seconds == ns(rows and rows * 30 + 5 + 10) and result.transfers == rows


def test_a_queue_that_drains_slowly():
    """The compute falls behind by 0.001 ns a row, so the steady state comes after 100,000 rows."""
    result = estimated(machine(20, 20.001), 10**9, params={"depth": 8})
    assert result.seconds == ns(20 + 10**9 * 20.001) and result.stalls == {"buf": ns(20)}


def test_starting_a_transfer_takes_the_processor_and_then_the_channel():
    model = machine(10, 30, dma={"issue": 3 * NS, "setup": 4 * NS})
    result = estimated(model, N, params={"depth": 1})
    assert (result.seconds, result.issue, result.stall) == (ns(N * 47), ns(N * 3), ns(N * 14))
    assert result.resources["channel 0"].busy == ns(N * 14)


@pytest.mark.parametrize(
    ("channels", "routes", "move", "time", "used"),
    [
        (1, "", 1, N * 2 * 40, 1),
        (2, "", 1, N * 40, 2),
        (2, "dma(buf, channel=1)\ndma(other, channel=1)\n", 1, N * 2 * 40, 1),
        (2, "", 32, N * 2 * 32, 2),  # both channels read one memory
    ],
)
def test_channels(channels, routes, move, time, used):
    body = load(kind=TILE) + load("other", kind=TILE) + fold(kind=TILE) + fold("other", TILE)
    model = machine(move, 1, dma={"channels": channels, "bandwidth": ROW / 40 / NS})
    result = estimated(model, N, stream(body, alloc=TWO_TILES), BOTH + routes + PIPELINE)
    assert result.seconds == ns(time + 2)
    loads = [each.bytes for name, each in result.resources.items() if name.startswith("channel")]
    assert loads == [2 * N * ROW // used] * used


@pytest.mark.parametrize(("move", "time"), [(10, 10 + N * 30 + 10), (40, 2 * N * 40)])
def test_a_write_back_runs_behind(move, time):
    body = f"""{load(kind=TILE)}{fold(kind=TILE, into="buf", into_kind=TILE)}{line("out")}
        linalg.copy ins(%buf : {TILE}) outs(%out : {LINE})"""
    source = stream(body, alloc=f"%buf = memref.alloc() : {TILE}")
    result = estimated(machine(move, 30), N, source, params={"depth": 4})
    assert result.seconds == ns(time)
    assert (result.buffers["buf"].bytes_in, result.buffers["buf"].bytes_out) == (N * ROW,) * 2


TILED = """mm = match("linalg.matmul")
j, k = tile(mm, [0, 8, 4])
b = stage(mm, operand=1, at=k, space=1)
multibuffer(b, 3)
pipeline(k, engine="dma", start="start", wait="wait"%s)
"""


def tiled(m, k, n, schedule, latency=0, cores=1):
    """A byte takes 0.01 ns, and an operation 1 ns."""
    model = machine(ROW / 100, 16, latency, cores)
    return ti.estimate(MATMUL, schedule, machine=model, shapes=[(m, k), (k, n)], depths=False)


@pytest.mark.parametrize(("across", "fills"), [("", 10**5), (", across=j", 1)])
def test_a_nest_fills_its_pipeline_for_each_run_or_once(across, fills):
    m, k, n = 3, 4 * 10**5, 8 * 10**5
    result = tiled(m, k, n, TILED % across, latency=50)
    assert result.stall == ns(fills * (128 * 0.01 + 50))
    assert result.compute == ns(m * n + 2 * m * n * k) and result.transfers == 10**10


@pytest.mark.parametrize("form", ["", ", across=j", ", peel=true", ", unroll=true"])
def test_ragged_ends(form):
    m, k, n = 5, 4003, 8005
    result = tiled(m, k, n, TILED % form)
    assert (result.bytes, result.transfers) == (4 * k * n, 1001 * 1001)
    assert result.ops["linalg.matmul"].operations == 2 * m * n * k
    first_tiles = 128 if "across" in form else 4 * 4 * n
    assert result.stall == ns(first_tiles * 0.01)


@pytest.mark.parametrize(("cores", "share"), [(4, 4), (2, 2), (1, 1)])
def test_threads_share_the_cores(cores, share):
    result = tiled(64, 8, 8, 'parallel(tile(match("linalg.matmul"), [4]), 4)', cores=cores)
    assert result.seconds == ns(64 * 8 + 2 * 64 * 8 * 8 / share)


def test_a_copy_thread_needs_a_core_and_has_its_own_costs():
    params = {"engine": "thread"}
    alone = estimated(machine(10, 30, cores=1), N, params=params)
    assert alone.seconds == ns(N * 40) and "one core" in alone.notes[0]
    thread = {"slowdown": 5, "latency": 7 * NS, "issue": 1 * NS}
    assert estimated(machine(10, 30, thread=thread), N, params=params).seconds == ns(
        1 + N * 50 + 7 + 30
    )


def test_an_op_pays_for_a_memory_that_is_not_local():
    model = machine(10, 30, 5)
    del model["memory"]["main"]["local"]
    source = stream(line("row") + fold("row", LINE))
    result = estimated(model, N, source, None)
    assert result.seconds == ns(N * (3 * (5 + 10) + 30))  # it reads two rows, and writes one
    assert (result.bytes, result.resources["memory main"].bytes) == (0, 3 * N * ROW)


@pytest.mark.parametrize(("latency", "enough"), [(0, 2), (25, 4), (95, 11)])
def test_the_depth_past_which_nothing_is_gained(latency, enough):
    """A slot comes round in 2 + latency + 10 ns, and one is needed every 10 ns."""
    result = estimated(machine(2, 10, latency), 10**5, depths=True)
    assert result.enough_depth == enough
    assert result.depths[0].seconds == ns(10**5 * (12 + latency))


def test_the_best_depth_may_be_the_last_that_fits():
    schedule = 'memory("spm", space=1, bytes=6 * 64 + 63)\n' + RINGED.replace(
        "dma(buf)", 'dma(buf, start="s", wait="w")'
    )
    result = estimated(machine(2, 10, 500), 10**4, schedule=schedule, depths=True)
    assert result.enough_depth == 6
    assert "do not fit" in next(each.refused for each in result.depths if each.depth == 7)
