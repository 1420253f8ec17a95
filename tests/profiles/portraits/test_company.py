import json
import shutil

import pytest

import esglean
from tests.mills import CRECHE, NAME, SCHOOL, SCHOOL_AGAIN, TRUCKS
from tests.newsroom import write_news
from tests.peers import LOOP, SOLAR, Filing, build_peers, says


@pytest.fixture(scope="module")
def hazel(mills):
    return esglean.profile(mills, NAME.upper())


def test_its_topics_and_figures_are_those_of_the_comparison(hazel, mills):
    row = esglean.compare(mills).row(NAME)
    assert (hazel.topics, hazel.figures, hazel.year) == (row.topics, row.figures, 2024)
    assert (hazel.balance["ghg"].deeds, hazel.balance["ghg"].talk) == (2, 21)
    assert len(hazel.evidence["safety"]) == 3


def test_an_initiative_told_in_two_years_and_twice_in_one_counts_once(hazel):
    (school,) = [one for one in hazel.initiatives if one.sdgs == (4,)]
    assert (school.first_year, school.last_year, school.text) == (2023, 2024, SCHOOL_AGAIN.text)
    assert [(one.year, one.page) for one in school.places] == [(2024, 1), (2024, 2), (2023, 1)]
    assert [(one.sdg, one.initiatives, one.new) for one in hazel.sdgs] == [(4, 1, 0), (13, 1, 1)]


def test_what_changed_since_last_year(hazel):
    changes = hazel.changes
    assert {one.topic: one.move for one in changes.topics} == {
        "safety": "started",
        "waste": "stopped",
    }
    assert {one.metric: one.change for one in changes.figures} == {"scope1": -0.25, "employees": 0}
    assert [one.status for one in changes.targets] == ["changed", "vanished"]
    counts = changes.new_initiatives, changes.continued_initiatives, changes.dropped_initiatives
    assert (changes.since, *counts) == (2023, 1, 1, 1)


def test_a_data_sheet_after_a_report_is_not_taken_for_a_change(tmp_path):
    years = {2022: says(water=4), 2023: says(water=9), 2024: says("figure", water=9)}
    folder = build_peers(
        tmp_path / "w", [Filing("Ash", year, "Paper", years[year]) for year in years]
    )
    assert "have 4 ESG passages" in esglean.profile(folder, "Ash", year=2023).changes.notes[0]
    assert "Figures are 0% of" in esglean.profile(folder, "Ash").changes.notes[0]
    assert any(
        one.startswith("Ash: Figures") for one in esglean.sector_profile(folder, "Paper").notes
    )


def test_every_place_is_the_passage_with_its_words(hazel, workspace):
    places = [place for one in (*hazel.initiatives, *hazel.lacking) for place in one.places]
    places += [place for one in hazel.targets for place in (one.earlier, one.later) if place]
    assert len(places) > 10
    for place in places:
        found = workspace.passage(place.passages[0])
        assert (found.unit.text, found.unit.page) == (place.text, place.page)
        assert (found.report.id, found.report.company) == (place.report, place.company)


def test_an_earlier_year_knows_nothing_of_later_ones(mills):
    first = esglean.profile(mills, NAME, year="FY23")
    assert {one.text for one in first.initiatives} == {SCHOOL.text, CRECHE.text}
    assert first.changes is None
    assert {one.new for one in first.sdgs} == {one.status for one in first.targets} == {None}


def test_what_peers_have_is_ranked_by_companies_and_not_by_tellings(hazel, mills):
    assert {one.same_sector for one in hazel.similar} == {True}
    assert [(one.places[0].text, len(one.places)) for one in hazel.lacking] == [
        (LOOP.text, 4),
        (SOLAR.text, 3),
    ]
    lacking = esglean.profile(mills, "Birch Mills").lacking
    assert lacking[0].places[0].text == SOLAR.text
    assert LOOP.text not in {one.places[0].text for one in lacking}


