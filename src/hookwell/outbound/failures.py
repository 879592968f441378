"""Why a transfer got no answer: whose fault it is, and what to tell the customer."""

import errno
import os
import re
from http.client import PROXY_AUTHENTICATION_REQUIRED

import pycurl

from hookwell.domain.http.orders import Stage
from hookwell.domain.http.urls import Endpoint
from hookwell.outbound.multi import MULTI_FAILED
from hookwell.outbound.transfer import Transfer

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
    pycurl.E_COULDNT_RESOLVE_HOST,  # libcurl is handed the addresses, and must never look
    pycurl.E_COULDNT_RESOLVE_PROXY,
    pycurl.E_FAILED_INIT,
    pycurl.E_OUT_OF_MEMORY,
    pycurl.E_SSL_CACERT_BADFILE,
}
_CERTIFICATE_FAULTS = {
    "has expired": "has expired",
    "not yet valid": "is not valid yet",
    "self-signed": "is self-signed",
    "subject name": "is for another host name",
    "local issuer": "is from an unknown authority, or its intermediate certificate is missing",
}
_CLOSED_CODES = (pycurl.E_GOT_NOTHING, pycurl.E_RECV_ERROR, pycurl.E_SEND_ERROR)
_OPENSSL_REASON = re.compile(r"SSL routines:[^:]*:([^,]+)")
# Hookwell shows no certificate, so an alert about one means that it was missed.
_CERTIFICATE_ALERT = re.compile(r"alert (certificate required|bad certificate)$")


def own_fault(transfer: Transfer) -> str | None:
    """The reason, if the failure was on Hookwell's side."""
    if transfer.socket_error and transfer.socket_error.errno in _EXHAUSTED:
        return f"no free sockets: {transfer.socket_error.strerror}"
    # With IPv6 among the addresses, this also means that the machine has no IPv6.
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


def stopped_at(transfer: Transfer) -> Stage | None:
    """Says "connection" if nothing came from the endpoint, so our network may be the cause."""
    if transfer.requests_begun:
        return None
    unreachable = (
        transfer.error_code == pycurl.E_COULDNT_CONNECT and transfer.os_error in _UNREACHABLE
    )
    blocked = unreachable or ran_out_of_time(transfer) or transfer.proxy_status >= 500
    return "connection" if blocked else None


def progress(transfer: Transfer) -> tuple[bool, ...]:
    """Orders the failures of a host's addresses: the one that got furthest tells the most."""
    return (
        transfer.requests_begun > 0,
        transfer.certificate_requested,
        transfer.error_code == pycurl.E_PEER_FAILED_VERIFICATION,
        200 <= transfer.proxy_status < 300,
        own_fault(transfer) is not None,  # that address might have worked
        transfer.timed_out,
        ran_out_of_time(transfer),  # a proxy refuses at once a family that it has no route for
    )


def describe(transfer: Transfer, endpoint: Endpoint, timeout: str) -> str:
    """libcurl's own texts would name the alias and the proxy, so few are passed on."""
    code, host = transfer.error_code, endpoint.host
    if ran_out_of_time(transfer):
        if transfer.requests_begun:
            return f"Timed out: the endpoint did not answer within {timeout}."
        # One of several addresses has only a share of the time.
        within = f" within {timeout}" if transfer.timed_out else ""
        return f"Timed out: no connection to {host}{within}."
    if transfer.proxy_status >= 300:
        return f"Could not connect to {host}: the egress proxy answered {transfer.proxy_status}."
    if code == pycurl.E_COULDNT_CONNECT:
        reason = os.strerror(transfer.os_error) if transfer.os_error else "No usable address"
        return f"Could not connect to {host} on port {endpoint.port}: {reason}."
    if code == pycurl.E_PEER_FAILED_VERIFICATION:
        faults = (fault for cue, fault in _CERTIFICATE_FAULTS.items() if cue in transfer.error_text)
        return f"TLS error: the certificate of {host} {next(faults, 'could not be verified')}."
    if code == pycurl.E_SSL_CONNECT_ERROR or code in _CLOSED_CODES:
        return _describe_break(transfer, host)
    return "The endpoint's answer was not valid HTTP."


def ran_out_of_time(transfer: Transfer) -> bool:
    return transfer.timed_out or transfer.error_code == pycurl.E_OPERATION_TIMEDOUT


def _describe_break(transfer: Transfer, host: str) -> str:
    """In TLS 1.3 the endpoint objects to a handshake only after the request has gone out."""
    in_handshake = transfer.error_code == pycurl.E_SSL_CONNECT_ERROR
    reason = found[1] if (found := _OPENSSL_REASON.search(transfer.error_text)) else ""
    refused = in_handshake or "alert" in reason
    if _CERTIFICATE_ALERT.search(reason) or (refused and transfer.certificate_requested):
        return f"TLS error: {host} demands a client certificate."
    if in_handshake:
        return f"TLS error: the handshake with {host} failed" + (f" ({reason})." if reason else ".")
    if reason and "unexpected eof" not in reason:  # which is a plain hanging up
        return f"TLS error: the connection to {host} broke ({reason})."
    closed = "The connection was closed before the endpoint answered."
    # Some servers send no alert, but others ask for a certificate without needing one.
    if transfer.certificate_requested:
        return f"{closed} It had asked for a client certificate."
    return closed


def _proxy_fault(transfer: Transfer) -> str | None:
    if transfer.proxy_status == PROXY_AUTHENTICATION_REQUIRED:
        return "the egress proxy refused the credentials"
    if transfer.proxy_status or transfer.requests_begun:
        return None
    # A proxy that was asked for a tunnel and stays silent is waiting for the endpoint.
    if ran_out_of_time(transfer) and transfer.connected:
        return None
    return f"the egress proxy is unreachable: {transfer.error_text or 'timed out'}"
