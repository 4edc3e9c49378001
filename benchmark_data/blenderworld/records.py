"""The fields of BlenderWorld's records that we read. Tasks keep the stored records, with every other key."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from ..names import check_task_id, clean_path
from ..task import ResourceRole

RESOURCE_LISTS: dict[str, ResourceRole] = {
    "attachments": "attachment",
    "reference_images": "reference_image",
    "reference_videos": "reference_video",
    "supplemental_attachments": "supplement",
    "rubric_reference_images": "judge_reference_image",
}


def _file_path(stated: str) -> str:
    try:
        if path := clean_path(stated):
            return path
        raise ValueError("names no file")
    except ValueError as error:
        raise ValueError(f"the path {stated[:200]!r} {error}. Give a path within the dataset") from None


def _lower_case(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _hex_digest(value: str) -> str:
    if len(value) != 64 or value.strip("0123456789abcdef"):
        raise ValueError("should be a SHA-256 of 64 hexadecimal digits")
    return value


FilePath = Annotated[str, AfterValidator(_file_path)]
Sha256 = Annotated[str, BeforeValidator(_lower_case), AfterValidator(_hex_digest)]
TaskId = Annotated[str, AfterValidator(lambda task_id: check_task_id(task_id.strip()))]
Modality = Annotated[Literal["text", "image", "video"], BeforeValidator(_lower_case)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_is_absent(cls, stored: Any) -> Any:
        """Tools that pass records through a table write null or "" for a key that was left out."""
        if not isinstance(stored, dict):
            return stored
        # Unknown keys are welcome, so `Importance_Weight` would otherwise pass, and the weight count as 1.
        for key in stored:
            meant = re.sub(r"(?<=[a-z])(?=[A-Z])|[ -]", "_", key.strip()).lower()
            if meant in cls.model_fields and meant not in stored:
                raise ValueError(f"write the key {key!r} as {meant!r}")
        return {key: value for key, value in stored.items() if value is not None and value != ""}


class ResourceRecord(Record):
    path: FilePath
    task_relative_path: FilePath | None = None
    size: int | None = Field(None, alias="bytes", ge=0)
    sha256: Sha256 | None = None

    @model_validator(mode="before")
    @classmethod
    def _one_path_will_do(cls, stored: Any) -> Any:
        if isinstance(stored, dict) and "path" not in stored and "task_relative_path" in stored:
            return stored | {"path": stored["task_relative_path"]}
        return {"path": stored} if isinstance(stored, str) else stored


class TaskRecord(Record):
    task_id: TaskId | None = None
    modality: Modality | None = None
    query: str | None = None
    query_file: FilePath | None = None
    rubric_file: FilePath | None = None
    rubric_count: int | None = None
    attachments: tuple[ResourceRecord, ...] = ()
    reference_images: tuple[ResourceRecord, ...] = ()
    reference_videos: tuple[ResourceRecord, ...] = ()
    supplemental_attachments: tuple[ResourceRecord, ...] = ()
    rubric_reference_images: tuple[ResourceRecord, ...] = ()


class IndexLine(TaskRecord):
    task_id: TaskId


class CriterionRecord(Record):
    id: Words
    criterion: Words
    importance_weight: int = Field(0, ge=0, le=1_000_000)


class RubricRecord(Record):
    task_id: TaskId | None = None
    prompt: str | None = None
    rubrics: tuple[CriterionRecord, ...]


class IndexedRubric(Record):
    task_id: TaskId


class RubricIndex(Record):
    results: tuple[IndexedRubric, ...]
