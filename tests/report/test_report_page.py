"""The report in a real browser, opened from disk."""

import json
import re
import sys

import pytest
from support.cli import worldwright
from support.scenes import BOTTLE, video
from worldwright.bridge.findings import Finding
from worldwright.judge.result import JudgedCriterion, ModelRecord, Picture
from worldwright.judge.verdicts import CheckResult, Opinion
from worldwright.llm.messages import Usage

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = """</script><!--<img src=x onerror="window.ran=1"><b>bold</b> &amp; $data 'q'"""
FLOATING = Finding("floating_part", "warning", ["Lid"], "Lid hangs 5 mm above the jar.", "Lower it.")


def listed(page):
    return page.locator("tbody a")


def wait_for_pictures(page, count):
    expect(page.locator("main img")).to_have_count(count)
    for image in page.locator("main img").all():
        image.scroll_into_view_if_needed()
        expect(image).not_to_have_js_property("naturalWidth", 0)


@pytest.fixture
def mixed(run):
    run.add("t10", ("pass", "pass"), rating=9, brief="A teapot.", modality="image")
    run.add("t2", brief="一盏台灯，暖色灯光。", findings=[FLOATING], warnings=["The ZIP has a wrapping folder."])
    run.add("t3", status="failed", score=0, score_min=0, score_max=0, error="t3.zip is truncated.")
    run.add("t4", status="error", score_min=None, score_max=None, error="Blender hung.")
    run.plan("t5")
    return run.report()


