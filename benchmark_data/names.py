"""Rules for the file names that datasets, archives and hubs hand us."""

import re
import unicodedata

MAX_NAME_BYTES = 255
MAX_PATH_BYTES = 1024
MAX_TASK_ID_BYTES = 128

_SYSTEM_FILES = {".ds_store", "thumbs.db", "desktop.ini"}
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_PLAIN_FILE_NAME = re.compile(r'[^\x00-\x1f\x7f\ud800-\udfff<>:"/\\|?*]+')


def fold(name: str) -> str:
    """One spelling for all the names that macOS and Windows take for the same."""
    return unicodedata.normalize("NFC", name).casefold()


def clean_path(stated: str) -> str:
    """`stated` as a relative posix path, empty for the folder itself. A ValueError says why it is unsafe."""
    path = stated.replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if not path:
        raise ValueError("is empty")
    if path.startswith("/") or any(re.match(r"[A-Za-z]:", part) for part in parts):
        raise ValueError("is absolute or names a drive")
    if ".." in parts:
        raise ValueError("leaves its folder through '..'")
    if re.search(r"[\x00\ud800-\udfff]", path):
        raise ValueError("holds a NUL, or is not valid UTF-8")
    if len(path.encode()) > MAX_PATH_BYTES or any(len(part.encode()) > MAX_NAME_BYTES for part in parts):
        raise ValueError(f"is too long (the limits are {MAX_NAME_BYTES} bytes a name and {MAX_PATH_BYTES} a path)")
    return "/".join(parts)


def folders_above(path: str) -> list[str]:
    """`a/b/c` lies in `a` and `a/b`."""
    return [path[:index] for index, character in enumerate(path) if character == "/"]


def is_mac_sidecar(path: str) -> bool:
    """What Finder adds to a ZIP or a foreign disk. These files carry the suffix of the real one."""
    return any(part == "__MACOSX" or part.startswith("._") for part in path.split("/"))


def is_litter(path: str) -> bool:
    """A file that a file manager made, not the author."""
    return is_mac_sidecar(path) or path.rpartition("/")[2].lower() in _SYSTEM_FILES


def check_task_id(task_id: str) -> str:
    """A task id names files and folders, on any system. A ValueError says so."""
    if (
        not _PLAIN_FILE_NAME.fullmatch(task_id)
        or task_id != task_id.strip(". ")
        or _WINDOWS_DEVICES.fullmatch(task_id)
        or len(task_id.encode()) > MAX_TASK_ID_BYTES
    ):
        raise ValueError(
            f"{task_id[:60]!r} cannot be used as a file name. Use up to {MAX_TASK_ID_BYTES} letters, digits, _ and -"
        )
    return task_id
