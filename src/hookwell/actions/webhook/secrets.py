"""Handles the options of a webhook that are stored in its encrypted credentials."""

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
    """What an imported webhook brings from the server that had it before."""

    older_secrets: Sequence[Secret] = ()  # newest first
    signing_key: str | None = None
    # Skips the checks that an existing webhook may fail. It accepts a host that does not resolve,
    # an expired certificate, a short secret without a wire format, a template that does not produce
    # JSON, and a placeholder in a URL or header.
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
            raise Invalid(f"A webhook can have at most {most} older secrets.", "older_secrets")
        try:
            for older in self.older_secrets:
                signing.check_secret(older.text, any_length=True)
        except Invalid as error:
            raise Invalid(error.message, "older_secrets") from None
        merged = replace(credentials, secrets=[*credentials.secrets, *self.older_secrets]).as_of(
            now
        )
        if self.signing_key is None:
            return merged
        if merged.signing_key is None:
            raise Invalid("A signing key is only for the signature ed25519.", "signing_key")
        try:
            return replace(merged, signing_key=key_pairs.read_signing_key(self.signing_key))
        except ValueError as error:
            raise Invalid(str(error), "signing_key") from None


def check_secret_option(
    context: Context, option: Option, filled: Any, restore: bool = False
) -> Any:
    """Checks an option whose blank secrets are filled in. Returns the value to encrypt."""
    value = option.check(filled, context.settings.brand)
    if option.name == "tls" and value:
        return certificates.check_tls(value, None if restore else context.clock())
    return value


def for_history(option: Option, public_part: Any) -> Any:
    if option.name == "tls" and public_part:
        return certificates.summarize(public_part)
    return option.show(public_part)


def signing_with(credentials: Credentials, signature: str) -> Credentials:
    """Returns the credentials with a new key pair for ed25519, and otherwise with none."""
    key = key_pairs.new_signing_key() if signature == "ed25519" else None
    return replace(credentials, signing_key=key)


def seal(conn: Connection, context: Context, credentials: Credentials) -> dict[str, Any]:
    """Returns `sealed_columns`, and records that the database needs their encryption key."""
    keys.register(conn, context.vault)
    return sealed_columns(context, credentials)


def sealed_columns(context: Context, credentials: Credentials) -> dict[str, Any]:
    """Returns the column values for the encrypted credentials and their public parts."""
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
    """Requires the stored secrets to be given again when a URL moves to another origin.

    Otherwise anyone who may edit the URL could have the write-only values sent to their own server.
    """
    errors, moving = ErrorList(), secrets_moving(webhook, given)
    for option, kind in SECRET_OPTIONS:
        new = given.get(option.name, kind.with_blanks(getattr(webhook, option.attribute)))
        if option.name in moving and kind.has_blanks(new):
            message = (
                f"The {moving[option.name]} moves to another origin: "
                f"give {kind.noun} again, or drop them."
            )
            errors.append(Invalid(message, option.name, kind.secret_member(new)))
    errors.raise_any()


def secrets_moving(webhook: Webhook, given: Mapping[str, Any]) -> dict[str, str]:
    """Returns the options whose stored secrets would go to another origin, each with its URL's
    name.
    """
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
    """Returns whether the token URL gets a new origin.

    A first token URL is compared with the webhook's URL, the only place where the client key has
    been used.
    """
    old = token_url_of(webhook.auth) or webhook.url
    return _leaves_the_origin(old, token_url_of(given.get("auth")))


def _leaves_the_origin(old: str, new: str | None) -> bool:
    if new is None:
        return False
    try:
        return parse_url(new.strip()).origin != parse_url(old).origin
    except Invalid:  # the URL's own check reports this
        return False
