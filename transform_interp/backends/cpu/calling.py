"""Gives the entry the signature that the runtime calls.

Scalars travel in buffers of rank 0. A result whose shape is known before the call is written
straight into a buffer of the caller's.
"""

from mlir import ir
from mlir.dialects import arith, func, memref

from ...analysis import effects
from ...analysis.linear import sizes_of
from ...ir import ops, places
from ...ir.reshapes import MEMREF_RESHAPES
from ...program.interface import ENTRY_SYMBOL, Convention, Program
from ...transforms.context import TransformContext
from ...transforms.rewriting import build

_WHOLE_VIEWS = (*MEMREF_RESHAPES, "memref.cast")


def adapt_entry(context: TransformContext, program: Program) -> Convention:
    entry, block = context.entry, ops.body(context.entry)
    for argument in block.arguments:
        if not ops.is_memref(argument):
            uses = ops.uses(argument)
            argument.set_type(ir.MemRefType.get([], argument.type))
            with ir.InsertionPoint.at_block_begin(block):
                build.redirect(uses, memref.load(argument, []))
    returns = [op for op in ops.walk(entry) if op.name == "func.return"]
    kinds, passed_in, in_place = entry.attributes["function_type"].value.results, [], set()
    # A result whose size has yet to be tested could overrun the caller's buffer before that.
    has_sure_sizes, made_at = len(returns) == 1 and not places.is_unproven(returns[0]), []
    for number, kind in enumerate(kinds):
        if not isinstance(kind, ir.MemRefType):
            slot = block.add_argument(ir.MemRefType.get([], kind), entry.location)
            for op in returns:
                memref.StoreOp(op.operands[number], slot, [], ip=ir.InsertionPoint(op))
            passed_in.append(number)
            made_at.append(entry.location)
        elif program.sizes.result_shapes[number] is not None and has_sure_sizes:
            allocation = _own_allocation(returns[0].operands[number], entry)
            if allocation is not None:
                source = _skip_copy_onto_itself(allocation, program)
                in_place |= set() if source is None else {(number, source)}
                made_at.append(allocation.location)
                _take_from_caller(allocation, kind, block)
                passed_in.append(number)
    returned = [number for number in range(len(kinds)) if number not in passed_in]
    for op in returns:
        func.ReturnOp([op.operands[number] for number in returned], ip=ir.InsertionPoint(op))
        op.erase()
    inputs = [argument.type for argument in block.arguments]
    signature = ir.FunctionType.get(inputs, [kinds[number] for number in returned])
    entry.attributes["function_type"] = ir.TypeAttr.get(signature)
    for key in {"arg_attrs", "res_attrs"} & set(entry.attributes):
        del entry.attributes[key]
    ir.SymbolTable.set_symbol_name(entry, ENTRY_SYMBOL)
    entry.attributes["llvm.emit_c_interface"] = ir.UnitAttr.get()
    disjoint = frozenset(context.assumed_disjoint)
    origins = tuple(places.place_of(location, context.source) for location in made_at)
    return Convention(
        context.written_arguments, disjoint, tuple(passed_in), frozenset(in_place), places=origins
    )


def _own_allocation(result: ir.Value, entry: ir.Operation) -> ir.Operation | None:
    while (view := ops.producer(result, *_WHOLE_VIEWS)) is not None:
        result = view.operands[0]
    allocation = ops.producer(result, "memref.alloc")
    if allocation is None or allocation.block != ops.body(entry):
        return None
    freed = any(op.name == "memref.dealloc" for op in effects.buffer_users(result))
    plain = ops.has_plain_layout(result) and result.type.memory_space is None
    return allocation if plain and not freed else None


def _take_from_caller(allocation: ir.Operation, kind: ir.Type, block: ir.Block) -> None:
    given = block.add_argument(
        ir.MemRefType.get(kind.shape, kind.element_type), allocation.location
    )
    wanted = allocation.result.type
    with ir.InsertionPoint(allocation):
        if given.type != wanted:
            sizes = [build.index(size) for size in sizes_of(allocation.result)]
            strides = [build.constant(1)] * len(sizes)
            for axis in reversed(range(len(sizes) - 1)):
                strides[axis] = arith.muli(strides[axis + 1], sizes[axis + 1])
            given = build.reinterpret(wanted, given, 0, sizes, strides)
    allocation.result.replace_all_uses_with(given)
    allocation.erase()


def _skip_copy_onto_itself(allocation: ir.Operation, program: Program) -> int | None:
    """The tensor argument that serves only to initialize the result, and so may be the result."""
    users = effects.buffer_users(allocation.result)
    copy = min(users, key=ops.SOURCE_ORDER)
    if copy.name != "memref.copy" or copy.block != allocation.block:
        return None
    source, target = copy.operands
    arguments = list(allocation.block.arguments)[: len(program.arguments)]
    if source not in arguments or target != allocation.result:
        return None
    number = arguments.index(source)
    if program.arguments[number].is_memref or effects.buffer_users(source) != [copy]:
        return None

    def copy_here() -> list[ir.Value]:
        build.place(copy)
        return []

    with ir.InsertionPoint(copy):
        addresses = [memref.extract_aligned_pointer_as_index(b) for b in (source, target)]
        build.branch(build.compare("ne", *addresses), copy_here)
    return number
