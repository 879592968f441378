"""A Django app that provides the outbox table, `publish`, and a view that opens the portal.

Django imports this module before models can be loaded, so nothing that it imports may import a
model.
"""

from hookwell.django.configuration import PortalAccess, make_client
from hookwell.django.publishing import publish

__all__ = ["PortalAccess", "make_client", "publish"]
