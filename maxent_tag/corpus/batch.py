"""Many sentences as a few flat arrays: the form that every layer reads and writes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any, Self, TypeAlias

import numpy as np

from maxent_tag.arrays import Bools, Floats, Ints, Keys, lazy, ranges, run_numbers, run_starts
from maxent_tag.corpus.sentence import LEVELS, UNMARKED, Sentence
from maxent_tag.corpus.text import Text

ROOT = -1


@lru_cache(maxsize=256)
def _among(names: tuple[str, ...], wanted: tuple[str, ...]) -> Bools:
    return np.array([name in wanted for name in names], bool)


@lru_cache(maxsize=64)
def _places(names: tuple[str, ...], others: tuple[str, ...]) -> Ints:
    """Where each name is in `others`, or -1; and a last -1, for words with no label."""
    number = {name: index for index, name in enumerate(others)}
    return np.array([*(number.get(name, -1) for name in names), -1], np.int64)


@lru_cache(maxsize=64)
def _merged(names: tuple[str, ...]) -> tuple[tuple[str, ...], Ints]:
    distinct = tuple(dict.fromkeys(names))
    return distinct, _places(names, distinct)


@dataclass(eq=False, slots=True)  # Never changed, but a frozen one takes thrice as long to make.
class Labels:
    """A label for each word, as an index into `names`, and its probability if a model chose it.

    chances: (words, names) the probabilities of all, in labels that come straight from a layer.
    """

    names: tuple[str, ...]
    ids: Ints
    confidence: Floats | None = None
    chances: Floats | None = None

    @classmethod
    def from_strings(cls, strings: Iterable[str]) -> Self:
        items = list(strings)
        names = tuple(sorted(set(items)))
        number = {name: index for index, name in enumerate(names)}
        return cls(names, np.fromiter(map(number.__getitem__, items), np.int64, len(items)))

    def strings(self) -> list[str]:
        return np.array(self.names, object).take(self.ids).tolist()

    def among(self, *names: str) -> Bools:
        """Which words have one of these labels."""
        return _among(self.names, names).take(self.ids)

    def ids_in(self, names: Sequence[str]) -> Ints:
        """Each word's label as an index into other `names`; -1 where it has none there."""
        return _places(self.names, tuple(names)).take(self.ids)

    def renamed(self, new_names: Sequence[str]) -> "Labels":
        """Give each name a new one. Names that become equal are merged."""
        names, places = _merged(tuple(new_names))
        return Labels(names, places.take(self.ids), self.confidence)

    def take(self, words: Ints) -> "Labels":
        confidence = None if self.confidence is None else self.confidence[words]
        return Labels(self.names, self.ids[words], confidence)

    @classmethod
    def joined(cls, parts: Sequence["Labels"]) -> "Labels":
        """The parts end to end, whatever names each has. An id of -1 stays -1."""
        names = tuple(dict.fromkeys(chain.from_iterable(part.names for part in parts)))
        sure = [part.confidence for part in parts if part.confidence is not None]
        small = np.result_type(np.min_scalar_type(-len(names) - 1), *(p.ids.dtype for p in parts))
        ids = np.concatenate([part.ids_in(names).astype(small, copy=False) for part in parts])
        return cls(names, ids, np.concatenate(sure) if len(sure) == len(parts) else None)


