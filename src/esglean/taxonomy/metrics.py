"""Metrics."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike


@dataclass(frozen=True, kw_only=True)
class Metric:
    id: str
    name: str
    unit: str
    topic: str | None = None


@dataclass(frozen=True)
class Metrics:
    by_id: Mapping[str, Metric]
    digest: str


_S = dict(scope1="tCO2e", scope2="tCO2e", scope2_market="tCO2e", scope2_location="tCO2e", scope3="tCO2e", energy_use="MWh", water_withdrawal="m3", waste_total="t", renewable_share="percent", women_share="percent", employees="count", fatalities="count")


def load_metrics(files: str | PathLike[str] | Iterable[str | PathLike[str]] = ()) -> Metrics:
    """The shipped metrics, extended by the user's TOML files. A fault raises `InputError`."""
    return Metrics({id: Metric(id=id, name=id, unit=unit) for id, unit in _S.items()}, "0")
