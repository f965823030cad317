"""Runs a schedule on an empty kernel, to see what it prints."""

import transform_interp as ti

EMPTY = "func.func @f() { return }"


def printed(capsys, schedule, **params):
    ti.compile(EMPTY, schedule, params=params)
    return [line.split(": ", 1)[1] for line in capsys.readouterr().out.splitlines()]
