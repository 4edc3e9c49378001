"""Running every check of motion on the open scene."""

from collections.abc import Callable, Iterator, Sequence

import bpy
import numpy as np

from ...benchmark_data.motion_checks import CHECKS
from ...bridge.local import Steps
from ...bridge.motion import CheckMotion
from ...bridge.motion_report import MotionFinding, MotionReport, Trajectory
from ...common.progress import Progress
from ..stand_in import author_camera
from .checks import collisions, falling, light, presence, rolling, soft, stability
from .checks.measured import Measured
from .recording import Recording, record

_FUNCTIONS: dict[str, Callable[[Recording], Iterator[Measured]]] = {
    each.__name__: each
    for each in (
        *(presence.changes, presence.mechanism, presence.cache, presence.visible),
        *(stability.blow_up, stability.energy, stability.settling, collisions.interpenetration, collisions.tunnelling),
        *(falling.support, falling.gravity, rolling.rolling, soft.deformation, soft.flow, light.light),
    )
}
_MOST_FAULTS, _MOST_TRAJECTORIES, _MOST_POINTS = 5, 8, 120


def check_motion(request: CheckMotion) -> Steps[MotionReport]:
    recording, findings = (yield from record(bpy.context.scene, request.asked, request.seconds)), []
    for done, name in enumerate(CHECKS):
        yield Progress(f"Checking {name.replace('_', ' ')}", done, len(CHECKS))
        with np.errstate(all="ignore"):  # a scene that has blown up is full of NaN
            findings += _findings(name, list(_FUNCTIONS[name](recording)), recording)
    frames = recording.frames
    return MotionReport(
        (frames[0], frames[-1]),
        recording.fps,
        findings,
        _trajectories(recording, findings),
        author_camera(recording.scene) is not None,
    )


def _findings(check: str, measured: Sequence[Measured], recording: Recording) -> list[MotionFinding]:
    """The first few faults; or else one object to stand for all that pass."""
    if not measured:
        return [MotionFinding(check, "not_applicable", None, None, None, "", "Nothing in the scene calls for it.")]
    faults = sorted((each for each in measured if each.verdict != "pass"), key=lambda each: (each.verdict, each.index))
    shown = faults[:_MOST_FAULTS] or [max(measured, key=lambda each: abs(each.value))]
    rest = len({each.name for each in faults or measured} - {each.name for each in shown})
    findings = []
    for each in shown:
        frame, more = (
            recording.frame(each.index),
            f" {rest:,} more {'do too' if faults else 'pass too'}." * bool(rest and each is shown[-1]),
        )
        message = f"{each.name or ''} {each.message}{f', at frame {frame}' * bool(faults)}.{more}".strip()
        value = float(f"{each.value:.4g}") if np.isfinite(each.value) else 0.0
        findings.append(
            MotionFinding(
                check, each.verdict, each.name, frame, value, each.unit, message, CHECKS[check].mend * bool(faults)
            )
        )
    return findings


def _trajectories(recording: Recording, findings: Sequence[MotionFinding]) -> list[Trajectory]:
    """Of what is at fault, and then of what goes farthest. A swarm's is that of its longest-lived member."""
    tracks = {each.name: each.centres for each in recording.movers if each.moves}
    tracks |= {
        each.obj.name: each.points[:, np.nan_to_num(np.ptp(each.points, axis=0)).sum(axis=1).argmax()]
        for each in recording.skins
    }
    for swarm in (each for each in recording.swarms if each.system is not None and each.moves):
        places = np.array(list(swarm.places.values()))
        tracks[swarm.obj.name] = places[:, np.isfinite(places[..., 0]).sum(axis=0).argmax()]
    faulty, found = {each.object for each in findings if each.verdict == "fail"}, []
    known = {name: np.flatnonzero(np.isfinite(track).all(axis=1)) for name, track in tracks.items()}
    reaches = {name: np.ptp(tracks[name][indices], axis=0).max() for name, indices in known.items() if len(indices)}
    for name in sorted(reaches, key=lambda name: (name not in faulty, -reaches[name]))[:_MOST_TRAJECTORIES]:
        indices = known[name][:: len(known[name]) // _MOST_POINTS + 1]
        found.append(
            Trajectory(name, list(map(recording.frame, indices)), tracks[name][indices].astype(float).round(4).tolist())
        )
    return found
