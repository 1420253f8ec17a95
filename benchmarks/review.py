"""Recall against the share of units read, for each order of review. No model is kept.

python -m benchmarks.review [--validation] [--all-languages] [--strict] [--chart FILE.svg]
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

import esglean
from benchmarks import DATA
from benchmarks.reviewer import Review, best_first, keyword_scores, review
from esglean.assessment import languages_of
from esglean.evaluation.metrics import label_matrix
from esglean.labelled import LabelledPage, read_labelled
from esglean.models.protocol import Model
from esglean.training.corpus import load_corpus
from esglean.training.feedback.lessons import BACKGROUND_UNITS, Background, Lessons
from esglean.training.recipe import read_recipe

RECALLS, SHARE = (0.8, 0.95), 0.1
RESAMPLES = 10_000


def scored(model: Model, pages: list[LabelledPage]) -> Lessons:
    """Every unit as a workspace caches it, with no question or answer yet."""
    results = list(
        model.score([[unit.text for unit in page] for page in pages], languages_of(pages))
    )
    companies = np.array([unit.company for page in pages for unit in page])
    blank = np.zeros(len(companies), dtype=int)
    return Lessons(
        question=blank,
        answer=blank,
        company=companies,
        page=np.repeat(np.arange(len(pages)), list(map(len, pages))),
        topics=np.concatenate([one.topics for one in results], dtype=np.float32),
        kinds=np.concatenate([one.kinds for one in results], dtype=np.float32),
        vectors=np.concatenate([one.vectors for one in results], dtype=np.float16),
    )


def simulate(
    model: Model, pages: list[LabelledPage], strict: bool
) -> tuple[dict[str, np.ndarray], dict[str, Review]]:
    """For each order, the recall [topics, units read]; and each topic's review with retraining."""
    card, library = model.card, scored(model, pages)
    units = [unit for page in pages for unit in page]
    wanted = [() if strict and unit.kind == "statement" else unit.topics for unit in units]
    truth = label_matrix(wanted, card.topics).astype(int)
    drawn = np.random.default_rng(0).permutation(len(units))[:BACKGROUND_UNITS]
    background = Background(library.topics[drawn], library.kinds[drawn], library.vectors[drawn])
    thresholds = np.array([card.thresholds[topic] for topic in card.topics])
    topics = [esglean.TOPICS[topic] for topic in card.topics]
    keywords = keyword_scores([unit.text for unit in units], topics)
    curves, reviews = {}, {}
    for column in np.flatnonzero(truth.any(axis=0)):
        answers = replace(library, question=np.full(len(units), column), answer=truth[:, column])
        reviews[card.topics[column]] = done = review(answers, background, thresholds)
        orders = {
            "Page order": np.arange(len(units)),
            "Keywords": best_first(keywords[:, column]),
            "Shipped model": best_first(library.topics[:, column]),
            "Retrained as it goes": done.order,
            "Retrained, near finds": review(answers, background, thresholds, nearby=True).order,
        }
        for name, order in orders.items():
            found = np.cumsum(answers.answer[order])
            curves.setdefault(name, []).append(found / found[-1])
    return {name: np.array(rows) for name, rows in curves.items()}, reviews


def share_to_reach(recall: float, curves: np.ndarray) -> np.ndarray:
    return ((curves >= recall).argmax(axis=1) + 1) / curves.shape[1]


def with_interval(by_topic: np.ndarray) -> str:
    """The mean, and its 95% interval from resampling the topics."""
    means = np.random.default_rng(0).choice(by_topic, (RESAMPLES, len(by_topic))).mean(axis=1)
    low, high = np.quantile(means, [0.025, 0.975])
    return f"{by_topic.mean():.1%} [{low:.1%}, {high:.1%}]"


def show(curves: dict[str, np.ndarray], reviews: dict[str, Review]) -> None:
    topics, units = curves["Page order"].shape
    print(f"{units:,} units, {topics} topics with a relevant unit. Means over topics:")
    headings = [*(f"read for {recall:.0%}" for recall in RECALLS), f"found in {SHARE:.0%}"]
    print(" " * 22 + "".join(f"{heading:26}" for heading in headings))
    for name, rows in curves.items():
        columns = [*(share_to_reach(one, rows) for one in RECALLS), rows[:, int(SHARE * units) - 1]]
        print(f"{name:22}" + "".join(f"{with_interval(column):26}" for column in columns))
    shares = share_to_reach(RECALLS[-1], curves["Retrained as it goes"])
    slow = [f"{name} {one:.0%}" for name, one in zip(reviews, shares, strict=True) if one > SHARE]
    print(f"{len(slow)} topics need over {SHARE:.0%} with retraining: {', '.join(slow)}")
    promoted = sum(one.promotions for one in reviews.values())
    print(f"Promoted: {promoted} of {sum(one.retrainings for one in reviews.values())} retrainings")
    expected, low, high, true = np.vstack([one.estimates for one in reviews.values()]).T
    print(
        f"Estimate of what remains, at {len(true)} pauses: mean error "
        f"{abs(expected - true).mean():.1f} on a mean of {true.mean():.1f}; the range held in "
        f"{((low <= true) & (true <= high)).mean():.0%}, and was too low in "
        f"{(true > high).mean():.0%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--validation", action="store_true", help="the split to tune on")
    parser.add_argument("--all-languages", action="store_true", help="not only English")
    parser.add_argument("--strict", action="store_true", help="reject all mere statements")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg")
    asked = parser.parse_args()
    if asked.validation:
        pages = load_corpus(read_recipe(Path("recipes/english.toml"))).validation
    else:
        languages = () if asked.all_languages else ["en"]
        pages = read_labelled(DATA / "labelled" / "test.jsonl", languages)
    curves, reviews = simulate(esglean.load_model(), pages, asked.strict)
    show(curves, reviews)
    if asked.chart:
        from benchmarks.review_chart import draw

        draw(curves, (SHARE, RECALLS[-1]), asked.chart)


if __name__ == "__main__":
    main()
