"""Putting the page together: its styles, scripts and data in one file."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

_WEB = Path(__file__).with_name("web")
_STYLES = ("theme.css", "parts.css", "overview.css", "task.css", "gallery.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.-]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def render_page(data: Mapping[str, Any]) -> str:
    """Other people's text enters only as JSON, which the scripts put into text nodes."""
    style, script = "\n".join(map(_read, _STYLES)), _bundle("main.js", set())
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "img-src 'self' file: data:; media-src 'self' file:; base-uri 'none'; form-action 'none'"
    )
    # With no "<" in it, nothing in the data can end its element.
    embedded = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":")).replace("<", "\\u003c")
    return Template(_read("page.html")).substitute(policy=policy, style=style, script=script, data=embedded)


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
