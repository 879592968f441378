"""Settings: what they are, and reading them from the environment and a TOML file."""

import contextlib
import difflib
import ipaddress
import re
import tomllib
from collections.abc import Mapping
from email.utils import formataddr, unquote
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    model_validator,
)

from hookwell.domain.addresses import LOOPBACK, AddressRule, Network
from hookwell.domain.emails import ascii_address
from hookwell.domain.errors import CannotStart, quoted
from hookwell.domain.lifecycle import Policy
from hookwell.domain.outcomes import MAX_ERROR_LENGTH
from hookwell.domain.times import DAY, HOUR, MINUTE, SECOND, parse_duration
from hookwell.domain.urls import bracketed

T = TypeVar("T")

PREFIX = "HOOKWELL_"
DEFAULT_FILE = Path("hookwell.toml")
ADMIN_KEY_FILE = "admin.key"  # in the data folder

_CLIENT_VARIABLES = {"HOOKWELL_URL", "HOOKWELL_API_KEY"}
_PATH_SETTINGS = ("data_dir", "ca_file", "portal_logo")


class HostPort(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{bracketed(self.host)}:{self.port}"


def _split_commas(value: object) -> object:
    if isinstance(value, str):
        items = [item.strip() for item in value.split(",") if item.strip()]
        if "," in value and not items:
            raise ValueError("has commas but no items")
        return items
    return value


def _check_host(host: str) -> None:
    """The system would read 10.1 as 10.0.0.1, and 010.0.0.1 as 8.0.0.1."""
    if ":" in host or re.fullmatch(r"(.*\.)?([0-9]+|0[xX][0-9a-fA-F]*)\.?", host):
        try:
            ipaddress.ip_address(host)
        except ValueError:
            raise ValueError("has a host that is neither a name nor a full IP address") from None


def _listen_address(value: object) -> HostPort:
    match = re.fullmatch(r"(?:\[(.+)]|([^:\s]*)):([0-9]{1,5})", str(value))
    if not match or int(match[3]) > 65535:
        raise ValueError(f"{quoted(value)} is not host:port, such as 127.0.0.1:8470")
    host = match[1] or match[2] or "0.0.0.0"
    _check_host(host)
    return HostPort(host, int(match[3]))


def _name_server(value: object) -> HostPort:
    text = str(value)
    has_port = re.fullmatch(r"(\[.+]|[^:]+):.*", text)
    server = _listen_address(text) if has_port else HostPort(re.sub(r"^\[(.+)]$", r"\1", text), 53)
    ipaddress.ip_address(server.host)
    if server.port == 0:
        raise ValueError(f"{quoted(value)} has port 0")
    return server


def _url(*schemes: str) -> AfterValidator:
    def check(url: str) -> str:
        # The messages leave the URL out, as it may hold a password.
        try:
            parts = urlsplit(url)
            valid = parts.scheme in schemes and parts.port != 0 and url.isprintable()
        except ValueError:
            raise ValueError("is not a valid URL; percent-encode a password's symbols") from None
        if not valid or not parts.hostname:
            raise ValueError(
                "must be a URL that starts with " + " or ".join(f"{s}://" for s in schemes)
            )
        if not re.fullmatch(r"(.*@)?(\[[^]]+]|[\w.{}-]+)(:[0-9]*)?", parts.netloc):
            raise ValueError("must name one host")
        _check_host(parts.hostname)
        return parts.scheme + url[len(parts.scheme) :]

    return AfterValidator(check)


def _server_only(url: str) -> str:
    parts = urlsplit(url)
    if not re.fullmatch("[a-z]+://[^/?#]+/?", url):
        raise ValueError("cannot have a path or a query; percent-encode a password's symbols")
    if parts.password and not parts.username and parts.scheme.startswith("smtp"):
        raise ValueError("has a password but no user")
    return url


def _link(url: str) -> str:
    for placeholder in re.findall(r"\{+[\w -]*}+", url):
        if placeholder not in ("{account}", "{webhook}"):
            raise ValueError(f"knows {{account}} and {{webhook}}, but not {quoted(placeholder)}")
    return url


def _matching(pattern: str, demand: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(demand)
        return text

    return AfterValidator(check)


def _mailbox(text: str) -> str:
    # Not `parseaddr`, which picks some address out of whatever it is given.
    match = re.fullmatch(r'(?:("(?:[^"\\]|\\.)*"|[^<>@]*?) *<([^<>]+)>)|([^<>]+)', text)
    if match and not re.search(r"[\x00-\x1f\x7f\x85\u2028\u2029]", text):
        with contextlib.suppress(ValueError):
            address = ascii_address((match[2] or match[3]).strip())
            return formataddr((unquote(match[1] or ""), address))
    raise ValueError("must be one address, such as Acme <webhooks@example.com>")


def _whole_number(value: object) -> object:
    # pydantic would also take true, 1_0, and 1.000 for 1.
    if not re.fullmatch("[+-]?[0-9]+", str(value).strip()):
        raise ValueError(f"{quoted(value)} is not a whole number, such as 20")
    return value


def _logo(text: str) -> str:
    if not re.match(r"https?://[A-Za-z0-9.:-]+/", text) and not Path(text).is_file():
        raise ValueError("must be an image's URL, or an image file")
    return text


def _positive(duration: int) -> int:
    if duration == 0:
        raise ValueError("must be longer than zero")
    return duration


Listed = Annotated[tuple[T, ...], BeforeValidator(_split_commas)]
Duration = Annotated[int, BeforeValidator(lambda text: parse_duration(text))]
Count = Annotated[int, BeforeValidator(_whole_number)]
Span = Annotated[Duration, AfterValidator(_positive)]
Cidr = Annotated[Network, PlainValidator(lambda text: ipaddress.ip_network(str(text)))]
UserPath = Annotated[Path, AfterValidator(lambda path: path.expanduser())]
AdminKey = Annotated[str, _matching("[!-~]{24,}", "must be 24 or more ASCII characters, no spaces")]
EncryptionKey = Annotated[str, _matching(".{32,}", "each key must have 32 characters or more")]
Brand = Annotated[
    str,
    _matching(
        r"[A-Za-z0-9]([A-Za-z0-9 .-]{0,62}[A-Za-z0-9])?",
        "goes into header names, so use ASCII letters and digits, with spaces, dots or hyphens",
    ),
]
Origin = Annotated[
    str,
    _matching(
        r"https?://(\*\.)?[A-Za-z0-9.-]+(:[0-9]+)?/?",
        "each must be an origin such as https://app.example.com, without a path",
    ),
]
BaseUrl = Annotated[str, _url("https", "http"), _matching("[^?#; ]*", "cannot have a query")]
Link = Annotated[str, _url("https", "http"), AfterValidator(_link)]
ProxyUrl = Annotated[str, _url("http", "https"), AfterValidator(_server_only)]
SmtpUrl = Annotated[str, _url("smtp", "smtps"), AfterValidator(_server_only)]
# The rest of these is for libpq to read, which takes more than a URL parser does.
DatabaseUrl = Annotated[
    str,
    _matching("postgres(ql)?://.*", "must be a URL that starts with postgresql:// or postgres://"),
]
OutboxUrl = Annotated[
    str,
    _matching(
        "postgres(ql)?://.*|sqlite:///.+",
        "must be postgresql://..., sqlite:///relative.db or sqlite:////absolute.db",
    ),
]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    data_dir: UserPath = Path("hookwell-data")
    database_url: DatabaseUrl | None = Field(None, repr=False)
    listen: Annotated[HostPort, PlainValidator(_listen_address)] = HostPort("127.0.0.1", 8470)
    public_url: BaseUrl | None = None
    webhook_link: Link | None = None
    portal_origins: Listed[Origin] = ()
    portal_logo: Annotated[str, AfterValidator(_logo)] | None = None
    portal_color: Annotated[str, _matching("#([0-9a-fA-F]{3}){1,2}", "must be like #2f5fe0")] = (
        "#2f5fe0"
    )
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
    inactive_error: str = Field(
        "Webhook is disabled or deleted.", min_length=1, max_length=MAX_ERROR_LENGTH
    )
    retention: Span = 30 * DAY
    max_webhooks: Count = Field(100, ge=1)
    migrate: bool = True
    allow_networks: Listed[Cidr] = ()
    allow_http: bool = False
    ca_file: UserPath | None = None
    dns_servers: Listed[Annotated[HostPort, PlainValidator(_name_server)]] = ()
    proxy_url: ProxyUrl | None = Field(None, repr=False)
    smtp_url: SmtpUrl | None = Field(None, repr=False)
    email_from: Annotated[str, AfterValidator(_mailbox)] | None = None
    outbox_url: OutboxUrl | None = Field(None, repr=False)
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"],
        BeforeValidator(lambda text: str(text).lower()),
    ] = "info"

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.smtp_url and not self.email_from:
            raise ValueError(f"{PREFIX}EMAIL_FROM must be set when {PREFIX}SMTP_URL is")
        if self.database_url and not (self.admin_key and self.encryption_key):
            raise ValueError(
                f"With PostgreSQL set both {PREFIX}ADMIN_KEY and {PREFIX}ENCRYPTION_KEY: "
                "all nodes need the same ones"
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
        )

    @property
    def address_rule(self) -> AddressRule:
        return AddressRule(self.allow_networks)

    @property
    def local_url(self) -> str:
        """Where this machine reaches the server."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.listen.host, self.listen.host)
        return f"http://{HostPort(host, self.listen.port)}"

    @property
    def base_url(self) -> str:
        return (self.public_url or self.local_url).rstrip("/")

    @property
    def path_prefix(self) -> str:
        return urlsplit(self.base_url).path

    def for_development(self) -> Self:
        if not re.fullmatch(r"localhost|::1|127(\.[0-9]+){3}", self.listen.host):
            raise CannotStart(
                f"--dev only listens on loopback, but {PREFIX}LISTEN is {self.listen}."
            )
        allowed = (*self.allow_networks, *LOOPBACK)
        return self.model_copy(update={"allow_http": True, "allow_networks": allowed})


def load_settings(environment: Mapping[str, str], file: Path | None = None) -> Settings:
    if file is None and DEFAULT_FILE.exists():
        file = DEFAULT_FILE
    from_variables = {
        name: value
        for name in Settings.model_fields
        if (value := environment.get(PREFIX + name.upper(), "").strip())
    }
    _check_spelling(unknown_variables(environment))
    try:
        return Settings.model_validate({**(read_file(file) if file else {}), **from_variables})
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["msg"].removeprefix("Value error, ").rstrip(".")
        if not problem["loc"]:
            raise CannotStart(f"{reason}.") from None
        name = str(problem["loc"][0])
        source = PREFIX + name.upper() if name in from_variables else f"{name} in {file}"
        raise CannotStart(f"{source}: {reason}.") from None


def unknown_variables(environment: Mapping[str, str]) -> list[str]:
    known = {PREFIX + name.upper() for name in Settings.model_fields} | _CLIENT_VARIABLES
    return sorted(name for name in environment if name.startswith(PREFIX) and name not in known)


def _check_spelling(unknown: list[str]) -> None:
    """A misspelt DATABASE_URL would put the events somewhere that nobody backs up."""
    for name in unknown:
        plain = name.removeprefix(PREFIX).lower()
        if similar := difflib.get_close_matches(plain, Settings.model_fields, n=1, cutoff=0.85):
            meant = PREFIX + similar[0].upper()
            raise CannotStart(f"{quoted(name)} is not a setting. Did you mean {meant}?")


def read_file(file: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise CannotStart(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CannotStart(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise CannotStart(f"{file} is not valid TOML: {error}.") from None
    for name in values:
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
