"""Exporting a kernel as a C library, and calling it from C and through `ti.load`."""

import ctypes
import json
import os
import shutil
import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
from helpers.allocators import Counting
from helpers.commands import cli, tool
from helpers.exports import OK, OVERLAP, UNSUPPORTED_CPU, WRONG_SIZE, packed, x86
from helpers.kernels import ALIASES, MATMUL, SUM_ALONG, UNIQUE, accumulating_matmul
from helpers.paths import ROOT
from helpers.running import integers
from helpers.streams import PIPE, fold, load, stream

import transform_interp as ti
from transform_interp.backends.cpu.export import library
from transform_interp.program import sizes
from transform_interp.runtime import native


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    tool("cc")
    folder = tmp_path_factory.mktemp("exported")
    files = str(ROOT / "kernels/matmul.mlir"), str(ROOT / "schedules/matmul_stream.sched")
    cli("export", *files, "--set", "depth=2", "-o", str(folder / "matmul"))
    ti.export(UNIQUE, None, folder / "unique")
    return folder


def test_from_c(exported, tmp_path):
    options = [
        option
        for name in ("matmul", "unique")
        for option in (f"-I{exported / name}", f"-L{exported / name}", f"-l{name}", f"-Wl,-rpath,{exported / name}")
    ]  # fmt: skip
    program = tmp_path / "program"
    subprocess.run(["cc", "-Wall", "-Werror", "-Wno-unused-value", ROOT / "tests/tools/export/embedding.c", "-o", program, *options, "-ldl"], check=True)  # fmt: skip
    done = subprocess.run([program, exported / "unique/libunique.so"], env={}, capture_output=True)
    assert (done.stdout, done.returncode) == (b"", 0)
    dynamic = subprocess.check_output([native.llvm_tool("llvm-readelf"), "-d", "--dyn-syms", exported / "matmul/libmatmul.so"], text=True)  # fmt: skip
    assert "pthread_create" in dynamic and not any(w in dynamic.lower() for w in ("mlir", "llvm", "python"))  # fmt: skip


def test_load_needs_only_numpy(exported):
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["mlir", "llvm", "lark", "islpy", "optuna", "platformdirs", "rich", "typer", "pygments", "webencodings"]))
import numpy as np, transform_interp as ti
matmul = ti.load({str(exported / "matmul")!r})
a = np.ones((700, 700), np.float32)
assert (matmul(a[:9], a.T) == 700).all() and "LLVM" not in open("/proc/self/maps").read()"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_loaded_kernel_checks_calls_and_takes_an_allocator(exported):
    matmul, heap = ti.load(exported / "matmul"), Counting()
    assert matmul.result_shapes((2, 3), (3, 4)) == ((2, 4),) and "scf.for" in matmul.ir
    with pytest.raises(ti.ArgumentError, match="sizes disagree"):
        matmul(integers(2, 3), integers(2, 3))
    result = ti.load(exported / "unique", allocator=heap)(np.array([2, 1, 2]))
    other = ti.load(exported / "unique")(np.array([4]))
    assert result.tolist() == [1, 2] and other.tolist() == [4] and len(heap.live) == 1
    del result
    assert not heap.live and not heap.wrong


@x86
def test_an_export_in_format_1_loads():
    a, b, c = integers(4, 3), integers(3, 5), integers(4, 5)
    np.testing.assert_array_equal(ti.load(ROOT / "tests/stored/export_1")(a, b, c), c + a @ b)


