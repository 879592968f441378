"""The work that a release left half done is finished as the release would have finished it."""

import pytest

from tests.releases.checks import check_all_goes_on, check_sent
from tests.support.waiting import eventually


@pytest.mark.slow  # on PostgreSQL, the killed node is given some seconds to come back
def test_all_that_was_owed_is_sent_once_and_the_same(upgrade, release, receiver, mailbox, database):
    server = upgrade(**mailbox.settings())
    check_all_goes_on(server, receiver, release)

    for name in ("paused", "unswept"):
        server.api.post(f"/webhooks/{release.webhooks[name]}/recover", resume=True, missed=True)
    check_sent(server, receiver, release, release.sent_on_recovering)

    eventually(lambda: database.count("notices") + database.count("accounts", "id IS NULL") == 0)
    # The other address of globex had its email from the release.
    told = dict(zip(mailbox.recipients, mailbox.messages, strict=True))
    assert sorted(mailbox.recipients) == ["cto@globex.example", "ops@acme.example"]
    for address, name in [("cto@globex.example", "half-told"), ("ops@acme.example", "untold")]:
        assert release.webhooks[name] in told[address].get_body(["plain"]).get_content()
