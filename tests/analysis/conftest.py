import pytest
from helpers.parsed import CONTEXT
from mlir import ir


@pytest.fixture(autouse=True)
def mlir_context():
    """Some analyses build types, which needs a current context."""
    with CONTEXT, ir.Location.unknown():
        yield
