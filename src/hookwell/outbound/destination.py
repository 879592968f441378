"""Derives what attempts need from a webhook's target: URL, request builder, TLS and OAuth2."""

from functools import cached_property

from hookwell.domain.bounded_cache import BoundedCache
from hookwell.domain.endpoints import registry
from hookwell.domain.endpoints.kind import EndpointKind
from hookwell.domain.endpoints.request import RequestBuilder, Target, user_agent
from hookwell.domain.http.auth import basic_authorization
from hookwell.domain.http.urls import Endpoint, parse_url
from hookwell.outbound.curl.webhook_tls import WebhookTls, webhook_tls
from hookwell.outbound.oauth2_tokens import Grants, OAuth2Client

# Request builders, by the `id` of their destination. Each takes 2.4 KB, and many thousands of
# destinations may be waiting, so only a limited number is kept.
_builders = BoundedCache[int, RequestBuilder](1500)


class Destination:
    """A target that is ready for sending.

    Each part is computed when it is first used, because a thousand targets may arrive in one batch.
    """

    def __init__(self, target: Target, brand: str, grants: Grants) -> None:
        self._target, self._brand, self._grants = target, brand, grants
        self.account, self.expiry = target.account, target.tls_expiry

    def __del__(self) -> None:
        _builders.discard(id(self))  # another destination can get the same id

    @cached_property
    def kind(self) -> EndpointKind:
        return registry.kind_at(self._target.url, self._target.format)

    @cached_property
    def endpoint(self) -> Endpoint:
        return self.kind.request_url(parse_url(self._target.url))

    @property
    def builder(self) -> RequestBuilder:
        if (builder := _builders.get(id(self))) is None:
            builder = registry.request_builder(self._target, self._brand)
            _builders.put(id(self), builder)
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
        """The forms of the Basic password that must be hidden if a response quotes them."""
        auth = self._target.credentials.auth
        if not auth or auth["type"] != "basic":
            return []
        in_header = basic_authorization(auth["username"], auth["password"]).removeprefix("Basic ")
        return [in_header, auth["password"]]
