"""Whole workspaces, zipped, which each later version must open.

    python -m tests.workspace.dumps

writes one in the present format. Run it once for each new format, and never replace an old one.
"""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import esglean
from esglean.workspace.migrating import STEPS
from tests.newsroom import keyword_news, write_news
from tests.pdfs import column, write_pdf

DUMPS = Path(__file__).with_name("formats")
LINES = ["We saved water at {}.", "Injuries fell sharply.", "Revenue rose again."]
LINES += ["In 2025 we had 1,200 employees."]
METRICS = '[metrics.spills]\nname = "Spills"\nunit = "m3"\nnames = ["spill*"]\n'
NEWS = [
    {"title": "Alder leaks water", "date": "2025-03-05", "source": "Courier"},
    {"title": "ALDER LEAKS WATER!", "date": "2025-03-04", "source": "Post"},
    {"title": "天蓝公司 water", "date": "2025-04-01", "source": "Post"},
]


def rows_of(folder):
    with closing(sqlite3.connect(folder / "workspace.db")) as db:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'search' "
        query += "AND name != 'copy_words'"
        names = [name for (name,) in db.execute(query)]
        return {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in names}


def fill(scratch):
    from tests.tiny import write_recipe

    model = esglean.train(write_recipe(scratch, "lexical"), scratch / "tiny")
    with esglean.Workspace(scratch / "workspace", create=True, model=model) as workspace:
        for company in ("Alder", "Société", "Gone"):
            page = column(50, 100, [line.format(company) for line in LINES])
            pdf = write_pdf(scratch / f"{company.lower()}.pdf", page)
            (added,) = workspace.add(pdf, company=company, year=2025, sector="Paper")
            water, injuries, revenue, sales = (
                p.id for p in workspace.report(added.entry.id).passages
            )
            workspace.decide(water, "water", "accept", reviewer="analyst", note="Vérifié 水")
            workspace.decide(revenue, "water", "reject", reviewer="analyst")
            if company == "Alder":
                workspace.decide(water, "water", "reject", reviewer="second-analyst")
                workspace.decide(sales, "water", "skip", reviewer="analyst")
                workspace.decide_kind(injuries, "target", reviewer="analyst")
                workspace.decide_initiative([water, injuries], sdgs=[6, 8], reviewer="analyst")
                workspace.decide(injuries, "safety", "reject", reviewer="analyst")
                workspace.undo(reviewer="analyst")
        workspace.remove("gone.pdf")
        workspace.undo(workspace.disagreements()[0].decisions[0].id, reviewer="analyst")
        workspace.decide(workspace.report(1).passages[0].id, "water", "accept", reviewer="analyst")
        retrained = workspace.retrain(reviewer="analyst")
        workspace.rollback(retrained.version, reviewer="analyst")
        workspace.set_recall_target("giving", 0.9, reviewer="analyst")
        workspace.add_topics([esglean.TopicDefinition(name="Turnover", description="Revenue.")])
        with keyword_news(scratch / "keywords") as of_news:
            workspace.news.add_aliases("Société", "天蓝")
            workspace.news.add(write_news(scratch / "news.csv", NEWS), model=of_news)
        workspace.news.link(2, "Alder", reviewer="analyst")
        workspace.news.decide(2, "E05", "reject", reviewer="analyst")
        workspace.news.decide(1, "E08", "accept", reviewer="analyst")
        retrained = workspace.news.retrain(reviewer="analyst")
        workspace.news.rollback(retrained.version, reviewer="analyst")
        (scratch / "spills.toml").write_text(METRICS)
        workspace.figures.add_metrics(scratch / "spills.toml")
        workspace.figures.decide("Alder", 2025, "employees", reviewer="analyst")
        workspace.figures.decide("Alder", 2025, "spills", value="2.5", page=1, reviewer="analyst")
        workspace.figures.decide("Alder", 2025, "scope3", "reject", reviewer="analyst")
        workspace.figures.update()
    return workspace.folder


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(shutil.make_archive(DUMPS / f"format-{len(STEPS)}", "zip", fill(Path(scratch))))
