"""Tests the parsing of option values, and the startup banner."""

import re

import pytest
import typer

from hookwell.cli import app
from hookwell.cli.serving import banner
from hookwell.server import Role
from hookwell.settings import Settings

pytestmark = pytest.mark.sqlite


@pytest.mark.parametrize(
    "number", ["1_0", "+1", " 1", "\u0661", "1e1", "nan", "9" * 19], ids=range(7)
)
def test_a_whole_number_is_digits_alone(cli, number):
    for arguments in [
        ["accounts", "list", "--limit"],
        ["webhooks", "edit", "id", "--max-in-flight"],
        ["outbox", "retry"],
    ]:
        boxed = cli(*arguments, number, status=2).stderr
        assert "not a whole number" in " ".join(boxed.replace("│", " ").split())


def test_no_option_uses_pythons_lenient_number_parser():
    def parameters(command):
        yield from (parameter.type_descriptor for parameter in command.params)
        for inner in getattr(command, "commands", {}).values():
            yield from parameters(inner)

    numbers = [
        one.parameter_info
        for one in parameters(typer.main.get_command(app))
        if re.search(r"\b(int|float|datetime)\b", str(one.annotation))
    ]
    assert numbers
    assert [one.help for one in numbers if one.parser is None] == []


@pytest.mark.parametrize("time", ["2026-10-12", "2026-10-12T07:00:00", "1_0h", "1e1h", "nanh"])
def test_a_time_is_iso_8601_with_an_offset_or_a_duration(cli, time):
    cli("events", "list", "-a", "acme", "--since", time, status=2)


def test_listen_takes_only_a_secret_that_the_server_would(cli, receiver):
    listen = ["listen", "-a", "acme", "--forward", receiver.url(), "--secret", "x" * 20 + " "]
    assert "white space" in cli(*listen, status=2).stderr


@pytest.mark.parametrize(
    ("networks", "http", "said"),
    [
        ("", False, "on localhost are blocked"),
        ("10.0.0.0/8", True, "on localhost are blocked"),
        ("127.0.0.0/8,::1", True, "on localhost and http:// are allowed"),
        ("127.0.0.0/8", True, "on localhost and http:// are allowed"),
        ("0.0.0.0/0", False, "on localhost are allowed, but only with https://"),
        ("::1", True, "on [::1] and http:// are allowed"),
        ("127.0.0.2", True, "on 127.0.0.2 and http:// are allowed"),
    ],
)
def test_the_banner_says_what_the_settings_allow(networks, http, said):
    printed = banner(Settings(allow_networks=networks, allow_http=http), Role.ALL, dev=False)
    assert said in printed
    assert (":9000/hook" in printed) == ("http:// are allowed" in said)
