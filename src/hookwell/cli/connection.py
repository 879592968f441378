"""Decides which server a command connects to, and which key it uses."""

import os
from pathlib import Path

import httpx

from hookwell.client.clients import Client
from hookwell.client.tls import ssl_context_for
from hookwell.domain.errors import CannotStart
from hookwell.variables import read_variable, variable_in_use

_RETRIES = 2  # Few retries, because a person is waiting for the command.


def connect(config: Path | None) -> Client:
    """Returns a client for HOOKWELL_URL and HOOKWELL_API_KEY, or else for the local server."""
    try:
        url, key = read_variable("HOOKWELL_URL").rstrip("/"), read_variable("HOOKWELL_API_KEY")
        if url and key:
            return Client(url, key, retries=_RETRIES, ca_file=_ca_file(url, config))
        return _local(url, key, config)
    except ValueError as error:
        raise CannotStart(str(error)) from None


def _ca_file(url: str, config: Path | None) -> str | None:
    """Reads only `ca_file` from the settings file, so its other settings need not be valid."""
    if url.startswith("http://") or variable_in_use("HOOKWELL_CA_FILE"):
        return None
    from hookwell.settings import DEFAULT_FILE, read_file

    values = read_file(config or DEFAULT_FILE) if config or DEFAULT_FILE.exists() else {}
    return str(values.get("ca_file", ""))


def _local(url: str, key: str, config: Path | None) -> Client:
    """Returns a client for the server that this machine's settings describe."""
    from hookwell.settings import ADMIN_KEY_FILE, load_settings

    settings = load_settings(os.environ, config)
    if url and url != settings.local_url:
        raise CannotStart(
            "HOOKWELL_URL is set, so you must set HOOKWELL_API_KEY too. "
            f"This machine's admin key is only sent to {settings.local_url}."
        )
    key = key or settings.admin_key or _stored_key(settings.data_dir / ADMIN_KEY_FILE)
    direct = httpx.Client(trust_env=False, verify=ssl_context_for(settings.local_url))
    return Client(settings.local_url, key, retries=_RETRIES, http=direct)


def _stored_key(file: Path) -> str:
    try:
        return next(iter(file.read_text(encoding="utf-8-sig").split()), "")
    except OSError as error:
        raise CannotStart(
            f"Cannot read the admin key in {file}: {error.strerror}. "
            "Run this command in the server's working directory, or set HOOKWELL_DATA_DIR. For a "
            "remote server, set HOOKWELL_URL and HOOKWELL_API_KEY."
        ) from None
