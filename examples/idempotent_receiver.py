"""An example receiver that processes each delivery once, even if it arrives several times.

Run it with:
pip install uvicorn
WEBHOOK_SECRET=whsec_... uvicorn --app-dir examples idempotent_receiver:app --port 9000
"""

import json
import os
import sqlite3
from contextlib import closing
from typing import Any

from fastapi import FastAPI, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

import hookwell

app = FastAPI()


@app.post("/hook", status_code=204)
async def receive(request: Request) -> None:
    secret = os.environ["WEBHOOK_SECRET"]
    try:
        body = hookwell.verify(await request.body(), request.headers, secret)
    except hookwell.VerificationError:
        raise HTTPException(401) from None
    # Read the id and type from the headers, which are the same for every body format. Only the
    # envelope and CloudEvents formats wrap the event's data in a `data` field.
    delivery_id, event = request.headers["webhook-id"], request.headers["X-Hookwell-Event"]
    data = body.get("data", body) if isinstance(body, dict) else body
    await run_in_threadpool(process_once, delivery_id, event, data)


def process_once(delivery_id: str, event: str, data: Any) -> None:
    """Records the delivery's id and does the work in one transaction, unless the id is known."""
    with closing(sqlite3.connect("receiver.db")) as connection, connection:
        connection.execute("CREATE TABLE IF NOT EXISTS seen (id PRIMARY KEY)")
        connection.execute("CREATE TABLE IF NOT EXISTS shipments (what)")
        inserted = connection.execute("INSERT OR IGNORE INTO seen VALUES (?)", [delivery_id])
        if inserted.rowcount and event == "order.placed":
            connection.execute("INSERT INTO shipments VALUES (?)", [json.dumps(data)])
