"""What a client has called in an attempt, kept as upstream's trajectory, since the judge reads that too."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...benchmark_data.vwe import cases, transcripts
from ...benchmark_data.vwe.results import write_transcript
from ...benchmark_data.vwe.transcripts import Observation, Transcript, Turn
from ...common.reading import read_json
from ..attempt import Attempt
from ..call import Call
from ..reply import Reply


def result_folder(attempt: Attempt) -> Path:
    """Its turns, pictures and trajectory so far."""
    return attempt.folder.path / "world"


def noted(call: Call, tool: str, arguments: Mapping[str, Any], text: str) -> Reply:
    attempt = call.attempt or call.workshop.attempt
    if attempt and attempt.task.benchmark == cases.NAME and not call.is_by_hand:
        with call.workshop.filing:
            path = result_folder(attempt) / transcripts.FILE
            earlier = (
                Transcript.from_json(read_json(path), str(path)).messages
                if path.is_file()
                else [Observation(attempt.task.brief)]
            )
            turn = Turn("", "", [{"name": tool, "arguments": dict(arguments)}])
            write_transcript(path.parent, attempt.task, Transcript("", [*earlier, turn, Observation(text)]))
    return Reply(text)
