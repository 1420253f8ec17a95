"""The workspace that a batch goes into, and whether their models agree."""

from contextlib import AbstractContextManager, nullcontext
from os import PathLike

from esglean.batch.importing.choosing import Survey
from esglean.batch.importing.output import Output
from esglean.batch.tables.listing import Scored
from esglean.batch.tables.records import base_key
from esglean.errors import UsageError
from esglean.models.catalogue import ModelName, describe_model, list_models
from esglean.models.folders import encoder_key
from esglean.storage import DATABASE_FILE, user_path
from esglean.workspace import upkeep
from esglean.workspace.facade import Workspace
from esglean.workspace.records import ModelVersion

_RESCORE = "add --rescore to score the stored text"


def opened_for(
    workspace: Workspace | str | PathLike[str],
    model: ModelName,
    output: Output,
    survey: Survey,
    rescore: bool,
) -> AbstractContextManager[Workspace]:
    """What is sure to be refused must leave no new workspace behind."""
    if isinstance(workspace, Workspace):
        upkeep.start_with(workspace._store, model)
        return nullcontext(workspace)
    if not (user_path(workspace) / DATABASE_FILE).exists():
        most = max(survey.scored, key=lambda one: (one.has_vectors, survey.scored[one]))
        model = model or _shipped(most.encoder)
        encoder = base_key(describe_model(model).folder)
        if not rescore and not any(one.fits(encoder) for one in survey.scored):
            raise UsageError(f"{output.place}: {why_unfit(most, None)}")
    return Workspace(workspace, create=True, model=model)


def why_unfit(scored: Scored, present: ModelVersion | None) -> str:
    if not scored.has_vectors:
        return (
            "the batch has no vectors, which a workspace needs. Run it again without --no-vectors, "
            f"or {_RESCORE} here."
        )
    shipped = _shipped(scored.encoder)
    theirs = f"the batch was made by the model {scored.model}"
    if not shipped:
        theirs += ", which this esglean does not ship in that version"
    if present is None:
        cure = f"Give --model {shipped or 'the folder of that model'}"
        return f"{theirs}. {cure}, or {_RESCORE} with another."
    return (
        f"{theirs}, and the workspace uses {present.name}. Import into a new workspace, change its "
        f"model with `esglean retrain --model {shipped or 'DIR'}`, or {_RESCORE} with its own."
    )


def _shipped(encoder: str) -> str | None:
    return next(
        (one.folder.name for one in list_models() if encoder_key(one.folder) == encoder), None
    )
