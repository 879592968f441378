"""Defines the server's settings, and loads them from the environment and a TOML file.

An environment variable overrides the file. `docs/reference/settings.md` describes each setting.
"""

import difflib
import re
import tomllib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.errors import CannotStart, quoted
from hookwell.domain.http.addresses import LOOPBACK, AddressRule
from hookwell.domain.http.outcomes import MAX_ERROR_LENGTH
from hookwell.domain.lookalikes import lookalike_hint
from hookwell.domain.times import DAY, HOUR, MINUTE, SECOND
from hookwell.settings.memory import container_limit, default_memory
from hookwell.settings.types import (
    AdminKey,
    AnyCase,
    BaseUrl,
    Brand,
    Cidr,
    Color,
    Count,
    DatabaseUrl,
    Duration,
    EncryptionKey,
    HostPort,
    Link,
    Listed,
    ListenAddress,
    LogLevel,
    Logo,
    Mailbox,
    Memory,
    NameServer,
    Origin,
    OutboxUrl,
    ProxyUrl,
    SmtpUrl,
    Span,
    ThemeName,
    UserPath,
)
from hookwell.variables import FILE_SUFFIX, read_variable, variable_in_use

PREFIX = "HOOKWELL_"
DEFAULT_FILE = Path("hookwell.toml")
ADMIN_KEY_FILE = "admin.key"  # This file is in the data folder.

_CLIENT_VARIABLES = {"HOOKWELL_URL", "HOOKWELL_API_KEY"}
_PATH_SETTINGS = ("data_dir", "ca_file", "portal_logo", "portal_logo_dark")
_REMOVED = {"extra_connections": "Connections now follow from the setting MEMORY."}


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    data_dir: UserPath = Path("hookwell-data")
    database_url: DatabaseUrl | None = Field(None, repr=False)
    listen: ListenAddress = HostPort("127.0.0.1", 8470)
    public_url: BaseUrl | None = None
    webhook_link: Link | None = None
    portal_origins: Listed[Origin] = ()
    portal_logo: Logo | None = None
    portal_logo_dark: Logo | None = None
    portal_theme: AnyCase[ThemeName] = "auto"
    portal_color: Color = "#2f5fe0"
    admin_key: AdminKey | None = Field(None, repr=False)
    encryption_key: Listed[EncryptionKey] = Field((), repr=False)
    brand: Brand = "Hookwell"
    retry_schedule: Listed[Duration] = (
        1 * MINUTE,
        5 * MINUTE,
        30 * MINUTE,
        2 * HOUR,
        8 * HOUR,
        24 * HOUR,
    )
    timeout: Span = 10 * SECOND
    pause_after: Count = Field(20, ge=0)
    pause_on_gone: bool = True
    warn_after: Duration = 1 * HOUR
    inactive_error: str = Field(
        "Webhook is disabled or deleted.", min_length=1, max_length=MAX_ERROR_LENGTH
    )
    retention: Span = 30 * DAY
    audit_retention: Span = 365 * DAY
    max_webhooks: Count = Field(100, ge=1)
    migrate: bool = True
    memory: Memory = Field(default_factory=lambda: default_memory(container_limit()))
    allow_networks: Listed[Cidr] = ()
    allow_http: bool = False
    ca_file: UserPath | None = None
    dns_servers: Listed[NameServer] = ()
    proxy_url: ProxyUrl | None = Field(None, repr=False)
    smtp_url: SmtpUrl | None = Field(None, repr=False)
    email_from: Mailbox | None = None
    outbox_url: OutboxUrl | None = Field(None, repr=False)
    log_level: AnyCase[LogLevel] = "info"

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.smtp_url and not self.email_from:
            raise ValueError(f"{PREFIX}EMAIL_FROM must be set when {PREFIX}SMTP_URL is set")
        if self.database_url and not (self.admin_key and self.encryption_key):
            raise ValueError(
                f"With PostgreSQL, set both {PREFIX}ADMIN_KEY and {PREFIX}ENCRYPTION_KEY, "
                "because all nodes need the same keys"
            )
        return self

    @cached_property
    def policy(self) -> Policy:
        return Policy(
            self.retry_schedule,
            self.pause_after,
            self.pause_on_gone,
            self.inactive_error,
            self.retention,
            self.audit_retention,
        )

    @property
    def address_rule(self) -> AddressRule:
        return AddressRule(self.allow_networks)

    @property
    def local_url(self) -> str:
        """Returns the URL at which this machine can reach the server."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.listen.host, self.listen.host)
        return f"http://{HostPort(host, self.listen.port)}"

    @property
    def base_url(self) -> str:
        return (self.public_url or self.local_url).rstrip("/")

    @property
    def path_prefix(self) -> str:
        return urlsplit(self.base_url).path

    def for_development(self) -> Self:
        """Returns the settings for `--dev`, which also allow http:// and loopback receivers."""
        if not re.fullmatch(r"localhost|::1|127(\.[0-9]+){3}", self.listen.host):
            raise CannotStart(
                f"--dev only listens on loopback, but {PREFIX}LISTEN is {self.listen}."
            )
        allowed = (*self.allow_networks, *LOOPBACK)
        return self.model_copy(update={"allow_http": True, "allow_networks": allowed})

    def for_one_of(self, nodes: int) -> Self:
        """Returns the settings for `--workers`, whose nodes share the container's memory."""
        if "memory" in self.model_fields_set:
            return self
        return self.model_copy(update={"memory": default_memory(container_limit(), nodes)})


