"""The table of all pages of the portal and the console."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from starlette.responses import Response

from hookwell.portal.common import event_pages, hold_pages, sign_in_pages
from hookwell.portal.console import access_pages, bulk_pages, outbox_pages, overview_pages
from hookwell.portal.customer import (
    delivery_pages,
    recovery_pages,
    send_test_pages,
    settings_pages,
    webhook_pages,
)
from hookwell.portal.forms import previews
from hookwell.portal.request.form_data import FORM_LIMIT, WEBHOOK_FORM_LIMIT
from hookwell.portal.request.page_request import Done, PageRequest
from hookwell.runtime.uploads import BodyLimit

# A POST handler returns `Done` if it made a change, and a response only if it changed nothing.
Handler = Callable[[PageRequest], Awaitable[Response | Done]]


@dataclass(frozen=True)
class PageRoute:
    method: str
    path: str
    respond: Handler
    public: bool = False  # needs no sign-in
    repeatable: bool = False  # the form is safe to run twice, so duplicates are not detected
    on_refresh: Handler | None = None  # a cheaper handler that renders only the live regions
    limit: BodyLimit = FORM_LIMIT


async def _layout_only(request: PageRequest) -> Response:
    """Renders only the layout, to refresh a page that has no live regions of its own."""
    return request.render("base.html")


_WEBHOOK = "/portal/webhooks/{id}"
_HEADING = webhook_pages.show_heading
PAGES = [
    PageRoute("GET", "/portal/enter", sign_in_pages.follow_link, public=True),
    PageRoute("GET", "/portal/arrive", sign_in_pages.arrive),
    PageRoute("POST", "/portal/sign-out", sign_in_pages.leave_portal, repeatable=True),
    PageRoute("GET", "/portal", webhook_pages.list_webhooks),
    PageRoute("GET", "/portal/webhooks/new", settings_pages.show_new, on_refresh=_layout_only),
    PageRoute("POST", "/portal/webhooks/new", settings_pages.create, limit=WEBHOOK_FORM_LIMIT),
    PageRoute(
        "POST", "/portal/preview", previews.show_live, repeatable=True, limit=WEBHOOK_FORM_LIMIT
    ),
    PageRoute("GET", _WEBHOOK, delivery_pages.show_log),
    PageRoute("GET", f"{_WEBHOOK}/test", send_test_pages.show_choice, on_refresh=_HEADING),
    PageRoute("POST", f"{_WEBHOOK}/test", send_test_pages.send),
    PageRoute("GET", f"{_WEBHOOK}/settings", settings_pages.show_settings, on_refresh=_HEADING),
    PageRoute("POST", f"{_WEBHOOK}/settings", settings_pages.save, limit=WEBHOOK_FORM_LIMIT),
    PageRoute("GET", f"{_WEBHOOK}/secret", webhook_pages.show_secret),
    PageRoute(
        "GET", f"{_WEBHOOK}/secret/rotate", webhook_pages.confirm_rotation, on_refresh=_layout_only
    ),
    PageRoute("POST", f"{_WEBHOOK}/secret/rotate", webhook_pages.rotate),
    PageRoute("GET", f"{_WEBHOOK}/history", webhook_pages.show_history),
    PageRoute("GET", f"{_WEBHOOK}/recover", recovery_pages.show_estimate, on_refresh=_HEADING),
    PageRoute("POST", f"{_WEBHOOK}/recover", recovery_pages.recover),
    PageRoute("POST", f"{_WEBHOOK}/retry", recovery_pages.retry_all),
    PageRoute("GET", f"{_WEBHOOK}/hold", hold_pages.show_window_form, on_refresh=_layout_only),
    PageRoute("POST", f"{_WEBHOOK}/hold", hold_pages.schedule_window),
    PageRoute("POST", "/portal/holds/{id}/end", hold_pages.end_window),
    PageRoute("GET", f"{_WEBHOOK}/pause", webhook_pages.confirm_pause),
    PageRoute("POST", f"{_WEBHOOK}/pause", webhook_pages.pause),
    PageRoute("POST", f"{_WEBHOOK}/resume", webhook_pages.resume),
    PageRoute("GET", f"{_WEBHOOK}/delete", webhook_pages.confirm_deletion),
    PageRoute("POST", f"{_WEBHOOK}/delete", webhook_pages.delete),
    PageRoute("GET", "/portal/event", event_pages.show_event),
    PageRoute("GET", "/portal/event.json", event_pages.download_data),
    PageRoute("GET", "/portal/event-types", event_pages.list_types, on_refresh=_layout_only),
    PageRoute("GET", "/portal/event-type", event_pages.show_type, on_refresh=_layout_only),
    PageRoute("GET", "/portal/event-types.json", event_pages.export_types),
    PageRoute("GET", "/portal/deliveries/{id}", delivery_pages.show_delivery),
    PageRoute("GET", "/portal/deliveries/{id}/body.json", delivery_pages.download_body),
    PageRoute("POST", "/portal/deliveries/{id}/resend", delivery_pages.resend),
    PageRoute("POST", "/portal/deliveries/{id}/retry", delivery_pages.retry),
    PageRoute(
        "POST", "/console/sign-in", sign_in_pages.enter_console, public=True, repeatable=True
    ),
    PageRoute("POST", "/console/sign-out", sign_in_pages.leave_console, repeatable=True),
    PageRoute("GET", "/console", overview_pages.show_overview),
    PageRoute("GET", "/console/webhooks", overview_pages.list_troubled),
    PageRoute("GET", "/console/accounts", overview_pages.list_accounts, on_refresh=_layout_only),
    PageRoute("POST", "/console/open", overview_pages.open_portal, repeatable=True),
    PageRoute("GET", "/console/events", event_pages.search_events, on_refresh=_layout_only),
    PageRoute("GET", "/console/outbox", outbox_pages.list_rejections),
    PageRoute("POST", "/console/outbox/{id}/retry", outbox_pages.retry),
    PageRoute("GET", "/console/outbox/{id}/discard", outbox_pages.confirm_discard),
    PageRoute("POST", "/console/outbox/{id}/discard", outbox_pages.discard),
    PageRoute("GET", "/console/holds", hold_pages.list_holds),
    PageRoute("POST", "/console/holds", hold_pages.place),
    PageRoute("GET", "/console/holds/{id}/lift", hold_pages.confirm_lift, on_refresh=_layout_only),
    PageRoute("POST", "/console/holds/{id}/lift", hold_pages.lift),
    PageRoute("GET", "/console/bulk", bulk_pages.show_form),
    PageRoute("GET", "/console/bulk/cancel", bulk_pages.confirm, on_refresh=_layout_only),
    PageRoute("POST", "/console/bulk/cancel", bulk_pages.start),
    PageRoute("GET", "/console/bulk/cancel/{id}", bulk_pages.show_progress),
    PageRoute("GET", "/console/bulk/recover", bulk_pages.confirm, on_refresh=_layout_only),
    PageRoute("POST", "/console/bulk/recover", bulk_pages.start),
    PageRoute("GET", "/console/bulk/recover/{id}", bulk_pages.show_progress),
    PageRoute("GET", "/console/tokens", access_pages.list_tokens),
    PageRoute("POST", "/console/tokens", access_pages.create),
    PageRoute("GET", "/console/tokens/{id}/revoke", access_pages.confirm_revocation),
    PageRoute("POST", "/console/tokens/{id}/revoke", access_pages.revoke),
    PageRoute("GET", "/console/audit", access_pages.list_entries, on_refresh=_layout_only),
]


def page_of_form(form: PageRoute) -> str:
    """Returns the path of the page that contains this form."""
    pages = (one.path for one in PAGES if one.method == "GET" and form.path.startswith(one.path))
    return max(pages, key=len)
