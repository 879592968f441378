"""Provides what all cases share: the options, the receiver and the large databases."""

import itertools
import os
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from unittest import mock

from bench import network, node, stores
from bench.receiver import nginx_receiver
from tests.support.postgres import PostgresServer


class Lab(ExitStack):
    def __init__(self, options):
        super().__init__()
        self.options = options
        self.runs = range(options.runs)
        self.source_variables = {"PYTHONPATH": str(options.source)} if options.source else {}
        self.case = ""
        self._kept = {}
        self._servers = itertools.count(1)

    def __enter__(self):
        self.folder = self.enter_context(temporary_folder())
        self.enter_context(network.name_server())
        self.receiver = self.enter_context(nginx_receiver(self.folder))
        return self

    def scaled(self, count, least=1):
        return max(least, round(count * self.options.scale))

    def kept(self, build, *arguments):
        """Enters `build(lab, *arguments)` once, and keeps it until the invocation ends."""
        key = (build, *arguments)
        if key not in self._kept:
            self._kept[key] = self.enter_context(build(self, *arguments))
            os.sync()  # Otherwise the disk writes would continue during a measurement.
        return self._kept[key]

    @contextmanager
    def store(self, database=None, environment=(), postgres_settings=()):
        with temporary_folder() as folder:
            if (database or self.options.database) == "sqlite":
                yield stores.Sqlite(folder)
                return
            with mock.patch.dict(os.environ, environment):
                server = PostgresServer(*postgres_settings)
            with closing(server):
                yield stores.Postgres(server, folder)

    def serve(self, store, *, measured=True, environment=()):
        wrapper = self.options.wrapper if measured else ""
        if wrapper:
            wrapper = wrapper.replace("{}", f"{self.case}-{next(self._servers)}")
        return node.serve(
            store,
            self.receiver,
            self.folder,
            workers=self.options.workers if isinstance(store, stores.Postgres) else 1,
            wrapper=wrapper,
            environment=self.source_variables | dict(environment),
        )

    @contextmanager
    def fresh(self, database=None, environment=()):
        """Starts a server on an empty database."""
        with (
            self.store(database, environment) as store,
            self.serve(store, environment=environment) as server,
        ):
            yield server


@contextmanager
def temporary_folder():
    with tempfile.TemporaryDirectory(prefix="hookwell-bench-") as name:
        yield Path(name)
