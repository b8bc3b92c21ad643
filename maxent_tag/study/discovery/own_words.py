"""A corpus's own words: a first pass finds them, and the corpus is then read with them."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import IO

import numpy as np

from maxent_tag.corpus.text import Text, hash_strings
from maxent_tag.errors import DataError, SettingError
from maxent_tag.study.corpora import Corpus, on_cores
from maxent_tag.study.discovery.people import short_forms
from maxent_tag.study.discovery.readings import PERSON
from maxent_tag.study.discovery.sections import Finding, Findings, Section, findings, sections
from maxent_tag.study.passages import DECIMALS, Row
from maxent_tag.study.reader import is_raw
from maxent_tag.tagging.pipeline import Pipeline
from maxent_tag.tagging.sources import Task

KEYS = Finding._fields
LEAST = 5
# Less text than this shows no habits. The upper limit bounds the temporary copy and the wait.
LEAST_CHARACTERS, MOST_CHARACTERS = 2_000, 50_000_000
_COPY_IN_MEMORY = 1 << 24


@dataclass
class OwnWords:
    """What the sections of a corpus have given so far."""

    _best: dict[str, Finding] = field(default_factory=dict)
    _votes: Counter[str] = field(default_factory=Counter)
    _counts: Counter[str] = field(default_factory=Counter)
    _trimmed: dict[str, str] = field(default_factory=dict)
    _sure: set[str] = field(default_factory=set)
    _around: set[str] = field(default_factory=set)

    def add(self, found: Findings) -> None:
        self._counts.update(found.counts)
        self._trimmed |= found.trimmed
        self._sure |= found.sure
        self._around |= found.around
        for word in found.words:
            self._votes[word.item] += word.count
            if word.count > self._best.setdefault(word.item, word).count:
                self._best[word.item] = word

    def words(self) -> list[Finding]:
        """Those that are found in sections which have at least half of their uses."""
        return [w for item, w in self._best.items() if 2 * self._votes[item] >= self._counts[item]]

    def tags(self) -> dict[str, str | None]:
        """The entries to read the corpus with."""
        around = dict.fromkeys(sorted(self._around - self._trimmed.keys()))
        return around | {
            word.item: word.tag or None for word in self.words() if word.item in self._sure
        }

    def short_forms(self) -> dict[str, str]:
        names = {w.item: self._counts[w.item] for w in self.words() if w.tag == PERSON}
        forms = short_forms(names)
        return {long: forms.get(name, name) for long, name in self._trimmed.items()} | forms


def survey(
    corpus: Corpus, own: OwnWords, least: int = LEAST, characters: int = LEAST_CHARACTERS
) -> Corpus:
    """Add the corpus's words to `own`, and give the corpus back unread, though it be a pipe.

    characters: the least text that is looked at.
    """
    tasks, full = iter(corpus.tasks), corpus.reader.pipeline
    first = list(islice(tasks, 1))
    tasks = chain(first, tasks)
    if not (first and full.model.cutter and (is_raw(first[0]) or first[0].shows_files)):
        return replace(corpus, tasks=tasks)
    layers = [name for name in ("words", "pos", "names") if name in full.model.layers]
    pipeline = Pipeline(full.model, layers, full.scheme, confidences=False)
    copy = SpooledTemporaryFile(_COPY_IN_MEMORY)  # noqa: SIM115 (`_replayed` closes it.)
    parts = sections(_texts(corpus.watch(_copied(tasks, copy))))
    opening = list(islice(parts, 2))
    if opening and len(opening[0].text) >= characters:
        work, jobs = partial(findings, pipeline, least), corpus.jobs if opening[1:] else 1
        on_cores(work, chain(opening, parts), own.add, jobs)
    return replace(corpus, tasks=chain(_replayed(copy), tasks))


def _copied(tasks: Iterator[Task], copy: IO[bytes]) -> Iterator[Task]:
    size = 0
    while size < MOST_CHARACTERS and (task := next(tasks, None)):
        try:
            pickle.dump(task, copy)
        except OSError as error:
            cure = "Free some space in the temporary folder, or add --no-discover."
            raise DataError(f"cannot keep a copy of the input: {error.strerror}. {cure}") from None
        size += task.size + task.length
        yield task


def _replayed(copy: IO[bytes]) -> Iterator[Task]:
    with copy:
        size = copy.tell()
        copy.seek(0)
        while copy.tell() < size:
            yield pickle.load(copy)


def _texts(tasks: Iterable[Task]) -> Iterator[str]:
    return ("\n".join(task.content) for task in tasks if is_raw(task))


def discovered(corpus: Corpus, top: int | None, least: int) -> list[Row]:
    """The rows of `discover`, the commonest first."""
    own = OwnWords()
    corpus = survey(replace(corpus, tasks=map(_only_raw, corpus.tasks)), own, least, 0)
    words = own.words()
    # A section knows nothing of the strings that are rare in it, so all are counted again.
    counts: Counter[str] = Counter()
    for section in sections(_texts(corpus.tasks)):
        counts.update(_occurrences([word.item for word in words], section))
    rows = (
        Finding(item, counts[item], tag, round(pmi, DECIMALS), round(entropy, DECIMALS))._asdict()
        for item, _, tag, pmi, entropy in words
    )
    return sorted(rows, key=lambda row: (-row["count"], row["item"]))[:top]


def _only_raw(task: Task) -> Task:
    if not is_raw(task):
        cure = "Give the text that it came from, or read this as prose with -i text."
        raise SettingError(f"the input is cut into words already, so it has none to find. {cure}")
    return task


def _occurrences(strings: list[str], section: Section) -> dict[str, int]:
    text, counts = Text(section.text), dict[str, int]()
    for length in {*map(len, strings)}:
        some = [string for string in strings if len(string) == length]
        start = np.arange(len(text.codes) - length + 1)
        hashes, wanted = np.sort(text.hashes(start, start + length)), hash_strings(some)
        times = hashes.searchsorted(wanted, "right") - hashes.searchsorted(wanted)
        counts |= dict(zip(some, times.tolist(), strict=True))
    return counts
