"""What changed from one evaluation of an attempt to the next."""

from collections import Counter
from collections.abc import Iterator

from .result import Result
from .verdicts import Ruling

VERDICT_WORDS: dict[Ruling, str] = {"pass": "met", "fail": "failed", "unjudged": "open"}


def score_in_words(result: Result) -> str:
    if result.score is not None:
        return f"{result.score:.1f}"
    return "no score" if result.score_min is None else f"{result.score_min:.0f} to {result.score_max:.0f}"


def changes_between(earlier: Result, later: Result) -> list[str]:
    """The score is left out, as it is shown beside these."""
    if earlier.error or later.error:
        return []
    return [*_criteria(earlier, later), *_ratings(earlier, later), *_findings(earlier, later)]


def _criteria(earlier: Result, later: Result) -> Iterator[str]:
    before = {each.id: each for each in earlier.criteria}
    for each in later.criteria:
        if (old := before.pop(each.id, None)) is None:
            yield f"{each.id} is new: {VERDICT_WORDS[each.verdict]}"
        elif old.verdict != each.verdict:
            reworded = " (reworded)" * (old.criterion != each.criterion)
            yield f"{each.id}{reworded}: {VERDICT_WORDS[old.verdict]} → {VERDICT_WORDS[each.verdict]}"
    yield from (f"{key} was removed" for key in before)


def _ratings(earlier: Result, later: Result) -> Iterator[str]:
    before = {each.id: each.score for each in earlier.dimensions}
    for each in later.dimensions:
        if each.score and (old := before.get(each.id)) and old != each.score:
            yield f"{each.id.replace('_', ' ').capitalize()}: {old} → {each.score}"


def _findings(earlier: Result, later: Result) -> Iterator[str]:
    before, after = (Counter(each.check.replace("_", " ") for each in result.findings) for result in (earlier, later))
    for lead, kinds in (("Mended", before - after), ("Newly found", after - before)):
        if kinds:
            yield f"{lead}: {', '.join(name if count == 1 else f'{name} ({count})' for name, count in kinds.items())}"
