"""The options of a webhook that are kept in its encrypted credentials."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from hookwell.domain.access import Caller
from hookwell.domain.errors import ErrorList, Invalid
from hookwell.domain.http import certificates, key_pairs, signing
from hookwell.domain.http.auth import token_url_of
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.http.signing import Secret
from hookwell.domain.http.urls import parse_url
from hookwell.domain.records import Webhook
from hookwell.domain.webhook.declaration import Option
from hookwell.domain.webhook.options import SECRET_OPTIONS
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import keys


@dataclass(frozen=True, repr=False)
class CarriedOver:
    """What a new webhook brings from the server that had it before."""

    older_secrets: Sequence[Secret] = ()  # newest first
    signing_key: str | None = None
    # Accepts what that server could have come to hold, though it would not save it anew: a host
    # without an address, an expired certificate, a short secret without a wire format, a template
    # that gives no JSON, and a placeholder in a URL or header.
    restore: bool = False

    def check_allowed(self, caller: Caller) -> None:
        if self.older_secrets:
            caller.require_operator("older secrets", "older_secrets")
        if self.signing_key is not None:
            caller.require_operator("signing key", "signing_key")
        if self.restore:
            caller.require_operator("restore flag", "restore")

    def added_to(self, credentials: Credentials, now: int) -> Credentials:
        if len(self.older_secrets) >= signing.MAX_SIGNING_SECRETS:
            most = signing.MAX_SIGNING_SECRETS - 1
            raise Invalid(f"At most {most} older secrets sign.", "older_secrets")
        try:
            for older in self.older_secrets:
                signing.check_secret(older.text, any_length=True)
        except Invalid as refusal:
            raise Invalid(refusal.message, "older_secrets") from None
        held = replace(credentials, secrets=[*credentials.secrets, *self.older_secrets]).as_of(now)
        if self.signing_key is None:
            return held
        if held.signing_key is None:
            raise Invalid("A signing key is only for the signature ed25519.", "signing_key")
        try:
            return replace(held, signing_key=key_pairs.read_signing_key(self.signing_key))
        except ValueError as error:
            raise Invalid(str(error), "signing_key") from None


def check_secret_option(
    context: Context, option: Option, filled: Any, restore: bool = False
) -> Any:
    """Returns the value to encrypt, given one in which no secret is left blank."""
    value = option.check(filled, context.settings.brand)
    if option.name == "tls" and value:
        return certificates.check_tls(value, None if restore else context.clock())
    return value


def for_history(option: Option, public_part: Any) -> Any:
    if option.name == "tls" and public_part:
        return certificates.summarize(public_part)
    return option.show(public_part)


def signing_with(credentials: Credentials, signature: str) -> Credentials:
    """With a new key pair, or with none."""
    key = key_pairs.new_signing_key() if signature == "ed25519" else None
    return replace(credentials, signing_key=key)


def seal(conn: Connection, context: Context, credentials: Credentials) -> dict[str, Any]:
    """Returns the columns that hold the encrypted credentials and their public parts."""
    keys.register(conn, context.vault)
    tls, signing_key = credentials.tls, credentials.signing_key
    return {
        "credentials": context.vault.seal(credentials),
        "public_key": key_pairs.public_key_of(signing_key) if signing_key else None,
        "tls_expires_at": certificates.first_expiry(tls).at if tls else None,
    } | {
        option.attribute: kind.public_part(getattr(credentials, option.name))
        for option, kind in SECRET_OPTIONS
    }


def require_secrets_again(webhook: Webhook, given: Mapping[str, Any]) -> None:
    """Otherwise whoever may edit a URL could have the write-only values sent to themselves."""
    refusals, moving = ErrorList(), secrets_moving(webhook, given)
    for option, kind in SECRET_OPTIONS:
        new = given.get(option.name, kind.with_blanks(getattr(webhook, option.attribute)))
        if option.name in moving and kind.has_blanks(new):
            message = (
                f"The {moving[option.name]} moves to another origin: "
                f"give {kind.noun} again, or drop them."
            )
            refusals.append(Invalid(message, option.name, kind.secret_member(new)))
    refusals.raise_any()


def secrets_moving(webhook: Webhook, given: Mapping[str, Any]) -> dict[str, str]:
    """The options whose stored secrets would go to another origin, and by which URL."""
    moving = {}
    for option, kind in SECRET_OPTIONS:
        keeps_all = kind.with_blanks(getattr(webhook, option.attribute))
        if not kind.has_blanks(keeps_all):
            continue
        if _leaves_the_origin(webhook.url, given.get("url")):
            moving[option.name] = "URL"
        elif _token_url_moves(webhook, given) and kind.serves_token_url(keeps_all):
            moving[option.name] = "token URL"
    return moving


def _token_url_moves(webhook: Webhook, given: Mapping[str, Any]) -> bool:
    """A first token URL is compared with the webhook's, as the client key went only there."""
    old = token_url_of(webhook.auth) or webhook.url
    return _leaves_the_origin(old, token_url_of(given.get("auth")))


def _leaves_the_origin(old: str, new: str | None) -> bool:
    if new is None:
        return False
    try:
        return parse_url(new.strip()).origin != parse_url(old).origin
    except Invalid:  # which the URL's own check has noted
        return False
