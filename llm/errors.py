"""The ways in which asking a model can go wrong. None of them is ever a score."""

from ..common.errors import WorldwrightError


class ModelError(WorldwrightError):
    """The provider gave no answer to this request."""


class AccessError(ModelError):
    """The key, the endpoint or the model's name is missing or refused, so no other request will fare better."""


class OutageError(ModelError):
    """A rate limit, a server's fault, a stall or a dead stream outlasted the retries. It may work later."""


class UnreachableError(OutageError):
    """No connection could be made. If none ever was, the endpoint is probably wrong."""


class TooLongError(ModelError):
    """The request holds more tokens, pictures or bytes than the model takes."""


class UnusableAnswerError(WorldwrightError):
    """The model answered, but not as it was asked to. The message is a clause that says how, for it and for people."""
