"""The endpoints that check a webhook's credentials. The scenario and the tests both start them."""

import base64
import ssl

import trustme

from tests.support.receivers import NAMES, response

CLIENT_ID, CLIENT_SECRET = "hooks", "the-client-secret"


def new_ca():
    """A customer's own CA, as the PEM texts of its certificate and key."""
    made = trustme.CA(organization_name="Hooli")
    return [made.cert_pem.bytes().decode(), made.private_key_pem.bytes().decode()]


def load_ca(texts):
    return trustme.CA.from_pem(*(text.encode() for text in texts))


def start(new_receiver, receiver, ca):
    """Returns all endpoints by name. `receiver` gets the requests that pass mutual TLS."""

    async def issue_token(request, writer):
        given = base64.b64decode(request.headers["authorization"].removeprefix("Basic "))
        if given.decode() != f"{CLIENT_ID}:{CLIENT_SECRET}" or b"scope=write" not in request.body:
            return 401
        token = b'{"access_token":"a-token","token_type":"Bearer","expires_in":600}'
        return response(200, token, "Content-Type: application/json\r\n")

    async def pass_on(request, writer):
        receiver.requests.append(request)
        return receiver.answer

    own, mutual = load_ca(ca), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    own.issue_cert(*NAMES).configure_cert(mutual)
    own.configure_trust(mutual)
    mutual.verify_mode = ssl.CERT_REQUIRED
    return {
        "receiver": receiver,
        "tokens": new_receiver("tokens", answer=issue_token),
        "mutual": new_receiver("mutual", answer=pass_on, tls=mutual),
    }
