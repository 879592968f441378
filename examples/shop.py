"""A small shop that publishes through the outbox, and opens the portal for its customers.

Run it beside `make dev`, as docs/how-to/outbox.md shows.
"""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from decimal import Decimal
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException
from fastapi.responses import RedirectResponse
from fastapi.security import HTTPBasic, HTTPBasicCredentials
from pydantic import BaseModel

import hookwell

app = FastAPI()
webhooks = hookwell.Client()  # from HOOKWELL_URL and HOOKWELL_API_KEY


class SendRequest(BaseModel):
    item: str
    total: Decimal


def signed_in(login: Annotated[HTTPBasicCredentials, Depends(HTTPBasic())]) -> str:
    """Stands in for your own sign-in: the user name is the account, and all share one password."""
    if not secrets.compare_digest(login.password.encode(), os.environ["SHOP_PASSWORD"].encode()):
        raise HTTPException(401, headers={"WWW-Authenticate": "Basic"})
    return login.username


Account = Annotated[str, Depends(signed_in)]


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect("shop.db")) as connection, connection:
        connection.execute("CREATE TABLE IF NOT EXISTS orders (account, item, total)")
        yield connection


@app.post("/orders", status_code=201)
def place_order(order: SendRequest, account: Account) -> dict[str, int | None]:
    with transaction() as connection:
        row = (account, order.item, str(order.total))
        number = connection.execute("INSERT INTO orders VALUES (?, ?, ?)", row).lastrowid
        hookwell.outbox.add(connection, account, "order.placed", order, tags=[f"order:{number}"])
        if order.total > 1000:
            raise HTTPException(402, "The card was declined.")  # undoes the order and its event
    return {"number": number}


@app.get("/webhooks")
def open_portal(account: Account) -> RedirectResponse:
    return RedirectResponse(webhooks.create_portal_link(account, actor=account).url, 303)


@app.get("/webhooks/{owner}/{webhook}")
def open_from_email(owner: str, webhook: str, account: Account) -> RedirectResponse:
    """Where HOOKWELL_WEBHOOK_LINK points."""
    if owner != account:
        raise HTTPException(404)
    link = webhooks.create_portal_link(account, actor=account, webhook=webhook)
    return RedirectResponse(link.url, 303)
