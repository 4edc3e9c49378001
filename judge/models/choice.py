"""Which models judge: from what the user said, and from the official evaluator's variables."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ...common.errors import InputError
from ...llm.choice import DEFAULT_PATIENCE, ModelChoice
from ...llm.insisting import ATTEMPTS

MOST_VOTES = 25
_VISION_KEYS = ("JUDGE_API_KEY", "BW_VISION_JUDGE_API_KEY")
_SCENE_KEYS = ("BW_AGENT_JUDGE_API_KEY",)


@dataclass(frozen=True)
class JudgeChoice:
    vision: ModelChoice | None
    scene: ModelChoice
    votes: int = 1
    scene_turns: int = 8
    attempts: int = ATTEMPTS
    batch_size: int = 0
    """Criteria in one vision call, or 0 for all."""
    usage_log: Path | None = None

    @property
    def models(self) -> list[ModelChoice]:
        return list(dict.fromkeys(filter(None, (self.vision, self.scene))))

    @property
    def name(self) -> str:
        return " and ".join(dict.fromkeys(model.name for model in self.models))


def choose_judges(
    model: str | None = None,
    endpoint: str | None = None,
    *,
    scene_model: str | None = None,
    votes: int = 1,
    patience: float = DEFAULT_PATIENCE,
    environment: Mapping[str, str] = os.environ,
) -> JudgeChoice | None:
    """None unless a model is named. One model is both judges, unless the scene judge has its own."""
    if not 1 <= votes <= MOST_VOTES:
        raise InputError(f"--votes is {votes}. Choose from 1 to {MOST_VOTES}; an odd number cannot tie.")
    model = model or _variable(environment, "JUDGE_MODEL", "BW_VISION_JUDGE_MODEL")
    scene_model = scene_model or _variable(environment, "AGENT_JUDGE_MODEL", "BW_AGENT_JUDGE_MODEL")
    vision = _vision_judge(model, endpoint, environment) if model else None
    scene = _scene_judge(scene_model, vision, environment) if scene_model else vision
    if (endpoint and vision is None) or (votes > 1 and scene is None):
        raise InputError("An endpoint and votes are for a model. Name one with --judge-model.")
    if scene is None:
        return None
    log = _variable(environment, "JUDGE_USAGE_LOG")
    return JudgeChoice(
        vision and replace(vision, patience=patience),
        replace(scene, patience=patience),
        votes,
        scene_turns=_count(environment, "AGENT_JUDGE_MAX_TURNS", JudgeChoice.scene_turns, least=1),
        attempts=_count(environment, "AGENT_JUDGE_MAX_ATTEMPTS", ATTEMPTS, least=1),
        batch_size=_count(environment, "JUDGE_RUBRIC_BATCH_SIZE", 0, least=0),
        usage_log=Path(log) if log else None,
    )


def _vision_judge(name: str, endpoint: str | None, environment: Mapping[str, str]) -> ModelChoice:
    choice = ModelChoice.parse(name, endpoint, bare="chat")
    official = _variable(environment, "JUDGE_API_ENDPOINT", "BW_VISION_JUDGE_ENDPOINT")
    if choice.api == "anthropic" and not choice.endpoint and "/chat/completions" in (official or ""):
        return choice  # that is another provider's URL, and its key is not for Anthropic to see
    return replace(choice, endpoint=choice.endpoint or official, key_variables=_VISION_KEYS)


def _scene_judge(name: str, vision: ModelChoice | None, environment: Mapping[str, str]) -> ModelChoice:
    choice = ModelChoice.parse(name, bare="anthropic")
    official = _variable(environment, "BW_AGENT_JUDGE_ENDPOINT") if choice.api == "anthropic" else None
    if vision and vision.api == choice.api and not official:
        return replace(vision, model=choice.model)
    return replace(choice, endpoint=official, key_variables=_SCENE_KEYS if choice.api == "anthropic" else ())


def _variable(environment: Mapping[str, str], *names: str) -> str | None:
    return next((value for name in names if (value := environment.get(name, "").strip())), None)


def _count(environment: Mapping[str, str], name: str, default: int, *, least: int) -> int:
    if not (written := _variable(environment, name) or str(default)).isdecimal() or int(written) < least:
        raise InputError(f"${name} is {written!r}. Make it a whole number from {least} up, or unset it.")
    return int(written)
