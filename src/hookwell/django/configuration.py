"""Reads the `HOOKWELL` setting, including the function that decides who may open the portal."""

import inspect
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.module_loading import import_string
from django.views.decorators.debug import sensitive_variables

from hookwell.client.clients import Client
from hookwell.django.values import Name, as_text
from hookwell.variables import variable_in_use

_KEYS: dict[str, tuple[str, Callable[[object], bool]]] = {
    "URL": ("a string", lambda value: isinstance(value, str)),
    "API_KEY": ("a string", lambda value: isinstance(value, str)),
    "CA_FILE": ("a path", lambda value: isinstance(value, str | os.PathLike)),
    "PORTAL_ACCOUNT": (
        "a function or its dotted path",
        lambda value: isinstance(value, str) or callable(value),
    ),
    "PORTAL_TIMEOUT": (
        "a number of seconds above 0",
        lambda value: isinstance(value, int | float) and value > 0,
    ),
}
_PORTAL_TIMEOUT = 5


class MissingKey(ImproperlyConfigured):
    """Neither the settings nor the environment provides an API key."""


@sensitive_variables()
def hookwell_settings() -> dict[str, Any]:
    """Returns the validated `HOOKWELL` setting, without the keys whose value is None or "".

    Those values count as unset, because `os.environ.get` returns them for a missing variable.
    """
    given = getattr(settings, "HOOKWELL", {})
    if not isinstance(given, Mapping):
        raise ImproperlyConfigured(f"HOOKWELL must be a dict. Its keys can be {', '.join(_KEYS)}.")
    if unknown := [key for key in given if key not in _KEYS]:
        raise ImproperlyConfigured(f"HOOKWELL has no key {unknown[0]!r}. Use {', '.join(_KEYS)}.")
    values = {key: value for key, value in given.items() if value not in (None, "")}
    for key, value in values.items():
        expected, fits = _KEYS[key]
        if not fits(value):
            raise ImproperlyConfigured(f'HOOKWELL["{key}"] must be {expected}.')
    return values


@sensitive_variables()
def make_client(**options: Any) -> Client:
    """Returns a new client for the server in the settings. Accepts the options of `Client`."""
    values = hookwell_settings()
    defaults = {"url": "URL", "key": "API_KEY", "ca_file": "CA_FILE"}
    options = {option: values.get(name) for option, name in defaults.items()} | options
    key = options["key"]
    if not (variable_in_use("HOOKWELL_API_KEY") if key is None else key.strip()):
        raise MissingKey(
            'No API key is set for Hookwell. Set HOOKWELL["API_KEY"], or the variable '
            "HOOKWELL_API_KEY, to a token with the application scope."
        )
    try:
        return Client(**options)
    except ValueError as error:
        raise ImproperlyConfigured(f"The settings for Hookwell are invalid. {error}") from None


def portal_timeout() -> float:
    return float(hookwell_settings().get("PORTAL_TIMEOUT", _PORTAL_TIMEOUT))


def account_hook() -> Callable[[HttpRequest], Any]:
    """Returns the PORTAL_ACCOUNT function, after checking that it can be called with a request."""
    given = hookwell_settings().get("PORTAL_ACCOUNT")
    if given is None:
        raise ImproperlyConfigured(
            'Set HOOKWELL["PORTAL_ACCOUNT"] to a function that returns the account of a request.'
        )
    try:
        hook: Callable[[HttpRequest], Any] = (
            import_string(given) if isinstance(given, str) else given
        )
    except ImportError as error:
        raise ImproperlyConfigured(f'Cannot import HOOKWELL["PORTAL_ACCOUNT"]: {error}') from error
    try:
        inspect.signature(hook).bind("request")
        fits = not inspect.iscoroutinefunction(hook)
    except TypeError:
        fits = False
    if not fits:
        raise ImproperlyConfigured(
            'HOOKWELL["PORTAL_ACCOUNT"] must be a synchronous function that takes the request.'
        )
    return hook


@dataclass(frozen=True)
class PortalAccess:
    """Access to one account's portal.

    Return this from the PORTAL_ACCOUNT function, instead of an account id, to make the access
    read-only or to name the actor.
    """

    account: Name
    read_only: bool = False
    actor: str | None = None
    """The name shown in the webhook history and the audit log. It defaults to the username."""


def portal_accesses(request: HttpRequest) -> dict[str, PortalAccess]:
    """Returns the user's accesses by account id, in the order that PORTAL_ACCOUNT gave them."""
    given = account_hook()(request)
    accesses: dict[str, PortalAccess] = {}
    for one in given if isinstance(given, list | tuple | QuerySet) else [given]:
        access = one if isinstance(one, PortalAccess) else PortalAccess(one)
        # A model field may use either value to say that the user has no account.
        if access.account not in (None, ""):
            accesses.setdefault(as_text(access.account, "PORTAL_ACCOUNT's account"), access)
    return accesses
