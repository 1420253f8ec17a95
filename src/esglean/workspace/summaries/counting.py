"""Counting every report's passages on every topic, but only where something has changed."""

import hashlib
from collections.abc import Mapping, Sequence

import numpy as np

from esglean.workspace.database import Store
from esglean.workspace.readings import id_range
from esglean.workspace.recall.flagging import Rule
from esglean.workspace.scores import View, viewing
from esglean.workspace.summaries.kept import Kept, read_kept, write_kept
from esglean.workspace.summaries.labels import KIND_NAMES, Labels, Reading, labels_of, lengths_of
from esglean.workspace.summaries.records import Counts, Summary
from esglean.workspace.summaries.shelf import shelved
from esglean.workspace.tally import is_rough
from esglean.workspace.topics import all_topics

_KIND_PLACES = [KIND_NAMES.index(name) for name in Counts._fields[3:]]


def count_ahead(store: Store) -> None:
    """After long work, so that the next comparison finds its counts ready."""
    with viewing(store) as view:
        summarise(view)


def summarise(view: View) -> Summary:
    shelf, kept, known = shelved(view), read_kept(view), all_topics(view.db)
    scored = {one.reading: one.digest for one in shelf if one.reading}
    answers = {reading: _answers(view, reading) for reading in scored}
    rules, of_targets = _rules(view, scored, kept.rules)
    rows = [f"{digest} {answers[reading]}" for reading, digest in scored.items()]
    columns = [f"{topic} {view.column_key(topic)} {tuple(rules[topic])}" for topic in rules]
    lacking = {digest: one for one, digest in scored.items() if digest not in kept.lengths}
    lengths = kept.lengths | dict(zip(lacking, lengths_of(view, lacking.values()), strict=True))
    fresh = Kept(
        view.model.key,
        rows,
        columns,
        {digest: lengths[digest] for digest in scored.values()},
        of_targets,
        _counts(view, list(scored), rules, rows, columns, kept),
    )
    if fresh != kept and view.mode is None:  # a passing mode must not displace the workspace's
        write_kept(view, fresh)
    counts = np.zeros((len(shelf), *fresh.counts.shape[1:]), np.int32)
    counts[[place for place, one in enumerate(shelf) if one.reading]] = fresh.counts
    return Summary(
        reports=tuple(one.report._replace(length=lengths.get(one.digest, 0)) for one in shelf),
        topics={topic: known[topic] for topic in rules},
        counts=counts,
        unscored=tuple(topic for topic in view.own if _lacks_scores(view, topic, list(scored))),
        rough=tuple(topic for topic in view.own if is_rough(view, topic)),
        model=view.model.name,
        mode=view.flagging.point.mode,
        recall_targets=view.flagging.targets,
        has_kinds=bool(view.card.kinds),
    )


def counted_topics(view: View) -> list[str]:
    """The model's and the user's own, in the taxonomy's order."""
    return [topic for topic in all_topics(view.db) if topic in view.card.topics]


def _counts(
    view: View,
    readings: Sequence[Reading],
    rules: Mapping[str, Rule],
    rows: Sequence[str],
    columns: Sequence[str],
    kept: Kept,
) -> np.ndarray:
    old_rows, old_columns = _places(rows, kept.rows), _places(columns, kept.columns)
    counts = np.zeros((len(rows), len(columns), len(Counts._fields)), np.int32)
    if kept.counts.size:  # what has no old place gets some other's counts, until it is counted
        counts[:] = kept.counts[np.ix_(old_rows, old_columns)]
    topics, new_columns = list(rules), np.flatnonzero(old_columns < 0).tolist()
    for row, (reading, old_row) in enumerate(zip(readings, old_rows.tolist(), strict=True)):
        if due := list(range(len(topics))) if old_row < 0 else new_columns:
            its = [topics[place] for place in due]
            counts[row, due] = _counted(labels_of(view, reading, its, [rules[one] for one in its]))
    return counts


def _counted(labels: Labels) -> np.ndarray:
    topics, units = np.divmod(np.flatnonzero(labels.holds), max(len(labels.kinds), 1))
    width, height = len(KIND_NAMES) + 1, len(labels.holds)
    kinds = np.bincount(topics * width + labels.kinds[units], minlength=height * width)
    kinds = kinds.reshape(height, width)
    decided = [list(map(np.count_nonzero, one)) for one in (labels.accepted, labels.rejected)]
    return np.column_stack([kinds.sum(axis=1), *decided, kinds[:, _KIND_PLACES]])


def _places(keys: Sequence[str], among: Sequence[str]) -> np.ndarray:
    places = {key: place for place, key in enumerate(among)}
    return np.array([places.get(key, -1) for key in keys], np.int64)


def _answers(view: View, reading: Reading) -> str:
    """A hash of the verdicts on its topics and kinds."""
    (text,) = view.db.execute(
        "SELECT group_concat((unit - ?1) || topic || answer || value) FROM verdicts "
        "WHERE unit BETWEEN ?1 AND ?2 AND +question IN ('topic', 'kind')",
        id_range(reading.id),
    ).fetchone()
    return _hashed(text) if text else ""


def _rules(
    view: View, scored: Mapping[Reading, str], kept: Mapping[str, list[int]]
) -> tuple[dict[str, Rule], dict[str, list[int]]]:
    """Every topic's, and those of recall targets again under all that they follow from."""
    flagging, rules, of_targets = view.flagging, {}, {}
    library = _hashed(sorted(scored.items())) if flagging.targets else ""
    for topic in counted_topics(view):
        if topic not in flagging.targets:
            rules[topic] = flagging.rule(topic)
            continue
        (answers,) = view.db.execute(
            "SELECT group_concat(unit || answer) FROM verdicts "
            "WHERE question = 'topic' AND topic = ?",
            (topic,),
        ).fetchone()
        aim = flagging.targets[topic], flagging.rule_at(flagging.point, topic)
        key = _hashed((topic, view.column_key(topic), aim, library, answers))
        rules[topic] = Rule(*kept[key]) if key in kept else flagging.rule(topic)
        of_targets[key] = list(rules[topic])
    return rules, of_targets


def _lacks_scores(view: View, topic: str, readings: Sequence[Reading]) -> bool:
    rows = view.db.execute("SELECT reading FROM cache.tallies WHERE topic = ?", (topic,))
    done = {reading for (reading,) in rows}
    return any(one.unit_count and one.id not in done for one in readings)


def _hashed(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]
