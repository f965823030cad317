"""`target.cores` under cgroups, whose files are simulated."""

import os

import pytest

import transform_interp as ti
from transform_interp.program import cores
from transform_interp.program.host import hardware, host

V2 = "30 25 0:26 {root} {point} rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate"
V1 = "31 25 0:27 {root} {point} rw - cgroup cgroup rw,cpu,cpuacct"
CPUSET = "32 25 0:28 {root} {point} rw - cgroup cgroup rw,cpuset"


def v1(quota, folder=""):
    return {f"{folder}cpu.cfs_quota_us": quota, f"{folder}cpu.cfs_period_us": 100000}


@pytest.fixture
def confine(tmp_path, monkeypatch):
    """Puts the process on 8 cores, in the given cgroups."""
    monkeypatch.setattr(cores, "_PROCESS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)

    def write(groups, mount, files, root="/"):
        point = tmp_path / "c group"
        (tmp_path / "cgroup").write_text(groups + "\n")
        escaped = str(point).replace(" ", "\\040")
        (tmp_path / "mountinfo").write_text(mount.format(root=root, point=escaped) + "\n")
        for name, content in files.items():
            (point / name).parent.mkdir(parents=True, exist_ok=True)
            (point / name).write_text(f"{content}\n")

    return write


@pytest.mark.parametrize(
    "groups, mount, files, root, expected",
    [
        ("0::/", V2, {"cpu.max": "200000 100000"}, "/", 2),
        ("0::/", V2, {"cpu.max": "250000 100000"}, "/", 3),
        ("0::/", V2, {"cpu.max": "1000 100000"}, "/", 1),
        ("0::/", V2, {"cpu.max": "6400000 100000"}, "/", 8),
        ("0::/", V2, {"cpu.max": "max 100000"}, "/", 8),
        ("0::/", V2, {"cpu.max": ""}, "/", 8),
        ("0::/a/b", V2, {"a/cpu.max": "150000 50000", "a/b/cpu.max": "max 100000"}, "/", 3),
        ("0::/a/b", V2, {"a/cpu.max": "500000 100000", "a/b/cpu.max": "400000 100000"}, "/", 4),
        ("0::/a", V2, {"other/cpu.max": "100000 100000"}, "/", 8),
        ("0::/../outside", V2, {"cpu.max": "100000 100000"}, "/", 8),
        ("3:cpu,cpuacct:/a/b\n2:cpuset:/\n0::/", V1, v1(200000, "a/") | v1(-1, "a/b/"), "/", 2),
        ("3:cpu,cpuacct:/docker/1f", V1, v1(300000), "/docker/1f", 3),
        ("3:cpu,cpuacct:/docker/2e", V1, v1(300000), "/docker/1f", 8),
        ("3:cpu,cpuacct:/\n2:cpuset:/", CPUSET, v1(100000), "/", 8),
        ("", "", {}, "/", 8),
    ],
)
def test_the_tightest_quota_counts(confine, groups, mount, files, root, expected):
    confine(groups, mount, files, root)
    assert host().cores == expected


@pytest.mark.slow
def test_schedules_and_studies_see_a_quota_only_if_it_binds(confine, capsys):
    free = hardware()
    confine("0::/", V2, {"cpu.max": "900000 100000"})
    assert hardware() == free and free.endswith(" 8 cores)")
    confine("0::/", V2, {"cpu.max": "300000 100000"})
    assert hardware() == free.replace(" 8 cores", " 3 cores")
    ti.compile("func.func @f() { return }", "print(target.cores)")
    assert capsys.readouterr().out.endswith(": 3\n")
