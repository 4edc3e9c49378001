"""Making folders and ZIPs from a table of files, also the odd ZIPs that real tools write."""

import warnings
import zipfile

# The least that has a Blender file's header and last block.
BLEND = b"BLENDER-v402" + bytes(range(256)) * 8 + b"ENDB" + bytes(20)
LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"0" * 64 + b"\nsize 12345\n"


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def read_files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def wrapped(files, folder):
    return {f"{folder}/{name}": content for name, content in files.items()}


class _UnmarkedName(zipfile.ZipInfo):
    """A name stored as given bytes, without the UTF-8 flag."""

    def __init__(self, stored):
        super().__init__("placeholder")
        self.stored = stored

    def _encodeFilenameFlags(self):  # noqa: N802
        return self.stored, self.flag_bits


def unmarked(stored, extra=b""):
    info = _UnmarkedName(stored)
    info.extra = extra
    return info


def write_zip(path, files, compression=zipfile.ZIP_DEFLATED):
    """`files` is a dict or a list of pairs; a name may be a ZipInfo."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", compression) as archive, warnings.catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return path
