"""Fixtures of the runtime's tests."""

import pytest
from helpers.calling import EVERYTHING
from helpers.kernels import accumulating_matmul

import transform_interp as ti


@pytest.fixture(scope="module")
def matmul():
    return ti.compile(accumulating_matmul(), EVERYTHING)