@x86
@pytest.mark.slow
def test_the_chosen_cpu_decides_the_instructions(tmp_path, monkeypatch):
    for name, has, lacks in [("x86-64", "xmm", "ymm"), ("x86-64-v4", "zmm", "vpdpbusd")]:
        ti.export(MATMUL, 'import "matmul.sched"', tmp_path / name, cpu=name)
        code = subprocess.check_output([native.llvm_tool("llvm-objdump"), "-d", tmp_path / name / "libmatmul.so"], text=True)  # fmt: skip
        assert has in code and lacks not in code
    a = integers(9, 9)
    np.testing.assert_array_equal(ti.load(tmp_path / "x86-64")(a, a), a @ a)
    status = packed(tmp_path / "x86-64-v4", a, a, a.copy())[0]
    assert status == (OK if "avx512f" in library.cpu_flags() else UNSUPPORTED_CPU)
    monkeypatch.setattr(library, "cpu_flags", lambda: ["pni", "avx2"])
    with pytest.raises(ti.Error, match=r"this CPU lacks .*avx512f"):
        ti.load(tmp_path / "x86-64-v4")
    with pytest.raises(ti.Error, match="knows no CPU 'pentium9'"):
        ti.export(MATMUL, None, tmp_path, cpu="pentium9")


def test_overlap_in_c(tmp_path):
    ti.export(accumulating_matmul(), None, tmp_path / "mm")
    a, c = integers(4, 4), np.ones((5, 4), np.float32)
    assert packed(tmp_path / "mm", a, a, c[:4], c[1:])[0] == OVERLAP
    assert packed(tmp_path / "mm", a, a, c[:4], a)[0] == OVERLAP
    assert packed(tmp_path / "mm", a, a, c[:4], c[:4])[0] == OK and (c[:4] == a @ a + 1).all()
    rows = integers(3, 8, dtype=np.int32)
    for name, schedule, status in [("plain", None, OK), ("pipelined", PIPE, OVERLAP)]:
        ti.export(stream(load() + fold()), schedule, tmp_path / name)
        assert packed(tmp_path / name, rows[1], rows)[0] == status


def test_results_that_alias_are_copied_in_c(tmp_path):
    ti.export(ALIASES, None, tmp_path)
    x, m = np.array([2, 5, 6, 7]), np.array([9])
    status, arrays = packed(tmp_path, x, m, *[None] * 5)
    values = [(ctypes.c_int64 * a.shape[0]).from_address(a.data)[:] for a in arrays[2:]]
    assert status == OK and values == [[5, 6], [7, 8], [9], [2, 2], [2, 2]]
    assert len({a.data for a in arrays}) == 7
    for array in arrays[2:]:
        array.release(array.block)


def test_c_and_python_agree_on_every_operator_and_on_loops(tmp_path):
    names = [name for name in [*sizes.SIGNED, *sizes.UNSIGNED] if name not in ("mod", "cast", "select")]  # fmt: skip
    body, results = [], []
    for name in names:
        if len(name) <= 3 and name != "ori":
            body.append(f"%is_{name} = arith.cmpi {name}, %a, %b : i8\n%{name} = arith.select %is_{name}, %a, %b : i8")  # fmt: skip
        else:
            body.append(f"%{name} = arith.{name} %a, %b : i8")
        body.append(f"""%i_{name} = arith.index_cast %{name} : i8 to index
          %n_{name} = affine.apply affine_map<(i) -> (i mod 1000)>(%i_{name})
          %t_{name} = tensor.empty(%n_{name}) : tensor<?xf32>""")
        results.append(f"%t_{name}")
    types = ", ".join(["tensor<?xf32>"] * len(names))
    source = f"""func.func @f(%a: i8, %b: i8, %x: memref<100xi8>) -> ({types}) {{
      {chr(10).join(body)}
      %c7 = arith.constant 7 : index
      %from = arith.index_cast %a : i8 to index
      %to = arith.index_cast %b : i8 to index
      scf.for %i = %from to %to step %c7 {{ memref.store %a, %x[%i] : memref<100xi8> }}
      return {", ".join(results)} : {types}
    }}"""
    ti.export(source, None, tmp_path)
    kernel, x, refused = ti.load(tmp_path), np.zeros(100, np.int8), 0
    for a, b in [*np.random.default_rng(0).integers(-128, 128, (300, 2)).tolist(), (5, 0), (-128, -1), (3, 3), (1, 106), (2, 101)]:  # fmt: skip
        given = [np.array(a, np.int8), np.array(b, np.int8), x, *[None] * len(names)]
        status, arrays = packed(tmp_path, *given, function="ti_packed_shapes")
        try:
            expected = kernel.result_shapes(a, b, x)
        except ti.ArgumentError:
            refused += 1
            assert status == WRONG_SIZE
        else:
            assert (status, [(r.shape[0],) for r in arrays[3:]]) == (OK, list(expected))
    assert 20 < refused < 280


