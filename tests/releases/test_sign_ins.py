"""Release 0.1.0 did not store which credential opened a portal link or sign-in."""

import pytest

from tests.support.pages import Pages

pytestmark = pytest.mark.parametrize("release", ["0.1.0"], indirect=True)


def statuses(api, release):
    """Returns the status of a page of the release's sign-in, and of following its link."""
    pages = Pages(api.url)
    pages.http.cookies.update(release.cookies)
    link = Pages(api.url).http.get(release.links["read-only"])
    return [pages.http.get(release.email_link).status_code, link.status_code]


def test_old_sign_ins_end_with_the_only_admin_token(api, release):
    ids = {token["scope"]: token["id"] for token in api.get("/tokens")}
    api.delete(f"/tokens/{ids['publish']}")
    pages = Pages(api.url)
    pages.get(release.links["to a webhook"])
    api.delete(f"/tokens/{ids['admin']}")
    pages.get(release.email_link, 401)
    assert statuses(api, release) == [401, 401]


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ("DELETE FROM tokens WHERE scope = 'admin'", 200),
        ("UPDATE tokens SET scope = 'admin' WHERE scope = 'publish'", 401),
        ("UPDATE sign_ins SET actor = 'portal:Acme support' WHERE kind <> 'console'", 401),
    ],
    ids=["no admin token", "two admin tokens", "opened by the console"],
)
def test_old_sign_ins_are_kept_only_if_their_opener_is_certain(
    upgrade, release, database, change, status
):
    database.sql(change)
    assert statuses(upgrade(role="api").api, release) == [status, status]
