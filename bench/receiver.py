"""Runs nginx as the receiver, over TLS on loopback, and reports when each delivery arrived.

It serves every name under hooks.test, and a second port requires a client certificate.

| Path             | Response                                                                   |
|------------------|----------------------------------------------------------------------------|
| /fast            | Immediate                                                                  |
| /timed           | Immediate. nginx's clock has only milliseconds, so it also sends a         |
|                  | datagram, which the kernel timestamps                                      |
| /slow            | After 200 ms                                                               |
| /after?seconds=N | After N seconds                                                            |
| /varied          | After 20 ms to 2 s                                                         |
| /hang            | After every sender has given up                                            |
| /fast-until-told | Like /fast, but like /hang or /failing while the benchmark says so         |
| /crowded         | After 1 s. It starts 50 requests a second, and the others wait in line     |
| /limited         | 429 above its rate limit. Only accepted requests are logged                |
| /authorized      | Requires the token that /token returns                                     |
| /failing         | 500                                                                        |
"""

import math
import os
import socket
import struct
import time
from contextlib import contextmanager

import trustme

from bench.processes import ECHO_MODULE, Failed, find, running, wait_for_port
from tests.support.network import free_port

CONFIG = """
load_module {echo};
daemon off;
master_process off;
pid {folder}/nginx.pid;
# A request to /hang keeps its connection after the sender has given up and opened another.
events {{ worker_connections 19000; }}
http {{
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/fastcgi;
    uwsgi_temp_path {folder}/uwsgi;
    scgi_temp_path {folder}/scgi;
    client_max_body_size 2m;
    log_format arrival '$msec $request_time $http_webhook_id';
    access_log {folder}/arrivals.log arrival buffer=256k flush={flush:.0f}ms;
    keepalive_requests 1000000;
    limit_req_zone $server_port zone=limited:1m rate={rate}r/s;
    limit_req_zone $server_port zone=crowded:1m rate={crowded_rate}r/s;
    limit_req_log_level info;
    split_clients $request_id $varied {{
        25% 0.02; 25% 0.05; 20% 0.1; 15% 0.2; 10% 0.5; 4% 1; * 2;
    }}
    server {{
        listen 127.0.0.1:{port} ssl backlog=4096;
        ssl_certificate {folder}/server.pem;
        ssl_certificate_key {folder}/server.pem;
        ssl_protocols TLSv1.2 TLSv1.3;
        location /fast {{ return 204; }}
        location /token {{
            access_log off;
            default_type application/json;
            return 200 '{{"access_token": "granted", "token_type": "Bearer", "expires_in": 3600}}';
        }}
        location /authorized {{
            if ($http_authorization != "Bearer granted") {{ access_log off; return 401; }}
            return 204;
        }}
        location /timed {{ access_log syslog:server=127.0.0.1:{stamps} arrival; return 204; }}
        location /slow {{ echo_read_request_body; echo_sleep 0.2; echo ok; }}
        location /hang {{ access_log off; echo_read_request_body; echo_sleep 15; echo ok; }}
        location /after {{ echo_read_request_body; echo_sleep $arg_seconds; echo ok; }}
        location /varied {{ echo_read_request_body; echo_sleep $varied; echo ok; }}
        location /failing {{ access_log off; return 500; }}
        location /fast-until-told {{
            if (-f {folder}/hang) {{ rewrite ^ /hang last; }}
            if (-f {folder}/failing) {{ rewrite ^ /failing last; }}
            return 204;
        }}
        location /crowded {{
            limit_req zone=crowded burst=100000;
            echo_read_request_body;
            echo_sleep {crowded_seconds};
            echo ok;
        }}
        location /limited {{
            limit_req zone=limited burst={burst} nodelay;
            limit_req_status 429;
            error_page 429 @refused;
            # Not `return`, which would answer before the limit is applied.
            echo_read_request_body;
            echo ok;
        }}
        location @refused {{ access_log off; add_header Retry-After 2 always; return 429; }}
    }}
    server {{
        listen 127.0.0.1:{mutual_port} ssl backlog=4096;
        ssl_certificate {folder}/server.pem;
        ssl_certificate_key {folder}/server.pem;
        ssl_protocols TLSv1.2 TLSv1.3;
        ssl_client_certificate {folder}/authority.pem;
        ssl_verify_client on;
        access_log off;
        location /fast {{
            access_log {folder}/arrivals.log arrival buffer=256k flush={flush:.0f}ms;
            return 204;
        }}
    }}
}}
"""

DOMAIN = "hooks.test"
HOST = f"receiver.{DOMAIN}"
PATIENCE_SECONDS = 30
FLUSH_SECONDS = 0.1
LIMITED_RATE, LIMITED_BURST = 10, 20
CROWDED_RATE, CROWDED_SECONDS = 50, 1
SO_TIMESTAMP = 29
TIMEVAL = struct.Struct("ll")


def seconds_to_admit(requests):
    """Returns the shortest time in which /limited can accept this many requests."""
    return (requests - LIMITED_BURST) / LIMITED_RATE


