"""The client's methods for incidents: placing holds, and cancelling or recovering many events."""

from collections.abc import Mapping

from typing_extensions import Unpack

from hookwell.client.calls import (
    Call,
    Listing,
    given,
    operation,
    read_data,
    read_nothing,
    route,
)
from hookwell.client.models import Cancellation, Hold, Id, OpenSelection, Recovery, Selection, Time


class IncidentOperations:
    @operation
    def place_hold(
        self,
        *,
        account: Id | None = None,
        webhook: Id | None = None,
        from_: Time | None = None,
        until: Time | None = None,
        reason: str | None = None,
    ) -> Call[Hold]:
        """Makes an account's or a webhook's deliveries wait. By default, the hold starts now."""
        if account is None and webhook is None:
            raise TypeError("Give an account or a webhook, or call hold_everything.")
        return _new_hold(from_, account=account, webhook=webhook, until=until, reason=reason)

    @operation
    def hold_everything(
        self, *, from_: Time | None = None, until: Time | None = None, reason: str | None = None
    ) -> Call[Hold]:
        """Makes the deliveries of all accounts wait, except those of `_system`."""
        return _new_hold(from_, until=until, reason=reason)

    @operation
    def list_holds(
        self, *, account: Id | None = None, webhook: Id | None = None, limit: int | None = None
    ) -> Listing[Hold]:
        """Iterates over the current and scheduled holds.

        With `account` or `webhook`, only the holds that affect it are included.
        """
        return Listing(route("/holds"), Hold, given(account=account, webhook=webhook), limit)

    @operation
    def lift_hold(self, hold_id: Id) -> Call[None]:
        """Ends a hold, so that the waiting deliveries are sent."""
        return Call("DELETE", route("/holds/{}", hold_id), read_nothing)

    @operation
    def cancel(
        self, *, dry_run: bool = False, **selection: Unpack[Selection]
    ) -> Call[Cancellation]:
        """Starts cancelling the pending, failed and skipped deliveries of the selected events."""
        body = _selecting(selection, dry_run=dry_run)
        # A repeated request would include newer events, and would count only what the first request
        # left.
        return Call("POST", route("/cancel"), read_data(Cancellation), body, idempotent=dry_run)

    @operation
    def get_cancellation(self, cancellation_id: Id) -> Call[Cancellation]:
        """Returns the progress of a cancellation."""
        return Call("GET", route("/cancellations/{}", cancellation_id), read_data(Cancellation))

    @operation
    def recover_selection(
        self,
        *,
        since: Time,
        missed: bool = True,
        filtered: bool = False,
        resume: bool = False,
        dry_run: bool = False,
        **selection: Unpack[OpenSelection],
    ) -> Call[Recovery]:
        """Starts sending the selected undelivered events to all their webhooks.

        `resume` also resumes the webhooks that were paused for failures.
        """
        body = _selecting(
            {**selection, "since": since}, missed=missed, resume=resume, dry_run=dry_run
        )
        # Sent only if true, because an older server rejects this field.
        body |= given(filtered=filtered or None)
        return Call("POST", route("/recover"), read_data(Recovery), body, idempotent=dry_run)


def _new_hold(from_: Time | None, **fields: object) -> Call[Hold]:
    body = given(**fields, **{"from": from_})
    # A retry could create a second hold, which would stay in force after the caller lifts the
    # first.
    return Call("POST", route("/holds"), read_data(Hold), body, idempotent=False)


def _selecting(selection: Mapping[str, object], **options: bool) -> dict[str, object]:
    for name, value in selection.items():
        if value is None:
            raise TypeError(f"{name} is None, which would widen the selection. Omit it instead.")
    return given(**selection, **options)
