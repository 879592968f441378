"""Makes Python's `ssl` verify a server's certificate in the same way as libcurl."""

import ssl


def verifying_like_webhooks(context: ssl.SSLContext) -> ssl.SSLContext:
    """Sets flags so that one CA file works for webhooks, email and the client on any Python.

    From 3.13, Python rejects a CA without a key usage, which is what `openssl req -x509` creates.
    Before 3.13, Python does not trust an intermediate CA without its root.
    """
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    return context
