"""Keeping every answer beside its full request, so that the same request is never paid for twice."""

import json
import logging
import re
import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..common.cancelling import Cancellation
from ..common.errors import InputError, explain
from ..common.files import fingerprint, write_text
from .choice import ModelChoice
from .messages import Answer, Request, Usage
from .model import Model
from .storing import Album, answer_from, message_to_json, parts_of

FORMAT_VERSION = 1


@dataclass
class Tally:
    """Safe to use from any thread."""

    log: Path | None = None
    """A JSON Lines file that gains a line for each call that is paid for."""
    usage: Usage = field(default_factory=Usage)
    spent: Usage = field(default_factory=Usage)
    calls: Counter[str] = field(default_factory=Counter)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def count(self, model: ModelChoice, request: Request, answer: Answer) -> None:
        with self._lock:
            self.usage += answer.usage
            self.calls[request.purpose] += 1
            if answer.is_replayed:
                return
            self.spent += answer.usage
            if self.log:
                _append(self.log, {"model": model.name, "purpose": request.purpose} | vars(answer.usage))


def _append(log: Path, entry: dict[str, Any]) -> None:
    """The answer has been paid for, so a log that cannot be written must not cost it."""
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            print(json.dumps(entry), file=file)
    except OSError as error:
        logging.getLogger(__name__).warning("The usage log was not written. %s", explain(error))


@dataclass(frozen=True)
class Recorder:
    """Asks a model only what neither `folder` nor an `earlier` one holds the answer to."""

    model: Model
    folder: Path
    earlier: Sequence[Path]
    tally: Tally
    cancellation: Cancellation

    def __call__(self, request: Request) -> Answer:
        self.cancellation.check()
        choice, asked = self.model.choice, _request_to_json(request)
        key = fingerprint(choice.name, asked)
        path, *elsewhere = (
            records_of(choice, folder) / f"{_slug(request.purpose)}-{key[:20]}.json"
            for folder in (self.folder, *self.earlier)
        )
        if (answer := _replay(path, key)) is None:
            replayed = next(filter(None, (_replay(other, key) for other in elsewhere)), None)
            answer = replayed or self.model.ask(request, self.cancellation)
            for message in request.messages:
                Album(self.folder / "pictures").keep(parts_of(message))
            record = {
                "format_version": FORMAT_VERSION,
                "key": key,
                "model": choice.name,
                "stored_at": datetime.now(UTC).isoformat(timespec="seconds"),
                "request": asked,
                "answer": message_to_json(answer),
            }
            write_text(path, json.dumps(record, indent=1, ensure_ascii=False))
        self.tally.count(choice, request, answer)
        return answer


def records_of(model: ModelChoice, folder: Path) -> Path:
    return folder / _slug(model.name)


def _slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower())[:48].strip("-")


def _request_to_json(request: Request) -> dict[str, Any]:
    messages, tools = [message_to_json(each) for each in request.messages], [vars(tool) for tool in request.tools]
    return vars(request) | {"messages": messages, "tools": tools}


def _replay(path: Path, key: str) -> Answer | None:
    """A damaged record is as good as none."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["format_version"] > FORMAT_VERSION:
            raise InputError(f"{path}: written by a newer Worldwright (format {stored['format_version']}). Upgrade.")
        return replace(answer_from(stored["answer"]), is_replayed=True) if stored["key"] == key else None
    except (OSError, ValueError, KeyError, TypeError):
        return None
