"""Asking ops about themselves, and building lists from the answers."""

import pytest
from helpers.kernels import MATMUL, MM
from helpers.printing import EMPTY, printed
from helpers.running import checked_matmul, refusal

import transform_interp as ti


def test_a_schedule_builds_its_tile_sizes_from_queries():
    kernel = checked_matmul("""tiles = [0] * len(sizes(mm))
    for d in range(len(tiles)) {
        if iterators(mm)[d] == "reduction" { tiles[d] = 5 }
    }
    tiles[dimensions(mm, -1)[-1]] = 64 // element_bytes(mm, -1)
    tile(mm, tiles)
    require sizes(mm) == [-1, 16, 5] and sizes(mm, operand=0) == [-1, 5]
    bufferize()
    require sizes(mm) == [-1, 16, 5]""")
    assert kernel.ir.count("scf.for") == 2


def test_assigning_an_item_leaves_other_names_alone(capsys):
    schedule = """a = [1, 2]
    b = a
    def changed(x) { x[0] = 7
        return x }
    a[-1] = 5
    print(a, b, changed(b), b)"""
    assert printed(capsys, schedule) == ["[1, 5] [1, 2] [7, 2] [1, 2]"]


def test_handles_are_subtracted_sliced_and_searched():
    schedule = """both = match(["linalg.fill", "linalg.matmul"])
    none = mm - both
    require both - mm == match("linalg.fill") and len(none) == 0 and none + mm == mm
    require mm in both and both not in mm and both[1:] == mm and mm in [both[0], both[1]]"""
    ti.apply(MATMUL, MM + schedule)


def test_the_new_names_can_still_be_variables(capsys):
    assert printed(capsys, "sizes, range, product = 1, 2, 3\nprint(sizes + range)") == ["3"]


@pytest.mark.parametrize(
    "schedule, cause",
    [
        ("sizes(mm, operand=3)", "has 3 operands, numbered from 0, so there is no operand 3"),
        ("uses_dimension(mm, 0, 3)", "there is no dimension 3"),
        ("iterators(tile(mm, [4]))", "scf.for is not a structured linalg op"),
        ('sizes(mm + match("linalg.fill"))', "the handle's ops give [-1, -1, -1] and [-1, -1]"),
        ('is_a(mm, "contracton")', "did you mean 'contraction'"),
        ("tile(mm, [2, 2, 1])\nvectorize(mm)\nsizes(mm)", "write sizes before vectorize"),
    ],
)
def test_a_query_that_has_no_answer_is_refused(schedule, cause):
    assert cause in str(refusal(MATMUL, MM + schedule))


@pytest.mark.parametrize(
    "schedule, cause",
    [
        ("x = [1]\nx[1] = 2", "index 1 is out of range for 1 item"),
        ("x = [[1]]\nx[0][0] = 2", "only an item of a named list"),
        ("x = 1\nx[0] = 2", "must be a list, not an integer"),
        ("x = 1 in 2", "'in' does not apply to an integer and an integer"),
        ("x = -[1]", "'-' does not apply to a list"),
        ("x = [0] * 1000000000000", "longer than the limit"),
        ("x = range(9223372036854775807)", "longer than the limit"),
        ("x = range(1, 2, 0)", "the step is 0"),
        ("x = product([4294967296] * 2)", "does not fit in 64 bits"),
    ],
)
def test_mistakes_with_lists(schedule, cause):
    assert cause in str(refusal(EMPTY, schedule))
