"""What `hookwell serve` tells a newcomer."""

import shlex

from hookwell.server import Role
from hookwell.settings import ADMIN_KEY_FILE, Settings


def greeting(settings: Settings, role: Role, dev: bool) -> str:
    url = settings.local_url
    if role is Role.WORKER:
        return f"Hookwell is delivering, and listening on {url} for health checks."
    if settings.admin_key:
        key_place, key = "the one that you set", '"$HOOKWELL_ADMIN_KEY"'
    else:
        key_place = str((settings.data_dir / ADMIN_KEY_FILE).absolute())
        key = f"$(cat {shlex.quote(key_place)})"
    receiver = "http://localhost:9000/hook" if dev else "https://your-receiver.example/hook"
    mode = (
        "Development mode: receivers on localhost and http:// are allowed."
        if dev
        else "Receivers on localhost are refused. To allow them, start with --dev (make dev)."
    )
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
