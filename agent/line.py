"""An agent's line to its model: what is coming in on it, and waiting out an outage."""

import time
from dataclasses import dataclass

from ..common.cancelling import Cancellation
from ..common.progress import in_words
from ..llm.errors import AccessError, OutageError, UnreachableError
from ..llm.messages import Answer, Request
from ..llm.model import Listener, Model
from .limits import Clock

_FIRST_WAIT, _LONGEST_WAIT = 5.0, 120.0


@dataclass
class Line(Listener):
    model: Model
    is_open: bool = False
    text: str = ""
    reasoning: str = ""
    trouble: str = ""

    def hear(self, text: str | None, reasoning: str | None) -> None:
        self.text, self.reasoning, self.trouble = self.text + (text or ""), self.reasoning + (reasoning or ""), ""

    def retry(self, cause: str, seconds: float) -> None:
        self.text, self.reasoning, self.trouble = "", "", f"{cause} Trying again in {in_words(seconds)}."

    def ask(
        self,
        request: Request,
        cancellation: Cancellation,
        clock: Clock,
        patience: float,
        has_answered: bool,
        *,
        is_shown: bool,
    ) -> Answer:
        """Raises OutageError once that has lasted for `patience` seconds, which are not the agent's time."""
        self.is_open, wait, gives_up_at = True, _FIRST_WAIT, None
        try:
            while True:
                try:
                    return self.model.ask(request, cancellation, self if is_shown else None)
                except OutageError as error:
                    if isinstance(error, UnreachableError) and not has_answered:
                        raise AccessError(str(error)) from None
                    gives_up_at = gives_up_at or time.monotonic() + patience
                    if (wait := min(wait, _LONGEST_WAIT, gives_up_at - time.monotonic())) <= 0:
                        raise
                    self.retry(f"Paused, as {self.model.choice.name} does not answer.", wait)
                with clock.paused():
                    cancellation.sleep(wait)
                wait *= 2
        finally:
            self.is_open, self.text, self.reasoning, self.trouble = False, "", "", ""
