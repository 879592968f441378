"""Sets up c-ares with options that pycares cannot pass.

c-ares keeps answers for up to an hour, and pycares has no argument to turn that off. It has one
for the sources to consult, but frees its text before c-ares has read it. So these options, and
the limit on timeouts, are added on their way from pycares to c-ares.
"""

import threading
from collections.abc import Sequence
from typing import Any

import aiodns
import pycares

_OPT_MAX_TIMEOUT = 1 << 20
_OPT_QUERY_CACHE = 1 << 21
_PATCHING = threading.Lock()  # or one thread could put another's options back for good


def new_resolver(
    servers: Sequence[str], hosts_file_only: bool = False, one_try_of: int | None = None
) -> aiodns.DNSResolver:
    """One without a cache. With `one_try_of`, it asks once and waits for so many seconds."""
    with _PATCHING:
        return _with_options(servers, hosts_file_only, one_try_of)


def _with_options(
    servers: Sequence[str], hosts_file_only: bool, one_try_of: int | None
) -> aiodns.DNSResolver:
    inside = vars(pycares)
    library, file_only = inside["_lib"], inside["_ffi"].new("char[]", b"f")

    class WithOptions:
        def __getattr__(self, name: str) -> Any:
            return getattr(library, name)

        def ares_init_options(self, channel: Any, options: Any, mask: int) -> Any:
            if hosts_file_only:
                options.lookups = file_only
                mask |= library.ARES_OPT_LOOKUPS
            if one_try_of:
                options.maxtimeout = one_try_of * 1000  # by default it is five seconds
                mask |= _OPT_MAX_TIMEOUT
            # This option's value, the longest time to keep an answer, is zero already.
            return library.ares_init_options(channel, options, mask | _OPT_QUERY_CACHE)

    inside["_lib"] = WithOptions()
    try:
        return aiodns.DNSResolver(
            list(servers) or None, timeout=one_try_of, tries=1 if one_try_of else None
        )
    finally:
        inside["_lib"] = library
