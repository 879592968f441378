"""Adds the parts of /openapi.json that FastAPI cannot derive from the routes."""

from functools import cache
from typing import Annotated, Any

from fastapi import FastAPI
from pydantic import Field

from hookwell.api import inputs, plain_schemas
from hookwell.api.outputs import Receipt, Reply
from hookwell.api.routing import new_router
from hookwell.domain.event.events import MAX_BATCH_EVENTS
from hookwell.domain.names import EVENT_TYPE_PATTERN, MAX_TAGS

# The example has no id. With one, every try after the first would be dropped as a duplicate.
_EVENT = {
    "account": inputs.EXAMPLE_ACCOUNT,
    "event": inputs.EXAMPLE_TYPE,
    "data": inputs.EXAMPLE_DATA,
    "tags": [inputs.EXAMPLE_TAG],
}
_FROM_A_RESPONSE = "Replace the example with a value from a response"
_AN_ID = {"example": "0194f3c2-7b1e-7a45-9c3d-5e8f1a2b6c70", "description": _FROM_A_RESPONSE}
_PATH_PARAMETERS: dict[str, dict[str, str]] = {
    "account": {"example": inputs.EXAMPLE_ACCOUNT},
    "name": {"example": inputs.EXAMPLE_TYPE},
    "seq": {"example": "1", "description": _FROM_A_RESPONSE},
}


class NewEvent(inputs.Body):
    model_config = inputs.example(**_EVENT)

    account: inputs.Id
    event: str = Field(pattern=f"^{EVENT_TYPE_PATTERN}$", examples=[inputs.EXAMPLE_TYPE])
    data: Any = Field(
        description="Any JSON value of up to 1 MiB. Its values are sent exactly as written"
    )
    id: inputs.Id | None = Field(
        None, description="The idempotency key. It is unique within the account"
    )
    occurred_at: inputs.Instant | None = None
    ordering_key: inputs.Text | None = Field(
        None, description="An ordered webhook gets the events with the same key in order"
    )
    tags: list[inputs.Text] | None = Field(
        None,
        max_length=MAX_TAGS,
        description="Labels for finding or erasing the event. They are not sent",
        examples=[[inputs.EXAMPLE_TAG]],
    )
    traceparent: str | None = Field(
        None,
        description="The event's W3C trace context, which is not sent. "
        "By default the request's `traceparent` header is used",
    )


class Batch(inputs.Body):
    model_config = inputs.example(events=[_EVENT])

    events: Annotated[list[NewEvent], Field(max_length=MAX_BATCH_EVENTS)]


# These two routes exist only for the document. `PublishRoutes` handles the real requests.
publish_routes = new_router("Events")


@publish_routes.post("/events", status_code=202, response_model=Reply[Receipt])
async def publish_event(body: NewEvent) -> None:
    """Publishes an event. Responds after the event and its recipients are stored on disk."""
    raise NotImplementedError


@publish_routes.post("/events/batch", status_code=202, response_model=Reply[list[Receipt]])
async def publish_batch(body: Batch) -> None:
    """Publishes several events. Either all of them are stored, or none.

    An error names the index of the event that caused it.
    """
    raise NotImplementedError


def complete(app: FastAPI) -> None:
    generate = app.openapi

    @cache
    def completed() -> dict[str, Any]:
        document = generate()
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        for path, operations in document["paths"].items():
            for operation in operations.values():
                operation["security"] = (
                    [{"token": []}] if path.startswith(("/v1/", "/metrics")) else []
                )
                _add_examples(operation, document["components"]["schemas"])
        plain_schemas.simplify(document)
        return document

    app.openapi = completed  # type: ignore[method-assign]


def _add_examples(operation: dict[str, Any], models: dict[str, Any]) -> None:
    """Puts the examples in the places from which Swagger UI uses them unchanged."""
    for parameter in operation.get("parameters", ()):
        name = parameter["name"]
        if parameter["in"] == "path":
            parameter |= _AN_ID if name.endswith("_id") else _PATH_PARAMETERS[name]
    for body in operation.get("requestBody", {}).get("content", {}).values():
        model = models[body["schema"]["$ref"].rpartition("/")[2]]
        body["example"] = model["examples"][0]
