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
    _, row = cli("audit", "--target", entry["actor"].removeprefix("token:")).stdout.splitlines()
    assert "Created a token. Name: billing; Scope: application" in row
    assert "/console/tokens" in row
    cli("audit", status=4, HOOKWELL_API_KEY=made.stdout.strip())
