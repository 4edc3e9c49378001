"""Finding a model's key, and the private file that keeps one for each server."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from ..common.errors import InputError
from ..common.files import staged
from ..common.places import settings_folder
from ..common.reading import read_json
from .addresses import Address, key_variable
from .choice import ModelChoice
from .errors import AccessError

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Key:
    value: str = field(repr=False)
    source: str


def find_key(choice: ModelChoice) -> Key | None:
    """The more a place says about this very use of a model, the sooner it is looked in."""
    if named := _from_variables(*choice.key_variables):
        return named
    if stored := _stored().get(Address.of(choice).origin):
        return _checked(stored, "your file of keys")
    return _from_variables(key_variable(choice))


def demand_key(choice: ModelChoice) -> Key | None:
    """Only a Chat Completions server of one's own may need none."""
    key = find_key(choice)
    if key is None and (choice.api != "chat" or Address.of(choice).is_a_providers_own):
        elsewhere = " If it is served elsewhere, give its endpoint." * (choice.api == "chat")
        raise AccessError(f"{choice.name} needs a key. {how_to_give_a_key(choice)}{elsewhere}")
    return key


def how_to_give_a_key(choice: ModelChoice) -> str:
    variables = " or ".join(f"${name}" for name in (*choice.key_variables[:1], key_variable(choice)))
    return f"Set {variables}, or press Set Key in the panel."


def store_key(choice: ModelChoice, key: str) -> None:
    """It is only ever sent to the server that `choice` names."""
    if not key.strip():
        raise InputError("The key is empty. Paste it into the field.")
    _change(Address.of(choice).origin, _checked(key, "the field").value)


def forget_key(choice: ModelChoice) -> None:
    _change(Address.of(choice).origin, None)


def _from_variables(*names: str) -> Key | None:
    return next((_checked(value, f"${name}") for name in names if (value := os.environ.get(name, "")).strip()), None)


def _checked(written: str, source: str) -> Key:
    value = written.strip().lstrip("\ufeff")
    if not (value.isascii() and value.isprintable()) or " " in value:
        raise AccessError(f"The key in {source} holds a space or a character that no key has. Copy it again.")
    return Key(value, source)


def _file() -> Path:
    return settings_folder() / "keys.json"


def _stored() -> dict[str, str]:
    if not (path := _file()).is_file():
        return {}
    match read_json(path):
        case {"format_version": int(version), "keys": dict(keys)} if version <= FORMAT_VERSION:
            return {origin: key for origin, key in keys.items() if isinstance(key, str)}
    raise InputError(f"{path}: damaged, or written by a newer Worldwright. Upgrade, or move it away.")


def _change(origin: str, key: str | None) -> None:
    with FileLock(_file().with_suffix(".lock")):
        keys = {place: value for place, value in (_stored() | {origin: key}).items() if value}
        with staged(_file()) as draft:
            draft.touch(mode=0o600)
            draft.write_text(json.dumps({"format_version": FORMAT_VERSION, "keys": keys}, indent=2))
