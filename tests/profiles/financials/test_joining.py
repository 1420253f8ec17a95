import csv
import io
import json
import shutil

import pytest
from openpyxl import load_workbook

import esglean
from esglean import UsageError, Workspace
from tests.peers import build_peers

# Scope 1 in 2024 is 10,500 for Alder, and 10,000 more for each next mill.
TABLE = """Company,Year,Revenue (EUR m),Margin,Staff,Country
Alder Mills,2023,50,9%,150,France
ALDER MILLS,2024,100,1%,150,France
Birch Mills plc,FY24,110,2%,300,UK
Cedar Mills,2024,90,3%,450,Norway
Dogwood Mills,2024,105,4%,600,Canada
Elm Mills,2024,95,5%,750,Germany
Fir Mills,2024,101,6%,900,Finland
Banque Celeste,2024,0,0.5%,4200,France
Granit Bank,2023,7,1%,80,USA
Elm Mills,2019,80,2%,700,Germany
"""
INTENSITY = "scope1/Revenue (EUR m)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return build_peers(tmp_path_factory.mktemp("peers") / "workspace")


@pytest.fixture
def own(folder, tmp_path):
    with Workspace(shutil.copytree(folder, tmp_path / "workspace")) as copy:
        yield copy


@pytest.fixture
def table(tmp_path):
    def write(text=TABLE):
        (path := tmp_path / "money.csv").write_text(text, encoding="utf-8")
        return path

    return write


def intensities(join, measure=INTENSITY):
    found = [one for one in join.intensities if (one.measure, one.year) == (measure, 2024)]
    return {one.company.split()[0]: one for one in found}


def pair(join, measure, column):
    return next(one for one in join.correlations if (one.measure, one.column) == (measure, column))


def test_nothing_is_dropped_in_silence(folder, table):
    join = esglean.correlate(folder, table())
    assert join.unmatched == (
        ("table", "Granit Bank", (2023,), ("Granite Bank",)),
        ("workspace", "Granite Bank", (2023,), ("Granit Bank",)),
    )
    assert join.missing_years == (("Birch Mills", 2023, "table"), ("Elm Mills", 2019, "workspace"))
    assert ("Birch Mills plc", "Birch Mills", "legal form") in join.matches
    assert (join.unused, len(join.rows)) == ((("Country", "text"),), 8)


def test_a_company_with_its_own_row_is_not_suggested_for_another(folder, table):
    join = esglean.correlate(folder, table(TABLE + "Fir Mills Energy,2024,1,1%,1,\n"))
    assert join.unmatched[0] == ("table", "Fir Mills Energy", (2024,), ())


def test_an_intensity_has_its_unit_rank_source_and_state(folder, table):
    join = esglean.correlate(folder, table())
    found = intensities(join)
    alder = found["Alder"]
    assert (alder.value, alder.unit, alder.rank, alder.ranked) == (
        105,
        "tCO2e per EUR million",
        1,
        6,
    )
    (part,) = alder.figure.parts
    assert (alder.figure.state, part.source, part.page) == ("found", "alder-2024.jsonl", 1)
    assert (found["Banque"].value, found["Banque"].problem) == (None, "zero denominator")
    assert intensities(join, "scope1/Staff")["Alder"][3:5] == (70, "tCO2e per employee")
    assert intensities(join, "scope3/Staff")["Alder"].problem == "not found, not reviewed"


def test_each_company_counts_once_and_arithmetic_is_not_tested(folder, table):
    join = esglean.correlate(folder, table(), measures=["scope1", "employees"])
    one = pair(join, INTENSITY, "Margin")
    assert (one.companies, one.rho, one.p, one.test) == (6, 1, pytest.approx(2 / 720), "exact")
    assert one.q > one.p
    assert "Figures: 6 not reviewed." in one.cautions
    points = join.points(INTENSITY, "Margin")
    assert [(one.year, one.financial) for one in points] == [(2024, n) for n in range(1, 7)]
    own, same = pair(join, INTENSITY, "Revenue (EUR m)"), pair(join, "employees", "Staff")
    assert (own.verdict, own.p, same.verdict) == ("own denominator", None, "same quantity")
    assert any(note.startswith("Correlation is not cause") for note in join.notes)


def test_measures_of_the_text_are_those_of_the_comparison(folder, table):
    join, row = esglean.correlate(folder, table()), esglean.compare(folder).row("Elm Mills")
    (measures,) = [one.measures for one in join.rows if one.company == "Elm Mills"]
    assert measures["coverage:water"] == row.topics["water"].coverage > 0
    assert (measures["disclosure_risk"], measures["deeds_share"]) == (row.risk, 40)
    assert pair(join, "disclosure_risk", "Margin").companies == 6  # the bank has no peers


def test_currencies_are_never_ranked_together(folder, table):
    text = TABLE.replace(" (EUR m)", " (m)")
    for number, sign in ((100, "€"), (110, "£"), (90, "€"), (105, "$")):
        text = text.replace(f",{number},", f",{sign}{number},")
    join = esglean.correlate(folder, table(text))
    euros = intensities(join, "scope1/Revenue (m) [EUR]")
    assert {name: (one.rank, one.ranked) for name, one in euros.items()} == {
        "Alder": (1, 2),
        "Cedar": (2, 2),
    }
    assert any("several currencies" in warning for warning in join.warnings)
    assert pair(join, "scope1/Revenue (m) [EUR]", "Margin").verdict == "too few companies"


