import os
from pathlib import Path

import pytest
from hypothesis import settings
from support.providers import provider_server
from support.scenes import PRELUDE
from support.windows import virtual_screen
from worldwright.bridge.requests import OpenFile, RunCode, SaveCopy
from worldwright.bridge.worker import WorkerBlender

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

_OUTSIDE_SETTINGS = (
    "ANTHROPIC_",
    "OPENAI_",
    "JUDGE_",
    "AGENT_JUDGE_",
    "BW_",
    "HF_",
    "MODELSCOPE_",
    "BLENDER_BIN",
    "VIBEWORLD_",
    "VERIFIED_",
)


@pytest.fixture(scope="session", autouse=True)
def _no_providers(tmp_path_factory):
    """Tests talk to loopback alone, and never with the developer's keys."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(_OUTSIDE_SETTINGS) or name.lower().endswith("_proxy"):
                patch.delenv(name)
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("settings")))  # it holds the file of keys
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("WORLDWRIGHT_POLYHAVEN_URL", "http://127.0.0.1:9")
        yield


@pytest.fixture
def provider(monkeypatch):
    """A local server in the place of every provider. Give it a `script`."""
    with provider_server() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture(scope="session")
def samples():
    """Real tasks and other people's files, which are not part of the project."""
    folder = Path(os.environ.get("WORLDWRIGHT_SAMPLES") or Path(__file__).resolve().parents[2] / "shared" / "samples")
    if not folder.is_dir():
        pytest.skip("the outside samples are absent; WORLDWRIGHT_SAMPLES names their folder")
    return folder


@pytest.fixture(scope="session")
def blender():
    with WorkerBlender() as worker:
        yield worker


@pytest.fixture(scope="session")
def build(blender):
    """Run a script in an empty scene, with the helpers of `support.scenes`. Saves it if given a path."""

    def run(script, path=None):
        blender.ask(OpenFile())
        printed = blender.ask(RunCode(PRELUDE + script))
        if path is None:
            return printed
        blender.ask(SaveCopy(str(path)))
        return path

    return run


@pytest.fixture(scope="session")
def display():
    with virtual_screen() as name:
        yield name
