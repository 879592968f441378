"""A name server whose records a test edits."""

import asyncio

from dnslib import AAAA, QTYPE, RCODE, RR, A, DNSRecord

SILENT, BROKEN = "silent", "broken"


class NameServer(asyncio.DatagramProtocol):
    def __init__(self, background):
        self.records = {}  # by name: a list of addresses, SILENT or BROKEN
        self.ttl = 0
        self.asked = []
        self._background = background
        listening = background.loop.create_datagram_endpoint(lambda: self, ("127.0.0.1", 0))
        self._transport, _ = background.run(listening)
        self.address = f"127.0.0.1:{self._transport.get_extra_info('sockname')[1]}"

    def stop(self):
        self._background.call(self._transport.close)

    def datagram_received(self, data, peer):
        query = DNSRecord.parse(data)
        name = str(query.q.qname).rstrip(".").lower()
        self.asked.append(name)
        record, reply = self.records.get(name), query.reply()
        if record == SILENT:
            return
        if record in (None, BROKEN):
            reply.header.rcode = RCODE.SERVFAIL if record else RCODE.NXDOMAIN
        else:
            for address in record:
                kind, value = (QTYPE.AAAA, AAAA) if ":" in address else (QTYPE.A, A)
                if kind == query.q.qtype:
                    reply.add_answer(RR(query.q.qname, kind, ttl=self.ttl, rdata=value(address)))
        self._transport.sendto(reply.pack(), peer)
