"""The shape of a check. Everything is validated when it is read, so that a mistake never becomes a verdict."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ...common.schema import suggest
from .expectation import Expectation, parse_expectation, parse_quantity
from .measure import Measure
from .of_objects import OBJECT_MEASURES
from .of_outputs import OUTPUT_MEASURES
from .of_scene import SCENE_MEASURES

COUNT = "count"
"""The one measure of a selection itself."""

OUTPUT_ROLES = ("output", "image", "video")
_CUT_MEASURES = {"length", "breadth", "diameter"}
_OBJECT_TYPES = (
    *("mesh", "curve", "curves", "surface", "meta", "font", "volume", "pointcloud", "gpencil", "greasepencil"),
    *("armature", "lattice", "empty", "light", "light_probe", "camera", "speaker"),
)


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


_Lower = BeforeValidator(_lower)
_Names = Annotated[list[Annotated[str, Field(min_length=1, max_length=200)]], BeforeValidator(_as_list)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Selector(_Strict):
    role: Annotated[Literal["scene", "subject", "objects", "camera", "lights", "output", "image", "video"], _Lower] = (
        "objects"
    )
    name: _Names = []
    material: _Names = []
    collection: _Names = []
    type: _Names = []
    by: Annotated[Literal["object", "material"], _Lower] = "object"
    where: dict[str, Any] = {}
    pick: Annotated[Literal["largest", "smallest", "highest", "lowest"] | None, _Lower] = None

    @model_validator(mode="before")
    @classmethod
    def _from_role(cls, value: Any) -> Any:
        return {"role": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _fits_its_role(self) -> Self:
        allowed = {"role"} if self.role == "scene" else {"role", "name", "where"}
        if self.role in ("scene", *OUTPUT_ROLES) and (extra := self.model_fields_set - allowed):
            raise ValueError(f"the role {self.role!r} takes no {min(extra)!r}. Leave it out")
        for kind in self.type:
            if kind.lower() not in _OBJECT_TYPES:
                raise ValueError(f"there is no type of object {kind!r}. {suggest(kind.lower(), _OBJECT_TYPES)}")
        _ = self.filters
        return self

    @property
    def measures(self) -> dict[str, Measure]:
        if self.role == "scene":
            return SCENE_MEASURES
        return OUTPUT_MEASURES if self.role in OUTPUT_ROLES else OBJECT_MEASURES

    @cached_property
    def filters(self) -> dict[str, Expectation]:
        return _parse_all(self.where, self.measures, self.role)


class Condition(_Strict):
    of: Selector
    expect: Annotated[dict[str, Any], Field(min_length=1)]
    each: bool = False
    at_height: Annotated[float, BeforeValidator(lambda written: parse_quantity(written, "m"))] | None = None

    @model_validator(mode="after")
    def _is_measurable(self) -> Self:
        cuts_the_subject = self.of == Selector(role="subject") and not self.each
        if (not set(self.expectations) <= _CUT_MEASURES or not cuts_the_subject) and self.at_height is not None:
            raise ValueError('"at_height" goes with "of": "subject", and with diameter, length or breadth')
        return self

    @cached_property
    def expectations(self) -> dict[str, Expectation]:
        counting = {} if self.of.role == "scene" else {COUNT: Measure(len)}
        return _parse_all(self.expect, counting | self.of.measures, self.of.role)


class Check(Condition):
    settles: bool = False
    when: Condition | None = None
    note: str = ""


Checks = Annotated[list[Check], BeforeValidator(_as_list)]


class InlineChecks(BaseModel):
    """A criterion, of which only the checks matter here."""

    checks: Checks = []


class CheckFile(_Strict):
    format_version: int = 1
    task_id: str | None = None
    note: str = ""
    criteria: dict[str, Checks]


def _parse_all(written: dict[str, Any], measures: dict[str, Measure], role: str) -> dict[str, Expectation]:
    parsed = {}
    for key, expected in written.items():
        if (name := key.strip().lower()) not in measures:
            raise ValueError(f"the role {role!r} has no measure {key!r}. {suggest(name, measures)}")
        try:
            parsed[name] = parse_expectation(expected, measures[name])
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None
    return parsed
