"""The kinds of endpoint that a webhook can send to: plain, CloudEvents, Slack, Teams and Discord.

Each kind is one class in one module. It builds the request that its endpoints expect, and reads
their responses into an `Outcome`. The rest of Hookwell finds a kind through `registry.py`, and uses
it through the interface in `kind.py`. The scheduler and the queue do not know about kinds. They see
only outcomes and the keys of `endpoint_key.py`.

To add a kind of endpoint:

1. Write a module here with one class, which sets `name` and `label`. `kind.py` describes each
   member.
   - For a chat service, subclass `ChatService` from `chat.py`. Set `max_field_characters`, and
     write `build_chat_message`, which must escape the service's markup. `teams.py` is an example.
   - For anything else, subclass `PlainWebhook`, and override what differs. `cloudevents.py` is an
     example.
2. Add an instance to `KINDS` in `registry.py`. Its name is then a value of the `format` option in
   the API, the command line and the portal, and `tests/domain/endpoints/test_every_kind.py` runs
   against it.
3. Run `python -m tests.languages.generate`, which adds the name to the clients, and describe the
   kind in docs/reference/formats.md.

The executor and the evaluator import this package, so it must not use the database, the settings or
a large library. An import contract in pyproject.toml checks that.
"""
