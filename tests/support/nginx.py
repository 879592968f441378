"""Runs nginx with TLS, as an endpoint or as the reverse proxy in docs/how-to/production.md."""

import socket
import subprocess
from contextlib import contextmanager

from tests.support.network import TEST_CA
from tests.support.project import code_blocks, program
from tests.support.waiting import eventually

CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate server.pem;
        ssl_certificate_key server.pem;
        ssl_protocols TLSv1.2 TLSv1.3;
        {location}
    }}
}}
"""


@contextmanager
def reverse_proxy(folder, name, port, upstream, path="/"):
    """Runs a proxy that rewrites only Host. An `upstream` that ends in / strips `path`."""
    (location,) = code_blocks("docs/how-to/production.md", "nginx")
    location = location.replace("location /", f"location {path}")
    location = location.replace("http://127.0.0.1:8470", upstream)
    with serving(folder, name, port, location):
        yield


@contextmanager
def serving(folder, name, port, location, ca=TEST_CA):
    """`location` is the rest of its server block."""
    folder.mkdir()
    (folder / "nginx.conf").write_text(CONFIG.format(port=port, location=location))
    ca.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
    command = [program("nginx", "/usr/sbin"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]

    def listens():
        assert process.poll() is None, "nginx did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command) as process:
        try:
            eventually(listens)
            yield
        finally:
            process.terminate()
