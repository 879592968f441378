"""nginx, answering 204 over TLS on loopback and logging when each delivery arrived."""

import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import trustme

from tests.support.network import free_port

CONFIG = """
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
    log_format arrival '$msec $http_webhook_id';
    access_log {folder}/arrivals.log arrival buffer=256k flush=100ms;
    keepalive_requests 1000000;
    server {{
        listen 127.0.0.1:{port} ssl backlog=4096;
        ssl_certificate {folder}/server.pem;
        ssl_certificate_key {folder}/server.pem;
        return 204;
    }}
}}
"""


@dataclass
class Receiver:
    url: str
    authority: Path
    log: Path

    def arrivals(self):
        """When each delivery first arrived, by its id. Complete once nginx has stopped."""
        lines = [line.split() for line in self.log.read_text().splitlines()]
        return {delivery: float(at) for at, delivery in reversed(lines)}


def wait_for_port(port, process):
    deadline = time.monotonic() + 30
    while process.poll() is None and time.monotonic() < deadline:
        try:
            socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionRefusedError:
            time.sleep(0.05)
        else:
            return
    raise SystemExit(f"{process.args[0]} did not start")


@contextmanager
def nginx_receiver(nginx, folder):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        folder / "server.pem"
    )
    (folder / "nginx.conf").write_text(CONFIG.format(folder=folder, port=port))
    with subprocess.Popen([nginx, "-c", folder / "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for_port(port, process)
            yield Receiver(
                f"https://127.0.0.1:{port}", folder / "authority.pem", folder / "arrivals.log"
            )
        finally:
            process.terminate()
