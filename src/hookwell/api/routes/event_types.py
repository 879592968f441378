"""Routes for the catalogue of event types.

Schemas and examples are passed on as JSON text, because parsing could round their numbers.
"""

import msgspec
from fastapi import Request, Response

from hookwell.actions import catalogue
from hookwell.api import inputs
from hookwell.api.outputs import EventType, ListReply, Reply, json_response, list_reply, reply
from hookwell.api.routing import CurrentCaller, Paged, RequestContext, body_limit, new_router
from hookwell.domain import records
from hookwell.domain.event.catalogue import MAX_TYPE_BYTES
from hookwell.domain.json_text import RAW_MEMBERS, decode_body
from hookwell.domain.times import format_instant

router = new_router("Event types")


@router.get("/event-types", response_model=ListReply[EventType])
async def list_event_types(context: RequestContext, caller: CurrentCaller, query: Paged) -> object:
    page = await catalogue.list_all(context, caller, query.paging)
    return json_response(list_reply(records.Page(list(map(_shown, page.items)), page.next_cursor)))


@router.put("/event-types/{name:path}", response_model=Reply[EventType])
@body_limit(
    MAX_TYPE_BYTES, "An event type, including its schema and example, can be at most 1 MiB."
)
async def put_event_type(
    context: RequestContext,
    caller: CurrentCaller,
    name: str,
    body: inputs.EventTypeFields,
    request: Request,
) -> object:
    """Registers an event type, or replaces its description, schema and example."""
    fields = decode_body(RAW_MEMBERS, request.state.body) | {"description": body.description}
    saved = await catalogue.put(context, caller, name, fields, body.dry_run)
    return json_response(reply(_shown(saved)))


@router.get("/event-types/{name:path}", response_model=Reply[EventType])
async def get_event_type(context: RequestContext, caller: CurrentCaller, name: str) -> object:
    return json_response(reply(_shown(await catalogue.get(context, caller, name))))


@router.delete("/event-types/{name:path}", status_code=204)
async def delete_event_type(context: RequestContext, caller: CurrentCaller, name: str) -> None:
    """Deletes an event type. Events of this type can still be published, with no schema check."""
    await catalogue.remove(context, caller, name)


@router.get("/catalogue", response_model=dict[str, object])
async def export_catalogue(context: RequestContext, caller: CurrentCaller) -> Response:
    """Returns all event types as an OpenAPI 3.1 document, which is not wrapped in `data`."""
    return Response(await catalogue.export(context, caller), media_type="application/json")


def _shown(event_type: records.EventType) -> dict[str, object]:
    return {
        "name": event_type.name,
        "description": event_type.description,
        "schema": msgspec.Raw(event_type.schema or "null"),
        "example": msgspec.Raw(event_type.example or "null"),
        "created_at": format_instant(event_type.created_at),
        "updated_at": format_instant(event_type.updated_at),
    }
