"""A model behind one of the three APIs, with what they all need: a key, a limit, retries and cancelling."""

import asyncio
import json
import random
from dataclasses import replace
from typing import Any

from ..common.cancelling import Cancellation
from .addresses import Address
from .choice import Api, ModelChoice
from .dialects.chat_completions import ChatCompletions
from .dialects.dialect import Body, Dialect, Line
from .dialects.messages import Messages
from .dialects.responses import Responses
from .errors import AccessError, ModelError, OutageError, TooLongError, UnreachableError
from .failures import Failure
from .keys import Key, demand_key, how_to_give_a_key
from .messages import Answer, Request, Said, Usage
from .model import Listener, Model
from .pictures import Picture
from .storing import parts_of
from .switchboard import switchboard

TRIES = 5
LONGEST_PAUSE = 30.0
_FIRST_PAUSE = 0.5
_TRIES_TO_CHECK, _PATIENCE_TO_CHECK = 2, 60.0
_SHORTEST_SECRET = 6
_PATIENCES_TO_ANSWER = 12
"""A server that never falls silent and never ends is stalled too."""
_DIALECTS: dict[Api, Dialect] = {"anthropic": Messages(), "openai": Responses(), "chat": ChatCompletions()}
_GREETING = Request(system="This is a test of the connection.", messages=[Said(["Reply with OK."])], max_tokens=16)


def open_model(choice: ModelChoice) -> Model:
    """Nothing is sent, imported or demanded yet, so replaying stored answers needs no key."""
    return _ServedModel(choice)


class _ServedModel:
    def __init__(self, choice: ModelChoice) -> None:
        self.choice, self._address, self._dialect = choice, Address.of(choice), _DIALECTS[choice.api]
        self._conceded: frozenset[str] = frozenset()
        """What this server has turned out not to take."""

    @property
    def address(self) -> str:
        return str(self._address)

    @property
    def most_pictures(self) -> int:
        return self._dialect.most_pictures

    def ask(self, request: Request, cancellation: Cancellation, listener: Listener | None = None) -> Answer:
        return self._call(request, cancellation, listener or Listener(), TRIES, self.choice.patience)

    def check(self, cancellation: Cancellation) -> Usage:
        patience = min(self.choice.patience, _PATIENCE_TO_CHECK)
        try:
            return self._call(_GREETING, cancellation, Listener(), _TRIES_TO_CHECK, patience).usage
        except ModelError as error:
            if type(error) is OutageError:
                raise
            raise AccessError(str(error)) from None

    def _call(
        self, request: Request, cancellation: Cancellation, listener: Listener, tries: int, patience: float
    ) -> Answer:
        cancellation.check()
        key, board = demand_key(self.choice), switchboard()
        return board.wait_for(self._persist(request, key, listener, tries, patience), cancellation)

    async def _persist(
        self, request: Request, key: Key | None, listener: Listener, tries: int, patience: float
    ) -> Answer:
        line, conceded, pause = Line(self._address, key.value if key else None, patience), self._conceded, _FIRST_PAUSE
        while True:
            body = self._body(request, conceded)
            if isinstance(outcome := await self._try(line, body, listener), Answer):
                self._conceded |= conceded
                return replace(outcome, usage=replace(outcome.usage, calls=1))
            if concession := self._concession(outcome, request, conceded, body):
                conceded |= {concession}
                continue
            wanted = pause * random.uniform(0.75, 1.25) if outcome.retry_after is None else outcome.retry_after
            tries -= 2 if outcome.kind == "stalled" or wanted > LONGEST_PAUSE else 1  # those are slow to find out
            if tries <= 0 or outcome.kind not in ("busy", "stalled", "unreachable"):
                raise self._error(outcome, key)
            listener.retry(f"{self.choice.name} {outcome.cause}.", min(wanted, LONGEST_PAUSE))
            await asyncio.sleep(min(wanted, LONGEST_PAUSE))
            pause *= 2

    async def _try(self, line: Line, body: Body, listener: Listener) -> Answer | Failure:
        client = self._dialect.connect(line)
        try:
            async with switchboard().lines, asyncio.timeout(line.patience * _PATIENCES_TO_ANSWER):
                return await self._dialect.exchange(client, body, listener)
        except Exception as error:  # noqa: BLE001 - a server that sends nonsense can have an SDK raise anything
            secrets = (line.key, *(value for _, value in line.address.query))
            return Failure.of(
                error, line.patience, [each for each in secrets if each and len(each) >= _SHORTEST_SECRET]
            )

    def _body(self, request: Request, conceded: frozenset[str]) -> Any:
        dialect = self._dialect
        pictures = sum(isinstance(part, Picture) for message in request.messages for part in parts_of(message))
        body = dialect.body(self.choice.model, request, conceded)
        encoded = json.dumps(body, ensure_ascii=False).encode("utf-8", "replace")  # a name need not be valid Unicode
        if pictures > dialect.most_pictures or len(encoded) > dialect.most_bytes:
            raise TooLongError(
                f"{self.choice.name} takes {dialect.most_pictures} pictures and {dialect.most_bytes / 1e6:.0f} MB at "
                f"most, and this request has {pictures} and {len(encoded) / 1e6:.0f} MB."
            )
        return json.loads(encoded)

    def _concession(self, failure: Failure, request: Request, conceded: frozenset[str], body: Body) -> str | None:
        """Something optional that the server's refusal names, and that we can do without."""
        if failure.kind not in ("rejected", "too long"):
            return None
        named = (name for name, sign in self._dialect.concessions.items() if sign.search(failure.words))
        return next((name for name in named if self._body(request, conceded | {name}) != body), None)

    def _error(self, failure: Failure, key: Key | None) -> ModelError:
        what = f"{self.choice.name} at {self._address} {failure.cause}."
        match failure.kind:
            case "key" if key:
                return AccessError(f"{what} Check the key in {key.source}, and its account.")
            case "key":
                return AccessError(f"{what} It was sent no key. {how_to_give_a_key(self.choice)}")
            case "place":
                return AccessError(f"{what} Check the model's name and the endpoint.")
            case "too long":
                return TooLongError(f"{what} Choose a model that takes more.")
            case "rejected":
                return ModelError(f"{what} Check that this model takes pictures and tools.")
            case "unreachable":
                return UnreachableError(f"{what} Check the endpoint, and that its server is running.")
        return OutageError(f"{what} Retries did not help. Try again later.")
