"""What Confident Learning finds in spoilt labels, and what pruning them does for a model.

    python -m benchmarks.audit [--only clean,flipped-10] [--recipe recipes/lexical.toml]
    python -m benchmarks.audit --model NAME|DIR

The model is the audit's own quick learner. It is scored on the validation companies' unspoilt
labels. Its calibration and threshold come from other validation companies' spoilt labels, since
whoever has noisy labels has no better ones to choose by.

With --model, that model judges the validation companies' spoilt labels instead, as in `esglean
audit --model`. Then a reviewer who slips decides on its queue, and the decisions are audited.
"""

import argparse
import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np
from scipy.special import expit
from sklearn.metrics import average_precision_score

from esglean.assessment import languages_of
from esglean.evaluation.bootstrap import RESAMPLES, resampled_totals
from esglean.evaluation.metrics import best_threshold, label_matrix, precision_recall_f1
from esglean.labelled import LabelledPage
from esglean.models.catalogue import load_model
from esglean.models.protocol import Model
from esglean.taxonomy import TOPICS
from esglean.training.audit import confident
from esglean.training.audit.decisions import held_out
from esglean.training.audit.learner import as_logits, fit_ridge, in_context, words_of
from esglean.training.audit.scoring import scored_by_language
from esglean.training.calibration import fit_platt
from esglean.training.corpus import load_corpus
from esglean.training.feedback.lessons import BACKGROUND_UNITS, Background, Lessons
from esglean.training.recipe import read_recipe

DECISIONS_A_TOPIC, SLIPS = 100, 0.05
_GROUPS = "company", "report"
_DOUBTS = "| Labels | Error | Made | Estimated | Doubted | Precision | Recall | Of the first 100 |"

Spoiler = Callable[[np.ndarray, np.ndarray], np.ndarray]  # from the labels and the keyword hits


def flipped(share: float, truth: np.ndarray, hits: np.ndarray) -> np.ndarray:
    """Of each topic, `share` of the yeses become noes, and as many noes become yeses."""
    random, noisy = np.random.default_rng(0), truth.copy()
    for column, own in zip(noisy.T, truth.T, strict=True):
        for side in (True, False):
            rows = random.choice(np.flatnonzero(own == side), round(share * own.sum()), False)
            column[rows] = not side
    return noisy


CASES: dict[str, Spoiler] = {
    "clean": lambda truth, hits: truth,
    "flipped-10": partial(flipped, 0.1),
    "flipped-30": partial(flipped, 0.3),
    "keyword-filter": lambda truth, hits: truth & hits,
    "keyword-hits": lambda truth, hits: hits,
}


def keyword_hits(texts: list[str], topics: list[str]) -> np.ndarray:
    lists = tomllib.loads(Path(__file__).with_name("audit_keywords.toml").read_text())
    patterns = [re.compile(rf"\b(?:{'|'.join(map(re.escape, lists[one]))})") for one in topics]
    lowered = map(str.lower, texts)
    return np.array([[bool(one.search(text)) for one in patterns] for text in lowered])


def relabelled(pages: list[LabelledPage], labels: np.ndarray) -> list[LabelledPage]:
    rows = iter(labels)
    return [
        [replace(unit, topics=tuple(compress(TOPICS, next(rows)))) for unit in page]
        for page in pages
    ]


def doubt_rows(
    name: str, given: np.ndarray, scores: np.ndarray, checked: np.ndarray, truth: np.ndarray
) -> list[str]:
    doubts, rows = confident.doubted(given, scores, checked), []
    estimated = confident.estimated_errors(given, scores, checked).sum(axis=0)
    confidence = confident.self_confidence(given, scores)
    for side, kind in ((True, "given"), (False, "missing")):
        found, wrong = doubts & (given == side), (given != truth) & (given == side)
        counts = np.array([(found & wrong).sum(), found.sum(), wrong.sum()])
        first = wrong[found][np.argsort(confidence[found], kind="stable")[:100]]
        shares = (*precision_recall_f1(counts)[:2], first.sum() / max(len(first), 1))
        cells = [f"{one:,}" for one in (wrong.sum(), estimated[int(side)], found.sum())]
        cells += [f"{one:.2f}" if wrong.any() else "" for one in shares]
        rows.append(f"| {name if side else ''} | {kind} | {' | '.join(cells)} |")
    return rows


