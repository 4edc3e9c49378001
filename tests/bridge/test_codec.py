import math

from hypothesis import given
from hypothesis import strategies as st
from worldwright.bridge.codec import decode, encode
from worldwright.bridge.facts import Extent, Part
from worldwright.judge.result import Result

st.register_type_strategy(float, st.floats(allow_nan=False, allow_infinity=False))


@given(st.builds(Part, extent=..., surfaces=..., motion=..., camera=..., uv=...))
def test_facts_come_back_as_they_went(part):
    assert decode(Part, encode(part)) == part


@given(st.builds(Result, criteria=..., dimensions=..., outputs=..., clips=..., score=...))
def test_results_come_back_as_they_went(result):
    assert Result.from_json(result.to_json() | {"a_later_key": 1}, "result.json") == result


def test_a_number_that_json_cannot_hold_is_null():
    encoded = encode(Extent(((math.inf, 0, 0), (1, 1, 1)), math.nan, 1, 12))
    assert (encoded["bounds_m"][0][0], encoded["length_m"]) == (None, None)
    assert math.isnan(decode(Extent, encoded).bounds_m[0][0])
