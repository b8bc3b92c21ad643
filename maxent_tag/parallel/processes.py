"""Worker processes on this machine.

Each has a pipe of its own, so a death at any moment, even in mid-message, reads as the end of that
pipe. The standard pools share one pipe, and can then wait for ever.
"""

import multiprocessing
import pickle
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, Self

from maxent_tag.errors import MaxentTagError
from maxent_tag.parallel.machine import tune_memory
from maxent_tag.parallel.workers import Job, Result


class Processes:
    """A context manager for `count` workers. They start in the background."""

    def __init__(self, job: Job, count: int) -> None:
        self.count = count
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._threads = ThreadPoolExecutor(count)
        self._processes = []
        self._greetings = []
        message = pickle.dumps(job)
        context = multiprocessing.get_context("spawn")
        with _ignoring_interrupts():
            for _ in range(count):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
                theirs.close()
                self._processes.append(process)
                self._greetings.append(self._threads.submit(self._exchange, ours, message))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.join()

    def is_ready(self) -> bool:
        return any(greeting.done() for greeting in self._greetings)

    def submit(self, task: Any) -> Result:
        message = pickle.dumps(task)
        return self._threads.submit(lambda: self._exchange(self._idle.get(), message)).result

    def _exchange(self, connection: Connection, message: bytes) -> list[bytes]:
        try:
            connection.send_bytes(message)
            reply = connection.recv()
        except (EOFError, OSError):
            cure = "If it ran out of memory, use fewer --jobs."
            raise MaxentTagError(f"a worker process died, so tagging stopped. {cure}") from None
        finally:
            self._idle.put(connection)
        if isinstance(reply, Exception):
            raise reply
        return reply


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Children inherit this, and so leave Ctrl-C to us even while they are starting."""
    if threading.current_thread() is not threading.main_thread():  # No other may set a handler.
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(connection: Connection) -> None:
    """Take the job, then answer tasks until the parent goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tune_memory()
    with suppress(EOFError, OSError):
        job = connection.recv()
        connection.send([])
        while True:
            connection.send(_answer(job, connection.recv()))


def _answer(job: Job, task: Any) -> list[bytes] | Exception:
    try:
        return list(job(task))
    except Exception as error:
        return error
