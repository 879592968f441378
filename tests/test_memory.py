"""The setting `MEMORY`, and its default in a container."""

import pytest

import hookwell.settings
from hookwell.domain.errors import CannotStart
from hookwell.installation import check_sqlite_is_intended
from hookwell.settings import load_settings
from hookwell.settings.memory import MB, container_limit

V1_UNLIMITED = 9223372036854771712


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("1GB", 10**9),
        ("512MiB", 2**29),
        (" 1.5 gb ", 1500 * MB),
        ("2GiB", 2**31),
        ("300MB", 300 * MB),
    ],
)
def test_sizes(text, size):
    assert load_settings({"HOOKWELL_MEMORY": text}).memory == size


@pytest.mark.parametrize("text", ["1024", "1G", "-1GB", "1,5GB", "1.000GB", "1e3MB", "GB", "1TB"])
def test_anything_else_is_refused(text):
    with pytest.raises(CannotStart, match=r"^HOOKWELL_MEMORY: .* is not a size .* such as 1GB\.$"):
        load_settings({"HOOKWELL_MEMORY": text})


@pytest.mark.parametrize("text", ["0GB", "299MB", "256MiB"])
def test_too_little_is_refused(text):
    with pytest.raises(CannotStart, match=r"^HOOKWELL_MEMORY: must be at least 300MB\.$"):
        load_settings({"HOOKWELL_MEMORY": text})


@pytest.mark.parametrize(
    ("limit", "alone", "one_of_two"),
    [
        (None, 1000, 1000),
        (V1_UNLIMITED, 1000, 1000),
        (2000 * MB, 1000, 750),
        (1000 * MB, 750, 375),
        (200 * MB, 300, 300),
    ],
)
def test_the_default_fits_the_container(monkeypatch, limit, alone, one_of_two):
    monkeypatch.setattr(hookwell.settings, "container_limit", lambda: limit)
    settings = load_settings({})
    assert (settings.memory, settings.for_one_of(2).memory) == (alone * MB, one_of_two * MB)
    assert load_settings({"HOOKWELL_MEMORY": "2GB"}).for_one_of(2).memory == 2000 * MB


@pytest.mark.parametrize(
    ("groups", "files", "limit"),
    [
        (None, {}, None),
        ("0::/", {"memory.max": "max"}, None),
        ("0::/", {"memory.max": 700}, 700),
        ("0::/a/b:c", {"a/memory.max": 700, "a/b:c/memory.max": 900, "d/memory.max": 1}, 700),
        ("5:cpu:/a\n4:memory:/docker/a\n0::/", {"memory/memory.limit_in_bytes": 700}, 700),
        (
            "4:cpu,memory:/a",
            {"memory/memory.limit_in_bytes": V1_UNLIMITED, "memory/a/memory.limit_in_bytes": 700},
            700,
        ),
    ],
)
def test_the_lowest_limit_of_the_control_groups_counts(tmp_path, groups, files, limit):
    files = {f"sys/fs/cgroup/{name}": value for name, value in files.items()}
    for name, value in (files | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{value}\n")
    assert container_limit(tmp_path) == limit


def test_extra_connections_in_a_file_is_refused_with_its_replacement(tmp_path):
    (tmp_path / "hookwell.toml").write_text("extra_connections = 2000")
    with pytest.raises(CannotStart, match=r"'extra_connections' .* no longer a setting.* MEMORY"):
        load_settings({})


def test_extra_connections_is_not_mistaken_for_a_misspelt_database():
    environment = {"HOOKWELL_EXTRA_CONNECTIONS": "2000"}
    check_sqlite_is_intended(load_settings(environment), environment)
    with pytest.raises(CannotStart, match="HOOKWELL_OTHER"):
        check_sqlite_is_intended(load_settings({}), environment | {"HOOKWELL_OTHER": "1"})
