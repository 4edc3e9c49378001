"""Which objects of a submission play the roles that its checks declare."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ...bridge.facts import Part
from .measure import Unknown

_NAMES_SHOWN = 4


@dataclass(frozen=True)
class Players:
    things: list[list[Part]]
    """The parts of each: one list for a pump, five for five pods."""
    authority: str
    """Who says so, as in "by name"."""


Cast = Mapping[str, Players | Unknown]


def credit(roles: Iterable[str], cast: Cast) -> str:
    """The end of an evidence line. It is empty if none of these roles has players."""
    found = {role: players for role in roles if isinstance(players := cast.get(role), Players)}
    return "".join(f" [{role} = {_listed(players)}, {players.authority}]" for role, players in found.items())


def _listed(players: Players) -> str:
    names = list(dict.fromkeys(part.name for parts in players.things for part in parts))
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(f"“{name}”" for name in names[:_NAMES_SHOWN]) + more
