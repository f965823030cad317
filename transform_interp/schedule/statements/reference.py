"""Writes docs/statements.md from the statements' declarations."""

from ...language.kinds import Kind, Parameter
from .table import BUILTINS

_HEAD = """# Statements

<!-- Made from transform_interp/statements by `make docs`. Edit the docstrings there. -->

A statement applies to every member of a handle. An argument that ends in `=` is optional. The
examples are for `kernels/matmul.mlir`, unless a comment names another kernel or a target.
[The language](language.md) covers the rest.
"""


def render() -> str:
    sections = [_HEAD]
    for name, builtin in BUILTINS.items():
        takes = "; ".join(map(_describe, builtin.signature.parameters))
        usage = f"`{builtin.signature}`" + (f" takes {takes}." if takes else "")
        sections.append(f"## {name}\n\n{usage}\n\n{builtin.documentation}\n")
    return "\n".join(sections)


def _describe(parameter: Parameter) -> str:
    items = (
        "" if parameter.item_kind == Kind.ANY else f" (each item {parameter.item_kind.describe()})"
    )
    return f"`{parameter.name}`, {parameter.kind.describe()}{items}"


if __name__ == "__main__":
    print(render(), end="")
