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
OBJECT_TYPES = (
    *("mesh", "curve", "curves", "surface", "meta", "font", "volume", "pointcloud", "gpencil", "greasepencil"),
    *("armature", "lattice", "empty", "light", "light_probe", "camera", "speaker"),
)


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


_Lower = BeforeValidator(_lower)
_Names = Annotated[list[Annotated[str, Field(min_length=1, max_length=200)]], BeforeValidator(_as_list)]
_RoleName = Annotated[str, Field(min_length=1, max_length=60), _Lower]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Role(_Strict):
    """Something that a brief asks for, such as a pump, which any objects of a submission may play."""

    description: Annotated[str, Field(min_length=1, max_length=500)]
    names: _Names = []
    """What a builder is likely to call it."""
    several: bool = False
    where: dict[str, Any] = {}
    """What an object so named has to be like, for its name to be believed."""

    @model_validator(mode="before")
    @classmethod
    def _from_description(cls, value: Any) -> Any:
        return {"description": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _is_measurable(self) -> Self:
        _ = self.filters
        return self

    @cached_property
    def filters(self) -> dict[str, Expectation]:
        return _parse_all(self.where, OBJECT_MEASURES, "objects")


class Selector(_Strict):
    role: Annotated[Literal["scene", "subject", "objects", "camera", "lights", "output", "image", "video"], _Lower] = (
        "objects"
    )
    plays: _RoleName | None = None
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
        if self.plays and (extra := self.model_fields_set & {"role", "name", "material", "collection"}):
            raise ValueError(f'"plays" says which objects are meant, and takes no {min(extra)!r}. Leave it out')
        for kind in self.type:
            if kind.lower() not in OBJECT_TYPES:
                raise ValueError(f"there is no type of object {kind!r}. {suggest(kind.lower(), OBJECT_TYPES)}")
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

    @property
    def roles(self) -> list[str]:
        """The declared roles that it speaks of."""
        return [condition.of.plays for condition in (self.when, self) if condition and condition.of.plays]


Checks = Annotated[list[Check], BeforeValidator(_as_list)]
Roles = dict[_RoleName, Role]


class InlineChecks(BaseModel):
    """A criterion, of which only the checks matter here."""

    checks: Checks = []


class InlineRoles(BaseModel):
    roles: Roles = {}


class Annotation(_Strict):
    """A criterion's checks, with words beside them for whoever edits the file."""

    criterion: str = ""
    note: str = ""
    checks: Checks


class CheckFile(_Strict):
    format_version: int = 1
    task_id: str | None = None
    note: str = ""
    drafted_by: str = ""
    roles: Roles = {}
    criteria: dict[str, Any]
    """For each id, its `Checks` or an `Annotation`."""


def _parse_all(written: dict[str, Any], measures: dict[str, Measure], role: str) -> dict[str, Expectation]:
    parsed = {}
    for key, expected in written.items():
        if (name := key.strip().lower()) not in measures:
            alike = [each for each in measures if name in each.split("_")]
            raise ValueError(f"the role {role!r} has no measure {key!r}. {suggest(name, alike or measures)}")
        try:
            parsed[name] = parse_expectation(expected, measures[name])
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None
    return parsed
