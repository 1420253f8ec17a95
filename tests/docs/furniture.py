"""The files that the manual's examples name. All of them are small and fictional.

A page gets each entry of `FILES` that its examples mention. To give an example a new file, add a
builder here, or show the file in the page, in a block that names it: ```csv manifest.csv
"""

import csv
import json
import re
import shutil
from functools import partial
from itertools import product

import openpyxl

import esglean
from examples import demo_reports, fictional_report
from tests.docs.pages import PAGES, ROOT
from tests.newsroom import write_news

# These pages make their workspace themselves.
START_WITHOUT_A_WORKSPACE = {"README.md", "docs/guide.md"}

# The demo's texts, under the names that the manual uses.
COMPANIES = {
    "alder": ("marlowick", "Alder Mills", "Paper", (2023, 2024, 2025)),
    "birch": ("hollinmoor", "Birch Mills", "Paper", (2024, 2025)),
    "cedar": ("quillmarrow", "Cedar Mills", "Paper", (2024,)),
    "granite": ("pellowmere", "Granite Bank", "Banks", (2024,)),
}
# Many examples analyse all of reports/, so it has only the two of 2025.
LIBRARY = [
    (f"{'reports' if year == 2025 else 'earlier'}/{stem}-{year}.pdf", company, year, sector)
    for stem, (_, company, sector, years) in COMPANIES.items()
    for year in years
]
NEWS = [
    {"date": "2025-03-14", "title": "Alder Mills is fined for taking too much water"},
    {"date": "2025-04-02", "title": "Alder Mills cuts its carbon emissions"},
    {"date": "2025-04-22", "title": "A strike stops work at Birch Mills"},
    {"date": "2025-05-19", "title": "Hackers read the files of a shipping agent"},
]
SENTENCES = {
    "We built a loop that reuses water.": {"topics": ["water"], "kind": "action"},
    "Injuries fell by a fifth.": {"topics": ["safety"], "kind": "figure"},
    "Revenue rose again.": {"topics": []},
    "Sales were flat in the north.": {"topics": []},
}


class Store:
    """Builds each file once, when a page first needs it."""

    def __init__(self, folder):
        self.folder = folder

    def get(self, name):
        path = self.folder / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            FILES[name](path, self)
            for other in GOES_WITH.get(name, ()):
                self.get(other)
        return path

    def furnish(self, page, folder):
        examples = "\n".join(block.text for block in page.blocks)
        made = {"study"} if page.name in START_WITHOUT_A_WORKSPACE else set()
        made |= {"results"} if re.search("esglean batch|run_batch", examples) else set()
        for name in FILES:
            if name not in made and re.search(
                rf"(?<![\w./-]){re.escape(name)}(?![\w.-])", examples
            ):
                self.copy(name, folder)

    def copy(self, name, folder):
        source = self.get(name)
        if source.is_dir():
            shutil.copytree(source, folder / name, dirs_exist_ok=True)
        else:
            shutil.copy(source, folder / name)
        for other in GOES_WITH.get(name, ()):
            self.copy(other, folder)


def _table(rows, path, store=None):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


def _shown(page, language, path, store):
    """The example that a page of reference gives, for the other pages."""
    text = next(block.text for block in PAGES[page].blocks if block.language == language)
    if path.suffix == ".xlsx":
        _table(list(csv.reader(text.splitlines())), path)
    else:
        path.write_text(text, encoding="utf-8")


def _reports(path, store):
    texts = demo_reports.read_companies()
    for file, company, year, _ in LIBRARY:
        folder, name = file.split("/")
        if folder == path.name:
            source = COMPANIES[name.partition("-")[0]][0]
            demo_reports.write_report(path / name, texts[source] | {"company": company}, year)


