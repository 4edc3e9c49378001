"""Which model, and where."""

from dataclasses import dataclass
from typing import Literal, Self, get_args

from ..common.errors import InputError

Api = Literal["anthropic", "openai", "chat"]
APIS: tuple[Api, ...] = get_args(Api)
DEFAULT_PATIENCE = 300.0


@dataclass(frozen=True)
class ModelChoice:
    """It holds no key, so it is safe to store and to show."""

    api: Api
    model: str
    endpoint: str | None = None
    """A base URL or the full one. None for the provider's own variable, or else the provider itself."""
    key_variables: tuple[str, ...] = ()
    """Where to look for the key before the user's file of keys and the provider's own variable."""
    patience: float = DEFAULT_PATIENCE
    """The seconds for which the server may be silent."""

    @classmethod
    def parse(cls, name: str, endpoint: str | None = None, *, bare: Api | None = None) -> Self:
        """`bare` is the API of a name that states none."""
        prefix, _, model = name.strip().partition(":")
        endpoint = (endpoint or "").strip() or None
        for api in APIS:
            if prefix.lower() == api and model.strip():
                return cls(api, model.strip(), endpoint)
        if bare and prefix and prefix.lower() not in APIS:
            return cls(bare, name.strip(), endpoint)
        raise InputError(
            f"{name!r} names no model. Write anthropic:NAME, openai:NAME, or chat:NAME for a Chat Completions server."
        )

    @property
    def name(self) -> str:
        return f"{self.api}:{self.model}"
