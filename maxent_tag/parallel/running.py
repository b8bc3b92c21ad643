"""Choosing where each task runs: in this process, on the other cores, or on a cluster."""

import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from maxent_tag.parallel.machine import usable_cores

if TYPE_CHECKING:
    from maxent_tag.parallel.workers import Job, Task

# Starting workers costs about this many seconds, so a shorter job does without them.
_SECONDS_ALONE = 0.5
# Smaller tasks come from a slow input, which one process keeps up with.
_SMALL_TASK = 2_000


def run(
    job: "Job",
    tasks: Iterable["Task"],
    write: Callable[[Iterable[bytes]], None],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Write the output of each task, in order. With no `jobs`, use all cores once that pays."""
    tasks = iter(tasks)
    if scheduler:
        from maxent_tag.parallel.cluster import connect
        from maxent_tag.parallel.workers import share

        with connect(scheduler) as client:
            from maxent_tag.parallel.dask_workers import dask_workers

            with dask_workers(client, job) as workers:
                share(job, tasks, write, workers)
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
    from maxent_tag.parallel.workers import share

    with Processes(job, count) as processes:
        share(job, tasks, write, processes)
