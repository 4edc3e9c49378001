from contextlib import suppress
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st
from worldwright.benchmark_data.names import check_task_id, clean_path


@given(st.lists(st.sampled_from(["a", "é", ".", "..", "/", "\\", "C:", "\0", " "]), max_size=8).map("".join))
def test_a_clean_path_stays_in_its_folder_on_any_system(stated):
    with suppress(ValueError):
        path = clean_path(stated)
        for kind in (PurePosixPath, PureWindowsPath):
            assert not kind(path).anchor
            assert ".." not in kind(path).parts


def test_harmless_spellings_are_tidied():
    assert clean_path("./textures//wood\\oak..png") == "textures/wood/oak..png"


@pytest.mark.parametrize("task_id", ["", ".", "a/b", "a\\b", "a:b", ".hidden", "dot.", "com1.txt", "a\n", "x" * 129])
def test_task_ids_that_could_not_name_a_file(task_id):
    with pytest.raises(ValueError, match="cannot be used as a file name"):
        check_task_id(task_id)
