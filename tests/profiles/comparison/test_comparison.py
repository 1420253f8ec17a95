import gc
import shutil
from dataclasses import replace

import pytest
from pyarrow.parquet import read_table

from esglean import InputError, TopicDefinition, UsageError, Workspace, compare, profile
from tests.export.samples import sheets_of
from tests.peers import Filing, Line, build_peers, filler, says


def test_a_cell_follows_the_formula(compared):
    # Water has 4 of Alder's 10 ESG passages, one a deed. Its peers have 40, 20, 10, 50 and 0.
    cell = compared.row("alder mills").topics["water"]
    assert (cell.passages, cell.deeds, cell.coverage, cell.peer_median) == (4, 1, 40, 20)
    assert (cell.percentile, cell.shortfall, cell.talk, cell.risk) == (70, 0, 0.75, 37.5)
    cell = compared.row("Dogwood Mills").topics["water"]
    assert (cell.coverage, cell.peer_median, cell.shortfall, cell.talk) == (10, 40, 0.75, 0)
    assert cell.risk == 37.5


def test_equal_weights_make_the_risk_a_plain_mean(compared):
    row = compared.row("Fir Mills")
    assert row.risk == pytest.approx(sum(one.risk for one in row.topics.values()) / 31)
    assert compared.materiality is None


def test_a_gap_is_silence_where_most_peers_report(compared):
    row = compared.row("Fir Mills")
    assert row.gaps == ("water", "energy")
    assert (row.topics["water"].risk, row.topics["water"].reporting_peers) == (100, 5)
    assert (row.topics["waste"].gap, row.topics["waste"].risk) == (False, 50)  # 2 of 5 report


def test_a_trend_has_every_year_and_the_change_is_since_the_one_before(compared, peers_folder):
    row = compared.row("Alder Mills")
    assert (row.year, row.years) == (2024, (2023, 2024))
    assert row.topics["water"].trend == pytest.approx((200 / 9, 40))
    assert row.topics["water"].change == pytest.approx(40 - 200 / 9)
    assert compare(peers_folder, year="FY23").row("Alder Mills").topics["water"].change is None


def test_too_few_peers_are_named_and_give_no_score(compared, peers_folder):
    bank = compared.row("banque celeste")
    assert (bank.peer_count, bank.too_few_peers, bank.risk) == (1, True, None)
    assert bank.topics["privacy"].percentile is None
    assert "Too few peers" in bank.notes[0]
    assert "or risk for Banque Céleste and Granite Bank: they need 3" in compared.notes[0]
    assert not compared.row("Fir Mills").too_few_peers
    three = ["Alder Mills", "Birch Mills", "Fir Mills"]
    rough = compare(peers_folder, companies=three, peers="chosen").row("Fir Mills")
    assert (rough.peer_count, rough.too_few_peers) == (2, True)
    assert (rough.topics["water"].risk, "rough" in rough.notes[0]) == (100, True)


@pytest.mark.parametrize(
    ("asked", "lack", "cure"),
    [
        ({"sector": "Banks"}, "No percentiles, gaps or risk: ", "`--peers all`, or"),
        ({"year": 2023}, "in a sector with a report of 2023", "gives rough ones, against the 2"),
        ({"year": 2023, "peers": "all"}, "are rough: firm ones need 6", "at least 3 more"),
    ],
)
def test_one_note_says_what_is_lacking_and_what_helps(peers_folder, asked, lack, cure):
    note = compare(peers_folder, **asked).notes[0]
    assert (lack in note, cure in note) == (True, True)


def test_a_sectors_notes_are_those_of_its_own_comparison(compared, peers_folder):
    for sector in ("Banks", "Paper"):
        assert compared.sector_notes[sector] == compare(peers_folder, sector=sector).notes
    assert compared.sector_notes["Paper"] == ()


def test_choosing_rows_does_not_change_their_peers(compared, peers_folder):
    assert compare(peers_folder, companies="Elm Mills").rows == (compared.row("Elm Mills"),)
    banks = compare(peers_folder, sector="BANKS", peers="all")
    assert [(row.sector, row.peer_count) for row in banks.rows] == [("Banks", 7)] * 2


def test_companies_without_a_report_of_the_year_are_named(peers_folder):
    found = compare(peers_folder, year=2023, sector="Paper")
    assert [row.company for row in found.rows] == ["Alder Mills", "Birch Mills"]
    assert {one.name[:3] for one in found.left_out} == {"Ced", "Dog", "Elm", "Fir"}


