"""Whose portal a request may open."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import HttpRequest

from hookwell.django.configuration import account_hook
from hookwell.django.values import Name, as_text


@dataclass(frozen=True)
class PortalAccess:
    """What the PORTAL_ACCOUNT function returns when an account's id alone does not say enough."""

    account: Name
    read_only: bool = False
    actor: str | None = None
    """Who the webhooks' history and the audit log name. By default the user name."""


def accesses_of(request: HttpRequest) -> dict[str, PortalAccess]:
    """By account, in the order in which the application gave them."""
    given = account_hook()(request)
    accesses: dict[str, PortalAccess] = {}
    for one in given if isinstance(given, list | tuple | QuerySet) else [given]:
        access = one if isinstance(one, PortalAccess) else PortalAccess(one)
        # Either is how a model says that a user has no account.
        if access.account not in (None, ""):
            accesses.setdefault(as_text(access.account, "PORTAL_ACCOUNT's account"), access)
    return accesses
