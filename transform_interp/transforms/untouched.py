"""Keeps the functions that a schedule does not name out of reach of our passes.

Such a function waits in another module, and a placeholder holds its position and its name. The
placeholder also lists the symbols that the function uses. That keeps them alive, and makes them
entries, whose signatures change only from tensors to buffers:

    func.func @main(%t) { call @f(%t) }    ->    "transform_interp.kept"() {uses = [@f], ...}

When the function comes back, its calls are made to fit, and nothing else in it has changed.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from mlir import ir

from ..ir import ops, symbols
from ..ir.handles import Tracker
from .buffers.boundaries import adapt_call
from .buffers.tensor_uses import is_opaque

# For each member, the others that must be transformed together with it.
Needs = dict[ir.Operation, list[ir.Operation]]

_PROGRAM_GLOBAL = "ml_program.global"


def members(top: ir.Operation) -> list[ir.Operation]:
    """The ops of all modules that our passes could change, other than the modules themselves."""
    modules = symbols.modules(top)
    holders = {around for module in modules for around in (module, *ops.ancestors(module))}
    return [
        op
        for module in modules
        for op in ops.children(ops.body(module))
        if (op.name == _PROGRAM_GLOBAL or any(len(r.blocks) for r in op.regions) or has_tensors(op))
        and not (len(op.operands) or len(op.results))
        and op not in holders
    ]


def has_tensors(member: ir.Operation) -> bool:
    """Whether bufferization has anything to do in a function, or in its signature."""
    if member.name == "func.func" and not ops.has_body(member):
        return "tensor<" in str(member.attributes["function_type"])
    uses_global = any(op.name.startswith(_PROGRAM_GLOBAL) for op in ops.walk(member))
    return uses_global or ops.has_tensors(member)


def needs_in(top: ir.Operation) -> Needs:
    everything, resolver = members(top), symbols.Resolver()
    needs: Needs = {member: [] for member in everything}
    for member in everything:
        for user, path in symbols.references(member):
            if ir.Context.current.is_registered_operation(user.name):  # the others go unverified
                for symbol in filter(needs.__contains__, resolver.along(user, path)):
                    needs[member].append(symbol)
                    # Only a call can be adapted to a symbol whose type has changed.
                    if user.name.startswith((_PROGRAM_GLOBAL, "func.constant")):
                        needs[symbol] += [member] if has_tensors(symbol) else []
    return needs


def with_needs(needs: Needs, roots: Iterable[ir.Operation]) -> list[ir.Operation]:
    """`roots`, and all that they need, directly or indirectly."""
    needed: dict[ir.Operation, None] = {}
    pending = list(roots)
    for member in pending:
        if member not in needed:
            needed[member] = None
            pending += needs.get(member, ())
    return list(needed)


def can_bufferize(member: ir.Operation) -> bool:
    """Whether it is known what each of its tensors, and each op on them, would be on buffers."""
    if member.name != "func.func":
        return member.name == _PROGRAM_GLOBAL or not has_tensors(member)
    has_encoding = any(getattr(type_, "encoding", None) for type_ in _tensor_types(member))
    return not (has_encoding or unstorable_type(member) or any(map(is_opaque, ops.walk(member))))


def unstorable_type(function: ir.Operation) -> ir.Type | None:
    """A tensor type in the function whose elements no memref can hold."""
    for type_ in _tensor_types(function):
        try:
            ir.MemRefType.get([], type_.element_type)
        except ir.MLIRError:
            return type_
    return None


def _tensor_types(function: ir.Operation) -> list[ir.Type]:
    signature = function.attributes["function_type"].value
    values = (value for op in ops.walk(function) for value in ops.defined_values(op))
    types = dict.fromkeys([*signature.inputs, *signature.results, *(v.type for v in values)])
    return [t for t in types if isinstance(t, ir.RankedTensorType | ir.UnrankedTensorType)]


@dataclass
class SetAside:
    """The members that are out of the module. `tag` tells their placeholders from others."""

    tag: str
    waiting: list[ir.Operation] = field(default_factory=list)
    holder: ir.Module = field(default_factory=lambda: ir.Module.create())

    def take(self, top: ir.Operation, staying: Iterable[ir.Operation]) -> None:
        staying = set(staying)
        for member in [op for op in members(top) if op not in staying]:
            paths = dict.fromkeys(tuple(path) for _, path in symbols.references(member))
            attributes = {
                self.tag: ir.IntegerAttr.get(ir.IndexType.get(), len(self.waiting)),
                "uses": ir.ArrayAttr.get([ir.SymbolRefAttr.get(list(path)) for path in paths]),
            }
            if "sym_name" in member.attributes:
                attributes["sym_name"] = member.attributes["sym_name"]
            ir.Operation.create(ops.KEPT, attributes=attributes, ip=ir.InsertionPoint(member))
            self.holder.body.append(member)
            self.waiting.append(member)

    def swap(self, placeholder: ir.Operation, copying: bool = False) -> ir.Operation:
        """Puts the member, or a clone of it, in the place of its placeholder."""
        member = self.waiting[placeholder.attributes[self.tag].value]
        if copying:
            member = member.clone(ir.InsertionPoint(placeholder)).operation
        else:
            member.move_before(placeholder)
        placeholder.erase()
        return member

    def put_back(self, top: ir.Operation, copying: bool = False) -> list[ir.Operation]:
        """Returns the members, which with `copying` are clones in a clone of the module."""
        back = []
        for op in ops.walk(top) if self.waiting else ():
            if op.name == ops.KEPT and self.tag in op.attributes:
                back.append(self.swap(op, copying))
        if not copying:
            self.waiting.clear()
        resolver = symbols.Resolver()
        for call in [op for member in back for op in ops.walk(member) if op.name == "func.call"]:
            adapt_call(Tracker(), call, resolver.callee(call))
        return back
