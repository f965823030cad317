"""Gives the entry the signature that the runtime calls.

Scalars are passed in buffers of rank 0. A result whose shape is known before the call is written
straight into a buffer that the caller passes.
"""

from mlir import ir
from mlir.dialects import func, llvm, memref

from ...analysis import effects
from ...ir import ops, places
from ...program.interface import (
    C_ENTRY_SYMBOL,
    ENTRY_SYMBOL,
    TABLE_ENTRY_SYMBOL,
    Convention,
    Program,
)
from ...transforms.buffers.boundaries import replaceable_allocation, take_from_caller
from ...transforms.context import TransformContext
from ...transforms.rewriting import build, regions


def adapt_entry(context: TransformContext, program: Program) -> Convention:
    entry, block = context.entry, ops.body(context.entry)
    for argument in block.arguments:
        if not ops.is_memref(argument):
            uses = ops.uses(argument)
            argument.set_type(ir.MemRefType.get([], argument.type))
            with ir.InsertionPoint.at_block_begin(block):
                build.redirect(uses, memref.load(argument, []))
    returns = [op for op in ops.walk(entry) if op.name == "func.return"]
    result_types = entry.attributes["function_type"].value.results
    # If a result's size is tested only at run time, it could overrun the caller's buffer first.
    has_proven_sizes = len(returns) == 1 and not places.is_unproven(returns[0])
    passed_in: dict[int, ir.Location] = {}  # for each such result, where the kernel allocates it
    in_place = set()
    for number, result_type in enumerate(result_types):
        if not isinstance(result_type, ir.MemRefType):
            buffer = block.add_argument(ir.MemRefType.get([], result_type), entry.location)
            for op in returns:
                memref.StoreOp(op.operands[number], buffer, [], ip=ir.InsertionPoint(op))
            passed_in[number] = entry.location
        elif program.sizes.result_shapes[number] is not None and has_proven_sizes:
            allocation = replaceable_allocation(returns[0].operands[number], entry)
            if allocation is not None:
                if (source := _allow_in_place(allocation, program)) is not None:
                    in_place.add((number, source))
                passed_in[number] = allocation.location
                take_from_caller(allocation, result_type, block)
                allocation.erase()
    returned = [number for number in range(len(result_types)) if number not in passed_in]
    for op in returns:
        func.ReturnOp([op.operands[number] for number in returned], ip=ir.InsertionPoint(op))
        op.erase()
    regions.set_signature(entry, block.arguments.types, [result_types[n] for n in returned])
    for key in {"arg_attrs", "res_attrs"} & set(entry.attributes):
        del entry.attributes[key]
    ir.SymbolTable.set_symbol_name(entry, ENTRY_SYMBOL)
    entry.attributes["llvm.emit_c_interface"] = ir.UnitAttr.get()
    disjoint = frozenset((first, int(second)) for _, first, second in context.assumed_disjoint)
    origins = tuple(places.place_of(location, context.source) for location in passed_in.values())
    return Convention(
        context.written_arguments, disjoint, tuple(passed_in), frozenset(in_place), places=origins
    )


def _allow_in_place(allocation: ir.Operation, program: Program) -> int | None:
    """Returns the number of a tensor argument whose only use is to be copied into the result.

    The caller may pass one array for both, so the copy now runs only if their addresses differ.
    """
    copy = min(effects.buffer_users(allocation.result), key=ops.SOURCE_ORDER)
    if copy.name != "memref.copy" or copy.block != allocation.block:
        return None
    source, destination = copy.operands
    arguments = list(allocation.block.arguments)[: len(program.arguments)]
    if source not in arguments or destination != allocation.result:
        return None
    number = arguments.index(source)
    if program.arguments[number].is_memref or effects.buffer_users(source) != [copy]:
        return None
    with ir.InsertionPoint(copy):
        addresses = [memref.extract_aligned_pointer_as_index(b) for b in (source, destination)]
        with build.only_if(build.compare("ne", *addresses)):
            build.move_here(copy)
    return number


def add_bytes_argument(function: ir.Operation) -> ir.Value:
    """Appends a `memref<?xi8>` to the function's arguments. The caller updates its calls."""
    type_ = ir.MemRefType.get([build.DYNAMIC], ir.IntegerType.get_signless(8))
    block, results = ops.body(function), function.attributes["function_type"].value.results
    argument = block.add_argument(type_, function.location)
    regions.set_signature(function, block.arguments.types, results)
    return argument


def add_table_entry(module: ir.Operation) -> None:
    """Adds a function that takes the C entry's arguments in an array, to the lowered module."""
    entry, pointer = ir.SymbolTable(module)[C_ENTRY_SYMBOL].operation, llvm.PointerType.get()
    entry.attributes["no_inline"] = ir.UnitAttr.get()
    with ir.InsertionPoint(ops.body(module)), entry.location:
        type_ = ir.TypeAttr.get(ir.Type.parse("!llvm.func<void (ptr)>"))
        block = llvm.LLVMFuncOp(TABLE_ENTRY_SYMBOL, type_).body.blocks.append(pointer)
        with ir.InsertionPoint(block):
            rows = range(len(ops.body(entry).arguments))
            places = (
                llvm.getelementptr(pointer, block.arguments[0], [], [n], pointer, None)
                for n in rows
            )
            operands = [llvm.load(pointer, place) for place in places]
            llvm.CallOp(None, operands, [], [], callee=C_ENTRY_SYMBOL)
            llvm.ReturnOp()
