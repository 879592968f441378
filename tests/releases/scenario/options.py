"""Webhooks with credentials, templates, formats and filters."""

import endpoints

from hookwell.runtime import filters
from tests.support import certificates
from tests.support.receivers import response
from tests.support.waiting import eventually

TEMPLATE = '{"key": "%s", "n": {{ data.n }}, "text": "Number {{ data.n }} of {{ account }}"}'
EVEN, ODD = "data.n % 2 == 0", "data.n % 2 == 1"


def use_credentials(scene):
    """Each webhook has a delivery that waits for a retry."""
    oauth2 = {
        "type": "oauth2",
        "token_url": scene.endpoints["tokens"].url("/token"),
        "client_id": endpoints.CLIENT_ID,
        "client_secret": endpoints.CLIENT_SECRET,
        "scope": "write",
        "audience": "https://api.example.com",
    }
    tls = certificates.client(ca=endpoints.load_ca(scene.ca))
    wanted = {
        "basic": {"auth": {"type": "basic", "username": "ácme", "password": "open sesame"}},
        "oauth2": {"auth": oauth2 | {"client_secret": "a-former-secret"}},
        "mutual": {"at": "mutual", "tls": tls | {"ca": scene.ca[0]}},
        "ed25519": {"signature": "ed25519"},
        # Versions of Python disagree on what this is as base64.
        "padded": {"secret": "c2VjcmV0IQ==bW9yZSBvZiBpdA"},
    }
    for name, fields in wanted.items():
        scene.webhook(name, "hooli", **fields)
    scene.webhooks["oauth2"].edit(auth=oauth2)
    for name in wanted:
        scene.attempt(f"{name}-1", 500)


def use_templates(scene):
    webhook = scene.webhook("template", "hooli", template=TEMPLATE % "the-former-key")
    scene.attempt("template-1", 200)
    scene.attempt("template-2", 500, tags=["user:99"])
    scene.attempt("template-3", 500)
    scene.api.post("/accounts/hooli/erase", tag="user:99")
    webhook.edit(template=TEMPLATE % "the-current-key")

    removed = scene.webhook("untemplated", "hooli", template=TEMPLATE % "the-removed-key")
    scene.attempt("untemplated-1", 200)
    removed.edit(template=None)

    scene.webhook("broken", "hooli", template="a={{ data.n }}&b=1", retry_schedule=[])
    scene.attempt("broken-1", 200)

    for name in ("slack", "teams", "discord"):
        scene.webhook(name, "hooli", format=name)
        scene.attempt(f"{name}-1", 200)
    scene.webhook("cloudevents", "hooli", format="cloudevents")
    scene.attempt("cloudevents-1", 500)


def use_filters(scene):
    scene.webhook("filtered", "sieve", filter=EVEN)
    scene.publish("filtered-1")
    scene.attempt("filtered-2", 200)
    scene.publish("filtered-3")
    scene.attempt("filtered-4", 500)

    faulty = scene.webhook("faulty", "sieve", filter='data.n + "x" > 1')
    scene.attempt("faulty-1", 200)
    eventually(lambda: faulty.read()["filter_error"])

    scene.webhook("skipped", "sieve", filter="data.n > 1").do("pause")
    for number in (1, 2, 3, 4):
        scene.publish(f"skipped-{number}")
    scene.webhooks["skipped"].edit(filter=EVEN)


def use_the_rest(scene):
    scene.webhook("traced", "hooli", headers={"X-Item": "{{data.id}}"})
    traceparent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
    scene.attempt("traced-1", 500, traceparent=traceparent)

    scene.webhook("throttled", "hooli")
    scene.attempt("throttled-1", response(429, headers="Retry-After: 1\r\n"))

    edited = scene.webhook("edited", "hooli")
    for number in range(205):
        edited.edit(description=str(number))


def leave_filters_to_apply(scene, runner):
    """Delivery has stopped. From here on a publish has no time for any filter."""
    filters._CPU_SECONDS_PER_ACCOUNT = 0
    scene.webhook("undecided", "sieve", filter=EVEN)
    for number in (1, 2, 3, 4):
        scene.publish(f"undecided-{number}")
    scene.webhook("odd", "sieve", events=["undecided.*"], filter=ODD)
    scene.webhook("dozing", "sieve", events=["undecided.*"]).do("pause")

    # The release would judge these by the second filter, so they stay on hold.
    refiltered = scene.webhook("refiltered", "sieve", filter=EVEN)
    scene.hold("refiltered", webhook=refiltered.id)
    for number in (1, 2):
        scene.publish(f"refiltered-{number}")
    refiltered.edit(filter=ODD)
    for number in (3, 4):
        scene.publish(f"refiltered-{number}")

    scene.recover("skipped")
    scene.step_recovery(runner, "skipped", "sweep", "queue failed", "queue missed")
