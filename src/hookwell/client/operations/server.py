"""The client's methods for accounts, tokens, the audit log, the outbox and the server's status."""

from collections.abc import Iterable

from typing_extensions import Unpack

from hookwell.client.calls import (
    Call,
    Listing,
    given,
    operation,
    read_body,
    read_data,
    read_nothing,
    route,
)
from hookwell.client.models import (
    About,
    Account,
    AccountFields,
    AuditEntry,
    CreatedToken,
    Health,
    Id,
    NewAccount,
    PortalLink,
    RejectedRow,
    Scope,
    Status,
    Time,
    Token,
)


class ServerOperations:
    @operation
    def put_account(self, account: Id, **fields: Unpack[AccountFields]) -> Call[Account]:
        """Creates or updates an account. Omitted fields keep their values."""
        return Call("PUT", route("/accounts/{}", account), read_data(Account), fields)

    @operation
    def put_accounts(
        self, accounts: Iterable[NewAccount], *, dry_run: bool = False
    ) -> Call[list[Account]]:
        """Creates or updates up to 100 accounts. Either all of them are saved, or none is."""
        body = given(accounts=list(accounts), dry_run=dry_run or None)
        return Call("POST", route("/accounts/batch"), read_data(list[Account]), body)

    @operation
    def get_account(self, account: Id) -> Call[Account]:
        return Call("GET", route("/accounts/{}", account), read_data(Account))

    @operation
    def list_accounts(self, *, limit: int | None = None) -> Listing[Account]:
        return Listing(route("/accounts"), Account, limit=limit)

    @operation
    def delete_account(self, account: Id) -> Call[None]:
        """Erases an account with its webhooks, events, deliveries and tokens."""
        return Call("DELETE", route("/accounts/{}", account), read_nothing)

    @operation
    def create_portal_link(
        self,
        account: Id,
        *,
        read_only: bool = False,
        actor: str | None = None,
        webhook: Id | None = None,
    ) -> Call[PortalLink]:
        """Returns a link that signs a customer in to the portal. It expires in 15 minutes."""
        body = given(read_only=read_only, actor=actor, webhook=webhook)
        return Call(
            "POST", route("/accounts/{}/portal-links", account), read_data(PortalLink), body
        )

    @operation
    def end_portal_sessions(self, account: Id) -> Call[None]:
        """Revokes all of an account's portal links, and signs out its users."""
        return Call("DELETE", route("/accounts/{}/portal-sessions", account), read_nothing)

    @operation
    def create_token(
        self,
        scope: Scope,
        *,
        account: Id | None = None,
        name: str | None = None,
        expires_in: str | None = None,
    ) -> Call[CreatedToken]:
        """Creates an API token. `expires_in` is a duration, such as "90d"."""
        body = given(scope=scope, account=account, name=name, expires_in=expires_in)
        return Call("POST", route("/tokens"), read_data(CreatedToken), body, idempotent=False)

    @operation
    def list_tokens(self, *, limit: int | None = None) -> Listing[Token]:
        return Listing(route("/tokens"), Token, limit=limit)

    @operation
    def delete_token(self, token_id: Id) -> Call[None]:
        return Call("DELETE", route("/tokens/{}", token_id), read_nothing)

    @operation
    def list_audit(
        self,
        *,
        actor: str | None = None,
        account: Id | None = None,
        action: str | None = None,
        target: str | None = None,
        since: Time | None = None,
        until: Time | None = None,
        limit: int | None = None,
    ) -> Listing[AuditEntry]:
        """Iterates over the audit log, newest first.

        `actor` can also be a token's name, and `action` can be a prefix such as "webhook.*".
        """
        query = given(
            actor=actor, account=account, action=action, target=target, since=since, until=until
        )
        return Listing(route("/audit"), AuditEntry, query, limit)

    @operation
    def list_rejected_rows(self, *, limit: int | None = None) -> Listing[RejectedRow]:
        """Iterates over the outbox rows that could not be published."""
        return Listing(route("/outbox/rejected"), RejectedRow, limit=limit)

    @operation
    def retry_rejected_row(self, seq: int) -> Call[None]:
        return Call("POST", route("/outbox/rejected/{}/retry", seq), read_nothing, idempotent=False)

    @operation
    def discard_rejected_row(self, seq: int) -> Call[None]:
        return Call("DELETE", route("/outbox/rejected/{}", seq), read_nothing)

    @operation
    def about(self) -> Call[About]:
        """Returns the server's brand and version, and the scope of this client's key."""
        return Call("GET", route("/about"), read_data(About))

    @operation
    def status(self) -> Call[Status]:
        """Returns the server's backlog, delays and problems."""
        return Call("GET", route("/status"), read_data(Status))

    @operation
    def metrics(self) -> Call[str]:
        """Returns the server's metrics in the Prometheus text format."""
        return Call("GET", "/metrics", bytes.decode)

    @operation
    def health(self) -> Call[Health]:
        """Returns the health checks. A failing check is part of the result, and raises no error."""
        return Call("GET", "/healthz", read_body(Health), accepted_error_status=503)

    @operation
    def liveness(self) -> Call[Health]:
        """Returns the same checks as `health`, except those that need the database."""
        return Call("GET", "/livez", read_body(Health), accepted_error_status=503)
