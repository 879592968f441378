from contextlib import suppress
from unittest import mock

from django.db import NotSupportedError, connections, transaction
from django.test import TestCase, TransactionTestCase

from hookwell.django import publish
from hookwell.django.models import OutboxRow


class Cases:
    databases = "__all__"

    def test_the_routers_choose(self):
        with suppress(ZeroDivisionError), transaction.atomic("billing"):
            publish("acme", "undone", {})
            raise ZeroDivisionError
        with transaction.atomic(), transaction.atomic("billing"):
            publish("acme", "kept", {})
        assert OutboxRow.objects.using("billing").get().event == "kept"
        assert "hookwell_outbox" not in connections["default"].introspection.table_names()

    def test_a_transaction_on_another_database(self):
        with transaction.atomic():
            with self.assertRaisesMessage(transaction.TransactionManagementError, "'default'"):
                publish("acme", "refused", {})
            publish("acme", "meant", {}, using="billing")
        assert OutboxRow.objects.get().event == "meant"

    def test_a_database_that_hookwell_cannot_read(self):
        with (
            mock.patch.object(connections["billing"], "vendor", "mysql"),
            self.assertRaisesMessage(NotSupportedError, "PostgreSQL or SQLite"),
        ):
            publish("acme", "refused", {})


class InATestsTransaction(Cases, TestCase):
    pass


class AsInProduction(Cases, TransactionTestCase):
    def test_a_transaction_by_hand_on_another_database(self):
        transaction.set_autocommit(False)
        self.addCleanup(transaction.set_autocommit, True)
        with self.assertRaisesMessage(transaction.TransactionManagementError, "'default'"):
            publish("acme", "refused", {})
