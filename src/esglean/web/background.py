"""Long work, one piece at a time and in another process, so that decisions never wait for it."""

import logging
import threading
from collections import deque
from dataclasses import dataclass, replace
from typing import Literal

from esglean.errors import EsgleanError, UsageError
from esglean.web import chores
from esglean.workers.job import Job
from esglean.workers.schedule import result_of
from esglean.workspace.facade import Workspace

log = logging.getLogger(__name__)

Chore = Literal["update", "retrain", "rollback", "audit"]

LOOK_SECONDS = 5.0  # for work that nobody announced, as after `esglean add` was interrupted
_MOST_IN_VAIN = 3
_STILL_BEHIND = "Some reports or articles are still not read or scored. The terminal may show why."


@dataclass(frozen=True)
class Outcome:
    """`number` counts the chores since the start, so that a page can tell a new outcome."""

    number: int
    chore: Chore
    failed: bool
    message: str


@dataclass(frozen=True)
class Status:
    """`problem` is why the library is behind. It lasts until an update succeeds."""

    running: Chore | None = None
    stage: str = ""
    done: int = 0
    total: int = 0
    waiting: tuple[Chore, ...] = ()
    problem: str | None = None
    last: Outcome | None = None
    last_of_models: Outcome | None = None


class Background:
    def __init__(self, workspace: Workspace, password: str | None = None) -> None:
        self._workspace = workspace
        self.password = password  # of encrypted PDFs
        self._changed = threading.Condition()
        self._waiting: deque[tuple[Chore, tuple[object, ...]]] = deque()
        self._status = Status()
        self._job: Job | None = None
        self._stopped = False
        self._in_vain = 0  # updates in a row that nobody asked for

    def start(self) -> None:
        threading.Thread(target=self._work, name="esglean background", daemon=True).start()

    def stop(self) -> None:
        """Kill what is running. The next start takes it up again."""
        with self._changed:
            self._stopped, job = True, self._job
            self._changed.notify_all()
        if job:
            job.cancel()

    def status(self) -> Status:
        with self._changed:
            return replace(self._status, waiting=tuple(chore for chore, _ in self._waiting))

    def update(self) -> None:
        with self._changed:
            self._in_vain = 0
            if "update" not in self.status().waiting:
                self._ask("update", self.password)

    def audit(self) -> None:
        with self._changed:
            if "audit" not in self.status().waiting:
                self._ask("audit")

    def retrain(self, reviewer: str, drop_doubted: bool = False) -> None:
        self._change_model("retrain", reviewer, drop_doubted)

    def rollback(self, version: int | None, reviewer: str) -> None:
        self._change_model("rollback", version, reviewer)

    def _change_model(self, chore: Chore, *arguments: object) -> None:
        with self._changed:
            status = self.status()
            if {status.running, *status.waiting} & {"retrain", "rollback"}:
                raise UsageError("The model is being changed already. Wait until that has ended.")
            self._ask(chore, *arguments)

    def _ask(self, chore: Chore, *arguments: object) -> None:
        self._waiting.append((chore, arguments))
        self._changed.notify_all()

    def _work(self) -> None:
        while not self._stopped:
            if not self._waiting and not self._status.problem:
                self._look()
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._stopped, LOOK_SECONDS)
                if self._stopped or not self._waiting:
                    continue
                chore, arguments = self._waiting.popleft()
                job = self._job = chores.job(getattr(chores, chore), self._workspace, *arguments)
                self._status = replace(self._status, running=chore, stage="", done=0, total=0)
            try:
                self._end(chore, False, result_of(job, self._report))
            except Exception as error:
                self._end(chore, True, _explained(error))

    def _look(self) -> None:
        try:
            is_learnt = self._workspace.learn_topics()
            is_behind = not self._workspace.is_up_to_date()
        except Exception as error:
            return self._end("update", True, _explained(error))
        with self._changed:
            self._in_vain = self._in_vain + 1 if is_behind else 0
            if self._in_vain > _MOST_IN_VAIN:
                self._end("update", True, _STILL_BEHIND)
            elif (is_behind or not is_learnt) and not self._waiting:
                self._ask("update", self.password)

    def _report(self, stage: str, done: int, total: int) -> None:
        stage = stage.encode(errors="replace").decode()
        with self._changed:
            self._status = replace(self._status, stage=stage, done=done, total=total)

    def _end(self, chore: Chore, failed: bool, message: str) -> None:
        if self._stopped:
            return
        if failed:
            log.warning("%s", message)
        with self._changed:
            before, self._job = self._status, None
            outcome = Outcome(before.last.number + 1 if before.last else 1, chore, failed, message)
            after = replace(before, running=None, stage="", done=0, total=0, last=outcome)
            if chore == "update":
                self._status = replace(after, problem=message if failed else None)
            else:
                self._status = replace(after, last_of_models=outcome)


def _explained(error: Exception) -> str:
    log.debug("The background work failed.", exc_info=error)
    known = isinstance(error, EsgleanError)
    message = str(error) if known else f"{error!r} was not expected. Report it as a bug."
    return message.encode(errors="replace").decode()
