"""`import_batch`: a first look at the batch, the workspace's model, and then the reports."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from os import PathLike

from esglean.errors import UsageError
from esglean.export.arrow import require_pyarrow
from esglean.models.catalogue import ModelName
from esglean.progress import Progress, silent
from esglean.report import Failure
from esglean.wording import counted
from esglean.workspace.arrivals import receiving
from esglean.workspace.facade import Workspace

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportedBatch:
    """`new` reports were added, and `known` ones were there. Of both, some are `without_file`.

    `failures` say what was left out, and why. The `warnings` have been logged too.
    """

    new: int
    known: int
    without_file: int
    failures: tuple[Failure, ...] = ()
    warnings: tuple[str, ...] = ()


def import_batch(
    destination: str | PathLike[str],
    workspace: Workspace | str | PathLike[str],
    *,
    companies: str | Iterable[str] | None = None,
    years: int | str | Iterable[int | str] | None = None,
    sectors: str | Iterable[str] | None = None,
    model: ModelName = None,
    files: bool = True,
    rescore: bool = False,
    progress: Progress = silent,
) -> ImportedBatch:
    """Load what `batch` wrote into a workspace, with nothing read or scored again.

    A new workspace gets `model`, by default the batch's. `companies`, `years` and `sectors` each
    take one value or several. `files` copies in the reports' own files, where they can be reached.
    `rescore` lets the workspace's model score the reports that lack its scores or their vectors.

    >>> done = esglean.run_batch("reports", "tables", model="lexical", workers=1)
    >>> esglean.import_batch("tables", "imported").new
    1
    """
    require_pyarrow(otherwise="")
    from esglean.batch.importing.choosing import Survey, Wanted
    from esglean.batch.importing.intake import Intake
    from esglean.batch.importing.opening import opened_for, why_unfit
    from esglean.batch.importing.originals import Originals
    from esglean.batch.importing.output import Output
    from esglean.batch.importing.remarks import on_batch, on_intake, refuse_nothing

    survey, output = Survey(Wanted(companies, years, sectors)), Output(destination)
    refuse_nothing(output, survey, output.visit(survey.look_at))
    total = survey.scored.total()
    with opened_for(workspace, model, output, survey, rescore) as opened:
        originals = Originals(opened._store) if files else None
        with receiving(opened._store, progress) as reception:
            told = partial(_tell, progress, total)
            intake = Intake(reception, survey.wanted, originals, rescore, told)
            failures = [*output.visit(intake.take), *intake.failures]
            told(total)
    place = str(output.place)
    for scored, count in intake.unfit.items():
        why = why_unfit(scored, reception.model)
        if not (intake.new or intake.known):
            raise UsageError(f"{place}: {why}")
        message = f"{place}: left out {counted(count, 'report')}: {why}"
        failures.append(Failure(source=place, message=message))
    remarks = *on_batch(output, survey, reception.model), *on_intake(intake, originals)
    for warning in (warnings := tuple(f"{place}: {remark}" for remark in remarks)):
        log.warning("%s", warning)
    return ImportedBatch(
        new=intake.new,
        known=intake.known,
        without_file=intake.without_file,
        failures=tuple(failures),
        warnings=warnings,
    )


def _tell(progress: Progress, total: int, done: int) -> None:
    progress("Importing", min(done, total), total)
