"""The models' part in a result, in words for builders and for the panel."""

from collections import Counter
from collections.abc import Iterator

from ..judge.comparison import VERDICT_WORDS
from ..judge.result import JudgedCriterion, ModelRecord
from ..judge.verdicts import Rating


def describe_cost(models: ModelRecord) -> str:
    usage, spent = models.usage, models.spent
    used = f"Used {spent}." if spent.calls else "No tokens were used."
    if not (replayed := usage.calls - spent.calls):
        return used
    return (
        f"{used} Replayed {replayed:,} earlier answer{'s' * (replayed != 1)} ({usage.tokens - spent.tokens:,} tokens)."
    )


def describe_judges(models: ModelRecord) -> str:
    names = " and ".join(dict.fromkeys(filter(None, (models.vision, models.scene))))
    return f"Judged by {names}{f', {models.votes} votes each' * (models.votes > 1)}."


def describe_opinions(criterion: JudgedCriterion) -> Iterator[str]:
    """What the models that were to decide it saw, even where a person has since overruled them."""
    for opinion in criterion.opinions:
        if not opinion.is_aside:
            ruling = f" ({VERDICT_WORDS[opinion.verdict]})" * (opinion.verdict != criterion.verdict)
            yield f"{opinion.role.capitalize()} judge{ruling}: {opinion.evidence}"


def describe_doubts(criterion: JudgedCriterion) -> Iterator[str]:
    for opinion in criterion.opinions if criterion.split else ():
        if len(counts := Counter(opinion.votes)) > 1 and not opinion.is_aside:
            tally = ", ".join(f"{count} {VERDICT_WORDS[vote]}" for vote, count in counts.most_common())
            yield f"The {opinion.role} judge's votes were split: {tally}."
    if criterion.dispute:
        yield f"Disputed: {criterion.dispute}"


def describe_mark(rating: Rating) -> str:
    """Empty unless a model was asked."""
    if (mark := rating.mark) is None:
        return ""
    votes = ", ".join(str(vote or "none") for vote in mark.votes)
    return f"{mark.evidence} Votes: {votes}." if len(set(mark.votes)) > 1 else mark.evidence
