"""The real command on a real pseudo-terminal, with its page in a real browser."""

import io
import json
import os
import re
import shutil
import threading
from functools import partial

import pytest
from PIL import Image, ImageChops
from support.cli import COMMAND
from support.processes import wait_until
from support.providers import Say, Stall, in_turn
from worldwright.benchmark_data.library.opening import open_library
from worldwright.benchmark_data.vwe.maps import entries_of

pexpect = pytest.importorskip("pexpect")
pytest.importorskip("prompt_toolkit")
TINY = ("--resolution", "48", "--samples", "1", "--offline")
HOSTILE = "[red]*Two*[/red] <img src=http://127.0.0.1:9/x onerror=alert(1)> ![a](http://127.0.0.1:9/y)"
UP = "\x1b[A"


def placing(name, *places, text=""):
    type_id = open_library(None).named(name).type_id
    return Say(text, [("add", {"modified_data": [{"type_id": type_id, "pos": [x, 0, 0]} for x in places]})])


@pytest.fixture
def start(tmp_path, provider):
    children = []

    def start(*arguments):
        env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "XDG_DATA_HOME": str(tmp_path / "data")}
        env["COLUMNS"] = "160"  # or it would be that of the tests' own terminal
        words = [*COMMAND[1:], "chat", "--model", "chat:m", "--output", str(tmp_path / "out"), *TINY, *arguments]
        children.append(pexpect.spawn(COMMAND[0], words, env=env, encoding="utf-8", timeout=90, dimensions=(40, 160)))
        children[-1].logfile_read = io.StringIO()
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


def enter(child, keys, *expected):
    child.expect_exact("\x1b[?2004h")  # the prompt turns on bracketed paste
    child.send(f"{keys}\r")
    for words in expected:
        child.expect_exact(words)


def test_ctrl_c_keeps_the_scene_and_history_and_undo_work(start, provider, tmp_path):
    is_stalled = threading.Event()
    provider.script = in_turn(
        placing("log cabin", 0, 9, text=f"{HOSTILE}\x1b]0;title\x07"),
        lambda _: is_stalled.set() or Stall(),
        placing("well", 20),
        "A well too.",
        "Nothing more.",
    )
    child = start("--no-page")
    enter(child, "two huts", HOSTILE, "add: ", "Thinking, turn 2")
    assert is_stalled.wait(60)
    child.sendintr()
    child.expect_exact("Stopped. The scene is kept.")
    child.expect_exact("›")
    # The history is loaded in the background, and until then the key does nothing.
    wait_until(lambda: child.send(UP) and child.expect_exact(["two huts", pexpect.TIMEOUT], timeout=1) == 0)
    child.send("\r")
    child.expect_exact("A well too.")
    assert provider.seen[2].text.count("two huts") == 2
    enter(child, "/undo", "Undone: two huts")
    enter(child, "\x03", "To leave")
    enter(child, "and now?", "Nothing more.")
    assert 'I take back my request "two huts"' in provider.seen[-1].news
    enter(child, "\x04", "Saved", pexpect.EOF)
    child.close()
    [folder] = (tmp_path / "out").iterdir()
    assert [each["pos"][0] for each in entries_of(json.loads((folder / "final_map.json").read_text()))] == [0, 9]
    assert (child.exitstatus, (folder / "scene.glb").read_bytes()[:4]) == (0, b"glTF")
    assert "\x1b]0;title" not in child.logfile_read.getvalue()
    assert "+and now?" in (tmp_path / "data/worldwright/chat_history").read_text()


def test_the_page_is_not_shown_to_another_site(start):
    version, client = pytest.importorskip("viser").__version__, pytest.importorskip("websockets.sync.client")
    child = start("--no-browser")
    child.expect(r"http://(127\.0\.0\.1:\d+)(?=\D)")
    connect = partial(client.connect, f"ws://{child.match[1]}", subprotocols=[f"viser-v{version}"], max_size=None)
    with connect(origin=child.match[0]) as own:
        assert own.recv(60)
    for origin in ("https://example.com", "http://localhost.example.com", "null"):
        with pytest.raises(Exception, match="HTTP 403"):
            connect(origin=origin)


@pytest.fixture
def page():
    pytest.importorskip("viser")
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as driver:
        flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        page = driver.chromium.launch(executable_path=program, args=flags).new_page()
        page.set_viewport_size({"width": 800, "height": 400})
        page.set_default_timeout(60_000)
        yield page


def wait_for_canvas(page, is_wanted):
    for _ in range(200):
        shot = page.screenshot(clip={"x": 0, "y": 160, "width": 340, "height": 120})
        if is_wanted(picture := Image.open(io.BytesIO(shot)).convert("RGB")):
            return picture
        page.wait_for_timeout(200)
    raise AssertionError("The canvas never showed that.")


def shows_wood(picture):
    red, _, blue = picture.split()
    return sum(ImageChops.subtract(red, blue).histogram()[25:]) > 200


@pytest.mark.slow
def test_the_page_follows_the_chat_and_shows_words_only_as_text(start, provider, page):
    provider.script = in_turn(placing("log cabin", 0, 9, text=HOSTILE), "Done.")
    child, requests, errors = start("--no-browser"), [], []
    child.expect(r"http://127\.0\.0\.1:\d+(?=\D)")
    url = child.match[0]
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", errors.append)
    enter(child, "<b>huts</b>")
    page.goto(url)
    page.get_by_alt_text("Turn 1, top").wait_for()
    page.get_by_text("Done.").wait_for()
    assert {HOSTILE, "<b>huts</b>"} <= set(page.locator(".ww p").all_inner_texts())
    assert page.locator(".ww img").evaluate_all("all => all.map(each => each.naturalWidth)") == [48] * 5
    wait_for_canvas(page, shows_wood)
    enter(child, "/undo", "Undone")
    page.get_by_alt_text("Turn 1, top").wait_for(state="detached")
    wait_for_canvas(page, lambda picture: not shows_wood(picture))
    assert [each for each in requests if not re.match(rf"{url}/|data:|blob:", each)] == errors == []
