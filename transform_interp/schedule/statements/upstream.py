"""`run_pass`, `run_sequence` and `decompose` apply upstream MLIR's transformations."""

from mlir import ir
from mlir.passmanager import PassManager

from ...ir import ops, places
from ...ir.handles import Handle
from ...language.kinds import Kind, Parameter
from ...support import sources
from ...support.errors import Error, Refusal, counted, printable, suggestion
from ...transforms.buffers.decomposition import DECOMPOSABLE, decompose_ops
from ...transforms.context import TransformContext
from ...transforms.rewriting import sequences
from ...transforms.unchecked import unchecked
from .declaration import statement


@statement("decompose", Parameter("op", Kind.OP), returns=Kind.OP)
def decompose(context: TransformContext, op: Handle) -> Handle:
    """Expands `linalg.softmax`, `linalg.pack` or `linalg.unpack` into ops that can be scheduled.

    Returns the linalg ops that replace it, in order. A softmax becomes a fill, the maximum, the
    exponentials, a second fill, the sum and the division. A pack or an unpack is done by a
    `linalg.transpose`. Bufferization expands any of these ops that the schedule does not.

    Handles: `op` names the same ops as the result.

    ```sched
    # for kernels/softmax.mlir
    lowest, largest, powers, zero, total, ratios = decompose(match("linalg.softmax"))
    rows = tile(ratios, [4])
    fuse(total, into=rows)
    ```
    """
    members = op.members()
    for member in members:
        if member.name not in DECOMPOSABLE or not len(member.results):
            cause = f"only {', '.join(DECOMPOSABLE)} on tensors can be decomposed"
            raise Refusal(f"{cause}, not {member.name}", context.quote(member))
    return context.tracker.handle(decompose_ops(context.tracker, context.module, members))


@statement("run_pass", Parameter("pipeline", Kind.STRING))
def run_pass(context: TransformContext, pipeline: str) -> None:
    """Runs registered MLIR passes on the whole kernel, written as for `mlir-opt --pass-pipeline`.

    **Unchecked:** nothing proves that the passes preserve the kernel's result, so test it with the
    `run` or `check` command. The kernel must stay valid, and keep its entry function's signature.

    Handles: an op stays in its handles if the passes keep it, or rebuild it as the same kind of op.
    Using a handle whose ops are all gone is an error, which gives the line of the `run_pass`.

    ```sched
    mm = match("linalg.matmul")
    k = tile(mm, [0, 0, 32])
    run_pass("cse,loop-invariant-code-motion")
    stage(mm, operand=1, at=k)
    ```
    """
    problem = ""
    nested = f"builtin.module({pipeline})", f"builtin.module(func.func({pipeline}))"
    for anchored in (pipeline, *nested):
        try:
            manager = PassManager.parse(anchored)
        except ValueError as error:
            problem = printable(str(error)).strip()
            continue
        if str(manager).startswith("builtin.module("):
            with unchecked(context):
                manager.run(context.module)
            return
    before, _, reason = problem.partition("\n")[0].partition("error: ")
    raise Refusal(f"cannot read the passes: {(reason or before)[:300]}")


@statement(
    "run_sequence",
    Parameter("file", Kind.STRING),
    Parameter("name", Kind.STRING),
    Parameter("inputs", Kind.SEQUENCE, Kind.HANDLE, optional=True),
    returns=Kind.SEQUENCE,
)
def run_sequence(
    context: TransformContext, file: str, name: str, inputs: list[Handle] | Handle | None = None
) -> list[Handle] | Handle:
    """Runs a `transform.named_sequence` from a file in MLIR's transform dialect.

    `inputs` is a handle, or a list with one handle for each argument of the sequence. Without it,
    the only argument is the whole module. Returns a list of the handles that the sequence yields,
    or just the handle if there is only one. `file` is looked up like an import. Like `run_pass`,
    this statement is **unchecked**.

    Handles: as for `run_pass`.

    ```sched
    tiled, loop = run_sequence("upstream_tiling.mlir", "tile_reduction", match("linalg.matmul"))
    multibuffer(stage(tiled, operand=1, at=loop), 2)
    pipeline(loop)
    ```
    """
    library, source = _library(context, file)
    defined = (op for op in ops.walk(library.operation) if op.name == "transform.named_sequence")
    named = {ops.symbol_name(op): op for op in defined}
    if (sequence := named.get(name.removeprefix("@"))) is None or not ops.has_body(sequence):
        advice = suggestion(name, named) or f"; it has {', '.join(named) or 'none'}"
        raise Refusal(f"{source.name} defines no sequence '{name}'{advice}")
    handles = [inputs] if isinstance(inputs, Handle) else inputs
    given = [[context.module]] if handles is None else [handle.members() for handle in handles]
    signature = sequence.attributes["function_type"].value
    if len(given) != len(signature.inputs):
        expected = counted(len(signature.inputs), "handle")
        raise Refusal(f"'{name}' takes {expected}, not {len(given)}")
    if not all(map(sequences.is_op_handle_type, [*signature.inputs, *signature.results])):
        raise Refusal(f"'{name}' must take and yield only handles to ops")
    try:
        with unchecked(context):
            sequences.run(context.module, sequence, given)
    except (ir.MLIRError, ValueError) as error:
        raise Refusal(f"'{name}' failed: {printable(str(error))[:600]}") from None
    yielded = sequences.take_results(context.module, len(signature.results))
    results = list(map(context.tracker.handle, yielded))
    return results[0] if len(results) == 1 else results


def _library(context: TransformContext, file: str) -> tuple[ir.Module, sources.Source]:
    try:
        source = context.imports.open(file, context.call.place.folder, "transform")
    except Error as error:
        raise Refusal(str(error)) from None
    if source is None:
        raise Refusal(f"cannot find '{printable(file)}' beside this schedule or the bundled ones")
    try:
        return ir.Module.parse(source.bytecode or source.text), source
    except ir.MLIRError as error:
        raise Refusal(f"invalid MLIR: {places.diagnostics(error, source)}") from None
