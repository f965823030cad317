import numpy as np
import pytest
from helpers.commands import cli
from helpers.running import fenced

import transform_interp as ti

TYPES = {"f32": np.float32, "i8": np.int8, "f64": np.float64}


def transpose(shape, order, element):
    def tensor(sizes):
        return f"tensor<{'x'.join(map(str, sizes))}x{element}>"

    source, result = tensor(shape), tensor(shape[axis] for axis in order)
    return f"""func.func @f(%x: {source}, %y: {result}) -> {result} {{
      %t = linalg.transpose ins(%x : {source}) outs(%y : {result}) permutation = {order}
      return %t : {result}
    }}"""


@pytest.mark.parametrize(
    "written, order, element, shapes",
    [
        (["?", "?"], [1, 0], "f32", [(37, 50), (16, 32), (3, 40), (0, 5)]),
        (["?", 3, "?"], [2, 1, 0], "i8", [(33, 3, 18)]),
        ([2, 5, 19], [0, 2, 1], "f64", [(2, 5, 19)]),
    ],
)
def test_a_transpose_shuffles_vectors_and_copies_its_edges(
    written, order, element, shapes, tmp_path
):
    source = transpose(written, order, element)
    (path := tmp_path / "k.mlir").write_text(source)
    kernel = ti.compile(source)
    for shape in shapes:
        x = np.random.default_rng(0).integers(-100, 100, shape).astype(TYPES[element])
        expected = x.transpose(order)
        np.testing.assert_array_equal(
            kernel(fenced(x), np.zeros(expected.shape, x.dtype)), expected
        )
    assert "shufflevector" in cli("apply", str(path), "--emit", "llvm").stdout
