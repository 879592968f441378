"""The templates, with the settings and filters that all of them may use."""

import operator

from jinja2 import Environment, PackageLoader, StrictUndefined

from hookwell.domain.http.headers import brand_token
from hookwell.domain.names import SYSTEM_ACCOUNT
from hookwell.domain.webhook.options import OPTIONS
from hookwell.portal import advice, charts, wording
from hookwell.settings import Settings


def load_templates(settings: Settings) -> Environment:
    templates = Environment(
        loader=PackageLoader("hookwell.portal"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= wording.FILTERS
    templates.tests["holds"] = operator.contains
    templates.globals |= {
        "brand": settings.brand,
        "signature_header": f"X-{brand_token(settings.brand)}-Signature",
        "sends_email": settings.smtp_url is not None,
        "warns": settings.warn_after > 0,
        "has_outbox": settings.outbox_url is not None,
        "options": {option.attribute: option for option in OPTIONS.values()},
        "retention": settings.retention,
        "audit_retention": settings.audit_retention,
        "inactive_error": settings.inactive_error,
        "system_account": SYSTEM_ACCOUNT,
        "field_labels": wording.FIELD_LABELS,
        "scopes": wording.SCOPES,
        "troubles": wording.TROUBLES,
        "advise": advice.advise,
        "lay_out": charts.lay_out,
    }
    return templates
