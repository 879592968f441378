"""What the declaration of a webhook's option consists of. The declarations are in `options`."""

from dataclasses import dataclass, fields, is_dataclass, replace
from types import NoneType, UnionType
from typing import Any, get_args

from hookwell.domain.webhook.option_types import OptionType
from hookwell.domain.webhook.secret_types import SecretType


@dataclass(frozen=True)
class Flag:
    """The option on the command line."""

    help: str
    spelling: str | None = None  # by default --the-name, with --no-the-name for a boolean
    metavar: str | None = None  # by default as the type's syntax suggests
    repeatable: bool = False


@dataclass(frozen=True)
class Option:
    type: OptionType
    label: str  # in the portal
    flag: Flag
    description: str | None = None  # in /openapi.json, as is the example
    example: Any = None
    default: Any = None  # in its stored form
    admin_only: str | None = None  # if a customer may not set it, what the refusal calls it
    name: str = ""  # in requests and files; by default that of the attribute

    # `read_options` takes these from the attribute that the declaration is on.
    attribute: str = ""  # of the record, and also the name in the table, replies and history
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
        """Of an object, each as `option.member`, the name under which it can be given alone."""
        given = self.type.given
        return [f"{self.name}.{one.name}" for one in fields(given)] if is_dataclass(given) else []

    def check(self, given: Any, brand: str) -> Any:
        """Returns the value to store."""
        return None if given is None else self.type.check(given, self.name, brand)

    def show(self, stored: Any) -> Any:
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
