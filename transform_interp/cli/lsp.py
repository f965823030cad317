"""The `lsp` command."""

import importlib.util
import pkgutil
from typing import Annotated

from ..support.errors import InputError
from .options import option
from .shared import reporting


def lsp(
    stdio: Annotated[
        bool, option("--stdio", about="Changes nothing. Some editors always pass it.")
    ] = True,
) -> None:
    """Serve an editor with the Language Server Protocol, on standard input and output."""
    with reporting(as_json=False):
        if importlib.util.find_spec("pygls") is None:
            raise InputError("the language server needs pygls: pip install 'transform-interp[lsp]'")
        pkgutil.resolve_name("transform_interp.lsp.server:serve")()
