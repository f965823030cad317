"""`run_tool` passes the module through a program or a function that the caller supplies."""

import tempfile

from mlir import ir

from ...ir import ops, reading, spaces
from ...language import releases
from ...language.kinds import Kind, Parameter
from ...program.tools import Failure
from ...support import limits, sources
from ...support.errors import Refusal, printable, suggestion
from ...support.isolation import channel
from ...transforms.context import TransformContext
from ...transforms.foreign.allocations import disguise_allocators, restore_allocators
from ...transforms.foreign_passes import handles_anchored, replace_module
from ...transforms.rewriting.portability import Printer
from ...transforms.scope import everything_shown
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
    with everything_shown(context), unchecked(context, keeping=handles_anchored(context, culprit)):
        text = _text_for_tool(context)
        output = channel.in_caller(tools[name].run, text)
        if isinstance(output, Failure):
            raise Refusal(f"tool '{name}' {output.cause}", *output.notes, *_on_releases(text))
        # Parsed from a file, the output's own lines can be told from the kernel's.
        with tempfile.NamedTemporaryFile() as file:
            file.write(_in_today_s_spelling(name, output))
            file.flush()
            replace_module(context, ir.Module.parseFile(file.name), file.name)
        for op in ops.walk(context.module):
            reading.restore_seal(op)
    disguise_allocators(context.tracker, context.module)


def _text_for_tool(context: TransformContext) -> str:
    """In today's spelling, unless the caller or the kernel shows that the tool is older."""
    release = context.request.options.mlir_version
    if release is None and not releases.is_before_21(context.source.text):
        return context.module.get_asm(enable_debug_info=True)
    return Printer(context.module, context.source, release).text(locations=True)


def _on_releases(text: str) -> list[str]:
    if (newest := max(releases.novelties(text), default=None)) is None:
        return []
    note = f"a {newest.spelling} in the module has a form that needs MLIR {newest.release}"
    return [f"{note}; for an older tool, give apply --mlir-version or mlir_version="]


def _in_today_s_spelling(name: str, output: bytes) -> bytes:
    printed = sources.load(output, f"output of {name}", limits.KERNEL_BYTES)
    try:
        module, printed = reading.parse_any_release(printed)
    except ir.MLIRError as error:
        cause = f"tool '{name}' gave invalid MLIR: {reading.why_unparsable(error, printed)}"
        raise Refusal(cause) from None
    if not ops.children(module.body):
        fix = "a command must read the module from standard input, and print it to standard output"
        raise Refusal(f"tool '{name}' gave an empty module", fix=fix)
    return printed.bytecode or spaces.quoted(printed.text).encode()
