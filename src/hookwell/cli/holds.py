"""Finding the holds in force, and putting one into words."""

from hookwell.cli import output
from hookwell.cli.session import Session
from hookwell.client.control_models import Hold
from hookwell.client.errors import NotFoundError

_MOST_NAMED = 10


def in_force(
    session: Session, account: str | None = None, webhook: str | None = None
) -> list[Hold]:
    """The widest first, and the operator's before customers' own."""
    try:
        listed = list(session.client.list_holds(account=account, webhook=webhook))
    except NotFoundError:  # an older server has no holds
        return []
    return sorted(
        (hold for hold in listed if hold.has_begun),
        key=lambda hold: (hold.account is not None, not hold.by_operator, hold.webhook is not None),
    )


def scope_of(hold: Hold) -> str:
    if hold.webhook is not None:
        return f"the webhook {hold.webhook} of {hold.account}"
    return "everything" if hold.account is None else f"the account {hold.account}"


def described(hold: Hold) -> str:
    start = f"{'since' if hold.has_begun else 'from'} {output.shown(hold.from_)}"
    end = output.shown(hold.until) if hold.until else "it is lifted"
    reason = f" ({hold.reason})" if hold.reason else ""
    return f"{scope_of(hold)}, {start} until {end}{reason}"


def as_lines(holds: list[Hold]) -> list[str]:
    lines = [f"{hold.id} on {described(hold)}" for hold in holds[:_MOST_NAMED]]
    if more := len(holds) - len(lines):
        lines.append(f"and {more:,} more: hookwell holds list")
    return lines


def warn_of(holds: list[Hold], heading: str) -> None:
    if holds:
        output.warn(heading)
        for line in as_lines(holds):
            output.warn(f"  {line}")
