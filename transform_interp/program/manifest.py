"""An exported kernel's folder: its files, and the manifest that describes them."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any

from ..support.errors import Error, InputError, MissingFileError, Place
from ..support.files import write_atomically
from ..support.weights.file import WeightFile
from .faults import FaultSite
from .interface import ArgumentSpec, Convention, Program, Store
from .sizes import Check, Counter, SizeRules

FORMAT, VERSION, FILE = "transform-interp export", 2, "manifest.json"
# Version 1 lacks the keys for faults, and its code takes no record of them.
# Version 3 is for code that takes blocks of memory, which earlier releases would not pass.
# Version 4 is for launches that take tensor maps, for the same reason.
_WITH_BLOCKS, WITH_TENSOR_MAPS = 3, 4
_READABLE = (1, VERSION, _WITH_BLOCKS, WITH_TENSOR_MAPS)
_SETS = ("written", "disjoint", "in_place")
Json = dict[str, Any]


def check_folder(folder: Path) -> None:
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise InputError(f"{folder}: cannot export there: it is not a folder")
    _exported_files(folder)


def write(folder: Path, described: Json, files: Mapping[str, bytes]) -> list[Path]:
    """Replaces the files of an earlier export, and no others. The manifest is written last."""
    earlier = _exported_files(folder)
    for name in files:
        if name not in earlier and os.path.lexists(folder / name):
            cause = "the export would replace a file that it did not write"
            raise InputError(f"{folder / name}: {cause}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot export there: {error.strerror}") from None
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    head = {"format": FORMAT, "version": VERSION}
    if not earlier >= set(files):  # so that an export which is cut short can be repeated
        _write_json(folder, {**head, "files": dict.fromkeys([*earlier, *files], "unfinished")})
    for name, content in files.items():
        write_atomically(folder / name, content)
    whole = {**head, **described, "files": digests}
    _write_json(folder, {**whole, "digest": _digest(whole)})
    for name in earlier - set(files):
        (folder / name).unlink(missing_ok=True)
    return [folder / name for name in [*files, FILE]]


def _digest(content: Json) -> str:
    rest = {key: value for key, value in content.items() if key != "digest"}
    return hashlib.sha256(json.dumps(rest, sort_keys=True).encode()).hexdigest()


def check_intact(folder: Path, manifest: Json) -> None:
    """Refuses an altered manifest, since native code relies on its checks of the arguments."""
    if manifest.get("digest") != _digest(manifest):
        raise InputError(f"{folder / FILE}: it is damaged, edited or unfinished; export again")


def _write_json(folder: Path, content: Json) -> None:
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
    write_atomically(folder / FILE, ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def _exported_files(folder: Path) -> set[str]:
    if not os.path.lexists(folder / FILE):
        return set()
    with understood(folder):
        return {name for name in read(folder)["files"] if Path(name).name == name}


def read(folder: Path) -> Json:
    path = folder / FILE
    try:
        content = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        raise MissingFileError(f"{folder}: no exported kernel is there; it has no {FILE}") from None
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: cannot read it: {getattr(error, 'strerror', error)}") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f"{path}: this is not the manifest of an exported kernel")
    if (version := content.get("version")) not in _READABLE:
        cause = f"this release reads format versions 1 to {_READABLE[-1]}, not {version!r}"
        raise InputError(f"{path}: {cause}")
    return content


def read_file(folder: Path, manifest: Json, name: str) -> bytes:
    try:
        content = (folder / Path(name).name).read_bytes()
    except OSError as error:
        raise InputError(f"{folder / name}: cannot read it: {error.strerror}") from None
    if hashlib.sha256(content).hexdigest() != manifest["files"][name]:
        raise InputError(f"{folder / name}: it is not the file that the manifest describes")
    return content


@contextmanager
def understood(folder: Path) -> Iterator[None]:
    """Reports a missing or ill-typed entry, met inside the block, as a damaged manifest."""
    try:
        yield
    except Error:
        raise
    except (KeyError, IndexError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{folder / FILE}: it is damaged or unfinished ({error!r})") from None


def describe(program: Program) -> Json:
    return {
        "kernel": program.name,
        "params": program.params,
        "arguments": [asdict(spec) for spec in program.arguments],
        "results": [asdict(spec) for spec in program.results],
        "steering": sorted(program.steering),
        "sizes": describe_sizes(program.sizes),
    }


def describe_sizes(sizes: SizeRules) -> Json:
    return {
        "terms": sizes.terms,
        "checks": [(*astuple(check), wording) for check, wording in sizes.checks.items()],
        "result_shapes": sizes.result_shapes,
        "reduction_lengths": sizes.reduction_lengths,
    }


def version_for(convention: Convention) -> int:
    return _WITH_BLOCKS if convention.takes_blocks else VERSION


def describe_convention(convention: Convention) -> Json:
    def place(at: Place | None) -> object:
        return at and (at.file, at.line, at.column, at.text)

    faults, store, weights = convention.faults, convention.store, convention.weights
    blocks = {
        "store": store and [sorted(store.arguments), describe_sizes(store.sizes), store.buffers],
        "arena_bytes": convention.arena_bytes,
        "weights": weights and [weights.size, weights.digest.hex()],
    }
    return {
        **(blocks if convention.takes_blocks else {}),
        **{name: sorted(getattr(convention, name)) for name in (*_SETS, "passed_in")},
        "faults": faults and [(site.cause, place(site.place)) for site in faults],
        "places": list(map(place, convention.places)),
    }


def program_of(manifest: Json, ir: str) -> Program:
    """The program that a manifest describes, with no code yet."""
    arguments, results = (tuple(map(_spec_of, manifest[key])) for key in ("arguments", "results"))
    sizes, steering = sizes_of(manifest["sizes"]), frozenset(manifest["steering"])
    return Program(manifest["kernel"], arguments, results, sizes, steering, ir, manifest["params"])


def _spec_of(stored: Json) -> ArgumentSpec:
    return ArgumentSpec(**{key: frozen(value) for key, value in stored.items()})


def sizes_of(stored: Json) -> SizeRules:
    checks = {
        Check(tuple(Counter(*s) if isinstance(s, list) else s for s in context), *sides): wording
        for context, *sides, wording in stored["checks"]
    }
    shapes, lengths = frozen(stored["result_shapes"]), frozen(stored["reduction_lengths"])
    return SizeRules(frozen(stored["terms"]), checks, shapes, lengths, None)


def convention_of(stored: Json, weights_path: Path) -> Convention:
    written, disjoint, in_place = (frozenset(frozen(stored[name])) for name in _SETS)
    sites = stored.get("faults")
    faults = None if sites is None else tuple(FaultSite(c, at and Place(*at)) for c, at in sites)
    places = tuple(at and Place(*at) for at in stored.get("places", ()))
    store, weights = stored.get("store"), stored.get("weights")
    return Convention(
        *(written, disjoint, frozen(stored["passed_in"]), in_place, faults, places),
        store=store and Store(frozenset(store[0]), sizes_of(store[1]), frozen(store[2])),
        arena_bytes=stored.get("arena_bytes", 0),
        weights=weights and WeightFile(str(weights_path), weights[0], bytes.fromhex(weights[1])),
    )


def frozen(value: Any) -> Any:
    return tuple(map(frozen, value)) if isinstance(value, list) else value
