"""Which chat service a URL belongs to, and which format it asks for."""

import re

_PORT = "(?::443)?"
_DISCORD = rf"(?:(?:ptb|canary)\.)?discord(?:app)?\.com{_PORT}/api(?:/v\d+)?/webhooks/\d+/[\w-]+"
_END = "/?(?:[?#]|$)"

# Each pattern with its format. They ignore case, and mean the same in JavaScript.
URL_PATTERNS = tuple(
    (f"^https://{pattern}", name)
    for pattern, name in (
        (rf"hooks\.slack(?:-gov)?\.com{_PORT}/services/", "slack"),
        (rf"{_DISCORD}/slack{_END}", "slack"),  # Discord then takes only Slack's shape
        (rf"{_DISCORD}{_END}", "discord"),
        (rf"[\w.-]+\.api\.powerplatform\.com{_PORT}/powerautomate/automations/", "teams"),
        (rf"[\w.-]+\.logic\.azure\.(?:com|us){_PORT}/workflows/", "teams"),
        (rf"(?:[\w.-]+\.webhook|outlook)\.office(?:365)?\.(?:com|us){_PORT}/webhook", "teams"),
    )
)


def suggest_format(url: str) -> str | None:
    matching = (
        name
        for pattern, name in URL_PATTERNS
        if re.match(pattern, url.strip(), re.IGNORECASE | re.ASCII)
    )
    return next(matching, None)


def service_at(url: str) -> str | None:
    """The name of the service's own format. Discord also has a URL for Slack's."""
    suggested = suggest_format(url)
    return "discord" if suggested and re.match(f"https://{_DISCORD}", url, re.I) else suggested
