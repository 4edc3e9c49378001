"""Reading a run folder of the official evaluator."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from ...benchmark_data.names import fold
from ...common.errors import InputError
from ...common.reading import read_json
from ...common.schema import validate
from ...judge.blenderworld.judgement import JUDGEMENT
from .sources import Entry, StoredTask, by_key
from .task_folders import read_if_there, read_stored_task, submission_hashes
from .verdict_files import read_given

_SCENE_JUDGEMENT = "evaluation/agent_judge_multiview_eval/judgement.json"
_FolderName = Annotated[str, Field(pattern=r"^[^./\\:\x00][^/\\:\x00]*$")]


class _Result(BaseModel):
    task_id: _FolderName
    modality: str = ""
    ok: bool
    score: Annotated[float, Field(ge=0, le=100)]


class _Plan(BaseModel):
    task_ids: list[_FolderName] = []


class _Summary(BaseModel):
    results: list[_Result] = []


def read_official_run(path: Path) -> dict[str, Entry]:
    """The plan names the tasks still to come, and the summary stands in for a task's folder that was not kept."""
    plan = read_if_there(path / "plan.json")
    summary = validate(_Summary, read_if_there(path / "summary.json"), str(path / "summary.json"))
    results = {result.task_id: result for result in summary.results}
    for file in sorted(path.glob("tasks/*/result.json")):
        results[file.parent.name] = validate(_Result, read_json(file), str(file))
    task_ids = dict.fromkeys([*validate(_Plan, plan, str(path / "plan.json")).task_ids, *results])
    if not task_ids:
        raise InputError(f"{path}: its plan and summary name no task. Name the output folder of an evaluation.")
    return {fold(each): _entry(each, results.get(each), path / "tasks" / each, plan) for each in task_ids}


def _entry(task_id: str, result: _Result | None, folder: Path, plan: Any) -> Entry:
    task = read_stored_task(task_id, result.modality if result else "", folder)
    if result is None:
        return Entry(task, "pending")
    if not result.ok:
        return Entry(task, "failed", (0.0, 0.0))
    entry = Entry(task, "scored", (result.score, result.score), hashes=submission_hashes(task_id, folder, plan))
    return _with_verdicts(entry, task, folder) if (folder / JUDGEMENT).is_file() else entry


def _with_verdicts(entry: Entry, task: StoredTask, folder: Path) -> Entry:
    merged = read_given(folder / JUDGEMENT, task)
    verdicts = by_key(merged.verdicts.values())
    if (folder / _SCENE_JUDGEMENT).is_file():  # the merged file has a placeholder for the scene judge's reasons
        reasoned = by_key(read_given(folder / _SCENE_JUDGEMENT, task).verdicts.values())
        verdicts |= {
            key: said for key, said in reasoned.items() if key in verdicts and said.verdict == verdicts[key].verdict
        }
    return replace(entry, verdicts=verdicts, ratings=merged.ratings)
