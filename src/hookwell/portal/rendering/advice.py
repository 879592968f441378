"""Chooses the advice that the portal shows under "What to do" for a failed attempt.

The advice is chosen by the status code, or by a phrase in the stored error message. In each table
of phrases, the first phrase that the message contains wins.
"""

from hookwell.domain.endpoints import registry
from hookwell.domain.http.oauth2 import NO_TOKEN
from hookwell.domain.http.responses import location_in

_TEMPLATE = (
    "Fix the template in the settings, and check it with the preview. Retries and recoveries use "
    "the fixed template."
)
_SERVER_ERROR = "Your endpoint, or a proxy in front of it, had an error. Check its logs."
_BY_STATUS = {
    400: "Your endpoint rejected the request. If it verifies signatures, check that it uses "
    "the current secret and the raw body.",
    401: "Your endpoint needs credentials, or rejected the signature. Check the signing secret, "
    "and the authentication or any Authorization header in the settings.",
    403: "Your endpoint or a firewall refused the request. Exempt this path from CSRF and bot "
    "protection, and check the signing secret.",
    404: "Nothing is served at this path. Check the URL in the settings.",
    405: "This path does not accept POST requests. Check the URL, and the route in your code.",
    410: "Status 410 tells senders to stop permanently. If that is a mistake, fix the endpoint "
    "and resume the webhook.",
    413: "The request was too large for your server. Raise its limit on the size of a "
    "request body to a little over 1 MiB.",
    415: "Your endpoint does not accept this content type. Allow application/json, or "
    "application/cloudevents+json if the body is CloudEvents.",
    429: "Your endpoint is limiting requests. Raise its limit for this path.",
    505: "Your endpoint refused HTTP/1.1. If it uses only HTTP/2, enable HTTP/1.1 too, or "
    "have it offer only h2 in the TLS handshake (ALPN).",
}
# These errors can have a status code, and can come from the endpoint or its token endpoint.
_ABOUT_CERTIFICATES = {
    "client certificate expired": "Paste a current certificate and its key into the settings, "
    "under TLS certificates.",
    "(ca) expired": "Paste the CA's current certificate into the settings, under TLS certificates.",
    "cannot be used": "Get a new certificate, and paste it into the settings.",
    "refused the client certificate": "Check that your server trusts the CA that issued "
    "the client certificate. In the settings, put any intermediate certificates after it.",
    "a client certificate": "Paste a client certificate and its key into the settings, under TLS "
    "certificates. Or configure your server to accept requests without one.",
    "(ca)": "Under TLS certificates in the settings, paste the certificate of the CA "
    "that issued your server's certificate. If that is a public CA, clear the field.",
}
_BY_TOKEN_ERROR = {
    "The token endpoint answered 5": "Your authorization server had an error. Check its logs.",
    "The token endpoint answered 429": "Your authorization server is limiting requests. Raise its "
    "limit for this client.",
    "The token endpoint answered": "Under Authentication in the settings, compare the token URL, "
    "client id, client secret, scope, audience and extra parameters with what your "
    "authorization server expects.",
    "": "Check the token URL under Authentication in the settings, and that its server can be "
    "reached from the internet, with a valid certificate.",
}
_BY_ERROR_TEXT = {
    "has expired": "Your certificate has expired. Renew it, and reload your server.",
    "not valid yet": "Your certificate is not valid yet. Check its dates.",
    "self-signed": "Self-signed certificates are not trusted. Get a certificate from a public "
    "CA, or paste yours into the settings as the CA certificate.",
    "another host name": "Your certificate does not cover this host name. Add the name to it, or "
    "use a name that it covers.",
    "intermediate certificate is missing": "Serve the full certificate chain. If a private CA "
    "issued the certificate, paste that CA's certificate into the settings.",
    "unrecognized name": "Your server has no certificate for this host name. Add the name to it.",
    "alert internal error": "Your server could not set up TLS. Check that it has a certificate "
    "for this host name, and check its logs.",
    " broke (": "Your server, or a proxy, closed the TLS connection. Check its logs.",
    "TLS error": "Check that this port serves HTTPS, with TLS 1.2 or newer.",
    "DNS lookup": "The host name could not be looked up. Check its spelling and its DNS records.",
    "Blocked address": "The host must have a public IP address. To receive events on your own "
    "machine, use a tunnel.",
    "did not answer within": "Respond with a 2xx status first, and do slow work afterwards.",
    "no connection to": "Check that your server is up, and that its firewall allows this port.",
    "Could not connect": "Check that your server is up, and listens on this port.",
    "connection was closed": "Your server closed the connection without a response. Look for a "
    "crash in its logs.",
    "must accept HTTP/1.1": "Check that this port serves HTTPS, and not another protocol over TLS.",
    "only HTTP/2": "Your server reset the request without a response. Check its logs.",
    "not valid HTTP": "The service on this port is not a web server. Check the URL.",
    "only sends to https": "Change the URL to https:// in the settings.",
}


def advise(status_code: int | None, error: str | None, response: str | None = None) -> str | None:
    if error is None:
        return None
    if error.startswith("The template "):
        return _TEMPLATE
    if error.startswith(NO_TOKEN):
        return _first_in(error, _ABOUT_CERTIFICATES | _BY_TOKEN_ERROR)
    if specific := _first_in(error, _ABOUT_CERTIFICATES) or registry.advice_for(error):
        return specific
    if status_code is None:
        return _first_in(error, _BY_ERROR_TEXT)
    if 300 <= status_code < 400:
        if location := location_in(response or ""):
            return (
                f"Your endpoint redirects to {location} but redirects are never followed. If "
                "events should go there, put that URL in the settings. If it is a sign-in page, "
                "allow requests to the webhook's path without signing in."
            )
        return (
            "Put the URL that your endpoint redirects to in the settings. The cause is often a "
            "missing www. or a missing / at the end."
        )
    ignored = "Respond with a 2xx status, even to events that you ignore."
    return _BY_STATUS.get(status_code, _SERVER_ERROR if status_code >= 500 else ignored)


def _first_in(error: str, advice: dict[str, str]) -> str | None:
    return next((text for part, text in advice.items() if part in error), None)
