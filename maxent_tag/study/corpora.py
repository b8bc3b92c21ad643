"""A corpus that is yet to be read, and work on all its passages."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from maxent_tag.parallel.running import run
from maxent_tag.study.passages import Passage
from maxent_tag.study.reader import Reader
from maxent_tag.tagging.sources import Task

Result = TypeVar("Result")


@dataclass(frozen=True)
class Corpus:
    """jobs: how many cores may work on it; None for all. watch: shows the progress of a pass.

    short_forms: the name that each of some longer ones is counted as.
    """

    reader: Reader
    tasks: Iterable[Task]
    jobs: int | None = 1
    watch: Callable[[Iterable[Task]], Iterable[Task]] = iter
    short_forms: Mapping[str, str] = field(default_factory=dict)

    def study(
        self,
        work: Callable[[Passage], Result],
        take: Callable[[Result], object],
        needs: Iterable[str] = (),
        likes: Iterable[str] = (),
    ) -> None:
        """Do `work` on each passage, on any core, and `take` the results here, in order."""
        reader = replace(self.reader, needs=tuple(needs), likes=tuple(likes))
        on_cores(partial(_on_passage, reader, work), self.watch(self.tasks), take, self.jobs)


def on_cores(
    work: Callable[[Any], Result],
    tasks: Iterable[Any],
    take: Callable[[Result], object],
    jobs: int | None,
) -> None:
    def receive(pieces: Iterable[bytes]) -> None:
        take(pickle.loads(b"".join(pieces)))

    run(partial(_pickled, work), tasks, receive, jobs=jobs)


def _on_passage(reader: Reader, work: Callable[[Passage], Result], task: Task) -> Result:
    return work(reader.passage(task))


def _pickled(work: Callable[[Any], object], task: Any) -> Iterator[bytes]:
    yield pickle.dumps(work(task))
