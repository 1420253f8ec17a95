import re
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
import pandas
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import esglean
from esglean.batch.importing.output import Output
from esglean.batch.tables import parts
from esglean.batch.tables.listing import listed_in
from esglean.batch.tables.loading import Loader
from esglean.batch.tables.records import Analysed, Origin
from esglean.batch.tables.schemas import TABLE_NAMES, schema_of
from esglean.batch.tables.writing import tables_of
from esglean.export.schemas import TABLES, names_of
from esglean.models.protocol import PageScores
from esglean.pages import by_page
from esglean.report import Box, Cell, Failure, Initiative, Report, ReportWarning, Table, Unit
from tests.batch.outputs import maker_of, results_of, write_output

MANUAL = (Path(__file__).parents[3] / "docs" / "batch-tables.md").read_text(encoding="utf-8")
BAD = Failure(source="bad.pdf", message="bad.pdf: the file is empty.")


@pytest.fixture(scope="module")
def result(fictional_pdf):
    (one,) = results_of(fictional_pdf)
    initiative = Initiative(units=(3, 4), score=0.8, sdgs=(6, 13))  # the lexical model finds none
    report = replace(one.report, initiatives=(initiative,), model_finds_initiatives=True)
    return replace(one, report=replace(report, warnings=(ReportWarning(message="A", pages=(2,)),)))


@pytest.fixture(scope="module")
def results(tmp_path_factory, result):
    year = max(one.year for one in result.report.figures if one.metric == "scope1")
    good = tables_of(Origin("/r/good.pdf", "Brindlewick", year, "Paper"), [result], maker_of())
    bad = tables_of(Origin("/r/bad.pdf"), [BAD], maker_of())
    return write_output(tmp_path_factory.mktemp("batch") / "results", [good], [bad])


@pytest.mark.parametrize("name", TABLES)
def test_a_table_of_analyse_has_the_same_rows_in_a_batch(name, result, results, tmp_path):
    esglean.write(result.report, tmp_path, format="parquet")
    alone = pq.read_table(tmp_path / f"{name}.parquet")
    assert len(alone)
    assert pq.read_table(results / name, columns=alone.column_names).equals(alone)


def test_units_hold_every_unit_and_join_the_findings(result, results):
    units = pandas.read_parquet(results / "units")
    assert [(one.unit_id, one.text, one.scores) for one in units.itertuples()] == [
        (one.id, one.text, one.scores) for one in result.report.units
    ]
    joined = pandas.read_parquet(results / "findings").merge(units, on=["report", "unit_id"])
    assert len(joined) == len(result.report.findings())
    assert all(row.scores[row.topic] == row.score for row in joined.itertuples())


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_duckdb_and_pandas_read_each_table(name, results):
    rows = duckdb.sql(f"SELECT * FROM '{results}/{name}/*.parquet'").fetchall()
    frame = pandas.read_parquet(results / name)
    assert len(rows) == len(frame) > 0
    assert list(frame.columns) == schema_of(name).names


def test_the_queries_of_the_manual_find_something(results, monkeypatch):
    monkeypatch.chdir(results.parent)
    queries = re.search(r"```sql\n(.*?);\n```", MANUAL, re.S)[1].split(";")
    scope1, water, deeds, goals, errors = (duckdb.connect().sql(one).fetchall() for one in queries)
    assert [row[0] for row in scope1] == ["Brindlewick"]
    assert "water" in water[0][3].lower()
    assert {row[0] for row in deeds} == {"Paper"}
    assert goals == [(6, 1, 1), (13, 1, 1)]
    assert errors == [(BAD.source, BAD.message)]
    exec(re.search(r"```python\n(import pandas.*?)```", MANUAL, re.S)[1], names := {})
    assert names["table"].loc[scope1[0][:2], "scope1"] == scope1[0][2]


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_the_manual_lists_every_column_that_analyse_lacks(name):
    section = MANUAL.partition(f"### {name}\n")[2].partition("###")[0]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?) \|", section, re.M)))
    inherited = (*names_of(TABLES[name]), "boxes") if name in TABLES else ()
    assert listed == [one for one in schema_of(name).names if one not in ("report", *inherited)]


