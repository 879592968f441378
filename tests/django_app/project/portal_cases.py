"""Tests the portal view against a real server, where `acme` and `globex` each have a webhook."""

import socket

import httpx
from django.conf import settings
from django.contrib.auth.models import Group, User
from django.test import TestCase, override_settings
from django.urls import reverse

from hookwell.django import PortalAccess, make_client

PAGE = "hookwell/portal_unavailable.html"
ENGINE = "django.template.backends.django.DjangoTemplates"


def configured(**changes):
    return override_settings(HOOKWELL=settings.HOOKWELL | changes)


def giving(accounts):
    return configured(PORTAL_ACCOUNT=lambda request: accounts)


def account_of(request):
    return request.user.last_name


def webhook_of(account):
    with make_client() as client:
        return next(client.list_webhooks(account)).id


@override_settings(ROOT_URLCONF="tests.django_app.project.urls")
@configured(PORTAL_ACCOUNT=f"{__name__}.account_of")
class Portal(TestCase):
    def setUp(self):
        self.client.force_login(User.objects.create(username="ann", last_name="acme"))

    def get(self, status, *parts):
        reply = self.client.get(reverse("hookwell:portal", args=parts))
        assert reply.status_code == status
        assert status == 403 or "no-store" in reply["Cache-Control"]
        return reply

    def opened(self, *parts):
        with httpx.Client(follow_redirects=True, trust_env=False) as browser:
            return browser.get(self.get(302, *parts).url).raise_for_status()

    def unavailable(self, cause):
        with self.assertLogs("hookwell.django", "ERROR") as log:
            reply = self.get(503)
        assert cause in log.output[0], log.output
        assert reply["X-Frame-Options"] == "SAMEORIGIN"
        return reply.content.decode()

    def test_the_users_account(self):
        page = self.opened().text
        assert "/for-acme" in page
        assert "Read-only" not in page
        assert self.get(302).url != self.get(302).url

    def test_signed_out(self):
        self.client.logout()
        assert self.get(302, "acme").url == "/accounts/login/?next=/webhooks/account/acme/"

    def test_no_account(self):
        for nothing in (None, "", [], PortalAccess(None)):
            with giving(nothing):
                self.get(403)

    def test_another_account(self):
        self.get(403, "globex")
        self.get(403, "globex", webhook_of("globex"))

    def test_several_accounts(self):
        with giving(["globex", PortalAccess("acme", read_only=True, actor="Ann Lee")]):
            assert "/for-globex" in self.opened().text
            assert "Read-only" in self.opened("acme").text
        Group.objects.create(name="globex")
        with giving(Group.objects.values_list("name", flat=True)):
            assert "/for-globex" in self.opened().text

    def test_a_model_instance_is_rejected_as_an_account(self):
        with giving(Group(name="acme")), self.assertRaisesMessage(TypeError, "not Group"):
            self.get(500)

    def test_the_link_in_an_email(self):
        assert self.opened("acme", webhook_of("acme")).url.path.endswith(webhook_of("acme"))
        for not_its_own in (webhook_of("globex"), "junk"):
            page = self.opened("acme", not_its_own).text
            assert "/for-acme" in page
            assert "globex" not in page

    def test_other_requests(self):
        assert self.client.post("/webhooks/").status_code == 405
        self.assertContains(self.client.get("/webhooks/payments/"), "own")

    def test_a_server_that_hangs_and_then_is_down(self):
        listener = socket.create_server(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with configured(URL=url, PORTAL_TIMEOUT=0.1):
            with listener:
                self.unavailable("timed out")
            page = self.unavailable("refused")
        assert "Try again" in page
        assert url not in page

    def test_a_wrong_key(self):
        with configured(API_KEY="wrong"):
            assert "wrong" not in self.unavailable("token")

    @override_settings(DEBUG=True)
    def test_debug_shows_the_reason_as_text(self):
        with giving("<b> c"):
            assert "&lt;b&gt; c" in self.unavailable("not an id")

    def test_the_projects_own_page(self):
        loader = ("django.template.loaders.locmem.Loader", {PAGE: "Back soon"})
        engine = {"BACKEND": ENGINE, "OPTIONS": {"loaders": [loader]}}
        with configured(API_KEY="wrong"), override_settings(TEMPLATES=[engine]):
            assert self.unavailable("token") == "Back soon"
