import pytest

from esglean.errors import InputError, UsageError
from esglean.figures.typed import typed_value
from esglean.taxonomy.metrics import load_metrics
from tests.figures.reports import chosen, flags, said, table, written

RATES, SCOPES = load_metrics("injury_rate"), load_metrics("scope1_2")
HEAD = "Safety | 2023 | 2022"


def test_a_file_comes_before_ready_metrics_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert list(SCOPES.by_id) == [*load_metrics().by_id, "scope1_2"]
    (tmp_path / "scope1_2").write_text('[units.t]\n"sacks" = 0.05')
    assert "scope1_2" not in load_metrics("scope1_2").by_id
    with pytest.raises(InputError, match="injury_rate, scope1_2"):
        load_metrics("injuries")


@pytest.mark.parametrize(
    ("label", "metric", "value"),
    [
        ("Recordable injury rate (per million hours worked)", "recordable_rate", 0.4),
        ("TRIR per 200,000 employee hours", "recordable_rate", 2),
        ("Lost-time injuries per 100,000 man-hours", "lost_time_rate", 4),
        ("Accidents avec arrêt par million d'heures travaillées", "lost_time_rate", 0.4),
        ("失能傷害頻率(每百萬工時)", "lost_time_rate", 0.4),
        ("Accident frequency rate per 1,000,000 hours", "injury_rate", 0.4),
        ("Recordable injuries per 100 employees", "injury_incidence", 4),
    ],
)
def test_a_rate_is_converted_only_within_its_kind_of_base(tmp_path, label, metric, value):
    figures = written(tmp_path, table(HEAD, f"{label} | 0.4 | 0.5"), metrics=RATES)
    assert chosen(figures) == {metric: value}
    assert len(figures[0].printed) > len("0.4 ")


def test_a_rate_without_a_base_is_offered_and_not_chosen(tmp_path):
    rows = table(HEAD, "TRIR | 0.4 | 0.5", "LTIFR (per million hours) | 0.2 | 0.3")
    figures = written(tmp_path, rows, metrics=RATES)
    assert chosen(figures) == {"lost_time_rate": 0.2}
    assert (figures[0].value, flags(figures[0])) == (0.4, {"no_base"})


def test_each_rate_takes_the_base_of_its_own_definition():
    figures = said(
        "Our recordable injury rate was 0.4 in 2023.",
        "Our lost time injury rate was 0.2 in 2023.",
        "5 Recordable injuries are per 200,000 hours, and lost time injuries per million hours.",
        metrics=RATES,
    )
    assert [(one.value, one.printed, flags(one)) for one in figures] == [
        (2, "0.4 per 200,000 hours", {"base_inferred"}),
        (0.2, "0.2 per million hours", {"base_inferred"}),
    ]


def test_a_base_makes_no_figure_of_another_metric():
    texts = "Fatalities per million hours were 2 in 2023.", "We used 9 m3 of water per 100 staff."
    assert not said(*texts, metrics=RATES)


def test_a_users_rate_is_taken_as_printed(tmp_path):
    file = tmp_path / "own.toml"
    file.write_text('[metrics.own]\nname = "Own"\nunit = "rate"\nnames = ["spill frequency"]')
    rows = table(HEAD, "Spill frequency rate | 0.6 | 0.7")
    assert chosen(written(tmp_path, rows, metrics=load_metrics(file))) == {"own": 0.6}


def test_a_rate_is_typed_with_its_base():
    assert typed_value("0.3 per 200,000 hours", "recordable_rate", RATES) == 1.5
    with pytest.raises(UsageError, match="something else"):
        typed_value("0.3 per 1,000 employees", "recordable_rate", RATES)


def test_scopes_1_and_2_are_found_by_name_or_by_their_sum(tmp_path):
    text = "Scope 1 and Scope 2 emissions totalled 4.2 Mt CO2e in 2023."
    assert chosen(said(text, metrics=SCOPES)) == {"scope1_2": 4.2e6}
    rows = table("tCO2e | 2023", "Scope 1 | 310", "Scope 2 | 420", "Total emissions | 730")
    figures = written(tmp_path, rows, "We do not measure Scope 3.", metrics=SCOPES)
    assert (figures[-1].metric, figures[-1].value, flags(figures[-1])) == ("scope1_2", 730, set())


def test_a_bare_total_stands_in_only_where_it_cannot_hold_scope_3():
    text = "Total carbon emissions were 730 tCO2e in 2023."
    assert flags(*said(text, metrics=SCOPES)) == {"stand_in"}
    assert not said(text, "That includes Scope 3.", metrics=SCOPES)
