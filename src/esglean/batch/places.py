"""A file or folder, on this machine or at a URL that fsspec can open."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, Self

import fsspec

from esglean.batch.secrets import scrubbed, without_secrets
from esglean.errors import EsgleanError, InputError, OutputError, UsageError
from esglean.extras import cure_for
from esglean.storage import user_path

_SCHEME = re.compile(r"((?:\w+::)*[A-Za-z][\w+.-]+)://")
_EXTRAS = {"s3": "s3", "s3a": "s3", "http": "cluster", "https": "cluster"}
_CREDENTIALS = "Check the address, the connection and your credentials."


@dataclass(frozen=True)
class Place:
    """`address` is an absolute path or a URL. It may hold secrets, which `str` leaves out."""

    address: str = field(repr=False)

    @classmethod
    def of(cls, name: str | PathLike[str]) -> Self:
        """Links among its folders are followed, so that a file has one name from anywhere."""
        text = os.fspath(name)
        if "::" in scheme_of(text) or (scheme_of(text) and re.search(r"::\w+://", text)):
            raise UsageError(f"{scheme_of(text)}://…: a chain of URLs. Name a plain URL or folder.")
        if scheme_of(text) in ("file", "local"):
            text = fsspec.core.strip_protocol(text)
        if scheme := scheme_of(text):
            return cls(scheme + text[len(scheme) :])
        path = user_path(text)
        is_link = os.path.islink(path) and not os.path.isdir(path)  # its name may tell its kind
        return cls(str(path.parent.resolve() / path.name) if is_link else os.path.realpath(path))

    def __str__(self) -> str:
        shown = self.address if self.is_local else without_secrets(self.address)
        return shown.encode(errors="surrogateescape").decode(errors="backslashreplace")

    def __truediv__(self, name: str) -> Self:
        if self.is_local:
            return type(self)(os.path.join(self.address, *name.split("/")))
        return type(self)(f"{self.address.rstrip('/')}/{name}")

    @property
    def is_local(self) -> bool:
        return not scheme_of(self.address)

    @property
    def is_web(self) -> bool:
        return scheme_of(self.address) in ("http", "https")

    @property
    def name(self) -> str:
        if self.is_local:
            return os.path.basename(self.address)
        return (self.address.partition("?")[0] if self.is_web else self.address).split("/")[-1]

    def holds(self, url: str) -> bool:
        """Whether `url`, as `str` gives it, is this place or lies within it."""
        own = str(self).rstrip("/")
        return url.rstrip("/") == own or url.startswith((f"{own}/", f"{own}{os.sep}"))

    def opened(self) -> tuple[Any, str]:
        """Its file system, which fsspec keeps and sets up from the environment, and its path."""
        if self.is_local:
            return fsspec.filesystem("file"), self.address
        self.check()
        fs, path = fsspec.core.url_to_fs(self.address)
        return fs, path

    def check(self) -> None:
        """Raises `UsageError` for a kind of URL that cannot be opened here."""
        scheme = scheme_of(self.address) or "file"
        try:
            fsspec.get_filesystem_class(scheme)
        except ImportError as error:
            extra = _EXTRAS.get(scheme)
            cure = cure_for(extra) if extra else str(error)
            raise UsageError(f"{self}: {scheme}:// needs another package. {cure}") from None
        except ValueError:
            raise UsageError(
                f"{self}: {scheme}:// is no known kind of URL. Use s3://, https:// or another "
                "that fsspec knows."
            ) from None

    def cause(self, error: BaseException) -> str:
        """Why it could not be read or written, and the cure."""
        if is_absence(error):
            return f"no such {'file or folder' if self.is_local else 'address'}. Check its name."
        if self.is_local:
            reason = getattr(error, "strerror", None) or repr(error)
            return f"cannot be used ({reason}). Check your permissions, and the space on the disk."
        inner = error.__cause__ if isinstance(error, FileNotFoundError) else error
        status = getattr(inner, "status", None)
        reason = f"status {status}" if status else str(inner) or type(inner).__name__
        return f"cannot be reached ({scrubbed(reason, self.address)}). {_CREDENTIALS}"

    @contextmanager
    def explaining(self, failure: Callable[[str], Exception] | None = None) -> Iterator[None]:
        """Each store's library has errors of its own. Their tracebacks may quote a secret."""
        try:
            yield
        except EsgleanError:
            raise
        except Exception as error:
            has_secrets = not self.is_local and str(self) != self.address
            cause = self.cause(error)
            told = failure(cause) if failure else EsgleanError(f"{self}: {cause}")
            raise told from None if has_secrets else error

    def writing(self) -> AbstractContextManager[None]:
        return self.explaining(lambda cause: OutputError(f"{self}: {cause}"))

    def reading(self) -> AbstractContextManager[None]:
        return self.explaining(lambda cause: InputError(str(self), cause))


def scheme_of(name: str) -> str:
    found = _SCHEME.match(name)
    return found[1].lower() if found else ""


def is_absence(error: BaseException) -> bool:
    """Over HTTP, fsspec calls every failure a missing file, and gives the real one as its cause."""
    inner = error.__cause__
    is_web = inner is not None and type(inner).__module__.startswith("aiohttp")
    if is_web or isinstance(inner, TimeoutError):
        return getattr(inner, "status", None) in (404, 410)
    is_gone = getattr(error, "status", None) in (404, 410)
    return is_gone or isinstance(error, FileNotFoundError | NotADirectoryError)
