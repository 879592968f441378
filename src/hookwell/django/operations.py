"""The migration operation that creates the outbox table, or adopts a table that already exists."""

import re
from collections.abc import Sequence

from django.core.management import CommandError
from django.db import router
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations import CreateModel, Migration, RunSQL
from django.db.migrations.state import ProjectState
from django.db.models import Model

_OURS = ("hookwell", "0001_initial")
_CREATES_THE_TABLE = re.compile(r'create\s+table\s+[\w."]*\bhookwell_outbox\b', re.IGNORECASE)


class CreateOrAdoptModel(CreateModel):
    def describe(self) -> str:
        return f"Create model {self.name}, or adopt its table. Reversing keeps the table"

    def database_forwards(
        self,
        app_label: str,
        schema_editor: BaseDatabaseSchemaEditor,
        from_state: ProjectState,
        to_state: ProjectState,
    ) -> None:
        model, connection = to_state.apps.get_model(app_label, self.name), schema_editor.connection
        if not self.allow_migrate_model(connection.alias, model):
            return
        # Django lists a partitioned table as a view.
        if model._meta.db_table in connection.introspection.table_names(include_views=True):
            _adopt(model, schema_editor)
        else:
            schema_editor.create_model(model)

    def database_backwards(
        self,
        app_label: str,
        schema_editor: BaseDatabaseSchemaEditor,
        from_state: ProjectState,
        to_state: ProjectState,
    ) -> None:
        """Keeps the table. It may contain events, and other programs may still use it."""


def check_for_duplicate_table(
    using: str, plan: Sequence[tuple[Migration, bool]] = (), **_: object
) -> None:
    """Stops `migrate` if a later migration of the project also creates the outbox table.

    On a new database, that migration's SQL would fail with an unclear error. Django has already
    planned the order when this runs, so the project must change the order itself.
    """
    forwards = {(one.app_label, one.name): one for one, backwards in plan if not backwards}
    if _OURS not in forwards or not router.allow_migrate(using, "hookwell", model_name="outboxrow"):
        return
    for later in list(forwards.values())[list(forwards).index(_OURS) :]:
        for step in later.operations:
            if (
                isinstance(step, RunSQL)
                and _CREATES_THE_TABLE.search(str(step.sql))
                and router.allow_migrate(using, later.app_label, **step.hints)
            ):
                raise CommandError(
                    f"The migration {later} creates hookwell_outbox too. To let Hookwell "
                    f"adopt that table, add this to the migration's class: run_before = [{_OURS}]"
                )


def _adopt(model: type[Model], editor: BaseDatabaseSchemaEditor) -> None:
    """Adds the missing columns and indexes to an existing table.

    Nothing else is altered, so a table that is already complete may belong to another role.
    """
    table, introspection = model._meta.db_table, editor.connection.introspection
    with editor.connection.cursor() as cursor:
        columns = {column.name for column in introspection.get_table_description(cursor, table)}
        indexes = introspection.get_constraints(cursor, table)
    missing = [field for field in model._meta.fields if field.column not in columns]
    if required := [field.name for field in missing if not field.null]:
        raise CommandError(
            f"The table {table} exists, but is not Hookwell's outbox: it has no column "
            f"{', '.join(required)}. Rename it, or compare it with `hookwell outbox schema`."
        )
    for field in missing:
        editor.add_field(model, field)
    for index in model._meta.indexes:
        if index.name not in indexes:
            editor.add_index(model, index)
