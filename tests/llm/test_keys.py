import json

import pytest
from worldwright.common.errors import InputError
from worldwright.common.places import settings_folder
from worldwright.judge.models.choice import choose_judges
from worldwright.llm.choice import ModelChoice
from worldwright.llm.errors import AccessError
from worldwright.llm.keys import find_key, forget_key, store_key

CLAUDE = ModelChoice("anthropic", "m")


@pytest.fixture(autouse=True)
def _own_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))


def test_a_stored_key_is_private_and_goes_to_its_own_server_alone(monkeypatch):
    store_key(CLAUDE, " sk-stored\r\n")
    assert (settings_folder() / "keys.json").stat().st_mode & 0o077 == 0
    assert find_key(ModelChoice("anthropic", "m", "http://127.0.0.1:1")) is None
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-variable")
    assert (find_key(CLAUDE).value, "sk-" in repr(find_key(CLAUDE))) == ("sk-stored", False)
    forget_key(CLAUDE)
    assert (find_key(CLAUDE).value, find_key(CLAUDE).source) == ("sk-variable", "$ANTHROPIC_API_KEY")


def test_a_key_that_fits_no_header_or_a_newer_file_is_refused():
    with pytest.raises(AccessError, match="Copy it again"):
        store_key(CLAUDE, "sk-a\nX-Other: b")
    store_key(CLAUDE, "sk-a")
    (path := settings_folder() / "keys.json").write_text(newer := json.dumps({"format_version": 2, "keys": {}}))
    with pytest.raises(InputError, match="newer"):
        store_key(CLAUDE, "sk-b")
    assert path.read_text() == newer


@pytest.mark.parametrize(
    "names",
    [
        ("JUDGE_MODEL", "JUDGE_API_ENDPOINT", "JUDGE_API_KEY", "AGENT_JUDGE_MODEL", "ANTHROPIC_API_KEY"),
        (
            "BW_VISION_JUDGE_MODEL",
            "BW_VISION_JUDGE_ENDPOINT",
            "BW_VISION_JUDGE_API_KEY",
            "BW_AGENT_JUDGE_MODEL",
            "BW_AGENT_JUDGE_API_KEY",
        ),
    ],
)
def test_the_official_variables_choose_both_judges(names, monkeypatch):
    assert choose_judges() is None
    url = "http://127.0.0.1:1/v1/chat/completions"
    for name, value in zip(names, ("eye", url, "key-1", "ruler", "key-2"), strict=True):
        monkeypatch.setenv(name, value)
    judges = choose_judges()
    assert (judges.name, judges.vision.endpoint) == ("chat:eye and anthropic:ruler", url)
    assert [find_key(model).value for model in judges.models] == ["key-1", "key-2"]
