"""Data for trainers, in upstream's two kinds of parquet."""

import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image

from ...benchmark_data.datasets import benchmark_named
from ...benchmark_data.task import Task
from ...common.errors import InputError
from ...common.files import staged, write_json
from ...common.pictures import read_picture
from ...common.progress import OnProgress, Progress
from ...common.tables import arrow, read_rows, without_padding, write_rows
from ...mcp_server.worlds.wording import SEEN
from .dialogue import IMAGE, Message, as_jpeg
from .environment import Environment
from .samples import Sample, UnfitError, samples_in
from .seeds import held_out, seeds_of

FORMAT_VERSION = 1
AGENT_LOOP = "worldwright"
_SCRATCH = re.compile(r"\S*[/\\]worldwright-\w+[/\\]work[/\\]")
_Row = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True)
class Split:
    output: Path
    share: float
    seed: int
    on_progress: OnProgress

    def __post_init__(self) -> None:
        if self.output.exists() and not (self.output.is_dir() and not any(self.output.iterdir())):
            raise InputError(f"{self.output}: already exists. Name a new folder.")
        if not 0 <= self.share < 1:
            raise InputError(f"--val-share is {self.share}. Choose from 0 to below 1, such as 0.05.")
        arrow()

    def write(self, items: Sequence[tuple[str, T]], row_of: Callable[[T], _Row], columns: Any, told: _Row) -> _Row:
        """Each item comes with its world."""
        apart = held_out(Counter(world for world, _ in items), self.share, self.seed)
        sides = {"train": [each for world, each in items if world not in apart]}
        sides["val"] = [each for world, each in items if world in apart]
        schema = arrow().schema(columns, {"worldwright_format_version": str(FORMAT_VERSION)})

        def made(name: str) -> Iterator[_Row]:
            for done, each in enumerate(sides[name]):
                self.on_progress(Progress(f"Writing {name}.parquet", done, len(sides[name])))
                yield row_of(each)

        report: _Row = {"format_version": FORMAT_VERSION, **{name: len(some) for name, some in sides.items()}}
        report |= {"worlds": len({world for world, _ in items}), "val_worlds": sorted(apart), **told}
        with staged(self.output.resolve()) as draft:
            for name in (name for name, some in sides.items() if some):  # `datasets` cannot load an empty one
                write_rows(draft / f"{name}.parquet", made(name), schema)
            write_json(draft / "export.json", report)
        return {"output": str(self.output.resolve()), **report}


def export_sft(runs: Sequence[Path], split: Split, min_score: float, *, images: bool, include_practice: bool) -> _Row:
    kept, starts, tools, left_out = list[tuple[str, Sample]](), dict[str, Any](), dict[str, Any](), Counter[str]()
    for sample in [each for run in runs for each in samples_in(run)]:
        try:
            offered = _vet(sample, min_score, images=images, include_practice=include_practice)
            start = sample.start
        except (UnfitError, InputError) as reason:
            left_out[str(reason)] += 1
        else:
            name = sample.task_id
            while starts.setdefault(name, start) != start:  # two datasets may use one id
                name += "'"
            kept.append((name, sample))
            tools[json.dumps(offered)] = offered
    if not kept:
        reasons = "; ".join(f"{count:,} as {reason}" for reason, count in left_out.most_common())
        raise InputError(f"No episode is left to export: {reasons}. Sample more, or lower --min-score.")
    tools_type, stored = _tools_column(list(tools.values()))

    def row_of(sample: Sample) -> _Row:
        messages, offered = sample.conversation()
        return _columns("messages", messages, images=images) | {"tools": stored(offered)}

    worlds, columns = seeds_of(starts), [*_usual_columns("messages", images=images), ("tools", tools_type)]
    items = [(worlds[name], each) for name, each in kept]
    return split.write(items, row_of, columns, {"left_out": dict(left_out.most_common())})