def _study(path, store):
    """It has decisions that retraining can learn from, on reports and on news, and one slip."""
    misleading = [f"Paywall {word} today" for word in "red blue green grey pink tan gold".split()]
    with esglean.Workspace(path, create=True) as workspace:
        workspace.add(manifest=store.get("manifest.csv"))
        for topic in ("people", "waste"):  # this reviewer has no use for the first
            for item in workspace.queue(topic, limit=30):
                agrees = item.score > 0.5 and topic == "waste"
                workspace.decide(item.passage.id, topic, "accept" if agrees else "reject")
        for place, item in enumerate(workspace.queue("ghg", limit=15)):
            workspace.decide(item.passage.id, "ghg", "accept" if place != 3 else "reject")
        workspace.news.add(write_news(store.folder / "earlier-news.csv", [*misleading, *NEWS[:1]]))
        for article in range(1, len(misleading) + 1):
            workspace.news.decide(article, "G02", "reject")


def _decisions(path, store):
    with esglean.Workspace(store.get("study")) as workspace:
        workspace.export(path, what="decisions", topics=["people", "waste", "ghg"])


def _labelled(path, store):
    rows = [
        {"report": f"firm{firm}-2024", "page": page, "text": text, **SENTENCES[text]}
        | {"initiative": str(page) if "water" in text else None}
        for firm, page in product(range(6), (1, 2))
        for text in SENTENCES
    ]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def _data(path, store):
    """It stands in for $ESGLEAN_DATA."""
    (path / "labelled").mkdir(parents=True)
    _labelled(path / "labelled" / "train.jsonl", store)


def _feed(path, store):
    items = "".join(f"<item><title>{one['title']}</title></item>" for one in NEWS)
    path.write_text(f'<rss version="2.0"><channel><title>Wire</title>{items}</channel></rss>')


def _saved_page(path, store):
    body = "The mill took more water from the river than its permit allows. " * 4
    path.write_text(f"<html><body><article><h1>{NEWS[0]['title']}</h1><p>{body}</p></article>")


_MANIFEST = [("file", "company", "year", "sector"), *LIBRARY]
_FINANCIALS = [
    ("Company", "Year", "Revenue (EUR m)", "Net margin"),
    *(
        (company, year, 400 + 35 * n, f"{3 + n}%")
        for n, (_, company, year, _) in enumerate(LIBRARY)
    ),
]
_PROJECTS = [
    ("title", "description"),
    ("Wells", "We drilled wells that give forty villages clean drinking water."),
    ("Solar roofs", "Solar panels now supply our warehouses with renewable energy."),
]
_NEWS = [tuple(NEWS[0]), *(tuple(one.values()) for one in NEWS)]

FILES = {
    "report.pdf": lambda path, _: fictional_report.write_report(path),
    "reports": _reports,
    "earlier": _reports,
    "manifest.csv": partial(_table, _MANIFEST),
    "manifest.xlsx": partial(_table, _MANIFEST),
    "study": _study,
    "decisions.jsonl": _decisions,
    "results": lambda path, store: esglean.run_batch(store.get("manifest.csv"), path),
    "financials.csv": partial(_table, _FINANCIALS),
    "financials.xlsx": partial(_table, _FINANCIALS),
    "weights.xlsx": partial(_shown, "docs/compare.md", "csv"),
    "metrics.toml": partial(_shown, "docs/figures.md", "toml"),
    "topics.toml": partial(_shown, "docs/topics.md", "toml"),
    "projects.csv": partial(_table, _PROJECTS),
    "projects.xlsx": partial(_table, _PROJECTS),
    "news.csv": partial(_table, _NEWS),
    "news.xlsx": partial(_table, _NEWS),
    "feed.xml": _feed,
    "saved-page.html": _saved_page,
    "labelled.jsonl": _labelled,
    "first.jsonl": _labelled,
    "second.jsonl": _labelled,
    "recipes": lambda path, _: shutil.copytree(ROOT / "recipes", path),
    "data": _data,
}
GOES_WITH = {
    "manifest.csv": ["reports", "earlier"],
    "manifest.xlsx": ["reports", "earlier"],
    "recipes": ["data"],
}
