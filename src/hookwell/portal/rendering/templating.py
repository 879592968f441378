"""Creates the Jinja environment, with the filters and globals that all templates can use."""

import operator

from jinja2 import Environment, PackageLoader, StrictUndefined

from hookwell.domain.endpoints.registry import suggest_format
from hookwell.domain.http.certificates import summarize
from hookwell.domain.http.headers import brand_token
from hookwell.domain.jinja import vocabulary
from hookwell.domain.jobs.job import describe_untried
from hookwell.domain.names import SYSTEM_ACCOUNT
from hookwell.domain.redaction import HIDDEN
from hookwell.domain.webhook.options import OPTIONS
from hookwell.portal.forms import fields
from hookwell.portal.rendering import advice, charts, template_filters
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
    templates.filters |= template_filters.FILTERS
    templates.filters["without_private_keys"] = fields.without_private_keys
    templates.filters["describe_untried"] = describe_untried
    templates.tests["contains"] = operator.contains
    templates.globals |= {
        "brand": settings.brand,
        "signature_header": f"X-{brand_token(settings.brand)}-Signature",
        "sends_email": settings.smtp_url is not None,
        "warns": settings.warn_after > 0,
        "has_outbox": settings.outbox_url is not None,
        "options": {option.attribute: option for option in OPTIONS.values()},
        "retention": settings.retention,
        "timeout": settings.timeout,
        "audit_retention": settings.audit_retention,
        "inactive_error": settings.inactive_error,
        "hidden_text": HIDDEN,
        "system_account": SYSTEM_ACCOUNT,
        "field_labels": template_filters.FIELD_LABELS,
        "bodies": template_filters.BODIES,
        "auth_types": template_filters.AUTH_TYPES,
        "scopes": template_filters.SCOPES,
        "troubles": template_filters.TROUBLES,
        "advise": advice.advise,
        "suggest_format": suggest_format,
        "jinja_filters": vocabulary.FILTERS,
        "locate": fields.locate,
        "expiring_certificates": template_filters.expiring_certificates,
        "summarize_tls": summarize,
        "lay_out": charts.lay_out,
    }
    return templates
