"""JSON: the profile's records, field for field."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TextIO

from esglean.profiles.portraits.records import FORMAT, Profile, SectorProfile
from esglean.taxonomy.metrics import Metric


def write_json(profile: Profile | SectorProfile, stream: TextIO) -> None:
    kind = "company" if isinstance(profile, Profile) else "sector"
    whole = {"format": FORMAT, "profile": kind} | _plain(profile)
    whole["topic_names"] = {id: one.name for id, one in profile.topic_names.items()}
    stream.write(json.dumps(whole, ensure_ascii=False, indent=1) + "\n")


def _plain(value: Any) -> Any:
    if isinstance(value, Metric):  # without its long lists of words
        return {"name": value.name, "unit": value.unit}
    if is_dataclass(value):
        return {one.name: _plain(getattr(value, one.name)) for one in fields(value)}
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, Mapping):
        return {key: _plain(one) for key, one in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple | list) else value
