"""Hookdeck Outpost, on PostgreSQL, Redis and RabbitMQ."""

from bench.processes import RABBITMQ, find
from bench.race.rival import Rival
from bench.race.system import TIMEOUT_SECONDS
from bench.workload import EVENT_TYPE
from tests.support.network import free_port

KEY = "for-the-benchmark-only"
SETTINGS = {
    "DISABLE_TELEMETRY": "true",
    "API_KEY": KEY,
    "API_JWT_SECRET": KEY,
    "AES_ENCRYPTION_SECRET": "0123456789abcdef",
    "TOPICS": EVENT_TYPE,
    "LOG_LEVEL": "warn",
    "DESTINATIONS_WEBHOOK_MODE": "standard",  # so that it sends webhook-id
    "DELIVERY_TIMEOUT_SECONDS": TIMEOUT_SECONDS,
    # Each is 1 by default.
    "DELIVERY_MAX_CONCURRENCY": 5000,
    "LOG_MAX_CONCURRENCY": 5000,
    "LOG_BATCH_SIZE": 5000,  # a third faster than with the default of 1,000
}


class Outpost(Rival):
    def __init__(self, lab, deliverers):
        """RabbitMQ hands each delivery process at most 2,000 messages at a time."""
        super().__init__(lab)
        self._deliverers = lab.options.outpost_deliverers or deliverers

    def prepare(self):
        self._postgres = self.new_postgres()

    def start(self):
        self.run_postgres(self._postgres)
        program = self.lab.options.outpost
        # Outpost's docs advise one process for each service. The API starts first, because it
        # creates the queues.
        services = ["api", *["delivery"] * self._deliverers, "log"]
        ports = [free_port() for _ in services]
        variables = SETTINGS | {
            "POSTGRES_URL": f"{self._postgres.url()}?sslmode=disable",
            "REDIS_PORT": self.run_redis(),
            "RABBITMQ_SERVER_URL": f"amqp://guest:guest@127.0.0.1:{self._run_rabbitmq()}",
            "SSL_CERT_FILE": self.lab.receiver.ca_file,
            **self.lab.options.rival_variables,
        }
        self.output_of([program, "migrate", "apply", "--yes"], variables)
        for name, port in zip(services, ports, strict=True):
            own = {"SERVICE": name, "API_PORT": port}
            self.run(
                f"outpost-{name}", [program.with_name("outpost-server")], port, variables | own
            )
        self.connect(ports[0], KEY)

    def _run_rabbitmq(self):
        port, mapper = free_port(), free_port()
        # If RabbitMQ started Erlang's port mapper, the mapper would outlive it.
        self.run("epmd", [find("epmd"), "-port", str(mapper)], mapper)
        variables = {
            "ERL_EPMD_PORT": mapper,
            "RABBITMQ_NODENAME": "bench@localhost",
            "RABBITMQ_NODE_IP_ADDRESS": "127.0.0.1",
            "RABBITMQ_NODE_PORT": port,
            "RABBITMQ_DIST_PORT": free_port(),
            "RABBITMQ_MNESIA_BASE": self.folder / "rabbitmq",
            "RABBITMQ_LOG_BASE": self.folder / "rabbitmq-logs",
            "RABBITMQ_ENABLED_PLUGINS_FILE": self.folder / "rabbitmq-plugins",
            # RabbitMQ's docs advise this when it shares the cores with other programs.
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": "+sbwt none +sbwtdcpu none +sbwtdio none",
        }
        self.run("rabbitmq", [RABBITMQ], port, variables)
        return port

    def add_webhook(self, account, url):
        self.call("PUT", f"/api/v1/tenants/{account}")
        destination = {"type": "webhook", "topics": ["*"], "config": {"url": url}}
        self.call("POST", f"/api/v1/tenants/{account}/destinations", **destination)

    def publishing(self, account, data, event_id):
        event = {"id": event_id, "tenant_id": account, "topic": EVENT_TYPE, "data": data}
        return "/api/v1/publish", event