def test_reports_that_cannot_be_compared_are_named_with_the_cure(peers, jsonl):
    peers.edit("cedar-2024.jsonl", company="")
    peers.edit("dogwood-2024.jsonl", year="")
    peers.edit("elm-2024.jsonl", sector="")
    peers.receive(jsonl([{"text": "New."}], "gum.jsonl"), company="Gum", year=2024, sector="Paper")
    found = compare(peers)
    reasons = {one.name: one.reason for one in found.left_out}
    assert reasons.keys() == {"cedar-2024.jsonl", "dogwood-2024.jsonl", "gum.jsonl"}
    assert "esglean edit 5 --company" in reasons["cedar-2024.jsonl"]
    assert "no year" in reasons["dogwood-2024.jsonl"]
    assert "esglean update" in reasons["gum.jsonl"]
    assert "no sector" in found.row("Elm Mills").notes[0]
    assert "Elm Mills" in [one.name for one in compare(peers, sector="Paper").left_out]


def test_without_scores_nothing_passes_for_silence(peers):
    shutil.rmtree(peers.folder / "cache")
    found = compare(peers)
    assert (found.rows, len(found.left_out)) == ((), 10)
    assert "No company can be compared" in found.notes[0]


def test_an_empty_library_says_so(tmp_path):
    with Workspace(tmp_path / "empty", create=True, model="lexical") as empty:
        assert "library is empty" in compare(empty).notes[0]


def test_length_accounts_and_a_second_report_do_not_move_coverage(tmp_path):
    lines = [*says("action", water=3), *says(ghg=9)]
    filings = [
        Filing("Sheet", 2024, None, lines),
        Filing("Tome", 2024, None, [*lines * 10, *filler(200)]),
        Filing("Twice", 2024, None, lines[:2], "first.jsonl"),
        Filing("Twice", 2024, None, lines[2:], "second.jsonl"),
        Filing("Mute", 2024, None, [Line("Revenue rose.")]),
    ]
    found = compare(build_peers(tmp_path / "workspace", filings))
    mute, *rest = found.rows
    assert [row.length for row in rest] == [12, 120, 12]
    assert {(row.topics["water"].coverage, row.risk) for row in rest} == {(25, rest[0].risk)}
    assert len(found.evidence("Twice", "water")["Twice", "water"]) == 3
    assert (mute.gaps, "no ESG passage" in mute.notes[-1]) == (("ghg", "water"), True)
    assert (found.peers, "No report has a sector" in found.notes[0]) == ("all", True)


def test_every_cell_leads_to_the_passages_that_it_counts(peers):
    passage = compare(peers).evidence("Elm Mills", "water")["Elm Mills", "water"][-1]
    peers.decide(passage.id, "water", "accept")
    found = compare(peers)
    evidence = found.evidence()
    for row in found.rows:
        for topic, cell in row.topics.items():
            assert len(evidence[row.company, topic]) == cell.passages
    assert evidence["Elm Mills", "water"][0] == passage._replace(accepted=True)
    assert peers.passage(passage.id).unit.text == passage.text


def test_a_rejection_opens_a_gap_at_once(peers):
    (passage,) = compare(peers).evidence("Dogwood Mills", "water")["Dogwood Mills", "water"]
    peers.decide(passage.id, "water", "reject")
    cell = compare(peers).row("Dogwood Mills").topics["water"]
    assert (cell.passages, cell.rejected, cell.gap) == (0, 1, True)


def test_a_figure_has_its_source_percentile_and_trend(compared):
    cell = compared.row("Birch Mills").figures["scope1"]
    assert (cell.state, cell.value, cell.source, cell.page) == (
        "found",
        20_500,
        "birch-2024.jsonl",
        1,
    )
    assert (cell.percentile, cell.peer_count, cell.too_few_peers) == (20, 5, False)
    assert cell.trend == ((2023, 21_000), (2024, 20_500))
    assert cell.change == pytest.approx(-500 / 21_000)
    missing = compared.row("Birch Mills").figures["waste_total"]
    assert (missing.state, missing.value, missing.percentile) == ("not_found", None, None)


def test_a_typed_zero_is_ranked_and_an_undisclosed_figure_is_not(peers):
    peers.figures.decide("Fir Mills", 2024, "scope1", value=0, reviewer="ann")
    peers.figures.decide("Elm Mills", 2024, "scope1", "reject")
    fir, elm = (compare(peers).row(one).figures["scope1"] for one in ("Fir Mills", "Elm Mills"))
    assert (fir.state, fir.value, fir.reviewer) == ("typed", 0, "ann")
    assert (fir.percentile, fir.peer_count, fir.too_few_peers) == (0, 4, True)
    assert (elm.state, elm.value, elm.percentile) == ("not_disclosed", None, None)


def test_a_report_on_the_year_before_shows_that_year(peers):
    peers.edit("elm-2024.jsonl", year=2025)
    row = compare(peers).row("Elm Mills")
    assert (row.year, row.figures["scope1"].year, row.figures["scope1"].value) == (
        2025,
        2024,
        50_500,
    )


