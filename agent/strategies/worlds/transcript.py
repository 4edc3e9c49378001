"""A record as upstream's trajectory, in which all that follows a turn is one observation."""

from pathlib import Path

from ....benchmark_data.vwe.results import INITIAL_IMAGES
from ....benchmark_data.vwe.transcripts import Observation, Transcript, Turn
from ...record import Record


def transcript_of(record: Record, system: str, folder: Path) -> Transcript:
    """Its pictures' paths start from `folder`, the result's."""
    messages: list[Observation | Turn] = []
    told: list[str] = []
    turns = 0

    def observe() -> None:
        pictures = sorted(folder.glob(f"turn_{turns}/image/*" if turns else f"{INITIAL_IMAGES}/*"))
        text = "\n".join(told).replace("<image>", "<image >") + "<image>" * len(pictures)
        messages.append(Observation(text, [each.relative_to(folder).as_posix() for each in pictures]))
        told.clear()

    last = 0
    for step in record.of_kind("message", "turn", "spoiled", "note"):
        last += step.kind in ("turn", "spoiled")
        if step.kind == "turn":
            observe()
            calls = [{"name": each.name, "arguments": each.arguments} for each in step.actions]
            said = ("\n".join(filter(None, (step.reasoning, step.text))), "") if calls else (step.reasoning, step.text)
            messages.append(Turn(*said, calls))
            told += [each.result or "" for each in step.actions]
            turns = last
        elif step.kind != "spoiled":
            told.append(step.text)
    if told:
        observe()
    return Transcript(system, messages)
