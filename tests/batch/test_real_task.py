"""The real task bw_0103, with the checks in examples/, on submissions that each have one planted fault."""

import json
import zipfile
from pathlib import Path

import pytest
from worldwright import api
from worldwright.bridge.requests import OpenFile, RunCode, SaveCopy

CHECKS = Path(__file__).parents[2] / "examples" / "checks"
VARIANTS = ("good", "bezier_easing", "body_too_wide", "engine_eevee", "floating_pump", "no_label", "video_24fps")
# Each object and material takes the name of another, which is worse than having none.
SHUFFLE = """
import bpy
for blocks in (list(bpy.data.objects), list(bpy.data.materials), list(bpy.data.meshes)):
    names = [block.name for block in blocks]
    for block in blocks:
        block.name = "unnamed"
    for block, name in zip(blocks, names[3:] + names[:3]):
        block.name = name
"""


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_just_the_planted_fault_fails_whatever_the_objects_are_called(samples, blender, tmp_path, variant):
    def verdicts(submission):
        options = {"dataset": samples / "blenderworld" / "dataset", "checks": CHECKS, "task_ids": ["bw_0103"]}
        summary = api.evaluate(tmp_path / "run", submission=submission, render=False, resume=True, **options)
        return {criterion["id"]: criterion["verdict"] for criterion in summary["results"][0]["criteria"]}

    original, renamed = samples / "submissions" / variant / "bw_0103.zip", tmp_path / "renamed"
    found = verdicts(original)
    label = json.loads((samples / "submissions" / "labels.json").read_text())[variant]
    assert [key for key, verdict in found.items() if verdict == "fail"] == label["fails"]
    assert found["R04"] == "unjudged"
    assert found["R07"] == ("fail" if variant == "video_24fps" else "pass")

    with zipfile.ZipFile(original) as archive:
        archive.extractall(renamed)
    for request in (OpenFile(str(renamed / "final.blend")), RunCode(SHUFFLE), SaveCopy(str(renamed / "final.blend"))):
        blender.ask(request)
    assert verdicts(renamed) == found
