import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from worldwright.llm.errors import UnusableAnswerError
from worldwright.llm.messages import Answer
from worldwright.llm.structured import read_json_answer

OBJECTS = st.dictionaries(st.sampled_from("abc"), st.integers() | st.text() | st.lists(st.none()), min_size=1)


@given(OBJECTS, st.sampled_from(["{}", "```json\n{}\n```", "Here it is: {} Good luck!", '<think>{{"a"</think>{}']))
def test_an_object_is_found_however_it_is_dressed(value, dress):
    assert read_json_answer(Answer(dress.format(json.dumps(value)))) == value


@given(st.text('{}[]":,a1 \\'))
def test_any_text_gives_an_object_or_a_complaint(text):
    with suppress(UnusableAnswerError):
        assert isinstance(read_json_answer(Answer(text)), dict)


@pytest.mark.parametrize(
    "text",
    [
        '{"score": <1, 0 or null>}',
        '{"score": 1 or 0}',
        '{"score": 1|0}',
        '{"score": 4 out of 5}',
        '<think>Perhaps {"score": 1}, but it floats',
        '{"score": 0} The label reads {"score": 1}',
        '{"evidence": "it says "score": 1, "x" on it", "score": 0',
    ],
)
def test_a_template_a_draft_or_a_quote_is_no_answer(text):
    with pytest.raises(UnusableAnswerError):
        read_json_answer(Answer(text))


def test_slips_are_mended_but_an_unfinished_entry_is_not_guessed_at():
    assert read_json_answer(Answer("{'a': [1, 2,], b: True}")) == {"a": [1, 2], "b": True}
    assert read_json_answer(Answer('{"a": [{"n": 10}, {"n": 1')) == {"a": [{"n": 10}]}
    for answer in (Answer('{"a": 1}', ending="cut off"), Answer('{"a": 1}', ending="refused"), Answer('{"a":' * 9999)):
        with pytest.raises(UnusableAnswerError):
            read_json_answer(answer)
