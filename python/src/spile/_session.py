"""A process that keeps one connection. The Java class SessionRequests is the other end."""

import itertools
import logging
import os
import tempfile
import threading
import warnings
from collections import deque
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from ._errors import InterfaceError, OperationalError, SpileError, SpileWarning, from_message
from ._locate import find_spile
from ._process import Process

SECONDS_TO_CANCEL = 30
SECONDS_TO_HEAR_CTRL_C = 0.1


class Session:
    def __init__(self, options: Mapping[str, object]) -> None:
        self.in_transaction = False
        self._owner = os.getpid()
        self._turn = threading.Lock()
        self._numbers = itertools.count()
        self._dropped: deque[str] = deque()
        self._closed = False
        # Ctrl-C could take an answer out of this thread's hands, so another one reads.
        self._reader = ThreadPoolExecutor(1, "spile-answers")
        self._process = Process(find_spile(), logging.getLogger("spile"), hears_ctrl_c=False)
        try:
            self._process.ask({"do": "connect", **options})
        except BaseException as failure:
            self._process.stop()
            if isinstance(failure, SpileError):
                raise OperationalError(str(failure)) from None
            raise
        self._folder = tempfile.TemporaryDirectory(prefix="spile-")

    def new_file(self) -> Path:
        """In a folder that only this user can read."""
        self._check_open()
        return Path(self._folder.name, str(next(self._numbers)))

    def ask(self, request: Mapping[str, object]) -> dict[str, Any]:
        with self._turn:
            self._check_open()
            dropped = [self._dropped.popleft() for _ in range(len(self._dropped))]
            answer = self._exchange({**request, "dropped": dropped})
        if "error" in answer:
            raise from_message(answer["error"])
        for notice in answer.get("notices", []):
            warnings.warn(notice, SpileWarning, stacklevel=4)
        return answer

    def drop(self, file: Path) -> None:
        """Gives up a result's delta. The garbage collector calls this, so it only leaves word for the next request."""
        self._dropped.append(str(file))

    def cancel(self) -> None:
        if not self._closed:
            self._process.tell({"do": "cancel"})

    def close(self) -> None:
        if not self._closed and self._owner == os.getpid():
            self._closed = True
            with self._folder, self._reader:
                self._process.finish()

    def _check_open(self) -> None:
        if self._closed or self._owner != os.getpid():
            raise InterfaceError("The connection is closed, or belongs to another process.")

    def _exchange(self, request: Mapping[str, object]) -> dict[str, Any]:
        coming = self._reader.submit(self._process.answer)
        try:
            try:
                self._process.tell(request)
                # Once Polars is imported, no signal ends a wait that has no time limit.
                while not coming.done():
                    wait([coming], SECONDS_TO_HEAR_CTRL_C)
                return self._noted(coming.result())
            except KeyboardInterrupt:
                self.cancel()
                if self._noted(coming.result(SECONDS_TO_CANCEL)).get("awaits_reading"):
                    self.drop(Path(str(request["file"])))
                raise
        except BaseException as failure:
            if not coming.done() or coming.exception():
                # Nobody knows which request the next answer would belong to.
                self._closed = True
                with self._folder:
                    self._process.stop()
            if isinstance(failure, SpileError):
                raise OperationalError(str(failure)) from None
            raise

    def _noted(self, answer: dict[str, Any]) -> dict[str, Any]:
        self.in_transaction = answer["in_transaction"]
        return answer
