"""Which authorities a client trusts, and telling a bad certificate from an outage."""

import os
import ssl
from pathlib import Path

import httpx

from hookwell.domain.http.verify_flags import verifying_like_webhooks
from hookwell.variables import read_variable

CaFile = str | os.PathLike[str] | None


class UnusableCaFile(ValueError):
    def __init__(self, setting: str, file: CaFile, error: OSError) -> None:
        cause = "It is not PEM certificates" if isinstance(error, ssl.SSLError) else error.strerror
        super().__init__(f"Cannot use {file} ({setting}): {cause}.")


def ssl_context_for(url: str, ca_file: CaFile = None) -> ssl.SSLContext:
    """Trusts the authorities of SSL_CERT_FILE or SSL_CERT_DIR, or else Mozilla's, and `ca_file`."""
    if url.startswith("http://"):
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # trusts none, as loading them is slow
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
    """What is wrong with the certificate, if that is the cause of this error."""
    while error is not None:
        if isinstance(error, ssl.SSLCertVerificationError):
            return error.verify_message.rstrip(".")
        error = error.__cause__ or error.__context__
    return None
