"""False alarms and detections of `esglean drift`, on real reports with the lexical model.

python -m benchmarks.drift [--runs N] [--validation] [--time WORKSPACE]

Each run deals the English companies of labelled/train.jsonl at random into new and reference, so
an alarm is false unless a shift was planted. For acceptance, a simulated reviewer answers from the
model-labelled labelled/test.jsonl; --validation takes the validation companies, for tuning.
"""

import argparse
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

import numpy as np

import esglean
from benchmarks import DATA
from esglean.labelled import LabelledPage, read_labelled
from esglean.training.corpus import load_corpus
from esglean.training.recipe import read_recipe
from esglean.workspace.drift import acceptance
from esglean.workspace.drift.records import LEVELS, Level, Shift
from esglean.workspace.drift.sampling import MOST_OTHERS
from esglean.workspace.drift.shift import Sample, measure_shift, read_places
from esglean.workspace.drift.terms import terms_of
from esglean.workspace.drift.verdicts import worst

PLANTED_TOPICS = ("ghg", "energy", "water", "waste", "safety", "people", "supply", "ethics")
MODEL = esglean.load_model("lexical")
TOPICS = list(MODEL.card.topics)
terms = cache(terms_of)


@dataclass(frozen=True)
class Page:
    texts: list[str]
    labels: list[tuple[str, ...]]
    scores: np.ndarray


Plant = Callable[[list[Page], str, random.Random], list[Page]]


def scored(pages: list[LabelledPage]) -> dict[str, list[Page]]:
    """By company. Pages that were picked by keyword are left out."""
    kept = [page for page in pages if not page[0].targeted]
    texts = [[unit.text for unit in page] for page in kept]
    companies = defaultdict(list)
    for page, text, scores in zip(kept, texts, MODEL.score(texts), strict=True):
        labels = [tuple(unit.topics) for unit in page]
        companies[page[0].company].append(Page(text, labels, scores.topics))
    return companies


def rewritten(pages: list[Page], topic: str, rewrite: Callable[[str], str]) -> list[Page]:
    """The passages that are labelled with the topic are changed, and their pages scored again."""
    result = []
    for page in pages:
        pairs = zip(page.texts, page.labels, strict=True)
        texts = [rewrite(text) if topic in labels else text for text, labels in pairs]
        scores = page.scores if texts == page.texts else next(iter(MODEL.score([texts]))).topics
        result.append(Page(texts, page.labels, scores))
    return result


def new_phrase(pages: list[Page], topic: str, chance: random.Random) -> list[Page]:
    phrase = " under the harmonised attestation rulebook"
    return rewritten(pages, topic, lambda text: text + phrase * (chance.random() < 0.3))


def renamed(words: dict[str, list[str]]) -> Plant:
    def plant(pages: list[Page], topic: str, chance: random.Random) -> list[Page]:
        pattern = re.compile(rf"\b(?:{'|'.join(words[topic])})\b", re.I)
        return rewritten(pages, topic, lambda text: pattern.sub(lambda word: word[0][::-1], text))

    return plant


def fewer_pages(pages: list[Page], topic: str, chance: random.Random) -> list[Page]:
    kept = [
        page
        for page in pages
        if not any(topic in labels for labels in page.labels) or chance.random() < 0.25
    ]
    return kept or pages[:1]


def commonest_words(companies: dict[str, list[Page]], topic: str) -> list[str]:
    counts = Counter(
        word
        for pages in companies.values()
        for page in pages
        for text, labels in zip(page.texts, page.labels, strict=True)
        if topic in labels
        for word in sorted(terms(text))
    )
    return [word for word, _ in counts.most_common(3)]


def sample(company: str, is_new: bool, pages: list[Page], topic: str) -> Sample:
    scores = np.concatenate([page.scores[:, TOPICS.index(topic)] for page in pages])
    texts = [text for page in pages for text in page.texts]
    return Sample(company, is_new, scores, [terms(texts[at]) for at in read_places(scores)])


def deal(
    companies: dict[str, list[Page]], count: int, is_paired: bool, chance: random.Random
) -> tuple[dict[str, list[Page]], dict[str, list[Page]]]:
    """For a company on both sides, each side gets a random half of its pages."""
    names = chance.sample(sorted(companies), len(companies))
    if not is_paired:
        sides = names[:count], names[count : count + MOST_OTHERS]
        return tuple({name: companies[name] for name in side} for side in sides)
    mixed = {name: chance.sample(companies[name], len(companies[name])) for name in names[:count]}
    return tuple({name: pages[half::2] for name, pages in mixed.items()} for half in (0, 1))


