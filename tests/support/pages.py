"""A browser without JavaScript, which keeps cookies, follows redirects and sends the CSRF token.

Like a browser tab, it keeps using the portal sign-in that it was last redirected to.
"""

import copy
import html
import re

import httpx

from tests.support.api import ADMIN_KEY
from tests.support.html_forms import Controls


class Pages:
    def __init__(self, url):
        self.http = httpx.Client(
            base_url=url, follow_redirects=True, trust_env=False, verify=False, timeout=60
        )
        self.csrf = ""
        self.home = "/portal"

    @classmethod
    def portal(cls, api, account="acme", **options):
        pages = cls(api.url)
        pages.get(api.post(f"/accounts/{account}/portal-links", **options)["url"])
        return pages

    @classmethod
    def console(cls, api, key=ADMIN_KEY, page="/console"):
        pages = cls(api.url)
        pages.post("/console/sign-in", key=key, next=page)
        return pages

    def new_tab(self):
        """Returns another tab with the same cookies."""
        tab = copy.copy(self)
        tab.csrf, tab.home = "", "/portal"
        return tab

    def address(self, path):
        """Returns the page's URL under this tab's sign-in."""
        return re.sub(r"^/portal(?!/s/|/enter|/assets)", self.home, path)

    def get(self, path, status=200, /, **query):
        return self._read(self.http.get(self.address(path), params=query or None), status)

    def post(self, path, status=200, /, **fields):
        reply = self.http.post(self.address(path), data={"csrf": self.csrf, **fields})
        return self._read(reply, status)

    @property
    def controls(self):
        return Controls(self.source)

    def follow(self, link, status=200):
        return self._read(self.http.get(self.controls.links[link]), status)

    def fill_in(self, button, /, **typed):
        """Returns the request that this button of the page would send. Pass it to `send`."""
        form = next(form for form in self.controls.forms if button in form.buttons)
        where = "data" if form.method == "post" else "params"
        values = form.values | form.buttons[button] | typed
        return {"method": form.method, "url": form.action, where: values}

    def send(self, request, status=200):
        return self._read(self.http.request(**request), status)

    def press(self, button, status=200, /, **typed):
        return self.send(self.fill_in(button, **typed), status)

    def reload(self):
        return self._read(self.http.get(self.url), 200)

    def _read(self, reply, status):
        assert reply.status_code == status, text_of(reply.text)
        if found := re.search(r'name="csrf" value="(\w+)"', reply.text):
            self.csrf = found[1]
        if found := re.search(r"/portal/s/\w+", reply.url.path):
            self.home = found[0]
        self.source, self.url = reply.text, reply.url
        return text_of(reply.text)


def text_of(source):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", source)).split())
