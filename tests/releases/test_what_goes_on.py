"""The work that a release left half done is finished as the release would have finished it."""

import pytest

from tests.releases.checks import check_all_goes_on, check_sent
from tests.support.waiting import eventually


@pytest.mark.slow  # on PostgreSQL, the killed node is given some seconds to come back
def test_pending_work_is_sent_once_with_the_same_requests(
    upgrade, release, receiver, mailbox, database
):
    server = upgrade(**mailbox.settings())
    check_all_goes_on(server, receiver, release)

    for name in ("paused", "unswept"):
        server.api.post(f"/webhooks/{release.webhooks[name]}/recover", resume=True, missed=True)
    check_sent(server, receiver, release, release.sent_on_recovering)

    eventually(lambda: not database.count("accounts", "id IS NULL"))
    eventually(lambda: not database.count("notices", "reason IN ('gone', 'failures')"))
    # The other address of globex had its email from the release.
    emails = zip(mailbox.recipients, mailbox.messages, strict=True)
    pauses = [(address, one) for address, one in emails if "paused" in one["Subject"]]
    told = dict(pauses)
    assert (sorted(told), len(pauses)) == (["cto@globex.example", "ops@acme.example"], 2)
    for address, name in [("cto@globex.example", "half-told"), ("ops@acme.example", "untold")]:
        assert release.webhooks[name] in told[address].get_body(["plain"]).get_content()
