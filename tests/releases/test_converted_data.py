"""Data that a release stored in a format of its own. The upgrade converts it once."""

import json

from tests.support.waiting import eventually


def stored_json(database, query):
    return [json.loads(text) for (text,) in database.sql(query)]


def test_deferred_fan_outs_keep_each_recipients_rendering(upgrade, database):
    server = upgrade(role="api")
    notes = stored_json(database, "SELECT recipients FROM fan_outs ORDER BY event_pk")
    (event_pk,) = database.sql("SELECT min(event_pk) FROM fan_outs")[0]
    assert [recipient[2:] for recipient in notes[0]["recipients"]] == [
        [[False], False],
        [[True], False],
    ]
    for note in notes[1:]:
        assert [recipient[2:] for recipient in note["recipients"]] == [[[False], True]] * 2
        assert (note["paused"], note["tags"]) == ([52], ["order:7", "user:7"])
    server.stop()

    upgrade()
    eventually(lambda: database.count("fan_outs") == 0)
    made = f"SELECT bare_body FROM deliveries WHERE event_pk = {event_pk} ORDER BY webhook_pk"
    assert [bool(bare_body) for (bare_body,) in database.sql(made)] == [False, True]


def test_every_wire_format_has_all_its_members(api, database, release):
    wires = stored_json(database, "SELECT CAST(wire AS TEXT) FROM webhooks WHERE wire IS NOT NULL")
    members = {"body", "signed", "algorithm", "encoding", "headers", "key"}
    assert wires
    assert all(set(wire) == members for wire in wires)
    assert api.get(f"/webhooks/{release.webhooks['wire']}")["wire"]["key"] == "text"


def test_saving_the_same_wire_format_again_is_not_a_change(api, release):
    path = f"/webhooks/{release.webhooks['wire']}"
    history, wire = api.get(f"{path}/history"), api.get(path)["wire"]
    without_key = {name: value for name, value in wire.items() if name != "key"}
    assert api.patch(path, wire=without_key)["wire"] == wire
    assert api.get(f"{path}/history") == history
