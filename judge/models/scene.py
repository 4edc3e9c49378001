"""The scene judge: it starts from the facts, and may use a bounded number of read-only tools."""

from collections.abc import Sequence
from dataclasses import replace

from ...llm.errors import UnusableAnswerError
from ...llm.insisting import insist
from ...llm.messages import Answer, Message, Part, Request, Said, ToolCall, ToolResult
from ...llm.model import Ask
from ...llm.pictures import Picture
from ..verdicts import Ruling
from . import prompts
from .ballots import Ballot
from .digest import describe_deliveries, describe_facts
from .docket import Charge, Docket
from .gallery import names_on, shown
from .observations import Observations

MOST_CALLS = 32
MOST_PICTURES = 12
_TURNS_TO_ANSWER = 2
"""One for the answer, and one to mend it."""


class SceneJudge:
    """One conversation. Its history only ever grows, as providers tie a model's reasoning to what came before."""

    def __init__(self, docket: Docket, ask: Ask, tools: Observations, vote: str, turns: int) -> None:
        self._docket, self._ask, self._tools, self._vote = docket, ask, tools, vote
        self._messages: list[Message] = []
        self._sources = ["facts", "findings", "files", "measured", *names_on(docket.gallery.glance)]
        self._turns_left = turns
        self._rounds_left = max(turns - _TURNS_TO_ANSWER, min(turns - 1, 1))
        self._calls_left, self._pictures_left = MOST_CALLS, MOST_PICTURES
        self._last = Answer("")

    def judge(self, charge: Charge, ballot: Ballot[Ruling], attempts: int) -> None:
        def request(complaint: str) -> Request:
            if not complaint:
                self._open(charge)
            elif self._turns_left <= 0:
                raise UnusableAnswerError(complaint)
            else:
                self._object(prompts.once_more(complaint, ballot.open))
            specs = self._tools.specs
            return Request(system=prompts.SCENE, messages=(), tools=specs, purpose="scene judge", take=self._vote)

        def read(answer: Answer) -> None:
            if answer.calls and answer.ending == "tools":
                raise UnusableAnswerError("it went on calling tools, and gave no verdicts")
            ballot.take(answer, self._sources)

        insist(self._converse, request, read, attempts)

    def _open(self, charge: Charge) -> None:
        docket, gallery = self._docket, self._docket.gallery
        sections = {
            "brief": docket.brief,
            "facts": describe_facts(docket.inspection),
            "findings": docket.findings,
            "files": f"{describe_deliveries(docket.inspection.outputs)}\n{gallery.file_names}",
        }
        evidence = "\n\n".join(prompts.section(tag, text) for tag, text in sections.items())
        allowance = f"You have up to {self._rounds_left} turns for tools. Most submissions need one or two."
        question = prompts.verdicts_question(charge, self._sources, with_tools=True)
        ending = allowance if self._rounds_left else prompts.NO_MORE_TOOLS
        self._messages = [Said([*shown(gallery.glance), evidence, f"{question}\n\n{ending}"], ends_prefix=True)]

    def _converse(self, request: Request) -> Answer:
        while True:
            answer = self._last = self._ask(replace(request, messages=tuple(self._messages)))
            self._turns_left -= not answer.is_replayed
            if answer.ending != "tools" or not answer.calls or not self._rounds_left or self._turns_left <= 0:
                return answer
            results = [self._use(call) for call in answer.calls]
            self._rounds_left = self._rounds_left - 1 if self._calls_left else 0
            self._messages += [answer, Said([] if self._rounds_left else [prompts.NO_MORE_TOOLS], results)]

    def _object(self, complaint: str) -> None:
        """An answer that is refused, cut off or empty would only spoil the history, so it is left out."""
        answer, last = self._last, self._messages[-1]
        if answer.ending in ("finished", "tools") and (answer.text.strip() or answer.calls):
            declined = [ToolResult(call.id, [prompts.NO_MORE_TOOLS], is_error=True) for call in answer.calls]
            self._messages += [answer, Said([complaint], declined)]
        elif isinstance(last, Said):
            self._messages[-1] = replace(last, parts=[*last.parts, complaint])

    def _use(self, call: ToolCall) -> ToolResult:
        if not self._calls_left:
            return ToolResult(call.id, [prompts.NO_MORE_TOOLS], is_error=True)
        self._calls_left -= 1
        if call.fault:
            return ToolResult(call.id, [f"Not run: {call.fault}"], is_error=True)
        if call.name == "look" and not self._pictures_left:
            return ToolResult(call.id, ["Not run: you have seen as many pictures as a judge may."], is_error=True)
        result = self._tools.result_of(call)
        if not result.is_error and call.name not in self._sources:
            self._sources.append(call.name)
        return replace(result, parts=self._within_allowance(result.parts))

    def _within_allowance(self, parts: Sequence[Part]) -> list[Part]:
        kept: list[Part] = []
        for part in parts:
            if isinstance(part, Picture) and not self._pictures_left:
                kept.append("A picture is left out: you have seen as many as a judge may.")
            else:
                self._pictures_left -= isinstance(part, Picture)
                kept.append(part)
        return kept
