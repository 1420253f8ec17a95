"""A small library whose decisions on water are right, but for two slips."""

import json
from itertools import product

from esglean import Workspace

COMPANIES = ["Alder", "Birch", "Cedar", "Damson"]
SITES = ["mills", "plants", "offices", "sites"]
WATER = [
    "Water withdrawal and water consumption at our {} fell by {}%.",
    "We cut water use and freshwater withdrawal at our {} by {}%.",
]
OTHER = ["Revenue of our {} rose by {}%.", "Carbon emissions of our {} fell by {}%."]
REJECTED, ACCEPTED = WATER[0].format("sites", 11), OTHER[0].format("plants", 12)


def labelled_rows():
    return [
        {"report": company, "page": page, "text": text}
        | {"topics": ["water"] * ((form in WATER) != (text in (REJECTED, ACCEPTED)))}
        for number, company in enumerate(COMPANIES, start=11)
        for page, (form, site) in enumerate(product(WATER + OTHER, SITES), start=1)
        for text in [form.format(site, number)]
    ]


def build(folder):
    with Workspace(folder / "workspace", create=True, model="lexical") as workspace:
        for company in COMPANIES:
            rows = [row for row in labelled_rows() if row["report"] == company]
            lines = (json.dumps({"page": row["page"], "text": row["text"]}) for row in rows)
            (folder / f"{company}.jsonl").write_text("\n".join(lines))
            workspace.add(folder / f"{company}.jsonl", company=company, year=2025)
    return folder / "workspace"


def review(workspace):
    passages = [one for id in range(1, 5) for one in workspace.report(id).passages]
    for passage, row in zip(passages, labelled_rows(), strict=True):
        answer = "accept" if row["topics"] else "reject"
        workspace.decide(passage.id, "water", answer, reviewer="analyst")
