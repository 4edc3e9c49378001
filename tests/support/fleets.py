"""A dataset of many small tasks, with a submission to each."""

import json
import shutil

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
