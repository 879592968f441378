"""Applies a webhook's own client certificate and CA to a libcurl handle.

Such a webhook has its own handles and connections, and does not resume TLS sessions. So its
certificates are never used for another webhook.
"""

from collections.abc import Mapping
from typing import NamedTuple

import pycurl


class WebhookTls(NamedTuple):
    """A webhook's TLS settings, in PEM format."""

    webhook_id: str
    client_certificate: bytes | None
    client_key: bytes | None
    ca: bytes | None

    def __repr__(self) -> str:
        return f"WebhookTls({self.webhook_id!r})"

    def without_ca(self) -> "WebhookTls | None":
        return self._replace(ca=None) if self.client_certificate else None

    def apply(self, curl: pycurl.Curl) -> None:
        # libcurl reuses a connection only if the PEM data is identical. OpenSSL ignores this
        # comment line, but it separates even two webhooks that have the same certificates.
        owner = f"# {self.webhook_id}\n".encode()
        if self.client_certificate and self.client_key:
            curl.setopt(pycurl.SSLCERT_BLOB, owner + self.client_certificate)
            curl.setopt(pycurl.SSLKEY_BLOB, self.client_key)
        if self.ca:
            curl.setopt(pycurl.CAINFO_BLOB, owner + self.ca)
            curl.unsetopt(pycurl.CAPATH)  # otherwise libcurl's default CA folder is trusted too
        # A resumed session would inherit the certificates of the handshake that created it.
        curl.setopt(pycurl.SSL_SESSIONID_CACHE, 0)


def webhook_tls(webhook_id: str, tls: Mapping[str, str]) -> WebhookTls:
    texts = {name: text.encode() for name, text in tls.items()}
    return WebhookTls(
        webhook_id, texts.get("client_certificate"), texts.get("client_key"), texts.get("ca")
    )
