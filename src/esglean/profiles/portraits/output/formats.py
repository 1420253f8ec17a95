"""Choosing a format and a destination."""

from pathlib import Path

from esglean.errors import UsageError
from esglean.export.listing import Output, console_on
from esglean.export.streams import destination, stream_to
from esglean.profiles.portraits.output.company import print_company
from esglean.profiles.portraits.output.json import write_json
from esglean.profiles.portraits.output.sector import print_sector
from esglean.profiles.portraits.records import Profile, SectorProfile
from esglean.workspace.exchange.request import refuse_own_files

_BY_SUFFIX = {".txt": "table", ".json": "json"}


def write(profile: Profile | SectorProfile, output: Output, format: str | None) -> None:
    name = check_output(profile.folder, output, format)
    with stream_to(destination(output), name) as stream:
        if name == "json":
            write_json(profile, stream)
        elif isinstance(profile, Profile):
            print_company(console_on(stream), profile)
        else:
            print_sector(console_on(stream), profile)


def check_output(folder: Path, output: Output, format: str | None) -> str:
    """The format's name. `folder` is the workspace's."""
    refuse_own_files(folder, output)
    try:
        path = destination(output)
    except UsageError as error:
        raise UsageError(f"{output}: a folder. Name a file, such as profile.json.") from error
    name = format.lower() if format else _BY_SUFFIX.get(path.suffix.lower()) if path else "table"
    if name is None or name not in _BY_SUFFIX.values():
        fault = f"Unknown format '{format}'" if format else f"{path}: its suffix names no format"
        raise UsageError(
            f"{fault}. A profile is written as table (.txt) or json (.json). "
            "For a spreadsheet, use `esglean compare`."
        )
    return name
