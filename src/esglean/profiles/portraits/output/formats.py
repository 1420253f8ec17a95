"""Choosing a format and a destination."""

from esglean.export.listing import DOCUMENT_FORMATS
from esglean.export.outputs import Output, chosen_format, destination
from esglean.export.streams import stream_to
from esglean.export.table.parts import console_on
from esglean.profiles.portraits.output.company import print_company
from esglean.profiles.portraits.output.json import write_json
from esglean.profiles.portraits.output.sector import print_sector
from esglean.profiles.portraits.records import Profile, SectorProfile


def write(profile: Profile | SectorProfile, output: Output, format: str | None) -> None:
    name = check_output(output, format)
    with stream_to(destination(output), name) as stream:
        if name == "json":
            write_json(profile, stream)
        elif isinstance(profile, Profile):
            print_company(console_on(stream), profile)
        else:
            print_sector(console_on(stream), profile)


def check_output(output: Output, format: str | None) -> str:
    advice = "For a spreadsheet, use `esglean compare`."
    return chosen_format(output, format, DOCUMENT_FORMATS, advice=advice)
