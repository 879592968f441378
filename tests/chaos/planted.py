"""Hookwell with a bug: it forgets what a dead worker had taken. The checker must notice."""

from hookwell.cli import app
from hookwell.store.queue import pending

pending.put_back_all = lambda *args, **options: None
app(prog_name="hookwell")
