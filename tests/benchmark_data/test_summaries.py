from dataclasses import replace

import pytest
from support.archives import write_files
from support.datasets import harbor_files
from worldwright.benchmark_data.datasets import load_tasks
from worldwright.benchmark_data.summaries import matching, summarise, values_of

STARTERS = [summarise(task) for task in load_tasks(None)]


def found(words="", **facets):
    return [each.task.task_id for each in matching(STARTERS, words, facets)]


def with_record(record, brief="A stool."):
    return summarise(replace(STARTERS[0].task, record=record, brief=brief))


def test_words_are_found_in_the_id_the_title_and_the_brief_in_any_case_and_order():
    assert found("TEA_SET") == found("life gongfu") == found("紫砂") == found("茶盘\u3000潮州") == ["tea_set"]
    assert found("gongfu locomotive") == []
    assert len(found("  ")) == len(STARTERS)


def test_filters_narrow_each_other_and_the_search():
    products = "Products & Manufacturing"
    assert found(category=products) == ["desk_lamp", "tea_set", "toy_locomotive"]
    assert found(category=products, language="English", modality="Text") == ["desk_lamp"]
    assert found("紫砂", language="English") == []
    assert values_of(STARTERS, "language") == ["Chinese", "English"]


def test_a_harbor_task_has_the_category_of_its_package(tmp_path):
    summaries = [summarise(task) for task in load_tasks(write_files(tmp_path, harbor_files()))]
    assert values_of(summaries, "category") == ["Furniture"]
    assert values_of(summaries, "modality") == ["Image", "Text", "Video"]


@pytest.mark.parametrize(
    "record", [{}, {"metadata": "none"}, {"category": 3, "metadata": {"title": " ", "language": []}}]
)
def test_what_is_not_stated_as_text_is_unknown(record):
    summary = with_record(record, "Model a\nstool.\0 " + "Keep it plain. " * 9)
    assert summary.facets == {"modality": "Text"}
    assert summary.title == "Model a stool. Keep it plain. Keep it plain. Keep it plain.…"


@pytest.mark.parametrize(("stated", "shown"), [("zh-CN", "Chinese"), ("EN_us", "English"), ("mixed", "Mixed")])
def test_spellings_of_a_language_are_one_filter(stated, shown):
    assert with_record({"metadata": {"language": stated}}).facets["language"] == shown


def test_a_chinese_opening_is_no_wider_than_an_english_one():
    assert with_record({}, "茶" * 200).title == "茶" * 29 + "…"
