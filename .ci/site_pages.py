"""MkDocs hooks that let the same pages serve the site and a reader of the repository."""

import re
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File, Files

_ROOT = Path(__file__).parent.parent
_FROM_THE_ROOT = {"README.md": "index.md", "CONTRIBUTING.md": "CONTRIBUTING.md"}


def on_files(files: Files, config: Any) -> Files:
    for name, page in _FROM_THE_ROOT.items():
        text = (_ROOT / name).read_text("utf-8").replace("](docs/", "](")
        files.append(File.generated(config, page, content=text))
    return files


def on_page_markdown(markdown: str, **_: Any) -> str:
    markdown = markdown.replace("](../CONTRIBUTING.md", "](CONTRIBUTING.md")
    # The site has no source files, so a link to one becomes its name.
    markdown = re.sub(r"\[([^\]]*)\]\(\.\./[^)]*\)", r"\1", markdown)
    # The second word of a fence is for the tests.
    return re.sub(r"^(```\w+) .*", r"\1", markdown, flags=re.MULTILINE)
