"""A dataset of many small tasks, with a submission to each."""

import json
import re
import shutil

from worldwright import api

from .archives import write_files


def write_fleet(folder, blend, count):
    """Every other task asks for a height that the submission does not have."""
    for number in range(count):
        check = {"of": "subject", "expect": {"height": f"{150 + 100 * (number % 2)} mm ± 5%"}, "settles": True}
        rubric = {
            "rubrics": [{"id": "R1", "criterion": "Its height.", "checks": check}, {"id": "R2", "criterion": "Nice."}]
        }
        files = {
            "query.txt": f"Bottle {number}.",
            "rubric.json": json.dumps(rubric),
            "task.json": '{"modality": "text"}',
        }
        write_files(folder / "dataset" / f"t{number:04}", {name: text.encode() for name, text in files.items()})
        (folder / "submissions").mkdir(exist_ok=True)
        shutil.copyfile(blend, folder / "submissions" / f"t{number:04}.blend")
    return {"dataset": folder / "dataset", "submissions": folder / "submissions"}


def gist(results):
    return [
        [each["task_id"], each["status"], each["score_min"], each["criteria"], each["findings"], each["warnings"]]
        for each in results
    ]


def play_some(**options):
    """Two modelling episodes at once, of which one adds an object; then a third of a world's edit."""

    def count(episode, script=""):
        code = f"{script}\nprint(700 + len(bpy.data.objects))"
        return re.search(r"70\d", episode.step([{"name": "execute_blender_code", "arguments": {"code": code}}]).text)[0]

    with api.Environment(reward="rubric", **options) as environment:
        first, second, world = map(environment.reset, ("desk_lamp", "desk_lamp", "village_edit"))
        objects = [count(first, "bpy.ops.mesh.primitive_cube_add()"), count(second)]
        birch = {"modified_data": [{"name": "birch tree", "pos": [24.5, 23.5, 0]}]}
        views = world.step([{"name": "add", "arguments": birch}]).images
        return {"objects": objects, "views": len(views), "reward": world.step("Done.").reward}
