"""Verdicts that come from outside, in a file: a person's, or another evaluator's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, model_validator

from ..common.errors import InputError
from ..common.schema import validate
from .side_files import match_id, read_side_file
from .verdicts import Rating, Ruling, Verdict, read_ruling


def _ruling(score: Any) -> Ruling:
    if (ruling := read_ruling(score)) is None:
        raise ValueError(f"{score!r} is no verdict. Write 1 for a pass, 0 for a fail, or null")
    return ruling


def _not_a_flag(score: Any) -> Any:
    if isinstance(score, bool):
        raise ValueError("write a whole number, or null")
    return None if score == "" else score


_Text = Annotated[str, BeforeValidator(lambda text: "" if text is None else text)]


class _Entry(BaseModel, coerce_numbers_to_str=True):
    id: str
    judge: _Text = ""
    """Where it is not the whole file's."""
    evidence: _Text = Field("", validation_alias=AliasChoices("evidence", "reasons"))


class _RubricScore(_Entry):
    score: Annotated[Ruling, BeforeValidator(_ruling)]


class _DimensionScore(_Entry):
    score: Annotated[int | None, BeforeValidator(_not_a_flag)]


class _VerdictFile(BaseModel):
    """Other keys are allowed, so that the official evaluator's judgement.json is one too."""

    judge: _Text = Field("", validation_alias=AliasChoices("judge", "model"))
    rubric_scores: list[_RubricScore] = []
    dimension_scores: list[_DimensionScore] = []

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not {"rubric_scores", "dimension_scores"} & self.model_fields_set:
            raise ValueError('a verdict file has "rubric_scores", "dimension_scores" or both')
        return self


_Scored = TypeVar("_Scored", _RubricScore, _DimensionScore)


@dataclass(frozen=True)
class GivenVerdicts:
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    ratings: dict[str, Rating] = field(default_factory=dict)

    def overrule(self, measured: Verdict) -> Verdict:
        """A given verdict outranks a check and a model."""
        given = self.verdicts.get(measured.id)
        return measured if given is None else replace(given, checks=measured.checks, opinions=measured.opinions)

    def overrule_rating(self, rating: Rating) -> Rating:
        return replace(self.ratings.get(rating.id, rating), mark=rating.mark)


def load_verdicts(
    path: Path | None, task_id: str, criteria: Sequence[str], dimensions: Sequence[str], scale: range = range(1, 11)
) -> GivenVerdicts:
    if path is None:
        return GivenVerdicts()
    file = validate(_VerdictFile, read_side_file(path, task_id), str(path))
    for entry in (each for each in file.dimension_scores if each.score is not None and each.score not in scale):
        raise InputError(
            f"{path}: dimension_scores: {entry.id} is {entry.score}. Write "
            f"a whole number from {scale[0]} to {scale[-1]}."
        )
    judge = file.judge or path.name
    return GivenVerdicts(
        {
            key: Verdict(key, entry.score, entry.judge or judge, entry.evidence or f"Given in {path.name}.")
            for key, entry in _by_id(file.rubric_scores, criteria, "criterion", path).items()
            if entry.score != "unjudged"
        },
        {
            key: Rating(key, entry.score, entry.judge or judge, entry.evidence)
            for key, entry in _by_id(file.dimension_scores, dimensions, "dimension", path).items()
            if entry.score is not None
        },
    )


def _by_id(entries: Iterable[_Scored], known: Sequence[str], what: str, path: Path) -> dict[str, _Scored]:
    found: dict[str, _Scored] = {}
    for entry in entries:
        key = match_id(entry.id, known, what, path)
        if found.setdefault(key, entry).score != entry.score:
            raise InputError(f"{path}: {key} is scored twice, and differently. Keep one.")
    return found
