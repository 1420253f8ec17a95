"""`measure_drift`: from the database to a verdict for each topic."""

from collections.abc import Iterable
from datetime import date, datetime

from esglean.taxonomy import Topic
from esglean.workspace.database import Store
from esglean.workspace.drift.acceptance import LOWEST_SCORE, Answer, check_acceptance, periods_of
from esglean.workspace.drift.records import LEVELS, Drift, Shift, TopicDrift
from esglean.workspace.drift.sampling import Sampler
from esglean.workspace.drift.sides import Shelved, choose_sides, read_since
from esglean.workspace.drift.verdicts import conclude, lacking
from esglean.workspace.scores import View, viewing
from esglean.workspace.topics import all_topics, chosen_topics

_COMPANY = "coalesce(companies.key, '#' || reports.sha256)"


def measure_drift(
    store: Store, topics: str | Iterable[str] | None = None, *, since: int | str | None = None
) -> Drift:
    """`since` is the first new report year, or the first day of new additions and decisions."""
    start = read_since(since)
    with viewing(store) as view:
        known = all_topics(view.db)
        wanted = chosen_topics(view.db, topics) or [one for one in known if one in view.card.topics]
        reports, unscored = _shelved(view)
        sides = choose_sides(reports, start)
        sampler = Sampler(view, sides)
        day = start if isinstance(start, date) else None
        results = [_topic_drift(view, known[topic], sampler, day) for topic in wanted]
    remarks = [sides.description]
    if sampler.is_partial:
        remarks.append("A sample of them is compared.")
    if unscored:
        remarks.append(f"Not read or scored yet, and left out: {unscored:,}.")
    return Drift(
        model=view.model.label,
        comparison=" ".join(remarks),
        new=tuple(report.id for report in sides.new),
        reference=tuple(report.id for report in sides.reference),
        topics=tuple(sorted(results, key=lambda one: LEVELS.index(one.verdict))),
    )


def _topic_drift(view: View, topic: Topic, sampler: Sampler, since: date | None) -> TopicDrift:
    answers = _answers(view, topic.id)
    likely = [answer for answer in answers if answer.score >= LOWEST_SCORE]
    acceptance = check_acceptance(likely, since)
    interval, periods = periods_of(likely)
    if topic.id in view.card.topics:
        shift = sampler.shift(topic.id)
    else:
        unscored = lacking("The model in use does not score this topic.")
        shift = Shift(volume=unscored, scores=unscored, vocabulary=unscored)
    verdict, advice = conclude(acceptance, shift)
    return TopicDrift(
        topic=topic.id,
        name=topic.name,
        verdict=verdict,
        advice=advice,
        acceptance=acceptance,
        interval=interval,
        periods=periods,
        missed=sum(answer.accepted for answer in answers if answer.score < LOWEST_SCORE),
        shift=shift,
    )


def _shelved(view: View) -> tuple[list[Shelved], int]:
    """The scored reports that have text, and how many are still to be scored."""
    rows = view.db.execute(
        f"""SELECT reports.id, reports.reading, {_COMPANY}, year, added_at,
            scored.reading IS NOT NULL AS is_scored
        FROM reports LEFT JOIN companies ON companies.id = reports.company
        LEFT JOIN readings ON readings.id = reports.reading
        LEFT JOIN cache.scored ON scored.reading = readings.id AND scored.digest = readings.digest
        WHERE unit_count > 0 OR (waiting AND reports.reading IS NULL) ORDER BY reports.id"""
    ).fetchall()
    reports = [
        Shelved(id, reading, company, year, datetime.fromisoformat(added))
        for id, reading, company, year, added, is_scored in rows
        if is_scored
    ]
    return reports, len(rows) - len(reports)


def _answers(view: View, topic: str) -> list[Answer]:
    """Each decision that counts today, once, though its words may now stand in two units."""
    rows = view.db.execute(
        f"""SELECT made_at, {_COMPANY}, score, answer = 'accept', model FROM decisions
        JOIN anchors ON anchors.id = anchor JOIN reports ON sha256 = document
        LEFT JOIN companies ON companies.id = reports.company
        WHERE score IS NOT NULL
        AND number IN (SELECT decision FROM verdicts WHERE question = 'topic' AND topic = ?)""",
        (topic,),
    )
    label = view.model.label
    return [
        Answer(_local_day(made_at), company, score, bool(accepted), model == label)
        for made_at, company, score, accepted, model in rows
    ]


def _local_day(moment: str) -> date:
    return datetime.fromisoformat(moment).astimezone().date()
