"""One rollout: its turns, its end and its reward."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Self

from PIL import Image

from ...agent.limits import MOST_CALLS
from ...benchmark_data.vwe import transcripts
from ...common.errors import InputError, WorldwrightError, explain
from ...common.schema import suggest
from ...llm.messages import ToolCall
from ...llm.tagged import call_of, read_tagged, write_tagged
from ...mcp_server.reply import Reply, ToolError
from .dialogue import Message, message
from .play import Play

_FOR_BEING_LATE, _FOR_GOING_ON = 0.3, 0.1
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Step:
    """What the model is to see next, and how the episode stands."""

    text: str = ""
    images: Sequence[Image.Image] = ()
    reward: float | None = 0.0
    """0 until the end, and then from 0 to 1. None if the episode is unusable."""
    done: bool = False
    fault: str = ""
    """Why it is unusable: a failure of ours or of a provider, or a criterion that nobody could judge."""
    score: float | None = None
    """At the end, the reward before any discount."""
    criteria: Mapping[str, str] = field(default_factory=dict)
    """At the end, each one's verdict."""


class Episode:
    """For one thread at a time. It frees what it holds when it is done, or closed."""

    def __init__(
        self, task_id: str, play: Play, turns: int, *, discount: bool, on_close: Callable[["Episode"], None]
    ) -> None:
        self.task_id, self.turns = task_id, 0
        self.messages: list[Message] = []
        """The conversation so far, as `export sft` writes one. Each has its `role`, `content` and `images`."""
        self._play, self._most_turns, self._is_discounted, self._on_close = play, turns, discount, on_close
        self._heard: list[transcripts.Observation | transcripts.Turn] = []
        self._progress: list[tuple[int, int]] = []
        self._is_open = True
        self.last = self._unless_spoilt(self._open)
        """The latest step: at first, the task."""

    @property
    def tools(self) -> list[dict[str, Any]]:
        """As Chat Completions and chat templates take them."""
        return [each.spec.as_function() for each in self._play.tools.values()]

    def step(self, action: str | Sequence[Mapping[str, Any]], *, text: str = "") -> Step:
        """One turn of the model's: its words with any `<tool_call>` blocks, or its calls. With no call, it is done."""
        if self.last.fault:
            return self.last
        if not self._is_open:
            raise InputError("This episode is over. Call reset for another.")
        if isinstance(action, str):
            answer = read_tagged(action)
            calls, reasoning, text = answer.calls, answer.reasoning, answer.text
        else:
            calls, reasoning = list(map(call_of, [action] if isinstance(action, Mapping) else action)), ""
        written = action if isinstance(action, str) else ""
        self.last = self._unless_spoilt(lambda: self._take_turn(calls, reasoning, text, written))
        return self.last

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._play.close()
            self._on_close(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _unless_spoilt(self, work: Callable[[], Step]) -> Step:
        try:
            step = work()
        except Exception as error:  # noqa: BLE001 - even a fault in our own code costs only this episode
            _log.debug("The episode is unusable", exc_info=not isinstance(error, WorldwrightError))
            step = Step(reward=None, done=True, fault=explain(error))
        if step.done:
            self.close()
        return step

    def _open(self) -> Step:
        task = self._play.open()
        self.messages.append(message("system", self._play.system))
        return self._tell([task])

    def _take_turn(self, given: Sequence[ToolCall], reasoning: str, text: str, written: str) -> Step:
        calls = list(takewhile(lambda call: call.name != self._play.closing_call, given))
        self.turns += 1
        made = [{"name": each.name, "arguments": each.arguments} for each in calls]
        self._heard.append(transcripts.Turn(reasoning, text, made))
        self.messages.append(message("assistant", written or write_tagged(reasoning, text, made)))
        replies = [self._use(call, number) for number, call in enumerate(calls)]
        if calls and self._is_discounted and (progress := self._play.progress()):
            self._progress.append(progress)
        if calls and len(calls) == len(given) and self.turns < self._most_turns:
            return self._tell([*replies, self._play.observe(self._most_turns - self.turns)])
        told = self._tell(replies) if replies else Step()
        outcome = self._play.conclude(transcripts.Transcript(self.messages[0]["content"], self._heard))
        reward = outcome.reward * efficiency(self._progress)
        return Step(told.text, told.images, reward, True, "", outcome.reward, outcome.criteria)

    def _use(self, call: ToolCall, number: int) -> Reply:
        tools = self._play.tools
        if fault := call.fault or f"a turn may make {MOST_CALLS} calls." * (number >= MOST_CALLS):
            return Reply(f"{call.name[:80]} was not run: {fault}")
        if call.name not in tools:
            return Reply(f"There is no tool {call.name[:80]!r}. {suggest(call.name, tools, len(tools))}")
        try:
            reply = self._play.use(tools[call.name], call.arguments)
        except (ToolError, InputError) as error:
            return Reply(str(error))
        return Reply(reply) if isinstance(reply, str) else reply

    def _tell(self, replies: Sequence[Reply]) -> Step:
        text = "\n".join(each.fitted_text for each in replies if each.text)
        images = [picture for each in replies for picture in each.pictures]
        self._heard.append(transcripts.Observation(text))
        self.messages.append(message("tool" if self.turns else "user", text, images))
        return Step(text, images)


def efficiency(progress: Sequence[tuple[int, int]]) -> float:
    """Upstream's discount, from the rules met after each turn of calls: for passing late, and for going on."""
    met = [passed for passed, _ in progress]
    late = next((number for number, (passed, total) in enumerate(progress) if passed == total), 0)
    wasted = len(met) - 1 - met.index(max(met)) if met else 0
    return (1 - _FOR_BEING_LATE) ** late * (1 - _FOR_GOING_ON) ** wasted
