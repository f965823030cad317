"""Builders and rewrites for the ops by which a kernel starts and awaits its own transfers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mlir import ir
from mlir.dialects import affine, arith

from ...analysis import pairing
from ...ir import ops, transfers
from ...ir.transfers import Element, Transfer
from ...support.errors import Refusal
from . import build, regions


def indices(element: Element) -> list[ir.Value]:
    if (map_ := element.map) is None:
        return element.inputs
    return [affine.apply(map_.get_submap([n]), element.inputs) for n in range(len(map_.results))]


def address(element: Element) -> ir.Value:
    return build.address(element.buffer, indices(element))[0]


def in_bytes(transfer: Transfer, elements: int | ir.Value) -> ir.Value:
    size = ops.element_bytes(transfer.source.buffer.type.element_type) or 0
    return arith.muli(build.index(elements), build.constant(size))


def check_movable(transfer: Transfer) -> None:
    """Refuses a transfer whose bytes cannot be told."""
    source, destination = transfer.source.buffer, transfer.destination.buffer
    element, op = source.type.element_type, transfer.op
    if element != destination.type.element_type or ops.element_bytes(element) is None:
        raise Refusal("a transfer needs one element type, of a known size, on both sides", op=op)
    if not (ops.is_strided(source) and ops.is_strided(destination)):
        raise Refusal("a transfer needs buffers with strided layouts", op=op)
    if transfer.stride is not None and transfer.strided_side is None:
        cause = "a transfer's stride applies to the side in the memory space with the lower number"
        fix = "allocate the local buffer in a higher one, as in memref<4xf32, 1>"
        raise Refusal(f"{cause}, but both are in the same space", fix=fix, op=op)


@contextmanager
def each_run(transfer: Transfer) -> Iterator[tuple[ir.Value, ir.Value, ir.Value]]:
    """Enters a loop over the contiguous runs that are read: source, destination and bytes."""
    check_movable(transfer)
    sides = transfer.source, transfer.destination
    source, destination = map(address, sides)
    size = in_bytes(transfer, transfer.count_at(transfer.source))
    if transfer.stride is None:
        yield source, destination, size
        return
    chunk, stride = in_bytes(transfer, transfer.chunk), in_bytes(transfer, transfer.stride)
    chunk = arith.maxsi(chunk, build.constant(1))  # a guard tests it, unless nothing is moved
    with build.inside(build.loop(0, size, chunk)) as loop:
        spread = arith.muli(arith.divui(loop.induction, chunk), stride)
        read, written = (spread if s is transfer.strided_side else loop.induction for s in sides)
        length = arith.minsi(chunk, arith.subi(size, loop.induction))
        yield arith.addi(source, read), arith.addi(destination, written), length


def commit(tokens: Sequence[ir.Value] = ()) -> ir.Operation:
    token = ir.Type.parse(transfers.TOKEN)
    # With no operand, the op's printed form would take the next line's result for one.
    operands = list(tokens) or [ir.Operation.create("ub.poison", [token]).result]
    return ir.Operation.create(transfers.ASYNC_COMMIT, [token], operands).operation


def spell_out_commits(root: ir.Operation) -> None:
    """Puts a commit before each wait that takes a copy's token, and so implies one."""
    for wait in ops.walk(root):
        if wait.name == transfers.ASYNC_WAIT and pairing.commits(wait):
            with ir.InsertionPoint(wait), wait.location:
                wait.operands[0] = commit([wait.operands[0]]).result


def drop_tokens(module: ir.Operation) -> None:
    """Leaves no token in use, as hardware goes by the order of the commits and waits alone.

    A token that a loop, a branch or a call passes on becomes an integer.
    """
    spell_out_commits(module)
    everything, token = ops.walk(module), ir.Type.parse(transfers.TOKEN)
    tokens = [value for op in everything for value in ops.defined_values(op) if value.type == token]
    integer = ir.IntegerType.get_signless(32)
    for user, number in [use for value in tokens for use in ops.uses(value)]:
        with ir.InsertionPoint(user), user.location:
            if user.name in transfers.ALL:
                user.operands[number] = ir.Operation.create("ub.poison", [token]).result
            else:
                user.operands[number] = build.constant(0, integer)
    for value in tokens:
        if (maker := ops.producer(value, "ub.poison")) is not None:
            maker.erase()
        elif ops.producer(value, *transfers.ALL) is None:
            value.set_type(integer)
    for function in ops.functions(module).values() if tokens else ():
        signature = function.attributes["function_type"].value
        sides = (signature.inputs, signature.results)
        regions.set_signature(function, *([integer if t == token else t for t in s] for s in sides))


def erase_all(module: ir.Operation) -> None:
    """Erases the transfer ops, once other code stands for them and their tokens are dropped."""
    for op in reversed([op for op in ops.walk(module) if op.name in transfers.ALL]):
        unused = [ops.producer(value, "ub.poison") for value in op.operands]
        op.erase()
        for maker in dict.fromkeys(filter(None, unused)):
            if ops.is_unused(maker):
                maker.erase()
