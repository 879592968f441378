import asyncio

import httpx
import pytest

import hookwell
from hookwell.client import exchange
from tests.support.api import ADMIN_KEY
from tests.support.receivers import response


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(exchange, "FIRST_DELAY", 0.001)


@pytest.fixture
def client(api):
    with hookwell.Client(api.url, ADMIN_KEY) as client:
        yield client


@pytest.fixture
def flaky(api, new_receiver):
    """Starts a proxy to the server that applies one fault to each of the first requests.

    "lose" and "stall" forward the request but withhold the response. Bytes are sent as the
    response.
    """

    def start(*faults):
        waiting = list(faults)

        async def answer(request, writer):
            fault = waiting.pop(0) if waiting else None
            if isinstance(fault, bytes):
                return fault
            async with httpx.AsyncClient(trust_env=False, verify=False) as http:
                real = await http.request(
                    request.line.split()[0],
                    api.url + request.path,
                    content=request.body,
                    headers={"Authorization": request.headers["authorization"]},
                )
            if fault == "stall":
                await asyncio.Future()
            if fault == "lose":
                return writer.transport.abort()
            return response(real.status_code, real.content)

        return new_receiver(answer, tls=False)

    return start
