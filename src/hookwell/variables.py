"""Reads environment variables whose value may instead be in the file that `<NAME>_FILE` names.

This module is outside `settings` because the client package also uses it, and has no pydantic.
"""

import os
from collections.abc import Mapping
from pathlib import Path

FILE_SUFFIX = "_FILE"

_MAX_CHARACTERS = 64 * 1024


def read_variable(name: str, environment: Mapping[str, str] = os.environ) -> str:
    """Returns the value without surrounding white space, or "" if neither variable is set.

    Raises ValueError if both are set, or if the file is unreadable or empty.
    """
    value, file_variable = environment.get(name, "").strip(), name + FILE_SUFFIX
    path = environment.get(file_variable, "").strip()
    if not path:
        return value
    if value:
        raise ValueError(f"{name} and {file_variable} are both set. Set only one of them.")
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            text = file.read(_MAX_CHARACTERS + 1)
    except OSError as error:
        # The message omits the path, because it may be the secret itself, set under the wrong name.
        raise ValueError(f"{file_variable}: cannot read that file: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ValueError(f"{file_variable}: {path} is not UTF-8 text.") from None
    if len(text) > _MAX_CHARACTERS:
        raise ValueError(f"{file_variable}: {path} is larger than 64 KiB.")
    if not text.strip():  # For example, the secret has not been provisioned yet.
        raise ValueError(f"{file_variable}: {path} is empty.")
    return text.strip()


def variable_in_use(name: str, environment: Mapping[str, str] = os.environ) -> str | None:
    """Returns `name` or its `_FILE` form, whichever is set."""
    forms = (name, name + FILE_SUFFIX)
    return next((form for form in forms if environment.get(form, "").strip()), None)
