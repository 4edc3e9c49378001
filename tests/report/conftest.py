import json
import shutil

import pytest
from PIL import Image
from worldwright import api
from worldwright.judge.blenderworld.scoring import DIMENSIONS, compute_score
from worldwright.judge.result import JudgedCriterion, Picture, Result
from worldwright.judge.verdicts import Rating


class StoredRun:
    """A run folder that is filled without Blender."""

    def __init__(self, path):
        self.path, self.task_ids = path, []

    def plan(self, task_id):
        self.task_ids.append(task_id)
        plan = {"format_version": 1, "task_ids": self.task_ids, "protocol": {"dimension_weight": 0.5}}
        self.path.mkdir(exist_ok=True)
        (self.path / "plan.json").write_text(json.dumps(plan))

    def add(self, task_id, verdicts=("pass", "fail", "unjudged"), rating=None, brief="A bottle.", **fields):
        """Criteria weigh 1, 2, 3 and so on. Returns the task's folder."""
        self.plan(task_id)
        criteria = [
            JudgedCriterion(f"R{weight}", verdict, None if verdict == "unjudged" else "checks", "", "A demand.", weight)
            for weight, verdict in enumerate(verdicts, 1)
        ]
        score = compute_score(list(enumerate(verdicts, 1)), dict.fromkeys(DIMENSIONS, rating))
        usual = {
            "status": "partial" if score.score is None else "scored",
            "criteria": criteria,
            "dimensions": [Rating(name, rating) for name in DIMENSIONS],
            "modality": "text",
        }
        result = Result(task_id=task_id, benchmark="blenderworld", **usual | vars(score) | fields)
        folder = self.path / "tasks" / task_id
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "query.txt").write_text(brief, encoding="utf-8")
        (folder / "result.json").write_text(json.dumps(result.to_json()))
        return folder

    def picture(self, task_id, name, colour="red"):
        path = self.path / "tasks" / task_id / name
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGBA", (400, 300), colour).save(path)
        return Picture(name, name)

    def report(self):
        api.report(self.path)
        return self.path / "report.html"


@pytest.fixture
def run(tmp_path):
    return StoredRun(tmp_path / "my run #1")


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Open a report. The test fails if the page logs an error, or asks for anything outside its folder."""
    context, problems = browser.new_context(offline=True), []
    context.set_default_timeout(15_000)

    def open_report(report, fragment=""):
        page, inside = context.new_page(), (f"{report.parent.as_uri()}/", "data:")
        page.on("pageerror", problems.append)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("request", lambda request: request.url.startswith(inside) or problems.append(request.url))
        page.goto(report.as_uri() + fragment)
        return page

    yield open_report
    context.close()
    assert problems == []
