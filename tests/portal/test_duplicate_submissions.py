"""A form runs only once, even if it is submitted several times."""

import itertools
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from hookwell.domain.errors import Unavailable
from hookwell.domain.times import DAY, MINUTE
from hookwell.portal.routes import PAGES
from tests.support.pages import Pages
from tests.support.waiting import eventually


def send_thrice(pages, button, **typed):
    """Submits twice concurrently and once afterwards. Returns the page, which must be the same."""
    request = pages.fill_in(button, **typed)
    with ThreadPoolExecutor(2) as threads:
        replies = list(threads.map(lambda _: pages.http.request(**request), range(2)))
    text = pages.send(request)
    assert {(reply.status_code, reply.url) for reply in replies} == {(200, pages.url)}
    return text


def test_only_harmless_forms_can_run_twice():
    exempt = {page.path.rpartition("/")[2] for page in PAGES if page.repeatable}
    assert exempt == {"sign-in", "sign-out", "open", "preview"}


def test_each_portal_form_runs_once(api, pages, receiver):
    pages.follow("Add webhook")
    send_thrice(pages, "Add webhook", url=receiver.url())
    (webhook,) = api.get("/accounts/acme/webhooks")
    path = f"/webhooks/{webhook['id']}"

    assert "was delivered" in send_thrice(pages, "Send test event")
    assert len(receiver.requests) == 1
    pages.follow("Rotate the secret")
    assert "also signed with 1 older secret" in send_thrice(pages, "Create a new secret")

    api.publish()
    delivery = api.wait_for(receiver.wait_for(2).id, status="delivered")
    pages.get(f"/portal/deliveries/{delivery['id']}")
    request = pages.fill_in("Resend delivery")
    for _ in range(2):
        pages.send(request)
        api.wait_for(delivery["id"], status="delivered", attempts=2)

    pages.get(f"/portal{path}/settings")
    assert "Changes saved" in send_thrice(pages, "Save changes", description="New")
    pages.follow("Delete this webhook")
    assert "Webhook deleted" in send_thrice(pages, "Delete webhook")
    kinds = [entry["change"]["kind"] for entry in api.get(f"{path}/history")]
    assert kinds == ["deleted", "edited", "secret_rotated", "created"]


def test_a_token_is_created_once_and_shown_briefly_to_its_creator_only(server, api, database):
    pages = Pages.console(api)
    pages.get("/console/tokens")
    request = pages.fill_in("Create token")
    (token,) = {re.search(r"hw_\w+", pages.send(request))[0] for _ in range(2)}
    assert token not in Pages.console(api).get(str(pages.url))
    assert token not in str(database.sql("SELECT * FROM submissions"))

    server.advance(2 * MINUTE)
    assert token not in pages.reload()
    assert "nothing was done this time" in pages.send(request, 409)
    pages.follow("Back to the page")
    assert len(api.get("/tokens")) == 1
    pages.press("Create token")
    assert len(api.get("/tokens")) == 2
    server.advance(2 * DAY)
    eventually(lambda: server.run_loop("cleanup") or not database.count("submissions"))


@pytest.mark.postgresql
def test_a_repeat_that_reaches_another_node_waits_for_the_first(start, receiver):
    first, second = start().api, start().api
    pages, gate = Pages.portal(first, webhook=first.webhook(receiver.url()).id), receiver.gate()
    request = pages.fill_in("Send test event")
    elsewhere = request | {"url": second.url + request["url"]}
    with ThreadPoolExecutor(2) as threads:
        replies = [threads.submit(pages.http.request, **request)]
        receiver.wait_for()
        replies.append(threads.submit(pages.http.request, **elsewhere))
        gate.open(418)
    assert ["answered 418" in reply.result().text for reply in replies] == [True, True]
    assert len(receiver.requests) == 1


@contextmanager
def failing_write(server, number, *, after_its_commit):
    """Fails one of a form's three writes: its record, its action or its stored result."""
    database_class, writes = type(server.context.database), itertools.count(1)
    real_write = database_class.write

    async def write(database, *args, **options):
        # Background loops write too, but for no tenant.
        fails = bool(database.requester.tenant) and next(writes) == number
        if after_its_commit or not fails:
            result = await real_write(database, *args, **options)
        if fails:
            raise Unavailable("The database is unavailable. Try again shortly.")
        return result

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database_class, "write", write)
        yield


@pytest.mark.sqlite
def test_a_form_that_meets_an_outage_keeps_its_values_and_runs_again_only_on_request(
    server, api, pages, receiver
):
    def add(description, number, after_its_commit):
        pages.get("/portal/webhooks/new")
        with failing_write(server, number, after_its_commit=after_its_commit):
            pages.press("Add webhook", 503, url=receiver.url(), description=description)

    add("Before its claim\r\n<b>", 1, False)
    assert "Webhook added" in send_thrice(pages, "Send it again")
    add("Committed", 2, True)
    assert "its result is not known" in pages.press("Send it again", 409)
    add("Not committed", 2, False)
    pages.press("Send it again", 409)
    pages.press("Send it again anyway")
    made = [one["description"] for one in api.get("/accounts/acme/webhooks")]
    assert made == ["Not committed", "Committed", "Before its claim\n<b>"]

    console = Pages.console(api)
    console.get("/console/tokens")
    with failing_write(server, 3, after_its_commit=False):
        assert "Copy the token now" in console.press("Create token")


@pytest.mark.sqlite
def test_a_form_whose_result_was_lost_says_so_and_does_not_act_again(
    server, api, pages, receiver, database
):
    pages.follow("Add webhook")
    request = pages.fill_in("Add webhook", url=receiver.url())
    pages.send(request)
    database.sql("UPDATE submissions SET result = NULL")  # as if the node had crashed here
    server.advance(5 * MINUTE)

    assert "its result is not known" in pages.send(request, 409)
    assert len(api.get("/accounts/acme/webhooks")) == 1
