"""The hubs that publish datasets: how each lists a repository's files, and where it serves them."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode, urljoin

from pydantic import BaseModel, Field, RootModel

from ..common.errors import InputError
from ..common.schema import validate
from .hub_http import HubClient

_MAX_PAGES = 2000
_MODELSCOPE_PAGE_SIZE = 150


@dataclass(frozen=True)
class RemoteFile:
    path: str
    size: int
    url: str
    sha256: str | None = None
    git_sha1: str | None = None
    """Git's hash of the blob, which is all that Hugging Face gives for a small file."""


@dataclass(frozen=True)
class Hub:
    default_revision: str
    address_variable: str
    default_address: str
    list_files: Callable[[HubClient, str, str, str], Iterator[RemoteFile]]
    """Takes a client, the address, the repository and the revision."""

    @property
    def address(self) -> str:
        address = os.environ.get(self.address_variable, "").strip().rstrip("/") or self.default_address
        return address if "://" in address else f"https://{address}"


class _LargeFile(BaseModel):
    oid: str = ""


class _HuggingFaceEntry(BaseModel):
    type: str
    path: str
    size: int = Field(0, ge=0)
    oid: str = ""
    lfs: _LargeFile | None = None


class _HuggingFacePage(RootModel[list[_HuggingFaceEntry]]):
    pass


class _ModelScopeEntry(BaseModel):
    type: str = Field(alias="Type")
    path: str = Field(alias="Path")
    size: int = Field(0, alias="Size", ge=0)
    sha256: str | None = Field(None, alias="Sha256")


class _ModelScopeData(BaseModel):
    files: list[_ModelScopeEntry] | None = Field(None, alias="Files")


class _ModelScopePage(BaseModel):
    code: int = Field(200, alias="Code")
    message: Any = Field(None, alias="Message")
    data: _ModelScopeData | None = Field(None, alias="Data")


def _list_hugging_face(client: HubClient, address: str, repo_id: str, revision: str) -> Iterator[RemoteFile]:
    revision = quote(revision, safe="")
    url = f"{address}/api/datasets/{repo_id}/tree/{revision}?recursive=true"
    for _ in range(_MAX_PAGES):
        page, next_page = client.get_json(url)
        for entry in validate(_HuggingFacePage, page, url).root:
            if entry.type == "file":
                source = f"{address}/datasets/{repo_id}/resolve/{revision}/{quote(entry.path, errors='replace')}"
                sha256, git_sha1 = (_hex(entry.lfs.oid, 64), None) if entry.lfs else (None, _hex(entry.oid, 40))
                yield RemoteFile(entry.path, entry.size, source, sha256, git_sha1)
        if not next_page:
            return
        # A mirror passes on links to the hub itself, which its users may be unable to reach.
        url = urljoin(url, next_page.replace(HUBS["huggingface"].default_address, address, 1))
    raise _endless(url)


def _list_modelscope(client: HubClient, address: str, repo_id: str, revision: str) -> Iterator[RemoteFile]:
    repo = f"{address}/api/v1/datasets/{repo_id}/repo"
    seen: set[str] = set()
    for number in range(1, _MAX_PAGES + 1):
        query = {"Revision": revision, "Root": "/", "Recursive": "True", "PageSize": _MODELSCOPE_PAGE_SIZE}
        url = f"{repo}/tree?{urlencode(query | {'PageNumber': number})}"
        page = validate(_ModelScopePage, client.get_json(url)[0], url)
        if page.code != 200 or page.data is None:
            raise InputError(f"{url}: the hub answered {page.code} ({page.message}). Check --repo-id and --revision.")
        # A short page need not be the last, since the server may cap its size.
        entries = [entry for entry in page.data.files or () if entry.path not in seen]
        if not entries:
            return
        seen.update(entry.path for entry in entries)
        for entry in entries:
            if entry.type == "blob":
                source = f"{repo}?{urlencode({'Revision': revision, 'FilePath': entry.path}, errors='replace')}"
                yield RemoteFile(entry.path, entry.size, source, _hex(entry.sha256 or "", 64))
    raise _endless(url)


def _hex(stated: str, digits: int) -> str | None:
    return stated.lower() if re.fullmatch(f"[0-9a-fA-F]{{{digits}}}", stated) else None


def _endless(url: str) -> InputError:
    return InputError(f"{url}: the list of files runs past {_MAX_PAGES:,} pages, the limit. Check --repo-id.")


HUBS = {
    "huggingface": Hub("main", "HF_ENDPOINT", "https://huggingface.co", _list_hugging_face),
    "modelscope": Hub("master", "MODELSCOPE_DOMAIN", "https://www.modelscope.cn", _list_modelscope),
}
