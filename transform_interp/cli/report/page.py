"""Builds self-contained pages as element trees, so that users' text is always escaped."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

Child = Element | str | None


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
        tag("style", Path(__file__).with_name("page.css").read_text(encoding="utf-8")),
    )
    page = tag("html", head, tag("body", tag("main", tag("h1", title), *content)), lang="en")
    return ("<!doctype html>\n" + tostring(page, "unicode", method="html")).encode(errors="replace")
