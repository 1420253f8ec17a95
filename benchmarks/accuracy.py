"""Accuracy of the shipped models on the English test units, as given and from their PDFs.

python -m benchmarks.accuracy [MODEL...]
"""

import sys
from itertools import groupby
from statistics import mean

import esglean
from benchmarks import DATA
from benchmarks.matching import best_matches
from esglean.evaluation.metrics import Scores, label_matrix, score_topics
from esglean.labelled import LabelledPage, read_labelled
from esglean.models.protocol import Model

TEST = DATA / "labelled" / "test.jsonl"
LEAST_UNITS = 25


def show(title: str, scores: Scores) -> None:
    f1 = scores.f1
    interval = "" if f1.low is None else f" [{f1.low:.3f}, {f1.high:.3f}]"  # none for one report
    print(
        f"  {title:38}precision {scores.precision.value:.3f}  recall {scores.recall.value:.3f}  "
        f"F1 {f1.value:.3f}{interval}"
    )


def from_pdfs(
    model: Model, labelled: list[LabelledPage], mode: str = "balanced"
) -> tuple[list, list, int]:
    """Each labelled unit takes the topics of the unit that matches it; with no match, none."""
    matched, strays, lost = [], [], 0  # rows of (report, labelled topics, flagged topics)
    for name, pages in groupby(labelled, key=lambda page: page[0].report):
        report = esglean.analyse(DATA / "reports" / f"{name}.pdf", model=model, mode=mode)
        for page in pages:
            number = page[0].page
            ours = [unit for unit in report.units if number in {box.page for box in unit.boxes}]
            labelled_texts, our_texts = [one.text for one in page], [one.text for one in ours]
            for unit, match in zip(page, best_matches(labelled_texts, our_texts), strict=True):
                matched.append((name, unit.topics, () if match is None else ours[match].topics))
                lost += match is None and bool(unit.topics)
            for unit, match in zip(ours, best_matches(our_texts, labelled_texts), strict=True):
                if match is None:
                    strays.append((name, (), unit.topics))
    return matched, strays, lost


def end_to_end(model: Model) -> None:
    matched, strays, lost = from_pdfs(model, read_labelled(TEST, ["en"]))
    topics = model.card.topics
    variants = {"from the PDFs": matched, "and unmatched findings as errors": matched + strays}
    for title, rows in variants.items():
        reports, truth, flagged = zip(*rows, strict=True)
        matrices = label_matrix(truth, topics), label_matrix(flagged, topics)
        show(title, score_topics(*matrices, topics, reports).micro)
    relevant = sum(bool(truth) for _, truth, _ in matched)
    print(f"  labelled units with a topic and no match: {lost} of {relevant}")


def main() -> None:
    for name in sys.argv[1:] or ["default", "accurate", "english", "lexical"]:
        model = esglean.load_model(name)
        result = esglean.evaluate(TEST, model=model, languages="en")
        print(f"{name}: {result.unit_count} units of {result.report_count} reports")
        show("labelled units, micro", result.micro)
        show("labelled units, macro", result.macro)
        common = [one.f1.value for one in result.topics.values() if one.support >= LEAST_UNITS]
        print(
            f"  macro-F1 over the {len(common)} topics with {LEAST_UNITS} units {mean(common):.3f}"
        )
        print(f"  kind accuracy {result.kind_accuracy:.3f}")
        if initiatives := result.initiatives:
            show("initiatives, Min Match", initiatives.min_match)
            show("initiatives, Exact Match", initiatives.exact_match)
            print(f"  first goal among the labelled ones {initiatives.sdg_accuracy.value:.3f}")
        print(f"  calibration error {result.calibration_error:.3f}")
        end_to_end(model)


if __name__ == "__main__":
    main()
