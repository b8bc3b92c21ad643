"""What `Tagger` gives back. Every span has offsets such that `text[start:end]` spells it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise, repeat
from typing import NamedTuple, TypeVar

import numpy as np

from maxent_tag.arrays import Ints, lazy, run_starts
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.names import names_in
from maxent_tag.corpus.phrases import NO_PARENT
from maxent_tag.errors import SettingError
from maxent_tag.grammar.negation import NO_NEGATORS
from maxent_tag.phrases.constituents import all_constituents, has_constituents
from maxent_tag.phrases.facts import Spans
from maxent_tag.phrases.triples import stretches, triples

Item = TypeVar("Item")


@dataclass(slots=True)
class _Span:
    """A stretch of the text."""

    text: str
    start: int
    end: int


@dataclass(slots=True)
class Word(_Span):
    """An answer is None if its layer was not asked for.

    head: counted from 1 in the sentence; 0 is the root.
    pos_confidence, role_confidence: the probability of that answer.
    """

    pos: str | None = None
    role: str | None = None
    head: int | None = None
    relation: str | None = None
    pos_confidence: float | None = field(default=None, repr=False)
    role_confidence: float | None = field(default=None, repr=False)


@dataclass(slots=True)
class Constituent(_Span):
    """A phrase of a clause. It unpacks into its text, start, end and role.

    confidence: the probability of these bounds with this role.
    parts: the phrases of a clause that fills a role; else empty.
    """

    role: str
    confidence: float = field(default=1.0, repr=False, compare=False)
    parts: list["Constituent"] = field(default_factory=list, repr=False, compare=False)

    def __iter__(self) -> Iterator[str | int]:
        return iter((self.text, self.start, self.end, self.role))


@dataclass(slots=True)
class Name(_Span):
    """A person, place or organisation, or what else the model was trained to find.

    confidence: the probability of the whole span with this type.
    """

    type: str
    confidence: float


class _Parts(NamedTuple):
    subject: str
    predicate: str
    object: str


class Triple(_Parts):
    """Who did what to whom, as a tuple of three strings. A missing part is "".

    subject_spans, predicate_spans, object_spans: the (start, end) of each stretch of a part.
    negated: whether the predicate denies the deed.
    mood: stated, reported, denied, supposed or asked. Only the first is the text's own claim.
    confidence: from 0 to 1. It ranks triples, but is not the probability that one is right.
    """

    subject_spans: Spans = ()
    predicate_spans: Spans = ()
    object_spans: Spans = ()
    negated: bool = False
    mood: str = "stated"
    confidence: float = 1.0


@dataclass(slots=True)
class TaggedText:
    """A text and its sentences, each a list of words."""

    text: str
    sentences: list[list[Word]]
    _group: "_Group" = field(repr=False, compare=False)
    _number: int = field(repr=False, compare=False)

    @property
    def words(self) -> list[Word]:
        return list(chain.from_iterable(self.sentences))

    @property
    def names(self) -> list[Name]:
        """The names in order. Each is made of whole words."""
        return self._group.names[self._number]

    @property
    def constituents(self) -> list[Constituent]:
        """The phrases in order. Every word is in one."""
        return self._group.constituents[self._number]

    @property
    def triples(self) -> list[Triple]:
        return self._group.triples[self._number]


def tagged_texts(
    texts: Sequence[str], batch: Batch, negators: Sequence[str] | None = ()
) -> list[TaggedText]:
    """The results for a batch whose text is these texts, each followed by a newline."""
    group = _Group(batch, run_starts(np.array([len(text) + 1 for text in texts])), negators)
    words = iter(_words(batch, group.origin(batch.start)))
    sentences = [list(islice(words, length)) for length in batch.lengths.tolist()]
    parts = zip(texts, group.by_text(sentences, batch.start[batch.first]), strict=True)
    return [TaggedText(*part, group, number) for number, part in enumerate(parts)]


class _Group:
    """Texts that were tagged together. Their phrases are found together too, when first wanted."""

    def __init__(self, batch: Batch, origins: Ints, negators: Sequence[str] | None) -> None:
        self._batch, self._origins, self._negators = batch, origins, negators

    def origin(self, offsets: Ints) -> Ints:
        """Where the text that holds each offset begins."""
        return self._origins[self._origins.searchsorted(offsets, "right") - 1]

    def by_text(self, items: list[Item], offsets: Ints) -> list[list[Item]]:
        bounds = [*offsets.searchsorted(self._origins).tolist(), len(items)]
        return [items[low:high] for low, high in pairwise(bounds)]

    def _parsed(self) -> Batch:
        batch = self._batch
        if not (batch.pos and batch.relation and batch.role):
            raise SettingError("phrases need the pos, syntax and role layers. Load all of them.")
        return batch

    @lazy
    def names(self) -> list[list[Name]]:
        batch = self._batch
        if not batch.name:
            cure = "Use a model that has one, and do not leave it out of `layers`."
            raise SettingError(f"names need the names layer. {cure}")
        first, last, kind = names_in(batch)
        assert kind.confidence is not None
        start, end = batch.start[first], batch.end[last]
        origin = self.origin(start)
        spans = batch.text.slices(start, end), (start - origin).tolist(), (end - origin).tolist()
        found = map(Name, *spans, kind.strings(), kind.confidence.tolist())
        return self.by_text(list(found), start)

    @lazy
    def constituents(self) -> list[list[Constituent]]:
        batch = self._batch if has_constituents(self._batch) else self._parsed()
        first, last, role, _, parent = all_constituents(batch)
        assert role.confidence is not None
        start, end = batch.start[first], batch.end[last]
        spans = (start - self.origin(start)).tolist(), (end - self.origin(start)).tolist()
        answers = role.strings(), role.confidence.tolist()
        found = list(map(Constituent, batch.text.slices(start, end), *spans, *answers))
        outermost: list[Constituent] = []
        for phrase, clause in zip(found, parent.tolist(), strict=True):
            (outermost if clause == NO_PARENT else found[clause].parts).append(phrase)
        return self.by_text(outermost, start[parent == NO_PARENT])

    @lazy
    def triples(self) -> list[list[Triple]]:
        batch = self._parsed()
        if self._negators is None:
            raise SettingError(NO_NEGATORS)
        found = triples(batch, self._negators)
        start = batch.start[batch.first[found.sentence]]
        made = list(map(Triple, found.subject, found.predicate, found.object))
        details = (
            found.spans,
            self.origin(start).tolist(),
            found.negated,
            found.mood,
            found.confidence,
        )
        for triple, parts, origin, *others in zip(made, *details, strict=True):
            spans = (stretches(part, origin) for part in parts)
            triple.subject_spans, triple.predicate_spans, triple.object_spans = spans
            triple.negated, triple.mood, triple.confidence = others
        return self.by_text(made, start)


def _words(batch: Batch, origin: Ints) -> Iterable[Word]:
    def names(labels: Labels | None) -> Iterable:
        return labels.strings() if labels else repeat(None)

    def confidences(labels: Labels | None) -> Iterable:
        return (
            repeat(None)
            if labels is None or labels.confidence is None
            else labels.confidence.tolist()
        )

    return map(
        Word,
        batch.words(),
        (batch.start - origin).tolist(),
        (batch.end - origin).tolist(),
        names(batch.pos),
        names(batch.role),
        repeat(None) if batch.head is None else batch.local_heads().tolist(),
        names(batch.relation),
        confidences(batch.pos),
        confidences(batch.role),
    )
