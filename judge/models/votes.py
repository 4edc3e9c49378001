"""From ballots to opinions, and from checks and opinions to a verdict."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median_low

from ..verdicts import Mark, ModelRole, Opinion, Rating, Ruling, Verdict
from .ballots import Ballot

_DECIDED = ("pass", "fail")


def opinion_from(name: str, ballots: Sequence[Ballot[Ruling]], role: ModelRole, judge: str) -> Opinion | None:
    """It takes more than half of all the ballots, filled in or not. None if they had nothing to say in an aside."""
    entries = [ballot.entries.get(name) for ballot in ballots]
    votes: list[Ruling] = [entry.score if entry else "unjudged" for entry in entries]
    is_aside, listed = name not in ballots[0].required, votes if len(votes) > 1 else []
    for entry in filter(None, entries):
        if entry.score in _DECIDED and 2 * votes.count(entry.score) > len(votes):
            return Opinion(role, judge, entry.score, entry.evidence, entry.sources, listed, is_aside)
    if is_aside:
        return None
    if set(_DECIDED) <= set(votes):
        cause = f"The votes have no majority: {votes.count('pass')} pass, {votes.count('fail')} fail, of {len(votes)}."
    elif unsure := next((entry for entry in entries if entry and entry.score == "unjudged"), None):
        cause = f"The judge could not tell: {unsure.evidence}"
    else:
        cause = next(ballot.cause(name) for ballot in ballots if name not in ballot.entries)
    return Opinion(role, judge, "unjudged", cause, [], listed)


def mark_from(name: str, ballots: Sequence[Ballot[int | None]], judge: str) -> Mark:
    """The median, and the lower one of two, so that it is a rating that some vote gave and explained."""
    entries = [ballot.entries.get(name) for ballot in ballots]
    votes = [entry.score if entry else None for entry in entries]
    rated = {entry.score: entry.evidence for entry in reversed(entries) if entry}
    scores, listed = [vote for vote in votes if vote is not None], votes if len(votes) > 1 else []
    if 2 * len(scores) > len(votes):
        return Mark(judge, median_low(scores), rated[median_low(scores)], listed)
    if None in rated:
        return Mark(judge, None, f"The judge could not tell: {rated[None]}", listed)
    return Mark(judge, None, next(ballot.cause(name) for ballot in ballots if name not in ballot.entries), listed)


def decide(measured: Verdict, opinions: Sequence[Opinion]) -> Verdict:
    """A check outranks a model, and the judge whose criterion it is outranks the other."""
    verdict = replace(measured, opinions=list(opinions))
    own = next((opinion for opinion in opinions if not opinion.is_aside), None)
    if own and measured.verdict == "unjudged":
        judge = own.judge if own.verdict in _DECIDED else None
        is_split = set(_DECIDED) <= set(own.votes)
        verdict = replace(verdict, verdict=own.verdict, judge=judge, evidence=own.evidence, split=is_split)
    against = [each for each in opinions if {each.verdict, verdict.verdict} == set(_DECIDED)]
    return replace(verdict, dispute=" ".join(f"The {o.role} judge would {o.verdict} it: {o.evidence}" for o in against))


def rate(name: str, mark: Mark | None) -> Rating:
    if mark is None:
        return Rating(name)
    return Rating(name, mark.score, None if mark.score is None else mark.judge, mark.evidence, mark)
