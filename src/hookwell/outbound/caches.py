"""libcurl's caches of TLS sessions and of addresses, of which each account uses one of many.

One alone would hold the sessions of only 25 hosts, and libcurl goes through all of its addresses
after every request. Going by account bounds what one customer's hosts can have stored here.
"""

import time

import pycurl

_COUNT = 192
# A resumed session stands for the certificate of its first handshake, however often it is renewed.
LIFETIME_SECONDS = 600


class Caches:
    def __init__(self) -> None:
        self._caches: dict[int, tuple[float, pycurl.CurlShare]] = {}  # each with when it ends

    def of(self, account: str) -> pycurl.CurlShare:
        place, now = hash(account) % _COUNT, time.monotonic()
        entry = self._caches.get(place)
        if entry is None or entry[0] <= now:
            cache = pycurl.CurlShare()
            cache.setopt(pycurl.SH_SHARE, pycurl.LOCK_DATA_SSL_SESSION)
            cache.setopt(pycurl.SH_SHARE, pycurl.LOCK_DATA_DNS)
            entry = self._caches[place] = (now + LIFETIME_SECONDS, cache)
        return entry[1]
