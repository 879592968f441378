"""All of Hookwell's SQL. Each function is synchronous, and takes a connection in a transaction.

A package may import only those below it in this list. import-linter checks that.

| Package       | Purpose                                                              |
|---------------|----------------------------------------------------------------------|
| `maintenance` | Removes old and erased data                                          |
| `dispatch`    | Claims deliveries for a worker, and stores their results             |
| `jobs`        | Recoveries and cancellations                                         |
| `events`      | Reads, searches and erases stored events                             |
| `publish`     | Stores new events, and creates their deliveries                      |
| `admin`       | Accounts, webhooks, credentials, and warnings about webhooks         |
| `log`         | Deliveries, attempts and counts                                      |
| `queue`       | Pending deliveries, lanes and holds                                  |
| `cluster`     | Nodes, and the wake-ups between them                                 |
| `db`          | Connections, transactions, and the differences between the databases |

`schema.py` declares the tables, and `migrate.py` creates and upgrades them.
"""

from sqlalchemy import Connection

__all__ = ["Connection"]
