import re
from pathlib import Path

import pytest

import esglean
from esglean.errors import InputError
from esglean.taxonomy.metrics import load_metrics
from tests.figures.reports import chosen, said, table, written

MANUAL = Path(__file__).parents[2] / "docs/figures.md"


@pytest.fixture
def toml(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture
def example():
    return re.search(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]


def test_the_shipped_metrics_and_their_units():
    assert {id: one.unit for id, one in load_metrics().by_id.items()} == {
        **dict.fromkeys(["scope1", "scope2", "scope2_market", "scope2_location"], "tCO2e"),
        **{"scope3": "tCO2e", "energy_use": "MWh", "water_withdrawal": "m3", "waste_total": "t"},
        **dict.fromkeys(["renewable_share", "women_share"], "percent"),
        **dict.fromkeys(["employees", "fatalities"], "count"),
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_manuals_example_adds_a_metric_a_name_and_a_unit(tmp_path, toml, example, encoding):
    metrics = load_metrics(toml(example.replace("\n", "\r\n"), encoding))
    rows = "| 2023 | 2022", "Total training hours (thousand) | 41.5 | 39.0"
    rows += "Training hours per employee | 12 | 11", "Mitarbeitende | 3,400 | 3,300"
    figures = written(
        tmp_path, table(*rows, "Water withdrawal (acre-feet) | 10 | 9"), metrics=metrics
    )
    assert chosen(figures) == pytest.approx(
        {"training_hours": 41_500, "employees": 3_400, "water_withdrawal": 12_334.8}
    )
    assert metrics.digest != load_metrics().digest


def test_a_unit_without_a_table_is_printed_as_it_is_named(toml):
    path = toml('[metrics.land]\nname = "Land restored"\nunit = "ha"\nnames = "land restor*"')
    figures = said("In 2023 we restored 1,200 ha of land.", metrics=load_metrics(path))
    assert [(one.metric, one.value, one.unit, one.chosen) for one in figures] == [
        ("land", 1200, "ha", True)
    ]


def test_analyse_takes_the_users_metrics(tmp_path, toml, example):
    (path := tmp_path / "report.txt").write_text("In 2023, training totalled 52,000 hours.")
    report = esglean.analyse(path, model="lexical", metric_files=toml(example))
    assert chosen(report.figures) == {"training_hours": 52_000}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "defines nothing"),
        ("name = “x”", "not TOML"),
        ('format = 2\n[metrics.a]\nname = "A"', "upgrade esglean"),
        ('[metric.a]\nname = "A"', "Did you mean 'metrics'"),
        ('[metrics.a]\nname = "A"\nunit = "t"', "lacks `names`"),
        ('[metrics."a b"]\nname = "A"', "is no id"),
        ('[metrics.scope1]\nunit = "kg"', "its unit is tCO2e"),
        ("[metrics.scope1]\nnames = [1]", "no list of texts"),
        ('[metrics.scope1]\nnames = ["*"]', "has no word"),
        ('[metrics.scope1]\nnames = ["$nothing"]', "no list \\$nothing"),
        ('[metrics.scope1]\ntopic = "weather"', "is no topic"),
        ("[metrics.scope1]\nrange = [5, 1]", "the least and the most"),
        ('[units.t]\nstone = "6"', "is no factor"),
        ("[units.t]\nstone = nan", "is no factor"),
        ("metrics = 3", "is no table"),
    ],
)
def test_a_fault_names_the_file_the_cause_and_the_cure(toml, text, cause):
    with pytest.raises(InputError, match=rf"mine\.toml: .*{cause}"):
        load_metrics(toml(text))
