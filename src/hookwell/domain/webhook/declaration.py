"""The classes that declare a webhook option. The declarations themselves are in `options.py`."""

from dataclasses import dataclass, fields, is_dataclass, replace
from types import NoneType, UnionType
from typing import Any, get_args

from hookwell.domain.webhook.option_types import OptionType
from hookwell.domain.webhook.secret_types import SecretType


@dataclass(frozen=True)
class Flag:
    """How an option appears on the command line."""

    help: str
    spelling: str | None = None  # the default is --the-name, plus --no-the-name for a boolean
    metavar: str | None = None  # the default follows from the type's syntax
    repeatable: bool = False


@dataclass(frozen=True)
class Option:
    """Everything that Hookwell knows about one webhook option."""

    type: OptionType
    label: str  # the option's name in the portal
    flag: Flag
    description: str | None = None  # for /openapi.json, like the example
    example: Any = None
    default: Any = None  # in its stored form
    # The defaults of earlier releases, which a repeated create request may have meant.
    former_defaults: tuple[Any, ...] = ()
    # Set this if customers may not change the option. The error calls the option by this text.
    admin_only: str | None = None
    name: str = ""  # the name in requests and files, if it differs from the attribute's

    # `read_options` fills in the rest from the annotated attribute.
    attribute: str = ""  # the name on the record, and in the table, responses and history
    stored: Any = None  # the attribute's type, without None
    nullable: bool = False

    @property
    def required(self) -> bool:
        return self.default is None and not self.nullable

    @property
    def secret(self) -> SecretType | None:
        return self.type if isinstance(self.type, SecretType) else None

    @property
    def members(self) -> list[str]:
        """The names under which an object's members can be given alone, such as `auth.type`."""
        given = self.type.given
        return [f"{self.name}.{one.name}" for one in fields(given)] if is_dataclass(given) else []

    def check(self, given: Any, brand: str) -> Any:
        """Returns the value to store, or raises `Invalid`."""
        return None if given is None else self.type.check(given, self.name, brand)

    def show(self, stored: Any) -> Any:
        """Returns a stored value in the form that the API shows."""
        return None if stored is None else self.type.show(stored)


def read_options(record: type) -> dict[str, Option]:
    """Returns, by name, the options of a class whose attributes are `Annotated[type, Option]`."""
    options = {}
    for attribute, annotation in record.__annotations__.items():
        stored, option = get_args(annotation)
        nullable = isinstance(stored, UnionType)
        if nullable:
            (stored,) = set(get_args(stored)) - {NoneType}
        name = option.name or attribute
        options[name] = replace(
            option, name=name, attribute=attribute, stored=stored, nullable=nullable
        )
    return options
