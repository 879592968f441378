"""Generates the Python client's models from the server's OpenAPI document.

The output is `client/generated_models.py`. These rules keep the models convenient, and let a
client read the responses of a newer or older server:

- An enum in a response becomes `str`, because a newer server may add values.
- A field that may contain any JSON becomes `raw_<name>`, with a property that parses it.
- A field that some releases do not send has a default.
"""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

from hookwell.domain.webhook.options import OPTIONS
from tests.support.project import ROOT

MODELS_FILE = Path("src/hookwell/client/generated_models.py")

# The class name and docstring for each schema. A class must come after the classes that it uses.
RESPONSES = {
    "Receipt": ("Receipt", "The server's confirmation that it has stored an event."),
    "StoredEvent": ("Event", "An event that was published."),
    "Outcome": ("Outcome", "The delivery of an event to one webhook, or the reason it has none."),
    "EventDetail": ("EventDetail", "An event, with its outcome at each webhook."),
    "EventType": ("EventType", "An event type in the catalogue."),
    "Account": ("Account", "One of your customers."),
    "Webhook": ("Webhook", "A subscription that sends an account's events to a URL."),
    "CreatedWebhook": ("CreatedWebhook", "A new webhook, with its signing secret."),
    "ErrorDetail": ("ErrorDetail", "The reason why the server rejected one item of a batch."),
    "WebhookResult": ("WebhookResult", "The result for one webhook of `create_webhooks`."),
    "WebhookSecrets": ("WebhookSecrets", "A webhook's secrets, as `create_webhook` accepts them."),
    "ExportedWebhook": ("ExportedWebhook", "A webhook with all its secrets."),
    "HistoryEntry": ("HistoryEntry", "One change to a webhook."),
    "Ping": ("Ping", "The endpoint's response to a ping."),
    "Preview": ("Preview", "What a webhook would send for an event."),
    "Delivery": ("Delivery", "One event for one webhook."),
    "Attempt": ("Attempt", "One HTTP request of a delivery."),
    "DeliveryDetail": ("DeliveryDetail", "A delivery, with its body and its attempts."),
    "Untried": ("Untried", "The number of deliveries that a recovery did not attempt, by reason."),
    "Recovery": ("Recovery", "The size and progress of a recovery."),
    "Cancellation": ("Cancellation", "The size and progress of a cancellation."),
    "Hold": ("HoldFields", "The fields of a `Hold`."),
    "Token": ("Token", "An API token, without its secret value."),
    "CreatedToken": ("CreatedToken", "A new API token. Its value is shown only this once."),
    "AuditEntry": ("AuditEntry", "One entry of the audit log."),
    "PortalLink": ("PortalLink", "A link that signs a customer in to the portal."),
    "About": ("About", "The server's brand and version, and the scope of the client's key."),
    "OutboxStatus": ("OutboxStatus", "The state of the application's outbox table."),
    "OverdueErasure": ("OverdueErasure", "Erased data that is still in the SQLite file too late."),
    "CannotSend": ("CannotSend", "A problem in Hookwell itself that makes deliveries wait."),
    "Status": ("Status", "The server's backlog, delays and problems."),
    "Rejection": ("RejectedRow", "An outbox row that could not be published."),
    "Health": ("Health", "The result of a health check."),
}
BASES = {
    "EventDetail": "StoredEvent",
    "CreatedWebhook": "Webhook",
    "DeliveryDetail": "Delivery",
    "CreatedToken": "Token",
}
# CreatedWebhook is not listed, which puts its `secret` first when the command line shows it.
KEYWORD_ONLY = {"StoredEvent", "EventDetail", "Webhook", "Delivery", "DeliveryDetail"}

# The fields that a server may leave out, with the Python source of each default.
DEFAULTS = {
    "StoredEvent": {"cancelled": "False"},
    "EventDetail": {"traceparent": "None"},
    "Webhook": {"filtered_last_day": "0"},
    "Preview": {"event": "None", "warnings": "[]"},
    "Delivery": {"attempts_left": "0", "on_hold": "False", "delivered_at": "None"},
    "Attempt": {"payload": "None"},
    "Untried": dict.fromkeys(
        ("cancelled", "erased", "filtered", "stopped", "held_behind", "other"), "0"
    ),
    "Recovery": {
        **dict.fromkeys(("delivered", "failed_again", "expired_until"), "None"),
        **dict.fromkeys(("exact", "others_exact"), "True"),
        **dict.fromkeys(("left_out", "left_out_webhooks", "filtered"), "0"),
        "untried": "msgspec.field(default_factory=Untried)",
    },
    "AuditEntry": {"summary": '""', "details": "{}", "link": "None"},
    "OutboxStatus": {"fault": "None"},
    "Status": {"cannot_send": "None", "lagging_webhooks": "0", "overdue_erasure": "None"},
}
# The fields of a webhook that every release sends, in the order in which the command line shows
# them. Any other field defaults to its option's default or to None, so a new option needs no entry.
WEBHOOK_BASICS = (
    *("id", "account", "url", "description", "events", "header_names", "status", "pause_reason"),
    *("paused_at", "failing_since", "last_error", "consecutive_failures", "max_in_flight"),
    *("rate_limit", "ordered", "retry_schedule", "wire", "created_at"),
)

