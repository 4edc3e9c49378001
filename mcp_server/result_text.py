"""Submissions and results, in words for a builder."""

from collections.abc import Iterator

from PIL import Image

from ..benchmark_data.task import Task
from ..bridge.findings import Finding
from ..judge.benchmarks import BENCHMARKS
from ..judge.checks.running import verdict_from
from ..judge.outputs import Output
from ..judge.result import JudgedCriterion, Result
from .model_text import describe_cost, describe_doubts, describe_judges, describe_mark, describe_opinions
from .scoring import Scored
from .showing import contact_sheet
from .submitting import Submitted

_MOST_LISTED = 12
_CLIP_STRIDE = 4


def describe_submission(submitted: Submitted) -> str:
    inspection = submitted.inspection
    facts, outputs = inspection.facts, [output for output in inspection.outputs if output.is_result]
    lines = [
        f"Wrote {submitted.archive} ({submitted.archive.stat().st_size:,} bytes).",
        f"Opened again, it has {facts.objects:,} objects, {facts.triangles:,} triangles and "
        f"{f'the camera {facts.camera}' if facts.camera else 'no camera'}.",
        *(f"Delivered: {_describe_output(output)}" for output in outputs[:_MOST_LISTED]),
        *([f"And {len(outputs) - _MOST_LISTED:,} more files."] if len(outputs) > _MOST_LISTED else []),
        *([] if outputs else ["It holds no render. If the brief asks for one, call render and submit again."]),
        *_warn_of_drafts(outputs, facts.resolution),
        *submitted.warnings,
        *describe_findings([finding for finding in inspection.findings if finding.severity != "note"]),
    ]
    return "\n".join(lines)


def describe_score(result: Result) -> str:
    labels = f"{result.mode} mode{', self-judged' * result.self_judged}"
    if result.score is None:
        return (
            f"Score: between {result.score_min:.1f} and {result.score_max:.1f} of 100, as some is unjudged ({labels})."
        )
    if result.rubric_score is None or result.dimension_score is None:
        return f"Score: {result.score:.1f} of 100 ({labels})."
    halves = f"rubric {result.rubric_score:.1f}, dimensions {result.dimension_score:.1f}"
    return f"Score: {result.score:.1f} of 100 ({halves}; {labels})."


def describe_feedback(scored: Scored, task: Task) -> str:
    result, records = scored.result, {criterion.id: criterion.record for criterion in task.criteria}
    lines = [f"The evaluation has no score: {result.error}" if result.error else describe_score(result)]
    for each in result.criteria:
        lines.append(f"{each.id} {each.verdict} (weight {each.weight}): {each.criterion}")
        if each.verdict == "unjudged":
            conditions = {word: records[each.id].get(f"{word}_condition") for word in ("pass", "fail")}
            lines += [f"  To {word}: {text}" for word, text in conditions.items() if text]
        lines += [f"  {line}" for line in _describe_evidence(each)]
    lines += [f"{each.id} {each.score or 'unjudged'}: {describe_mark(each)}" for each in result.dimensions if each.mark]
    if not result.error and (unrated := [each.id for each in result.dimensions if each.score is None]):
        scale = BENCHMARKS[task.benchmark].scale
        lines.append(f"Dimensions to rate strictly, from {scale.ratings[0]} to {scale.ratings[-1]} ({scale.guide}):")
        lines += [f"{name}: {scale.meanings[name]}" for name in unrated]
    lines += [*describe_findings(result.findings), *result.warnings]
    if result.models:
        lines.append(f"{describe_judges(result.models)} {describe_cost(result.models)}")
    lines.append(f"Report: {scored.report}")
    if result.error:
        lines.append("The finished verdicts are kept. Evaluate the same scene again, and only the rest is asked for.")
    elif result.score is None:
        lines.append("Mend what failed and evaluate again, or judge what is open with record_verdicts.")
    return "\n".join(lines)


def describe_unjudged(result: Result) -> list[str]:
    criteria = [each.id for each in result.criteria if each.verdict == "unjudged"]
    dimensions = [each.id for each in result.dimensions if each.score is None]
    return [f"Still open: {', '.join(criteria + dimensions)}."] if criteria or dimensions else []


def evidence_pictures(scored: Scored) -> list[Image.Image]:
    """A sheet of the judge's views, and one of what was delivered."""
    result = scored.result
    delivered = [picture.path for picture in result.images[:2]]
    delivered += [frame for clip in result.clips[:1] for frame in clip.frames[::_CLIP_STRIDE]]
    return [
        *contact_sheet({view.name: scored.evidence / view.path for view in result.views}),
        *contact_sheet({f"delivered {n}": scored.evidence / path for n, path in enumerate(delivered, 1)}),
    ]


def _describe_evidence(criterion: JudgedCriterion) -> Iterator[str]:
    if criterion.checks and criterion.verdict != "pass":
        yield verdict_from(criterion.id, criterion.checks).evidence
    yield from describe_opinions(criterion)
    yield from describe_doubts(criterion)


def _warn_of_drafts(outputs: list[Output], resolution: tuple[int, int]) -> Iterator[str]:
    if 0 < max((output.width or 0 for output in outputs), default=0) < resolution[0]:
        yield "No render has the scene's size of {}×{}. If the brief asks for that, render again.".format(*resolution)


def _describe_output(output: Output) -> str:
    size = output.width and f"{output.width}×{output.height}"
    timing = output.frames and f"{output.frames} frames at {output.fps:g} fps"
    return ", ".join(str(part) for part in (output.path, size, timing, output.error) if part)


def describe_findings(findings: list[Finding]) -> Iterator[str]:
    for finding in findings[:_MOST_LISTED]:
        yield f"{finding.severity.capitalize()}: {finding.message} {finding.mend}"
    if len(findings) > _MOST_LISTED:
        yield f"check_scene lists {len(findings) - _MOST_LISTED} more findings."