def judged_by(model: Model, pages: list[LabelledPage], cases: list[str]) -> Iterator[str]:
    units, topics = [unit for page in pages for unit in page], model.card.topics
    scored = list(
        model.score([[unit.text for unit in page] for page in pages], languages_of(pages))
    )
    scores, kinds, vectors = (
        np.concatenate([getattr(page, name) for page in scored])
        for name in ("topics", "kinds", "vectors")
    )
    truth = label_matrix([unit.topics for unit in units], topics)
    hits = keyword_hits([unit.text for unit in units], topics)
    for name in cases:
        yield from doubt_rows(name, CASES[name](truth, hits), scores, np.ones_like(truth), truth)

    rows = np.argsort(-scores, axis=0, kind="stable")[:DECISIONS_A_TOPIC].T.ravel()
    questions = np.repeat(range(len(topics)), DECISIONS_A_TOPIC)
    right = truth[rows, questions]
    answers = right ^ (np.random.default_rng(0).random(len(rows)) < SLIPS)
    companies, reports = (np.array([getattr(one, key) for one in units]) for key in _GROUPS)
    numbers = np.repeat(range(len(pages)), list(map(len, pages)))
    about = (column[rows] for column in (companies, numbers, scores, kinds, vectors))
    every = slice(None, None, -(-len(units) // BACKGROUND_UNITS))
    background = Background(scores[every], kinds[every], vectors[every])
    held = held_out(Lessons(questions, answers.astype(int), *about), reports[rows], background)
    name = f"{len(rows):,} decisions, {SLIPS:.0%} slips"
    yield from doubt_rows(name, held.given, held.scores, held.checked, held.known & right[:, None])


@dataclass(frozen=True)
class Result:
    """`f1s` has the micro-F1 of each resample of the reports."""

    precision: float
    recall: float
    f1s: np.ndarray
    average_precision: float

    def __str__(self) -> str:
        figures = self.precision, self.recall, self.f1s[0], self.average_precision
        return " | ".join(f"{one:.3f}" for one in figures)


class Bench:
    def __init__(self, recipe: Path) -> None:
        corpus = load_corpus(read_recipe(recipe))
        pages = corpus.training + corpus.validation
        units = [unit for page in pages for unit in page]
        texts, cut = [unit.text for unit in units], sum(map(len, corpus.training))
        self.pages, self.learnt, self.held = corpus.training, slice(cut), slice(cut, None)
        self.truth = label_matrix([unit.topics for unit in units], list(TOPICS))
        self.hits = keyword_hits(texts, list(TOPICS))
        words, numbers = words_of(texts), np.repeat(range(len(pages)), list(map(len, pages)))
        self.training, self.validation = (
            in_context(words[side], numbers[side]) for side in (self.learnt, self.held)
        )
        self.reports = [unit.report for unit in units[cut:]]
        companies = np.unique([unit.company for unit in units[cut:]], return_inverse=True)[1]
        self.half = companies % 2 == 0

    def trained(self, labels: np.ndarray, known: np.ndarray) -> Result:
        weights, bias = fit_ridge(self.training, labels[self.learnt], known)
        logits = as_logits(self.validation.matmat(weights) + bias)
        noisy, truth = labels[self.held], self.truth[self.held]
        scores, flagged = np.zeros(truth.shape), np.zeros_like(truth)
        for rows in (self.half, ~self.half):
            slopes, offsets = fit_platt(logits[~rows], noisy[~rows])
            chances = expit(logits * slopes + offsets)
            threshold, _ = best_threshold(noisy[~rows], chances[~rows])
            scores[rows], flagged[rows] = chances[rows], chances[rows] >= threshold
        counts = np.stack([truth & flagged, flagged, truth], axis=-1)
        totals = resampled_totals(counts, self.reports, RESAMPLES, 0).sum(axis=1)
        precision, recall, f1s = precision_recall_f1(totals).T
        average_precision = average_precision_score(truth.ravel(), scores.ravel())
        return Result(precision[0], recall[0], f1s, average_precision)

    def rows(self, name: str) -> tuple[list[str], list[str]]:
        """For the table of doubts, and for that of models."""
        labels = CASES[name](self.truth, self.hits)
        given = labels[self.learnt]
        (part,) = scored_by_language(relabelled(self.pages, given))
        doubts = doubt_rows(name, given, part.scores, part.checked, self.truth[self.learnt])
        before, after = self.trained(labels, part.known), self.trained(labels, ~part.doubts)
        gains = after.f1s - before.f1s
        low, high = np.percentile(gains[1:], [2.5, 97.5])
        return doubts, [
            f"| {name} | as they are | {before} | |",
            f"| | pruned | {after} | {gains[0]:+.3f} [{low:+.3f}, {high:+.3f}] |",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--recipe", type=Path, default=Path("recipes/lexical.toml"))
    parser.add_argument("--only", default=",".join(CASES), help="default: %(default)s")
    parser.add_argument("--model", help="one that did not learn from the validation companies")
    asked = parser.parse_args()
    if unknown := set(asked.only.split(",")) - CASES.keys():
        parser.error(f"unknown case {unknown.pop()}. Use: {', '.join(CASES)}")
    if asked.model:
        pages = load_corpus(read_recipe(asked.recipe)).validation
        rows = judged_by(load_model(asked.model), pages, asked.only.split(","))
        return print(_DOUBTS, "|---" * 8 + "|", *rows, sep="\n")
    bench = Bench(asked.recipe)
    learnt, held = bench.truth[bench.learnt], bench.truth[bench.held]
    print(f"{len(learnt):,} training units with {learnt.sum():,} labels; {len(held):,} held out.\n")
    doubts, models = zip(*map(bench.rows, asked.only.split(",")), strict=True)
    print(_DOUBTS, "|---" * 8 + "|", *(row for rows in doubts for row in rows), "", sep="\n")
    print("| Labels | Trained on | Precision | Recall | Micro-F1 | Average precision | F1 gained |")
    print("|---" * 7 + "|", *(row for rows in models for row in rows), sep="\n")


if __name__ == "__main__":
    main()
