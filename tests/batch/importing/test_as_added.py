"""An imported workspace against one that `add` made."""

from dataclasses import replace

import pytest

import esglean
from esglean import Workspace, import_batch
from esglean.workspace.vectors import load_encoded
from tests.batch.outputs import rows_of, write_output
from tests.batch.sites import write_manifest


@pytest.fixture(scope="module")
def built(tmp_path_factory, reports):
    """By `add`, reviewed, and retrained. Its first model is the plain one."""
    with Workspace(tmp_path_factory.mktemp("added"), create=True, model="lexical") as workspace:
        for path, (company, year, sector) in reports.items():
            workspace.add(path, company=company, year=year, sector=sector)
        before = seen(workspace)
        for entry in workspace.reports():
            for passage in workspace.report(entry.id).passages[:16]:
                answer = "reject" if "discharge" in passage.unit.text else "accept"
                workspace.decide(passage.id, "water", answer)
        workspace.export(log := workspace.folder.parent / "log.jsonl", what="decisions")
        assert workspace.retrain().active
        yield workspace, before, log


def seen(workspace):
    """All that a user sees, without the times and folders."""
    entries = workspace.reports()
    comparison = esglean.compare(workspace)
    comparison.write(workspace.folder / "compared.csv")
    workspace.export(workspace.folder / "figures.csv", what="figures")
    return {
        "entries": [replace(one, file=one.file.read_bytes(), added_at="") for one in entries],
        "reports": [workspace.report(one.id).report for one in entries],
        "hits": [(one.passage.id, one.marks) for one in workspace.search("water").hits],
        "queue": [(one.passage.id, one.topic) for one in workspace.queue()],
        "tally": workspace.tally("water"),
        "files": [
            (workspace.folder / name).read_text() for name in ("compared.csv", "figures.csv")
        ],
    }


def water(workspace):
    reports = (workspace.report(one.id).report for one in workspace.reports())
    return [unit.scores["water"] for report in reports for unit in report.units]


def unplaced(shown):
    return shown | {"reports": [replace(one, source="") for one in shown["reports"]]}


def test_a_real_batch_shows_the_same_with_nothing_analysed_again(
    built, reports, tmp_path, work, forbid_analysis
):
    rows = (",".join(map(str, (path, *details))) for path, details in reports.items())
    manifest, batch = write_manifest(tmp_path / "manifest.csv", *rows), tmp_path / "results"
    esglean.run_batch(manifest, batch, model="lexical", workers=1)
    forbid_analysis()
    for company, _, _ in reports.values():  # in order, so that they get the same ids
        done = import_batch(batch, work, companies=company)
        assert (done.new, done.known, done.without_file, done.warnings) == (1, 0, 0, ())
    with Workspace(work) as workspace:
        assert workspace.is_up_to_date()
        assert unplaced(seen(workspace)) == unplaced(built[1])
        assert [one.value for one in workspace.figures.standing("scope1")] == [11500, 12500, 13500]


def test_a_pdf_on_the_default_model_is_the_same_too(fictional_pdf, tmp_path, work, forbid_analysis):
    batch = write_output(tmp_path / "results", [rows_of(fictional_pdf, "B", 2025, model=None)])
    with Workspace(tmp_path / "added", create=True) as added:
        added.add(fictional_pdf, company="B", year=2025)
        added.set_mode("recall")
        forbid_analysis()
        import_batch(batch, work)
        with Workspace(work) as imported:
            imported.set_mode("recall")
            assert unplaced(seen(imported)) == unplaced(seen(added))
            assert imported.report(1).report.initiatives
            assert imported.page_picture(1, 2).jpeg.startswith(b"\xff\xd8")
            imported.export(tmp_path / "marked.pdf")
            assert b"/Highlight" in (tmp_path / "marked.pdf").read_bytes()
    ours, theirs = (next(one.glob("cache/*/vectors/*")) for one in (work, tmp_path / "added"))
    assert (load_encoded(ours).vectors == load_encoded(theirs).vectors).all()


def test_waiting_decisions_apply_and_teach_the_same(built, batch, work, forbid_analysis):
    added, _, log = built
    with Workspace(work, create=True, model="lexical") as workspace:
        assert len(workspace.import_decisions(log).waiting) == 3
        forbid_analysis()
        import_batch(batch, workspace)
        assert workspace.tally("water")["water"].accepted == 24
        assert workspace.retrain().active
        assert water(workspace) == water(added)


def test_own_topics_score_the_same(reports, batch, work, tmp_path):
    sales = esglean.TopicDefinition(
        id="sales", name="Sales", description="Revenue.", keywords=("revenue",)
    )
    with (
        Workspace(work, create=True, model="lexical") as imported,
        Workspace(tmp_path / "added", create=True, model="lexical") as added,
    ):
        imported.add_topics(sales)
        import_batch(batch, imported, companies="Alder")
        added.add_topics(sales)
        added.add(next(iter(reports)))
        assert imported.report(1).report.units == added.report(1).report.units
        assert imported.queue("sales")[0].passage.unit.text.startswith("Revenue")


def test_a_retrained_workspace_corrects_the_scores(built, batch, work, forbid_analysis):
    added, _, _ = built
    forbid_analysis()
    done = import_batch(batch, work, model=added.models()[1].folder)
    assert "those of lexical-retrained, so they differ" in done.warnings[0]
    with Workspace(work) as workspace:
        assert water(workspace) == water(added)


def test_a_retrained_models_batch_is_not_corrected_twice(built, reports, tmp_path, forbid_analysis):
    added, before, _ = built
    model = added.models()[1].folder
    rows = [rows_of(path, *details, model=model) for path, details in reports.items()]
    batch = write_output(tmp_path / "results", rows)
    forbid_analysis()
    assert import_batch(batch, tmp_path / "same", model=model).warnings == ()
    assert (
        "differ from those of lexical-retrained"
        in import_batch(batch, tmp_path / "base").warnings[0]
    )
    plain = [unit.scores["water"] for report in before["reports"] for unit in report.units]
    with Workspace(tmp_path / "same") as same, Workspace(tmp_path / "base") as base:
        assert water(same) == water(added) != plain == water(base)


def test_figures_follow_a_year_that_the_library_knows_better(reports, tmp_path, work):
    path = next(iter(reports))
    batch = write_output(tmp_path / "results", [rows_of(path, "Alder", 2024)])
    with Workspace(work, create=True, model="lexical") as workspace:
        workspace.receive(path, year=2019)  # it waits to be read
        assert import_batch(batch, workspace).new == 1
        (entry,) = workspace.reports()
        assert (entry.id, entry.company, entry.year, entry.state) == (1, "Alder", 2019, "ready")
        assert [one.year for one in workspace.figures.standing("scope1")] == [2019]


def test_a_file_of_several_reports_is_split_as_add_splits_it(jsonl, tmp_path, work):
    path = jsonl([{"report": name, "page": 1, "text": f"{name} saved water."} for name in "ab"])
    assert import_batch(write_output(tmp_path / "results", [rows_of(path)]), work).new == 2
    with Workspace(work) as workspace:
        assert [(one.entry.name, one.is_new) for one in workspace.add(path)] == [
            ("a", False),
            ("b", False),
        ]