def test_the_most_particular_weight_counts(peers, tmp_path):
    table = tmp_path / "weights.csv"
    table.write_text(
        "topic,sector,company,weight\nwater,,,1\nghg,,,1\nwater,paper,,3\nghg,,Fir Mills,0\n"
        "water,Shipping,,2\n"
    )
    found = compare(peers, materiality=table)
    weights = {
        row.company[:3]: (row.topics["water"].weight, row.topics["ghg"].weight)
        for row in found.rows
    }
    assert (weights["Ban"], weights["Ald"], weights["Fir"]) == ((0.5, 0.5), (0.75, 0.25), (1, 0))
    assert found.row("Alder Mills").risk == 0.75 * 37.5 + 0.25 * 25
    assert found.row("Fir Mills").risk == 100
    assert any("Shipping" in note for note in found.notes)
    weightless = compare(peers, materiality=table, topics="tax").row("Fir Mills")
    assert (weightless.risk, "none of these topics" in weightless.notes[-1]) == (None, True)


def test_a_table_for_others_gives_equal_weights_and_one_for_nobody_is_refused(peers, tmp_path):
    table = tmp_path / "weights.csv"
    table.write_text("topic,sector,weight\nwater,Banks,1\n")
    row = compare(peers, materiality=table).row("Fir Mills")
    assert (row.topics["tax"].weight, "no weights for it" in row.notes[-1]) == (1 / 31, True)
    table.write_text("topic,sector,weight\nwater,Shipping,1\n")
    with pytest.raises(InputError, match="Shipping"):
        compare(peers, materiality=table)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"companies": "Alder"}, "Did you mean 'Alder Mills'"),
        ({"sector": "Ships"}, "It has: Banks, Paper"),
        ({"year": 2019}, "2024, 2023"),
        ({"topics": "watr"}, "Did you mean 'water'"),
        ({"peers": "world"}, "sector, all, chosen"),
        ({"materiality": "m.csv", "equal_weights": True}, "not both"),
    ],
)
def test_a_wrong_argument_gets_the_cure(peers_folder, asked, words):
    with pytest.raises(UsageError, match=words):
        compare(peers_folder, **asked)


def test_a_rough_topic_is_shown_and_moves_no_risk_or_gap(peers, compared, tmp_path, monkeypatch):
    peers.add_topics(TopicDefinition(name="Loops", description="Closed loops of water"))
    for (company, _), passages in compare(peers, sector="Paper").evidence(topic="ghg").items():
        if company != "Fir Mills":
            peers.decide(passages[0].id, "loops", "accept")
    found = compare(peers)
    for row, before in zip(found.rows, compared.rows, strict=True):
        assert (row.risk, row.gaps) == (pytest.approx(before.risk), before.gaps)
        assert (row.topics["loops"].weight, row.topics["loops"].risk) == (0, None)
    assert (found.rough, found.row("Elm Mills").topics["loops"].reported) == (("loops",), True)
    assert "Left out of gaps and risk: Loops" in found.notes[-1]
    assert found.notes[-1] in profile(peers, "Fir Mills").notes
    for asked in (found, compare(peers, topics="loops")):
        for name in ("table", "html", "csv", "json"):
            asked.write(tmp_path / "out", format=name)
            assert "an own topic is rough" in (tmp_path / "out").read_text(encoding="utf-8")
        asked.write(tmp_path / "a.xlsx")
        assert sheets_of(tmp_path / "a.xlsx")["risk"][0]["Loops (rough)"] == "rough topic"
    monkeypatch.setattr("esglean.workspace.tally.ROUGH_BELOW", 5)
    firm = compare(peers)
    assert (firm.rough, firm.row("Fir Mills").topics["loops"].weight) == ((), 1 / 32)


def test_a_data_frame_has_the_rows_of_the_parquet_file(compared, tmp_path):
    compared.write(tmp_path / "a.parquet")
    frame, table = compared.to_pandas(), read_table(tmp_path / "a.parquet")
    assert list(frame.columns) == table.column_names
    for name in ("company", "id", "year", "trend"):
        assert frame[name].tolist() == table[name].to_pylist()


def test_a_notebook_shows_the_figures_and_users_text_stays_text(peers):
    peers.edit("fir-2024.jsonl", company="<img src=x> Fir")
    html = compare(peers)._repr_html_()
    assert ("<img" in html, "&lt;img" in html, "−4.5% since 2023" in html) == (False, True, True)
    assert "of 0 companies" in replace(compare(peers), rows=())._repr_html_()


def test_the_workbook_tells_its_progress(compared, tmp_path):
    steps = []
    compared.write(tmp_path / "a.xlsx", progress=lambda *step: steps.append(step[1:]))
    assert steps == [(done, 10) for done in range(1, 11)]


def test_an_own_topic_that_is_not_scored_yet_is_named_and_no_gap(peers, monkeypatch):
    monkeypatch.setattr("esglean.workspace.own.learning.QUICK_UNITS", 0)
    peers.add_topics(TopicDefinition(name="Payout", description="Dividends"), wait=False)
    found = compare(peers)
    assert "payout" not in found.topics
    assert "Not scored yet, and left out: Payout" in found.notes[-1]
    with pytest.raises(UsageError, match="esglean update"):
        compare(peers, topics="payout")
    assert gc.isenabled()
