"""The form that adds or edits a webhook."""

import hashlib
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from starlette.responses import Response

from hookwell.actions import catalogue, webhooks
from hookwell.domain.errors import Conflict, Invalid, Refusal, Unavailable, quoted
from hookwell.domain.event.subscriptions import EVERYTHING
from hookwell.domain.numbers import is_decimal_number, is_whole_number
from hookwell.domain.records import Webhook
from hookwell.domain.webhook.options import DEFAULT_MAX_IN_FLIGHT
from hookwell.portal.page_request import PageRequest

Number = TypeVar("Number", int, float)

_TEXT_FIELDS = ("url", "description", "events", "max_in_flight", "rate_limit")
_PLAIN_FIELDS = (*_TEXT_FIELDS, "ordered")
_CORRECTABLE = (Invalid, Conflict, Unavailable)


@dataclass
class HeaderRow:
    name: str = ""
    value: str = ""
    saved: bool = False  # a saved value cannot be shown, so leaving it empty keeps it
    remove: bool = False


@dataclass
class Form:
    url: str = ""
    description: str = ""
    events: str = ""
    headers: list[HeaderRow] = field(default_factory=list)
    max_in_flight: str = ""
    rate_limit: str = ""
    ordered: bool = False
    shown: str = ""  # a digest of each field as the form first showed it

    @classmethod
    def of(cls, webhook: Webhook) -> Self:
        events = "" if tuple(webhook.events) == EVERYTHING else "\n".join(webhook.events)
        headers = [HeaderRow(name, saved=True) for name in webhook.header_names]
        rate = "" if webhook.rate_limit is None else str(webhook.rate_limit).removesuffix(".0")
        flow = (str(webhook.max_in_flight), rate, webhook.ordered)
        form = cls(webhook.url, webhook.description or "", events, headers, *flow)
        form.shown = " ".join(map(form._digest, _PLAIN_FIELDS))
        return form

    @classmethod
    def sent(cls, request: PageRequest) -> Self:
        def rows(prefix: str, saved: bool) -> list[HeaderRow]:
            names, values = (request.form.getlist(f"{prefix}_{part}") for part in ("name", "value"))
            return [
                HeaderRow(str(name).strip(), str(value), saved, saved and name in removed)
                for name, value in zip(names, values, strict=False)
                if name or value
            ]

        removed = request.form.getlist("remove")
        texts = {name: request.field(name) for name in _TEXT_FIELDS}
        ticked = map(str, request.form.getlist("event_type"))
        texts["events"] = "\n".join([*ticked, texts["events"]]).strip()
        headers = rows("saved", True) + rows("new", False)
        return cls(
            **texts,
            headers=headers,
            ordered=bool(request.field("ordered")),
            shown=request.field("shown"),
        )

    @property
    def patterns(self) -> list[str]:
        return self.events.replace(",", " ").split()

    def changes(self, webhook: Webhook) -> dict[str, Any]:
        """Only what the user changed, so that a form left open undoes nobody else's edit."""
        fields = self.fields()
        for name in _PLAIN_FIELDS:
            if self._digest(name) in self.shown.split():
                del fields[name]
        removed = {row.name for row in self.headers if row.remove}
        kept = dict.fromkeys(name for name in webhook.header_names if name not in removed)
        typed = {name: value for name, value in fields["headers"].items() if value is not None}
        return fields | {"headers": kept | typed}

    def _digest(self, name: str) -> str:
        value = sorted(self.patterns) if name == "events" else getattr(self, name)
        shown = str(value).replace("\r\n", "\n").strip()
        return hashlib.sha256(f"{name} {shown}".encode()).hexdigest()[:16]

    def fields(self) -> dict[str, Any]:
        headers: dict[str, str | None] = {}
        for row in self.headers:
            if row.remove:
                continue
            if row.name in headers:
                raise Invalid(f"The header {quoted(row.name)} is given twice.", "headers")
            headers[row.name] = None if row.saved and not row.value else row.value
        return {
            "url": self.url,
            "description": self.description or None,
            "events": self.patterns or list(EVERYTHING),
            "headers": headers,
            "max_in_flight": _number(
                int, self.max_in_flight or str(DEFAULT_MAX_IN_FLIGHT), "max_in_flight"
            ),
            "rate_limit": _number(float, self.rate_limit, "rate_limit")
            if self.rate_limit
            else None,
            "ordered": self.ordered,
        }


def _number(kind: type[Number], text: str, name: str) -> Number:
    is_valid = is_whole_number if kind is int else is_decimal_number
    if not is_valid(text, signs="-", most_digits=30):
        wanted = "whole number such as 8" if kind is int else "number such as 10 or 2.5"
        raise Invalid(f"{quoted(text)} is not a {wanted}.", name)
    return kind(text)


async def show_new(request: PageRequest) -> Response:
    request.caller.require_full_access()
    return await _render(request, None, Form())


async def create(request: PageRequest) -> Response:
    form, account = Form.sent(request), request.caller.account or ""
    try:
        created = await webhooks.create(request.context, request.caller, account, form.fields())
    except _CORRECTABLE as refusal:
        return await _render(request, None, form, refusal)
    return request.redirect(
        f"/portal/webhooks/{created.webhook.id}/secret", reveal=1, done="created"
    )


async def show_settings(request: PageRequest) -> Response:
    webhook = await webhooks.get(request.context, request.caller, request.id)
    return await _render(request, webhook, Form.of(webhook))


async def save(request: PageRequest) -> Response:
    form, webhook = (
        Form.sent(request),
        await webhooks.get(request.context, request.caller, request.id),
    )
    try:
        await webhooks.edit(request.context, request.caller, request.id, form.changes(webhook))
    except _CORRECTABLE as refusal:
        return await _render(request, webhook, form, refusal)
    return request.redirect(f"/portal/webhooks/{webhook.id}/settings", done="saved")


async def _render(
    request: PageRequest, webhook: Webhook | None, form: Form, refusal: Refusal | None = None
) -> Response:
    return request.render(
        "portal/settings.html" if webhook else "portal/new.html",
        refusal.status if refusal else 200,
        webhook=webhook,
        form=form,
        event_types=await catalogue.by_name(request.context, request.caller),
        errors={refusal.field: refusal.message} if refusal else {},
    )