def test_repeated_rows_count_once_and_contradictions_not_at_all(folder, table):
    join = esglean.correlate(
        folder, table(TABLE + "Fir Mills,2024,-3,6%,,\nFir Mills,2024,,,900,\n")
    )
    (row,) = [one for one in join.rows if one.company == "Fir Mills"]
    assert (row.lines, row.financials) == ((8, 12, 13), {"Margin": 6, "Staff": 900})
    assert [(one.line, one.column) for one in join.doubts] == [(12, "Revenue (EUR m)")]
    assert intensities(join)["Fir"].problem == "no denominator"


def test_a_printed_total_stands_in_for_a_sum_that_lacks_a_part(own, table):
    own.figures.add_metrics("scope1_2")
    for name in ("Alder", "Birch"):
        own.figures.decide(f"{name} Mills", 2024, "scope1_2", value=7000)
    own.figures.decide("Birch Mills", 2024, "scope2_market", value=0)
    found = intensities(esglean.correlate(own, table()), "scope1_2/Revenue (EUR m)")
    assert [found[name].figure.value for name in ("Alder", "Birch", "Cedar")] == [
        7000,
        20_500,
        None,
    ]


def test_decisions_and_aliases_count_and_scope_2_keeps_its_method(own, table):
    own.news.add_aliases("Granite Bank", "Granit Bank")
    for name in ("Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir"):
        own.figures.decide(f"{name} Mills", 2024, "scope2_market", value=0)
    own.figures.decide("Alder Mills", 2024, "scope2_location", value=500)
    own.figures.decide("Alder Mills", 2024, "scope1", value=2000)
    join = esglean.correlate(own, table(TABLE.replace(",95,", ",(95),")))
    found = intensities(join, "scope1_2/Revenue (EUR m)")
    assert (found["Alder"].value, *found["Alder"].figure[2:4]) == (25, "typed", "location")
    assert found["Birch"].figure[:4] == (20_500, "tCO2e", "found", "market")
    assert (found["Elm"].problem, found["Banque"].figure.value) == ("negative denominator", None)
    assert intensities(join, "scope2_market/Staff")["Fir"].value == 0
    cautions = pair(join, "scope1_2", "Margin").cautions
    assert "Scope 2 methods differ: 1 location, 5 market." in cautions
    assert join.unmatched == ()


def test_options_narrow_the_join(folder, table):
    join = esglean.correlate(
        folder,
        table(),
        per="staff",
        columns="revenue",
        measures="intensity",
        year=2024,
        sector="paper",
    )
    assert (join.sizes, join.sector, len(join.rows)) == (("Staff",), "Paper", 6)
    assert [one[:2] for one in join.correlations] == [("scope1/Staff", "Revenue (EUR m)")]
    for option, problem in [
        ({"per": "Country"}, "is text"),
        ({"columns": "profit"}, "Use one of: Revenue"),
        ({"measures": "luck"}, "Unknown measure"),
        ({"sector": "Mines"}, "Banks, Paper"),
    ]:
        with pytest.raises(UsageError, match=problem):
            esglean.correlate(folder, table(), **option)


def test_the_command_says_when_little_or_nothing_is_joined(folder, table, command):
    few = command("correlate", table(), "-w", folder, "--sector", "Banks")
    assert "Too few companies for a correlation: it takes 6, and the most is 1." in few.out
    none = command("correlate", table("company,year,profit\nElm Mils,2024,3\n"), "-w", folder)
    assert none.code == 0
    for words in ("No company and year of the table", "Elm Mils: is it Elm Mills?", "--per"):
        assert words in none.out


def test_the_command_writes_each_format(folder, table, command, tmp_path):
    path = table(TABLE + "=1+1,2024,5,1%,3,\n")

    def run(*options):
        return command("correlate", path, "-w", folder, *options)

    assert "alder-2024.jsonl p1" in run().out
    whole = json.loads(run("--format", "json").out)
    assert (whole["format"], whole["joined"][1][INTENSITY]) == (1, 105)
    lines = run("--format", "jsonl")
    assert list(map(json.loads, lines.out.splitlines())) == whole["correlations"]
    assert "Only in the table: " in lines.err
    names = csv.DictReader(io.StringIO(run("--format", "csv", "--rows", "unmatched").out))
    assert [row["name"] for row in names] == ["'=1+1", "Granit Bank", "Granite Bank"]

    assert run("-o", tmp_path / "out.xlsx").code == 0
    book = load_workbook(tmp_path / "out.xlsx")
    headings, *rows = book["intensities"].values
    first = next(dict(zip(headings, row, strict=True)) for row in rows if row[2] == INTENSITY)
    assert (first["value"], first["page"], first["source"]) == (105, 1, "alder-2024.jsonl")
    assert "10,500" in first["printed"]
    assert book["unmatched"]["B2"].data_type == "s"
    assert "not found, not reviewed" in list(book["joined"].values)[1]

    assert [run(*bad).code for bad in (["-o", path], ["--rows", "x"], ["-o", "a.doc"])] == [2] * 3
    assert path.read_text(encoding="utf-8").startswith("Company,")
