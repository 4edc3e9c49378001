"""Each starter task's checks tell its own example from an empty scene and from the other examples."""

import pytest
from worldwright.benchmark_data.datasets import STARTER_FOLDER, load_tasks, verify_dataset
from worldwright.benchmark_data.submission import open_submission
from worldwright.bridge.requests import OpenFile, RenderFinal, RunCode, SaveCopy
from worldwright.judge.checks.loading import load_checks
from worldwright.judge.checks.running import run_check
from worldwright.judge.checks.selection import Selectable
from worldwright.judge.examiner import Examiner
from worldwright.judge.inspection import inspect_submission

TASKS = {task.task_id: task for task in load_tasks(None) if task.benchmark == "blenderworld"}
# The delivered file keeps its size and timing, and is made of nothing, as no check looks at its pixels.
BLANK = """
import bpy
scene = bpy.context.scene
bpy.data.batch_remove([obj for obj in scene.objects if obj.type in ("MESH", "CURVE", "LIGHT")])
scene.world, scene.use_nodes, scene.cycles.samples, scene.cycles.use_denoising = None, False, 1, False
"""


@pytest.fixture(scope="module")
def inspections(blender, tmp_path_factory):
    found = {}
    for name in (*TASKS, "nothing"):
        folder = tmp_path_factory.mktemp(name)
        blender.ask(OpenFile())
        if name in TASKS:
            blender.ask(RunCode((STARTER_FOLDER / name / "example.py").read_text(encoding="utf-8")))
        blender.ask(SaveCopy(str(folder / "final.blend")))
        if name in TASKS:
            blender.ask(RunCode(BLANK))
            blender.ask(RenderFinal(str(folder)))
        found[name] = inspect_submission(open_submission(folder), folder, Examiner(blender))
    return found


def verdicts(task_id, inspection):
    evidence = Selectable(inspection.facts, inspection.outputs)
    checks = load_checks(TASKS[task_id], None).criteria.values()
    return [[run_check(check, evidence).verdict for check in listed] for listed in checks if listed]


def test_there_are_six_sound_tasks_of_several_kinds():
    assert verify_dataset(None)["modalities"] == {"text": 5, "image": 1}
    assert {task.record["metadata"]["language"] for task in TASKS.values()} == {"en", "zh"}


@pytest.mark.parametrize("task_id", TASKS)
def test_the_example_passes_every_check_and_has_no_finding(inspections, task_id):
    own = verdicts(task_id, inspections[task_id])
    assert len(own) >= 6
    assert {verdict for criterion in own for verdict in criterion} == {"pass"}
    assert inspections[task_id].findings == []


@pytest.mark.parametrize("task_id", TASKS)
def test_any_other_scene_fails_most_of_its_checked_criteria(inspections, task_id):
    for other in inspections.keys() - {task_id}:
        found = verdicts(task_id, inspections[other])
        assert sum("fail" in criterion for criterion in found) > len(found) / 2, other
