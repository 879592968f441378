"""Explains a transfer that got no response: whose fault it was, and what to tell the customer.

A failure on Hookwell's side does not count as an attempt. The portal (`portal/rendering/advice.py`)
and tracing recognise these errors by phrases in their text, including errors that are already
stored. Check both when you reword a message.
"""

import errno
import os
import re
from http.client import PROXY_AUTHENTICATION_REQUIRED

import pycurl

from hookwell.domain.http.credentials import CertificateExpiry
from hookwell.domain.http.urls import Endpoint
from hookwell.domain.times import format_instant
from hookwell.outbound.curl.multi import MULTI_FAILED
from hookwell.outbound.curl.transfer import Transfer
from hookwell.outbound.curl.webhook_tls import WebhookTls

_EXHAUSTED = {errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM}
_UNREACHABLE = {
    errno.ENETUNREACH,
    errno.EHOSTUNREACH,
    errno.ENETDOWN,
    errno.EHOSTDOWN,
    errno.ETIMEDOUT,
}
_OWN_CODES = {
    MULTI_FAILED,
    pycurl.E_COULDNT_RESOLVE_HOST,  # libcurl is given the addresses, and must never look them up
    pycurl.E_COULDNT_RESOLVE_PROXY,
    pycurl.E_FAILED_INIT,
    pycurl.E_OUT_OF_MEMORY,
    pycurl.E_SSL_CACERT_BADFILE,
}
# Phrases in libcurl's error text, and what they say about the server's certificate.
_CERTIFICATE_PROBLEMS = {
    "has expired": "has expired",
    "not yet valid": "is not valid yet",
    "self-signed": "is self-signed",
    "subject name": "is for another host name",
    "local issuer": "was issued by an unknown CA, or an intermediate certificate is missing",
}
_WITH_OWN_CA = {
    "has expired": "has expired, or the CA certificate has expired",
    "self-signed": "was not issued by the webhook's CA (ca)",
    "local issuer": "was not issued by the webhook's CA (ca), or an intermediate certificate is "
    "missing",
}
_CLOSED_CODES = (pycurl.E_GOT_NOTHING, pycurl.E_RECV_ERROR, pycurl.E_SEND_ERROR)
_HTTP2_CODES = (pycurl.E_HTTP2, 92)  # the second is CURLE_HTTP2_STREAM
_VERSIONS = "The server must accept HTTP/1.1 or HTTP/2."
_OPENSSL_REASON = re.compile(r"SSL routines:[^:]*:([^,]+)")
_CERTIFICATE_ALERT = re.compile(r"alert (.*certificate.*|unknown ca)$")
# nginx completes the handshake without a valid client certificate, and then responds with one of
# these pages.
_STATUSES_ABOUT_TLS = (400, 495, 496)
_PAGE_FOR_MISSING, _PAGE_FOR_REJECTED = "No required SSL certificate", "The SSL certificate error"


def own_fault(transfer: Transfer) -> str | None:
    """Returns the reason if the failure was on Hookwell's side, and otherwise None."""
    if _unusable_tls_setting(transfer):
        return None
    if transfer.socket_error and transfer.socket_error.errno in _EXHAUSTED:
        return f"no free sockets: {transfer.socket_error.strerror}"
    # For an IPv6 address, this error can also mean that the machine has no IPv6.
    out_of_ports = transfer.os_error == errno.EADDRNOTAVAIL and all(
        address.version == 4 for address in transfer.route.addresses
    )
    if out_of_ports or transfer.os_error in _EXHAUSTED:
        return f"no free sockets: {os.strerror(transfer.os_error)}"
    aborted = transfer.error_code == pycurl.E_ABORTED_BY_CALLBACK
    tried_to_look_up = aborted and not (transfer.requests_begun or transfer.timed_out)
    if tried_to_look_up or transfer.error_code in _OWN_CODES:
        return f"libcurl error {transfer.error_code}: {transfer.error_text}"
    return _proxy_fault(transfer) if transfer.route.proxied else None


def not_connected(transfer: Transfer) -> bool:
    """Returns whether nothing came from the endpoint, so the cause may be on either side."""
    if transfer.requests_begun:
        return False
    unreachable = (
        transfer.error_code == pycurl.E_COULDNT_CONNECT and transfer.os_error in _UNREACHABLE
    )
    return unreachable or ran_out_of_time(transfer) or transfer.proxy_status >= 500


def progress(transfer: Transfer) -> tuple[bool, ...]:
    """Ranks the failures of a host's addresses. The one that got furthest is the most useful."""
    return (
        transfer.requests_begun > 0,
        transfer.certificate_requested,
        transfer.error_code == pycurl.E_PEER_FAILED_VERIFICATION,
        200 <= transfer.proxy_status < 300,
        own_fault(transfer) is not None,  # that address might have worked
        transfer.timed_out,
        ran_out_of_time(transfer),  # a proxy fails at once for an IP version that it cannot route
    )


