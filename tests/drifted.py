"""A library in which every company changes its words on water, and keeps those on emissions."""

import json
import random

from esglean import Workspace

COMPANIES = 12
WATER = [
    "Freshwater withdrawal from rivers and wells fell by {n}%{how}.",
    "We cut water consumption at {n} sites in areas of high water stress{how}.",
    "Our plants recycled and reused {n}% of their water{how}.",
    "We aim to reduce water use and water discharge by {n}%{how}.",
]
HOW = {2024: " by repairing leaking pipes", 2025: " thanks to <b>seawater desalination</b>"}
EMISSIONS = [
    "Scope 1 and 2 greenhouse gas emissions fell by {n}%.",
    "We will cut our carbon emissions by {n}% and reach net zero.",
    "Our Scope 3 GHG emissions were {n} thousand tCO2e.",
]


def build_drifted(folder):
    chance, rows = random.Random(0), ["file,company,year"]
    for company in range(COMPANIES):
        for year, how in HOW.items():
            units = [
                {"page": page, "text": text.format(n=chance.randrange(2, 99), how=how)}
                for page, texts in enumerate([WATER, EMISSIONS], start=1)
                for text in texts
            ]
            (folder / f"{company}-{year}.jsonl").write_text("\n".join(map(json.dumps, units)))
            rows.append(f"{company}-{year}.jsonl,Company {company},{year}")
    (folder / "manifest.csv").write_text("\n".join(rows))
    with Workspace(folder / "workspace", create=True, model="lexical") as workspace:
        workspace.add(manifest=folder / "manifest.csv", workers=1)
    return folder / "workspace"


def answer(workspace, topic, how, count):
    items = workspace.queue(topic, limit=count)
    return [workspace.decide(item.passage.id, topic, how) for item in items]
