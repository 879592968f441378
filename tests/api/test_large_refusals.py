"""A rejected body needs no more memory than a valid one of its size, and is freed afterwards."""

import gc
import tracemalloc

import pytest

pytestmark = pytest.mark.sqlite

MIB = 1024 * 1024
BATCH, WEBHOOKS = "/events/batch", "/accounts/acme/webhooks"
EVENT = b'{"account":"a","event":"e",'


def filled(start, item, end, size):
    return start + b",".join([item] * ((size - len(start + end)) // (len(item) + 1))) + end


def batch_of(event, count):
    return b'{"events":[%b]}' % b",".join([event] * count)


def many_names(count):
    return b"{%b}" % b",".join(b'"%x":0' % number for number in range(count))


BODIES = {
    "events": (BATCH, lambda: filled(b'{"events":[', b"0", b"]}", 4 * MIB), "1,000 events"),
    "tags": (
        BATCH,
        lambda: batch_of(filled(EVENT + b'"data":1,"tags":[', b'"ab"', b"]}", 4000), 1000),
        "10 tags",
    ),
    "tags of one event": (
        BATCH,
        lambda: batch_of(filled(EVENT + b'"data":1,"tags":[', b'"ab"', b"]}", 4 * MIB), 1),
        "2 MiB",
    ),
    "a name twice": (
        "/events",
        lambda: filled(EVENT + b'"event":"e","data":[', b"[]", b"]}", MIB),
        "twice",
    ),
    "a name often": (BATCH, lambda: filled(b"{", b'"events":[]', b"}", 4 * MIB), "twice"),
    "a list": (WEBHOOKS, lambda: filled(b'{"events":[', b"0", b"]}", MIB // 4), "too many values"),
    "unknown fields": (WEBHOOKS, lambda: many_names(28_000), "too many fields"),
}


@pytest.mark.parametrize("kind", BODIES)
def test_the_memory_of_a_rejected_request(api, kind):
    path, make, cause = BODIES[kind]
    body = make()
    api.http.post(path, content=b'{"events":[0]}')  # loads what a first request needs
    gc.disable()
    tracemalloc.start()
    try:
        reply = api.http.post(path, content=body)
        api.health()  # by now the server has left the request
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()

    assert reply.status_code in (413, 422)
    assert cause in reply.json()["error"]["message"]
    assert peak < 5 * len(body) + 4 * MIB
    assert kept < MIB // 2