def shift_of(new: dict[str, list[Page]], old: dict[str, list[Page]], topic: str) -> Shift:
    samples = [sample(name, True, pages, topic) for name, pages in new.items()]
    samples += [sample(name, False, pages, topic) for name, pages in old.items()]
    return measure_shift(samples, MODEL.card.thresholds[topic])


def verdict_of(shift: Shift) -> Level:
    return worst(shift.volume, shift.scores, shift.vocabulary)


def show(case: str, verdicts: list[Level], more: str = "") -> None:
    """As shares of the verdicts that had enough data."""
    judged = [verdict for verdict in verdicts if verdict != "too little data"]
    shares = "".join(f"{judged.count(level) / len(judged):>9.1%}" for level in LEVELS[:3])
    print(f"{case:58}{shares}{len(judged):>7} of {len(verdicts):<6}{more}", flush=True)


def measure_reports(companies: dict[str, list[Page]], runs: int) -> None:
    plants: dict[str, Plant] = {
        "a new phrase in 30% of the passages": new_phrase,
        "the three commonest words replaced": renamed(
            {topic: commonest_words(companies, topic) for topic in PLANTED_TOPICS}
        ),
        "three in four of the topic's pages gone": fewer_pages,
    }
    for count, is_paired in ((6, False), (20, False), (6, True), (20, True)):
        print(f"\n{count} new companies against {'themselves' if is_paired else 'others'}")
        chance = random.Random(count)
        deals = [deal(companies, count, is_paired, chance) for _ in range(runs)]
        quiet = [[verdict_of(shift_of(*sides, topic)) for topic in TOPICS] for sides in deals]
        alarmed = sum("shifted" in run for run in quiet)
        verdicts = [verdict for run in quiet for verdict in run]
        show("  nothing planted", verdicts, f"runs with a shifted topic: {alarmed} of {runs}")
        for case, plant in plants.items():
            verdicts = []
            for run, (new, old) in enumerate(deals):
                topic = PLANTED_TOPICS[run % len(PLANTED_TOPICS)]
                changed = {name: plant(pages, topic, chance) for name, pages in new.items()}
                verdicts.append(verdict_of(shift_of(changed, old, topic)))
            show(f"  {case}", verdicts)


def measure_acceptance(companies: dict[str, list[Page]], runs: int) -> None:
    print(f"\nUp to 100 decisions on 6 of {len(companies)} companies, most confident first")
    for refused in (0, 0.25, 0.5):
        chance, verdicts = random.Random(0), []
        for _ in range(runs):
            names = chance.sample(sorted(companies), 6)
            for column, topic in enumerate(TOPICS):
                queue = [
                    (float(score), name, topic in labels)
                    for name in names
                    for page in companies[name]
                    for score, labels in zip(page.scores[:, column], page.labels, strict=True)
                    if score >= acceptance.LOWEST_SCORE
                ]
                answers = [
                    acceptance.Answer(date.min, name, score, fits and chance.random() >= refused)
                    for score, name, fits in sorted(queue, reverse=True)[:100]
                ]
                verdicts.append(acceptance.check_acceptance(answers).verdict)
        show(f"  the reviewer rejects {refused:.0%} of the relevant passages", verdicts)


def measure_time(folder: Path) -> None:
    with esglean.Workspace(folder) as workspace:
        for case, topics in (("one topic", "ghg"), ("all topics", None), ("again", None)):
            wall, processor = time.perf_counter(), time.process_time()
            workspace.drift(topics)
            wall, processor = time.perf_counter() - wall, time.process_time() - processor
            print(f"{case}: {wall:.2f} s, {processor:.2f} s of processor time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=32)
    parser.add_argument("--validation", action="store_true")
    parser.add_argument("--time", type=Path, metavar="WORKSPACE", help="only time it on this one")
    options = parser.parse_args()
    if options.time:
        return measure_time(options.time)
    companies = scored(read_labelled(DATA / "labelled/train.jsonl", ["en"]))
    if options.validation:
        reviewed = load_corpus(read_recipe(Path("recipes/lexical.toml"))).validation
    else:
        reviewed = read_labelled(DATA / "labelled/test.jsonl", ["en"])
    heading = "".join(f"{level:>9}" for level in LEVELS[:3])
    print(f"{f'{len(companies)} companies, {options.runs} runs':58}{heading}  with enough data")
    measure_acceptance(scored(reviewed), options.runs)
    measure_reports(companies, options.runs)


if __name__ == "__main__":
    main()
