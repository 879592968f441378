"""A TCP relay in front of the database, whose connections can be cut or left hanging."""

import asyncio

from tests.support.network import TcpServer


class Relay(TcpServer):
    def __init__(self, background, target_port):
        self._target_port = target_port
        self._dead_up_to = 0
        super().__init__(background)

    def cut(self):
        self.stop()
        self.start()

    def point_at(self, port):
        """New connections go to `port`. The present ones stay where they are, until `cut`."""
        self._target_port = port

    def leave_hanging(self):
        """The present connections pass nothing more, not even their end. New ones work."""
        self._dead_up_to = self.connections

    async def serve(self, reader, writer):
        number = self.connections
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target_port)

        async def carry(source, sink):
            while (chunk := await source.read(65536)) and number > self._dead_up_to:
                sink.write(chunk)
                await sink.drain()
            if number > self._dead_up_to:
                sink.close()
            while await source.read(65536):
                pass

        try:
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))
        finally:
            far_writer.close()
