"""What a reader must know before trusting a leaderboard."""

from collections.abc import Iterator, Sequence

from ...judge.checks.running import JUDGE as CHECKS
from ..examples import BUILDER as EXAMPLE_BUILDER
from .sources import Source


def of_practice(sources: Sequence[Source], *, included: bool) -> Iterator[str]:
    fate = "They are included." if included else "They are left out; --include-practice brings them in."
    for source in sources:
        if count := sum(entry.is_practice for entry in source.entries.values()):
            yield f"{source.name} has practice or self-judged results for {_tasks(count)}. {fate}"


def of_coverage(sources: Sequence[Source], entrants: Sequence[Source], common: Sequence[str]) -> Iterator[str]:
    runs = [source for source in sources if source.kind != "verdicts" and source.entries]
    if not runs:
        yield "There is no leaderboard, as there is no run to rank. Verdicts alone have no rubric to be scored by."
    elif not common:
        yield "There is no leaderboard, as no task is in every run."
    else:
        if any(len(run.entries) > len(common) for run in runs):
            sizes = ", ".join(f"{run.name} has {len(run.entries)}" for run in runs)
            yield f"The runs cover different tasks ({sizes}). They are ranked on the {_tasks(len(common))} in common."
        ranked = {source.name for source in entrants}
        for source in sources:
            if source.entries and source.name not in ranked:
                covered = len(source.entries.keys() & common)
                yield f"{source.name} is not ranked: it has verdicts for {covered} of the {_tasks(len(common))}."


def of_fairness(entrants: Sequence[Source], common: Sequence[str]) -> Iterator[str]:
    entries = {source.name: [source.entries[key] for key in common] for source in entrants}
    benches = {frozenset(judge for entry in own for judge in entry.judges) - {CHECKS} for own in entries.values()}
    if len(benches - {frozenset()}) > 1:
        yield "The sources had different judges, so a gap between them may come from the judging and not the work."
    if changed := sum(_rubrics_differ(entrants, key) for key in common):
        yield f"The rubric differs between runs for {_tasks(changed)}, so those scores measure different things."
    for source in entrants:
        own = entries[source.name]
        if source.kind == "official" and (failed := sum(entry.status == "failed" for entry in own)):
            yield f"{source.name} failed {_tasks(failed)}. The official evaluator scores its own outages as 0 too."
        if any(entry.builder == EXAMPLE_BUILDER for entry in own):
            yield f"{source.name} holds example scripts' work, not an agent's."


def _rubrics_differ(entrants: Sequence[Source], key: str) -> bool:
    rubrics = filter(None, (source.entries[key].task.rubric for source in entrants))
    return len({frozenset((*each.text.split(), each.weight) for each in rubric.values()) for rubric in rubrics}) > 1


def _tasks(count: int) -> str:
    return f"{count:,} task{'s' * (count != 1)}"
