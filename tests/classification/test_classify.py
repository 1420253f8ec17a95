from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from esglean import InputError, UsageError
from esglean.classification import classify


def test_labels_are_best_first_and_follow_each_threshold(model):
    result = classify("sdgs", ["Water, solar, climate", "Fish"], model=model)
    assert [row.labels for row in result] == [[7, 6, 13], []]
    assert result[1].scores == dict.fromkeys(range(1, 18), 0.01) | {14: 0.45}
    assert result.warnings == ()


def test_an_empty_text_keeps_its_row_and_is_not_scored(model):
    result = classify("sdgs", [" ", "Water", None, float("nan")], model=model)
    assert [row.labels for row in result] == [[], [6], [], []]
    assert result[0].scores == dict.fromkeys(range(1, 18), 0.0)
    assert model.seen == ["Water"]
    assert result.warnings == ("No text, and so no goal, on items 1, 3, 4.",)


def test_rows_that_share_a_line_are_counted(save, model):
    result = classify("sdgs", save('["Water", ""]', "texts.json"), model=model)
    assert result.warnings == ("No text, and so no goal, on item 2.",)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(["", "water", "solar", "tax"])))
def test_each_text_gets_its_own_answer_in_order(model, texts):
    expected = [{"water": [6], "solar": [7]}.get(text, []) for text in texts]
    assert [row.labels for row in classify("sdgs", iter(texts), model=model)] == expected


@pytest.mark.parametrize(
    ("content", "columns", "text"),
    [
        ("title,Text,body\na,b,c", None, "b"),
        ("Body,id,Title\na,1,c", None, "c\na"),
        ("News Title,news_content\na,b", None, "a\nb"),
        ("id,headline\n1,a", None, "a"),
        ("title,body\n,b", None, "b"),
        ("Project\na", None, "a"),
        ("text,Aim,Result\na,b,c", ["result", "AIM"], "c\nb"),
        (
            "Survey\n\nid,What did you do for the planet this year\n1,a",
            "what did you do for the planet this year",
            "a",
        ),
        ('{"text": ["a", "b"]}\n{"text": "a\\nb"}', None, "a\nb"),
    ],
)
def test_which_columns_are_read(save, model, content, columns, text):
    assert classify("sdgs", save(content), columns=columns, model=model)[0].text == text


@pytest.mark.parametrize(
    ("content", "columns", "error", "cause"),
    [
        ("id,Aim\n1,Water", None, InputError, 'It has: "id", "Aim". .* --column "Aim"'),
        ("id,Aim\n1,Water", "Am", UsageError, 'no column is named "Am". Use one of: "id", "Aim"'),
        ("id,text\n", None, InputError, "only a header"),
        ('{"text": "a"}\n{"text": {"a": 1}}', None, InputError, 'line 2: "text" is missing or'),
    ],
)
def test_faults_show_before_any_scoring(save, model, content, columns, error, cause):
    with pytest.raises(error, match=cause):
        classify("sdgs", save(content), columns=columns, model=model)
    assert model.seen == []


def test_the_users_own_labels_are_kept(model):
    row = {"text": "Water", "label": 1, "sdg": 2, "Labels": [3], "input_labels": 4, "scores": 5}
    (record,) = classify("sdgs", [row], model=model).records()
    assert record.pop("scores")[6] == 0.7
    assert record == {
        **{"text": "Water", "label": 1, "sdg": 2, "input_input_Labels": [3], "input_labels": 4},
        **{"input_scores": 5, "labels": [6], "label_names": ["Clean water and sanitation"]},
    }


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Nous avons réduit la consommation d'eau dans les usines du groupe.", "French"),
        ("公司减少了温室气体的排放", "Chinese"),
    ],
)
def test_one_text_in_another_language_is_named(model, text, language):
    texts = ["We cut the use of water in all of our plants.", text, "Solar panels"]
    (warning,) = classify("sdgs", texts, model=model).warnings
    assert f"item 2 seems to be in {language}, and the model covers only English" in warning


def test_no_goal_at_all_is_said(model):
    (warning,) = classify("sdgs", ["Tax"], model=model).warnings
    assert warning.startswith("No text got a goal.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("goals", ["a"]), "Unknown label set 'goals'. Name issues or sdgs"),
        (("sdgs", {"text": ["a"]}), "A dict cannot be classified"),
        (("sdgs", ["a", 3]), "Item 2 of the list"),
    ],
)
def test_wrong_arguments(model, arguments, cause):
    with pytest.raises(UsageError, match=cause):
        classify(*arguments, model=model)


def test_a_model_of_other_labels_is_refused(model):
    model.card = replace(model.card, labels=["E01"])
    with pytest.raises(UsageError, match="'keywords' does not give goals"):
        classify("sdgs", ["a"], model=model)
