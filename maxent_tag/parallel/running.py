"""Choosing where each task runs: in this process, on the other cores, or on a cluster."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Protocol

from maxent_tag.errors import DataError
from maxent_tag.parallel.cores import usable_cores
from maxent_tag.parallel.workers import Job, Workers

# Starting workers costs about this many seconds, so a shorter job does without them.
_SECONDS_ALONE = 0.5
# Smaller tasks come from a slow input, which one process keeps up with.
_SMALL_TASK = 2_000
# The output of a larger task is too much to hold, so it is written here as it is made.
_HUGE_TASK = 200_000
_TASKS_PER_WORKER = 3


class Task(Protocol):
    @property
    def size(self) -> int:
        """Roughly how many characters it holds."""


def run(
    job: Job,
    tasks: Iterable[Task],
    write: Callable[[Iterable[bytes]], None],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Write the output of each task, in order. With no `jobs`, use all cores once that pays."""
    tasks = iter(tasks)
    if scheduler:
        from maxent_tag.parallel.cluster import connect

        with connect(scheduler) as client:
            from maxent_tag.parallel.dask_workers import dask_workers

            with dask_workers(client, job) as workers:
                _share(job, tasks, write, workers)
        return
    count = jobs or usable_cores()
    if count == 1 or jobs is None:
        busy = 0.0
        for task in tasks:
            started = time.perf_counter()
            write(job(task))
            busy += (time.perf_counter() - started) * (task.size > _SMALL_TASK)
            if count > 1 and busy > _SECONDS_ALONE:
                break
        else:
            return
    from maxent_tag.parallel.processes import Processes

    with Processes(job, count) as processes:
        _share(job, tasks, write, processes)


def _share(
    job: Job, tasks: Iterable[Task], write: Callable[[Iterable[bytes]], None], workers: Workers
) -> None:
    from maxent_tag.parallel.ordered import Deliveries

    with closing(Deliveries(write)) as deliveries:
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
