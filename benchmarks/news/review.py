"""Whether retraining on decisions improves the labels of news that nobody reviewed.

    python -m benchmarks.news.review [FILE...] [--model DIR] [--most N]

The files are labelled news that the model has not learnt from. Each is cut in two by article, many
times over. A simulated reviewer answers the queue of one half from the labels, and the other half
is scored before and after, under the workspace's own check.
"""

import argparse
import random
from pathlib import Path

import numpy as np

from benchmarks import DATA
from esglean.classification.articles import tag_articles
from esglean.models.catalogue import load_classifier
from esglean.training.feedback.comparison import compare
from esglean.training.feedback.fitting import OF_NEWS, fit_head
from esglean.training.feedback.lessons import Background
from esglean.training.news.items import read_items, read_names
from esglean.workspace.news.lessons import news_lessons
from esglean.workspace.news.tagging import labels_of

DEVELOPMENT = DATA / "public/dynamicesg/ML-ESG-1_Dev.json"
NAMES = DATA / "public/dynamicesg/labels.csv"


def decided(scores, truth, card, budget, adds):
    """The queue's first questions. A reviewer who `adds` also adds each article's missed issues."""
    queue = sorted(
        (margin, row, card.labels.index(code))
        for row, its in enumerate(scores)
        for code, _, margin in labels_of(its, card)
    )
    pairs = []
    for _, row, column in queue:
        missed = truth[row] & ~flags_of(scores[[row]], card)[0] & adds
        pairs += [(row, one) for one in (column, *np.flatnonzero(missed))]
    return np.array([*dict.fromkeys(pairs)][:budget]).T


def flags_of(scores, card):
    flags = np.zeros(scores.shape, bool)
    for row, its in zip(flags, scores, strict=True):
        row[[card.labels.index(code) for code, is_on, _ in labels_of(its, card) if is_on]] = True
    return flags


def f1(scores, truth, card):
    flags = flags_of(scores, card)
    return 2 * (flags & truth).sum() / (flags.sum() + truth.sum())


def trial(scores, vectors, truth, articles, card, budget, adds, seed):
    """F1 before and after, whether the new model was put to use, and the decisions made."""
    names = np.random.default_rng(seed).permutation(np.unique(articles))
    seen = np.isin(articles, names[: len(names) // 2])
    rows, columns = decided(scores[seen], truth[seen], card, budget, adds)
    rows = np.flatnonzero(seen)[rows]
    answers = truth[rows, columns].astype(int)
    lessons = news_lessons(columns, answers, articles[rows], scores[rows], vectors[rows])
    background = Background(scores, scores[:, :0], vectors)
    thresholds = np.array([card.thresholds[one] for one in card.labels])
    check = compare(lessons, background, thresholds, priors=OF_NEWS)
    is_used = check is not None and not check.setbacks
    after = fit_head(lessons, background, OF_NEWS).topics(scores, vectors) if is_used else scores
    return *(f1(one[~seen], truth[~seen], card) for one in (scores, after)), is_used, len(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=[DEVELOPMENT])
    parser.add_argument("--model", default="news")
    parser.add_argument("--most", type=int, help="use a sample of so many texts")
    parser.add_argument("--decisions", type=int, nargs="+", default=[50, 150, 400])
    parser.add_argument("--splits", type=int, default=10)
    asked = parser.parse_args()
    model, names = load_classifier(asked.model), read_names(NAMES if NAMES.exists() else None)
    items = [item for file in asked.files for item in read_items(file, names)]
    items = random.Random(0).sample(items, min(asked.most or len(items), len(items)))
    tagged = list(tag_articles(model, (item.text for item in items)))
    data = (
        np.array([one.scores for one in tagged], np.float32),
        np.array([one.vector for one in tagged], np.float16),
        np.array([[code in item.issues for code in model.card.labels] for item in items]),
        np.array([item.article for item in items]),
    )
    print(f"{len(items)} texts; micro-F1 on the unreviewed half, over {asked.splits} splits\n")
    print("| Reviewer | Decisions | Before | After | Gain, least to most | Put to use |")
    print("|---" * 6 + "|")
    for adds, reviewer in ((False, "Answers the queue"), (True, "Also adds missed issues")):
        for budget in asked.decisions:
            runs = [trial(*data, model.card, budget, adds, seed) for seed in range(asked.splits)]
            before, after, used, made = np.array(runs).T
            print(
                f"| {reviewer} | {made.mean():.0f} | {before.mean():.3f} | {after.mean():.3f} "
                f"| {(after - before).min():+.3f} to {(after - before).max():+.3f} "
                f"| {used.sum():.0f} of {len(runs)} |"
            )


if __name__ == "__main__":
    main()