def test_a_key_follows_from_the_place_alone(result, jsonl):
    def keys(url, results, **details):
        tables = tables_of(Origin(url, **details), results, maker_of())
        assert set(tables["units"]["report"].to_pylist()) == set(
            tables["reports"]["report"].to_pylist()
        )
        return tables["reports"]["report"].to_pylist()

    assert keys("/a.pdf", [result]) == keys("/a.pdf", [result], year=2020) == ["c5979b867f4b440d"]
    assert keys("/b.pdf", [result]) != keys("/a.pdf", [result])
    several = results_of(jsonl([{"report": name, "text": "Water."} for name in "ab"]))
    assert len(set(keys("/u.jsonl", several))) == 2


def test_a_name_that_is_not_utf8_is_still_written(result):
    report = replace(result.report, source="caf\udce9.pdf")
    tables = tables_of(Origin("/caf\udce9.pdf"), [replace(result, report=report)], maker_of())
    assert set(tables["units"]["source"].to_pylist()) == {"caf?.pdf"}


texts = st.text(st.characters(codec="utf-8"), max_size=8)
numbers = st.integers(0, 9)
points = st.floats(-1e4, 1e4)


def some(items):
    return st.lists(items, max_size=2).map(tuple)


boxes = some(st.builds(Box, numbers, st.tuples(points, points, points, points)))
units = st.builds(
    Unit,
    id=st.just(0),
    text=texts,
    page=st.none() | st.integers(1, 2),
    page_label=st.none() | texts,
    boxes=boxes,
    role=st.sampled_from(["row", "bullet"]),
    section=some(texts),
    lead_in=st.none() | numbers,
    table=st.none() | numbers,
    cells=some(st.builds(Cell, text=texts, column=numbers, headers=some(texts), boxes=boxes)),
    numbers=some(st.builds(Cell, text=texts, column=numbers, boxes=boxes)),
)
readings = st.builds(
    Report,
    source=texts,
    sha256=st.just("0" * 64),
    language=st.just("en"),
    page_count=numbers,
    units=st.lists(units, max_size=4).map(
        lambda all: tuple(replace(u, id=n) for n, u in enumerate(all))
    ),
    tables=some(st.builds(Table, id=numbers, caption=st.none() | texts, footnotes=some(texts))),
    warnings=some(st.builds(ReportWarning, message=texts, pages=some(numbers))),
)


def planted(read):
    card, random, pages = maker_of().card, np.random.default_rng(len(read.units)), []
    for page in by_page(read.units):
        topics, kinds, vectors = (
            random.random((len(page), width)) for width in (len(card.topics), len(card.kinds), 5)
        )
        doubtful = Initiative(units=(0,), score=0.2, sdgs=(), doubtful=True)
        pages.append(PageScores(topics, kinds, (), vectors, (doubtful,)))
    return Analysed(read, [(1, "en"), (None, "en")], read, pages)


def loaded(destination):
    arrivals = []

    def load(part):
        with closing(Loader(part)) as loader:
            arrivals.extend(loader.arrival(one, maker_of().card) for one in listed_in(part))

    assert Output(destination).visit(load) == []
    return arrivals


@settings(max_examples=10)
@given(st.lists(readings, min_size=1, max_size=3))
def test_any_reading_comes_back_as_it_was(tmp_path_factory, reads):
    results = list(map(planted, reads))
    files = [tables_of(Origin(f"/{n}"), [one], maker_of()) for n, one in enumerate(results)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "_ROWS_AT_ONCE", 3)  # so that reports straddle the batches
        arrivals = loaded(write_output(tmp_path_factory.mktemp("any"), files))
    for result, arrival in zip(results, arrivals, strict=True):
        assert (arrival.report, arrival.languages) == (result.read, result.languages)
        firsts = [(page[0].id,) for page in by_page(result.read.units)]
        assert [one.units for one in arrival.encoded.initiatives if one.doubtful] == firsts
        for name, dtype in ("topics", "f4"), ("kinds", "f4"), ("vectors", "f2"):
            rows = [row.astype(dtype) for page in result.pages for row in getattr(page, name)]
            assert getattr(arrival.encoded, name).tolist() == np.array(rows).tolist()


def test_figures_come_back_in_their_order(result, results):
    assert loaded(results)[0].report.figures == result.report.figures != ()
