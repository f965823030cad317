"""`explain`, and the pages in a real browser."""

import shlex

import pytest
from helpers.commands import cli, tool
from helpers.kernels import MATMUL, MM
from helpers.tuning import RINGED, files, objective, report

SCHEDULE = (
    MM
    + """param depth = 3
def ring(operand, loop) {
    buffer = stage(mm, operand=operand, at=loop)
    multibuffer(buffer, depth)
    return buffer
}
i = tile(mm, [8])
c = ring(2, i)
pipeline(i, engine="thread")
"""
)
SIZES = ["--shape", "64x512", "--shape", "512x64"]
HOSTILE = "</title></text><script>document.title='owned'</script><img src=x>"


def explain(folder, schedule, *options, status=0):
    (folder / "k.mlir").write_text(MATMUL)
    return cli("explain", str(folder / "k.mlir"), "-", *options, stdin=schedule, status=status)


def test_each_statement_has_its_handles_and_its_diff(tmp_path):
    found = report(explain(tmp_path, SCHEDULE, "--json", "--no-timing"))
    steps = found["steps"]
    assert [step["line"] for step in steps] == [1, 8, 4, 5, 9, 10, None, 5, 10, None, 10][
        : len(steps)
    ]
    assert (
        "in ring, called at line 9" in steps[2]["context"] and "carried out" in steps[7]["context"]
    )

    def named(step, name):
        return next(handle for handle in step["handles"] if handle["name"] == name)

    def added(step):
        return "\n".join(line for line in step["diff"] if line.startswith("+"))

    assert not steps[0]["diff"] and "linalg.matmul" in named(steps[0], "mm")["ops"][0]
    assert "scf.for" in added(steps[1]) and "step 8" in named(steps[1], "i")["ops"][0]
    assert "alloc_tensor" in named(steps[4], "c")["ops"][0] and not named(steps[4], "i")["changed"]
    assert "memref.alloc" in named(steps[6], "c")["ops"][0] and named(steps[6], "c")["changed"]
    assert "memref.view" in added(steps[7]) and "linalg.fill" not in added(steps[7])
    lanes = [(n["role"], n["lead"], n["awaited"]) for n in found["pipelines"][0]["lanes"]]
    assert lanes == [("fill", 1, 0), ("compute", 0, None), ("write back", -1, -2)]


def test_the_chart_shows_slots_waits_and_bytes(tmp_path):
    schedule = SCHEDULE.replace("c = ring(2, i)", "c = stage(mm, operand=2)\nmultibuffer(c, 3)")
    printed = explain(tmp_path, schedule, *SIZES).stdout
    rows = [line.split() for line in printed[printed.index("Pipeline at") :].splitlines()]
    assert rows[1][:3] == ["prologue", "iter", "0"] and rows[1][-1] == "epilogue"
    assert " ".join(rows[2]) == "fill, 1 ahead #0 c[0] #1 c[1] #2 c[2] #3 c[0] #4 c[1]"
    assert " ".join(rows[3]) == "wait for #0 #1 #2 #3 #4"
    assert "c: 3 slots of 2,048 bytes" in printed and "at most" in printed


@pytest.mark.parametrize("depth", [1, 2])
def test_the_split_tells_the_copy_from_the_compute(tmp_path, depth):
    """Each element of a staged row is used thousands of times here."""
    schedule = f"{MM}i = tile(mm, [1])\nmultibuffer(stage(mm, operand=0), {depth})\npipeline(i)"
    found = report(explain(tmp_path, schedule, "--shape", "16x64", "--shape", "64x8192", "--json"))
    split = found["pipelines"][0]["split"]
    assert 0 < 10 * split["copy"] < split["compute"] < split["call"]
    assert 1 < split["kernel_gain"] <= split["loop_gain"] < 1.1


def test_a_refused_schedule_is_explained_up_to_the_refusal(tmp_path):
    result = explain(tmp_path, MM + "k = tile(mm, [8])\npipeline(k)", status=1)
    assert "k = tile(mm, [8])" in result.stdout and "no buffer is multi-buffered" in result.stderr


@pytest.mark.slow
def test_the_pages_render_alone_and_keep_text_as_text(tmp_path):
    from playwright.sync_api import sync_playwright

    label = f'param label = "{HOSTILE}" in {{"{HOSTILE}"}}\n'
    explain(tmp_path, label + SCHEDULE + f'match("linalg.fill")  # {HOSTILE}', *SIZES, "--html", str(tmp_path / "e.html"))  # fmt: skip
    time = shlex.join(objective('1 / p["depth"]'))
    cli("tune", *files(tmp_path, RINGED + label), "--objective", time, "--html", str(tmp_path / "t.html"))  # fmt: skip
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=tool("chromium"), args=quiet).new_page()
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))
        for name in ("t.html", "e.html"):
            page.goto((tmp_path / name).as_uri())
            assert HOSTILE in page.inner_text("main") and not page.locator("script, img").count()
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            assert page.evaluate(
                """[...document.querySelectorAll('svg text, svg circle, svg rect')].every(part => {
                    const a = part.getBoundingClientRect(), b = part.closest('svg').getBoundingClientRect()
                    return a.left >= b.left - 1 && a.right <= b.right + 1 && a.bottom <= b.bottom + 1 })"""
            )
            if name == "t.html":
                captions = page.locator("figcaption").all_inner_texts()
                assert captions == ["depth", "label", "Ring memory", "Trial"]
                dots = page.locator("figure").first.locator("circle.single, circle.many").all()
                boxes = sorted((dot.bounding_box()["x"], dot.bounding_box()["y"]) for dot in dots)
                assert len(boxes) == 3 and boxes[0][1] < boxes[1][1] < boxes[2][1]
        assert page.locator("rect.back").count() == 5 and page.locator("path.wait").count() == 10
        assert not page.locator(".added").first.is_visible()
        page.locator("summary").get_by_text("i = tile(mm, [8])").click()
        assert page.locator(".added").first.is_visible()
        assert len(fetched) == 2
