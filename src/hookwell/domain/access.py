"""Who is asking, and what they may do."""

import hashlib
import secrets
from dataclasses import dataclass

from hookwell.domain.errors import Forbidden, NotFound
from hookwell.domain.names import SYSTEM_ACCOUNT
from hookwell.domain.records import Scope, Token

SYSTEM_ACTOR = "system"
STAFF_ACTOR = "staff:"  # and the name of someone who acts in a customer's portal

# A caller's credential is the first of these, or one of the others followed by its stored hash.
KEY_CREDENTIAL = "admin key"
TOKEN_CREDENTIAL = "token:"
CONSOLE_CREDENTIAL = "console:"

# Besides `admin`, those who may look into an account. `account` is limited to its own.
MANAGERS: tuple[Scope, ...] = ("application", "support", "account")
PUBLISHERS: tuple[Scope, ...] = ("application", "publish")
# Those who may sign in to the console.
STAFF: tuple[Scope, ...] = ("admin", "support")


@dataclass(frozen=True, slots=True)
class Caller:
    scope: Scope
    actor: str  # how a webhook's history names them
    account: str | None = None
    read_only: bool = False
    credential: str = ""  # links and sign-ins that they open end when this does
    name: str | None = None  # their token's
    staff: str | None = None  # in a portal that staff have opened, their own actor

    @classmethod
    def of_token(cls, token: Token, credential: str) -> "Caller":
        read_only = token.scope == "support"
        return cls(token.scope, token.actor, token.account, read_only, credential, token.name)

    @property
    def is_staff(self) -> bool:
        return self.scope in STAFF or self.staff is not None

    def require(self, *scopes: Scope) -> None:
        """Admits `admin` and the given scopes."""
        if self.scope != "admin" and self.scope not in scopes:
            raise Forbidden(f"A token with the scope {self.scope} cannot do this.")

    def require_full_access(self) -> None:
        """Refuses `support` and read-only sign-ins. Call it before any change or secret."""
        if self.read_only:
            raise Forbidden("Your access is read-only.")

    def require_operator(self, what: str, field: str) -> None:
        """For a field of a webhook that a customer may not set."""
        if self.scope not in ("admin", "application"):
            raise Forbidden(f"Only an admin or the application sets a webhook's {what}.", field)

    def reaches(self, account: str) -> bool:
        if self.scope == "application":
            return account != SYSTEM_ACCOUNT  # whose events are about all accounts
        return self.scope != "account" or self.account == account

    def require_owner(self, account: str, noun: str) -> None:
        """Admits whoever manages the account. To other accounts the thing does not exist."""
        self.require(*MANAGERS)
        if self.reaches(account):
            return
        if self.scope == "account":
            raise NotFound(noun)
        raise Forbidden(f"A token with the scope {self.scope} cannot use the account {account}.")

    def require_provider(self, account: str) -> None:
        """Admits `admin` and `application`, for what an account may not do to itself."""
        self.require("application")
        self.require_owner(account, "account")


ADMIN = Caller("admin", "admin", credential=KEY_CREDENTIAL)
SYSTEM = Caller("admin", SYSTEM_ACTOR)


def support_actor(brand: str) -> str:
    """How customers know any member of staff."""
    return f"portal:{brand} support"


def new_token() -> str:
    return "hw_" + secrets.token_hex(24)


def hash_token(token: str) -> str:
    # A token is 192 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
