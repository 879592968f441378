import os
from unittest import mock

import django
from django.core.checks import run_checks
from django.db import connection
from django.test import SimpleTestCase, override_settings

GOOD = {"API_KEY": "a-key", "PORTAL_ACCOUNT": "os.path.basename"}


async def asynchronous(request):
    pass


def found(**settings):
    with override_settings(**settings):
        return "\n".join(f"{one.id} {one.msg}" for one in run_checks(tags=["hookwell"]))


class Checks(SimpleTestCase):
    def test_right_settings(self):
        assert found() == ""
        assert found(HOOKWELL=GOOD | {"URL": None, "CA_FILE": ""}) == ""
        assert found(HOOKWELL=GOOD | {"URL": " https://a.test/\r\n", "API_KEY": "k\r\n"}) == ""
        with mock.patch.dict(os.environ, HOOKWELL_API_KEY="a-key"):
            assert found(HOOKWELL=GOOD | {"API_KEY": None}) == ""

    def test_wrong_settings(self):
        assert "E001 HOOKWELL must be a dict" in found(HOOKWELL="http://a.test")
        for changes, expected in [
            ({"TOKEN": "x"}, "E001 HOOKWELL has no key 'TOKEN'"),
            ({"URL": ("http://a.test",)}, 'E001 HOOKWELL["URL"] must be a string'),
            ({"PORTAL_TIMEOUT": "5s"}, "number of seconds"),
            ({"PORTAL_ACCOUNT": "nowhere.account"}, "E002 Cannot import"),
            ({"PORTAL_ACCOUNT": "os.sep"}, "takes the request"),
            ({"PORTAL_ACCOUNT": lambda: None}, "takes the request"),
            ({"PORTAL_ACCOUNT": asynchronous}, "must be a synchronous function"),
            ({"API_KEY": " "}, "W001"),
            ({"API_KEY": "Bearer x"}, "E003"),
            ({"API_KEY": None, "URL": "a.test:8470"}, "E003"),
            ({"URL": "https://a.test", "CA_FILE": "missing.pem"}, "Cannot use missing.pem"),
        ]:
            with self.subTest(changes):
                assert expected in found(HOOKWELL=GOOD | changes)

    def test_the_view_needs_settings(self):
        said = found(ROOT_URLCONF="tests.django_app.project.urls")
        assert "E002" in said
        assert "W001" in said

    def test_the_database(self):
        assert "W003" in found(DATABASE_ROUTERS=["tests.django_app.project.routers.NoOutbox"])
        with mock.patch.object(connection, "vendor", "mysql"):
            assert "W002" in found()
        with mock.patch.dict(connection.settings_dict, OPTIONS={}):
            assert ("W004" in found()) == (django.VERSION >= (5, 1))
