"""`approximate` uses the fast instructions, and keeps to the errors that it documents."""

import numpy as np
import pytest
from helpers.gpu import built, refused, runnable
from helpers.paths import ROOT

ULP = 2.0**-23


def mapped(body, element="f32"):
    kind = f"tensor<{element}>"
    return f"""func.func @f(%x: {kind}, %y: {kind}) -> {kind} {{
      %r = linalg.map ins(%x, %y : {kind}, {kind}) outs(%x : {kind}) (%a: {element}, %b: {element}, %old: {element}) {{
        %c = arith.constant 0.375 : {element}
        {body.replace(";", f" : {element}{chr(10)}")} : {element}
        linalg.yield %v : {element}
      }}
      return %r : {kind}
    }}"""


SHIFTED = "%s = arith.mulf %c, %a; %d = arith.subf %s, %b; %v = math.exp %d"
CASES = {
    "exp": ("%s = arith.mulf %a, %c; %n = arith.negf %s; %v = math.exp %n", lambda a, b: np.exp(-0.375 * a), "ex2", 1),
    "exp2": ("%v = math.exp2 %a", lambda a, b: np.exp2(a), "ex2", 0),
    "rsqrt": ("%v = math.rsqrt %a", lambda a, b: 1 / np.sqrt(a), "rsqrt", 0),
    "division": ("%v = arith.divf %a, %b", np.divide, "rcp", 1),
    "shifted": (SHIFTED, lambda a, b: np.exp(0.375 * a - b), "ex2", 2),
}  # fmt: skip


@pytest.mark.parametrize("case", [pytest.param(c, marks=[pytest.mark.slow] * (c != "exp")) for c in CASES])  # fmt: skip
def test_a_function_is_one_instruction(case):
    body, function, instruction, multiplications = CASES[case]
    program = built(mapped(body), 'approximate(match("linalg.map"))')
    code, kernel = program.device.code.decode(), runnable(program)
    assert code.count(f"{instruction}.approx.ftz.f32") == 1 and "fma" not in code
    assert code.count("mul.rn.f32") == multiplications
    for a in np.float32([0, 1.5, -20, 37, np.inf, -np.inf, np.nan]):
        with np.errstate(all="ignore"):
            expected = function(np.float64(a), 3.0)
        found = kernel(np.array(a), np.array(3, np.float32))
        np.testing.assert_allclose(found, expected, rtol=(2 + 1.2 * 20) * ULP)


@pytest.mark.slow
def test_only_distribute_lets_large_terms_lose_their_difference():
    program = built(mapped(SHIFTED), 'approximate(match("linalg.map"), distribute=true)')
    code = program.device.code.decode()
    assert (code.count("fma.rn.f32"), code.count("mul.rm.f32"), code.count("sub.rn")) == (1, 1, 0)
    found = runnable(program)(np.array(16, np.float32), np.array(7, np.float32))
    np.testing.assert_allclose(found, np.exp(-1), rtol=16 * ULP)
    plain = runnable(built(mapped(SHIFTED), 'approximate(match("linalg.map"))'))
    assert plain(np.array(8 * 2.0**100, np.float32), np.array(3 * 2.0**100, np.float32)) == 1


@pytest.mark.slow
def test_narrow_floats_and_ops_that_are_tiled_afterwards():
    source = """func.func @f(%x: tensor<?xf16>) -> tensor<?xf16> {
      %r = linalg.exp ins(%x : tensor<?xf16>) outs(%x : tensor<?xf16>) -> tensor<?xf16>
      return %r : tensor<?xf16>
    }"""
    program = built(source, 'op = match("linalg.exp")\napproximate(op)\nmap_blocks(tile(op, [64]))')
    x = np.linspace(-9, 9, 101).astype(np.float16)
    assert b"ex2.approx" in program.device.code
    np.testing.assert_allclose(runnable(program)(x), np.exp(np.float64(x)), rtol=2**-10)


@pytest.mark.slow
def test_refusals():
    schedule, exp = 'approximate(match("linalg.map"))', "%v = math.exp %a"
    assert "no faster form" in str(refused(mapped(exp), schedule, "vulkan"))
    assert "the target is the CPU" in str(refused(mapped(exp), schedule, "cpu"))
    assert "there is no exp" in str(refused(mapped("%v = arith.divf %a, %b", "f64"), schedule))
    whole = refused(ROOT / "kernels/softmax.mlir", 'approximate(match("linalg.softmax"))')
    assert "decompose it first" in str(whole)
