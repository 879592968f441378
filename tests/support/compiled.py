"""Lets the servers of one test process share what each would otherwise compile for itself."""

from functools import partial

from jinja2 import Environment, FileSystemBytecodeCache
from sqlalchemy import create_engine

from hookwell.portal.rendering import templating
from hookwell.store.db import postgres, sqlite


class _Statements(dict):
    """A statement cache that engines can share. In its keys, the dialect is only a name."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, statement):
        super().__setitem__((key[0].name, *key[1:]), statement)


def share_statements(monkeypatch):
    sharing = partial(create_engine, execution_options={"compiled_cache": _Statements()})
    for module in (sqlite, postgres):
        monkeypatch.setattr(module, "create_engine", sharing)


def share_templates(monkeypatch, folder):
    cache = FileSystemBytecodeCache(str(folder))
    monkeypatch.setattr(templating, "Environment", partial(Environment, bytecode_cache=cache))
