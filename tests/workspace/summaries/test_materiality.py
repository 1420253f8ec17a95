import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from esglean import InputError, Workspace, WorkspaceError
from esglean.workspace.summaries.weight_values import decimal_marks, read_weight


@pytest.fixture
def read(built_workspace, tmp_path):
    def reading(text):
        (path := tmp_path / "weights.csv").write_text(text, encoding="utf-8")
        with Workspace(built_workspace) as workspace:
            return workspace.summaries.read_materiality(path)

    return reading


@pytest.mark.parametrize(
    "text",
    [
        "topic,weight\nwater,3\nsafety,1\n",
        "water,3\nsafety,1\n",
        "Water,high\nHealth & Safety,LOW\n",
        "Our matrix\n\nThème;Poids (%)\nWater;0,75\nSAFETY;0,25\nTotal;1\n",
        "Topic,Weight,Why\nEnvironment,,\nWater (water),75%,Rivers\nsafety,25 %,\ntax,n/a,\n",
        "id,name,materiality\nwater,Eau,3 - High\nsafety,Sécurité,1 (low)\nwater,Eau,3\n",
        'topic,sector,weight\nwater,All,"1,500.0"\nsafety,,500\n',
        'topic,weight\nwater,"1,500"\nsafety,"0,5"\n',
        "water,safety\n3,1\n",
        "topic,2024\nwater,3\nsafety,1\n",
    ],
)
def test_the_ways_to_write_one_table(read, text):
    water, safety = read(text).weights
    assert (water.topic, safety.topic, water.whose, safety.whose) == ("water", "safety", None, None)
    assert water.weight == pytest.approx(3 * safety.weight)


@pytest.mark.parametrize(
    "text",
    [
        "sector,topic,weight\nPaper,water,3\nEnergy,water,1\nEnergy,ghg,2\n",
        "topic,Paper,Energy,Notes\nwater,3,1,Rivers\nghg,,2,\n",
        "sector,Water,Greenhouse gases\nPaper,high,\nEnergy,low,medium\n",
        ",water,ghg\nPaper,3,-\nEnergy,1,2\n",
        "Water,ghg,Industry\n3,,Paper\n1,2,Energy\n",
    ],
)
def test_long_and_wide_tables_by_sector(read, text):
    expected = {("water", 3, "Paper"), ("water", 1, "Energy"), ("ghg", 2, "Energy")}
    assert set(read(text).weights) == expected


def test_a_topic_without_a_weight_is_named(read):
    assert read("topic,weight\nwater,1\nghg,\n").warnings == ("A topic has no weight on line 3.",)


def test_a_workbook_may_have_numbers_and_ticks(workspace, tmp_path):
    book = Workbook()
    for row in (["Materiality"], [], ["Topic", "Weight"], ["Water", 0.25], ["Tax", True]):
        book.active.append(row)
    book.save(tmp_path / "weights.xlsx")
    table = workspace.summaries.read_materiality(tmp_path / "weights.xlsx")
    assert table.weights == (("water", 0.25, None), ("tax", 1, None))


@pytest.mark.parametrize(
    "text", ["topic,weight\nwater,1\nGHG emissions,2\n", "sector,water,GHG emissions\nPaper,1,2\n"]
)
def test_unknown_topics_are_named_and_never_guessed(read, text):
    table = read(text)
    assert [one.topic for one in table.weights] == ["water"]
    assert '"GHG emissions" (line' in table.warnings[0]
    assert "did you mean ghg?" in table.warnings[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("topic,weight\nwater,-1\n", 'line 2: "-1" is negative'),
        ("topic,weight\nwater,lots\n", "is no weight"),
        ("topic,weight\nwater,inf\n", "is no weight"),
        ("topic;weight\nwater;1,250\n", "may be 1250 or 1.250"),
        ("topic,weight\nwater,1\nWater,2\n", 'line 3: .* but "1" on line 2'),
        ("topic,weight\nwater,50%\nghg,2\n", "beside percentages"),
        ("topic,weight\nwater,0\n", "no topic has a weight"),
        ("topic,weight\n", "no topic has a weight"),
        ("topic,weight\nRivers,1\n", "Unknown topics.*Rivers"),
        ("topic,weight,weight\nwater,1,2\n", "two columns"),
        ("topic,impact,financial\nwater,1,2\n", "no column is headed weight"),
        ("city,size\nOslo,1\n", "names no topic"),
    ],
)
def test_a_fault_names_the_file_and_the_cause(read, text, words):
    with pytest.raises(InputError, match=f"weights.csv: .*{words}"):
        read(text)


@given(st.integers(0, 10**7), st.sampled_from(["{:.2f}", "{:,.2f}", "{:.2f}%"]), st.booleans())
def test_a_number_is_read_with_either_decimal_mark(hundredths, form, is_continental):
    text = form.format(hundredths / 100)
    text = text.translate(str.maketrans(".,", ",.")) if is_continental else text
    expected = hundredths / (10_000 if "%" in text else 100)
    assert read_weight(text, decimal_marks([text])).number == pytest.approx(expected)


def test_a_kept_table_outlives_its_file_and_a_faulty_successor(workspace, tmp_path):
    (path := tmp_path / "upload").write_text("topic,weight\nwater,2\n")
    kept = workspace.summaries.keep_materiality(path, "Matériel.csv")
    path.write_text("topic,weight\nwater,-2\n")
    with pytest.raises(InputError, match=r"^second\.csv: "):
        workspace.summaries.keep_materiality(path, "second.csv")
    assert workspace.summaries.materiality() == kept
    assert (kept.name, kept.weights) == ("Matériel.csv", (("water", 2, None),))
    workspace.summaries.forget_materiality()
    assert workspace.summaries.materiality() is None


@pytest.mark.parametrize(
    ("text", "words"), [("{", "cannot be read"), (json.dumps({"format": 2}), "newer esglean")]
)
def test_an_unusable_kept_table_is_not_taken_for_equal_weights(workspace, text, words):
    (workspace.folder / "materiality.json").write_text(text)
    with pytest.raises(WorkspaceError, match=words):
        workspace.summaries.materiality()


@pytest.mark.parametrize(
    "text", ["topic,weight,sector\nClimate,3,Energy\n", "weight,sector\n3,Energy"]
)
def test_a_sector_named_like_a_topic_is_no_topic(read, text):
    with pytest.raises(InputError, match="no topic"):
        read(text)


def test_only_the_first_unknown_topics_are_named(read):
    rows = "".join(f"thing {number},1\n" for number in range(500))
    (warning,) = read(f"topic,weight\nwater,1\n{rows}").warnings
    assert "and 460 more" in warning
