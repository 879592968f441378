"""PostgreSQL's statistics would keep samples of the outbox's rows, also after an erasure."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# An adopted table may belong to another role, or have other types. Giving a column the type that
# it has drops the samples that were already taken, and rewrites nothing.
_STOP_SAMPLING = """
DO $$
DECLARE
    one record;
BEGIN
    FOR one IN
        SELECT attname, format_type(atttypid, atttypmod) AS type
        FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
        WHERE attrelid = to_regclass('hookwell_outbox') AND pg_has_role(relowner, 'USAGE')
            AND attstattarget IS DISTINCT FROM 0 AND attname IN
                ('account', 'data', 'id', 'ordering_key', 'tags', 'traceparent', 'reason')
    LOOP
        EXECUTE format('ALTER TABLE hookwell_outbox ALTER %I SET STATISTICS 0', one.attname);
        BEGIN
            EXECUTE format('ALTER TABLE hookwell_outbox ALTER %I TYPE %s', one.attname, one.type);
        EXCEPTION WHEN feature_not_supported OR invalid_table_definition THEN
            RAISE WARNING 'Old statistics of hookwell_outbox.% remain: %', one.attname, SQLERRM;
        END;
    END LOOP;
END $$
"""


def _stop_sampling(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute(_STOP_SAMPLING, params=None)


class Migration(migrations.Migration):
    dependencies = (("hookwell", "0001_initial"),)

    operations = (
        migrations.RunPython(
            _stop_sampling, migrations.RunPython.noop, hints={"model_name": "outboxrow"}
        ),
    )
