"""What a schedule can use, as plain data that needs no MLIR, and the reference text made of it."""

from dataclasses import dataclass

from ..program.targets import Target
from .kinds import Kind, Parameter, Signature

_HEAD = """# Statements

<!-- `make docs` writes this page from the statements' docstrings. Edit those. -->

A statement applies to every member of a handle. An argument that ends in `=` is optional. The
examples are for `kernels/matmul.mlir`, unless a comment names another kernel or a target.
[The language](language.md) covers the rest.
"""


@dataclass(frozen=True)
class Entry:
    name: str
    documentation: str
    signature: Signature | None = None

    def section(self) -> str:
        usage = f"`{self.signature}`{_takes(self.signature)}" if self.signature else ""
        parts = [f"## {self.name}", usage, self.documentation]
        return "\n\n".join(filter(None, parts)) + "\n"


@dataclass(frozen=True)
class Catalog:
    """`additions` has an item of a Markdown list for each thing that a plug-in adds."""

    targets: dict[str, Target]
    statements: list[Entry]
    additions: list[Entry]
    engines: list[tuple[str, str]]  # the target family and the name of each

    def reference(self) -> str:
        items = "\n".join(entry.documentation for entry in self.additions)
        added = [Entry("Added by plug-ins", items)] if items else []
        return "\n".join([_HEAD, *(entry.section() for entry in self.statements + added)])


def _takes(signature: Signature) -> str:
    described = "; ".join(map(_describe, signature.parameters))
    return f" takes {described}." if described else ""


def _describe(parameter: Parameter) -> str:
    item = parameter.item_kind
    each = "" if item == Kind.ANY else f" (each item {item.describe()})"
    return f"`{parameter.name}`, {parameter.kind.describe()}{each}"