class Receiver:
    def __init__(self, folder, ports, issuer, stamps):
        self.url, self.mutual_url = (f"https://{HOST}:{port}" for port in ports)
        self._port = ports[0]
        self._counted_bytes = self._counted = 0
        self._issuer = issuer
        self.ca_file = folder / "authority.pem"
        self._log = folder / "arrivals.log"
        self._folder = folder
        self._stamps = stamps

    def url_of(self, account, path):
        """Returns a URL on the account's own host, so that accounts share no connections."""
        return f"https://{account}.{DOMAIN}:{self._port}/{path}"

    def client_identity(self):
        """Returns a webhook's `tls` with a new client certificate that `mutual_url` accepts."""
        issued = self._issuer.issue_cert("client.test")
        return {
            "client_certificate": issued.cert_chain_pems[0].bytes().decode(),
            "client_key": issued.private_key_pem.bytes().decode(),
        }

    @contextmanager
    def acting_like(self, path):
        """Makes /fast-until-told respond like `path`, which is "hang" or "failing"."""
        switch = self._folder / path
        switch.touch()
        try:
            yield
        finally:
            switch.unlink()

    def forget(self):
        os.truncate(self._log, 0)
        self._counted_bytes = self._counted = 0

    def count(self):
        with self._log.open("rb") as log:
            log.seek(self._counted_bytes)
            self._counted += log.read().count(b"\n")
            self._counted_bytes = log.tell()
        return self._counted

    def wait_for(self, count):
        """Returns whether the log reached this length. To save CPU, it does not parse the log."""
        seen, grew_at = 0, time.monotonic()
        while (now := self.count()) < count:
            if now > seen:
                seen, grew_at = now, time.monotonic()
            elif time.monotonic() - grew_at > PATIENCE_SECONDS:
                return False
            time.sleep(0.1)
        return True

    def expect(self, count):
        if not self.wait_for(count):
            raise Failed("some events did not arrive")

    def logged(self):
        """Returns the time of each delivery's first response so far, by delivery id."""
        return {delivery: float(at) for at, _, delivery in self._newest_first()}

    def order(self):
        """Returns the delivery ids in the order of their first responses."""
        return list(dict.fromkeys(delivery for *_, delivery in reversed(self._newest_first())))

    def spans(self):
        """Returns when each request began and ended."""
        return [
            (round(float(at) - float(took), 3), float(at)) for at, took, _ in self._newest_first()
        ]

    def _newest_first(self):
        return [line.split() for line in reversed(self._log.read_text().split("\n")[:-1])]

    def reached(self, expected, patience):
        """Returns when each delivery's first answered request began, or infinity."""
        deadline = time.monotonic() + patience
        while True:
            began = {one: float(at) - float(took) for at, took, one in self._newest_first()}
            times = [began.get(delivery, math.inf) for delivery in expected]
            if math.inf not in times or time.monotonic() > deadline:
                return times
            time.sleep(1)

    def arrivals(self, expected):
        """Returns when each of these deliveries first arrived, and fails if any is missing."""
        needed = len(expected)
        while True:
            growing = self.wait_for(needed)
            lines, first = self.count(), self.logged()
            missing = sum(delivery not in first for delivery in expected)
            if not missing:
                return [first[delivery] for delivery in expected]
            if not growing:
                raise Failed(f"{missing:,} of {len(expected):,} deliveries did not arrive")
            needed = lines + missing

    def stamps(self):
        """Returns the id and time of each request that reached /timed since the last call."""
        while True:
            try:
                line, [(_, _, stamp)], *_ = self._stamps.recvmsg(256, 64)
            except BlockingIOError:
                return
            seconds, microseconds = TIMEVAL.unpack(stamp)
            yield line.split()[-1].decode(), seconds + microseconds / 1e6


@contextmanager
def nginx_receiver(folder):
    ca, port, mutual_port = trustme.CA(), free_port(), free_port()
    ca.cert_pem.write_to_path(folder / "authority.pem")
    ca.issue_cert(f"*.{DOMAIN}").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
    with socket.socket(type=socket.SOCK_DGRAM) as stamps:
        stamps.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMP, 1)
        stamps.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
        stamps.setblocking(False)
        stamps.bind(("127.0.0.1", 0))
        config = folder / "nginx.conf"
        config.write_text(
            CONFIG.format(
                echo=ECHO_MODULE,
                folder=folder,
                port=port,
                mutual_port=mutual_port,
                stamps=stamps.getsockname()[1],
                flush=1000 * FLUSH_SECONDS,
                rate=LIMITED_RATE,
                burst=LIMITED_BURST,
                crowded_rate=CROWDED_RATE,
                crowded_seconds=CROWDED_SECONDS,
            )
        )
        with running([find("nginx"), "-c", config, "-e", "stderr"]) as process:
            wait_for_port(port, process)
            yield Receiver(folder, (port, mutual_port), ca, stamps)
