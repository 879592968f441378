"""The text that `hookwell serve` prints when it has started."""

import shlex
from ipaddress import ip_address

from hookwell.domain.http.urls import bracketed
from hookwell.server import Role
from hookwell.settings import ADMIN_KEY_FILE, Settings

_LOCALHOST = ip_address("127.0.0.1")


def banner(settings: Settings, role: Role, dev: bool) -> str:
    url = settings.local_url
    if role is Role.WORKER:
        return f"Hookwell is delivering, and listening on {url} for health checks."
    if settings.admin_key:
        key_place, key = "the one that you set", '"$HOOKWELL_ADMIN_KEY"'
    else:
        key_place = str((settings.data_dir / ADMIN_KEY_FILE).absolute())
        key = f"$(cat {shlex.quote(key_place)})"
    mode, receiver = _local_receivers(settings)
    if dev:
        mode = "Development mode: receivers on localhost and http:// are allowed."
    return f"""
Hookwell is listening on {url}
Admin key: {key_place}
Console:   {settings.base_url}/console
{mode}

Next, in another terminal, add a webhook and publish an event:

  KEY={key}
  curl {url}/v1/accounts/acme/webhooks -H "Authorization: Bearer $KEY" \\
    -d '{{"url": "{receiver}"}}'
  curl {url}/v1/events -H "Authorization: Bearer $KEY" \\
    -d '{{"account": "acme", "event": "invoice.paid", "data": {{"total": 4200}}}}'
"""


def _local_receivers(settings: Settings) -> tuple[str, str]:
    """What the settings allow on this machine, and a receiver's URL to go with that."""
    elsewhere = "https://your-receiver.example/hook"
    named = [network[0] for network in settings.allow_networks if network[0].is_loopback]
    candidates = (_LOCALHOST, ip_address("::1"), *named)
    allowed = [one for one in candidates if not settings.address_rule.objection(one)]
    if not allowed:
        advice = "To allow them, start with --dev (make dev)."
        return f"Receivers on localhost are refused. {advice}", elsewhere
    host = "localhost" if allowed[0] == _LOCALHOST else bracketed(str(allowed[0]))
    if settings.allow_http:
        return f"Receivers on {host} and http:// are allowed.", f"http://{host}:9000/hook"
    return f"Receivers on {host} are allowed, but only with https://.", elsewhere
