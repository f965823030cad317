"""Weights that are embedded in a kernel, or that come from a safetensors file."""

import json
import pickle
import platform
import shutil
import subprocess
import sys

import numpy as np
import pytest
from helpers.commands import cli
from helpers.exports import OK, packed, x86
from helpers.gpu import built, runnable
from helpers.layers import PACKED, embedded_layers, layers, layers_reference
from helpers.paths import ROOT
from helpers.running import integers, program_of
from numpy.testing import assert_array_equal

import transform_interp as ti
from transform_interp import api
from transform_interp.support import sources
from transform_interp.support.weights.embedded import put_back

X, WEIGHTS = integers(8, 40), [np.roll(integers(40, 40), n) for n in range(3)]
EXPECTED, DIGITS = layers_reference(X, WEIGHTS), WEIGHTS[0].tobytes().hex().upper()
EMBEDDED = embedded_layers(WEIGHTS)


def save(path, **tensors):
    header, start = {"__metadata__": {}}, 0
    for name, array in tensors.items():
        kind = {"float32": "F32", "int8": "I8"}[array.dtype.name]
        span = [start, start := start + array.nbytes]
        header[name] = {"dtype": kind, "shape": array.shape, "data_offsets": span}
    text = json.dumps(header).encode()
    path.write_bytes(
        len(text).to_bytes(8, "little") + text + b"".join(a.tobytes() for a in tensors.values())
    )
    return path


def test_embedded_weights_reach_neither_the_worker_nor_llvm():
    request = api.read_request(EMBEDDED, PACKED, None, None, "cpu")
    program = program_of(EMBEDDED, PACKED)
    for data in (pickle.dumps(request), pickle.dumps(program)):
        assert DIGITS[:200].encode() not in data and WEIGHTS[1].tobytes()[:100] not in data
    assert program.code.convention.store.arguments == set()
    kernel = ti.compile(EMBEDDED, PACKED)
    assert_array_equal([kernel(X), kernel(X)], [EXPECTED] * 2)


@pytest.mark.slow
def test_apply_hands_the_weights_back():
    text = ti.apply(EMBEDDED, PACKED).ir
    assert f'dense<"0x{DIGITS}">' in text
    assert_array_equal(ti.compile(text)(X), EXPECTED)


@pytest.mark.parametrize("chunk", [7, 8201, 1 << 20])
def test_only_the_data_of_tensors_is_cut_out(chunk, monkeypatch):
    monkeypatch.setattr(sources, "_CHUNK_BYTES", chunk)
    rest = f"""// "0x{DIGITS}A is a comment
    {{note = "0x{DIGITS}"}} dense<"0x{DIGITS}"> : tensor<51200xi1>
    dense<"0x{DIGITS}"> : tensor<3xf32>"""
    text = f'dense<"0x{DIGITS}"> : tensor<1600xf32>\n{rest}'
    source = sources.load(text, "kernel", 1 << 20)
    assert source.text.endswith(f"> : tensor<1600xf32>\n{rest}") and len(source.lines[0]) < 100
    assert put_back(source.text, source.weights) == text


@pytest.mark.slow
def test_a_returned_weight_is_a_copy_and_a_mutable_global_starts_from_its_data():
    t = "40x40xf32"
    kernel = ti.compile(f"""
    memref.global @state : memref<{t}> = dense<"0x{DIGITS}">
    memref.global constant @w : memref<{t}> = dense<"0x{DIGITS}">
    func.func @f() -> (memref<{t}>, memref<{t}>) {{
      %w = memref.get_global @w : memref<{t}>
      %s = memref.get_global @state : memref<{t}>
      linalg.add ins(%w, %s : memref<{t}>, memref<{t}>) outs(%s : memref<{t}>)
      return %w, %s : memref<{t}>, memref<{t}>
    }}""")
    kernel()[0][...] = 0
    assert_array_equal(kernel(), [WEIGHTS[0], 3 * WEIGHTS[0]])


def test_safetensors_give_arguments_by_name_or_number(tmp_path):
    path = save(tmp_path / "w.safetensors", w0=WEIGHTS[0], w1=WEIGHTS[1], last=WEIGHTS[2])
    kernel = ti.compile(ti.with_weights(layers(3), path, {3: "last"}), PACKED)
    assert_array_equal(kernel(X), EXPECTED)


def test_bad_safetensors(tmp_path):
    good = save(tmp_path / "good", w0=WEIGHTS[0], small=WEIGHTS[0][:3])
    (short := tmp_path / "short").write_bytes(good.read_bytes()[:-5])
    for path, names, cause in [
        (tmp_path / "absent", None, "no such weights file"),
        (short, None, "cut short"),
        (__file__, None, "not a valid safetensors file"),
        (good, {1: "smal"}, "no tensor 'smal'"),
        (good, {9: "small"}, "no argument 9"),
        (good, {1: "small"}, r"that is float32 of shape \(3, 40\)"),
        (save(tmp_path / "other", q=X), None, "no argument is named after a tensor"),
    ]:
        with pytest.raises(ti.Error, match=cause):
            ti.compile(ti.with_weights(layers(1), path, names))


@pytest.mark.slow
def test_the_disk_cache_tells_weights_apart(tmp_path):
    for ws in (WEIGHTS, WEIGHTS[::-1], WEIGHTS):
        path = save(tmp_path / "w", **{f"w{n}": w for n, w in enumerate(ws)})
        for source in (ti.with_weights(layers(3), path), embedded_layers(ws)):
            kernel = ti.jit(source, PACKED, disk_cache=tmp_path / "cache")
            assert_array_equal(kernel(X), layers_reference(X, ws))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["run", "check"])
