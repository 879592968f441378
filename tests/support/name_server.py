"""A DNS server whose records a test can edit."""

import asyncio

from dnslib import AAAA, QTYPE, RCODE, RR, SOA, A, DNSRecord

SILENT, BROKEN = "silent", "broken"


class NameServer(asyncio.DatagramProtocol):
    def __init__(self, background):
        self.records = {}  # by name: a list of addresses, SILENT or BROKEN
        self.faults = {}  # SILENT or BROKEN for one family, by name and "A" or "AAAA"
        self.down = None  # SILENT or BROKEN for every name
        self.delays = {}  # seconds, by name
        self.ttl = 0
        self.delay = 0  # seconds, for any answer but SERVFAIL
        self.asked = []
        self.withheld = None  # while it is a list, questions wait there for `release`
        self._background = background
        listening = background.loop.create_datagram_endpoint(lambda: self, ("127.0.0.1", 0))
        self._transport, _ = background.run(listening)
        self.address = f"127.0.0.1:{self._transport.get_extra_info('sockname')[1]}"

    def stop(self):
        self._background.call(self._transport.close)

    def release(self):
        def answer_all():
            questions, self.withheld = self.withheld, None
            for question in questions:
                self.datagram_received(*question)

        self._background.call(answer_all)

    def datagram_received(self, data, peer):
        if self.withheld is not None:
            self.withheld.append((data, peer))
            return
        query = DNSRecord.parse(data)
        name = str(query.q.qname).rstrip(".").lower()
        self.asked.append(name)
        record = self.down or self.faults.get((name, QTYPE[query.q.qtype]), self.records.get(name))
        reply = query.reply()
        if record == SILENT:
            return
        if record in (None, BROKEN):
            reply.header.rcode = RCODE.SERVFAIL if record else RCODE.NXDOMAIN
        else:
            for address in record:
                kind, value = (QTYPE.AAAA, AAAA) if ":" in address else (QTYPE.A, A)
                if kind == query.q.qtype:
                    reply.add_answer(RR(query.q.qname, kind, ttl=self.ttl, rdata=value(address)))
        if record != BROKEN and not reply.rr:  # says how long the absence may be cached
            zone = SOA("ns.test", "admin.test", (1, 60, 60, 60, self.ttl))
            reply.add_auth(RR("test", QTYPE.SOA, ttl=self.ttl, rdata=zone))
        if (delay := self.delays.get(name, self.delay)) and record != BROKEN:
            self._background.loop.call_later(delay, self._transport.sendto, reply.pack(), peer)
        else:
            self._transport.sendto(reply.pack(), peer)
