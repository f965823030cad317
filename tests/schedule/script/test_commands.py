"""A script is a schedule for every command and function, and its knobs are params."""

import json
import warnings

import numpy as np
import pytest
from helpers.commands import cli
from helpers.running import integers, program_of, refusal
from helpers.scripts import (
    BUFFERIZE,
    MATMUL,
    PROMOTE,
    STATIC,
    checked,
    multibuffer,
    pipeline,
    rings,
    script,
    tile,
)

import transform_interp as ti
from transform_interp import api
from transform_interp.support import sources
from transform_interp.support.isolation import pool
from transform_interp.tools.tune.defaults import with_defaults

slow = pytest.mark.slow
DEPTH = f"""transform.tune.alternatives<"depth"> {{
{multibuffer(1)}
transform.yield }}, {{
{multibuffer(3)}
transform.yield }}"""
KNOB = '%kc = transform.tune.knob<"kc"> = 4 from options = [2, 4] -> !int'
TUNABLE = script(KNOB, tile("%kc", "!any, !int"), BUFFERIZE, PROMOTE, DEPTH, pipeline())


@pytest.fixture
def both(tmp_path):
    """A file with a kernel and its script."""
    path = tmp_path / "both.mlir"
    path.write_text(f"module {{\n{STATIC}\n}}\n{TUNABLE}")
    return str(path)


def test_knobs_are_params():
    kernel = checked(STATIC, TUNABLE, params={"kc": 3, "depth": 1})
    assert "memref<3x5xf32>" in kernel.ir


@slow
def test_knobs_have_defaults_and_are_checked():
    assert program_of(STATIC, TUNABLE).params == {"kc": 4, "depth": 0}
    assert [rings(STATIC, TUNABLE, depth=n) for n in (0, 1)] == [[(1, 0)], [(3, 2)]]
    assert "did you mean 'kc'" in refusal(STATIC, TUNABLE, kcc=2).cause
    assert "must be an integer" in refusal(STATIC, TUNABLE, kc="wide").cause
    assert "must be one of 0, 1" in refusal(STATIC, TUNABLE, depth=2).cause
    assert (
        "other options"
        in refusal(STATIC, script(KNOB, KNOB.replace("%kc", "%x").replace("2,", "8,"))).cause
    )


@slow
@pytest.mark.parametrize(
    ("options", "value", "shown"),
    [
        ("[true, false]", False, "false"),
        ('["a", "b"]', "b", '"b"'),
        ('["a", unit]', "unit", "unit"),
        ("[1 : i32, 2 : i32]", 2, "2 : i32"),
        ("[1, 2]", 7, "7 : i64"),
        ("[0.5 : f32, 2.0 : f32]", "2.000000e+00 : f32", "2.000000e+00 : f32"),
        ("[[1, 2], [3, 4]]", "[3, 4]", "[3, 4]"),
    ],
)
def test_a_value_is_set_and_written_back_as_an_attribute(options, value, shown, capsys):
    knob = f'%x = transform.tune.knob<"x"> options = {options} -> !transform.any_param'
    text = script(
        f"// {knob}", knob, "transform.debug.emit_param_as_remark %x : !transform.any_param"
    )
    saved = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
    written = with_defaults(sources.load(saved, "schedule", 1 << 20), {"x": value})
    assert written.startswith(saved[: saved.index(b"\n%x")])
    ti.compile(STATIC, text, params={"x": value})
    assert program_of(STATIC, written).params == {"x": value}
    assert capsys.readouterr().out.count(f"remark: {shown}\n") == 2


def test_an_embedded_script_runs_only_as_the_schedule(both):
    ignored = cli("apply", both)
    assert (
        "warning:" in ignored.stderr
        and "ignored" in ignored.stderr
        and "scf.for" not in ignored.stdout
    )
    applied = cli("apply", both, both, "--set", "depth=1", "--json")
    assert applied.stderr == "" and json.loads(applied.stdout)["rings"][0]["name"] == "buffer"


@slow
def test_python_warns_of_an_ignored_script(both):
    with pytest.warns(UserWarning, match="script is ignored") as caught:
        ti.compile(both)
    assert caught[0].filename == __file__
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert "scf.for" in ti.compile(both, both).ir
        ti.compile(f"// transform.sequence failures(propagate)\n{STATIC}")


@slow
@pytest.mark.parametrize("command", ["run", "check"])
def test_run_and_check(both, command):
    result = cli(command, both, both, "--set", "depth=1")
    assert "ignored" not in result.output and "buffer" in result.output


@slow
def test_explain_follows_the_script(both):
    steps = json.loads(
        cli("explain", both, both, "--set", "depth=1", "--no-timing", "--json").stdout
    )["steps"]
    text = json.dumps(steps)
    order = [
        text.index(f"transform.{name}")
        for name in ("structured.tile", "bufferization", "memref.multi", "loop.pipe")
    ]
    assert order == sorted(order)
    bufferized = next(step for step in steps if "one_shot" in json.dumps(step))
    assert "%tiled" in json.dumps(bufferized) and "memref<" in json.dumps(bufferized["handles"])


@slow
def test_tune_writes_the_best_script(both, tmp_path):
    best, study = tmp_path / "best.mlir", str(tmp_path / "study.db")
    arguments = "tune", both, both, "--study", study, "--json", "-o", str(best)
    result = json.loads(cli(*arguments).stdout)
    assert len(result["trials"]) == 4
    assert program_of(best, best).params == result["best"]["params"]


@slow
def test_jit_and_export(tmp_path):
    a, b, c = integers(6, 9), integers(9, 5), integers(6, 5)
    for kc in (2, 4):
        function = ti.jit(MATMUL, TUNABLE, params={"kc": kc, "depth": 1})
        np.testing.assert_array_equal(function(a, b, c), c + a @ b)
    ti.export(MATMUL, TUNABLE, tmp_path / "out", params={"kc": 2, "depth": 1})
    np.testing.assert_array_equal(ti.load(tmp_path / "out")(a, b, c), c + a @ b)


@slow
def test_a_study_is_keyed_by_the_script_apart_from_its_layout():
    def digest(text):
        request = api.read_request(STATIC, text, None, None, "cpu")
        return pool.run("transform_interp.tools.tune.dry_run:list_space", request).digest

    assert digest("// A comment.\n" + TUNABLE.replace("%tiled", "%inner")) == digest(TUNABLE)
    assert digest(TUNABLE.replace("factor = 3", "factor = 2")) != digest(TUNABLE)