def export_rl(tasks: Sequence[Task], environment: Environment, split: Split, *, images: bool) -> _Row:
    pyarrow, benchmark = arrow(), benchmark_named(tasks[0].benchmark)
    numbers, text = {task.task_id: number for number, task in enumerate(tasks)}, pyarrow.string()

    def row_of(task: Task) -> _Row:
        source, extra_info = benchmark.training_row(task)
        opening, named = environment.opening(task.task_id), {"task_id": task.task_id}
        opening = [each | {"content": _SCRATCH.sub("", each["content"])} for each in opening]
        return _columns("prompt", opening, images=images) | {
            "data_source": source,
            "agent_name": AGENT_LOOP,
            "reward_model": {"style": "rule", "ground_truth": ""},
            "extra_info": {"index": numbers[task.task_id], "tools_kwargs": {"task": named}, **named, **extra_info},
        }

    extra = [("index", pyarrow.int64()), *((name, text) for name in ("task_id", *benchmark.training_row(tasks[0])[1]))]
    extra.append(("tools_kwargs", pyarrow.struct({"task": pyarrow.struct({"task_id": text})})))
    columns = [*_usual_columns("prompt", images=images), ("data_source", text), ("agent_name", text)]
    columns += [("reward_model", pyarrow.struct({"style": text, "ground_truth": text}))]
    worlds = seeds_of({task.task_id: benchmark.starting_map(task) for task in tasks})
    items = [(worlds[task.task_id], task) for task in tasks]
    return split.write(items, row_of, [*columns, ("extra_info", pyarrow.struct(extra))], {"left_out": {}})


def read_sft(path: Path) -> Iterator[_Row]:
    for number, row in enumerate(read_rows(path, ["messages"], ["images", "tools"])):
        try:
            tools = without_padding(_parsed(row.get("tools")) or [])
            for function in (each["function"] for each in tools):
                function["parameters"] = _parsed(function.get("parameters", {}))
            contents = (each["bytes"] if isinstance(each, dict) else each for each in row.get("images") or ())
            images = [Image.open(io.BytesIO(each)) for each in contents]
            yield {"messages": without_padding(_parsed(row["messages"])), "images": images, "tools": tools}
        except (ValueError, LookupError, TypeError, OSError, Image.DecompressionBombError):
            raise InputError(f"{path}, row {number}: is no conversation with tools. Name an SFT parquet.") from None


def _vet(sample: Sample, min_score: float, *, images: bool, include_practice: bool) -> list[Any]:
    if sample.is_practice and not include_practice:
        raise UnfitError("it is practice, or self-judged")
    if sample.score is None:
        raise UnfitError("it has no score")
    if sample.score < min_score:
        raise UnfitError(f"it is not known to score {min_score:g}")
    messages, tools = sample.conversation()
    try:
        for path in (path for each in messages for path in each["images"] if images):
            read_picture(path)
    except (OSError, ValueError, Image.DecompressionBombError):
        raise UnfitError("a picture of it is missing or damaged") from None
    return tools


def _columns(name: str, messages: Sequence[Message], *, images: bool) -> _Row:
    def words(content: str) -> str:
        return content if images else content.replace(f"{IMAGE} ", "").replace(f"\n{SEEN}", "")

    pictures = (each for said in messages for each in said["images"] if images)
    return {
        name: [{"role": each["role"], "content": words(each["content"])} for each in messages],
        "images": [{"bytes": as_jpeg(read_picture(each) if isinstance(each, Path) else each)} for each in pictures],
    }


def _usual_columns(name: str, *, images: bool) -> list[tuple[str, Any]]:
    """verl wants a processor wherever there is a column of images, however empty."""
    pyarrow = arrow()
    said = pyarrow.struct({"role": pyarrow.string(), "content": pyarrow.string()})
    pictures = ("images", pyarrow.list_(pyarrow.struct({"bytes": pyarrow.binary()})))
    return [(name, pyarrow.list_(said)), *[pictures] * images]


def _tools_column(offered: list[list[Any]]) -> tuple[Any, Callable[[list[Any]], list[Any]]]:
    """Nested, as upstream's. Where parquet has no one type for all the parameters, they are JSON text."""
    pyarrow = arrow()

    def as_text(tools: list[Any]) -> list[Any]:
        functions = (each["function"] for each in tools)
        return [{"type": "function", "function": f | {"parameters": json.dumps(f["parameters"])}} for f in functions]

    try:
        nested = pyarrow.array(offered)
        if "struct<>" not in str(nested.type) and without_padding(nested.to_pylist()) == offered:
            return nested.type, list
    except (pyarrow.ArrowException, OverflowError, UnicodeError):
        pass
    return pyarrow.array(list(map(as_text, offered))).type, as_text


def _parsed(value: Any) -> Any:
    return json.loads(value) if isinstance(value, str) else value
