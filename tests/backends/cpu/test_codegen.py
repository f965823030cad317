"""A module of many layers is split among several code generators, and joined into one object."""

import re
from collections import Counter

import numpy as np
import pytest
from helpers.commands import cli
from helpers.running import integers

import transform_interp as ti
from transform_interp.backends import llvm_tools
from transform_interp.backends.cpu import codegen
from transform_interp.program.interface import C_ENTRY_SYMBOL, TABLE_ENTRY_SYMBOL
from transform_interp.support import debugging

LAYERS, T = 6, "tensor<4x8xf32>"
PARALLEL = 'for op in match("linalg.generic") { parallel(tile(op, [2]), threads=2) }'


def _model():
    """Each layer has a constant of its own, so each part has labels of the same names. The last
    function has a name that the C library has too, and a global counts the calls."""
    lines = ['memref.global "private" @calls : memref<f32> = dense<0.0>']
    names = [*(f"layer{n}" for n in range(LAYERS - 1)), "memchr"]
    for n, name in enumerate(names):
        lines.append(f"""func.func private @{name}(%x: {T}) -> {T} {{
          %c = arith.constant {n + 2}.0 : f32
          %y = linalg.generic {{indexing_maps = [affine_map<(i, j) -> (i, j)>],
              iterator_types = ["parallel", "parallel"]}} outs(%x : {T}) {{
            ^bb0(%v: f32):
              %w = arith.mulf %v, %c : f32
              linalg.yield %w : f32
          }} -> {T}
          return %y : {T}
        }}""")
    calls = [f"%v{n + 1} = call @{name}(%v{n}) : ({T}) -> {T}" for n, name in enumerate(names)]
    lines += [f"func.func @f(%v0: {T}) -> ({T}, f32) {{", *calls]
    lines.append(f"""%calls = memref.get_global @calls : memref<f32>
      %old = memref.load %calls[] : memref<f32>
      %one = arith.constant 1.0 : f32
      %new = arith.addf %old, %one : f32
      memref.store %new, %calls[] : memref<f32>
      return %v{LAYERS}, %new : {T}, f32
    }}""")
    return "\n".join(lines)


@pytest.fixture
def tools_run(monkeypatch):
    """Makes the parts small, and lists the tools that are run."""
    monkeypatch.setenv(debugging.IN_PROCESS_VARIABLE, "1")
    monkeypatch.setattr(codegen, "_BYTES_IN_A_PART", 1)
    monkeypatch.setattr(codegen, "_MAX_PARTS", 3)
    names = []

    def run_tool(name, *options, given):
        names.append(name)
        return llvm_tools.run_tool(name, *options, given=given)

    monkeypatch.setattr(codegen, "run_tool", run_tool)
    return names


def _check(kernel):
    x = integers(4, 8)
    for count in 1, 2:
        result, calls = kernel(x)
        np.testing.assert_array_equal(result, x * 5040)
        assert calls == count


@pytest.mark.parametrize("schedule", [None, PARALLEL], ids=["plain", "threads"])
def test_the_joined_parts_compute_the_model_and_expose_only_its_entry(tools_run, schedule):
    kernel = ti.compile(_model(), schedule)
    _check(kernel)
    assert Counter(tools_run) == {"opt": 4, "llvm-split": 1, "llc": 3, "llvm-mc": 1}
    symbols = llvm_tools.run_tool("llvm-nm", "-", given=kernel._program.code.object_file).decode()
    assert set(re.findall(r" T (\w+)", symbols)) == {C_ENTRY_SYMBOL, TABLE_ENTRY_SYMBOL}
    assert schedule or len(re.findall(r" t (layer\d|memchr)", symbols)) == LAYERS


@pytest.mark.slow
def test_an_export_is_split_too(tools_run, tmp_path):
    ti.export(_model(), PARALLEL, tmp_path / "model")
    assert "llvm-split" in tools_run
    _check(ti.load(tmp_path / "model"))


@pytest.mark.slow
def test_the_parts_are_joined_for_another_architecture(tools_run):
    options = ["--triple", "aarch64-linux-gnu", "--cpu", "neoverse-v1", "--emit", "asm"]
    listing = cli("apply", "-", *options, stdin=_model()).stdout
    assert "llvm-mc" in tools_run and "<layer3>:" in listing and "fmul" in listing