def test_without_cached_vectors_the_words_still_group_them(workspace):
    for folder in workspace.folder.glob("cache/*/vectors"):
        shutil.rmtree(folder)
    assert [len(one.places) for one in esglean.profile(workspace, NAME).lacking] == [4, 3]


def test_its_own_initiatives_never_move_its_likely_sdgs(hazel, workspace):
    trucks = next(one for one in hazel.initiatives if one.text == TRUCKS.text)
    workspace.decide_initiative(trucks.places[0].passages, sdgs=[6])
    before, after = (
        {one.sdg: one for one in its.likely_sdgs}
        for its in (hazel, esglean.profile(workspace, NAME))
    )
    assert (before[6].initiatives, after[6].initiatives, after[13].initiatives) == (0, 1, 0)
    assert (after[6].acting, after[6].base_rate) == (4, 4 / 7)
    assert all(after[goal].chance == one.chance for goal, one in before.items())


def test_a_rejected_initiative_counts_for_nobody(workspace):
    (loop,) = esglean.profile(workspace, "Birch Mills").initiatives
    workspace.decide_initiative(loop.places[0].passages, "reject")
    assert "found no initiative" in esglean.profile(workspace, "Birch Mills").notes[-1]
    hazel = esglean.profile(workspace, NAME)
    assert [len(one.places) for one in hazel.lacking] == [3, 3]
    assert next(one.acting for one in hazel.likely_sdgs if one.sdg == 6) == 3


def test_too_few_peers_are_named_and_made_up_from_other_sectors(mills, tmp_path):
    bank = esglean.profile(mills, "banque celeste")
    assert [one.same_sector for one in bank.similar] == [True, False, False, False, False]
    assert any("its sector has 1 other company" in note for note in bank.notes)
    alone = build_peers(tmp_path / "alone", [Filing("Ash", 2024, None, [LOOP, *says(water=2)])])
    found = esglean.profile(alone, "Ash")
    assert found.similar == found.lacking == found.likely_sdgs == ()
    assert any("no other company" in note for note in found.notes)


def test_news_is_set_beside_the_reports(workspace, news_folder, tmp_path):
    titles = ["Fir Mills takes too much water", "Fir Mills cuts carbon", "Elm Mills saves water"]
    workspace.news.add(write_news(tmp_path / "news.csv", titles), model=news_folder)
    found = {one.issue: one.disclosure for one in esglean.profile(workspace, "Fir Mills").news}
    assert found == {"E01": "reported", "E05": "silent"}
    assert len(esglean.sector_profile(workspace, "Paper").news) == 3


def test_the_command_gives_a_table_and_json(command, mills, tmp_path):
    table = command("profile", *NAME.split(), "-w", mills)
    assert table.code == 0
    for words in (NAME, "No longer reported", "vanished", "hazel-2023.jsonl p. 2", "Likely SDGs"):
        assert words in table.out
    assert command("profile", "--company", NAME, "-w", mills, "-o", tmp_path / "p.json").code == 0
    found = json.loads((tmp_path / "p.json").read_text(encoding="utf-8"))
    assert (found["format"], found["profile"], found["company"]) == (1, "company", NAME)
    assert (found["figures"]["scope1"]["value"], found["figures"]["scope3"]["value"]) == (
        6000,
        None,
    )
    assert found["lacking"][0]["places"][0]["page"] == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "Name one company"),
        (["Elm Mills", "--sector", "Paper"], "Name one company"),
        (["Adler Mills"], "Did you mean 'Alder Mills'"),
        (["Elm Mills", "--year", "2023"], "It has no report of 2023"),
        (["Undated"], "It has no year"),
        (["--sector", "Papers"], "Did you mean 'Paper'"),
        (["--sector", " "], "name is empty"),
        (["--sector", "Shipping"], "It has no year"),
        (["Elm Mills", "--format", "xlsx"], "use `esglean compare`"),
    ],
)
def test_wrong_usage_names_the_cure(command, mills, arguments, words):
    outcome = command("profile", *arguments, "-w", mills)
    assert (outcome.code, outcome.out) == (2, "")
    assert words in outcome.err
