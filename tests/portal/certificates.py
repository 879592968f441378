"""Client certificates, as a customer would paste them."""

from tests.support.certificates import CLIENTS, in_days, text
from tests.support.network import TEST_CA

CA = text(TEST_CA.cert_pem)


def client_pair(name="billing.example", days=365):
    """Returns a client certificate and its key. The name can be any text."""
    issued = CLIENTS.issue_cert("client.test", common_name=name, not_after=in_days(days + 0.1))
    certificate, key = text(issued.cert_chain_pems[0]), text(issued.private_key_pem)
    return {"client_certificate": certificate, "client_key": key}


def as_typed(tls):
    return {f"tls_{member}": pem.replace("\n", "\r\n") for member, pem in tls.items()}