def load_settings(environment: Mapping[str, str], file: Path | None = None) -> Settings:
    """Loads the settings. Raises CannotStart with the variable or key that is invalid."""
    if file is None and DEFAULT_FILE.exists():
        file = DEFAULT_FILE
    _check_spelling(environment)
    try:
        from_variables = {
            name: value
            for name in Settings.model_fields
            if (value := read_variable(PREFIX + name.upper(), environment))
        }
    except ValueError as error:
        raise CannotStart(str(error)) from None
    try:
        return Settings.model_validate({**(read_file(file) if file else {}), **from_variables})
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["msg"].removeprefix("Value error, ").rstrip(".")
        if not problem["loc"]:
            raise CannotStart(f"{reason}.") from None
        name = str(problem["loc"][0])
        source = variable_in_use(PREFIX + name.upper(), environment) or f"{name} in {file}"
        raise CannotStart(f"{source}: {reason}.") from None


def unknown_variables(environment: Mapping[str, str]) -> list[str]:
    """Returns the variables that start with HOOKWELL_, or nearly so, but are not settings."""
    names = {PREFIX + name.upper() for name in Settings.model_fields} | _CLIENT_VARIABLES
    known = names | {name + FILE_SUFFIX for name in names}
    return sorted(
        name
        for name in environment.keys() - known
        if difflib.SequenceMatcher(None, name[: len(PREFIX)].upper(), PREFIX).ratio() > 0.8
    )


def removal_note(name: str) -> str | None:
    """Returns what replaces a variable or key, if it was a setting in an earlier release."""
    return _REMOVED.get(name.lower().removeprefix(PREFIX.lower()).removesuffix("_file"))


def _check_spelling(environment: Mapping[str, str]) -> None:
    """Rejects a variable that looks like a misspelling of a setting that is not set."""
    settings = {name + end: name for name in Settings.model_fields for end in ("", "_file")}
    for name in unknown_variables(environment):
        plain = name.lower().removeprefix(PREFIX.lower())
        for similar in difflib.get_close_matches(plain, settings, n=1, cutoff=0.85):
            # If the real setting is also set, this is the operator's own variable, such as
            # HOOKWELL_ENCRYPTION_KEY_OLD.
            if not variable_in_use(PREFIX + settings[similar].upper(), environment):
                meant = PREFIX + similar.upper()
                raise CannotStart(f"{quoted(name)} is not a setting. Did you mean {meant}?")


def read_file(file: Path) -> dict[str, Any]:
    """Reads a TOML settings file. Relative paths in it are relative to the file's folder."""
    try:
        text = file.read_text(encoding="utf-8-sig")
        values = tomllib.loads(text)
    except OSError as error:
        raise CannotStart(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CannotStart(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        hint = lookalike_hint(text.split("\n")[int(line[1]) - 1]) if line else ""
        raise CannotStart(f"{file} is not valid TOML: {error}.{hint}") from None
    for name in values:
        if note := removal_note(name):
            raise CannotStart(f"{quoted(name)} in {file} is no longer a setting. {note}")
        if name not in Settings.model_fields:
            plain = name.lower().removeprefix(PREFIX.lower())
            similar = difflib.get_close_matches(plain, Settings.model_fields, n=1)
            hint = f" Did you mean {similar[0]}?" if similar else ""
            raise CannotStart(f"{quoted(name)} in {file} is not a setting.{hint}")
    for name in _PATH_SETTINGS:
        if isinstance(values.get(name), str) and "://" not in values[name]:
            values[name] = str(file.parent / Path(values[name]).expanduser())
    if match := re.fullmatch("sqlite:///(.+)", str(values.get("outbox_url")).strip()):
        values["outbox_url"] = f"sqlite:///{file.parent / match[1]}"
    return values
