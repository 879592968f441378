"""The interface that every kind of endpoint implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from hookwell.domain.endpoints.message import Message
from hookwell.domain.endpoints.request import RequestBuilder, Target
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.responses import Response
from hookwell.domain.http.urls import Endpoint


class EndpointKind(ABC):
    """Builds requests for one kind of endpoint, and reads that kind's responses.

    A kind has no state and does no I/O. One instance serves every webhook.
    """

    name: ClassVar[str]  # the value of the `format` option that selects this kind
    label: ClassVar[str]  # how the portal names the format

    # Regular expressions for the start of this service's URLs, after "https://". They ignore case.
    # Each maps to the format that a matching URL expects.
    url_patterns: ClassVar[Mapping[str, str]] = {}

    # Set this if a 2xx response can report a failure. Otherwise the executor discards the body of
    # such a response, and counts it as a success without calling `read_response`.
    reports_errors_in_2xx: ClassVar[bool] = False

    # What the customer can do about the errors that `read_response` writes, by a part of the
    # error's text. The first match is shown. The log keeps errors across upgrades, so rewording
    # one of these parts leaves the stored attempts without advice.
    advice: ClassVar[Mapping[str, str]] = {}

    @abstractmethod
    def build_body(self, message: Message, account: str, brand: str) -> bytes:
        """Returns the request's body, which must be the same for every attempt of a delivery.

        Every body except the envelope is built in the evaluator, and is stored with its attempt.
        """

    @abstractmethod
    def request_builder(self, target: Target, brand: str) -> RequestBuilder:
        """Returns the object that adds headers and signatures to each of the target's bodies."""

    @abstractmethod
    def request_url(self, saved: Endpoint) -> Endpoint:
        """Returns the URL that requests go to, given the URL that the webhook has saved."""

    @abstractmethod
    def read_response(self, response: Response, url: Endpoint, now: int) -> Outcome:
        """Returns whether the request succeeded, failed, was throttled or failed permanently.

        The caller adds the duration and the response's text. The error must not quote the response.
        """

    @abstractmethod
    def explain_permanent_failure(self, error: str) -> str | None:
        """Returns the words that complete "Paused because", if this kind wrote the error."""