def test_markup_is_shown_as_text(run, visit):
    check = CheckResult("pass", MARKUP, [MARKUP], settles=True)
    run.add(
        "a",
        brief=MARKUP,
        builder=MARKUP,
        warnings=[MARKUP],
        findings=[Finding(MARKUP, "note", [MARKUP], MARKUP, MARKUP)],
        criteria=[JudgedCriterion(MARKUP, "unjudged", MARKUP, MARKUP, MARKUP, 1, [check])],
        images=[Picture(MARKUP, run.picture("a", "final.png").path)],
    )
    page = visit(run.report())
    for place in (".brief p", ".finding code", ".finding > p >> nth=0", ".demand", ".checks code", ".checks p"):
        expect(page.locator(place)).to_have_text(MARKUP)
    for place in (".notice", ".heading", ".lead figcaption", ".mend", ".stakes"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    assert json.loads(page.locator("textarea").input_value())["rubric_scores"][0]["id"] == MARKUP
    expect(page.locator("b, img[src=x]")).to_have_count(0)
    page.get_by_role("link", name="All tasks").click()
    expect(page.locator(".excerpt")).to_have_text(MARKUP)
    assert page.evaluate("window.ran") is None


def test_the_policy_stops_any_script_but_our_own(run, browser):
    run.add("a")
    report = run.report()
    report.write_bytes(report.read_bytes().replace(b"</body>", b"<script>window.ran = 1</script></body>"))
    with browser.new_page() as page:
        page.goto(report.as_uri())
        expect(page.locator("h1")).to_have_text("a")
        assert page.evaluate("window.ran") is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such names")
def test_odd_names_keep_their_links_in_a_moved_folder(run, visit, tmp_path):
    task_id, names = "台灯 #1 & 100%41+'", ("a#b.png", "why?.png", "50%25 \"x\" 'y'.png", "</script>.png", "scan.tiff")
    run.add(task_id, images=[run.picture(task_id, name) for name in names])
    run.add("other")
    run.report()
    page = visit(run.path.rename(tmp_path / "moved") / "report.html")
    wait_for_pictures(page, 1)
    page.get_by_role("link", name=task_id).click()
    expect(page.locator("h1")).to_have_text(task_id)
    page.reload()
    wait_for_pictures(page, 1 + len(names))


def test_pictures_that_cannot_be_shown_say_so(run, visit):
    pictures = [Picture("gone", "gone.png"), Picture("outside", "../../../private.png"), Picture("exr", "final.exr")]
    run.picture("a", pictures[1].path)
    (run.add("a", images=pictures) / "final.exr").write_bytes(b"v/1\x01")
    page = visit(run.report())
    expect(page.locator(".images .unshown")).to_contain_text(["is gone", "is gone", "cannot show"])


def test_the_table_sorts_filters_and_searches(mixed, visit):
    page = visit(mixed)
    expect(listed(page)).to_have_text(["t2", "t3", "t4", "t5", "t10"])
    expect(page.locator(".mean .figure")).to_have_text("21.7 to 75.7")
    expect(page.locator(".notice")).to_contain_text("results for 4 of 5 tasks")
    for order in (["t10", "t2", "t3", "t4", "t5"], ["t3", "t2", "t10", "t4", "t5"]):
        page.get_by_role("button", name="Score").click()
        expect(listed(page)).to_have_text(order)
    for name, value, found in (
        ("status", "failed", "t3"),
        ("modality", "image", "t10"),
        ("check", "floating_part", "t2"),
    ):
        page.select_option(f"[name={name}]", value)
        expect(listed(page)).to_have_text([found])
        page.select_option(f"[name={name}]", "")
    for words, found in (("TEAPOT", ["t10"]), ("台灯", ["t2"]), ("jar lid", ["t2"]), ("zebra", [])):
        page.get_by_label("Search").fill(words)
        expect(listed(page)).to_have_text(found)


def test_the_keyboard_steps_through_the_filtered_tasks_and_back(mixed, visit):
    page = visit(mixed)
    page.keyboard.press("/")
    page.keyboard.type("bottle")
    listed(page).first.press("Enter")
    for key, heading in (("ArrowLeft", "t3"), ("ArrowRight", "t4"), ("ArrowRight", "t4"), ("ArrowLeft", "t3")):
        expect(page.locator("main.task")).to_be_visible()
        page.keyboard.press(key)
        expect(page.locator("h1")).to_have_text(heading)
    page.keyboard.press("Escape")
    expect(listed(page)).to_have_text(["t3", "t4"])
    expect(listed(page).first).to_be_focused()
    page.go_back()
    expect(page.locator("h1")).to_have_text("t3")


@pytest.mark.parametrize(
    ("task_id", "texts"),
    [
        ("t10", ["95.0", "Scored", "Criteria 100.0 · Dimensions 90.0", "Not an official leaderboard figure"]),
        ("t2", ["13.3 to 83.3", "Lid hangs 5 mm", "Lower it.", "wrapping folder", "up to 25.0", "up to 5.6"]),
        ("t3", ["t3.zip is truncated.", "scores 0"]),
        ("t4", ["Blender hung.", "No score"]),
        ("t5", ["Pending", "No score"]),
    ],
)
def test_each_status_is_explained_and_fits_a_phone(mixed, visit, task_id, texts):
    page = visit(mixed, f"#task={task_id}")
    page.set_viewport_size({"width": 340, "height": 700})
    for text in texts:
        expect(page.locator("main")).to_contain_text(text)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_an_example_is_labelled_and_an_overruled_check_stays_in_sight(run, visit):
    check = CheckResult("fail", "gap = 5 mm", ["Lid"], settles=True)
    criterion = JudgedCriterion("R1", "pass", "Ada", "It is meant to hover.", "One whole.", 1, [check])
    run.add("a", criteria=[criterion], builder="example script", mode="practice")
    page = visit(run.report())
    for text in ("not an agent's work", "Practice mode", "Judged by Ada", "Overruled", "gap = 5 mm"):
        expect(page.get_by_text(text)).to_be_visible()
    given = json.loads(page.locator("textarea").input_value())
    assert given["rubric_scores"] == [{"id": "R1", "score": 1, "evidence": "It is meant to hover."}]


def test_the_lightbox_steps_from_a_reference_to_the_views(run, visit):
    run.add("a", references=[run.picture("a", "ref.png")], views=[run.picture("a", "front.png")])
    run.add("b")
    page = visit(run.report(), "#task=a")
    page.locator(".references .picture").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("dialog img")).to_have_attribute("src", "tasks/a/front.png")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("h1")).to_have_text("a")


def test_the_theme_follows_the_system_until_it_is_toggled(mixed, visit):
    def is_dark():
        return int(re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]) < 128

    page = visit(mixed)
    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    page.get_by_label("Light or dark").click()
    page.reload()
    assert not is_dark()


def test_rows_are_made_only_as_they_are_scrolled_to(run, visit):
    for number in range(120):
        run.plan(f"t{number}")
    page = visit(run.report())
    for rows in (50, 100, 120):
        expect(listed(page)).to_have_count(rows)
        page.locator("footer").scroll_into_view_if_needed()


