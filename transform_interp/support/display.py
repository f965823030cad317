"""Lets results show themselves in a notebook."""

import pkgutil
from typing import Any, ClassVar

_VIEWS = "transform_interp.cli.report.notebook"


def view(name: str) -> Any:
    """A function of the reports. They lie above every result, and are loaded on first use."""
    return pkgutil.resolve_name(f"{_VIEWS}:{name}")


class ShownInNotebooks:
    html_view: ClassVar[str]  # the name of the function that draws it

    def _repr_html_(self) -> str:
        return view(self.html_view)(self)
