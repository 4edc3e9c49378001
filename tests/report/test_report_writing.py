"""Writing the report: the command, the previews and the points at stake. No browser."""

import json
import tomllib
from pathlib import Path

import pytest
from PIL import Image
from support.cli import worldwright, worldwright_json
from worldwright import api
from worldwright.batch.run_folder import RunFolder
from worldwright.cli.results import print_findings
from worldwright.judge.report.previews import Previews
from worldwright.judge.report.stakes import stakes_of

ROOT = Path(__file__).resolve().parents[2]


def test_the_command_gives_the_path_of_a_page_that_names_no_path(run, tmp_path):
    run.add("a", views=[run.picture("a", "front.png")])
    report = run.path / "report.html"
    assert worldwright_json("report", run.path) == {"report": str(report)}
    assert str(tmp_path) not in report.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (None, "holds no plan.json"),
        ([], "not a plan of Worldwright"),
        ({"format_version": 1, "task_ids": [".."]}, "not a plan of Worldwright"),
        ({"format_version": 99}, "newer Worldwright"),
    ],
)
def test_what_is_no_run_is_refused(tmp_path, plan, cause):
    if plan is not None:
        (tmp_path / "plan.json").write_text(json.dumps(plan))
    with pytest.raises(api.WorldwrightError, match=cause):
        api.report(tmp_path)
    assert not (tmp_path / "report.html").exists()


def test_a_report_that_cannot_be_written_costs_no_result(tmp_path):
    output, report = tmp_path / "run", tmp_path / "run" / "report.html"
    evaluate = ("evaluate", "--submissions", tmp_path, "--task-id", "desk_lamp", "--output", output, "--resume")
    worldwright(*evaluate, status=2)
    assert "lighting studio" in report.read_text(encoding="utf-8"), "a missing submission still has its brief"
    report.unlink()
    report.mkdir()
    done = worldwright(*evaluate, status=2)
    assert "No report was written" in done.stderr
    assert "Score: 0.0" in done.stdout
    assert "Report:" not in done.stdout
    assert json.loads((output / "summary.json").read_text())["complete"]


def test_a_thumbnail_is_redone_only_when_its_source_changes(run):
    folder = run.add("a", views=[run.picture("a", "front.png")])

    def thumbnail():
        run.report()
        [path] = folder.rglob("*.jpg")
        return path, path.stat().st_mtime_ns

    assert thumbnail() == thumbnail()
    run.picture("a", "front.png", "blue")
    with Image.open(thumbnail()[0]) as picture:
        assert picture.size == (256, 192)
        assert picture.getpixel((9, 9)) == pytest.approx((0, 0, 255), abs=3)


@pytest.mark.parametrize(("mode", "colour", "greys"), [("RGBA", (0, 0, 0, 0), (150, 180)), ("I;16", 32768, (128, 128))])
def test_previews_show_transparency_as_a_checkerboard_and_keep_deep_greys(tmp_path, mode, colour, greys):
    Image.new(mode, (64, 64), colour).save(tmp_path / "view.png")
    with Image.open(Previews(tmp_path / "previews").of(tmp_path / "view.png", 64)) as preview:
        assert [preview.getpixel((x, 5))[0] for x in (5, 17)] == pytest.approx(greys, abs=5)


def test_a_broken_picture_has_no_preview(tmp_path):
    (tmp_path / "view.png").write_bytes(b"\x89PNG\r\n\x1a\n cut short")
    assert Previews(tmp_path / "previews").of(tmp_path / "view.png", 64) is None


@pytest.mark.parametrize("rating", [None, 7])
def test_a_criterion_is_worth_what_passing_it_adds(run, rating):
    run.add("open", ("pass", "unjudged", "unjudged"), rating)
    run.add("passed", ("pass", "unjudged", "pass"), rating)
    before, after = map(RunFolder(run.path).stored_result, run.task_ids)
    stakes = stakes_of(before, dimension_weight=0.5)
    assert stakes.criteria["R3"] == pytest.approx(after.score_min - before.score_min)
    points = [*stakes.criteria.values(), *stakes.dimensions.values()]
    assert sum(points) == pytest.approx(before.score_max - before.score_min)


def test_points_are_not_guessed_where_the_plan_gives_no_split(run):
    run.add("a")
    assert stakes_of(RunFolder(run.path).stored_result("a"), dimension_weight=None).criteria == {"R3": None}


def test_findings_are_printed_with_their_mend(capsys):
    print_findings([{"check": "floating_part", "severity": "warning", "message": "[b]Lid hangs.", "mend": "Lower it."}])
    printed = capsys.readouterr().out
    assert all(text in printed for text in ("floating_part", "warning", "[b]Lid hangs.", "Lower it."))


def test_the_wheel_lists_every_file_of_the_page():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-data"]
    package = ROOT / "judge" / "report"
    shipped = {path for pattern in listed["worldwright.judge.report"] for path in package.glob(pattern)}
    assert shipped == set((package / "web").rglob("*"))
