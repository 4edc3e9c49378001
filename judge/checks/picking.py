"""Naming one particular object in a selector."""

from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase

from ...benchmark_data.names import fold
from ...common.errors import InputError


@dataclass(frozen=True)
class Picked:
    """An object, among the other names of its scene. It has no name if it is gone, or was never picked."""

    name: str
    others: tuple[str, ...] = ()

    def pattern(self) -> str:
        """A plain name also selects the longer ones that hold it, as `Cube` does `Cube.001`. A wildcard does not."""
        if not self.name:
            raise InputError("its object is not in the scene. Pick one, or measure the subject.")
        others = [fold(other) for other in self.others]
        for pattern in self._patterns():
            whole = pattern if "*" in pattern or "?" in pattern else f"*{pattern}*"
            if not any(fnmatchcase(other, fold(whole).replace("[", "[[]")) for other in others):
                return pattern
        raise InputError(f"the name “{self.name}” is too like another object's. Rename one of them.")

    def _patterns(self) -> Iterator[str]:
        yield from (self.name, f"*{self.name}")
        yield from (f"{self.name[:at]}?{self.name[at + 1 :]}" for at in range(len(self.name)))
