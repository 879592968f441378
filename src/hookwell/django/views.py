"""The view that opens the portal for the signed-in user."""

import logging
from functools import partial
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template import Context, Engine, TemplateDoesNotExist, loader
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_GET

from hookwell.client.errors import HookwellError, InvalidError
from hookwell.django.configuration import make_client, portal_accesses, portal_timeout

_UNAVAILABLE = "hookwell/portal_unavailable.html"
_log = logging.getLogger("hookwell.django")


@transaction.non_atomic_requests  # Do not keep a database lock while waiting for Hookwell.
@never_cache  # A portal link works in only one browser.
@xframe_options_sameorigin
@require_GET
@login_required
def portal(
    request: HttpRequest, account: object = None, webhook: str | UUID | None = None
) -> HttpResponse:
    """Redirects to the portal of the user's first account, or of `account` if they may open it."""
    accesses = portal_accesses(request)
    chosen = next(iter(accesses), "") if account is None else str(account)
    if chosen not in accesses:
        raise PermissionDenied("You have no access to this account's webhooks.")
    access = accesses[chosen]
    try:
        url = _link(chosen, access.read_only, access.actor or request.user.get_username(), webhook)
    except HookwellError as error:
        _log.error("Cannot open the portal of the account %r: %s", chosen, error)
        return _unavailable(request, error)
    return HttpResponseRedirect(url)


def _link(account: str, read_only: bool, actor: str, webhook: str | UUID | None) -> str:
    # Do not retry, because a user is waiting and can reload the page.
    with make_client(timeout=portal_timeout(), retries=0) as client:
        create = partial(
            client.create_portal_link, account, read_only=bool(read_only), actor=str(actor)
        )
        try:
            return create(webhook=webhook).url
        except InvalidError as error:
            if error.field != "webhook":
                raise
        return create().url  # A link in an email may name a webhook that has since been deleted.


def _unavailable(request: HttpRequest, error: HookwellError) -> HttpResponse:
    context = {"reason": error.message if settings.DEBUG else None}
    try:
        page = loader.render_to_string(_UNAVAILABLE, context, request)
    except TemplateDoesNotExist:  # The project may not load templates from apps.
        own = Engine(dirs=[str(Path(__file__).with_name("templates"))])
        page = own.get_template(_UNAVAILABLE).render(Context(context))
    return HttpResponse(page, status=503, headers={"Retry-After": "30"})