def test_the_command_line(command, tmp_path):
    (kernel := tmp_path / "k.mlir").write_text(layers(2))
    (schedule := tmp_path / "s.sched").write_text(PACKED)
    path = save(tmp_path / "w.safetensors", first=WEIGHTS[0])
    given = [command, str(kernel), str(schedule), "--weights", str(path)]
    cli(*given, "--weights", "1=first")
    assert "no argument is named" in cli(*given, status=1).output


def called_from_c(folder, x):
    status, _ = packed(folder, x, result := np.zeros_like(x))
    return result if status == OK else status


@pytest.mark.slow
def test_an_export_keeps_its_weights_in_a_file_and_prepares_them_once(tmp_path):
    x = integers(2048, 40)
    expected = layers_reference(x, WEIGHTS)
    ti.export(embedded_layers(WEIGHTS, 2048), PACKED, folder := tmp_path / "a")
    assert WEIGHTS[0].tobytes()[:100] not in (folder / "libmodel.so").read_bytes()
    shutil.copytree(folder, other := tmp_path / "b")
    loaded = ti.load(folder)
    assert_array_equal([loaded(x), called_from_c(folder, x)], [expected] * 2)
    for each in (folder, other):
        with open(each / "model.weights", "r+b") as stream:
            stream.write(bytes(len(stream.read()) - stream.seek(0)))
    assert_array_equal([loaded(x), called_from_c(folder, x)], [expected] * 2)
    assert called_from_c(other, x) == 9
    with pytest.raises(ti.Error, match="not the kernel's weights"):
        ti.load(other)


@pytest.mark.slow
def test_an_export_prepares_constant_arguments_in_each_call_from_c(tmp_path):
    ti.export(layers(1), PACKED, tmp_path)
    for w in WEIGHTS:
        result = np.zeros_like(X)
        assert packed(tmp_path, X, w, result)[0] == OK
        assert_array_equal(result, layers_reference(X, [w]))
    assert_array_equal(ti.load(tmp_path).bind({1: w})(X), result)


@x86
def test_an_export_in_format_3_loads():
    assert_array_equal(ti.load(ROOT / "tests/stored/export_3")(X), EXPECTED)


MEASURE = """
import sys, numpy as np, transform_interp as ti
ti.compile(sys.argv[1], sys.argv[2])(np.ones((8, 2048), np.float32))
print(next(line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line))
"""


@pytest.mark.slow
@pytest.mark.parametrize("form", ["text", "bytecode"])
def test_memory_grows_by_little_more_than_the_weights_and_their_packed_copy(form, tmp_path):
    from transform_interp.backends.llvm_tools import run_tool

    peaks, weight = [], integers(2048, 2048)
    for count in (1, 4):
        data = embedded_layers([np.roll(weight, n) for n in range(count)]).encode()
        data = data if form == "text" else run_tool("mlir-opt", "--emit-bytecode", given=data)
        (path := tmp_path / "model.mlir").write_bytes(data)
        done = subprocess.run(
            [sys.executable, "-c", MEASURE, path, PACKED], capture_output=True, check=True
        )
        peaks.append(int(done.stdout) << 10)
    assert peaks[1] - peaks[0] < 2.5 * 3 * weight.nbytes


@pytest.mark.slow
def test_a_suspended_schedule_keeps_its_weights_and_its_precompute():
    suspended = ti.apply(EMBEDDED, PACKED, until="tensors").ir
    kernel = ti.compile(suspended)
    assert "transform_interp.precomputed = 3" in kernel.ir and DIGITS not in kernel.ir
    assert_array_equal(kernel(X), EXPECTED)


@pytest.mark.slow
def test_weights_survive_a_tool():
    kernel = ti.compile(EMBEDDED, f'run_tool("same")\n{PACKED}', tools={"same": "cat"})
    assert_array_equal(kernel(X), EXPECTED)


@pytest.mark.slow
def test_code_for_no_operating_system_has_its_weights_inside(tmp_path):
    ti.export(EMBEDDED, PACKED, tmp_path, triple=f"{platform.machine()}-none-elf")
    assert WEIGHTS[1].tobytes() in (tmp_path / "model.o").read_bytes()


@pytest.mark.slow
def test_a_gpu_gets_its_weights_inside():
    t = "tensor<40x40xf32>"
    source = f"""func.func @f(%x: {t}) -> {t} {{
      %w = arith.constant dense<"0x{DIGITS}"> : {t}
      %y = linalg.add ins(%x, %w : {t}, {t}) outs(%x : {t}) -> {t}
      return %y : {t}
    }}"""
    schedule = 'precompute()\nmap_blocks(tile(match("linalg.add"), [8, 0]))'
    kernel = runnable(built(source, schedule, "cuda:sm_80")).bind({0: WEIGHTS[1]})
    assert_array_equal(kernel(), WEIGHTS[0] + WEIGHTS[1])


@pytest.mark.slow
def test_safetensors_for_buffers_and_dynamic_sizes(tmp_path):
    m = "memref<?x40xf32>"
    source = f"""func.func @f(%fc.weight: {m}, %x: {m} {{transform_interp.name = "x/y"}}, %y: {m}) {{
      linalg.add ins(%fc.weight, %x : {m}, {m}) outs(%y : {m})
      return
    }}"""
    path, y = save(tmp_path / "w", **{"fc.weight": X, "x/y": 2 * X}), np.zeros_like(X)
    ti.compile(ti.with_weights(source, path))(y)
    assert_array_equal(y, 3 * X)
    with pytest.raises(ti.KernelError, match="the kernel writes it"):
        ti.compile(ti.with_weights(source, path, {2: "x/y"}))
