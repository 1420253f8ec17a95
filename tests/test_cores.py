import pytest

from esglean import UsageError, cores


def machine(root, groups, files):
    for name, text in ({"proc/self/cgroup": groups} | files).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        ("0::/\n", {"cpu.max": "150000 100000\n"}, [2]),
        ("0::/\n", {"cpu.max": "max 100000\n"}, []),
        ("0::/pods/a\n", {"pods/cpu.max": "400000 100000", "pods/a/cpu.max": "max 100000"}, [4]),
        (
            "5:memory:/docker/a\n4:cpu,cpuacct:/docker/a\n",
            {"cpu,cpuacct/cpu.cfs_quota_us": "50000\n", "cpu,cpuacct/cpu.cfs_period_us": "100000"},
            [1],
        ),
        ("4:cpu:/\n", {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, []),
        ("0::/\n", {}, []),
    ],
)
def test_a_containers_quota_is_read_in_whole_cores(tmp_path, groups, files, expected):
    limits = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    assert list(cores.quotas(machine(tmp_path, groups, limits))) == expected


def test_a_system_without_control_groups_has_no_quota(tmp_path):
    assert list(cores.quotas(tmp_path)) == []


@pytest.mark.parametrize(
    ("setting", "quota", "expected"), [("", 99, 8), (" 3 ", 6, 3), ("7", 6, 6)]
)
def test_the_tightest_limit_counts(monkeypatch, setting, quota, expected):
    monkeypatch.setattr(cores.os, "sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr(cores, "quotas", lambda root: [quota])
    monkeypatch.setenv("ESGLEAN_CORES", setting)
    assert cores.available_cores() == expected


@pytest.mark.parametrize("setting", ["0", "two", "1.5", "-1"])
def test_a_setting_that_is_no_count_is_refused(monkeypatch, setting):
    monkeypatch.setenv("ESGLEAN_CORES", setting)
    with pytest.raises(UsageError, match=f"ESGLEAN_CORES is '{setting}'"):
        cores.available_cores()
