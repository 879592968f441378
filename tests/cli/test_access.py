import pytest

pytestmark = pytest.mark.sqlite


def test_tokens_that_expire_and_the_audit_log(cli):
    made = cli("tokens", "create", "application", "--name", "billing", "--expires-in", "90d")
    assert "It expires at" in made.stderr
    cli("accounts", "set", "acme", HOOKWELL_API_KEY=made.stdout.strip())
    (token,) = cli.json("tokens", "list")
    assert token["last_used_at"] < token["expires_at"]

    (entry,) = cli.json("audit", "--actor", "billing", "--action", "account.*", "--since", "1h")
    assert (entry["action"], entry["account"]) == ("account.saved", "acme")
    assert "token.created" in cli("audit").stdout
    cli("audit", status=4, HOOKWELL_API_KEY=made.stdout.strip())
