"""The console's Tokens page and Audit page."""

from collections.abc import Sequence
from typing import cast, get_args

from starlette.responses import Response

from hookwell.actions.access import audit_log, tokens
from hookwell.domain import audit
from hookwell.domain.errors import ErrorList, Invalid, RequestError
from hookwell.domain.records import AuditEntry, Page, Scope
from hookwell.portal.request.page_request import Done, PageRequest
from hookwell.portal.request.time_fields import read_time_span

_PATH = "/console/tokens"


async def list_tokens(request: PageRequest, errors: Sequence[RequestError] = ()) -> Response:
    page = await tokens.list_all(request.context, request.caller, request.paging)
    usable = {one.id: not one.has_expired(request.context.clock()) for one in page.items}
    return request.render("console/tokens.html", errors=errors, facts=usable, page=page)


async def create(request: PageRequest) -> Response | Done:
    request.caller.require()
    scope = request.field("scope")
    account, name, life = (request.field(one) or None for one in ("account", "name", "expires_in"))
    errors = ErrorList()
    with errors.collect():
        if scope not in get_args(Scope):
            raise Invalid("Choose a scope.", "scope")
        created, token = await tokens.create(
            request.context,
            request.caller,
            cast(Scope, scope),
            account,
            name,
            life,
            account_must_exist=True,
        )
        return request.succeeded(_PATH, "token_created", token=token, token_id=created.id)
    return await list_tokens(request, errors)


async def confirm_revocation(request: PageRequest) -> Response:
    token = await tokens.get(request.context, request.caller, request.id)
    return request.render("console/revoke_token.html", token=token)


async def revoke(request: PageRequest) -> Done:
    await tokens.revoke(request.context, request.caller, request.id)
    return request.succeeded(_PATH, "revoked")


_FILTERS = ("actor", "account", "action", "target")


async def list_entries(request: PageRequest) -> Response:
    request.caller.require()
    page, errors = Page[AuditEntry]([], None), ErrorList()
    filters = {name: request.query(name) or None for name in _FILTERS}
    since, until = read_time_span(request, errors)
    if not errors:
        with errors.collect():
            page = await audit_log.list_all(
                request.context,
                request.caller,
                request.paging,
                since=since,
                until=until,
                **filters,
            )
    filtered = bool(errors) or any((*filters.values(), since, until))
    return request.render(
        "console/audit.html",
        errors=errors,
        page=page,
        since=since,
        until=until,
        filtered=filtered,
        headline=audit.headline,
        details_of=audit.facts,
    )
