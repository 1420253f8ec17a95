"""One page of a report, as a picture and as passages."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query, Response

from esglean.errors import InputError, UsageError
from esglean.web.advice import in_app
from esglean.web.context import CurrentBackground, CurrentWorkspace
from esglean.web.shapes import Json, laid_out_json, reviewed_json
from esglean.wording import counted

router = APIRouter(prefix="/api/reports/{report}")

NO_PAGE = 0  # in an address, for the passages that have none
PART = 200  # passages. A file without page breaks is shown in parts
_LONGEST_WHOLE = 600  # no printed page has as many


@router.get("/sheet")
def sheet(
    report: int,
    workspace: CurrentWorkspace,
    page: Annotated[int, Query(ge=NO_PAGE)] = 1,
    passage: int | None = None,
    last: bool = False,
    cells: bool = False,
) -> Json:
    """The page's passages. Of a long one: the part with `passage`, else the first or `last`.

    With `cells` they come with their cells and numbers, in place of their topics.
    """
    if passage is not None:
        found = workspace.passage(passage)
        if found.report.id != report:
            raise UsageError("That passage is in another report.")
        page = found.unit.page or NO_PAGE
    whole = workspace.page(report, page or None)
    if not whole.passages and page > max(whole.entry.page_count, 1):
        pages = counted(whole.entry.page_count, "page")
        raise UsageError(f"The report has {pages}, so there is no page {page}.")
    ids = [one.id for one in whole.passages]
    start, end = 0, len(ids)
    if len(ids) > _LONGEST_WHOLE:
        at = ids.index(passage) if passage is not None else len(ids) - 1 if last else 0
        start, end = at // PART * PART, (at // PART + 1) * PART
    shown, wanted = whole.passages[start:end], set(ids[start:end])
    labels = (one.unit.page_label for one in shown if one.unit.page == page)
    return {
        "page": page,
        "page_label": next(labels, None),
        "passages": list(map(laid_out_json if cells else reviewed_json, shown)),
        "initiatives": [asdict(one) for one in whole.initiatives if wanted & set(one.passages)],
        "part": (start // PART + 1, -(-len(ids) // PART)) if len(shown) < len(ids) else None,
        "earlier": ids[start - 1] if start else None,
        "later": ids[end] if end < len(ids) else None,
    }


@router.get("/pages/{page}/picture")
def describe_picture(
    report: int, page: int, workspace: CurrentWorkspace, background: CurrentBackground
) -> Json:
    """Its address and size in points, or `why` there is none."""
    try:
        picture = workspace.page_picture(report, page, password=background.password)
    except InputError as error:
        return {"why": in_app(error.problem)}
    # The hash keeps a browser from showing another workspace's report of the same number.
    address = f"/api/reports/{report}/pages/{page}.jpg?of={workspace.entry(report).sha256[:16]}"
    return {"address": address, "width": picture.width, "height": picture.height}


@router.get("/pages/{page}.jpg")
def picture(
    report: int, page: int, workspace: CurrentWorkspace, background: CurrentBackground
) -> Response:
    jpeg = workspace.page_picture(report, page, password=background.password).jpeg
    return Response(jpeg, 200, {"Cache-Control": "private, max-age=3600"}, "image/jpeg")
