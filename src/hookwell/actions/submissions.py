"""Makes a form take effect only once, however often it is submitted and to whichever node.

The first request reserves the form's key, performs the action and stores the result. Any other
request waits for that result and returns it. A result may contain a new token or an endpoint's
response, so it is encrypted with a key derived from the browser's cookie.
"""

import asyncio
import base64
import hmac
from contextlib import suppress
from dataclasses import dataclass

from cryptography.fernet import Fernet, InvalidToken

from hookwell.domain.errors import Conflict, Unavailable
from hookwell.domain.times import MINUTE, SECOND
from hookwell.runtime.context import Context
from hookwell.store.admin import submissions
from hookwell.store.db.pools import TIMEOUT_SECONDS

_SHOWN_FOR = MINUTE  # an older result may be out of date
_POLL_SECONDS = 0.1


class InDoubt(Conflict):
    """The database or the node failed during the action, so its result is unknown."""


@dataclass(frozen=True)
class Submission:
    context: Context
    key: str
    sign_in_token: str

    async def claim(self) -> bytes | None:
        """Returns the earlier result if the form was already submitted.

        If it returns None, perform the action and then call `finish`, `give_up` or `release`.
        """
        database, clock = self.context.database, self.context.clock
        # The slowest form sends a test event.
        longest = self.context.settings.timeout + 2 * TIMEOUT_SECONDS * SECOND
        while not await database.write(submissions.claim, self.key, clock()):
            while found := await database.read(submissions.find, self.key):
                if found.result and (result := self._open(found)):
                    return result
                if found.result:
                    raise Conflict("This form has been sent before, so nothing was done this time.")
                if found.result is not None or abs(clock() - found.at) > longest:
                    raise InDoubt(
                        "This form has been sent before, but its result is not known. "
                        "Check whether it took effect before you send it again."
                    )
                await asyncio.sleep(_POLL_SECONDS)
        return None

    async def finish(self, result: bytes) -> None:
        sealed = self._cipher.encrypt(result).decode()
        await self.context.database.write(
            submissions.finish, self.key, sealed, self.context.clock()
        )

    async def give_up(self) -> None:
        """Records that the result is unknown, so that a repeat does not wait for a result."""
        with suppress(Unavailable):
            await self.context.database.write(submissions.give_up, self.key)

    async def release(self) -> None:
        """Frees the key of a form that changed nothing, so that it can be submitted again."""
        with suppress(Unavailable):
            await self.context.database.write(submissions.release, self.key)

    async def recent_result(self) -> bytes | None:
        found = await self.context.database.read(submissions.find, self.key)
        return self._open(found) if found else None

    def _open(self, found: submissions.Stored) -> bytes | None:
        if found.result and abs(self.context.clock() - found.at) <= _SHOWN_FOR:
            with suppress(InvalidToken):  # the result belongs to another sign-in
                return self._cipher.decrypt(found.result)
        return None

    @property
    def _cipher(self) -> Fernet:
        key = hmac.digest(self.sign_in_token.encode(), b"results", "sha256")
        return Fernet(base64.urlsafe_b64encode(key))
