"""A Django app: the outbox's table, `publish` for the current transaction, and the portal's view.

Django imports this module before any model can be, so what it exports imports none.
"""

from hookwell.django.configuration import PortalAccess, make_client
from hookwell.django.publishing import publish

__all__ = ["PortalAccess", "make_client", "publish"]
