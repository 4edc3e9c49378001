"""The commands of the README and the docs, each page's in order, with tiny pictures and a scripted model."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from support.archives import write_files
from support.building import STOOL
from support.datasets import bundle_files, task_files
from support.judging import fair_judge
from worldwright import api
from worldwright.benchmark_data.kit.library import provide
from worldwright.benchmark_data.library.opening import open_library
from worldwright.cli.app import app, run

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
ONLY_PARSED = re.compile(
    r"^(download|demo|bench|chat|assets serve|checks draft)"
    r"|--(ray|embeddings|base-url)|[A-Z]{3}_|VWE-|runs/(gpt|ours|rain)"
)
"""These need a hub, a terminal, a server or a model that can build, and have tests of their own."""
TINY = {"resolution": "16", "samples": "1", "max_turns": "1", "min_score": "0"}


def commands_in(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    lines = "".join(blocks).replace("\\\n", " ").splitlines()
    found = (re.search(r"(?:^|\| |bin/)worldwright\"? (.*)", line) for line in lines)
    return [shlex.split(each[1], comments=True) for each in found if each]


def parsed(words):
    command = app
    while hasattr(command, "commands"):
        command, words = command.get_command(None, words[0]), words[1:]
    return command.make_context("worldwright", list(words)).params


@pytest.fixture(scope="module")
def desk(build, tmp_path_factory):
    """What the pages suppose a reader to have."""
    folder, spec = tmp_path_factory.mktemp("手 册"), ("text", "A stool.", {})
    blend = build(f"{STOOL}\nscene.frame_end = 3", folder / "my_scene.blend")
    write_files(
        folder / "data/BlenderWorld", bundle_files({n: task_files(n, spec, 40) for n in ("bw_0001", "bw_0103")})
    )
    provide(barrel := open_library(None).named("barrel"))
    copies = dict.fromkeys(("scene.blend", "exports/final.blend", "submissions/bw_0001.blend"), blend.read_bytes())
    write_files(folder, copies | {"packs/barrel.glb": barrel.path.read_bytes()})
    api.pack_submission(folder / "exports", "bw_0103", folder / "bw_0103.zip")
    shutil.copytree(ROOT / "examples/checks", folder / "examples/checks")
    shutil.copytree(ROOT / "examples/checks", folder / "checks")
    write_files(folder, {"submissions/bw_0103.blend": blend.read_bytes()})
    return folder


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_is_well_formed_and_every_link_leads_somewhere(page):
    assert all(map(parsed, commands_in(page)))
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8")) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if commands_in(page)], ids=lambda page: page.name)
def test_the_commands_run(page, desk, tmp_path, provider, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(desk, tmp_path / "desk"))
    provider.script = lambda seen: "Done." if seen.tools and "<criteria>" not in seen.text else fair_judge(seen)
    for words in (each for each in commands_in(page) if not ONLY_PARSED.search(" ".join(each))):
        flags = parsed(words)
        if "runs/built" in words and words[0] == "evaluate" and not Path("runs/built").exists():
            api.run("runs/built", model="chat:m", prompt="A stool.", strategy="plain")
        if words[0] == "report":
            api.evaluate("runs/first", submission="my_scene.blend", task_ids=["desk_lamp"], render=False)
        more = [f"--{name.replace('_', '-')}={value}" for name, value in TINY.items() if name in flags]
        more += [f"--{name}=1" for name in ("count", "rollouts", "workers") if name in flags]
        status, said = run([*words, *more]), capsys.readouterr()
        assert status == 0, (words, said.err, said.out[-300:])
