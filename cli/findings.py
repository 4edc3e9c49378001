"""Findings, for people."""

from collections.abc import Mapping, Sequence
from typing import Any

from .console import plain, print_table, say

_SEVERITY_STYLES = {"error": "red", "warning": "yellow", "note": "cyan"}


def print_findings(findings: Sequence[Mapping[str, Any]]) -> None:
    if not findings:
        say("No findings.")
        return
    rows = [
        (
            finding["check"],
            plain(finding["severity"], _SEVERITY_STYLES.get(finding["severity"], "")),
            plain(finding["message"]) + plain(f"\n{finding['mend']}", "dim"),
        )
        for finding in findings
    ]
    print_table(("Finding", "Severity", "Fault and mend"), rows)
