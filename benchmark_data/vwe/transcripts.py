"""`sft_trajectory.json`. Both of upstream's dialects are read, and the one that its own readers take is written."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from ...common.errors import InputError

FILE = "sft_trajectory.json"
RETRIEVAL_MARK = "资产检索结果"
_THOUGHT = re.compile(r"\A\s*<think>(.*?)</think>", re.DOTALL)
_WRAPPER = re.compile(r"\A\s*<tool_response>\s*|\s*</tool_response>\s*\Z")
_RETRIEVAL = re.compile(r"\[retrieve_assets\((.*?)\)\][^\n]*((?:\n[ \t]+(?:type_id|description)=[^\n]*)*)")
_HIT = re.compile(r"type_id=(\S+) name=(.*?) score=(\S+)")


@dataclass(frozen=True)
class Observation:
    text: str
    """With an `<image>` for each picture."""
    images: Sequence[str] = ()


@dataclass(frozen=True)
class Turn:
    reasoning: str
    text: str
    calls: Sequence[Mapping[str, Any]] = ()
    """Each has a `name` and its `arguments`."""


@dataclass(frozen=True)
class Transcript:
    system: str = ""
    messages: Sequence[Observation | Turn] = field(default_factory=list)

    @classmethod
    def from_json(cls, stored: Any, source: str) -> Self:
        listed = stored.get("conversations") if isinstance(stored, dict) else None
        if not (isinstance(listed, list) and all(isinstance(each, dict) for each in listed)):
            raise InputError(f'{source}: should hold a list of messages as "conversations". Correct or remove it.')
        return cls(str(stored.get("system_instruction") or ""), list(map(_message, listed)))

    def to_json(self, task_setting: str) -> dict[str, Any]:
        conversations: list[dict[str, Any]] = []
        for message in self.messages:
            number = sum(each["role"] == "assistant" for each in conversations) + 1
            if isinstance(message, Observation):
                text = f"<tool_response>\n{message.text}\n</tool_response>" if conversations else message.text
                conversations.append(
                    {"role": "user", "content": text, "images": list(message.images), "turn_n": number}
                )
            else:
                text = f"<think>{message.reasoning}</think>{message.text}"
                calls = list(message.calls) or None
                conversations.append({"role": "assistant", "content": text, "function_calls": calls, "turn_n": number})
        return {"system_instruction": self.system, "task_setting": task_setting, "conversations": conversations}

    @property
    def turns(self) -> list[Turn]:
        return [each for each in self.messages if isinstance(each, Turn)]

    @property
    def final_answer(self) -> str:
        return "".join(turn.text for turn in self.turns[-1:] if not turn.calls)

    @property
    def retrievals(self) -> list[tuple[str, list[tuple[str, str, str]]]]:
        """What was asked for, with the id, name and score of each hit."""
        texts = (each.text for each in self.messages if isinstance(each, Observation) and RETRIEVAL_MARK in each.text)
        return [(entity, _HIT.findall(hits)) for text in texts for entity, hits in _RETRIEVAL.findall(text)]


def _message(stored: Mapping[str, Any]) -> Observation | Turn:
    content = str(stored.get("content") or "")
    if stored.get("role") != "assistant":
        images = stored.get("images")
        return Observation(_WRAPPER.sub("", content), list(map(str, images)) if isinstance(images, list) else [])
    calls = stored.get("function_calls")
    calls = [each for each in calls if isinstance(each, dict)] if isinstance(calls, list) else []
    if thought := _THOUGHT.match(content):
        return Turn(thought[1].strip(), content[thought.end() :].strip(), calls)
    if calls or stored.get("final_content"):
        return Turn(content, str(stored.get("final_content") or ""), calls)
    return Turn("", content)
