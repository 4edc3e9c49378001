"""Reading the judge's answers. Pass flags are worked out from their parts, and a part that is unreadable is no fail."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...llm.errors import UnusableAnswerError
from ..verdicts import read_ruling

_PASSING_MARK, _WORST_PASSING_TIER = 4, 2
_Json = Mapping[str, Any]


@dataclass(frozen=True)
class Said:
    """Of one of H1 to H5."""

    passed: bool
    evidence: str
    fields: dict[str, Any]
    """For upstream's `reward_info`."""


def read_scene(answer: _Json) -> dict[str, Said]:
    said = {}
    for key in ("H1", "H2"):
        if not isinstance(issues := _part(answer, key).get("issues") or [], list):
            raise UnusableAnswerError(f"the issues of {key} are no list")
        passed = _flag(answer, key) and not issues
        told = (
            f"{each.get('element')}: {each.get('problem')}" if isinstance(each, dict) else str(each) for each in issues
        )
        evidence = " ".join(told) or str(answer.get("summary") or "The judge lists no issue.")
        said[key] = Said(passed, evidence, {key: {"pass": int(passed), "issues": issues}})
    return said


def read_intent(answer: _Json, *, is_construction: bool) -> dict[str, Said]:
    fields: dict[str, Any] = {}
    for key in ("H3_VU", "H3_VR"):
        mark = min(max(_whole(_part(answer, key).get("score"), f"the score of {key}"), 0), 5)
        fields[key] = {"score": mark, "evidence": str(answer[key].get("evidence") or "")}
    passed = all(each["score"] >= _PASSING_MARK for each in fields.values())
    words = zip(("Understanding", "Result"), fields.values(), strict=True)
    evidence = " ".join(f"{word}, {each['score']} of 5: {each['evidence']}" for word, each in words)
    if is_construction and answer.get("H3_Response") and not _flag(answer, "H3_Response"):
        passed, evidence = False, f"{evidence} Its answer fails: {answer['H3_Response'].get('evidence')}"
    return {"H3": Said(passed, evidence, fields | {"H3": {"pass": int(passed), "pass_reason": evidence}})}


def read_retrieval(answer: _Json) -> dict[str, Said]:
    if not (
        isinstance(intents := answer.get("intents"), list)
        and intents
        and all(isinstance(each, dict) for each in intents)
    ):
        raise UnusableAnswerError('the answer had no list "intents"')
    tiers = [_whole(each.get("tier"), "a tier") for each in intents]
    if not set(tiers) <= {1, 2, 3, 4}:
        raise UnusableAnswerError("a tier is not from 1 to 4")
    worst, passed = intents[tiers.index(max(tiers))], max(tiers) <= _WORST_PASSING_TIER
    evidence = f"The worst is tier {max(tiers)}, {worst.get('entity')}: {worst.get('reason')}"
    return {"H5": Said(passed, evidence, {"H5": {"pass": int(passed), "worst_tier": max(tiers), "intents": intents}})}


def _part(answer: _Json, key: str) -> _Json:
    if not isinstance(part := answer.get(key), dict):
        raise UnusableAnswerError(f"{key} is missing")
    return part


def _flag(answer: _Json, key: str) -> bool:
    if (ruling := read_ruling(_part(answer, key).get("pass"))) not in ("pass", "fail"):
        raise UnusableAnswerError(f"the pass of {key} is not 1 or 0")
    return ruling == "pass"


def _whole(value: Any, what: str) -> int:
    try:
        return int(float(str(value)))
    except (ValueError, OverflowError):
        raise UnusableAnswerError(f"{what} is no number") from None
