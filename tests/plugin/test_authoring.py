"""An author's mistake is named where it is made, and each kind of target and function runs."""

import ctypes
import subprocess

import numpy as np
import pytest
from helpers.commands import cli, tool
from helpers.kernels import MATMUL, MM
from helpers.running import integers

import transform_interp as ti
from transform_interp.program.plugins import SELECTION_VARIABLE, installed_plugins

pytestmark = pytest.mark.slow

SOURCE = """from dataclasses import replace
from transform_interp.plugin import *
from transform_interp.plugin.compiler import *

def on_op(function):
    return statement(function.__name__, Parameter("op", Kind.OP), returns=Kind.OP)(function)
@on_op
def raises(context, op):
    return op.membres()
@on_op
def stops(context, op):
    breakpoint()
@on_op
def returns_an_op(context, op):
    return op.members()[0]
@on_op
def returns_a_value(context, op):
    return context.tracker.handle([op.members()[0].result])
@on_op
def breaks_the_ir(context, op):
    matmul = op.members()[0]
    matmul.operands[0] = next(o for o in walk(context.entry) if o.name == "tensor.dim").result
    return op

class Counted(Engine):
    "Calls work() as often as it is told to."
    spec = EngineSpec("counted", options=(Parameter("starts"), Parameter("waits")), overlaps=True)
    def __init__(self, *arguments, starts, waits):
        super().__init__(*arguments)
        self.starts, self.waits = starts, waits
    def start(self, stage, iteration, work):
        [work() for _ in range(self.starts)]
    def wait(self, stage, iteration, work):
        [work() for _ in range(self.waits)]

class Forgetful(Compiler):
    def generate(self, program):
        return program

targets = [
    Target("forgetful", compiler="plugin_author:Forgetful"),
    Target("native"),
    Target("counter", compiler="plugin_author:OpCounter", backend="plugin_host:Backend"),
]
class OpCounter(Compiler):
    def generate(self, program):
        return replace(program, artifact=b"%d" % len(walk(self.context.module)))

statements = [raises, stops, returns_an_op, returns_a_value, breaks_the_ir]
PLUGIN = Plugin(statements, [OpModel("@plugin_test_twice", pure=True)], [Counted], targets)
"""
HOST = """from transform_interp import plugin
class Kernel(plugin.Kernel):
    def __call__(self, *arguments, out=None):
        return int(self.artifact)
class Backend(plugin.Backend):
    def kernel(self, program, options):
        kernel = Kernel(program)
        kernel.artifact = program.artifact
        return kernel
"""
RING = MM + "k = tile(mm, [0, 0, 8])\nmultibuffer(stage(mm, 1), 2)\n"
A, B = integers(5, 37), integers(37, 9)


@pytest.fixture(scope="module", autouse=True)
def installed(install, site):
    (site / "plugin_host.py").write_text(HOST)
    install(author=SOURCE)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("raises", r"the plug-in 'author' .* failed at .*plugin_author.py:9: AttributeError"),
        ("stops", r"breakpoint\(\) needs --in-process"),
        ("returns_an_op", "returned Operation, but declares Kind.OP"),
        ("returns_a_value", "a handle must hold `ir.Operation`s"),
        ("breaks_the_ir", "(?s)left invalid IR.*'linalg.matmul' op"),
    ],
)
def test_a_statements_mistake_is_blamed_on_it_and_not_on_the_next(name, message):
    with pytest.raises(ti.ScheduleError, match=message) as caught:
        ti.compile(MATMUL, f"{MM}tile({name}(mm), [4])")
    assert caught.value.cause.startswith(f"{name}: ")


@pytest.mark.parametrize(("starts", "waits"), [(0, 0), (1, 1), (2, 0), (1, 0), (0, 1)])
def test_an_engine_must_emit_each_copy_once(starts, waits):
    schedule = f'{RING}pipeline(k, engine="counted", starts={starts}, waits={waits})'
    if starts + waits == 1:
        np.testing.assert_array_equal(ti.compile(MATMUL, schedule)(A, B), A @ B)
    else:
        with pytest.raises(ti.ScheduleError, match=r"'counted' must call work\(\) exactly once"):
            ti.compile(MATMUL, schedule)


def test_the_reference_finds_an_engine_by_name():
    assert "Calls work()" in cli("reference", "counted").stdout


def test_a_compiler_must_return_code():
    with pytest.raises(ti.Error, match=r"Forgetful\.generate returned a program with no `code`"):
        ti.compile(MATMUL, target="forgetful")


def test_a_target_may_share_nothing_with_the_cpus(tmp_path):
    plain, tiled = (ti.compile(MATMUL, text, target="counter") for text in (None, RING))
    assert 0 < plain(A, B) < tiled(A, B)
    with pytest.raises(ti.Error, match="the target counter cannot export"):
        ti.export(MATMUL, None, tmp_path, target="counter")


def test_an_export_of_native_code_loads_without_the_plugin(tmp_path, monkeypatch):
    ti.export(MATMUL, None, tmp_path, target="native")
    monkeypatch.setenv(SELECTION_VARIABLE, "")
    np.testing.assert_array_equal(ti.load(tmp_path)(A, B), A @ B)


def test_a_modelled_function_comes_from_the_calling_process(tmp_path):
    kernel = """func.func private @plugin_test_twice(i32) -> i32
    func.func @f(%x: i32) -> i32 {
      %y = func.call @plugin_test_twice(%x) : (i32) -> i32
      return %y : i32
    }"""
    with pytest.raises(ti.KernelError, match="RTLD_GLOBAL"):
        ti.compile(kernel)
    (tmp_path / "f.c").write_text("int plugin_test_twice(int x) { return 2 * x; }")
    subprocess.run([tool("cc"), "-shared", "-fPIC", "f.c", "-o", "f.so"], cwd=tmp_path, check=True)
    ctypes.CDLL(str(tmp_path / "f.so"), ctypes.RTLD_GLOBAL)
    assert ti.compile(kernel)(21) == 42


def test_every_module_of_the_package_is_in_its_digest(site, install):
    (site / "plugin_author-1.0.dist-info/RECORD").write_text("plugin_host.py,,\n")
    digests = []
    for comment in ("", "# changed"):
        (site / "plugin_host.py").write_text(HOST + comment)
        install()
        digests += [plugin.digest for plugin in installed_plugins() if plugin.name == "author"]
    assert len(set(digests)) == 2
