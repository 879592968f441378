import json
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from uuid import UUID
from zoneinfo import ZoneInfo

from django.contrib.auth.models import Group
from django.db import connection, models, transaction
from django.db.models.fields.files import FieldFile
from django.test import TestCase, TransactionTestCase, override_settings
from django.utils import translation
from django.utils.safestring import mark_safe
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from hookwell.django import publish
from hookwell.django.models import OutboxRow

KEY = UUID(int=7)
NOON_IN_TOKYO = datetime(2026, 10, 12, 12, tzinfo=ZoneInfo("Asia/Tokyo"))
NOON = NOON_IN_TOKYO.replace(tzinfo=None)


class Kind(models.TextChoices):
    PAID = "invoice.paid", "Paid"


class Values(TestCase):
    def test_data(self):
        Group.objects.create(name="staff")
        data = {
            "total": Decimal("1.10"),
            "key": KEY,
            "at": NOON_IN_TOKYO,
            "day": date(2026, 10, 12),
            "term": timedelta(days=30),
            "kind": Kind.PAID,
            "safe": mark_safe("<b>100% %s ?</b>"),
            gettext_lazy("Yes"): [format_lazy("{}!", gettext_lazy("No"))],
            "groups": Group.objects.values("name"),
        }
        with translation.override("de"):
            publish("acme", "a", data)
        assert json.loads(OutboxRow.objects.get().data) == {
            "total": "1.10",
            "key": str(KEY),
            "at": "2026-10-12T12:00:00+09:00",
            "day": "2026-10-12",
            "term": "P30D",
            "kind": "invoice.paid",
            "safe": "<b>100% %s ?</b>",
            "Ja": ["Nein!"],
            "groups": [{"name": "staff"}],
        }

    def test_names(self):
        tags = (tag for tag in (KEY, 42, format_lazy("user:{}", 1)))
        assert publish(KEY, Kind.PAID, {}, id=KEY, ordering_key=0, tags=tags) == str(KEY)
        row = OutboxRow.objects.get()
        assert (row.account, row.id, row.ordering_key) == (str(KEY), str(KEY), "0")
        assert json.loads(row.tags) == [str(KEY), "42", "user:1"]
        assert str(row) == f"invoice.paid for {KEY}"

    def test_times(self):
        publish("acme", "a", {}, occurred_at=NOON_IN_TOKYO)
        assert OutboxRow.objects.get(occurred_at=NOON_IN_TOKYO).occurred_at == NOON_IN_TOKYO
        assert not OutboxRow.objects.filter(created_at__lt=NOON_IN_TOKYO.replace(year=2020))

    @override_settings(USE_TZ=False)
    def test_times_without_zones(self):
        publish("acme", "a", {}, occurred_at=NOON)
        assert OutboxRow.objects.get(occurred_at=NOON).occurred_at == NOON
        with override_settings(USE_TZ=True):
            assert OutboxRow.objects.get().occurred_at == NOON_IN_TOKYO

    def test_what_is_refused_leaves_the_transaction_usable(self):
        group = Group.objects.create(name="acme")
        scan = FieldFile(group, models.FileField(name="scan"), "scan.pdf")
        for changes, cause in [
            ({"account": group}, "account must be a string, an integer or a UUID, not Group"),
            ({"account": None}, "not NoneType"),
            ({"account": "a b"}, "not an id"),
            ({"tags": [group]}, "A tag must be"),
            ({"tags": "user:42"}, "list"),
            ({"data": {"group": group}}, "A Group cannot be sent"),
            ({"data": Group.objects.all()}, "A Group cannot be sent"),
            ({"data": {"files": [{"scan": scan}]}}, "data.files[0].scan: The file in Group.scan"),
            ({"data": Decimal("NaN")}, "NaN is not allowed in JSON"),
            ({"occurred_at": NOON}, "time zone"),
            ({"occurred_at": NOON.date()}, "not date"),
        ]:
            with self.subTest(cause), self.assertRaisesMessage((TypeError, ValueError), cause):
                publish(**{"account": "acme", "event": "a", "data": {}} | changes)
        assert not OutboxRow.objects.exists()


class Transactions(TransactionTestCase):
    def test_an_event_goes_with_its_transaction_or_savepoint(self):
        with suppress(ZeroDivisionError), transaction.atomic():
            publish("acme", "undone", {})
            raise ZeroDivisionError
        with transaction.atomic():
            publish("acme", "first", {})
            with suppress(ZeroDivisionError), transaction.atomic():
                publish("acme", "undone", {})
                raise ZeroDivisionError
        publish("acme", "alone", {})
        assert [row.event for row in OutboxRow.objects.all()] == ["first", "alone"]

    def test_plain_sql(self):
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO hookwell_outbox (account, event, data) VALUES (1, 2, 3)")
        row = OutboxRow.objects.get()  # This shows that the other test's rows were flushed.
        assert UUID(row.id)
        assert row.created_at.tzinfo
