"""Tests that hookwell-client contains every module that it imports, and no others."""

import sys
from fnmatch import fnmatch

import grimp
import pytest

from tests.support.packages import CLIENT, SERVER, shipped_files
from tests.support.project import ROOT, run

SOURCES = sorted(file for file in shipped_files() if file.suffix == ".py")
MODULES = {".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in SOURCES}
PUBLIC = {one for one in MODULES if not one.startswith(("hookwell.domain", "hookwell.outbox_"))}
# For each third-party package, the modules that may import it.
IMPORTERS = {
    "httpx": ["*"],
    "msgspec": ["*"],
    "typing_extensions": ["*"],
    "idna": ["hookwell.domain.http.urls"],  # Every version of httpx depends on idna.
    # The extras.
    "cryptography": ["hookwell.domain.http.key_pairs"],
    "jsonschema_rs": ["hookwell.domain.json_schema.*"],
    # Only an application that already has these packages imports these modules.
    "django": ["hookwell.django*"],
    "pytest": ["hookwell.testing.plugin"],
    "sqlalchemy": ["hookwell.outbox", "hookwell.testing.outbox"],
}


def parent_of(module):
    return module.rpartition(".")[0]


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("hookwell", include_external_packages=True, cache_dir=None)


def test_it_imports_nothing_that_it_does_not_ship_or_depend_on(graph):
    strangers = [
        (module, imported)
        for module in MODULES
        for imported in graph.find_modules_directly_imported_by(module) | {parent_of(module)}
        if imported not in {"", *MODULES, *sys.stdlib_module_names}
        and not any(fnmatch(module, pattern) for pattern in IMPORTERS.get(imported, ()))
    ]
    assert strangers == []


def test_it_ships_nothing_that_it_does_not_import(graph):
    used = PUBLIC.union(*map(graph.find_upstream_modules, PUBLIC))
    assert MODULES - used - set(map(parent_of, used)) == set()


def test_both_packages_have_one_version_and_one_plugin():
    for key in ("version", "license", "entry-points"):
        assert CLIENT["project"][key] == SERVER["project"][key]


def test_its_syntax_is_that_of_python_3_10():
    check = ("check", "--isolated", "--no-cache", "--target-version=py310", "--select=F821")
    assert "passed" in run(sys.executable, "-m", "ruff", *check, *SOURCES, cwd=ROOT / "src")


@pytest.mark.slow
def test_it_uses_only_the_standard_library_of_python_3_10():
    files = [f"src/{file}" for file in SOURCES]
    assert "Success" in run(sys.executable, "-m", "mypy", "--python-version=3.10", *files, cwd=ROOT)
