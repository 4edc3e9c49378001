"""Time the report of a made-up run: 1,000 copies of the demo's task. Run `make demo` first."""

import json
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from PIL import Image
from playwright.sync_api import Page, sync_playwright
from worldwright import api

DEMO = Path(__file__).resolve().parents[2] / "runs" / "demo"
TASKS, REPEATS, VIEW_SIDE = 1000, 5, 1024
AFTER_PAINT = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
ACTIONS = {
    "Sort by score": "document.querySelector('th:nth-child(3) button').click()",
    "Search": "{ const s = document.querySelector('input'); s.value = 'lamp 7'; s.dispatchEvent(new Event('input')); }",
    "Open a task": "document.querySelector('tbody a').click()",
}


def make_run(run: Path) -> None:
    source = DEMO / "tasks" / "desk_lamp"
    result, plan = (json.loads(path.read_bytes()) for path in (source / "result.json", DEMO / "plan.json"))
    view = run / "view.png"
    Image.open(source / result["views"][0]["path"]).resize((VIEW_SIDE, VIEW_SIDE)).save(view)
    plan["task_ids"] = [f"task_{number:04}" for number in range(TASKS)]
    (run / "plan.json").write_text(json.dumps(plan))
    for number, task_id in enumerate(plan["task_ids"]):
        folder = run / "tasks" / task_id
        for picture in (*result["views"], *result["images"]):
            (folder / picture["path"]).parent.mkdir(parents=True, exist_ok=True)
            (folder / picture["path"]).hardlink_to(view)
        shutil.copy(source / "query.txt", folder)
        (folder / "result.json").write_text(json.dumps(result | {"task_id": task_id, "score_min": number * 37 % 100}))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def time_page(page: Page, url: str) -> dict[str, float]:
    def until_painted(action: Callable[[], object]) -> float:
        return seconds(lambda: (action(), page.evaluate(AFTER_PAINT)))

    times = {"Open the page": until_painted(partial(page.goto, url))}
    times |= {name: until_painted(partial(page.evaluate, script)) for name, script in ACTIONS.items()}
    page.close()
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        run = Path(folder)
        make_run(run)
        for label in ("Write, making thumbnails", "Write again"):
            print(f"{label}: {seconds(partial(api.report, run)):.1f} s")
        report = run / "report.html"
        print(f"Size: {report.stat().st_size / 1e6:.1f} MB")
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        trials = [time_page(browser.new_page(), report.as_uri()) for _ in range(REPEATS)]
        for name in trials[0]:
            print(f"{name}: {median(trial[name] for trial in trials):.2f} s")


if __name__ == "__main__":
    main()
