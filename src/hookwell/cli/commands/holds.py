"""The `hookwell hold` command and those under `hookwell holds`.

Other commands use the functions at the end to tell the user which holds are in force.
"""

from types import SimpleNamespace
from typing import Annotated, Any

import typer

from hookwell.cli import output
from hookwell.cli.arguments import Limit, Yes, non_empty_option, time_parser
from hookwell.cli.session import (
    CommandFailed,
    CommandSession,
    ExitCode,
    command,
    confirm,
    warn_if_response_is_lost,
)
from hookwell.client.errors import NotFoundError
from hookwell.client.models import Hold
from hookwell.domain.errors import Invalid
from hookwell.domain.times import format_instant, parse_duration, parse_instant, system_clock

app = typer.Typer(
    help="List and lift holds. Deliveries wait while a hold is in force.", no_args_is_help=True
)
commands = typer.Typer()

_MAX_HOLDS_SHOWN = 10


def _time_option(name: str, meaning: str) -> Any:
    text = f"{meaning}, such as 2026-10-12T07:00:00Z, or 2h for two hours from now."
    return typer.Option(name, metavar="TIME", parser=time_parser(ahead=True), help=text)


def _duration(text: str) -> int:
    try:
        return parse_duration(text)
    except Invalid as error:
        raise typer.BadParameter(str(error)) from None


def _reason(text: str) -> str:
    # With an unset variable, `--reason $UNSET --account=acme` would hold everything and use
    # "--account=acme" as the reason.
    if text.startswith("-"):
        raise typer.BadParameter(
            "The value looks like an option. Check that your shell variable is set."
        )
    return text


@command(commands)
def hold(
    session: CommandSession,
    account: Annotated[
        str | None, non_empty_option("Hold only this account.", "--account", "-a")
    ] = None,
    webhook: Annotated[str | None, non_empty_option("Hold only this webhook.")] = None,
    start: Annotated[
        str | None, _time_option("--from", "Start at this time instead of now")
    ] = None,
    until: Annotated[str | None, _time_option("--until", "End at this time")] = None,
    duration: Annotated[
        int | None,
        typer.Option(
            "--for",
            metavar="DURATION",
            parser=_duration,
            help="End after this duration, such as 2h.",
        ),
    ] = None,
    reason: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT", parser=_reason, help="A note that explains the hold to others."
        ),
    ] = None,
    yes: Yes = False,
) -> None:
    """Hold the deliveries of one account, one webhook or everything. No delivery is lost."""
    if duration is not None and until is not None:
        raise typer.BadParameter("Give either --until or --for.")
    everything = account is None and webhook is None
    if everything:
        confirm("Hold everything, so that no customer receives any deliveries?", yes)
    if duration is not None:
        begins = system_clock() if start is None else parse_instant(start, "from")
        until = _end(begins + duration)
    with warn_if_response_is_lost(
        "The hold may have been placed. To check, run: hookwell holds list"
    ):
        if everything:
            placed = session.client.hold_everything(from_=start, until=until, reason=reason)
        else:
            placed = session.client.place_hold(
                account=account, webhook=webhook, from_=start, until=until, reason=reason
            )
    verb = "Holding" if placed.has_begun else "Will hold"
    session.report(
        placed, f"{verb} {_describe(placed)}. To lift it, run: hookwell holds lift {placed.id}"
    )


def _end(instant: int) -> str:
    try:
        return format_instant(instant)
    except OverflowError:
        raise typer.BadParameter("The hold would end after the year 9999.") from None


@command(app, "list")
def list_holds(
    session: CommandSession,
    account: Annotated[
        str | None, non_empty_option("Limit to holds that affect this account.", "--account", "-a")
    ] = None,
    webhook: Annotated[
        str | None, non_empty_option("Limit to holds that affect this webhook.")
    ] = None,
    limit: Limit = 0,
) -> None:
    """List the holds that are in force or scheduled."""
    found = session.client.list_holds(account=account, webhook=webhook)
    columns = ["id", "on", "status", "from", "until", "actor", "reason"]
    session.show_list(found if session.json else map(_row, found), columns, limit)


def _row(hold: Hold) -> SimpleNamespace:
    return SimpleNamespace(
        id=hold.id,
        on=_scope(hold),
        status="in force" if hold.has_begun else "scheduled",
        **{"from": hold.from_},
        until=hold.until,
        actor=hold.actor,
        reason=hold.reason,
    )


@command(app)
def lift(
    session: CommandSession,
    ids: Annotated[
        list[str] | None,
        typer.Argument(help="The holds' ids. By default, the hold on everything is lifted."),
    ] = None,
    yes: Yes = False,
) -> None:
    """Lift holds, so that the waiting deliveries are sent."""
    if ids:
        session.for_each(ids, session.client.lift_hold, "lifted")
        return
    in_force = holds_in_force(session)
    general = [one for one in in_force if one.account is None]
    if not general:
        output.warn("hookwell: There is no active hold on all accounts.")
        warn_about_holds(in_force, "To lift one of these holds, give its id:")
        raise typer.Exit(ExitCode.NOT_FOUND)
    if len(general) > 1:
        warn_about_holds(general, "In force:")
        raise CommandFailed(
            "There are several holds on everything. Give the ids of the holds to lift."
        )
    (chosen,) = general
    # Ask first, because the user may have meant to pass an id in a variable that is unset.
    confirm(f"Lift the hold on {_describe(chosen)}?", yes)
    session.client.lift_hold(chosen.id)
    session.report({"lifted": [chosen.id]}, "Lifted the hold on everything.")
    warn_about_holds([one for one in in_force if one is not chosen], "Still in force:")


def holds_in_force(
    session: CommandSession, account: str | None = None, webhook: str | None = None
) -> list[Hold]:
    """Returns the holds in force, widest first, with the operator's before the customers'."""
    try:
        listed = list(session.client.list_holds(account=account, webhook=webhook))
    except NotFoundError:  # An older server does not have this route.
        return []
    return sorted(
        (hold for hold in listed if hold.has_begun),
        key=lambda hold: (hold.account is not None, not hold.by_operator, hold.webhook is not None),
    )


def _scope(hold: Hold) -> str:
    if hold.webhook is not None:
        return f"the webhook {hold.webhook} of {hold.account}"
    return "everything" if hold.account is None else f"the account {hold.account}"


def _describe(hold: Hold) -> str:
    start = f"{'since' if hold.has_begun else 'from'} {output.format_value(hold.from_)}"
    end = output.format_value(hold.until) if hold.until else "it is lifted"
    reason = f" ({hold.reason})" if hold.reason else ""
    return f"{_scope(hold)}, {start} until {end}{reason}"


def describe_holds(holds: list[Hold]) -> list[str]:
    """Returns one line for each of the first few holds, and a line that counts the rest."""
    lines = [f"{hold.id} on {_describe(hold)}" for hold in holds[:_MAX_HOLDS_SHOWN]]
    if more := len(holds) - len(lines):
        lines.append(f"and {more:,} more. To see all, run: hookwell holds list")
    return lines


def warn_about_holds(holds: list[Hold], heading: str) -> None:
    if holds:
        output.warn(heading)
        for line in describe_holds(holds):
            output.warn(f"  {line}")
