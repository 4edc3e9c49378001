"""A comparison's files, which never take the place of anyone else's."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...common.errors import InputError
from ...common.files import write_json, write_text
from ...judge.report.page import COMPARISON_PAGE, render_page
from ...judge.result import NewerFormatError
from ..summary import as_text
from .sources import Source
from .task_folders import read_if_there

FORMAT, FORMAT_VERSION = "worldwright-comparison", 1
PAGE, _RECORD, _TABLE = "comparison.html", "comparison.json", "comparison.csv"
_FIGURES = ("source", "best_rank", "worst_rank", "score", "score_min", "score_max")
_STATUSES = ("scored", "partial", "failed", "error", "pending")


def check_output(output: Path, sources: Sequence[Source]) -> None:
    if output.is_file():
        raise InputError(f"{output}: is a file. Name a folder as --output.")
    for source in sources:
        if source.kind != "worldwright" and output.resolve().is_relative_to(source.path.resolve()):
            raise InputError(f"{output}: lies within {source.path}, which is only to be read. Choose another --output.")
    try:
        record = read_if_there(output / _RECORD)
    except InputError:
        record = None
    match record:
        case {"format": str(name), "format_version": int(version)} if name == FORMAT:
            if version > FORMAT_VERSION:
                raise NewerFormatError(f"{output / _RECORD}: made by a newer Worldwright (format {version}). Upgrade.")
        case _ if present := [name for name in (_RECORD, PAGE, _TABLE) if (output / name).exists()]:
            raise InputError(f"{output}: its {present[0]} is not from Worldwright. Choose another --output.")


def write_comparison(comparison: Mapping[str, Any], output: Path) -> None:
    write_json(output / _RECORD, comparison)  # first, as it is what marks the others as ours
    write_text(output / _TABLE, _as_csv(comparison["leaderboard"]))
    shown = {key: value for key, value in comparison.items() if key != "report"}  # the page names no path
    write_text(output / PAGE, render_page(shown, COMPARISON_PAGE))


def _as_csv(tables: Sequence[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("by", "group", "task_count", *_FIGURES, "interval_low", "interval_high", *_STATUSES))
    for table in tables:
        for row in table["rows"]:
            figures = (*(row[name] for name in _FIGURES), *(row["interval"] or (None, None)))
            counts = (row["statuses"].get(status, 0) for status in _STATUSES)
            writer.writerow(map(as_text, (table["by"], table["group"], table["task_count"], *figures, *counts)))
    return text.getvalue()
