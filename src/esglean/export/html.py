"""One self-contained HTML page. It reads without scripts; with them, it filters."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import TextIO

from esglean.export.page.templates import page_templates
from esglean.export.page.views import view_of
from esglean.export.selection import Selection
from esglean.report import Failure, Report
from esglean.taxonomy import KINDS, SDGS, TOPICS

_FILE_NAME = re.compile(r"\.\w{2,6}$")


def write(results: Iterable[Report | Failure], stream: TextIO, selection: Selection) -> None:
    reports, failures, topics = [], [], dict(TOPICS)
    for result in results:
        if isinstance(result, Failure):
            failures.append(result)
        else:
            reports.append(view_of(result, selection))
            topics |= result.known_topics
    for view, name in zip(reports, _names([view["source"] for view in reports]), strict=True):
        view["name"] = name
    environment = page_templates()
    environment.globals.update(topics=topics, kinds=KINDS, sdgs=SDGS)
    page = environment.get_template("page.html")
    stream.writelines(page.generate(reports=reports, failures=failures))


def _names(sources: Sequence[str]) -> list[str]:
    """A mailed page shows only as many folders as tell files apart. "Acme A/S" is not a path."""
    paths = [PurePath(one).parts if _FILE_NAME.search(one) else (one,) for one in sources]
    names: dict[tuple[str, ...], tuple[str, ...]] = {}
    for depth in range(max(map(len, paths), default=0), 0, -1):
        counts = Counter(path[-depth:] for path in set(paths))
        names |= {path: path[-depth:] for path in paths if counts[path[-depth:]] == 1}
    return ["/".join(names[path]) for path in paths]
