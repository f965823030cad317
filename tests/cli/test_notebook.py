"""Results in a notebook: through IPython's formatter, and then in a real browser."""

import pytest
from helpers.commands import tool
from helpers.kernels import MATMUL, MM
from helpers.tuning import objective

import transform_interp as ti

TEXT = "</style><img src=x>$a$"
RINGED = f"""{MM}param depth = 2 in 1..3
k = tile(mm, [0, 0, 8])
multibuffer(stage(mm, operand=1, at=k), depth)   # each block of B
pipeline(k)
"""
OUTSIDE = '<div id="outside"><h1>a</h1><dl><dt>b</dt></dl><pre><span class="added">c</span></pre><table><tr><td>d</table></div>'
STYLES = """[document.body, ...document.querySelectorAll('#outside *')].map(each => {
    const style = getComputedStyle(each)
    return ['color', 'background-color', 'font', 'margin', 'padding', 'display', '--ink'].map(key => style.getPropertyValue(key)) })"""


def cells(study):
    from IPython.core.formatters import DisplayFormatter

    schedule = f'{RINGED}param label = "{TEXT}"'
    results = [
        ti.compile(MATMUL, schedule, params={"depth": 2}),
        ti.explain(MATMUL, schedule, params={"depth": 2}, timing=False, diffs=True),
        ti.tune(MATMUL, schedule, study=study, objective=objective('1 / p["depth"]')),
    ]
    assert results[-1].best is not None
    bundles = [DisplayFormatter().format(result)[0] for result in results]
    assert [bundle["text/plain"] for bundle in bundles] == list(map(repr, results))
    return [bundle["text/html"] for bundle in bundles]


@pytest.mark.slow
def test_results_take_the_notebooks_colours_and_leave_its_styles_alone(tmp_path):
    from playwright.sync_api import sync_playwright

    shown = "".join(cells(tmp_path / "study.db"))
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=tool("chromium"), args=quiet).new_page()
        for ink, paper in ("rgb(0, 0, 0)", "white"), ("rgb(238, 238, 238)", "#111"):
            notebook = f'<!doctype html><body style="color: {ink}; background: {paper}">{OUTSIDE}'
            page.set_content(notebook)
            before = page.evaluate(STYLES)
            page.set_content(notebook + shown)
            assert page.evaluate(STYLES) == before and not page.locator("img, script").count()
            assert [TEXT in text for text in page.locator(".transform-interp").all_inner_texts()] == [True] * 3  # fmt: skip
            fills = page.eval_on_selector_all("svg text:not(.faint)", "all => all.map(each => getComputedStyle(each).fill)")  # fmt: skip
            assert set(fills) <= {ink, "currentcolor"} and fills
            assert page.locator("span.call").first.evaluate("e => getComputedStyle(e).color") != ink