def describe(transfer: Transfer, endpoint: Endpoint, timeout: str, peer: str) -> str:
    """Returns the error for the customer. `peer` is "endpoint" or "token endpoint".

    libcurl's own messages are not passed on, because they name the proxy and the host's alias.
    """
    code, host = transfer.error_code, endpoint.host
    if ran_out_of_time(transfer):
        if transfer.requests_begun:
            return f"Timed out: the {peer} did not answer within {timeout}."
        # If the host has several addresses, each gets only a share of the timeout.
        within = f" within {timeout}" if transfer.timed_out else ""
        return f"Timed out: no connection to {host}{within}."
    if transfer.proxy_status >= 300:
        return f"Could not connect to {host}: the egress proxy answered {transfer.proxy_status}."
    if code == pycurl.E_COULDNT_CONNECT:
        reason = os.strerror(transfer.os_error) if transfer.os_error else "No usable address"
        return f"Could not connect to {host} on port {endpoint.port}: {reason}."
    if code == pycurl.E_PEER_FAILED_VERIFICATION:
        has_ca = transfer.tls and transfer.tls.ca
        known = _CERTIFICATE_PROBLEMS | (_WITH_OWN_CA if has_ca else {})
        problems = (problem for phrase, problem in known.items() if phrase in transfer.error_text)
        return f"TLS error: the certificate of {host} {next(problems, 'could not be verified')}."
    if setting := _unusable_tls_setting(transfer):
        reason = _openssl_reason(transfer)
        return f"TLS error: {setting} cannot be used" + (f" ({reason})." if reason else ".")
    if transfer.spoke_the_wrong_version:
        return f"The {peer} refused {'HTTP/2' if transfer.http2 else 'HTTP/1.1'}. {_VERSIONS}"
    if code in _HTTP2_CODES:
        return f"The {peer} supports only HTTP/2, and ended the request with an error."
    if code == pycurl.E_SSL_CONNECT_ERROR or code in _CLOSED_CODES:
        return _describe_broken_connection(transfer, host, peer)
    return f"The {peer}'s response was not valid HTTP."


def describe_expiry(expiry: CertificateExpiry) -> str:
    what = "CA certificate (ca)" if expiry.member == "ca" else "client certificate"
    day = format_instant(expiry.at)[:10]
    return f"TLS error: the webhook's {what} expired on {day}. Save a valid certificate."


def client_certificate_problem(status: int, text: str, tls: WebhookTls | None) -> str | None:
    """Returns a sentence for the error if a response objects to the client certificate."""
    if status not in _STATUSES_ABOUT_TLS:
        return None
    if _PAGE_FOR_MISSING in text or _PAGE_FOR_REJECTED in text:
        return f"It {_client_certificate_clause(tls)}."
    return None


def ran_out_of_time(transfer: Transfer) -> bool:
    return transfer.timed_out or transfer.error_code == pycurl.E_OPERATION_TIMEDOUT


def _client_certificate_clause(tls: WebhookTls | None) -> str:
    has_certificate = tls and tls.client_certificate
    return "refused the client certificate" if has_certificate else "requires a client certificate"


def _unusable_tls_setting(transfer: Transfer) -> str | None:
    """Names the webhook's TLS setting that passed our checks but that OpenSSL rejected."""
    tls, code = transfer.tls, transfer.error_code
    if tls is None or (transfer.route.proxied and not transfer.proxy_status):
        return None
    if tls.ca and code == pycurl.E_SSL_CACERT_BADFILE:
        return "the webhook's CA certificate (ca)"
    if tls.client_certificate and code in (
        pycurl.E_SSL_CERTPROBLEM,
        pycurl.E_BAD_FUNCTION_ARGUMENT,
    ):
        return "the webhook's client certificate or key"
    return None


def _openssl_reason(transfer: Transfer) -> str:
    return found[1] if (found := _OPENSSL_REASON.search(transfer.error_text)) else ""


def _describe_broken_connection(transfer: Transfer, host: str, peer: str) -> str:
    """Describes a failed handshake or a connection that was closed.

    In TLS 1.3, a server rejects a client certificate only after the request has been sent.
    """
    in_handshake = transfer.error_code == pycurl.E_SSL_CONNECT_ERROR
    reason, tls = _openssl_reason(transfer), transfer.tls
    refused, has_certificate = in_handshake or "alert" in reason, tls and tls.client_certificate
    if _CERTIFICATE_ALERT.search(reason) or (refused and transfer.certificate_requested):
        why = (
            f" ({reason.partition('alert ')[2]})" if has_certificate and "alert " in reason else ""
        )
        return f"TLS error: {host} {_client_certificate_clause(tls)}{why}."
    if in_handshake:
        return f"TLS error: the handshake with {host} failed" + (f" ({reason})." if reason else ".")
    if reason and "unexpected eof" not in reason:  # an unexpected EOF is an ordinary close
        return f"TLS error: the connection to {host} broke ({reason})."
    closed = f"The connection was closed before the {peer} responded."
    # The cause is uncertain. Some servers reject a certificate without a TLS alert, but others ask
    # for a certificate that they do not need.
    if transfer.certificate_requested and has_certificate:
        return f"{closed} It may have refused the client certificate."
    if transfer.certificate_requested:
        return f"{closed} It had asked for a client certificate."
    return closed


def _proxy_fault(transfer: Transfer) -> str | None:
    if transfer.proxy_status == PROXY_AUTHENTICATION_REQUIRED:
        return "the egress proxy rejected the credentials"
    if transfer.proxy_status or transfer.requests_begun:
        return None
    # If the proxy accepted the connection and stays silent, it is waiting for the endpoint.
    if ran_out_of_time(transfer) and transfer.connected:
        return None
    return f"the egress proxy is unreachable: {transfer.error_text or 'timed out'}"
