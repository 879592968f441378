"""Creates client certificates and private CAs like those of a customer."""

import ssl
from datetime import UTC, datetime, timedelta

import trustme

from tests.support.network import TEST_CA
from tests.support.receivers import NAMES

CLIENTS = trustme.CA(organization_name="Clients")


def text(blob):
    return blob.bytes().decode()


def in_days(days):
    return datetime.now(UTC).replace(microsecond=0) + timedelta(days=days)


def client(name="acme", ca=CLIENTS, **options):
    """Returns a webhook's `tls` fields for a new client certificate."""
    issued = ca.issue_cert(f"{name}.test", common_name=name, **options)
    return {
        "client_certificate": "".join(map(text, issued.cert_chain_pems)),
        "client_key": text(issued.private_key_pem),
    }


def server_context(ca=TEST_CA, mode=ssl.CERT_NONE, version="TLSv1_3", names=NAMES):
    """Returns a server's TLS context, which trusts the certificates that `client` creates."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    ca.issue_cert(*names).configure_cert(context)
    CLIENTS.configure_trust(context)
    context.verify_mode, context.maximum_version = mode, ssl.TLSVersion[version]
    return context
