"""The interface of a layer: all that the model, the store, `info` and `explain` know of one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, Self, TypeVar

from maxent_tag.archive import Dump, Section
from maxent_tag.core.accounts import Decision, Summary
from maxent_tag.corpus.batch import Answers, Labels
from maxent_tag.corpus.phrases import Spans
from maxent_tag.features.frame import Frame

Kind = TypeVar("Kind", bound=Frame)

# Words in the longest sentence that a layer is shown: the parser's time a word grows with it.
LONGEST = 128


class Analysis:
    """A batch on its way through the layers.

    frames: the attributes of its items. A layer adds a frame for later layers' templates to read.
    given: answers that are not the model's to choose, where their ids are not -1.
    levels: the phrases and clauses, once they are found.
    """

    def __init__(self, items: Frame, given: Mapping[str, Labels]) -> None:
        self.batch, self.frames, self.given = items.batch, [items], given
        self.answers: Answers = {}
        self.levels: list[Spans] = []

    def frame(self, kind: type[Kind]) -> Kind:
        return next(frame for frame in self.frames if isinstance(frame, kind))


class Layer(ABC):
    """name: what `--layers`, `info` and the model file call it.

    fills: the answers of a `Batch` that `run` gives. The items are words, or atoms for `words`.
    needs: the layers that run before it.
    """

    name: ClassVar[str]
    fills: ClassVar[tuple[str, ...]]
    needs: tuple[str, ...] = ()

    @abstractmethod
    def run(self, analysis: Analysis) -> Answers:
        """An answer for each item, under each name in `fills`."""

    @abstractmethod
    def explain(self, analysis: Analysis, items: Sequence[int]) -> Iterator[dict[str, Decision]]:
        """For each of these items of a finished analysis, its decisions by name."""

    @abstractmethod
    def summaries(self) -> list[Summary]: ...

    @abstractmethod
    def dump(self) -> Dump: ...

    @classmethod
    @abstractmethod
    def restore(cls, section: Section) -> Self: ...
