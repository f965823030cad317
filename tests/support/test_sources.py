"""Reading files in each documented encoding."""

import codecs

import pytest
from helpers.kernels import MATMUL, MM

import transform_interp as ti

SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_files_read_the_same_however_they_were_saved(tmp_path, save):
    schedule = f"# größe\n{MM}tile(mm, [4, 8,],)  # ×\n"  # noqa: RUF001
    (tmp_path / "k.mlir").write_bytes(save("// größe\n" + MATMUL))
    (tmp_path / "s.sched").write_bytes(save(schedule))
    assert (
        ti.compile(tmp_path / "k.mlir", tmp_path / "s.sched").ir == ti.compile(MATMUL, schedule).ir
    )
