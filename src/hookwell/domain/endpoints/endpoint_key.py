"""Lets the scheduler and the store tell endpoints apart without knowing what a URL is."""

import msgspec

from hookwell.domain.http.urls import Endpoint, parse_url


class EndpointKey(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Identifies where a webhook's requests go. Two keys are equal if that is the same place.

    When an edit changes a webhook's key, what was learnt about the old endpoint stops applying, and
    the attempts that are still in flight do not count toward the webhook's health. The store reads
    each member from the column of the same name in `webhooks`.
    """

    url: str

    @property
    def host_key(self) -> str:
        """A value that is equal for endpoints on the same host, which tend to fail together."""
        return self.parsed_url.host

    @property
    def parsed_url(self) -> Endpoint:
        """For logs and traces, which name the host but never the path."""
        return parse_url(self.url)
