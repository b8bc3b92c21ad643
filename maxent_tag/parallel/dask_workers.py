"""What the workers of a Dask cluster hold: a tagging job, or the blocks of a training set."""

import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import cycle
from typing import Any

from distributed import Client, Future, WorkerPlugin, get_worker
from distributed.comm import CommClosedError

from maxent_tag.core.blocks import Block
from maxent_tag.errors import MaxentTagError
from maxent_tag.parallel import cluster
from maxent_tag.parallel.workers import Job, Result

_RESENDS = 3


class _Holder(WorkerPlugin):
    """As a plugin the job goes once to each worker, also to one that joins or restarts later."""

    def __init__(self, job: Job) -> None:
        self.job = job


def _run(name: str, task: Any) -> list[bytes]:
    holder = get_worker().plugins[name]
    assert isinstance(holder, _Holder)
    return list(holder.job(task))


class _DaskWorkers:
    def __init__(self, client: Client, name: str) -> None:
        self._client, self._name = client, name
        self.count = sum(client.nthreads().values())

    def is_ready(self) -> bool:
        return True

    def submit(self, task: Any) -> Result:
        # Bound in a partial, the task is opaque to Dask, which would search its lines for keys.
        future = self._client.submit(partial(_run, self._name, task), key=f"tag-{uuid.uuid4()}")
        return partial(self._result, future)

    def _result(self, future: Future) -> list[bytes]:
        """Dask runs the task again if its worker is lost, but would wait for ever for one."""
        deadline = time.monotonic() + cluster.PATIENCE
        while time.monotonic() < deadline:
            try:
                return future.result(timeout=1)
            except TimeoutError:
                if self._client.nthreads():
                    deadline = time.monotonic() + cluster.PATIENCE
        raise MaxentTagError("the cluster has lost all its workers. Start some with `dask worker`.")


def _send_job(client: Client, job: Job, name: str) -> None:
    """Dask's broadcast fails as a whole if one worker dies during it."""
    for _ in range(_RESENDS):
        with suppress(CommClosedError):
            client.register_plugin(_Holder(job), name)
            return
    client.register_plugin(_Holder(job), name)


@contextmanager
def dask_workers(client: Client, job: Job) -> Iterator[_DaskWorkers]:
    name = f"maxent-tag-{uuid.uuid4()}"
    try:
        _send_job(client, job, name)
        yield _DaskWorkers(client, name)
    finally:
        if client.status == "running":
            with suppress(OSError):  # A worker that dies now has nothing left to free.
                client.unregister_worker_plugin(name)


class _DaskShards:
    def __init__(self, client: Client, blocks: list[tuple[Future, str]]) -> None:
        self._client, self._blocks = client, blocks

    def map(self, function: Callable[[Block, Any], Any], argument: Any) -> Iterator[Any]:
        (sent,) = self._client.scatter([argument], hash=False)
        # Left to itself, Dask would move small blocks to the one worker that has the weights.
        run = partial(self._client.submit, function, pure=False, allow_other_workers=True)
        futures = [run(block, sent, workers=worker) for block, worker in self._blocks]
        return (future.result() for future in futures)


@contextmanager
def dask_shards(client: Client, blocks: Iterable[Block]) -> Iterator[_DaskShards]:
    """Each block is sent as it is made, to the workers in turn. Only weights and counts travel."""
    workers = cycle(sorted(client.nthreads()))
    placed = [
        (client.scatter(block, workers=worker, hash=False), worker)
        for block, worker in zip(blocks, workers, strict=False)
    ]
    yield _DaskShards(client, placed)
    client.cancel([block for block, _ in placed])
