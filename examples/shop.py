"""A small shop that publishes through the outbox, and opens the portal for its customers.

docs/how-to/outbox.md explains how to run it.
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
webhooks = hookwell.Client()  # reads HOOKWELL_URL and HOOKWELL_API_KEY


class Order(BaseModel):
    item: str
    total: Decimal


def signed_in(login: Annotated[HTTPBasicCredentials, Depends(HTTPBasic())]) -> str:
    """Returns the user's account. Replace this with your own sign-in.

    In this example, the username is the account's id, and all users share one password.
    """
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
def place_order(order: Order, account: Account) -> dict[str, int | None]:
    with transaction() as connection:
        row = (account, order.item, str(order.total))
        number = connection.execute("INSERT INTO orders VALUES (?, ?, ?)", row).lastrowid
        hookwell.outbox.add(connection, account, "order.placed", order, tags=[f"order:{number}"])
        if order.total > 1000:
            raise HTTPException(402, "The card was declined.")  # rolls back the order and event
    return {"number": number}


@app.get("/webhooks")
def open_portal(account: Account) -> RedirectResponse:
    return RedirectResponse(webhooks.create_portal_link(account, actor=account).url, 303)


@app.get("/webhooks/{owner}/{webhook}")
def open_from_email(owner: str, webhook: str, account: Account) -> RedirectResponse:
    """Opens one webhook's page in the portal. HOOKWELL_WEBHOOK_LINK points to this route."""
    if owner != account:
        raise HTTPException(404)
    link = webhooks.create_portal_link(account, actor=account, webhook=webhook)
    return RedirectResponse(link.url, 303)
