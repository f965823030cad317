"""Sends a test's builds to a compiler with a planted fault."""

from transform_interp.support.isolation import pool


def plant(monkeypatch, fault):
    """Make the compiler have one of the faults in faults.py."""
    run = pool.run

    def planted(job, *arguments, **options):
        if job.endswith("compiler:build") and arguments[0].schedule:
            job, arguments = "helpers.faults:build_with_fault", (fault, *arguments)
        return run(job, *arguments, **options)

    monkeypatch.setattr(pool, "run", planted)
