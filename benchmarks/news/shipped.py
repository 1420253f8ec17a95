"""A trained news model on people's labels, as `esglean classify issues` runs it.

python -m benchmarks.news.shipped [MODEL]
"""

import sys
from pathlib import Path

import numpy as np

from benchmarks import DATA
from benchmarks.news.scoring import f1_of, f1_with_interval, top_of_35
from esglean.classification.articles import chosen_issues, tag_articles
from esglean.evaluation.metrics import label_matrix
from esglean.models.catalogue import load_classifier
from esglean.training.news.items import read_items, read_names

PUBLIC = DATA / "public"
HELD_OUT = Path(__file__).resolve().parents[2] / "labels" / "news-held-out.tsv"


def main(name="news"):
    model, names = load_classifier(name), read_names(PUBLIC / "dynamicesg/labels.csv")
    codes = model.card.labels

    def scored(file):
        items = read_items(PUBLIC / file, names)
        scores = [one.scores for one in tag_articles(model, (item.text for item in items))]
        flagged = label_matrix([chosen_issues(row, model.card) for row in scores], codes)
        return items, np.array(scores), flagged

    items, _, flagged = scored("dynamicesg/ML-ESG-1_Test-ans.json")
    print(
        f"DynamicESG test: micro-F1 {f1_with_interval(items, flagged, 'micro')}, "
        f"macro-F1 {f1_of(items, flagged, 'macro'):.3f}",
        flush=True,
    )
    _, _, flagged = scored(HELD_OUT)
    print(f"Business news on no issue: a label for {flagged.any(axis=1).mean():.1%}", flush=True)
    for language in ("EN", "FR"):
        items, scores, flagged = scored(f"ml-esg/FinESG-2023_Train_{language}.json")
        f1 = f1_with_interval(items, top_of_35(scores), "weighted")
        found = flagged[label_matrix([item.issues for item in items], codes)]
        print(
            f"ML-ESG {language}: weighted F1 {f1}; its issue is among the labels for "
            f"{found.mean():.1%}, of {flagged.sum(axis=1).mean():.1f} labels a text; "
            f"no issue for {1 - flagged.any(axis=1).mean():.1%}",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
