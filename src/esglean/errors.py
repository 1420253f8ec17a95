"""Errors that a user can act on. Each message names the cause and the cure."""

from os import PathLike


class EsgleanError(Exception):
    """Base of every error that esglean raises on purpose."""


class InputError(EsgleanError):
    """A file that cannot be read."""

    def __init__(self, source: str | PathLike[str], problem: str) -> None:
        super().__init__(str(source), problem)
        self.source = str(source)
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.source}: {self.problem}"


class PasswordError(InputError):
    """A file that the right password would open."""


class ModelError(EsgleanError):
    """A model that cannot be fetched, loaded or trained."""


class MissingLanguageError(ModelError):
    """Pages in a language whose encoder cannot be had, though other pages could be scored."""


class OutputError(EsgleanError):
    """A result that cannot be written."""


class UsageError(EsgleanError):
    """An argument that esglean does not know, such as a misspelt topic."""


class WorkspaceError(EsgleanError):
    """A workspace that cannot be opened, read or changed."""
