"""Sets up the CAs that a client trusts, and recognises certificate errors."""

import os
import ssl
from pathlib import Path

import httpx

from hookwell.domain.http.verify_flags import verifying_like_webhooks
from hookwell.variables import read_variable

CaFile = str | os.PathLike[str] | None


class UnusableCaFile(ValueError):
    """A file of CA certificates cannot be read."""

    def __init__(self, setting: str, file: CaFile, error: OSError) -> None:
        cause = (
            "It does not contain PEM certificates"
            if isinstance(error, ssl.SSLError)
            else error.strerror
        )
        super().__init__(f"Cannot use {file} ({setting}): {cause}.")


def ssl_context_for(url: str, ca_file: CaFile = None) -> ssl.SSLContext:
    """Returns the TLS context for requests to `url`.

    The context trusts `ca_file`, and the CAs in SSL_CERT_FILE or SSL_CERT_DIR. If neither variable
    is set, it trusts Mozilla's CAs instead of those.
    """
    if url.startswith("http://"):
        # Plain HTTP needs no CAs, and loading them is slow.
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        context = verifying_like_webhooks(httpx.create_ssl_context())
    except OSError as error:
        raise UnusableCaFile("SSL_CERT_FILE", os.environ.get("SSL_CERT_FILE"), error) from None
    if ca_file := ca_file or read_variable("HOOKWELL_CA_FILE"):
        try:
            context.load_verify_locations(Path(ca_file).expanduser())
        except OSError as error:
            raise UnusableCaFile("HOOKWELL_CA_FILE", ca_file, error) from None
    return context


def certificate_error(error: BaseException | None) -> str | None:
    """Returns what is wrong with the certificate, or None if `error` has another cause."""
    while error is not None:
        if isinstance(error, ssl.SSLCertVerificationError):
            return error.verify_message.rstrip(".")
        error = error.__cause__ or error.__context__
    return None
