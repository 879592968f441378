"""A receiver that acts on each delivery once, however often it arrives.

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
    # The headers are the same for every format. Only the envelope and CloudEvents have `data`.
    delivery_id, event = request.headers["webhook-id"], request.headers["X-Hookwell-Event"]
    data = body.get("data", body) if isinstance(body, dict) else body
    await run_in_threadpool(act_once, delivery_id, event, data)


def act_once(delivery_id: str, event: str, data: Any) -> None:
    """The id is noted in the same transaction as the effect, so neither is kept alone."""
    with closing(sqlite3.connect("receiver.db")) as connection, connection:
        connection.execute("CREATE TABLE IF NOT EXISTS seen (id PRIMARY KEY)")
        connection.execute("CREATE TABLE IF NOT EXISTS shipments (what)")
        noted = connection.execute("INSERT OR IGNORE INTO seen VALUES (?)", [delivery_id])
        if noted.rowcount and event == "order.placed":
            connection.execute("INSERT INTO shipments VALUES (?)", [json.dumps(data)])
