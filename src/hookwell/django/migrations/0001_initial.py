from django.db import migrations, models
from django.utils import timezone

from hookwell.django.fields import CreationTimeField, EventIdField, TimeField
from hookwell.django.models import random_id
from hookwell.django.operations import CreateOrAdoptModel


class Migration(migrations.Migration):
    # Or else --fake-initial would skip it, and leave an adopted table without its newer columns.
    initial = False

    operations = (
        CreateOrAdoptModel(
            name="OutboxRow",
            fields=[
                ("seq", models.BigAutoField(primary_key=True, serialize=False)),
                ("account", models.TextField()),
                ("event", models.TextField()),
                ("data", models.TextField()),
                ("id", EventIdField(default=random_id)),
                ("occurred_at", TimeField(null=True, blank=True)),
                ("ordering_key", models.TextField(null=True, blank=True)),
                ("tags", models.TextField(null=True, blank=True)),
                ("traceparent", models.TextField(null=True, blank=True)),
                ("created_at", CreationTimeField(default=timezone.now)),
                ("rejected_at", TimeField(null=True, blank=True)),
                ("reason", models.TextField(null=True, blank=True)),
            ],
            options={
                "db_table": "hookwell_outbox",
                "ordering": ("seq",),
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        fields=["seq"],
                        condition=models.Q(rejected_at__isnull=True),
                        name="hookwell_outbox_waiting",
                    )
                ],
            },
        ),
    )
