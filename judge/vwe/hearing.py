"""Putting a world before a model, for H1, H2, H3 and H5."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from ...benchmark_data.task import Task
from ...benchmark_data.vwe.cases import route_of
from ...benchmark_data.vwe.maps import HEADER, Map, entries_of, type_id_of
from ...benchmark_data.vwe.transcripts import Transcript
from ...common.pictures import read_picture
from ...llm import messages
from ...llm.errors import AccessError, ModelError, UnusableAnswerError
from ...llm.insisting import insist
from ...llm.pictures import Picture
from ...llm.recording import Tally
from ...llm.structured import read_json_answer
from ..models.jury import Jury
from ..models.prompts import section
from ..models.together import together
from ..result import ModelRecord
from ..verdicts import Opinion, Ruling
from . import answers, prompts
from .answers import Said
from .boxes import height_advice

_LONGEST_TURN, _LONGEST_CALL, _HITS = 1500, 600, 5
_MOST_LINES = 1500


@dataclass(frozen=True)
class _Question:
    criteria: Sequence[str]
    purpose: str
    text: str
    read: Callable[[Mapping[str, Any]], dict[str, Said]]


@dataclass
class Hearing:
    task: Task
    initial: Map
    final: Map
    palette: Sequence[str]
    transcript: Transcript
    pictures: Mapping[str, Path]
    """By caption, those of the start first."""
    opinions: dict[str, Opinion] = field(default_factory=dict)
    fields: dict[str, Any] = field(default_factory=dict)
    """For upstream's `reward_info`."""
    exchanges: list[dict[str, Any]] = field(default_factory=list)
    """For its `reward_instruction`."""
    failures: list[str] = field(default_factory=list)
    """A provider's."""

    def hold(self, jury: Jury, folder: Path, wanted: Sequence[str]) -> ModelRecord:
        choice, tally = jury.choice, Tally(jury.choice.usage_log)
        model = choice.vision or choice.scene
        ask = jury.recorder(model, folder, tally, jury.cancellation)
        questions, shown = [each for each in self._questions() if set(each.criteria) & set(wanted)], self._shown

        def vote(question: _Question, number: int) -> tuple[dict[str, Said], str]:
            """What it says and its text; or nothing, and why."""

            def request(complaint: str) -> messages.Request:
                again = [f"Your last answer could not be used: {complaint}. Answer again."] * bool(complaint)
                said = [messages.Said([*shown, question.text, *again])]
                return messages.Request(
                    system=prompts.SYSTEM, messages=said, purpose=question.purpose, take=f"vote {number}"
                )

            try:
                return insist(
                    ask, request, lambda given: (question.read(read_json_answer(given)), given.text), choice.attempts
                )
            except UnusableAnswerError as error:
                return {}, f"The judge gave no usable answer: {error}."
            except ModelError as error:
                self.failures.append(str(error))
                jury.refusals.extend([error] if isinstance(error, AccessError) else [])
                return {}, str(error)

        cast = together([partial(vote, each, n + 1) for each in questions for n in range(choice.votes)])
        for index, question in enumerate(questions):
            self._count(question, cast[index * choice.votes : (index + 1) * choice.votes], model.name)
        return ModelRecord(model.name, None, choice.votes, tally.usage, tally.spent, dict(sorted(tally.calls.items())))

    def _count(self, question: _Question, cast: Sequence[tuple[dict[str, Said], str]], judge: str) -> None:
        for key in question.criteria:
            votes: list[Ruling] = [("pass" if said[key].passed else "fail") if said else "unjudged" for said, _ in cast]
            listed = votes if len(votes) > 1 else []
            won = next(
                (n for n, vote in enumerate(votes) if vote != "unjudged" and 2 * votes.count(vote) > len(votes)), None
            )
            if won is None:
                cause = next((text for said, text in cast if not said), "The votes have no majority.")
                self.opinions[key] = Opinion("vision", judge, "unjudged", cause, [], listed)
            else:
                self.opinions[key] = Opinion("vision", judge, votes[won], cast[won][0][key].evidence[:1500], [], listed)
                self.fields |= cast[won][0][key].fields
        images = [str(path.absolute()) for path in self.pictures.values()]
        for text in [text for said, text in cast if said][:1]:
            asked = {"role": "user", "content": "<image>" * len(images) + question.text, "images": images}
            answered = {"role": "assistant", "content": text, "function_calls": None}
            self.exchanges.append({"system_instruction": prompts.SYSTEM, "conversations": [asked, answered]})

    @cached_property
    def _shown(self) -> list[messages.Part]:
        return [
            part for caption, path in self.pictures.items() for part in (f"{caption}:", Picture.of(read_picture(path)))
        ]

    def _questions(self) -> Iterator[_Question]:
        query, route = self.task.rubric, route_of(self.task.rubric)
        request = _sections(theme=str(query.get("theme", "")), request=str(query.get("query") or self.task.brief))
        header = self.initial.get(HEADER)
        terrain = query.get("terrain_hint") or (header.get("ground") if isinstance(header, dict) else None)
        start = (
            {} if route == "generate" else {"starting_map": _lines(self.initial), "palette": ", ".join(self.palette)}
        )
        world = request + _sections(terrain=str(terrain or "Unknown."), **start, final_map=_lines(self.final))
        advice = _sections(height_advice="\n".join(list(height_advice(self.initial, self.final))[:_MOST_LINES]))
        yield _Question(("H1", "H2"), "heights and ecology", world + advice + prompts.SCENE[route], answers.read_scene)
        work = _sections(turns=self._turns(), final_answer=self.transcript.final_answer)
        read = partial(answers.read_intent, is_construction=route == "generate")
        yield _Question(("H3",), "intent", world + work + prompts.INTENT[route], read)
        if route == "generate":
            used = _sections(retrievals=self._retrievals(), final_answer=self.transcript.final_answer)
            yield _Question(("H5",), "retrieval", request + used + prompts.RETRIEVAL, answers.read_retrieval)

    def _turns(self) -> str:
        lines = []
        for number, turn in enumerate(self.transcript.turns, 1):
            text = f"{turn.reasoning}\n{turn.text}".strip()
            lines.append(f"Turn {number}: {text if len(text) <= _LONGEST_TURN else f'{text[:1000]} […] {text[-500:]}'}")
            lines += [f"  {each.get('name')}: {_json(each.get('arguments'))[:_LONGEST_CALL]}" for each in turn.calls]
        return "\n".join(lines) or "None are on record: the world was edited by hand."

    def _retrievals(self) -> str:
        used, lines = {type_id_of(each) for each in entries_of(self.final)} - {""}, []
        for entity, hits in self.transcript.retrievals:
            lines.append(f"{entity}:")
            lines += [f"  {name} ({key}), score {score}{', USED' * (key in used)}" for key, name, score in hits[:_HITS]]
        offered = {key for _, hits in self.transcript.retrievals for key, _, _ in hits}
        return "\n".join([*lines, f"Used ids that no retrieval gave: {', '.join(sorted(used - offered)) or 'none'}."])


def _sections(**texts: str) -> str:
    return "".join(f"{section(tag, text)}\n\n" for tag, text in texts.items())


def _lines(world: Map) -> str:
    entries, keys = entries_of(world), ("name", "pos", "Extend", "rotate", "num")
    lines = [_json({key: each[key] for key in keys if key in each}) for each in entries[:_MOST_LINES]]
    return "\n".join([*lines, *[f"And {len(entries) - _MOST_LINES} more."] * (len(entries) > _MOST_LINES)])


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