@x86
def test_scalars_half_floats_and_awkward_names(tmp_path):
    source = """func.func @"*/ exit\\0A%s"(%x: tensor<?xf32>, %y: tensor<?xf32>, %s: f16, %z: complex<f32>) -> (tensor<?xbf16>, f16, complex<f32>) {
      %sum = arith.addf %x, %y : tensor<?xf32> loc("%n\\"??/":1:1)
      %r = arith.truncf %sum : tensor<?xf32> to tensor<?xbf16>
      %t = math.sin %s : f16
      return %r, %t, %z : tensor<?xbf16>, f16, complex<f32>
    }"""
    ti.export(source, None, tmp_path, cpu="x86-64")
    x = np.float32([1.00390625, 1.01171875, -3.3, np.inf])
    halves, sine, same = ti.load(tmp_path)(x, x, 0.5, 1 + 2j)
    np.testing.assert_array_equal(halves, (2 * x).astype(ml_dtypes.bfloat16))
    assert (sine, same) == (np.sin(np.float16(0.5)), 1 + 2j)
    for language in ("c", "c++") if shutil.which("g++") else ("c",):
        subprocess.run(["cc", "-fsyntax-only", "-Wall", "-Werror", "-x", language, next(tmp_path.glob("*.h"))], check=True)  # fmt: skip


def test_exporting_again_replaces_only_its_own_files(tmp_path):
    (tmp_path / "matmul.h").write_text("mine")
    with pytest.raises(ti.Error, match="did not write"):
        ti.export(MATMUL, None, tmp_path)
    a = integers(3, 3)
    for rows in (2, 3):
        ti.export(MATMUL, None, tmp_path, name="mm", shapes=[(rows, 3), (3, 3)])
        np.testing.assert_array_equal(ti.load(tmp_path)(a[:rows], a), a[:rows] @ a)
    ti.export(MATMUL, None, tmp_path, name="other")
    assert sorted(os.listdir(tmp_path)) == ["libother.so", "manifest.json", "matmul.h", "other.h", "other.scheduled.mlir"]  # fmt: skip


def test_no_c_compiler(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CC", raising=False)
    result = cli("export", "-", "-o", str(tmp_path / "out"), stdin=MATMUL, status=1)
    assert "export needs a C compiler" in result.stderr and not os.listdir(tmp_path)


@pytest.mark.parametrize(
    "file, change, problem",
    [
        ("manifest.json", lambda d: d[:50], "cannot read"),
        ("manifest.json", lambda d: b"[]", "not the manifest"),
        ("manifest.json", lambda d: json.dumps({**json.loads(d), "version": 5}).encode(), "versions 1 to 4, not 5"),
        ("manifest.json", lambda d: d.replace(b'"size", 0, 0', b'"size", 0, 1'), "damaged"),
        ("libunique.so", lambda d: d[:1000], "not the file that the manifest describes"),
    ],
)  # fmt: skip
def test_a_damaged_export(exported, tmp_path, file, change, problem):
    shutil.copytree(exported / "unique", tmp_path, dirs_exist_ok=True)
    (tmp_path / file).write_bytes(change((tmp_path / file).read_bytes()))
    with pytest.raises(ti.Error, match=problem):
        ti.load(tmp_path)
    with pytest.raises(FileNotFoundError):
        ti.load(tmp_path / "nothing")


def test_a_fixed_value_is_checked_in_c(tmp_path):
    ti.export(SUM_ALONG, None, tmp_path, shapes=[(3, 4)], arguments={1: 1})
    statuses = [packed(tmp_path, integers(3, 4), np.array(axis), None)[0] for axis in (1, 0)]
    assert statuses == [OK, 8]
