"""Prints how long the portal's pages take with a short log and with a long one."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.support.api import ADMIN_KEY
from tests.support.databases import Postgres, Sqlite
from tests.support.network import Background
from tests.support.pages import Pages
from tests.support.postgres import PostgresServer
from tests.support.receivers import Receiver
from tests.support.servers import ServerProcess

SIZES = (100_000, 1_000_000)
REQUESTS = 30


def measure(database, folder, receiver, size):
    """Returns each page's median time in milliseconds, with `size` deliveries on one webhook."""
    settings = {"listen": "127.0.0.1:0", "admin_key": ADMIN_KEY, **database.settings}
    server = ServerProcess(settings, folder, arguments=["--dev"]).ready()
    try:
        webhook = server.api.webhook(receiver.url())
        delivery = webhook.attempt_once()
        database.multiply_the_log(size - 1)
        pages, log = Pages.portal(server.api), f"/portal{webhook.path}"
        paths = {
            "Webhook list": "/portal",
            "Log": log,
            "Log, no row matches": f"{log}?status=failed&event=invoice.paid",
            "Search by id": f"{log}?q={delivery['event_id']}",
            "Delivery": f"/portal/deliveries/{delivery['id']}",
        }
        return {name: median_time(pages, path) for name, path in paths.items()}
    finally:
        server.stop()


def median_time(pages, path):
    times = []
    for _ in range(REQUESTS):
        began = time.perf_counter()
        pages.http.get(pages.address(path)).raise_for_status()
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def main():
    with closing(Background()) as background, closing(PostgresServer()) as postgres:
        receiver = Receiver(background, tls=False)
        for kind, create in {
            "SQLite": Sqlite,
            "PostgreSQL": lambda at: Postgres(postgres, at),
        }.items():
            for size in SIZES:
                with tempfile.TemporaryDirectory(prefix="hookwell-bench-") as name:
                    times = measure(create(Path(name, "data")), Path(name), receiver, size)
                shown = ", ".join(f"{page} {ms:.1f} ms" for page, ms in times.items())
                print(f"{kind}, {size:,} deliveries: {shown}", flush=True)


if __name__ == "__main__":
    main()
