"""What an agent is told of its task, its Blender and its user. None of it comes from a rubric."""

from collections.abc import Sequence
from pathlib import Path

from ..bridge.requests import BlenderInfo, MeasureScene
from ..judge.findings.gathering import scene_findings
from ..mcp_server.crafts import craft_of
from ..mcp_server.instructions import describe_blender
from ..mcp_server.showing import open_pictures
from .record import Step
from .site import Site

_UNATTENDED = "Nobody can answer questions: where the brief is silent, decide as a good artist would."
_ATTENDED = """\
An artist is watching, and the scene is theirs. Keep what they made unless they ask otherwise; the cube, light and \
camera of a new file may go. They may edit between your turns, and you will be told: build on that and never undo it. \
Say in a sentence what you are about to do, in their language and without Markdown. Render files only if they ask."""
_MOST_CHANGES = 12
BEFORE_MESSAGE = "before message"


def system_prompt(instructions: str, info: BlenderInfo, *, has_artist: bool, has_window: bool = False) -> str:
    company = _ATTENDED if has_artist else _UNATTENDED
    return "\n\n".join((instructions, company, describe_blender(info, has_window=has_window)))


def message(site: Site, text: str, references: Sequence[Path]) -> Step:
    """The first comes with the task, if there is one. With an artist, each is preceded by a checkpoint."""
    attempt, number = site.attempt, len(site.record.of_kind("message")) + 1
    lines, pictures = [text.strip()], list(open_pictures(references).values())
    if number == 1 and attempt.task.brief:
        task = site.do("Reading the task", lambda call: craft_of(attempt.task).describe(call, attempt))
        is_more = text.strip() not in ("", attempt.task.brief.strip())
        lines, pictures = [task.text, f"The artist adds: {text.strip()}" * is_more], [*task.pictures, *pictures]
    elif number == 1:
        lines.append(f"Any files to deliver go in {attempt.folder.outputs}. render and export_scene write there.")
    if references:
        lines.append(f"Reference pictures, shown below: {', '.join(map(str, references))}")
    if site.has_artist:
        site.checkpoint(site.unused_name(BEFORE_MESSAGE))
    if site.workshop.has_window and number == 1:
        site.record.tolerated = _faults_found(site)
        lines.append(f"The scene as you find it:\n{site.use('get_scene_info', {}).text}")
    return Step("message", "\n\n".join(filter(None, lines)), site.keep(pictures), text.strip())


def taking_back(text: str) -> Step:
    """It is a message, so that a handover and a critic never read the request without it."""
    words = f'I take back my request "{text}". The scene is again as it was before it. Do not redo that unless I ask.'
    return Step("message", words, typed=words)


def artists_changes(changes: Sequence[str]) -> str:
    listed = "\n".join(list(dict.fromkeys(changes))[-_MOST_CHANGES:])
    return f"The artist has changed the scene. Keep that, and look before you rely on what you knew.\n{listed}"


def _faults_found(site: Site) -> list[str]:
    facts = site.do("Measuring the scene", lambda call: call.ask(MeasureScene(alone=True)))
    return [each.check for each in scene_findings(facts, travels_alone=False)] if facts.triangles else []
