"""What an export and an import report back."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Exported:
    """`count` things of one sort were written: `noun` is finding, decision, task and so on.

    The `warnings` have been logged too.
    """

    count: int
    noun: str
    format: str
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class MissingReport:
    """A file that the library lacks. Its `decisions` apply as soon as it is added."""

    sha256: str
    name: str | None
    company: str | None
    year: int | None
    decisions: int

    def __str__(self) -> str:
        details = [self.company, self.year, f"SHA-256 {self.sha256[:12]}"]
        return f"{self.name or 'a file'} ({', '.join(str(one) for one in details if one)})"


@dataclass(frozen=True, slots=True, kw_only=True)
class Imported:
    """Of the file's decisions, `new` ones were added, and `known` ones were here already.

    `unmatched` names the Label Studio tasks that fit no one passage. The `warnings` have been
    logged too.
    """

    format: str
    new: int
    known: int
    waiting: tuple[MissingReport, ...] = ()
    unmatched: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
