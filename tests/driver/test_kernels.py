"""Reading kernels, choosing the entry, and compiling ops that no statement touches."""

import io

import numpy as np
import pytest
from helpers.kernels import MATMUL, MM
from helpers.running import integers
from mlir import ir
from numpy.testing import assert_allclose, assert_array_equal

import transform_interp as ti

TWO = "func.func @one() -> i32 { %v = arith.constant 1 : i32\n return %v : i32 }\n"
TWO += TWO.replace("one", "two").replace("1 :", "2 :")


def test_generic_form_bytecode_and_modules_read_like_text(tmp_path):
    schedule = MM + "tile(mm, [4])"
    expected = ti.compile(MATMUL, schedule).ir
    with ir.Context():
        module, bytecode = ir.Module.parse(MATMUL), io.BytesIO()
        before = str(module)
        module.operation.write_bytecode(bytecode)
        (tmp_path / "k.mlirbc").write_bytes(bytecode.getvalue())
        generic = module.operation.get_asm(print_generic_op_form=True)
        for source in (module, generic, str(tmp_path / "k.mlirbc"), bytecode.getvalue()):
            assert ti.compile(source, schedule).ir == expected
        assert str(module) == before
    with pytest.raises(ti.KernelError):
        ti.compile(bytecode.getvalue()[:60])


@pytest.mark.parametrize(
    "source, message",
    [
        (MATMUL.replace("%zeros :", "%zeroes :"), r"(?s)<kernel>:11:\d+: .*undeclared.*\^"),
        ("func.func @f() -> i32 { return }", "invalid MLIR: <kernel>:1:"),
        ("// nothing\n", "defines no function"),
        ("func.func @f() { %v = vector.step : vector<999999xindex>\n return }", "over the limit"),
        (TWO, "ambiguous.*one, two"),
        ("func.func @f(%x: tensor<*xf32>) { return }", r"tensor<\*xf32>, which cannot be passed"),
        ('func.func @f() { "vendor.op"() : () -> ()\n return }', "cannot compile vendor.op"),
        (
            "func.func private @gone()\nfunc.func @f() { call @gone() : () -> ()\n return }",
            "calls 'gone'",
        ),
        (
            "func.func @f() {" + "scf.execute_region {" * 300 + "scf.yield }" * 300 + "return }",
            "nest deeper",
        ),
    ],
    ids=range(9),
)
def test_plain_messages(source, message):
    with pytest.raises(ti.KernelError, match=message):
        ti.compile(source)


def test_missing_files_and_bad_options(tmp_path):
    with pytest.raises(FileNotFoundError, match="no such kernel file"):
        ti.compile("absent/kernel.mlir")
    with pytest.raises(ti.Error, match="no such schedule file"):
        ti.compile(MATMUL, "my absent.sched")
    with pytest.raises(ti.Error, match="cannot read"):
        ti.compile(tmp_path)
    with pytest.raises(ti.Error, match="no target 'tpu'"):
        ti.compile(MATMUL, target="tpu")


def test_an_upstream_schedule_in_the_kernel_file_is_ignored():
    script = """module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op) { transform.yield }
    }"""
    with pytest.warns(UserWarning, match="script is ignored"):
        assert ti.compile(MATMUL + script).ir == ti.compile(MATMUL).ir


def test_integer_powers():
    kernel = ti.compile(
        "func.func @f(%n: i32) -> i32 { %p = math.ipowi %n, %n : i32\n return %p : i32 }"
    )
    assert kernel(4) == 256


def test_choosing_the_entry():
    assert ti.compile(TWO, entry="two")() == 2
    assert ti.compile(TWO.replace("func.func @two", "func.func private @two"))() == 1
    with pytest.raises(ti.KernelError, match="did you mean 'two'"):
        ti.compile(TWO, entry="twoo")


def test_recursion_branches_and_awkward_names():
    kernel = ti.compile("""func.func @malloc(%n: i64) -> i64 {
      %one = arith.constant 1 : i64
      %done = arith.cmpi sle, %n, %one : i64
      cf.cond_br %done, ^base, ^more
    ^base:
      return %one : i64
    ^more:
      %less = arith.subi %n, %one : i64
      %rest = call @malloc(%less) : (i64) -> i64
      %product = arith.muli %n, %rest : i64
      return %product : i64
    }""")
    assert kernel(10) == 3628800


def test_ops_that_need_expanding():
    t, packed = "tensor<4x6xf32>", "tensor<2x2x2x3xf32>"
    kernel = ti.compile(f"""func.func private @soft(%x: {t}) -> {t} {{
      %e = tensor.empty() : {t}
      %r = linalg.softmax dimension(1) ins(%x : {t}) outs(%e : {t}) -> {t}
      return %r : {t}
    }}
    func.func @f(%x: {t}) -> ({t}, {packed}, tensor<24xf32>) {{
      %s = call @soft(%x) : ({t}) -> {t}
      %e = tensor.empty() : {packed}
      %p = linalg.pack %x inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %e : {t} -> {packed}
      %u = linalg.unpack %p inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %x : {packed} -> {t}
      %flat = tensor.collapse_shape %u [[0, 1]] : {t} into tensor<24xf32>
      return %s, %p, %flat : {t}, {packed}, tensor<24xf32>
    }}""")
    x = integers(4, 6)
    soft, panels, flat = kernel(x)
    assert_allclose(soft, np.exp(x) / np.exp(x).sum(1, keepdims=True), rtol=1e-5)
    assert_array_equal(panels, x.reshape(2, 2, 2, 3).transpose(0, 2, 1, 3))
    assert_array_equal(flat, x.ravel())


def test_a_long_function_is_compiled_in_parts():
    t = "tensor<?x3xf32>"
    steps = "".join(
        f"%v{n + 1} = linalg.sub ins(%v0, %v{n} : {t}, {t}) outs(%v0 : {t}) -> {t}\n"
        for n in range(12)
    )
    x = integers(5, 3)
    kernel = ti.compile(f"func.func @f(%v0: {t}) -> {t} {{\n{steps}return %v12 : {t}\n}}")
    assert_array_equal(kernel(x), x)


def test_an_entry_that_returns_its_argument():
    kind = "memref<3xf32>"
    source = f"""func.func @f(%m: {kind}, %t: tensor<3xf32>) -> ({kind}, tensor<3xf32>) {{
      return %m, %t : {kind}, tensor<3xf32>
    }}"""
    m, t = np.ones(3, np.float32), np.zeros(3, np.float32)
    assert np.array_equal(ti.compile(source)(m, t), [m, t])
