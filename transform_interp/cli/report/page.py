"""Builds self-contained pages as element trees, so that users' text is always escaped."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

Child = Element | str | None
_SCOPE = "div.transform-interp"


def tag(name: str, *children: Child, **attributes: object) -> Element:
    """`name` may carry classes, as in "td.number". In attributes, `_` stands for `-`."""
    name, *classes = name.split(".")
    element = Element(name, {"class": " ".join(classes)} if classes else {})
    for key, value in attributes.items():
        element.set(key.replace("_", "-"), f"{value:.1f}" if type(value) is float else str(value))
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif child and len(element):
            element[-1].tail = (element[-1].tail or "") + child
        elif child:
            element.text = (element.text or "") + child
    return element


def table(rows: Sequence[Sequence[str]], classes: Iterable[str] = ()) -> Element:
    """The first row is the heading. `classes` has a CSS class for each other row."""
    heading, *data = rows
    body = [
        tag(f"tr.{css_class}" if css_class else "tr", *(tag("td", cell) for cell in row))
        for row, css_class in zip_longest(data, classes)
    ]
    head = tag("thead", tag("tr", *(tag("th", cell) for cell in heading)))
    return tag("div.scrolls", tag("table", head, tag("tbody", *body)))


def facts(rows: Iterable[tuple[str, str]]) -> Element:
    return tag("dl", *(part for name, text in rows for part in (tag("dt", name), tag("dd", text))))


def render(title: str, *content: Child) -> bytes:
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", title),
        tag("style", _styles("page.css")),
    )
    page = tag("html", head, tag("body", tag("main", tag("h1", title), *content)), lang="en")
    return ("<!doctype html>\n" + tostring(page, "unicode", method="html")).encode(errors="replace")


def fragment(title: str, *content: Child) -> str:
    """For a notebook, which is someone else's page: every rule applies only inside the fragment."""
    shared = re.sub(r"(?ms)^(:root|@media).*?^}|^(body|main) .*?$", "", _styles("page.css"))
    rules = re.findall(r"([^{}]+)({[^}]*})", shared + _styles("notebook.css"))
    style = "\n".join(f"{_scoped(selectors)} {body}" for selectors, body in rules)
    whole = tag(_SCOPE, tag("style", style), tag("h1", title), *content)
    whole.set("class", f"{whole.get('class')} tex2jax_ignore mathjax_ignore")  # `$` is no formula
    return tostring(whole, "unicode", method="html")


def _scoped(selectors: str) -> str:
    each = (selector.strip() for selector in selectors.split(","))
    return ", ".join(_SCOPE if name == ":root" else f"{_SCOPE} {name}" for name in each)


def _styles(name: str) -> str:
    return re.sub(r"/\*.*?\*/", "", Path(__file__).with_name(name).read_text(encoding="utf-8"))
