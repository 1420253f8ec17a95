"""What an import has to tell."""

from collections.abc import Iterator

from esglean.batch.importing.choosing import Survey
from esglean.batch.importing.intake import Intake
from esglean.batch.importing.originals import Originals
from esglean.batch.importing.output import Output
from esglean.errors import EsgleanError, InputError, UsageError
from esglean.report import Failure
from esglean.wording import counted
from esglean.workspace.records import ModelVersion


def refuse_nothing(output: Output, survey: Survey, failures: list[Failure]) -> None:
    if survey.scored:
        return
    if failures:
        raise EsgleanError("\n".join(one.message for one in failures))
    remarks = " ".join(on_batch(output, survey))
    if survey.wanted.values:
        raise UsageError(
            f"{output.place}: no report fits all that was asked for. {remarks}".strip()
        )
    raise InputError(str(output.place), f"it holds no report. {remarks}".strip())


def on_batch(output: Output, survey: Survey, model: ModelVersion | None = None) -> Iterator[str]:
    yield from survey.unmatched()
    if not output.is_finished:
        yield "The batch is still running, or was stopped. Import again once it is finished."
    if survey.failed:
        yield f"The batch failed on {counted(survey.failed, 'file')}. Its errors table says why."
    if model:
        names = {one.model for one in survey.scored if one.fits(model.encoder)} - {model.name}
        for name in sorted(names):
            yield f"The scores here are those of {model.name}, so they differ from those of {name}."


def on_intake(intake: Intake, originals: Originals | None) -> Iterator[str]:
    if intake.repeated:
        yield f"Passed over {counted(intake.repeated, 'repeat')} of a file under another name."
    if intake.differing:
        yield (
            f"For {counted(intake.differing, 'report')}, the library keeps another company, year "
            "or sector than the batch gives. `esglean edit` corrects that."
        )
    if originals and intake.without_file:
        yield (
            f"The file of {counted(intake.without_file, 'report')} could not be copied, so the "
            "printed pages cannot be shown. Import again when it can be reached, or give it to "
            f"`esglean add`. The first: {originals.first_fault}"
        )
