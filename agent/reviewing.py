"""Reviewing the scene, keeping each version that was reviewed, and telling which is the best."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image

from ..benchmark_data.submission import open_submission
from ..common.spreading import spread
from ..judge.examiner import Examiner
from ..judge.inspection import project_of
from ..llm.model import Ask
from ..mcp_server.call import Call
from ..mcp_server.reply import Reply
from ..mcp_server.result_text import describe_findings
from ..mcp_server.showing import contact_sheet
from .critic import criticise
from .record import Record, Version
from .site import Site
from .survey import Survey, is_of_files

_MOMENTS = 6
_BEFORE_LIGHT = ("blockout", "detail", "materials")


def review_scene(site: Site, ask: Ask, stage: str, survey: Survey) -> Reply:
    """The views are the ones that a judge will be shown."""
    record, best = site.record, best_of(site.record.round.versions)
    record.reviews += 1
    site.checkpoint(name := f"{record.reviews} {stage}")
    revision, images = record.revisions.current, _pictures(site, stage, survey)
    pictures = site.keep(images)
    critique = criticise(site, ask, stage, survey, pictures, best) if pictures else None
    rating, problems = (critique.rating, critique.problems) if critique else (None, [])
    version = Version(
        name, revision, len(survey.blocking), survey.failed_in_scene, rating, problems, next(iter(pictures), None)
    )
    record.round.versions = [*(each for each in record.round.versions if each.revision != revision), version]
    lines = [f"Rated {rating} of 10 by the critic." if rating else "There is no critique. Judge it yourself."]
    lines += [*(f"- {problem}" for problem in problems), *_checklist(record)]
    lines += [*describe_findings(survey.inspection.findings), f"Kept as the checkpoint {name!r}."]
    if best and is_worse(version, best):
        lines.append(f"This is worse than {best.checkpoint!r}. Mend it, or restore that and try another way.")
    return Reply("\n".join([*lines, describe_versions(record.round.versions) if best else ""]).strip(), images)


def is_worse(version: Version, other: Version) -> bool:
    """Blocking findings decide first. Then a failed check costs as much as a point from the critic."""
    if version.blocking != other.blocking:
        return version.blocking > other.blocking
    lead = version.rating - other.rating if version.rating and other.rating else 0
    return lead < version.failed - other.failed


def best_of(versions: Sequence[Version]) -> Version | None:
    """Of equals, the latest."""
    best = None
    for version in versions:
        best = best if best and is_worse(version, best) else version
    return best


def describe_versions(versions: Sequence[Version]) -> str:
    rated = (
        f"{each.checkpoint!r} {each.rating or 'unrated'}{f', {each.failed} checks failed' * bool(each.failed)}"
        for each in versions
    )
    return f"Versions so far: {'; '.join(rated)}."


def _checklist(record: Record) -> Iterator[str]:
    is_delivering = bool(record.revisions.of_files)
    measured = [item for item in record.checklist if item.check and (is_delivering or not is_of_files(item))]
    if measured:
        yield f"Checklist: {sum(item.verdict == 'pass' for item in measured)} of {len(measured)} checks pass."
    for item in measured:
        if item.verdict != "pass":
            yield f"- {'Fails' if item.verdict == 'fail' else 'Could not be measured'}: {item.text} ({item.evidence})"
    if by_eye := [item.text for item in record.checklist if not item.check]:
        yield f"To judge by eye: {'; '.join(by_eye)}"


def _pictures(site: Site, stage: str, survey: Survey) -> list[Image.Image]:
    def render(call: Call) -> list[Image.Image]:
        is_unlit = not any(part.light and part.rendered for part in facts.parts) and stage in _BEFORE_LIGHT
        folder, settings = site.attempt.folder.submission, replace(site.views, work_light=is_unlit)
        with call.turn_to_render(), call.spare_blender() as blender, tempfile.TemporaryDirectory() as scratch:
            project = project_of(open_submission(folder), folder)
            rendered = Examiner(blender, on_progress=call.report).render_views(project, settings, Path(scratch))
            paths = {view.name: Path(scratch, f"{view.name}.png") for view in rendered.views}
            return contact_sheet(paths)

    facts = survey.inspection.facts
    pictures = site.do("Rendering the views", render) if facts.triangles else []
    moves = any(part.motion or part.animated or part.physics for part in facts.parts)
    if pictures and (moves or facts.camera):
        shot = {"frames": spread(*facts.frame_range, _MOMENTS)} if moves else {"views": ["camera"]}
        pictures += site.use("look", shot | {"size": min(max(2 * site.views.resolution, 128), 1280)}).pictures
    return pictures
