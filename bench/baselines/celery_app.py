"""The Celery baseline, on Redis with a requests session. Run as a module, it publishes."""

from functools import cache
from itertools import cycle

import requests
from celery import Celery

from bench.baselines.common import TIMEOUT_SECONDS, await_the_start, setting, signed_request
from bench.workload import DATA, accounts

app = Celery("baseline")
app.conf.update(
    task_acks_late=True,
    task_reject_on_worker_lost=True,
    task_ignore_result=True,
    worker_disable_rate_limits=True,
    worker_enable_remote_control=False,
)


@cache
def session():
    """Returns this process's session, which is created after the fork."""
    made = requests.Session()
    # Otherwise requests searches the environment for a proxy before every request.
    made.trust_env = False
    made.verify = setting("CA_FILE")
    made.mount("https://", requests.adapters.HTTPAdapter(pool_maxsize=1000))
    return made


@app.task(name="deliver", autoretry_for=[requests.RequestException], retry_backoff=60)
def deliver(url, account, event_id, data):
    body, headers = signed_request(account, event_id, data)
    reply = session().post(url, body, headers=headers, timeout=TIMEOUT_SECONDS)
    reply.raise_for_status()


def publish():
    """Publishes single tasks through one producer, because Celery has no batches."""
    with app.producer_or_acquire() as producer:
        producer.connection.connect()
        for account, event_id in zip(cycle(accounts()), await_the_start()):
            deliver.apply_async((setting("URL"), account, event_id, DATA), producer=producer)


if __name__ == "__main__":
    publish()
