"""An event loop on a thread, on which the tests' own servers run."""

import asyncio
import socket
import ssl
import threading

import trustme

TEST_CA = trustme.CA()


class Background:
    def __init__(self, new_loop=asyncio.new_event_loop):
        self.loop = new_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()

    def run(self, coroutine, timeout=800):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(timeout)

    def call(self, function, *args):
        async def called():
            return function(*args)

        return self.run(called())

    def close(self):
        async def cancel_all():
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        self.run(cancel_all())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


class TcpServer:
    """Serves each connection with `self.serve`, and can be stopped and started on one port."""

    def __init__(self, background, host="127.0.0.1", port=0, tls=None):
        self.host, self.port = host, port
        self.connections = 0
        self._background, self._tls = background, tls
        # Keeps each connection's task, which would otherwise be garbage collected while it hangs.
        self._writers = {}
        self.start()

    @property
    def open_connections(self):
        return len(self._writers)

    def start(self):
        starting = asyncio.start_server(
            self._accept, self.host, self.port, ssl=self._tls, backlog=4096, limit=2**22
        )
        self._server = self._background.run(starting)
        self.port = self._server.sockets[0].getsockname()[1]

    def stop(self):
        def close():
            self._server.close()
            for writer in self._writers:
                writer.transport.abort()

        self._background.call(close)

    async def _accept(self, reader, writer):
        self.connections += 1
        self._writers[writer] = asyncio.current_task()
        try:
            await self.serve(reader, writer)
        except (OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            pass
        finally:
            del self._writers[writer]
            writer.close()


def tls_context(*names, ca=TEST_CA, **options):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.set_alpn_protocols(["h2", "http/1.1"])
    ca.issue_cert(*names, **options).configure_cert(context)
    return context


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
