"""The `hoist` statement."""

from helpers.kernels import MM, accumulating_matmul, containers
from helpers.running import checked, checked_matmul, refusal
from helpers.streams import fold, load, stream, stream_calls


@containers
def test_hoisting(container):
    source = accumulating_matmul(container)
    head = f"{MM}i, j, k = tile(mm, [4, 8, 16])\n"
    kernel = checked_matmul(
        "i, j = tile(mm, [4, 8])\na = stage(mm, operand=0, at=j)\nhoist(a, out_of=j)",
        source,
        [(9, 19, 5), (3, 0, 2)],
    )
    assert kernel.ir[: kernel.ir.index("linalg.copy")].count("scf.for") == 1
    assert "something else in each" in str(
        refusal(source, head + "hoist(stage(mm, operand=0, at=k), out_of=j)")
    )


def test_an_op_whose_memory_the_loop_changes_is_refused():
    for body in (load(index="c0") + fold("sum", into="buf") + fold(), fold() + load(index="c0")):
        assert "changes from one" in str(
            refusal(stream(body), 'hoist(match("linalg.copy"), out_of=match("scf.for"))')
        )
    assert "changes from one" in str(
        refusal(stream(fold()), 'hoist(match("linalg.generic"), out_of=match("scf.for"))')
    )
    checked(
        stream(load(index="c0") + fold()),
        'hoist(match("linalg.copy"), out_of=match("scf.for"))',
        *stream_calls(),
    )
