"""Running every rule that looks at geometry."""

from ...bridge.findings import Finding
from ...bridge.local import Steps
from ...common.progress import Progress
from .floating import find_floating
from .framing import find_framing_faults
from .intersecting import find_duplicates, find_intersecting
from .meshes import find_mesh_faults
from .survey import Survey

_RULES = (find_framing_faults, find_floating, find_intersecting, find_duplicates, find_mesh_faults)


def find_in_geometry(survey: Survey) -> Steps[list[Finding]]:
    findings: list[Finding] = []
    for done, rule in enumerate(_RULES):
        yield Progress("Looking for faults", done, len(_RULES))
        findings += rule(survey)
    return findings
