"""Chooses the tenant of each API or portal request, and starts the requests fairly.

A request's tenant is its account, even if it is sent with the admin key. Until the account is
known, the tenant is the credential that the request shows. Each resource that requests compete for
has a `FairSemaphore`:

- The event loop (capacity 1), from a request's start to its first `await`.
- The read connections (2 of 4), for one transaction and the encoding or rendering after it.
- The write connections (1 on SQLite, 2 of 4 on PostgreSQL), for one transaction.
- The processes that check large data against schemas (2), for one publish.

Health checks and publishes do not wait for the first three, and the group commit keeps publishes
fair. Only a publish with a large fan-out waits for a write connection as its account, before it
responds.
"""

import re
from collections.abc import Hashable

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from hookwell.actions.webhook import webhooks
from hookwell.api import reading
from hookwell.api.errors import error_response
from hookwell.domain.access import Caller
from hookwell.domain.bounded_cache import BoundedCache
from hookwell.domain.errors import NotFound, Unavailable
from hookwell.fair_semaphore import FairSemaphore
from hookwell.runtime.context import Context
from hookwell.runtime.uploads import header

_HEALTH_CHECKS = ("/healthz", "/livez")
_SUBJECT = re.compile(r"/v1/(?:accounts|webhooks)/[^/]*")
_MAX_REMEMBERED_WEBHOOKS = 10_000


class Admission:
    """Middleware that starts one request in each pass of the event loop.

    A burst of requests therefore cannot make one pass long. It also gives each request its own
    context, in `request.state.context`.
    """

    def __init__(self, context: Context, app: ASGIApp) -> None:
        self._context = context
        self._app = app
        self._event_loop = FairSemaphore(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] in _HEALTH_CHECKS:
            await self._app(scope, receive, send)
            return
        tenant = self._tenant(scope)
        try:
            # The semaphore is released at the request's first await after this block.
            async with self._event_loop.acquire(tenant):
                await self._context.database.give_way()
        except Unavailable as error:
            await error_response(error)(scope, receive, send)
            return
        Request(scope).state.context = self._context.for_tenant(tenant)
        await self._app(scope, receive, send)

    def _tenant(self, scope: Scope) -> Hashable:
        """Returns the tenant to use until the caller is known.

        The admin key serves many accounts, so its requests are told apart by the account or webhook
        in their path.
        """
        token = reading.bearer_token(header(scope, b"authorization"))
        subject = _SUBJECT.match(scope["path"])
        if subject and self._context.authenticator.is_admin_key(token):
            return ("admin", subject[0])
        # A header can be long and the semaphore remembers a tenant for a while, so use a hash.
        return hash(token or header(scope, b"cookie"))


class Attribution:
    """Finds the account that a request is charged to, even if staff or the application sent it."""

    def __init__(self) -> None:
        self._accounts = BoundedCache[str, str](_MAX_REMEMBERED_WEBHOOKS)  # by webhook id

    async def account_of(self, context: Context, request: Request, caller: Caller) -> str | None:
        if caller.scope not in ("admin", "application", "support"):
            return caller.account
        if webhook_id := request.path_params.get("webhook_id"):
            return await self._account_of_webhook(context, caller, webhook_id)
        return request.path_params.get("account")

    async def _account_of_webhook(
        self, context: Context, caller: Caller, webhook_id: str
    ) -> str | None:
        if (account := self._accounts.get(webhook_id)) is None:
            try:
                webhook = await webhooks.get(context, caller, webhook_id, even_deleted=True)
            except NotFound:  # the route reports this, unless it finds another error first
                return None
            account = webhook.account
            self._accounts.put(webhook_id, account)
        return account
