"""The Django model for the outbox table."""

from typing import ClassVar
from uuid import uuid4

from django.db import models
from django.utils import timezone

from hookwell.django.fields import CreationTimeField, EventIdField, TimeField


def random_id() -> str:
    return str(uuid4())


class OutboxRow(models.Model):
    """An event that is waiting for Hookwell, or that Hookwell has rejected. `publish` adds one."""

    seq = models.BigAutoField(primary_key=True)
    account = models.TextField()
    event = models.TextField()
    # JSON, stored as text so that receivers get it exactly as it was written.
    data = models.TextField()
    id = EventIdField(default=random_id)
    occurred_at = TimeField(null=True, blank=True)
    ordering_key = models.TextField(null=True, blank=True)
    tags = models.TextField(null=True, blank=True)
    traceparent = models.TextField(null=True, blank=True)
    created_at = CreationTimeField(default=timezone.now)
    rejected_at = TimeField(null=True, blank=True)
    reason = models.TextField(null=True, blank=True)

    objects: ClassVar["models.Manager[OutboxRow]"] = models.Manager()

    class Meta:
        db_table = "hookwell_outbox"
        ordering = ("seq",)
        default_permissions = ()
        indexes = (
            models.Index(
                fields=["seq"],
                condition=models.Q(rejected_at__isnull=True),
                name="hookwell_outbox_waiting",
            ),
        )

    def __str__(self) -> str:
        return f"{self.event} for {self.account}"
