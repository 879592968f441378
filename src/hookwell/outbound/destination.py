"""A target, made ready when it is first sent to: a thousand may arrive in one batch."""

from functools import cached_property
from weakref import WeakKeyDictionary

from hookwell.domain.endpoints import registry
from hookwell.domain.endpoints.kind import EndpointKind
from hookwell.domain.endpoints.request import RequestBuilder, Target, user_agent
from hookwell.domain.http.auth import basic_authorization
from hookwell.domain.http.urls import Endpoint, parse_url
from hookwell.outbound.curl.webhook_tls import WebhookTls, webhook_tls
from hookwell.outbound.oauth2_tokens import Grants, OAuth2Client

_MAX_BUILDERS = 1500  # each takes 2.4 KB, and many thousands of targets may be waiting
_builders: "WeakKeyDictionary[Destination, RequestBuilder]" = WeakKeyDictionary()


class Destination:
    def __init__(self, target: Target, brand: str, grants: Grants) -> None:
        self._target, self._brand, self._grants = target, brand, grants
        self.account, self.expiry = target.account, target.tls_expiry

    @cached_property
    def kind(self) -> EndpointKind:
        return registry.kind_at(self._target.url, self._target.format)

    @cached_property
    def endpoint(self) -> Endpoint:
        return self.kind.request_url(parse_url(self._target.url))

    @property
    def builder(self) -> RequestBuilder:
        if (builder := _builders.get(self)) is None:
            if len(_builders) >= _MAX_BUILDERS:
                _builders.clear()
            builder = _builders[self] = registry.request_builder(self._target, self._brand)
        return builder

    @cached_property
    def tls(self) -> WebhookTls | None:
        tls = self._target.credentials.tls
        return webhook_tls(self._target.webhook_id, tls) if tls else None

    @cached_property
    def oauth2(self) -> OAuth2Client | None:
        auth = self._target.credentials.auth
        if not auth or auth["type"] != "oauth2":
            return None
        endpoint = parse_url(auth["token_url"])
        shares_host = endpoint.host.rstrip(".") == self.endpoint.host.rstrip(".")
        grant = self._grants.of(self._target)
        return OAuth2Client(
            self.account, auth, endpoint, shares_host, self.tls, user_agent(self._brand), grant
        )

    @cached_property
    def password_spellings(self) -> list[str]:
        auth = self._target.credentials.auth
        if not auth or auth["type"] != "basic":
            return []
        in_header = basic_authorization(auth["username"], auth["password"]).removeprefix("Basic ")
        return [in_header, auth["password"]]
