"""Has a form act once, however often it is sent and to whichever node.

The first request claims the form's key, acts, and stores the result. Any other waits for that
result and is given it. A result may hold a new token or an endpoint's answer, so it is encrypted
with a key that only the browser's cookie gives.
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
from hookwell.store.db.pools import PATIENCE_SECONDS

_SHOWN_FOR = MINUTE  # after which a result may no longer hold
_POLL_SECONDS = 0.1


class InDoubt(Conflict):
    """The database or the node failed while the form was acting."""


@dataclass(frozen=True)
class Submission:
    context: Context
    key: str
    sign_in_token: str

    async def claim(self) -> bytes | None:
        """Returns the result if the form has acted. If not, one of the next three must follow."""
        database, clock = self.context.database, self.context.clock
        # The slowest form sends a test event.
        longest = self.context.settings.timeout + 2 * PATIENCE_SECONDS * SECOND
        while not await database.write(submissions.claim, self.key, clock()):
            while found := await database.read(submissions.find, self.key):
                if found.result and (result := self._open(found)):
                    return result
                if found.result:
                    raise Conflict("This form has been sent before, and does not act twice.")
                if found.result is not None or abs(clock() - found.at) > longest:
                    raise InDoubt(
                        "This form has been sent before, but its result is not known. "
                        "See whether it took effect before you send it anew."
                    )
                await asyncio.sleep(_POLL_SECONDS)
        return None

    async def finish(self, result: bytes) -> None:
        sealed = self._cipher.encrypt(result).decode()
        await self.context.database.write(
            submissions.finish, self.key, sealed, self.context.clock()
        )

    async def give_up(self) -> None:
        """For a form that may or may not have acted. It spares a repeat the wait for a result."""
        with suppress(Unavailable):
            await self.context.database.write(submissions.give_up, self.key)

    async def release(self) -> None:
        """For a form that changed nothing, and so may be sent again."""
        with suppress(Unavailable):
            await self.context.database.write(submissions.release, self.key)

    async def recent_result(self) -> bytes | None:
        found = await self.context.database.read(submissions.find, self.key)
        return self._open(found) if found else None

    def _open(self, found: submissions.Stored) -> bytes | None:
        if found.result and abs(self.context.clock() - found.at) <= _SHOWN_FOR:
            with suppress(InvalidToken):  # it is another sign-in's
                return self._cipher.decrypt(found.result)
        return None

    @property
    def _cipher(self) -> Fernet:
        key = hmac.digest(self.sign_in_token.encode(), b"results", "sha256")
        return Fernet(base64.urlsafe_b64encode(key))
