"""A browser without script: it keeps cookies, follows redirects and fills in the CSRF token."""

import html
import re

import httpx

from tests.support.api import ADMIN_KEY


class Pages:
    def __init__(self, url):
        self.http = httpx.Client(base_url=url, follow_redirects=True, trust_env=False, verify=False)
        self.csrf = ""

    @classmethod
    def portal(cls, api, account="acme", **options):
        pages = cls(api.url)
        pages.get(api.post(f"/accounts/{account}/portal-links", **options)["url"])
        return pages

    @classmethod
    def console(cls, api):
        pages = cls(api.url)
        pages.post("/console/sign-in", key=ADMIN_KEY)
        return pages

    def get(self, path, status=200, **query):
        return self._read(self.http.get(path, params=query or None), status)

    def post(self, path, status=200, /, **fields):
        return self._read(self.http.post(path, data={"csrf": self.csrf, **fields}), status)

    def _read(self, reply, status):
        assert reply.status_code == status, text_of(reply.text)
        if found := re.search(r'name="csrf" value="(\w+)"', reply.text):
            self.csrf = found[1]
        self.source, self.url = reply.text, reply.url
        return text_of(reply.text)


def text_of(source):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", source)).split())
