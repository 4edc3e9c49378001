"""Putting the page together: its styles, scripts and data in one file."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

_WEB = Path(__file__).with_name("web")
_SHARED_STYLES = ("theme.css", "parts.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.-]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


@dataclass(frozen=True)
class Page:
    script: str
    styles: tuple[str, ...]
    plain_files: str
    """Where a reader without JavaScript finds the same results."""


RUN_PAGE = Page(
    "main.js",
    ("overview.css", "task.css", "models.css", "gallery.css", "replay.css", "motion.css"),
    "summary.json and results.csv",
)
COMPARISON_PAGE = Page("comparison.js", ("comparison.css",), "comparison.json and comparison.csv")
BUILDS_PAGE = Page("builds.js", ("gallery.css", "replay.css"), "run.json and trajectory.json")


def render_page(data: Mapping[str, Any], page: Page = RUN_PAGE) -> str:
    """Other people's text enters only as JSON, which the scripts put into text nodes."""
    style, script = "\n".join(map(_read, (*_SHARED_STYLES, *page.styles))), _bundle(page.script, set())
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "img-src 'self' file: data:; media-src 'self' file:; base-uri 'none'; form-action 'none'"
    )
    # With no "<" in it, nothing in the data can end its element.
    embedded = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":")).replace("<", "\\u003c")
    template = Template(_read("page.html"))
    return template.substitute(policy=policy, style=style, script=script, data=embedded, files=page.plain_files)


def _bundle(module: str, included: set[str]) -> str:
    """A module after those that it imports, all in one scope: browsers refuse to import modules from file://."""
    if module in included:
        return ""
    included.add(module)
    source = _read(module)
    imported = "".join(_bundle(name, included) for name in _IMPORT.findall(source))
    return imported + _EXPORT.sub("", _IMPORT.sub("", source))


def _read(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
