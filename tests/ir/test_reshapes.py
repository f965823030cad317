"""The reader of `expand_shape` and `collapse_shape`."""

import numpy as np
import pytest
from helpers.parsed import Parsed

from transform_interp.ir.reshapes import Reshape


@pytest.mark.parametrize("dialect", ["tensor", "memref"])
def test_both_directions_have_the_same_groups(dialect):
    flat, split = f"{dialect}<?x5xf32>", f"{dialect}<2x?x5xf32>"
    body = f"""%split = {dialect}.expand_shape %a [[0, 1], [2]] output_shape [2, %n, 5] : {flat} into {split}
        %flat = {dialect}.collapse_shape %split [[0, 1], [2]] : {split} into {flat}"""
    f = Parsed(f"%a: {flat}, %n: index", body)
    expand, collapse = Reshape(f.op("split")), Reshape(f.op("flat"))
    assert (expand.expands, expand.source, expand.sizes) == (True, f["a"], [2, f["n"], 5])
    assert (collapse.expands, collapse.source) == (False, f["split"])
    assert expand.expanded == collapse.expanded == f["split"]
    assert expand.grouped("xyz") == collapse.grouped("xyz") == [["x", "y"], ["z"]]


@pytest.mark.parametrize(
    "source, shape, groups",
    [
        ((6, 20), (2, 3, 4, 5), [[0, 1], [2, 3]]),
        ((6, 20), (6, 2, 2, 5), [[0], [1, 2, 3]]),
        ((), (1, 1), []),
    ],
)
def test_split_strides_are_numpys(source, shape, groups):
    before, after = (f"tensor<{''.join(f'{n}x' for n in sizes)}i8>" for sizes in (source, shape))
    body = (
        f"%r = tensor.expand_shape %a {groups} output_shape {list(shape)} : {before} into {after}"
    )
    f, array = Parsed(f"%a: {before}", body), np.zeros(source, np.int8, order="F")
    strides = Reshape(f.op("r")).split_strides(array.strides, 1, lambda s, axis: s * shape[axis])
    assert tuple(strides) == array.reshape(shape).strides
