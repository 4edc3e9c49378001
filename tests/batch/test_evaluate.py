"""`evaluate`, through the real command and real Blenders."""

import csv
import json
import shutil
import signal
import subprocess
import zipfile
from types import SimpleNamespace

import pytest
from filelock import FileLock
from PIL import Image
from support.cli import COMMAND, worldwright, worldwright_json
from support.processes import faulty_blender, wait_until
from support.scenes import BOTTLE, video
from worldwright.judge.blenderworld.scoring import DIMENSIONS

TINY = ("--resolution", 32, "--samples", 1)
RUBRIC = [
    {"id": "R01", "criterion": "It is 150 mm tall.", "importance_weight": 3},
    {"id": "R02", "criterion": "The video is 30 fps.", "importance_weight": 2},
    {"id": "R03", "criterion": "It is handsome.", "importance_weight": 1, "evidence_type": "render"},
]
RUBRIC[0]["checks"] = [{"of": "subject", "expect": {"height": "150 mm ± 10%"}, "settles": True}]
RUBRIC[1]["checks"] = [{"of": "video", "expect": {"fps": 30}, "settles": True}]
RATINGS = [{"id": name, "score": 6} for name in DIMENSIONS]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))
    return path


@pytest.fixture(scope="module")
def bottle(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bottle")
    build(video(folder / "outputs" / "turn.mp4"))
    Image.new("RGB", (64, 64), "red").save(folder / "outputs" / "transmission_final.png")
    build(BOTTLE, folder / "final.blend")
    return folder


@pytest.fixture
def lab(tmp_path, bottle):
    """A dataset, a folder of submissions and a run, to be filled by `add`."""
    submissions, run = tmp_path / "提交", tmp_path / "my run"
    submissions.mkdir()
    program, opened = faulty_blender(tmp_path)
    arguments = ["evaluate", "--dataset", tmp_path / "tasks", "--submissions", submissions, "--output", run]
    arguments += ["--blender-bin", program]

    def add(task_id, zipped=True, **record):
        write(
            tmp_path / "tasks" / task_id / "task.json",
            {"task_id": task_id, "modality": "text", "query": "A bottle."} | record,
        )
        write(tmp_path / "tasks" / task_id / "rubric.json", {"task_id": task_id, "rubrics": RUBRIC})
        if zipped:
            shutil.make_archive(submissions / task_id, "zip", bottle)
        return submissions / task_id

    def evaluate(*more, **options):
        summary = worldwright_json(*arguments, *more, **options)
        return summary, {result["task_id"]: result for result in summary.get("results", ())}

    return SimpleNamespace(add=add, evaluate=evaluate, run=run, opened=opened, arguments=arguments)


def test_a_run_goes_from_a_range_to_a_score_without_rendering_again(lab, tmp_path):
    lab.add("a")
    summary, results = lab.evaluate(*TINY)
    first, folder = results["a"], lab.run / "tasks" / "a"
    assert [criterion["verdict"] for criterion in first["criteria"]] == ["pass", "pass", "unjudged"]
    assert (first["status"], first["ok"], first["score"], first["mode"]) == ("partial", False, None, "benchmark")
    assert (first["score_min"], first["score_max"]) == pytest.approx(((500 / 6 + 10) / 2, 100))
    assert (summary["overall"]["mean_score"], summary["overall"]["score_min"]) == (None, first["score_min"])
    assert json.loads((folder / "result.json").read_text()) == first
    assert [Image.open(folder / view["path"]).size for view in first["views"]] == [(32, 32)] * 8
    assert [image["name"] for image in first["images"]] == ["outputs/transmission_final.png"]
    colours = [Image.open(folder / frame).getpixel((9, 9)) for frame in first["clips"][0]["frames"]]
    assert (len(colours), colours[0][0] > 180, colours[-1][2] > 180) == (16, True, True)

    opened, stamp = lab.opened.read_text(), (folder / first["views"][0]["path"]).stat().st_mtime_ns
    given = [{"id": "R02", "score": 0, "evidence": "It stutters."}, {"id": "R03", "score": 1}]
    verdicts = write(tmp_path / "v" / "a.json", {"judge": "Me", "rubric_scores": given, "dimension_scores": RATINGS})
    summary, results = lab.evaluate(*TINY, "--resume", "--verdicts", verdicts.parent)
    second = results["a"]
    assert (second["status"], second["ok"], second["score"]) == ("scored", True, pytest.approx((400 / 6 + 60) / 2))
    overruled = second["criteria"][1]
    assert (overruled["judge"], overruled["evidence"], overruled["checks"][0]["verdict"]) == (
        "Me",
        "It stutters.",
        "pass",
    )
    assert (summary["text"]["mean_score"], summary["multimodal"]["mean_score"]) == (second["score"], None)
    assert (lab.opened.read_text(), (folder / first["views"][0]["path"]).stat().st_mtime_ns) == (opened, stamp)

    judgement = folder / "evaluation" / "judge_vlm" / "judgement.json"
    assert json.loads(judgement.read_text())["fused_score_0_100"] == second["score"]
    again = lab.evaluate("--no-render", "--resume", "--verdicts", shutil.copy(judgement, tmp_path / "official.json"))[1]
    assert (again["a"]["score"], again["a"]["views"]) == (second["score"], first["views"])
    rows = list(csv.reader((lab.run / "results.csv").open()))
    assert rows[0][:7] == ["task_id", "modality", "ok", "score", "rubric_score", "dimension_score", "error"]
    assert rows[1][:4] == ["a", "text", "True", str(second["score"])]


def test_each_bad_submission_is_one_row_and_the_rest_go_on(lab, build, bottle, tmp_path):
    blend = (bottle / "final.blend").read_bytes()

    def zipped(task_id, files):
        with zipfile.ZipFile(f"{lab.add(task_id, zipped=False)}.zip", "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)

    lab.add("missing", zipped=False)
    zipped("truncated", {"final.blend": blend[: len(blend) // 2]})
    zipped("not_blender", {"final.blend": "=1+1 is no scene"})
    zipped("damaged", {"final.blend": b"BLENDER-v402" + bytes(300) + b"ENDB" + bytes(20)})
    zipped("newer", {"final.blend": b"BLENDER17-01v0900" + bytes(300) + b"ENDB" + bytes(28)})
    zipped("unsafe", {"final.blend": blend, "../escape.txt": "x"})
    manifest = {"format": "blenderworld-submission-v1", "task_id": "checksum", "files": {"final.blend": "0" * 64}}
    zipped("checksum", {"final.blend": blend, "submission.json": json.dumps(manifest)})
    zipped("wrapped", {"work/Final.blend": blend, "__MACOSX/work/._Final.blend": "x", "work/x.mp4": "broken"})
    for name in ("Crash", "Crash once", "Hang"):
        build(f"{BOTTLE}add({name!r})", lab.add(name.lower().replace(" ", "_"), zipped=False).with_suffix(".blend"))
    shutil.copytree(bottle, lab.add("folder", zipped=False))
    shutil.copy(bottle / "final.blend", shutil.copytree(bottle, lab.add("twice", zipped=False)).with_suffix(".blend"))
    lab.add("bad_checks")
    write(tmp_path / "checks" / "bad_checks.json", {"criteria": {"R01": {"of": "subject", "expect": {"tall": 1}}}})
    lab.add("lost_input", reference_images=[{"path": "references/a.png", "task_relative_path": "references/a.png"}])

    summary, results = lab.evaluate(
        "--no-render", "--timeout", 4, "--workers", 2, "--checks", tmp_path / "checks", status=2
    )
    expected = {
        "missing": ("failed", "is missing"),
        "truncated": ("failed", "truncated"),
        "not_blender": ("failed", "not a Blender file"),
        "damaged": ("failed", "cannot read it"),
        "unsafe": ("failed", "escape.txt"),
        "checksum": ("failed", "submission.json"),
        "crash": ("failed", "twice"),
        "newer": ("error", "Blender 9.0 or later with --blender-bin"),
        "hang": ("error", "--timeout"),
        "twice": ("error", "Keep one"),
        "bad_checks": ("error", "no measure 'tall'"),
        "lost_input": ("error", "a.png"),
        **dict.fromkeys(("wrapped", "crash_once", "folder"), ("partial", "")),
    }
    for task_id, (status, cause) in expected.items():
        assert (results[task_id]["status"], cause in results[task_id]["error"]) == (status, True), results[task_id]
        assert results[task_id]["score"] == (0 if status == "failed" else None)
    assert sum("official evaluator would refuse" in warning for warning in results["wrapped"]["warnings"]) == 3
    assert (summary["complete"], summary["overall"]["failed"], summary["overall"]["errors"]) == (True, 7, 5)
    highs = [100 if result["status"] == "error" else result["score_max"] for result in results.values()]
    assert (summary["overall"]["mean_score"], summary["overall"]["score_max"]) == (None, pytest.approx(sum(highs) / 15))
    assert not list(tmp_path.rglob("escape.txt"))


def test_resume_redoes_only_what_changed_or_ended_in_error(lab, build):
    lab.add("same")
    changed, late = lab.add("changed"), lab.add("late", zipped=False)
    build(f"{BOTTLE}add('Hang')", lab.add("stuck", zipped=False).with_suffix(".blend"))
    lab.evaluate("--no-render", "--timeout", 3, status=2)
    assert "--resume" in lab.evaluate("--no-render", status=2)[0]["error"]

    changed.with_suffix(".zip").unlink()
    build("box('Crate', 2)", changed.with_suffix(".blend"))
    build(BOTTLE, late.with_suffix(".blend"))
    lab.opened.write_text("")
    stamp = (lab.run / "tasks" / "same" / "result.json").stat().st_mtime_ns
    _, results = lab.evaluate("--no-render", "--resume", env={"BEHAVE": "1"})
    assert sorted(line.split("/")[-3] for line in lab.opened.read_text().splitlines()) == ["changed", "late", "stuck"]
    assert (lab.run / "tasks" / "same" / "result.json").stat().st_mtime_ns == stamp
    assert {key: result["criteria"][0]["verdict"] for key, result in results.items()} == {
        "same": "pass",
        "changed": "fail",
        "late": "pass",
        "stuck": "pass",
    }
    assert (results["changed"]["outputs"], list(lab.run.glob("tasks/changed/animation_frames"))) == ([], [])


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_killing_a_run_loses_no_finished_task(lab, build, how):
    lab.add("a")
    build(f"{BOTTLE}add('Hang')", lab.add("b", zipped=False).with_suffix(".blend"))
    with subprocess.Popen([*COMMAND, *map(str, lab.arguments), "--no-render"], stderr=subprocess.PIPE) as run:
        wait_until(lambda: "b.blend" in lab.opened.read_text())
        run.send_signal(how)
        assert b"Traceback" not in run.stderr.read()
    assert json.loads((lab.run / "summary.json").read_text())["complete"] is False
    assert not (lab.run / "tasks" / "b" / "result.json").exists()
    lab.opened.write_text("")
    summary, _ = lab.evaluate("--no-render", "--resume", env={"BEHAVE": "1"})
    assert (summary["overall"]["partial"], lab.opened.read_text().count("\n")) == (2, 1)


def test_a_dry_run_needs_no_blender_and_says_what_is_wrong(lab):
    lab.add("a")
    lab.add("b", zipped=False)
    lab.add("c", zipped=False).with_suffix(".zip").write_text("no zip")
    report, _ = lab.evaluate("--dry-run", "--blender-bin", "/no/blender")
    assert (report["tasks"], report["missing_submissions"], list(report["submission_errors"])) == (3, ["b"], ["c"])
    assert report["submission_inventory"]["a"]["checked_criteria"] == 2
    plan = json.loads((lab.run / "plan.json").read_text())
    assert (plan["task_ids"], plan["submission_hashes"]["b"], len(plan["submission_hashes"]["a"])) == (
        list("abc"),
        None,
        64,
    )
    assert lab.evaluate("--no-render", "--task-id", "a")[0]["overall"]["task_count"] == 1


def test_a_reference_is_shown_but_never_counts_as_the_authors_work(lab, bottle, tmp_path):
    resources = {
        kind: [{"path": f"references/{name}", "task_relative_path": f"references/{name}"}]
        for kind, name in (("reference_images", "transmission_final.png"), ("reference_videos", "turn.mp4"))
    }
    lab.add("a", modality="video", **resources)
    shutil.copytree(bottle / "outputs", tmp_path / "tasks" / "a" / "references")
    result = lab.evaluate("--no-render")[1]["a"]
    assert (result["images"], result["clips"], result["criteria"][1]["verdict"]) == ([], [], "fail")
    assert [(lab.run / "tasks" / "a" / each["path"]).is_file() for each in result["references"]] == [True] * 5


@pytest.mark.slow
def test_resume_leaves_nothing_stale_and_takes_nothing_of_the_users(lab, tmp_path):
    submission = lab.add("a", reference_images=[{"path": "a.png", "task_relative_path": "a.png"}]).with_suffix(".zip")
    reference, folder = tmp_path / "tasks" / "a" / "a.png", lab.run / "tasks" / "a"
    verdicts = write(tmp_path / "v.json", {"rubric_scores": [{"id": "R03", "score": 1}], "dimension_scores": RATINGS})
    flags = ("--no-render", "--resume", "--verdicts", verdicts)
    for content in (b"first", b"second"):
        reference.write_bytes(content)
        lab.evaluate(*flags)
        assert (folder / "a.png").read_bytes() == content
    shutil.rmtree(folder / "animation_frames")
    assert all((folder / frame).is_file() for frame in lab.evaluate(*flags)[1]["a"]["clips"][0]["frames"])

    judgement = folder / "evaluation" / "judge_vlm" / "judgement.json"
    assert "Copy it elsewhere" in lab.evaluate("--resume", "--verdicts", judgement, status=2)[0]["error"]
    typo = ("evaluate", "--dataset", tmp_path / "tasks", "--submission", "typo.zip", "--output", lab.run, "--resume")
    assert "left as it is" in worldwright_json(*typo, status=2)["error"]
    assert judgement.exists()
    submission.write_text("junk")
    assert (lab.evaluate(*flags, status=2)[1]["a"]["score"], judgement.exists()) == (0, False)


def test_a_dry_run_refuses_broken_checks(lab, tmp_path):
    lab.add("a")
    checks = write(tmp_path / "a.json", {"criteria": {"R09": []}})
    assert lab.evaluate("--dry-run", "--checks", checks, status=2)[0]["input_errors"] == ["a"]


def test_a_folder_that_is_in_use_or_is_not_ours_is_left_alone(lab, tmp_path):
    lab.add("a")
    lab.run.mkdir()
    with FileLock(lab.run / ".run.lock"):
        assert "another evaluation" in lab.evaluate(status=2)[0]["error"]
    write(lab.run / "plan.json", {"protocol": {}})
    assert "not from Worldwright" in lab.evaluate("--resume", status=2)[0]["error"]
    write(lab.run / "plan.json", {"format_version": 99})
    assert "newer Worldwright" in lab.evaluate("--resume", status=2)[0]["error"]


def test_it_works_in_this_process_and_speaks_to_people(lab, bottle, tmp_path):
    lab.add("a")
    options = ("--dataset", tmp_path / "tasks", "--submission", bottle, "--output", lab.run, "--workers", 0, *TINY)
    assert len(worldwright_json("evaluate", *options)["results"][0]["views"]) == 8
    printed = worldwright("evaluate", *options, "--resume").stdout
    assert all(words in printed for words in ("(kept)", "height = 150 mm", "Score: 46.7 to 100.0", "--verdicts"))
