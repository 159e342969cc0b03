"""The child process that holds the rules and the agents, and the messages to and from it."""

import errno
import io
import json
import os
import struct
import subprocess
import sys
import threading
import warnings
import weakref
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum, auto
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

if sys.platform == "linux":
    import fcntl

PROGRAM = Path(__file__).parent / "bin" / ("rl2048.exe" if sys.platform == "win32" else "rl2048")

StrPath = str | os.PathLike[str]


class Error(RuntimeError):
    """Any failure that rl2048 reports."""


class InputError(Error, ValueError):
    """An argument, a recipe or a file is wrong."""


class AgentError(Error):
    """A function under evaluation answered with an illegal move, or with no move at all."""


class Kind(IntEnum):
    """What a message is. internal/bridge/wire.go has the same list."""

    DONE = 0
    FAILED = auto()
    NOTE = auto()
    PROGRESS = auto()
    QUESTION = auto()
    ANSWER = auto()
    READ_RECIPE = auto()
    OPEN_GAME = auto()
    STEP_GAMES = auto()
    READ_BOARDS = auto()
    OPEN_AGENT = auto()
    COPY_MODEL = auto()
    RATE_BOARDS = auto()
    LIST_TABLES = auto()
    GET_TABLE = auto()
    SET_TABLE = auto()
    SAVE_MODEL = auto()
    EVALUATE = auto()
    ANALYZE = auto()
    OPEN_GAMES = auto()
    NEXT_GAME = auto()
    RUN_TRAINING = auto()


class Message(NamedTuple):
    kind: int
    handle: int
    text: bytes
    data: bytearray


class Subject(Protocol):
    """A game or an agent, which each new process must be told of."""

    def open(self, child: "Child") -> Message: ...


Listener = Callable[[Message], bytes | None]
"""Takes progress and questions, and returns the answer to a question."""

_HEADER = struct.Struct("<IIIQ")
_PIPE_SIZE = 1 << 18  # takes a step of 1,024 games in one write
_ERRORS = {"input": InputError, "agent": AgentError}


def to_json(value: object) -> bytes:
    """Also takes paths and NumPy's numbers and arrays."""

    def plain(item: object) -> object:
        if isinstance(item, dict):
            return {plain(key): plain(member) for key, member in item.items()}
        if isinstance(item, list | tuple):
            return [plain(member) for member in item]
        if isinstance(item, np.generic | np.ndarray):
            return item.tolist()
        return os.fspath(item) if isinstance(item, os.PathLike) else item

    try:
        return json.dumps(plain(value), allow_nan=False, ensure_ascii=False).encode()
    except (TypeError, ValueError) as error:
        raise InputError(f"{value!r:.200} cannot be passed on: {error}") from None


def to_path(name: str, path: StrPath) -> str:
    """Returns a path that holds in the child process, whose folder may be another."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise InputError(f"{name} is {path!r:.80}: it must be a path")
    return os.path.abspath(path)


def to_file(name: str, path: StrPath) -> str:
    """Is `to_path` for a file that Python itself writes."""
    if os.path.exists(absolute := to_path(name, path)) and not os.path.isfile(absolute):
        raise InputError(f"{name} is {absolute}, which is not a file")
    return absolute


class _Process:
    """One run of the program. It ends when its input does, so it cannot outlive this process."""

    def __init__(self) -> None:
        # Ctrl-C is Python's to handle. On Windows it goes to all that share a console, so the child gets a hidden one.
        group: dict[str, Any] = {"start_new_session": True}
        if sys.platform == "win32":
            group = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}
        try:
            self.popen = subprocess.Popen(
                [PROGRAM, "bridge"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, **group
            )
        except OSError as error:
            raise Error(f"the program of the package rl2048 cannot be started: {error}") from error
        assert isinstance(self.popen.stdin, io.FileIO)
        assert isinstance(self.popen.stdout, io.FileIO)
        self.input, self.output = self.popen.stdin, io.BufferedReader(self.popen.stdout)
        self.opened: dict[Subject, Message] = {}
        if sys.platform == "linux":
            with suppress(OSError):  # a user's pipes have a quota
                for pipe in self.input, self.output:
                    fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)

    def send(self, kind: Kind, handle: int, text: bytes, data: bytes) -> None:
        rest = memoryview(_HEADER.pack(kind, handle, len(text), len(data)) + text + data)
        try:
            while rest:
                rest = rest[self.input.write(rest) :]
        except OSError as error:
            if error.errno == errno.EINVAL:  # a broken pipe, on Windows
                raise BrokenPipeError from error
            raise

    def receive(self) -> Message:
        header = self.output.read(_HEADER.size)
        if len(header) < _HEADER.size:
            raise BrokenPipeError
        kind, handle, text_size, data_size = _HEADER.unpack(header)
        text, data = self.output.read(text_size), bytearray(data_size)
        if len(text) + self.output.readinto(data) < text_size + data_size:
            raise BrokenPipeError
        return Message(kind, handle, text, data)

    def end(self) -> int:
        """Waits for the program to end. In a fork, which is not its parent, this only lets go of the pipes."""
        self.input.close()
        self.output.raw.close()
        return self.popen.wait()


class Child:
    """A process that starts when it is needed: at first, after an interruption, and after a fork."""

    def __init__(self) -> None:
        self._process: _Process | None = None
        self._lock = threading.RLock()
        _children.add(self)

    def open(self, subject: Subject) -> Message:
        """Returns what the process said when it was told of a subject, with the subject's handle."""
        with self._lock:
            opened = self._running().opened
            if subject not in opened:
                opened[subject] = subject.open(self)
            return opened[subject]

    def call(
        self,
        kind: Kind,
        about: Subject | int = 0,
        text: bytes = b"",
        data: bytes = b"",
        listen: Listener | None = None,
    ) -> Message:
        with self._lock:
            handle = about if isinstance(about, int) else self.open(about).handle
            process = self._running()
            try:
                process.send(kind, handle, text, data)
                while (reply := process.receive()).kind > Kind.FAILED:
                    if reply.kind == Kind.NOTE:
                        warnings.warn(json.loads(reply.text), stacklevel=3)
                    elif listen and (answer := listen(reply)) is not None:
                        process.send(Kind.ANSWER, 0, b"", answer)
            except BaseException as error:
                self.close()  # its next message would be taken for the reply to another request
                if isinstance(error, BrokenPipeError) and (status := process.popen.returncode):
                    raise Error(f"the process of rl2048 ended unexpectedly, with status {status}") from None
                raise
        if reply.kind == Kind.FAILED:
            failure = json.loads(reply.text)
            raise _ERRORS.get(failure["cause"], Error)(failure["message"])
        return reply

    def close(self) -> None:
        with self._lock:
            if self._process:
                self._process = None
                self._end()

    def _running(self) -> _Process:
        if not self._process:
            process = _Process()
            self._end = weakref.finalize(self, process.end)
            self._process = process
        return self._process


_children: weakref.WeakSet[Child] = weakref.WeakSet()


def _leave_to_parent() -> None:
    for child in _children:
        child._lock = threading.RLock()  # a thread that held it has not come along
        child.close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_leave_to_parent)
