"""Celery on Redis, with a requests session. Run as a module, it is a publisher."""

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
    """One for each process, made after the fork."""
    made = requests.Session()
    made.trust_env = False  # or it searches the environment for a proxy before every request
    made.verify = setting("CA_FILE")
    made.mount("https://", requests.adapters.HTTPAdapter(pool_maxsize=1000))
    return made


@app.task(name="deliver", autoretry_for=[requests.RequestException], retry_backoff=60)
def deliver(url, account, event_id, data):
    body, headers = signed_request(account, event_id, data)
    reply = session().post(url, body, headers=headers, timeout=TIMEOUT_SECONDS)
    reply.raise_for_status()


def publish():
    """Celery has no batches. The nearest thing is to keep one producer for all tasks."""
    with app.producer_or_acquire() as producer:
        producer.connection.connect()
        for account, event_id in zip(cycle(accounts()), await_the_start()):
            deliver.apply_async((setting("URL"), account, event_id, DATA), producer=producer)


if __name__ == "__main__":
    publish()
