"""The templates in this folder, with users' text escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def page_templates() -> Environment:
    return Environment(
        loader=PackageLoader("esglean.export", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
