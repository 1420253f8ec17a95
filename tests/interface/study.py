"""A folder with something of every kind in it, so that no list in any output is empty."""

import json
import re
from contextlib import chdir, contextmanager
from functools import partial
from unittest.mock import patch

import esglean
from esglean.classification import pipeline
from examples.fictional_report import write_report
from tests.newsroom import Keywords, keyword_news, write_news
from tests.peers import LIBRARY, build_peers

_SENTENCES = {
    "In 2024 we installed a water recycling system at our mill, which cut its withdrawal.": {
        "topics": ["water"],
        "kind": "action",
        "sdgs": [6],
    },
    "Our lost-time injury rate fell by a fifth, with no workplace fatalities.": {
        "topics": ["safety"],
        "kind": "figure",
    },
    "Revenue rose again.": {"topics": []},
}
_DATA = {*esglean.TOPICS, *esglean.ISSUES, *esglean.KINDS, *esglean.load_metrics().by_id, "spills"}


@contextmanager
def furnished(folder):
    with (
        chdir(folder),
        keyword_news(folder / "keywords") as keywords,
        patch.object(pipeline, "load_classifier", partial(_classifier, keywords)),
    ):
        write_report(folder / "report.pdf")
        (folder / "reports").mkdir()
        write_report(folder / "reports" / "report.pdf")
        recipe = 'name = "small"\n[data]\nlabelled = "labelled.jsonl"\n[lexical]\n'
        (folder / "small.toml").write_text(recipe, encoding="utf-8")
        news = write_news(
            folder / "news.csv", [{"date": "2024-05-01", "title": "Alder Mills saves water"}]
        )
        (folder / "labelled.jsonl").write_text(
            "".join(f"{json.dumps(one)}\n" for one in _labelled())
        )
        rows = (f"{one.company},{one.year},{100 + n * n}\n" for n, one in enumerate(LIBRARY))
        table = f"Company,Year,Revenue (EUR m)\n{''.join(rows)}Stranger,2024,5\n"
        (folder / "financials.csv").write_text(table, encoding="utf-8")
        with esglean.Workspace(build_peers(folder / "study")) as workspace:
            workspace.add(folder / "report.pdf", company="Brindlewick", year=2025, sector="Paper")
            workspace.news.add(news, model=keywords)
            workspace.add_topics("spills")
            passage = workspace.search("closed loop", company="Alder Mills").hits[0].passage.id
            workspace.decide(passage, "water", "accept", note="Seen.", reviewer="first")
            workspace.decide(passage, "water", "reject", reviewer="second")
            workspace.figures.decide("Alder Mills", 2024, "scope1", reviewer="first")
            workspace.set_recall_target("tax", 0.9, reviewer="first")
        yield folder


def _classifier(keywords, model, real=pipeline.load_classifier):
    """The real model of news would download the multilingual encoder."""
    return Keywords(keywords) if model == "news" else real(model)


def _labelled():
    for firm in range(6):
        for text, labels in _SENTENCES.items():
            is_slip = firm == 0 and not labels["topics"]  # for the audit to doubt
            row = {"report": f"firm{firm}", "page": 1, "text": text, **labels}
            yield (
                row
                | {"initiative": "a" if "sdgs" in labels else None}
                | ({"topics": ["water"]} if is_slip else {})
            )


def keys_of(value, path=""):
    """Each object's path and keys. In a path, * stands for a topic, a year or the like."""
    if isinstance(value, list):
        for one in value:
            yield from keys_of(one, f"{path}[]")
    elif isinstance(value, dict) and value:
        is_map = path.endswith(".terms") or all(
            key in _DATA or re.search(r"\d$", key) for key in value
        )
        if not is_map:
            yield path or ".", list(value)
        for key, one in value.items():
            yield from keys_of(one, f"{path}.{'*' if is_map else key}")
