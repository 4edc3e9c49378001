"""All the findings of a scene, gravest first."""

from collections.abc import Iterable

from ...bridge.facts import Facts
from ...bridge.findings import SEVERITIES, Finding
from .scale import find_scale_faults
from .setup import find_file_faults, find_material_faults, find_stage_faults


def scene_findings(facts: Facts, *, travels_alone: bool) -> list[Finding]:
    return ranked(
        *(find_stage_faults(facts), find_file_faults(facts, travels_alone=travels_alone), facts.findings),
        *(find_material_faults(facts), find_scale_faults(facts)),
    )


def ranked(*findings: Iterable[Finding]) -> list[Finding]:
    return sorted((each for some in findings for each in some), key=lambda each: SEVERITIES.index(each.severity))
