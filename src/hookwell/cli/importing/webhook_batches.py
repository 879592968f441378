"""Creates the webhooks of an import, in batch requests if the key and the server allow that."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from hookwell.cli.importing.report import ITEM_ERRORS
from hookwell.client.errors import BY_STATUS, ApiError, InvalidError
from hookwell.client.models import About, WebhookResult

if TYPE_CHECKING:
    from hookwell.client.clients import Client


class WebhookCreator:
    def __init__(self, client: "Client", about: About, dry_run: bool) -> None:
        self._client, self._dry_run = client, dry_run
        self._uses_batches = about.scope in ("admin", "application")

    def create(self, webhooks: Sequence[Any]) -> Iterator[ApiError | None]:
        """Yields each webhook's error, or None if it was created."""
        if len(webhooks) <= 1 or not self._uses_batches:
            yield from map(self._create_one, webhooks)
            return
        try:
            results = self._client.create_webhooks(webhooks, dry_run=self._dry_run)
        except ApiError as error:
            if error.status == 405:  # an older server
                self._uses_batches = False
            elif not isinstance(error, InvalidError):  # which means that the batch is too large
                raise
        else:
            yield from map(_error_of, results)
            return
        half = len(webhooks) // 2
        yield from self.create(webhooks[:half])
        yield from self.create(webhooks[half:])

    def _create_one(self, fields: Any) -> ApiError | None:
        try:
            self._client.create_webhook(**fields, dry_run=self._dry_run)
        except ITEM_ERRORS as error:
            return error
        return None


def _error_of(result: WebhookResult) -> ApiError | None:
    if result.error is None:
        return None
    error = BY_STATUS.get(result.status, ApiError)(result.error.message)
    error.field = result.error.field
    return error
