"""Registers the app's system checks, and the check that runs before `migrate`."""

from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import pre_migrate

from hookwell.django.checks import check_database, check_settings
from hookwell.django.operations import check_for_duplicate_table


class HookwellConfig(AppConfig):
    name = "hookwell.django"
    label = "hookwell"
    verbose_name = "Hookwell"

    def ready(self) -> None:
        checks.register(check_settings, "hookwell")
        checks.register(check_database, "hookwell")
        pre_migrate.connect(check_for_duplicate_table, sender=self)
