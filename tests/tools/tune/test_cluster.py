"""Tuning on a cluster."""

import contextlib
import shutil
import signal
import subprocess
import sys

import pytest
from helpers.commands import cli
from helpers.tuning import EIGHT, RINGED, files, tried, tune

from transform_interp.tools.tune import cluster


@pytest.mark.slow
def test_a_cluster_goes_on_when_a_worker_is_killed_and_leaves_out_other_hardware(tmp_path):
    from distributed import Client, LocalCluster

    other = "import transform_interp.program.host as h; h.hardware = lambda: 'other';"
    serve = "from distributed.cli.dask_worker import main; main()"
    options = ["--host", "127.0.0.1", "--no-nanny", "--no-dashboard", "--nthreads", "2"]
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with contextlib.ExitStack() as running:
        scheduler = running.enter_context(LocalCluster(n_workers=0, **local))
        address, workers = scheduler.scheduler_address, []
        for name, prelude in [("0", ""), ("1", ""), ("other", other)]:
            command = [sys.executable, "-c", prelude + serve, address, *options, "--name", name]
            workers.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=tmp_path))
            running.callback(workers[-1].wait)
            running.callback(workers[-1].kill)
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(3, timeout=120)
            names = {at: info["name"] for at, info in client.scheduler_info()["workers"].items()}

        # The fourth timing kills the worker that runs it.
        script = 'echo >> log; [ $(wc -l < log) = 4 ] && kill -9 $PPID; echo "$0" | tr -dc 0-9'
        tuning = tune(
            EIGHT, objective=[shutil.which("sh"), "-c", script, "{params}"], cluster=address
        )
        assert tried(tuning, "depth") == list(range(1, 9)) and tuning.best.params == {"depth": 1}
        assert {trial.status for trial in tuning.trials} == {"ok"}
        assert sum(worker.poll() == -signal.SIGKILL for worker in workers) == 1
        assert "other" not in {names[trial.worker] for trial in tuning.trials}

        timed = tune(RINGED, None, cluster=address, trials=2)
        assert timed.best.seconds > 0 and timed.best.worker in names


def test_a_scheduler_that_is_not_there(tmp_path, monkeypatch):
    import socket

    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unserved.getsockname()[1]}"
        stderr = cli("tune", *files(tmp_path), "--cluster", address, status=1).stderr
    assert "cannot reach a Dask scheduler" in stderr
