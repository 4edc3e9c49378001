"""The episodes of scored runs, ours and upstream's, and whether each is fit to learn from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from ...agent.strategies.worlds.loop import world_tools
from ...benchmark_data.vwe import cases
from ...benchmark_data.vwe.maps import Map, checked_map
from ...benchmark_data.vwe.transcripts import Transcript, Turn
from ...common.errors import InputError
from ...common.reading import read_json
from ...judge.report.replay import AGENT, TRAJECTORY
from ...judge.vwe.official import VERIFIED
from ...llm.messages import ToolSpec
from ...llm.tagged import write_tagged
from ..run_folder import RunFolder
from .dialogue import IMAGE, Message, message


class UnfitError(Exception):
    """Its message is the reason, in words that several episodes can share."""


@dataclass(frozen=True)
class Sample:
    task_id: str
    folder: Path
    score: float | None
    """The least that it is known to have."""
    is_practice: bool = False
    home: Path | None = None
    """Where its pictures may be, if not in its folder."""

    @property
    def start(self) -> Map:
        path = self.folder / cases.INIT_MAP
        return checked_map(read_json(path), str(path)) if path.is_file() else {}

    def conversation(self) -> tuple[list[Message], list[Any]]:
        """With its tools. Its pictures are paths."""
        try:
            if (path := self.folder / AGENT / TRAJECTORY).is_file():
                stored = read_json(path)
                messages, tools = _from_ours(stored["steps"], path.parent), stored["agent"]["tool_definitions"]
            elif (path := self.folder / VERIFIED).is_file():
                messages = list(self._from_upstreams(Transcript.from_json(read_json(path, nan_as_null=True), "")))
                tools = [each.spec.as_function() for each in world_tools(is_construction=True).values()]
            else:
                raise UnfitError("it has no trajectory")
            specs = [_spec(each["function"]) for each in tools]
        except (InputError, LookupError, TypeError, ValueError, AttributeError):
            raise UnfitError("its trajectory is damaged") from None
        roles = [each["role"] for each in messages]
        if roles != ["system", "user", *["assistant", "tool"] * ((len(roles) - 3) // 2), "assistant"]:
            raise UnfitError("it does not go from calls to one last answer")
        return messages, [each.as_function() for each in specs]

    def _from_upstreams(self, transcript: Transcript) -> Iterator[Message]:
        yield message("system", transcript.system)
        role = "user"
        for each in transcript.messages:
            if isinstance(each, Turn):
                yield message("assistant", write_tagged(each.reasoning, each.text, each.calls))
                role = "tool" if each.calls else "user"
            elif each.text.count(IMAGE) != len(each.images):
                raise UnfitError("its pictures and their placeholders differ in number")
            else:
                text = f"{IMAGE} ".join(message(role, part)["content"] for part in each.text.split(IMAGE))
                yield {"role": role, "content": text, "images": list(map(self._picture, each.images))}
        if transcript.turns and transcript.turns[-1].calls:
            yield message("tool", "")

    def _picture(self, stated: str) -> Path:
        """Upstream states paths of the machine that sampled."""
        parts = PurePosixPath(stated.replace("\\", "/")).parts
        tails = [parts[-count:] for count in (3, 2, 1) if ".." not in parts[-count:] and len(parts) >= count]
        places = [home.joinpath(*tail) for home in filter(None, (self.folder, self.home)) for tail in tails]
        return next(filter(Path.is_file, places), Path(stated))


def samples_in(run: Path) -> list[Sample]:
    if not (run / "plan.json").is_file() and (logs := sorted(run.glob(f"*/{VERIFIED}"))):
        return [Sample(each.parent.name, each.parent, _upstreams_score(each)) for each in logs]
    folder = RunFolder(run)
    plan, samples = folder.stored_plan(), []
    for name in plan["task_ids"]:
        place, home = folder.task_folder(name), Path(str(plan.get("submissions")), name)
        if result := folder.stored_result(name):
            is_practice = result.mode == "practice" or result.self_judged
            samples.append(Sample(result.task_id, place, result.score_min, is_practice, home))
        else:
            samples.append(Sample(name, place, None))
    return samples


def _spec(function: Mapping[str, Any]) -> ToolSpec:
    name, description = (message("", function[key])["content"] for key in ("name", "description"))
    return ToolSpec(name, description, dict(function["parameters"]))


def _upstreams_score(path: Path) -> float | None:
    try:
        info = read_json(path, nan_as_null=True)["reward_info"]
        return 100.0 if info.get("hard_pass") else round(100 * float(info["total_reward"]), 2)
    except (InputError, LookupError, TypeError, ValueError, AttributeError):
        return None


def _from_ours(steps: list[Mapping[str, Any]], folder: Path) -> list[Message]:
    """All that follows a turn is one message. What the model was never sent, or sent only anew, is left out."""
    messages: list[Message] = []
    told: list[Any] = []
    role, before = "user", ""

    def tell() -> None:
        parts: list[Any] = [part for each in told for part in ([{"text": each}] if isinstance(each, str) else each)]
        pictures = [folder / "pictures" / Path(each["source"]["path"]).name for each in parts if "source" in each]
        if told:
            messages.append(message(role, "\n".join(each["text"] for each in parts if each.get("text")), pictures))
        told.clear()

    for step in steps:
        kind = step["extra"]["kind"]
        if kind == "instructions":
            messages.append(message("system", step["message"]))
        elif kind == "turn":
            tell()
            calls = [{"name": c["function_name"], "arguments": c["arguments"]} for c in step.get("tool_calls", ())]
            messages.append(
                message("assistant", write_tagged(step.get("reasoning_content", ""), step["message"], calls))
            )
            told += [each["content"] for each in step["observation"]["results"]] if calls else []
            role = "tool" if calls else "user"
        elif kind == "message" or (kind == "note" and before != "spoiled"):
            told.append(step["message"])
        before = kind
    tell()
    return messages
