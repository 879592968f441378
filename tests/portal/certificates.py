"""Client certificates, as a customer would paste them."""

from datetime import UTC, datetime, timedelta

from tests.support.network import AUTHORITY

CA = AUTHORITY.cert_pem.bytes().decode()


def client_pair(name="billing.example", days=365):
    end = datetime.now(UTC) + timedelta(days=days, hours=1)
    issued = AUTHORITY.issue_cert("client.test", common_name=name, not_after=end)
    return {
        "client_certificate": issued.cert_chain_pems[0].bytes().decode(),
        "client_key": issued.private_key_pem.bytes().decode(),
    }


def as_typed(tls):
    return {f"tls_{member}": text.replace("\n", "\r\n") for member, text in tls.items()}
