import errno

import pytest
from pydantic import BaseModel
from worldwright.common.errors import InputError, explain_os_error
from worldwright.common.schema import suggest, validate


class Part(BaseModel, extra="forbid"):
    count: int


class Kit(BaseModel):
    parts: list[Part]


def test_numbers_may_be_written_as_strings():
    assert validate(Kit, {"parts": [{"count": "4"}]}, "kit.json").parts[0].count == 4


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "top level: should be a JSON object."),
        ({"parts": {}}, "parts: should be a list."),
        ({"parts": [{"cont": 1}]}, "parts[0].count: this key is required; parts[0].cont: this key is not known."),
        ({"parts": [{}] * 5}, "parts[2].count: this key is required; and 2 more."),
    ],
)
def test_errors_name_the_file_and_the_place(value, message):
    with pytest.raises(InputError, match=r"^kit\.json: ") as caught:
        validate(Kit, value, "kit.json")
    assert str(caught.value).endswith(message)


def test_suggestions():
    assert suggest("hieght", ["width", "height"]) == "Did you mean 'height'?"
    assert suggest("mass", ["width", "height"]) == "Choose from width, height."
    assert suggest("mass", ["width", "height"], most=1) == "Choose from width, …"


def test_a_full_disk_is_one_line():
    assert explain_os_error(OSError(errno.ENOSPC, "No space left", "out/a.png")) == "out/a.png: No space left."
