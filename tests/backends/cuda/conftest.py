"""Fixtures for the tests of CUDA."""

from collections import Counter

import pytest

from transform_interp.backends.cuda.simulator.instructions import Instructions


@pytest.fixture
def executed(monkeypatch):
    """Counts the simulator's steps: all under "", and each `cp.async` also under its size."""
    counts, original = Counter(), Instructions.step

    def counting(self, instruction):
        step, is_copy = original(self, instruction), "global" in instruction.modifiers
        keys = ["", *instruction.operands[2:3]] if instruction.name == "cp" and is_copy else [""]

        def counted():
            counts.update(keys)
            return step.action()

        return step._replace(action=counted)

    monkeypatch.setattr(Instructions, "step", counting)
    return counts
