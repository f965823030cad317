"""Reading a machine model."""

import pytest
from helpers.machines import estimated, machine, ns
from helpers.paths import ROOT

import transform_interp as ti
from transform_interp.tools.estimate.machine import read_machine

MAIN = '[memory.main]\nbandwidth = "1 GB/s"\n'


def test_the_stored_format_is_read():
    result = estimated(ROOT / "tests/stored/machine_1.toml", 10, params={"depth": 1})
    assert result.seconds == ns(10 * (1 + 5 + 32 / 4 + 100 + 2 + 3 + 16 / 2))


def test_a_digest_depends_only_on_the_amounts():
    text = 'clock = "3 GHz"\n[memory.main]\nlatency = "300 cycles"\nbandwidth = "4 B/cycle"'
    digests = [
        read_machine(model).digest()
        for model in (
            text,
            *({"memory": {"main": {"bandwidth": 12e9, "latency": n}}} for n in ("0.1 us", 2e-7)),
        )
    ]
    assert digests[0] == digests[1] != digests[2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[compute]\nrate = 1", "memory.main needs a bandwidth"),
        (MAIN + "latncy = 1", "did you mean 'latency'"),
        (
            MAIN + 'latency = "3 GB/s"',
            "memory.main.latency cannot be '3 GB/s'; write it as in \"200 ns\"",
        ),
        (MAIN + 'latency = "3 cycles"', "needs a clock"),
        (MAIN + "latency = -1", "must be 0 or more"),
        (MAIN + "latency = nan", "must be 0 or more"),
        (MAIN + "local = 1", "true or false"),
        (MAIN + "[compute]\nrate = 0", "compute.rate must be positive"),
        (MAIN + "[dma]\nchannels = 1.5", "dma.channels must be from 1"),
        (MAIN + "[op.npu.mac]\ntime = 1", 'needs quotes: [op."npu.mac"]'),
        (MAIN + "[op.mac]", "needs a rate, a time or both"),
        ("dma = 3\n" + MAIN, "dma must be a table"),
        ("version = 2\n" + MAIN, "this release reads 1"),
        (MAIN + "latency = 3 ns", "line 3"),
        ("missing.toml", "missing.toml"),
        (7, "must be a path, text or a mapping"),
    ],
)
def test_a_mistake_is_named(text, words):
    with pytest.raises(ti.Error) as error:
        read_machine(text)
    assert words in str(error.value)


def test_a_model_needs_only_what_the_kernel_uses():
    model = machine()
    del model["memory"]["1"], model["compute"]
    result = estimated(model)
    assert result.seconds is None
    assert [gap.partition(",")[0] for gap in result.unknown] == [
        "the model has no [memory.1]",
        "the model has no rate in [compute]",
    ]
