"""Behaviour shared by the statements that rewrite one op, such as `split`, `pad` and `pack`."""

import pytest
from helpers.kernel_text import generic
from helpers.kernels import OP
from helpers.random_schedules import HORNER, INDEXED
from helpers.running import checked, checked_matmul, ints, refusal, rings

RING = "k = tile(mm, [0, 0, 2])\nmultibuffer(stage(mm, operand=1, at=k), 2)\npipeline(k)"


@pytest.mark.parametrize(
    "statement",
    [
        "interchange(mm, [1, 0, 2])",
        "split(mm, 1, at=5)",
        "mm = split(mm, 2, multiple=3)",
        "split_reduction(mm, 2, 3)",
        "pad(mm, [4, 8, 3])",
        "pack(mm, [4, 8, 3])",
        'run_pass("canonicalize")',
    ],
)
def test_the_rewritten_op_can_be_pipelined_through_its_handle(statement):
    assert (
        len(rings(checked_matmul(f"{statement}\n{RING}\nbufferize()\nrequire len(mm) == 1"))) == 1
    )


def test_indices_follow_their_dimensions():
    source = generic(
        ["i, j", "j, i", "i, j"], "pp", ["?x?xi32"] * 3, INDEXED.replace("divsi", "muli")
    )
    for statement in ("interchange(op, [1, 0])", "pack(op, [2, 3])", "split(op, 1, at=2)"):
        checked(source, OP + statement, (ints(5, 7), ints(7, 5), ints(5, 7)))


@pytest.mark.parametrize(
    "statement, message",
    [
        ("interchange(op, [2, 1, 0])", "depends on the order"),
        ("interchange(op, [0, 1])", "each of the op's dimensions once"),
        ("split(op, 2, at=1)", "depends on the order"),
        ("split(op, 3, at=1)", "has 3 dimensions"),
        ("split(op, 0)", "either 'at' or 'multiple'"),
        ("split_reduction(op, 0, 2)", "not a single sum"),
        ("split_reduction(op, 1, 2)", "not a reduction"),
        ("pad(op, [2])", "no padding value"),
        ("pack(op, [0, 0, 2])", "depends on the order"),
        ("im2col(op)", "not a convolution"),
        ("decompose(op)", "only linalg.softmax"),
        ("bufferize()\npad(op, [0, 2])", "must be on tensors"),
        ("producer(op, 0)", "no op computes operand 0"),
        ("enclosing_loop(op)", "inside 0 loops"),
    ],
)
def test_refusals(statement, message):
    assert message in str(
        refusal(generic(["i, j, k", "j"], "rpr", ["?x?x?xi32", "?xi32"], HORNER), OP + statement)
    )


@pytest.mark.parametrize("combiner", ["maxsi", "minsi", "minui", "muli", "andi", "xori"])
@pytest.mark.parametrize("statement", ["pad(op, [0, 8])", "split_reduction(op, 1, 4)"])
def test_neutral_values(combiner, statement):
    source = generic(
        ["i, j", "i"], "pr", ["?x?xi32", "?xi32"], f"%y = arith.{combiner} %v0, %v1 : i32"
    )
    checked(
        source,
        OP + statement,
        *[(ints(3, 2, low=1) * sign, ints(3, low=1) * sign) for sign in (1, -1)],
    )
