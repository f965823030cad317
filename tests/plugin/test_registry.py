"""A clash or a broken plug-in is a clear error, and a plug-in's code is part of each key."""

import pytest
from helpers.commands import cli
from helpers.jitting import DOUBLE, logged
from helpers.running import integers
from helpers.tuning import tune

import transform_interp as ti
from transform_interp.program.plugins import SELECTION_VARIABLE

pytestmark = pytest.mark.slow

HEAD = """from transform_interp.plugin import *
from transform_interp.plugin.compiler import *
def named(name): return statement(name)(lambda context: None)
def engine(*spec, **more): return type("Mine", (Engine,), {"spec": EngineSpec(*spec, **more)})
"""
# By name: what follows `PLUGIN =`, and what the error says of it.
BROKEN = {
    "statement": ("Plugin([named('tile')])", "statement `tile`, which transform-interp itself"),
    "engine": ("Plugin(engines=[engine('dma')])", "engine `dma` for cpu, which transform-interp"),
    "target": ("Plugin(targets=[Target('vulkan')])", "target `vulkan`, which transform-interp"),
    "model": ("Plugin(op_models=[OpModel('memref.copy', pure=True)])", "'memref.copy' clashes"),
    "option": ("Plugin(engines=[engine('e', options=(Parameter('loop'),))])", "called 'loop'"),
    "keyword": ("Plugin([named('for')])", "'for' cannot name a statement"),
    "compiler": ("Plugin(targets=[Target('t', compiler='os:Absent')])", "no attribute 'Absent'"),
    "class": ("Plugin(targets=[Target('t', compiler='os:getcwd')])", "not a subclass of Compiler"),
    "function": ("Plugin([len])", "is not a function under @statement"),
    "spec": ("Plugin(engines=[int])", "is not an Engine"),
    "families": ("Plugin(engines=[engine('e', families='cpu')])", "must be tuples"),
    "kind": ("Plugin([statement('s', Parameter('op', int))(len)])", "not a Kind"),
    "arguments": ("Plugin([statement('s', Parameter('op'))(lambda context: 0)])", "fit `s(op)`"),
    "name": ("absent", "plugin_name.py:5"),
    "object": ("3", "is int, not a Plugin"),
    "syntax": ("(", "SyntaxError"),
    "exit": ("exit()", "SystemExit"),
    "crash": ("__import__('os').abort()", "crashed in native code"),
}
FINE = {"one": "Plugin([named('mine')])", "two": "Plugin([named('mine')])"}


@pytest.fixture(scope="module", autouse=True)
def installed(install):
    sources = {**{name: source for name, (source, _) in BROKEN.items()}, **FINE}
    install(**{name: f"{HEAD}PLUGIN = {source}" for name, source in sources.items()})


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_plugin_is_named(name, monkeypatch):
    monkeypatch.setenv(SELECTION_VARIABLE, name)
    with pytest.raises(ti.Error) as caught:
        ti.compile(DOUBLE, "canonicalize()")
    assert f"the plug-in '{name}' (package plugin-{name})" in str(caught.value)
    assert BROKEN[name][1] in str(caught.value)


def test_two_plugins_that_clash_are_both_named_and_either_works_alone(monkeypatch):
    monkeypatch.setenv(SELECTION_VARIABLE, "one,two")
    said = cli("reference", status=1).stderr
    assert "load the plug-in 'two'" in said and "`mine`, which the plug-in 'one'" in said
    monkeypatch.setenv(SELECTION_VARIABLE, "two")
    ti.compile(DOUBLE, "mine()")
    monkeypatch.setenv(SELECTION_VARIABLE, "")
    with pytest.raises(ti.ScheduleError, match="mine"):
        ti.compile(DOUBLE, "mine()")
    monkeypatch.setenv(SELECTION_VARIABLE, "three")
    with pytest.raises(ti.Error, match="lists 'three', which is not installed"):
        ti.compile(DOUBLE, "mine()")


def test_the_disk_cache_and_studies_tell_a_plugins_versions_apart(install, monkeypatch, tmp_path):
    monkeypatch.setenv(SELECTION_VARIABLE, "edited")
    how, studies = [], []
    for comment in ["", "", "# changed"]:
        install(edited=f"{HEAD}PLUGIN = Plugin() {comment}")
        kernel, log = logged(DOUBLE, disk_cache=tmp_path)
        kernel(integers(4))
        how.append(log[-1].kind)
        studies.append(tune(trials=1).study)
    assert how == ["compiled", "loaded", "compiled"]
    assert studies[0] == studies[1] != studies[2]
