"""Svix's open-source server, on PostgreSQL and Redis."""

from bench.race.rival import Rival
from bench.race.system import TIMEOUT_SECONDS
from bench.workload import EVENT_TYPE
from tests.support.network import free_port

SETTINGS = {
    "environment": "prod",
    "jwt_secret": "for the benchmark only",
    "main_secret": "for the benchmark only",
    "log_level": "info",  # the quietest that it has
    "queue_type": "redis",
    "cache_type": "memory",  # as advised for one instance
    "db_pool_max_size": 20,  # 10 and 60 are no faster on two cores
    "worker_max_tasks": 0,  # no limit, or 500 slow endpoints would stop all others
    "worker_request_timeout": TIMEOUT_SECONDS,
    "whitelabel_headers": "true",  # so that it sends webhook-id
    "whitelist_subnets": "[127.0.0.1/32]",
}


class Svix(Rival):
    def prepare(self):
        self._postgres = self.new_postgres()

    def start(self):
        self.run_postgres(self._postgres)
        port, program = free_port(), self.lab.options.svix
        settings = SETTINGS | {
            "listen_address": f"127.0.0.1:{port}",
            "db_dsn": self._postgres.url(),
            "redis_dsn": f"redis://127.0.0.1:{self.run_redis()}",
        }
        variables = {f"SVIX_{name.upper()}": value for name, value in settings.items()}
        variables |= {
            "SSL_CERT_FILE": self.lab.receiver.ca_file,
            **self.lab.options.rival_variables,
        }
        self.run("svix", [program, "--run-migrations"], port, variables)
        self.connect(port, self.output_of([program, "jwt", "generate"], variables).split()[-1])

    def add_webhook(self, account, url):
        self.call("POST", "/api/v1/app", name=account, uid=account)
        self.call("POST", f"/api/v1/app/{account}/endpoint", url=url)

    def publishing(self, account, data, event_id):
        path = f"/api/v1/app/{account}/msg?with_content=false"
        return path, {"eventId": event_id, "eventType": EVENT_TYPE, "payload": data}
