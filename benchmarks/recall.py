"""Recall mode on the English test units, as given and from their PDFs.

python -m benchmarks.recall [--validation] [--no-pdfs] [MODEL...]

With --validation it scores the validation companies instead, and adds other rules and margins.
"""

import argparse
from pathlib import Path

import numpy as np

import esglean
from benchmarks import DATA
from benchmarks.accuracy import TEST, from_pdfs
from esglean.assessment import HIGH_RECALL, Evaluation, Predictions, predict
from esglean.evaluation.metrics import Scores, label_matrix, score_topics
from esglean.evaluation.tradeoff import cut_for_recall
from esglean.labelled import LabelledPage, read_labelled
from esglean.models.card import Card
from esglean.models.modes import RECALL, Point
from esglean.models.protocol import Model
from esglean.training.corpus import load_corpus
from esglean.training.feedback.remaining import expected_chances
from esglean.training.points import recall_point
from esglean.training.recipe import read_recipe

RECIPE = Path(__file__).parents[1] / "recipes" / "lexical.toml"  # all recipes share its split
COMMON = 25  # labels, for a topic's own figure to mean something


def show(title: str, scores: Scores, recall: float = 0, precision: float = 0) -> None:
    line = f"  {title:40}"
    for name, goal in (("recall", recall), ("precision", precision)):
        one = getattr(scores, name)
        interval = "" if one.low is None else f" [{one.low:.3f}, {one.high:.3f}]"
        verdict = f" ({goal:.2f} {'met' if one.value >= goal else 'MISSED'})" if goal else ""
        line += f"{name} {one.value:.3f}{interval}{verdict}".ljust(46)
    print(line.rstrip())


def labelled_units(labelled: Predictions, card: Card) -> Evaluation:
    result = labelled.evaluate(card, RECALL)
    show("labelled units, any topic", result.any_topic, 0.98, 0.75)
    show("labelled units, pairs", result.micro, 0.90, 0.55)
    for one in (labelled.evaluate(card), result):
        if one.initiatives:
            show(f"initiatives, {one.mode}, Min Match", one.initiatives.min_match)
            show(f"initiatives, {one.mode}, Exact Match", one.initiatives.exact_match)
    return result


def end_to_end(model: Model, pages: list[LabelledPage]) -> None:
    matched, strays, lost = from_pdfs(model, pages, RECALL)
    topics = model.card.topics
    for title, rows in {"PDFs": matched, "and unmatched findings": matched + strays}.items():
        reports, *sides = zip(*rows, strict=True)
        pairs = [label_matrix(side, topics) for side in sides]
        units = [side.any(axis=1, keepdims=True) for side in pairs]
        show(f"{title}, any topic", score_topics(*units, ["any"], reports).micro, 0.97)
        show(f"{title}, pairs", score_topics(*pairs, topics, reports).micro, 0.90)
    relevant = sum(bool(truth) for _, truth, _ in matched)
    print(f"  in {len(set(reports))} PDFs, the reader lost {lost} of {relevant} relevant units")


def by_topic(result: Evaluation) -> None:
    precisions = result.precision_at_high_recall
    print(f"  precision at recall {HIGH_RECALL}, with each topic's threshold set on these labels:")
    for topic, precision in precisions.items():
        print(f"    {topic:12}{result.topics[topic].support:6} labels  {precision:.3f}")
    common = [one for topic, one in precisions.items() if result.topics[topic].support >= COMMON]
    print(f"    mean {np.mean(list(precisions.values())):.3f}", end="; ")
    print(f"of the {len(common)} with {COMMON} labels or more, {np.mean(common):.3f}")


def targets(labelled: Predictions) -> None:
    """As a workspace of these units sets its thresholds, before any decision."""
    columns = zip(labelled.topics.T, labelled.topic_scores.round(4).T, strict=True)
    common = [(truth, scores) for truth, scores in columns if truth.sum() >= COMMON]
    print(f"  a workspace's targets, over {len(common)} topics:")
    for target in (0.8, 0.9, 0.95, 0.98):
        rates = []
        for truth, scores in common:
            chances = expected_chances(scores, np.zeros(0), np.zeros(0))
            flagged = scores >= cut_for_recall(scores, target, chances)
            rates.append((flagged[truth].mean(), truth[flagged].mean()))
        recalls, precisions = np.array(rates).T
        print(
            f"    {target:.2f}: mean recall {recalls.mean():.3f}, lowest {recalls.min():.3f}, "
            f"mean precision {precisions.mean():.3f}"
        )


def other_rules(labelled: Predictions, card: Card) -> None:
    truth, scores = labelled.topics, labelled.topic_scores
    relevant, shipped = truth.any(axis=1), card.flagged(scores, RECALL)
    alone = min(
        cut_for_recall(scores[truth], shipped[truth].mean()),
        cut_for_recall(scores[relevant].max(axis=1), shipped[relevant].any(axis=1).mean()),
    )
    rules = {"one threshold, for the same recalls": Point(mode="", threshold=alone)}
    for confidence in (0.5, 0.75, 0.9):
        point = recall_point(labelled, card.point("balanced").threshold, confidence)
        rules[f"confidence {confidence}"] = point
    for title, point in rules.items():
        pairs = point.flagged(scores)
        units = pairs.any(axis=1)
        print(
            f"  {title:40}threshold {point.threshold}, unit {point.unit_threshold}: any topic "
            f"{units[relevant].mean():.3f} at {relevant[units].mean():.3f}, "
            f"pairs {pairs[truth].mean():.3f} at {truth[pairs].mean():.3f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=["default", "lexical"])
    parser.add_argument("--validation", action="store_true")
    parser.add_argument("--no-pdfs", action="store_true")
    options = parser.parse_args()
    if options.validation:
        pages = load_corpus(read_recipe(RECIPE)).validation
    else:
        pages = read_labelled(TEST, ["en"])
    printed = [page for page in pages if (DATA / "reports" / f"{page[0].report}.pdf").exists()]
    for name in options.models:
        model = esglean.load_model(name)
        labelled, point = predict(model, pages), model.card.point(RECALL)
        print(
            f"{name}: {len(labelled.topics)} units; threshold {point.threshold}, for units "
            f"{point.unit_threshold}, for initiatives {point.initiative_threshold}"
        )
        result = labelled_units(labelled, model.card)
        if printed and not options.no_pdfs:
            end_to_end(model, printed)
        by_topic(result)
        targets(labelled)
        if options.validation:
            other_rules(labelled, model.card)


if __name__ == "__main__":
    main()
