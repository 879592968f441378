"""Who is asking, and what they may do."""

import hashlib
import secrets
from dataclasses import dataclass

from hookwell.domain.errors import Forbidden, NotFound
from hookwell.domain.records import Scope

SYSTEM_ACTOR = "system"

# A caller's credential is the first of these, or one of the others followed by its stored hash.
KEY_CREDENTIAL = "admin key"
TOKEN_CREDENTIAL = "token:"
CONSOLE_CREDENTIAL = "console:"

# Besides `admin`, those who may look into an account. `account` is limited to its own.
MANAGERS: tuple[Scope, ...] = ("application", "support", "account")


@dataclass(frozen=True, slots=True)
class Caller:
    scope: Scope
    actor: str  # how a webhook's history names them
    account: str | None = None
    read_only: bool = False
    credential: str = ""  # links and sign-ins that they open end when this does
    name: str | None = None  # their token's

    def require(self, *scopes: Scope) -> None:
        """Admits `admin` and the given scopes."""
        if self.scope != "admin" and self.scope not in scopes:
            raise Forbidden(f"A token with the scope {self.scope} cannot do this.")

    def require_full_access(self) -> None:
        """Refuses a read-only sign-in. Call it before any change, and before showing a secret."""
        if self.read_only:
            raise Forbidden("This sign-in is read-only.")

    def require_owner(self, account: str, noun: str) -> None:
        """Admits whoever manages the account. To other accounts the thing does not exist."""
        self.require(*MANAGERS)
        if self.scope == "account" and self.account != account:
            raise NotFound(noun)


ADMIN = Caller("admin", "admin", credential=KEY_CREDENTIAL)


def new_token() -> str:
    return "hw_" + secrets.token_hex(24)


def hash_token(token: str) -> str:
    # A token is 192 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
