"""A worker as its caller sees it. Threads do the waiting, since Windows cannot poll a pipe."""

import queue
import signal
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from typing import IO

from esglean.workers.launch import launch
from esglean.workers.messages import GREETING, Message, Request, receive, send

_KILL_SECONDS = 10  # a process stuck on a dead network drive cannot be killed


class Worker:
    """Its last message is always "ended", with the exit code, or None if it never started."""

    def __init__(self) -> None:
        self.messages: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self.ended = threading.Event()
        self._requests: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._printed: deque[bytes] = deque(maxlen=2000)
        self._process: subprocess.Popen[bytes] | None = None
        self._unwanted = False
        threading.Thread(target=self._attend, name="esglean worker", daemon=True).start()

    def ask(self, request: Request) -> None:
        self._requests.put(request)

    def printed(self) -> str:
        """What it has printed since the last time of asking, such as the trace of a crash."""
        parts = [self._printed.popleft() for _ in range(len(self._printed))]
        return b"".join(parts).decode(errors="replace").strip()

    def interrogate(self) -> str:
        """End a worker that is stuck, and return its own account of where."""
        if self._process and sys.platform != "win32":
            self._process.send_signal(signal.SIGUSR1)  # it prints its stack, and dies
            self.ended.wait(1)
        self.kill()
        return self.printed()

    def kill(self) -> None:
        self._unwanted = True
        if self._process:
            self._process.kill()
        self.ended.wait(_KILL_SECONDS)

    def disown(self) -> None:
        """In the child of a fork: let go of the parent's worker without disturbing it."""
        if process := self._process:
            for pipe in (process.stdin, process.stdout, process.stderr):
                if pipe:
                    pipe.close()
            process.returncode = 0
        self._process, self.ended = None, threading.Event()
        self.ended.set()

    def _attend(self) -> None:
        """This thread starts the process, because Linux ends it with the thread that did."""
        code = None
        try:
            self._process = launch()
            code = self._follow(self._process)
        except Exception as error:
            self._printed.append(f"\n{error}".encode(errors="replace"))
        finally:
            self.messages.put(("ended", code))
            self.ended.set()

    def _follow(self, process: subprocess.Popen[bytes]) -> int:
        assert process.stdout is not None
        feeder = threading.Thread(target=self._feed, args=(process.stdin,), daemon=True)
        drainer = threading.Thread(target=self._drain, args=(process.stderr,), daemon=True)
        try:
            feeder.start()
            drainer.start()
            with suppress(EOFError):
                if not self._unwanted and any(line.endswith(GREETING) for line in process.stdout):
                    while True:
                        self.messages.put(receive(process.stdout))
            if not self._unwanted:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_KILL_SECONDS)  # for its own exit code
        finally:
            process.kill()
            process.wait()
            process.stdout.close()
            self._requests.put(None)
        feeder.join(_KILL_SECONDS)
        drainer.join(_KILL_SECONDS)
        return process.returncode

    def _feed(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while request := self._requests.get():
                send(pipe, request)

    def _drain(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while part := pipe.read(4096):
                self._printed.append(part)
