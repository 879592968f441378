"""nginx, answering over TLS on loopback and saying when each delivery arrived.

/fast answers at once, /slow after 200 ms, and /hang after any sender has given up. /timed is /fast
with a finer clock: nginx's own has milliseconds, so it sends a datagram, which the kernel stamps.
"""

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
events {{ worker_connections 8192; }}
http {{
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/fastcgi;
    uwsgi_temp_path {folder}/uwsgi;
    scgi_temp_path {folder}/scgi;
    client_max_body_size 2m;
    log_format arrival '$msec $http_webhook_id';
    access_log {folder}/arrivals.log arrival buffer=256k flush=100ms;
    keepalive_requests 1000000;
    server {{
        listen 127.0.0.1:{port} ssl backlog=4096;
        ssl_certificate {folder}/server.pem;
        ssl_certificate_key {folder}/server.pem;
        ssl_protocols TLSv1.2 TLSv1.3;
        location /fast {{ return 204; }}
        location /timed {{ access_log syslog:server=127.0.0.1:{stamps} arrival; return 204; }}
        location /slow {{ echo_read_request_body; echo_sleep 0.2; echo ok; }}
        location /hang {{ access_log off; echo_read_request_body; echo_sleep 15; echo ok; }}
    }}
}}
"""

LINE_BYTES = len("1700000000.000 00000000-0000-0000-0000-000000000000\n")
PATIENCE_SECONDS = 30
SO_TIMESTAMP = 29
TIMEVAL = struct.Struct("ll")


class Receiver:
    def __init__(self, folder, port, stamps):
        self.url = f"https://127.0.0.1:{port}"
        self.authority = folder / "authority.pem"
        self._log = folder / "arrivals.log"
        self._stamps = stamps

    def forget(self):
        os.truncate(self._log, 0)

    def count(self):
        return self._log.stat().st_size // LINE_BYTES

    def wait_for(self, count):
        """Says whether the log got that long. Reading it would take CPU from what is measured."""
        seen, grew_at = 0, time.monotonic()
        while (now := self.count()) < count:
            if now > seen:
                seen, grew_at = now, time.monotonic()
            elif time.monotonic() - grew_at > PATIENCE_SECONDS:
                return False
            time.sleep(0.1)
        return True

    def arrivals(self, expected):
        """When each of the deliveries with these ids first arrived. Fails unless they all do."""
        needed = len(expected)
        while True:
            growing = self.wait_for(needed)
            lines = [line.split() for line in self._log.read_text().split("\n")[:-1]]
            first = {delivery: float(at) for at, delivery in reversed(lines)}
            missing = sum(delivery not in first for delivery in expected)
            if not missing:
                return [first[delivery] for delivery in expected]
            if not growing:
                raise Failed(f"{missing:,} of {len(expected):,} deliveries did not arrive")
            needed = len(lines) + missing

    def stamps(self):
        """What has arrived at /timed since the last call, as pairs of id and time."""
        while True:
            try:
                line, [(_, _, stamp)], *_ = self._stamps.recvmsg(256, 64)
            except BlockingIOError:
                return
            seconds, microseconds = TIMEVAL.unpack(stamp)
            yield line.split()[-1].decode(), seconds + microseconds / 1e6


@contextmanager
def nginx_receiver(folder):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        folder / "server.pem"
    )
    with socket.socket(type=socket.SOCK_DGRAM) as stamps:
        stamps.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMP, 1)
        stamps.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
        stamps.setblocking(False)
        stamps.bind(("127.0.0.1", 0))
        config = folder / "nginx.conf"
        config.write_text(
            CONFIG.format(
                echo=ECHO_MODULE, folder=folder, port=port, stamps=stamps.getsockname()[1]
            )
        )
        with running([find("nginx"), "-c", config, "-e", "stderr"]) as process:
            wait_for_port(port, process)
            yield Receiver(folder, port, stamps)
