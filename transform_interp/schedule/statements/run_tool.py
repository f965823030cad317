"""`run_tool` passes the module through a program or a function that the caller supplies."""

import tempfile

from mlir import ir

from ...ir import ops, places
from ...language.kinds import Kind, Parameter
from ...program.tools import Failure
from ...support import limits, sources
from ...support.errors import Refusal, printable, suggestion
from ...support.isolation import channel
from ...transforms.context import TransformContext
from ...transforms.foreign.allocations import disguise_allocators, restore_allocators
from ...transforms.foreign_passes import handles_anchored, replace_module
from ...transforms.unchecked import unchecked
from .declaration import statement


@statement("run_tool", Parameter("name", Kind.STRING))
def run_tool(context: TransformContext, name: str) -> None:
    """Passes the module through one of [your tools](passes.md#your-passes-inside-a-schedule).

    The caller says what `name` stands for, with `--tool NAME=COMMAND` or `tools={name: ...}`. The
    tool may bufferize, and recorded directives wait for `bufferize()` all the same. Like
    `run_pass`, this statement is **unchecked**, but later statements check what the tool leaves.

    Handles: they follow their ops through canonicalization, CSE and bufferization, even if the tool
    prints no locations. Using a handle that has lost any of its ops is an error.

    ```sched
    # with --tool "ours=mlir-opt --canonicalize --cse"
    mm = match("linalg.matmul")
    k = tile(mm, [0, 0, 32])
    b = stage(mm, operand=1, at=k)
    run_tool("ours")
    multibuffer(b, 2)
    ```
    """
    tools = {tool.name: tool for tool in context.request.tools}
    if name not in tools:
        advice = suggestion(name, tools) or (f"; it gave {', '.join(tools)}" if tools else "")
        fix = "give it with --tool NAME=COMMAND, or with tools={name: command or callable}"
        raise Refusal(f"the caller gave no tool '{printable(name)}'{advice}", fix=fix)
    culprit = f"tool '{name}' at {context.call.place}"
    restore_allocators(context.tracker, context.module)
    with unchecked(context, keeping=handles_anchored(context, culprit)):
        output = channel.in_caller(tools[name].run, context.module.get_asm(enable_debug_info=True))
        if isinstance(output, Failure):
            raise Refusal(f"tool '{name}' {output.cause}", *output.notes)
        _check_output(name, output)
        # Parsed from a file, the output's own lines can be told from the kernel's.
        with tempfile.NamedTemporaryFile() as file:
            file.write(output)
            file.flush()
            replace_module(context, ir.Module.parseFile(file.name), file.name)
    disguise_allocators(context.tracker, context.module)


def _check_output(name: str, output: bytes) -> None:
    printed = sources.load(output, f"output of {name}", limits.KERNEL_BYTES)
    try:
        module = ir.Module.parse(printed.bytecode or printed.text)
    except ir.MLIRError as error:
        cause = f"tool '{name}' gave invalid MLIR: {places.diagnostics(error, printed)}"
        raise Refusal(cause) from None
    if not ops.children(module.body):
        fix = "a command must read the module from standard input, and print it to standard output"
        raise Refusal(f"tool '{name}' gave an empty module", fix=fix)
