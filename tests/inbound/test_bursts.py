import asyncio

from hookwell.inbound import bursts


def test_parsing_waits_while_a_connection_is_accepted_in_every_pass(monkeypatch):
    monkeypatch.setattr(bursts, "_ACCEPTING_SECONDS", 3600)

    async def main():
        pacing, parsed = bursts.Bursts(), []
        assert pacing.has_room()
        await asyncio.sleep(0)
        for number in range(20):
            pacing.note_connection()
            await asyncio.sleep(0)
            assert not pacing.has_room()
            pacing.postpone(lambda number=number: parsed.append(number))
        assert parsed == []
        for _ in range(4):
            await asyncio.sleep(0)
        assert parsed == list(range(20))

    asyncio.run(main())
