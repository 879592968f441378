"""Runs the test cases in `project` with Django's test runner, which creates their databases."""

import pytest

from tests.client.test_package import SERVER_STACK, loaded_by, parts
from tests.django_app.projects import also_on_the_oldest_django
from tests.support.application import Application


@also_on_the_oldest_django
def test_publishing(project):
    project.passes("publish_cases")


@pytest.mark.slow
def test_publishing_to_a_test_database_made_without_migrations(project):
    project.settings["DATABASES"]["default"]["TEST"] = {"MIGRATE": False}
    project.passes("publish_cases")


@pytest.mark.slow
def test_routers(project, database, tmp_path_factory):
    billing = Application(tmp_path_factory.mktemp("billing"), getattr(database, "server", None))
    project.add_database("billing", billing)
    project.settings["DATABASE_ROUTERS"] = ["tests.django_app.project.routers.OutboxInBilling"]
    project.passes("routing_cases")


@pytest.mark.sqlite
@also_on_the_oldest_django
def test_system_checks(project):
    project.passes("check_cases")


@pytest.mark.slow
@pytest.mark.sqlite
@also_on_the_oldest_django
def test_the_portal(project, api):
    for account in ("acme", "globex"):
        api.webhook(f"https://127.0.0.1/for-{account}", account)
    project.settings["HOOKWELL"] = {"URL": api.url, "API_KEY": api.token("application")}
    project.passes("portal_cases")
    audit = str(api.every("/audit", action="portal.link_created"))
    assert "'portal:ann'" in audit
    assert "'portal:Ann Lee'" in audit


def test_the_app_loads_no_server_code():
    modules = loaded_by(
        "import django.conf;"
        "django.conf.settings.configure(INSTALLED_APPS=['hookwell.django']); django.setup();"
        "import hookwell.django.urls, hookwell.django.operations"
    )
    assert parts(modules) <= {"client", "django", "domain", "outbox", "variables"}
    assert not modules & SERVER_STACK
