"""Stops a start on SQLite if a variable suggests that the events should be stored elsewhere.

SQLite is the default, so a misnamed variable would put them in a file that nobody backs up.
"""

import os
import re
from collections.abc import Mapping

from hookwell.domain.errors import CannotStart, quoted
from hookwell.installation import DATABASE_FILE
from hookwell.settings import Settings, unknown_variables
from hookwell.variables import variable_in_use

# Kubernetes sets these for every service whose name begins with "hookwell".
_SERVICE_LINK = re.compile(r".*_(SERVICE_HOST|SERVICE_PORT(_\w+)?|PORT(_\d+_(TCP|UDP|SCTP)\w*)?)")
_DATABASE_WORD = re.compile(r"DATABASE|POSTGRES|_(DB|DSN|PG|SQL)", re.IGNORECASE)


def check_sqlite_is_intended(settings: Settings, environment: Mapping[str, str]) -> None:
    if settings.database_url:
        return
    file = settings.data_dir / DATABASE_FILE
    suspects = [
        name
        for name in unknown_variables(environment)
        if environment[name].strip() and not _SERVICE_LINK.fullmatch(name)
    ]
    if os.path.exists(file):  # noqa: PTH110 - Path.exists raises for a folder that is closed to us
        suspects = [name for name in suspects if _is_about_a_database(name, environment[name])]
    # Beside an outbox, this one is the application's own.
    elif not settings.outbox_url and (unprefixed := variable_in_use("DATABASE_URL", environment)):
        suspects.append(unprefixed)
    if suspects:
        raise CannotStart(
            f"{quoted(suspects[0])} is not a setting, so events would be stored in the SQLite file "
            f"{file}. If that is what you want, unset it. Otherwise set HOOKWELL_DATABASE_URL or "
            "HOOKWELL_DATA_DIR in its place."
        )


def _is_about_a_database(name: str, value: str) -> bool:
    return bool(_DATABASE_WORD.search(name)) or value.strip().startswith("postgres")
