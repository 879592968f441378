"""Composes the emails about failing, lagging and automatically paused webhooks."""

from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import parseaddr
from functools import partial
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from hookwell.domain.delivery.diagnosis import explain_lag
from hookwell.domain.emails import ascii_address
from hookwell.domain.http.urls import parse_url
from hookwell.domain.notices import Notice
from hookwell.domain.numbers import counted
from hookwell.domain.records import Webhook
from hookwell.domain.times import SECOND
from hookwell.settings import Settings

_templates = Environment(
    loader=PackageLoader("hookwell.mail"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(
    counted=counted,
    explain_lag=explain_lag,
    # Show only the origin. A URL's path may contain a credential, and emails get forwarded.
    origin=lambda url: parse_url(url).origin,
    utc=lambda instant: f"{_as_datetime(instant):%Y-%m-%d %H:%M} UTC",
)


def webhook_link(settings: Settings, account: str, webhook_id: str) -> str:
    if settings.webhook_link is None:
        return f"{settings.base_url}/portal/webhooks/{webhook_id}"
    link = settings.webhook_link.replace("{webhook}", webhook_id)
    return link.replace("{account}", quote(account, safe=""))


def compose(settings: Settings, notice: Notice) -> EmailMessage:
    template = "warning" if notice.is_warning else "paused"
    link_to = partial(webhook_link, settings, notice.account)
    values = {
        "brand": settings.brand,
        "retention": settings.retention,
        "notice": notice,
        "link_to": link_to,
    }
    message = EmailMessage(policy=SMTP.clone(cte_type="7bit"))
    message["From"] = settings.email_from
    message["To"] = ", ".join(map(ascii_address, notice.emails))
    message["Subject"] = _subject(settings.brand, notice)
    message["Date"] = _as_datetime(notice.at)
    # The id is the same on every retry, so that mailboxes can drop a duplicate.
    message["Message-ID"] = f"<{notice.id}@{parseaddr(message['From'])[1].rpartition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(_templates.get_template(f"{template}.txt").render(values))
    html = _templates.get_template(f"{template}.html").render(values)
    message.add_alternative(html, subtype="html")
    return message


def _subject(brand: str, notice: Notice) -> str:
    if not notice.is_warning:
        return f"{brand} paused your webhook to {parse_url(notice.url).host}"
    if notice.failing:
        which = _which(notice.failing[0].webhook, len(notice.failing) + notice.more_failing)
        return f"{brand} cannot deliver to {which}"
    which = _which(notice.lagging[0].webhook, len(notice.lagging) + notice.more_lagging)
    return f"{brand} is behind with deliveries to {which}"


def _which(first: Webhook, count: int) -> str:
    if count > 1:
        return f"{count:,} of your webhooks"
    return f"your webhook at {parse_url(first.url).host}"


def _as_datetime(instant: int) -> datetime:
    return datetime.fromtimestamp(instant // SECOND, UTC)
