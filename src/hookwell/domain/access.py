"""Defines `Caller`, which says who makes a request, and the checks of what a caller may do."""

import hashlib
import secrets
from dataclasses import dataclass

from hookwell.domain.errors import Forbidden, NotFound
from hookwell.domain.names import SYSTEM_ACCOUNT
from hookwell.domain.records import Scope, Token

SYSTEM_ACTOR = "system"
STAFF_ACTOR = "staff:"  # followed by the name of staff who act in a customer's portal

# A caller's credential is KEY_CREDENTIAL, or one of the two prefixes followed by a stored hash.
KEY_CREDENTIAL = "admin key"
TOKEN_CREDENTIAL = "token:"
CONSOLE_CREDENTIAL = "console:"

# The scopes, besides `admin`, that may read an account. `account` may read only its own.
MANAGERS: tuple[Scope, ...] = ("application", "support", "account")
PUBLISHERS: tuple[Scope, ...] = ("application", "publish")
# The scopes that may sign in to the console.
STAFF: tuple[Scope, ...] = ("admin", "support")


@dataclass(frozen=True, slots=True)
class Caller:
    scope: Scope
    actor: str  # the caller's name in a webhook's history
    account: str | None = None
    read_only: bool = False
    credential: str = ""  # links and sign-ins that the caller opens end when this ends
    name: str | None = None  # the name of the caller's token
    staff: str | None = None  # the staff member's own actor, if staff opened this portal

    @classmethod
    def of_token(cls, token: Token, credential: str) -> "Caller":
        read_only = token.scope == "support"
        return cls(token.scope, token.actor, token.account, read_only, credential, token.name)

    @property
    def is_staff(self) -> bool:
        return self.scope in STAFF or self.staff is not None

    def require(self, *scopes: Scope) -> None:
        """Raises unless the caller has the scope `admin` or one of the given scopes."""
        if self.scope != "admin" and self.scope not in scopes:
            raise Forbidden(f"A token with the scope {self.scope} cannot do this.")

    def require_full_access(self) -> None:
        """Raises for a read-only caller. Call it before making a change or showing a secret."""
        if self.read_only:
            raise Forbidden("Your access is read-only.")

    def require_operator(self, what: str, field: str) -> None:
        """Raises unless the caller may set this webhook field, which customers may not."""
        if self.scope not in ("admin", "application"):
            raise Forbidden(f"Only an admin or the application can set a webhook's {what}.", field)

    def reaches(self, account: str) -> bool:
        """Returns whether the caller's token covers this account."""
        if self.scope == "application":
            return account != SYSTEM_ACCOUNT  # its events are about all accounts
        return self.scope != "account" or self.account == account

    def require_owner(self, account: str, noun: str) -> None:
        """Raises unless the caller manages the account. Another account's token gets `NotFound`."""
        self.require(*MANAGERS)
        if self.reaches(account):
            return
        if self.scope == "account":
            raise NotFound(noun)
        raise Forbidden(f"A token with the scope {self.scope} cannot use the account {account}.")

    def require_provider(self, account: str) -> None:
        """Allows only `admin` and `application`, for what an account may not do to itself."""
        self.require("application")
        self.require_owner(account, "account")


ADMIN = Caller("admin", "admin", credential=KEY_CREDENTIAL)
SYSTEM = Caller("admin", SYSTEM_ACTOR)


def support_actor(brand: str) -> str:
    """Returns the name that customers see for every member of staff."""
    return f"portal:{brand} support"


def new_token() -> str:
    return "hw_" + secrets.token_hex(24)


def hash_token(token: str) -> str:
    # A token is 192 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