# By name, `Labels` or else links: for each word the index of another in the batch, or ROOT.
Answers: TypeAlias = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Batch:
    """Lines hold sentences, sentences hold words, and a word is a span of `text`.

    text: the lines, joined by newlines.
    line_start, line_end: (lines,) offsets into `text`. A blank line has no sentences.
    line: (sentences,) the line of each sentence.
    lengths: (sentences,) words in each sentence, at least one.
    start, end: (words,) offsets into `text`.
    head: (words,) the index of each word's head in the whole batch, or ROOT.
    name: (words,) B-TYPE, I-TYPE or O. Each word of a name has the confidence of the whole.
    extra: answers that have no field of their own. They are carried as the others are.
    """

    text: Text
    line_start: Ints
    line_end: Ints
    line: Ints
    lengths: Ints
    start: Ints
    end: Ints
    pos: Labels | None = None
    xpos: Labels | None = None
    head: Ints | None = None
    relation: Labels | None = None
    role: Labels | None = None
    name: Labels | None = None
    extra: Mapping[str, Labels] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.start)

    @lazy
    def first(self) -> Ints:
        """(sentences,) the first word of each sentence."""
        return run_starts(self.lengths)

    @lazy
    def sentence(self) -> Ints:
        """(words,) the sentence of each word."""
        return run_numbers(self.lengths)

    @lazy
    def position(self) -> Ints:
        """(words,) how many words come before each in its sentence."""
        return np.arange(len(self)) - self.first.take(self.sentence)

    @lazy
    def remaining(self) -> Ints:
        """(words,) how many words come after each in its sentence."""
        return self.lengths.take(self.sentence) - 1 - self.position

    @lazy
    def touches_previous(self) -> Bools:
        """(words,) whether a word follows another of its sentence with no space between."""
        touches = self.position > 0
        touches[1:] &= self.start[1:] == self.end[:-1]
        return touches

    @lazy
    def word_hashes(self) -> Keys:
        return self.text.hashes(self.start, self.end)

    def changed(self, **changes: Any) -> "Batch":
        """`replace` in a tenth of the time, and keeping what was worked out and still holds."""
        new = object.__new__(Batch)
        new.__dict__.update(self.__dict__, **changes)
        for name in changes.keys() & _MADE_FROM:
            for stale in _MADE_FROM[name]:
                new.__dict__.pop(stale, None)
        return new

    def words(self) -> list[str]:
        return self.text.slices(self.start, self.end)

    def local_heads(self) -> Ints:
        """Heads as CoNLL-U counts them: from 1 in the sentence, with 0 for the root."""
        assert self.head is not None
        return np.where(self.head == ROOT, 0, self.head - self.first.take(self.sentence) + 1)

    def bare(self) -> "Batch":
        """The same words with no answers."""
        return self.changed(extra={}, **_NO_ANSWERS)

    @property
    def answers(self) -> Answers:
        """Those that it has."""
        own = {name: found for name in _ANSWERS if (found := getattr(self, name)) is not None}
        return own | dict(self.extra)

    def with_answers(self, answers: Answers) -> "Batch":
        """The same words with these answers and no others."""
        extra = {name: found for name, found in answers.items() if name not in _NO_ANSWERS}
        return self.changed(extra=extra, **{name: answers.get(name) for name in _ANSWERS})

    def with_no_answers(self, names: Iterable[str]) -> "Batch":
        """A batch of no words, as layers that fill these names would leave it."""
        none = Labels((), np.zeros(0, np.int64), np.zeros(0, np.float32))
        return self.with_answers({name: none.ids if name == "head" else none for name in names})

    def labels_of(self, words: Ints) -> Answers:
        """All the labels of some words, without the links between them."""
        return {name: a.take(words) for name, a in self.answers.items() if isinstance(a, Labels)}

    def cut_before(self, opens: Bools) -> "Batch":
        """The same words, with a sentence beginning at each that `opens` one."""
        first = np.flatnonzero(opens)
        lengths = np.diff(first, append=len(self))
        return self.changed(line=self.line[self.sentence[first]], lengths=lengths)

    def words_of(self, sentences: Ints | slice) -> Ints:
        return ranges(self.first[sentences], self.lengths[sentences])

    def select(self, sentences: Ints | slice) -> "Batch":
        """Some of the sentences with their answers, over the same text."""
        words = self.words_of(sentences)
        answers = self.labels_of(words)
        for name, links in self.answers.items():
            if name not in answers:
                answers[name] = _shifted(links[words], np.arange(len(words)) - words)
        line, lengths = self.line[sentences], self.lengths[sentences]
        some = self.changed(
            line=line, lengths=lengths, start=self.start[words], end=self.end[words]
        )
        return some.with_answers(answers)

    @classmethod
    def from_sentences(cls, sentences: Sequence[Sentence]) -> Self:
        """A line for each sentence, rebuilt from its words, with the answers that all have."""

        def flat(name: str) -> list:
            return list(chain.from_iterable(getattr(sentence, name) for sentence in sentences))

        def given(name: str) -> bool:
            return all(getattr(sentence, name) is not None for sentence in sentences)

        def labels(name: str) -> Labels | None:
            return Labels.from_strings(flat(name)) if given(name) else None

        lengths = np.array([len(sentence.words) for sentence in sentences], np.int64)
        first = run_starts(lengths)
        last = first + lengths - 1
        words, gaps = flat("words"), flat("spaces")
        for word in last.tolist():
            gaps[word] = "\n"
        pieces = list(chain.from_iterable(zip(words, gaps, strict=True)))
        edges = run_starts(np.fromiter(map(len, pieces), np.int64, len(pieces)))
        start, end = edges[::2].copy(), edges[1::2].copy()
        head = None
        if given("heads"):
            local = np.array(flat("heads"), np.int64)
            head = np.where(local == 0, ROOT, first.repeat(lengths) + local - 1)
        marked = sentences if any(one.phrases for one in sentences) else ()
        each = (one.phrases or [[UNMARKED] * len(one.words)] * len(LEVELS) for one in marked)
        levels = zip(*each, strict=True)
        phrases = (Labels.from_strings(chain.from_iterable(level)) for level in levels)
        return cls(
            Text("".join(pieces)),
            line_start=start[first],
            line_end=end[last],
            line=np.arange(len(lengths)),
            lengths=lengths,
            start=start,
            end=end,
            pos=labels("pos"),
            xpos=labels("xpos"),
            head=head,
            relation=labels("relations"),
            role=labels("roles"),
            name=labels("names"),
            extra=dict(zip(LEVELS, phrases, strict=False)),
        )

    def sentences(self) -> list[Sentence]:
        """The inverse of `from_sentences`."""
        labels = {"pos": self.pos, "xpos": self.xpos, "relations": self.relation}
        labels |= {"roles": self.role, "names": self.name}
        columns: dict[str, Any] = {name: own.strings() for name, own in labels.items() if own}
        columns["words"] = self.words()
        columns["spaces"] = self.text.slices(self.end, np.roll(self.start, -1))
        if self.head is not None:
            columns["heads"] = self.local_heads().tolist()
        levels = [self.extra[level].strings() for level in LEVELS if level in self.extra]
        return [
            Sentence(
                **{name: column[low:high] for name, column in columns.items()},
                phrases=[level[low:high] for level in levels] or None,
            )
            for low, high in pairwise([*self.first.tolist(), len(self)])
        ]


_ANSWERS = tuple(one.name for one in fields(Batch) if one.default is None)
_LAZY = tuple(name for name, one in vars(Batch).items() if isinstance(one, lazy))
# The lazy attributes that each field goes into.
_MADE_FROM = {"text": ("word_hashes",), "lengths": _LAZY, "start": _LAZY, "end": _LAZY}
_NO_ANSWERS = dict.fromkeys(_ANSWERS)


def joined_answers(parts: Sequence[Batch]) -> Answers:
    """The answers of batches that have the same kinds, as those of all their words in a row."""
    firsts, found = run_starts(np.array([len(part) for part in parts])), {}
    for name, sample in parts[0].answers.items():
        each = [part.answers[name] for part in parts]
        is_labels = isinstance(sample, Labels)
        found[name] = (
            Labels.joined(each) if is_labels else np.concatenate(list(map(_shifted, each, firsts)))
        )
    return found


def _shifted(links: Ints, by: Ints) -> Ints:
    return np.where(links == ROOT, ROOT, links + by)
