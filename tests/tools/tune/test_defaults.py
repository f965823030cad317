"""Writing tuned values into a schedule as its defaults."""

import codecs

import pytest
from helpers.tuning import RINGED, tune

from transform_interp.support import sources
from transform_interp.tools.tune.defaults import with_defaults


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_only_the_defaults_change(encoding, newline):
    text = """# caf\u00e9: param a = 1
param\ta={}  in 1..4 # a = 1
param kept = 2 * 3
param b = {} in {{"in", "q\\"#"}}
param c = {}"""
    before = text.format("(1 +\n 1)", '"in"', "true").replace("\n", newline).encode(encoding)
    after = text.format("-3", '"q\\"#"', "false").replace("\n", newline).encode(encoding)
    changed = {"a": -3, "b": 'q"#', "c": False}
    assert with_defaults(sources.load(before, "schedule", 1000), changed) == after


def test_a_param_of_an_imported_file_gets_its_default_in_the_users(tmp_path):
    (tmp_path / "base.sched").write_text(RINGED)
    (tmp_path / "mine.sched").write_text('import "base.sched"  # mine')
    best = tune(tmp_path / "mine.sched").schedule
    assert best == b'import "base.sched"  # mine\nparam depth = 3\n'
    (tmp_path / "mine.sched").write_bytes(best)
    again = tune(tmp_path / "mine.sched")
    assert again.trials[0].params == {"depth": 3} and len(again.trials) == 3
    assert again.schedule == best


@pytest.mark.parametrize(
    ("mark", "encoding", "invalid"),
    [
        (b"", "utf-8", b"\x81\xe9\xa2"),
        (codecs.BOM_UTF8, "utf-8", b"\xf0\x9f"),
        (codecs.BOM_UTF16_BE, "utf-16-be", b"\xd8\x00"),
    ],
)
def test_bytes_that_are_not_text_stay_when_defaults_change(mark, encoding, invalid):
    def saved(text):
        return mark + invalid.join(part.encode(encoding) for part in text.split("?"))

    before = saved('# ? \U0001f600\r\nparam a = "?" # ?\r\nparam größe = 1 # ?')
    after = saved('# ? \U0001f600\r\nparam a = "é" # ?\r\nparam größe = 20 # ?\r\nparam c = 3\r\n')
    changed = {"a": "é", "größe": 20, "c": 3}
    assert with_defaults(sources.load(before, "schedule", 1000), changed) == after
