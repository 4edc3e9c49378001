"""A scene's motion: what a brief asks of it, and its checks as findings."""

import re
from collections.abc import Iterator, Sequence

from ..bridge.facts import Facts
from ..bridge.findings import Finding
from ..bridge.motion import Asked
from ..bridge.motion_report import MotionFinding

_SOLVED = re.compile(
    r"\b(falls?|falling|fell|drop(s|ped|ping)?|roll(s|ed|ing)?|rain(s|ing|storm|drops|fall)?|snow(s|ing|flakes|fall)"
    r"|spill\w*|pour\w*|drip\w*|flows?|flowing|bounc\w+|collid\w+|toppl\w+|tumbl\w+|drap(es|ing))\b|落|滚动|雨|流动|洒|弹跳|碰撞"
)
_FIGURATIVE = re.compile(
    r"\b(night|dusk|darkness|evening|\w*light|shadows?|sun\w*|hills?|fog|mist|clouds?) (?!rain|snow)(\w+ly )?\w+"
    r"|\b(rolling|flowing) (green |golden |sand )?"
    r"(hills?|plains?|fields?|meadows?|dunes?|clouds?|fog|mist|lines?|curves?|hair|dress)\b"
    r"|\bin (the )?fall\b"
)
_SETTLES = re.compile(r"\bsettl|\bto (a )?(rest|stop|halt)\b|静止|落定|停下")
_TIMES = {
    0: r"night(fall)?|midnight|moon\w*|pre-?dawn|夜",
    1: r"dawn|sunrise|daybreak|dusk|sunset|twilight|evening|黎明|日出|黄昏|日落|傍晚",
    2: r"morning|afternoon|上午|下午|早晨",
    3: r"noon|midday|正午|中午",
}
_TIME = re.compile("|".join(rf"(?<![a-z])(?P<h{height}>{words})(?![a-z])" for height, words in _TIMES.items()))


def asked_by(brief: str) -> Asked:
    """By its words alone, so it errs toward asking nothing."""
    text = brief.lower()
    heights = [int(str(found.lastgroup)[1]) for found in _TIME.finditer(text)]
    daylight = heights if max(heights, default=0) - min(heights, default=0) > 1 else []
    return Asked(bool(_SOLVED.search(_FIGURATIVE.sub("", text))), bool(_SETTLES.search(text)), daylight)


def has_physics(facts: Facts) -> bool:
    """Whether playing it could show anything."""
    return bool(facts.animation.actions) or any(part.physics or part.motion or part.deforms for part in facts.parts)


def as_findings(findings: Sequence[MotionFinding], *, spared: Sequence[str] = ()) -> Iterator[Finding]:
    for each in (each for each in findings if each.verdict in ("fail", "warning") and each.check not in spared):
        names = [each.object] if each.object else []
        yield Finding(each.check, "warning", names, each.message, each.mend, each.value, each.unit, each.frame)


def verdict_on(check: str, findings: Sequence[MotionFinding]) -> tuple[bool, str] | None:
    """Whether it passes, and why. None if it does not apply."""
    own = [each for each in findings if each.check == check and each.verdict != "not_applicable"]
    return (all(each.verdict != "fail" for each in own), " ".join(each.message for each in own)) if own else None
