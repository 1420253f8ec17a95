import shutil
import sqlite3
from contextlib import closing

import pytest

import esglean
from esglean import Workspace, WorkspaceError
from esglean.workspace import migrating
from tests.workspace.dumps import DUMPS, rows_of


def execute(folder, statement):
    with closing(sqlite3.connect(folder / "workspace.db")) as db:
        return db.execute(statement).fetchone()


@pytest.mark.parametrize("cache", ["kept", "deleted"])
@pytest.mark.parametrize("version", range(1, len(migrating.STEPS) + 1))
def test_a_workspace_of_each_format_opens_whole(tmp_path, version, cache, news_folder):
    shutil.unpack_archive(DUMPS / f"format-{version}.zip", tmp_path)
    assert execute(tmp_path, "PRAGMA user_version") == (version,)
    if cache == "deleted":
        shutil.rmtree(tmp_path / "cache")
    with Workspace(tmp_path) as workspace:
        workspace.update()
        details = [(one.company, one.year, one.sector) for one in workspace.reports()]
        assert details == [("Alder", 2025, "Paper"), ("Société", 2025, "Paper")]
        assert [hit.passage.report.id for hit in workspace.search("societe").hits] == [2]
        log = [one for one in workspace.decisions() if one.question not in ("issue", "figure")]
        assert (len(log), sum(one.undone for one in log)) == (14, 2)
        assert (log[0].note, log[0].reviewer, log[0].anchor.page) == ("Vérifié 水", "analyst", 1)
        assert sum(not one.passages for one in log) == 2  # those of a report that was removed
        alder = workspace.report(1)
        water, injuries, revenue, sales = alder.passages
        assert water.verdicts["water"].accepted
        assert water.verdicts["water"].disputed
        assert not revenue.verdicts["water"].accepted
        assert (injuries.unit.topics, injuries.unit.kind) == (("safety",), "target")
        assert [(one.units, one.sdgs) for one in alder.report.initiatives] == [((0, 1), (6, 8))]
        assert workspace.queue(show="skipped", reviewer="analyst")[0].passage.id == sales.id
        if version > 1:
            assert workspace.recall("giving").topics["giving"].target == 0.9
            assert workspace.own_topics()["turnover"].description == "Revenue."
        news = workspace.news.articles().articles
        if version > 2:
            assert [(one.companies, one.sources, str(one.date)) for one in news] == [
                (("Alder", "Société"), ("Post",), "2025-04-01"),
                (("Alder",), ("Post", "Courier"), "2025-03-04"),
            ]
            assert [one.issues for one in news] == [(), ("E05", "E08")]
            assert [one.active for one in workspace.news.models()] == [False, True]
        else:
            assert not news
        decided = workspace.figures.standing(states="reviewed")
        assert [(one.metric, one.state, one.value, one.page) for one in decided] == [
            ("scope3", "not_disclosed", None, None),
            ("employees", "accepted", 1200, 1),
            ("spills", "typed", 2.5, 1),
        ] * (version > 3)
        assert {one.company for one in workspace.figures.standing("scope1")} == {"Alder", "Société"}
        _, retrained = workspace.models()
        assert (retrained.origin, retrained.active) == ("retrained", True)
        fresh = esglean.analyse(alder.entry.file, model=retrained.folder)
        stored = {topic: water.unit.scores[topic] for topic in esglean.TOPICS}
        assert fresh.units[0].scores == pytest.approx(stored, abs=1e-3)
        assert workspace.rollback().version == 1
        workspace.decide(sales.id, "water", "reject")
    assert execute(tmp_path, "PRAGMA user_version") == (len(migrating.STEPS),)
    assert execute(tmp_path, "PRAGMA journal_mode") == ("wal",)


def test_an_older_workspace_gets_its_figures_without_reading_its_files(workspace):
    for statement in (
        "TABLE found_figures",
        "TABLE standing_figures",
        "INDEX decisions_on_figures",
    ):
        execute(workspace.folder, f"DROP {statement}")
    execute(workspace.folder, "PRAGMA user_version = 3")
    shutil.rmtree(workspace.folder / "files")
    with Workspace(workspace.folder) as opened:
        assert not opened.is_up_to_date()
        opened.update()
        assert opened.is_up_to_date()
        (figure,) = opened.figures.standing("scope1", year=2024)
    assert (figure.company, figure.value, figure.page) == ("Alder Mills", 148_200, 2)


def test_a_newer_workspace_is_refused_and_left_alone(workspace, command):
    execute(workspace.folder, "PRAGMA user_version = 99")
    before = rows_of(workspace.folder)
    refusal = command("search", "water", "-w", workspace.folder)
    assert refusal.code == 1
    assert "format 99, from a newer esglean" in refusal.err
    assert "Upgrade esglean" in refusal.err
    assert rows_of(workspace.folder) == before


def test_migrations_run_in_order_and_all_or_none(workspace, tmp_path, monkeypatch):
    present, steps = len(migrating.STEPS), [tmp_path / "a.sql", tmp_path / "b.sql"]
    monkeypatch.setattr(migrating, "STEPS", [*migrating.STEPS, *steps])
    steps[0].write_text("CREATE TABLE later (a);\n")
    steps[1].write_text("INSERT INTO missing VALUES (1);\n")
    with pytest.raises(sqlite3.OperationalError):
        Workspace(workspace.folder)
    assert execute(workspace.folder, "PRAGMA user_version") == (present,)
    steps[1].write_text("INSERT INTO later SELECT count(*) FROM reports;\n")
    Workspace(workspace.folder).close()
    assert execute(workspace.folder, "PRAGMA user_version") == (present + 2,)
    assert execute(workspace.folder, "SELECT a FROM later") == (3,)


def test_a_foreign_or_damaged_database_is_named(tmp_path):
    execute(tmp_path, "CREATE TABLE recipes (a)")
    with pytest.raises(WorkspaceError, match="not a database of esglean"):
        Workspace(tmp_path, create=True)
    (tmp_path / "workspace.db").write_bytes(b"nonsense" * 200)
    with pytest.raises(WorkspaceError, match=r"workspace\.db: .* Restore the folder"):
        Workspace(tmp_path, create=True)
