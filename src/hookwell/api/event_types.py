import msgspec
from fastapi import Response

from hookwell.actions import catalogue
from hookwell.api import inputs
from hookwell.api.outputs import EventType, ListReply, Reply, list_reply, reply
from hookwell.api.reading import MIB
from hookwell.api.routing import Paged, Server, Who, body_limit, new_router
from hookwell.domain.catalogue import describe

router = new_router("Event types")


@router.get("/event-types", response_model=ListReply[EventType])
async def list_event_types(context: Server, caller: Who, query: Paged) -> object:
    return list_reply(await catalogue.list_all(context, caller, query.paging))


@router.put("/event-types/{name:path}", response_model=Reply[EventType])
@body_limit(MIB, "An event type, with its schema and example, is at most 1 MiB.")
async def put_event_type(
    context: Server, caller: Who, name: str, body: inputs.EventTypeFields
) -> object:
    """Registers the type, or replaces all that is known of it."""
    return reply(await catalogue.put(context, caller, name, body.model_dump(by_alias=True)))


@router.get("/event-types/{name:path}", response_model=Reply[EventType])
async def get_event_type(context: Server, caller: Who, name: str) -> object:
    return reply(await catalogue.get(context, caller, name))


@router.delete("/event-types/{name:path}", status_code=204)
async def delete_event_type(context: Server, caller: Who, name: str) -> None:
    """Events of this type can still be published, and are no longer checked."""
    await catalogue.remove(context, caller, name)


@router.get("/catalogue", response_model=dict[str, object])
async def export_catalogue(context: Server, caller: Who) -> Response:
    """All event types as an OpenAPI 3.1 document. It is not wrapped in `data`."""
    document = describe(
        context.settings.brand, await catalogue.by_name(context, caller, whole=True)
    )
    return Response(msgspec.json.encode(document), media_type="application/json")
