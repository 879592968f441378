"""An egress proxy that tunnels to loopback addresses, and notes what it was asked for."""

import asyncio
import base64

from tests.support.network import TcpServer
from tests.support.receivers import response


async def pipe(reader, writer):
    try:
        while chunk := await reader.read(65536):
            writer.write(chunk)
            await writer.drain()
    finally:
        writer.close()


class Proxy(TcpServer):
    def __init__(self, background, credentials=None):
        self.asked = []
        self.silent_for = set()
        self.refuses_with = None  # a status
        self.headers = ""  # of the answer that opens a tunnel
        self._proof = credentials and base64.b64encode(credentials.encode())
        super().__init__(background)

    async def serve(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        method, target, _ = head.decode().split(" ", 2)
        self.asked.append(f"{method} {target}")
        host, _, port = target.rpartition(":")
        if self._proof and self._proof not in head:
            writer.write(response(407))
        elif self.refuses_with:
            writer.write(response(self.refuses_with))
        elif host in self.silent_for:
            await reader.read()
        elif method != "CONNECT" or not host.startswith("127.0.0."):
            writer.write(response(403))
        else:
            await self._tunnel(reader, writer, host, port)

    async def _tunnel(self, reader, writer, host, port):
        try:
            far_reader, far_writer = await asyncio.open_connection(host, port)
        except OSError:
            writer.write(response(502))
            return
        writer.write(f"HTTP/1.1 200 Connection established\r\n{self.headers}\r\n".encode())
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))
