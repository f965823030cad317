"""A plug-in for a made-up processor that has a queue of block loads, `acme.load`.

It adds one of each thing: a statement that uses the op, the op's model, an engine that queues the
loads, and a target that lowers them. The target runs on the host CPU, where a load is a plain copy.
"""

from mlir import ir
from mlir.dialects import memref

from transform_interp.plugin import Kind, OpModel, Parameter, Plugin, Refusal, Target
from transform_interp.plugin.compiler import CpuCompiler, Engine, EngineSpec, statement, walk

# Without a model, the op could touch any memory, and a loop that holds it could not be pipelined.
LOAD = OpModel("acme.load", reads=(0,), writes=(1,))


@statement(
    "acme_stage",
    Parameter("op", Kind.OP),
    Parameter("operand", Kind.INTEGER),
    Parameter("at", Kind.LOOP),
    returns=Kind.BUFFER,
)
def acme_stage(context, op, operand, at):
    """Like `stage` for an input, but `acme.load` fills the buffer. Returns the buffer."""
    if context.target.name != ACME.name:
        raise Refusal("only the acme target has acme.load", fix="use --target acme")
    buffer = context.statements["stage"](context, op, operand, at)

    def use_loads():
        for allocation in buffer.members():
            for copy in _copies_into(allocation):
                with context.building_for(copy), ir.InsertionPoint(copy):
                    load = ir.Operation.create(LOAD.name, operands=list(copy.operands))
                context.tracker.replace(copy, [load])

    context.on_buffers(use_loads)  # the op takes memrefs, so this waits for bufferization
    return buffer


def _copies_into(buffer):
    """The copies that fill the result of `buffer`, which is an allocation or a subview of one."""
    found = []
    for use in buffer.result.uses:
        user = use.owner.operation
        if user.name == "memref.subview":
            found += _copies_into(user)
        elif user.name == "linalg.copy" and use.operand_number == 1:
            found.append(user)
    return found


class QueueEngine(Engine):
    """Queues each `acme.load` with a `priority` from 0, the default, to 3.

    The processor holds a slot for one more iteration after its compute, so a ring of depth `d` is
    filled `d - 2` iterations ahead.
    """

    spec = EngineSpec("acme.queue", options=(Parameter("priority", Kind.INTEGER),), release_delay=1)

    @classmethod
    def check_options(cls, priority=0):
        if not 0 <= priority <= 3:
            raise Refusal(f"'priority' must be from 0 to 3, not {priority}")

    def __init__(self, context, body, plan, priority=0):
        super().__init__(context, body, plan)
        self.priority = ir.IntegerAttr.get(ir.IntegerType.get_signless(32), priority)

    def start(self, stage, iteration, work):
        for op in work():
            if op.name == LOAD.name:
                op.attributes["priority"] = self.priority


class AcmeCompiler(CpuCompiler):
    def generate(self, program):
        self.context.phase(lower_loads, self.context)
        return super().generate(program)


def lower_loads(context):
    for op in walk(context.module):
        if op.name == LOAD.name:
            with ir.InsertionPoint(op), op.location:
                memref.copy(*op.operands)
            context.tracker.erase(op)


ACME = Target("acme", compiler="acme_plugin:AcmeCompiler")

PLUGIN = Plugin(statements=[acme_stage], op_models=[LOAD], engines=[QueueEngine], targets=[ACME])
