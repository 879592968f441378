"""Holds, and cancelling or recovering a selection."""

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
        """Makes an account's or a webhook's deliveries wait. By default it begins at once."""
        if account is None and webhook is None:
            raise TypeError("Give an account or a webhook, or call hold_everything.")
        return _new_hold(from_, account=account, webhook=webhook, until=until, reason=reason)

    @operation
    def hold_everything(
        self, *, from_: Time | None = None, until: Time | None = None, reason: str | None = None
    ) -> Call[Hold]:
        """Makes the deliveries of all accounts but `_system` wait."""
        return _new_hold(from_, until=until, reason=reason)

    @operation
    def list_holds(
        self, *, account: Id | None = None, webhook: Id | None = None, limit: int | None = None
    ) -> Listing[Hold]:
        """Those in force or yet to begin: all, or all that affect the account or the webhook."""
        return Listing(route("/holds"), Hold, given(account=account, webhook=webhook), limit)

    @operation
    def lift_hold(self, hold_id: Id) -> Call[None]:
        return Call("DELETE", route("/holds/{}", hold_id), read_nothing)

    @operation
    def cancel(
        self, *, dry_run: bool = False, **selection: Unpack[Selection]
    ) -> Call[Cancellation]:
        """Ends the selected events' pending, failed and skipped deliveries as cancelled."""
        body = _selecting(selection, dry_run=dry_run)
        # A second one would take in newer events, and count only what the first has left.
        return Call("POST", route("/cancel"), read_data(Cancellation), body, idempotent=dry_run)

    @operation
    def get_cancellation(self, cancellation_id: Id) -> Call[Cancellation]:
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
        """Sends each selected webhook what it lacks. `resume` takes those paused for failures."""
        body = _selecting(
            {**selection, "since": since}, missed=missed, resume=resume, dry_run=dry_run
        )
        body |= given(filtered=filtered or None)  # which an older server would refuse
        return Call("POST", route("/recover"), read_data(Recovery), body, idempotent=dry_run)


def _new_hold(from_: Time | None, **fields: object) -> Call[Hold]:
    body = given(**fields, **{"from": from_})
    # A second one would stay in force when the caller lifts the one that it knows of.
    return Call("POST", route("/holds"), read_data(Hold), body, idempotent=False)


def _selecting(selection: Mapping[str, object], **options: bool) -> dict[str, object]:
    for name, value in selection.items():
        if value is None:
            raise TypeError(f"{name} is None, which would widen the selection. Leave it out.")
    return given(**selection, **options)
