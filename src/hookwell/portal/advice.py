"""What a customer can do about a failed attempt."""

_SERVER_ERROR = "Your endpoint, or something in front of it, failed. See its logs."
_BY_STATUS = {
    400: "Your endpoint rejected the request. If it checks signatures, see that it uses "
    "the current secret and the raw body.",
    401: "Your endpoint wants credentials, or rejected the signature. Check the signing secret, "
    "and any Authorization header in the settings.",
    403: "Your endpoint or a firewall refused the request. Exempt this path from CSRF and bot "
    "protection, and check the signing secret.",
    404: "Nothing is served at this path. Check the URL in the settings.",
    405: "This path does not accept POST requests. Check the URL, and the route in your code.",
    410: "410 asks senders to stop for good. If that is a mistake, fix the endpoint and resume.",
    413: "The request was too large for your server. Let it accept bodies of a little over 1 MiB.",
    415: "Your endpoint does not accept JSON. Requests are sent as application/json.",
    429: "Your endpoint is limiting requests. Raise its limit for this path.",
}
_BY_ERROR_TEXT = {
    "has expired": "Your certificate has expired. Renew it, and reload your server.",
    "not valid yet": "Your certificate's validity has not begun. Check its dates.",
    "self-signed": "Self-signed certificates are not trusted. Get one from a public authority, "
    "such as Let's Encrypt.",
    "another host name": "Your certificate does not cover this host name. Add the name to it, or "
    "use a name that it covers.",
    "unknown authority": "Serve the full certificate chain, from a public authority.",
    "client certificate": "Webhooks are sent without a client certificate. Let your server accept "
    "them without one, and check their signature instead.",
    "unrecognized name": "Your server has no certificate for this host name. Add the name to it.",
    "alert internal error": "Your server could not set up TLS. Check that it has a certificate "
    "for this host name, and see its logs.",
    " broke (": "Your server, or something in front of it, broke off TLS. See its logs.",
    "TLS error": "Check that this port serves HTTPS, with TLS 1.2 or newer.",
    "DNS lookup": "The host name could not be looked up. Check its spelling and its DNS records.",
    "Blocked address": "The host needs a public address. For your own machine, use a tunnel.",
    "did not answer within": "Answer with a 2xx status first, and do slow work afterwards.",
    "no connection to": "Check that your server is up, and that its firewall opens this port.",
    "Could not connect": "Check that your server is up, and listens on this port.",
    "connection was closed": "Your server hung up without answering. Look for a crash in its logs.",
    "not valid HTTP": "Something other than a web server answers at this port. Check the URL.",
    "only sends to https": "Change the URL to https:// in the settings.",
}


def advise(status_code: int | None, error: str | None) -> str | None:
    if error is None:
        return None
    if status_code is None:
        return next((text for part, text in _BY_ERROR_TEXT.items() if part in error), None)
    if 300 <= status_code < 400:
        return (
            "Put the address that it redirects to in the settings. Mind a missing www. or final /."
        )
    if status_code >= 500:
        return _SERVER_ERROR
    return _BY_STATUS.get(status_code, "Answer with a 2xx status, also to events that you ignore.")
