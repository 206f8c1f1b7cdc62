"""Runs the gamehall program as a child process, and sends it requests.

internal/bots/gym/serve.go describes the requests, and answers them.
"""

import contextlib
import io
import itertools
import json
import os
import subprocess
import sys
import threading
import weakref
from pathlib import Path
from typing import Any, NoReturn, cast

_NAME = "gamehall.exe" if sys.platform == "win32" else "gamehall"
PATH = Path(__file__).parent / "bin" / _NAME

# The program ends at a line of 64 MiB. A character may take four bytes, and the rest
# of the line is for the games that have been dropped.
MAX_REQUEST = 15 << 20
_MAX_DROPS = 100_000
# With a buffer as large as a pipe, one read takes a whole answer.
_PIPE_SIZE = 1 << 16

CLOSED = "the environment has been closed"


class InputError(ValueError):
    """A file, an argument or an action is wrong. Nothing has changed."""


class ProgramError(RuntimeError):
    """The child process has gone. Games go on in a new one; an environment cannot."""


class Program:
    """One child process. It ends when it is closed or dropped, or when Python does."""

    def __init__(self) -> None:
        try:
            self._process = subprocess.Popen(
                [PATH, "gym"], _PIPE_SIZE, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError as error:
            raise ProgramError(f"cannot start the gamehall program: {error}") from None
        self._requests = cast(io.BufferedWriter, self._process.stdin)
        self._answers = cast(io.BufferedReader, self._process.stdout)
        self._lock = threading.Lock()
        self._stop = weakref.finalize(self, _stop, self._process)
        # Each number serves once, as a request's tag or as a game's handle.
        self.numbers = itertools.count(1)
        # These games are no longer wanted. The next request says so.
        self.dropped: list[int] = []
        # A Ctrl-C may cut a request short, and then the next needs a new line.
        self._line_start = ""
        # Once the process cannot be used, this says why.
        self.trouble: str | None = None
        _programs.add(self)

    def call(self, request: str) -> str:
        """Send "VERB HANDLE ARGUMENT", or several with tabs. Return the last result."""
        if self.trouble:
            raise ProgramError(self.trouble)
        if len(request) > MAX_REQUEST:
            raise InputError(f"an argument is over {MAX_REQUEST} characters long")
        tag = str(next(self.numbers))
        with self._lock:
            try:
                self._send(tag, request)
                outcome, _, result = self._receive(tag).partition(" ")
            except (OSError, EOFError):
                self._fail()
            except BaseException:
                self._line_start = "\n"
                raise
        if outcome != "ok":
            raise InputError(json.loads(result))
        return result

    def query(self, request: str) -> Any:
        """Send a request whose result is JSON."""
        return json.loads(self.call(request))

    def _send(self, tag: str, request: str) -> None:
        line = f"{self._line_start}{tag} "
        self._line_start = ""
        # A game can be dropped at any moment, so the list is emptied one by one.
        for _ in range(min(len(self.dropped), _MAX_DROPS)):
            line += f"drop {self.dropped.pop()}\t"
        self._requests.write(f"{line}{request}\n".encode(errors="replace"))
        self._requests.flush()

    def _receive(self, tag: str) -> str:
        while True:
            line = self._answers.readline().decode(errors="replace")
            if not line.endswith("\n"):
                raise EOFError
            # Any other answer is to a request that a Ctrl-C interrupted.
            answered, _, answer = line[:-1].partition(" ")
            if answered == tag:
                return answer

    def _fail(self) -> NoReturn:
        status = self._process.wait()
        self.close(f"the gamehall program has ended, with status {status}")
        raise ProgramError(self.trouble) from None

    def close(self, why: str = CLOSED) -> None:
        self.trouble = self.trouble or why
        self._stop()

    def _leave_to_parent(self) -> None:
        """Let go of the process in a fork, or it would outlive the Python it serves."""
        self.trouble = "this process belongs to the Python from before the fork"
        self._stop.detach()
        self._requests.raw.close()
        self._answers.raw.close()
        self._process.poll()  # now Popen knows that it has no child to wait for


def _stop(process: "subprocess.Popen[bytes]") -> None:
    # Leaving the block closes the pipes and waits. Unsent requests no longer matter.
    with contextlib.suppress(OSError), process:
        process.kill()


_programs: "weakref.WeakSet[Program]" = weakref.WeakSet()
_shared: Program | None = None


def shared_program() -> Program:
    """Return the process that keeps every game that belongs to no environment."""
    global _shared
    if _shared is None or _shared.trouble:
        _shared = Program()
    return _shared


def _after_fork() -> None:
    for program in _programs:
        program._leave_to_parent()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
