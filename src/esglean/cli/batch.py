"""`esglean batch`."""

from typing import TYPE_CHECKING, Annotated

import typer

import esglean
from esglean.cli.options import (
    DeviceOption,
    MetricFilesOption,
    ModelOption,
    ModeOption,
    PasswordOption,
)
from esglean.wording import counted

if TYPE_CHECKING:
    from esglean.batch.result import BatchResult


def batch(
    context: typer.Context,
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...",
            help="A folder, a manifest (CSV or XLSX), or the URL of either, such as s3://bucket/in.",
        ),
    ],
    output: Annotated[
        str, typer.Option("-o", "--output", metavar="DEST", help="A folder or URL for the tables.")
    ],
    workers: Annotated[
        int | None,
        typer.Option(
            "--workers",
            metavar="N",
            min=1,
            show_default=False,
            help="Workers on this machine. The default is one a core, as far as memory allows.",
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster instead."),
    ] = None,
    wait: Annotated[
        float,
        typer.Option(
            "--wait", metavar="SECONDS", min=0, help="How long it may be without workers."
        ),
    ] = 60,
    vectors: Annotated[
        bool, typer.Option(help="Keep each unit's vector, so that an import scores nothing again.")
    ] = True,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove the results of sources that are not named.")
    ] = False,
    metric_files: MetricFilesOption = None,
    mode: ModeOption = "balanced",
    model: ModelOption = None,
    device: DeviceOption = None,
    password: PasswordOption = None,
) -> None:
    """Analyse many reports, here or on a cluster, into Parquet tables. Reruns do the rest."""
    from esglean.cli.terminal import reporting, say

    with reporting(context.obj, quiet_seconds=0) as progress:
        try:
            result = esglean.run_batch(
                sources,
                output,
                model=model,
                mode=mode,
                metric_files=metric_files or (),
                password=password,
                device=device,
                vectors=vectors,
                workers=workers,
                scheduler=scheduler,
                wait=wait,
                prune=prune,
                progress=progress,
            )
        except KeyboardInterrupt:
            say("Info", "Stopped. What was done is kept: run the same command to go on.")
            raise typer.Exit(130) from None
    say("Info", _summary(result))
    raise typer.Exit(1 if result.failed else 0)


def _summary(result: "BatchResult") -> str:
    summary = f"Processed {counted(result.analysed, 'file')} into {result.destination}."
    if result.unchanged:
        summary += (
            f" {result.unchanged:,} {'was' if result.unchanged == 1 else 'were'} done already."
        )
    if result.removed:
        summary += f" Removed the results of {counted(result.removed, 'file')} no longer listed."
    if result.failed:
        summary += f" {counted(result.failed, 'file')} could not be read: see the table errors."
    return summary
