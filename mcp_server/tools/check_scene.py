from ...bridge.findings import SEVERITIES, Finding
from ...bridge.requests import MeasureScene
from ...common.listing import some
from ...judge.figures import counted
from ...judge.findings.gathering import ranked, scene_findings
from ...judge.motion import as_findings, has_physics
from ..call import Call
from ..crafts import views_from
from ..live import as_submitted
from ..motion import check_motion
from ..reply import Reply
from ..tool import tool

_FINDINGS_SHOWN, _OBJECTS_SHOWN = 20, 12


@tool(read_only=True)
def check_scene(call: Call) -> Reply:
    """Find faults without rendering: floating, intersecting or doubled parts, bad framing, flipped normals, missing
    materials, files or light, absurd scale; and in an animation, unsound physics. Says how to mend each.
    """
    facts = as_submitted(call.ask(MeasureScene(alone=True)))
    findings = scene_findings(facts, travels_alone=False)
    findings = [each for each in findings if each.check != "no_camera" or not views_from(call)]
    if has_physics(facts):  # a still picture need not move
        findings = ranked(findings, as_findings(check_motion(call).findings, spared=("changes",)))
    scope = f"{counted(facts.objects, 'object')} at frame {facts.animation.current_frame}"
    if not findings:
        return Reply(f"Nothing found in {scope}. This does not compare the scene with the brief: look, and measure.")
    severities = [finding.severity for finding in findings]
    tally = ", ".join(
        counted(severities.count(severity), severity) for severity in SEVERITIES if severity in severities
    )
    lines = [f"{tally} in {scope}.", *map(_line, findings[:_FINDINGS_SHOWN])]
    if rest := findings[_FINDINGS_SHOWN:]:
        kinds = ", ".join(dict.fromkeys(finding.check for finding in rest))
        lines.append(f"{len(rest)} more are left out ({kinds}). Mend these, and check again.")
    return Reply("\n".join(lines))


def _line(finding: Finding) -> str:
    is_named = all(name in finding.message for name in finding.objects)
    objects = "" if is_named else f" Objects: {some(finding.objects, _OBJECTS_SHOWN)}."
    return f"- {finding.severity} {finding.check}: {finding.message}{objects} Mend: {finding.mend}"
