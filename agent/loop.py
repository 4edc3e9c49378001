"""The loop: ask the model, run its calls, and tell it what came of them, until it is done or has to stop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from ..common.cancelling import Cancellation
from ..common.errors import CancelledError, explain
from ..common.files import fingerprint
from ..common.schema import suggest
from ..llm.errors import OutageError, TooLongError
from ..llm.messages import Answer, Request, ToolCall, ToolSpec
from ..llm.model import Model
from ..mcp_server.reply import Reply, ToolError
from . import briefing, history
from .handover import handover
from .limits import MOST_CALLS, Clock, Limits
from .line import Line
from .record import Action, Record, Round, Status, Step
from .site import Site
from .strategies import strategy_named
from .strategy import Strategy
from .trajectory import write_trajectory

Approver = Callable[[str, Cancellation], bool]
"""Is shown each script, and may take its time."""

_MOST_PICTURES = 40
_LONGEST_ANSWER = 32_000
_MOST_SPOILED = 3
_REPEATS_TO_WARN, _REPEATS_TO_END = 3, 6
_SPOILED = {
    "cut off": "Your answer was cut off at its length limit, so nothing in it was run. Send less at once.",
    "refused": "Your answer was a refusal. If some of the brief can be built, build that.",
}
_EMPTY = "Your answer was empty. Call a tool, or say that you are done."
_REPEATING = "You have made this same call {} times, and it will not go differently. Try another way, or move on."
_INTERRUPTED = "The work was interrupted here, so this call may or may not have run. Check before you repeat it."
_DECLINED = "The artist declined this script, and it was not run. Do not send it again: try another way, or ask."


@dataclass(frozen=True)
class Message:
    text: str
    references: Sequence[Path] = ()


class Agent:
    """`work` runs on one thread. Others may read its record and its line, and add to the `inbox` that it was given."""

    def __init__(
        self,
        site: Site,
        model: Model,
        strategy: str,
        limits: Limits,
        approve: Approver | None = None,
        inbox: list[Message] | None = None,
    ) -> None:
        self.site, self.line, self.limits, self._approve = site, Line(model), limits, approve
        self.failure: Exception | None = None
        """Behind a status of `paused` or `error`."""
        self._strategy: Strategy = strategy_named(strategy, site.attempt.task.benchmark)(site, self._ask_aside)
        self._tools = {**self._strategy.offered, **{tool.name: tool for tool in self._strategy.tools}}
        self._inbox = [] if inbox is None else inbox
        self._clock = Clock(site.record, limits.seconds, Cancellation())
        self._system = ""
        self._most_tokens, self._most_pictures = limits.context_tokens, min(_MOST_PICTURES, model.most_pictures)

    @property
    def record(self) -> Record:
        return self.site.record

    @property
    def doing(self) -> str:
        """In a few words."""
        if call := self.site.call:
            return call.step if call.progress else call.tool
        return self.line.trouble or f"Thinking, turn {self.record.turns + 1}"

    @property
    def has_mail(self) -> bool:
        return bool(self._inbox)

    def work(self, cancellation: Cancellation) -> Record:
        """However it ends, the record says so and is saved."""
        record = self.record
        record.status, record.cause, record.missing = "running", "", []
        record.model, record.strategy = self.line.model.choice.name, self._strategy.name
        try:
            status, record.cause = self._within_time(cancellation)
            self.site.cancellation = cancellation
            record.missing = self._strategy.wrap_up()
            record.status = "incomplete" if status == "finished" and record.missing else status
        except CancelledError:
            record.status = "stopped"
        except Exception as error:  # noqa: BLE001 - what has been built and paid for is worth keeping
            self.failure, record.cause = error, explain(error)
            record.status = "paused" if isinstance(error, OutageError) else "error"
        finally:
            self._save()
        return record

    def _within_time(self, cancellation: Cancellation) -> tuple[Status, str]:
        with cancellation.branch() as self.site.cancellation:
            self._clock = Clock(self.record, self.limits.seconds, self.site.cancellation)
            self._clock.start()
            try:
                self._begin()
                ending = self._strategy.conduct(self.limits)
                while ending is None:
                    ending = self._take_turn()
                    self._save()
                return ending
            except CancelledError:
                cancellation.check()
                return "limit", "It reached its limit on time."
            finally:
                self._clock.stop()
                self._close_calls()

    def _begin(self) -> None:
        record, info = self.record, self.site.do("Starting Blender", lambda call: call.workshop.info)
        self._system = self._strategy.system_prompt(info)
        self._close_calls()
        self.site.notice_the_artist()
        if not record.steps and not self.has_mail:
            self._inbox.append(Message(""))
        self._hear_the_user()
        terms = fingerprint(record.model, self._system, [vars(spec) for spec in self._specs])
        if record.terms not in ("", terms):
            self.hand_over()
        record.terms = terms
        if (last := history.current_steps(record)[-1]).kind == "turn" and not last.actions:
            self._note("Carry on.")
        self._save()

    def _take_turn(self) -> tuple[Status, str] | None:
        """Returns how the work ends, if it does."""
        self._clock.read()
        if cause := self.limits.reached_by(self.record):
            return "limit", cause
        self._hear_the_user()
        answer = self._ask()
        step = Step("turn", answer.text, reasoning=answer.reasoning, usage=answer.usage, native=answer.native)
        self.record.steps.append(step)
        if answer.ending in _SPOILED or not (answer.calls or answer.text.strip()):
            return self._spoil(step, _SPOILED.get(answer.ending, _EMPTY))
        if not answer.calls:
            return (
                None if self.has_mail or self._note(self._strategy.objection()) or self.has_mail else ("finished", "")
            )
        calls = list(takewhile(lambda call: call.name != self._strategy.closing_call, answer.calls))
        self._run_calls(step, calls)
        if len(calls) < len(answer.calls):
            step.native = None  # it holds a call that has no result
            return "finished", ""
        if (repeats := history.repeats(self.record)) >= _REPEATS_TO_END:
            return "stuck", f"The model made the same call {repeats} times."
        self._note(_REPEATING.format(repeats) if repeats >= _REPEATS_TO_WARN else self._strategy.advice(self.limits))
        return None

    def _spoil(self, step: Step, complaint: str) -> tuple[Status, str] | None:
        """Half a turn would be refused as history, so the model hears only of its fate."""
        step.kind, step.native = "spoiled", None
        self._note(complaint)
        latest = self.record.of_kind("message", "turn", "spoiled")[-_MOST_SPOILED:]
        if all(each.kind == "spoiled" for each in latest):
            return "stuck", f"{_MOST_SPOILED} answers in a row were refusals, cut off or empty."
        return None

    def _hear_the_user(self) -> None:
        record, site = self.record, self.site
        if site.has_artist:
            site.notice_the_artist()
        if record.artists_changes:
            if not self.has_mail:  # a message brings its own checkpoint
                site.checkpoint(site.unused_name("artist's edit"))
            self._note(briefing.artists_changes(record.artists_changes))
            record.artists_changes, record.round = [], Round(record.round.revision)
        while self.has_mail:
            record.steps.append(briefing.message(site, self._inbox[0].text, self._inbox[0].references))
            del self._inbox[0]  # only now, or a stop in between would lose it
            record.round = Round(record.revisions.current)
            self._note(self._strategy.on_message(self.limits))

    def _ask(self) -> Answer:
        steps = history.current_steps(self.record)
        is_long = history.tokens_in(steps) > self._most_tokens and sum(step.kind == "turn" for step in steps) > 1
        if is_long or len(history.pictures_in(steps)) > self._most_pictures:
            self.hand_over()
        for is_brief in (False, True):
            try:
                return self._ask_as_it_stands()
            except TooLongError:
                steps = history.current_steps(self.record)
                self._most_tokens = min(self._most_tokens, history.tokens_in(steps) * 3 // 4)
                self.hand_over(is_brief=is_brief)
        return self._ask_as_it_stands()

    def _ask_as_it_stands(self) -> Answer:
        messages = history.conversation(history.current_steps(self.record), self.site.album)
        request = Request(system=self._system, messages=messages, tools=self._specs, max_tokens=_LONGEST_ANSWER)
        return self._ask_patiently(request, is_shown=True)

    def _ask_aside(self, request: Request) -> Answer:
        answer = self._ask_patiently(request, is_shown=False)
        self.record.steps.append(Step("critique", answer.text, usage=answer.usage))
        return answer

    def _ask_patiently(self, request: Request, *, is_shown: bool) -> Answer:
        patience, has_answered = self.limits.outage_seconds, self.record.turns > 0
        return self.line.ask(request, self.site.cancellation, self._clock, patience, has_answered, is_shown=is_shown)

    def hand_over(self, *, is_brief: bool = False) -> None:
        """The next request starts a fresh conversation."""
        scene = self.site.use("get_scene_info", {"limit": 60}).text
        self.record.steps.append(handover(self.record, scene, self._strategy.memory(), is_brief=is_brief))

    def _run_calls(self, step: Step, calls: Sequence[ToolCall]) -> None:
        step.actions = [Action(call.id, call.name, dict(call.arguments)) for call in calls]
        for number, (call, action) in enumerate(zip(calls, step.actions, strict=True)):
            self._save()
            if number >= MOST_CALLS:
                call = replace(call, fault=f"a turn may make {MOST_CALLS} calls.")
            try:
                reply = self._run(call)
            except ToolError as error:
                reply = Reply(str(error), is_error=True)
            action.pictures, action.is_error = self.site.keep(reply.pictures), reply.is_error
            action.result = reply.fitted_text

    def _run(self, call: ToolCall) -> Reply:
        if call.fault:
            raise ToolError(f"{call.name[:80]} was not run: {call.fault}")
        if (tool := self._tools.get(call.name)) is None:
            raise ToolError(f"There is no tool {call.name[:80]!r}. {suggest(call.name, self._tools, len(self._tools))}")
        if call.name not in self.site.tools:
            return tool.run(self._strategy, call.arguments)
        if self._approve and call.name == "execute_blender_code":
            with self._clock.paused():
                if not self._approve(str(call.arguments.get("code", "")), self.site.cancellation):
                    raise ToolError(_DECLINED)
        return self.site.use(call.name, call.arguments)

    def _close_calls(self) -> None:
        for action in (each for step in self.record.steps for each in step.actions if each.result is None):
            action.result, action.is_error = _INTERRUPTED, True

    @property
    def _specs(self) -> list[ToolSpec]:
        return [tool.spec for tool in self._tools.values()]

    def _note(self, words: str | Reply) -> bool:
        note = Reply(words) if isinstance(words, str) else words
        if note.text:
            self.record.steps.append(Step("note", note.text, self.site.keep(note.pictures)))
        return bool(note.text)

    def _save(self) -> None:
        self._clock.read()
        self.record.save(self.site.folder)
        write_trajectory(self.record, self.site.attempt, self._system, self._specs)
