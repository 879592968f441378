"""Makes Python verify a server's certificate as libcurl does for webhooks."""

import ssl


def verifying_like_webhooks(context: ssl.SSLContext) -> ssl.SSLContext:
    """So that one CA file works for webhooks, mail and the client, on any version of Python.

    From 3.13, Python refuses a CA without a key usage, which is what `openssl req -x509` makes.
    Before 3.13, it does not trust an intermediate CA without its root.
    """
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    return context
