"""The one interface to a model."""

from collections.abc import Callable
from typing import Protocol

from ..common.cancelling import Cancellation
from .choice import ModelChoice
from .messages import Answer, Request, Usage

Ask = Callable[[Request], Answer]


class Listener:
    """Hears an answer as it comes, on a thread that must not be kept waiting."""

    def hear(self, text: str | None, reasoning: str | None) -> None:
        """More of the answer, or of what the model shows of its thinking."""

    def retry(self, cause: str, seconds: float) -> None:
        """What was heard so far is void, and the request goes out again after that pause."""


class Model(Protocol):
    """Safe to use from any number of threads."""

    @property
    def choice(self) -> ModelChoice: ...

    @property
    def address(self) -> str:
        """The base URL that requests go to, without anything secret."""

    @property
    def most_pictures(self) -> int:
        """In one request."""

    def ask(self, request: Request, cancellation: Cancellation, listener: Listener | None = None) -> Answer:
        """Raises a ModelError after bounded retries, or CancelledError at once. A refusal is an answer."""

    def check(self, cancellation: Cancellation) -> Usage:
        """One tiny request, with no long retries. Raises AccessError, or another ModelError if that says nothing."""
