"""Whether a request may still act when its turn comes, as its token can be revoked meanwhile."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from hookwell.fair_semaphore import current_tenant

Check = Callable[[], Awaitable[None]]  # raises a refusal

_check: ContextVar[Check | None] = ContextVar("check", default=None)


@contextmanager
def confirmed_by(check: Check) -> Iterator[None]:
    before = _check.set(check)
    try:
        yield
    finally:
        _check.reset(before)


async def confirm() -> None:
    """Call it between the last wait and the transaction."""
    # Work for the server itself, such as looking up tokens, may have been started by a request.
    if current_tenant.get() is not None and (check := _check.get()):
        await check()
