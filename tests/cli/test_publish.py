"""Tests `hookwell publish`, including resuming a run that stopped."""

import json

import pytest

from tests.support.project import run
from tests.support.receivers import hang_up

pytestmark = pytest.mark.sqlite


def line(data=1, event="a", **more):
    return json.dumps({"account": "acme", "event": event, "data": data, **more}) + "\n"


def stored(api):
    return [event["data"] for event in api.every("/accounts/acme/events")][::-1]


def test_files_as_people_save_them(cli, api):
    data = '{"z":1.10,"a":[1e400,12345678901234567890123],"s":"\\u00e9 Жук\u2028"}'
    one = f'{{"account": "acme", "event": "a", "data": {data}}}'
    indented = one.replace(", ", ",\r\n\t")
    texts = [one, f"\ufeff\r\n{indented}\r\n\r\n", f"[\n  {indented}\n]", f"{one}\r"]
    for text in texts:
        cli("publish", "-", stdin=text.encode())
    assert api.http.get("/accounts/acme/events").text.count(f'"data":{data}') == len(texts)
    assert "not UTF-8" in cli("publish", "-", stdin=one.encode("utf-16"), status=1).stderr


def test_identical_events_are_duplicates_only_with_the_same_run_label(cli, api, receiver):
    api.webhook(receiver.url())
    text = line() * 2 + line(id="own")
    first = cli.json("publish", "-", "--run", "a", stdin=text)
    assert first == {"published": 3, "duplicates": 0, "deliveries": 3, "last_line": 3}
    second = cli("publish", "-", "--run", "a", stdin=text)
    assert "Published 0 events, making 0 deliveries. Skipped 3" in second.stdout
    for _ in range(2):
        assert cli.json("publish", "-", stdin=text)["published"] == 2


@pytest.mark.parametrize("bad", [line(event="a b"), '{"account": oops}\n'])
def test_a_stopped_run_reports_its_progress_and_can_be_resumed(cli, api, tmp_path, bad):
    file, lines = tmp_path / "events.jsonl", ["\n", *map(line, range(1005))]
    file.write_text("".join([*lines[:1003], bad, *lines[1004:]]))
    said = cli("publish", file, status=1).stderr
    assert "events.jsonl, line 1,004: " in said
    assert "the first 1,000 events, up to the one on line 1,001" in said
    assert len(stored(api)) == 1000

    file.write_text("".join(lines))
    assert cli.json("publish", file, *said.split()[-2:])["published"] == 5
    assert stored(api) == list(range(1005))


def test_an_array_on_one_line_names_the_event(cli, api):
    said = cli("publish", "-", stdin=f"[{line()},{line(colour=1)}]".replace("\n", ""), status=1)
    assert "line 1, event 2: 'colour' is not a known field.\nNothing was published." in said.stderr
    assert stored(api) == []


def test_a_lost_response_is_reported_as_possibly_published(cli, new_receiver):
    url = new_receiver(hang_up, tls=False).url("")
    said = cli("publish", "-", stdin=line() * 2, status=5, HOOKWELL_URL=url).stderr
    assert "Possibly published: 2 events, from line 1 to line 2." in said


def test_batches_stay_within_the_servers_size_limit(cli):
    assert cli.json("publish", "-", stdin=line("x" * 1_000_000) * 18)["published"] == 18
    for size in (1_100_000, 3_000_000):
        said = cli("publish", "-", stdin=line() + line("x" * size), status=1).stderr
        assert "line 2: An event's data is at most 1 MiB" in said


@pytest.mark.slow
def test_memory_does_not_grow_with_the_file(spawn, tmp_path):
    def peak_megabytes(count):
        file = tmp_path / "events.jsonl"
        with file.open("w") as stream:
            stream.writelines(line([count, "x" * 5000]) for _ in range(count))
        process, peak = spawn("publish", file), 0
        while process.poll() is None:
            size = run("sh", "-c", f"ps -o rss= -p {process.pid} || true")
            peak = max(peak, int(size or 0) / 1024)
        assert f"Published {count:,} events" in process.stdout.read()
        return peak

    assert peak_megabytes(40_000) < peak_megabytes(5000) + 30


def test_a_run_gets_past_events_that_have_been_erased(cli, api):
    erased = {0, 7, 8, 9, 19}
    lines = [line(number, tags=["gone"] * (number in erased)) for number in range(25)]
    cli("publish", "-", "--run", "a", stdin="".join(lines[:20]))
    api.post("/accounts/acme/erase", tag="gone")

    again = cli("publish", "-", "--run", "a", "--json", stdin="".join(lines))
    counts = {"published": 5, "duplicates": 15, "erased": 5, "deliveries": 0, "last_line": 25}
    assert json.loads(again.stdout) == counts
    assert "line 8: Skipped, because this event has been erased." in again.stderr
    assert stored(api) == [None if number in erased else number for number in range(25)]

    taken = "".join([*lines[:9], line(id="own"), line(2, id="own")])
    said = cli("publish", "-", "--run", "a", stdin=taken, status=1).stderr
    assert "line 11: The id 'own' belongs to an event with another type" in said
