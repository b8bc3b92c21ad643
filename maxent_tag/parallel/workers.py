"""What local processes and a Dask cluster share: tasks go out, and results come in order."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Any, Protocol, TypeAlias

from maxent_tag.errors import DataError

Job: TypeAlias = Callable[[Any], Iterable[bytes]]
Result: TypeAlias = Callable[[], Iterable[bytes]]


# The output of a larger task is too much to hold, so it is written here as it is made.
_HUGE_TASK = 200_000
_TASKS_PER_WORKER = 3


class Task(Protocol):
    @property
    def size(self) -> int:
        """Roughly how many characters it holds."""


class Workers(Protocol):
    """Processes that each hold a copy of one job."""

    count: int

    def is_ready(self) -> bool:
        """Whether a task would be started without delay."""

    def submit(self, task: Any) -> Result:
        """Start the job on a task. Calling the result waits for its output."""


class _Deliveries:
    """A bounded queue of awaited results, and a thread that writes each when its turn comes.

    The thread lets a result appear while the caller is blocked on a quiet input.
    """

    def __init__(self, write: Callable[[Iterable[bytes]], None]) -> None:
        self._write = write
        self._thread = ThreadPoolExecutor(1)
        self._pending: deque[Future[None]] = deque()

    def add(self, result: Result) -> None:
        previous = self._pending[-1] if self._pending else None
        self._pending.append(self._thread.submit(self._deliver, previous, result))

    def _deliver(self, previous: Future[None] | None, result: Result) -> None:
        if previous:
            previous.result()  # After a failure nothing more is written, so output has no gaps.
        self._write(result())

    def wait(self, limit: int = 0) -> None:
        """Block until at most `limit` results are awaited. Raises what a delivery raised."""
        while self._pending and (len(self._pending) > limit or self._pending[0].done()):
            self._pending.popleft().result()

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


def share(
    job: Job, tasks: Iterable[Task], write: Callable[[Iterable[bytes]], None], workers: Workers
) -> None:
    with closing(_Deliveries(write)) as deliveries:
        try:
            for task in tasks:
                if workers.is_ready() and task.size < _HUGE_TASK:
                    deliveries.add(workers.submit(task))
                    deliveries.wait(limit=workers.count * _TASKS_PER_WORKER)
                else:
                    deliveries.wait()
                    write(job(task))
        except DataError:
            deliveries.wait()  # As with one process, all that came before the bad line is written.
            raise
        deliveries.wait()