@pytest.mark.slow
def test_a_real_run_plays_its_video_and_its_verdict_file_closes_the_range(build, visit, tmp_path):
    submission, report, verdicts = tmp_path / "desk_lamp", tmp_path / "run" / "report.html", tmp_path / "given.json"
    build(video(submission / "outputs" / "turn #1.mp4"))
    build(BOTTLE, submission / "final.blend")
    evaluate = ("evaluate", "--submission", submission, "--output", report.parent, "--resolution", 32, "--samples", 1)
    printed = worldwright(*evaluate).stdout
    assert printed.splitlines()[-1] == f"Report: {report}"
    assert re.search("^(No findings|Finding )", printed, re.MULTILINE)

    page = visit(report)
    expect(page.locator(".views img")).to_have_count(8)
    expect(page.locator(".clip img")).to_have_count(16)
    page.locator("video").evaluate("video => { video.muted = true; return video.play(); }")
    expect(page.locator("video")).not_to_have_js_property("currentTime", 0)

    page.locator("textarea").fill(page.locator("textarea").input_value().replace("null", "1"))
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(verdicts)
    worldwright(*evaluate, "--resume", "--verdicts", verdicts)
    page.reload()
    expect(page.locator(".outcome header")).to_contain_text("Scored")
    expect(page.locator(".range")).to_have_count(0)


def test_a_models_evidence_disputes_and_cost_outlast_an_outage(run, visit):
    opinions = [Opinion("scene", "chat:m", "pass", MARKUP, ["measure"], ["pass", "fail", "pass"])]
    opinions += [Opinion("vision", "chat:m", "fail", "It leans.", is_aside=True)]
    dispute = "The vision judge would fail it: It leans."
    criterion = JudgedCriterion("R1", "pass", "chat:m", MARKUP, "Upright.", 1, [], opinions, True, dispute)
    models = ModelRecord("chat:m", "chat:m", 3, Usage(9, 12_345, 0, 50), Usage(), {"criteria": 9}, "A leaning jar.")
    run.add(
        "a", status="error", score_min=None, score_max=None, error="No answer.", criteria=[criterion], models=models
    )
    text = visit(run.report()).locator("main").text_content()
    for words in (MARKUP, "It leans.", "A leaning jar.", "12,345", "No answer.", "split"):
        assert words in text


def test_a_trajectory_is_replayed_turn_by_turn_with_its_pictures(run, visit):
    def turn(words, picture):
        run.picture("a", f"agent/pictures/{picture}.png")
        (folder / "pictures" / f"{picture}.png").rename(folder / "pictures" / f"{picture}.jpg")
        seen = [{"type": "text", "text": MARKUP}, {"type": "image", "source": {"path": f"pictures/{picture}.jpg"}}]
        calls = [{"tool_call_id": "c", "function_name": "look", "arguments": {"code": MARKUP}}]
        results = [{"source_call_id": "c", "content": seen}]
        return {"source": "agent", "message": words, "tool_calls": calls, "observation": {"results": results}}

    folder = run.add("a", rollout=1) / "agent"
    ending = {
        "status": "limit",
        "cause": "",
        "missing": ["No camera."],
        "checklist": [],
        "turns": 2,
        "strategy": "plain",
    }
    steps = [{"source": "user", "message": MARKUP}, turn("First a box.", "aa"), turn("Then a lid.", "bb")]
    trajectory = {"agent": {"model_name": "m"}, "steps": steps, "extra": ending | {"usage": vars(Usage())}}
    (folder / "trajectory.json").write_text(json.dumps(trajectory))
    for page in (visit(run.report()), visit(folder / "replay.html")):
        expect(page.locator(".screen img")).to_have_attribute("src", re.compile("pictures/bb.jpg$"))
        page.get_by_label("Previous turn").click()
        expect(page.locator(".screen img")).to_have_js_property("naturalWidth", 400)
        expect(page.locator(".screen img")).to_have_attribute("src", re.compile("pictures/aa.jpg$"))
        assert all(words in page.locator(".step.current").text_content() for words in ("First a box.", MARKUP))
        assert ("No camera." in page.locator(".ending").text_content(), page.evaluate("window.ran")) == (True, None)
