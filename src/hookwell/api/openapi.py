"""The parts of /openapi.json that FastAPI cannot work out from the routes."""

from typing import Annotated, Any

from fastapi import FastAPI
from pydantic import Field

from hookwell.api import inputs
from hookwell.api.outputs import Receipt, Reply
from hookwell.api.routing import new_router
from hookwell.domain.event.events import MAX_BATCH_EVENTS
from hookwell.domain.names import EVENT_TYPE_PATTERN, MAX_TAGS


class Event(inputs.Body):
    account: inputs.Id
    event: str = Field(pattern=f"^{EVENT_TYPE_PATTERN}$", examples=["invoice.paid"])
    data: Any = Field(description="Any JSON value of up to 1 MiB. It is sent token for token")
    id: inputs.Id | None = Field(None, description="The idempotency key within the account")
    occurred_at: inputs.Instant | None = None
    ordering_key: str | int | None = Field(None, description="For webhooks that are ordered")
    tags: list[str | int] | None = Field(
        None,
        max_length=MAX_TAGS,
        description="To find or erase it by; not sent",
        examples=[["user:42"]],
    )


class Batch(inputs.Body):
    events: Annotated[list[Event], Field(max_length=MAX_BATCH_EVENTS)]


# These two routes exist only to be documented. `PublishRoutes` answers before they are reached.
publish_routes = new_router("Events")


@publish_routes.post("/events", status_code=202, response_model=Reply[Receipt])
async def publish_event(body: Event) -> None:
    """Answers once the event, and who is to get it, are on disk."""
    raise NotImplementedError


@publish_routes.post("/events/batch", status_code=202, response_model=Reply[list[Receipt]])
async def publish_batch(body: Batch) -> None:
    """All or nothing. An error names the index of the event that caused it."""
    raise NotImplementedError


def add_security(app: FastAPI) -> None:
    generate = app.openapi

    def with_security() -> dict[str, Any]:
        document = generate()
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        for path, operations in document["paths"].items():
            for operation in operations.values():
                operation["security"] = (
                    [{"token": []}] if path.startswith(("/v1/", "/metrics")) else []
                )
        return document

    app.openapi = with_security  # type: ignore[method-assign]
