"""This very Worldwright as a wheel, for a container to install."""

import base64
import hashlib
import tomllib
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ... import __version__

SOURCE = f"worldwright-{__version__}-py3-none-any.whl"
_ROOT = Path(__file__).resolve().parents[2]
_INFO = f"worldwright-{__version__}.dist-info"


def write_source(path: Path) -> None:
    packages = [each.parent for each in sorted(_ROOT.glob("*/__init__.py"))]
    paths = [*sorted(_ROOT.glob("*.py")), *(each for package in packages for each in sorted(package.rglob("*")))]
    kept = (each for each in paths if each.is_file() and "__pycache__" not in each.parts)
    files = {f"worldwright/{each.relative_to(_ROOT).as_posix()}": each.read_bytes() for each in kept}
    about = ["Metadata-Version: 2.1", "Name: worldwright", f"Version: {__version__}"]
    texts = {
        "METADATA": "\n".join(about + [f"Requires-Dist: {each}" for each in _requirements()]),
        "WHEEL": "Wheel-Version: 1.0\nGenerator: worldwright\nRoot-Is-Purelib: true\nTag: py3-none-any",
        "entry_points.txt": "[console_scripts]\nworldwright = worldwright.__main__:main",
    }
    files |= {f"{_INFO}/{name}": f"{text}\n".encode() for name, text in texts.items()}
    record = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[f"{_INFO}/RECORD"] = "\n".join([*record, f"{_INFO}/RECORD,,\n"]).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(path, "w") as wheel:
        for name, content in files.items():
            wheel.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def _requirements() -> list[str]:
    if (project := _ROOT / "pyproject.toml").is_file():
        return list(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["dependencies"])
    return [each for each in metadata.requires("worldwright") or () if "extra ==" not in each]


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
