from django.apps import AppConfig
from django.core import checks

from hookwell.django.checks import check_database, check_settings


class HookwellConfig(AppConfig):
    name = "hookwell.django"
    label = "hookwell"
    verbose_name = "Hookwell"

    def ready(self) -> None:
        checks.register(check_settings, "hookwell")
        checks.register(check_database, "hookwell")
