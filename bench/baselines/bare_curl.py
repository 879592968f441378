"""Measures the upper limit: one thread that signs and sends, with no database, API or checks."""

import msgspec
import pycurl

from bench.baselines.common import await_the_start, setting, signed_request
from bench.workload import DATA

CONNECTIONS = 64


def new_handle():
    handle = pycurl.Curl()
    handle.setopt(pycurl.URL, setting("URL"))
    handle.setopt(pycurl.CAINFO, setting("CA_FILE"))
    handle.setopt(pycurl.HTTP_VERSION, pycurl.CURL_HTTP_VERSION_1_1)
    handle.setopt(pycurl.PROXY, "")
    return handle


def send():
    multi, idle = pycurl.CurlMulti(), [new_handle() for _ in range(CONNECTIONS)]
    multi.setopt(pycurl.M_MAXCONNECTS, CONNECTIONS)
    data, waiting = msgspec.Raw(msgspec.json.encode(DATA)), await_the_start()
    while waiting or len(idle) < CONNECTIONS:
        while waiting and idle:
            body, headers = signed_request("account-0", waiting.pop(), data)
            handle = idle.pop()
            handle.setopt(pycurl.POSTFIELDS, body)
            handle.setopt(pycurl.HTTPHEADER, [f"{name}: {text}" for name, text in headers.items()])
            multi.add_handle(handle)
        multi.perform()
        _, finished, failed = multi.info_read()
        if failed:
            raise SystemExit(failed[0][2])
        for handle in finished:
            multi.remove_handle(handle)
        idle += finished
        if not finished:
            multi.select(0.1)


if __name__ == "__main__":
    send()
