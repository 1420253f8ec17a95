"""Find what company reports say on each ESG topic, with the page and the words.

>>> import esglean
>>> report = esglean.analyse("report.pdf")
>>> for finding in report.findings("water"):
...     print(finding.unit.page, finding.unit.text)
1 ...Freshwater withdrawal fell by 18% to 305,000 cubic metres...

The examples use a fictional report, and a fictional workspace in the folder "study".
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from esglean.errors import (
    EsgleanError,
    InputError,
    ModelError,
    OutputError,
    PasswordError,
    UsageError,
    WorkspaceError,
)
from esglean.version import __version__ as __version__

if TYPE_CHECKING:
    from esglean.analysis import analyse, analyse_many
    from esglean.assessment import evaluate
    from esglean.batch.entry import run_batch
    from esglean.batch.importing.running import import_batch
    from esglean.classification import classify
    from esglean.consistency import agreement
    from esglean.export.formats import write
    from esglean.models.catalogue import describe_model, fetch_model, list_models, load_model
    from esglean.profiles.comparison.building import compare
    from esglean.profiles.financials.joining import correlate
    from esglean.profiles.portraits.building import profile, sector_profile
    from esglean.report import Failure, Figure, Finding, Initiative, Report, Target, Unit
    from esglean.taxonomy import ISSUES, KINDS, SDGS, TOPICS
    from esglean.taxonomy.definitions import TopicDefinition, ready_topics
    from esglean.taxonomy.metrics import load_metrics
    from esglean.training.audit.files import audit
    from esglean.training.run import train
    from esglean.training.tradeoff import tradeoff
    from esglean.web.server import serve
    from esglean.workspace.facade import Workspace

__all__ = [
    "ISSUES",
    "KINDS",
    "SDGS",
    "TOPICS",
    "EsgleanError",
    "Failure",
    "Figure",
    "Finding",
    "Initiative",
    "InputError",
    "ModelError",
    "OutputError",
    "PasswordError",
    "Report",
    "Target",
    "TopicDefinition",
    "Unit",
    "UsageError",
    "Workspace",
    "WorkspaceError",
    "agreement",
    "analyse",
    "analyse_many",
    "audit",
    "classify",
    "compare",
    "correlate",
    "describe_model",
    "evaluate",
    "fetch_model",
    "import_batch",
    "list_models",
    "load_metrics",
    "load_model",
    "profile",
    "ready_topics",
    "run_batch",
    "sector_profile",
    "serve",
    "tradeoff",
    "train",
    "write",
]

# Imported on first use, so that `esglean --help` loads no heavy library.
_HOMES = {
    "analysis": ("analyse", "analyse_many"),
    "assessment": ("evaluate",),
    "batch.entry": ("run_batch",),
    "batch.importing.running": ("import_batch",),
    "classification": ("classify",),
    "consistency": ("agreement",),
    "export.formats": ("write",),
    "models.catalogue": ("describe_model", "fetch_model", "list_models", "load_model"),
    "profiles.comparison.building": ("compare",),
    "profiles.financials.joining": ("correlate",),
    "profiles.portraits.building": ("profile", "sector_profile"),
    "report": ("Failure", "Figure", "Finding", "Initiative", "Report", "Target", "Unit"),
    "taxonomy": ("SDGS", "ISSUES", "KINDS", "TOPICS"),
    "taxonomy.definitions": ("TopicDefinition", "ready_topics"),
    "taxonomy.metrics": ("load_metrics",),
    "training.audit.files": ("audit",),
    "training.run": ("train",),
    "training.tradeoff": ("tradeoff",),
    "web.server": ("serve",),
    "workspace.facade": ("Workspace",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"esglean.{module}"), name)
    raise AttributeError(f"module 'esglean' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