_HEADER = '''\
"""The API's models. Do not edit this file: `python -m tests.languages.generate` writes it.

Import the models from `hookwell.client.models`.
"""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, TypedDict

import msgspec
'''
_RAW_PROPERTY = '''
    @property
    def {name}(self) -> Any:
        """Returns `raw_{name}` as Python values."""
        return json.loads(bytes(self.raw_{name}))
'''
_SCALARS = {"string": "str", "integer": "int", "boolean": "bool"}


def generate_models(document):
    """Returns the formatted source of the module."""
    schemas = document["components"]["schemas"]
    options = schemas["WebhookChanges"]["properties"]
    required = {name: options[name] for name in options if OPTIONS[name].required}
    optional = {name: options[name] for name in options if name not in required}
    parts = [
        _HEADER,
        f"Scope = Literal{schemas['NewToken']['properties']['scope']['enum']}",
        f"Format = Literal{options['format']['enum']}",
        "class WebhookFields(TypedDict, total=False):",
        _docstring("The options that `create_webhook` and `edit_webhook` accept.") + "\n",
        *_request_fields(optional, schemas),
        "class WebhookChanges(WebhookFields, total=False):",
        _docstring("The fields that `edit_webhook` accepts.") + "\n",
        *_request_fields(required, schemas),
        *(line for name in RESPONSES for line in _response_class(name, schemas)),
    ]
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", MODELS_FILE]
    source = "\n".join(parts)
    return subprocess.check_output(command, input=source, encoding="utf-8", cwd=ROOT)


def _request_fields(fields, schemas):
    for name, field in fields.items():
        yield f"    {name}: {_python_type(field, schemas, in_request=True)}"
        if "description" in field:
            yield _docstring(field["description"])


def _response_class(schema_name, schemas):
    class_name, summary = RESPONSES[schema_name]
    schema, base = schemas[schema_name], BASES.get(schema_name)
    inherited = schemas[base]["properties"] if base else {}
    fields = {name: one for name, one in schema["properties"].items() if name not in inherited}
    optional = [name for name in fields if name not in schema["required"]]
    defaults = dict.fromkeys(optional, "None")
    if schema_name == "Webhook":
        fields = {name: fields[name] for name in WEBHOOK_BASICS} | fields
        defaults |= {name: _webhook_default(name) for name in fields if name not in WEBHOOK_BASICS}
    defaults |= DEFAULTS.get(schema_name, {})

    arguments = [RESPONSES[base][0] if base else "msgspec.Struct"]
    if schema_name in KEYWORD_ONLY:
        arguments.append("kw_only=True")
    else:  # Positional fields with a default must come last.
        fields = {name: fields[name] for name in sorted(fields, key=defaults.__contains__)}
    if optional:
        arguments.append("omit_defaults=True")  # so that it is encoded as the server sent it
    yield f"class {class_name}({', '.join(arguments)}):"
    yield _docstring(summary) + "\n"
    for name, field in fields.items():
        yield from _response_field(name, field, defaults.get(name), schemas)
    yield from (_RAW_PROPERTY.format(name=name) for name in fields if _is_any_json(fields[name]))


def _webhook_default(name):
    return repr(OPTIONS[name].show(OPTIONS[name].default)) if name in OPTIONS else "None"


def _response_field(name, field, default, schemas):
    notes = [field["description"].rstrip(".") + "."] if "description" in field else []
    if _is_any_json(field):
        yield f"    raw_{name}: msgspec.Raw = msgspec.field(name={name!r})"
        notes.append("The JSON exactly as it was given, so numbers keep all their digits.")
    else:
        annotation = _python_type(field, schemas, in_request=False)
        if default == "None" and not annotation.endswith("| None"):
            annotation += " | None"
        if name == "from":  # a keyword in Python
            name, default = "from_", 'msgspec.field(name="from")'
        yield f"    {name}: {annotation}" + (f" = {default}" if default else "")
    if "enum" in field:
        notes.append(f"One of: {', '.join(filter(None, field['enum']))}.")
    if notes:
        yield _docstring(" ".join(notes))


def _is_any_json(field):
    return not field.keys() & {"type", "$ref", "anyOf"}


def _python_type(field, schemas, *, in_request):
    def inner(schema):
        return _python_type(schema, schemas, in_request=in_request)

    sequence, mapping = ("Sequence", "Mapping") if in_request else ("list", "dict")
    match field:
        case {"anyOf": [reference, {"type": "null"}]}:
            return f"{inner(reference)} | None"
        case {"type": [kind, "null"]}:
            return f"{inner(field | {'type': kind})} | None"
        case {"$ref": reference}:
            name = reference.rpartition("/")[2]
            if name in RESPONSES:
                return RESPONSES[name][0]
            only_text = all(
                one.get("type") == "string" for one in schemas[name]["properties"].values()
            )
            return f"{mapping}[str, {'str' if only_text else 'Any'}]"
        case {"enum": values} if in_request:
            return f"Literal{[value for value in values if value is not None]}"
        case {"format": "date-time"}:
            return "datetime"
        case {"type": "number"}:
            return "float" if in_request else "int | float"  # so that 5 does not become 5.0
        case {"type": "array", "items": items}:
            return f"{sequence}[{inner(items)}]"
        case {"type": "object", "additionalProperties": values}:
            return f"{mapping}[str, {'Any' if values is True else inner(values)}]"
    return _SCALARS[field["type"]]


def _docstring(text):
    quoted = f'""{json.dumps(" ".join(text.split()), ensure_ascii=False)}""'
    indent = " " * 4
    return textwrap.fill(
        quoted, 97, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
